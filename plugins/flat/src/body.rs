//! An upright box that moves along one axis at a time, up to the edges of shapes.

use maquette_sdk::prelude::*;
use maquette_tile_logic::Solidity;

pub const X: usize = 0;
pub const Y: usize = 1;
/// The tangent of the steepest slope that can be stood on, which is 50°.
pub const STEEPEST: f64 = 1.2;
/// What it only grazes does not stop it, so it slides over the seams between cells.
const SKIN: f64 = 1e-6;
/// How far inside an edge rounding may have left it.
const SLACK: f64 = 1e-3;

/// An outline in the world. A closed one runs anticlockwise.
#[derive(Clone)]
pub struct Shape {
    /// What logic hears of.
    pub object: Id,
    /// What it moves with.
    pub source: Id,
    pub solidity: Solidity,
    pub closed: bool,
    pub points: Vec<DVec2>,
    pub area: Area,
    /// How far it moved in the last tick.
    pub moved: DVec2,
}

impl Shape {
    fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let count = self.points.len() - usize::from(!self.closed);
        (0..count).map(|at| [self.points[at], self.points[(at + 1) % self.points.len()]])
    }

    pub fn overlaps(&self, area: Area) -> bool {
        let Area { least, most } = area.grown(-2.0 * SLACK);
        let crosses =
            |edge| clip(edge, Y, least.y, most.y).is_some_and(|[a, b]| a.0.max(b.0) > least.x && a.0.min(b.0) < most.x);
        self.area.meets(area) && (self.edges().any(crosses) || self.closed && self.holds(area.centre()))
    }

    fn holds(&self, point: DVec2) -> bool {
        let passes = |[a, b]: &[DVec2; 2]| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.edges().filter(passes).count() % 2 == 1
    }
}

/// The ends of the part of an edge that lies between `low` and `high` on an axis: each as its place on the other axis,
/// and whether it is a corner of the shape.
fn clip([a, b]: [DVec2; 2], axis: usize, low: f64, high: f64) -> Option<[(f64, bool); 2]> {
    let end = |from: DVec2, to: DVec2| match from[axis].max(low).min(high) {
        within if within == from[axis] => (from[1 - axis], true),
        within => (from[1 - axis] + (within - from[axis]) / (to[axis] - from[axis]) * (to - from)[1 - axis], false),
    };
    (a[axis].max(b[axis]) > low && a[axis].min(b[axis]) < high).then(|| [end(a, b), end(b, a)])
}

#[derive(Clone, Copy, PartialEq)]
pub struct Area {
    pub least: DVec2,
    pub most: DVec2,
}

impl Area {
    pub fn around(points: &[DVec2]) -> Self {
        let fold = |start, pick: fn(DVec2, DVec2) -> DVec2| points.iter().copied().fold(start, pick);
        Self { least: fold(DVec2::INFINITY, DVec2::min), most: fold(DVec2::NEG_INFINITY, DVec2::max) }
    }

    pub fn centre(self) -> DVec2 {
        (self.least + self.most) / 2.0
    }

    pub fn grown(self, by: f64) -> Self {
        Self { least: self.least - by, most: self.most + by }
    }

    pub fn shifted(self, by: DVec2) -> Self {
        Self { least: self.least + by, most: self.most + by }
    }

    pub fn meets(self, other: Self) -> bool {
        self.least.cmple(other.most).all() && other.least.cmple(self.most).all()
    }

    pub fn holds(self, point: DVec2) -> bool {
        self.meets(Self { least: point, most: point })
    }
}

/// What stopped a body.
#[derive(Clone, Copy)]
pub struct Hit {
    pub source: Id,
    pub solidity: Solidity,
    /// If it is too steep to stand on, the way down it: -1 or 1.
    pub downhill: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Body {
    /// The middle of its bottom.
    pub feet: DVec2,
    pub size: DVec2,
}

impl Body {
    pub fn area(self) -> Area {
        let least = self.feet - DVec2::X * self.size.x / 2.0;
        Area { least, most: least + self.size }
    }

