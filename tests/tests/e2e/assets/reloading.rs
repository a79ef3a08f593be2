//! Assets that change on disk while a window is open.

use serde_json::json;

use super::game::{Game, MOSS, STONE, WALL, paint, write_gltf};
use crate::headless::scenes::TRIANGLE;

#[test]
fn a_material_follows_its_file_and_its_texture() {
    let game = Game::live();
    let wall = game.mossy_wall();
    game.wait_until(|| game.texel(wall) == Some([255, 0, 0]));
    paint(&game.sandbox, STONE, [0, 255, 0]);
    game.wait_until(|| game.texel(wall) == Some([0, 255, 0]));
    paint(&game.sandbox, "textures/slate.png", [0, 0, 255]);
    game.sandbox.write(MOSS, String::from_utf8(game.sandbox.read(MOSS)).unwrap().replace("stone", "slate"));
    game.wait_until(|| game.texel(wall) == Some([0, 0, 255]));
}

#[test]
fn a_model_follows_a_buffer_of_another_name_as_it_goes_and_comes_back() {
    let game = Game::live();
    write_gltf(&game.sandbox, "models/door.gltf", "data.bin", &[0], json!([{ "mesh": 0 }]));
    game.place("models/door.gltf");
    game.wait_until(|| game.host.stage().triangles() == 1);
    let data = game.sandbox.read("models/data.bin");
    std::fs::remove_file(game.sandbox.path("models/data.bin")).unwrap();
    game.wait_until(|| !game.host.problems().is_empty());
    game.sandbox.write("models/data.bin", data);
    game.wait_until(|| game.host.stage().triangles() == 1);
}

#[test]
fn an_instance_follows_its_prefab() {
    let game = Game::live();
    game.write_scene("prefabs/corner.mq.json", &[WALL]);
    game.place("prefabs/corner.mq.json");
    game.wait_until(|| game.host.stage().triangles() == 1);
    game.write_scene("prefabs/corner.mq.json", &[WALL, WALL]);
    game.wait_until(|| game.host.stage().triangles() == 2);
}

#[test]
fn the_list_of_assets_follows_new_and_deleted_files() {
    let game = Game::live();
    let has_door = || game.host.assets_of_kind("model").iter().any(|one| one.ends_with("door.obj"));
    assert!(!has_door());
    game.sandbox.write("models/new/door.obj", TRIANGLE);
    game.wait_until(has_door);
    std::fs::remove_dir_all(game.sandbox.path("models/new")).unwrap();
    game.wait_until(|| !has_door());
}

#[test]
fn a_move_is_a_task_that_changes_nothing_if_it_is_cancelled() {
    let game = Game::live();
    let wall = game.place(WALL);
    game.save();
    game.rename(WALL, "models/never.obj").unwrap();
    game.host.cancel_task(game.host.tasks()[0].id);
    game.rename(WALL, "models/side.obj").unwrap();
    game.wait_until(|| game.text(wall, "mesh") == "../models/side.obj" && game.host.stage().triangles() == 1);
    assert!(!game.sandbox.path("models/never.obj").exists());
    assert!(!game.host.notice_change_on_disk().unwrap());
}

#[test]
fn a_model_follows_its_file_after_the_folder_above_its_own_has_moved() {
    let game = Game::live();
    game.sandbox.write("models/kit/door.obj", TRIANGLE);
    game.place("models/kit/door.obj");
    game.wait_until(|| game.host.stage().triangles() == 1);
    game.rename("models", "art").unwrap();
    game.wait_until(|| game.host.tasks().is_empty() && game.host.stage().triangles() == 1);
    game.sandbox.write("art/kit/door.obj", crate::window::designer::SLAB);
    game.wait_until(|| game.host.stage().triangles() == 2);
}
