//! `mq.ui/1`: the widgets as C functions.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use egui::{Response, Ui};
use maquette_abi::*;
use maquette_host::call::{Call, put_out};
use maquette_host::{Error, Host, Result, Window, table};
use maquette_marshal::{FromAbi, Misuse, abi_kind, colour_or_none, put_value, sized, text};
use maquette_model::visual::Visual;
use maquette_model::{Property, Text, Value};

use super::editing::Editing;
use super::look::{Look, bit, pointer_bits};
use super::{dragging, parts, preview, rows, text as typing, value};
use crate::desk::{Desk, Payload};
use crate::{menus, shortcuts, theme};

/// The scope of a window's `draw`, or of one container in it.
pub struct Region {
    /// Taken while a widget is using it, so that a container's body cannot reach it through the outer context.
    ui: Cell<Option<NonNull<Ui>>>,
    pub desk: Rc<Desk>,
    pub window: Text,
    /// The last widget that was added.
    last: RefCell<Option<Response>>,
    /// How many buttons have been put inside it.
    buttons: Cell<usize>,
}

impl Region {
    fn new(ui: Option<&mut Ui>, desk: &Rc<Desk>, window: &Text) -> Self {
        let (ui, desk, window) = (Cell::new(ui.map(NonNull::from)), desk.clone(), window.clone());
        Self { ui, desk, window, last: RefCell::default(), buttons: Cell::default() }
    }

    /// Runs a plugin's function with `ui` as its region.
    fn enter(&self, call: &Call<'_>, ui: &mut Ui, run: impl FnOnce(&Call<'_>) -> Result<bool>) -> Result {
        run(&call.within(&Self::new(Some(ui), &self.desk, &self.window))).map(drop)
    }

    /// # Safety
    ///
    /// `body` must be the calling plugin's, and still valid.
    pub unsafe fn run(&self, call: &Call<'_>, ui: &mut Ui, body: MqCallback) -> Result {
        // SAFETY: promised by the caller.
        self.enter(call, ui, |call| unsafe { call.run(body) })
    }

    /// # Safety
    ///
    /// As for [`run`](Self::run).
    unsafe fn run_indexed(&self, call: &Call<'_>, ui: &mut Ui, body: MqIndexCallback, index: usize) -> Result {
        let function = body.call.ok_or(Misuse("a callback has no function"))?;
        // SAFETY: promised by the caller.
        self.enter(call, ui, |call| call.invoke(|ctx| unsafe { function(body.user, ctx, index) }))
    }

    /// Makes `response` the last widget, and gives its bits.
    fn added(&self, response: Response) -> MqResponse {
        let bits = pointer_bits(&response);
        self.last.replace(Some(response));
        self.buttons.set(0);
        bits
    }
}

/// Draws a plugin's window in `ui`.
pub fn draw_window(ui: &mut Ui, host: &Host, desk: &Rc<Desk>, window: &Window) -> Result {
    let outer = Region::new(None, desk, &window.id);
    // SAFETY: the callback is the plugin's, and lasts as long as it runs.
    unsafe { outer.run(&Call::editing(host, &window.plugin), ui, window.draw) }
}

/// Edits a value with the plugin's editor that its property names, or else with the usual one.
pub fn edit_value(
    ui: &mut Ui,
    host: &Host,
    desk: &Rc<Desk>,
    window: &Text,
    property: &Property,
    edited: &mut Value,
) -> MqResponse {
    edit_values(ui, &Editing::new(host, desk, 0), window, property, edited)
}

fn edit_values(
    ui: &mut Ui,
    editing: &Editing<'_>,
    window: &Text,
    property: &Property,
    edited: &mut Value,
) -> MqResponse {
    if !property.editor.is_empty() {
        editing.note_if_mixed(ui);
        let (host, region) = (editing.host, Region::new(Some(&mut *ui), editing.desk, window));
        if let Some(response) = host.console().report(host.run_property_editor(&region, property, edited)).flatten() {
            return response;
        }
    }
    value::edit(ui, editing, property, edited)
}

/// # Safety
///
/// The pointers and the sink must be as `mixed_editor` asks.
unsafe fn lend_editor(
    call: &Call<'_>,
    (widget, property, present): (*const MqWidget, *const MqProperty, *const MqValue),
    mixed: u32,
    sink: MqValueSink,
    (adjustment, out): (*mut MqAdjustment, *mut MqResponse),
) -> Result<bool> {
    // SAFETY: promised by the caller.
    with(call, |ui, region| unsafe {
        let (look, property) = (look(widget)?, Property::from_abi(&sized(property)?)?);
        let mut edited = Option::<Value>::from_abi(&present)?.ok_or(Misuse("an editor has no value"))?;
        let builder = egui::UiBuilder::new().id_salt(look.salt());
        let builder = if look.has(MQ_WIDGET_DISABLED) { builder.disabled() } else { builder };
        let editing = Editing::new(call.host()?, &region.desk, mixed);
        let shown = ui.scope_builder(builder, |ui| edit_values(ui, &editing, &region.window, &property, &mut edited));
        if shown.inner & MQ_RESPONSE_CHANGED != 0 {
            put_value(sink, &edited);
        }
        put_out(adjustment, editing.adjustment());
        put_out(out, region.added(shown.response) | shown.inner);
        Ok(())
    })
}

