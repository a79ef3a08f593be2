//! Relinking, and the quick fixes of the editor's own problems.

use maquette_model::{Space, Value};

use super::game::{Game, MAIN, STONE, WALL};
use crate::headless::expect::mentions;

/// Runs the first problem's fix of this label, as one undo step, and expects nothing else to be wrong.
#[track_caller]
fn fix(game: &Game, label: &str) {
    let (problems, steps) = (game.host.problems(), game.host.document().step_counts().0);
    let found = problems[0].fixes.iter().find(|fix| fix.label == label).unwrap_or_else(|| panic!("{problems:#?}"));
    game.host.run_command(&found.command, Some(found.arguments.clone())).unwrap();
    assert_eq!((game.host.problems(), game.host.document().step_counts().0), (vec![], steps + 1));
}

fn reopen(game: &Game) {
    game.host.open(&game.sandbox.path(MAIN)).unwrap();
}

#[test]
fn a_file_that_was_moved_behind_the_editors_back_is_relinked_everywhere() {
    let game = Game::new();
    game.write_scene("prefabs/corner.mqb", &[WALL]);
    let (wall, _) = (game.place(&format!("{WALL}#mesh/0")), game.place("prefabs/corner.mqb"));
    game.save();
    std::fs::rename(game.sandbox.path("models"), game.sandbox.path("kit")).unwrap();
    reopen(&game);
    let before = game.files();
    fix(&game, "Relink to kit/wall.obj");
    assert_eq!((game.text(wall, "mesh").as_str(), game.host.stage().triangles()), ("../kit/wall.obj#mesh/0", 2));
    game.run("edit.undo", &[]);
    assert_eq!((game.text(wall, "mesh").as_str(), game.files()), ("../models/wall.obj#mesh/0", before));
}

#[test]
fn a_materials_missing_texture_is_relinked_in_the_material() {
    let game = Game::new();
    let wall = game.mossy_wall();
    game.save();
    std::fs::rename(game.sandbox.path("textures"), game.sandbox.path("images")).unwrap();
    reopen(&game);
    fix(&game, "Relink to images/stone.png");
    assert_eq!(game.texel(wall), Some([255, 0, 0]));
}

#[test]
fn relink_finds_the_missing_asset_by_itself_and_wants_a_file_of_its_kind() {
    let game = Game::new();
    let door = game.place("models/door.glb");
    let relink = |path| game.attempt("asset.relink", &[("from", game.at("models/door.glb")), ("path", game.at(path))]);
    mentions(&relink(STONE).unwrap_err(), &["stone.png", "no model"]);
    mentions(&relink("models/gone.glb").unwrap_err(), &["no such file"]);
    game.run("asset.relink", &[("path", game.at(WALL))]);
    assert_eq!((game.text(door, "mesh").as_str(), game.host.problems()), ("../models/wall.obj", vec![]));
    mentions(&game.attempt("asset.relink", &[("path", game.at(WALL))]).unwrap_err(), &["no model is missing"]);
}

#[test]
fn a_wrong_case_an_absolute_path_and_a_wrong_value_each_have_a_fix() {
    let game = Game::new();
    let wall = game.place(WALL);
    for (property, value, label) in [
        ("mesh", Value::asset("../models/WALL.obj"), "Spell it as on disk"),
        ("mesh", Value::asset(game.at(WALL).as_str().unwrap()), "Make it relative"),
        ("texture", Value::asset("gone.png"), "Clear it"),
        ("position", "here".into(), "Reset it"),
    ] {
        game.host.edit(|document| document.store(wall, property.into(), Some(value))).unwrap();
        fix(&game, label);
        assert_eq!(game.text(wall, "mesh"), "../models/wall.obj");
    }
}

#[test]
fn clearing_a_dangling_reference_leaves_its_neighbours() {
    let game = Game::new();
    let [lever, door, gate] = [(); 3].map(|()| game.place(WALL));
    game.host.set(&[lever], "opens", Some(Value::list([door, gate])), Space::Local).unwrap();
    game.host.edit(|document| document.delete(&[door])).unwrap();
    fix(&game, "Clear it");
    assert_eq!(
        game.host.get(lever, "opens", Space::Local).unwrap(),
        Some(Value::list([Value::Object(None), gate.into()]))
    );
}

#[test]
fn the_warnings_about_a_model_go_with_its_last_use() {
    let game = Game::new();
    game.sandbox.write(WALL, format!("mtllib gone.mtl\n{}", crate::headless::scenes::TRIANGLE));
    let walls = [game.place(WALL), game.place(WALL)];
    for wall in walls {
        mentions(&game.host.problems()[0].message, &["gone.mtl"]);
        game.host.set(&[wall], "mesh", None, Space::Local).unwrap();
    }
    assert_eq!(game.host.problems(), []);
}
