// The node-graph widget.
//
// The editor keeps what it was last told about a graph, so a plugin sends only what has changed. The widget changes
// nothing by itself: it reports what the designer did, and the plugin sends the result. Nodes and wires are named by
// ids that are unique within the graph, and need not be those of objects. Lengths are in points at full zoom.

#ifndef MAQUETTE_GRAPH_H
#define MAQUETTE_GRAPH_H

#include "base.h"
#include "property.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// The pin carries flow and is drawn as an arrow.
#define MQ_GRAPH_PIN_FLOW (1 << 0)
// The pin takes no wire.
#define MQ_GRAPH_PIN_FIXED (1 << 1)

// A pin, as the graph widget shows it.
typedef struct MqGraphPin {
    uint32_t size;
    // `MQ_GRAPH_PIN_` bits.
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

// How a node is drawn.
typedef uint32_t MqGraphShape;
// A heading 26 points high, then a row of 24 for each input and output side by side.
#define MQ_GRAPH_SHAPE_CARD 0
// A heading alone, with the pins at its ends.
#define MQ_GRAPH_SHAPE_CHIP 1
// A small bead for a wire to pass through.
#define MQ_GRAPH_SHAPE_BEAD 2
// A titled frame behind the others. It can be resized and renamed, and carries the nodes inside it.
#define MQ_GRAPH_SHAPE_FRAME 3

#define MQ_GRAPH_MARK_BREAKPOINT (1 << 0)
// A run has stopped here.
#define MQ_GRAPH_MARK_STOPPED (1 << 1)
#define MQ_GRAPH_MARK_WARNING (1 << 2)
#define MQ_GRAPH_MARK_ERROR (1 << 3)
// It is dimmed, as something of less weight.
#define MQ_GRAPH_MARK_DIM (1 << 4)
// It has an arrow.
#define MQ_GRAPH_MARK_EXPANDABLE (1 << 5)
#define MQ_GRAPH_MARK_EXPANDED (1 << 6)

typedef struct MqGraphNode {
    uint32_t size;
    MqGraphShape shape;
    // `MQ_GRAPH_MARK_` bits.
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

// One end of a wire: a node and the name of its pin.
typedef struct MqGraphEnd {
    struct MqId node;
    struct MqText pin;
} MqGraphEnd;

// From an output to an input. It meets a node's heading if the pin is missing, and is not drawn if the node is.
typedef struct MqGraphWire {
    uint32_t size;
    // `MQ_GRAPH_MARK_ERROR` and `MQ_GRAPH_MARK_DIM`.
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

// What the designer did. Ignore a kind that you do not know.
typedef uint32_t MqGraphEventKind;
// Chose `ids`, nodes and wires alike, as the selection.
#define MQ_GRAPH_EVENT_SELECTED 0
// Dragged the nodes `ids` by `point`, and let go.
#define MQ_GRAPH_EVENT_MOVED 1
// Gave the frame `from.node` the extent `point`.
#define MQ_GRAPH_EVENT_RESIZED 2
// Gave the frame `from.node` the title `value`.
#define MQ_GRAPH_EVENT_RENAMED 3
// Drew a wire that was not vetoed, in place of the wire in `ids` if there is one.
#define MQ_GRAPH_EVENT_CONNECTED 4
// Cut the wires `ids`.
#define MQ_GRAPH_EVENT_CUT 5
// Asked for a node at `point`, to be wired to `from` or `to` if one is set. Answer with `choices`.
#define MQ_GRAPH_EVENT_SEARCHED 6
// Took the choice whose index is `value`.
#define MQ_GRAPH_EVENT_CHOSE 7
// Finished editing the input `to`, which should now hold `value`.
#define MQ_GRAPH_EVENT_EDITED 8
// Dropped `value` from another window at `point`.
#define MQ_GRAPH_EVENT_DROPPED 9
// Double-clicked the node or wire `from.node` at `point`.
#define MQ_GRAPH_EVENT_OPENED 10
// Clicked the arrow of the node `from.node`.
#define MQ_GRAPH_EVENT_TOGGLED 11
// Opened the menu at `point`, on the node or wire `from.node` if that is set.
#define MQ_GRAPH_EVENT_MENU 12
// Asked for the command `value`, one of the graph's `commands`, while pointing at `point`.
#define MQ_GRAPH_EVENT_COMMAND 13

typedef struct MqGraphEvent {
    uint32_t size;
    MqGraphEventKind kind;
    struct MqIds ids;
    struct MqGraphEnd from;
    struct MqGraphEnd to;
    double point[2];
    const struct MqValue *value;
} MqGraphEvent;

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

// A graph on one frame: what has changed since the last, and where its events go.
typedef struct MqGraph {
    uint32_t size;
    // `MQ_GRAPH_CLEAR` and the bits that follow it.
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

// `mq.graph/1`. Only in a window's `draw`, and absent from an editor with no window.
typedef struct MqGraphTable {
    uint32_t size;
    // Fills the room that is left with a graph, and puts the point that the designer is working at in `focus`, which
    // has room for two numbers or is null.
    MqStatus (*show)(struct MqContext *ctx, const struct MqGraph *graph, double *focus);
    // Draws `body`, with `mq.ui/1`, as the menu of the graph `id` while that is open. Call it after `show`.
    MqStatus (*menu)(struct MqContext *ctx, struct MqText id, struct MqCallback body);
} MqGraphTable;

#define MQ_GRAPH_TABLE "mq.graph/1"

// That table, or null if the editor has none.
static inline const MqGraphTable *mq_graph_table(MqContext *ctx) {
    MqText name = {MQ_GRAPH_TABLE, sizeof MQ_GRAPH_TABLE - 1};
    return (const MqGraphTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
