//! Nudges, quarter turns, pivots and the transform command.

use maquette_host::plain_json::from_json;
use maquette_model::glam::{DQuat, DVec3};
use serde_json::json;

use super::yard::Yard;

#[test]
fn a_nudge_is_one_step_of_a_grid_that_halves_and_doubles() {
    let yard = Yard::new();
    let id = yard.cube([0.1, 0.0, 0.0]);
    for command in [
        "gizmos.nudge.right",
        "gizmos.snap.coarser",
        "gizmos.nudge.forward",
        "gizmos.snap.finer",
        "gizmos.snap.finer",
        "gizmos.nudge.up",
        "edit.repeat",
    ] {
        yard.run(command, &[id]);
    }
    assert_eq!((yard.position(id), yard.host.setting("snap.grid")), ([0.6, 0.5, -1.0], Some(0.25.into())));
}

#[test]
fn a_quarter_turn_goes_about_the_chosen_pivot() {
    let yard = Yard::new();
    let ids = [yard.cube([4.0, 0.0, 0.0]), yard.cube([0.0; 3])];
    for (pivot, expected) in [
        ("gizmos.pivot_last", [[0.0, 0.0, -4.0], [0.0; 3]]),
        ("gizmos.pivot_centre", [[2.0, 0.0, -2.0], [2.0, 0.0, 2.0]]),
        ("gizmos.pivot_each", [[4.0, 0.0, 0.0], [0.0; 3]]),
    ] {
        yard.run(pivot, &ids);
        yard.run("gizmos.turn.left", &ids);
        assert_eq!(ids.map(|id| yard.position(id)), expected, "{pivot}");
        assert!((yard.get::<DQuat>(ids[0], "rotation") * DVec3::X).abs_diff_eq(DVec3::NEG_Z, 1e-12));
        yard.undo();
    }
}

#[test]
fn the_transform_command_takes_plain_numbers_and_says_what_is_wrong_with_others() {
    let yard = Yard::new();
    let id = yard.cube([0.0; 3]);
    let transform = |arguments| yard.host.run_command("gizmos.transform", Some(from_json(&arguments).unwrap()));
    yard.host.select(&[id]);
    transform(json!({ "move": [2, 0, 0.5], "copy": true })).unwrap();
    transform(json!({ "scale": [1, 3, 1] })).unwrap();
    let copy = yard.host.selection()[0];
    assert_eq!([id, copy].map(|id| yard.position(id)), [[0.0; 3], [2.0, 0.0, 0.5]]);
    assert_eq!(yard.get::<DVec3>(copy, "scale"), DVec3::new(1.0, 3.0, 1.0));
    for (arguments, cause) in [
        (json!({}), "just one of"),
        (json!({ "move": [1, 2] }), "three numbers"),
        (json!({ "degrees": 90, "axis": [0, 0, 0] }), "no length"),
        (json!({ "scale": [1, 0, 1] }), "more than 0"),
        (json!({ "degrees": 90, "copy": "yes" }), "true or false"),
    ] {
        let error = transform(arguments).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
