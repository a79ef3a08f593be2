// Immediate-mode widgets for tool windows.

#ifndef MAQUETTE_UI_H
#define MAQUETTE_UI_H

#include "base.h"
#include "canvas.h"
#include "property.h"
#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// Dimmed: a hint, or something of less weight.
#define MQ_WIDGET_DIM (1 << 0)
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
#define MQ_WIDGET_RIGHTMOST_FIRST (1 << 9)
// A label is centred in all the room that is left, as an empty panel's advice is.
#define MQ_WIDGET_CENTRED (1 << 10)
// An item's button shows, or an item leaves room for its buttons, only while the pointer is over the item.
#define MQ_WIDGET_QUIET (1 << 11)
// In the theme's accent colour: something that departs from its source.
#define MQ_WIDGET_ACCENT (1 << 12)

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

// A change to one number of a value. It is to be made to each value as it was when the typing or the slide began.
typedef struct MqAdjustment {
    uint32_t size;
    MqOperation operation;
    // 0, 1 or 2 for X, Y or Z. 0 for a lone number.
    uint32_t axis;
    // In degrees for a rotation, which is yaw about Y, then pitch about X, then roll about Z.
    double operand;
} MqAdjustment;

// Where on a widget something was dropped.
typedef uint32_t MqDropZone;
#define MQ_DROP_ONTO 0
#define MQ_DROP_ABOVE 1
#define MQ_DROP_BELOW 2

// Draws one of many rows or tiles.
typedef struct MqIndexCallback {
    void *user;
    MqStatus (*call)(void *user, struct MqContext *ctx, size_t index);
} MqIndexCallback;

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

// `mq.ui/1`. Only in a window's `draw`, a property editor or a tool's `options`, and absent from an editor with no
// window. A container calls `body` before it returns, if at all, with a new context to use inside it.
// A `response` may be null.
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
    // bit 0 that they differ at all for a kind with no axes. `adjustment` is null, or has its `size` set.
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

#define MQ_UI_TABLE "mq.ui/1"

// That table, or null if the editor has none.
static inline const MqUiTable *mq_ui_table(MqContext *ctx) {
    MqText name = {MQ_UI_TABLE, sizeof MQ_UI_TABLE - 1};
    return (const MqUiTable *)ctx->table(ctx, name);
}

#ifdef __cplusplus
}
#endif

#endif
