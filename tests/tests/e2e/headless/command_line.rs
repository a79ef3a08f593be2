//! What every command keeps to, and `info`, `convert` and `plugin list`.

use maquette_tests::Sandbox;
use serde_json::{Value as Json, json};

use super::expect::{mentions, near};
use super::scenes::{TRIANGLE, info, listing, room, text, write_scene};

#[test]
fn wrong_usage_exits_with_2_and_prints_no_result() {
    let sandbox = Sandbox::default();
    let wrong: [&[&str]; 9] = [
        &["info"],
        &["--no-such-flag"],
        &["convert", "a.mqb"],
        &["merge", "a", "b"],
        &["plugin"],
        &["render", "a.mqb", "a.png", "--size", "0x4"],
        &["render", "a.mqb", "a.png", "--time", "soon"],
        &["render", "a.mqb", "a.png", "--time", "1e30"],
        &["--rpc", "info", "a.mqb"],
    ];
    for arguments in wrong {
        let run = sandbox.run(arguments).exits(2);
        assert!(run.stdout.is_empty() && !run.stderr.is_empty(), "{arguments:?}: {run:?}");
    }
    mentions(&sandbox.run(["--help"]).exits(0).stdout, &["rpc", "info", "convert", "check", "render", "diff", "merge"]);
}

#[test]
fn a_failure_exits_with_1_and_names_the_file_and_the_cause_on_stderr() {
    let sandbox = Sandbox::default();
    room(&sandbox, "room.mq.json");
    sandbox.write("notes.txt", "hello");
    sandbox.write("bad.mq.json", "{\n  \"format\": \"maquette-scene\",\n  \"version\" 1\n}");
    sandbox.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    let failures: [(&[&str], &[&str]); 9] = [
        (&["info", "gone.mqb"], &["gone.mqb", "no such file"]),
        (&["info", "notes.txt"], &["notes.txt", ".mq.json"]),
        (&["info", "bad.mq.json"], &["bad.mq.json", "line 3"]),
        (&["info", "bad.obj"], &["bad.obj", "line 2"]),
        (&["convert", "room.mq.json", "room.fbx"], &["room.fbx", ".mqb"]),
        (&["convert", "room.mq.json", "notes.txt/deep/room.mqb"], &["room.mqb", "folder cannot be made"]),
        (&["render", "room.mq.json", "room.gif"], &["room.gif", "PNG"]),
        (&["diff", "room.mq.json", "gone.mqb"], &["gone.mqb", "no such file"]),
        (&["plugin", "list", "--plugin-dir", "nowhere"], &["nowhere"]),
    ];
    let before = listing(&sandbox.path(""));
    for (arguments, parts) in failures {
        let run = sandbox.run(arguments).exits(1);
        mentions(&run.stderr, parts);
        assert_eq!(run.stdout, "");
    }
    assert_eq!(listing(&sandbox.path("")), before);
}

#[test]
fn info_counts_every_instance_and_bounds_it_in_world_space() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "room.mq.json");
    editor.create("core.mesh", "Slab", json!({ "scale": [2, 4, 6] }));
    editor.set(&ids.room, "position", json!([10, 0, 0]));
    editor.ask("save");
    let run = sandbox.run(["info", "room.mq.json", "--json"]).exits(0);
    let wanted = json!({
        "objects": 4, "types": { "core.group": 1, "core.light": 1, "core.mesh": 2 }, "triangles": 24,
        "bounds": { "min": [-1, -2, -3], "max": [12.5, 2, 3] }, "tile_layers": [], "warnings": [],
    });
    near(&run.json(), wanted);
    assert_eq!(run.stderr, "");
    mentions(&sandbox.run(["info", "room.mq.json"]).exits(0).stdout, &["core.mesh", "24"]);
}

#[test]
fn a_missing_model_is_a_warning_and_has_no_triangles_or_bounds() {
    let sandbox = Sandbox::default();
    let objects = json!([{ "@id": "1-1", "@type": "core.mesh", "mesh": { "asset": "gone.glb" } }]);
    write_scene(&sandbox, "a.mq.json", json!([]), objects);
    let run = sandbox.run(["info", "a.mq.json", "--json"]).exits(0);
    near(&run.json(), json!({ "objects": 1, "triangles": 0, "bounds": null }));
    mentions(&run.json()["warnings"].to_string(), &["gone.glb"]);
    mentions(&run.stderr, &["warning", "gone.glb"]);
}