    /// Moves as far as it can of `by`. A one-way shape stops it only on the way down.
    pub fn slide<'a>(&mut self, shapes: impl IntoIterator<Item = &'a Shape>, axis: usize, by: f64) -> Option<Hit> {
        let (Area { least, most }, sign, other) = (self.area(), by.signum(), 1 - axis);
        let (front, mut room, mut stop) = (if sign > 0.0 { most[axis] } else { -least[axis] }, by.abs(), None::<Hit>);
        let path = self.area().grown(room + SLACK);
        let stops = |shape: &&Shape| match shape.solidity {
            Solidity::OneWay => axis == Y && sign < 0.0,
            solidity => solidity == Solidity::Solid,
        };
        for shape in shapes.into_iter().filter(|shape| by != 0.0 && shape.area.meets(path)).filter(stops) {
            for [a, b] in shape.edges() {
                let outward = (a - b).perp();
                let facing = !shape.closed || outward[axis] * sign < 0.0;
                let ends = clip([a, b], other, least[other] + SKIN, most[other] - SKIN).filter(|_| facing);
                let Some([first, second]) = ends else { continue };
                let (place, is_corner) = if first.0 * sign <= second.0 * sign { first } else { second };
                let (gap, is_steep) =
                    (place * sign - front, !is_corner && outward.x.abs() > outward.y.abs() * STEEPEST);
                // Of two at once, firm ground counts.
                let is_firmer = |old: Hit| !is_steep && (old.downhill.is_some() || old.solidity == Solidity::OneWay);
                let is_nearer = match stop {
                    Some(old) if (gap.max(0.0) - room).abs() < SKIN => is_firmer(old),
                    _ => gap <= room,
                };
                if gap > -SLACK && is_nearer {
                    let downhill = is_steep.then(|| (outward.x * outward.y).signum());
                    (room, stop) =
                        (gap.clamp(0.0, room), Some(Hit { source: shape.source, solidity: shape.solidity, downhill }));
                }
            }
        }
        self.feet[axis] += room * sign;
        stop
    }

    /// The same along both axes.
    pub fn shift<'a>(&mut self, shapes: impl Iterator<Item = &'a Shape> + Clone, by: DVec2) {
        self.slide(shapes.clone(), Y, by.y);
        self.slide(shapes, X, by.x);
    }

    /// Gives way to whatever has moved into it, other than what it rides on.
    pub fn give_way(&mut self, shapes: &[Shape], riding: Option<Id>) {
        // Anything quicker has been put there, and has not travelled.
        let has_travelled = |shape: &&Shape| shape.moved != DVec2::ZERO && shape.moved.length() < 1.0;
        for shape in shapes.iter().filter(has_travelled).filter(|shape| Some(shape.source) != riding) {
            let mut seen_from_it = Self { feet: self.feet + shape.moved, ..*self };
            seen_from_it.shift([shape].into_iter(), -shape.moved);
            let push = seen_from_it.feet - self.feet;
            if push.length() > SKIN {
                self.shift(shapes.iter().filter(|other| other.source != shape.source), push);
            }
        }
    }

    pub fn is_stuck(self, shapes: &[Shape]) -> bool {
        shapes.iter().any(|shape| shape.solidity == Solidity::Solid && shape.overlaps(self.area()))
    }

    /// The nearest place within `reach` where it fits and `is_allowed`. Of two as near, it is the higher.
    pub fn freed(self, shapes: &[Shape], reach: f64, is_allowed: impl Fn(Self) -> bool) -> Option<Self> {
        let grid = |step: f64, count: i32| {
            let line = move || (-count..=count).rev().map(move |at| f64::from(at) * step);
            line().flat_map(move |y| line().map(move |x| DVec2::new(x, y)))
        };
        let mut offsets: Vec<DVec2> = grid(0.125, 8).chain(grid(0.5, (reach * 2.0) as i32)).collect();
        offsets.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let mut places = offsets.into_iter().map(|by| Self { feet: self.feet + by, ..self });
        places.find(|body| is_allowed(*body) && !body.is_stuck(shapes))
    }
}
