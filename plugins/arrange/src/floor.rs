//! Dropping objects onto whatever is drawn beneath them, with no need of colliders.

use maquette_sdk::Bounds;
use maquette_sdk::prelude::*;

use crate::{shape, with_selected};

/// The footprint is felt in this many cells each way.
const CELLS: usize = 16;
/// The share of its height to which an object may be sunk in a floor and be lifted out. Any more, and a wall would
/// climb onto a neighbour that it overlaps.
const SUNK: f64 = 0.6;
/// Metres by which feelers keep inside the footprint, so that they miss what only touches its side.
const INSET: f64 = 1e-5;

pub fn register(plugin: &mut Plugin) {
    plugin
        .command("arrange.drop", "Drop to floor", |editor, _| drop_selection(editor))
        .menu("Arrange")
        .section("floor")
        .icon("arrow-line-down")
        .shortcut("End")
        .help("Rests each selected object on what is beneath it, or else on the ground")
        .state(with_selected(1))
        .needs("a selection");
}

fn drop_selection(editor: Editor<'_>) -> Result {
    let movable = shape::placed(editor).into_iter().filter(shape::can_move);
    let mut falling: Vec<_> = movable.map(|object| (object, shape::bounds(object))).collect();
    if falling.is_empty() {
        return Err(Error::new("select an object to drop, and unlock it if it is locked"));
    }
    // The lowest first, so that each of a pile lands on the one before.
    falling.sort_by(|(_, a), (_, b)| a.min.y.total_cmp(&b.min.y));
    falling.into_iter().try_for_each(|(object, bounds)| shape::shift(object, 1, -clearance(object, bounds)))
}

/// How far it can fall. Negative if it is sunk in the floor.
fn clearance(object: Object<'_>, bounds: Bounds) -> f64 {
    let mut triangles = shape::triangles(object);
    if triangles.is_empty() {
        let (a, c) = (bounds.min, bounds.max.with_y(bounds.min.y));
        triangles = vec![[a, a.with_x(c.x), c], [a, c, a.with_z(c.z)]];
    }
    let waist = bounds.min.y + bounds.size().y * SUNK;
    let gap = |point: DVec3| {
        let inside = point + (bounds.centre() - point).clamp(DVec3::splat(-INSET), DVec3::splat(INSET));
        let from = inside.with_y(point.y.max(waist) + INSET);
        let hit = object.editor().cast(from, DVec3::NEG_Y, &[object.id()])?;
        // The height of that surface under the point itself.
        Some((point - hit.point).dot(hit.normal) / hit.normal.y.max(0.01))
    };
    underside(&triangles, bounds).into_iter().filter_map(gap).reduce(f64::min).unwrap_or(bounds.min.y)
}

/// For each cell of the footprint, the lowest vertex in it, which finds the floor under feet and corners, and the
/// lowest point over its middle, which finds a post under a table top.
fn underside(triangles: &[[DVec3; 3]], bounds: Bounds) -> Vec<DVec3> {
    let flat = |point: DVec3| DVec2::new(point.x, point.z);
    let (start, step) = (flat(bounds.min), flat(bounds.size()).max(DVec2::splat(1e-9)) / CELLS as f64);
    let cell_of = |point: DVec2| ((point - start) / step).to_array().map(|index| (index as usize).min(CELLS - 1));
    let mut lowest: Vec<[Option<DVec3>; 2]> = vec![[None; 2]; CELLS * CELLS];
    let mut offer = |[column, row]: [usize; 2], sort: usize, point: DVec3| {
        let kept = &mut lowest[row * CELLS + column][sort];
        *kept = kept.filter(|kept| kept.y <= point.y).or(Some(point));
    };
    for corners in triangles {
        let [a, b, c] = corners.map(flat);
        corners.iter().for_each(|&corner| offer(cell_of(flat(corner)), 0, corner));
        let (area, first, last) = ((b - a).perp_dot(c - a), cell_of(a.min(b).min(c)), cell_of(a.max(b).max(c)));
        for cell in (first[0]..=last[0]).flat_map(|column| (first[1]..=last[1]).map(move |row| [column, row])) {
            let middle = start + (DVec2::from(cell.map(|index| index as f64)) + 0.5) * step;
            let (u, v) = ((middle - a).perp_dot(c - a) / area, (b - a).perp_dot(middle - a) / area);
            if u >= 0.0 && v >= 0.0 && u + v <= 1.0 + 1e-9 {
                offer(cell, 1, corners[0] + (corners[1] - corners[0]) * u + (corners[2] - corners[0]) * v);
            }
        }
    }
    lowest.into_iter().flatten().flatten().collect()
}