#[test]
fn plugins_are_left_out_before_and_after_the_command() {
    let arguments =
        "--without-plugin core.xml plugin --without-plugin=core.obj list --json --trust --without-plugin core.tree";
    let list = Sandbox::default().run(arguments.split(' ')).exits(0).json();
    let plugins = list.as_array().unwrap();
    let left_out: Vec<&Json> = plugins.iter().filter(|one| one["loaded"] == false).map(|one| &one["id"]).collect();
    assert_eq!(json!(left_out), json!(["core.obj", "core.tree", "core.xml"]));
    let objects = plugins.iter().find(|one| one["id"] == "core.objects").unwrap();
    assert_eq!(objects["version"], env!("CARGO_PKG_VERSION"));
    assert!(std::path::Path::new(objects["path"].as_str().unwrap()).is_file());
}

#[test]
fn asset_paths_stay_right_when_a_scene_is_converted_or_saved_into_another_folder() {
    let sandbox = Sandbox::default();
    let model = sandbox.write("kit/old wall.obj", TRIANGLE);
    std::fs::create_dir_all(sandbox.path("out/deep")).unwrap();
    let mut editor = sandbox.rpc();
    let wall = editor.create("core.mesh", "Wall", json!({ "mesh": model }));
    editor.save_as("a.mq.json");
    mentions(&text(&sandbox, "a.mq.json"), &[r#""kit/old wall.obj""#]);

    sandbox.write("out/deep/a.mq.xml", "replaced");
    sandbox.run(["convert", "a.mq.json", "out/deep/a.mq.xml"]).exits(0);
    mentions(&text(&sandbox, "out/deep/a.mq.xml"), &[r#""../../kit/old wall.obj""#]);
    sandbox.run(["convert", "kit/old wall.obj", "out/imported.mqb"]).exits(0);

    editor.set(&wall, "mesh", json!("builtin:sphere"));
    editor.save_as("out/a.mq.json");
    editor.ask("undo");
    assert_eq!(editor.get(&wall, "mesh"), "../kit/old wall.obj");
    editor.ask("save");
    for scene in ["out/deep/a.mq.xml", "out/imported.mqb", "out/a.mq.json"] {
        near(&info(&sandbox, scene), json!({ "triangles": 1, "warnings": [] }));
    }
}

#[test]
fn no_write_replaces_a_file_that_the_scene_draws_from() {
    let sandbox = Sandbox::default();
    sandbox.write("wall.obj", format!("mtllib wall.mtl\nusemtl stone\n{TRIANGLE}"));
    sandbox.write("wall.mtl", "newmtl stone\nmap_Kd wall.png\n");
    image::RgbImage::new(2, 2).save(sandbox.path("wall.png")).unwrap();
    let files = || ["wall.obj", "wall.png"].map(|name| sandbox.read(name));
    let before = files();
    sandbox.run(["convert", "wall.obj", "wall.obj"]).exits(1);
    mentions(&sandbox.run(["render", "wall.obj", "wall.png"]).exits(1).stderr, &["wall.png", "draws from"]);
    let mut editor = sandbox.rpc();
    editor.open("wall.obj");
    mentions(&editor.refusal("save", json!({})), &["untitled"]);
    mentions(&editor.refusal("save", json!({ "path": "wall.obj" })), &["wall.obj"]);
    assert_eq!(files(), before);
}

#[test]
fn no_write_replaces_a_file_that_the_scene_names_from_the_top_of_its_project() {
    let sandbox = Sandbox::default();
    sandbox.write("maquette.toml", "");
    sandbox.write("text/intro.txt", "Once upon a time");
    let objects = json!([{ "@id": "1-1", "@type": "core.group", "story": { "asset": "text/intro.txt" } }]);
    write_scene(&sandbox, "scenes/a.mq.json", json!([]), objects);
    sandbox.run(["play", "scenes/a.mq.json", "--seconds", "0.1", "--trace", "text/intro.txt"]).exits(1);
    assert_eq!(text(&sandbox, "text/intro.txt"), "Once upon a time");
}

#[test]
fn a_texture_that_cannot_be_decoded_is_not_replaced_either() {
    let sandbox = Sandbox::default();
    sandbox.write("wall.obj", format!("mtllib wall.mtl\nusemtl stone\n{TRIANGLE}"));
    sandbox.write("wall.mtl", "newmtl stone\nmap_Kd wall.png\n");
    sandbox.write("wall.png", "half downloaded");
    sandbox.run(["render", "wall.obj", "wall.png", "--size", "8x8"]).exits(1);
    assert_eq!(text(&sandbox, "wall.png"), "half downloaded");
}
