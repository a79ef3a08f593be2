//! Where the pieces of one stroke of the stamp go.

use std::f64::consts::FRAC_PI_2;

use maquette_drafting::tidy;
use maquette_sdk::Bounds;
use maquette_sdk::prelude::*;

use crate::piece::Piece;

/// The most pieces in one stroke.
const MOST: f64 = 10_000.0;
/// The fraction of its length by which a piece may miss a whole number of grid steps, for a lip or a bevel.
const LIP: f64 = 0.08;
/// Even a flat piece takes this much room, in metres.
const THINNEST: f64 = 0.02;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fill {
    Line,
    Rectangle,
    Outline,
}

/// Where one piece goes.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Place {
    pub position: DVec3,
    /// Quarter turns anticlockwise, seen from above.
    pub turns: i64,
}

impl Place {
    pub fn pose(self) -> Pose {
        Pose { position: self.position.map(tidy), rotation: quarter_turns(self.turns), scale: DVec3::ONE }
    }
}

fn quarter_turns(turns: i64) -> DQuat {
    DQuat::from_rotation_y(turns.rem_euclid(4) as f64 * FRAC_PI_2)
}

fn turned(axis: DVec3, turns: i64) -> DVec3 {
    (quarter_turns(turns) * axis).round()
}

/// The box around a box that has been moved.
pub fn carried(bounds: Bounds, pose: Pose) -> Bounds {
    let matrix = pose.to_affine();
    let (centre, half) = (matrix.transform_point3(bounds.centre()), matrix.matrix3.abs() * bounds.size() / 2.0);
    let half = half.max(DVec3::splat(THINNEST / 2.0));
    Bounds { min: centre - half, max: centre + half }
}

/// A piece's measurements.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Module {
    /// Of the asset, unscaled.
    pub asset_bounds: Bounds,
    /// Of the piece.
    pub bounds: Bounds,
    /// From one copy to the next, on each of its own axes.
    pub pitch: DVec3,
    grid: f64,
}

impl Module {
    pub fn of(editor: Editor<'_>, piece: &Piece, grid: f64) -> Result<Self> {
        let unknown = || Error::new(format!("{} has no size: it is missing, empty or still loading", piece.asset));
        let asset_bounds = editor.asset_bounds(&piece.asset).ok_or_else(unknown)?;
        let bounds = carried(asset_bounds, Pose { scale: piece.scale, ..Pose::IDENTITY });
        let pitch = bounds.size().map(|length| {
            let steps = (length / grid).round() * grid;
            if (steps - length).abs() <= length * LIP { tidy(steps) } else { (length * 1e3).round() / 1e3 }
        });
        Ok(Self { asset_bounds, bounds, pitch, grid })
    }

    /// Its own long axis, if it is like a wall and not like a tile.
    fn long_axis(self) -> Option<DVec3> {
        let DVec3 { x, z, .. } = self.pitch;
        (x.max(z) >= 2.0 * x.min(z)).then_some(if x > z { DVec3::X } else { DVec3::Z })
    }

    /// Half its length, in whole grid steps, so that walls land on the edges of tiles.
    pub fn step(self) -> f64 {
        (self.pitch.x.max(self.pitch.z) / 2.0 / self.grid).round().max(1.0) * self.grid
    }

    /// A wall makes a line, or a room for `other`. A tile makes a rectangle, or a line for `other`.
    pub fn natural_fill(self, other: bool) -> Fill {
        match (self.long_axis().is_some(), other) {
            (true, true) => Fill::Outline,
            (false, false) => Fill::Rectangle,
            _ => Fill::Line,
        }
    }

    /// The first is at `start`, and the rest go towards `to` at its height.
    pub fn lay_out(self, start: Place, to: DVec3, fill: Fill) -> Result<Vec<Place>> {
        let drawn = (to - start.position).with_y(0.0);
        let main = if drawn.x.abs() >= drawn.z.abs() { DVec3::X } else { DVec3::Z };
        match (fill, self.long_axis()) {
            (Fill::Line, Some(long)) => {
                let is_across =
                    turned(long, start.turns).dot(main) == 0.0 && drawn.dot(main).abs() > self.pitch.dot(long) / 2.0;
                self.rectangle(Place { turns: start.turns + i64::from(is_across), ..start }, drawn * main, false)
            }
            (Fill::Line, None) => self.rectangle(start, drawn * main, false),
            (Fill::Outline, Some(long)) => self.room(start, drawn, long),
            _ => self.rectangle(start, drawn, fill == Fill::Outline),
        }
    }

    fn rectangle(self, start: Place, drawn: DVec3, is_hollow: bool) -> Result<Vec<Place>> {
        let pitch = (quarter_turns(start.turns) * self.pitch).abs().map(tidy);
        let last = (drawn.abs() / pitch).round();
        allow((last.x + 1.0) * (last.z + 1.0))?;
        let cells =
            (0..=last.z as u32).flat_map(|z| (0..=last.x as u32).map(move |x| DVec3::new(x.into(), 0.0, z.into())));
        let is_edge = |cell: &DVec3| cell.x == 0.0 || cell.z == 0.0 || cell.x == last.x || cell.z == last.z;
        let place = |cell| Place { position: start.position + cell * pitch * drawn.signum(), ..start };
        Ok(cells.filter(|cell| !is_hollow || is_edge(cell)).map(place).collect())
    }

    /// Four walls from one corner to the opposite one. They meet end to end, each with the same face inwards.
    fn room(self, start: Place, drawn: DVec3, long: DVec3) -> Result<Vec<Place>> {
        let (length, along) = (self.pitch.dot(long), turned(long, start.turns).abs());
        let across = turned(along, 1).abs();
        let counts = [along, across].map(|axis| (drawn.dot(axis).abs() / length).round());
        if counts == [0.0; 2] {
            return Ok(vec![start]);
        }
        allow(2.0 * (counts[0] + counts[1]))?;
        let first = along * drawn.dot(along).signum();
        let spin = if turned(first, 1).dot(drawn) >= 0.0 { 1 } else { -1 };
        // A piece's origin may be at its middle or at an end.
        let to_middle = (self.bounds.centre().dot(long) / length * 2.0).round() * length / 2.0;
        let mut corner = start.position;
        let mut places = Vec::new();
        let sides = if counts.contains(&0.0) { 2 } else { 4 };
        for (side, count) in (0..sides).zip(counts.into_iter().cycle()) {
            let (way, turns) = (turned(first, side * spin) * length, start.turns + side * spin);
            let origin = corner + way / 2.0 - turned(long, turns) * to_middle;
            places.extend((0..count as u32).map(|index| Place { position: origin + way * f64::from(index), turns }));
            corner += way * count;
        }
        Ok(places)
    }
}

fn allow(count: f64) -> Result {
    if count <= MOST {
        Ok(())
    } else {
        Err(Error::new(format!("{count} pieces are too many: a stroke has at most {MOST}")))
    }
}
