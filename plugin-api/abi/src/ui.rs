//! Immediate-mode widgets for tool windows.

use std::ffi::c_void;

use crate::{
    MqCallback, MqCanvasView, MqContext, MqFraming, MqKind, MqProperty, MqStatus, MqText, MqValue, MqValueSink,
};

/// Dimmed: a hint, or something of less weight.
pub const MQ_WIDGET_DIM: u32 = 1 << 0;
pub const MQ_WIDGET_STRONG: u32 = 1 << 1;
pub const MQ_WIDGET_WARNING: u32 = 1 << 2;
pub const MQ_WIDGET_ERROR: u32 = 1 << 3;
pub const MQ_WIDGET_SELECTED: u32 = 1 << 4;
pub const MQ_WIDGET_DISABLED: u32 = 1 << 5;
/// An item has an arrow.
pub const MQ_WIDGET_EXPANDABLE: u32 = 1 << 6;
/// An item's arrow points down.
pub const MQ_WIDGET_EXPANDED: u32 = 1 << 7;
/// A text field takes the keyboard on this frame, with its text selected.
pub const MQ_WIDGET_FOCUS: u32 = 1 << 8;
/// A row fills from the right.
pub const MQ_WIDGET_RIGHTMOST_FIRST: u32 = 1 << 9;
/// A label is centred in all the room that is left, as an empty panel's advice is.
pub const MQ_WIDGET_CENTRED: u32 = 1 << 10;
/// An item's button shows, or an item leaves room for its buttons, only while the pointer is over the item.
pub const MQ_WIDGET_QUIET: u32 = 1 << 11;
/// In the theme's accent colour: something that departs from its source.
pub const MQ_WIDGET_ACCENT: u32 = 1 << 12;

/// Describes any widget. Each uses the fields that make sense for it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqWidget {
    pub size: u32,
    /// `MQ_WIDGET_` bits.
    pub flags: u32,
    /// Keeps its state, such as focus, from frame to frame. Unique within its container. If empty, `text` serves.
    pub id: MqText,
    pub text: MqText,
    /// The name of a Phosphor icon.
    pub icon: MqText,
    /// Also the accessible name of a widget that has no text.
    pub tooltip: MqText,
    /// The icon's sRGB and alpha. All zero for the theme's colour.
    pub colour: [f64; 4],
    /// Levels of indentation.
    pub depth: u32,
    /// In points, or 0 for its natural width.
    pub width: f32,
    /// How many `item_button`s an item leaves room for.
    pub buttons: usize,
}

/// What the user did to a widget on this frame.
pub type MqResponse = u32;
pub const MQ_RESPONSE_CLICKED: MqResponse = 1 << 0;
pub const MQ_RESPONSE_DOUBLE_CLICKED: MqResponse = 1 << 1;
pub const MQ_RESPONSE_RIGHT_CLICKED: MqResponse = 1 << 2;
/// An item's arrow, or a field's icon, was clicked.
pub const MQ_RESPONSE_TOGGLED: MqResponse = 1 << 3;
/// The sink was given a new value.
pub const MQ_RESPONSE_CHANGED: MqResponse = 1 << 4;
/// It is being dragged or typed in, so more changes may follow as part of the same edit.
pub const MQ_RESPONSE_HELD: MqResponse = 1 << 5;
/// Typing ended with Enter or a click elsewhere.
pub const MQ_RESPONSE_COMMITTED: MqResponse = 1 << 6;
/// Typing ended with Esc.
pub const MQ_RESPONSE_CANCELLED: MqResponse = 1 << 7;
/// An item or tile began to be dragged: call `start_drag`.
pub const MQ_RESPONSE_DRAG_STARTED: MqResponse = 1 << 8;
/// Ctrl, or Cmd on a Mac, is down.
pub const MQ_RESPONSE_CTRL: MqResponse = 1 << 9;
pub const MQ_RESPONSE_SHIFT: MqResponse = 1 << 10;
/// Typing ended with Enter.
pub const MQ_RESPONSE_ENTERED: MqResponse = 1 << 11;

