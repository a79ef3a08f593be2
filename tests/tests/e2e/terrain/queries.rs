//! Asking for the ground, in the editor, in logic and in a game.

use maquette_game::Setup;
use maquette_model::Value;
use maquette_model::glam::{DQuat, DVec3};
use maquette_tests::Sandbox;
use serde_json::json;

use super::land::{Land, TERRAIN, assert_close};
use crate::play::level::Level;

#[test]
fn heights_and_normals_are_those_of_the_drawn_triangles_however_it_is_placed() {
    let land = Land::hilly(17);
    land.bench.set(land.id, "position", DVec3::new(50.0, -3.0, 9.0));
    land.bench.set(land.id, "scale", DVec3::new(2.0, 0.5, 3.0));
    for rotation in [DQuat::from_rotation_y(0.7), DQuat::from_rotation_x(0.2)] {
        land.bench.set(land.id, "rotation", rotation);
        let triangles = land.bench.host.triangles_of(land.id);
        assert_eq!(triangles.len(), 512);
        for [a, b, c] in triangles.into_iter().step_by(7) {
            let middle = (a + b + c) / 3.0;
            assert_close(land.height(middle.x, middle.z), middle.y, 1e-4);
            let normal: DVec3 = land.ask("normal", middle.x, middle.z).unwrap().to().unwrap();
            assert_close(normal.distance((b - a).cross(c - a).normalize()), 0.0, 1e-4);
        }
        assert_eq!(land.ask("height", -20.0, 0.0), None);
    }
}

#[test]
fn a_grid_of_heights_comes_row_by_row_and_carries_the_edge_on() {
    let land = Land::hilly(33);
    let arguments = [
        ("from", DVec3::new(0.0, 0.0, 2.0).into()),
        ("step", 10.0.into()),
        ("columns", 3_i64.into()),
        ("rows", 2_i64.into()),
    ];
    let expected = [2.0, 12.0].map(|z| [0.0, 10.0, 16.0].map(|x| land.height(x, z))).concat();
    assert_eq!(land.bench.host.ask(land.id, "heights", &arguments).unwrap(), Some(Value::list(expected)));
}

#[test]
fn logic_and_a_game_with_no_editor_get_the_same_height() {
    let sandbox = Sandbox::default();
    let mut level = Level::new(&sandbox);
    let terrain = level.editor.create(TERRAIN, "Land", json!({"resolution": 33, "size": 32, "position": [100, 1, 0]}));
    level
        .editor
        .command("terrain.sculpt", json!({"points": [[103, 0, 2]], "brush": "flatten", "level": 6, "strength": 1}));
    let flag = level.block("Flag", [0.0, 9.0, 5.0], [1.0; 3]);
    let properties = json!({"terrain": terrain, "point": [103, 50, 2]});
    let ground =
        level.editor.call("create", json!({"type": "terrain.ground", "parent": level.graph, "properties": properties}));
    let (start, set) = (
        level.node("on_start", json!({})),
        level.node("set_property", json!({"object": flag, "property": "position"})),
    );
    level.wire(&start, "then", &set, "in");
    level.wire(ground.as_str().unwrap(), "ground", &set, "value");
    level.editor.save_as("level.mqb");
    level.run("play.start");
    level.wait(0.1);
    assert_eq!(level.place(&flag), [103.0, 6.0, 2.0]);

    let setup = Setup::default();
    let game = setup.open(&sandbox.path("level.mqb").to_string_lossy()).unwrap();
    let answer = game.ask(game.find("Land").unwrap(), "height", &[("at", DVec3::new(103.0, 0.0, 2.0).into())]);
    assert_eq!(answer.unwrap(), Some(6.0.into()));
}
