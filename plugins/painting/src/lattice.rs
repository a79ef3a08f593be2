//! Steps, lines, mirrors and turns among cells, alike on all four orientations.

use maquette_sdk::model::glam::{DMat2, DVec2, DVec3, IVec2};
use maquette_tiles::{Cell, Grid, Orientation, StaggerAxis};

/// No cell farther from the origin than this is painted, which keeps every sum of a few within `i32`.
pub const REACH: i32 = 1 << 24;

/// A mirror or a turn, as the designer sees it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Turn {
    FlipX,
    FlipY,
    /// By a sixth on a hexagonal map, and else by a quarter.
    Clockwise,
    Anticlockwise,
}

#[derive(Clone, Copy)]
pub struct Lattice(pub Grid);

impl Lattice {
    pub fn is_hexagonal(self) -> bool {
        self.0.orientation == Orientation::Hexagonal
    }

    /// The direction in which every other row or column is shifted, and whether the first is.
    fn stagger(self) -> (IVec2, i32) {
        let along = if self.0.stagger_axis == StaggerAxis::Y { IVec2::X } else { IVec2::Y };
        (along, self.0.is_shifted(IVec2::ZERO).into())
    }

    /// Coordinates in which one step is the same sum from every cell: a staggered map's count half cells.
    pub fn place(self, cell: IVec2) -> IVec2 {
        if !self.0.is_staggered() {
            return cell;
        }
        let (along, first) = self.stagger();
        cell + along * (cell + i32::from(self.0.is_shifted(cell)) - first)
    }

    /// The reverse of [`Self::place`].
    pub fn cell(self, place: IVec2) -> IVec2 {
        if !self.0.is_staggered() {
            return place;
        }
        let (along, first) = self.stagger();
        (place + along * first).div_euclid(along + 1)
    }

    /// The cell that is to `cell` as `to` is to `from`.
    pub fn carry(self, cell: IVec2, from: IVec2, to: IVec2) -> IVec2 {
        self.cell(self.place(cell) + self.place(to) - self.place(from))
    }

    /// Coordinates along a cell's sides. As in Tiled, terrain treats a hexagon as a diamond.
    pub fn square(self, cell: IVec2) -> IVec2 {
        let place = self.place(cell);
        if self.0.is_staggered() { IVec2::new(place.x + place.y, place.y - place.x) / 2 } else { cell }
    }

    /// The reverse of [`Self::square`].
    pub fn unsquare(self, square: IVec2) -> IVec2 {
        if self.0.is_staggered() { self.cell(IVec2::new(square.x - square.y, square.x + square.y)) } else { square }
    }

    /// Takes a step in square coordinates to one in pixels.
    pub fn pixels_from_square(self) -> DMat2 {
        let step = |axis| self.0.centre(self.unsquare(axis)) - self.0.centre(IVec2::ZERO);
        DMat2::from_cols(step(IVec2::X), step(IVec2::Y))
    }

    /// A point in pixels as square coordinates, which are whole at the middle of a cell.
    pub fn square_at(self, pixels: DVec2) -> DVec2 {
        let square = self.pixels_from_square().inverse() * (pixels - self.0.centre(IVec2::ZERO));
        square.clamp(DVec2::splat((-REACH).into()), DVec2::splat(REACH.into()))
    }

    /// The cells from one to another, each touching the last.
    pub fn line(self, from: IVec2, to: IVec2) -> Vec<IVec2> {
        let (start, way) = (self.square(from), (self.square(to) - self.square(from)).as_dvec2());
        // A hexagon's other two neighbours are across one of the diamond's diagonals.
        let skew = if self.0.stagger_axis == StaggerAxis::Y { 1.0 } else { -1.0 };
        let third = if self.is_hexagonal() { (way.x + skew * way.y).abs() } else { 0.0 };
        let steps = way.abs().max_element().max(third);
        let nearest = |at: DVec2| match self.is_hexagonal() {
            true => nearest_hexagon(at * DVec2::new(1.0, skew)) * DVec2::new(1.0, skew),
            false => at.round(),
        };
        let cell = |step: i32| self.unsquare(start + nearest(way * f64::from(step) / steps.max(1.0)).as_ivec2());
        (0..=steps as i32).map(cell).collect()
    }

    /// The cells from one to another, each sharing with the last a side that terrain can mark.
    pub fn stairs(self, from: IVec2, to: IVec2) -> Vec<IVec2> {
        let (start, way) = (self.square(from), self.square(to) - self.square(from));
        let (length, mut gone) = (way.abs().as_i64vec2(), IVec2::ZERO);
        let mut cells = vec![from];
        while gone != way.abs() {
            let next = gone.as_i64vec2() * 2 + 1;
            gone += if next.x * length.y < next.y * length.x { IVec2::X } else { IVec2::Y };
            cells.push(self.unsquare(start + gone * way.signum()));
        }
        cells
    }

    /// What a turn does to a step between [places](Self::place).
    pub fn turn_step(self, turn: Turn, IVec2 { x, y }: IVec2) -> IVec2 {
        let way = if turn == Turn::Clockwise { 1 } else { -1 };
        match (turn, self.0.orientation, self.0.stagger_axis) {
            (Turn::FlipX, Orientation::Isometric, _) => IVec2::new(y, x),
            (Turn::FlipY, Orientation::Isometric, _) => IVec2::new(-y, -x),
            (Turn::FlipX, ..) => IVec2::new(-x, y),
            (Turn::FlipY, ..) => IVec2::new(x, -y),
            (_, Orientation::Hexagonal, StaggerAxis::Y) => IVec2::new(x - 3 * y * way, x * way + y) / 2,
            (_, Orientation::Hexagonal, StaggerAxis::X) => IVec2::new(x - y * way, 3 * x * way + y) / 2,
            _ => IVec2::new(-y, x) * way,
        }
    }

    /// The same tile, with the flags that show it turned.
    pub fn turn_cell(self, turn: Turn, cell: Cell) -> Cell {
        let angle = if self.is_hexagonal() { 60_f64 } else { 90.0 }.to_radians();
        let change = match turn {
            Turn::FlipX => DMat2::from_diagonal(DVec2::new(-1.0, 1.0)),
            Turn::FlipY => DMat2::from_diagonal(DVec2::new(1.0, -1.0)),
            Turn::Clockwise => DMat2::from_angle(angle),
            Turn::Anticlockwise => DMat2::from_angle(-angle),
        };
        let matrix = |cell: &Cell| cell.flipped_from_tile(DVec2::ONE, self.is_hexagonal()).matrix2;
        let wanted = change * matrix(&cell);
        // Tiled never sets both of a hexagon's turning flags.
        let mut all = (0..16).filter(|flags| flags & 3 != 3).map(|flags| cell.with_flags(flags << 28));
        all.find(|other| matrix(other).abs_diff_eq(wanted, 1e-6)).unwrap_or(cell)
    }
}

/// Rounds axial coordinates.
fn nearest_hexagon(at: DVec2) -> DVec2 {
    // The nudge settles a point that is between two hexagons the same way each time.
    let cube = at.extend(-at.x - at.y) + DVec3::new(1e-7, 2e-7, -3e-7);
    let mut whole = cube.round();
    let worst = (whole - cube).abs().max_position();
    whole[worst] -= whole.element_sum();
    whole.truncate()
}
