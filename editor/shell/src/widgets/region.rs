//! The part of a window that a plugin is drawing in, and the way in and out of its functions.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use egui::{Response, Ui};
use maquette_abi::*;
use maquette_host::call::{Call, put_out};
use maquette_host::{Host, Result, Window};
use maquette_marshal::{FromAbi, Misuse, colour_or_none, put_sized, put_value, sized, text};
use maquette_model::{Property, Text, Value};

use super::editing::Editing;
use super::look::{Look, pointer_bits};
use super::value;
use crate::desk::Desk;
use crate::theme;

/// The scope of a window's `draw`, or of one container in it.
pub struct Region {
    /// Taken while a widget is using it, so that a container's body cannot reach it through the outer context.
    ui: Cell<Option<NonNull<Ui>>>,
    pub desk: Rc<Desk>,
    pub window: Text,
    /// The last widget that was added.
    pub last: RefCell<Option<Response>>,
    /// How many buttons have been put inside it.
    pub buttons: Cell<usize>,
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
    pub unsafe fn run_indexed(&self, call: &Call<'_>, ui: &mut Ui, body: MqIndexCallback, index: usize) -> Result {
        let function = body.call.ok_or(Misuse("a callback has no function"))?;
        // SAFETY: promised by the caller.
        self.enter(call, ui, |call| call.invoke(|ctx| unsafe { function(body.user, ctx, index) }))
    }

    /// Makes `response` the last widget, and gives its bits.
    pub fn added(&self, response: Response) -> MqResponse {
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
pub unsafe fn lend_editor(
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
        let room = |width| {
            egui::Rect::from_min_size(ui.available_rect_before_wrap().min, egui::vec2(width, ui.available_height()))
        };
        let builder = egui::UiBuilder { max_rect: look.width.map(room), ..builder };
        let editing = Editing::new(call.host()?, &region.desk, mixed);
        let shown = ui.scope_builder(builder, |ui| edit_values(ui, &editing, &region.window, &property, &mut edited));
        if shown.inner & MQ_RESPONSE_CHANGED != 0 {
            put_value(sink, &edited);
        }
        if !adjustment.is_null() {
            put_sized(adjustment, editing.adjustment())?;
        }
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
pub unsafe fn look<'a>(widget: *const MqWidget) -> Result<Look<'a>> {
    // SAFETY: promised by the caller.
    unsafe {
        let abi = sized(widget)?;
        Ok(Look {
            flags: abi.flags,
            id: text(abi.id)?,
            text: text(abi.text)?,
            icon: text(abi.icon)?,
            tooltip: text(abi.tooltip)?,
            colour: colour_or_none(abi.colour).map(theme::ink),
            depth: abi.depth,
            width: Some(abi.width).filter(|width| (1.0..1e5).contains(width)),
            buttons: abi.buttons,
        })
    }
}
