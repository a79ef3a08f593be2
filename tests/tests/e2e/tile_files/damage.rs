//! Files that are cut, too large or otherwise broken.

use maquette_model::WorldBuilder;
use serde_json::json;

use super::ponds::{self, CELLS, File, base64, zlib};
use super::*;

#[track_caller]
fn refusal(sandbox: &Sandbox, name: &str, bytes: impl AsRef<[u8]>) -> String {
    sandbox.write(name, bytes);
    try_import(sandbox, name).expect_err("it should be refused")
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    ponds::tmx(&format!(r#"<data encoding="base64" compression="{compression}">{}</data>"#, base64(bytes)))
}

#[test]
fn cut_data_is_an_error_that_names_the_layer() {
    let (sandbox, whole) = (ponds::sandbox(), File::default().u32s(&CELLS).0);
    let (mut tmj, mut ldtk) = (ponds::tmj(), ponds::ldtk());
    tmj["layers"][0]["data"] = json!([1, 2, 3]);
    ldtk["levels"][0]["layerInstances"][1]["__type"] = "IntGrid".into();
    ldtk["levels"][0]["layerInstances"][1]["intGridCsv"] = json!([1, 1]);
    let (csv, ika) = (ponds::tmx(r#"<data encoding="csv">1,2,3,2,3,3</data>"#), ponds::ika_map("1.1", &CELLS));
    let up_to = |text: &str, end| text[..text.find(end).expect("it is there")].into();
    let cases: [(&str, Vec<u8>); 13] = [
        ("a.tmx", ponds::tmx(r#"<data encoding="csv">1,2,3,</data>"#).into()),
        ("a.tmx", ponds::tmx("<data><tile gid='1'/><tile/></data>").into()),
        ("a.tmx", up_to(&csv, "3,3<")),
        ("a.tmx", packed("", &whole[..21]).into()),
        ("a.tmx", packed("zlib", &zlib(&whole[..20])).into()),
        ("a.tmx", packed("zlib", &zlib(&whole)[..9]).into()),
        ("a.tmx", packed("zstd", &[0x28, 0xb5, 0x2f]).into()),
        ("a.tmj", tmj.to_string().into()),
        ("a.ldtk", ldtk.to_string().into()),
        ("a.map", ponds::verge_map("1", &[("Ground", 0, CELLS)])[..1592].to_vec()),
        ("a.rmp", ponds::sphere_map("", CELLS)[..325].to_vec()),
        ("a.ika-map", ponds::ika_map("1.1", &CELLS[..5]).into()),
        ("a.ika-map", up_to(&ika, "(obstructions")),
    ];
    for (name, bytes) in cases {
        assert_says(&refusal(&sandbox, name, bytes), &["layer \"Ground\"", "cut short"]);
    }
}

#[test]
fn json_that_ends_early_names_the_layer_that_it_ends_in() {
    let sandbox = Sandbox::default();
    let start = r#"{"layers": [{"data": [1, 2], "name": "Sky, \"}]\\"}, "#;
    let cases = [
        ("a.tmj", format!(r#"{start}{{"name": "Ground", "data": [1, 2"#), "in layer \"Ground\": the file"),
        ("a.tmj", format!(r#"{start}{{"data": "AQAA"#), "in layer 2, before its name: the file"),
        ("a.tmj", format!(r#"{start}{{"name": "A", "objects": [{{"name": "Door", "#), "in layer \"A\": the file"),
        ("a.tmj", format!(r#"{start}{{"name": "A", "layers": [{{"name": "B", "#), "in layer \"B\": the file"),
        ("a.tmj", format!(r#"{start}{{}}], "tilesets": [{{"name": "Sheet""#), "column 87: the file"),
        ("a.ldtk", r#"{"levels": [{"layerInstances": [{"__identifier": "Walls", "#.into(), "layer \"Walls\""),
    ];
    for (name, text, place) in cases {
        assert_says(&refusal(&sandbox, name, text), &[place, "cut short"]);
    }
}

#[test]
fn data_that_unpacks_past_its_layer_is_an_error_that_names_the_layer() {
    let (sandbox, zeros) = (ponds::sandbox(), vec![0; 1 << 20]);
    // One block that repeats a byte 128 K times, over and over: 8 GB in all.
    let zstd = [&[0x28, 0xb5, 0x2f, 0xfd, 0, 0x58][..], &[2, 0, 0x10, 0].repeat(1 << 16)].concat();
    let verge = ponds::verge_map("1", &[("Ground", 0, CELLS)]);
    let cases: [(&str, Vec<u8>); 5] = [
        ("a.tmx", packed("zlib", &zlib(&zeros)).into()),
        ("a.tmx", packed("zstd", &zstd).into()),
        ("a.tmx", ponds::tmx(r#"<data encoding="csv">1,2,3,2,3,3,1</data>"#).into()),
        ("a.map", File::default().bytes(&verge[..1583]).sized(&zlib(&zeros)).0),
        ("a.ika-map", ponds::ika_map("1.1", &[0; 100_000]).into()),
    ];
    for (name, bytes) in cases {
        assert_says(&refusal(&sandbox, name, bytes), &["layer \"Ground\"", "more than the"]);
    }
}

#[test]
fn a_size_past_the_limits_is_refused_before_anything_is_unpacked() {
    let sandbox = ponds::sandbox();
    let sized = |size| packed("zlib", &zlib(&[0; 24])).replace(r#"Ground" width="3" height="2""#, size);
    let wide = refusal(&sandbox, "a.tmx", sized(r#"Ground" width="70000" height="1""#));
    assert_says(&wide, &["line 6", "layer \"Ground\"", "65536 a side"]);
    let large = refusal(&sandbox, "a.tmx", sized(r#"Ground" width="60000" height="60000""#));
    assert_says(&large, &["layer \"Ground\"", "limit of 134217728"]);
    let tiles = File::default().bytes(b"VSP\0").u32s(&[6, 16, 1, 2_000_000, 1]).0;
    assert_says(&refusal(&sandbox, "a.vsp", tiles), &["the tiles", "8192 pixels a side"]);
    assert_says(&refusal(&sandbox, "a.tmx", "<map>".to_owned() + &"<group>".repeat(5000)), &["100 deep"]);
}

#[test]
fn a_file_of_another_kind_is_named_for_what_it_is() {
    let sandbox = ponds::sandbox();
    let marked =
        ponds::tmx("<data encoding='csv'>\n<<<<<<< ours\n1,2,3,\n=======\n1,1,1,\n>>>>>>> theirs\n2,3,3</data>");
    let cases: [(&str, Vec<u8>, &str); 7] = [
        (
            "a.tmj",
            b"\n// By hand\n{\"a\": \"&\"}".into(),
            "line 2: it is not XML or JSON, since it starts with \"// By hand\"",
        ),
        ("a.json", br#"{"name": "a package"}"#.into(), "not one of Tiled's"),
        ("a.json", br#"{"format": "maquette-scene"}"#.into(), ".mq.json"),
        ("a.map", b"MAP\xf95\0".into(), "VERGE 2"),
        ("a.map", b"// Game: Quake\n{".into(), "not a VERGE 3 map"),
        ("a.tmx", marked.into(), "line 7, column 1"),
        ("a.tmx", ponds::tmx("<data encoding='csv'>1,2,x,2,3,3</data>").into(), "cell 3 is \"x\""),
    ];
    for (name, bytes, cause) in cases {
        assert_says(&refusal(&sandbox, name, bytes), &[cause]);
    }
    assert_says(&sandbox.run(["info", "a.tmx"]).exits(1).stderr, &["a.tmx", "line 6", "Ground"]);
}

#[test]
fn a_mutated_file_is_refused_or_gives_a_sound_scene() {
    let (sandbox, mut random) = (ponds::sandbox(), fastrand::Rng::with_seed(8));
    let (mut opened, mut refused) = (0, 0);
    for (name, original) in ponds::files().into_iter().chain(EVERYTHING.map(|(name, text)| (name, text.into()))) {
        sandbox.write(name, &original);
        for bytes in maquette_tests::mutants(&original, &mut random).take(250) {
            drop(files::pictures(&bytes));
            let Ok(records) = reader_of(name)(&bytes, &sandbox.path(name)).and_then(Imported::into_records) else {
                refused += 1;
                continue;
            };
            let mut builder = WorldBuilder::default();
            records
                .into_iter()
                .for_each(|record| builder.add(record).unwrap_or_else(|error| panic!("{name}: {error}")));
            assert_eq!(builder.finish().expect("it is shallow").1, [], "{name}");
            opened += 1;
        }
    }
    assert!(opened > 300 && refused > 300, "{opened} opened and {refused} were refused");
}
