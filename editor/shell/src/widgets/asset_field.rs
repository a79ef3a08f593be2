//! The editor for a reference to an asset.

use std::path::Path;

use egui::Ui;
use maquette_abi::MQ_WIDGET_RIGHTMOST_FIRST;
use maquette_host::Host;
use maquette_model::{Property, Text, Value, asset};

use super::chooser::{self, Choice};
use super::dragging::drop_target;
use super::editing::{Editing, MIXED};
use super::look::Look;
use super::{parts, text};

/// Says whether it changed.
pub fn edit(ui: &mut Ui, editing: &Editing<'_>, property: &Property, present: &mut Text) -> bool {
    let (host, name, kind) = (editing.host, property.label(), property.asset_kind.as_str());
    let new = parts::row(ui, &Look { flags: MQ_WIDGET_RIGHTMOST_FIRST, id: &name, ..Look::default() }, |ui| {
        let tooltip = format!("Choose {name}");
        let button = parts::small_button(ui, &Look { icon: "caret-down", tooltip: &tooltip, ..Look::default() });
        let hint = format!("Search {}s", if kind.is_empty() { "asset" } else { kind });
        let file = button.clicked().then(|| host.resolve_asset(present)).flatten();
        let listed = Value::asset(file.map_or(present.clone(), |file| file.to_string_lossy().into()));
        let chosen = chooser::show(&button, editing.desk, &hint, &listed, |query| find(host, kind, query));

        let (path, hint) = if editing.is_mixed() { ("", MIXED) } else { (present.as_str(), "None") };
        let tooltip = format!("{path}\nType a path, or drop a file here from the resource browser");
        let look = Look { id: &name, text: hint, tooltip: tooltip.trim(), ..Look::default() };
        let file = asset::split_fragment(path).0.rfind('/').map_or(0, |slash| slash + 1);
        let (response, typed) = text::abridged_draft(ui, &look, path, &path[file..]);
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name.as_str()));

        let accept = |value: &Value| match value {
            Value::Asset(dropped) if fits(host, kind, dropped) => Some(value.clone()),
            _ => None,
        };
        let dropped = drop_target(ui, &response, false, accept).map(|(asset, _)| asset);
        chosen.or(dropped).or(typed.map(|typed| Value::asset(typed.trim())))
    });
    new.as_ref().and_then(Value::as_str).map(|new| *present = new.into()).is_some()
}

fn fits(host: &Host, kind: &str, reference: &str) -> bool {
    kind.is_empty() || host.asset_kind(reference) == Some(kind)
}

fn find(host: &Host, kind: &str, query: &str) -> Vec<Choice> {
    let home = host.project_folder().unwrap_or_else(|| host.folder());
    let choice = |reference: &Text| {
        let place = Path::new(reference.as_str()).strip_prefix(&home).ok().and_then(Path::to_str).unwrap_or(reference);
        let icon = match host.asset_kind(reference) {
            Some(asset::MODEL) => "cube",
            Some(asset::IMAGE) => "image",
            Some(asset::MATERIAL) => "sphere",
            Some(asset::PREFAB) => "package",
            _ => "file",
        };
        chooser::matches(place, query).then(|| Choice {
            label: asset::stem(reference).into(),
            detail: if asset::scheme(reference).is_some() { "Built in" } else { place }.into(),
            icon: icon.into(),
            value: Value::asset(reference.clone()),
        })
    };
    let mut found: Vec<Choice> = host.assets_of_kind(kind).iter().filter_map(choice).collect();
    found.sort_by_cached_key(|choice| !choice.label.to_lowercase().starts_with(query));
    query.is_empty().then(|| Choice::none(Value::asset(""))).into_iter().chain(found).collect()
}