pub fn with(call: &Call<'_>, body: impl FnOnce(&mut Ui, &Region) -> Result) -> Result<bool> {
    let region = call.scope::<Region>()?;
    let mut ui = region.ui.take().ok_or(Misuse("inside a container, use the context that its body was given"))?;
    // SAFETY: `enter` holds the borrow for as long as the region exists, and taking the pointer makes this the only use.
    let result = body(unsafe { ui.as_mut() }, region);
    region.ui.set(Some(ui));
    result.map(|()| true)
}

/// # Safety
///
/// The widget and its texts must be valid for `'a`.
unsafe fn look<'a>(widget: *const MqWidget) -> Result<Look<'a>> {
    // SAFETY: promised by the caller.
    unsafe {
        let abi = sized(widget)?;
        Ok(Look {
            flags: abi.flags,
            id: text(abi.id)?,
            text: text(abi.text)?,
            icon: text(abi.icon)?,
            tooltip: text(abi.tooltip)?,
            colour: colour_or_none(abi.colour).map(theme::colour),
            depth: abi.depth,
            width: Some(abi.width).filter(|width| (1.0..1e5).contains(width)),
            buttons: abi.buttons,
        })
    }
}

table! {
    /// The widgets that the window lends to plugins.
    pub static TABLE: MqUiTable {
        fn label(call, widget: *const MqWidget) {
            with(call, |ui, region| {
                region.added(parts::label(ui, &look(widget)?));
                Ok(())
            })
        }
        fn separator(call) {
            with(call, |ui, region| {
                region.added(ui.separator());
                Ok(())
            })
        }
        fn button(call, widget: *const MqWidget, out: *mut MqResponse) {
            with(call, |ui, region| look(widget).map(|look| put_out(out, region.added(parts::button(ui, &look)))))
        }
        fn item(call, widget: *const MqWidget, out: *mut MqResponse) {
            with(call, |ui, region| {
                let (response, toggled) = rows::item(ui, &look(widget)?);
                put_out(out, region.added(response) | bit(toggled, MQ_RESPONSE_TOGGLED));
                Ok(())
            })
        }
        fn item_button(call, widget: *const MqWidget, out: *mut MqResponse) {
            with(call, |ui, region| {
                let item = region.last.borrow().clone().ok_or(Misuse("an item's button must follow an item"))?;
                let place = region.buttons.replace(region.buttons.get() + 1);
                put_out(out, pointer_bits(&rows::item_button(ui, &item, place, &look(widget)?)));
                Ok(())
            })
        }
        fn tile(call, widget: *const MqWidget, asset: MqText, out: *mut MqResponse) {
            with(call, |ui, region| {
                put_out(out, region.added(rows::tile(ui, &region.desk, &look(widget)?, text(asset)?)));
                Ok(())
            })
        }
        fn text_field(call, widget: *const MqWidget, present: MqText, sink: MqValueSink, out: *mut MqResponse) {
            with(call, |ui, region| {
                let mut typed = text(present)?.to_owned();
                let (response, bits) = typing::field(ui, &look(widget)?, &mut typed);
                if bits & MQ_RESPONSE_CHANGED != 0 {
                    put_value(sink, &typed.into());
                }
                put_out(out, region.added(response) | bits);
                Ok(())
            })
        }
        fn value_editor(
            call,
            widget: *const MqWidget,
            property: *const MqProperty,
            present: *const MqValue,
            sink: MqValueSink,
            out: *mut MqResponse,
        ) {
            lend_editor(call, (widget, property, present), 0, sink, (std::ptr::null_mut(), out))
        }
        fn mixed_editor(
            call,
            widget: *const MqWidget,
            property: *const MqProperty,
            present: *const MqValue,
            mixed: u32,
            sink: MqValueSink,
            adjustment: *mut MqAdjustment,
            out: *mut MqResponse,
        ) {
            lend_editor(call, (widget, property, present), mixed, sink, (adjustment, out))
        }
        fn preview(call, widget: *const MqWidget, asset: MqText) {
            let (host, look, asset) = (call.host()?, look(widget)?, text(asset)?);
            with(call, |ui, region| {
                preview::show(ui, host, &region.desk, &look, asset);
                Ok(())
            })
        }
        fn command(call, id: MqText, icon_only: u32) {
            let host = call.host()?;
            let Some(command) = host.command(text(id)?) else { return Ok(false) };
            with(call, |ui, region| {
                (if icon_only == 0 { menus::button } else { menus::icon_button })(ui, host, &region.desk, &command);
                Ok(())
            })
        }
        fn commands(call, menu: MqText) {
            let menu = text(menu)?;
            with(call, |ui, region| call.host().map(|host| menus::entries(ui, host, &region.desk, menu)))
        }
        fn row(call, widget: *const MqWidget, body: MqCallback) {
            with(call, |ui, region| parts::row(ui, &look(widget)?, |ui| region.run(call, ui, body)))
        }
        fn field(call, widget: *const MqWidget, body: MqCallback, out: *mut MqResponse) {
            with(call, |ui, region| {
                let (drawn, label, toggled) = parts::field(ui, &look(widget)?, |ui| region.run(call, ui, body));
                put_out(out, region.added(label) | bit(toggled, MQ_RESPONSE_TOGGLED));
                drawn
            })
        }
        fn section(call, widget: *const MqWidget, body: MqCallback) {
            with(call, |ui, region| parts::section(ui, &look(widget)?, |ui| region.run(call, ui, body)).unwrap_or(Ok(())))
        }
        fn scroll(call, widget: *const MqWidget, body: MqCallback) {
            let area = egui::ScrollArea::vertical().id_salt(look(widget)?.salt()).auto_shrink(false);
            with(call, |ui, region| area.show(ui, |ui| region.run(call, ui, body)).inner)
        }
        fn side(call, widget: *const MqWidget, body: MqCallback) {
            with(call, |ui, region| parts::side(ui, &look(widget)?, |ui| region.run(call, ui, body)))
        }
        fn menu(call, widget: *const MqWidget, body: MqCallback) {
            with(call, |ui, region| {
                let (response, drawn) = parts::menu(ui, &look(widget)?, |ui| region.run(call, ui, body));
                region.added(response);
                drawn.unwrap_or(Ok(()))
            })
        }
        fn context_menu(call, body: MqCallback) {
            with(call, |_, region| {
                let last = region.last.borrow().clone();
                let shown = last.and_then(|last| egui::Popup::context_menu(&last).show(|ui| region.run(call, ui, body)));
                shown.map_or(Ok(()), |shown| shown.inner)
            })
        }
        fn rows(call, widget: *const MqWidget, count: usize, reveal: usize, body: MqIndexCallback, out: *mut MqResponse) {
            with(call, |ui, region| {
                let blank = rows::rows(ui, &look(widget)?, count, reveal, |ui, index| region.run_indexed(call, ui, body, index))?;
                put_out(out, region.added(blank));
                Ok(())
            })
        }
        fn tiles(call, widget: *const MqWidget, count: usize, body: MqIndexCallback) {
            with(call, |ui, region| rows::tiles(ui, &look(widget)?, count, |ui, index| region.run_indexed(call, ui, body, index)))
        }
        fn start_drag(call, label: MqText, value: *const MqValue) {
            let value = Option::from_abi(&value)?.ok_or(Misuse("a drag has no value"))?;
            let payload = Payload { label: text(label)?.into(), value };
            with(call, |ui, _| {
                egui::DragAndDrop::set_payload(ui.ctx(), payload);
                Ok(())
            })
        }
        fn drop_target(call, kind: MqKind, sink: MqValueSink, zone: *mut MqDropZone) {
            let accept = |value: &Value| [MQ_KIND_NONE, abi_kind(value.kind())].contains(&kind).then(|| value.clone());
            let mut dropped = None;
            with(call, |ui, region| {
                dropped = region.last.borrow().as_ref().and_then(|last| dragging::drop_target(ui, last, !zone.is_null(), accept));
                Ok(())
            })?;
            let Some((value, landed)) = dropped else { return Ok(false) };
            put_out(zone, landed);
            put_value(sink, &value);
            Ok(true)
        }
        fn key_pressed(call, shortcut: MqText) {
            let name = text(shortcut)?;
            let shortcut = shortcuts::parse(name).ok_or_else(|| Error::refused(format!("{name:?} is not a shortcut")))?;
            let mut pressed = false;
            with(call, |ui, Region { desk, window, .. }| {
                let listening = !desk.keys_taken.get() && *desk.active_tab.borrow() == *window;
                pressed = listening && shortcuts::take_presses(ui.ctx(), shortcut) > 0;
                Ok(())
            })?;
            Ok(pressed)
        }
        fn view(call, widget: *const MqWidget, body: MqCallback) {
            let (host, look, visuals) = (call.host()?, look(widget)?, RefCell::<Vec<Visual>>::default());
            call.within(&visuals).run(body)?;
            with(call, |ui, region| {
                preview::show_visuals(ui, host, &region.desk, &look, visuals.into_inner());
                Ok(())
            })
        }
        fn repaint_after(call, seconds: f64) {
            with(call, |ui, _| {
                ui.ctx().request_repaint_after_secs(seconds.max(0.0) as f32);
                Ok(())
            })
        }
    }
}
