// The C ABI between Maquette and its plugins, for C11 and C++17. Licence: MIT OR Apache-2.0.
// It is generated from the crate maquette-abi, so do not edit it.
//
// The rules, which hold for everything here:
//
// - A library exports one function whose name starts with `maquette_plugin`. It returns an `MqPlugin`.
// - Everything else is a table, asked for by name through `MqContext`. A table lives as long as the process.
// - A struct that starts with `size` may grow at its end. Set `size` to the struct's size, and zero what you do not
//   use. In an array of such structs, `size` is also the stride.
// - Text is UTF-8, as a pointer and a length. A pointer may be null when its length is zero.
// - Whatever is passed to a function is borrowed until it returns. Output of unknown size goes to a sink.
// - A context is valid during the one callback that it was passed to, on that thread.
// - A callback runs on the main thread unless it says otherwise. Nothing may unwind across the ABI.

#ifndef MAQUETTE_H
#define MAQUETTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

// How a call went. Negative is a failure, whose message the context holds.
typedef int32_t MqStatus;
// Done, or yes.
#define MQ_OK 0
// No failure, but nothing to give: no such property, no hit, not handled, or no.
#define MQ_NOTHING 1
// It could not be done.
#define MQ_FAILED -1
// The call broke a rule of the ABI: a null pointer, bad UTF-8, or a function that this context does not allow.
#define MQ_MISUSE -2
// The callee caught a panic or an exception. A plugin that returns this is quarantined.
#define MQ_PANICKED -3

typedef uint32_t MqLightKind;
#define MQ_LIGHT_DIRECTIONAL 0
#define MQ_LIGHT_POINT 1
#define MQ_LIGHT_SPOT 2
// From all round, in place of the usual ambient light: `colour` from above and `below_colour` from below.
#define MQ_LIGHT_AMBIENT 3
// Seen behind everything, from `colour` overhead through `horizon_colour` to `below_colour`. It lights nothing.
#define MQ_LIGHT_SKY 4

// How a node is drawn.
typedef uint32_t MqNodeShape;
// A heading 26 points high, then a row of 24 for each input and output side by side.
#define MQ_NODE_CARD 0
// A heading alone, with the pins at its ends.
#define MQ_NODE_CHIP 1
// A small bead for a wire to pass through.
#define MQ_NODE_BEAD 2
// A titled frame behind the others. It can be resized and renamed, and carries the nodes inside it.
#define MQ_NODE_FRAME 3

// What the designer did. Ignore a kind that you do not know.
typedef uint32_t MqGraphAction;
// Chose `ids`, nodes and wires alike, as the selection.
#define MQ_GRAPH_SELECTED 0
// Dragged the nodes `ids` by `point`, and let go.
#define MQ_GRAPH_MOVED 1
// Gave the frame `from.node` the extent `point`.
#define MQ_GRAPH_RESIZED 2
// Gave the frame `from.node` the title `value`.
#define MQ_GRAPH_RENAMED 3
// Drew a wire that was not vetoed, in place of the wire in `ids` if there is one.
#define MQ_GRAPH_CONNECTED 4
// Cut the wires `ids`.
#define MQ_GRAPH_CUT 5
// Asked for a node at `point`, to be wired to `from` or `to` if one is set. Answer with `choices`.
#define MQ_GRAPH_SEARCHED 6
// Took the choice whose index is `value`.
#define MQ_GRAPH_CHOSE 7
// Finished editing the input `to`, which should now hold `value`.
#define MQ_GRAPH_EDITED 8
// Dropped `value` from another window at `point`.
#define MQ_GRAPH_DROPPED 9
// Double-clicked the node or wire `from.node` at `point`.
#define MQ_GRAPH_OPENED 10
// Clicked the arrow of the node `from.node`.
#define MQ_GRAPH_TOGGLED 11
// Opened the menu at `point`, on the node or wire `from.node` if that is set.
#define MQ_GRAPH_MENU 12
// Asked for the command `value`, one of the graph's `commands`, while pointing at `point`.
#define MQ_GRAPH_COMMAND 13

typedef uint32_t MqWrap;
#define MQ_WRAP_REPEAT 0
#define MQ_WRAP_CLAMP 1
#define MQ_WRAP_MIRROR 2

typedef uint32_t MqLevel;
#define MQ_LEVEL_INFO 0
#define MQ_LEVEL_WARNING 1
#define MQ_LEVEL_ERROR 2

// What `position`, `rotation` and `scale` are relative to. Other properties are the same in both.
typedef uint32_t MqSpace;
#define MQ_SPACE_LOCAL 0
#define MQ_SPACE_WORLD 1

// What a pin carries.
typedef uint32_t MqCarries;
// Values of the kind of its property's default.
#define MQ_CARRIES_VALUE 0
// Flow.
#define MQ_CARRIES_FLOW 1
// Values of any kind.
#define MQ_CARRIES_ANY 2
// Values of the kind of a property of the node's first object input: the one that the node's setting `property`
// names, or `value` if it has no such setting.
#define MQ_CARRIES_PROPERTY 3
// What the node's setting `kind` names: `flow`, `any`, or a kind of value such as `number`.
#define MQ_CARRIES_CHOSEN 4

// Why a node or actor is run.
typedef uint32_t MqCause;
// The run began, or it was spawned. For setting up: others may not have started, so fire after a wait of zero.
#define MQ_CAUSE_START 0
// Its outputs are needed. Only for a query, or a node that has no flow pin and does not start.
#define MQ_CAUSE_COMPUTE 1
// Flow entered the input `index`.
#define MQ_CAUSE_FLOW 2
// Its update handler is due, after `seconds`.
#define MQ_CAUSE_UPDATE 3
// The wait that `after` began with the tag `index` is over.
#define MQ_CAUSE_TIMER 4
// What it fired before `resume` has finished.
#define MQ_CAUSE_RESUME 5
// Its object is about to be removed. Only for those that start.
#define MQ_CAUSE_REMOVE 6
// `other` entered the trigger `object`.
#define MQ_CAUSE_ENTER 7
// `other` left the trigger `object`.
#define MQ_CAUSE_LEAVE 8
// `other` used `object`.
#define MQ_CAUSE_USE 9
// The key `name` went down if `index` is 1, or up.
#define MQ_CAUSE_KEY 10
// The HUD button `object` was clicked.
#define MQ_CAUSE_CLICK 11
// `message` arrived.
#define MQ_CAUSE_MESSAGE 12
// The level test in the graph `object` began.
#define MQ_CAUSE_TEST 13

// What a node can listen to.
typedef uint32_t MqTopic;
// Entering and leaving the object, or a trigger inside it.
#define MQ_TOPIC_CONTACTS 0
// Use of the object, or of one inside it.
#define MQ_TOPIC_USE 1
// Clicks on the object.
#define MQ_TOPIC_CLICKS 2
// Every key.
#define MQ_TOPIC_KEYS 3
// Messages to the owner, to the name that it has now, or to everyone.
#define MQ_TOPIC_INBOX 4
// The start of the level test in the node's graph.
#define MQ_TOPIC_TEST 5

// Where a behaviour runs.
typedef uint32_t MqRole;
// In graphs, as the node whose type is `id`.
#define MQ_ROLE_NODE 0
// The same, and it gets `MQ_CAUSE_START` and `MQ_CAUSE_REMOVE`.
#define MQ_ROLE_STARTING_NODE 1
// As an actor on each object whose type is `id`.
#define MQ_ROLE_ACTOR_OF_TYPE 2
// As an actor on each object that has the property `id`, such as the component marker `+dungeon.health`.
#define MQ_ROLE_ACTOR_WITH_PROPERTY 3
// As the query called `id`, about the objects that `subject` names. Its inputs are its arguments, its owner is the
// object, and it answers by setting output 0. It may only read, and its state is freed after each answer.
#define MQ_ROLE_QUERY 4

// Where a window goes in the default layout.
typedef uint32_t MqPlace;
#define MQ_PLACE_RIGHT 0
#define MQ_PLACE_LEFT 1
#define MQ_PLACE_BOTTOM 2
// Behind the viewport.
#define MQ_PLACE_CENTRE 3

typedef uint32_t MqChannel;
#define MQ_CHANNEL_POSITION 0
#define MQ_CHANNEL_ROTATION 1
#define MQ_CHANNEL_SCALE 2

typedef uint32_t MqInterpolation;
#define MQ_INTERPOLATION_LINEAR 0
#define MQ_INTERPOLATION_STEP 1
// As in glTF: each key has a tangent in, a value and a tangent out.
#define MQ_INTERPOLATION_CUBIC 2

// What the user did to a widget on this frame.
typedef uint32_t MqResponse;
#define MQ_RESPONSE_CLICKED (1 << 0)
#define MQ_RESPONSE_DOUBLE_CLICKED (1 << 1)
#define MQ_RESPONSE_RIGHT_CLICKED (1 << 2)
// An item's arrow, or a field's icon, was clicked.
#define MQ_RESPONSE_TOGGLED (1 << 3)
// The sink was given a new value.
#define MQ_RESPONSE_CHANGED (1 << 4)
// It is being dragged or typed in, so more changes may follow as part of the same edit.
#define MQ_RESPONSE_HELD (1 << 5)
// Typing ended with Enter or a click elsewhere.
#define MQ_RESPONSE_COMMITTED (1 << 6)
// Typing ended with Esc.
#define MQ_RESPONSE_CANCELLED (1 << 7)
// An item or tile began to be dragged: call `start_drag`.
#define MQ_RESPONSE_DRAG_STARTED (1 << 8)
// Ctrl, or Cmd on a Mac, is down.
#define MQ_RESPONSE_CTRL (1 << 9)
#define MQ_RESPONSE_SHIFT (1 << 10)
// Typing ended with Enter.
#define MQ_RESPONSE_ENTERED (1 << 11)

// What an adjustment does with its operand.
typedef uint32_t MqOperation;
// The change was not to one number.
#define MQ_OPERATION_NONE 0
#define MQ_OPERATION_SET 1
#define MQ_OPERATION_ADD 2
#define MQ_OPERATION_MULTIPLY 3
#define MQ_OPERATION_DIVIDE 4

// Where on a widget something was dropped.
typedef uint32_t MqDropZone;
#define MQ_DROP_ONTO 0
#define MQ_DROP_ABOVE 1
#define MQ_DROP_BELOW 2

typedef uint32_t MqKind;
// No value. Where a kind is asked for, any kind.
#define MQ_KIND_NONE 0
// In `whole`, as 0 or 1.
#define MQ_KIND_BOOL 1
// In `whole`.
#define MQ_KIND_INT 2
// In `numbers[0]`. Every number must be finite.
#define MQ_KIND_NUMBER 3
// In `text`.
#define MQ_KIND_TEXT 4
// In `numbers`: x, y.
#define MQ_KIND_VEC2 5
// In `numbers`: x, y, z.
#define MQ_KIND_VEC3 6
// In `numbers`: x, y, z, w.
#define MQ_KIND_QUAT 7
// In `numbers`: sRGB red, green, blue and alpha, from 0 to 1.
#define MQ_KIND_COLOUR 8
// In `path`: an object's id, then those of the parts inside it. Empty for no object.
#define MQ_KIND_OBJECT 9
// In `text`: a path relative to the scene's folder, or a name such as `builtin:cube`.
#define MQ_KIND_ASSET 10
// In `list`.
#define MQ_KIND_LIST 11
// In `map`.
#define MQ_KIND_MAP 12
// In `blob`.
#define MQ_KIND_BLOB 13

// UTF-8, not terminated.
typedef struct MqText {
    const char *ptr;
    size_t len;
} MqText;

// Names an object. A `run` of zero means no object, or the root of the scene.
typedef struct MqId {
    uint64_t run;
    uint64_t serial;
} MqId;

