// Flat drawing, in a window's canvas or over a viewport. Y is down.

#ifndef MAQUETTE_CANVAS_H
#define MAQUETTE_CANVAS_H

#include "base.h"
#include "pointer.h"

#ifdef __cplusplus
extern "C" {
#endif

// The wheel scrolls it, the wheel with Ctrl zooms, and the middle button pans.
#define MQ_FRAMING_MOVABLE (1 << 0)
// The bounds fill its width, from the top down, however tall they are.
#define MQ_FRAMING_FIT_WIDTH (1 << 1)
// The bounds fill it both ways, as a timeline does, and zooming acts on X alone.
#define MQ_FRAMING_STRETCHED (1 << 2)

// How much room a canvas takes, and what it shows until the designer moves it.
typedef struct MqFraming {
    uint32_t size;
    // `MQ_FRAMING_` bits.
    uint32_t flags;
    // Left, top, right and bottom, in the canvas's own units. All zero for points from its top left corner.
    double bounds[4];
    // In points, or 0 for all the room that is left.
    double height;
} MqFraming;

// One canvas on one frame. Set `size` before passing one to be filled.
typedef struct MqCanvasView {
    uint32_t size;
    // A press captures the pointer up to and including the frame on which the button comes up.
    MqPointerFlags pointer_flags;
    // In points.
    double extent[2];
    // The place that is at its top left corner, in its own units.
    double corner[2];
    // How many points a unit covers, across and down.
    double zoom[2];
    // In its own units.
    double pointer[2];
} MqCanvasView;

// Colours are sRGB and alpha, and all zero for none.
typedef struct MqInk {
    uint32_t size;
    double fill_colour[4];
    double line_colour[4];
    // In points, at any zoom.
    double line_width;
} MqInk;

// Its pixels are blended when it is magnified. Otherwise they stay crisp.
#define MQ_PICTURE_SMOOTH (1 << 0)

typedef struct MqPicture {
    uint32_t size;
    // `MQ_PICTURE_` bits.
    uint32_t flags;
    // An image asset, which is chequered if it cannot be read. If it is empty, `rgba` serves.
    struct MqText asset;
    // Four bytes for each pixel, top row first. They are uploaded again only when they differ.
    struct MqBytes rgba;
    // Pixels in a row of `rgba`.
    uint32_t width;
    // Multiplies its colours. All zero for no tint.
    double tint[4];
} MqPicture;

// A part of a picture, and where it goes.
typedef struct MqPatch {
    // Left, top, right and bottom, in pixels. All zero for the whole picture.
    double source[4];
    // X and Y of where the part's top left, top right, bottom right and bottom left corners go.
    double corners[8];
} MqPatch;

// `mq.canvas/1`. Only in the body of a window's `canvas`, in its units, or in a tool's `update`, in points. What is
// drawn later covers what was drawn before. `points` is X and Y for each of `count` points.
typedef struct MqCanvasTable {
    uint32_t size;
    // A line through the points.
    MqStatus (*line)(struct MqContext *ctx, const double *points, size_t count, const struct MqInk *ink);
    // A closed shape, which need not be convex.
    MqStatus (*polygon)(struct MqContext *ctx, const double *points, size_t count, const struct MqInk *ink);
    // A disc whose `radius` is in points, at any zoom.
    MqStatus (*dot)(struct MqContext *ctx, double x, double y, double radius, const struct MqInk *ink);
    // Small text with its top left corner at `x`, `y`. `colour` is four numbers, all zero for the theme's.
    MqStatus (*text)(struct MqContext *ctx, double x, double y, struct MqText text, const double *colour);
    MqStatus (*image)(struct MqContext *ctx,
                      const struct MqPicture *picture,
                      const struct MqPatch *patches,
                      size_t count);
} MqCanvasTable;

#define MQ_CANVAS_TABLE "mq.canvas/1"

// That table, or null if the editor has none.
static inline const MqCanvasTable *mq_canvas_table(MqContext *ctx) {
    MqText name = {MQ_CANVAS_TABLE, sizeof MQ_CANVAS_TABLE - 1};
    return (const MqCanvasTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
