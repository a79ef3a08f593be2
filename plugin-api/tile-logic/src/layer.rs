//! A layer of cells, where it lies in the world.

use std::collections::BTreeMap;

use maquette_model::glam::{DAffine2, DVec2, IVec2};
use maquette_model::{Id, Property, Value};
use maquette_pack::{NodeType, Outcome, Run};
use maquette_tiles::{CHUNK, Cell, Grid, Slot, Source, TileId, cell_in, chunk_origin, locate, schema};

use crate::records::{Records, Sheet};

/// The types that have cells.
pub const WITH_CELLS: [&str; 3] = [schema::TILE_LAYER, schema::OBSTRUCTIONS, schema::ZONES];
/// The most cells that one answer or one node may cover.
pub const MOST_CELLS: usize = 250_000;
/// Metres, beyond any map.
const FAR: f64 = 1e9;

pub struct Layer<'a, 'b> {
    pub scene: Records<'a, 'b>,
    pub id: Id,
    pub grid: Grid,
    pub world_from_pixels: DAffine2,
    sheets: BTreeMap<Slot, Option<Sheet>>,
}

impl<'a, 'b> Layer<'a, 'b> {
    /// It may also be a map, which has no cells of its own.
    pub fn new(scene: Records<'a, 'b>, id: Id) -> Self {
        let grid = scene.grid_of(id);
        Self { scene, id, grid, world_from_pixels: scene.world_from_pixels(id, &grid), sheets: BTreeMap::new() }
    }

    /// For a node's input, which may be any object.
    pub fn chosen(scene: Records<'a, 'b>, id: Id) -> Outcome<Self> {
        match WITH_CELLS.iter().any(|type_id| scene.is(id, type_id)) {
            true => Ok(Self::new(scene, id)),
            false => Err(format!("{} is not a layer of tiles, obstructions or zones", scene.0.describe(id))),
        }
    }

    pub fn cell(&self, at: IVec2) -> Cell {
        let (key, index) = locate(at);
        let chunk = self.scene.0.chunk(self.id, schema::CELLS, key).filter(|_| self.grid.contains(at));
        chunk.map_or(Cell::EMPTY, |chunk| cell_in(&chunk, index))
    }

    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        self.grid.cell_at(self.world_from_pixels.inverse().transform_point2(point))
    }

    pub fn centre(&self, at: IVec2) -> DVec2 {
        self.world_from_pixels.transform_point2(self.grid.centre(at))
    }

    /// The cells that are not empty in a box of the world, and `margin` cells around it, row by row.
    pub fn cells_in(&self, area: [DVec2; 2], margin: i32) -> Outcome<Vec<(IVec2, Cell)>> {
        let [least, most] = around(corners(area).map(|at| self.world_from_pixels.inverse().transform_point2(at)));
        let (first, last) = self.grid.cells_in(least, most);
        let (first, last, mut cells) = (first - margin, last + margin, Vec::new());
        let (run, [from, to]) = (self.scene.0, [first, last].map(|at| locate(at).0));
        for key in run.chunk_keys(self.id, schema::CELLS, from, to) {
            let (origin, chunk) = (chunk_origin(key), run.chunk(self.id, schema::CELLS, key).unwrap_or_default());
            let (start, end) = (first.max(origin), last.min(origin + (CHUNK - 1)));
            let places = (start.y..=end.y).flat_map(|y| (start.x..=end.x).map(move |x| IVec2::new(x, y)));
            let held = places.map(|at| (at, cell_in(&chunk, locate(at).1)));
            cells.extend(held.filter(|(at, cell)| !cell.is_empty() && self.grid.contains(*at)));
            if cells.len() > MOST_CELLS {
                return Err(format!("that box holds more than {MOST_CELLS} cells. Ask about a smaller one"));
            }
        }
        cells.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        Ok(cells)
    }

    pub fn sheet(&mut self, slot: Slot) -> Option<&mut Sheet> {
        let (scene, id) = (self.scene, self.id);
        self.sheets.entry(slot).or_insert_with(|| Some(Sheet::new(scene, scene.linked(id, slot)?))).as_mut()
    }

    /// The record of each of its zones, by number.
    pub fn zones(&self) -> BTreeMap<TileId, Id> {
        let zones = self.scene.children(Some(self.id)).into_iter().rev().filter(|&id| self.scene.is(id, schema::ZONE));
        zones.map(|id| (TileId(self.scene.field(id, "number").unwrap_or(1)), id)).collect()
    }
}

pub fn corners([least, most]: [DVec2; 2]) -> [DVec2; 4] {
    [least, DVec2::new(most.x, least.y), most, DVec2::new(least.x, most.y)]
}

/// The least and greatest corner of the box around some points.
pub fn around(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    points.into_iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[least, most], at| [least.min(at), most.max(at)])
}

/// Gives a query the arguments `least` and `most`.
pub fn within_area(query: NodeType) -> NodeType {
    query.input(Property::new("least", DVec2::splat(-FAR))).input(Property::new("most", DVec2::splat(FAR)))
}

pub fn area(run: &mut Run<'_>) -> [DVec2; 2] {
    ["least", "most"].map(|name| pair(run, name).clamp(DVec2::splat(-FAR), DVec2::splat(FAR)))
}

pub fn pair(run: &mut Run<'_>, name: &str) -> DVec2 {
    run.input(name).to().unwrap_or_default()
}

/// An input that is a column and a row.
pub fn place(run: &mut Run<'_>, name: &str) -> IVec2 {
    pair(run, name).round().clamp(DVec2::splat(-FAR), DVec2::splat(FAR)).as_ivec2()
}

pub fn cell_pin() -> Property {
    Property::new("cell", DVec2::ZERO).help("Its column and row, from 0 at the top left")
}

pub fn time_pin() -> Property {
    Property::number("time", 0.0).at_least(0.0).unit("s")
}

pub fn reference(id: Option<Id>) -> Value {
    Value::Object(id.map(Into::into))
}
