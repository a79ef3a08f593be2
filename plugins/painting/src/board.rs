//! A draft of changes to a layer's cells, which is then either stored or shown as a ghost.

use std::rc::Rc;

use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{CHUNK, Cell, Marks, Slot, Source, chunk_origin, schema};
use maquette_tiling::Scene;

use crate::chunked::Chunked;
use crate::layer::Layer;
use crate::region::{self, MOST_CELLS, Region, too_large};
use crate::stamp::{Piece, Stamp};

pub struct Board<'a> {
    pub editor: Editor<'a>,
    pub layer: Layer,
    /// The selection, outside which nothing is changed.
    pub within: Option<Rc<Region>>,
    /// If it is there, each cell that is set is also listed in it.
    pub laid: Option<Vec<(IVec2, Cell)>>,
    cells: Chunked<'a, 4>,
    wishes: Chunked<'a, 12>,
    /// The map's tilesets, and then those that it is about to gain.
    slots: Vec<(Slot, Id)>,
    linked: usize,
}

impl<'a> Board<'a> {
    pub fn new(editor: Editor<'a>, layer: Layer) -> Self {
        let (object, slots) = (editor.object(layer.id), Scene(editor).slots(layer.map));
        let (cells, wishes) = (Chunked::new(object, schema::CELLS), Chunked::new(object, schema::WISHES));
        Self { editor, layer, within: None, laid: None, cells, wishes, linked: slots.len(), slots }
    }

    pub fn get(&mut self, at: IVec2) -> Cell {
        Cell(u32::from_le_bytes(self.cells.get(at)))
    }

    pub fn is_open(&self, at: IVec2) -> bool {
        self.layer.grid.contains(at) && self.within.as_ref().is_none_or(|within| within.contains(at))
    }

    pub fn set(&mut self, at: IVec2, cell: Cell) {
        if self.is_open(at) {
            self.cells.set(at, cell.0.to_le_bytes());
            self.laid.iter_mut().for_each(|laid| laid.push((at, cell)));
        }
    }

    /// The terrain that was painted on a cell, if its tile has other marks and has not been replaced since.
    pub fn wish(&mut self, at: IVec2) -> Option<Marks> {
        let [a, b, c, d, marks @ ..] = self.wishes.get(at);
        ([a, b, c, d] == self.cells.get(at) && ([a, b, c, d], marks) != Default::default()).then_some(marks)
    }

    pub fn set_wish(&mut self, at: IVec2, wish: Option<Marks>) {
        let mut element = [0; 12];
        if let Some(marks) = wish {
            element[..4].copy_from_slice(&self.cells.get(at));
            element[4..].copy_from_slice(&marks);
        }
        self.wishes.set(at, element);
    }

    pub fn tileset_in(&self, slot: Slot) -> Option<Id> {
        self.slots.iter().find(|(own, _)| *own == slot).map(|(_, tileset)| *tileset)
    }

    pub fn slot_of(&mut self, tileset: Id) -> Result<Slot> {
        if let Some((slot, _)) = self.slots.iter().find(|(_, own)| *own == tileset) {
            return Ok(*slot);
        }
        if !Scene(self.editor).is(tileset, schema::TILESET) {
            return Err(Error::new("that tileset is not in this scene. Pick another tile in the Tiles window"));
        }
        let slot = Slot::free(tileset, |slot| self.tileset_in(slot).is_some());
        let slot = slot.ok_or_else(|| Error::new(format!("a map can use no more than {} tilesets", Slot::LAST.0)))?;
        self.slots.push((slot, tileset));
        Ok(slot)
    }

    /// The cells that this map has for a stamp's pieces.
    pub fn resolve(&mut self, stamp: &Stamp) -> Result<Vec<(IVec2, Cell)>> {
        let cell = |&(at, piece): &(IVec2, Piece)| match piece.tileset {
            _ if !self.layer.accepts(piece) => {
                let what = if piece.is_number() { "zones or obstructions" } else { "tiles" };
                Err(Error::new(format!("{} cannot hold {what}", self.editor.object(self.layer.id).name())))
            }
            Some(tileset) => Ok((at, Cell::new(self.slot_of(tileset)?, piece.cell.tile()).with_flags(piece.cell.0))),
            None => Ok((at, piece.cell)),
        };
        stamp.pieces.iter().map(cell).collect()
    }

