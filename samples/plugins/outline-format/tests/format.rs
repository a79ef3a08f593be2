//! What an outline holds, what it leaves out, and what it refuses.

use maquette_sample_outline_format::{read, write};
use maquette_sdk::model::{Declaration, ObjectPath, Order, Record};
use maquette_sdk::prelude::*;

const FROZEN: &str = include_str!("frozen/v1/scene.outline");

fn id(serial: u64) -> Id {
    Id::new(0x3f9a_0c1d_2e4b_5a69, serial).expect("the run is not zero")
}

#[test]
fn the_frozen_file_opens_with_every_value() {
    let (types, records) = read(FROZEN.as_bytes()).unwrap();
    let defaults = [("travel_time", Value::Number(1.0))].into_iter().collect();
    assert_eq!(types[1..], [Declaration::new("dungeon.door", 3, defaults)]);
    let cellar = Record::new(id(1), "core.group").with("name", "Old cellar");
    let door = Record::new(id(2), "dungeon.door")
        .with("health", i64::MIN)
        .with("key", Value::Object(Some(ObjectPath::new(id(1), &[id(7)]))))
        .with("locked", true)
        .with("mesh", Value::asset("kit/door.glb#mesh/3"))
        .with("name", "Tür 扉")
        .with("owner", Value::Object(None))
        .with("rotation", DQuat::from_xyzw(0.0, 0.6, 0.0, 0.8))
        .with("sign text", " \"Keep out\"\r\n100% ")
        .with("size", DVec2::new(-0.0, 5e-324))
        .with("tint", Colour([1.0, 0.5, 0.25, 1.0]))
        .with("travel_time", -1.8369701e-16);
    let door = Record { version: 3, parent: Some(id(1)), order: Order::new("a0V"), ..door };
    assert_eq!(records, [cellar.with("position", DVec3::new(2.0, 0.37, -0.5)), door]);
}

#[test]
fn an_untouched_scene_is_written_as_the_same_text() {
    let (types, records) = read(FROZEN.as_bytes()).unwrap();
    assert_eq!(write(&types, &records, |warning| panic!("{warning}")), FROZEN);
}

#[test]
fn a_byte_order_mark_and_crlf_give_the_same_scene() {
    let saved_on_windows = format!("\u{feff}{}", FROZEN.replace('\n', "\r\n"));
    assert_eq!(read(saved_on_windows.as_bytes()).unwrap(), read(FROZEN.as_bytes()).unwrap());
}

#[test]
fn awkward_text_reads_back_wherever_it_stands() {
    for text in ["%22", "%2522", "%\"", "none", "end", "-", " ", "\n", "\0\t\u{85}\u{2028}", "\u{feff}", "007"] {
        let records = vec![Record { order: Order::new(text), ..Record::new(id(1), text).with(text, text) }];
        let file = write(&[], &records, |warning| panic!("{warning}"));
        assert_eq!(read(file.as_bytes()).unwrap().1, records);
    }
}

#[test]
fn a_fact_is_kept_if_it_is_a_list_of_texts_and_else_named_in_a_warning() {
    let wire = Declaration::of("wire", 1, &[Property::object("from").tied(), Property::object("to").tied()]);
    let mut later = wire.clone();
    later.facts.set("cost".into(), Some(Value::Int(2)));
    let mut warnings = Vec::new();
    let file = write(&[later], &[], |warning| warnings.push(warning));
    assert_eq!(warnings, [r#"wire: the fact "cost" is left out, as it is no list of texts"#]);
    assert_eq!(read(file.as_bytes()).unwrap().0, [wire]);
}

#[test]
fn each_value_is_either_kept_or_named_in_a_warning() {
    let defaults = [("loot", Kind::List.blank())].into_iter().collect();
    let types = [Declaration::new("chest", 1, defaults)];
    let mut chest = Record::new(id(1), "chest").with("name", "Hoard");
    chest = Kind::ALL.iter().fold(chest, |chest, kind| chest.with(kind.name(), kind.blank()));
    let mut warnings = Vec::new();
    let file = write(&types, &[chest.clone()], |warning| warnings.push(warning));
    let expected = [
        r#"the defaults of chest: "loot" is left out, as an outline cannot hold a list"#,
        r#""Hoard" (3f9a0c1d2e4b5a69-1): "blob" is left out, as an outline cannot hold a blob"#,
        r#""Hoard" (3f9a0c1d2e4b5a69-1): "list" is left out, as an outline cannot hold a list"#,
        r#""Hoard" (3f9a0c1d2e4b5a69-1): "map" is left out, as an outline cannot hold a map"#,
    ];
    assert_eq!(warnings, expected);
    chest.properties.retain(|name, _| !["blob", "list", "map"].contains(&name.as_str()));
    assert_eq!(read(file.as_bytes()).unwrap().1, [chest]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("outline 1", "outline 2", "line 1: version 2 is newer than this plugin reads"),
        ("outline 1", "{", "line 1: this is not an outline"),
        ("outline 1\n", "outline 1\n- a int 1", "line 2: a property must follow"),
        ("\"dungeon.door\" 3\n", "\"core.group\" 3\n", "line 7: types must come once each"),
        ("1 none \"a0\"", "1 nobody \"a0\"", "line 10: \"nobody\" is not an object id"),
        ("cellar\"", "cellar", "line 11: a quote is not closed"),
        ("0.37", "0,37", "line 12: `0,37` is not a number"),
        ("0.37", "NaN", "line 12: a number must be finite"),
        ("0.37 ", "", "line 12: expected a kind and its value"),
        ("\"locked\"", "\"key\"", "line 17: this property comes twice"),
        ("\"locked\"", "\"\"", "line 17: a name is empty"),
        ("\nend", "<<<<<<< ours\nend", "line 26: expected `object"),
        ("end\n", "end\nend\n", "line 27: there is more after `end`"),
    ];
    for (old, new, expected) in cases {
        let error = read(FROZEN.replace(old, new).as_bytes()).unwrap_err();
        assert!(error.message().starts_with(expected), "{error}");
    }
    assert_eq!(read(b"outline 1\n\xe9\nend").unwrap_err().message(), "line 2: this is not UTF-8");
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    for length in 0..FROZEN.trim_end().len() {
        assert!(read(&FROZEN.as_bytes()[..length]).is_err(), "{length}");
    }
    let error = read(&FROZEN.as_bytes()[..30]).unwrap_err();
    assert_eq!(error.message(), "line 3: the file is cut short, as its last line is not `end`");
}
