//! An editor for each kind of value.

use std::collections::BTreeMap;

use egui::{Ui, vec2};
use maquette_abi::*;
use maquette_host::Host;
use maquette_model::glam::{DQuat, DVec2, DVec3, EulerRot};
use maquette_model::{Colour, Kind, Property, Text, Value};

use super::look::{Look, bit};
use super::number::Number;
use super::{parts, reference, text};
use crate::theme::{self, ROW};

/// A longer list is for its own plugin's tools, not for a row an item.
const ITEMS_SHOWN: usize = 100;

pub fn edit(ui: &mut Ui, host: &Host, property: &Property, value: &mut Value) -> MqResponse {
    let name = property.label();
    match value {
        Value::Bool(yes) => {
            let response = ui.checkbox(yes, "");
            response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, *yes, &name));
            bit(response.changed(), MQ_RESPONSE_CHANGED)
        }
        Value::Int(_) | Value::Number(_) => {
            let (range, unit) = (property.range, property.unit.as_str());
            let speed = if matches!(value, Value::Int(_)) { 0.1 } else { speed(range, value.floats().0[0]) };
            Number { name: &name, unit, range, speed, stripe: None, width: ui.available_width() }.show(ui, value)
        }
        Value::Text(present) if !property.choices.is_empty() => choice(ui, &name, &property.choices, present),
        Value::Text(present) => {
            let mut typed = present.to_string();
            let (_, bits) = text::field(ui, &Look { id: &name, ..Look::default() }, &mut typed);
            *present = typed.into();
            bits
        }
        Value::Vec2(vector) => {
            let mut numbers = vector.to_array();
            (axes(ui, &name, &property.unit, property.range, 0.02, &mut numbers), *vector = DVec2::from(numbers)).0
        }
        Value::Vec3(vector) => {
            let mut numbers = vector.to_array();
            (axes(ui, &name, &property.unit, property.range, 0.02, &mut numbers), *vector = DVec3::from(numbers)).0
        }
        Value::Quat(rotation) => degrees(ui, &name, rotation),
        Value::Colour(present) => colour(ui, &name, present),
        Value::Object(path) => bit(reference::object(ui, host, &name, path), MQ_RESPONSE_CHANGED),
        Value::Asset(present) => bit(reference::asset(ui, host, property, present), MQ_RESPONSE_CHANGED),
        Value::List(items) => {
            let mut items = items.to_vec();
            (list(ui, host, &name, &mut items), *value = Value::list(items)).0
        }
        Value::Map(entries) => map(ui, host, &name, std::sync::Arc::make_mut(entries)),
        Value::Blob(blob) => {
            let bytes: usize = blob.chunks.values().map(|chunk| chunk.len()).sum();
            ui.weak(format!("{bytes} bytes in {} chunks", blob.chunks.len()));
            0
        }
    }
}

fn speed((min, max): (f64, f64), present: f64) -> f64 {
    let by_size = (present.abs() / 200.0).max(0.01);
    if (max - min).is_normal() { ((max - min) / 300.0).min(by_size.max(0.2)) } else { by_size }
}

fn choice(ui: &mut Ui, name: &str, choices: &[Text], present: &mut Text) -> MqResponse {
    let (before, label) = (present.clone(), |choice: &str| Property::bool(choice, false).label());
    let menu = egui::ComboBox::from_id_salt(name).width(ui.available_width()).selected_text(label(present));
    let shown = menu.show_ui(ui, |ui| {
        choices.iter().for_each(|choice| drop(ui.selectable_value(present, choice.clone(), label(choice))))
    });
    ui.ctx().accesskit_node_builder(shown.response.id, |node| node.set_label(name));
    bit(*present != before, MQ_RESPONSE_CHANGED)
}

fn axes(ui: &mut Ui, name: &str, unit: &str, range: (f64, f64), speed: f64, numbers: &mut [f64]) -> MqResponse {
    const GAP: f32 = 2.0;
    let width = (ui.available_width() + GAP) / numbers.len() as f32 - GAP;
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let mut bits = 0;
        for ((number, axis), stripe) in numbers.iter_mut().zip(["X", "Y", "Z"]).zip(theme::AXES) {
            let mut value = Value::Number(*number);
            bits |= Number { name: &format!("{name} {axis}"), unit, range, speed, stripe: Some(stripe), width }
                .show(ui, &mut value);
            *number = value.floats().0[0];
        }
        bits
    });
    row.inner
}

/// Yaw about Y, then pitch about X, then roll about Z.
fn degrees(ui: &mut Ui, name: &str, rotation: &mut DQuat) -> MqResponse {
    let turned = |[x, y, z]: [f64; 3]| DQuat::from_euler(EulerRot::YXZ, y.to_radians(), x.to_radians(), z.to_radians());
    let (id, unit) = (ui.id().with(("degrees", name)), rotation.normalize());
    // Many sets of angles make one rotation. Keep the designer's while they still do, or 100° would jump to 80°.
    let typed =
        ui.data(|data| data.get_temp::<[f64; 3]>(id)).filter(|&typed| turned(typed).dot(unit).abs() > 1.0 - 1e-12);
    let mut angles = typed.unwrap_or_else(|| {
        let (y, x, z) = unit.to_euler(EulerRot::YXZ);
        [x, y, z].map(|angle| (angle.to_degrees() * 1e6).round() / 1e6)
    });
    let bits = axes(ui, name, "°", (f64::NEG_INFINITY, f64::INFINITY), 1.0, &mut angles);
    if bits & MQ_RESPONSE_CHANGED != 0 {
        *rotation =
            maquette_model::Pose { rotation: turned(angles), ..maquette_model::Pose::IDENTITY }.tidied().rotation;
        ui.data_mut(|data| data.insert_temp(id, angles));
    }
    bits
}

