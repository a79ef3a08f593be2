//! Queries, chunks and files, as a pack sees them. Each test runs with the pack compiled in, and across the C ABI.

use std::io::ErrorKind;
use std::sync::Arc;

use maquette_game::pack::{NodeType, Wake, abi};
use maquette_game::{Event, Game, Setup};
use maquette_model::{Blob, Id, Op, Property, Value};
use serde_json::json;

const FAR: [i32; 3] = [i32::MAX; 3];
const NEAR: [i32; 3] = [i32::MIN; 3];

fn pack() -> Vec<NodeType> {
    let scaled = NodeType::query("size", "test.field").input(Property::int("times", 1).range(0.0..=10.0));
    let bytes = |bytes: Option<Arc<[u8]>>| bytes.map(|bytes| Value::list(bytes.iter().map(|&byte| i64::from(byte))));
    vec![
        scaled.answer(|run, _| Ok(Some((run.int("times") * 7).into()))),
        NodeType::query("size", "marked").answer(|run, object| Ok(run.type_of(object).map(Value::Text))),
        NodeType::query("twice", "").answer(|run, object| run.ask(object, "size", &[("times", 2.0.into())])),
        NodeType::query("for_ever", "").answer(|run, object| run.ask(object, "for_ever", &[])),
        NodeType::query("meddle", "").answer(|run, object| run.set(object, "name", "Meddled").map(|()| None)),
        NodeType::query("chunk", "").input(Property::int("x", 0)).answer(move |run, object| {
            let key = [run.int("x") as i32, 0, 0];
            Ok(bytes(run.chunk(object, "cells", key)))
        }),
        NodeType::query("keys", "").answer(|run, object| {
            Ok(Some(Value::list(run.chunk_keys(object, "cells", NEAR, FAR).iter().map(|key| i64::from(key[0])))))
        }),
        NodeType::query("file", "").input(Property::text("asset", "")).answer(move |run, _| {
            let asset = run.text("asset");
            run.file(&asset).map(bytes)
        }),
        NodeType::actor("test.field").run(|run, wake| match wake {
            Wake::Start => {
                run.after(0.0, 0);
                Ok(())
            }
            _ => {
                let field = run.about().node;
                let size = run.ask(field, "twice", &[])?.ok_or("no answer")?;
                run.set(field, "asked", size)?;
                run.store_chunks(field, "cells", &[([0; 3], None), ([9, 0, 0], Some(&[5, 6]))])?;
                run.store_chunks(field, "cells", &[([8, 0, 0], Some(&[1]))])
            }
        }),
    ]
}

#[expect(unsafe_code, reason = "the pack is our own")]
fn games() -> [Game; 2] {
    let arena = &mut Default::default();
    // SAFETY: as above, and the arena outlasts the import.
    let foreign = unsafe { abi::import(&abi::export(pack(), arena)) }.unwrap();
    let objects = json!([
        {"@id": "1-1", "@type": "test.field", "name": "Field"},
        {"@id": "1-2", "@type": "test.post", "marked": true},
        {"@id": "1-3", "@type": "test.post"},
    ]);
    let scene = json!({"format": "maquette-scene", "version": 1, "objects": objects}).to_string();
    let files = move |path: &str| match path {
        "levels/a" => Ok(scene.clone().into_bytes()),
        "data/b" => Ok(vec![4, 2]),
        "levels/locked" => Err(ErrorKind::PermissionDenied.into()),
        _ => Err(ErrorKind::NotFound.into()),
    };
    [pack(), foreign].map(|pack| {
        let setup = Setup::default().files(files.clone()).trace(true).pack(pack).unwrap();
        let mut level = setup.load("levels/a").unwrap();
        let chunks = [([0; 3], Arc::from([1, 2])), ([-3, 0, 0], Arc::from([3, 4]))].into();
        let value = Some(Value::Blob(Blob { element_size: 2, chunks }.into()));
        level.world.apply(Op::Set { id: id(1), name: "cells".into(), value }).unwrap();
        setup.start(level)
    })
}

fn id(serial: u64) -> Id {
    Id::new(1, serial).unwrap()
}

fn list(items: &[i64]) -> Option<Value> {
    Some(Value::list(items.iter().copied()))
}

#[test]
fn the_query_whose_subject_fits_the_object_answers() {
    for game in games() {
        let answers = [1, 2, 3, 4].map(|serial| game.ask(id(serial), "size", &[]).unwrap());
        assert_eq!(answers, [Some(Value::Int(7)), Some("test.post".into()), None, None]);
        assert_eq!(game.ask(id(1), "colour", &[]), Ok(None));
    }
}

#[test]
fn arguments_are_converted_and_held_to_their_range() {
    for game in games() {
        assert_eq!(game.ask(id(1), "twice", &[]), Ok(Some(Value::Int(14))));
        assert_eq!(game.ask(id(1), "size", &[("times", Value::Int(99))]), Ok(Some(Value::Int(70))));
    }
}

#[test]
fn a_query_that_goes_wrong_says_why_and_changes_nothing() {
    for game in games() {
        for (query, arguments, cause) in [
            ("size", vec![("time", Value::Int(1))], "it has no argument `time`. It takes `times`"),
            ("size", vec![("times", "many".into())], "its `times` needs a whole number, but got text"),
            ("size", vec![("times", f64::NAN.into())], "its `times`"),
            ("for_ever", vec![], "queries that each ask another"),
            ("meddle", vec![], "may only read"),
            ("file", vec![("asset", "locked".into())], "locked: permission denied"),
        ] {
            let message = game.ask(id(1), query, &arguments).unwrap_err().message;
            assert!(message.contains(cause) && message.contains(query) && message.contains("Field"), "{message}");
        }
        assert_eq!(game.name(id(1)), "Field");
    }
}

#[test]
fn a_pack_reads_the_files_that_a_scene_names() {
    for game in games() {
        assert_eq!(game.ask(id(1), "file", &[("asset", "../data/b".into())]), Ok(list(&[4, 2])));
        assert_eq!(game.ask(id(1), "file", &[("asset", "gone".into())]), Ok(None));
    }
}

#[test]
fn an_actor_asks_and_replaces_single_chunks_and_the_trace_has_only_those() {
    for mut game in games() {
        let chunk = |game: &Game, x: i64| game.ask(id(1), "chunk", &[("x", x.into())]).unwrap();
        assert_eq!([-3, 0, 9].map(|x| chunk(&game, x)), [list(&[3, 4]), list(&[1, 2]), None]);
        game.tick();
        assert_eq!([-3, 0, 9].map(|x| chunk(&game, x)), [list(&[3, 4]), None, list(&[5, 6])]);
        assert_eq!(game.ask(id(1), "keys", &[]), Ok(list(&[-3, 9])));
        assert_eq!(game.get(id(1), "asked"), Some(14_i64));
        let trace = game.take_trace();
        assert!(trace.contains("x0506") && !trace.contains("x0304"), "{trace}");
        let is_ragged = |event: &Event| matches!(event, Event::Problem(one) if one.message.contains("no whole number"));
        assert!(game.take_events().iter().any(is_ragged));
    }
}
