//! Broken files get one clear error, and never a panic.

use super::*;

fn assert_refused(bytes: &[u8], path: &Path, cause: &str) {
    let error = load(bytes, path).expect_err(cause);
    assert!(error.message().contains(cause), "{error}");
    assert_eq!(import(bytes, path).unwrap_err(), error);
}

#[test]
fn each_fault_is_named_alike_by_the_loader_and_the_importer() {
    let unbacked = json!({"componentType": 5126, "type": "VEC3", "count": 4_000_000_000_u64});
    let cases = [
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "Draco mesh compression"),
        ("/extensionsRequired", json!(["EXT_meshopt_compression"]), "compression turned off"),
        ("/extensionsRequired", json!(["KHR_texture_basisu"]), "with PNG or JPEG textures"),
        ("/extensionsRequired", json!(["ACME_magic"]), "ACME_magic"),
        ("/asset/version", json!("1.0"), "export it again as glTF 2.0"),
        ("/scene", json!(4), "there is no scene 4"),
        ("/nodes/0/children", json!([0]), "node 0: it is its own ancestor"),
        ("/nodes/0/children", json!([9]), "node 0: there is no node 9"),
        ("/nodes/0/mesh", json!(9), "there is no mesh 9"),
        ("/nodes/0/scale", json!([1e39, 1, 1]), "number out of range"),
        ("/meshes/0/primitives/0/attributes", json!({}), "mesh 0, primitive 0: it has no POSITION"),
        ("/meshes/0/primitives/0/indices", json!(9), "there is no accessor 9"),
        ("/accessors/0/count", json!(u64::MAX), "but buffer view 0 has 48"),
        ("/accessors/0/count", json!(3), "it uses vertex 3, but has only 3"),
        ("/accessors/0/type", json!("VEC2"), "2 components, not 3"),
        ("/accessors/0", unbacked, "has no buffer view"),
        ("/bufferViews/0/byteStride", json!(4), "stride of 4"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "too short"),
        ("/buffers/0/uri", json!("scheme://nowhere.invalid/a.bin"), "nothing is downloaded"),
        ("/buffers/0/uri", json!("data:;base64,!"), "not valid base64"),
        ("/nodes", json!(3), "line 1 column"),
    ];
    for (pointer, value, cause) in cases {
        assert_refused(&Sample::square().with(pointer, value).glb(), Path::new(PATH), cause);
    }
}

#[test]
fn draco_is_named_even_if_the_file_forgets_to_require_it() {
    let sample = Sample::square().with("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression", json!({}));
    assert_eq!(whole(&sample.load().0).len(), 2);
    assert_refused(&sample.with("/accessors/0/bufferView", Json::Null).glb(), Path::new(PATH), "Draco");
}

#[test]
fn a_buffer_file_that_is_missing_short_a_git_lfs_pointer_or_a_folder_is_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("short.bin"), [0; 8]).unwrap();
    fs::create_dir(folder.path().join("folder.bin")).unwrap();
    fs::write(folder.path().join("lfs.bin"), "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 54\n")
        .unwrap();
    let cases = [
        ("lfs.bin", "lfs.bin\": it is a Git LFS pointer, not the file itself. Run `git lfs pull`"),
        ("gone.bin", "gone.bin\": there is no such file"),
        ("short.bin", "\"short.bin\" is too short"),
        ("folder.bin", "not a regular file"),
    ];
    for (uri, cause) in cases {
        assert_refused(&Sample::square().with("/buffers/0/uri", json!(uri)).glb(), &folder.path().join("a.glb"), cause);
    }
}

/// The square as a `.gltf` file of many lines.
fn text() -> String {
    let sample = Sample::square().with("/nodes/0/name", json!("Café"));
    format!("{:#}", sample.clone().with("/buffers/0/uri", json!(data_uri(&sample.binary))).json)
}

#[test]
fn a_conflict_marker_in_a_gltf_is_named_with_its_line() {
    let text = text();
    for at in 0..=text.lines().count() {
        let mut lines: Vec<&str> = text.lines().collect();
        lines.insert(at, "<<<<<<< HEAD");
        assert_refused(
            lines.join("\r\n").as_bytes(),
            Path::new(PATH),
            &format!("line {}: a git conflict marker", at + 1),
        );
    }
}

#[test]
fn a_gltf_cut_anywhere_is_named_with_its_last_line() {
    let text = text();
    for length in 1..text.len() {
        let bytes = &text.as_bytes()[..length];
        let line = bytes.split(|&byte| byte == b'\n').count();
        assert_refused(bytes, Path::new(PATH), &format!("line {line}, "));
        assert_refused(bytes, Path::new(PATH), "cut short");
    }
}

