//! Scenes for the tests, and short ways to save and open them.

use std::sync::Arc;

use maquette_codec::{Format, ReadError, Scene};
use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Blob, Colour, Declaration, Id, ObjectPath, Order, Record, Value};

pub const TEXT_FORMATS: [Format; 2] = [Format::Json, Format::Xml];

pub fn save(format: Format, scene: &Scene) -> Vec<u8> {
    let mut bytes = Vec::new();
    format.write(scene, &mut bytes).unwrap();
    bytes
}

pub fn save_text(format: Format, scene: &Scene) -> String {
    String::from_utf8(save(format, scene)).unwrap()
}

pub fn open(format: Format, bytes: impl AsRef<[u8]>) -> Result<Scene, ReadError> {
    let mut scene = Scene::default();
    format.read(bytes.as_ref(), &mut scene).map(|()| scene)
}

pub fn id(serial: u64) -> Id {
    Id::new(0x3f9a_0c1d_2e4b_5a69, serial).unwrap()
}

pub fn scene_of(records: impl IntoIterator<Item = Record>) -> Scene {
    Scene { records: records.into_iter().collect(), ..Scene::default() }
}

pub fn blob(element_size: u32, chunks: &[([i32; 3], &[u8])]) -> Value {
    let chunks = chunks.iter().map(|&(at, bytes)| (at, bytes.into())).collect();
    Value::Blob(Arc::new(Blob { element_size, chunks }))
}

/// A JSON scene whose one object has these fields on line 3.
pub fn json_with(fields: &str) -> String {
    format!(
        "{{\"format\": \"maquette-scene\", \"version\": 1, \"types\": [], \"objects\": [\n{{\"@id\": \"1-1\", \"@type\": \"t\",\n{fields}\n}}]}}"
    )
}

/// An XML scene whose one object has these children on line 3.
pub fn xml_with(children: &str) -> String {
    format!(
        "<maquette-scene version=\"1\"><types/><objects>\n<object id=\"1-1\" type=\"t\">\n{children}\n</object></objects></maquette-scene>"
    )
}

/// A binary scene of these chunks, each with a true length and checksum.
pub fn binary_with(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut file = b"\x89MQB\r\n\x1a\n\x01\0\0\0".to_vec();
    for (tag, payload) in chunks {
        let framed = [&tag[..], &(payload.len() as u32).to_le_bytes(), payload].concat();
        file.extend(&framed);
        file.extend(crc32fast::hash(&framed).to_le_bytes());
    }
    file
}

/// What the frozen files of version 1 hold. It must never change.
pub fn every_kind() -> Scene {
    let declare = |type_id: &str, version, defaults: Vec<(&str, Value)>| {
        Declaration::new(type_id, version, defaults.into_iter().collect())
    };
    let facts = [("not_yet_known", Value::map([("travel_time", 7_i64.into())])), ("weak", Value::list(["key"]))];
    let declarations = vec![
        declare("core.group", 1, vec![("name", "".into()), ("position", DVec3::ZERO.into())]),
        Declaration {
            facts: facts.into_iter().collect(),
            ..declare("dungeon.door", 3, vec![("key", Value::Object(None)), ("travel_time", 1.0.into())])
        },
    ];
    let child = |serial, type_id: &str, order| Record {
        parent: Some(id(1)),
        order: Order::new(order),
        ..Record::new(id(serial), type_id)
    };
    let records = vec![
        Record::new(id(1), "core.group").with("name", "Cellar").with("position", DVec3::new(2.0, 0.37, -0.5)),
        Record { version: 3, ..child(2, "dungeon.door", "a0") }
            .with("name", "Door")
            .with("locked", true)
            .with("open", false)
            .with("health", 100_i64)
            .with("travel_time", "a text where a number is declared")
            .with("size", DVec2::new(1.5, 1.5))
            .with("rotation", DQuat::from_xyzw(0.0, 0.6, 0.0, 0.8))
            .with("tint", Colour([1.0, 0.5, 0.25, 1.0]))
            .with("mesh", Value::asset("kit/door.glb#mesh/3"))
            .with("key", id(0x1a))
            .with("lever", Value::Object(Some(ObjectPath::new(id(1), &[id(7), id(8)]))))
            .with("owner", Value::Object(None)),
        child(3, "undeclared", "a0V")
            .with("@id", "007")
            .with("ints", Value::list([i64::MIN, -1, 251, 70_000, i64::MAX]))
            .with("numbers", Value::list([5e-324, -1.836_970_1e-16, -0.0, 0.0, 1.0, 1e21, f64::MAX]))
            .with("texts", Value::list(["", " padded ", "\0\u{1f}\t\r\n\u{85}\u{fffe}\u{ffff}", "<&\"'>\\u{41}\\"]))
            .with("scripts ☃", "Tür дверь 扉 باب 🚪")
            .with(
                "empty",
                Value::list([Value::list::<bool>([]), Value::map::<&str>([]), blob(1, &[]), Value::asset("")]),
            )
            .with("tags", Value::map([("ref", "007".into()), ("", Value::map([("list", 1_i64.into())]))])),
        child(0x1a, "undeclared", "")
            .with("tiles", blob(2, &[([-1, 0, 0], &[1, 0, 255, 254]), ([0, 300, i32::MIN], &[])])),
        Record::new(Id::new(u64::MAX, u64::MAX).unwrap(), "core.group"),
    ];
    Scene { declarations, records, warnings: Vec::new() }
}
