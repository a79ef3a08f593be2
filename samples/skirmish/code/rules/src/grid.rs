//! The ground as one-metre cells: how high it is, and how large a unit each has room for.

use glam::{DVec2, IVec2};

use crate::Map;

/// The most that a cell's corners may differ in height, for it to be walked on.
const STEEPEST: f64 = 0.9;
/// The room that the largest unit needs.
const MOST_ROOM: u8 = 3;
/// How far a unit's centre keeps from the edge of the cells that it may be in.
const MARGIN: f64 = 0.25;

/// The cells under a building or a site.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Footprint {
    /// Its first cell.
    pub least: IVec2,
    /// The cells along each side.
    pub size: i32,
}

impl Footprint {
    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.pow(2)).map(move |at| self.least + IVec2::new(at % self.size, at / self.size))
    }

    /// The same with `by` more cells all round.
    pub fn grown(self, by: i32) -> Self {
        Self { least: self.least - by, size: self.size + 2 * by }
    }
}

/// The ground.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The cells along each side.
    pub size: i32,
    /// Its corner of least X and Z.
    pub corner: DVec2,
    /// Ground below this height is flooded.
    pub water: Option<f64>,
    /// Goes up whenever something is built or falls.
    pub revision: u32,
    heights: Vec<f64>,
    /// How many things block each cell.
    blockers: Vec<u16>,
    /// The steps from each cell to the nearest that is blocked.
    room: Vec<u8>,
    /// For each size of unit, a number that is shared by the cells that it can walk between. 0 where it cannot stand.
    regions: [Vec<u32>; MOST_ROOM as usize],
}

impl Grid {
    /// The ground of a map that has been [checked](Map::check), with its obstacles but not its pieces.
    pub fn new(map: &Map) -> Self {
        let mut grid = Self {
            size: map.size as i32,
            corner: map.corner.into(),
            water: map.water,
            revision: 0,
            heights: map.heights.clone(),
            blockers: Vec::new(),
            room: Vec::new(),
            regions: Default::default(),
        };
        grid.heights.resize((map.size + 1).pow(2), 0.0);
        let is_blocked = |cell| {
            let (centre, corners) = (grid.centre(cell), grid.corner_heights(cell));
            let rise = corners.into_iter().fold(f64::MIN, f64::max) - corners.into_iter().fold(f64::MAX, f64::min);
            rise > STEEPEST || grid.is_flooded(centre) || map.obstacles.iter().any(|one| one.covers(centre))
        };
        grid.blockers = grid.cells().map(|cell| is_blocked(cell).into()).collect();
        grid.survey();
        grid
    }

    /// The room that a unit of this radius needs.
    pub fn room_for(radius: f64) -> u8 {
        ((radius + 0.5).ceil() as u8).clamp(1, MOST_ROOM)
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        Footprint { least: IVec2::ZERO, size: self.size }.cells()
    }

    /// The cell that a point is in, which may be just off the map.
    pub fn cell(&self, point: DVec2) -> IVec2 {
        (point - self.corner).floor().as_ivec2().clamp(IVec2::splat(-64), IVec2::splat(self.size + 64))
    }

    /// The middle of a cell.
    pub fn centre(&self, cell: IVec2) -> DVec2 {
        self.corner + cell.as_dvec2() + 0.5
    }

    /// A cell's place among [`Self::cells`], if it is on the map.
    pub fn index(&self, cell: IVec2) -> Option<usize> {
        (cell.min_element() >= 0 && cell.max_element() < self.size).then(|| (cell.y * self.size + cell.x) as usize)
    }

    /// The nearest point that is on the map.
    pub fn clamp(&self, point: DVec2) -> DVec2 {
        point.clamp(self.corner + 0.5, self.corner + f64::from(self.size) - 0.5)
    }

    /// The height of the ground.
    pub fn height(&self, point: DVec2) -> f64 {
        let cell = self.cell(point).clamp(IVec2::ZERO, IVec2::splat(self.size - 1));
        let share = (point - self.corner - cell.as_dvec2()).clamp(DVec2::ZERO, DVec2::ONE);
        let [a, b, c, d] = self.corner_heights(cell);
        (a + (b - a) * share.x) * (1.0 - share.y) + (c + (d - c) * share.x) * share.y
    }

    /// Whether a point is under water.
    pub fn is_flooded(&self, point: DVec2) -> bool {
        self.water.is_some_and(|water| self.height(point) < water)
    }

    /// Whether a unit that needs this much room can be in a cell.
    pub fn is_open(&self, cell: IVec2, room: u8) -> bool {
        self.index(cell).is_some_and(|at| self.room[at] >= room)
    }