    /// What a region holds, as a stamp.
    pub fn pick_up(&mut self, region: &Region) -> Stamp {
        let piece = |at: IVec2| {
            let cell = Some(self.get(at)).filter(|cell| !cell.is_empty() && self.layer.grid.contains(at))?;
            Some((at, Piece { tileset: self.tileset_in(cell.slot()), cell }))
        };
        Stamp::new(region.iter().filter_map(piece).collect(), region.bounds().unwrap_or_default())
    }

    /// Moves what a region holds as `from` goes to `to`, or copies it. Its empty cells leave what is under them.
    pub fn carry(&mut self, region: &Region, (from, to): (IVec2, IVec2), copy: bool) {
        let held: Vec<_> = region.iter().map(|at| (at, self.get(at))).filter(|(_, cell)| !cell.is_empty()).collect();
        held.iter().filter(|_| !copy).for_each(|(at, _)| self.set(*at, Cell::EMPTY));
        let lattice = self.layer.lattice();
        held.into_iter().for_each(|(at, cell)| self.set(lattice.carry(at, from, to), cell));
    }

    /// The box of the map, or of the chunks that an infinite layer uses.
    pub fn extent(&self) -> Option<(IVec2, IVec2)> {
        if !self.layer.grid.infinite {
            let size = self.layer.grid.size.as_ivec2();
            return (size.min_element() > 0).then(|| (IVec2::ZERO, size - 1));
        }
        let chunks = self.editor.object(self.layer.id).chunk_stamps(schema::CELLS, [i32::MIN; 3], [i32::MAX; 3]);
        let (least, most) = region::bounds(chunks.into_iter().map(|(key, _)| chunk_origin(key)))?;
        let reach = IVec2::splat(crate::lattice::REACH);
        Some((least.clamp(-reach, reach), most.clamp(-reach, reach) + CHUNK - 1))
    }

    /// The cells that are joined to `start` and have the same `kind`, or `None` if there are more than `most`. With
    /// no edge or selection to stop it, it stops at the box round the layer's chunks and the chunk of `start`.
    pub fn flood<K: PartialEq>(
        &mut self,
        start: IVec2,
        most: usize,
        kind: impl Fn(&mut Self, IVec2) -> K,
    ) -> Option<Region> {
        let own = start.div_euclid(IVec2::splat(CHUNK)) * CHUNK;
        let (least, greatest) = self.extent().unwrap_or((own, own));
        let (least, greatest) = (least.min(own), greatest.max(own + CHUNK - 1));
        let (grid, wanted, is_bounded) = (self.layer.grid, kind(self, start), self.within.is_some());
        let (mut region, mut waiting, mut count) = (Region::default(), vec![start], 0);
        while let Some(at) = waiting.pop() {
            let is_near = is_bounded || (at.cmpge(least) & at.cmple(greatest)).all();
            if !(is_near && self.is_open(at) && kind(self, at) == wanted && region.insert(at)) {
                continue;
            }
            count += 1;
            if count > most {
                return None;
            }
            if grid.is_staggered() {
                waiting.extend(grid.neighbours(at));
            } else {
                // Along the row last, so that it is followed first and stays in one chunk.
                waiting.extend([at - IVec2::Y, at + IVec2::Y, at - IVec2::X, at + IVec2::X]);
            }
        }
        Some(region)
    }

    /// The cells that are joined to `start` and hold the same.
    pub fn patch_at(&mut self, start: IVec2) -> Result<Region> {
        self.flood(start, MOST_CELLS, Self::get).ok_or_else(too_large)
    }

    /// The part of a box that the map has.
    pub fn rectangle(&self, from: IVec2, to: IVec2) -> Result<Region> {
        let (mut least, mut most) = (from.min(to), from.max(to));
        if !self.layer.grid.infinite {
            (least, most) = (least.max(IVec2::ZERO), most.min(self.layer.grid.size.as_ivec2() - 1));
        }
        if least.cmpgt(most).any() { Ok(Region::default()) } else { Region::between(least, most) }
    }

    pub fn store(self) -> Result {
        self.layer.require_unlocked(self.editor)?;
        if self.cells.store()? {
            let map = self.editor.object(self.layer.map);
            self.slots[self.linked..].iter().try_for_each(|(slot, tileset)| map.set(&slot.property(), *tileset))?;
        }
        self.wishes.store().map(drop)
    }
}