/// What an adjustment does with its operand.
pub type MqOperation = u32;
/// The change was not to one number.
pub const MQ_OPERATION_NONE: MqOperation = 0;
pub const MQ_OPERATION_SET: MqOperation = 1;
pub const MQ_OPERATION_ADD: MqOperation = 2;
pub const MQ_OPERATION_MULTIPLY: MqOperation = 3;
pub const MQ_OPERATION_DIVIDE: MqOperation = 4;

/// A change to one number of a value. It is to be made to each value as it was when the typing or the slide began.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqAdjustment {
    pub size: u32,
    pub operation: MqOperation,
    /// 0, 1 or 2 for X, Y or Z. 0 for a lone number.
    pub axis: u32,
    /// In degrees for a rotation, which is yaw about Y, then pitch about X, then roll about Z.
    pub operand: f64,
}

/// Where on a widget something was dropped.
pub type MqDropZone = u32;
pub const MQ_DROP_ONTO: MqDropZone = 0;
pub const MQ_DROP_ABOVE: MqDropZone = 1;
pub const MQ_DROP_BELOW: MqDropZone = 2;

/// Draws one of many rows or tiles.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqIndexCallback {
    pub user: *mut c_void,
    pub call: Option<unsafe extern "C" fn(user: *mut c_void, ctx: *mut MqContext, index: usize) -> MqStatus>,
}

/// An editor for the properties that name it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPropertyEditor {
    pub size: u32,
    pub id: MqText,
    pub user: *mut c_void,
    /// Draws it through `mq.ui/1`. To change the value, give the new one to `sink`. Set `MQ_RESPONSE_HELD` in
    /// `response` while more changes may follow as part of the same edit.
    pub edit: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            ctx: *mut MqContext,
            property: *const MqProperty,
            value: *const MqValue,
            sink: MqValueSink,
            response: *mut MqResponse,
        ) -> MqStatus,
    >,
}

