//! The page for terrains: their sets, and choosing one to paint with.

use maquette_sdk::prelude::*;
use maquette_tiles::{Field, Terrain, TerrainKind, TerrainSet, schema};

use super::edits::{Edits, declared};
use super::{Shown, advise, bar, brief, icon_button};
use crate::making::{create, next_colour, unused_name};

/// Each with its label and what it is for.
const KINDS: [(TerrainKind, &str, &str); 3] = [
    (TerrainKind::Corner, "Corner set", "For areas, such as grass and water. Two terrains take 16 tiles"),
    (TerrainKind::Edge, "Edge set", "For lines, such as roads and fences. One takes 15 tiles"),
    (TerrainKind::Mixed, "Mixed set", "Corners and edges, as in a set of 47 blobs"),
];
/// More terrains than this are listed in a menu.
const MOST_ROWS: usize = 6;

/// A terrain set of the tileset, and one of its terrains, or 0 if it has none.
#[derive(Clone, Copy)]
pub struct Chosen<'a> {
    pub id: Id,
    pub set: &'a TerrainSet,
    pub terrain: u8,
}

pub fn chosen(shown: Shown<'_>) -> Option<Chosen<'_>> {
    let wanted = shown.studio.choices().terrain.get();
    let set = shown.tileset.terrain_sets.iter().min_by_key(|set| set.about.id != wanted.map(|(id, _)| id))?;
    let terrain = wanted.filter(|(id, _)| Some(*id) == set.about.id).map_or(1, |(_, terrain)| terrain.max(1));
    Some(Chosen { id: set.about.id?, set, terrain: terrain.min(set.terrains.len().min(255) as u8) })
}

fn new_terrain(count: usize) -> Terrain {
    Terrain { name: format!("Terrain {}", count + 1).into(), colour: next_colour(count), ..Terrain::default() }
}

fn adders(ui: &mut Ui<'_>, shown: Shown<'_>) -> Result {
    let editor = ui.editor();
    for (kind, label, help) in KINDS {
        if ui.button(Widget::new(label).tooltip(help)).clicked() {
            let name = unused_name(editor, label, editor.children(Some(shown.id)).into_iter());
            let set = TerrainSet { kind, terrains: vec![new_terrain(0)], ..TerrainSet::default() };
            let id = editor
                .transact("Add terrain set", || create(editor, schema::TERRAIN_SET, Some(shown.id), &name, &set))?;
            shown.studio.choices().terrain.set(Some((id, 1)));
        }
    }
    Ok(())
}

pub fn show(ui: &mut Ui<'_>, shown: Shown<'_>, edits: &mut Edits) -> Result {
    let (editor, choices) = (ui.editor(), shown.studio.choices());
    let Some(Chosen { id, set, terrain }) = chosen(shown) else {
        advise(ui, "A terrain chooses the tiles that join it up. Add a set of them, and then mark its tiles.");
        return ui.row(Widget::default().id("kinds"), |ui| adders(ui, shown));
    };
    let sets = |ui: &mut Ui<'_>| {
        for (other, name) in shown.tileset.terrain_sets.iter().filter_map(|set| Some((set.about.id?, &set.about.name)))
        {
            if ui.button(Widget::new(&brief(name)).id(&other.to_string()).selected(other == id)).clicked() {
                choices.terrain.set(Some((other, 1)));
            }
        }
        ui.separator();
        ui.menu(Widget::new("Add a set").icon("plus"), |ui| adders(ui, shown))?;
        let deleted = ui.button(Widget::new("Delete this set").icon("trash")).clicked();
        if deleted { editor.transact("Delete terrain set", || editor.delete(&[id])) } else { Ok(()) }
    };
    let write = |terrains: Vec<Terrain>| editor.object(id).set("terrains", terrains.to_value());
    let buttons = |ui: &mut Ui<'_>| {
        if icon_button(ui, "trash", "Delete the terrain", terrain > 0) {
            editor.transact("Delete terrain", || delete(editor.object(id), set.clone(), terrain))?;
        }
        if icon_button(ui, "plus", "Add a terrain", set.terrains.len() < 255) {
            let count = set.terrains.len();
            editor.transact("Add terrain", || write([set.terrains.clone(), vec![new_terrain(count)]].concat()))?;
            choices.terrain.set(Some((id, count as u8 + 1)));
        }
        Ok(())
    };
    bar(
        ui,
        "sets",
        |ui| ui.menu(Widget::new(&brief(&set.about.name)).id("sets").tooltip("Terrain sets"), sets),
        buttons,
    )?;
    let Some(index) = usize::from(terrain).checked_sub(1) else {
        advise(ui, "This set has no terrains. Add one with +.");
        return Ok(());
    };
    list(ui, shown, Chosen { id, set, terrain })?;
    let changed = |new: Terrain| {
        let mut terrains = set.terrains.clone();
        terrains[index] = new;
        write(terrains)
    };
    let present = &set.terrains[index];
    edits
        .field(ui, &declared::<Terrain>("name"), &present.name, |name| changed(Terrain { name, ..present.clone() }))?;
    edits.field(ui, &declared::<Terrain>("colour"), &present.colour, |colour| {
        changed(Terrain { colour, ..present.clone() })
    })?;
    advise(
        ui,
        "Drag over the tiles below to mark where they show it. Ctrl marks whole tiles, and the right button clears.",
    );
    Ok(())
}

fn list(ui: &mut Ui<'_>, shown: Shown<'_>, Chosen { id, set, terrain }: Chosen<'_>) -> Result {
    let in_menu = set.terrains.len() > MOST_ROWS;
    let rows = |ui: &mut Ui<'_>| {
        for (one, number) in set.terrains.iter().zip(1..=u8::MAX) {
            let (name, key) = (brief(&one.name), number.to_string());
            let look = Widget::new(&name).id(&key).icon("square-half").colour(one.colour).selected(number == terrain);
            if (if in_menu { ui.button(look) } else { ui.item(look) }).clicked() {
                shown.studio.choices().terrain.set(Some((id, number)));
                take_up(ui.editor(), shown)?;
            }
        }
        Ok(())
    };
    let name = brief(&set.terrains[usize::from(terrain) - 1].name);
    if in_menu { ui.menu(Widget::new(&name).id("terrains"), rows) } else { rows(ui) }
}

pub fn take_up(editor: Editor<'_>, shown: Shown<'_>) -> Result {
    if !shown.studio.choices().uses_terrain.replace(true) {
        shown.studio.mode.take();
    }
    if shown.layer.is_some() { shown.studio.start_painting(editor) } else { Ok(()) }
}

/// The terrains after it move up, and their marks with them.
fn delete(record: Object<'_>, mut set: TerrainSet, terrain: u8) -> Result {
    set.terrains.remove(usize::from(terrain) - 1);
    for mark in set.marks.values_mut().flatten() {
        *mark = if *mark == terrain { 0 } else { *mark - u8::from(*mark > terrain) };
    }
    set.marks.retain(|_, marks| *marks != [0; 8]);
    record.set("terrains", set.terrains.to_value())?;
    record.set("marks", set.marks.to_value())
}
