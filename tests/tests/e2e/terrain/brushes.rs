//! Sculpting and painting, by command and by pointer.

use maquette_model::glam::DVec3;
use maquette_tests::Sandbox;
use serde_json::json;

use super::land::{Land, TERRAIN, assert_close};
use crate::blockout::bench::labels;

#[test]
fn raising_follows_the_radius_strength_and_falloff_and_lowering_takes_it_back() {
    let land = Land::new(65);
    land.sculpt("raise", &[[0.0, 0.0]], json!({"radius": 10, "strength": 1, "falloff": 0.4}));
    assert_eq!([0.0, 6.0, 10.0].map(|x| land.height(x, 0.0)), [1.0, 1.0, 0.0]);
    assert_close(land.height(8.0, 0.0), 0.5, 1e-5);
    land.sculpt("lower", &[[0.0, 0.0]], json!({"radius": 10, "strength": 0.5, "falloff": 0.4}));
    assert_eq!(land.height(0.0, 0.0), 0.5);
    land.sculpt("lower", &[[0.0, 0.0]], json!({"radius": 10, "strength": 0.5, "falloff": 0.4}));
    assert_eq!(land.blob("heights").chunks.len(), 0, "flat ground takes no room");
}

#[test]
fn a_stroke_is_the_same_however_many_points_lie_along_it() {
    let [few, many] = [2, 11].map(|count| {
        let land = Land::new(65);
        let points: Vec<_> = (0..count).map(|at| [f64::from(at * 30 / (count - 1)) - 15.0, 0.0]).collect();
        land.sculpt("raise", &points, json!({"radius": 8}));
        land.blob("heights")
    });
    assert!(few == many && few.chunks.len() == 4);
}

#[test]
fn noise_roughens_smoothing_calms_and_flattening_levels() {
    let land = Land::new(65);
    let roughness =
        || (-6..6).map(|x| (land.height(x.into(), 0.0) - land.height((x + 1).into(), 0.0)).abs()).sum::<f64>();
    let hard = || json!({"radius": 12, "strength": 1, "falloff": 0});
    land.sculpt("noise", &[[0.0, 0.0]], hard());
    let rough = roughness();
    land.sculpt("smooth", &[[0.0, 0.0]], hard());
    assert!(rough > 0.5 && roughness() < rough * 0.7, "{rough} became {}", roughness());
    land.sculpt("flatten", &[[0.0, 0.0]], json!({"radius": 12, "strength": 1, "falloff": 0, "level": 3}));
    assert_close(roughness(), 0.0, 1e-5);
    assert_close(land.height(5.0, 5.0), 3.0, 1e-5);
    assert_eq!(land.height(13.0, 0.0), 0.0);
}

#[test]
fn a_dragged_ramp_shows_its_slope_and_is_laid_when_the_button_comes_up() {
    let land = Land::new(65);
    land.sculpt("flatten", &[[8.0, 0.0]], json!({"radius": 3, "strength": 1, "falloff": 0, "level": 4}));
    land.bench.run("terrain.sculpt", json!({"brush": "ramp", "radius": 2, "falloff": 0}));
    assert_eq!(labels(land.bench.pull([-8.0, 0.0, 0.0], [8.0, 4.0, 0.0])), ["16.5 m at 14°"]);
    assert_eq!(land.height(0.0, 0.0), 0.0);
    land.bench.hover([8.0, 4.0, 0.0]);
    [-4.0, 0.0, 4.0].into_iter().for_each(|x| assert_close(land.height(x, 1.0), 2.0 + x / 4.0, 1e-3));
    assert_eq!(land.height(0.0, 3.0), 0.0);
}

#[test]
fn a_drag_is_one_undo_step_that_leaves_the_other_chunks_shared() {
    let land = Land::hilly(257);
    let (before, steps) = (land.blob("heights"), land.bench.host.document().step_counts().0);
    let on = |x: f64| [x, land.height(x, 4.0), 4.0];
    land.bench.run("terrain.sculpt", json!({"brush": "raise", "radius": 2}));
    let was = land.height(0.0, 4.0);
    land.bench.drag(on(-3.0), on(3.0));
    let after = land.blob("heights");
    let is_new = |(key, chunk): &(_, _)| !std::sync::Arc::ptr_eq(before.chunks.get(key).unwrap(), *chunk);
    assert_eq!(after.chunks.iter().map(|(key, chunk)| (*key, chunk)).filter(is_new).count(), 2);
    assert!(land.height(0.0, 4.0) > was + 0.1);
    assert_eq!(land.bench.host.document().step_counts().0, steps + 1);
    land.bench.order("edit.undo");
    assert!(land.blob("heights") == before);
    // The brush must not go on from what it remembers of the undone stroke.
    land.sculpt("raise", &[[0.0, 4.0]], json!({"radius": 10, "strength": 1}));
    assert_close(land.height(0.0, 4.0), was + 1.0, 1e-5);
}

