//! The node-graph widget.
//!
//! The editor keeps what it was last told about a graph, so a plugin sends only what has changed. The widget changes
//! nothing by itself: it reports what the designer did, and the plugin sends the result. Nodes and wires are named by
//! ids that are unique within the graph, and need not be those of objects. Lengths are in points at full zoom.

use std::ffi::c_void;

use crate::{MqCallback, MqContext, MqId, MqIds, MqProperty, MqStatus, MqText, MqTexts, MqValue, MqValueSink};

/// The pin carries flow and is drawn as an arrow.
pub const MQ_GRAPH_PIN_FLOW: u32 = 1 << 0;
/// The pin takes no wire.
pub const MQ_GRAPH_PIN_FIXED: u32 = 1 << 1;

/// A pin, as the graph widget shows it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqGraphPin {
    pub size: u32,
    /// `MQ_GRAPH_PIN_` bits.
    pub flags: u32,
    /// Unique on its side of the node.
    pub name: MqText,
    pub label: MqText,
    pub tooltip: MqText,
    /// All zero for the theme's colour.
    pub colour: [f64; 4],
    /// With both of these, an input shows an editor while it has no wire.
    pub property: *const MqProperty,
    pub value: *const MqValue,
}

/// How a node is drawn.
pub type MqGraphShape = u32;
/// A heading 26 points high, then a row of 24 for each input and output side by side.
pub const MQ_GRAPH_SHAPE_CARD: MqGraphShape = 0;
/// A heading alone, with the pins at its ends.
pub const MQ_GRAPH_SHAPE_CHIP: MqGraphShape = 1;
/// A small bead for a wire to pass through.
pub const MQ_GRAPH_SHAPE_BEAD: MqGraphShape = 2;
/// A titled frame behind the others. It can be resized and renamed, and carries the nodes inside it.
pub const MQ_GRAPH_SHAPE_FRAME: MqGraphShape = 3;

pub const MQ_GRAPH_MARK_BREAKPOINT: u32 = 1 << 0;
/// A run has stopped here.
pub const MQ_GRAPH_MARK_STOPPED: u32 = 1 << 1;
pub const MQ_GRAPH_MARK_WARNING: u32 = 1 << 2;
pub const MQ_GRAPH_MARK_ERROR: u32 = 1 << 3;
/// It is dimmed, as something of less weight.
pub const MQ_GRAPH_MARK_DIM: u32 = 1 << 4;
/// It has an arrow.
pub const MQ_GRAPH_MARK_EXPANDABLE: u32 = 1 << 5;
pub const MQ_GRAPH_MARK_EXPANDED: u32 = 1 << 6;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqGraphNode {
    pub size: u32,
    pub shape: MqGraphShape,
    /// `MQ_GRAPH_MARK_` bits.
    pub marks: u32,
    pub id: MqId,
    /// Its top left corner. Y goes down.
    pub position: [f64; 2],
    /// A frame's width and height. Other shapes fit their contents.
    pub extent: [f64; 2],
    pub title: MqText,
    /// Dimmed, after the title.
    pub detail: MqText,
    /// Under the node, in the colour of its warning or error.
    pub note: MqText,
    pub icon: MqText,
    pub tooltip: MqText,
    pub colour: [f64; 4],
    pub inputs: *const MqGraphPin,
    pub input_count: usize,
    pub outputs: *const MqGraphPin,
    pub output_count: usize,
}

/// One end of a wire: a node and the name of its pin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqGraphEnd {
    pub node: MqId,
    pub pin: MqText,
}

/// From an output to an input. It meets a node's heading if the pin is missing, and is not drawn if the node is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqGraphWire {
    pub size: u32,
    /// `MQ_GRAPH_MARK_ERROR` and `MQ_GRAPH_MARK_DIM`.
    pub marks: u32,
    pub id: MqId,
    pub from: MqGraphEnd,
    pub to: MqGraphEnd,
    /// Shown halfway along, such as the value that it carries.
    pub label: MqText,
    /// All zero for the colour of its output.
    pub colour: [f64; 4],
    /// How brightly it is lit, from 0 to 1.
    pub glow: f64,
}

/// An entry of the search.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqGraphChoice {
    pub size: u32,
    pub label: MqText,
    pub group: MqText,
    pub icon: MqText,
    pub help: MqText,
    pub colour: [f64; 4],
}

