//! Editors for references to objects and to assets.

use egui::{Button, Popup, PopupCloseBehavior, Ui, WidgetType, vec2};
use maquette_abi::{MQ_WIDGET_ERROR, MQ_WIDGET_FOCUS, MQ_WIDGET_WEAK};
use maquette_host::Host;
use maquette_model::{Id, ObjectPath, Property, Record, Text, Value, asset};

use super::dragging::drop_target;
use super::look::Look;
use super::{parts, text};
use crate::theme::{self, ROW};

const MATCHES_SHOWN: usize = 50;

/// Says whether it changed. A reference to an object that is gone stays, and is shown as broken.
pub fn object(ui: &mut Ui, host: &Host, name: &str, path: &mut Option<ObjectPath>) -> bool {
    let document = host.document();
    let (caption, icon, flags) = match path.as_ref().map(|path| (path, document.world().record(path.object()))) {
        None => ("None".into(), "link".into(), MQ_WIDGET_WEAK),
        Some((path, None)) => (format!("Missing: {path}"), "link-break".into(), MQ_WIDGET_ERROR),
        Some((_, Some(record))) => (caption(record), icon_of(host, record), 0),
    };
    let tooltip = format!("{name}: click to choose an object, or drop one here from the scene tree");
    let look = Look { text: &caption, icon: &icon, flags, tooltip: &tooltip, ..Look::default() };
    let button = Button::new(look.job())
        .truncate()
        .right_text(theme::icon("caret-down"))
        .min_size(vec2(ui.available_width(), ROW));
    let response = look.finish(ui.add(button), WidgetType::Button);
    let only_object = |value: &Value| match value {
        Value::List(items) if items.len() == 1 => items[0].to::<Id>(),
        other => other.to::<Id>(),
    };
    let dropped = drop_target(ui, &response, false, only_object).map(|(id, _)| Some(id));
    let menu = Popup::menu(&response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .width(response.rect.width().max(200.0));
    let chosen = menu.show(|ui| choose_object(ui, host, response.clicked())).and_then(|shown| shown.inner);
    dropped.or(chosen).map(|id| *path = id.map(ObjectPath::from)).is_some()
}

fn caption(record: &Record) -> String {
    if record.name().is_empty() { record.describe() } else { record.name().into() }
}

fn icon_of(host: &Host, record: &Record) -> Text {
    host.type_of(record).map_or("question".into(), |object_type| object_type.icon.clone())
}

fn choose_object(ui: &mut Ui, host: &Host, just_opened: bool) -> Option<Option<Id>> {
    let id = ui.id().with("query");
    let mut query: String = ui.data(|data| data.get_temp(id)).filter(|_| !just_opened).unwrap_or_default();
    let flags = if just_opened { MQ_WIDGET_FOCUS } else { 0 };
    text::field(ui, &Look { text: "Search objects", icon: "magnifying-glass", flags, ..Look::default() }, &mut query);
    let (document, wanted) = (host.document(), query.to_lowercase());
    ui.data_mut(|data| data.insert_temp(id, query));
    let mut chosen = parts::button(ui, &Look { text: "None", icon: "x", ..Look::default() }).clicked().then_some(None);
    egui::ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
        let mut matches =
            document.world().descendants(None).filter(|record| caption(record).to_lowercase().contains(&wanted));
        for record in matches.by_ref().take(MATCHES_SHOWN) {
            if parts::button(ui, &Look { text: &caption(record), icon: &icon_of(host, record), ..Look::default() })
                .clicked()
            {
                chosen = Some(Some(record.id));
            }
        }
        if matches.next().is_some() {
            ui.weak("Search to see more");
        }
    });
    chosen.inspect(|_| ui.close())
}

/// Says whether it changed.
pub fn asset(ui: &mut Ui, host: &Host, property: &Property, present: &mut Text) -> bool {
    let name = property.label();
    let fits =
        |reference: &str| property.asset_kind.is_empty() || host.asset_kind(reference) == Some(&property.asset_kind);
    let new = parts::row(ui, &Look { flags: maquette_abi::MQ_WIDGET_FROM_RIGHT, id: &name, ..Look::default() }, |ui| {
        let mut builtins = host.builtin_assets();
        builtins.retain(|builtin| fits(builtin));
        let list = |ui: &mut Ui| {
            let label = |builtin: &Text| Property::bool(asset::stem(builtin), false).label();
            builtins.iter().filter(|builtin| ui.button(label(builtin)).clicked()).last().cloned()
        };
        let button = Look { icon: "shapes", tooltip: "Choose a built-in shape", ..Look::default() };
        let chosen = if builtins.is_empty() { None } else { parts::menu(ui, &button, list).1 };
        let tooltip = format!("{present}\nType a path, or drop a file here from the resource browser");
        let look = Look { id: &name, text: &name, tooltip: tooltip.trim(), ..Look::default() };
        let file = present.split('#').next().and_then(|path| path.rfind('/')).map_or(0, |slash| slash + 1);
        let (response, typed) = text::abridged_draft(ui, &look, present, &present[file..]);
        let accept = |value: &Value| {
            if let Value::Asset(dropped) = value { fits(dropped).then(|| dropped.clone()) } else { None }
        };
        let dropped = drop_target(ui, &response, false, accept).map(|(reference, _)| reference);
        chosen.flatten().or(dropped).or(typed.map(|typed| typed.trim().into()))
    });
    new.map(|new| *present = new).is_some()
}
