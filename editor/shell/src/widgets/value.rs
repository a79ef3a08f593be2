//! An editor for each kind of value.

use std::collections::BTreeMap;

use egui::{ComboBox, RichText, Ui, vec2};
use maquette_abi::*;
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Adjustment, Colour, Kind, Property, Text, Value};

use super::editing::{Editing, MIXED};
use super::look::{Look, bit};
use super::number::Number;
use super::{asset_field, parts, reference, text};
use crate::theme::ROW;

/// A longer list is for its own plugin's tools, not for a row an item.
const ITEMS_SHOWN: usize = 100;

pub fn edit(ui: &mut Ui, editing: &Editing<'_>, property: &Property, value: &mut Value) -> MqResponse {
    let (name, mixed) = (property.label(), editing.is_mixed());
    let (range, unit, width) = (property.range, property.unit.as_str(), ui.available_width());
    let number = Number { editing, name: &name, unit, range, speed: 0.02, axis: None, width };
    match value {
        Value::Bool(yes) => {
            *yes &= !mixed;
            let edge = (1.0, crate::theme::weak().gamma_multiply(0.6)).into();
            let usual = std::mem::replace(&mut ui.visuals_mut().widgets.inactive.bg_stroke, edge);
            let response = ui.add(egui::Checkbox::new(yes, "").indeterminate(mixed));
            ui.visuals_mut().widgets.inactive.bg_stroke = usual;
            response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, *yes, &name));
            bit(response.changed(), MQ_RESPONSE_CHANGED)
        }
        Value::Int(_) => Number { speed: 0.1, ..number }.show(ui, value),
        Value::Number(present) => Number { speed: speed(range, *present), ..number }.show(ui, value),
        Value::Text(present) if !property.choices.is_empty() => choice(ui, &name, &property.choices, present, mixed),
        Value::Text(present) => {
            let (mut typed, hint) = if mixed { (String::new(), MIXED) } else { (present.to_string(), "") };
            let (response, bits) = text::field(ui, &Look { id: &name, text: hint, ..Look::default() }, &mut typed);
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name.as_str()));
            *present = typed.into();
            bits
        }
        Value::Vec2(vector) => axes(ui, &number, vector.as_mut()),
        Value::Vec3(vector) => axes(ui, &number, vector.as_mut()),
        Value::Quat(rotation) => degrees(
            ui,
            &Number { unit: "°", range: (f64::NEG_INFINITY, f64::INFINITY), speed: 1.0, ..number },
            rotation,
        ),
        Value::Colour(present) => colour(ui, editing, &name, present),
        Value::Object(path) => bit(reference::edit(ui, editing, &name, path), MQ_RESPONSE_CHANGED),
        Value::Asset(present) => bit(asset_field::edit(ui, editing, property, present), MQ_RESPONSE_CHANGED),
        Value::List(items) => {
            editing.note_if_mixed(ui);
            let mut items = items.to_vec();
            (list(ui, &editing.inner(), &name, &mut items), *value = Value::list(items)).0
        }
        Value::Map(entries) => {
            editing.note_if_mixed(ui);
            map(ui, &editing.inner(), &name, std::sync::Arc::make_mut(entries))
        }
        Value::Blob(blob) => {
            let bytes = blob.chunks.byte_len();
            ui.weak(format!("{bytes} bytes in {} chunks", blob.chunks.len()));
            0
        }
    }
}

fn speed((min, max): (f64, f64), present: f64) -> f64 {
    let by_size = (present.abs() / 200.0).max(0.01);
    if (max - min).is_normal() { ((max - min) / 300.0).min(by_size.max(0.2)) } else { by_size }
}

fn choice(ui: &mut Ui, name: &str, choices: &[Text], present: &mut Text, mixed: bool) -> MqResponse {
    let (before, label) = ((!mixed).then(|| present.clone()), |choice: &str| Property::bool(choice, false).label());
    let caption = if mixed { RichText::new(MIXED).weak() } else { label(present).into() };
    let (menu, mut chosen) = (ComboBox::from_id_salt(name).width(ui.available_width()), before.clone());
    let shown = menu.selected_text(caption).show_ui(ui, |ui| {
        choices.iter().for_each(|choice| drop(ui.selectable_value(&mut chosen, Some(choice.clone()), label(choice))))
    });
    ui.ctx().accesskit_node_builder(shown.response.id, |node| node.set_label(name));
    let changed = chosen != before;
    bit(chosen.filter(|_| changed).map(|chosen| *present = chosen).is_some(), MQ_RESPONSE_CHANGED)
}

/// A field for each number, in the room of `whole`.
fn axes(ui: &mut Ui, whole: &Number<'_>, numbers: &mut [f64]) -> MqResponse {
    const GAP: f32 = 2.0;
    let width = (whole.width + GAP) / numbers.len() as f32 - GAP;
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let mut bits = 0;
        for (axis, (number, letter)) in numbers.iter_mut().zip(["X", "Y", "Z"]).enumerate() {
            let (name, mut value) = (format!("{} {letter}", whole.name), Value::Number(*number));
            bits |= Number { name: &name, axis: Some(axis), width, ..*whole }.show(ui, &mut value);
            *number = value.floats().0[0];
        }
        bits
    });
    row.inner
}

