//! The editor for a reference to an object.

use egui::{Button, Key, Ui, WidgetType, vec2};
use maquette_abi::*;
use maquette_host::Host;
use maquette_model::{Id, ObjectPath, Record, Text, Value};

use super::chooser::{self, Choice};
use super::dragging::drop_target;
use super::editing::{Editing, MIXED};
use super::look::{Look, bit};
use super::parts;
use crate::desk::{Desk, Request};
use crate::tabs::VIEWPORT;
use crate::theme::{self, ROW};

/// A search stops at this many objects.
const MATCHES_SHOWN: usize = 2000;

/// The frames that a tab is given to come to the front and be drawn.
const TAB_CHANGE: u64 = 3;

/// When a pipette was taken up, and in which tab.
#[derive(Clone)]
struct Start {
    pass: u64,
    tab: Text,
}

/// Says whether it changed. A reference to an object that is gone stays, and is shown as broken.
pub fn edit(ui: &mut Ui, editing: &Editing<'_>, name: &str, path: &mut Option<ObjectPath>) -> bool {
    let row = Look { flags: MQ_WIDGET_RIGHTMOST_FIRST, id: name, ..Look::default() };
    let new = parts::row(ui, &row, |ui| pipette(ui, editing.desk, name).map(Some).or(field(ui, editing, name, path)));
    new.map(|id| *path = id.map(|id| editing.host.document().world().path_to(id))).is_some()
}

/// Gives the object that was clicked in a viewport while the button was down.
fn pipette(ui: &mut Ui, desk: &Desk, name: &str) -> Option<Id> {
    let id = ui.id().with("pipette");
    let (was_picking, tooltip) = (desk.picking.get() == Some(id), format!("Pick {name} in the viewport"));
    let look =
        Look { icon: "eyedropper", tooltip: &tooltip, flags: bit(was_picking, MQ_WIDGET_SELECTED), ..Look::default() };
    let button = parts::small_button(ui, &look);
    if button.clicked() {
        desk.picking.set((!was_picking).then_some(id));
        if !was_picking {
            let start = Start { pass: ui.ctx().cumulative_pass_nr(), tab: desk.active_tab.borrow().clone() };
            ui.data_mut(|data| data.insert_temp(id, start));
            desk.request(Request::Show(VIEWPORT.into()));
        }
    }
    if desk.picking.get() == Some(id) {
        let pass = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(id, pass));
    }
    let (_, picked) = desk.picked.get().filter(|(field, _)| *field == id)?;
    desk.picked.set(None);
    desk.picking.set(None);
    Some(picked)
}

/// Puts the pipette down on Esc, or once its field is out of sight. A field that the viewport has come in front of
/// waits, and its tab comes back afterwards.
pub fn end_abandoned_pick(ctx: &egui::Context, desk: &Desk) {
    let pass = ctx.cumulative_pass_nr();
    let is_gone = |field| ctx.data(|data| data.get_temp::<u64>(field)).is_none_or(|seen| seen + 1 < pass);
    let is_cancelled = ctx.input(|input| input.key_pressed(Key::Escape));
    if let Some(field) = desk.picking.get().or(desk.picked.get().map(|(field, _)| field)).filter(|&one| is_gone(one))
        && let Some((start, seen)) = ctx.data(|data| data.get_temp::<Start>(field).zip(data.get_temp::<u64>(field)))
        && seen < start.pass + TAB_CHANGE
    {
        if !is_cancelled && desk.picked.get().is_none() {
            return;
        }
        ctx.data_mut(|data| data.insert_temp(field, pass + TAB_CHANGE));
        desk.request(Request::Show(start.tab));
    }
    if desk.picking.get().is_some_and(|field| is_gone(field) || is_cancelled) {
        desk.picking.set(None);
    }
    if desk.picked.get().is_some_and(|(field, _)| is_gone(field)) {
        desk.picked.set(None);
    }
    if desk.picked.get().is_some() {
        ctx.request_repaint();
    }
}

fn field(ui: &mut Ui, editing: &Editing<'_>, name: &str, path: &Option<ObjectPath>) -> Option<Option<Id>> {
    let (host, document) = (editing.host, editing.host.document());
    let (caption, icon, flags) = match path.as_ref().map(|path| (path, document.world().record(path.target()))) {
        _ if editing.is_mixed() => (MIXED.into(), "link".into(), MQ_WIDGET_DIM),
        None => ("None".into(), "link".into(), MQ_WIDGET_DIM),
        Some((path, None)) => (format!("Missing: {path}"), "link-break".into(), MQ_WIDGET_ERROR),
        Some((_, Some(record))) => (caption(record), icon_of(host, record), 0),
    };
    let tooltip = format!("{name}: click to choose an object, or drop one here from the scene tree");
    let look = Look { text: &caption, icon: &icon, flags, tooltip: &tooltip, ..Look::default() };
    let button = Button::new(look.job()).truncate().right_text(theme::icon("caret-down"));
    let size = vec2(ui.available_width(), ROW);
    let inside = |ui: &mut Ui| ui.add(button.min_size(size));
    let response = look.finish(parts::column(ui, 0.0, inside), WidgetType::Button);
    let only_object = |value: &Value| match value {
        Value::List(items) if items.len() == 1 => items[0].to::<Id>(),
        other => other.to::<Id>(),
    };
    let dropped = drop_target(ui, &response, false, only_object).map(|(id, _)| Some(id));
    let present = Value::Object(path.as_ref().map(|path| path.target().into()));
    let chosen = chooser::show(&response, editing.desk, "Search objects", &present, |query| find(host, query));
    dropped.or(chosen.map(|chosen| chosen.to()))
}

fn caption(record: &Record) -> String {
    if record.name().is_empty() { record.describe() } else { record.name().into() }
}

fn icon_of(host: &Host, record: &Record) -> Text {
    host.type_of(record).map_or("question".into(), |object_type| object_type.icon.clone())
}

fn find(host: &Host, query: &str) -> Vec<Choice> {
    let document = host.document();
    let choice = |record: &Record| {
        let kind = host.type_of(record).map_or(record.type_id.to_string(), |one| one.label.to_string());
        let label = caption(record);
        chooser::matches(&format!("{label} {kind}"), query).then(|| {
            let parent = record.parent.and_then(|parent| document.world().record(parent));
            let detail = parent.map_or(kind.clone(), |parent| format!("{kind} in {}", caption(parent)));
            Choice { label, detail, icon: icon_of(host, record), value: record.id.into() }
        })
    };
    let objects = document.world().descendants(None).filter_map(choice).take(MATCHES_SHOWN);
    query.is_empty().then(|| Choice::none(Value::Object(None))).into_iter().chain(objects).collect()
}
