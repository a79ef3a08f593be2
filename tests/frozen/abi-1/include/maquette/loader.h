// Model loaders. What one hands over is drawn, picked, counted and previewed with no more help.

#ifndef MAQUETTE_LOADER_H
#define MAQUETTE_LOADER_H

#include "base.h"
#include "geometry.h"
#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

// Reads models, materials or images of one kind of file.
typedef struct MqLoader {
    uint32_t size;
    struct MqText id;
    // How its files' names end, in lower case, such as `.glb`.
    struct MqTexts endings;
    // Assets that it makes with no file, such as `builtin:cube`.
    struct MqTexts builtins;
    void *user;
    // Describes one model through `mq.loader/1`. `path` is absolute, or one of `builtins` with no `bytes`. It runs
    // on any thread, perhaps several at once, and cannot reach the open scene.
    MqStatus (*load)(void *user, struct MqContext *ctx, struct MqText path, struct MqBytes bytes);
    // The kind of asset that it reads: `model`, which empty also means, `material` or `image`. A material is the first
    // one of a model whose meshes are only its preview. The image `file` is a model's first, and `file#image/N` the
    // one at index N.
    struct MqText asset_kind;
} MqLoader;

// One use of a mesh.
typedef struct MqPlacement {
    uint32_t size;
    // The number of a mesh.
    uint32_t mesh;
    // The X, Y and Z axes and then the translation.
    double model_from_mesh[12];
} MqPlacement;

// `mq.loader/1`. On the thread of a loader's `load`. Images, materials, meshes, bones and skins are each numbered from
// 1, in the order that they are added.
typedef struct MqLoaderTable {
    uint32_t size;
    MqStatus (*add_image)(struct MqContext *ctx, const struct MqImage *image);
    MqStatus (*add_material)(struct MqContext *ctx, const struct MqMaterial *material);
    MqStatus (*add_mesh)(struct MqContext *ctx, const struct MqMesh *mesh);
    // Says what the reference `file#name` shows, or the whole file for an empty name. A model that adds no fragment
    // shows each of its meshes once.
    MqStatus (*add_fragment)(struct MqContext *ctx,
                             struct MqText name,
                             const struct MqPlacement *placements,
                             size_t count);
    // Lists a fragment in the resource browser, as a piece that can be placed by itself.
    MqStatus (*add_piece)(struct MqContext *ctx, struct MqText fragment, struct MqText label);
    // Names another file that was read for the model, by its absolute path. The model then reloads when that file
    // changes, and the two are not moved apart. Images need not be named again.
    MqStatus (*add_file)(struct MqContext *ctx, struct MqText path);
    MqStatus (*add_bone)(struct MqContext *ctx, const struct MqBone *bone);
    // At most 1,024 joints.
    MqStatus (*add_skin)(struct MqContext *ctx, const struct MqJoint *joints, size_t count);
    MqStatus (*add_clip)(struct MqContext *ctx,
                         struct MqText name,
                         float seconds,
                         const struct MqTrack *tracks,
                         size_t count);
    // Says what moves each placement of a fragment. `fragment_from_rig` is twelve numbers, as in a placement, that
    // take the space of the root bones to the fragment's.
    MqStatus (*bind)(struct MqContext *ctx,
                     struct MqText fragment,
                     const double *fragment_from_rig,
                     const struct MqFollows *follows,
                     size_t count);
} MqLoaderTable;

#define MQ_LOADER_TABLE "mq.loader/1"

// That table, or null if the editor has none.
static inline const MqLoaderTable *mq_loader_table(MqContext *ctx) {
    MqText name = {MQ_LOADER_TABLE, sizeof MQ_LOADER_TABLE - 1};
    return (const MqLoaderTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
