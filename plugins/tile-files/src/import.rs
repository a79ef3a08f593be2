//! What every reader shares: the file's place, ids, warnings, the allowance of cells, and the way to records.

use std::fmt::Display;
use std::path::Path;

use maquette_codec::{Cause, Place, text};
use maquette_sdk::Warnings;
use maquette_sdk::model::glam::{IVec2, UVec2};
use maquette_sdk::model::{Record, asset};
use maquette_sdk::prelude::*;
use maquette_tiles::{About, Cell, Cells, Map, Recorder, Slot, TileId, Tileset, Values};

use crate::identity::Identities;
use crate::{limits, strays};

/// What a file holds.
#[derive(Default, Debug)]
pub struct Imported {
    /// The tilesets that stand by themselves, or that several maps share.
    pub tilesets: Vec<Tileset>,
    /// Its maps.
    pub maps: Vec<Map>,
    /// What was left out or guessed at.
    pub warnings: Vec<String>,
    stem: String,
}

impl Imported {
    /// It as a scene's records, with the same ids whenever a file of this name is read.
    pub fn into_records(mut self) -> Result<Vec<Record>> {
        let (file, mut identities) = (Id::derived(self.stem.as_bytes(), 0), Identities::default());
        self.tilesets.iter_mut().for_each(|tileset| identities.tileset(tileset, file));
        self.maps.iter_mut().for_each(|map| identities.map(map, file));
        let (mut serial, mut records) = (0, Vec::new());
        let mut ids = || {
            serial += 1;
            Id::derived(self.stem.as_bytes(), serial)
        };
        let mut put = |record| {
            records.push(record);
            Ok(())
        };
        let mut recorder = Recorder::new(&mut ids, &mut put);
        self.tilesets.iter().try_for_each(|tileset| recorder.tileset(tileset, None).map(drop)).map_err(Error::new)?;
        self.maps.iter().try_for_each(|map| recorder.map(map, None).map(drop)).map_err(Error::new)?;
        Ok(records)
    }
}

/// A file that is being read.
pub struct Import<'a> {
    pub folder: &'a Path,
    pub file_name: String,
    /// The reader has seen every tile to be in range, which saves looking at each cell again.
    pub is_in_range: bool,
    warnings: Warnings,
    cells: u64,
}

impl<'a> Import<'a> {
    pub fn new(path: &'a Path) -> Self {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into();
        Self {
            folder: path.parent().unwrap_or(path),
            file_name,
            is_in_range: false,
            warnings: Warnings::default(),
            cells: 0,
        }
    }

    pub fn stem(&self) -> &str {
        asset::stem(&self.file_name)
    }

    /// The id of something that the file knows by a kind and a number.
    pub fn id(&self, kind: &str, number: u64) -> Id {
        Id::derived(format!("{}/{kind}", self.stem()).as_bytes(), number)
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.warnings.add(message);
    }

    /// Takes a box of cells from the file's allowance, and gives how many it has.
    pub fn allow(&mut self, size: UVec2) -> Result<usize> {
        let UVec2 { x, y } = size;
        if size.max_element() > limits::SIDE {
            return Err(Error::new(format!("it is {x} by {y} cells, and the limit is {} a side", limits::SIDE)));
        }
        // A thin box still takes whole chunks.
        self.cells += u64::from(x.next_multiple_of(16)) * u64::from(y.next_multiple_of(16));
        if self.cells > limits::CELLS {
            return Err(Error::new(format!("its {x} by {y} cells take the file past the limit of {}", limits::CELLS)));
        }
        Ok(x as usize * y as usize)
    }

    pub fn finish(mut self, tilesets: Vec<Tileset>, maps: Vec<Map>) -> Imported {
        if !self.is_in_range {
            maps.iter().for_each(|map| strays::warn(&mut self, map));
        }
        Imported { tilesets, maps, stem: self.stem().into(), warnings: self.warnings.finish() }
    }
}

/// Fills a box of `cells` with rows from `next`. Its size must have been [allowed](Import::allow).
pub fn fill(cells: &mut Cells, corner: IVec2, size: UVec2, mut next: impl FnMut(&mut [Cell]) -> Result) -> Result {
    let mut row = vec![Cell::EMPTY; size.x as usize];
    for y in 0..size.y {
        next(&mut row)?;
        cells.set_row(corner.saturating_add(IVec2::new(0, y as i32)), &row);
    }
    Ok(())
}

/// The cell for a tile that another tool numbers `index`, which may be out of range.
pub fn cell_of(tileset: &Tileset, index: u32) -> Cell {
    Cell::new(tileset.slot, tileset.tile_of_index(index).unwrap_or(TileId::LAST))
}

/// Stands for a tileset whose file is missing. It has no tiles, so every cell of it is a placeholder.
pub fn missing_tileset(import: &mut Import<'_>, file: &str, slot: Slot, tile_size: UVec2) -> Tileset {
    import.warn(format!("the tileset {file:?} is missing, so its tiles show a placeholder"));
    Tileset { about: about(asset::stem(file), "", []), slot, tile_size, ..Tileset::default() }
}

/// A name, a class, and the properties that are not empty text.
pub fn about<'k>(name: &str, class: &str, properties: impl IntoIterator<Item = (&'k str, Value)>) -> About {
    let given = properties.into_iter().filter(|(_, value)| value.as_str() != Some(""));
    let properties: Values = given.map(|(name, value)| (name.into(), value)).collect();
    About { name: name.into(), class: class.into(), properties, ..About::default() }
}

/// Puts what an error is about in front of it.
pub fn within(what: impl Display) -> impl Fn(Error) -> Error {
    move |error| Error::new(format!("{what}: {error}"))
}

/// `#RRGGBB` or `#AARRGGBB`, with or without the `#`, or `#RGB`.
pub fn colour(text: &str) -> Option<Colour> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        3 => Some(Colour::hex(((number & 0xf00) << 8 | (number & 0xf0) << 4 | number & 0xf) * 17)),
        6 => Some(Colour::hex(number)),
        8 => Some(Colour::hex(number).with_alpha(f64::from(number >> 24) / 255.0)),
        _ => None,
    }
}

/// The real reason for `error`, if a merge has left its marks in the file.
pub fn or_conflict(file: &str, error: Error) -> Error {
    let marked = |line| Error::new(format!("{}: {}", Place::Text { line, column: 1 }, Cause::ConflictMarker));
    text::conflict_line(file).map_or(error, marked)
}
