//! What a manifest's targets write, and what is wrong with them.

use maquette_tests::Sandbox;
use serde_json::json;

use super::{JSON, export, exported, files, model, named, object, picture, project, read_json, scene, signpost};
use crate::headless::expect::mentions;
use crate::headless::scenes::{ENDINGS, info};

#[test]
fn a_target_mirrors_the_project_with_only_the_assets_that_are_used() {
    let sandbox = project(JSON, json!([]));
    signpost(&sandbox, "models");
    ["textures/used.png", "textures/spare.png"].into_iter().for_each(|path| picture(&sandbox, path, 9));
    let material = object(1, "core.material", "Red", json!({ "texture": { "asset": "../textures/used.png" } }));
    scene(&sandbox, "materials/red.material.mq.json", json!([material]));
    let cube = object(2, "core.mesh", "Cube", json!({ "material": { "asset": "../materials/red.material.mq.json" } }));
    // The model is named as from the project's folder, which a game would not know to try.
    scene(&sandbox, "scenes/a.mq.json", json!([model(1, "models/sign.obj"), cube]));

    assert_eq!(export(&sandbox).exits(0).stderr, "");
    let wanted = [
        "level.mq.json",
        "materials/red.material.mq.json",
        "models/paint/sign.png",
        "models/sign.mtl",
        "models/sign.obj",
        "scenes/a.mq.json",
        "textures/used.png",
    ];
    assert_eq!(exported(&sandbox), wanted);
    let objects = &read_json(&sandbox, "out/scenes/a.mq.json")["objects"];
    assert_eq!(named(objects, "Model")["mesh"]["asset"], "../models/sign.obj");
}

#[test]
fn an_export_stands_alone_in_each_of_our_formats() {
    for ending in ENDINGS {
        let (sandbox, format) = (Sandbox::default(), ending.rsplit('.').next().unwrap());
        sandbox.write("game/maquette.toml", format!("[export.a]\nformat = \"{format}\"\nfolder = \"../out\""));
        signpost(&sandbox, "art");
        scene(&sandbox, "game/level.mq.json", json!([model(1, "../art/sign.obj")]));
        sandbox.run(["export", "game"]).exits(0);
        ["game", "art"].into_iter().for_each(|folder| std::fs::remove_dir_all(sandbox.path(folder)).unwrap());
        let summary = info(&sandbox, &format!("out/level{ending}"));
        assert_eq!((&summary["triangles"], &summary["warnings"]), (&json!(1), &json!([])), "{ending}");
    }
}

#[test]
fn without_copying_paths_lead_back_to_the_project() {
    let sandbox = project(&format!("{JSON}copy_assets = false"), json!([model(1, "models/sign.obj")]));
    signpost(&sandbox, "models");
    export(&sandbox).exits(0);
    assert_eq!(exported(&sandbox), ["level.mq.json"]);
    assert_eq!(read_json(&sandbox, "out/level.mq.json")["objects"][0]["mesh"]["asset"], "../models/sign.obj");
}

#[test]
fn a_scene_that_a_chosen_one_names_is_exported_with_it() {
    let door = object(1, "core.group", "Door", json!({ "leads_to": { "asset": "rooms/cellar.mq.json" } }));
    let sandbox = project(&(JSON.replace("json", "xml") + "scenes = [\"level.mq.json\"]"), json!([door]));
    let back = object(1, "core.group", "Back", json!({ "leads_to": { "asset": "../level.mq.json" } }));
    scene(&sandbox, "rooms/cellar.mq.json", json!([back]));
    scene(&sandbox, "rooms/attic.mq.json", json!([]));
    export(&sandbox).exits(0);
    assert_eq!(exported(&sandbox), ["level.mq.xml", "rooms/cellar.mq.xml"]);
    mentions(&String::from_utf8(sandbox.read("out/level.mq.xml")).unwrap(), &["rooms/cellar.mq.xml"]);
}

#[test]
fn a_missing_asset_is_a_warning_and_keeps_its_path() {
    let sandbox = project(JSON, json!([model(1, "models/gone.glb#mesh/2")]));
    mentions(&export(&sandbox).exits(0).stderr, &["warning", "level.mq.json", "models/gone.glb", "missing"]);
    assert_eq!(read_json(&sandbox, "out/level.mq.json")["objects"][0]["mesh"]["asset"], "models/gone.glb#mesh/2");
}

#[test]
fn the_same_project_gives_the_same_bytes_wherever_it_is() {
    let [first, second] = [(); 2].map(|()| {
        let formats = ["json", "xml", "mqb", "gltf", "glb"];
        let manifest = formats.map(|name| format!("[export.{name}]\nformat = \"{name}\"\nfolder = \"out\"\n")).concat();
        let sandbox =
            project(&manifest, json!([model(1, "models/sign.obj"), object(2, "blockout.shape", "Wall", json!({}))]));
        signpost(&sandbox, "models");
        export(&sandbox).exits(0);
        files(&sandbox.path("out"))
    });
    assert!(first.contains_key("level.bin") && first == second);
}

