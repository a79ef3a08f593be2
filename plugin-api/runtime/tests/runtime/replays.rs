//! The same scene, seed and inputs give the same trace.

#![allow(unsafe_code)]

use std::sync::Arc;

use maquette_codec::Format;
use maquette_marshal::Arena;
use maquette_model::glam::{DQuat, DVec2};
use maquette_model::{Blob, Colour, ObjectPath, World, WorldBuilder};
use maquette_runtime::Recording;
use maquette_runtime::pack::{Address, Catalogue, Message, NodeType, abi};

use crate::*;

/// A level that uses chance, spawning, messages, timers and contacts, and a recorded run of it with its trace.
fn played() -> (Level, Recording, String) {
    let mut level = Level::new();
    let [pan, rock, gate, bat] = ["Pan", "Rock", "Gate", "Bat"].map(|name| level.thing(name, [0.1, 0.2, 0.3]));
    level.put(rock, "physics.body/mass", 10.0);
    let (scale, door) = (
        level.node("scale", with! { object: pan }),
        level.node("door", with! { object: gate, swing: 33.0, seconds: 0.3 }),
    );
    level.wire(scale, "balanced", door, "open");
    level.keys(door, &["close"]);
    level.after(door, "opened", "send", with! { message: "flee", named: "Bat" });
    level.node("spawner", with! { original: bat, every: 0.1, scatter: 3.0 });
    let (click, used) = (level.node("on_click", with! { object: pan }), level.node("on_use", with! { object: pan }));
    let (list, broken) = (level.node("children", with! { object: level.graph }), level.node("world_position", &[]));
    let each = level.after(click, "then", "for_each", &[]);
    level.wire(list, "children", each, "list");
    level.show(used, "then", broken, "position");
    level.begin(names::GRAPH, Some(bat));
    level.node("bob", &[]);
    let flee = level.node("on_message", &[]);
    level.after(flee, "then", "remove", &[]);

    let mut scene = level.start(Options { seed: 5, record: true, trace: true, ..Options::default() });
    for tick in 0..90 {
        match tick {
            10 => scene.input(Input::Enter { trigger: pan, other: rock }),
            20 => scene.set(door, "swing", 10.0).unwrap(),
            50 => tap(&mut scene, "close"),
            60 => scene.input(Input::Click(pan)),
            61 => scene.input(Input::Use { object: pan, user: Some(rock) }),
            70 => scene.input(Input::Remove(rock)),
            _ => scene.input(Input::Set {
                object: rock,
                property: "position".into(),
                value: (DVec3::X / f64::from(tick + 1)).into(),
            }),
        }
        scene.tick();
    }
    let trace = scene.take_trace();
    for kind in ["fire", "set", "spawn", "remove", "message", "enter", "press", "click", "use", "effect", "problem"] {
        assert!(trace.lines().any(|line| line.split(' ').nth(1) == Some(kind)), "{kind}");
    }
    (level, scene.recording(), trace)
}

fn replayed(world: &World, catalogue: Arc<Catalogue>, recording: &Recording) -> String {
    let mut scene = Scene::new(world, catalogue, Options { seed: recording.seed, trace: true, ..Options::default() });
    scene.replay(recording.to_string().parse().unwrap());
    while scene.is_replaying() {
        scene.tick();
    }
    scene.take_trace()
}

fn through_the_abi(types: Vec<NodeType>) -> Arc<Catalogue> {
    let arena = &mut Arena::default();
    // SAFETY: the pack is from `export`, and the arena outlasts the call.
    Arc::new(Catalogue::new(unsafe { abi::import(&abi::export(types, arena)) }.unwrap()).unwrap())
}

#[test]
fn a_replay_gives_the_same_trace_from_json_xml_and_binary() {
    let (level, recording, trace) = played();
    for format in Format::ALL {
        let records = level.world.snapshot().records().into_iter().rev().cloned().collect();
        let (mut bytes, mut read, mut builder) =
            (Vec::new(), maquette_codec::Scene::default(), WorldBuilder::default());
        format.write(&maquette_codec::Scene { records, ..Default::default() }, &mut bytes).unwrap();
        format.read(&bytes, &mut read).unwrap();
        read.records.into_iter().for_each(|record| builder.add(record).unwrap());
        assert!(replayed(&builder.finish().unwrap().0, level.catalogue(), &recording) == trace, "{format:?}");
    }
    assert!(replayed(&level.world, level.catalogue(), &Recording { seed: 6, ..recording }) != trace);
}

#[test]
fn the_stock_nodes_give_the_same_trace_and_pins_through_the_c_abi() {
    let ((level, recording, trace), catalogue) = (played(), through_the_abi(maquette_nodes::stock()));
    for (ours, theirs) in maquette_nodes::stock().iter().zip(catalogue.nodes()) {
        assert_eq!(
            (&ours.inputs, &ours.outputs, ours.role, &ours.help),
            (&theirs.inputs, &theirs.outputs, theirs.role, &theirs.help)
        );
    }
    assert!(replayed(&level.world, catalogue, &recording) == trace);
}

