//! Undo and redo, through the real libraries.

use std::cell::RefCell;

use maquette_tests::{Rpc, Sandbox};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value as Json, json};

use super::scenes::{room, text, with_test_plugin};

fn contents(sandbox: &Sandbox, editor: &mut Rpc) -> String {
    editor.command("file.export", json!({ "path": "copy.mq.json" }));
    text(sandbox, "copy.mq.json")
}

#[test]
fn each_call_is_one_step_and_undo_restores_ids_references_and_the_selection() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mq.json");
    let both = json!([ids.lamp, ids.chest]);
    editor.call("select", json!({ "ids": both }));
    let before = contents(&sandbox, &mut editor);
    for (method, parameters) in [
        ("create", json!({ "type": "core.mesh", "name": "New", "parent": ids.room, "properties": { "a": 1, "b": 2 } })),
        ("delete", json!({ "ids": [ids.room] })),
        ("duplicate", json!({ "ids": [ids.room, ids.lamp] })),
        ("reparent", json!({ "ids": [ids.room], "parent": ids.lamp })),
        ("set", json!({ "ids": both, "property": "name", "value": "Renamed" })),
        ("set", json!({ "ids": both, "property": "position", "value": [7, 7, 7], "space": "world" })),
        ("command", json!({ "id": "edit.delete" })),
        ("command", json!({ "id": "edit.duplicate" })),
        ("command", json!({ "id": "objects.add_sphere" })),
    ] {
        editor.call(method, parameters);
        let after = (contents(&sandbox, &mut editor), editor.ask("selection"));
        assert_ne!(after.0, before, "{method}");
        assert_eq!(editor.ask("undo"), true);
        assert_eq!((contents(&sandbox, &mut editor), editor.ask("selection")), (before.clone(), both.clone()));
        assert_eq!([editor.ask("redo"), editor.ask("redo")], [true, false]);
        assert_eq!((contents(&sandbox, &mut editor), editor.ask("selection")), after, "{method}");
        editor.ask("undo");
    }
}

/// A kind of edit, two choices among the objects, and three numbers.
type Edit = (u8, usize, usize, [f64; 3]);

fn call_for((kind, a, b, numbers): Edit, objects: &[Json]) -> (&'static str, Json) {
    let pick = |at: usize| objects.get(at % (objects.len() + 1)).map_or(Json::Null, |object| object["id"].clone());
    let (types, space) = (["core.group", "core.mesh", "core.light", "test.barrel"], ["local", "world"][b % 2]);
    let set = |property: &str, value| {
        ("set", json!({ "ids": [pick(a)], "property": property, "value": value, "space": space }))
    };
    match kind {
        0 | 1 => ("create", json!({ "type": types[b % 4], "parent": pick(a), "properties": { "position": numbers } })),
        2 => ("delete", json!({ "ids": [pick(a)] })),
        3 => ("duplicate", json!({ "ids": [pick(a), pick(b)] })),
        4 | 5 => ("reparent", json!({ "ids": [pick(a)], "parent": pick(b), "before": pick(a + b) })),
        6 => set("position", json!(numbers)),
        7 => set("scale", json!(numbers)),
        8 => set("rotation", json!([numbers[0].sin(), 0.0, 0.0, numbers[0].cos()])),
        9 => set(["name", "note"][b % 2], json!(format!("{}", numbers[0]))),
        10 => set("friend", json!({ "ref": pick(b) })),
        11 => set("diameter", json!(numbers[0])),
        12 => set(["position", "gold", "name"][b % 3], Json::Null),
        13 => ("command", json!({ "id": (["test.meddle", "test.fail", "edit.duplicate", "edit.delete"][b % 4]) })),
        14 => ("undo", json!({})),
        _ => ("redo", json!({})),
    }
}

#[test]
fn any_sequence_of_edits_undoes_to_the_same_bytes_and_redoes_to_the_same() {
    let (sandbox, editor) = with_test_plugin();
    room(&sandbox, "a.mq.json");
    let (editor, start) = (RefCell::new(editor), text(&sandbox, "a.mq.json"));
    let edits = prop::collection::vec((0..16u8, 0..99usize, 0..99usize, prop::array::uniform3(-4.0..4.0)), 1..40);
    let config = Config { cases: 40, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&edits, |edits| {
        let editor = &mut *editor.borrow_mut();
        editor.open("a.mq.json");
        for edit in edits {
            let (method, parameters) = call_for(edit, &editor.objects());
            // Some are refused, such as a move into the object's own child. Those must leave no trace either.
            prop_assert!(editor.exchange(method, parameters).is_some(), "{}", editor.stderr());
        }
        let (end, mut steps) = (contents(&sandbox, editor), 0);
        while editor.ask("undo") == true {
            steps += 1;
        }
        prop_assert_eq!(&contents(&sandbox, editor), &start);
        for _ in 0..steps {
            prop_assert_eq!(editor.ask("redo"), true);
        }
        prop_assert_eq!(contents(&sandbox, editor), end);
        Ok(())
    });
    result.unwrap();
}
