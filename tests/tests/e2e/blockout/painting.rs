//! Materials on faces, and their texture coordinates.

use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Id, Value};
use maquette_stage::{Hit, Ray};
use serde_json::json;

use super::bench::{Bench, rounded};

const BRICK: &str = "brick.material.mq.json";

/// In a saved scene, beside a material.
fn with_brick() -> Bench {
    let bench = Bench::default();
    bench.host.save(Some(&bench.sandbox.path("level.mq.json")), maquette_host::Overwrite::Never).unwrap();
    bench.sandbox.write(BRICK, bench.sandbox.read("level.mq.json"));
    bench
}

fn hit(bench: &Bench, origin: [f64; 3], direction: DVec3) -> Hit {
    bench.host.cast(Ray { origin: origin.into(), direction }, &|_| true).unwrap()
}

fn painted(bench: &Bench, id: Id) -> Vec<&'static str> {
    let faces = ["top", "bottom", "left", "right", "front", "back", "inside", "floor"];
    faces.into_iter().filter(|face| bench.get(id, &format!("{face}_material")) == BRICK).collect()
}

#[test]
fn a_dropped_material_goes_to_the_face_that_it_lands_on() {
    let bench = with_brick();
    let room = bench.shape("room", [0.0; 3], [6.0, 3.0, 6.0]);
    let door = bench.make("blockout.add", json!({"from": [2, 0.5, 5.5], "to": [4, 2.5, 6], "cut": true}));
    for (origin, direction) in
        [([3.0, 9.0, 3.0], DVec3::NEG_Y), ([9.0, 1.0, 1.0], DVec3::NEG_X), ([3.0, 1.0, 5.8], DVec3::NEG_X)]
    {
        assert!(bench.host.drop_on(&hit(&bench, origin, direction), BRICK).unwrap());
    }
    assert_eq!([room, door].map(|id| painted(&bench, id)), [vec!["right", "floor"], vec!["left"]]);
    assert!(bench.volume(room) > 0.0);
}

#[test]
fn a_stroke_of_the_brush_is_one_step_and_shift_paints_the_whole_shape() {
    let mut bench = with_brick();
    let id = bench.shape("box", [0.0; 3], [4.0; 3]);
    bench.host.set_setting("~assets.chosen", Some(&Value::list([Value::asset(BRICK)]))).unwrap();
    bench.order("tool.blockout.paint");
    bench.drag([2.0, 4.0, 2.0], [2.0, 2.0, 4.0]);
    assert_eq!(painted(&bench, id), ["top", "front"]);
    bench.keys.shift = true;
    bench.click([2.0, 4.0, 2.0]);
    assert_eq!((painted(&bench, id), bench.get(id, "material")), (vec![], json!(BRICK)));
    (0..2).for_each(|_| bench.order("edit.undo"));
    assert_eq!((painted(&bench, id), bench.get(id, "material")), (vec![], json!("")));
}

#[test]
fn a_texture_keeps_to_the_world_as_its_shape_moves_turns_and_stretches() {
    let bench = with_brick();
    let id = bench.shape("box", [-5.0, 0.0, -5.0], [5.0, 3.0, 5.0]);
    bench.run("blockout.paint", json!({"material": BRICK}));
    bench.set(id, "texture_size", 2.0);
    let within_repeat = |uv: DVec2| uv.to_array().map(|along| rounded(along.rem_euclid(1.0)));
    for (name, value) in [
        ("position", Value::from(DVec3::new(-4.3, 0.3, -0.9))),
        ("rotation", DQuat::from_rotation_y(0.4).into()),
        ("scale", DVec3::new(1.7, 1.0, 1.2).into()),
    ] {
        bench.set(id, name, value);
        assert_eq!(within_repeat(hit(&bench, [0.5, 9.0, 1.5], DVec3::NEG_Y).uv), [0.25, 0.75], "{name}");
        let wall = hit(&bench, [-30.0, 1.5, 1.5], DVec3::X);
        assert!(
            wall.along_v.abs_diff_eq(DVec3::NEG_Y * 2.0, 1e-4) && within_repeat(wall.uv)[1] == 0.25,
            "{name}: {wall:?}"
        );
    }
}