typedef struct MqIds {
    const struct MqId *ptr;
    size_t len;
} MqIds;

typedef struct MqValues {
    const struct MqValue *ptr;
    size_t len;
} MqValues;

// Entries with different names.
typedef struct MqEntries {
    const struct MqEntry *ptr;
    size_t len;
} MqEntries;

typedef struct MqBytes {
    const uint8_t *ptr;
    size_t len;
} MqBytes;

typedef struct MqChunk {
    int32_t key[3];
    struct MqBytes bytes;
} MqChunk;

// Bulk data: chunks with different keys, each a whole number of elements.
typedef struct MqBlob {
    const struct MqChunk *chunks;
    size_t len;
    uint32_t element_size;
} MqBlob;

typedef union MqData {
    double numbers[4];
    int64_t whole;
    struct MqText text;
    struct MqIds path;
    struct MqValues list;
    struct MqEntries map;
    struct MqBlob blob;
} MqData;

typedef struct MqValue {
    MqKind kind;
    union MqData data;
} MqValue;

// A named value: a property, or an item of a map.
typedef struct MqEntry {
    struct MqText name;
    struct MqValue value;
} MqEntry;

typedef struct MqTexts {
    const struct MqText *ptr;
    size_t len;
} MqTexts;

// Receives ids, in one or more batches.
typedef struct MqIdSink {
    void *user;
    void (*put)(void *user, struct MqIds ids);
} MqIdSink;

// The first argument of every function in a table. Only the editor makes one.
typedef struct MqContext {
    // The table with this name, such as `mq.objects/1`, or null if this editor has none. Any thread.
    const void *(*table)(struct MqContext *ctx, struct MqText name);
} MqContext;

// A function of the plugin's that takes only a context.
typedef struct MqCallback {
    void *user;
    MqStatus (*call)(void *user, struct MqContext *ctx);
} MqCallback;

// What a library's `maquette_plugin` function returns. It must stay valid while the library is loaded.
typedef struct MqPlugin {
    uint32_t size;
    // `MQ_ABI_VERSION`.
    uint32_t abi_version;
    // Unique among plugins, such as `dungeon` or `core.objects`.
    struct MqText id;
    // For people, such as `1.2.0`.
    struct MqText version;
    // The ids of plugins that must be started first.
    struct MqTexts dependencies;
    // Says what the plugin adds, through `mq.registry/1`. If it fails, nothing is added.
    MqStatus (*start)(struct MqContext *ctx);
} MqPlugin;
// Changes only if old plugins could no longer work.
#define MQ_ABI_VERSION 1

// A chunk's key, and a number that differs whenever its bytes do. It means nothing to another run of the editor.
typedef struct MqChunkStamp {
    int32_t key[3];
    uint64_t stamp;
} MqChunkStamp;

typedef struct MqChunkStampSink {
    void *user;
    void (*put)(void *user, const struct MqChunkStamp *stamps, size_t count);
} MqChunkStampSink;

// Receives a chunk, which is valid only until `put` returns.
typedef struct MqChunkSink {
    void *user;
    void (*put)(void *user, struct MqBytes bytes);
} MqChunkSink;

// `mq.blob/1`. Main thread. A key is three numbers. The functions that read give `MQ_NOTHING` if the object stores no
// blob called `name` and has no such default.
typedef struct MqBlobTable {
    uint32_t size;
    // Gives one chunk, or `MQ_NOTHING`.
    MqStatus (*chunk)(struct MqContext *ctx,
                      struct MqId id,
                      struct MqText name,
                      const int32_t *key,
                      struct MqChunkSink sink);
    // Gives the stamps of the chunks in an inclusive box of keys, in order.
    MqStatus (*chunk_stamps)(struct MqContext *ctx,
                             struct MqId id,
                             struct MqText name,
                             const int32_t *least,
                             const int32_t *most,
                             struct MqChunkStampSink sink);
    // Fills `stamp` with a number that differs whenever any chunk does.
    MqStatus (*stamp)(struct MqContext *ctx, struct MqId id, struct MqText name, uint64_t *stamp);
    // Replaces chunks, or removes those that are given with no bytes, straight in the record. In a context that may
    // edit.
    MqStatus (*store_chunks)(struct MqContext *ctx,
                             struct MqId id,
                             struct MqText name,
                             const struct MqChunk *chunks,
                             size_t count);
} MqBlobTable;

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
// The wheel scrolls it, the wheel with Ctrl zooms, and the middle button pans.
#define MQ_FRAMING_MOVABLE (1 << 0)
// The bounds fill its width, from the top down, however tall they are.
#define MQ_FRAMING_FIT_WIDTH (1 << 1)
// The bounds fill it both ways, as a timeline does, and zooming acts on X alone.
#define MQ_FRAMING_STRETCHED (1 << 2)

// One canvas on one frame. Set `size` before passing one to be filled.
typedef struct MqCanvasView {
    uint32_t size;
    // `MQ_POINTER_` bits. A press captures the pointer up to and including the frame on which the button comes up.
    uint32_t flags;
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
// Its pixels are blended when it is magnified. Otherwise they stay crisp.
#define MQ_PICTURE_SMOOTH (1 << 0)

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

// One texture of blended ground.
typedef struct MqLayer {
    uint32_t size;
    // An image. Empty for plain white.
    struct MqText texture;
    // sRGB. All zero for no tint.
    double tint[4];
    // How often it repeats in one unit of the mesh's U and V.
    double repeat;
} MqLayer;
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
    const struct MqLayer *layers;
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
// An overlay's pixels run into each other.
#define MQ_OVERLAY_SMOOTH (1 << 0)
// An overlay is an aid for the designer, which is left out of renders and play.
#define MQ_OVERLAY_GUIDE (1 << 1)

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
    uint32_t width;
    uint32_t height;
    // sRGB and alpha for each pixel, top row first. The colours are not multiplied by the alpha.
    struct MqBytes rgba;
} MqPixels;

typedef struct MqPixelSink {
    void *user;
    void (*put)(void *user, struct MqPixels pixels);
} MqPixelSink;

// Triangles with one material, anticlockwise from the front.
typedef struct MqMesh {
    uint32_t size;
    // The number of a material, or 0 for plain white.
    uint32_t material;
    size_t vertex_count;
    // Three for each vertex.
    const float *positions;
    // Three for each vertex, or null for flat shading.
    const float *normals;
    // Two for each vertex, from the image's top left, or null.
    const float *uvs;
    // Linear RGBA for each vertex, or null.
    const float *colours;
    // Three for each triangle.
    const uint32_t *indices;
    size_t index_count;
    // Four for each vertex, each a place in a skin's list of joints from 0, or null.
    const uint16_t *joints;
    // The share of each of those, or null.
    const float *weights;
} MqMesh;

// Receives values. Each is valid only until `put` returns.
typedef struct MqValueSink {
    void *user;
    void (*put)(void *user, const struct MqValue *value);
} MqValueSink;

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

// Names a drag, stroke or slide in progress. Never zero.
typedef uint64_t MqGesture;

// `mq.edit/1`. Main thread, in a context that may edit. Outside a transaction each call is one undo step. A call
// that fails changes nothing.
typedef struct MqEditTable {
    uint32_t size;
    // Sets a property on each object, by way of its type. A property that the type does not declare becomes a
    // custom one. A null `value` resets the property to its default, or removes a custom one. An asset may be given
    // as an absolute path.
    MqStatus (*set)(struct MqContext *ctx,
                    struct MqIds ids,
                    struct MqText name,
                    const struct MqValue *value,
                    MqSpace space);
    // Writes straight to the record, or removes the value if `value` is null. For a type's `set` and `migrate`.
    MqStatus (*store)(struct MqContext *ctx, struct MqId id, struct MqText name, const struct MqValue *value);
    // Adds an object as the last child of `parent`, and sets `properties` on it. `id` may be null.
    MqStatus (*create)(struct MqContext *ctx,
                       struct MqText type_id,
                       struct MqId parent,
                       struct MqEntries properties,
                       struct MqId *id);
    // Deletes objects and everything inside them.
    MqStatus (*remove)(struct MqContext *ctx, struct MqIds ids);
    // Copies objects and everything inside them, and gives the copies' ids in the same order. A copy that has a
    // position gets a numbered name, such as `Crate 2`.
    MqStatus (*duplicate)(struct MqContext *ctx, struct MqIds ids, struct MqIdSink sink);
    // Moves objects into `parent`, ahead of its child `before` or else last. They keep their place in the world.
    MqStatus (*reparent)(struct MqContext *ctx, struct MqIds ids, struct MqId parent, struct MqId before);
    // Changes an object's type and keeps its values.
    MqStatus (*retype)(struct MqContext *ctx, struct MqId id, struct MqText type_id, uint32_t version);
    // Replaces the selection. By itself this is no undo step.
    MqStatus (*select)(struct MqContext *ctx, struct MqIds ids);
    // Runs `body` as one undo step, and rolls all of it back if it fails. Transactions nest.
    MqStatus (*transact)(struct MqContext *ctx, struct MqText label, struct MqCallback body);
    // Starts an undo step that lasts many frames. Esc and undo cancel it, and any other edit commits it.
    MqStatus (*begin_gesture)(struct MqContext *ctx, struct MqText label, MqGesture *gesture);
    // Runs `body` as part of the gesture, or gives `MQ_NOTHING` if the gesture is over.
    MqStatus (*update_gesture)(struct MqContext *ctx, MqGesture gesture, struct MqCallback body);
    // Commits the gesture, or cancels it if `commit` is 0. `MQ_NOTHING` if it was already over.
    MqStatus (*end_gesture)(struct MqContext *ctx, MqGesture gesture, uint32_t commit);
    // Adds an object that shows an asset, of whichever type takes drops of its kind. `id` may be null.
    MqStatus (*create_from_asset)(struct MqContext *ctx, struct MqText asset, struct MqId parent, struct MqId *id);
    // Replaces or makes the file at an absolute path, at once and atomically, as part of the undo step. Null `bytes`
    // delete it. Undo leaves a file alone if someone else has changed it since.
    MqStatus (*write_file)(struct MqContext *ctx, struct MqText path, const struct MqBytes *bytes);
    // Says which command, with which map of arguments, would do the last step again. Call it when a gesture ends. A
    // command that edits is remembered without this.
    MqStatus (*set_repeat)(struct MqContext *ctx, struct MqText command, const struct MqValue *arguments);
} MqEditTable;

// Something wrong with the scene.
typedef struct MqProblem {
    uint32_t size;
    MqLevel level;
    // The object that it is about, if any.
    struct MqId object;
    // The id of the check that found it.
    struct MqText check;
    struct MqText message;
    // What would mend it, as a list of maps with `label`, `command` and `arguments`. Null or empty for nothing.
    const struct MqValue *fixes;
} MqProblem;

typedef struct MqProblemSink {
    void *user;
    void (*put)(void *user, const struct MqProblem *problem);
} MqProblemSink;

