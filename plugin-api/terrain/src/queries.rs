//! What a terrain answers to plugins, nodes and games. Every point is in world space.

use std::cell::RefCell;
use std::collections::HashMap;

use maquette_model::glam::{DAffine3, DVec3, IVec2, Vec3Swizzles};
use maquette_model::{Id, Property, Value};
use maquette_pack::{NodeType, Outcome, Run};

use crate::names::{HEIGHTS, TERRAIN, WATER, WATER_LEVEL};
use crate::{Area, Grid, Ground};

/// Cells along each side of a patch that physics collides with.
const PATCH: i32 = 16;
/// The most heights in one answer.
const MOST: i64 = 4_000_000;

/// The queries of a terrain, and the node that asks for the ground's height.
pub fn pack() -> Vec<NodeType> {
    let (query, point) = (|name| NodeType::query(name, TERRAIN), |name| Property::vec3(name, DVec3::ZERO));
    vec![
        query("height").input(point("at")).answer(|run, id| {
            let at = run.vector("at");
            Ok(placed(run, id, |terrain| terrain.under(at).map(|local| terrain.in_world(local).y.into())))
        }),
        query("normal").input(point("at")).answer(|run, id| {
            let at = run.vector("at");
            Ok(placed(run, id, |terrain| terrain.under(at).map(|local| terrain.normal(local).into())))
        }),
        query("water").answer(|run, id| {
            let level = run.get(id, WATER_LEVEL).and_then(|level| level.to::<f64>());
            let level = level.filter(|_| run.get(id, WATER) == Some(true.into()));
            Ok(level.map(|level| run.world_from_local(Some(id)).transform_point3(DVec3::Y * level).y.into()))
        }),
        query("heights")
            .input(point("from"))
            .input(Property::number("step", 1.0))
            .input(Property::int("columns", 1))
            .input(Property::int("rows", 1))
            .answer(heights),
        query("solid_patches").input(point("min")).input(point("max")).answer(|run, id| {
            let (min, max) = (run.vector("min"), run.vector("max"));
            Ok(placed(run, id, |terrain| Some(Value::list(terrain.patches(min, max)))))
        }),
        query("solid_patch").input(Property::int("key", 0)).answer(|run, id| {
            let key = run.int("key");
            let min = IVec2::new((key & 0xffff) as i32, (key >> 16 & 0xffff) as i32) * PATCH;
            Ok(placed(run, id, |terrain| {
                let area = Area { min, max: min + PATCH }.within(terrain.ground.grid.all())?;
                let corners = terrain.ground.triangles(area).into_iter().flatten();
                Some(Value::list(corners.map(|corner| terrain.in_world(corner))))
            }))
        }),
        NodeType::new("terrain.ground", "Ground at")
            .category("Objects")
            .icon("mountains")
            .help("The ground of a terrain, straight above or below a point. Beyond its edge, the point itself.")
            .input(Property::object("terrain"))
            .input(point("point"))
            .output(Property::number("height", 0.0))
            .output(point("ground").help("The point on the ground"))
            .output(point("normal").help("The way that the ground faces there"))
            .output(Property::bool("found", false).help("False beyond the edge"))
            .run(|run, _| ground_at(run)),
    ]
}

fn ground_at(run: &mut Run<'_>) -> Outcome {
    let (terrain, point) = (run.object("terrain")?, run.vector("point"));
    let height = run.ask(terrain, "height", &[("at", point.into())])?.and_then(|height| height.to::<f64>());
    let normal = run.ask(terrain, "normal", &[("at", point.into())])?;
    run.output("height", height.unwrap_or(point.y));
    run.output("ground", point.with_y(height.unwrap_or(point.y)));
    run.output("normal", normal.unwrap_or(DVec3::Y.into()));
    run.output("found", height.is_some());
    Ok(())
}

fn heights(run: &mut Run<'_>, id: Id) -> Outcome<Option<Value>> {
    let (from, step, columns, rows) = (run.vector("from"), run.number("step"), run.int("columns"), run.int("rows"));
    if columns.min(rows) < 0 || columns.saturating_mul(rows) > MOST {
        return Err(format!("{columns} by {rows} heights were asked for, and there may be from 0 to {MOST}"));
    }
    Ok(placed(run, id, |terrain| {
        let height = |index: i64| {
            let at = from + DVec3::new((index % columns) as f64, 0.0, (index / columns) as f64) * step;
            terrain.in_world(terrain.under(at).unwrap_or_else(|| terrain.nearest(at))).y
        };
        Some(Value::list((0..columns * rows).map(height)))
    }))
}

struct Placed<'a> {
    ground: Ground<'a>,
    world_from_local: DAffine3,
    local_from_world: DAffine3,
}

/// `None` for a terrain that has been scaled to nothing.
fn placed(run: &Run<'_>, id: Id, read: impl FnOnce(&Placed<'_>) -> Option<Value>) -> Option<Value> {
    let (world_from_local, seen) = (run.world_from_local(Some(id)), RefCell::new(HashMap::new()));
    let heights = |key| seen.borrow_mut().entry(key).or_insert_with(|| run.chunk(id, HEIGHTS, key)).clone();
    let ground = Ground { grid: Grid::read(|name| run.get(id, name)), heights: &heights };
    let local_from_world = Some(world_from_local.inverse()).filter(DAffine3::is_finite)?;
    read(&Placed { ground, world_from_local, local_from_world })
}

impl Placed<'_> {
    fn in_world(&self, local: DVec3) -> DVec3 {
        self.world_from_local.transform_point3(local)
    }

    /// The ground above or below a point of the world, in the terrain's space.
    fn under(&self, at: DVec3) -> Option<DVec3> {
        let down = self.local_from_world.transform_vector3(DVec3::NEG_Y).normalize();
        if down.xz().length() < 1e-9 {
            return Some(self.nearest(at)).filter(|local| self.ground.grid.covers(local.xz()));
        }
        self.ground.cast(self.local_from_world.transform_point3(at) - down * 1e6, down)
    }

    /// The same along the terrain's own vertical, with its edges carried on outwards.
    fn nearest(&self, at: DVec3) -> DVec3 {
        let local = self.local_from_world.transform_point3(at);
        local.with_y(self.ground.height(local.xz()))
    }

    fn normal(&self, local: DVec3) -> DVec3 {
        (self.local_from_world.matrix3.transpose() * self.ground.normal(local.xz())).normalize()
    }

    /// The keys of the patches over and under a box.
    fn patches(&self, min: DVec3, max: DVec3) -> Vec<i64> {
        let (centre, turn) = (self.local_from_world.transform_point3(min.midpoint(max)), self.local_from_world.matrix3);
        let (half, grid) = ((turn.abs() * (max - min).abs() / 2.0).xz(), self.ground.grid);
        let cells = Area { min: IVec2::ZERO, max: IVec2::splat(grid.cells() - 1) };
        let area = grid.around(centre.xz() - half, centre.xz() + half).and_then(|area| area.within(cells));
        let places = area.into_iter().flat_map(|area| area.squares(PATCH).places());
        places.map(|patch| i64::from(patch.y) << 16 | i64::from(patch.x)).collect()
    }
}