#[test]
fn only_what_has_changed_is_written_again() {
    let sandbox = project(JSON, json!([model(1, "models/sign.obj")]));
    signpost(&sandbox, "models");
    mentions(&export(&sandbox).exits(0).stdout, &["game: 4 written, 0 unchanged"]);
    let modified = || sandbox.path("out/level.mq.json").metadata().unwrap().modified().unwrap();
    let before = modified();
    mentions(&export(&sandbox).exits(0).stdout, &["game: 0 written, 4 unchanged"]);

    picture(&sandbox, "models/paint/sign.png", 1);
    sandbox.write("out/models/sign.mtl", "damaged");
    mentions(&export(&sandbox).exits(0).stdout, &["game: 2 written, 2 unchanged"]);
    assert_eq!(files(&sandbox.path("out/models")), files(&sandbox.path("models")));
    assert_eq!(modified(), before);
}

#[test]
fn one_target_can_be_written_alone_beside_another_in_its_folder() {
    let sandbox = project(&format!("{JSON}[export.art]\nformat = \"glb\"\nfolder = \"out\""), json!([]));
    sandbox.run(["export", "maquette.toml", "--target", "art"]).exits(0);
    assert_eq!(exported(&sandbox), ["level.glb"]);
    sandbox.run(["export", ".", "--target", "game"]).exits(0);
    assert_eq!(exported(&sandbox), ["level.glb", "level.mq.json"]);
    mentions(&sandbox.run(["export", ".", "--target", "web"]).exits(1).stderr, &["\"web\"", "art, game"]);
}

#[test]
fn an_export_is_not_among_the_projects_scenes_or_assets() {
    let sandbox = project(JSON, json!([model(1, "models/sign.obj")]));
    signpost(&sandbox, "models");
    export(&sandbox).exits(0);
    // Nor is one that the manifest no longer names.
    sandbox.write("maquette.toml", JSON.replace("out", "newer"));
    export(&sandbox).exits(0);
    let host = sandbox.host();
    assert_eq!(host.project_scenes(&sandbox.path("")).unwrap().unwrap(), [sandbox.path("level.mq.json")]);
    let images = host.assets_of_kind("image");
    assert_eq!(
        images.iter().map(|path| sandbox.path(&**path)).collect::<Vec<_>>(),
        [sandbox.path("models/paint/sign.png")]
    );
}

#[test]
fn a_fault_in_a_target_names_its_line() {
    let glb = JSON.replace("json", "glb");
    let cases = [
        (JSON.replace("json", "fbx"), 2, "known formats"),
        (JSON.replace("out", "."), 3, "cannot hold the project"),
        (JSON.replace("out", ".."), 3, "cannot hold the project"),
        ("\n[export.game]\nformat = \"json\"".into(), 2, "folder"),
        (format!("{JSON}up = \"x\""), 4, "`z`"),
        (format!("{JSON}handedness = \"both\""), 4, "`left`"),
        (format!("{JSON}unit = 0"), 4, "\"cm\""),
        (format!("{JSON}unit = nan"), 4, "\"cm\""),
        (format!("{JSON}colour = 1"), 4, "colour"),
        (format!("{JSON}ending = \"./../x\""), 4, "ending"),
        (format!("{JSON}scenes = []"), 4, "empty"),
        (format!("{JSON}scenes = [\n\"level.mq.json\",\n\"gone\"]"), 6, "does not exist"),
        (format!("{glb}[export.game.options]\npreset = \"unreal\""), 5, "godot"),
        (format!("{glb}options = {{ light_scale = \"high\" }}"), 4, "number"),
        (format!("{glb}options = {{ draco = true }}"), 4, "preset, light_scale"),
    ];
    let sandbox = project("", json!([]));
    mentions(&export(&sandbox).exits(1).stderr, &["maquette.toml", "no export target"]);
    for (manifest, line, cause) in cases {
        sandbox.write("maquette.toml", format!("\u{feff}{}", manifest.replace('\n', "\r\n")));
        mentions(&export(&sandbox).exits(1).stderr, &[&format!("maquette.toml: line {line}: "), cause]);
        assert!(!sandbox.path("out").exists());
    }
    mentions(&sandbox.run(["check", "."]).exits(1).stdout, &["line 4", "draco"]);
}

#[test]
fn a_new_projects_example_target_works_once_it_is_uncommented() {
    let sandbox = Sandbox::default();
    sandbox.host().new_project(&sandbox.path("")).unwrap();
    let manifest = String::from_utf8(sandbox.read("maquette.toml")).unwrap();
    let example = &manifest[manifest.find("# [export").unwrap() - 1..];
    sandbox.write("maquette.toml", example.replace("\n# ", "\n"));
    assert_eq!(export(&sandbox).exits(0).stderr, "");
    assert!(sandbox.read("export/game/scenes/main.glb").starts_with(b"glTF"));
}