fn colour(ui: &mut Ui, name: &str, colour: &mut Colour) -> MqResponse {
    let before = colour.0.map(|channel| (channel * 255.0).round() as u8);
    let (id, mut bytes) = (ui.id().with(("colour", name)), before);
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size = vec2((ui.available_width() - 86.0).max(ROW), ROW);
        let swatch = ui.color_edit_button_srgba_unmultiplied(&mut bytes);
        ui.ctx().accesskit_node_builder(swatch.id, |node| node.set_label(name));
        if !swatch.changed() {
            bytes = before;
        }
        let hex: String =
            before[..if before[3] == 255 { 3 } else { 4 }].iter().map(|byte| format!("{byte:02x}")).collect();
        let (_, typed) =
            text::draft(ui, &Look { id: &format!("{name} in hex"), ..Look::default() }, &format!("#{hex}"));
        bytes = typed.and_then(|typed| from_hex(&typed)).unwrap_or(bytes);
    });
    let changed = bytes != before;
    let held =
        (changed || ui.data(|data| data.get_temp(id)) == Some(true)) && ui.input(|input| input.pointer.any_down());
    ui.data_mut(|data| data.insert_temp(id, held));
    if changed {
        *colour = Colour(bytes.map(|byte| f64::from(byte) / 255.0));
    }
    bit(changed, MQ_RESPONSE_CHANGED) | bit(held, MQ_RESPONSE_HELD)
}

fn from_hex(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some((number << 8 | 0xff).to_be_bytes()),
        8 => Some(number.to_be_bytes()),
        _ => None,
    }
}

/// One item of a list or map, with a button that removes it. Gives the edit, and whether that was clicked.
fn item(ui: &mut Ui, host: &Host, name: &str, value: &mut Value) -> (MqResponse, bool) {
    let row = ui.horizontal_top(|ui| {
        let property = Property::new(name, value.kind().blank());
        let bits = parts::column(ui, ROW + 4.0, |ui| ui.push_id(name, |ui| edit(ui, host, &property, value)).inner);
        (bits, parts::icon_button(ui, "x", &format!("Remove {name}")))
    });
    row.inner
}

fn add_menu(ui: &mut Ui, name: &str, hidden: usize) -> Option<Value> {
    if hidden > 0 {
        ui.weak(format!("and {hidden} more"));
    }
    let kinds = |ui: &mut Ui| {
        let kinds = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Blob);
        kinds.filter(|kind| ui.button(Property::bool(kind.name(), false).label()).clicked()).last()
    };
    parts::menu(ui, &Look { icon: "plus", tooltip: &format!("Add to {name}"), ..Look::default() }, kinds)
        .1?
        .map(Kind::blank)
}

fn list(ui: &mut Ui, host: &Host, name: &str, items: &mut Vec<Value>) -> MqResponse {
    let (mut bits, mut removed) = (0, None);
    for (index, value) in items.iter_mut().enumerate().take(ITEMS_SHOWN) {
        let (edited, remove) = item(ui, host, &format!("{name} {}", index + 1), value);
        (bits, removed) = (bits | edited, removed.or(remove.then_some(index)));
    }
    let (removed, added) =
        (removed.map(|index| items.remove(index)), add_menu(ui, name, items.len().saturating_sub(ITEMS_SHOWN)));
    bits |= bit(removed.is_some() || added.is_some(), MQ_RESPONSE_CHANGED);
    items.extend(added);
    bits
}

fn map(ui: &mut Ui, host: &Host, name: &str, entries: &mut BTreeMap<Text, Value>) -> MqResponse {
    let mut bits = 0;
    for key in entries.keys().take(ITEMS_SHOWN).cloned().collect::<Vec<_>>() {
        let label = format!("{name} {key}");
        let (_, renamed) = text::draft(ui, &Look { id: &format!("Name of {label}"), ..Look::default() }, &key);
        let Some(mut value) = entries.remove(&key) else { continue };
        let (edited, remove) = item(ui, host, &label, &mut value);
        let renamed = renamed.map(Text::from).filter(|renamed| !entries.contains_key(renamed));
        bits |= edited | bit(remove || renamed.is_some(), MQ_RESPONSE_CHANGED);
        if !remove {
            entries.insert(renamed.unwrap_or(key), value);
        }
    }
    let free = (1..).map(|number| Text::from(format!("key{number}"))).find(|key| !entries.contains_key(key));
    let added = free.zip(add_menu(ui, name, entries.len().saturating_sub(ITEMS_SHOWN)));
    bits |= bit(added.is_some(), MQ_RESPONSE_CHANGED);
    entries.extend(added);
    bits
}
