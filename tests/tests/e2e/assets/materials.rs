//! Making, editing and wearing materials.

use std::sync::Arc;

use maquette_model::geometry::Alpha;
use maquette_model::{Space, Value};
use maquette_stage::Part;

use super::game::{Game, MOSS, WALL};
use crate::headless::expect::mentions;

fn set(game: &Game, property: &str, value: impl Into<Value>) -> Result<(), String> {
    game.attempt("materials.set", &[("asset", game.at(MOSS)), ("property", property.into()), ("value", value.into())])
}

#[test]
fn a_material_dresses_its_wearers_alone_and_each_change_is_one_undo_step() {
    let game = Game::new();
    let (wall, bare) = (game.mossy_wall(), game.place(WALL));
    assert_eq!([wall, bare].map(|id| game.texel(id)), [Some([255, 0, 0]), None]);
    let (before, steps) = (game.sandbox.read(MOSS), game.host.document().step_counts().0);
    set(&game, "colour", Value::list([0.0, 1.0, 0.0, 0.5])).unwrap();
    set(&game, "alpha", "blend").unwrap();
    let material = game.surface(wall).unwrap().material;
    assert_eq!((material.base_colour, material.alpha), ([0.0, 1.0, 0.0, 0.5], Alpha::Blend));
    assert_eq!(game.host.document().step_counts().0, steps + 2);
    (0..2).for_each(|_| game.run("edit.undo", &[]));
    assert_eq!((game.surface(wall).unwrap().material.base_colour, game.sandbox.read(MOSS)), ([1.0; 4], before));
    game.is_sound();
}

#[test]
fn objects_with_one_model_and_one_material_share_their_triangles() {
    let game = Game::new();
    let walls = [game.mossy_wall(), game.place(WALL)];
    game.host.select(&walls[1..]);
    game.run("materials.apply", &[]);
    let [a, b] = walls.map(|id| match &game.host.stage().get(id).unwrap().parts[0] {
        Part::Model { prop, .. } => prop.clone(),
        _ => panic!("a wall is a model"),
    });
    assert!(Arc::ptr_eq(&a, &b));
}

#[test]
fn repeat_multiplies_the_texture_coordinates_of_whatever_wears_it() {
    let game = Game::new();
    game.mossy_wall();
    let cube = game.host.create("core.mesh", None, &[("material", game.at(MOSS))]).unwrap();
    let uvs = || match &game.host.stage().get(cube).unwrap().parts[0] {
        Part::Model { prop, .. } => prop.pieces()[0].shape.mesh().uvs.clone(),
        _ => panic!("a cube is a model"),
    };
    let wanted: Vec<_> = uvs().iter().map(|[u, v]| [u * 4.0, v * 0.5]).collect();
    assert_ne!(uvs(), wanted);
    set(&game, "repeat", Value::list([4.0, 0.5])).unwrap();
    assert_eq!(uvs(), wanted);
}

#[test]
fn a_new_material_replaces_no_file_and_undo_takes_it_away() {
    let game = Game::new();
    game.mossy_wall();
    let before = game.files();
    game.run("materials.new", &[("name", "moss".into())]);
    assert!(game.sandbox.path("materials/moss_2.material.mq.json").is_file());
    game.run("edit.undo", &[]);
    assert_eq!(game.files(), before);
}

#[test]
fn a_value_that_does_not_fit_is_refused_and_one_in_the_file_is_a_problem() {
    let game = Game::new();
    game.mossy_wall();
    let before = game.files();
    mentions(&set(&game, "roughness", 2.0).unwrap_err(), &["roughness", "from 0 to 1"]);
    mentions(&set(&game, "alpha", "misty").unwrap_err(), &["opaque, cutout, blend"]);
    mentions(&set(&game, "texture", game.at(WALL)).unwrap_err(), &["not an image"]);
    mentions(&set(&game, "shine", 1.0).unwrap_err(), &["shine", "metallic"]);
    assert_eq!(game.files(), before);

    set(&game, "metallic", 0.25).unwrap();
    game.save();
    let text = String::from_utf8(game.sandbox.read(MOSS)).unwrap();
    game.sandbox.write(MOSS, text.replace("0.25", "7.0"));
    mentions(
        &game.sandbox.run(["check", "scenes/main.mq.json"]).exits(1).stdout,
        &["moss.material", "metallic must be"],
    );
}

#[test]
fn a_file_saved_on_windows_is_read_and_what_the_editor_does_not_know_is_kept() {
    let game = Game::new();
    game.mossy_wall();
    set(&game, "metallic", 0.25).unwrap();
    let text =
        String::from_utf8(game.sandbox.read(MOSS)).unwrap().replace("\"metallic\": 0.25", "\"footstep\": \"soft\"");
    game.sandbox
        .write(MOSS, format!("\u{feff}{}", text.replace('\n', "\r\n").replace("../textures/", "..\\\\textures\\\\")));
    set(&game, "roughness", 0.5).unwrap();
    let wall = game.place(WALL);
    game.host.set(&[wall], "material", Some(game.at(MOSS)), Space::Local).unwrap();
    assert_eq!((game.texel(wall), game.surface(wall).unwrap().material.roughness), (Some([255, 0, 0]), 0.5));
    mentions(&String::from_utf8(game.sandbox.read(MOSS)).unwrap(), &["\"footstep\": \"soft\""]);
}

#[test]
fn a_default_that_the_file_declares_holds_as_it_would_in_a_game() {
    let game = Game::new();
    let wall = game.mossy_wall();
    let text = String::from_utf8(game.sandbox.read(MOSS)).unwrap();
    game.sandbox.write(MOSS, text.replace("\"roughness\": 0.8", "\"roughness\": 0.25"));
    set(&game, "unlit", true).unwrap();
    assert_eq!(game.surface(wall).unwrap().material.roughness, 0.25);
}