#[test]
fn the_brush_works_where_the_pointer_is_on_a_moved_turned_and_scaled_terrain() {
    let land = Land::new(33);
    land.bench.set(land.id, "position", DVec3::new(4.0, 2.0, 0.0));
    land.bench.set(land.id, "scale", DVec3::splat(2.0));
    land.bench.set(land.id, "rotation", maquette_model::glam::DQuat::from_rotation_y(1.0));
    land.bench.run("terrain.sculpt", json!({"radius": 5, "strength": 1, "falloff": 0}));
    land.bench.pull([-2.0, 2.0, 3.0], [-2.0, 2.0, 3.0]);
    assert!(land.height(-2.0, 3.0) >= 2.499 && land.height(8.0, 3.0) == 2.0);
}

#[test]
fn paint_blends_covers_and_erases_and_can_keep_to_a_slope_or_a_height() {
    let land = Land::new(65);
    let dab = |layer: i64, strength: f64| {
        land.bench.run("terrain.paint", json!({"points": [[0, 0, 0]], "layer": layer, "strength": strength}));
        land.paint(0.0, 0.0)
    };
    assert_eq!([dab(2, 1.0), dab(4, 0.5), dab(1, 1.0)], [[0, 255, 0, 0], [0, 127, 0, 128], [255, 0, 0, 0]]);
    assert_eq!(dab(0, 1.0), [0; 4]);
    land.sculpt("flatten", &[[0.0, 0.0]], json!({"radius": 20, "strength": 1, "falloff": 0.4, "level": 10}));
    land.bench.run("terrain.fill", json!({"layer": 3, "min_slope": 30}));
    land.bench.run("terrain.fill", json!({"layer": 4, "min_height": 8, "max_slope": 20}));
    assert_eq!([0.0, 16.0, 28.0].map(|x| land.paint(x, 0.0)), [[0, 0, 0, 255], [0, 0, 255, 0], [0; 4]]);
}

#[test]
fn changing_the_resolution_keeps_the_shape_and_the_paint_and_undoes_exactly() {
    let land = Land::hilly(65);
    land.bench.run("terrain.paint", json!({"points": [[10, 0, -10]], "strength": 1}));
    let (before, heights) = (land.blob("heights"), || [-32.0, -7.0, 12.0, 32.0].map(|at| land.height(at, -at)));
    let was = heights();
    for (resolution, within) in [(129_i64, 1e-6), (100, 0.1)] {
        land.bench.set(land.id, "resolution", resolution);
        heights().into_iter().zip(was).for_each(|(now, was)| assert_close(now, was, within));
        assert_eq!([land.paint(10.0, -10.0), land.paint(-10.0, 10.0)], [[0, 255, 0, 0], [0; 4]]);
        land.bench.order("edit.undo");
        assert!(land.blob("heights") == before);
    }
}

#[test]
fn wrong_arguments_are_refused_with_the_reason() {
    let land = Land::new(33);
    let cube = land.bench.host.create("core.mesh", None, &[]).unwrap().to_string();
    for (arguments, reason) in [
        (json!({"points": [[0, 0, 0]], "brush": "melt"}), "must be one of raise"),
        (json!({"points": [[0, 0, 0]], "brush": "ramp"}), "two `points`"),
        (json!({"points": [[0, 0, 0]], "radius": -1}), "`radius` must be from"),
        (json!({"points": [[0, 0, 0], [1e300, 0, 0]]}), "too far apart"),
        (json!({"points": []}), "is empty"),
        (json!({"points": [[0, 0, 0]], "id": cube}), "not a terrain"),
    ] {
        let refusal = land.bench.refusal("terrain.sculpt", arguments);
        assert!(refusal.contains(reason), "{refusal}");
    }
    land.sculpt("smooth", &[[1e300, -1e300]], json!({}));
    assert_eq!(land.blob("heights").chunks.len(), 0);
}

#[test]
fn strokes_by_two_people_merge_even_within_one_chunk() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.create(TERRAIN, "Land", json!({"resolution": 65, "size": 64}));
    editor.save_as("base.mq.json");
    for (file, places) in [("ours.mq.json", &[6][..]), ("theirs.mq.json", &[24]), ("both.mq.json", &[6, 24])] {
        editor.open("base.mq.json");
        for x in places {
            editor.command("terrain.sculpt", json!({"points": [[x, 0, 9]], "radius": 5}));
            editor.command("terrain.paint", json!({"points": [[x, 0, 9]], "radius": 5}));
        }
        editor.save_as(file);
    }
    assert_ne!(sandbox.read("ours.mq.json"), sandbox.read("both.mq.json"));
    sandbox.run(["merge", "base.mq.json", "ours.mq.json", "theirs.mq.json"]).exits(0);
    assert_eq!(sandbox.read("ours.mq.json"), sandbox.read("both.mq.json"));
}
