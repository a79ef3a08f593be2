//! What a terrain set's tiles can show, and which of them comes nearest to what is wanted.

use std::collections::{BTreeMap, BTreeSet};

use maquette_sdk::model::glam::{DVec2, IVec2};
use maquette_tiles::{Cell, Marks, Orientation, Slot, TerrainKind, TerrainSet, TileId, Tileset};

use crate::brush::draw_lot;

/// Where each of a tile's marks is, from its middle, in half cells.
pub const SPOTS: [IVec2; 8] = [
    IVec2::new(0, -1),
    IVec2::new(1, -1),
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
];
pub const BARE: Marks = [0; 8];

/// The places in [`Marks`] that a kind of set uses.
pub fn spots_of(kind: TerrainKind) -> &'static [usize] {
    match kind {
        TerrainKind::Corner => &[1, 3, 5, 7],
        TerrainKind::Edge => &[0, 2, 4, 6],
        TerrainKind::Mixed => &[0, 1, 2, 3, 4, 5, 6, 7],
    }
}

/// Tiles that have the same marks.
#[derive(Default)]
struct Variants {
    cells: Vec<Cell>,
    weights: Vec<f64>,
}

pub struct Rules {
    pub kind: TerrainKind,
    diamonds: bool,
    marks: BTreeMap<TileId, Marks>,
    variants: BTreeMap<Marks, Variants>,
    /// What stands for no terrain, where no tile is partly bare: the terrain that borders most others. Or else 0.
    ground: u8,
    /// For two terrains that no tile joins, lesser first, one that joins both.
    bridges: BTreeMap<(u8, u8), u8>,
    /// The terrains that have a corner only between two of their own edges, as in a set of 47 blobs.
    blobs: BTreeSet<u8>,
}

impl Rules {
    pub fn new(tileset: &Tileset, set: &TerrainSet, orientation: Orientation) -> Self {
        let spots = spots_of(set.kind);
        let used = |all: &Marks| std::array::from_fn(|spot| if spots.contains(&spot) { all[spot] } else { 0 });
        let marks = set.marks.iter().map(|(tile, all)| (*tile, used(all))).filter(|(_, marks)| *marks != BARE);
        let mut rules = Self {
            kind: set.kind,
            diamonds: orientation != Orientation::Orthogonal,
            marks: marks.filter(|(tile, _)| tileset.picture(*tile).is_some()).collect(),
            variants: BTreeMap::new(),
            ground: 0,
            bridges: BTreeMap::new(),
            blobs: BTreeSet::new(),
        };
        rules.gather_variants(tileset, orientation);
        rules.find_bridges();
        if set.kind == TerrainKind::Mixed {
            let flanks = |marks: &Marks, corner: usize| [corner - 1, (corner + 1) % 8].map(|edge| marks[edge]);
            rules.blobs = rules.variants.keys().flatten().copied().filter(|terrain| *terrain != 0).collect();
            for (marks, corner) in rules.variants.keys().flat_map(|marks| [1, 3, 5, 7].map(|corner| (marks, corner))) {
                if flanks(marks, corner) != [marks[corner]; 2] {
                    rules.blobs.remove(&marks[corner]);
                }
            }
        }
        rules
    }

    fn gather_variants(&mut self, tileset: &Tileset, orientation: Orientation) {
        const X: u32 = Cell::FLIP_X;
        const Y: u32 = Cell::FLIP_Y;
        const D: u32 = Cell::FLIP_DIAGONAL;
        let (x, y) = (tileset.may_flip_x, tileset.may_flip_y);
        let flags: Vec<u32> = match tileset.may_turn && orientation != Orientation::Hexagonal {
            true if x || y => vec![0, X, Y, X | Y, D, D | X, D | Y, D | X | Y],
            true => vec![0, D | X, X | Y, D | Y],
            false => [(true, 0), (x, X), (y, Y), (x && y, X | Y)].iter().filter(|one| one.0).map(|one| one.1).collect(),
        };
        for (flags, &tile) in flags.into_iter().flat_map(|flags| self.marks.keys().map(move |tile| (flags, tile))) {
            let cell = Cell::new(Slot(1), tile).with_flags(flags);
            let variants = self.variants.entry(turned(self.marks[&tile], cell, self.diamonds)).or_default();
            if flags == 0 || !tileset.prefer_unturned || variants.cells.first().is_none_or(|first| first.flags() != 0) {
                variants.cells.push(cell);
                variants.weights.push(tileset.tiles.get(&tile).map_or(1.0, |own| own.probability.max(0.0)));
            }
        }
    }

