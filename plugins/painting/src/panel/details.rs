//! The pages for a tileset's own settings, and for a tile's.

use maquette_sdk::prelude::*;
use maquette_tiles::{Field, Grid, Source, Tile, TileId, schema};
use maquette_tiling::Scene;

use super::edits::{Edits, declared};
use super::{Page, Shown};
use crate::making::tile_record;

pub fn show_in_properties(editor: Editor<'_>, id: Id) -> Result {
    editor.select(&[id])?;
    if editor.has_command(super::PROPERTIES) { editor.run_command(super::PROPERTIES, &[]) } else { Ok(()) }
}

pub fn tileset(ui: &mut Ui<'_>, shown: Shown<'_>, edits: &mut Edits) -> Result {
    let (editor, tileset) = (ui.editor(), shown.tileset);
    let cutting = [names::NAME, "image", "tile_size", "margin", "spacing", "transparent"];
    edits.properties(ui, shown.id, if tileset.is_sheet() { &cutting } else { &cutting[..1] })?;
    if let Some(map) = shown.layer.map(|layer| layer.map).filter(|_| tileset.is_sheet()) {
        let (grid, size) = (Scene(editor).stored::<Grid>(map), tileset.tile_size);
        let offer = format!("Make the map's cells {} × {} too", size.x, size.y);
        if grid.tile_size != size && ui.button(Widget::new(&offer).id("match").icon("grid-four")).clicked() {
            editor.transact("Set tile size", || {
                editor.object(map).set("tile_size", size.to_value())?;
                let scaled = grid.pixels_per_metre * f64::from(size.x) / f64::from(grid.tile_size.x.max(1));
                editor.object(map).set("pixels_per_metre", scaled)
            })?;
        }
    }
    ui.row(Widget::default().id("tileset buttons"), |ui| {
        if ui.button(Widget::new("Done").icon("check").tooltip("Goes on to picking tiles")).clicked() {
            shown.studio.choices().page.set(Page::Paint);
        }
        if ui.button(Widget::new("More…").tooltip("Shows all of the tileset's settings in Properties")).clicked() {
            show_in_properties(editor, shown.id)?;
        }
        let shape = tileset.shape();
        super::advise(ui, &if tileset.is_sheet() { format!("{} × {} tiles", shape.x, shape.y) } else { String::new() });
        Ok(())
    })
}

/// It shows the first of the picked tiles, and a change goes to all of them.
pub fn tile(ui: &mut Ui<'_>, shown: Shown<'_>, edits: &mut Edits, first: TileId) -> Result {
    let (editor, tile) = (ui.editor(), shown.tileset.tiles.get(&first).cloned().unwrap_or_default());
    let each = |change: &dyn Fn(Object<'_>) -> Result| {
        shown.picked.iter().try_for_each(|tile| change(tile_record(editor, shown.id, *tile)?))
    };
    let heading = match shown.picked.len() {
        1 => format!("Column {}, row {}", first.place().x, first.place().y),
        count => format!("{count} tiles"),
    };
    super::advise(ui, &heading);
    let class = Property::text("class", "").help("What kind of thing it is to the game");
    edits.field(ui, &class, &tile.about.class, |new| each(&|record| record.set("class", new.clone())))?;
    let probability = declared::<Tile>("probability");
    edits.field(ui, &probability, &tile.probability, |new| each(&|record| record.set("probability", new)))?;
    let (own, old) = (Property::new("properties", Kind::Map.blank()).help("The game's own"), &tile.about.properties);
    edits.field(ui, &own, old, |new| {
        let stored = |name: &Text| schema::stored_name(schema::TILE, name);
        each(&|record| {
            let mut gone = old.keys().filter(|name| !new.contains_key(*name));
            gone.try_for_each(|name| editor.reset(&[record.id()], &stored(name)))?;
            let mut changed = new.iter().filter(|(name, value)| old.get(*name) != Some(value));
            changed.try_for_each(|(name, value)| record.set(&stored(name), value.clone()))
        })
    })?;
    if !shown.tileset.is_sheet() && ui.button(Widget::new("Remove from the tileset").icon("trash")).clicked() {
        editor.transact("Remove tiles", || each(&|record| editor.delete(&[record.id()])))?;
    }
    Ok(())
}
