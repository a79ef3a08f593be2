//! What is painted, along a trail or over a region.

use std::collections::HashMap;
use std::rc::Rc;

use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::Cell;

use crate::board::Board;
use crate::lattice::Lattice;
use crate::region::Region;
use crate::stamp::{Piece, Stamp};
use crate::terrain::TerrainBrush;

#[derive(Clone)]
pub enum Brush {
    Stamp(Rc<Stamp>),
    /// One of some pieces for each cell, by their weights and a seed.
    Random(Rc<Stamp>, Rc<[f64]>, u64),
    Terrain(TerrainBrush),
    Erase,
}

impl Brush {
    /// Each piece is as likely as its tile's probability.
    pub fn random(editor: Editor<'_>, stamp: Rc<Stamp>, seed: u64) -> Self {
        let probability = |piece: &Piece| {
            Some(maquette_tiling::tileset(editor, piece.tileset?).tiles.get(&piece.cell.tile())?.probability.max(0.0))
        };
        let weights = stamp.pieces.iter().map(|(_, piece)| probability(piece).unwrap_or(1.0));
        Self::Random(stamp.clone(), weights.collect(), seed)
    }

    /// The cells that it passes through from one to another.
    pub fn line(&self, lattice: Lattice, from: IVec2, to: IVec2) -> Vec<IVec2> {
        if matches!(self, Self::Terrain(_)) { lattice.stairs(from, to) } else { lattice.line(from, to) }
    }

    /// Paints along part of a stroke that began at `origin`. A large stamp is laid side by side, and never smeared.
    pub fn trail(&self, board: &mut Board<'_>, origin: IVec2, cells: &[IVec2]) -> Result {
        let stamp = match self {
            Self::Terrain(brush) => return brush.trail(board, cells),
            Self::Stamp(stamp) => stamp,
            _ => return self.cover(board, &cells.iter().copied().collect()),
        };
        let (lattice, size, mut pieces) = (board.layer.lattice(), stamp.size(), board.resolve(stamp)?);
        if pieces.is_empty() {
            pieces.extend(Region::between(stamp.bounds.0, stamp.bounds.1)?.iter().map(|at| (at, Cell::EMPTY)));
        }
        let nearest = |at: &IVec2| origin + (at - origin + size / 2).div_euclid(size) * size;
        for place in cells.iter().map(nearest).collect::<Region>().iter() {
            pieces.iter().for_each(|&(at, cell)| board.set(lattice.carry(at, stamp.anchor, place), cell));
        }
        Ok(())
    }

    /// Paints a region. A large stamp repeats from its top left.
    pub fn cover(&self, board: &mut Board<'_>, region: &Region) -> Result {
        match self {
            Self::Terrain(brush) => brush.cover(board, region)?,
            Self::Stamp(stamp) if stamp.size() == IVec2::ONE && !stamp.pieces.is_empty() => {
                let cell = board.resolve(stamp)?[0].1;
                region.iter().for_each(|at| board.set(at, cell));
            }
            Self::Stamp(stamp) if !stamp.pieces.is_empty() => {
                let pattern: HashMap<IVec2, Cell> = board.resolve(stamp)?.into_iter().collect();
                let corner = region.bounds().unwrap_or_default().0;
                for at in region.iter() {
                    if let Some(cell) = pattern.get(&(stamp.bounds.0 + (at - corner).rem_euclid(stamp.size()))) {
                        board.set(at, *cell);
                    }
                }
            }
            Self::Random(stamp, weights, seed) if !stamp.pieces.is_empty() => {
                let pieces = board.resolve(stamp)?;
                region.iter().for_each(|at| board.set(at, pieces[draw_lot(weights, *seed, at)].1));
            }
            _ => region.iter().for_each(|at| board.set(at, Cell::EMPTY)),
        }
        Ok(())
    }

    /// What a fill from `start` would cover, or `None` if it is more than `most` cells.
    pub fn flood(&self, board: &mut Board<'_>, start: IVec2, most: usize) -> Option<Region> {
        match self {
            Self::Terrain(brush) => board.flood(start, most, |board, at| brush.ground_at(board, at)),
            _ => board.flood(start, most, Board::get),
        }
    }
}

/// One of at least one choice, by their weights. It depends on nothing but the seed and the cell.
pub fn draw_lot(weights: &[f64], seed: u64, at: IVec2) -> usize {
    let place = u64::from(at.x as u32) << 32 | u64::from(at.y as u32);
    let mut dice = fastrand::Rng::with_seed(fastrand::Rng::with_seed(place).u64(..) ^ seed);
    let total: f64 = weights.iter().sum();
    let mut left = dice.f64() * total;
    let drawn = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    drawn.unwrap_or_else(|| dice.u32(..weights.len() as u32) as usize)
}
