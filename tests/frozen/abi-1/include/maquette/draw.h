// How an object describes its appearance, in its own space.

#ifndef MAQUETTE_DRAW_H
#define MAQUETTE_DRAW_H

#include "base.h"
#include "geometry.h"
#include "rig.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// An aid for the designer, such as a trigger's volume: unlit, and left out of renders and counts.
#define MQ_MODEL_GUIDE (1 << 0)
// It is not outlined while its object is selected.
#define MQ_MODEL_NO_OUTLINE (1 << 1)
// A flat picture: unlit, two-sided, and blended in sRGB. Solid surfaces hide it, and it hides only the flat pictures
// before it. They are ordered by the place of `flat_layer` in the scene tree, then by `flat_order`, then by their own
// object's place, and then as they were described.
#define MQ_MODEL_FLAT (1 << 2)
// A flat picture's pixels are filtered. If not, a triangle shows none from outside its own texture coordinates.
#define MQ_MODEL_SMOOTH (1 << 3)
// A flat picture adds to what is behind it, as light does.
#define MQ_MODEL_ADDITIVE (1 << 4)

// One texture of blended ground.
typedef struct MqBlendLayer {
    uint32_t size;
    // An image. Empty for plain white.
    struct MqText texture;
    // sRGB. All zero for no tint.
    double tint[4];
    // How often it repeats in one unit of the mesh's U and V.
    double repeat;
} MqBlendLayer;

// Triangles from an asset, and how they are drawn.
typedef struct MqModelVisual {
    uint32_t size;
    // `MQ_MODEL_` bits.
    uint32_t flags;
    struct MqText asset;
    // The X, Y and Z axes and then the translation. All zero for the identity.
    double object_from_model[12];
    // sRGB and alpha. An alpha below 1 is translucent. All zero for no tint.
    double tint[4];
    // An image that replaces the base texture of each material. Empty for none.
    struct MqText texture;
    // Takes the model's own texture coordinates to a place in its images: the U and V axes and then the offset. All
    // zero for the identity.
    double image_from_uv[6];
    // A material asset that replaces each of its own materials. Empty for none.
    struct MqText material;
    // sRGB. Multiplies the materials that are marked `MQ_MATERIAL_TEAM`. All zero for none.
    double team[4];
    // For a flat picture, the object whose place in the tree it takes. Zero for its own.
    struct MqId flat_layer;
    double flat_order;
    // Up to five textures, blended by weights, in place of each base texture.
    const struct MqBlendLayer *layers;
    size_t layer_count;
    // An image whose red, green, blue and alpha are the shares of the layers after the first, which takes what is
    // left. It is read at `image_from_uv`. If it is empty, the mesh's colours are the weights.
    struct MqText weights;
    // For a made mesh: from 0, matt, to 1, polished.
    double gloss;
    // The clips that pose it. With none it has those of its object's property `animation_cues`, or else rests.
    const struct MqCue *cues;
    size_t cue_count;
    // Puts it on this bone of the nearest earlier model that has bones and is on none. `object_from_model` is then its
    // place on the bone.
    struct MqText bone;
} MqModelVisual;

typedef uint32_t MqLightKind;
#define MQ_LIGHT_DIRECTIONAL 0
#define MQ_LIGHT_POINT 1
#define MQ_LIGHT_SPOT 2
// From all round, in place of the usual ambient light: `colour` from above and `below_colour` from below.
#define MQ_LIGHT_AMBIENT 3
// Seen behind everything, from `colour` overhead through `horizon_colour` to `below_colour`. It lights nothing.
#define MQ_LIGHT_SKY 4

// Shines along -Z.
typedef struct MqLight {
    uint32_t size;
    MqLightKind kind;
    // sRGB. Alpha is ignored.
    double colour[4];
    // At 1, a white surface that faces the light is white: at 1 m for a point or spot light.
    double intensity;
    // Metres, or 0 for no limit. For a sky, where its haze hides nearly all.
    double range;
    // Radians from a spot light's axis within which it is at full strength.
    double inner_angle;
    // Radians from a spot light's axis at which it has faded to nothing.
    double outer_angle;
    // 1 if a directional light casts shadows.
    uint32_t shadows;
    // For a sky.
    double horizon_colour[4];
    // For a sky or ambient light.
    double below_colour[4];
} MqLight;

// Looks along -Z with Y up.
typedef struct MqCamera {
    uint32_t size;
    // 0 or 1.
    uint32_t orthographic;
    // From the top of the image to the bottom: radians, or metres if orthographic.
    double height;
    double near_distance;
    double far_distance;
} MqCamera;

// Thin lines that only the editor shows.
typedef struct MqLines {
    uint32_t size;
    // 1 if they show only while the object is selected.
    uint32_t when_selected;
    // Six numbers for each line: x, y and z of each end.
    const double *ends;
    size_t line_count;
    // sRGB and alpha.
    double colour[4];
} MqLines;

