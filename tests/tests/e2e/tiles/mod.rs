//! Tile maps as objects: the model, how it is drawn, merging, and the 2D view.

mod animation;
mod corpus;
mod drawing;
mod editing;
mod geometry;
mod merging;
mod records;
mod view;

use image::{Rgba, RgbaImage};
use maquette_model::glam::{IVec2, UVec2};
use maquette_model::{Id, IdSource, Record};
use maquette_tests::Sandbox;
use maquette_tiles::*;

const SLOT: Slot = Slot(1);
const CLEAR: [u8; 4] = [0; 4];

/// Every pixel of a test sheet says which tile it is of, and where in it.
fn texel(column: u32, row: u32, x: u32, y: u32) -> [u8; 4] {
    [20 + column * 30, 20 + row * 30, 10 + x * 12 + y * 60, 255].map(|channel| channel as u8)
}

/// Writes `sheet.png`, whose tiles are 4 pixels a side.
fn write_sheet(sandbox: &Sandbox, columns: u32, rows: u32) {
    let sheet = RgbaImage::from_fn(columns * 4, rows * 4, |x, y| Rgba(texel(x / 4, y / 4, x % 4, y % 4)));
    sheet.save(sandbox.path("sheet.png")).unwrap();
}

fn tile(column: u32, row: u32) -> Cell {
    Cell::new(SLOT, TileId::at(column, row).unwrap())
}

fn named(name: &str) -> About {
    About { name: name.into(), ..About::default() }
}

fn sheet() -> Tileset {
    let (tile_size, image_size) = (UVec2::splat(4), UVec2::new(16, 8));
    Tileset {
        about: named("Sheet"),
        slot: SLOT,
        image: Asset("sheet.png".into()),
        tile_size,
        image_size,
        ..Tileset::default()
    }
}

fn cells(placed: &[([i32; 2], Cell)]) -> Cells {
    placed.iter().map(|(at, cell)| (IVec2::from(*at), *cell)).collect()
}

fn layer(name: &str, placed: &[([i32; 2], Cell)]) -> Layer {
    Layer::new(name, Content::Tiles(TileLayer { cells: cells(placed), ..TileLayer::default() }))
}

fn map(size: [u32; 2], layers: Vec<Layer>) -> Map {
    let grid = Grid { size: size.into(), tile_size: UVec2::splat(4), pixels_per_metre: 4.0, ..Grid::default() };
    Map { about: named("Map"), grid, tilesets: vec![sheet()], layers, ..Map::default() }
}

/// A map's id and its records, which are the same each time.
fn records(map: &Map) -> (Id, Vec<Record>) {
    let (mut ids, mut records) = (IdSource::seeded(8), Vec::new());
    let mut put = |record: Record| {
        records.push(record);
        Ok(())
    };
    let id = Recorder::new(&mut || ids.fresh(), &mut put).map(map, None).unwrap();
    (id, records)
}

fn save(sandbox: &Sandbox, name: &str, map: &Map) {
    let (mut bytes, mut records, mut declarations) = (Vec::new(), records(map).1, schema::declarations());
    records.sort_by_key(|record| record.id);
    declarations.sort_by_key(|declaration| declaration.type_id);
    let mut writer = maquette_codec::json::Writer::new(&mut bytes, &declarations).unwrap();
    records.iter().for_each(|record| writer.record(record).unwrap());
    writer.finish().unwrap();
    sandbox.write(name, bytes);
}

/// With a sheet of 4 by 2 tiles, and the map as `map.mq.json`.
fn sandbox_with(map: &Map) -> Sandbox {
    let sandbox = Sandbox::default();
    write_sheet(&sandbox, 4, 2);
    save(&sandbox, "map.mq.json", map);
    sandbox
}

fn render(sandbox: &Sandbox, file: &str, [width, height]: [u32; 2], time: f64) -> RgbaImage {
    sandbox
        .run(["render", file, "out.png", "--size", &format!("{width}x{height}"), "--time", &time.to_string()])
        .exits(0);
    image::open(sandbox.path("out.png")).unwrap().into_rgba8()
}
