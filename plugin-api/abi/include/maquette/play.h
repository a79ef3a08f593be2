// Play mode, and the systems that plugins add to it.
//
// While a scene plays, every other table sees a fork of it, which logic and systems change and which is dropped at the
// end. Objects have the same ids in it, and the parts of prefabs are ordinary objects.

#ifndef MAQUETTE_PLAY_H
#define MAQUETTE_PLAY_H

#include "base.h"
#include "changes.h"
#include "draw.h"
#include "objects.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// It starts after the systems that lack this, so that it can stand aside if one of them has named the player.
#define MQ_SYSTEM_FALLBACK (1 << 0)

// Something that lasts for a run, such as physics. Every function is optional. One that fails ends play.
typedef struct MqSystem {
    uint32_t size;
    // `MQ_SYSTEM_` bits.
    uint32_t flags;
    struct MqText id;
    void *user;
    // Before logic starts. May edit the fork, and call `set_player`. Models may still be loading.
    struct MqCallback start;
    // Before each tick of logic. `changes` is what logic and the designer have done since the last call, and has
    // `MQ_CHANGES_RESET` on the first. May not edit, but may call `write`, `contact` and `use_object`.
    MqStatus (*tick)(void *user, struct MqContext *ctx, double seconds, const struct MqChanges *changes);
    // Hears each effect that a node asks for. `details` is a map. May not edit.
    MqStatus (*effect)(void *user,
                       struct MqContext *ctx,
                       struct MqText name,
                       const struct MqValue *details,
                       struct MqId node);
    // On each frame of a window, and may call `show`. It is called outside play too, for a preview. May not edit.
    struct MqCallback draw;
    // When play ends or goes on to another scene. May not edit.
    struct MqCallback stop;
    // After a play-through has been saved as the asset `recording`. May edit the designer's scene.
    MqStatus (*recorded)(void *user, struct MqContext *ctx, struct MqText recording);
} MqSystem;

// The designer has paused, or logic has stopped at a breakpoint.
#define MQ_PLAY_PAUSED (1 << 0)
// Someone is watching in a window, at the speed of the clock.
#define MQ_PLAY_WATCHED (1 << 1)
// The player should start at `eye`, even if the scene has a player start.
#define MQ_PLAY_FROM_EYE (1 << 2)

typedef struct MqPlayStatus {
    uint32_t size;
    // `MQ_PLAY_` bits.
    uint32_t flags;
    // Seconds played.
    double time;
    struct MqId player;
    // The node that logic has stopped at.
    struct MqId stopped_at;
    // Where the designer's camera was when play began.
    double eye[3];
    double eye_rotation[4];
    // The width and height of the game's picture, in pixels. With no window it is 1280 by 720. Recordings do not
    // hold it, so only what is drawn should depend on it.
    double view_size[2];
    // The run's seed: a level test's, a recording's or the one that was asked for, and otherwise 0. A system that
    // leaves anything to chance starts from this.
    uint64_t seed;
} MqPlayStatus;

// Its corners are sharp.
#define MQ_HUD_SQUARE (1 << 0)
// Its `anchor` keeps to `place`, in the screen's stead.
#define MQ_HUD_PLACED (1 << 1)

// The game is played with a visible pointer: a click does not capture the mouse, and a drag does not look around.
#define MQ_CONTROLS_FREE_POINTER (1 << 0)

// A rectangle over the game. Lengths are in points of a screen that is 720 high, and scale with the view.
typedef struct MqHudItem {
    uint32_t size;
    // `MQ_HUD_` bits.
    uint32_t flags;
    // The point that it shares with the screen, from (0, 0) at the top left of each to (1, 1) at the bottom right.
    double anchor[2];
    double offset[2];
    double extent[2];
    // Fills it, or tints its image.
    double fill[4];
    struct MqText image;
    struct MqText text;
    double text_colour[4];
    double text_height;
    // As `anchor`, for the text in the rectangle.
    double text_anchor[2];
    // The object that logic hears was clicked, if this is a button.
    struct MqId button;
    // A point in the world.
    double place[3];
    // The colour of its lines, or of its edge if it has none.
    double ink[4];
    double ink_width;
    // Six numbers for each line: x, y and z of each end. With `MQ_HUD_PLACED` they are metres from `place`. Otherwise
    // they are points from the rectangle's top left, with z unused, and are cut off at its edge.
    const double *ends;
    size_t line_count;
} MqHudItem;

