//! Cuts a face of n corners into n - 2 triangles that wind as it does.

use maquette_sdk::model::glam::{DVec2, DVec3};

/// Clipping ears is cubic at worst, so a file gets this many tests, and `TESTS_PER_CORNER` more for each corner.
const TESTS: u64 = 200_000_000;
const TESTS_PER_CORNER: u64 = 100;

/// Holds its lists from one face to the next, to spare the allocations.
#[derive(Default)]
pub(crate) struct Triangulator {
    points: Vec<DVec2>,
    /// The previous and next corner of each that is left.
    links: Vec<[usize; 2]>,
    /// Only a corner that does not turn left can lie inside an ear.
    blockers: Vec<usize>,
    blocks: Vec<bool>,
    triangles: Vec<[usize; 3]>,
    tests: u64,
    corners: u64,
    /// Whether a face was too tangled, and was finished as a fan.
    pub gave_up: bool,
}

/// Along the face's front, and twice as long as its area.
pub(crate) fn area_normal(corners: &[DVec3]) -> DVec3 {
    corners.windows(2).skip(1).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0])).sum()
}

impl Triangulator {
    /// Triangles as indices into `corners`, of which there are at least three.
    pub fn cut(&mut self, corners: &[DVec3]) -> &[[usize; 3]] {
        let count = corners.len();
        if count == 3 {
            return &[[0, 1, 2]];
        }
        self.corners += count as u64;
        self.flatten(corners);
        self.links.clear();
        self.links.extend((0..count).map(|at| [(at + count - 1) % count, (at + 1) % count]));
        self.blocks.clear();
        self.blockers.clear();
        for at in 0..count {
            self.blocks.push(self.turn(at) <= 0.0);
            self.blockers.extend(self.blocks[at].then_some(at));
        }
        self.triangles.clear();
        let mut at = 1;
        for left in (3..=count).rev() {
            if !self.blockers.is_empty() && left > 3 {
                at = self.find_ear(at, left);
            }
            let [before, after] = self.links[at];
            self.triangles.push([before, at, after]);
            (self.links[before][1], self.links[after][0], self.blocks[at]) = (after, before, false);
            for neighbour in [before, after] {
                self.blocks[neighbour] = self.blocks[neighbour] && self.turn(neighbour) <= 0.0;
            }
            at = after;
        }
        &self.triangles
    }

    /// Drops the axis that the face most nearly faces along, so that it winds anticlockwise and no rounding is added.
    fn flatten(&mut self, corners: &[DVec3]) {
        let normal = area_normal(corners);
        let axis = normal.abs().max_position();
        let (x, y, sign) = ((axis + 1) % 3, (axis + 2) % 3, normal[axis].signum());
        self.points.clear();
        self.points.extend(corners.iter().map(|corner| DVec2::new(corner[x], corner[y] * sign)));
    }

    /// A corner whose triangle lies within the face or, in a face that crosses itself, the flattest corner.
    fn find_ear(&mut self, start: usize, left: usize) -> usize {
        let (mut at, mut flattest) = (start, start);
        for _ in 0..left {
            if self.tests > TESTS + TESTS_PER_CORNER * self.corners {
                self.gave_up = true;
                return start;
            }
            if self.is_ear(at) {
                return at;
            }
            if self.turn(at).abs() < self.turn(flattest).abs() {
                flattest = at;
            }
            at = self.links[at][1];
        }
        flattest
    }

    fn is_ear(&mut self, at: usize) -> bool {
        let [a, b, c] = self.triangle(at);
        self.tests += 1;
        if a == b || b == c || self.turn(at) <= 0.0 {
            return a == b || b == c;
        }
        // A face with a hole passes through some points twice, and the second pass is not in the way.
        let is_inside = |p: DVec2| {
            [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| p != from && (to - from).perp_dot(p - from) >= 0.0)
        };
        let blocker = self.blockers.iter().position(|&other| self.blocks[other] && is_inside(self.points[other]));
        self.tests += blocker.unwrap_or(self.blockers.len()) as u64;
        blocker.is_none()
    }

    fn triangle(&self, at: usize) -> [DVec2; 3] {
        [self.points[self.links[at][0]], self.points[at], self.points[self.links[at][1]]]
    }

    /// Positive where the outline turns left.
    fn turn(&self, at: usize) -> f64 {
        let [a, b, c] = self.triangle(at);
        (b - a).perp_dot(c - b)
    }
}
