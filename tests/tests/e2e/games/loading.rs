//! The Rust crate reads levels with no plugin.

use std::collections::HashMap;
use std::io::ErrorKind;

use maquette_game::model::{Colour, Record};
use maquette_game::{Disk, Event, Fault, Game, Level, Setup, Value};
use maquette_tests::{Sandbox, workspace};
use serde_json::json;

use super::{SOURCE, path, scene, text, with_the_vault};

fn in_memory(files: &[(&str, String)]) -> Setup {
    let files: HashMap<String, String> = files.iter().map(|(name, text)| (name.to_string(), text.clone())).collect();
    Setup::default()
        .files(move |path: &str| files.get(path).map(|text| text.clone().into()).ok_or(ErrorKind::NotFound.into()))
}

fn holding(prefab: &str) -> String {
    scene(vec![json!({"@id": "1-1", "@type": "core.group", "instance_of": {"asset": prefab}})])
}

#[test]
fn every_format_gives_the_objects_that_the_editor_has() {
    let sandbox = with_the_vault();
    let host = sandbox.host();
    host.open(&sandbox.path(SOURCE)).unwrap();
    let editors: Vec<Record> = host.document().world().descendants(None).cloned().collect();
    for name in ["a.mq.json", "a.mq.xml", "a.mqb"].map(|name| format!("level/levels/{name}")) {
        sandbox.run(["convert", SOURCE, &name]).exits(0);
        // The content says what a file is.
        std::fs::rename(sandbox.path(&name), sandbox.path("level/levels/packed")).unwrap();
        let level = Level::load(&path(&sandbox, "level/levels/packed"), &Disk).unwrap();
        assert_eq!(level.world.descendants(None).cloned().collect::<Vec<_>>(), editors, "{name}");
        assert_eq!(level.warnings, [""; 0]);
    }
}

#[test]
fn the_outermost_override_wins_and_defaults_fill_the_rest() {
    let game = Game::open(workspace().join("samples/games").join(SOURCE).to_str().unwrap()).unwrap();
    let part =
        |name, type_id| game.world().descendants(game.find(name)).find(|one| &*one.type_id == type_id).unwrap().id;
    let red = |name| game.get::<Colour>(part(name, "core.mesh"), "colour").unwrap().0[0];
    assert_eq!([red("Coin"), red("Gem")], [0.949, 0.753]);
    assert_eq!(["Coin", "Gem"].map(|name| game.get::<f64>(part(name, "logic.send"), "value")), [Some(1.0), Some(2.0)]);
    assert_eq!(game.pose(part("Gem", "core.mesh")).unwrap().position.to_array(), [-5.5, 0.8, -2.5]);
    let player = game.player().unwrap();
    assert_eq!(game.world().record(player).unwrap().properties.get("speed"), None);
    assert_eq!(game.properties(player)[&"speed".into()], &Value::Number(4.0));
}

#[test]
fn a_games_own_reader_is_asked_for_prefabs_and_assets_are_found_from_them() {
    let lamp = json!({"@id": "1-1", "@type": "a", "name": "Lamp", "mesh": {"asset": "art/lamp.glb#mesh/2"}});
    let files =
        [("pak/levels/a", holding("../kit/b")), ("pak/kit/b", holding("in\\c")), ("pak/kit/in/c", scene(vec![lamp]))];
    let game = in_memory(&files).open("./pak/levels/a").unwrap();
    let mesh = game.value(game.find("Lamp").unwrap(), "mesh").and_then(Value::as_str).unwrap();
    assert_eq!(mesh, "../kit/in/art/lamp.glb#mesh/2");
    assert_eq!(game.level().asset_path(mesh).unwrap(), "pak/kit/in/art/lamp.glb");
    assert_eq!(game.level().asset_path("builtin:cube"), None);
}

#[test]
fn a_bad_file_is_an_error_that_names_it_and_says_why() {
    let cases = [
        (String::new(), Fault::BadFile, "a: line 1, column 1: the file is empty"),
        (holding("b")[..60].into(), Fault::BadFile, "cut short"),
        (scene(vec![]).replace(":1", ":9"), Fault::NewerFile, "version 9"),
        (holding("gone"), Fault::Unreadable, "gone: entity not found, in a prefab of a"),
        (holding("b"), Fault::BadFile, "a: it would contain itself, in a prefab of b, in a prefab of a"),
        (holding("builtin:cube"), Fault::BadFile, "is no file"),
    ];
    for (file, fault, message) in cases {
        let error = in_memory(&[("a", file), ("b", holding("a"))]).load("a").unwrap_err();
        assert!(error.fault == fault && error.message.contains(message), "{error:?}");
    }
    let other_export = in_memory(&[("a.glb", "glTF".into())]).load("a.glb").unwrap_err();
    assert_eq!(other_export.message, "a.glb: this is not a Maquette scene: a game reads only .mq.json, .mq.xml, .mqb");
    let endless = Setup::default().files(|_: &str| Ok(holding("deeper/a").into()));
    assert!(endless.load("a").unwrap_err().message.contains("at most 24 deep"));
    assert_eq!(Level::load(&path(&Sandbox::default(), ""), &Disk).unwrap_err().fault, Fault::Unreadable);
}

#[test]
fn prefabs_that_multiply_past_the_limit_are_refused() {
    let many = |prefab: &str| {
        let instance = |at| json!({"@id": format!("1-{at}"), "@type": "a", "instance_of": {"asset": prefab}});
        scene((0..1100).map(instance).collect())
    };
    let files = [("a", holding("b")), ("b", many("c")), ("c", many(""))];
    assert!(in_memory(&files).load("a").unwrap_err().message.contains("over 1000000 objects"));
}

#[test]
fn files_open_as_people_and_tools_save_them() {
    let sandbox = with_the_vault();
    let saved = text(&sandbox, SOURCE).replace("\"total\": 1,", "\"total\": 1, \"every\": 3,").replace('\n', "\r\n");
    sandbox.write(
        SOURCE,
        "\u{feff}".encode_utf16().chain(saved.encode_utf16()).flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let game = Game::open(&path(&sandbox, SOURCE)).unwrap();
    let spawner = game.objects().find(|one| &*one.type_id == "logic.spawner").unwrap();
    assert_eq!(game.get(spawner.id, "every"), Some(3.0));
}

#[test]
fn what_had_to_be_mended_is_a_problem_and_the_level_runs() {
    let orphan = scene(vec![json!({"@id": "1-1", "@type": "a", "@parent": "1-9"})]);
    let events = in_memory(&[("a", orphan)]).open("a").unwrap().take_events();
    assert_eq!(events[..2], [Event::Started, Event::Created("1-1".parse().unwrap())]);
    assert!(
        matches!(events.last(), Some(Event::Problem(one)) if one.message.starts_with("a: missing parent")),
        "{events:?}"
    );
}
