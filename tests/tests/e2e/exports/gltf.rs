//! What a glTF export holds.

use maquette_tests::Sandbox;
use serde_json::{Value as Json, json};

use super::outside::{read_by_assimp, validate};
use super::{model, named, names, object, picture, project, read_json, scene, signpost};
use crate::headless::expect::{is_near, mentions, near};
use crate::headless::scenes::{TRIANGLE, info};

/// The level as a valid `.gltf`, and the warnings.
#[track_caller]
fn convert(sandbox: &Sandbox, options: &[&str]) -> (Json, String) {
    let warnings = sandbox.run([&["convert", "level.mq.json", "my level.gltf"], options].concat()).exits(0).stderr;
    validate(sandbox, &["my level.gltf".into()]);
    (read_json(sandbox, "my level.gltf"), warnings)
}

fn count(list: &Json) -> usize {
    list.as_array().map_or(0, Vec::len)
}

fn collider(shape: &str, size: [f64; 3]) -> Json {
    json!({ "+physics.collider": 1, "physics.collider/shape": shape, "physics.collider/size": size })
}

#[test]
fn the_hierarchy_is_kept_and_equal_meshes_are_written_once() {
    let all = json!([
        object(1, "core.group", "Room", json!({ "position": [1.0, 2.0, 3.0] })),
        object(2, "core.mesh", "A", json!({ "@parent": "1-1", "editor_hidden": true })),
        object(3, "core.mesh", "B", json!({ "@parent": "1-1", "scale": [2.0, -1.0, 1.0] })),
        object(4, "core.mesh", "Red", json!({ "colour": { "colour": [1.0, 0.0, 0.0, 0.5] } })),
        object(5, "blockout.shape", "Stairs", json!({ "shape": "stairs" })),
        object(6, "blockout.shape", "More stairs", json!({ "shape": "stairs", "position": [5.0, 0.0, 0.0] })),
    ]);
    let (gltf, warnings) = convert(&project("", all), &[]);
    let (nodes, primitive) = (&gltf["nodes"], |node: usize| {
        gltf["meshes"][gltf["nodes"][node]["mesh"].as_u64().unwrap() as usize]["primitives"][0].clone()
    });
    assert_eq!((names(nodes), &*warnings), (vec!["Room", "A", "B", "Red", "Stairs", "More stairs"], ""));
    assert_eq!((&gltf["scenes"][0]["nodes"], &nodes[0]["children"]), (&json!([0, 3, 4, 5]), &json!([1, 2])));
    near(&nodes[0]["translation"], json!([1, 2, 3]));
    assert_eq!(
        (count(&gltf["meshes"]), &nodes[1]["mesh"], &nodes[4]["mesh"]),
        (3, &nodes[2]["mesh"], &nodes[5]["mesh"])
    );
    assert_eq!(primitive(1)["attributes"], primitive(3)["attributes"]);
    let red = &gltf["materials"][primitive(3)["material"].as_u64().unwrap() as usize];
    near(red, json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 0.5] } }));
}

#[test]
fn images_are_written_once_as_png_or_jpeg() {
    let textured = |serial, mesh: &str, path: &str| {
        object(serial, "core.mesh", "Wall", json!({ "mesh": { "asset": mesh }, "texture": { "asset": path } }))
    };
    let all = json!([
        model(1, "art/sign.obj"),
        textured(2, "builtin:cube", "art/paint/sign.png"),
        textured(3, "builtin:cube", "photo.jpg"),
        textured(4, "no_uvs.obj", "old.tga"),
    ]);
    let sandbox = project("", all);
    signpost(&sandbox, "art");
    sandbox.write("no_uvs.obj", TRIANGLE);
    picture(&sandbox, "photo.jpg", 50);
    picture(&sandbox, "old.tga", 90);
    let (gltf, _) = convert(&sandbox, &[]);
    let bytes = |index: usize| sandbox.read(gltf["images"][index]["uri"].as_str().unwrap());
    assert_eq!(
        (count(&gltf["images"]), bytes(0), bytes(1)),
        (3, sandbox.read("art/paint/sign.png"), sandbox.read("photo.jpg"))
    );
    let converted = image::load_from_memory_with_format(&bytes(2), image::ImageFormat::Png).unwrap();
    assert_eq!(converted.into_rgb8().get_pixel(0, 0).0, [90, 0, 0]);
}

