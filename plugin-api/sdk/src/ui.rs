//! Drawing a tool window.

use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, abi_kind};
use maquette_model::{Adjustment, Kind, Operation, Property, Value};

use crate::call::{Context, answer, lend};
use crate::canvas::{Canvas, Framing};
use crate::{Draw, Editor, Response, Result, Widget};

/// Where on a widget something was dropped.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum DropZone {
    /// On its middle.
    Onto,
    /// On its top edge.
    Above,
    /// On its bottom edge.
    Below,
}

type Container = unsafe extern "C" fn(*mut MqContext, *const MqWidget, MqCallback) -> MqStatus;

/// A region of a tool window on one frame. Widgets go from top to bottom, unless it is a row.
pub struct Ui<'a> {
    ctx: Context<'a>,
    table: &'static MqUiTable,
}

// SAFETY, for every call below: the context is valid, and whatever is lent to the call outlasts it.
#[expect(clippy::undocumented_unsafe_blocks, reason = "one comment covers them")]
impl<'a> Ui<'a> {
    pub(crate) fn new(ctx: Context<'a>, table: &'static MqUiTable) -> Self {
        Self { ctx, table }
    }

    /// The editor and its scene.
    pub fn editor(&self) -> Editor<'a> {
        Editor(self.ctx)
    }

    /// Text, wrapped when it is not in a row.
    pub fn label<'w>(&mut self, widget: impl Into<Widget<'w>>) {
        self.ctx.or_log(unsafe { (self.table.label)(self.ctx.raw, &widget.into().abi()) });
    }

    /// A thin line.
    pub fn separator(&mut self) {
        self.ctx.or_log(unsafe { (self.table.separator)(self.ctx.raw) });
    }

    /// A button. With an icon and no text it is small and flat.
    pub fn button<'w>(&mut self, widget: impl Into<Widget<'w>>) -> Response {
        self.respond(|response| unsafe { (self.table.button)(self.ctx.raw, &widget.into().abi(), response) })
    }

    /// A row of a list or tree, as wide as its container.
    pub fn item<'w>(&mut self, widget: impl Into<Widget<'w>>) -> Response {
        self.respond(|response| unsafe { (self.table.item)(self.ctx.raw, &widget.into().abi(), response) })
    }

    /// A small flat button inside the last item, each further from its right end. It shows the widget's icon, or else
    /// a few letters of text, and the item stays the last widget.
    pub fn item_button<'w>(&mut self, widget: impl Into<Widget<'w>>) -> Response {
        self.respond(|response| unsafe { (self.table.item_button)(self.ctx.raw, &widget.into().abi(), response) })
    }

    /// A caption under the thumbnail of `asset`, or under the widget's icon if `asset` is empty.
    pub fn tile<'w>(&mut self, widget: impl Into<Widget<'w>>, asset: &str) -> Response {
        self.respond(|response| unsafe { (self.table.tile)(self.ctx.raw, &widget.into().abi(), lend(asset), response) })
    }

    /// One line of text, as wide as there is room for. The widget's text is the hint shown while it is empty.
    pub fn text_field<'w>(&mut self, widget: impl Into<Widget<'w>>, text: &mut String) -> Response {
        let (widget, mut response) = (widget.into().abi(), 0);
        let field = |sink| unsafe { (self.table.text_field)(self.ctx.raw, &widget, lend(text), sink, &mut response) };
        if let Some(Value::Text(new)) = self.editor().value(field) {
            *text = new.into();
        }
        Response(response)
    }

    /// The editor's own control for a value of any kind, following `property`'s range, unit and choices.
    pub fn value_editor<'w>(
        &mut self,
        widget: impl Into<Widget<'w>>,
        property: &Property,
        value: &mut Value,
    ) -> Response {
        let (widget, mut response, arena) = (widget.into().abi(), 0, &mut Arena::default());
        let (property, old) = (property.lend(arena), value.lend(arena));
        let edit =
            |sink| unsafe { (self.table.value_editor)(self.ctx.raw, &widget, &property, &old, sink, &mut response) };
        if let Some(new) = self.editor().value(edit) {
            *value = new;
        }
        Response(response)
    }

    /// A [`value_editor`](Self::value_editor) for `value` and others like it. `mixed` says whether they differ in X, Y
    /// and Z, or in its first place whether they differ at all for a kind with no axes. A change to one number also
    /// gives an adjustment, to be made to each value as it was when the typing or the slide began.
    pub fn mixed_editor<'w>(
        &mut self,
        widget: impl Into<Widget<'w>>,
        property: &Property,
        value: &mut Value,
        mixed: [bool; 3],
    ) -> (Response, Option<Adjustment>) {
        let (widget, mut response, arena) = (widget.into().abi(), 0, &mut Arena::default());
        let (property, old) = (property.lend(arena), value.lend(arena));
        let mixed = mixed.into_iter().enumerate().map(|(axis, differs)| u32::from(differs) << axis).sum();
        let mut made = MqAdjustment {
            size: size_of::<MqAdjustment>() as u32,
            operation: MQ_OPERATION_NONE,
            axis: 0,
            operand: 0.0,
        };
        let edit = |sink| unsafe {
            (self.table.mixed_editor)(self.ctx.raw, &widget, &property, &old, mixed, sink, &mut made, &mut response)
        };
        if let Some(new) = self.editor().value(edit) {
            *value = new;
        }
        let operation = match made.operation {
            MQ_OPERATION_SET => Operation::Set,
            MQ_OPERATION_ADD => Operation::Add,
            MQ_OPERATION_MULTIPLY => Operation::Multiply,
            MQ_OPERATION_DIVIDE => Operation::Divide,
            _ => return (Response(response), None),
        };
        (Response(response), Some(Adjustment { axis: made.axis as usize, operation, operand: made.operand }))
    }

    /// A 3D view of one asset, with a camera of its own, that fills the room that is left.
    pub fn preview<'w>(&mut self, widget: impl Into<Widget<'w>>, asset: &str) {
        self.ctx.or_log(unsafe { (self.table.preview)(self.ctx.raw, &widget.into().abi(), lend(asset)) });
    }

    /// A 3D view, with a camera of its own, of what `describe` draws. It fills the room that is left, and is framed
    /// afresh when the widget's id changes.
    pub fn view<'w>(&mut self, widget: impl Into<Widget<'w>>, describe: impl FnOnce(Draw<'_>)) -> Result {
        let body = |ctx: Context<'_>| {
            describe(Draw(ctx));
            Ok(())
        };
        self.ctx.scoped(body, |body| unsafe { (self.table.view)(self.ctx.raw, &widget.into().abi(), body) }).map(drop)
    }

    /// A flat canvas. How the designer has moved it is kept by the widget's id.
    pub fn canvas<'w>(
        &mut self,
        widget: impl Into<Widget<'w>>,
        framing: Framing,
        draw: impl FnOnce(Canvas<'_>) -> Result,
    ) -> Result<Response> {
        let (widget, mut response) = (widget.into().abi(), 0);
        let view = std::cell::Cell::new(unsafe { maquette_marshal::blank::<MqCanvasView>() });
        self.ctx.scoped(
            |ctx| draw(Canvas { ctx, view: view.get() }),
            |body| unsafe {
                (self.table.canvas)(self.ctx.raw, &widget, &framing.0, view.as_ptr(), body, &mut response)
            },
        )?;
        Ok(Response(response))
    }

    /// A button for a command, with its label and shortcut. Nothing if there is no such command.
    pub fn command(&mut self, id: &str) {
        self.ctx.or_log(unsafe { (self.table.command)(self.ctx.raw, lend(id), 0) });
    }

    /// The same with only the command's icon.
    pub fn command_icon(&mut self, id: &str) {
        self.ctx.or_log(unsafe { (self.table.command)(self.ctx.raw, lend(id), 1) });
    }

    /// The entries of one of the main menus, such as `Create`.
    pub fn commands(&mut self, menu: &str) {
        self.ctx.or_log(unsafe { (self.table.commands)(self.ctx.raw, lend(menu)) });
    }

    /// Lays `body` out side by side.
    pub fn row<'w>(&mut self, widget: impl Into<Widget<'w>>, body: impl FnOnce(&mut Ui<'_>) -> Result) -> Result {
        self.container(self.table.row, widget.into(), body)
    }

    /// A heading that folds `body` away.
    pub fn section<'w>(&mut self, widget: impl Into<Widget<'w>>, body: impl FnOnce(&mut Ui<'_>) -> Result) -> Result {
        self.container(self.table.section, widget.into(), body)
    }

    /// Scrolls `body` in the room that is left.
    pub fn scroll<'w>(&mut self, widget: impl Into<Widget<'w>>, body: impl FnOnce(&mut Ui<'_>) -> Result) -> Result {
        self.container(self.table.scroll, widget.into(), body)
    }

    /// A resizable pane at the right of the room that is left. Add it before what goes beside it.
    pub fn side<'w>(&mut self, widget: impl Into<Widget<'w>>, body: impl FnOnce(&mut Ui<'_>) -> Result) -> Result {
        self.container(self.table.side, widget.into(), body)
    }

    /// A button that opens `body` as a menu. A click on a button in it closes it.
    pub fn menu<'w>(&mut self, widget: impl Into<Widget<'w>>, body: impl FnOnce(&mut Ui<'_>) -> Result) -> Result {
        self.container(self.table.menu, widget.into(), body)
    }

    /// Opens `body` as a menu when the last widget is right-clicked.
    pub fn context_menu(&mut self, body: impl FnOnce(&mut Ui<'_>) -> Result) -> Result {
        self.nested(body, |body| unsafe { (self.table.context_menu)(self.ctx.raw, body) })
    }

    /// An aligned inspector row: the widget's text, then `body`, then its icon, if any, as a small button whose name
    /// is the widget's id. A click on that is [`Response::toggled`]. Afterwards the last widget is its text.
    pub fn field<'w>(
        &mut self,
        widget: impl Into<Widget<'w>>,
        body: impl FnOnce(&mut Ui<'_>) -> Result,
    ) -> Result<Response> {
        let (widget, mut response) = (widget.into().abi(), 0);
        self.nested(body, |body| unsafe { (self.table.field)(self.ctx.raw, &widget, body, &mut response) })?;
        Ok(Response(response))
    }

    /// Fills the room that is left with `count` rows, each one item or text field high, and calls `body` for the
    /// visible ones only. It scrolls to show the row `reveal`. Afterwards the last widget, and the response, is the
    /// blank space below the rows.
    pub fn rows<'w>(
        &mut self,
        widget: impl Into<Widget<'w>>,
        count: usize,
        reveal: Option<usize>,
        body: impl FnMut(&mut Ui<'_>, usize) -> Result,
    ) -> Result<Response> {
        let (widget, reveal, mut response) = (widget.into().abi(), reveal.unwrap_or(usize::MAX), 0);
        self.each(body, |body| unsafe {
            (self.table.rows)(self.ctx.raw, &widget, count, reveal, body, &mut response)
        })?;
        Ok(Response(response))
    }

    /// The same for a grid of [`tile`](Self::tile)s.
    pub fn tiles<'w>(
        &mut self,
        widget: impl Into<Widget<'w>>,
        count: usize,
        body: impl FnMut(&mut Ui<'_>, usize) -> Result,
    ) -> Result {
        self.each(body, |body| unsafe { (self.table.tiles)(self.ctx.raw, &widget.into().abi(), count, body) })
    }

    /// Starts carrying `value`. A viewport takes an asset, and a reference's editor takes a list of one object.
    pub fn start_drag(&mut self, label: &str, value: &Value) {
        let arena = &mut Arena::default();
        self.ctx.or_log(unsafe { (self.table.start_drag)(self.ctx.raw, lend(label), &value.lend(arena)) });
    }

    /// Lets the last widget take a dragged value of `kind`, and gives it on the frame of the drop.
    pub fn drop_target(&mut self, kind: Kind) -> Option<Value> {
        let zone = std::ptr::null_mut();
        self.editor().value(|sink| unsafe { (self.table.drop_target)(self.ctx.raw, abi_kind(kind), sink, zone) })
    }

    /// The same, with the widget's top and bottom edges as targets of their own.
    pub fn drop_target_with_edges(&mut self, kind: Kind) -> Option<(Value, DropZone)> {
        let mut zone = MQ_DROP_ONTO;
        let target = |sink| unsafe { (self.table.drop_target)(self.ctx.raw, abi_kind(kind), sink, &mut zone) };
        let value = self.editor().value(target)?;
        Some(match zone {
            MQ_DROP_ABOVE => (value, DropZone::Above),
            MQ_DROP_BELOW => (value, DropZone::Below),
            _ => (value, DropZone::Onto),
        })
    }

    /// Whether a shortcut such as `Shift+ArrowDown` was pressed while this window was the last one clicked and
    /// nothing was being typed in.
    pub fn key_pressed(&mut self, shortcut: &str) -> bool {
        self.ctx.or_log(unsafe { (self.table.key_pressed)(self.ctx.raw, lend(shortcut)) })
    }

    /// Asks for another frame within this time. Otherwise one is drawn only after input or an edit.
    pub fn repaint_after(&mut self, delay: std::time::Duration) {
        self.ctx.or_log(unsafe { (self.table.repaint_after)(self.ctx.raw, delay.as_secs_f64()) });
    }

    fn respond(&self, call: impl FnOnce(*mut MqResponse) -> MqStatus) -> Response {
        let mut response = 0;
        self.ctx.or_log(call(&mut response));
        Response(response)
    }

    fn container(&self, open: Container, widget: Widget<'_>, body: impl FnOnce(&mut Ui<'_>) -> Result) -> Result {
        self.nested(body, |body| unsafe { open(self.ctx.raw, &widget.abi(), body) })
    }

    fn nested(&self, body: impl FnOnce(&mut Ui<'_>) -> Result, call: impl FnOnce(MqCallback) -> MqStatus) -> Result {
        self.ctx.scoped(|ctx| body(&mut Ui::new(ctx, self.table)), call).map(drop)
    }

    fn each(
        &self,
        mut body: impl FnMut(&mut Ui<'_>, usize) -> Result,
        call: impl FnOnce(MqIndexCallback) -> MqStatus,
    ) -> Result {
        type Body<'b> = &'b mut dyn FnMut(Context<'_>, usize) -> Result;
        unsafe extern "C" fn one(user: *mut c_void, ctx: *mut MqContext, index: usize) -> MqStatus {
            unsafe { answer(ctx, |ctx| (*user.cast::<Body<'_>>())(ctx, index).map(|()| true)) }
        }
        let mut body: Body<'_> = &mut |ctx, index| body(&mut Ui::new(ctx, self.table), index);
        self.ctx.done(call(MqIndexCallback { user: (&raw mut body).cast(), call: Some(one) }))
    }
}
