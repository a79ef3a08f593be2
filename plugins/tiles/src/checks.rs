//! What `info` and the list of problems say of tile maps.

use std::rc::Rc;

use foldhash::HashMap;
use maquette_sdk::fingerprint;
use maquette_sdk::prelude::*;
use maquette_tiles::{Cell, Slot, Source, Sprite, Strays, TileId, schema};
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
            census(object).strays.warnings(|cell| palette.tileset(cell))
        }
        Some(schema::SPRITE) => {
            let sprite: Sprite = scene.stored(object.id());
            match sprite.tileset.map(|id| tileset(editor, id)) {
                Some(tileset) => Vec::from_iter(tileset.sprite_warning(sprite.tile)),
                None if sprite.image.0.is_empty() => {
                    vec!["it has no tileset or image, and is drawn as a placeholder".into()]
                }
                None => Vec::new(),
            }
        }
        Some(schema::TILESET) => {
            let tileset = tileset(editor, object.id());
            let frames = tileset.tiles.values().flat_map(|tile| &tile.frames).map(|frame| frame.tile);
            let mut used = frames.chain(tileset.strands.iter().flat_map(|strand| [strand.first, strand.last]));
            let stray = used.find(|tile| tileset.lacks(*tile));
            let stray = stray.map(|tile| format!("an animation has {}", tileset.out_of_range(tile)));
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

#[derive(Default)]
struct Census {
    cells: i64,
    strays: Strays,
}

fn census(layer: Object<'_>) -> Census {
    thread_local!(static CHUNKS: Known<Rc<Census>> = Known::new());
    let (look, holds_numbers) = (Look::of(layer), Scene(layer.editor()).is(layer.id(), schema::OBSTRUCTIONS));
    let (palette, mut verdicts) = (Palette::of(layer.editor(), look.map), HashMap::<Cell, bool>::default());
    let is_stray = |cell: Cell| match palette.tileset(cell) {
        Some(tileset) => tileset.lacks(cell.tile()),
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
                    chunk.strays.note(at, cell);
                }
            });
            Rc::new(chunk)
        };
        let chunk = CHUNKS.with(|known| known.get(fingerprint((key, stamp, version)), count));
        whole.cells += chunk.cells;
        whole.strays.add(&chunk.strays);
    }
    whole
}
