//! Autotiling. A brush marks corners and edges, and each cell's tile then follows from the marks around it and from
//! where it is. Nothing else has a say, so the order of painting has none.

mod rules;

use std::collections::HashMap;
use std::rc::Rc;

use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Cell, Marks, Slot, TerrainKind};

use crate::board::Board;
use crate::layer::Holds;
use crate::region::Region;
use rules::BARE;
pub use rules::{Rules, SPOTS, spots_of};

/// The most cells that one operation gives terrain to.
const MOST_CELLS: usize = 1 << 20;

/// What a trail marks.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Reach {
    /// The first corner of each of its cells: the top left, or a diamond's top.
    Corners,
    /// The edges that it crosses.
    Edges,
    /// All of each cell.
    Cells,
}

impl Reach {
    pub fn usual(kind: TerrainKind) -> Self {
        if kind == TerrainKind::Edge { Self::Edges } else { Self::Corners }
    }
}

#[derive(Clone)]
pub struct TerrainBrush {
    pub rules: Rc<Rules>,
    pub tileset: Id,
    /// Counted from 1. 0 erases.
    pub terrain: u8,
    pub reach: Reach,
}

// A point is a corner or the middle of an edge, in half cells of square coordinates.
impl TerrainBrush {
    pub fn trail(&self, board: &mut Board<'_>, cells: &[IVec2]) -> Result {
        let lattice = board.layer.lattice();
        let middles: Vec<IVec2> = cells.iter().map(|cell| lattice.square(*cell) * 2).collect();
        let between = middles.array_windows().map(|[from, to]| (from + to) / 2);
        match self.reach {
            Reach::Cells => self.cover(board, &cells.iter().copied().collect()),
            Reach::Edges => self.mark(board, between),
            Reach::Corners => self.mark(board, middles.iter().copied().chain(between).map(|point| point - 1)),
        }
    }

    pub fn cover(&self, board: &mut Board<'_>, region: &Region) -> Result {
        if region.len() > MOST_CELLS {
            return Err(Error::new(format!("terrain covers no more than {MOST_CELLS} cells at a time")));
        }
        let lattice = board.layer.lattice();
        self.mark(board, region.iter().flat_map(|cell| SPOTS.map(|spot| lattice.square(cell) * 2 + spot)))
    }

    /// What a fill tells cells apart by: their terrain, or else their tiles.
    pub fn ground_at(&self, board: &mut Board<'_>, at: IVec2) -> (Marks, Cell) {
        let marks = self.painted(board, at);
        (marks, if marks == BARE { board.get(at) } else { Cell::EMPTY })
    }

    /// The terrain that a cell was given.
    pub fn painted(&self, board: &mut Board<'_>, at: IVec2) -> Marks {
        let cell = board.get(at);
        let is_ours = cell.is_empty() || board.tileset_in(cell.slot()) == Some(self.tileset);
        board.wish(at).filter(|_| is_ours).unwrap_or_else(|| self.shown(board, cell))
    }

    fn shown(&self, board: &Board<'_>, cell: Cell) -> Marks {
        if board.tileset_in(cell.slot()) == Some(self.tileset) { self.rules.marks_of(cell) } else { BARE }
    }

    /// The points that must go with one, since a blob's corner never stands without the edges that meet there.
    fn with_company(&self, point: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        let (is_corner, is_blob) = (point & 1 == IVec2::ONE, self.rules.is_blob(self.terrain));
        let has_company = if is_corner { is_blob } else { !is_blob && self.rules.has_blobs() };
        let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| point + step);
        around.into_iter().filter(move |other| has_company && *other & 1 != IVec2::ZERO).chain([point])
    }

    fn mark(&self, board: &mut Board<'_>, points: impl Iterator<Item = IVec2>) -> Result {
        if board.layer.holds != Holds::Tiles {
            return Err(Error::new("terrain is painted on a tile layer"));
        }
        if self.rules.is_empty() {
            return Err(Error::new(
                "no tile has terrain marks yet. Mark some on the Terrains page of the Tiles window",
            ));
        }
        let (lattice, slot) = (board.layer.lattice(), board.slot_of(self.tileset)?);
        let mut field = Field { brush: self, board, painted: HashMap::new() };
        let mut touched = Region::default();
        for point in points.flat_map(|point| self.with_company(point)).collect::<Region>().iter() {
            for (square, spot) in sharers(self.rules.kind, point) {
                if field.board.is_open(lattice.unsquare(square)) {
                    field.at(square)[spot] = self.terrain;
                    touched.insert(square);
                }
            }
        }
        if self.rules.has_bridges() {
            let ring: Region = touched.rim().flat_map(|square| SPOTS.map(|step| square + step)).collect();
            touched.add(&ring);
        }
        touched.iter().for_each(|square| field.retile(square, slot));
        Ok(())
    }
}

/// The cells that have a point among their marks, each with which of its marks that is.
fn sharers(kind: TerrainKind, point: IVec2) -> impl Iterator<Item = (IVec2, usize)> {
    let middles = spots_of(kind).iter().map(move |&spot| (point - SPOTS[spot], spot));
    middles.filter(|(middle, _)| *middle & 1 == IVec2::ZERO).map(|(middle, spot)| (middle / 2, spot))
}

/// The terrain that the designer has asked for, by square coordinates.
struct Field<'a, 'b> {
    brush: &'a TerrainBrush,
    board: &'a mut Board<'b>,
    painted: HashMap<IVec2, Marks>,
}

impl Field<'_, '_> {
    fn at(&mut self, square: IVec2) -> &mut Marks {
        let (at, grid) = (self.board.layer.lattice().unsquare(square), self.board.layer.grid);
        self.painted
            .entry(square)
            .or_insert_with(|| if grid.contains(at) { self.brush.painted(self.board, at) } else { BARE })
    }

    /// A cell's marks, after each has given way to a terrain that joins it to those that it cannot border.
    fn bridged(&mut self, square: IVec2) -> Marks {
        let (rules, mut marks) = (&*self.brush.rules, *self.at(square));
        for &spot in spots_of(rules.kind).iter().filter(|_| rules.has_bridges()) {
            let (own, mut bridge) = (marks[spot], None::<u8>);
            for (sharer, their_spot) in sharers(rules.kind, square * 2 + SPOTS[spot]) {
                let theirs = *self.at(sharer);
                if theirs[their_spot] == own {
                    let needed = spots_of(rules.kind).iter().filter_map(|&other| rules.bridge(own, theirs[other]));
                    bridge = needed.chain(bridge).min();
                }
            }
            marks[spot] = bridge.unwrap_or(own);
        }
        marks
    }

    /// A tile that already has the right marks stays, so that one chosen by hand is not lost.
    fn retile(&mut self, square: IVec2, slot: Slot) {
        let at = self.board.layer.lattice().unsquare(square);
        if !self.board.is_open(at) {
            return;
        }
        let (painted, cell, brush) = (*self.at(square), self.board.get(at), self.brush);
        let marks = brush.rules.nearest(self.bridged(square));
        if marks != brush.shown(self.board, cell) {
            self.board.set(at, brush.rules.variant(marks, slot, at));
        } else if marks == BARE && !cell.is_empty() {
            return;
        }
        self.board.set_wish(at, (marks != painted).then_some(painted));
    }
}