// `mq.editor/1`. Main thread.
typedef struct MqEditorTable {
    uint32_t size;
    // Runs a command, such as `edit.delete` or `view.frame`. `arguments` is a map, or null. Needs a context that may
    // edit.
    MqStatus (*run_command)(struct MqContext *ctx, struct MqText id, const struct MqValue *arguments);
    // Gives one of the user's settings, which last between runs, or `MQ_NOTHING` if it is not set.
    MqStatus (*setting)(struct MqContext *ctx, struct MqText name, struct MqValueSink sink);
    // Stores a bool, a number, a text, or a list or map of those. Null removes the setting. One whose name starts
    // with `~` lasts only for this run, which is how plugins share such things as the assets that are chosen.
    MqStatus (*set_setting)(struct MqContext *ctx, struct MqText name, const struct MqValue *value);
    // Gives the absolute path of the scene's file as text, or `MQ_NOTHING` while it is untitled.
    MqStatus (*scene_path)(struct MqContext *ctx, struct MqValueSink sink);
    // Gives the absolute path of the file that an asset reference names, or `MQ_NOTHING` if it names no file.
    MqStatus (*asset_path)(struct MqContext *ctx, struct MqText asset, struct MqValueSink sink);
    // Gives the kind of asset, such as `model`, that a file of this name is, or `MQ_NOTHING` if no plugin loads it.
    MqStatus (*asset_kind)(struct MqContext *ctx, struct MqText name, struct MqValueSink sink);
    // Gives each asset that needs no file, such as `builtin:cube`.
    MqStatus (*builtin_assets)(struct MqContext *ctx, struct MqValueSink sink);
    // Runs every check on the scene.
    MqStatus (*problems)(struct MqContext *ctx, struct MqProblemSink sink);
    // Reports a problem. Only in a check.
    MqStatus (*report)(struct MqContext *ctx, MqLevel level, struct MqId object, struct MqText message);
    // Offers a quick fix for the problem that was last reported: a command, and a map of arguments or null.
    MqStatus (*offer_fix)(struct MqContext *ctx,
                          struct MqText label,
                          struct MqText command,
                          const struct MqValue *arguments);
    // Gives the id of the modal tool that is in hand as text, or `MQ_NOTHING`.
    MqStatus (*active_tool)(struct MqContext *ctx, struct MqValueSink sink);
} MqEditorTable;

// The scene as a whole. Objects, models, meshes, materials and images are each numbered from 1 to their count.
typedef struct MqExportScene {
    uint32_t size;
    // 1 if Z is up, and 0 if Y is. Everything listed is already in this space.
    uint32_t z_up;
    // 1 or 0.
    uint32_t left_handed;
    // How long one unit is, in metres.
    double unit;
    // Its file's name, with no ending.
    struct MqText name;
    // A value for each of the format's options. An asset is an absolute path, or empty.
    struct MqEntries options;
    uint32_t object_count;
    uint32_t model_count;
    uint32_t mesh_count;
    uint32_t material_count;
    uint32_t image_count;
} MqExportScene;

// One use of a model.
typedef struct MqExportPlacement {
    // The number of a model.
    uint32_t model;
    // The X, Y and Z axes and then the translation.
    double object_from_model[12];
} MqExportPlacement;

// One object as it is saved. Asset paths are relative to the file's folder.
typedef struct MqRecord {
    uint32_t size;
    // The version of the type.
    uint32_t version;
    struct MqId id;
    struct MqText type_id;
    struct MqId parent;
    // Siblings sort by these bytes, and then by id.
    struct MqText order;
    // Only the values that the object stores.
    struct MqEntries properties;
} MqRecord;

// An object. They are numbered in the order of the scene tree, each before its children.
typedef struct MqExportObject {
    uint32_t size;
    // The number of its parent, or 0 at the root.
    uint32_t parent;
    // With every default filled in. Each reference is one id, of an object that is listed.
    const struct MqRecord *record;
    // The name of the prefab whose objects are its children, or empty.
    struct MqText prefab;
    // The X, Y and Z axes and then the translation.
    double world_from_object[12];
    const struct MqExportPlacement *placements;
    size_t placement_count;
    // Lights and cameras face what -Z has become: +Z if left-handed with Y up, +Y if right-handed with Z up, and -Y
    // if left-handed with Z up.
    const struct MqLight *lights;
    size_t light_count;
    const struct MqCamera *cameras;
    size_t camera_count;
} MqExportObject;

// One use of a mesh.
typedef struct MqExportPiece {
    // The number of a mesh.
    uint32_t mesh;
    // The number of a material.
    uint32_t material;
    // The X, Y and Z axes and then the translation.
    double model_from_mesh[12];
} MqExportPiece;

// Triangles that any number of objects draw.
typedef struct MqExportModel {
    uint32_t size;
    // Where it came from, spelled as in records. Empty for triangles that a plugin has made.
    struct MqText asset;
    // None if the asset could not be read.
    const struct MqExportPiece *pieces;
    size_t piece_count;
    // The same reference with an absolute path, for an exporter that reads more from the file, such as its clips. A
    // model with bones is given as it rests.
    struct MqText source;
} MqExportModel;

typedef struct MqExportImage {
    uint32_t size;
    // A name for its file that follows from its bytes, and ends in `.png` or `.jpg`.
    struct MqText name;
    // The contents of that file.
    struct MqBytes bytes;
} MqExportImage;

typedef struct MqTexture {
    // The number of an image, or 0 for no texture.
    uint32_t image;
    MqWrap wrap_u;
    MqWrap wrap_v;
    // 1 if magnified pixels stay crisp.
    uint32_t nearest;
} MqTexture;

// Metallic-roughness, as in glTF. Colours are linear.
typedef struct MqMaterial {
    uint32_t size;
    // `MQ_MATERIAL_` bits.
    uint32_t flags;
    float base_colour[4];
    float emissive[3];
    float metallic;
    float roughness;
    float alpha_cutoff;
    struct MqTexture base_texture;
    struct MqTexture emissive_texture;
    struct MqTexture normal_texture;
    struct MqTexture metallic_roughness_texture;
    // How often its images repeat in one unit of a mesh's U and V. 0 means 1.
    float repeat[2];
} MqMaterial;
#define MQ_MATERIAL_DOUBLE_SIDED (1 << 0)
#define MQ_MATERIAL_UNLIT (1 << 1)
// Nothing is drawn where alpha is below `alpha_cutoff`.
#define MQ_MATERIAL_MASK (1 << 2)
#define MQ_MATERIAL_BLEND (1 << 3)
// A team's colour tints it.
#define MQ_MATERIAL_TEAM (1 << 4)

// `mq.export/1`. On the thread of a format's `export_scene`, which writes its file with `mq.format/1`'s `output` and
// logs a warning for whatever it cannot hold. Set `size` in each `out`. What a function puts there is valid until
// that same function is next called.
typedef struct MqExportTable {
    uint32_t size;
    MqStatus (*scene)(struct MqContext *ctx, struct MqExportScene *out);
    MqStatus (*object)(struct MqContext *ctx, uint32_t number, struct MqExportObject *out);
    MqStatus (*model)(struct MqContext *ctx, uint32_t number, struct MqExportModel *out);
    // No two meshes are equal. A mesh's `material` is 0, since each piece gives it one.
    MqStatus (*mesh)(struct MqContext *ctx, uint32_t number, struct MqMesh *out);
    // Tints are in the materials already, and repeats and mappings in the meshes' texture coordinates.
    MqStatus (*material)(struct MqContext *ctx, uint32_t number, struct MqMaterial *out);
    MqStatus (*image)(struct MqContext *ctx, uint32_t number, struct MqExportImage *out);
    // Writes a companion file. `name` is relative to the main file's folder, with `/` and no `..`.
    MqStatus (*add_file)(struct MqContext *ctx, struct MqText name, struct MqBytes bytes);
} MqExportTable;

typedef struct MqProperty {
    uint32_t size;
    // `MQ_PROPERTY_` bits.
    uint32_t flags;
    struct MqText name;
    // Its kind is the property's kind.
    struct MqValue default_value;
    struct MqText help;
    struct MqText unit;
    double min;
    double max;
    // If not empty, the only texts allowed.
    struct MqTexts choices;
    // For an asset, what it must be, such as `model`.
    struct MqText asset_kind;
    // The id of an `MqPropertyEditor` to use instead of the usual editor for its kind.
    struct MqText editor;
    // If not empty, the name of a text property of the same type. This one is hidden unless that is one of `shown_for`.
    struct MqText shown_when;
    struct MqTexts shown_for;
} MqProperty;
// The type's `get` supplies it, and it is never stored.
#define MQ_PROPERTY_COMPUTED (1 << 0)
// It is left out of the properties panel.
#define MQ_PROPERTY_HIDDEN (1 << 1)
// Dropping an asset of `asset_kind` into a viewport creates an object of this type with the asset here.
#define MQ_PROPERTY_TAKES_DROPS (1 << 2)
// `min` and `max` bound a number, or each number of a vector. Either may be infinite.
#define MQ_PROPERTY_RANGED (1 << 3)
// Set by the editor when it lists an object's properties: the object has a value of its own. On a part of a prefab,
// that is an override.
#define MQ_PROPERTY_STORED (1 << 4)
// Set by the editor when it lists an object's properties: the type does not declare this one.
#define MQ_PROPERTY_CUSTOM (1 << 5)
// Set by the editor when it lists an object's properties: this one marks a component, whose label is its `help` and
// whose members follow it.
#define MQ_PROPERTY_COMPONENT (1 << 6)
// Its text divides the type into classes, such as a volume's `trigger` and `water`, which are shown, hidden and
// grouped apart.
#define MQ_PROPERTY_CLASSIFIES (1 << 7)
// The objects that it refers to may be deleted, and the editor does not report that as a problem.
#define MQ_PROPERTY_WEAK (1 << 8)
// It refers to a sibling, and deleting that in the editor deletes this object too, as a node takes its wires.
#define MQ_PROPERTY_TIED (1 << 9)

// Its functions are optional, run on any thread, perhaps several at once, and cannot reach the open scene.
typedef struct MqFormat {
    uint32_t size;
    // `MQ_FORMAT_` bits.
    uint32_t flags;
    struct MqText id;
    struct MqText label;
    // How its files' names end, in lower case, such as `.mq.json`. The first is used for new files.
    struct MqTexts endings;
    void *user;
    // Turns the file's `bytes` into records. `path` is absolute. A failure should name the place in the file.
    MqStatus (*read)(void *user, struct MqContext *ctx, struct MqText path, struct MqBytes bytes);
    // Turns the scene into bytes. The editor puts them in place only if this succeeds.
    MqStatus (*write)(void *user, struct MqContext *ctx, struct MqText path);
    // Writes the scene for a game, from `mq.export/1`. Exports use it in place of `write`.
    MqStatus (*export_scene)(void *user, struct MqContext *ctx, struct MqText path);
    // What an export target may set for `export_scene`.
    const struct MqProperty *options;
    size_t option_count;
    // Empty, or the type of object that it exists to write. Among formats with the same ending, it is then the first
    // choice for exporting a scene that has such an object, and the last for any other.
    struct MqText for_type;
} MqFormat;
// What it writes reads back exactly, so a scene can be saved in it. Without this, a file opens as an untitled import.
#define MQ_FORMAT_LOSSLESS (1 << 0)
// It is offered first for a new file.
#define MQ_FORMAT_USUAL (1 << 1)
// Its `export_scene` needs only the objects' values. Nothing is asked what it looks like, so the export lists no
// models, lights or cameras, and costs no triangles.
#define MQ_FORMAT_VALUES_ONLY (1 << 2)
// Its files are for another editor, so a copy that `export_scene` writes keeps editor-only objects and values.
#define MQ_FORMAT_FOR_EDITORS (1 << 3)

// A type's defaults, as a scene carries them.
typedef struct MqDeclaration {
    uint32_t size;
    uint32_t version;
    struct MqText type_id;
    struct MqEntries defaults;
} MqDeclaration;

// Receives a scene. A failure ends the listing.
typedef struct MqSceneSink {
    void *user;
    // Called once and first, with the types in use, sorted by id.
    MqStatus (*declarations)(void *user, const struct MqDeclaration *declarations, size_t count);
    // Called with batches of records, sorted by id.
    MqStatus (*records)(void *user, const struct MqRecord *records, size_t count);
} MqSceneSink;

