//! Sorts tiles that are stacked, shifted or faded into as few plain layers as keep their look.

use std::collections::{BTreeMap, HashMap};

use maquette_sdk::model::glam::IVec2;
use maquette_tiles::{Cell, Cells, Content, Grid, Layer, TileLayer, locate};

/// What all the tiles of a layer share: their shift from the grid, and the bits of their opacity.
type Look = ([i32; 2], u64);

pub struct Stack {
    grid: Grid,
    layers: Vec<(Look, Cells)>,
    /// The layers of each look, in order.
    alike: BTreeMap<Look, Vec<usize>>,
    /// For each square of a tile's size, the lowest layer that is in front of all that touches it.
    free: HashMap<IVec2, usize>,
    chunks: std::collections::HashSet<(usize, [i32; 3])>,
}

impl Stack {
    pub fn new(grid: Grid) -> Self {
        Self { grid, layers: Vec::new(), alike: BTreeMap::new(), free: HashMap::new(), chunks: Default::default() }
    }

    /// Puts a tile in front of those so far, with its top left at `corner` in pixels. Says whether it began a chunk.
    pub fn add(&mut self, corner: IVec2, side: i32, cell: Cell, opacity: f64) -> bool {
        let pitch = self.grid.tile_size.as_ivec2();
        // A tile stands on its cell's bottom left.
        let anchor = corner + IVec2::new(0, side - pitch.y);
        let at = anchor.div_euclid(pitch).min(self.grid.size.as_ivec2() - 1).max(IVec2::ZERO);
        let look = ((anchor - at * pitch).to_array(), opacity.to_bits());
        let [first, last] = [corner, corner + side - 1].map(|point| point.div_euclid(IVec2::splat(side)));
        let squares = [first, last, IVec2::new(first.x, last.y), IVec2::new(last.x, first.y)];
        let lowest = squares.iter().filter_map(|square| self.free.get(square)).max().copied().unwrap_or(0);
        let alike = self.alike.entry(look).or_default();
        let index = alike.get(alike.partition_point(|&index| index < lowest)).copied().unwrap_or_else(|| {
            alike.push(self.layers.len());
            self.layers.push((look, Cells::default()));
            self.layers.len() - 1
        });
        self.layers[index].1.set(at, cell);
        self.free.extend(squares.map(|square| (square, index + 1)));
        self.chunks.insert((index, locate(at).0))
    }

    /// From the back. The first is called `name`, and the others have numbers.
    pub fn into_layers(self, name: &str) -> Vec<Layer> {
        let layer = |(number, ((shift, opacity), cells)): (usize, (Look, Cells))| {
            let name = if number == 1 { name.to_owned() } else { format!("{name} {number}") };
            let layer = Layer::new(&name, Content::Tiles(TileLayer { cells, ..TileLayer::default() }));
            Layer { offset: IVec2::from(shift).as_dvec2(), opacity: f64::from_bits(opacity), ..layer }
        };
        (1..).zip(self.layers).map(layer).collect()
    }
}
