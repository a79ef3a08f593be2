//! The geometry of each shape, and the commands that add and resize one.

use maquette_model::glam::{DQuat, DVec3};
use serde_json::json;

use super::bench::{Bench, rounded};

#[test]
fn each_shape_is_closed_fills_its_box_and_has_the_volume_of_its_formula() {
    let bench = Bench::default();
    let disc = |radius: f64| 8.0 * radius * radius * (std::f64::consts::TAU / 16.0).sin();
    let doorway = |radius: f64| 2.0 * radius + disc(radius) / 2.0;
    for (shape, volume) in [
        ("box", 48.0),
        ("ramp", 24.0),
        ("stairs", 48.0 * 13.0 / 24.0),
        ("cylinder", disc(2.0) * 3.0),
        ("arch", (doorway(2.0) - doorway(1.5)) * 4.0),
        ("room", 48.0 - 3.0 * 3.0 * 2.5),
    ] {
        let id = bench.shape(shape, [5.0, 4.0, 1.0], [1.0, 1.0, 5.0]);
        assert_eq!(
            (bench.volume(id), bench.extent(id)),
            (rounded(volume), [[1.0, 1.0, 1.0], [5.0, 4.0, 5.0]]),
            "{shape}"
        );
    }
}

#[test]
fn a_shape_of_any_proportions_is_closed() {
    let bench = Bench::default();
    for shape in ["ramp", "stairs", "cylinder", "arch", "room"] {
        for to in [[0.001, 0.001, 0.001], [40.0, 0.5, 0.01], [0.25, 90.0, 2.0]] {
            let id = bench.shape(shape, [0.0; 3], to);
            assert!(bench.volume(id) >= 0.0 && bench.extent(id)[1] == to, "{shape} {to:?}");
        }
    }
}

#[test]
fn info_counts_a_shape_and_not_its_cutter() {
    let bench = Bench::default();
    bench.shape("box", [0.0; 3], [2.0; 3]);
    bench.run("blockout.add", json!({"from": [1, -1, -1], "to": [9, 9, 9], "cut": true}));
    bench.host.save(Some(&bench.sandbox.path("level.mq.json")), maquette_host::Overwrite::Never).unwrap();
    let info = bench.sandbox.run(["info", "level.mq.json", "--json"]).exits(0).json();
    assert_eq!(
        (&info["triangles"], &info["bounds"]["max"], &info["warnings"]),
        (&json!(12), &json!([1.0, 2.0, 2.0]), &json!([]))
    );
}

#[test]
fn a_push_moves_one_side_and_leaves_the_holes_where_they_are() {
    let bench = Bench::default();
    let wall = bench.shape("box", [0.0; 3], [4.0, 3.0, 1.0]);
    let door = bench.make("blockout.add", json!({"from": [1, 0, 0], "to": [2, 2, 1], "cut": true}));
    bench.set(wall, "rotation", DQuat::from_rotation_y(std::f64::consts::PI));
    bench.set(wall, "scale", DVec3::splat(2.0));
    let before = bench.position(door);
    bench.run("blockout.push", json!({"ids": [wall.to_string()], "face": "left", "distance": 3}));
    assert_eq!((bench.extent(wall), bench.position(door)), ([[-8.0, 0.0, -2.0], [3.0, 6.0, 0.0]], before));
}

#[test]
fn bad_arguments_are_named_and_change_nothing() {
    let bench = Bench::default();
    let id = bench.shape("box", [0.0; 3], [1.0; 3]);
    for (command, arguments, words) in [
        ("blockout.add", json!({"from": [0, 0, 0]}), "`to` is missing"),
        ("blockout.add", json!({"from": [0, 0, 0], "to": [1, 0, 1]}), "apart on every axis"),
        ("blockout.add", json!({"from": [0, 0], "to": [1, 1, 1]}), "`from` must be three numbers"),
        ("blockout.add", json!({"from": [0, 0, 0], "to": [1, 1, 1], "shape": "dome"}), "one of box, ramp"),
        ("blockout.add", json!({"form": [0, 0, 0]}), "no argument `form`"),
        ("blockout.push", json!({"face": "top", "distance": -1}), "nothing would be left"),
        ("blockout.push", json!({"face": "inside", "distance": 1}), "one of left, right"),
        ("blockout.paint", json!({"material": "builtin:cube"}), "not a material"),
        ("blockout.cut", json!({}), "overlaps no shape"),
    ] {
        let refusal = bench.refusal(command, arguments);
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!((bench.objects(), bench.volume(id)), (vec![id], 1.0));
}
