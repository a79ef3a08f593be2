//! Placing the top-level nodes of one file separately.

use maquette_model::glam::DVec3;
use serde_json::json;

use super::game::{Game, write_gltf};

fn labels(game: &Game) -> Vec<String> {
    let pieces = game.host.pieces_of(game.at("kit.gltf").as_str().unwrap()).unwrap().unwrap();
    pieces.iter().map(|(asset, label)| format!("{} {label}", asset.rsplit('#').next().unwrap())).collect()
}

#[test]
fn a_piece_is_a_node_with_its_children_its_size_and_its_name_at_the_origin() {
    let game = Game::new();
    let nodes = json!([
        { "name": "Arch", "mesh": 0, "translation": [10, 0, 0], "scale": [2, 2, 2], "children": [1] },
        { "name": "Keystone", "mesh": 0, "translation": [0, 1, 0] },
        { "name": "Marker" },
        { "mesh": 0 },
    ]);
    write_gltf(&game.sandbox, "kit.gltf", "kit.bin", &[0, 2, 3], nodes);
    assert_eq!(labels(&game), ["node/0 Arch", "node/3 node 3"]);
    let arch = game.place("kit.gltf#node/0");
    let bounds = game.host.bounds_of(&[arch]).unwrap();
    assert_eq!((bounds.min, bounds.max), (DVec3::ZERO, DVec3::new(2.0, 4.0, 0.0)));
    assert_eq!((game.text(arch, "name").as_str(), game.host.stage().triangles()), ("Arch", 2));
}

#[test]
fn empty_nodes_that_wrap_the_whole_kit_are_looked_through() {
    let game = Game::new();
    let nodes = json!([
        { "children": [1] },
        { "children": [2, 3] },
        { "name": "Left", "mesh": 0 },
        { "name": "Right", "mesh": 0 },
    ]);
    write_gltf(&game.sandbox, "kit.gltf", "kit.bin", &[0], nodes);
    assert_eq!(labels(&game), ["node/2 Left", "node/3 Right"]);
    game.place("kit.gltf#node/0");
    assert_eq!(game.host.stage().triangles(), 2);
}
