//! A* over the cells that have room for a unit, smoothed to straight lines.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2};

use crate::Grid;

const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A way to a goal, or to the nearest place to it that can be reached. It leaves out the start.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Path {
    /// The middle of each cell on the way. It is empty if the way is straight.
    pub raw: Vec<DVec2>,
    /// The ends of the straight lines that are walked.
    pub smooth: Vec<DVec2>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    cost: u32,
    from: IVec2,
}

/// Keeps its memory from one search to the next.
#[derive(Clone, Default)]
pub struct Pathfinder {
    /// How many cells it has looked at, so that a tick can ration them.
    pub effort: u32,
    search: u32,
    visits: Vec<Visit>,
}

/// The cost of the shortest way across open ground.
fn octile(offset: IVec2) -> u32 {
    (10 * offset.abs().max_element() + 4 * offset.abs().min_element()) as u32
}

impl Pathfinder {
    /// The path for a unit of this radius, which is empty if there is no room for it anywhere.
    pub fn find(&mut self, grid: &Grid, from: DVec2, to: DVec2, radius: f64) -> Path {
        let (room, to) = (Grid::room_for(radius), grid.clamp(to));
        if grid.is_clear(from, to, room) {
            return Path { raw: Vec::new(), smooth: vec![to] };
        }
        let start = grid.nearest(from, room, None);
        let goal = start.and_then(|start| grid.nearest(to, room, grid.region(start, room)));
        let Some((start, goal)) = start.zip(goal) else { return Path::default() };
        let mut raw: Vec<_> = self.cells(grid, start, goal, room).into_iter().map(|cell| grid.centre(cell)).collect();
        raw.extend((grid.cell(to) == goal && grid.fits(to, room)).then_some(to));
        Path { smooth: smoothed(grid, from, &raw, room), raw }
    }

    /// `start` and `goal` are in one region.
    fn cells(&mut self, grid: &Grid, start: IVec2, goal: IVec2, room: u8) -> Vec<IVec2> {
        self.search += 1;
        self.visits.resize(grid.size.pow(2) as usize, Visit::default());
        let at = |cell: IVec2| (cell.y * grid.size + cell.x) as usize;
        self.visits[at(start)] = Visit { search: self.search, cost: 0, from: start };
        // Of equal guesses the one that has come farthest is first, which saves most of the work on open ground.
        let mut waiting = BinaryHeap::from([(Reverse(0), 0, start.to_array())]);
        while let Some((_, cost, cell)) = waiting.pop().filter(|(.., cell)| *cell != goal.to_array()) {
            let cell = IVec2::from(cell);
            if cost > self.visits[at(cell)].cost {
                continue;
            }
            self.effort += 1;
            for step in STEPS.map(IVec2::from) {
                let (next, cost) = (cell + step, cost + octile(step));
                if ![next, cell.with_x(next.x), cell.with_y(next.y)].iter().all(|&one| grid.is_open(one, room)) {
                    continue;
                }
                let visit = &mut self.visits[at(next)];
                if visit.search != self.search || cost < visit.cost {
                    *visit = Visit { search: self.search, cost, from: cell };
                    waiting.push((Reverse(cost + octile(goal - next)), cost, next.to_array()));
                }
            }
        }
        let back = std::iter::successors(Some(goal), |&cell| (cell != start).then(|| self.visits[at(cell)].from));
        let mut cells: Vec<_> = back.collect();
        cells.reverse();
        cells
    }
}

/// Keeps only the turns that cannot be cut.
fn smoothed(grid: &Grid, mut from: DVec2, raw: &[DVec2], room: u8) -> Vec<DVec2> {
    let is_turn =
        |at: &usize| *at == 0 || raw.get(at + 1).is_none_or(|next| *next - raw[*at] != raw[*at] - raw[at - 1]);
    let (turns, mut kept) = ((0..raw.len()).filter(is_turn).map(|at| raw[at]).collect::<Vec<_>>(), Vec::new());
    for (at, &turn) in turns.iter().enumerate() {
        if turns.get(at + 1).is_none_or(|&next| !grid.is_clear(from, next, room)) {
            kept.push(turn);
            from = turn;
        }
    }
    kept
}
