//! Obstruction and zone layers, which Tiled lacks, as hidden layers of tiles that are made for them; and back.

use std::collections::{BTreeMap, BTreeSet};

use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{
    About, Asset, Cell, Cells, Content, Grid, Layer, Map, Object, Obstruction, Shape, Slot, Tile, TileId, TileLayer,
    Tileset, Zone,
};

use super::kept;
use crate::import::about;
use crate::limits;

/// The property that marks such a layer or tileset, and its two values.
const MARK: &str = "maquette";
const OBSTRUCTIONS: &str = "obstructions";
const ZONES: &str = "zones";
/// What LÖVE's map libraries make solid.
const COLLIDABLE: &str = "collidable";
/// The properties of a zone's tile.
const NUMBER: &str = "zone_number";
const NAME: &str = "zone_name";
const COLOUR: &str = "zone_colour";

const COLUMNS: u32 = 16;
const LARGEST_TILE: u32 = 256;
const BLOCKED: Colour = Colour::hex(0xff5050);
const UNNAMED: Colour = Colour::hex(0x50a0ff);

/// Makes the tilesets, and their sheets.
pub struct Maker<'a> {
    pub tilesets: &'a mut Vec<Tileset>,
    /// PNG files by name.
    pub pictures: &'a mut BTreeMap<String, Vec<u8>>,
    /// The slots that no cell uses.
    pub free: &'a mut dyn Iterator<Item = Slot>,
}

fn mark_of(about: &About) -> Option<&str> {
    about.properties.get(MARK)?.as_str()
}

impl Maker<'_> {
    /// Turns a layer of numbers into one of tiles. Any other is left as it is.
    pub fn lower(&mut self, layer: &mut Layer, grid: &Grid) -> Result {
        let (mark, cells, tiles) = match &layer.content {
            Content::Obstructions(cells) => (OBSTRUCTIONS, cells, self.obstructions(cells, grid)?),
            Content::Zones(cells, zones) => (ZONES, cells, self.zones(&layer.about.name, cells, zones, grid)?),
            _ => return Ok(()),
        };
        let tile = |cell: Cell| tiles.get(&cell.with_flags(0)).map_or(cell, |tile| tile.with_flags(cell.0));
        let cells = cells.iter().map(|(at, cell)| (at, tile(cell))).collect();
        (layer.content, layer.visible) = (Content::Tiles(TileLayer { cells, ..TileLayer::default() }), false);
        layer.about.properties.insert(MARK.into(), mark.into());
        if mark == OBSTRUCTIONS {
            layer.about.properties.entry(COLLIDABLE.into()).or_insert(true.into());
        }
        Ok(())
    }

    fn obstructions(&mut self, cells: &Cells, grid: &Grid) -> Result<BTreeMap<Cell, Cell>> {
        let tile = |kind: &Obstruction| {
            let collision =
                vec![Object { shape: Shape::Polygon(kind.outline(grid, kind.cell())), ..Object::default() }];
            (Tile { about: about("", kind.name(), []), collision, ..Tile::default() }, BLOCKED)
        };
        let used: BTreeSet<Cell> =
            cells.iter().map(|(_, cell)| cell.with_flags(0)).filter(|cell| cell.slot() == Slot(0)).collect();
        let is_made = |one: &&Tileset| mark_of(&one.about) == Some(OBSTRUCTIONS) && one.tile_size == grid.tile_size;
        let slot = match self.tilesets.iter().find(is_made) {
            Some(tileset) => tileset.slot,
            None if used.is_empty() => return Ok(BTreeMap::new()),
            None => self.add("Obstructions", OBSTRUCTIONS, Obstruction::ALL.iter().map(tile).collect(), grid)?,
        };
        Ok(used
            .into_iter()
            .filter_map(|cell| Some((cell, Cell::new(slot, TileId(Obstruction::of(cell)? as u32)))))
            .collect())
    }

    fn zones(&mut self, name: &str, cells: &Cells, zones: &[Zone], grid: &Grid) -> Result<BTreeMap<Cell, Cell>> {
        let mut all: BTreeMap<u32, Option<&Zone>> = cells.iter().map(|(_, cell)| (cell.tile().0, None)).collect();
        all.extend(zones.iter().map(|zone| (zone.number, Some(zone))));
        if all.is_empty() {
            return Ok(BTreeMap::new());
        }
        let tile = |(&number, zone): (&u32, &Option<&Zone>)| {
            let (mut about, colour) = zone.map(|zone| (zone.about.clone(), zone.colour)).unwrap_or_default();
            let name = std::mem::take(&mut about.name);
            about.properties.insert(NUMBER.into(), Value::Int(number.into()));
            about.properties.extend(zone.map(|_| (NAME.into(), name.into())));
            about.properties.extend(colour.map(|colour| (COLOUR.into(), colour.into())));
            (Tile { about, ..Tile::default() }, colour.unwrap_or(UNNAMED))
        };
        let slot = self.add(name, ZONES, all.iter().map(tile).collect(), grid)?;
        Ok(all.keys().zip(0..).map(|(&number, index)| (Cell::number(number), Cell::new(slot, nth(index)))).collect())
    }

    fn add(&mut self, name: &str, mark: &str, tiles: Vec<(Tile, Colour)>, grid: &Grid) -> Result<Slot> {
        let (count, tile_size) = (tiles.len() as u32, grid.tile_size.clamp(UVec2::ONE, UVec2::splat(LARGEST_TILE)));
        let shape = UVec2::new(count.min(COLUMNS), count.div_ceil(COLUMNS));
        let image_size = shape * tile_size;
        if image_size.y > limits::SHEET_SIDE || shape.y > TileId::SHEET.y {
            return Err(Error::new(format!("its {count} zones are too many for one sheet")));
        }
        let sheet = image::RgbaImage::from_fn(image_size.x, image_size.y, |x, y| {
            let (place, within) = (UVec2::new(x, y) / tile_size, UVec2::new(x, y) % tile_size);
            let point = (within.as_dvec2() + 0.5) / tile_size.as_dvec2() * grid.cell_size();
            let shown = tiles.get((place.y * COLUMNS + place.x) as usize);
            let shown = shown.filter(|(tile, _)| tile.collision.iter().all(|shape| is_inside(point, &shape.outline())));
            image::Rgba(
                shown.map_or([0; 4], |(_, colour)| colour.with_alpha(0.6).0.map(|part| (part * 255.0).round() as u8)),
            )
        });
        let mut png = std::io::Cursor::new(Vec::new());
        sheet.write_to(&mut png, image::ImageFormat::Png)?;
        let file = format!("{mark}-{:08x}.png", kept::fingerprint(png.get_ref()) as u32);
        let slot = self.free.next().ok_or_else(|| Error::new("the map has too many tilesets to add one for it"))?;
        self.tilesets.push(Tileset {
            about: about(name, "", [(MARK, mark.into())]),
            image: Asset(file.as_str().into()),
            tiles: (0..).map(nth).zip(tiles.into_iter().map(|(tile, _)| tile)).collect(),
            image_size,
            tile_size,
            slot,
            ..Tileset::default()
        });
        self.pictures.insert(file, png.into_inner());
        Ok(slot)
    }
}

