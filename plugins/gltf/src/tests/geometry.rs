//! Containers, accessors and primitives.

use super::*;

fn square() -> Vec<Triangle> {
    whole(&Sample::square().load().0)
}

#[test]
fn a_glb_with_no_padding_or_bounds_loads_without_warning() {
    let (model, warnings) = Sample::square().load();
    let corner = DVec3::new(1.0, 1.0, 0.0);
    assert_eq!(whole(&model), [[DVec3::ZERO, DVec3::X, DVec3::Y], [DVec3::Y, DVec3::X, corner]]);
    assert_eq!(triangles(&model, "mesh/0", DAffine3::IDENTITY), whole(&model));
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn a_buffer_is_found_however_its_name_is_spelled() {
    let (folder, sample) = (tempfile::tempdir().unwrap(), Sample::square());
    fs::create_dir(folder.path().join("data")).unwrap();
    for name in ["a b é.bin", "100%20.bin", "data/c.bin"] {
        fs::write(folder.path().join(name), &sample.binary).unwrap();
    }
    let data = data_uri(&sample.binary);
    let uris =
        ["a%20b%20%C3%A9.bin", "a b é.bin", "100%20.bin", "data\\c.bin", "data/C.BIN", "C:\\x\\a b é.bin", &data];
    for uri in uris {
        let text = format!("\u{feff}{}", sample.clone().with("/buffers/0/uri", json!(uri)).json);
        assert_eq!(whole(&load(text.as_bytes(), &folder.path().join("a.gltf")).expect(uri).0), square());
    }
}

#[test]
fn every_index_size_gives_the_same_triangles() {
    for (component, size) in [(5123, 2), (5125, 4)] {
        let mut sample = Sample::square();
        let bytes = [0_u32, 1, 2, 2, 1, 3].map(|index| index.to_le_bytes()[..size].to_vec()).concat();
        sample.primitive()["indices"] = json!(sample.accessor(&bytes, component, "SCALAR", 6));
        assert_eq!(whole(&sample.load().0), square());
    }
}

#[test]
fn strips_and_fans_keep_their_winding() {
    for (mode, corners) in [(5, [0, 1, 2, 3]), (6, [0, 1, 3, 2])] {
        let mut sample = Sample::square().with("/meshes/0/primitives/0/mode", json!(mode));
        sample.primitive()["indices"] = json!(sample.accessor(&corners, 5121, "SCALAR", 4));
        let normals: Vec<DVec3> = whole(&sample.load().0).iter().map(|&[a, b, c]| (b - a).cross(c - a)).collect();
        assert_eq!(normals, [DVec3::Z; 2]);
    }
}

#[test]
fn points_and_lines_are_skipped_with_a_warning() {
    let (model, warnings) = Sample::square().with("/meshes/0/primitives/0/mode", json!(1)).load();
    assert!(model.meshes.is_empty() && warnings[0].contains("points and lines"));
}

#[test]
fn interleaved_quantised_attributes_are_unpacked() {
    let mut sample = Sample::square().with("/extensionsRequired", json!(["KHR_mesh_quantization"]));
    let vertex = |x: i8, y: i8| [x as u8, y as u8, 0, 0, 255, 0, 51, 0];
    let view = sample.view(&[vertex(0, 0), vertex(127, 0), vertex(0, -128), vertex(127, 127)].concat());
    sample.json["bufferViews"][view]["byteStride"] = json!(8);
    for (name, offset, component) in [("POSITION", 0, 5120), ("COLOR_0", 4, 5121)] {
        let accessor = json!({"bufferView": view, "byteOffset": offset, "componentType": component, "type": "VEC3",
            "count": 4, "normalized": true});
        sample.primitive()["attributes"][name] = json!(sample.push("accessors", accessor));
    }
    let mesh = &sample.load().0.meshes[0];
    assert_eq!(mesh.positions, [[0.0; 3], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [1.0, 1.0, 0.0]]);
    assert_eq!(mesh.colours, [[1.0, 0.0, 0.2, 1.0]; 4]);
}

#[test]
fn sparse_values_replace_a_buffer_view_or_zeros() {
    let mut sample = Sample::square();
    let (indices, values) = (sample.view(&[3]), sample.view(&floats(&[5.0, 6.0, 7.0])));
    sample.json["accessors"][0]["sparse"] = json!({"count": 1, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}});
    assert_eq!(sample.load().0.meshes[0].positions[2..], [[0.0, 1.0, 0.0], [5.0, 6.0, 7.0]]);
    let unbacked = sample.with("/accessors/0/bufferView", Json::Null);
    assert_eq!(unbacked.load().0.meshes[0].positions[2..], [[0.0; 3], [5.0, 6.0, 7.0]]);
}

#[test]
fn primitives_that_share_vertices_keep_only_those_that_they_use() {
    let mut sample = Sample::square().with("/accessors/1/count", json!(3));
    let second = sample.accessor(&[2, 1, 3], 5121, "SCALAR", 3);
    let primitives = json!([sample.primitive(), {"attributes": {"POSITION": 0}, "indices": second}]);
    let (model, _) = sample.with("/meshes/0/primitives", primitives).load();
    assert_eq!(whole(&model), square());
    assert!(model.meshes.iter().all(|mesh| mesh.positions.len() == 3));
}

#[test]
fn broken_normals_are_mended() {
    let mut sample = Sample::square();
    let normals = floats([[0.0; 3], [f32::NAN; 3], [0.0, 0.0, 2.0], [0.0, 0.0, 1.0]].as_flattened());
    sample.primitive()["attributes"]["NORMAL"] = json!(sample.accessor(&normals, 5126, "VEC3", 4));
    assert_eq!(sample.load().0.meshes[0].normals, [[0.0, 0.0, 1.0]; 4]);
}
