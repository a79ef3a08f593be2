//! `mq.ui/1`: the widgets as C functions.

#![allow(unsafe_code)]

use std::cell::RefCell;

use maquette_abi::*;
use maquette_host::call::put_out;
use maquette_host::marks::Mark;
use maquette_host::{Error, table};
use maquette_marshal::{FromAbi, Misuse, abi_kind, put_sized, put_value, sized, text};
use maquette_model::Value;
use maquette_model::visual::Visual;

use super::look::{bit, pointer_bits};
use super::region::{Region, lend_editor, look, with};
use super::{canvas, dragging, parts, preview, rows, text as typing};
use crate::desk::Payload;
use crate::{menus, shortcuts};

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
                let shown = last.and_then(|last| crate::focus::context_menu(&last).show(|ui| region.run(call, ui, body)));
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
        fn canvas(
            call,
            widget: *const MqWidget,
            framing: *const MqFraming,
            view: *mut MqCanvasView,
            body: MqCallback,
            out: *mut MqResponse,
        ) {
            let (host, look, framing) = (call.host()?, look(widget)?, sized(framing)?);
            with(call, |ui, region| {
                let response = canvas::show(ui, host, &look, &framing, |shown| {
                    let marks = RefCell::<Vec<Mark>>::default();
                    put_sized(view, shown)?;
                    call.within(&marks).run(body)?;
                    Ok(marks.into_inner())
                })?;
                put_out(out, region.added(response));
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