/// `mq.ui/1`. Only in a window's `draw`, a property editor or a tool's `options`, and absent from an editor with no
/// window. A container calls `body` before it returns, if at all, with a new context to use inside it.
/// A `response` may be null.
#[repr(C)]
pub struct MqUiTable {
    pub size: u32,
    /// Text, wrapped when it is not in a row.
    pub label: unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget) -> MqStatus,
    pub separator: unsafe extern "C" fn(ctx: *mut MqContext) -> MqStatus,
    pub button:
        unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget, response: *mut MqResponse) -> MqStatus,
    /// A row of a list or tree, as wide as its container.
    pub item: unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget, response: *mut MqResponse) -> MqStatus,
    /// A caption under the thumbnail of `asset`, or under the widget's icon if `asset` is empty.
    pub tile: unsafe extern "C" fn(
        ctx: *mut MqContext,
        widget: *const MqWidget,
        asset: MqText,
        response: *mut MqResponse,
    ) -> MqStatus,
    /// One line of text, as wide as there is room for. The widget's text is the hint shown while it is empty.
    pub text_field: unsafe extern "C" fn(
        ctx: *mut MqContext,
        widget: *const MqWidget,
        text: MqText,
        sink: MqValueSink,
        response: *mut MqResponse,
    ) -> MqStatus,
    /// The editor's own control for a value of any kind, following `property`'s range, unit and choices.
    pub value_editor: unsafe extern "C" fn(
        ctx: *mut MqContext,
        widget: *const MqWidget,
        property: *const MqProperty,
        value: *const MqValue,
        sink: MqValueSink,
        response: *mut MqResponse,
    ) -> MqStatus,
    /// A 3D view of one asset, with a camera of its own, that fills the room that is left.
    pub preview: unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget, asset: MqText) -> MqStatus,
    /// A button for a command, with its label and shortcut, or only its icon if `icon_only` is 1. Nothing if there is
    /// no such command.
    pub command: unsafe extern "C" fn(ctx: *mut MqContext, id: MqText, icon_only: u32) -> MqStatus,
    /// The entries of one of the main menus, such as `Create`.
    pub commands: unsafe extern "C" fn(ctx: *mut MqContext, menu: MqText) -> MqStatus,
    /// Lays `body` out side by side.
    pub row: unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget, body: MqCallback) -> MqStatus,
    /// An aligned inspector row: the widget's text, then `body`, then its icon as a small button with its `id` as the
    /// button's name. Afterwards the last widget is its text.
    pub field: unsafe extern "C" fn(
        ctx: *mut MqContext,
        widget: *const MqWidget,
        body: MqCallback,
        response: *mut MqResponse,
    ) -> MqStatus,
    /// A heading that folds `body` away.
    pub section: unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget, body: MqCallback) -> MqStatus,
    /// Scrolls `body` in the room that is left.
    pub scroll: unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget, body: MqCallback) -> MqStatus,
    /// A resizable pane at the right of the room that is left. Add it before what goes beside it.
    pub side: unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget, body: MqCallback) -> MqStatus,
    /// A button that opens `body` as a menu. A click on a button in it closes it.
    pub menu: unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget, body: MqCallback) -> MqStatus,
    /// Opens `body` as a menu when the last widget is right-clicked.
    pub context_menu: unsafe extern "C" fn(ctx: *mut MqContext, body: MqCallback) -> MqStatus,
    /// Fills the room that is left with `count` rows, and calls `body` for the visible ones only. It scrolls to show
    /// the row `reveal`, if there is one. Afterwards the last widget, and `response`, is the blank space below them.
    pub rows: unsafe extern "C" fn(
        ctx: *mut MqContext,
        widget: *const MqWidget,
        count: usize,
        reveal: usize,
        body: MqIndexCallback,
        response: *mut MqResponse,
    ) -> MqStatus,
    /// The same for a grid of tiles.
    pub tiles: unsafe extern "C" fn(
        ctx: *mut MqContext,
        widget: *const MqWidget,
        count: usize,
        body: MqIndexCallback,
    ) -> MqStatus,
    /// Starts carrying `value`. A viewport takes an asset, and a reference's editor takes a list of one object.
    pub start_drag: unsafe extern "C" fn(ctx: *mut MqContext, label: MqText, value: *const MqValue) -> MqStatus,
    /// Lets the last widget take a dragged value of `kind`. `MQ_OK` on the frame of the drop, and else `MQ_NOTHING`.
    /// With a `zone` to fill, the widget's top and bottom edges are targets of their own.
    pub drop_target:
        unsafe extern "C" fn(ctx: *mut MqContext, kind: MqKind, sink: MqValueSink, zone: *mut MqDropZone) -> MqStatus,
    /// `MQ_OK` if a shortcut such as `Shift+ArrowDown` was pressed while this window was the last one clicked and
    /// nothing was being typed in.
    pub key_pressed: unsafe extern "C" fn(ctx: *mut MqContext, shortcut: MqText) -> MqStatus,
    /// A 3D view, with a camera of its own, of what `body` describes through `mq.draw/1`. It fills the room that is
    /// left, and is framed afresh when the widget's id changes.
    pub view: unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget, body: MqCallback) -> MqStatus,
    /// Asks for another frame within this many seconds. Otherwise one is drawn only after input or an edit.
    pub repaint_after: unsafe extern "C" fn(ctx: *mut MqContext, seconds: f64) -> MqStatus,
    /// A small flat button inside the last item, each further from its right end. It shows the widget's icon, or else
    /// a few letters of text, and the item stays the last widget.
    pub item_button:
        unsafe extern "C" fn(ctx: *mut MqContext, widget: *const MqWidget, response: *mut MqResponse) -> MqStatus,
    /// A `value_editor` for `value` and others like it. Bits 0 to 2 of `mixed` say that they differ in X, Y and Z, or
    /// bit 0 that they differ at all for a kind with no axes. `adjustment` is null, or has its `size` set.
    pub mixed_editor: unsafe extern "C" fn(
        ctx: *mut MqContext,
        widget: *const MqWidget,
        property: *const MqProperty,
        value: *const MqValue,
        mixed: u32,
        sink: MqValueSink,
        adjustment: *mut MqAdjustment,
        response: *mut MqResponse,
    ) -> MqStatus,
    /// A flat canvas. It fills `view` and then calls `body`, which draws through `mq.canvas/1` and may edit. How the
    /// designer has moved it is kept by the widget's id.
    pub canvas: unsafe extern "C" fn(
        ctx: *mut MqContext,
        widget: *const MqWidget,
        framing: *const MqFraming,
        view: *mut MqCanvasView,
        body: MqCallback,
        response: *mut MqResponse,
    ) -> MqStatus,
}
