//! Queries for what to draw: which pixels of which image, and where.

use maquette_model::glam::{DAffine2, DVec2};
use maquette_model::{Id, Value};
use maquette_pack::{NodeType, Outcome, Run};
use maquette_tiles::{Alignment, Field, Object, Slot, Source, Sprite, TileId, Tileset, schema};

use crate::layer::*;
use crate::records::{Records, Sheet};

pub fn queries() -> Vec<NodeType> {
    vec![
        within_area(NodeType::query("pictures", schema::TILE_LAYER)).input(time_pin()).answer(of_layer),
        within_area(NodeType::query("pictures", schema::SPRITE)).input(time_pin()).answer(of_sprite),
        NodeType::query("picture", schema::TILESET).input(TileId(0).property("tile")).input(time_pin()).answer(of_tile),
        NodeType::query("classes", schema::TILESET).answer(classes),
    ]
}

/// Where a tile's pixels are at a time, and which tile those are.
fn picture(
    scene: Records<'_, '_>,
    sheet: &mut Sheet,
    tile: TileId,
    time: f64,
) -> Option<(Vec<(&'static str, Value)>, TileId)> {
    let shown = sheet.shown(scene, tile, time);
    let (image, corner, size) = sheet.picture(shown)?;
    let entries = vec![
        ("tileset", sheet.id.into()),
        ("tile", tile.to_value()),
        ("shown", shown.to_value()),
        ("animated", sheet.tileset.is_animated(tile).into()),
        ("image", Value::asset(image)),
        ("corner", corner.to_value()),
        ("size", size.to_value()),
    ];
    Some((entries, shown))
}

fn placed(mut entries: Vec<(&'static str, Value)>, world_from_tile: DAffine2) -> Value {
    let DAffine2 { matrix2, translation } = world_from_tile;
    entries.extend([
        ("origin", translation.into()),
        ("across", matrix2.x_axis.into()),
        ("down", matrix2.y_axis.into()),
    ]);
    Value::map(entries)
}

fn of_tile(run: &mut Run<'_>, id: Id) -> Outcome<Option<Value>> {
    let (tile, time) = (TileId::from_value(&run.input("tile")).unwrap_or_default(), run.number("time"));
    let scene = Records(run);
    Ok(picture(scene, &mut Sheet::new(scene, id), tile, time).map(|(entries, _)| Value::map(entries)))
}

fn of_layer(run: &mut Run<'_>, id: Id) -> Outcome<Option<Value>> {
    let (area, time) = (area(run), run.number("time"));
    let mut layer = Layer::new(Records(run), id);
    let (mut cells, Layer { scene, grid, world_from_pixels, .. }) = (layer.cells_in(area, 0)?, &layer);
    let (scene, grid, world_from_pixels) = (*scene, *grid, *world_from_pixels);
    cells.sort_by_key(|(at, _)| grid.draw_rank(*at));
    let pictures = cells.into_iter().filter_map(|(at, cell)| {
        let sheet = layer.sheet(cell.slot())?;
        let (mut entries, shown) = picture(scene, sheet, cell.tile(), time)?;
        entries.push(("cell", at.as_dvec2().into()));
        let cell_from_tile =
            sheet.tileset.cell_from_tile(&grid, maquette_tiles::Cell::new(cell.slot(), shown).with_flags(cell.0));
        Some(placed(entries, world_from_pixels * DAffine2::from_translation(grid.corner(at)) * cell_from_tile))
    });
    Ok(Some(Value::list(pictures.collect::<Vec<_>>())))
}

/// A sprite, with its tileset if it has one.
pub struct Placed {
    pub sprite: Sprite,
    pub sheet: Option<Sheet>,
    /// The size of its tile, or of its own box if it shows a plain image.
    pub natural: DVec2,
    pub world_from_tile: DAffine2,
}

impl Placed {
    pub fn new(scene: Records<'_, '_>, id: Id) -> Self {
        let (sprite, grid, size) = (scene.stored::<Sprite>(id), scene.grid_of(id), scene.stored::<Object>(id).size);
        let mut sheet = sprite.tileset.filter(|&id| scene.is(id, schema::TILESET)).map(|id| Sheet::new(scene, id));
        sheet.iter_mut().for_each(|sheet| _ = sheet.read(scene, sprite.tile));
        let tile_size = if size.min_element() > 0.0 { size.ceil().as_uvec2() } else { grid.tile_size };
        let plain = Tileset { tile_size, alignment: Alignment::Unspecified, ..Tileset::default() };
        let tileset = sheet.as_ref().map_or(&plain, |sheet| &sheet.tileset);
        let natural = tileset.size_of(sprite.tile);
        let size = if size.min_element() > 0.0 { size } else { natural };
        let sprite_from_tile = tileset.sprite_from_tile(grid.orientation, sprite.cell(Slot(0)), size);
        Self { world_from_tile: scene.world_from_pixels(id, &grid) * sprite_from_tile, sprite, sheet, natural }
    }
}

fn of_sprite(run: &mut Run<'_>, id: Id) -> Outcome<Option<Value>> {
    let (time, scene) = (run.number("time"), Records(run));
    let Placed { sprite, sheet, world_from_tile, .. } = Placed::new(scene, id);
    let found = sheet.and_then(|mut sheet| picture(scene, &mut sheet, sprite.tile, time));
    Ok(Some(Value::list(found.map(|(entries, _)| placed(entries, world_from_tile)))))
}

/// The first tile of each class.
fn classes(run: &mut Run<'_>, id: Id) -> Outcome<Option<Value>> {
    let scene = Records(run);
    let tiles = Sheet::new(scene, id).records.into_iter().rev();
    let named = tiles.map(|(tile, record)| (scene.text(record, "class"), tile.to_value()));
    Ok(Some(Value::map(named.filter(|(class, _)| !class.is_empty()))))
}
