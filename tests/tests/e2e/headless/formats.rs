//! The three scene formats, through the program.

use maquette_tests::{Run, Sandbox, program, workspace};
use serde_json::json;

use super::expect::{mentions, near};
use super::scenes::{ENDINGS, TRIANGLE, info, room, text, write_scene};

#[test]
fn json_to_xml_to_binary_to_json_gives_the_same_bytes() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mq.json");
    let awkward = json!([
        "",
        " padded ",
        "007",
        "\0\u{1f}\t\r\n",
        "Tür 扉 باب 🚪",
        "<&\"'>\\u{41}",
        5e-324,
        -1.8369701e-16,
        i64::MIN,
        i64::MAX
    ]);
    editor.set(&ids.chest, "awkward", awkward.clone());
    editor.ask("save");
    for (from, to) in [("a.mq.json", "b.mq.xml"), ("b.mq.xml", "c.mqb"), ("c.mqb", "d.mq.json")] {
        let run = sandbox.run(["convert", from, to]).exits(0);
        assert_eq!(run.stdout + &run.stderr, "");
    }
    assert_eq!(text(&sandbox, "d.mq.json"), text(&sandbox, "a.mq.json"));
    editor.open("d.mq.json");
    assert_eq!(editor.get(&ids.chest, "awkward"), awkward);
}

#[test]
fn the_frozen_files_open_as_the_same_scene() {
    let sandbox = Sandbox::default();
    let [json, xml, binary] = ENDINGS.map(|ending| {
        let name = format!("scene{ending}");
        sandbox.write(&name, std::fs::read(workspace().join("tests/frozen/v1").join(&name)).unwrap());
        sandbox.run(["convert", &name, "out.mq.json"]).exits(0);
        text(&sandbox, "out.mq.json")
    });
    assert!(json == xml && json == binary);
    assert_eq!(info(&sandbox, "out.mq.json")["objects"], 5);
}

#[test]
fn saving_an_untouched_scene_changes_nothing() {
    let sandbox = Sandbox::default();
    for path in ENDINGS.map(|ending| format!("a{ending}")) {
        room(&sandbox, &path);
        let (before, mut editor) = (sandbox.read(&path), sandbox.rpc());
        editor.open(&path);
        editor.ask("save");
        assert_eq!(sandbox.read(&path), before, "{path}");
    }
}

#[test]
fn changing_or_adding_one_property_changes_one_line() {
    let sandbox = Sandbox::default();
    for path in ["a.mq.json", "a.mq.xml"] {
        let (mut editor, ids) = room(&sandbox, path);
        for (id, property, value, removed) in [
            (&ids.chest, "position", json!([9, 9, 9]), 1),
            (&ids.lamp, "name", json!("Torch"), 1),
            (&ids.room, "scale", json!([2, 2, 2]), 0),
            (&ids.lamp, "zebra", json!(true), 0),
        ] {
            let before = text(&sandbox, path);
            editor.set(id, property, value);
            editor.ask("save");
            let after = text(&sandbox, path);
            let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
            let at = old.iter().zip(&new).position(|(old, new)| old != new).unwrap();
            assert_eq!(old[at + removed..], new[at + 1..], "{path}: {property}");
        }
    }
}