#[test]
fn lights_and_cameras_come_back_as_they_were() {
    let all = json!([
        object(1, "core.light", "Spot", json!({ "kind": "spot", "intensity": 4.0, "range": 9.0, "outer_angle": 40.0 })),
        object(2, "core.light", "Hard", json!({ "kind": "spot", "inner_angle": 90.0, "outer_angle": 90.0 })),
        object(3, "core.camera", "Eye", json!({ "field_of_view": 45.0, "far": 50.0 })),
        object(4, "core.camera", "Map", json!({ "projection": "orthographic", "height": 8.0 })),
        object(5, "core.environment", "Sky", json!({})),
    ]);
    let sandbox = project("", all);
    mentions(&convert(&sandbox, &[]).1, &["no sky or ambient light", "\"Sky\""]);
    assert_eq!(sandbox.run(["convert", "my level.gltf", "back.mq.json"]).exits(0).stderr, "");
    let back = &read_json(&sandbox, "back.mq.json")["objects"];
    near(named(back, "Spot"), json!({ "kind": "spot", "intensity": 4, "range": 9, "outer_angle": 40 }));
    near(named(back, "Eye"), json!({ "field_of_view": 45, "far": 50 }));
    near(named(back, "Map"), json!({ "projection": "orthographic", "height": 8 }));
    let (gltf, _) = convert(&sandbox, &["--option", "preset=godot", "--option", "light_scale=0.5"]);
    near(&gltf["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"], json!(2));
}

#[test]
fn extras_hold_the_id_type_components_collider_and_properties() {
    let text = "say \"hi\" ]] \\ \n = ü";
    let mut values = collider("box", [0.0; 3]);
    (values["note"], values["opens"]) = (text.into(), json!({ "ref": "1-2" }));
    let instance = object(2, "core.prefab", "Gate", json!({ "instance_of": { "asset": "gate.mq.json" } }));
    let sandbox = project("", json!([object(1, "core.mesh", text, values), instance]));
    let bar = object(1, "core.mesh", "Bar", json!({}));
    scene(
        &sandbox,
        "gate.mq.json",
        json!([bar, object(2, "core.volume", "Porch", json!({ "size": [1.0, 2.0, 3.0] }))]),
    );
    let nodes = &convert(&sandbox, &[]).0["nodes"];
    let wanted = json!({
        "id": "0000000000000001-1",
        "type": "core.mesh",
        "components": { "physics.collider": { "shape": "box", "offset": [0, 0, 0] } },
        "collider": { "shape": "box", "size": [1, 1, 1] },
        "properties": { "note": text, "opens": { "ref": nodes[1]["extras"]["id"] }, "mesh": "builtin:cube", "uv_rotation": 0 },
    });
    near(&named(nodes, text)["extras"], wanted);
    near(named(nodes, "Gate"), json!({ "children": [2, 3], "extras": { "prefab": "gate" } }));
    assert_eq!(named(nodes, "Bar")["extras"]["collider"], json!({ "shape": "mesh" }));
    near(
        named(nodes, "Porch"),
        json!({ "mesh": null, "extras": { "collider": { "size": [1, 2, 3], "trigger": true } } }),
    );
}