    /// Whether such a unit can stand at a point.
    pub fn fits(&self, point: DVec2, room: u8) -> bool {
        let (least, most) = (self.cell(point - MARGIN), self.cell(point + MARGIN));
        [least, most, least.with_x(most.x), least.with_y(most.y)].into_iter().all(|cell| self.is_open(cell, room))
    }

    /// Whether it can walk straight from one point to another.
    pub fn is_clear(&self, from: DVec2, to: DVec2, room: u8) -> bool {
        let steps = (from.distance(to) / MARGIN).ceil().max(1.0);
        (1..=steps as u32).all(|step| self.fits(from.lerp(to, f64::from(step) / steps), room))
    }

    /// A number that two cells share if it can walk between them, or `None` where it cannot stand.
    pub fn region(&self, cell: IVec2, room: u8) -> Option<u32> {
        self.index(cell).map(|at| self.regions[usize::from(room) - 1][at]).filter(|&region| region > 0)
    }

    /// The open cell that is about the nearest to a point, in `region` if one is given.
    pub fn nearest(&self, point: DVec2, room: u8, region: Option<u32>) -> Option<IVec2> {
        let middle = self.cell(self.clamp(point));
        let suits = |cell: &IVec2| self.region(*cell, room).is_some_and(|own| region.is_none_or(|one| one == own));
        (0..self.size).find_map(|out| {
            let ring = (-out..=out).flat_map(|at| [(at, -out), (at, out), (-out, at), (out, at)]);
            self.closest(ring.map(|step| middle + IVec2::from(step)).filter(suits), point)
        })
    }

    /// The nearest place beside a footprint that a unit can walk to.
    pub fn doorstep(&self, footprint: Footprint, from: DVec2, room: u8) -> Option<DVec2> {
        let region = self.region(self.nearest(from, room, None)?, room);
        let around = footprint.grown(room.into()).cells().filter(|&cell| self.region(cell, room) == region);
        self.closest(around, from).map(|cell| self.centre(cell))
    }

    /// The cells under something of this size whose middle is near a point.
    pub fn footprint(&self, middle: DVec2, size: u8) -> Footprint {
        Footprint { least: self.cell(middle - f64::from(size) / 2.0 + 0.5), size: size.into() }
    }

    /// The middle of a footprint.
    pub fn middle(&self, footprint: Footprint) -> DVec2 {
        self.corner + footprint.least.as_dvec2() + f64::from(footprint.size) / 2.0
    }

    /// Whether nothing is in the way of a footprint.
    pub fn is_free(&self, footprint: Footprint) -> bool {
        footprint.cells().all(|cell| self.index(cell).is_some_and(|at| self.blockers[at] == 0))
    }

    /// Adds a blocker to each cell of a footprint, or takes one away. Then call [`Self::survey`].
    pub(crate) fn block(&mut self, footprint: Footprint, by: i16) {
        for cell in footprint.cells() {
            if let Some(at) = self.index(cell) {
                self.blockers[at] = self.blockers[at].saturating_add_signed(by);
            }
        }
    }

    /// Works out each cell's room and regions again.
    pub(crate) fn survey(&mut self) {
        self.revision += 1;
        self.room = self.blockers.iter().map(|&blockers| u8::from(blockers == 0)).collect();
        for room in 1..MOST_ROOM {
            for (at, cell) in self.cells().enumerate() {
                let is_clear = Footprint { least: cell, size: 1 }.grown(1).cells().all(|near| self.is_open(near, room));
                self.room[at] += u8::from(is_clear);
            }
        }
        self.regions = [1, 2, 3].map(|room| self.flood(room));
    }

    fn flood(&self, room: u8) -> Vec<u32> {
        let (mut regions, mut waiting) = (vec![0; self.room.len()], Vec::new());
        for (region, seed) in (1..).zip(self.cells()) {
            waiting.push(seed);
            while let Some(cell) = waiting.pop() {
                if let Some(at) = self.index(cell).filter(|&at| regions[at] == 0 && self.room[at] >= room) {
                    regions[at] = region;
                    waiting.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step));
                }
            }
        }
        regions
    }

    fn closest(&self, cells: impl Iterator<Item = IVec2>, point: DVec2) -> Option<IVec2> {
        let away = |cell: &IVec2| self.centre(*cell).distance_squared(point);
        cells.min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    fn corner_heights(&self, cell: IVec2) -> [f64; 4] {
        let row = self.size as usize + 1;
        let first = cell.y as usize * row + cell.x as usize;
        [first, first + 1, first + row, first + row + 1].map(|at| self.heights[at])
    }
}
