//! A set of cells, a bit for each: a selection, or what a fill covers.

use std::collections::BTreeMap;

use maquette_sdk::model::glam::IVec2;
use maquette_sdk::{Error, Result};

/// The most cells that one operation covers.
pub const MOST_CELLS: usize = 1 << 24;
const SIDE: i32 = 32;

/// No block is kept empty.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Region(BTreeMap<[i32; 2], [u32; SIDE as usize]>);

fn locate(at: IVec2) -> ([i32; 2], usize, u32) {
    ([at.y >> 5, at.x >> 5], (at.y & (SIDE - 1)) as usize, 1 << (at.x & (SIDE - 1)))
}

fn cells_of([y, x]: [i32; 2], rows: [u32; SIDE as usize]) -> impl Iterator<Item = IVec2> {
    (0..).zip(rows).filter(|(_, bits)| *bits != 0).flat_map(move |(row, bits)| {
        let columns = (0..SIDE).filter(move |column| bits >> column & 1 != 0);
        columns.map(move |column| IVec2::new(x * SIDE + column, y * SIDE + row))
    })
}

pub fn too_large() -> Error {
    Error::new(format!("that is more than {MOST_CELLS} cells. Do it a part at a time"))
}

impl Region {
    /// The columns and rows from one cell to another.
    pub fn between(from: IVec2, to: IVec2) -> Result<Self> {
        let (least, most) = (from.min(to), from.max(to));
        if (most - least + 1).as_i64vec2().element_product() > MOST_CELLS as i64 {
            return Err(too_large());
        }
        let mut region = Self::default();
        for y in least.y..=most.y {
            for block in least.x >> 5..=most.x >> 5 {
                let [first, last] = [least.x, most.x].map(|x| (x - block * SIDE).clamp(0, SIDE - 1));
                let (key, row, _) = locate(IVec2::new(block * SIDE, y));
                region.0.entry(key).or_default()[row] = (u32::MAX << first) & (u32::MAX >> (SIDE - 1 - last));
            }
        }
        Ok(region)
    }

    pub fn contains(&self, at: IVec2) -> bool {
        let (key, row, bit) = locate(at);
        self.0.get(&key).is_some_and(|rows| rows[row] & bit != 0)
    }

    /// Says whether it is new.
    pub fn insert(&mut self, at: IVec2) -> bool {
        let (key, row, bit) = locate(at);
        let bits = &mut self.0.entry(key).or_default()[row];
        std::mem::replace(bits, *bits | bit) & bit == 0
    }

    pub fn add(&mut self, other: &Self) {
        for (key, rows) in &other.0 {
            self.0.entry(*key).or_default().iter_mut().zip(rows).for_each(|(own, added)| *own |= added);
        }
    }

    pub fn subtract(&mut self, other: &Self) {
        self.0.retain(|key, own| {
            own.iter_mut().zip(other.0.get(key).into_iter().flatten()).for_each(|(own, gone)| *own &= !gone);
            own.iter().any(|bits| *bits != 0)
        });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.values().flatten().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Block by block.
    pub fn iter(&self) -> impl Iterator<Item = IVec2> + '_ {
        self.0.iter().flat_map(|(key, rows)| cells_of(*key, *rows))
    }

    /// Every cell that has a neighbour outside, and a few that have none.
    pub fn rim(&self) -> impl Iterator<Item = IVec2> + '_ {
        self.0.iter().flat_map(|(key, rows)| {
            let inner = |row: usize| rows.get(row).map_or(0, |bits| bits & (bits << 1) & (bits >> 1));
            let rim = |row: usize| rows[row] & !(inner(row.wrapping_sub(1)) & inner(row) & inner(row + 1));
            cells_of(*key, std::array::from_fn(rim))
        })
    }

    /// The least and greatest column and row.
    pub fn bounds(&self) -> Option<(IVec2, IVec2)> {
        bounds(self.rim())
    }
}

/// The least and greatest column and row of some cells.
pub fn bounds(cells: impl Iterator<Item = IVec2>) -> Option<(IVec2, IVec2)> {
    cells.map(|at| (at, at)).reduce(|(least, most), (at, _)| (least.min(at), most.max(at)))
}

impl FromIterator<IVec2> for Region {
    fn from_iter<I: IntoIterator<Item = IVec2>>(cells: I) -> Self {
        let mut region = Self::default();
        for at in cells {
            region.insert(at);
        }
        region
    }
}
