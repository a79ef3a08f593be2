//! Tiles that a file holds one after another, laid out as a sheet.

use std::collections::BTreeMap;

use maquette_sdk::model::asset;
use maquette_sdk::model::geometry::Image;
use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Asset, Object, Playback, Slot, Strand, Tile, TileId, Tileset, Values};

use crate::import::{Import, about};
use crate::limits;

/// As wide as the editors of the time showed a tileset.
const USUAL_COLUMNS: u32 = 20;

#[derive(Default)]
pub struct Sheet {
    pub tile_size: UVec2,
    pub count: u32,
    columns: u32,
    /// RGBA, tile after tile.
    pub pixels: Vec<u8>,
    /// What tiles have of their own.
    pub tiles: BTreeMap<TileId, Tile>,
    boxes: usize,
}

impl Sheet {
    /// A sheet with no pixels yet, if it is within the limits.
    pub fn new(tile_size: UVec2, count: u32) -> Result<Self> {
        let UVec2 { x, y } = tile_size;
        let room = (UVec2::splat(limits::SHEET_SIDE) / tile_size.max(UVec2::ONE)).min(TileId::SHEET);
        if x == 0 || y == 0 {
            return Err(Error::new(format!("its tiles are {x} by {y} pixels")));
        }
        if count.max(1) > room.x * room.y {
            let limit = limits::SHEET_SIDE;
            return Err(Error::new(format!(
                "{count} tiles of {x} by {y} pass the limit of a sheet {limit} pixels a side"
            )));
        }
        let columns = count.clamp(1, USUAL_COLUMNS).max(count.isqrt()).max(count.div_ceil(room.y)).min(room.x);
        Ok(Self { tile_size, count, columns, ..Self::default() })
    }

    /// Pixels in one tile.
    pub fn area(&self) -> usize {
        self.tile_size.element_product() as usize
    }

    /// Pixels in all the tiles.
    pub fn pixel_count(&self) -> usize {
        self.area() * self.count as usize
    }

    pub fn id(&self, number: u32) -> TileId {
        TileId::at(number % self.columns, number / self.columns).unwrap_or(TileId::LAST)
    }

    pub fn tile(&mut self, number: u32) -> &mut Tile {
        self.tiles.entry(self.id(number)).or_default()
    }

    /// Gives a tile boxes that cover the pixels of `mask` that are not zero.
    pub fn block(&mut self, number: u32, mask: &[u8]) -> Result {
        let (mut boxes, mut above) = (Vec::<Object>::new(), BTreeMap::new());
        for (y, row) in mask.chunks(self.tile_size.x as usize).enumerate() {
            let (mut x, mut here) = (0, BTreeMap::new());
            for run in row.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                if run[0] != 0 {
                    let index = above.get(&(x, run.len())).copied().unwrap_or_else(|| {
                        let (position, size) = (DVec2::new(x as f64, y as f64), DVec2::new(run.len() as f64, 0.0));
                        boxes.push(Object { position, size, ..Object::default() });
                        boxes.len() - 1
                    });
                    boxes[index].size.y += 1.0;
                    here.insert((x, run.len()), index);
                }
                x += run.len();
            }
            above = here;
            if self.boxes + boxes.len() > limits::MASK_BOXES {
                return Err(Error::new(format!("its masks pass the limit of {} boxes", limits::MASK_BOXES)));
            }
        }
        self.boxes += boxes.len();
        if !boxes.is_empty() {
            self.tile(number).collision = boxes;
        }
        Ok(())
    }

    fn size(&self) -> UVec2 {
        UVec2::new(self.columns, self.count.div_ceil(self.columns).max(1)) * self.tile_size
    }

    fn picture(&self) -> Image {
        let (size, run) = (self.size(), self.tile_size.x as usize * 4);
        let mut rgba = vec![0; size.element_product() as usize * 4];
        for (line, pixels) in (0..).zip(self.pixels.chunks_exact(run)) {
            let corner = self.id(line / self.tile_size.y).place() * self.tile_size;
            let start = ((corner.y + line % self.tile_size.y) * size.x + corner.x) as usize * 4;
            rgba[start..start + run].copy_from_slice(pixels);
        }
        Image::Pixels { width: size.x, rgba }
    }

    fn into_tileset(self, name: &str, image: &str, slot: Slot) -> Tileset {
        let (about, image, image_size) = (about(name, "", []), Asset(image.into()), self.size());
        Tileset { about, image, image_size, slot, tile_size: self.tile_size, tiles: self.tiles, ..Tileset::default() }
    }
}

/// A run of tiles that animate, as VERGE and ika both have it.
pub struct Animation {
    pub name: String,
    pub start: u32,
    pub finish: u32,
    pub milliseconds: u32,
    pub mode: u32,
}

/// A whole tileset file.
#[derive(Default)]
pub struct Tiles {
    pub sheet: Sheet,
    pub obstructions: Option<Sheet>,
    pub animations: Vec<Animation>,
    pub properties: Values,
}

impl Tiles {
    fn sheets(&self) -> impl Iterator<Item = &Sheet> {
        [&self.sheet].into_iter().chain(&self.obstructions)
    }

    pub fn counts(&self) -> Vec<u32> {
        self.sheets().map(|sheet| sheet.count).collect()
    }

    pub fn pictures(&self) -> Vec<Image> {
        self.sheets().map(Sheet::picture).collect()
    }

    /// Tilesets that draw from `file`.
    pub fn into_tilesets(self, file: &str, import: &mut Import<'_>) -> Vec<Tileset> {
        let (name, count) = (asset::stem(file), self.sheet.count);
        let mut strands = Vec::new();
        for Animation { name, start, finish, milliseconds, mode } in self.animations {
            let modes = [Playback::Forward, Playback::Backward, Playback::Random, Playback::PingPong];
            let title = format!("{file}: the animation of tiles {start} to {finish}");
            if finish >= count {
                import.warn(format!("{title} stops at the last of the {count} tiles"));
            }
            let name = if name.is_empty() { format!("Tiles {start} to {finish}") } else { name };
            let (first, last) = (self.sheet.id(start), self.sheet.id(finish.min(count.saturating_sub(1))));
            match modes.get(mode as usize) {
                None => import.warn(format!("{title} has the unknown mode {mode}, and is left out")),
                Some(_) if first >= last => {}
                Some(&playback) => {
                    strands.push(Strand {
                        about: about(&name, "", []),
                        first,
                        last,
                        playback,
                        milliseconds,
                        wrap_after: 0,
                    });
                }
            }
        }
        let mut main = Tileset { strands, ..self.sheet.into_tileset(name, file, Slot(1)) };
        main.about.properties = self.properties;
        let (name, image) = (format!("{name} obstructions"), format!("{file}#image/1"));
        [main].into_iter().chain(self.obstructions.map(|sheet| sheet.into_tileset(&name, &image, Slot(2)))).collect()
    }
}
