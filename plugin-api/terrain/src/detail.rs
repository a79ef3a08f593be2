//! Levels of detail: a quadtree of tiles that are finer near the eye, and that meet edge to edge.
//!
//! Neighbours differ by one level at most, and the finer leaves out every other sample along the edge that they share.
//! So both have the very same corners there, and there is nothing to hide with skirts.

use maquette_model::geometry::Mesh;
use maquette_model::glam::{DVec2, IVec2, Vec3};

use crate::{Area, Grid, Ground, gather};

/// Cells along each side of a tile.
pub const TILE: i32 = 32;
const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];

/// A square of the terrain that is drawn as one mesh.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Tile {
    /// At 0 it has every sample, and at each level above, every other one of the level below.
    pub level: u32,
    /// Its column and row among the tiles of its level.
    pub place: IVec2,
}

/// Which of a tile's sides meet a coarser tile: -X, +X, -Z and +Z.
pub type Seams = [bool; 4];

/// Where a terrain is seen from, in its own space.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Outlook {
    /// The eye's X and Z.
    pub over: DVec2,
    /// Its metres from the ground.
    pub altitude: f64,
    /// A tile that is nearer than this many of its own widths is divided. Less than 1 counts as 1.
    pub detail: f64,
}

impl Outlook {
    /// The tiles that cover a terrain.
    pub fn tiles(self, grid: Grid) -> Vec<(Tile, Seams)> {
        let (eye, altitude, detail) = (grid.index(self.over), self.altitude / grid.spacing(), self.detail.max(1.0));
        // With this distance, and a detail of 1 or more, no tile can touch one that is two levels finer.
        let divides = |tile: Tile| {
            let width = f64::from(tile.width());
            let beside = ((tile.place.as_dvec2() + 0.5) * width - eye).abs().max_element() - width / 2.0;
            tile.level > 0 && beside.max(altitude) < detail * width
        };
        let (mut tiles, mut open) = (Vec::new(), vec![Tile { level: top_level(grid), place: IVec2::ZERO }]);
        while let Some(tile) = open.pop() {
            if divides(tile) {
                let quarters = Area { min: tile.place * 2, max: tile.place * 2 + 1 }.places();
                open.extend(quarters.map(|place| Tile { level: tile.level - 1, place }).filter(|one| one.is_on(grid)));
            } else {
                let is_coarser = |side: IVec2| {
                    let next = Tile { place: tile.place + side, ..tile };
                    next.is_on(grid) && !divides(Tile { level: tile.level + 1, place: next.place / 2 })
                };
                tiles.push((tile, SIDES.map(is_coarser)));
            }
        }
        tiles
    }
}

/// The level at which one tile covers a terrain.
pub fn top_level(grid: Grid) -> u32 {
    (grid.cells() as u32).div_ceil(TILE as u32).next_power_of_two().ilog2()
}

impl Tile {
    /// The tiles of one level whose corners or normals depend on an area.
    pub fn over(area: Area, level: u32, grid: Grid) -> impl Iterator<Item = Self> {
        let reach = Area { min: area.min - 2, max: area.max + 1 }.within(grid.all());
        let places = reach.into_iter().flat_map(move |reach| reach.squares(TILE << level).places());
        places.map(move |place| Self { level, place }).filter(move |tile| tile.is_on(grid))
    }

    fn width(self) -> i32 {
        TILE << self.level
    }

    fn is_on(self, grid: Grid) -> bool {
        self.place.min_element() >= 0 && self.place.max_element() * self.width() < grid.cells()
    }

    /// The columns and the rows of the samples that it has.
    pub fn lines(self, grid: Grid) -> [Vec<i32>; 2] {
        (self.place * self.width()).to_array().map(|first| {
            let last = (first + self.width()).min(grid.cells());
            (first..last).step_by(1 << self.level).chain([last]).collect()
        })
    }

    /// Its positions, normals and triangles, with a vertex for each sample of [`lines`](Self::lines), row by row.
    /// A sample has the same normal at every level, so the light shows no seam either.
    pub fn mesh(self, ground: Ground<'_>, seams: Seams) -> Mesh {
        let (grid, [columns, rows]) = (ground.grid, self.lines(ground.grid));
        let beside = |lines: &[i32]| -> Vec<i32> {
            lines.iter().flat_map(|line| [(line - 1).max(0), (line + 1).min(grid.cells())]).collect()
        };
        let (left_right, up_down, across) = (beside(&columns), beside(&rows), columns.len());
        let heights: Vec<f32> = gather(ground.heights, &columns, &rows);
        let along_x: Vec<f32> = gather(ground.heights, &left_right, &rows);
        let along_z: Vec<f32> = gather(ground.heights, &columns, &up_down);
        let run = |pairs: &[i32], at: usize| (pairs[at * 2 + 1] - pairs[at * 2]) as f32 * grid.spacing() as f32;
        let mut mesh = Mesh::default();
        for (at, &height) in heights.iter().enumerate() {
            let (i, j) = (at % across, at / across);
            let place = grid.place(IVec2::new(columns[i], rows[j])).as_vec2();
            let x = (along_x[at * 2] - along_x[at * 2 + 1]) / run(&left_right, i);
            let z = (along_z[j * 2 * across + i] - along_z[(j * 2 + 1) * across + i]) / run(&up_down, j);
            mesh.positions.push([place.x, height, place.y]);
            mesh.normals.push(Vec3::new(x, 1.0, z).normalize().into());
        }
        let (last_i, last_j) = (across - 1, rows.len() - 1);
        let vertex = |i: usize, j: usize| {
            let skips_row = j < last_j && ((i == 0 && seams[0]) || (i == last_i && seams[1]));
            let skips_column = i < last_i && ((j == 0 && seams[2]) || (j == last_j && seams[3]));
            ((j & !usize::from(skips_row)) * across + (i & !usize::from(skips_column))) as u32
        };
        for (i, j) in (0..last_j).flat_map(|j| (0..last_i).map(move |i| (i, j))) {
            let (a, b, c, d) = (vertex(i, j), vertex(i + 1, j), vertex(i, j + 1), vertex(i + 1, j + 1));
            for [a, b, c] in [[a, c, d], [a, d, b]] {
                if a != b && b != c && c != a {
                    mesh.indices.extend([a, b, c]);
                }
            }
        }
        mesh
    }
}
