//! New projects, and what a manifest says about scenes and assets.

use maquette_model::Value;
use maquette_tests::Sandbox;
use serde_json::json;

use super::game::{Game, MAIN, STONE, WALL};
use crate::headless::expect::mentions;
use crate::headless::scenes::TRIANGLE;

#[test]
fn a_new_project_opens_beside_unsaved_work_and_is_sound() {
    let game = Game::new();
    game.place(WALL);
    game.host.console().take();
    game.run("project.new", &[("path", game.at("../next/game"))]);
    let root = dunce::canonicalize(game.sandbox.path("../next/game")).unwrap();
    assert_eq!((game.host.project_folder(), game.host.path()), (Some(root.clone()), Some(root.join(MAIN))));
    assert_eq!(game.host.scenes().iter().map(|tab| tab.modified).collect::<Vec<_>>(), [true, false]);
    assert!(root.join("models").is_dir() && game.host.console().take().len() == 1);
    game.sandbox.run(["check", "../next/game"]).exits(0);
}

#[test]
fn a_new_project_replaces_nothing() {
    let game = Game::new();
    game.place(WALL);
    game.save();
    let before = game.files();
    mentions(&game.attempt("project.new", &[("path", game.at(""))]).unwrap_err(), &["a project already"]);
    std::fs::remove_file(game.sandbox.path("maquette.toml")).unwrap();
    let mut editor = game.sandbox.rpc();
    editor.command("project.new", json!({ "path": "." }));
    assert_eq!((editor.names(), game.files()), (vec!["wall".into()], before));
}

#[test]
fn a_new_project_and_its_prefabs_are_in_whichever_format_is_there() {
    let without = ["core.json", "core.binary"].map(String::from).into();
    let game = Game::with(|options| maquette_host::Options { without, ..options });
    game.host.select(&[game.place(WALL)]);
    game.run("prefab.make", &[]);
    assert!(game.sandbox.path("prefabs/wall.mq.xml").is_file());
    mentions(&String::from_utf8(game.sandbox.read("maquette.toml")).unwrap(), &["scenes/main.mq.xml"]);
    assert_eq!(game.host.path(), Some(game.sandbox.path("scenes/main.mq.xml")));
}

#[test]
fn a_project_starts_with_the_scene_that_it_names_and_never_with_a_material_or_prefab() {
    let game = Game::new();
    game.mossy_wall();
    ["prefabs/corner.mq.json", "zoo.mq.json"].iter().for_each(|name| game.write_scene(name, &[]));
    for (manifest, first) in [("", MAIN), ("[project]\nstart = 'zoo.mq.json'", "zoo.mq.json")] {
        game.sandbox.write("maquette.toml", manifest);
        let scenes = game.sandbox.host().project_scenes(&game.sandbox.path("")).unwrap().unwrap();
        assert_eq!(scenes[0], game.sandbox.path(first));
    }
}

#[test]
fn assets_are_listed_by_kind_from_the_project_and_the_folders_that_it_adds() {
    let game = Game::new();
    for name in ["../shared/door.obj", ".git/old.obj", "other/theirs.obj", "target/built.obj"] {
        game.sandbox.write(name, TRIANGLE);
    }
    game.sandbox.write("other/maquette.toml", "");
    game.sandbox.write("target/CACHEDIR.TAG", "");
    game.sandbox.write("maquette.toml", "\u{feff}[assets]\r\nfolders = ['..\\shared']\r\n");
    let host = game.sandbox.host();
    host.open(&game.sandbox.path(MAIN)).unwrap();
    let models = host.assets_of_kind("model");
    let files: Vec<_> = models.iter().filter_map(|one| one.rsplit_once(['/', '\\'])).map(|(_, name)| name).collect();
    assert_eq!((files, models.contains(&"builtin:cube".into())), (vec!["door.obj", "wall.obj"], true));
    assert_eq!(
        host.assets_of_kind("image").iter().map(std::path::Path::new).collect::<Vec<_>>(),
        [game.sandbox.path(STONE)]
    );
}

#[test]
fn a_path_in_the_manifest_that_leads_nowhere_is_a_problem_with_its_line() {
    let sandbox = Sandbox::default();
    sandbox.rpc().command("project.new", json!({ "path": "." }));
    sandbox.write("maquette.toml", "[project]\nstart = 'gone.mq.json'\n[assets]\nfolders = ['../art']\n");
    mentions(&sandbox.run(["check", "."]).exits(1).stdout, &["line 2: \"gone.mq.json\"", "line 4: \"../art\""]);
}

#[test]
fn a_command_that_starts_a_scene_or_a_project_and_is_refused_leaves_the_designer_where_they_were() {
    let sandbox = Sandbox::default();
    let host = sandbox.host();
    let lamp = host.create("core.light", None, &[]).unwrap();
    let folder = sandbox.path("game").to_string_lossy().into_owned();
    let wrong = Value::map([("path", folder.into()), ("properties", Value::map([("position", "here".into())]))]);
    for command in ["tiles.new_scene", "painting.new_project"] {
        host.run_command(command, Some(wrong.clone())).unwrap_err();
        assert!(host.scenes().len() == 1 && host.document().world().contains(lamp), "{command}");
    }
}

#[test]
fn a_new_project_that_is_refused_takes_away_the_folders_that_it_made_and_no_others() {
    let sandbox = Sandbox::default();
    std::fs::create_dir_all(sandbox.path("old/models")).unwrap();
    for folder in ["games/new", "old"] {
        let wrong = [("path", sandbox.path(folder).to_str().unwrap().into()), ("colour", "red".into())];
        sandbox.host().run_command("startup.new_project", Some(Value::map(wrong))).unwrap_err();
    }
    assert!(!sandbox.path("games").exists() && !sandbox.path("old/scenes").exists());
    assert!(sandbox.path("old/models").exists());
}