#[test]
fn the_godot_preset_names_what_is_solid_as_play_mode_has_it() {
    let inside = |serial, name, parent: &str| {
        object(serial, "core.mesh", name, json!({ "@parent": parent, "position": [2.0, 0.0, 0.0] }))
    };
    let all = json!([
        object(1, "blockout.shape", "Floor", json!({})),
        object(2, "core.group", "Grass", collider("none", [0.0; 3])),
        inside(3, "Blade", "1-2"),
        object(4, "core.group", "Table", collider("box", [0.0; 3])),
        inside(5, "Top", "1-4"),
        object(6, "core.mesh", "Rock", collider("convex", [0.0; 3])),
        object(7, "core.mesh", "Coin", collider("trigger", [0.0; 3])),
        object(8, "core.group", "Fence", collider("sphere", [4.0; 3])),
        object(9, "core.mesh", "Mine-noimp", json!({})),
    ]);
    let sandbox = project("", all);
    assert!(!convert(&sandbox, &[]).0["nodes"].to_string().contains("-col"));
    let (gltf, _) = convert(&sandbox, &["--option", "preset=godot"]);
    let wanted = [
        "Floor-col",
        "Grass",
        "Blade",
        "Table",
        "Table-colonly",
        "Top",
        "Rock-convcol",
        "Coin",
        "Fence",
        "Fence-colonly",
        "Mine-noimp",
    ];
    assert_eq!(names(&gltf["nodes"]), wanted);
    for (name, half, centre) in [("Table-colonly", 0.5, json!([2, 0, 0])), ("Fence-colonly", 2.0, Json::Null)] {
        let node = named(&gltf["nodes"], name);
        let positions =
            &gltf["meshes"][node["mesh"].as_u64().unwrap() as usize]["primitives"][0]["attributes"]["POSITION"];
        let accessor = &gltf["accessors"][positions.as_u64().unwrap() as usize];
        assert!(is_near(accessor, &json!({ "min": ([-half; 3]), "max": ([half; 3]) }), half * 0.03), "{accessor}");
        near(&node["translation"], centre);
    }
}

#[test]
fn a_model_with_a_sheared_part_keeps_its_shape() {
    let sandbox = project(
        "",
        json!([
            object(1, "core.group", "Squashed", json!({ "scale": [3.0, 1.0, 1.0] })),
            object(2, "core.mesh", "Turned", json!({ "@parent": "1-1", "rotation": { "quat": [0.0, 0.0, 0.6, 0.8] } })),
        ]),
    );
    sandbox.run(["convert", "level.mq.json", "sheared.glb"]).exits(0);
    let wanted = info(&sandbox, "level.mq.json")["bounds"].take();
    scene(&sandbox, "level.mq.json", json!([model(1, "sheared.glb")]));
    convert(&sandbox, &[]);
    assert!(is_near(&read_by_assimp(&sandbox, "my level.gltf")["bounds"], &wanted, 1e-4));
}

#[test]
fn a_scene_with_nothing_to_draw_is_still_valid() {
    let sandbox = project("", json!([]));
    convert(&sandbox, &[]);
    scene(&sandbox, "level.mq.json", json!([model(1, "gone.glb")]));
    let (gltf, warnings) = convert(&sandbox, &[]);
    mentions(&warnings, &["gone.glb", "its objects are empty"]);
    assert_eq!((count(&gltf["meshes"]), &gltf["nodes"][0]["extras"]["properties"]["mesh"]), (0, &json!("gone.glb")));
    sandbox.run(["convert", "level.mq.json", "level.glb"]).exits(0);
    validate(&sandbox, &["level.glb".into()]);
}

#[test]
fn a_number_that_readers_cannot_hold_is_refused_with_its_objects_name() {
    let sandbox = project("", json!([object(1, "core.group", "Tower", json!({ "scale": [1.0, 1e39, 1.0] }))]));
    let refusal = sandbox.run(["convert", "level.mq.json", "level.glb"]).exits(1).stderr;
    assert!(refusal.contains("the scale of \"Tower\" is too large"), "{refusal}");
    assert!(!sandbox.path("level.glb").exists());
}
