//! VERGE 3, Sphere and ika: engines whose tilesets hold their own pixels.

mod bytes;
mod ika_map;
mod ika_tiles;
mod nodes;
mod sheet;
mod sphere_map;
mod sphere_tiles;
mod verge_map;
mod verge_tiles;

use std::path::Path;

use maquette_sdk::model::geometry::Image;
use maquette_sdk::model::glam::{IVec2, UVec2};
use maquette_sdk::prelude::*;
use maquette_tiles::{Cell, Cells, Content, Grid, Layer, Object, ObjectLayer, Shape, Slot, TileId, Tileset};

use crate::beside;
use crate::import::{self, Import, Imported, within};
use crate::unpack::Unpacker;
use bytes::Bytes;
use sheet::Tiles;

/// Reads a VERGE 3 `.map`.
pub fn read_verge(bytes: &[u8], path: &Path) -> Result<Imported> {
    let mut import = Import::new(path);
    let map = verge_map::read(&mut Bytes::new(bytes), &mut import)?;
    Ok(import.finish(Vec::new(), vec![map]))
}

/// Reads a Sphere `.rmp`.
pub fn read_sphere(bytes: &[u8], path: &Path) -> Result<Imported> {
    let mut import = Import::new(path);
    let map = sphere_map::parse(&mut Bytes::new(bytes))?.into_map(&mut import)?;
    Ok(import.finish(Vec::new(), vec![map]))
}

/// Reads an `.ika-map`.
pub fn read_ika(bytes: &[u8], path: &Path) -> Result<Imported> {
    let mut import = Import::new(path);
    let map = ika_map::read(&text_of(bytes), &mut import)?;
    Ok(import.finish(Vec::new(), vec![map]))
}

/// Reads a `.vsp` or an `.rts`, of whichever engine its first bytes say.
pub fn read_tileset(bytes: &[u8], path: &Path) -> Result<Imported> {
    let mut import = Import::new(path);
    let name = import.file_name.clone();
    let tilesets = tiles(bytes)?.into_tilesets(&name, &mut import);
    Ok(import.finish(tilesets, Vec::new()))
}

/// The sheets in a tileset or a Sphere map: its tiles, and then any obstruction tiles.
pub fn pictures(bytes: &[u8]) -> Result<Vec<Image>> {
    let tiles = match bytes.starts_with(b".rmp") {
        true => sphere_map::parse(&mut Bytes::new(bytes))?.tiles.ok_or_else(|| Error::new("it holds no tileset"))?,
        false => tiles(bytes)?,
    };
    Ok(tiles.pictures())
}

fn tiles(bytes: &[u8]) -> Result<Tiles> {
    match bytes {
        [b'V', b'S', b'P', 0, ..] => verge_tiles::read(&mut Bytes::new(bytes)),
        [b'.', b'r', b't', b's', ..] => sphere_tiles::read(&mut Bytes::new(bytes)),
        [2..=6, 0, ..] => ika_tiles::read(&mut Bytes::new(bytes)),
        _ => match text_of(bytes) {
            text if text.trim_start().starts_with('(') => ika_tiles::read_text(&text),
            _ => Err(Error::new("byte 0: it is not a tileset of VERGE, Sphere or ika")),
        },
    }
}

fn text_of(file: &[u8]) -> String {
    maquette_codec::text::decode(file).map_or_else(|_| bytes::text(file), String::from)
}

/// A map's tilesets, of which there is at least one, and how many tiles each really has.
struct Palette {
    tilesets: Vec<Tileset>,
    counts: Vec<u32>,
}

impl Palette {
    fn of(tiles: Tiles, file: &str, import: &mut Import<'_>) -> Self {
        Self { counts: tiles.counts(), tilesets: tiles.into_tilesets(file, import) }
    }

    /// The tileset that a map names, or placeholders if it is missing.
    fn named(name: &str, import: &mut Import<'_>) -> Result<Self> {
        let file = beside::spelled(import.folder, name);
        let about = within(format!("its tileset {file:?}"));
        match (!file.is_empty()).then(|| beside::read(import.folder, &file)).transpose().map_err(&about)?.flatten() {
            Some(bytes) => Ok(Self::of(tiles(&bytes).map_err(&about)?, &file, import)),
            None => {
                let missing = import::missing_tileset(import, &file, Slot(1), UVec2::splat(16));
                Ok(Self { tilesets: vec![missing], counts: vec![u32::MAX] })
            }
        }
    }

    fn cell(&self, tileset: usize, number: u32) -> Cell {
        let (cell, sheet) = (import::cell_of(&self.tilesets[tileset], number), &self.tilesets[tileset]);
        // The sheet's last row is padded, and what is there is no tile.
        let is_padding = number >= self.counts[tileset] && !sheet.lacks(cell.tile());
        if is_padding { Cell::new(sheet.slot, TileId::LAST) } else { cell }
    }

    fn grid(&self, size: UVec2) -> Grid {
        let tile_size = self.tilesets[0].tile_size;
        Grid { size, tile_size, pixels_per_metre: tile_size.x.into(), ..Grid::default() }
    }
}

/// A grid of numbers, each of `N` bytes, as cells. Its size must have been allowed.
fn cells<const N: usize>(mut data: Unpacker<'_>, size: UVec2, mut cell: impl FnMut([u8; N]) -> Cell) -> Result<Cells> {
    let (mut cells, mut bytes) = (Cells::default(), vec![0; size.x as usize * N]);
    import::fill(&mut cells, IVec2::ZERO, size, |row| {
        data.fill(&mut bytes)?;
        row.iter_mut().zip(bytes.as_chunks().0).for_each(|(place, number)| *place = cell(*number));
        Ok(())
    })?;
    data.finish().map(|()| cells)
}

fn object_layer(name: &str, objects: Vec<Object>) -> Layer {
    Layer::new(name, Content::Objects(ObjectLayer { objects, ..ObjectLayer::default() }))
}

fn point(about: maquette_tiles::About, position: DVec2) -> Object {
    Object { about, position, shape: Shape::Point, ..Object::default() }
}

fn segment([x1, y1, x2, y2]: [f64; 4]) -> Object {
    let shape = Shape::Polyline(vec![DVec2::ZERO, DVec2::new(x2 - x1, y2 - y1)]);
    Object { position: DVec2::new(x1, y1), shape, ..Object::default() }
}

fn whole(number: impl Into<i64>) -> Value {
    Value::Int(number.into())
}