#[test]
fn a_scene_as_people_save_it_is_the_same_scene() {
    let sandbox = Sandbox::default();
    sandbox.write("kit/wall.obj", TRIANGLE);
    let (mut editor, _) = room(&sandbox, "a.mq.json");
    editor.create("core.mesh", "Tür", json!({ "mesh": "kit/wall.obj" }));
    editor.ask("save");
    editor.save_as("a.mq.xml");
    let (json, xml) = (text(&sandbox, "a.mq.json"), text(&sandbox, "a.mq.xml"));
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
    let variations: [(&str, Vec<u8>); 10] = [
        ("mark.mq.json", format!("\u{feff}{json}").into()),
        ("crlf.mq.json", json.replace('\n', "\r\n").into()),
        ("utf16.mq.json", utf16(&json, u16::to_le_bytes)),
        ("UPPER.MQ.JSON", json.clone().into()),
        ("sorted.mq.json", serde_json::from_str::<serde_json::Value>(&json).unwrap().to_string().into()),
        ("backslash.mq.json", json.replace("kit/", r"kit\\").into()),
        ("backslash.mq.xml", xml.replace("kit/", r"kit\").into()),
        ("crlf.mq.xml", format!("\u{feff}{}", xml.replace('\n', "\r\n")).into()),
        ("utf16.mq.xml", utf16(&xml.replace("UTF-8", "UTF-16"), u16::to_be_bytes)),
        ("latin.mq.xml", xml.replace("UTF-8", "ISO-8859-1").chars().map(|one| u8::try_from(one).unwrap()).collect()),
    ];
    for (name, bytes) in variations {
        sandbox.write(name, bytes);
        let mut convert = sandbox.command(program());
        Run::of(convert.args(["convert", name, "out.mq.json"]).env("LC_ALL", "de_DE.UTF-8")).exits(0);
        assert_eq!(text(&sandbox, "out.mq.json"), json, "{name}");
    }
}

#[test]
fn a_damaged_file_gets_a_message_that_names_the_cause_and_the_place() {
    let sandbox = Sandbox::default();
    for ending in ENDINGS {
        let path = format!("a{ending}");
        room(&sandbox, &path);
        let whole = sandbox.read(&path);
        let refused = |bytes: &[u8], parts: &[&str]| {
            sandbox.write(&path, bytes);
            let message = sandbox.run(["info", &path]).exits(1).stderr;
            mentions(&message, &[&path]);
            mentions(&message, parts);
        };
        refused(b"", &["empty"]);
        refused(b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n", &["LFS", "line 1"]);
        refused(&whole[..whole.len() / 2], &["cut", if ending == ".mqb" { "byte" } else { "line" }]);
        if let Ok(whole) = str::from_utf8(&whole) {
            let mut lines: Vec<&str> = whole.lines().collect();
            lines.splice(6..6, ["<<<<<<< HEAD", "=======", ">>>>>>> theirs"]);
            refused(lines.join("\n").as_bytes(), &["conflict", "line 7"]);
            let newer = whole.replacen(r#""version": 1"#, r#""version": 99"#, 1).replacen(
                r#"scene version="1""#,
                r#"scene version="99""#,
                1,
            );
            refused(newer.as_bytes(), &["newer", "99"]);
        }
    }
}

#[test]
fn a_cycle_of_parents_opens_with_every_object() {
    let sandbox = Sandbox::default();
    let mesh = |id, parent| json!({ "@id": id, "@type": "core.mesh", "@parent": parent });
    write_scene(&sandbox, "a.mq.json", json!([]), json!([mesh("1-1", "1-2"), mesh("1-2", "1-1"), mesh("1-3", "1-3")]));
    let summary = info(&sandbox, "a.mq.json");
    near(&summary, json!({ "objects": 3, "triangles": 36 }));
    assert_ne!(summary["warnings"], json!([]));
}

#[test]
fn a_loosely_written_value_is_understood_and_one_that_cannot_be_is_kept_with_a_warning() {
    let sandbox = Sandbox::default();
    let objects = json!([
        { "@id": "1-1", "@type": "core.light", "kind": " Spot ", "intensity": 3, "colour": [1, 0, 0] },
        { "@id": "1-2", "@type": "core.light", "name": "Odd", "kind": "laser", "range": "far" },
    ]);
    write_scene(&sandbox, "a.mq.json", json!([]), objects);
    let mut editor = sandbox.rpc();
    editor.open("a.mq.json");
    let values = ["kind", "intensity", "colour"].map(|name| editor.get("1-1", name));
    assert_eq!(json!(values), json!(["spot", 3.0, [1.0, 0.0, 0.0, 1.0]]));
    assert_eq!([editor.get("1-2", "kind"), editor.get("1-2", "range")], ["laser", "far"]);
    mentions(&editor.stderr(), &["a.mq.json", "Odd", "laser", "1 more"]);
}
