// Bones, skins and clips: as a loader hands them over, and as a plugin poses a model with them.

#ifndef MAQUETTE_RIG_H
#define MAQUETTE_RIG_H

#include "base.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// Something that a clip can move, and where it is in its parent when none does.
typedef struct MqBone {
    uint32_t size;
    // The number of an earlier bone, or 0 for none.
    uint32_t parent;
    // What attachments and other files' clips know it by. It may be empty.
    struct MqText name;
    float position[3];
    float rotation[4];
    float scale[3];
} MqBone;

// A bone's part in a skin.
typedef struct MqJoint {
    // The number of a bone.
    uint32_t bone;
    // The inverse bind matrix: the X, Y and Z axes and then the translation.
    float bone_from_mesh[12];
} MqJoint;

typedef uint32_t MqChannel;
#define MQ_CHANNEL_POSITION 0
#define MQ_CHANNEL_ROTATION 1
#define MQ_CHANNEL_SCALE 2

typedef uint32_t MqInterpolation;
#define MQ_INTERPOLATION_LINEAR 0
#define MQ_INTERPOLATION_STEP 1
// As in glTF: each key has a tangent in, a value and a tangent out.
#define MQ_INTERPOLATION_CUBIC 2

// The keys of one channel of one bone.
typedef struct MqTrack {
    uint32_t size;
    // The number of a bone.
    uint32_t bone;
    MqChannel channel;
    MqInterpolation interpolation;
    size_t key_count;
    // In seconds, in order.
    const float *times;
    // Four for each key, or twelve if it is cubic. Only a rotation uses the fourth of each.
    const float *values;
} MqTrack;

// What moves one placement of a mesh, in the stead of its own matrix. With neither, it keeps that.
typedef struct MqFollows {
    // The number of the bone in whose space it is, or 0.
    uint32_t bone;
    // The number of the skin that its vertices follow, or 0.
    uint32_t skin;
} MqFollows;

// A clip being played, as a function of the scene's time. In a list, each is blended over those before it.
typedef struct MqCue {
    uint32_t size;
    // 1 if it goes round, and 0 if it stays at its end.
    uint32_t looping;
    // The model that has the clip, whose bones are matched by name. Empty for the model that is posed.
    struct MqText file;
    struct MqText clip;
    // The second of the clip at which it starts.
    double from;
    // The one at which it ends. If that is earlier, it plays backwards.
    double to;
    // The scene's time at which `played` and `weight` are as given.
    double since;
    // How many of its seconds had gone by then.
    double played;
    // How many go by in one of the scene's.
    double speed;
    // Its share of the pose then, from 0 to 1.
    double weight;
    // The seconds in which its share would grow from 0 to 1. At 0 it does not grow.
    double fade;
} MqCue;

// `mq.rig/1`. Main thread.
typedef struct MqRigTable {
    uint32_t size;
    // Loads a model at once, and gives a map. Its `clips` are maps with `name` and `seconds`. Its `bones` are maps
    // with `name`, and the `position`, `rotation` and `scale` at which the bone rests in the model.
    MqStatus (*outline)(struct MqContext *ctx, struct MqText asset, struct MqValueSink sink);
    // Shows an object posed by these cues and not its own, until it is given none. It is no edit, and play and
    // exports ignore it.
    MqStatus (*preview)(struct MqContext *ctx, struct MqId object, const struct MqCue *cues, size_t count);
    // Only in `visuals`. Has the object, and all inside it, drawn moved as far as that bone of its parent's last
    // rigged model has moved from rest.
    MqStatus (*ride)(struct MqContext *ctx, struct MqText bone);
} MqRigTable;

#define MQ_RIG_TABLE "mq.rig/1"

// That table, or null if the editor has none.
static inline const MqRigTable *mq_rig_table(MqContext *ctx) {
    MqText name = {MQ_RIG_TABLE, sizeof MQ_RIG_TABLE - 1};
    return (const MqRigTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
