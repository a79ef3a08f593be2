// Asking where the scene's triangles are.

#ifndef MAQUETTE_SPACE_H
#define MAQUETTE_SPACE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Receives triangles in one or more batches, as nine numbers each: three corners, anticlockwise from the front.
typedef struct MqTriangleSink {
    void *user;
    void (*put)(void *user, const double *corners, size_t triangle_count);
} MqTriangleSink;

// Set `size` before passing one to be filled. The editor writes no more than that.
typedef struct MqHit {
    uint32_t size;
    struct MqId object;
    double point[3];
    // Faces the ray.
    double normal[3];
    // The mesh's own texture coordinates there, before any `image_from_uv`.
    double uv[2];
    // How far `point` moves in the world for each unit of U. All zero if the triangle has no usable coordinates.
    double along_u[3];
    // The same for V.
    double along_v[3];
} MqHit;

// `mq.space/1`. Main thread, but not in a type's functions. Everything is in world space, and is about what is drawn:
// a hidden object, or a model that is still loading, takes no room. A box is six numbers, its least corner first.
typedef struct MqSpaceTable {
    uint32_t size;
    // Fills `bounds` with the box around objects and everything inside them, or gives `MQ_NOTHING`.
    MqStatus (*bounds)(struct MqContext *ctx, struct MqIds ids, double *bounds);
    // The same for a model or prefab, in its own space.
    MqStatus (*asset_bounds)(struct MqContext *ctx, struct MqText asset, double *bounds);
    // The first solid triangle along a ray, through the objects in `ignored` and everything inside them.
    MqStatus (*cast)(struct MqContext *ctx,
                     const double *origin,
                     const double *direction,
                     struct MqIds ignored,
                     struct MqHit *hit);
    // Gives one object's own triangles, other than those of guides.
    MqStatus (*triangles)(struct MqContext *ctx, struct MqId id, struct MqTriangleSink sink);
    // Fills `point` with the three numbers of where the designer is looking.
    MqStatus (*focus)(struct MqContext *ctx, double *point);
    // Gives the objects that are shown as a sprite, which no ray can hit, and are not locked.
    MqStatus (*sprites)(struct MqContext *ctx, struct MqIdSink sink);
    // The first triangle along a ray that a click could select: a guide's too, but not a locked object's.
    MqStatus (*touch)(struct MqContext *ctx, const double *origin, const double *direction, struct MqHit *hit);
} MqSpaceTable;

#define MQ_SPACE_TABLE "mq.space/1"

// That table, or null if the editor has none.
static inline const MqSpaceTable *mq_space_table(MqContext *ctx) {
    MqText name = {MQ_SPACE_TABLE, sizeof MQ_SPACE_TABLE - 1};
    return (const MqSpaceTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