fn degrees(ui: &mut Ui, whole: &Number<'_>, rotation: &mut DQuat) -> MqResponse {
    let (id, unit) = (ui.id().with(("degrees", whole.name)), rotation.normalize());
    // Many sets of angles make one rotation. Keep the designer's while they still do, or 100° would jump to 80°.
    let still_fits = |typed: &DVec3| Adjustment::rotation(*typed).normalize().dot(unit).abs() > 1.0 - 1e-12;
    let mut angles = ui.data(|data| data.get_temp(id)).filter(still_fits).unwrap_or_else(|| Adjustment::degrees(unit));
    let bits = axes(ui, whole, angles.as_mut());
    if bits & MQ_RESPONSE_CHANGED != 0 {
        *rotation = Adjustment::rotation(angles);
        ui.data_mut(|data| data.insert_temp(id, angles));
    }
    bits
}

fn colour(ui: &mut Ui, editing: &Editing<'_>, name: &str, colour: &mut Colour) -> MqResponse {
    let before = colour.0.map(|channel| (channel * 255.0).round() as u8);
    let (id, mut bytes) = (ui.id().with(("colour", name)), before);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().interact_size = vec2((ui.available_width() - 86.0).max(ROW), ROW);
        let picker = egui::LayerId::new(egui::Order::Foreground, ui.auto_id_with("popup"));
        let swatch = ui.color_edit_button_srgba_unmultiplied(&mut bytes).on_hover_text("Choose a colour");
        name_picker(ui.ctx(), picker);
        ui.ctx().accesskit_node_builder(swatch.id, |node| node.set_label(name));
        if !swatch.changed() {
            bytes = before;
        }
        let hex: String =
            before[..if before[3] == 255 { 3 } else { 4 }].iter().map(|byte| format!("{byte:02x}")).collect();
        let (hex, hint) = if editing.is_mixed() { (String::new(), MIXED) } else { (format!("#{hex}"), "") };
        let label = format!("{name} in hex");
        let (field, typed) = text::draft(ui, &Look { id: &label, text: hint, ..Look::default() }, &hex);
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(label));
        let refusal = |typed| format!("{name} was not set to {typed:?}: type six or eight hex digits, such as #ff8000");
        editing.host.console().report(typed.map(|typed| from_hex(&typed).ok_or_else(|| refusal(typed))).transpose())?
    });
    bytes = row.inner.unwrap_or(bytes);
    let changed = bytes != before || (editing.is_mixed() && row.inner.is_some());
    let held =
        (changed || ui.data(|data| data.get_temp(id)) == Some(true)) && ui.input(|input| input.pointer.any_down());
    ui.data_mut(|data| data.insert_temp(id, held));
    if changed {
        *colour = Colour(bytes.map(|byte| f64::from(byte) / 255.0));
    }
    bit(changed, MQ_RESPONSE_CHANGED) | bit(held, MQ_RESPONSE_HELD)
}

/// egui names few of its colour picker's controls. One that adds its colour has no opacity.
fn name_picker(ctx: &egui::Context, layer: egui::LayerId) {
    const NAMES: &str = "Bytes or fractions,Copy,Red,Green,Blue,Opacity,Normal,Additive,Shade,Hue,Opacity";
    let controls = crate::captions::controls(ctx, layer);
    let has_opacity = controls.len() == NAMES.split(',').count();
    for (control, name) in controls.iter().zip(NAMES.split(',').filter(|&name| has_opacity || name != "Opacity")) {
        ctx.accesskit_node_builder(control.id, |node| node.set_label(name));
    }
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
fn item(ui: &mut Ui, editing: &Editing<'_>, name: &str, value: &mut Value) -> (MqResponse, bool) {
    let row = ui.horizontal_top(|ui| {
        let property = Property::new(name, value.kind().blank());
        let bits = parts::column(ui, ROW + 4.0, |ui| ui.push_id(name, |ui| edit(ui, editing, &property, value)).inner);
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

fn list(ui: &mut Ui, editing: &Editing<'_>, name: &str, items: &mut Vec<Value>) -> MqResponse {
    let (mut bits, mut removed) = (0, None);
    for (index, value) in items.iter_mut().enumerate().take(ITEMS_SHOWN) {
        let (edited, remove) = item(ui, editing, &format!("{name} {}", index + 1), value);
        (bits, removed) = (bits | edited, removed.or(remove.then_some(index)));
    }
    let (removed, added) =
        (removed.map(|index| items.remove(index)), add_menu(ui, name, items.len().saturating_sub(ITEMS_SHOWN)));
    bits |= bit(removed.is_some() || added.is_some(), MQ_RESPONSE_CHANGED);
    items.extend(added);
    bits
}

fn map(ui: &mut Ui, editing: &Editing<'_>, name: &str, entries: &mut BTreeMap<Text, Value>) -> MqResponse {
    let mut bits = 0;
    for key in entries.keys().take(ITEMS_SHOWN).cloned().collect::<Vec<_>>() {
        let label = format!("{name} {key}");
        let (_, renamed) = text::draft(ui, &Look { id: &format!("Name of {label}"), ..Look::default() }, &key);
        let Some(mut value) = entries.remove(&key) else { continue };
        let (edited, remove) = item(ui, editing, &label, &mut value);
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
