//! Renaming and moving assets.

use maquette_host::Options;
use maquette_model::{Space, Value};
use serde_json::json;

use super::game::{Game, MAIN, MOSS, STONE, WALL, write_gltf};
use crate::headless::expect::mentions;
use crate::headless::scenes::{ENDINGS, TRIANGLE};

#[test]
fn a_rename_reaches_every_scene_and_prefab_in_any_format_and_undo_restores_each_byte() {
    let game = Game::new();
    game.write_scene("prefabs/corner.mq.json", &[WALL]);
    ENDINGS.iter().for_each(|ending| game.write_scene(&format!("level{ending}"), &[WALL, "prefabs/corner.mq.json"]));
    let (wall, _) = (game.place(&format!("{WALL}#mesh/0")), game.place("prefabs/corner.mq.json"));
    game.save();
    let before = game.files();

    game.rename(WALL, "kit/stone wall.obj").unwrap();
    assert_eq!(game.text(wall, "mesh"), "../kit/stone wall.obj#mesh/0");
    assert!(!game.sandbox.path(WALL).exists() && !game.host.is_modified());
    assert_eq!((game.host.stage().triangles(), game.host.problems()), (2, vec![]));
    game.is_sound();
    let after = game.files();

    game.run("edit.undo", &[]);
    assert_eq!((game.text(wall, "mesh").as_str(), game.files()), ("../models/wall.obj#mesh/0", before));
    game.run("edit.redo", &[]);
    assert_eq!(game.files(), after);
    game.save();
}

#[test]
fn a_material_follows_its_texture_and_keeps_it_when_it_moves_itself() {
    let game = Game::new();
    let wall = game.mossy_wall();
    game.save();
    game.rename(STONE, "textures/rock.png").unwrap();
    game.rename(MOSS, "materials/outdoor/lichen.material.mq.json").unwrap();
    assert_eq!(game.text(wall, "material"), "../materials/outdoor/lichen.material.mq.json");
    assert_eq!(game.texel(wall), Some([255, 0, 0]));
    game.run("materials.set", &[("property", "unlit".into()), ("value", true.into())]);
    assert!(game.surface(wall).unwrap().material.unlit, "it is still the material that is being edited");
    game.is_sound();
}

#[test]
fn unsaved_edits_and_their_history_follow_in_every_tab_and_stay_unsaved() {
    let game = Game::new();
    game.write_scene("cellar.mq.json", &[WALL]);
    let (first, wall) = (game.host.scene_serial(), game.place(WALL));
    game.host.set(&[wall], "mesh", Some(Value::asset("builtin:cube")), Space::Local).unwrap();
    let saved = game.sandbox.read(MAIN);
    game.host.open_in_tab(&game.sandbox.path("cellar.mq.json")).unwrap();
    game.rename("models", "art/models").unwrap();

    game.host.switch_scene(first).unwrap();
    assert!(game.host.is_modified() && game.sandbox.read(MAIN) == saved);
    game.run("edit.undo", &[]);
    assert_eq!(game.text(wall, "mesh"), "../art/models/wall.obj");
    game.save();
    game.is_sound();
}

#[test]
fn the_open_scene_itself_can_move_and_the_manifest_still_starts_with_it() {
    let game = Game::new();
    let wall = game.place(WALL);
    game.save();
    game.sandbox.write("maquette.toml", "# Ours\r\n[project]\r\nstart = 'scenes/main.mq.json' # first\r\n");
    game.rename("scenes", "levels/act 1").unwrap();
    assert_eq!(game.host.path(), Some(game.sandbox.path("levels/act 1/main.mq.json")));
    assert_eq!(game.text(wall, "mesh"), "../../models/wall.obj");
    assert_eq!(
        game.sandbox.read("maquette.toml"),
        b"# Ours\r\n[project]\r\nstart = \"levels/act 1/main.mq.json\" # first\r\n"
    );
    game.is_sound();
    game.run("edit.undo", &[]);
    assert_eq!(game.host.path(), Some(game.sandbox.path(MAIN)));
    game.is_sound();
}