// `mq.format/1`. On the thread of a format's `read` or `write`.
typedef struct MqFormatTable {
    uint32_t size;
    // In `read`: adds a type's declaration.
    MqStatus (*declare)(struct MqContext *ctx, const struct MqDeclaration *declaration);
    // In `read`: adds records, in any order.
    MqStatus (*add_records)(struct MqContext *ctx, const struct MqRecord *records, size_t count);
    // In `write`: lists the scene. The sink may call `output`.
    MqStatus (*scene)(struct MqContext *ctx, struct MqSceneSink sink);
    // In `write` or `export_scene`: appends to the file.
    MqStatus (*output)(struct MqContext *ctx, struct MqBytes bytes);
} MqFormatTable;

// A pin, as the graph widget shows it.
typedef struct MqGraphPin {
    uint32_t size;
    // `MQ_SOCKET_` bits.
    uint32_t flags;
    // Unique on its side of the node.
    struct MqText name;
    struct MqText label;
    struct MqText tooltip;
    // All zero for the theme's colour.
    double colour[4];
    // With both of these, an input shows an editor while it has no wire.
    const struct MqProperty *property;
    const struct MqValue *value;
} MqGraphPin;
// The pin carries flow and is drawn as an arrow.
#define MQ_SOCKET_FLOW (1 << 0)
// The pin takes no wire.
#define MQ_SOCKET_FIXED (1 << 1)

typedef struct MqGraphNode {
    uint32_t size;
    MqNodeShape shape;
    // `MQ_MARK_` bits.
    uint32_t marks;
    struct MqId id;
    // Its top left corner. Y goes down.
    double position[2];
    // A frame's width and height. Other shapes fit their contents.
    double extent[2];
    struct MqText title;
    // Dimmed, after the title.
    struct MqText detail;
    // Under the node, in the colour of its warning or error.
    struct MqText note;
    struct MqText icon;
    struct MqText tooltip;
    double colour[4];
    const struct MqGraphPin *inputs;
    size_t input_count;
    const struct MqGraphPin *outputs;
    size_t output_count;
} MqGraphNode;
#define MQ_MARK_BREAKPOINT (1 << 0)
// A run has stopped here.
#define MQ_MARK_STOPPED (1 << 1)
#define MQ_MARK_WARNING (1 << 2)
#define MQ_MARK_ERROR (1 << 3)
// It is of less weight.
#define MQ_MARK_WEAK (1 << 4)
// It has an arrow.
#define MQ_MARK_EXPANDABLE (1 << 5)
#define MQ_MARK_EXPANDED (1 << 6)

// One end of a wire: a node and the name of its pin.
typedef struct MqGraphEnd {
    struct MqId node;
    struct MqText pin;
} MqGraphEnd;

// From an output to an input. It meets a node's heading if the pin is missing, and is not drawn if the node is.
typedef struct MqGraphWire {
    uint32_t size;
    // `MQ_MARK_ERROR` and `MQ_MARK_WEAK`.
    uint32_t marks;
    struct MqId id;
    struct MqGraphEnd from;
    struct MqGraphEnd to;
    // Shown halfway along, such as the value that it carries.
    struct MqText label;
    // All zero for the colour of its output.
    double colour[4];
    // How brightly it is lit, from 0 to 1.
    double glow;
} MqGraphWire;

// An entry of the search.
typedef struct MqGraphChoice {
    uint32_t size;
    struct MqText label;
    struct MqText group;
    struct MqText icon;
    struct MqText help;
    double colour[4];
} MqGraphChoice;

typedef struct MqGraphEvent {
    uint32_t size;
    MqGraphAction action;
    struct MqIds ids;
    struct MqGraphEnd from;
    struct MqGraphEnd to;
    double point[2];
    const struct MqValue *value;
} MqGraphEvent;

// A graph on one frame: what has changed since the last, and where its events go.
typedef struct MqGraph {
    uint32_t size;
    // `MQ_GRAPH_CLEAR` and the other bits.
    uint32_t flags;
    // Unique within the window.
    struct MqText id;
    // Shown while there is no node.
    struct MqText advice;
    // The nodes and wires that are new or different, and those that are gone.
    const struct MqGraphNode *nodes;
    size_t node_count;
    const struct MqGraphWire *wires;
    size_t wire_count;
    struct MqIds removed;
    struct MqIds selection;
    struct MqIds shown;
    const struct MqGraphChoice *choices;
    size_t choice_count;
    // Commands, such as `edit.paste`, that come as events instead of running while this window was the last clicked.
    struct MqTexts commands;
    void *user;
    // Hears each event, before `show` returns.
    void (*event)(void *user, const struct MqGraphEvent *event);
    // `MQ_OK` if such a wire may be made, or else `MQ_NOTHING`, with a text for `reason`. Null allows every wire.
    MqStatus (*allows)(void *user,
                       struct MqContext *ctx,
                       struct MqGraphEnd from,
                       struct MqGraphEnd to,
                       struct MqValueSink reason);
} MqGraph;
// Forget every node and wire first. The camera stays.
#define MQ_GRAPH_CLEAR (1 << 0)
// Nodes can be moved, wired and edited.
#define MQ_GRAPH_EDITABLE (1 << 1)
// `selection` replaces the selection.
#define MQ_GRAPH_SELECT (1 << 2)
// Fit `shown` in the view, or everything if it is empty.
#define MQ_GRAPH_FIT (1 << 3)
// Pan no more than is needed to see `shown`.
#define MQ_GRAPH_REVEAL (1 << 4)
// Open the search, with `choices`.
#define MQ_GRAPH_SEARCH (1 << 5)
// Start typing the title of the first frame in `shown`.
#define MQ_GRAPH_RENAME (1 << 6)

// `mq.graph/1`. Only in a window's `draw`, and absent from an editor with no window.
typedef struct MqGraphTable {
    uint32_t size;
    // Fills the room that is left with a graph, and puts the point that the designer is working at in `focus`, which
    // has room for two numbers or is null.
    MqStatus (*show)(struct MqContext *ctx, const struct MqGraph *graph, double *focus);
    // Draws `body`, with `mq.ui/1`, as the menu of the graph `id` while that is open. Call it after `show`.
    MqStatus (*menu)(struct MqContext *ctx, struct MqText id, struct MqCallback body);
} MqGraphTable;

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

// A file at the absolute `path`; or else `bytes`, which are RGBA rows from the top if `width` is not 0, and the
// contents of a PNG, JPEG, TGA, BMP or WebP file if it is.
typedef struct MqImage {
    uint32_t size;
    uint32_t width;
    struct MqText path;
    struct MqBytes bytes;
} MqImage;

typedef struct MqPlacement {
    // The number of a mesh.
    uint32_t mesh;
    // The X, Y and Z axes and then the translation.
    double model_from_mesh[12];
} MqPlacement;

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

// `mq.log/1`. Any context, on its own thread.
typedef struct MqLogTable {
    uint32_t size;
    // Writes to the console. A warning while a file is read or written becomes a warning about that file.
    MqStatus (*write)(struct MqContext *ctx, MqLevel level, struct MqText message);
    // Sets the context's failure message and returns `MQ_FAILED`, for the callback to return. A callback that
    // passes on the failure of one of the editor's functions need not call this.
    MqStatus (*fail)(struct MqContext *ctx, struct MqText message);
    // Gives the context's failure message as text.
    MqStatus (*failure)(struct MqContext *ctx, struct MqValueSink sink);
} MqLogTable;

// An EditorObject as its own type sees it.
typedef struct MqObject {
    struct MqId id;
    // What the type's `open` made for this object, or null.
    void *view;
} MqObject;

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

// A type of object. Every function is optional.
typedef struct MqType {
    uint32_t size;
    // `MQ_TYPE_` bits.
    uint32_t flags;
    // Such as `dungeon.door`.
    struct MqText id;
    // From 1. Raise it when stored values need `migrate`.
    uint32_t version;
    // Ids that this type had before. Objects saved with one become this type.
    struct MqTexts former_ids;
    struct MqText label;
    // The name of a Phosphor icon.
    struct MqText icon;
    // sRGB and alpha, for the icon. All zero for the theme's colour.
    double colour[4];
    // In the order to show them. Every type also has `name`.
    const struct MqProperty *properties;
    size_t property_count;
    // What its objects support, such as `move`, `rotate` and `scale`.
    struct MqTexts commands;
    // The first argument of each function below.
    void *user;
    // Makes the object's view: a cache of the type's own, made on first need and closed when the record changes or
    // at any other time. Closing and reopening it must be unobservable. May not edit.
    MqStatus (*open)(void *user, struct MqContext *ctx, struct MqId id, void **view);
    // Frees what `open` made.
    MqStatus (*close)(void *user, void *view);
    // Gives a computed property. May not edit.
    MqStatus (*get)(void *user,
                    struct MqContext *ctx,
                    struct MqObject object,
                    struct MqText name,
                    struct MqValueSink sink);
    // Sees each `set`, with the value in local space and of the declared kind. `MQ_NOTHING` lets the editor store it,
    // a failure vetoes it, and `MQ_OK` says that the type has done the storing. Undo and loading never call it.
    MqStatus (*set)(void *user,
                    struct MqContext *ctx,
                    struct MqObject object,
                    struct MqText name,
                    const struct MqValue *value);
    // Describes the object through `mq.draw/1`, and may not edit. It is called again when one of its
    // properties changes, other than position, rotation and scale. If it reads another object, a list of children or
    // anything in world space, it is also called again when that changes or moves.
    MqStatus (*visuals)(void *user, struct MqContext *ctx, struct MqObject object);
    // Asked about each of `commands`: `MQ_NOTHING` withholds it from this object. May not edit.
    MqStatus (*supports)(void *user, struct MqContext *ctx, struct MqObject object, struct MqText command);
    // Brings an object saved at `from_version` up to date with `store`. Defaults that have changed since are already
    // stored on it. If this fails the object stays as it was saved, as a placeholder.
    MqStatus (*migrate)(void *user, struct MqContext *ctx, struct MqId id, uint32_t from_version);
    // Takes an asset, such as a material, that was dropped on the object at `hit`. With `MQ_NOTHING`, or without this
    // function, the asset goes to the object's first property of that kind of asset.
    MqStatus (*dropped)(void *user,
                        struct MqContext *ctx,
                        struct MqObject object,
                        struct MqText asset,
                        const struct MqHit *hit);
    // Describes what depends on the view, through `mq.draw/1` and mostly as pieces. A null `sight` asks for everything,
    // at full detail. It is called again as `visuals` is, and when the object or the view moves.
    // `MQ_NOTHING` says that what it has described is the same for every view. May not edit.
    MqStatus (*scenery)(void *user, struct MqContext *ctx, struct MqObject object, const struct MqSight *sight);
    // Writes the least and then the greatest corner of its scenery, in its own space. It is called with `visuals`.
    // Without it, all the scenery is built to be measured.
    MqStatus (*bounds)(void *user, struct MqContext *ctx, struct MqObject object, double *out);
    // Writes the first point of its scenery along a ray, and then the normal there, or gives `MQ_NOTHING`. `ray` is
    // an origin and then a direction. All are in its own space. Without it, all the scenery is built to be searched.
    MqStatus (*cast)(void *user, struct MqContext *ctx, struct MqObject object, const double *ray, double *out);
} MqType;
// It is left out of the Create menu.
#define MQ_TYPE_HIDDEN (1 << 0)

typedef struct MqObjectInfo {
    uint32_t size;
    // `MQ_OBJECT_` bits.
    uint32_t flags;
    struct MqText type_id;
    struct MqText type_label;
    struct MqText icon;
    // All zero for the theme's colour.
    double colour[4];
    struct MqId parent;
    size_t child_count;
    // The value of its property that has `MQ_PROPERTY_CLASSIFIES`, or empty.
    struct MqText class_name;
} MqObjectInfo;
#define MQ_OBJECT_SELECTED (1 << 0)
// No running plugin understands it. Its values are kept as they are.
#define MQ_OBJECT_PLACEHOLDER (1 << 1)
// It is not drawn: it, a parent or its layer has `editor_hidden`, or its class is hidden, or others are isolated.
#define MQ_OBJECT_HIDDEN (1 << 2)
// It cannot be picked or moved: it, a parent or its layer has `editor_locked`.
#define MQ_OBJECT_LOCKED (1 << 3)
// It shows the prefab that its `instance_of` names.
#define MQ_OBJECT_INSTANCE (1 << 4)
// It comes from a prefab. Setting a property overrides it, and resetting reverts it. It cannot be moved in the tree,
// duplicated, retyped or given children.
#define MQ_OBJECT_PART (1 << 5)
// It is a part with an override, or an instance with such a part.
#define MQ_OBJECT_OVERRIDDEN (1 << 6)