#[test]
fn a_replay_lets_go_of_its_controls_when_it_ends() {
    let scene = &mut Level::new().play();
    scene.replay("maquette recording 1\nticks 3\n1 press \"W\"\n2 axis \"look_x\" 2".parse().unwrap());
    run(scene, 3);
    assert_eq!((scene.is_down("w"), scene.axis("look_x"), scene.is_replaying()), (true, 2.0, false));
    run(scene, 1);
    assert_eq!((scene.is_down("w"), scene.axis("look_x")), (false, 0.0));
}

#[test]
fn a_pack_that_panics_is_reported_and_not_run_again() {
    let mut level = Level::new();
    let tick = level.node("on_tick", &[]);
    let bomb = level.after(tick, "then", "mod.bomb", &[]);
    level.tell(tick, &["then"]);
    let mut types = maquette_nodes::stock();
    types.push(NodeType::new("mod.bomb", "Bomb").input(maquette_runtime::pack::Pin::flow("in")).run(|run, _| {
        run.emit("log", [("text", "lit".into())]);
        panic!("bang")
    }));
    let scene = &mut Scene::new(&level.world, through_the_abi(types), Options::default());
    (0..2).for_each(|_| scene.tick());
    assert_eq!(logged(scene), ["lit", "then", "then"]);
    let problem = scene.take_problems().remove(0);
    assert!(problem.object == Some(bomb) && problem.message.ends_with("it panicked: bang"), "{problem}");
}

#[test]
fn every_input_and_value_reads_back_exactly() {
    let (a, b) = (Id::new(1, 2).unwrap(), Id::new(u64::MAX, 0).unwrap());
    let blob = Blob { element_size: 2, chunks: [([-1, 0, 7], vec![0, 255].into()), ([0; 3], vec![].into())].into() };
    let values = [
        Value::list([
            Value::from(true),
            i64::MIN.into(),
            (-0.0).into(),
            1e300.into(),
            (0.1 + 0.2).into(),
            5e-324.into(),
            1e16.into(),
        ]),
        "a \"b\" \\ ) \r\n\t\0 é\u{85}\u{2028} ".into(),
        Value::list([
            Value::from(DVec2::ONE),
            DVec3::NEG_Z.into(),
            DQuat::from_rotation_x(1.0).into(),
            Colour::WHITE.into(),
        ]),
        Value::map([
            ("", Value::Object(None)),
            ("p", Value::Object(Some(ObjectPath::new(a, &[b])))),
            ("m", Value::map::<&str>([])),
        ]),
        Value::list([Value::asset("a b.wav"), Value::Blob(blob.into()), a.into()]),
    ];
    let messages = [Address::Everyone, Address::Object(b), Address::Named("by".into())]
        .map(|to| Input::Message(Message { sender: Some(a), ..Message::new("to", b, to) }));
    let others = [
        Input::Key { name: "Space".into(), down: false },
        Input::Axis { name: "look x".into(), value: -1e-7 },
        Input::Enter { trigger: a, other: b },
        Input::Leave { trigger: a, other: b },
        Input::Use { object: a, user: None },
        Input::Click(a),
        Input::Remove(a),
        Input::Pause(true),
        Input::Pause(false),
    ];
    let sets = values.map(|value| Input::Set { object: a, property: "a b/c".into(), value });
    let recording = Recording {
        seed: u64::MAX,
        ticks: 99,
        inputs: (1..).zip(sets.into_iter().chain(messages).chain(others)).collect(),
    };
    let text = recording.to_string();
    for text in [text.clone(), format!("\u{feff}# Notes\n\n{}", text.replace('\n', " \r\n")), text.replace('\n', "\r")]
    {
        assert_eq!(text.parse(), Ok(recording.clone()));
    }
    assert!(!recording.is_controls_only());
    assert_eq!(recording.controls().inputs.len(), 3);
    for end in (0..text.len()).filter(|&end| text.is_char_boundary(end)) {
        assert!(text[..end].parse::<Recording>().ok().is_none_or(|cut| cut.inputs.len() < text[..end].lines().count()));
    }
}

#[test]
fn a_bad_recording_is_refused_with_its_line_and_cause() {
    let deep = format!("1 set 1-1 \"a\" {}", "list(".repeat(100_000));
    for (line, cause) in [
        ("5 jump", "expected an input, such as `press`, and found \"jump\""),
        ("5 press W", "expected text in quotes, and found \"W\""),
        ("5 press \"W", "a quote is not closed"),
        ("0 pause", "a tick from 1"),
        ("5 pause now", "expected the end of the line"),
        ("5 click nobody", "an object's id"),
        ("5 axis \"x\" NaN", "must be finite"),
        ("5 set 1-1 \"a\" vec3(1 2)", "expected a number"),
        ("seed -1", "a whole number"),
        (&deep, "nested too deeply"),
    ] {
        let error = format!("maquette recording 1\r\n\r\n{line}").parse::<Recording>().unwrap_err().to_string();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
    }
    let error = |text: &str| text.parse::<Recording>().unwrap_err().to_string();
    assert_eq!(error("maquette recording 1\n5 pause\n4 pause"), "line 3: tick 4 comes after tick 5");
    assert!(error("maquette recording 2").starts_with("line 1: it is in version 2 of the format, newer"));
    assert!(error("seed 2").starts_with("line 1: expected \"maquette recording 1\""));
}
