//! What becomes of objects on their way out: prefabs, what is the editor's own, and other axes and units.

use maquette_model::Pose;
use maquette_model::export::Convention;
use maquette_model::glam::{DQuat, DVec3};
use serde_json::{Value as Json, json};

use super::{JSON, export, named, names, object, project, read_json, scene};
use crate::headless::expect::{is_near, mentions, near};
use crate::headless::scenes::info;

fn objects(sandbox: &maquette_tests::Sandbox) -> Json {
    read_json(sandbox, "out/level.mq.json")["objects"].take()
}

fn with_editor_things(manifest: &str) -> maquette_tests::Sandbox {
    let hidden = json!({ "editor_hidden": true, "editor_layer": { "ref": "1-2" }, "watches": { "ref": "1-4" } });
    let all = json!([
        object(1, "core.mesh", "Hidden", hidden),
        object(2, "core.layer", "Layer", json!({})),
        object(3, "core.group", "Notes", json!({ "editor_only": true })),
        object(4, "core.mesh", "Ruler", json!({ "@parent": "1-3" })),
        object(5, "logic.test", "Test", json!({})),
        object(6, "logic.comment", "Comment", json!({})),
    ]);
    project(manifest, all)
}

#[test]
fn what_is_editor_only_is_stripped_and_what_is_hidden_is_not() {
    let sandbox = with_editor_things(JSON);
    mentions(&export(&sandbox).exits(0).stderr, &["`watches` of \"Hidden\"", "\"Ruler\"", "editor-only"]);
    assert_eq!(names(&objects(&sandbox)), ["Hidden"]);
    assert_eq!(objects(&sandbox)[0]["watches"], json!({ "ref": null }));
    assert!(!String::from_utf8(sandbox.read("out/level.mq.json")).unwrap().contains("editor_"));
}

#[test]
fn a_target_can_keep_everything() {
    let sandbox = with_editor_things(&format!("{JSON}strip = false"));
    assert_eq!(export(&sandbox).exits(0).stderr, "");
    assert_eq!(names(&objects(&sandbox)).len(), 6);
    assert_eq!(objects(&sandbox)[0]["editor_hidden"], true);
}

#[test]
fn prefabs_are_expanded_with_their_overrides_and_references() {
    let sandbox = project(JSON, json!([object(2, "core.group", "Switch", json!({}))]));
    let parts = json!([object(1, "core.light", "Lamp", json!({})), object(2, "core.mesh", "Guide", json!({}))]);
    scene(&sandbox, "post.mq.json", parts);
    let mut editor = sandbox.rpc();
    editor.open("level.mq.json");
    let post = editor.create("core.prefab", "Post", json!({ "instance_of": "post.mq.json" }));
    let [lamp, guide] = ["Lamp", "Guide"].map(|name| named(&editor.ask("objects"), name)["id"].clone());
    editor.set(lamp.as_str().unwrap(), "intensity", json!(3.0));
    editor.command("layers.editor_only", json!({ "ids": [guide] }));
    editor.set("1-2", "lights", json!({ "ref": lamp }));
    editor.save_as("level.mq.json");

    assert_eq!(export(&sandbox).exits(0).stderr, "");
    let objects = objects(&sandbox);
    assert_eq!(names(&objects).len(), 3);
    assert!(is_near(named(&objects, "Lamp"), &json!({ "@id": lamp, "@parent": post, "intensity": 3.0 }), 0.0));
    assert_eq!(named(&objects, "Switch")["lights"]["ref"], lamp);
    assert!(!named(&objects, "Post").to_string().contains("post.mq"));
}

