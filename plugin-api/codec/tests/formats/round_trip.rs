//! Whatever a world can hold comes back unchanged from every format.

use std::sync::Arc;

use maquette_codec::{Format, Scene, binary};
use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Blob, Colour, Declaration, Id, Key, ObjectPath, Op, Order, Properties, Record, Value};
use proptest::array::{uniform2, uniform3, uniform4};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use proptest::{num, option};

use crate::scenes::{id, open, save, save_text, scene_of};

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() }
}

#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "\0", "\r", "\n", "\t", " ", "\u{7f}", "\u{85}", "\u{2028}", "\u{feff}", "\u{fffe}", "\u{ffff}", "007", "\\", "u{",
    "\\u{0}", "}", "41", "\"", "'", "<", "&", "&amp;", "]]>", "@", "@id", "name", "ref", "list", "map", "element_size",
    "\n<<<<<<< HEAD\n", "扉", "🚪",
];

fn text(least: usize) -> impl Strategy<Value = String> {
    let piece = prop_oneof![3 => select(AWKWARD).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    vec(piece, least..4).prop_map(|pieces| pieces.concat())
}

fn key() -> impl Strategy<Value = Key> {
    text(1).prop_map(|name| Key::new(&name))
}

fn float() -> impl Strategy<Value = f64> {
    prop_oneof![
        select(&[0.0, -0.0, 1.0, 5e-324, -1.836_970_1e-16, 1e15, 1e16, 1e21, 32_768.0, f64::MAX, f64::MIN][..]),
        any::<i16>().prop_map(f64::from),
        (num::f32::NORMAL | num::f32::SUBNORMAL).prop_map(f64::from),
        any::<u64>().prop_map(f64::from_bits).prop_filter("finite", |number| number.is_finite()),
    ]
}

fn any_id() -> impl Strategy<Value = Id> {
    prop_oneof![(0..6_u64).prop_map(id), (1..=u64::MAX, any::<u64>()).prop_map(|(run, n)| Id::new(run, n).unwrap())]
}

fn blob() -> impl Strategy<Value = Value> {
    (1..4_usize, btree_map(any::<[i32; 3]>(), vec(any::<u8>(), 0..9), 0..3)).prop_map(|(size, chunks)| {
        let chunks = chunks.into_iter().map(|(at, bytes)| (at, bytes.repeat(size).into())).collect();
        Value::Blob(Arc::new(Blob { element_size: size as u32, chunks }))
    })
}

fn value() -> impl Strategy<Value = Value> {
    let path = (any_id(), vec(any_id(), 0..3)).prop_map(|(object, parts)| ObjectPath::new(object, &parts));
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        prop_oneof![any::<i64>(), -300..300_i64, Just(i64::MIN), Just(i64::MAX)].prop_map(Value::Int),
        float().prop_map(Value::Number),
        text(0).prop_map(Value::from),
        uniform2(float()).prop_map(|floats| DVec2::from_array(floats).into()),
        uniform3(float()).prop_map(|floats| DVec3::from_array(floats).into()),
        uniform4(float()).prop_map(|floats| DQuat::from_array(floats).into()),
        uniform4(float()).prop_map(|floats| Colour(floats).into()),
        option::of(path).prop_map(Value::Object),
        text(0).prop_map(Value::asset),
        blob(),
    ];
    leaf.prop_recursive(3, 8, 3, |inner| {
        prop_oneof![vec(inner.clone(), 0..3).prop_map(Value::list), vec((text(0), inner), 0..3).prop_map(Value::map)]
    })
}

fn properties() -> impl Strategy<Value = Properties> {
    vec((key(), value()), 0..4).prop_map(Properties::from_iter)
}

fn version() -> impl Strategy<Value = u32> {
    prop_oneof![Just(1), 0..3_u32, any::<u32>()]
}

fn record() -> impl Strategy<Value = Record> {
    (any_id(), prop_oneof![Just("t".into()), key()], version(), option::of(any_id()), text(0), properties()).prop_map(
        |(id, type_id, version, parent, order, properties)| Record {
            id,
            type_id,
            version,
            parent,
            order: Order::new(&order),
            properties,
        },
    )
}