fn nth(index: u32) -> TileId {
    TileId::at(index % COLUMNS, index / COLUMNS).unwrap_or(TileId::LAST)
}

/// Whether a point is in a convex outline.
fn is_inside(point: DVec2, outline: &[DVec2]) -> bool {
    let sides = || outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&a, &b)| (b - a).perp_dot(point - a));
    sides().all(|side| side >= 0.0) || sides().all(|side| side <= 0.0)
}

/// Turns the layers that [`Maker::lower`] made back into what they were, and drops the tilesets that only they use.
pub fn raise(map: &mut Map) {
    let mut used = BTreeSet::new();
    raise_layers(&mut map.layers, &map.tilesets, &mut used);
    map.tilesets.retain(|tileset| mark_of(&tileset.about).is_none() || used.contains(&tileset.slot));
}

fn raise_layers(layers: &mut [Layer], tilesets: &[Tileset], used: &mut BTreeSet<Slot>) {
    let made = || tilesets.iter().filter(|tileset| mark_of(&tileset.about).is_some());
    for layer in layers {
        let mark = mark_of(&layer.about).unwrap_or_default().to_owned();
        match &mut layer.content {
            Content::Group(inner) => raise_layers(inner, tilesets, used),
            Content::Tiles(tiles) if [OBSTRUCTIONS, ZONES].contains(&&*mark) => {
                let slots: BTreeSet<Slot> = tiles.cells.iter().map(|(_, cell)| cell.slot()).collect();
                let is_own = |one: &&Tileset| slots.contains(&one.slot) || one.about.name == layer.about.name;
                let (mut numbers, mut zones) = (BTreeMap::new(), Vec::new());
                for tileset in made().filter(|one| mark_of(&one.about) == Some(&mark)).filter(is_own) {
                    for (&id, tile) in &tileset.tiles {
                        let zone = zone_of(tile).filter(|_| mark == ZONES);
                        let number = kept_number(tile).unwrap_or(id.0 + 1);
                        numbers.insert(Cell::new(tileset.slot, id), Cell::number(number));
                        zones.extend(zone);
                    }
                }
                let number =
                    |cell: Cell| numbers.get(&cell.with_flags(0)).map_or(cell, |number| number.with_flags(cell.0));
                let cells: Cells = tiles.cells.iter().map(|(at, cell)| (at, number(cell))).collect();
                used.extend(cells.iter().map(|(_, cell)| cell.slot()));
                layer.content = if mark == ZONES { Content::Zones(cells, zones) } else { Content::Obstructions(cells) };
                layer.visible = true;
                layer.about.properties.retain(|name, _| name != MARK && (name != COLLIDABLE || mark == ZONES));
            }
            // Looking at every cell is worth it only if there is such a tileset.
            _ if made().next().is_none() => {}
            Content::Tiles(tiles) => used.extend(tiles.cells.iter().map(|(_, cell)| cell.slot())),
            Content::Objects(layer) => used.extend(layer.objects.iter().filter_map(|object| match object.shape {
                Shape::Tile(cell) => Some(cell.slot()),
                _ => None,
            })),
            _ => {}
        }
    }
}

fn kept_number(tile: &Tile) -> Option<u32> {
    tile.about.properties.get(NUMBER)?.to::<i64>()?.try_into().ok()
}

fn zone_of(tile: &Tile) -> Option<Zone> {
    let (number, mut about) = (kept_number(tile)?, tile.about.clone());
    about.properties.remove(NUMBER);
    about.name = about.properties.remove(NAME)?.to()?;
    Some(Zone { number, colour: about.properties.remove(COLOUR).and_then(|colour| colour.to()), about })
}
