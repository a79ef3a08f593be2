//! A window for the data files. An edit replaces one value in the file's text, so comments stay, and can be undone.

use std::ops::Range;

use maquette_sdk::prelude::*;
use skirmish_rules::Rules;
use skirmish_rules::data::{FILES, Role};
use toml::de::{DeTable, DeValue};

use crate::library::{self, Library};

const PAGES: [&str; 7] = ["Units", "Buildings", "Resources", "Weapons", "Armour", "Abilities", "AI"];
/// The widths of a column of names, and of one of numbers.
const WIDE: f32 = 92.0;
const NARROW: f32 = 54.0;

/// A value that can be edited, and where it is in the text.
struct Cell {
    key: String,
    span: Range<usize>,
    value: Value,
}

#[derive(Default)]
struct Window {
    page: usize,
    /// The cell that is being dragged or typed in, by where it starts, and its value so far.
    held: Option<(usize, Value)>,
}

pub fn register(plugin: &mut Plugin, library: &Library) {
    let (library, mut window) = (library.clone(), Window::default());
    plugin.window("skirmish.data", "Game data", move |ui| window.draw(ui, &library)).icon("table").place(Place::Bottom);
}

impl Window {
    fn draw(&mut self, ui: &mut Ui<'_>, library: &Library) -> Result {
        let (editor, data) = (ui.editor(), library.data(ui.editor()).ok());
        ui.row("pages", |ui| {
            for (page, title) in PAGES.into_iter().enumerate() {
                if ui.button(Widget::new(title).selected(page == self.page)).clicked() {
                    *self = Self { page, held: None };
                }
            }
            ui.label(Widget::new(FILES[self.page]).dim(true));
            Ok(())
        })?;
        library.mistake().inspect(|mistake| ui.label(Widget::new(mistake).error(true)));
        let Some((data, (path, mut text))) = data.zip(library::file(editor, FILES[self.page]).ok()) else {
            return Ok(());
        };
        let (rows, mut edit) = (rows(&text, &data.rules), None);
        ui.scroll("entries", |ui| self.table(ui, &rows, &data.rules, &mut edit))?;
        if let Some((span, value)) = edit {
            text.replace_range(span, &spelled(&value));
            editor.transact("Change game data", || editor.write_file(&path, Some(text.as_bytes())))?;
            library.read_again(editor);
        }
        Ok(())
    }

    fn table(
        &mut self,
        ui: &mut Ui<'_>,
        rows: &[(String, Vec<Cell>)],
        rules: &Rules,
        edit: &mut Option<(Range<usize>, Value)>,
    ) -> Result {
        let mut columns: Vec<&str> = Vec::new();
        for cell in rows.iter().flat_map(|(_, cells)| cells) {
            columns.extend((!columns.contains(&cell.key.as_str())).then_some(cell.key.as_str()));
        }
        ui.row("heading", |ui| {
            ui.label(Widget::new("").width(WIDE));
            columns.iter().for_each(|key| ui.label(Widget::new(key).tooltip(key).dim(true).width(width(rules, key))));
            Ok(())
        })?;
        rows.iter().try_for_each(|(name, cells)| {
            ui.row(name.as_str(), |ui| {
                let blows = first_blow(rules, name).filter(|_| self.page == 0).unwrap_or_default();
                ui.label(Widget::new(name).tooltip(&blows).strong(true).width(WIDE));
                for &column in &columns {
                    match cells.iter().find(|cell| cell.key == column) {
                        Some(cell) => *edit = edit.take().or(self.cell(ui, name, cell, rules)),
                        None => ui.label(Widget::new("").width(width(rules, column))),
                    }
                }
                Ok(())
            })
        })
    }

    /// Gives an edit once it is finished.
    fn cell(&mut self, ui: &mut Ui<'_>, entry: &str, cell: &Cell, rules: &Rules) -> Option<(Range<usize>, Value)> {
        let held = self.held.take_if(|(at, _)| *at == cell.span.start);
        let mut value = held.map_or(cell.value.clone(), |(_, value)| value);
        let name = format!("{entry}_{}", cell.key);
        let property = match choices(rules, &cell.key) {
            Some(names) => Property::choice(&name, &names),
            None if cell.key == "priority" => Property::new(&name, cell.value.clone()),
            None => Property::new(&name, cell.value.clone()).at_least(0.0),
        };
        let response = ui.value_editor(Widget::new(&name).width(width(rules, &cell.key)), &property, &mut value);
        if response.held() {
            self.held = Some((cell.span.start, value));
            return None;
        }
        (value != cell.value && !response.cancelled()).then(|| (cell.span.clone(), value))
    }
}

fn width(rules: &Rules, key: &str) -> f32 {
    if choices(rules, key).is_some() { WIDE } else { NARROW }
}

/// What a key may name, if it names something.
fn choices<'a>(rules: &'a Rules, key: &str) -> Option<Vec<&'a str>> {
    Some(match key {
        "weapon" => rules.weapons.names().collect(),
        "armour" => rules.armour.names().collect(),
        "ability" | "then" => rules.abilities.names().collect(),
        "deals" => vec!["blade", "arrow", "magic"],
        _ => return None,
    })
}

/// Each entry of a file with its numbers and links, in the order that they are written.
fn rows(text: &str, rules: &Rules) -> Vec<(String, Vec<Cell>)> {
    let Ok(file) = DeTable::parse(text) else { return Vec::new() };
    let mut entries: Vec<_> = file.get_ref().iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    let cells = |table: &DeTable<'_>| {
        let cells = table.iter().filter_map(|(key, value)| {
            let (key, span) = (key.get_ref().to_string(), value.span());
            let value = match value.get_ref() {
                DeValue::Integer(whole)
                    if ["cost", "wood", "population", "size", "priority"].contains(&key.as_str()) =>
                {
                    Value::Int(i64::from_str_radix(whole.as_str(), whole.radix()).ok()?)
                }
                DeValue::Integer(whole) => {
                    Value::Number(i64::from_str_radix(whole.as_str(), whole.radix()).ok()? as f64)
                }
                DeValue::Float(number) => Value::Number(number.as_str().parse().ok().filter(|n: &f64| n.is_finite())?),
                DeValue::String(name) if choices(rules, &key).is_some() => name.as_ref().into(),
                _ => return None,
            };
            Some(Cell { key, span, value })
        });
        let mut cells: Vec<_> = cells.filter(|cell| !["height", "scale"].contains(&cell.key.as_str())).collect();
        cells.sort_by_key(|cell| cell.span.start);
        cells
    };
    entries
        .into_iter()
        .filter_map(|(name, entry)| Some((name.get_ref().to_string(), cells(entry.get_ref().as_table()?))))
        .collect()
}

fn spelled(value: &Value) -> String {
    match value {
        Value::Int(whole) => whole.to_string(),
        Value::Number(number) => ((number * 1000.0).round() / 1000.0).to_string(),
        other => toml::Value::from(other.as_str().unwrap_or_default()).to_string(),
    }
}

/// What a unit's first blow does to each other unit, after armour.
fn first_blow(rules: &Rules, unit: &str) -> Option<String> {
    let weapon = rules.weapon_of(rules.kinds.find(unit)?)?;
    let damage = weapon.damage * rules.abilities[weapon.ability.index].power;
    let against = |kind| format!("{} {:.0}", rules.kinds.name(kind), rules.damage_to(kind, damage, weapon.deals));
    Some(format!(
        "Its first blow takes from: {}",
        rules.kinds_of(Role::Unit).map(against).collect::<Vec<_>>().join(", ")
    ))
}
