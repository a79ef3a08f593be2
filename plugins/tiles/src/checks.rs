//! What `info` and the list of problems say of tile maps.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;
use maquette_sdk::fingerprint;
use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Cell, Slot, Source, Sprite, TileId, Tileset, schema};
use maquette_tiling::{Look, Scene, tileset};

use crate::cell_layer::{Known, all_chunks, visit};
use crate::palette::Palette;

pub fn register(plugin: &mut Plugin) {
    plugin.check("tiles.range", |editor| {
        for id in editor.descendants(None) {
            warnings(editor.object(id))
                .into_iter()
                .try_for_each(|warning| editor.report(Level::Warning, Some(id), warning))?;
        }
        Ok(())
    });
}

/// The value of [`names::SUMMARY`].
pub fn summary(object: Object<'_>) -> Value {
    let mut entries = vec![("warnings", Value::list(warnings(object)))];
    if Scene(object.editor()).is(object.id(), schema::TILE_LAYER) {
        entries.push(("tile_layers", Value::map([("cells", Value::Int(census(object).cells))])));
    }
    Value::map(entries)
}

fn warnings(object: Object<'_>) -> Vec<String> {
    let (editor, scene) = (object.editor(), Scene(object.editor()));
    match scene.type_of(object.id()).as_deref() {
        Some(schema::TILE_LAYER | schema::OBSTRUCTIONS) => {
            let palette = Palette::of(editor, scene.map_of(object.id()));
            let describe = |(at, cell, count): (IVec2, Cell, usize)| {
                let cells = if count == 1 {
                    format!("the cell at {at} holds")
                } else {
                    format!("{count} cells, such as that at {at}, hold")
                };
                match palette.tileset(cell) {
                    Some(tileset) => format!("{cells} {}", out_of_range(tileset, cell.tile())),
                    None => format!("{cells} a tile that is out of range of every tileset, and drawn as a placeholder"),
                }
            };
            census(object).strays.into_values().map(describe).collect()
        }
        Some(schema::SPRITE) => {
            let sprite: Sprite = scene.stored(object.id());
            match sprite.tileset.map(|id| tileset(editor, id)) {
                Some(tileset) if lacks(&tileset, sprite.tile) => {
                    vec![format!("it shows {}", out_of_range(&tileset, sprite.tile))]
                }
                None if sprite.image.0.is_empty() => {
                    vec!["it has no tileset or image, and is drawn as a placeholder".into()]
                }
                _ => Vec::new(),
            }
        }
        Some(schema::TILESET) => {
            let tileset = tileset(editor, object.id());
            let frames = tileset.tiles.values().flat_map(|tile| &tile.frames).map(|frame| frame.tile);
            let mut used = frames.chain(tileset.strands.iter().flat_map(|strand| [strand.first, strand.last]));
            let stray = used.find(|tile| lacks(&tileset, *tile));
            let stray = stray.map(|tile| format!("an animation has {}", out_of_range(&tileset, tile)));
            let too_large = tileset.shape().cmpgt(TileId::SHEET).any().then(|| {
                format!(
                    "only the first {} columns and {} rows of a sheet can be used",
                    TileId::SHEET.x,
                    TileId::SHEET.y
                )
            });
            stray.into_iter().chain(too_large).collect()
        }
        _ => Vec::new(),
    }
}

/// A sheet whose size has never been known lacks nothing: its image is missing, which is reported as such.
fn lacks(tileset: &Tileset, tile: TileId) -> bool {
    tileset.picture(tile).is_none() && !(tileset.is_sheet() && tileset.image_size.min_element() == 0)
}

fn out_of_range(tileset: &Tileset, tile: TileId) -> String {
    let tile = match tile {
        // Readers put it for any number that a cell cannot hold.
        TileId::LAST => "a tile".into(),
        _ if tileset.is_sheet() => format!("the tile {}", tile.place()),
        _ => format!("the tile {}", tile.0),
    };
    format!("{tile}, which is out of range of the tileset {:?}, and drawn as a placeholder", tileset.about.name)
}

#[derive(Default)]
struct Census {
    cells: i64,
    /// For each slot with tiles out of range: one such cell, and how many there are.
    strays: BTreeMap<Slot, (IVec2, Cell, usize)>,
}

impl Census {
    fn add_strays(&mut self, (at, cell, count): (IVec2, Cell, usize)) {
        self.strays.entry(cell.slot()).or_insert((at, cell, 0)).2 += count;
    }
}

fn census(layer: Object<'_>) -> Census {
    thread_local!(static CHUNKS: Known<Rc<Census>> = Known::new());
    let (look, holds_numbers) = (Look::of(layer), Scene(layer.editor()).is(layer.id(), schema::OBSTRUCTIONS));
    let (palette, mut verdicts) = (Palette::of(layer.editor(), look.map), HashMap::<Cell, bool>::default());
    let is_stray = |cell: Cell| match palette.tileset(cell) {
        Some(tileset) => lacks(tileset, cell.tile()),
        None => !(holds_numbers && cell.slot() == Slot(0)),
    };
    let (version, mut whole) =
        (fingerprint((palette.version, holds_numbers, look.grid.size, look.grid.infinite)), Census::default());
    for (key, stamp) in all_chunks(layer, &look.grid) {
        let count = || {
            let mut chunk = Census::default();
            visit(layer, &look.grid, key, |at, cell| {
                chunk.cells += 1;
                if *verdicts.entry(cell).or_insert_with(|| is_stray(cell)) {
                    chunk.add_strays((at, cell, 1));
                }
            });
            Rc::new(chunk)
        };
        let chunk = CHUNKS.with(|known| known.get(fingerprint((key, stamp, version)), count));
        whole.cells += chunk.cells;
        chunk.strays.values().for_each(|strays| whole.add_strays(*strays));
    }
    whole
}
