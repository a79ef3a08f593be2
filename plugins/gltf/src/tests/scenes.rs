//! Importing nodes, lights and cameras.

use maquette_sdk::model::{Id, Order, Properties};

use super::*;

fn properties<const N: usize>(entries: [(&str, Value); N]) -> Properties {
    entries.into_iter().collect()
}

fn lit(lights: Json) -> Sample {
    let count = lights.as_array().unwrap().len();
    let nodes = (0..count).map(|light| json!({"extensions": {"KHR_lights_punctual": {"light": light}}}));
    let sample = Sample::square().with("/nodes", nodes.collect()).with("/scenes/0/nodes", (0..count).collect());
    sample.with("/extensions/KHR_lights_punctual/lights", lights)
}

#[test]
fn the_tree_keeps_its_names_and_order_and_stores_no_default() {
    let nodes = json!([
        {"name": "Room", "children": [2, 1], "translation": [f64::from(0.1_f32), -0.0, 2], "scale": [1, 1, 1]},
        {"name": "Wall", "mesh": 0, "rotation": [0, -0.0, 0, -1]},
        {},
    ]);
    let (records, warnings) = Sample::square().with("/nodes", nodes).import();
    let id = |serial| Id::derived(b"kit.glb", serial);
    let under_room = |record, place| Record { parent: Some(id(1)), order: Order::nth(place), ..record };
    let expected = [
        Record::new(id(1), "core.group").with("name", "Room").with("position", DVec3::new(0.1, 0.0, 2.0)),
        under_room(Record::new(id(2), "core.group").with("name", "Node 2"), 0),
        under_room(
            Record::new(id(3), "core.mesh").with("name", "Wall").with("mesh", Value::asset("kit.glb#mesh/0")),
            1,
        ),
    ];
    assert_eq!((records, warnings), (expected.to_vec(), vec![]));
}

#[test]
fn any_matrix_looks_the_same_imported_as_placed_or_warns() {
    let mut dice = Dice(7);
    for _ in 0..300 {
        let mut matrix = [0.0; 16].map(|_: f64| dice.below(9) as f64 / 2.0 - 2.0);
        (matrix[3], matrix[7], matrix[11], matrix[15]) = (0.0, 0.0, 0.0, 1.0);
        let nodes =
            json!([{"matrix": matrix, "children": [1]}, {"mesh": 0, "translation": [0, 0, 1], "scale": [-1, 2, 1]}]);
        let sample = Sample::square().with("/nodes", nodes);
        let ((model, _), (records, warnings)) = (sample.load(), sample.import());
        if warnings.is_empty() {
            let pairs = whole(&model).concat().into_iter().zip(shown(&records, &model).concat());
            assert_eq!(pairs.filter(|(a, b)| a.abs_diff_eq(*b, 1e-4)).count(), 6, "{matrix:?}");
        } else {
            assert_eq!(model.fragments[0].placements[0].model_from_mesh.matrix3.determinant(), 0.0, "{matrix:?}");
        }
    }
}