    fn find_bridges(&mut self) {
        let mut borders = BTreeMap::<u8, BTreeSet<u8>>::new();
        for marks in self.variants.keys() {
            let terrains = || spots_of(self.kind).iter().map(|&spot| marks[spot]);
            terrains().for_each(|terrain| borders.entry(terrain).or_default().extend(terrains()));
        }
        if !borders.contains_key(&0) {
            let most_borders = borders.iter().rev().max_by_key(|(_, others)| others.len());
            self.ground = most_borders.map_or(0, |(terrain, _)| *terrain);
        }
        for (&lesser, own) in &borders {
            for (&greater, theirs) in borders.range(lesser..).filter(|(other, _)| !own.contains(other)) {
                self.bridges.extend(own.intersection(theirs).next().map(|&bridge| ((lesser, greater), bridge)));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.variants.is_empty()
    }

    pub fn has_bridges(&self) -> bool {
        !self.bridges.is_empty()
    }

    pub fn is_blob(&self, terrain: u8) -> bool {
        self.blobs.contains(&terrain)
    }

    pub fn has_blobs(&self) -> bool {
        !self.blobs.is_empty()
    }

    /// What `terrain` must give way to, where it shares a tile with `other`.
    pub fn bridge(&self, terrain: u8, other: u8) -> Option<u8> {
        self.bridges.get(&(terrain, other)).copied()
    }

    /// The marks of a tile of this tileset, as its flags show them.
    pub fn marks_of(&self, cell: Cell) -> Marks {
        self.marks.get(&cell.tile()).map_or(BARE, |marks| turned(*marks, cell, self.diamonds))
    }

    /// The marks of the tiles that come nearest. Only no terrain at all gives no tile.
    pub fn nearest(&self, mut wanted: Marks) -> Marks {
        if wanted == BARE {
            return BARE;
        }
        for &spot in spots_of(self.kind) {
            wanted[spot] = if wanted[spot] == 0 { self.ground } else { wanted[spot] };
        }
        if self.variants.contains_key(&wanted) {
            return wanted;
        }
        // To lose what was painted is worse than to spill over, and a wrong edge shows more than a wrong corner.
        let cost = |marks: &&Marks| -> usize {
            let wrong = (0..8).filter(|&spot| marks[spot] != wanted[spot]);
            wrong.map(|spot| (2 + usize::from(wanted[spot] != 0)) * [3, 1][spot % 2]).sum()
        };
        self.variants.keys().min_by_key(cost).copied().unwrap_or(BARE)
    }

    /// One of the tiles that have these marks, which depends on nothing but the cell.
    pub fn variant(&self, marks: Marks, slot: Slot, at: IVec2) -> Cell {
        self.variants.get(&marks).map_or(Cell::EMPTY, |variants| {
            let cell = variants.cells[draw_lot(&variants.weights, 0, at)];
            Cell::new(slot, cell.tile()).with_flags(cell.0)
        })
    }
}

/// `diamonds` says that a cell's sides run slantwise across its tile.
fn turned(marks: Marks, cell: Cell, diamonds: bool) -> Marks {
    if cell.flags() == 0 {
        return marks;
    }
    let matrix = cell.flipped_from_tile(DVec2::ONE, false).matrix2;
    let on_screen = |spot: IVec2| if diamonds { IVec2::new(spot.x - spot.y, spot.x + spot.y) } else { spot }.as_dvec2();
    SPOTS.map(|spot| {
        let source = SPOTS.iter().position(|&source| matrix * on_screen(source) == on_screen(spot));
        source.map_or(0, |source| marks[source])
    })
}
