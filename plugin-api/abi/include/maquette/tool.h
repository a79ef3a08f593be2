// Gizmos and viewport tools: pointer and camera in, drawing and edits out.

#ifndef MAQUETTE_TOOL_H
#define MAQUETTE_TOOL_H

#include "base.h"
#include "pointer.h"
#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

// It runs only while it is in hand, and then no other tool does. The editor adds the command `tool.` followed by its
// id, which takes it up or puts it down, or does as the bool argument `on` says. Esc and `tool.none` put it down.
#define MQ_TOOL_MODAL (1 << 0)
// While the modal tool is in hand the right button is given to it as the left is, and neither moves the camera nor
// opens a menu.
#define MQ_TOOL_RIGHT_BUTTON (1 << 1)

// The modal tool has just been taken up, and should drop whatever it had half done.
#define MQ_VIEWPORT_FRESH (1 << 0)

// One viewport on one frame. Points on screen are measured from its top left corner.
typedef struct MqViewport {
    uint32_t size;
    // `MQ_VIEWPORT_` bits.
    uint32_t flags;
    // Tells viewports apart.
    uint64_t id;
    // Column by column.
    double view_from_world[16];
    // Column by column, with depth from -1 to 1.
    double clip_from_view[16];
    // In points.
    double extent[2];
    double pixels_per_point;
    MqPointerFlags pointer_flags;
    double pointer[2];
    // The ray through the pointer, in world space.
    double ray_origin[3];
    double ray_direction[3];
} MqViewport;

// A gizmo, or a tool that the designer takes up.
typedef struct MqTool {
    uint32_t size;
    // `MQ_TOOL_` bits.
    uint32_t flags;
    struct MqText id;
    void *user;
    // Called for each viewport on each frame. May edit. Return `MQ_OK` to claim the pointer and `MQ_NOTHING` to leave
    // it. A claim as the button goes down captures the pointer up to and including the frame on which it comes up,
    // and that click selects nothing.
    MqStatus (*update)(void *user, struct MqContext *ctx, const struct MqViewport *viewport);
    // This and the next three describe a modal tool's command.
    struct MqText label;
    struct MqText icon;
    struct MqText shortcut;
    // How to use it, which is also shown while it is in hand.
    struct MqText help;
    // Optional. Draws a row of options above the viewports through `mq.ui/1`, whenever the tool runs. May edit.
    struct MqCallback options;
} MqTool;

typedef struct MqScreenVertex {
    // In points.
    float position[2];
    // sRGB, with alpha premultiplied.
    uint8_t colour[4];
} MqScreenVertex;

// `mq.tool/1`. Only in a tool's `update`. It draws on top of the scene. Colours are four numbers: sRGB and alpha.
typedef struct MqToolTable {
    uint32_t size;
    MqStatus (*triangles)(struct MqContext *ctx,
                          const struct MqScreenVertex *vertices,
                          size_t vertex_count,
                          const uint32_t *indices,
                          size_t index_count);
    // A line between two points in the world, each three numbers. `width` is in points.
    MqStatus (*line)(struct MqContext *ctx, const double *from, const double *to, const double *colour, double width);
    // A small label with its top left corner at `x`, `y`.
    MqStatus (*label)(struct MqContext *ctx, double x, double y, struct MqText text);
    // The first triangle along a ray, or `MQ_NOTHING`. `origin` and `direction` are three numbers each.
    MqStatus (*pick)(struct MqContext *ctx, const double *origin, const double *direction, struct MqHit *hit);
    // As `pick`, but through everything other than `object`.
    MqStatus (*pick_object)(struct MqContext *ctx,
                            struct MqId object,
                            const double *origin,
                            const double *direction,
                            struct MqHit *hit);
    // Shows a model or prefab in the scene until the next update, without adding an object. Nothing picks it.
    // `world_from_asset` is twelve numbers: the X, Y and Z axes and then the translation.
    MqStatus (*ghost)(struct MqContext *ctx, struct MqText asset, const double *world_from_asset, const double *tint);
} MqToolTable;

#define MQ_TOOL_TABLE "mq.tool/1"

// That table, or null if the editor has none.
static inline const MqToolTable *mq_tool_table(MqContext *ctx) {
    MqText name = {MQ_TOOL_TABLE, sizeof MQ_TOOL_TABLE - 1};
    return (const MqToolTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