typedef struct MqObjectInfoSink {
    void *user;
    void (*put)(void *user, const struct MqObjectInfo *info);
} MqObjectInfoSink;

typedef struct MqPropertySink {
    void *user;
    void (*put)(void *user, const struct MqProperty *property);
} MqPropertySink;

// `mq.objects/1`. Main thread. Each function gives `MQ_NOTHING` for an object that does not exist.
typedef struct MqObjectsTable {
    uint32_t size;
    // Gives a property's value, or `MQ_NOTHING` if the object has none of that name and kind.
    MqStatus (*get)(struct MqContext *ctx,
                    struct MqId id,
                    struct MqText name,
                    MqKind kind,
                    MqSpace space,
                    struct MqValueSink sink);
    MqStatus (*describe)(struct MqContext *ctx, struct MqId id, struct MqObjectInfoSink sink);
    // Lists the declared properties in their order, then each component with its members, then the custom ones.
    MqStatus (*properties)(struct MqContext *ctx, struct MqId id, struct MqPropertySink sink);
    // `MQ_OK` if the object supports a command, such as `move`.
    MqStatus (*supports)(struct MqContext *ctx, struct MqId id, struct MqText command);
    // The children of an object or of the root, in order.
    MqStatus (*children)(struct MqContext *ctx, struct MqId parent, struct MqIdSink sink);
    // Everything inside an object or the root, each before its children.
    MqStatus (*descendants)(struct MqContext *ctx, struct MqId parent, struct MqIdSink sink);
    // The selected objects, with the most recently selected last.
    MqStatus (*selection)(struct MqContext *ctx, struct MqIdSink sink);
    // The selected objects that are not inside another selected one: those that a gizmo moves.
    MqStatus (*selection_roots)(struct MqContext *ctx, struct MqIdSink sink);
    // Gives the values that the object has other than its type's defaults, as one map. It asks no plugin.
    MqStatus (*values)(struct MqContext *ctx, struct MqId id, struct MqValueSink sink);
    // Describes each type that the Create menu lists, as an object of it would be.
    MqStatus (*types)(struct MqContext *ctx, struct MqObjectInfoSink sink);
    // Fills `revision` with a number that differs whenever the object, anything inside it or an image file does. It
    // is never used again, so what was read from the object can be kept under it.
    MqStatus (*revision)(struct MqContext *ctx, struct MqId id, uint64_t *revision);
} MqObjectsTable;

// An input, a setting or an output. Functions name it by its place in its list.
typedef struct MqPin {
    uint32_t size;
    // `MQ_PIN_` bits.
    uint32_t flags;
    MqCarries carries;
    // Its name, help and default. Only `MQ_CARRIES_VALUE` needs a default.
    const struct MqProperty *property;
    // On the last output only, the name of a setting that repeats it. A whole number gives that many pins, `name_1`
    // and so on; a text gives one for each of its comma-separated items.
    struct MqText repeat;
} MqPin;
// The input takes no wire, so it never changes during a run.
#define MQ_PIN_SETTING (1 << 0)
// An empty object input means no object, rather than the graph's owner.
#define MQ_PIN_OPTIONAL (1 << 1)

// A message to `object` if that is set, else to every object called `named` if that is not empty, else to everyone.
typedef struct MqMessage {
    uint32_t size;
    struct MqText name;
    struct MqValue value;
    struct MqId sender;
    struct MqId object;
    struct MqText named;
} MqMessage;

// A cause, and what came with it. Ignore a cause that you do not know.
typedef struct MqWake {
    uint32_t size;
    MqCause cause;
    uint32_t index;
    double seconds;
    struct MqId object;
    struct MqId other;
    struct MqText name;
    const struct MqMessage *message;
} MqWake;

// When an update handler runs.
typedef struct MqUpdate {
    uint32_t size;
    // Lower runs earlier in the tick.
    int32_t priority;
    // Zero for every tick.
    uint32_t period_ms;
    // 0 or 1.
    uint32_t while_paused;
} MqUpdate;

// Where and when a node is running.
typedef struct MqAbout {
    uint32_t size;
    // The node, or an actor's object.
    struct MqId node;
    // The outermost graph, or an actor's object.
    struct MqId graph;
    // The graph's parent, or an actor's object.
    struct MqId owner;
    struct MqId player;
    // Seconds played, without pauses.
    double time;
} MqAbout;

// The runtime, as one node sees it during one call, on that thread. Pass it to each of its own functions.
typedef struct MqRun {
    uint32_t size;
    // How many outputs this node has, with repeats.
    uint32_t outputs;
    // Gives the value of an input or setting. It is converted to the pin's kind, and held to its range.
    MqStatus (*input)(struct MqRun *run, uint32_t input, struct MqValueSink value);
    // Sets an output, which keeps the value.
    MqStatus (*output)(struct MqRun *run, uint32_t output, const struct MqValue *value);
    // Sends flow from an output once this call returns. Each firing finishes before the next begins.
    MqStatus (*fire)(struct MqRun *run, uint32_t output);
    // Asks for `MQ_CAUSE_RESUME` once all that was fired so far has finished.
    MqStatus (*resume)(struct MqRun *run);
    // Asks for `MQ_CAUSE_TIMER` with `tag` after some seconds of play.
    MqStatus (*after)(struct MqRun *run, double seconds, uint32_t tag);
    // Replaces the node's update handler, or ends it for null.
    MqStatus (*update)(struct MqRun *run, const struct MqUpdate *update);
    // Starts listening if `on` is 1, or stops. `object` is ignored by the topics that have none.
    MqStatus (*listen)(struct MqRun *run, MqTopic topic, struct MqId object, uint32_t on);
    // Gives a property's value, or `MQ_NOTHING`.
    MqStatus (*get)(struct MqRun *run, struct MqId object, struct MqText property, struct MqValueSink value);
    // Sets a property. On `MQ_FAILED`, `cause` gets a text that says why.
    MqStatus (*set)(struct MqRun *run,
                    struct MqId object,
                    struct MqText property,
                    const struct MqValue *value,
                    struct MqValueSink cause);
    // `MQ_OK` if the object is in the game, or `MQ_NOTHING`.
    MqStatus (*exists)(struct MqRun *run, struct MqId object);
    // Gives the object's parent, if it has one.
    MqStatus (*parent)(struct MqRun *run, struct MqId object, struct MqIdSink parent);
    // Gives the object's children, in order.
    MqStatus (*children)(struct MqRun *run, struct MqId object, struct MqIdSink children);
    // Copies an object as the scene has it, with all inside it, to the root, and gives the copy. The runtime reports
    // a failure.
    MqStatus (*spawn)(struct MqRun *run, struct MqId original, struct MqIdSink copy);
    // Removes an object and all inside it, once the current flow has finished.
    MqStatus (*remove)(struct MqRun *run, struct MqId object);
    // Sends a message in the running scene called `scene`, or in this one if that is empty.
    MqStatus (*send)(struct MqRun *run, struct MqText scene, const struct MqMessage *message);
    // Asks the game for something. `docs/logic-runtime.md` lists the usual names and their details.
    MqStatus (*emit)(struct MqRun *run, struct MqText effect, const struct MqValue *details);
    // The next number of the run's seeded sequence, from 0 up to but not including 1.
    double (*random)(struct MqRun *run);
    // Tells the designer what is wrong with this node. The run goes on.
    MqStatus (*problem)(struct MqRun *run, struct MqText message);
    // Fills `about`, whose `size` the caller sets.
    MqStatus (*about)(struct MqRun *run, struct MqAbout *about);
    // Gives the id of the object's type, as text.
    MqStatus (*type_of)(struct MqRun *run, struct MqId object, struct MqValueSink type_id);
    // Gives a blob with only those chunks of a property that lie from `least` to `most`, each of three numbers. If
    // `with_bytes` is 0 the chunks are empty, which lists their keys. `MQ_NOTHING` if the property is no blob.
    MqStatus (*chunks)(struct MqRun *run,
                       struct MqId object,
                       struct MqText property,
                       const int32_t *least,
                       const int32_t *most,
                       uint32_t with_bytes,
                       struct MqValueSink blob);
    // Puts the chunks of `blob` into a property that is a blob. An empty one removes its key, and the element size
    // stays the property's. On `MQ_FAILED`, `cause` gets a text that says why.
    MqStatus (*store_chunks)(struct MqRun *run,
                             struct MqId object,
                             struct MqText property,
                             const struct MqValue *blob,
                             struct MqValueSink cause);
    // Asks a query about an object. `arguments` is a map, or null. It returns `MQ_NOTHING` if there is no answer, and
    // on `MQ_FAILED`, `answer` gets a text that says why.
    MqStatus (*ask)(struct MqRun *run,
                    struct MqId object,
                    struct MqText query,
                    const struct MqValue *arguments,
                    struct MqValueSink answer);
    // Gives all of a file that the scene names, as a blob of one chunk. It returns `MQ_NOTHING` if there is no such
    // file, and on `MQ_FAILED`, `contents` gets a text that says why.
    MqStatus (*file)(struct MqRun *run, struct MqText asset, struct MqValueSink contents);
} MqRun;

// A type of node, actor or query. An actor's inputs are its object's properties when it starts.
typedef struct MqNodeType {
    uint32_t size;
    MqRole role;
    struct MqText id;
    struct MqText label;
    struct MqText category;
    struct MqText help;
    // The name of a Phosphor icon.
    struct MqText icon;
    const struct MqPin *inputs;
    size_t input_count;
    const struct MqPin *outputs;
    size_t output_count;
    void *user;
    // Runs one node, on the thread that ticks its scene; scenes may tick at once. `*state` is that node's own, and
    // null at first. A failure is reported, and the node is not run again.
    MqStatus (*run)(void *user, void **state, struct MqRun *run, const struct MqWake *wake);
    // Frees a state that is not null. Optional.
    void (*free)(void *user, void *state);
    // For a query: the type of the objects that it answers for, or a property that they have. Empty for any object.
    struct MqText subject;
} MqNodeType;

// Nodes, actors and queries. The descriptions are copied; functions and `user` must stay valid while the library is loaded.
typedef struct MqPack {
    uint32_t size;
    const struct MqNodeType *types;
    size_t type_count;
} MqPack;

typedef struct MqNodeTypeSink {
    void *user;
    void (*put)(void *user, const struct MqNodeType *node_type);
} MqNodeTypeSink;

// `mq.pack/1`. Main thread.
typedef struct MqPackTable {
    uint32_t size;
    // Describes every type of node, actor and query that running plugins have added, without their functions.
    MqStatus (*node_types)(struct MqContext *ctx, struct MqNodeTypeSink sink);
    // Asks a query about an object of the open scene, or of the running game. `arguments` is a map, or null. It returns
    // `MQ_NOTHING` if there is no answer.
    MqStatus (*ask)(struct MqContext *ctx,
                    struct MqId object,
                    struct MqText query,
                    const struct MqValue *arguments,
                    struct MqValueSink answer);
} MqPackTable;

typedef struct MqChange {
    struct MqId id;
    // The property, or empty if any may have changed.
    struct MqText name;
} MqChange;
// Another scene is open, or types have come or gone: read everything again. The lists are empty.
#define MQ_CHANGES_RESET (1 << 0)
#define MQ_CHANGES_SELECTION (1 << 1)