#[test]
fn a_matrix_that_only_turns_stores_no_scale() {
    let (sin, cos) = 0.7_f32.sin_cos();
    let matrix = json!([cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    let (records, _) = Sample::square().with("/nodes/0/matrix", matrix).import();
    let names: Vec<&str> = records[0].properties.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!((records.len(), names), (1, vec!["mesh", "name", "rotation"]));
}

#[test]
fn a_light_and_a_camera_beside_a_mesh_become_its_children() {
    let spot = json!({"innerConeAngle": 0.174_532_92, "outerConeAngle": std::f32::consts::FRAC_PI_6});
    let sample =
        lit(json!([{"type": "spot", "name": "Torch", "range": 0.3, "intensity": std::f32::consts::PI, "spot": spot}]))
            .with(
                "/cameras",
                json!([{"type": "perspective", "perspective": {"yfov": std::f32::consts::FRAC_PI_4, "znear": 0.1}}]),
            );
    let (records, _) = sample.with("/nodes/0/mesh", json!(0)).with("/nodes/0/camera", json!(0)).import();
    assert_eq!(
        records.iter().map(|one| one.type_id.as_str()).collect::<Vec<_>>(),
        ["core.mesh", "core.light", "core.camera"]
    );
    assert!(records[1..].iter().all(|record| record.parent == Some(records[0].id)));
    let light = [
        ("name", "Torch".into()),
        ("kind", "spot".into()),
        ("intensity", 1.0.into()),
        ("range", 0.3.into()),
        ("inner_angle", 10.0.into()),
    ];
    assert_eq!(records[1].properties, properties(light));
    assert_eq!(records[2].properties, properties([("name", "Camera 0".into()), ("field_of_view", 45.0.into())]));
}

#[test]
fn an_orthographic_camera_is_twice_its_magnification_high() {
    let view = json!({"xmag": 1, "ymag": 1.5, "znear": 0.1, "zfar": 50});
    let sample = Sample::square().with("/cameras", json!([{"type": "orthographic", "orthographic": view}]));
    let (records, _) = sample.with("/nodes/0", json!({"camera": 0, "name": "Top"})).import();
    let values =
        [("name", "Top".into()), ("projection", "orthographic".into()), ("height", 3.0.into()), ("far", 50.0.into())];
    assert_eq!(records[0].properties, properties(values));
}

#[test]
fn one_blender_scene_is_lit_alike_in_every_export_mode() {
    let intensities = |version: &str, sun: f64, lamp: f64| -> Vec<f64> {
        let lights = json!([{"type": "directional", "intensity": sun}, {"type": "point", "intensity": lamp}]);
        let sample = lit(lights).with("/asset/generator", json!(format!("Khronos glTF Blender I/O v{version}")));
        sample.import().0.iter().map(|light| light.properties.get("intensity").unwrap().to().unwrap()).collect()
    };
    // A sun of 3 W/m² and a 1000 W lamp.
    for (version, sun, lamp) in
        [("4.2.7", 2049.0, 54_351.41), ("4.2.7", 3.0, 79.577_47), ("4.2.7", 3.0, 1e3), ("1.7.3", 3.0, 1e3)]
    {
        assert_eq!(intensities(version, sun, lamp), [0.95493, 25.33]);
    }
    assert_eq!(intensities("4.2.7", 100_000.0, 1_000.5), [3.0, 0.030015]);
}

#[test]
fn plain_extras_with_free_names_become_properties() {
    let extras =
        json!({"hp": 3, "speed": f64::from(0.1_f32), "tags": ["a"], "locked": true, "scale": 2, "colour": 1, "x": {}});
    let (records, warnings) = Sample::square().with("/nodes/0/extras", extras).import();
    let mut custom = records[0].properties.clone();
    custom.retain(|name, _| !["name", "mesh"].contains(&name.as_str()));
    let values = [("hp", 3_i64.into()), ("speed", 0.1.into()), ("tags", Value::list(["a"])), ("locked", true.into())];
    assert_eq!((custom, warnings.len()), (properties(values), 3));
}

#[test]
fn an_extra_does_not_change_what_a_mesh_wears() {
    let extras = json!({"material": "wood", "texture": "rough", "uv_offset": 1, "uv_rotation": 90, "uv_scale": 2});
    let (records, warnings) = Sample::square().with("/nodes/0/extras", extras).import();
    assert_eq!((&records[0].properties, warnings.len()), (&Sample::square().import().0[0].properties, 5));
}

#[test]
fn a_file_with_no_scene_shows_its_meshes_but_imports_empty() {
    let sample = Sample::square().with("/scenes", json!([]));
    let ((model, warnings), (records, import_warnings)) = (sample.load(), sample.import());
    assert_eq!((whole(&model).len(), records.len()), (2, 0));
    assert!(warnings[0].contains("no scene") && import_warnings[0].contains("no scene"));
}

#[test]
fn the_named_scene_is_used_though_another_is_empty() {
    let sample = Sample::square().with("/scenes", json!([{}, {"nodes": [0]}])).with("/scene", json!(1));
    assert_eq!((whole(&sample.load().0).len(), sample.import().0.len()), (2, 1));
}