#[test]
fn a_path_from_the_top_of_the_project_stays_one() {
    let game = Game::new();
    let wall = game.host.create("core.mesh", None, &[("mesh", Value::asset(WALL))]).unwrap();
    game.rename(WALL, "models/side.obj").unwrap();
    assert_eq!(game.text(wall, "mesh"), "models/side.obj");
}

#[test]
fn a_crash_after_a_move_recovers_unsaved_edits_with_the_new_paths() {
    let game = Game::with(|options| Options { safeguards: true, ..options });
    game.place(WALL);
    game.save();
    let unsaved = game.place(WALL);
    game.host.tick().unwrap();
    game.rename(WALL, "models/side.obj").unwrap();
    let Game { host, sandbox } = game;
    drop(host);
    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "path": MAIN, "recover": true }));
    assert_eq!(editor.get(&unsaved.to_string(), "mesh"), "../models/side.obj");
}

#[test]
fn a_model_takes_its_own_files_along_but_never_leaves_one_that_is_shared() {
    let game = Game::new();
    let gltf = |name, buffer| write_gltf(&game.sandbox, name, buffer, &[0], json!([{ "mesh": 0 }]));
    gltf("models/door.gltf", "door.bin");
    gltf("models/left.gltf", "shared.bin");
    gltf("models/right.gltf", "shared.bin");
    ["door", "left", "right"].iter().for_each(|name| _ = game.place(&format!("models/{name}.gltf")));
    game.save();
    let before = game.files();

    mentions(&game.rename("models/left.gltf", "kit/left.gltf").unwrap_err(), &["right.gltf", "shared.bin"]);
    mentions(&game.rename("models/door.bin", "models/gate.bin").unwrap_err(), &["door.gltf", "door.bin"]);
    assert_eq!(game.files(), before);

    game.rename("models/door.gltf", "kit/gate.gltf").unwrap();
    let both = Value::list(["models/left.gltf", "models/right.gltf"].map(|name| game.at(name)));
    game.run("asset.move", &[("from", both), ("path", game.at("kit"))]);
    assert!(game.sandbox.path("kit/door.bin").exists() && game.sandbox.path("kit/shared.bin").exists());
    game.is_sound();
    (0..2).for_each(|_| game.run("edit.undo", &[]));
    assert_eq!(game.files(), before);
}

#[test]
fn a_model_that_finds_its_library_by_its_own_name_renames_that_too_unless_another_uses_it() {
    let game = Game::new();
    game.sandbox.write(WALL, format!("mtllib old.mtl\nusemtl paint\n{TRIANGLE}"));
    game.sandbox.write("models/wall.mtl", "newmtl paint\nKd 1 0 0\n");
    let wall = game.place(WALL);
    game.save();
    let alone = game.files();
    game.rename(WALL, "models/side.obj").unwrap();
    assert!(game.sandbox.path("models/side.mtl").exists() && !game.sandbox.path("models/wall.mtl").exists());
    game.run("edit.undo", &[]);
    assert_eq!(game.files(), alone);

    game.sandbox.write("models/door.obj", format!("mtllib wall.mtl\nusemtl paint\n{TRIANGLE}"));
    let before = game.files();
    mentions(&game.rename(WALL, "models/side.obj").unwrap_err(), &["wall.mtl"]);
    assert_eq!((game.files(), game.text(wall, "mesh").as_str()), (before, "../models/wall.obj"));
}

#[test]
fn a_move_that_would_lose_something_is_refused() {
    let game = Game::new();
    game.sandbox.write("models/door.obj", TRIANGLE);
    game.sandbox.write("other/maquette.toml", "");
    let before = game.files();
    for (from, to, cause) in [
        (WALL, "models/door.obj", "already"),
        (WALL, "models/wall.glb", "ending"),
        (MAIN, "scenes/main.json", "ending"),
        (WALL, "models/.wall.obj", "hide"),
        (WALL, "../wall.obj", "only the assets inside"),
        (WALL, "other/wall.obj", "only the assets inside"),
        ("maquette.toml", "old.toml", "only the assets inside"),
        ("models", "models/inner", "into itself"),
        ("models/gone.obj", "models/back.obj", "no such file"),
    ] {
        mentions(&game.rename(from, to).unwrap_err(), &[cause]);
    }
    assert_eq!((game.files(), game.host.document().next_undo()), (before, None));
}

