//! `maquette check`.

use maquette_tests::Sandbox;
use serde_json::json;

use super::expect::{mentions, near};
use super::scenes::{TRIANGLE, room, write_scene};

#[test]
fn each_kind_of_problem_is_found_and_names_its_object() {
    let sandbox = Sandbox::default();
    sandbox.write("kit/wall.obj", TRIANGLE);
    sandbox.write("kit/broken.glb", "glTF");
    let mesh = |path| json!([{ "@id": "1-1", "@type": "core.mesh", "mesh": { "asset": path } }]);
    let group = json!({ "@id": "1-1", "@type": "core.group" });
    for (objects, check, parts) in [
        (
            json!([{ "@id": "1-1", "@type": "core.group", "keys": { "list": [{ "ref": "9-9" }] } }]),
            "reference",
            ["keys", "9-9"],
        ),
        (mesh("kit/gone.glb"), "asset", ["missing", "kit/gone.glb"]),
        (mesh("builtin:teapot"), "asset", ["missing", "teapot"]),
        (mesh("kit/broken.glb"), "asset", ["mesh", "broken.glb"]),
        (mesh("Kit/WALL.obj"), "case", ["Kit/WALL.obj", "Windows"]),
        (json!([{ "@id": "1-1", "@type": "game.dragon" }]), "type", ["unknown type", "game.dragon"]),
        (json!([group, group]), "tree", ["id", "1-1"]),
        (json!([{ "@id": "1-1", "@type": "core.group", "@parent": "9-9" }]), "tree", ["parent", "9-9"]),
        (json!([{ "@id": "1-1", "@type": "core.group", "scale": "big" }]), "kind", ["scale", "vec3"]),
        (json!([{ "@id": "1-1", "@type": "core.light", "kind": "laser" }]), "value", ["laser", "spot"]),
    ] {
        write_scene(&sandbox, "a.mq.json", json!([]), objects);
        let problems = sandbox.run(["check", "a.mq.json", "--json"]).exits(1).json();
        near(&problems, json!([{ "file": "a.mq.json", "check": check }]));
        assert!(problems[0]["object"].is_string());
        mentions(problems[0]["message"].as_str().unwrap(), &parts);
    }
}

#[test]
fn a_models_missing_texture_is_a_problem() {
    let sandbox = Sandbox::default();
    sandbox.write("wall.obj", format!("mtllib wall.mtl\nusemtl stone\n{TRIANGLE}"));
    sandbox.write("wall.mtl", "newmtl stone\nmap_Kd gone.png\n");
    sandbox.write("maquette.toml", "");
    for scene in ["a.mqb", "b.mqb"] {
        sandbox.run(["convert", "wall.obj", scene]).exits(0);
    }
    let problems = sandbox.run(["check", ".", "--json"]).exits(1).json();
    assert_eq!(
        problems.as_array().unwrap().iter().filter(|one| one.to_string().contains("gone.png")).count(),
        2,
        "{problems}"
    );
}

#[test]
fn a_reference_to_a_deleted_object_stays_broken_until_undo_mends_it() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mq.json");
    editor.delete(&ids.chest);
    assert_eq!(editor.get(&ids.lamp, "target"), json!({ "ref": ids.chest }));
    editor.ask("save");
    mentions(&sandbox.run(["check", "a.mq.json"]).exits(1).stdout, &["a.mq.json", "Lamp", "target", &ids.chest]);
    editor.ask("undo");
    editor.ask("save");
    assert_eq!(sandbox.run(["check", "a.mq.json"]).exits(0).stdout, "");
}

#[test]
fn every_scene_of_a_project_is_checked_even_after_one_that_cannot_be_read() {
    let sandbox = Sandbox::default();
    sandbox.write("game/maquette.toml", "");
    room(&sandbox, "game/fine.mqb");
    sandbox.run(["check", "game"]).exits(0);
    sandbox.write("game/empty.mq.xml", "");
    write_scene(&sandbox, "game/levels/odd.mq.json", json!([]), json!([{ "@id": "1-1", "@type": "game.dragon" }]));
    for project in ["game", "game/maquette.toml"] {
        let problems = sandbox.run(["check", project, "--json"]).exits(1).json();
        near(&problems, json!([{ "check": "file" }, { "check": "type" }]));
    }
}