// All that has happened since the last call, whatever the cause, with each thing listed once.
typedef struct MqChanges {
    uint32_t size;
    // `MQ_CHANGES_` bits.
    uint32_t flags;
    struct MqIds created;
    struct MqIds deleted;
    // Objects with a new parent or a new place among their siblings.
    struct MqIds moved;
    const struct MqChange *changed;
    size_t changed_count;
} MqChanges;

// Something that lasts for a run, such as physics. Every function is optional. One that fails ends play.
typedef struct MqSystem {
    uint32_t size;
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
    // `MQ_SYSTEM_` bits.
    uint32_t flags;
} MqSystem;
// It starts after the systems that lack this, so that it can stand aside if one of them has named the player.
#define MQ_SYSTEM_FALLBACK (1 << 0)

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
// The designer has paused, or logic has stopped at a breakpoint.
#define MQ_PLAY_PAUSED (1 << 0)
// Someone is watching in a window, at the speed of the clock.
#define MQ_PLAY_WATCHED (1 << 1)
// The player should start at `eye`, even if the scene has a player start.
#define MQ_PLAY_FROM_EYE (1 << 2)

// A rectangle over the game. Lengths are in points of a screen that is 720 high, and scale with the view.
typedef struct MqHudItem {
    uint32_t size;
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
    // `MQ_HUD_` bits.
    uint32_t flags;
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
// Its corners are sharp.
#define MQ_HUD_SQUARE (1 << 0)
// Its `anchor` keeps to `place`, in the screen's stead.
#define MQ_HUD_PLACED (1 << 1)
// The game is played with a visible pointer: a click does not capture the mouse, and a drag does not look around.
#define MQ_CONTROLS_FREE_POINTER (1 << 0)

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
    // Sets the player's view: three numbers, four, and the radians that it sees from top to bottom.
    MqStatus (*set_view)(struct MqContext *ctx, const double *position, const double *rotation, double field);
    // Draws over the game, in front of what was drawn before. Only in a system's `draw`.
    MqStatus (*show)(struct MqContext *ctx, const struct MqHudItem *item);
    // Gives the wires of a graph or subgraph that have been used.
    MqStatus (*activity)(struct MqContext *ctx, struct MqId graph, struct MqActivitySink sink);
    // As `set_view`, with any lens.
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

// `mq.project/1`. Main thread. Every path is absolute.
typedef struct MqProjectTable {
    uint32_t size;
    // Gives each folder that assets are looked for in, as text. The first is the project's, or the scene's if it is
    // in no project. An untitled scene in no project has none.
    MqStatus (*folders)(struct MqContext *ctx, struct MqValueSink sink);
    // Gives each asset of a kind, such as `model`, or of every kind for empty text: the built-in ones, and then those
    // in the folders.
    MqStatus (*assets)(struct MqContext *ctx, struct MqText kind, struct MqValueSink sink);
    // Gives a whole number that changes whenever an asset, or what a watched folder holds, may have.
    MqStatus (*revision)(struct MqContext *ctx, struct MqValueSink sink);
    // Watches what is directly in a folder, until the revision next changes.
    MqStatus (*watch)(struct MqContext *ctx, struct MqText folder);
    // Gives each piece of a model that can be placed by itself, as a map with `asset` and `label`. `MQ_NOTHING` while
    // the model loads; a window is drawn again when it has.
    MqStatus (*pieces)(struct MqContext *ctx, struct MqText asset, struct MqValueSink sink);
    // `MQ_OK` if there is a command with this id, and else `MQ_NOTHING`.
    MqStatus (*has_command)(struct MqContext *ctx, struct MqText id);
} MqProjectTable;

typedef struct MqCommand {
    uint32_t size;
    // `MQ_COMMAND_` bits.
    uint32_t flags;
    // Such as `dungeon.add_torches`.
    struct MqText id;
    struct MqText label;
    // Where it is listed, such as `Edit` or `Create/Lights`. Empty for nowhere.
    struct MqText menu;
    // The name of a Phosphor icon.
    struct MqText icon;
    // Such as `W` or `Ctrl+Shift+D`. Ctrl is Cmd on a Mac.
    struct MqText shortcut;
    struct MqText help;
    void *user;
    // Runs as one transaction. `arguments` is a map, which may be empty.
    MqStatus (*run)(void *user, struct MqContext *ctx, const struct MqValue *arguments);
    // Optional. Sets `MQ_STATE_` bits, whenever the command is shown. May not edit.
    MqStatus (*state)(void *user, struct MqContext *ctx, uint32_t *state);
    // If not empty, the id of a modal tool. The command is enabled only while that is in hand, and then its shortcut
    // comes before any other's.
    struct MqText tool;
    // Its group in the menu, such as `selection`, which other plugins may share. Empty for the plugin's own.
    struct MqText section;
    // What it takes to enable it, such as `two selected objects`. It is shown after `Needs` while it is disabled.
    struct MqText needs;
} MqCommand;
// It also has a button above the viewport.
#define MQ_COMMAND_TOOLBAR (1 << 0)
// Run from the window with no arguments, it first asks for a folder, and gets it as the argument `path`.
#define MQ_COMMAND_ASKS_FOLDER (1 << 1)
// The same, for a file to read.
#define MQ_COMMAND_ASKS_FILE (1 << 2)
// It builds the scene that the window starts with when it is given no file.
#define MQ_COMMAND_STARTUP (1 << 3)
// It does nothing without arguments, so it is left out of the palette and can have no shortcut.
#define MQ_COMMAND_NEEDS_ARGUMENTS (1 << 4)
// While it is enabled its shortcut comes before any other's, but for those of the tool in hand.
#define MQ_COMMAND_BORROWS_SHORTCUT (1 << 5)
// As `MQ_COMMAND_ASKS_FILE`, for a file to write. The designer has agreed to replace one that exists.
#define MQ_COMMAND_ASKS_NEW_FILE (1 << 7)
// The editor opens an untitled scene, and runs it in that.
#define MQ_COMMAND_STARTS_SCENE (1 << 6)
// It is a template for new projects. The editor makes the folder in the argument `path` a project, runs it in the
// first scene, and saves that. The window asks for the folder, and offers the command on its welcome screen.
#define MQ_COMMAND_STARTS_PROJECT (1 << 8)
#define MQ_STATE_DISABLED (1 << 0)
#define MQ_STATE_CHECKED (1 << 1)

// A tool window. The command `window.` followed by its id opens it and brings it to the front.
typedef struct MqWindow {
    uint32_t size;
    // `MQ_WINDOW_` bits.
    uint32_t flags;
    struct MqText id;
    struct MqText title;
    struct MqText icon;
    MqPlace place;
    // Draws it through `mq.ui/1`, on each frame that it is visible. May edit.
    struct MqCallback draw;
} MqWindow;
// It is not in the default layout.
#define MQ_WINDOW_CLOSED (1 << 0)
// It comes to the front when a scene with merge conflicts is opened, or a merge makes some.
#define MQ_WINDOW_SHOWS_CONFLICTS (1 << 1)
// It is the front tab of its place in the default layout.
#define MQ_WINDOW_IN_FRONT (1 << 2)
// It comes to the front when play stops at a breakpoint.
#define MQ_WINDOW_SHOWS_BREAKPOINTS (1 << 3)

typedef struct MqListener {
    uint32_t size;
    void *user;
    // Called after edits, never during one. May not edit.
    MqStatus (*changed)(void *user, struct MqContext *ctx, const struct MqChanges *changes);
} MqListener;

typedef struct MqCheck {
    uint32_t size;
    struct MqText id;
    // Looks at the scene and calls `report`. May not edit.
    struct MqCallback run;
} MqCheck;

// An editor for the properties that name it.
typedef struct MqPropertyEditor {
    uint32_t size;
    struct MqText id;
    void *user;
    // Draws it through `mq.ui/1`. To change the value, give the new one to `sink`. Set `MQ_RESPONSE_HELD` in
    // `response` while more changes may follow as part of the same edit.
    MqStatus (*edit)(void *user,
                     struct MqContext *ctx,
                     const struct MqProperty *property,
                     const struct MqValue *value,
                     struct MqValueSink sink,
                     MqResponse *response);
} MqPropertyEditor;

// One viewport on one frame. Points on screen are measured from its top left corner.
typedef struct MqView {
    uint32_t size;
    // `MQ_POINTER_` and `MQ_VIEW_` bits.
    uint32_t flags;
    // Tells viewports apart.
    uint64_t viewport;
    // Column by column.
    double view_from_world[16];
    // Column by column, with depth from -1 to 1.
    double clip_from_view[16];
    // In points.
    double extent[2];
    double pixels_per_point;
    double pointer[2];
    // The ray through the pointer, in world space.
    double ray_origin[3];
    double ray_direction[3];
} MqView;
// The pointer is this tool's to use: it is over the viewport and no other tool has it, or this tool has captured it.
#define MQ_POINTER_HERE (1 << 0)
// The left button is down.
#define MQ_POINTER_DOWN (1 << 1)
// The left button went down on this frame.
#define MQ_POINTER_PRESSED (1 << 2)
// Cmd on a Mac.
#define MQ_POINTER_CTRL (1 << 3)
#define MQ_POINTER_SHIFT (1 << 4)
#define MQ_POINTER_ALT (1 << 5)
// The press on this frame is the second of a double click.
#define MQ_POINTER_DOUBLE (1 << 6)
// The modal tool has just been taken up, and should drop whatever it had half done.
#define MQ_VIEW_FRESH (1 << 7)
// The button that is down, or has just come up, is the right one and not the left.
#define MQ_POINTER_RIGHT (1 << 8)
// It runs only while it is in hand, and then no other tool does. The editor adds the command `tool.` followed by its
// id, which takes it up or puts it down, or does as the bool argument `on` says. Esc and `tool.none` put it down.
#define MQ_TOOL_MODAL (1 << 0)
// While the modal tool is in hand the right button is given to it as the left is, and neither moves the camera nor
// opens a menu.
#define MQ_TOOL_RIGHT_BUTTON (1 << 1)

typedef struct MqTool {
    uint32_t size;
    struct MqText id;
    void *user;
    // Called for each viewport on each frame. May edit. Return `MQ_OK` to claim the pointer and `MQ_NOTHING` to leave
    // it. A claim as the button goes down captures the pointer up to and including the frame on which it comes up,
    // and that click selects nothing.
    MqStatus (*update)(void *user, struct MqContext *ctx, const struct MqView *view);
    // `MQ_TOOL_` bits.
    uint32_t flags;
    // This and the next three describe a modal tool's command.
    struct MqText label;
    struct MqText icon;
    struct MqText shortcut;
    // How to use it, which is also shown while it is in hand.
    struct MqText help;
    // Optional. Draws a row of options above the viewports through `mq.ui/1`, whenever the tool runs. May edit.
    struct MqCallback options;
} MqTool;

// `mq.registry/1`. Only in a plugin's `start`. The editor copies each struct and its texts, and keeps `user`.
typedef struct MqRegistryTable {
    uint32_t size;
    MqStatus (*add_type)(struct MqContext *ctx, const struct MqType *object_type);
    MqStatus (*add_command)(struct MqContext *ctx, const struct MqCommand *command);
    MqStatus (*add_window)(struct MqContext *ctx, const struct MqWindow *window);
    MqStatus (*add_tool)(struct MqContext *ctx, const struct MqTool *tool);
    MqStatus (*add_format)(struct MqContext *ctx, const struct MqFormat *format);
    MqStatus (*add_loader)(struct MqContext *ctx, const struct MqLoader *loader);
    MqStatus (*add_listener)(struct MqContext *ctx, const struct MqListener *listener);
    MqStatus (*add_check)(struct MqContext *ctx, const struct MqCheck *check);
    // Adds a group of properties that a designer can add to any object. It is described as a type is, and its
    // functions are called for each object that has it. On an object, and in those functions, its property `max` is
    // called `ID/max`. Setting the property `+ID` adds it to an object, and resetting that removes it.
    MqStatus (*add_component)(struct MqContext *ctx, const struct MqType *component);
    MqStatus (*add_property_editor)(struct MqContext *ctx, const struct MqPropertyEditor *editor);
    // Puts a setting, such as `dungeon.show_hints`, on the options page, and gives it a kind and a default.
    MqStatus (*add_setting)(struct MqContext *ctx, const struct MqProperty *setting);
    // Gives the absolute path of the project's folder as text, or `MQ_NOTHING` outside a project. A plugin that asks
    // is started again for each project.
    MqStatus (*project_folder)(struct MqContext *ctx, struct MqValueSink sink);
    // Has the plugin started again when a file changes, appears or goes. If that fails, what it added before stays.
    MqStatus (*restart_on_change)(struct MqContext *ctx, struct MqText path);
    // Calls `stop` when what this `start` added is unloaded or replaced, which is the time to end any thread. When
    // it is replaced, its successor has already started. May not edit.
    MqStatus (*on_stop)(struct MqContext *ctx, struct MqCallback stop);
    // Gives the absolute path of the folder of the user's settings as text. The folder may not exist yet.
    MqStatus (*settings_folder)(struct MqContext *ctx, struct MqValueSink sink);
    // Adds a system to play mode.
    MqStatus (*add_system)(struct MqContext *ctx, const struct MqSystem *system);
    // Adds nodes and actors to logic. Each node is also a type of object, whose properties are its inputs.
    MqStatus (*add_pack)(struct MqContext *ctx, const struct MqPack *pack);
} MqRegistryTable;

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

// Receives triangles in one or more batches, as nine numbers each: three corners, anticlockwise from the front.
typedef struct MqTriangleSink {
    void *user;
    void (*put)(void *user, const double *corners, size_t triangle_count);
} MqTriangleSink;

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

// Work that the status bar shows, and that the designer can cancel there.
typedef struct MqTask {
    uint32_t size;
    // What it is doing, such as `Baking light`. It also names the undo step that `finish` makes.
    struct MqText label;
    void *user;
    // Runs on a thread of its own, and cannot reach the open scene. It should call `progress` often.
    MqStatus (*work)(void *user, struct MqContext *ctx);
    // Optional. Runs as one transaction, if `work` succeeded and was not cancelled. It waits until the scene that the
    // task was started in is in front and no drag is in progress, and never runs if that scene is closed.
    MqStatus (*finish)(void *user, struct MqContext *ctx);
    // Optional. The task's last call, however it ended: the time to free `user`.
    void (*release)(void *user);
} MqTask;

// `mq.task/1`.
typedef struct MqTaskTable {
    uint32_t size;
    // Starts a task. Needs a context that may edit. With no window it runs to its end at once, and gives its failure.
    // A plugin's tasks are cancelled, and waited for, before it stops.
    MqStatus (*start)(struct MqContext *ctx, const struct MqTask *task);
    // Says how far the work is, from 0 to 1 or negative if that is unknown, and what it is at. Gives `MQ_NOTHING` once
    // it has been cancelled, and then the work should return. Only in a task's `work`.
    MqStatus (*progress)(struct MqContext *ctx, double fraction, struct MqText note);
} MqTaskTable;

typedef struct MqOverlayVertex {
    // In points.
    float position[2];
    // sRGB, with alpha premultiplied.
    uint8_t colour[4];
} MqOverlayVertex;

// `mq.tool/1`. Only in a tool's `update`. It draws on top of the scene. Colours are four numbers: sRGB and alpha.
typedef struct MqToolTable {
    uint32_t size;
    MqStatus (*triangles)(struct MqContext *ctx,
                          const struct MqOverlayVertex *vertices,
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

// Describes any widget. Each uses the fields that make sense for it.
typedef struct MqWidget {
    uint32_t size;
    // `MQ_WIDGET_` bits.
    uint32_t flags;
    // Keeps its state, such as focus, from frame to frame. Unique within its container. If empty, `text` serves.
    struct MqText id;
    struct MqText text;
    // The name of a Phosphor icon.
    struct MqText icon;
    // Also the accessible name of a widget that has no text.
    struct MqText tooltip;
    // The icon's sRGB and alpha. All zero for the theme's colour.
    double colour[4];
    // Levels of indentation.
    uint32_t depth;
    // In points, or 0 for its natural width.
    float width;
    // How many `item_button`s an item leaves room for.
    size_t buttons;
} MqWidget;
// Dimmed: a hint, or something of less weight.
#define MQ_WIDGET_WEAK (1 << 0)
#define MQ_WIDGET_STRONG (1 << 1)
#define MQ_WIDGET_WARNING (1 << 2)
#define MQ_WIDGET_ERROR (1 << 3)
#define MQ_WIDGET_SELECTED (1 << 4)
#define MQ_WIDGET_DISABLED (1 << 5)
// An item has an arrow.
#define MQ_WIDGET_EXPANDABLE (1 << 6)
// An item's arrow points down.
#define MQ_WIDGET_EXPANDED (1 << 7)
// A text field takes the keyboard on this frame, with its text selected.
#define MQ_WIDGET_FOCUS (1 << 8)
// A row fills from the right.
#define MQ_WIDGET_FROM_RIGHT (1 << 9)
// A label is centred in all the room that is left, as an empty panel's advice is.
#define MQ_WIDGET_CENTRED (1 << 10)
// An item's button shows, or an item leaves room for its buttons, only while the pointer is over the item.
#define MQ_WIDGET_QUIET (1 << 11)
// In the theme's accent colour: something that departs from its source.
#define MQ_WIDGET_ACCENT (1 << 12)

// A change to one number of a value. It is to be made to each value as it was when the typing or the slide began.
typedef struct MqAdjustment {
    MqOperation operation;
    // 0, 1 or 2 for X, Y or Z. 0 for a lone number.
    uint32_t axis;
    // In degrees for a rotation, which is yaw about Y, then pitch about X, then roll about Z.
    double operand;
} MqAdjustment;

// Draws one of many rows or tiles.
typedef struct MqIndexCallback {
    void *user;
    MqStatus (*call)(void *user, struct MqContext *ctx, size_t index);
} MqIndexCallback;

// `mq.ui/1`. Only in a window's `draw`, and absent from an editor with no window. A container calls `body` before it
// returns, if at all, with a new context to use inside it. A `response` may be null.
typedef struct MqUiTable {
    uint32_t size;
    // Text, wrapped when it is not in a row.
    MqStatus (*label)(struct MqContext *ctx, const struct MqWidget *widget);
    MqStatus (*separator)(struct MqContext *ctx);
    MqStatus (*button)(struct MqContext *ctx, const struct MqWidget *widget, MqResponse *response);
    // A row of a list or tree, as wide as its container.
    MqStatus (*item)(struct MqContext *ctx, const struct MqWidget *widget, MqResponse *response);
    // A caption under the thumbnail of `asset`, or under the widget's icon if `asset` is empty.
    MqStatus (*tile)(struct MqContext *ctx, const struct MqWidget *widget, struct MqText asset, MqResponse *response);
    // One line of text, as wide as there is room for. The widget's text is the hint shown while it is empty.
    MqStatus (*text_field)(struct MqContext *ctx,
                           const struct MqWidget *widget,
                           struct MqText text,
                           struct MqValueSink sink,
                           MqResponse *response);
    // The editor's own control for a value of any kind, following `property`'s range, unit and choices.
    MqStatus (*value_editor)(struct MqContext *ctx,
                             const struct MqWidget *widget,
                             const struct MqProperty *property,
                             const struct MqValue *value,
                             struct MqValueSink sink,
                             MqResponse *response);
    // A 3D view of one asset, with a camera of its own, that fills the room that is left.
    MqStatus (*preview)(struct MqContext *ctx, const struct MqWidget *widget, struct MqText asset);
    // A button for a command, with its label and shortcut, or only its icon if `icon_only` is 1. Nothing if there is
    // no such command.
    MqStatus (*command)(struct MqContext *ctx, struct MqText id, uint32_t icon_only);
    // The entries of one of the main menus, such as `Create`.
    MqStatus (*commands)(struct MqContext *ctx, struct MqText menu);
    // Lays `body` out side by side.
    MqStatus (*row)(struct MqContext *ctx, const struct MqWidget *widget, struct MqCallback body);
    // An aligned inspector row: the widget's text, then `body`, then its icon as a small button with its `id` as the
    // button's name. Afterwards the last widget is its text.
    MqStatus (*field)(struct MqContext *ctx, const struct MqWidget *widget, struct MqCallback body, MqResponse *response);
    // A heading that folds `body` away.
    MqStatus (*section)(struct MqContext *ctx, const struct MqWidget *widget, struct MqCallback body);
    // Scrolls `body` in the room that is left.
    MqStatus (*scroll)(struct MqContext *ctx, const struct MqWidget *widget, struct MqCallback body);
    // A resizable pane at the right of the room that is left. Add it before what goes beside it.
    MqStatus (*side)(struct MqContext *ctx, const struct MqWidget *widget, struct MqCallback body);
    // A button that opens `body` as a menu. A click on a button in it closes it.
    MqStatus (*menu)(struct MqContext *ctx, const struct MqWidget *widget, struct MqCallback body);
    // Opens `body` as a menu when the last widget is right-clicked.
    MqStatus (*context_menu)(struct MqContext *ctx, struct MqCallback body);
    // Fills the room that is left with `count` rows, and calls `body` for the visible ones only. It scrolls to show
    // the row `reveal`, if there is one. Afterwards the last widget, and `response`, is the blank space below them.
    MqStatus (*rows)(struct MqContext *ctx,
                     const struct MqWidget *widget,
                     size_t count,
                     size_t reveal,
                     struct MqIndexCallback body,
                     MqResponse *response);
    // The same for a grid of tiles.
    MqStatus (*tiles)(struct MqContext *ctx, const struct MqWidget *widget, size_t count, struct MqIndexCallback body);
    // Starts carrying `value`. A viewport takes an asset, and a reference's editor takes a list of one object.
    MqStatus (*start_drag)(struct MqContext *ctx, struct MqText label, const struct MqValue *value);
    // Lets the last widget take a dragged value of `kind`. `MQ_OK` on the frame of the drop, and else `MQ_NOTHING`.
    // With a `zone` to fill, the widget's top and bottom edges are targets of their own.
    MqStatus (*drop_target)(struct MqContext *ctx, MqKind kind, struct MqValueSink sink, MqDropZone *zone);
    // `MQ_OK` if a shortcut such as `Shift+ArrowDown` was pressed while this window was the last one clicked and
    // nothing was being typed in.
    MqStatus (*key_pressed)(struct MqContext *ctx, struct MqText shortcut);
    // A 3D view, with a camera of its own, of what `body` describes through `mq.draw/1`. It fills the room that is
    // left, and is framed afresh when the widget's id changes.
    MqStatus (*view)(struct MqContext *ctx, const struct MqWidget *widget, struct MqCallback body);
    // Asks for another frame within this many seconds. Otherwise one is drawn only after input or an edit.
    MqStatus (*repaint_after)(struct MqContext *ctx, double seconds);
    // A small flat button inside the last item, each further from its right end. It shows the widget's icon, or else
    // a few letters of text, and the item stays the last widget.
    MqStatus (*item_button)(struct MqContext *ctx, const struct MqWidget *widget, MqResponse *response);
    // A `value_editor` for `value` and others like it. Bits 0 to 2 of `mixed` say that they differ in X, Y and Z, or
    // bit 0 that they differ at all for a kind with no axes. `adjustment` may be null.
    MqStatus (*mixed_editor)(struct MqContext *ctx,
                             const struct MqWidget *widget,
                             const struct MqProperty *property,
                             const struct MqValue *value,
                             uint32_t mixed,
                             struct MqValueSink sink,
                             struct MqAdjustment *adjustment,
                             MqResponse *response);
    // A flat canvas. It fills `view` and then calls `body`, which draws through `mq.canvas/1` and may edit. How the
    // designer has moved it is kept by the widget's id.
    MqStatus (*canvas)(struct MqContext *ctx,
                       const struct MqWidget *widget,
                       const struct MqFraming *framing,
                       struct MqCanvasView *view,
                       struct MqCallback body,
                       MqResponse *response);
} MqUiTable;

#ifdef __cplusplus
}
#endif

// Each table's name, and a function that gives the table, or null if the editor has none.

#define MQ_BLOB_TABLE "mq.blob/1"
static inline const MqBlobTable *mq_blob_table(MqContext *ctx) {
    MqText name = {MQ_BLOB_TABLE, sizeof MQ_BLOB_TABLE - 1};
    return (const MqBlobTable *)ctx->table(ctx, name);
}

#define MQ_CANVAS_TABLE "mq.canvas/1"
static inline const MqCanvasTable *mq_canvas_table(MqContext *ctx) {
    MqText name = {MQ_CANVAS_TABLE, sizeof MQ_CANVAS_TABLE - 1};
    return (const MqCanvasTable *)ctx->table(ctx, name);
}

#define MQ_DRAW_TABLE "mq.draw/1"
static inline const MqDrawTable *mq_draw_table(MqContext *ctx) {
    MqText name = {MQ_DRAW_TABLE, sizeof MQ_DRAW_TABLE - 1};
    return (const MqDrawTable *)ctx->table(ctx, name);
}

#define MQ_EDIT_TABLE "mq.edit/1"
static inline const MqEditTable *mq_edit_table(MqContext *ctx) {
    MqText name = {MQ_EDIT_TABLE, sizeof MQ_EDIT_TABLE - 1};
    return (const MqEditTable *)ctx->table(ctx, name);
}

#define MQ_EDITOR_TABLE "mq.editor/1"
static inline const MqEditorTable *mq_editor_table(MqContext *ctx) {
    MqText name = {MQ_EDITOR_TABLE, sizeof MQ_EDITOR_TABLE - 1};
    return (const MqEditorTable *)ctx->table(ctx, name);
}

#define MQ_EXPORT_TABLE "mq.export/1"
static inline const MqExportTable *mq_export_table(MqContext *ctx) {
    MqText name = {MQ_EXPORT_TABLE, sizeof MQ_EXPORT_TABLE - 1};
    return (const MqExportTable *)ctx->table(ctx, name);
}

#define MQ_FORMAT_TABLE "mq.format/1"
static inline const MqFormatTable *mq_format_table(MqContext *ctx) {
    MqText name = {MQ_FORMAT_TABLE, sizeof MQ_FORMAT_TABLE - 1};
    return (const MqFormatTable *)ctx->table(ctx, name);
}

#define MQ_GRAPH_TABLE "mq.graph/1"
static inline const MqGraphTable *mq_graph_table(MqContext *ctx) {
    MqText name = {MQ_GRAPH_TABLE, sizeof MQ_GRAPH_TABLE - 1};
    return (const MqGraphTable *)ctx->table(ctx, name);
}

#define MQ_LOADER_TABLE "mq.loader/1"
static inline const MqLoaderTable *mq_loader_table(MqContext *ctx) {
    MqText name = {MQ_LOADER_TABLE, sizeof MQ_LOADER_TABLE - 1};
    return (const MqLoaderTable *)ctx->table(ctx, name);
}

#define MQ_LOG_TABLE "mq.log/1"
static inline const MqLogTable *mq_log_table(MqContext *ctx) {
    MqText name = {MQ_LOG_TABLE, sizeof MQ_LOG_TABLE - 1};
    return (const MqLogTable *)ctx->table(ctx, name);
}

#define MQ_OBJECTS_TABLE "mq.objects/1"
static inline const MqObjectsTable *mq_objects_table(MqContext *ctx) {
    MqText name = {MQ_OBJECTS_TABLE, sizeof MQ_OBJECTS_TABLE - 1};
    return (const MqObjectsTable *)ctx->table(ctx, name);
}

#define MQ_PACK_TABLE "mq.pack/1"
static inline const MqPackTable *mq_pack_table(MqContext *ctx) {
    MqText name = {MQ_PACK_TABLE, sizeof MQ_PACK_TABLE - 1};
    return (const MqPackTable *)ctx->table(ctx, name);
}

#define MQ_PLAY_TABLE "mq.play/1"
static inline const MqPlayTable *mq_play_table(MqContext *ctx) {
    MqText name = {MQ_PLAY_TABLE, sizeof MQ_PLAY_TABLE - 1};
    return (const MqPlayTable *)ctx->table(ctx, name);
}

#define MQ_PROJECT_TABLE "mq.project/1"
static inline const MqProjectTable *mq_project_table(MqContext *ctx) {
    MqText name = {MQ_PROJECT_TABLE, sizeof MQ_PROJECT_TABLE - 1};
    return (const MqProjectTable *)ctx->table(ctx, name);
}

#define MQ_REGISTRY_TABLE "mq.registry/1"
static inline const MqRegistryTable *mq_registry_table(MqContext *ctx) {
    MqText name = {MQ_REGISTRY_TABLE, sizeof MQ_REGISTRY_TABLE - 1};
    return (const MqRegistryTable *)ctx->table(ctx, name);
}

#define MQ_RIG_TABLE "mq.rig/1"
static inline const MqRigTable *mq_rig_table(MqContext *ctx) {
    MqText name = {MQ_RIG_TABLE, sizeof MQ_RIG_TABLE - 1};
    return (const MqRigTable *)ctx->table(ctx, name);
}

#define MQ_SPACE_TABLE "mq.space/1"
static inline const MqSpaceTable *mq_space_table(MqContext *ctx) {
    MqText name = {MQ_SPACE_TABLE, sizeof MQ_SPACE_TABLE - 1};
    return (const MqSpaceTable *)ctx->table(ctx, name);
}

#define MQ_TASK_TABLE "mq.task/1"
static inline const MqTaskTable *mq_task_table(MqContext *ctx) {
    MqText name = {MQ_TASK_TABLE, sizeof MQ_TASK_TABLE - 1};
    return (const MqTaskTable *)ctx->table(ctx, name);
}

#define MQ_TOOL_TABLE "mq.tool/1"
static inline const MqToolTable *mq_tool_table(MqContext *ctx) {
    MqText name = {MQ_TOOL_TABLE, sizeof MQ_TOOL_TABLE - 1};
    return (const MqToolTable *)ctx->table(ctx, name);
}

#define MQ_UI_TABLE "mq.ui/1"
static inline const MqUiTable *mq_ui_table(MqContext *ctx) {
    MqText name = {MQ_UI_TABLE, sizeof MQ_UI_TABLE - 1};
    return (const MqUiTable *)ctx->table(ctx, name);
}

// What follows is for convenience. It is compiled into the plugin, and is no part of the ABI.

// Goes before the entry point: MQ_EXPORT const MqPlugin *maquette_plugin(void) { return &descriptor; }
#ifdef __cplusplus
#define MQ_C_LINKAGE extern "C"
#else
#define MQ_C_LINKAGE
#endif
#ifdef _WIN32
#define MQ_EXPORT MQ_C_LINKAGE __declspec(dllexport)
#else
#define MQ_EXPORT MQ_C_LINKAGE __attribute__((visibility("default")))
#endif

// Whether the running editor's table is new enough to have a function: MQ_HAS(MqUiTable, ui, preview).
#define MQ_HAS(Table, table, function) ((table)->size > offsetof(Table, function))

#define MQ_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Initialisers, which may be static: an MqText from a string literal, and an MqTexts from an array of those.
#define MQ_TEXT(literal) {"" literal, sizeof(literal) - 1}
#define MQ_TEXTS(array) {array, MQ_COUNT(array)}

#ifndef __cplusplus
// Initialisers for an MqValue. As an argument, write &(MqValue)MQ_NUMBER(2.5).
#define MQ_BOOL(yes) {MQ_KIND_BOOL, {.whole = (yes) ? 1 : 0}}
#define MQ_INT(n) {MQ_KIND_INT, {.whole = (n)}}
#define MQ_NUMBER(n) {MQ_KIND_NUMBER, {.numbers = {(n)}}}
#define MQ_STRING(literal) {MQ_KIND_TEXT, {.text = MQ_TEXT(literal)}}
#define MQ_VEC2(x, y) {MQ_KIND_VEC2, {.numbers = {(x), (y)}}}
#define MQ_VEC3(x, y, z) {MQ_KIND_VEC3, {.numbers = {(x), (y), (z)}}}
#define MQ_QUAT(x, y, z, w) {MQ_KIND_QUAT, {.numbers = {(x), (y), (z), (w)}}}
#define MQ_COLOUR(r, g, b, a) {MQ_KIND_COLOUR, {.numbers = {(r), (g), (b), (a)}}}
#define MQ_NO_OBJECT {MQ_KIND_OBJECT, {.path = {NULL, 0}}}
#define MQ_ASSET(literal) {MQ_KIND_ASSET, {.text = MQ_TEXT(literal)}}

// An initialiser for an MqProperty: its name, its default, and then any other fields by name.
#define MQ_PROPERTY(literal, ...) {.size = sizeof(MqProperty), .name = MQ_TEXT(literal), .default_value = __VA_ARGS__}

// What a type lists among its properties and its commands for its objects to be placed with the gizmo.
#define MQ_POSE_PROPERTIES \
    MQ_PROPERTY("position", MQ_VEC3(0, 0, 0), .unit = MQ_TEXT("m")), \
    MQ_PROPERTY("rotation", MQ_QUAT(0, 0, 0, 1)), \
    MQ_PROPERTY("scale", MQ_VEC3(1, 1, 1))
#define MQ_POSE_COMMANDS MQ_TEXT("move"), MQ_TEXT("rotate"), MQ_TEXT("scale")
#endif

// Borrows a terminated string.
static inline MqText mq_text(const char *string) {
    MqText text = {string, strlen(string)};
    return text;
}

static inline bool mq_text_is(MqText text, const char *string) {
    return text.len == strlen(string) && (text.len == 0 || memcmp(text.ptr, string, text.len) == 0);
}

// The value of the entry with this name, or null.
static inline const MqValue *mq_entry(MqEntries entries, const char *name) {
    for (size_t i = 0; i < entries.len; i++) {
        if (mq_text_is(entries.ptr[i].name, name)) return &entries.ptr[i].value;
    }
    return NULL;
}

// Gives the reason for a failure: return mq_fail(ctx, "a door needs a hinge");
static inline MqStatus mq_fail(MqContext *ctx, const char *message) {
    return mq_log_table(ctx)->fail(ctx, mq_text(message));
}

static inline void mq_copy_plain_value(void *user, const MqValue *value) {
    if (value->kind != MQ_KIND_TEXT && value->kind <= MQ_KIND_COLOUR) *(MqValue *)user = *value;
}

// A bool, int, number, vector, quaternion or colour property in local space, or else zeroes of MQ_KIND_NONE. Other
// kinds point at memory that is only lent, so they need a sink of your own.
static inline MqValue mq_get(MqContext *ctx, MqId id, const char *name) {
    MqValue value = {MQ_KIND_NONE, {{0, 0, 0, 0}}};
    MqValueSink sink = {&value, mq_copy_plain_value};
    mq_objects_table(ctx)->get(ctx, id, mq_text(name), MQ_KIND_NONE, MQ_SPACE_LOCAL, sink);
    return value;
}

#endif