#[test]
fn a_gltf_in_utf16_or_a_legacy_encoding_opens() {
    let text = text();
    let wide = |order: fn(u16) -> [u8; 2], mark| format!("{mark}{text}").encode_utf16().flat_map(order).collect();
    let files: [Vec<u8>; 3] =
        [wide(u16::to_le_bytes, "\u{feff}"), wide(u16::to_be_bytes, "\u{feff}"), wide(u16::to_le_bytes, "")];
    let named = |name: &str| {
        let (model, warnings) = Sample::square().load();
        (Model { pieces: vec![("node/0".into(), name.into())], ..model }, warnings)
    };
    for bytes in files {
        assert_eq!(load(&bytes, Path::new(PATH)).unwrap(), named("Café"));
        assert_eq!(import(&bytes, Path::new(PATH)).unwrap().0[0].name(), "Café");
    }
    let latin: Vec<u8> = text.chars().map(|character| character as u8).collect();
    assert_eq!(load(&latin, Path::new(PATH)).unwrap(), named("Caf\u{fffd}"));
}

#[test]
fn wrong_letter_case_loads_with_a_warning_that_has_both_spellings() {
    let (folder, sample) =
        (tempfile::tempdir().unwrap(), materials::textured(json!({"emissiveTexture": {"index": 0, "texCoord": 1}})));
    fs::write(folder.path().join("a b.bin"), &sample.binary).unwrap();
    fs::write(folder.path().join("real.png"), "").unwrap();
    let warnings = |buffer: &str, image: &str| {
        let sample = sample.clone().with("/buffers/0/uri", json!(buffer)).with("/images/0", json!({"uri": image}));
        let (model, warnings) = load(&sample.glb(), &folder.path().join("a.glb")).unwrap();
        assert!(whole(&model).len() == 2 && matches!(&model.images[0], Image::File(path) if path.is_file()));
        warnings
    };
    let faults = [r#""REAL.png" is "real.png""#, r#""A b.BIN" is "a b.bin""#];
    let expected = faults.map(|fault| format!("{fault} on disk, and the wrong letter case works only on Windows"));
    assert_eq!(warnings("A%20b.BIN", "REAL.png"), expected);
    assert!(warnings("a%20b.bin", "real.png").is_empty());
}

#[test]
fn a_glb_cut_anywhere_is_refused() {
    let bytes = Sample::square().glb();
    assert!((0..bytes.len()).all(|length| load(&bytes[..length], Path::new(PATH)).is_err()));
}

#[test]
fn a_tree_that_is_too_deep_or_doubles_at_every_level_is_refused() {
    for (levels, copies, cause) in [(2_000, 1, "nested more than 1000 deep"), (60, 2, "several parents")] {
        let nodes = (1..=levels).map(|next| json!({"children": vec![next; copies]})).chain([json!({})]);
        assert_refused(&Sample::square().with("/nodes", nodes.collect()).glb(), Path::new(PATH), cause);
    }
}

fn pointers(json: &Json, at: String, all: &mut Vec<String>) {
    match json {
        Json::Array(items) => (0..).zip(items).for_each(|(key, item)| pointers(item, format!("{at}/{key}"), all)),
        Json::Object(items) => items.iter().for_each(|(key, item)| pointers(item, format!("{at}/{key}"), all)),
        _ => {}
    }
    all.push(at);
}

#[test]
fn a_mutated_file_is_refused_or_sound() {
    let sparse = json!({"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}});
    let nodes = json!([
        {"children": [1], "matrix": [1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], "extras": {"a": [1]}},
        {"mesh": 0, "camera": 0, "rotation": [0, 1, 0, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}},
    ]);
    let original = materials::textured(json!({"emissiveTexture": {"index": 0, "texCoord": 1}}))
        .with("/nodes", nodes)
        .with("/accessors/0/sparse", sparse)
        .with("/bufferViews/0/byteStride", json!(12))
        .with("/meshes/0/primitives/0/mode", json!(4))
        .with("/meshes/0/primitives/0/attributes/NORMAL", json!(0))
        .with("/cameras", json!([{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]))
        .with("/extensions/KHR_lights_punctual/lights", json!([{"type": "spot", "intensity": 2, "spot": {}}]));
    let values = json!([0, 0, 1, 1, 2, 3, 5, 6, -1, 5120, 5125, u32::MAX, u64::MAX, 1e38, 1e39, null, [], {}, "MAT4"]);
    let mut places = Vec::new();
    pointers(&original.json, String::new(), &mut places);
    let (mut dice, mut accepted) = (Dice(1), 0);
    for round in 0..3_000 {
        let mut sample = original.clone();
        for _ in 0..round % 3 {
            if let Some(place) = sample.json.pointer_mut(&places[dice.below(places.len())]) {
                *place = values[dice.below(values.as_array().unwrap().len())].clone();
            }
        }
        let mut bytes = sample.glb();
        if round % 3 == 0 {
            let at = [dice.below(20), dice.below(bytes.len()), bytes.len() - 1 - dice.below(100)][dice.below(3)];
            bytes[at] = dice.below(256) as u8;
        }
        let (loaded, imported) = (load(&bytes, Path::new(PATH)), import(&bytes, Path::new(PATH)));
        assert!(loaded.is_ok() || imported.is_err());
        if let (Ok((model, _)), Ok((records, _))) = (loaded, imported) {
            assert_sound(&model);
            assert_eq!(shown(&records, &model).is_empty(), whole(&model).is_empty() || records.is_empty());
            accepted += 1;
        }
    }
    assert!((300..2_700).contains(&accepted), "{accepted}");
}