// Receives the wires that have been used: how many seconds of play ago, and the value, which is null for flow.
typedef struct MqActivitySink {
    void *user;
    void (*put)(void *user, struct MqId wire, double age, const struct MqValue *value);
} MqActivitySink;

// `mq.play/1`. Main thread. Outside play, each function but `show` gives `MQ_NOTHING`.
typedef struct MqPlayTable {
    uint32_t size;
    // Fills `status`, whose `size` the caller sets.
    MqStatus (*status)(struct MqContext *ctx, struct MqPlayStatus *status);
    // `MQ_OK` if a key such as `W` or `Space` is held, by the player, a level test or a recording.
    MqStatus (*is_down)(struct MqContext *ctx, struct MqText key);
    // `look_x` and `look_y` are how far the mouse has turned the view in this tick, in radians to the right and down.
    // With a free pointer, `pointer_x` and `pointer_y` are where it is in points from the top left, `screen_width` is
    // the screen's width in points (0 means 1280), `pointer_over` is 1 while it is over the game, and `wheel` is the
    // notches turned away in this tick. Its buttons are the keys `MouseLeft`, `MouseRight` and `MouseMiddle`.
    MqStatus (*axis)(struct MqContext *ctx, struct MqText name, double *value);
    // Says which object logic means by the player. Only in a system's `start`.
    MqStatus (*set_player)(struct MqContext *ctx, struct MqId player);
    // Sets a property as the next tick of logic begins. Recordings hold it.
    MqStatus (*write)(struct MqContext *ctx,
                      struct MqId object,
                      struct MqText name,
                      const struct MqValue *value,
                      MqSpace space);
    // Tells logic that `other` has entered a trigger if `inside` is 1, or has left it.
    MqStatus (*contact)(struct MqContext *ctx, struct MqId trigger, struct MqId other, uint32_t inside);
    // Tells logic that `user` has used an object.
    MqStatus (*use_object)(struct MqContext *ctx, struct MqId object, struct MqId user);
    // Draws over the game, in front of what was drawn before. Only in a system's `draw`.
    MqStatus (*show)(struct MqContext *ctx, const struct MqHudItem *item);
    // Gives the wires of a graph or subgraph that have been used.
    MqStatus (*activity)(struct MqContext *ctx, struct MqId graph, struct MqActivitySink sink);
    // Sets the player's view. `position` is three numbers, and `rotation` four.
    MqStatus (*set_camera)(struct MqContext *ctx,
                           const double *position,
                           const double *rotation,
                           const struct MqCamera *camera);
    // Says how the game is played, with `MQ_CONTROLS_` bits and a line of help that is shown above it.
    MqStatus (*set_controls)(struct MqContext *ctx, uint32_t flags, struct MqText hint);
    // Fills six numbers, an origin and a unit direction, with the ray through a point of the screen.
    MqStatus (*ray)(struct MqContext *ctx, double x, double y, double *ray);
    // Fills two numbers with where three in the world are on the screen. `MQ_NOTHING` if that is behind the eye.
    MqStatus (*project)(struct MqContext *ctx, const double *world, double *point);
    // Sends logic a message as its next tick begins: to an object, or to everyone if `to` is zero.
    MqStatus (*send)(struct MqContext *ctx, struct MqText name, const struct MqValue *value, struct MqId to);
} MqPlayTable;

#define MQ_PLAY_TABLE "mq.play/1"

// That table, or null if the editor has none.
static inline const MqPlayTable *mq_play_table(MqContext *ctx) {
    MqText name = {MQ_PLAY_TABLE, sizeof MQ_PLAY_TABLE - 1};
    return (const MqPlayTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
