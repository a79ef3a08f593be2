//! Warning, as a file is read, of tiles that their tilesets lack.

use maquette_tiles::{Cell, Content, Map, Shape, Slot, Strays, Tileset};

use crate::import::Import;

/// Each warning ends as the check of the layer or sprite does, so that `info` and `check` say it once.
pub fn warn(import: &mut Import<'_>, map: &Map) {
    // A tileset with nothing in it stands for a missing file, which has had its warning.
    let is_there = |tileset: &&Tileset| tileset.is_sheet() || !tileset.tiles.is_empty();
    let tileset = |cell: Cell| map.tileset(cell.slot());
    for layer in map.all_layers() {
        let (title, mut strays) = (format!("layer {:?}", layer.about.name), Strays::default());
        let (cells, size) = match &layer.content {
            Content::Tiles(tiles) => (&tiles.cells, tiles.size),
            Content::Obstructions(cells) => (cells, Default::default()),
            Content::Objects(inner) => {
                for object in &inner.objects {
                    let Shape::Tile(cell) = object.shape else { continue };
                    let warning = tileset(cell).filter(is_there).and_then(|set| set.sprite_warning(cell.tile()));
                    warning
                        .inspect(|warning| import.warn(format!("{title}, object {:?}: {warning}", object.about.name)));
                }
                continue;
            }
            _ => continue,
        };
        let is_stray =
            |cell: Cell| tileset(cell).map_or(cell.slot() != Slot(0), |set| is_there(&set) && set.lacks(cell.tile()));
        let grid = map.grid.for_layer(layer.cell_size, size);
        cells
            .iter()
            .filter(|&(at, cell)| grid.contains(at) && is_stray(cell))
            .for_each(|(at, cell)| strays.note(at, cell));
        strays.warnings(tileset).into_iter().for_each(|warning| import.warn(format!("{title}: {warning}")));
    }
}
