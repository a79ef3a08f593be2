//! Lua tables, templates and OGRE's dotScene.

mod lua;
mod ogre_read;
mod ogre_write;
mod templates;

use maquette_tests::Sandbox;
use serde_json::{Value as Json, json};

use crate::headless::expect::mentions;
use crate::headless::scenes::write_scene;

/// Something that would end a string or start a command in each language.
const AWKWARD: &str = "=1+1, \"q\" 'a' ]] ]]> \\ \\n <&> ??/ --[[ {{ x }} \n\r\t\u{0}1\u{1b}\u{7f}\u{85}\u{2028}é😀";

/// A sandbox with the scene `a.mq.json`.
fn with_scene(objects: Json) -> Sandbox {
    let sandbox = Sandbox::default();
    write_scene(&sandbox, "a.mq.json", json!([]), objects);
    sandbox
}

/// A room that is turned a quarter, with a chest in it, and a lamp and a camera.
fn room() -> Json {
    let half = 0.5_f64.sqrt();
    json!([
        { "@id": "1-1", "@type": "core.group", "name": "Room", "position": [10.0, 0.0, 0.0],
          "rotation": { "quat": [0.0, half, 0.0, half] } },
        { "@id": "1-2", "@type": "core.mesh", "@parent": "1-1", "name": "Chest", "position": [0.0, 0.5, -2.0],
          "gold": -5, "colour": { "colour": [1.0, 0.5, 0.0, 1.0] }, "+game.health": 1, "game.health/max": 30 },
        { "@id": "1-3", "@type": "core.light", "name": "Lamp", "kind": "spot", "intensity": 4.0, "range": 12.0,
          "outer_angle": 45.0, "target": { "ref": "1-2" } },
        { "@id": "1-4", "@type": "core.camera", "name": "Eye", "field_of_view": 50.0, "near": 0.5 },
    ])
}

/// Converts `a.mq.json`, and gives the warnings.
#[track_caller]
fn convert(sandbox: &Sandbox, output: &str, more: &[&str]) -> String {
    sandbox.run([&["convert", "a.mq.json", output], more].concat()).exits(0).stderr
}

#[test]
fn a_target_the_command_line_and_the_menu_give_the_same_bytes() {
    let sandbox = with_scene(room());
    let endings = ["lua", "scene", "csv", "names.txt"];
    sandbox.write("templates/names.txt.j2", "{{ objects | map(attribute='name') | join(' ') }}");
    let targets = endings.map(|one| format!("[export.{}]\nformat = \"{one}\"\nfolder = \"out\"\n", &one[..3]));
    sandbox.write("maquette.toml", targets.concat());
    sandbox.run(["export", "."]).exits(0);
    let mut editor = sandbox.rpc();
    editor.open("a.mq.json");
    for ending in endings {
        let name = format!("a.{ending}");
        let exported = sandbox.read(format!("out/{name}"));
        convert(&sandbox, &name, &[]);
        assert!(sandbox.read(&name) == exported, "{name} from convert");
        std::fs::remove_file(sandbox.path(&name)).unwrap();
        editor.command("file.export", json!({ "path": sandbox.path(&name) }));
        assert!(sandbox.read(&name) == exported, "{name} from the menu");
        std::fs::remove_file(sandbox.path(&name)).unwrap();
    }
    assert_eq!(sandbox.read("out/a.names.txt"), b"Room Chest Lamp Eye");
    let again = sandbox.run(["export", "."]).exits(0).stdout;
    mentions(&again, &["lua: 0 written", "sce: 0 written", "csv: 0 written", "nam: 0 written"]);
}