#[test]
fn a_damaged_scene_stops_only_the_moves_that_it_may_be_about() {
    let game = Game::new();
    game.sandbox.write("broken.mq.json", "{ \"mesh\": \"models/wall.obj\"\n<<<<<<< ours\n");
    mentions(&game.rename(WALL, "models/side.obj").unwrap_err(), &["broken.mq.json", "line"]);
    game.rename(STONE, "textures/rock.png").unwrap();
}

#[test]
fn a_move_that_fails_halfway_is_taken_back() {
    let game = Game::new();
    game.write_scene("a.mq.json", &[WALL]);
    game.write_scene("z.mqb", &[WALL]);
    let wall = game.place(WALL);
    let locked = game.sandbox.path("z.mqb");
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&locked, permissions).unwrap();
    // This is moved first, and nothing stands in its way.
    game.sandbox.write("art/floor.obj", TRIANGLE);
    let before = game.files();
    let both = Value::list([game.at("art/floor.obj"), game.at(WALL)]);
    mentions(&game.attempt("asset.move", &[("from", both), ("path", game.at("kit"))]).unwrap_err(), &["z.mqb"]);
    assert_eq!((game.files(), game.text(wall, "mesh").as_str()), (before, "../models/wall.obj"));
}

#[test]
fn undo_does_not_replace_a_file_that_has_taken_the_old_name() {
    let game = Game::new();
    game.rename(WALL, "models/side.obj").unwrap();
    game.sandbox.write(WALL, "v 0 0 0\n");
    let before = game.files();
    game.run("edit.undo", &[]);
    assert_eq!(game.files(), before);
    mentions(&game.host.console().take().pop().unwrap().text, &["wall.obj", "already"]);
}

#[test]
fn a_renamed_character_keeps_its_animation_set_and_replaces_no_other() {
    let game = Game::new();
    let knight = std::fs::read(maquette_tests::workspace().join("samples/island/models/knight.glb")).unwrap();
    game.sandbox.write("models/knight.glb", &knight);
    game.sandbox.write("models/moves.glb", &knight);
    game.sandbox.write("models/knight.anim", "append,moves.glb\n");
    game.sandbox.write("models/squire.anim", "fps,30\n");
    game.place("models/knight.glb");
    game.save();
    let before = game.files();
    mentions(&game.rename("models/knight.glb", "models/squire.glb").unwrap_err(), &["squire.anim", "already"]);
    assert_eq!(game.files(), before);
    for to in ["models/sir.kay", "heroes/kay"] {
        game.rename("models/knight.glb", &format!("{to}.glb")).unwrap();
        assert!(game.sandbox.path(format!("{to}.anim")).exists() && !game.sandbox.path("models/knight.anim").exists());
        game.is_sound();
        game.run("edit.undo", &[]);
        assert_eq!(game.files(), before);
    }
}

#[test]
fn moving_a_scene_up_or_sideways_undoes_to_the_same_bytes() {
    let sandbox = maquette_tests::Sandbox::default();
    sandbox.write("maquette.toml", "");
    sandbox.write("dock/crate.obj", TRIANGLE);
    let mut editor = sandbox.rpc();
    editor.save_as("dock/pier.mq.json");
    let id = editor.create("core.mesh", "Crate", json!({ "mesh": "crate.obj" }));
    editor.ask("save");
    let before = sandbox.read("dock/pier.mq.json");
    for (folder, mesh) in [("", "dock/crate.obj"), ("town", "../dock/crate.obj")] {
        editor.command("asset.move", json!({ "from": "pier.mq.json", "path": sandbox.path(folder) }));
        assert_eq!(editor.get(&id, "mesh"), mesh);
        editor.ask("undo");
        assert_eq!((editor.get(&id, "mesh"), &sandbox.read("dock/pier.mq.json")), (json!("crate.obj"), &before));
    }
}
