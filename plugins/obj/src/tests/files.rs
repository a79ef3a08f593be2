//! Encodings, faults, and importing as a scene.

use maquette_sdk::model::{Id, Order};

use super::*;

#[test]
fn every_encoding_and_line_ending_reads_alike() {
    let text = format!("o Café #2\n# from C:\\kit\\\n{SQUARE}f 1 2 \\\n 3\t4 # a square\n");
    let wide = |order: fn(u16) -> [u8; 2], mark| format!("{mark}{text}").encode_utf16().flat_map(order).collect();
    let files: [Vec<u8>; 7] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        text.chars().map(|character| character as u8).collect(),
        wide(u16::to_le_bytes, "\u{feff}"),
        wide(u16::to_be_bytes, "\u{feff}"),
        wide(u16::to_le_bytes, ""),
    ];
    assert_eq!(whole(&loaded(&text).0).len(), 2);
    for bytes in files {
        assert_eq!(loaded(&bytes), (loaded(&text).0, vec![]));
        assert_eq!(import(&bytes, Path::new(PATH)).unwrap().0[0].name(), "Café #2");
    }
}

#[test]
fn an_error_names_its_line_in_the_loader_and_the_importer() {
    let cases = [
        ("f 1 2 9", "line 5: there is no vertex 9; the file has 4"),
        ("f 1 2 0", "line 5: there is no vertex 0"),
        ("f 1 \\\n2 3\nf 1 2 -5", "line 7: there is no vertex -5"),
        ("\nf 1 2 x", "line 6: \"x\" is not a corner"),
        ("<<<<<<< HEAD\nv 0 0 1\n=======\nv 0 0 2\n>>>>>>> topic\nf 1 2 5", "line 5: a git conflict marker"),
        ("f 1 2 3\r\n=======\r\n", "line 6: a git conflict marker"),
        ("v 1 2", "line 5: a vertex needs 3 numbers"),
        ("v 1 2 nan", "line 5: \"nan\" is not a finite number"),
    ];
    for (fault, message) in cases {
        let text = format!("{SQUARE}{fault}");
        let error = load(text.as_bytes(), Path::new(PATH)).unwrap_err();
        assert!(error.message().starts_with(message), "{error}");
        assert_eq!(import(text.as_bytes(), Path::new(PATH)).unwrap_err(), error);
    }
}

#[test]
fn a_compilers_object_file_is_refused() {
    let error = load(b"\x64\x86\x04\0\xff.text\0\0", Path::new(PATH)).unwrap_err();
    assert!(error.message().contains("not a Wavefront OBJ"));
}

#[test]
fn what_is_left_out_gets_one_warning_of_each_kind() {
    let (model, warnings) = loaded(format!("{SQUARE}l 1 2\nl 2 3\nf 1 2\nf 1/1 2/1 3/1\nwibble"));
    let lines: Vec<&str> = warnings.iter().map(|warning| &warning[..6]).collect();
    assert_eq!((whole(&model).len(), lines), (1, vec!["line 8", "line 9", "line 5", "line 7"]));
    assert_eq!(import(b"# nothing", Path::new(PATH)).unwrap(), (vec![], vec!["the file has no faces".to_owned()]));
}

#[test]
fn objects_and_groups_import_as_a_tree() {
    let face = "f 1 2 3\n";
    let text =
        format!("{SQUARE}{face}o Empty\no Old door\ng Frame\n{face}g Leaf\n{face}g Frame\n{face}o Key\ng Bit\n{face}");
    let (records, _) = import(text.as_bytes(), Path::new(PATH)).unwrap();
    let id = |serial| Id::derived(b"kit.obj", serial);
    let mesh = |serial, name: &str, index: u32, parent, place| Record {
        parent,
        order: Order::nth(place),
        ..Record::new(id(serial), "core.mesh")
            .with("name", name)
            .with("mesh", Value::asset(format!("kit.obj#mesh/{index}")))
    };
    let expected = [
        mesh(1, "kit", 0, None, 0),
        Record { order: Order::nth(1), ..Record::new(id(2), "core.group").with("name", "Old door") },
        mesh(3, "Frame", 1, Some(id(2)), 0),
        mesh(4, "Leaf", 2, Some(id(2)), 1),
        mesh(5, "Key", 3, None, 2),
    ];
    assert_eq!(records, expected);
    assert_eq!(triangles(&loaded(text).0, "mesh/1", DAffine3::IDENTITY).len(), 2);
}

#[test]
fn a_mutated_file_is_refused_or_sound() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.obj");
    let faces = "vt 0 1\nvn 0 0 1\no a\nusemtl m\nf 1/1/1 2/1/1 5/1/1 3/1/1 4/1/1\ng b\ns 1\nf -1 -2 -3 -5\n";
    let model = format!("mtllib a.mtl\n{SQUARE}v 0.5 0.5 0 1 0 0\n{faces}");
    let library = "newmtl m\nKd 1 0 0\nNs 10\nd 0.5\nmap_Kd -s 2 2 1 -clamp on a b.png\n";
    let pieces =
        ["", " ", "\n", "\\\n", "/", "-", "0", "9", "e38", "e-44", "#", "é", "\0", "nan", "2147483647", " 1 2"];
    let (mut dice, mut accepted) = (Dice(1), 0);
    for _ in 0..3_000 {
        let [model, library] = [model.as_str(), library].map(|text| {
            let mut bytes = text.as_bytes().to_vec();
            for _ in 0..=dice.below(2) {
                let at = dice.below(bytes.len());
                bytes.splice(at..at + dice.below(2), pieces[dice.below(pieces.len())].bytes());
            }
            bytes
        });
        fs::write(path.with_extension("mtl"), library).unwrap();
        match (load(&model, &path), import(&model, &path)) {
            (Ok((model, _)), Ok((records, _))) => {
                assert_sound(&model);
                assert_eq!(shown(&records, &model), whole(&model));
                accepted += 1;
            }
            (loaded, imported) => assert_eq!(loaded.unwrap_err(), imported.unwrap_err()),
        }
    }
    assert!((300..2_700).contains(&accepted), "{accepted}");
}
