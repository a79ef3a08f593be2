//! Trees and rocks, and how they keep to the ground.

use maquette_model::glam::{DVec3, Vec3Swizzles};
use serde_json::json;

use super::land::{Land, assert_close};

fn props(land: &Land) -> Vec<DVec3> {
    let is_prop = |id: &_| land.bench.host.document().world().require(*id).unwrap().type_id.as_str() == "core.mesh";
    land.bench.objects().into_iter().filter(is_prop).map(|id| land.bench.position(id).into()).collect()
}

#[track_caller]
fn assert_grounded(land: &Land) {
    props(land).into_iter().for_each(|place| assert_close(place.y, land.height(place.x, place.z), 2e-3));
}

#[test]
fn scattering_repeats_from_its_seed_and_keeps_off_water_cliffs_paths_and_other_props() {
    let land = Land::hilly(65);
    land.bench.set(land.id, "water_level", 1.0);
    land.bench.run("terrain.paint", json!({"points": [[-40, 0, 0], [40, 0, 0]], "radius": 5, "falloff": 0}));
    let scatter = json!({"assets": ["builtin:pine", "builtin:boulder"], "count": 40, "max_slope": 15});
    land.bench.run("terrain.scatter", scatter.clone());
    let first = props(&land);
    land.bench.order("edit.undo");
    land.bench.run("terrain.scatter", scatter.clone());
    assert!(props(&land) == first && first.len() == 40);
    land.bench.run("terrain.scatter", scatter);
    let all = props(&land);
    for (at, place) in all.iter().enumerate() {
        let normal: DVec3 = land.ask("normal", place.x, place.z).unwrap().to().unwrap();
        assert!(place.y > 2.499 && place.z.abs() > 4.0 && normal.y.acos().to_degrees() < 15.01, "{place}");
        assert!(all[..at].iter().all(|other| other.xz().distance(place.xz()) > 2.999));
    }
    assert_grounded(&land);
    let refusal = land.bench.refusal("terrain.scatter", json!({"assets": ["builtin:oak"], "min_height": 500}));
    assert!(refusal.contains("no free ground"), "{refusal}");
}

#[test]
fn what_is_scattered_either_way_follows_sculpting_generating_and_resizing() {
    let land = Land::hilly(65);
    land.bench.run("terrain.scatter", json!({"assets": ["builtin:oak"], "count": 20}));
    let points = [[0.0, land.height(0.0, 0.0), 0.0]];
    land.bench.run("kits.scatter", json!({"assets": ["builtin:bush"], "points": points, "radius": 5, "density": 0.2}));
    let before = props(&land);
    assert!(before.len() > 25);
    land.sculpt("raise", &[[-20.0, 0.0], [20.0, 0.0]], json!({"radius": 20}));
    assert!(props(&land) != before);
    assert_grounded(&land);
    land.bench.order("edit.undo");
    assert_eq!(props(&land), before);
    land.bench.run("terrain.generate", json!({"seed": 9}));
    assert_grounded(&land);
    land.bench.set(land.id, "size", 128.0);
    assert_grounded(&land);
    assert_close(props(&land)[0].x, before[0].x * 2.0, 1e-3);
}

#[test]
fn the_scatter_brush_finds_props_that_their_parent_has_carried_elsewhere() {
    let land = Land::new(65);
    let brush = |x: f64, erase: bool| {
        land.bench.run("kits.scatter", json!({"assets": ["builtin:bush"], "points": [[x, 0, 0]], "erase": erase}));
        props(&land).len()
    };
    let count = brush(0.0, false);
    assert!(count > 2 && brush(0.0, false) == count);
    land.bench.set(land.id, "position", DVec3::X * 100.0);
    assert_eq!([brush(0.0, true), brush(100.0, true)], [count, 0]);
}

#[test]
fn a_misspelt_prop_is_refused_and_not_scattered_as_placeholders() {
    let land = Land::hilly(33);
    for missing in ["pien.glb", "builtin:pien"] {
        let refusal = land.bench.refusal("terrain.scatter", json!({"assets": ["builtin:oak", missing]}));
        assert!(refusal.contains(missing) && props(&land).is_empty(), "{refusal}");
    }
}