#[test]
fn poses_lengths_sizes_and_paths_follow_the_targets_axes_and_unit() {
    let pose =
        json!({ "position": [1.0, 2.0, 3.0], "scale": [4.0, 5.0, 6.0], "rotation": { "quat": [0.0, 0.6, 0.0, 0.8] } });
    let all = json!([
        object(1, "core.group", "Posed", pose),
        object(2, "core.volume", "Volume", json!({ "size": [1.0, 2.0, 3.0], "wind": [1.0, 0.0, 2.0] })),
        object(3, "core.camera", "Camera", json!({})),
        object(4, "paths.path", "Path", json!({ "points": { "list": [[0.0, 0.0, 0.0], [1.0, 0.0, 2.0]] } })),
    ]);
    let sandbox = project(&format!("{JSON}up = \"z\"\nunit = \"cm\""), all);
    let warnings = export(&sandbox).exits(0).stderr;
    mentions(&warnings, &["`wind`: left in the editor's axes"]);
    assert!(!warnings.contains("logic"), "{warnings}");
    let objects = objects(&sandbox);
    let posed = json!({ "position": [100, -300, 200], "scale": [4, 6, 5], "rotation": { "quat": [0, 0, 0.6, 0.8] } });
    near(named(&objects, "Posed"), posed);
    near(named(&objects, "Volume"), json!({ "size": [100, 300, 200], "wind": [1, 0, 2] }));
    near(named(&objects, "Camera"), json!({ "near": 10, "far": 100_000 }));
    mentions(&named(&objects, "Path")["points"].to_string(), &["[100.0,-200.0,0.0]"]);
}

#[test]
fn computed_properties_are_written_out_for_a_game_that_has_no_plugin() {
    let sandbox =
        project(JSON, json!([object(1, "paths.rectangle", "Yard", json!({ "size": { "vec2": [3.0, 4.0] } }))]));
    export(&sandbox).exits(0);
    near(&objects(&sandbox)[0]["points"]["list"], json!([[0, 0, 0], [0, 0, 4], [3, 0, 4], [3, 0, 0]]));
    assert_eq!(info(&sandbox, "out/level.mq.json")["warnings"], json!([]));
}

#[test]
fn logic_in_other_axes_is_warned_of() {
    let all = json!([
        object(1, "logic.graph", "Graph", json!({})),
        object(2, "logic.log", "Log", json!({ "@parent": "1-1" }))
    ]);
    let sandbox = project(JSON, all);
    assert_eq!(export(&sandbox).exits(0).stderr, "");
    sandbox.write("maquette.toml", format!("{JSON}handedness = \"left\""));
    mentions(&export(&sandbox).exits(0).stderr, &["level.mq.json", "its logic will not run as it does in the editor"]);
}

#[test]
fn a_converted_pose_moves_a_converted_point_to_the_converted_place() {
    let rotation = DQuat::from_axis_angle(DVec3::new(1.0, 2.0, 3.0).normalize(), 0.7);
    let pose = Pose { position: DVec3::new(1.0, -2.0, 5.0), rotation, scale: DVec3::new(2.0, -3.0, 0.5) };
    let point = DVec3::new(0.3, 0.5, -0.9);
    for (z_up, left_handed) in [(false, false), (false, true), (true, false), (true, true)] {
        let to = Convention { z_up, left_handed, unit: 0.25 };
        let converted =
            Pose { position: to.point(pose.position), rotation: to.rotation(rotation), scale: to.per_axis(pose.scale) };
        let wanted = to.point(pose.to_affine().transform_point3(point));
        for matrix in [converted.to_affine(), to.matrix(pose.to_affine())] {
            assert!(matrix.transform_point3(to.point(point)).abs_diff_eq(wanted, 1e-9), "{to:?}");
        }
        assert_eq!(to.up(), if z_up { DVec3::Z } else { DVec3::Y });
        assert_eq!(DVec3::X.cross(to.up()) == to.forward(), left_handed);
    }
}

#[test]
fn triangles_follow_the_targets_axes_and_unit() {
    let wall =
        json!({ "position": [1.0, 2.0, 3.0], "size": [1.0, 2.0, 4.0], "rotation": { "quat": [0.0, 0.6, 0.0, 0.8] } });
    let manifest = JSON.replace("json", "glb") + "up = \"z\"\nhandedness = \"left\"\nunit = 0.5";
    let sandbox = project(&manifest, json!([object(1, "blockout.shape", "Wall", wall)]));
    mentions(&export(&sandbox).exits(0).stderr, &["glTF is right-handed"]);
    let (source, found) = (info(&sandbox, "level.mq.json"), info(&sandbox, "out/level.glb"));
    let corner = |name: &str| [0, 2, 1].map(|axis| source["bounds"][name][axis].as_f64().unwrap() * 2.0);
    assert!(is_near(&found["bounds"], &json!({ "min": corner("min"), "max": corner("max") }), 1e-4), "{found}");
}
