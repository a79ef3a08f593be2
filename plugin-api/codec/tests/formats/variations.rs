//! Files as people and other tools save them open as the same scene.

use maquette_codec::{Format, Scene, SceneSink};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Declaration, Record, Value};

use crate::scenes::{TEXT_FORMATS, every_kind, json_with, open, save_text, xml_with};

fn property(format: Format, file: impl AsRef<[u8]>) -> Value {
    open(format, file).unwrap().records[0].properties.get("p").unwrap().clone()
}

/// Fails a read that gives a type after an object.
#[derive(Default)]
struct TypesFirst(Scene);

impl SceneSink for TypesFirst {
    fn declare(&mut self, declaration: Declaration) -> Result<(), String> {
        if self.0.records.is_empty() { self.0.declare(declaration) } else { Err("late".into()) }
    }

    fn record(&mut self, record: Record) -> Result<(), String> {
        self.0.record(record)
    }

    fn warn(&mut self, message: String) {
        self.0.warn(message);
    }
}

#[test]
fn byte_order_marks_utf16_line_endings_and_indentation_change_nothing() {
    for format in TEXT_FORMATS {
        let plain = save_text(format, &every_kind());
        let flat: String = plain.lines().map(str::trim_start).collect();
        for text in [plain.replace('\n', "\r\n"), plain.replace("\n  ", "\n\t"), format!("\n{plain}"), flat] {
            for text in [format!("\u{feff}{text}"), text] {
                let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
                for file in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
                    assert_eq!(open(format, file), Ok(every_kind()), "{format:?}");
                }
            }
        }
    }
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let cases: [(&str, &[u8], &str); 5] = [
        ("ISO-8859-1", b"T\xfcr\x80", "Tür\u{80}"),
        ("windows-1252", b"\x80", "€"),
        ("Shift_JIS", b"\x94\xe0", "扉"),
        ("us-ascii", b"T&#252;r", "Tür"),
        ("utf-16", "Tür".as_bytes(), "Tür"),
    ];
    let template = xml_with("<text name='p' value='|'/>");
    let (before, after) = template.split_once('|').unwrap();
    for (label, bytes, text) in cases {
        let head = format!("<?xml version='1.0' encoding='{label}'?>{before}");
        assert_eq!(property(Format::Xml, [head.as_bytes(), bytes, after.as_bytes()].concat()), text.into(), "{label}");
    }
}

#[test]
fn json_keys_may_be_sorted_or_reversed_at_every_level() {
    fn respell(json: &serde_json::Value, reverse: bool) -> String {
        match json {
            serde_json::Value::Array(items) => {
                format!("[{}]", items.iter().map(|item| respell(item, reverse)).collect::<Vec<_>>().join(","))
            }
            serde_json::Value::Object(fields) => {
                let field =
                    |(key, item): (&String, _)| format!("{}:{}", serde_json::json!(key), respell(item, reverse));
                let mut fields: Vec<String> = fields.iter().map(field).collect();
                fields.sort_by(|a, b| if reverse { b.cmp(a) } else { a.cmp(b) });
                format!("{{{}}}", fields.join(","))
            }
            leaf => leaf.to_string(),
        }
    }
    let json = serde_json::from_str(&save_text(Format::Json, &every_kind())).unwrap();
    for reverse in [false, true] {
        let mut sink = TypesFirst::default();
        Format::Json.read(respell(&json, reverse).as_bytes(), &mut sink).unwrap();
        assert_eq!(sink.0, every_kind());
    }
}

#[test]
fn xml_types_may_follow_the_objects() {
    let xml = save_text(Format::Xml, &every_kind());
    let types = &xml[xml.find("<types>").unwrap()..xml.find("<objects>").unwrap()];
    let moved = xml.replace(types, "").replace("</objects>", &format!("</objects>{types}"));
    let mut sink = TypesFirst::default();
    Format::Xml.read(moved.as_bytes(), &mut sink).unwrap();
    assert_eq!(sink.0, every_kind());
}

#[test]
fn json_numbers_may_be_spelled_as_javascript_and_jq_spell_them() {
    let read = |json: &str| property(Format::Json, json_with(&format!("\"p\": {json}")));
    assert_eq!(read("[1, -0, -2E0]"), DVec3::new(1.0, -0.0, -2.0).into());
    assert_eq!(read("{\"quat\": [0, 0, 0, 1]}"), DQuat::IDENTITY.into());
    assert_eq!(read("10000000000000000000"), 1e19.into());
    assert_eq!(read("\"\\ud83d\\udeaa\""), "🚪".into());
    let record = &open(Format::Json, json_with("\"@version\": 2.0, \"@parent\": null")).unwrap().records[0];
    assert_eq!((record.version, record.parent), (2, None));
}

#[test]
fn xml_may_be_spelled_as_other_serialisers_spell_it() {
    let read = |xml: &str| property(Format::Xml, xml_with(xml));
    assert_eq!(read("<vec3 value=' 1\n2e0  -3 ' name='p' ></vec3>"), DVec3::new(1.0, 2.0, -3.0).into());
    assert_eq!(read("<bool xmlns:xsi='urn:x' name='p' value='True'/>"), true.into());
    assert_eq!(read("<list name='p'>\n  <int value='1'/>\n</list>"), Value::list([1_i64]));
    assert_eq!(read("<map name='p'/>"), Value::map::<&str>([]));
    assert_eq!(read(r"<asset name='p' value='kit\u0041\u{x}\new.glb'/>"), Value::asset(r"kit\u0041\u{x}\new.glb"));
}

#[test]
fn objects_without_an_order_keep_the_order_of_the_file() {
    let json = r#"{"format": "maquette-scene", "version": 1,
        "objects": [{"@id": "1-2", "@type": "t"}, {"@id": "1-1", "@type": "t"}]}"#;
    let xml = "<maquette-scene version='1'><objects><object id='1-2' type='t'/><object id='1-1' type='t'/></objects>
        </maquette-scene>";
    let scene = open(Format::Json, json).unwrap();
    assert!(scene.records[0].order < scene.records[1].order);
    assert_eq!(open(Format::Xml, xml), Ok(scene));
}

#[test]
fn what_saving_will_not_keep_is_warned_of_once() {
    let warnings = open(Format::Xml, xml_with("<!-- one -->\n<!-- two -->")).unwrap().warnings;
    assert!(matches!(&warnings[..], [only] if only.starts_with("line 3, column 1: comments")), "{warnings:?}");
    let json = json_with("\"p\": 1").replacen('{', "{\"$schema\": \"scene.schema.json\", ", 1);
    let warnings = open(Format::Json, json).unwrap().warnings;
    assert!(matches!(&warnings[..], [only] if only.contains("$schema")), "{warnings:?}");
}

#[test]
fn a_conflict_marker_inside_a_value_is_only_text() {
    let xml = xml_with("<text name='p' value='a\n>>>>>>> HEAD\n=======\nb'/>");
    assert_eq!(property(Format::Xml, xml), "a >>>>>>> HEAD ======= b".into());
    assert_eq!(property(Format::Json, json_with(r#""p": "\n<<<<<<< HEAD\n""#)), "\n<<<<<<< HEAD\n".into());
}