/// What the designer did. Ignore a kind that you do not know.
pub type MqGraphEventKind = u32;
/// Chose `ids`, nodes and wires alike, as the selection.
pub const MQ_GRAPH_EVENT_SELECTED: MqGraphEventKind = 0;
/// Dragged the nodes `ids` by `point`, and let go.
pub const MQ_GRAPH_EVENT_MOVED: MqGraphEventKind = 1;
/// Gave the frame `from.node` the extent `point`.
pub const MQ_GRAPH_EVENT_RESIZED: MqGraphEventKind = 2;
/// Gave the frame `from.node` the title `value`.
pub const MQ_GRAPH_EVENT_RENAMED: MqGraphEventKind = 3;
/// Drew a wire that was not vetoed, in place of the wire in `ids` if there is one.
pub const MQ_GRAPH_EVENT_CONNECTED: MqGraphEventKind = 4;
/// Cut the wires `ids`.
pub const MQ_GRAPH_EVENT_CUT: MqGraphEventKind = 5;
/// Asked for a node at `point`, to be wired to `from` or `to` if one is set. Answer with `choices`.
pub const MQ_GRAPH_EVENT_SEARCHED: MqGraphEventKind = 6;
/// Took the choice whose index is `value`.
pub const MQ_GRAPH_EVENT_CHOSE: MqGraphEventKind = 7;
/// Finished editing the input `to`, which should now hold `value`.
pub const MQ_GRAPH_EVENT_EDITED: MqGraphEventKind = 8;
/// Dropped `value` from another window at `point`.
pub const MQ_GRAPH_EVENT_DROPPED: MqGraphEventKind = 9;
/// Double-clicked the node or wire `from.node` at `point`.
pub const MQ_GRAPH_EVENT_OPENED: MqGraphEventKind = 10;
/// Clicked the arrow of the node `from.node`.
pub const MQ_GRAPH_EVENT_TOGGLED: MqGraphEventKind = 11;
/// Opened the menu at `point`, on the node or wire `from.node` if that is set.
pub const MQ_GRAPH_EVENT_MENU: MqGraphEventKind = 12;
/// Asked for the command `value`, one of the graph's `commands`, while pointing at `point`.
pub const MQ_GRAPH_EVENT_COMMAND: MqGraphEventKind = 13;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqGraphEvent {
    pub size: u32,
    pub kind: MqGraphEventKind,
    pub ids: MqIds,
    pub from: MqGraphEnd,
    pub to: MqGraphEnd,
    pub point: [f64; 2],
    pub value: *const MqValue,
}

/// Forget every node and wire first. The camera stays.
pub const MQ_GRAPH_CLEAR: u32 = 1 << 0;
/// Nodes can be moved, wired and edited.
pub const MQ_GRAPH_EDITABLE: u32 = 1 << 1;
/// `selection` replaces the selection.
pub const MQ_GRAPH_SELECT: u32 = 1 << 2;
/// Fit `shown` in the view, or everything if it is empty.
pub const MQ_GRAPH_FIT: u32 = 1 << 3;
/// Pan no more than is needed to see `shown`.
pub const MQ_GRAPH_REVEAL: u32 = 1 << 4;
/// Open the search, with `choices`.
pub const MQ_GRAPH_SEARCH: u32 = 1 << 5;
/// Start typing the title of the first frame in `shown`.
pub const MQ_GRAPH_RENAME: u32 = 1 << 6;

/// A graph on one frame: what has changed since the last, and where its events go.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqGraph {
    pub size: u32,
    /// `MQ_GRAPH_CLEAR` and the bits that follow it.
    pub flags: u32,
    /// Unique within the window.
    pub id: MqText,
    /// Shown while there is no node.
    pub advice: MqText,
    /// The nodes and wires that are new or different, and those that are gone.
    pub nodes: *const MqGraphNode,
    pub node_count: usize,
    pub wires: *const MqGraphWire,
    pub wire_count: usize,
    pub removed: MqIds,
    pub selection: MqIds,
    pub shown: MqIds,
    pub choices: *const MqGraphChoice,
    pub choice_count: usize,
    /// Commands, such as `edit.paste`, that come as events instead of running while this window was the last clicked.
    pub commands: MqTexts,
    pub user: *mut c_void,
    /// Hears each event, before `show` returns.
    pub event: Option<unsafe extern "C" fn(user: *mut c_void, event: *const MqGraphEvent)>,
    /// `MQ_OK` if such a wire may be made, or else `MQ_NOTHING`, with a text for `reason`. Null allows every wire.
    pub allows: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ctx: *mut MqContext,
            from: MqGraphEnd,
            to: MqGraphEnd,
            reason: MqValueSink,
        ) -> MqStatus,
    >,
}

/// `mq.graph/1`. Only in a window's `draw`, and absent from an editor with no window.
#[repr(C)]
pub struct MqGraphTable {
    pub size: u32,
    /// Fills the room that is left with a graph, and puts the point that the designer is working at in `focus`, which
    /// has room for two numbers or is null.
    pub show: unsafe extern "C" fn(ctx: *mut MqContext, graph: *const MqGraph, focus: *mut f64) -> MqStatus,
    /// Draws `body`, with `mq.ui/1`, as the menu of the graph `id` while that is open. Call it after `show`.
    pub menu: unsafe extern "C" fn(ctx: *mut MqContext, id: MqText, body: MqCallback) -> MqStatus,
}