// An overlay's pixels run into each other.
#define MQ_OVERLAY_SMOOTH (1 << 0)
// An overlay is an aid for the designer, which is left out of renders and play.
#define MQ_OVERLAY_GUIDE (1 << 1)

// An image cast along the object's Y axis, and laid by its alpha over every surface but flat pictures and guides.
typedef struct MqOverlay {
    uint32_t size;
    // `MQ_OVERLAY_` bits.
    uint32_t flags;
    struct MqText image;
    // The X and Z of its top left corner.
    double least[2];
    // The X and Z of its bottom right corner.
    double most[2];
    // sRGB and alpha. All zero for no tint.
    double tint[4];
} MqOverlay;

// A view, in an object's own space.
typedef struct MqSight {
    uint32_t size;
    // 0 or 1.
    uint32_t perspective;
    double eye[3];
    // Steps into the picture, up it and to its right, each one metre long in the world.
    double forward[3];
    double up[3];
    double right[3];
    // The picture's width and height.
    double pixels[2];
    // To GL's clip space, column by column.
    double clip_from_object[16];
} MqSight;

// A piece of an object's scenery.
typedef struct MqScenicPiece {
    uint32_t size;
    // Tells it from the object's other pieces.
    uint64_t key;
    // Differs whenever what `body` would draw does.
    uint64_t version;
    // The X, Y and Z axes and then the translation. All zero for the identity. Changing it costs nothing.
    double object_from_piece[12];
    // Describes it through `mq.draw/1`. It is called at once, unless the editor has kept this key and version.
    struct MqCallback body;
} MqScenicPiece;

// An image in memory.
typedef struct MqPixels {
    uint32_t size;
    uint32_t width;
    uint32_t height;
    // sRGB and alpha for each pixel, top row first. The colours are not multiplied by the alpha.
    struct MqBytes rgba;
} MqPixels;

typedef struct MqPixelSink {
    void *user;
    void (*put)(void *user, const struct MqPixels *pixels);
} MqPixelSink;

// `mq.draw/1`. Only in a type's `visuals` or `scenery`, or the body of a piece or a `view`, unless it says otherwise.
typedef struct MqDrawTable {
    uint32_t size;
    MqStatus (*model)(struct MqContext *ctx, const struct MqModelVisual *model);
    MqStatus (*light)(struct MqContext *ctx, const struct MqLight *light);
    MqStatus (*camera)(struct MqContext *ctx, const struct MqCamera *camera);
    // A Phosphor icon of constant size at the object's position, which can be clicked. `colour` is four numbers.
    MqStatus (*sprite)(struct MqContext *ctx, struct MqText icon, const double *colour);
    MqStatus (*lines)(struct MqContext *ctx, const struct MqLines *lines);
    // Triangles that the plugin has made. `look` places and colours them; its `asset` and the mesh's `material` are
    // ignored.
    MqStatus (*mesh)(struct MqContext *ctx, const struct MqMesh *mesh, const struct MqModelVisual *look);
    MqStatus (*overlay)(struct MqContext *ctx, const struct MqOverlay *overlay);
    // Lists a piece. Only in a type's `scenery`, and not in another piece.
    MqStatus (*piece)(struct MqContext *ctx, const struct MqScenicPiece *piece);
    // Seconds of play, or outside it of the editor's clock.
    MqStatus (*time)(struct MqContext *ctx, double *out);
    // Asks to be called again when the time reaches this. One that has passed means every frame.
    MqStatus (*changes_at)(struct MqContext *ctx, double time);
    // Keeps an image, which any texture can then name as `made:PLUGIN/KEY`, with the plugin's id and the key in
    // decimal. That reference goes to `sink`. With null `pixels`, it gives `MQ_NOTHING` unless it has that version
    // already. An image that nothing shows may be dropped, so ask before each use. In any callback that can read the
    // scene.
    MqStatus (*make_image)(struct MqContext *ctx,
                           uint64_t key,
                           uint64_t version,
                           const struct MqPixels *pixels,
                           struct MqValueSink sink);
    // An image asset's pixels, or `MQ_NOTHING` and one warning. When the file changes, everything is described
    // afresh. Any image reference may end in `#without/N`, which makes the colour 0xRRGGBB = N transparent. In any
    // callback that can read the scene.
    MqStatus (*read_image)(struct MqContext *ctx, struct MqText image, struct MqPixelSink sink);
} MqDrawTable;

#define MQ_DRAW_TABLE "mq.draw/1"

// That table, or null if the editor has none.
static inline const MqDrawTable *mq_draw_table(MqContext *ctx) {
    MqText name = {MQ_DRAW_TABLE, sizeof MQ_DRAW_TABLE - 1};
    return (const MqDrawTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