fn declarations() -> impl Strategy<Value = Vec<Declaration>> {
    btree_map(key(), (version(), properties(), properties()), 0..3).prop_map(|types| {
        let declare = |(type_id, (version, defaults, facts))| Declaration { type_id, version, defaults, facts };
        types.into_iter().map(declare).collect()
    })
}

fn op() -> impl Strategy<Value = Op> {
    prop_oneof![
        record().prop_map(|record| Op::Create(Box::new(record))),
        any_id().prop_map(Op::Delete),
        (any_id(), key(), value()).prop_map(|(id, name, value)| Op::Set { id, name, value: Some(value) }),
        (any_id(), text(0)).prop_map(|(id, name)| Op::Set { id, name: Key::new(&name), value: None }),
        (any_id(), option::of(any_id()), text(0)).prop_map(|(id, parent, order)| Op::Move {
            id,
            parent,
            order: Order::new(&order)
        }),
        (any_id(), key(), version()).prop_map(|(id, type_id, version)| Op::Retype { id, type_id, version }),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn json_to_xml_to_binary_to_json_gives_the_same_bytes(
        declarations in declarations(),
        mut records in vec(record(), 0..6),
    ) {
        records.sort_by_key(|record| record.id);
        let original = Scene { declarations, records, warnings: Vec::new() };
        let mut scene = original.clone();
        for format in Format::ALL {
            scene = open(format, save(format, &scene)).unwrap();
            prop_assert_eq!(&scene, &original, "{:?}", format);
        }
        prop_assert_eq!(save(Format::Json, &scene), save(Format::Json, &original));
    }

    #[test]
    fn xml_holds_only_characters_that_xml_allows(record in record()) {
        let xml = save_text(Format::Xml, &scene_of([record]));
        prop_assert!(xml.chars().all(|c| matches!(c, '\n' | ' '..='\u{fffd}' | '\u{10000}'..)), "{:?}", xml);
        for reference in xml.split("&#").skip(1) {
            let code: u32 = reference.split_once(';').unwrap().0.parse().unwrap();
            prop_assert!(matches!(code, 9 | 10 | 13 | 0x20..=0xd7ff));
        }
    }

    #[test]
    fn journal_payloads_stand_alone(ops in vec(op(), 0..6), declarations in declarations()) {
        let mut journal = vec![0xee];
        binary::encode_ops(&ops, &mut journal);
        let middle = journal.len();
        binary::encode_declarations(&declarations, &mut journal);
        prop_assert_eq!(binary::decode_ops(&journal[1..middle]), Ok(ops));
        prop_assert_eq!(binary::decode_declarations(&journal[middle..]), Ok(declarations));
    }
}

#[test]
fn a_scene_of_many_chunks_and_more_texts_than_are_shared_comes_back() {
    let record =
        |n: u64| Record::new(id(n), "t").with("tag", format!("tag {n}")).with(Key::new(&format!("p{}", n / 999)), "x");
    let scene = scene_of((0..34_000).map(record));
    for format in Format::ALL {
        assert!(open(format, save(format, &scene)).unwrap() == scene, "{format:?}");
    }
}

#[test]
fn the_standard_object_takes_under_90_bytes_in_binary() {
    let record = |n: u64| {
        let (at, place) = (n as f64, n % 100);
        let (parent, order) = (Some(id(n - place)), Order::nth(place as usize));
        Record { parent, order, ..Record::new(id(n), "core.mesh") }
            .with("name", format!("prop{n}"))
            .with("mesh", Value::asset("builtin:cube"))
            .with("position", DVec3::new(at % 10.0 * 2.0, at % 7.0 * 0.37, (place / 10 * 2) as f64))
            .with("rotation", DQuat::from_rotation_y(at * 0.1))
            .with("scale", DVec3::splat(0.5 + at % 8.0 * 0.1))
            .with("health", place as i64)
            .with("tag", format!("tag{}", n % 16))
    };
    assert!(save(Format::Binary, &scene_of((99_000..100_000).map(record))).len() < 90 * 1_000);
}
