//! The methods of JSON-RPC, and the protocol itself.

use std::f64::consts::FRAC_1_SQRT_2;

use maquette_tests::{Rpc, Sandbox};
use serde_json::{Value as Json, json};

use super::expect::{mentions, near};
use super::scenes::room;

const QUARTER_TURN: [f64; 4] = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];

fn world(editor: &mut Rpc, id: &str, property: &str) -> Json {
    editor.call("get", json!({ "id": id, "property": property, "space": "world" }))
}

#[test]
fn the_editor_starts_empty_and_ends_when_stdin_closes() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    assert_eq!(
        ["objects", "selection", "undo", "redo"].map(|one| editor.ask(one)),
        [json!([]), json!([]), json!(false), json!(false)]
    );
    drop(editor.child.stdin.take());
    assert_eq!(editor.receive(), None);
    assert!(editor.child.wait().unwrap().success());
    assert_eq!(editor.stderr(), "");
}

#[test]
fn every_core_type_has_a_name_and_a_pose() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let types = editor.ask("types");
    for type_id in ["core.group", "core.mesh", "core.light", "core.camera", "core.volume"] {
        let listed = types.as_array().unwrap().iter().find(|one| one["id"] == type_id).unwrap();
        let id = editor.create(type_id, "Thing", json!({}));
        let pose = [("position", json!([0, 0, 0])), ("rotation", json!([0, 0, 0, 1])), ("scale", json!([1, 1, 1]))];
        for (name, value) in pose.into_iter().chain([("name", json!("Thing"))]) {
            assert!(listed["properties"].as_array().unwrap().iter().any(|one| one["name"] == name));
            near(&editor.get(&id, name), value);
        }
        assert_eq!(editor.get(&id, "no such property"), Json::Null);
    }
}

#[test]
fn objects_are_listed_in_tree_order() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mqb");
    let coin = editor.call("create", json!({ "type": "core.mesh", "name": "Coin", "parent": ids.chest }));
    assert_eq!(editor.names(), ["Room", "Chest", "Coin", "Lamp"]);
    let objects = editor.objects();
    assert_eq!(objects[0], json!({ "id": ids.room, "type": "core.group", "name": "Room", "parent": null }));
    assert_eq!(objects[2], json!({ "id": coin, "type": "core.mesh", "name": "Coin", "parent": ids.chest }));
    editor.delete(&ids.room);
    assert_eq!(editor.names(), ["Lamp"]);
}

#[test]
fn poses_are_read_and_written_in_world_space() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let pose = json!({ "position": [10, 0, 0], "rotation": QUARTER_TURN, "scale": [2, 2, 2] });
    let parent = editor.create("core.group", "Parent", pose);
    let child = editor
        .call("create", json!({ "type": "core.mesh", "parent": parent, "properties": { "position": [1, 0, 0] } }));
    let child = child.as_str().unwrap();
    near(&world(&mut editor, child, "position"), json!([10, 0, -2]));
    near(&world(&mut editor, child, "rotation"), json!(QUARTER_TURN));
    near(&world(&mut editor, child, "scale"), json!([2, 2, 2]));
    for (property, wanted, local) in [
        ("position", json!([12, 4, 0]), json!([0, 2, 1])),
        ("rotation", json!([0, 0, 0, 1]), json!([0.0, -FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2])),
        ("scale", json!([1, 2, 4]), json!([0.5, 1, 2])),
    ] {
        editor.call("set", json!({ "ids": [child], "property": property, "value": wanted, "space": "world" }));
        near(&editor.get(child, property), local);
        near(&world(&mut editor, child, property), wanted);
    }
    editor.call("set", json!({ "ids": [child, parent], "property": "position", "value": [1, 1, 1], "space": "world" }));
    near(&world(&mut editor, child, "position"), json!([1, 1, 1]));
}

#[test]
fn reparenting_keeps_the_world_pose() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let parent = editor.create(
        "core.group",
        "Parent",
        json!({ "position": [1, 2, 3], "rotation": QUARTER_TURN, "scale": [2, 2, 2] }),
    );
    let pose = json!({ "position": [4, 5, 6], "rotation": [0.6, 0, 0, 0.8], "scale": [1, 2, 3] });
    let child = editor.create("core.mesh", "Child", pose.clone());
    for parent in [json!(parent), Json::Null] {
        editor.call("reparent", json!({ "ids": [child], "parent": parent }));
        assert_eq!(editor.objects()[1]["parent"], parent);
        for (property, value) in pose.as_object().unwrap() {
            near(&world(&mut editor, &child, property), value.clone());
        }
    }
}

#[test]
fn custom_properties_take_their_kind_from_the_value_and_survive_a_save() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mq.xml");
    let values = json!({
        "flag": true, "count": i64::MIN, "weight": 2.0, "code": "007", "key": { "ref": ids.lamp }, "@odd name": "",
        "spot": [1.5, 2.0, 3.0], "list": [1, "two", [false]], "loot": { "gold": 5, "owner": { "ref": ids.room } },
    });
    let values = values.as_object().unwrap();
    values.iter().for_each(|(name, value)| editor.set(&ids.chest, name, value.clone()));
    editor.ask("save");
    editor.open("a.mq.xml");
    values.iter().for_each(|(name, value)| assert_eq!(&editor.get(&ids.chest, name), value, "{name}"));
    editor.set(&ids.chest, "flag", Json::Null);
    assert_eq!(editor.get(&ids.chest, "flag"), Json::Null);
}

#[test]
fn copies_come_in_the_order_asked_and_refer_to_each_other() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mqb");
    let copies = editor.call("duplicate", json!({ "ids": [ids.lamp, ids.room, ids.chest] }));
    let copies: Vec<String> = serde_json::from_value(copies).unwrap();
    assert_eq!(editor.objects().len(), 6);
    assert_eq!(copies.iter().map(|id| editor.get(id, "name")).collect::<Vec<_>>(), ["Lamp", "Room", "Chest"]);
    assert_eq!(editor.get(&copies[0], "target"), json!({ "ref": copies[2] }));
    let alone = editor.call("duplicate", json!({ "ids": [ids.lamp] }));
    assert_eq!(editor.get(alone[0].as_str().unwrap(), "target"), json!({ "ref": ids.chest }));
}

#[test]
fn menu_commands_act_on_the_selection() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mqb");
    assert_eq!(editor.call("select", json!({ "ids": [ids.lamp, ids.chest] })), json!([ids.lamp, ids.chest]));
    assert_eq!(editor.ask("selection"), json!([ids.lamp, ids.chest]));
    editor.command("edit.delete", json!({}));
    assert_eq!(editor.ask("selection"), json!([]));
    editor.call("command", json!({ "id": "objects.add_sphere" }));
    editor.command("edit.duplicate", json!({}));
    assert_eq!(editor.names(), ["Room", "Sphere", "Sphere 2"]);
}

#[test]
fn a_bad_call_says_why_and_changes_nothing() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mq.json");
    sandbox.write("cut.mq.json", &sandbox.read("a.mq.json")[..200]);
    editor.open("a.mq.json");
    editor.call("select", json!({ "ids": [ids.lamp] }));
    editor.set(&ids.lamp, "name", json!("Unsaved"));
    let set =
        |property: &str, value: Json| json!({ "ids": [ids.chest, ids.lamp], "property": property, "value": value });
    for (method, parameters, cause) in [
        ("open", json!({ "path": "cut.mq.json" }), "cut.mq.json"),
        ("open", json!({ "path": "gone.mq.json", "recover": true }), "no such file"),
        ("open", json!({}), "`path`"),
        ("save", json!({ "path": "nowhere/a.mqb" }), "does not exist"),
        ("create", json!({ "type": "core.dragon" }), "core.dragon"),
        ("create", json!({ "type": "core.mesh", "parent": "f-f" }), "f-f"),
        ("create", json!({ "type": "core.mesh", "properties": { "scale": "big" } }), "scale"),
        ("delete", json!({ "ids": [ids.lamp, "f-f"] }), "f-f"),
        ("delete", json!({ "ids": ids.lamp }), "list"),
        ("duplicate", json!({ "ids": [7] }), "string"),
        ("reparent", json!({ "ids": [ids.lamp, ids.room], "parent": ids.chest }), "inside"),
        ("get", json!({ "id": ids.lamp, "property": "name", "space": "outer" }), "space"),
        ("set", set("position", json!([1, 2])), "position"),
        ("set", set("rotation", json!([0, 0, 0, 0])), "rotation"),
        ("set", set("intensity", json!(-1)), "at least 0"),
        ("set", set("kind", json!("laser")), "spot"),
        ("set", set("", json!(1)), "name"),
        ("set", set("key", json!({ "ref": "the red one" })), "the red one"),
        ("select", json!({ "ids": ["f-f"] }), "f-f"),
        ("command", json!({ "id": "edit.explode" }), "edit.explode"),
    ] {
        mentions(&editor.refusal(method, parameters), &[cause]);
    }
    assert_eq!(editor.ask("selection"), json!([ids.lamp]));
    assert_eq!(editor.names(), ["Room", "Chest", "Unsaved"]);
    assert_eq!([editor.ask("undo"), editor.ask("undo")], [true, false]);
    let before = sandbox.read("a.mq.json");
    editor.ask("save");
    assert_eq!(sandbox.read("a.mq.json"), before);
}

#[test]
fn a_misspelt_parameter_is_refused_before_anything_is_done() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mqb");
    let before = editor.get(&ids.chest, "position");
    let moved = json!({ "ids": [ids.chest], "property": "position", "value": [9, 9, 9], "spcae": "world" });
    mentions(&editor.refusal("set", moved), &["no parameter `spcae`; there are ids, property, value, space"]);
    mentions(&editor.refusal("undo", json!({ "steps": 2 })), &["no parameter `steps`; the call takes none"]);
    assert_eq!(editor.get(&ids.chest, "position"), before);
}

#[test]
fn the_protocol_is_json_rpc_2() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let deep = "[".repeat(100_000);
    for (line, id, code) in [
        ("{oops", Json::Null, -32700),
        (&deep, Json::Null, -32700),
        ("[]", Json::Null, -32600),
        ("7", Json::Null, -32600),
        (r#"{"jsonrpc":"2.0","id":"a","method":"dance"}"#, json!("a"), -32601),
        (r#"{"jsonrpc":"2.0","id":9,"method":"get","params":["1-1"]}"#, json!(9), -32602),
    ] {
        editor.send(line);
        near(&editor.receive().unwrap(), json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code } }));
    }
    editor.send("\r");
    editor.send("{\"jsonrpc\":\"2.0\",\"method\":\"create\",\"params\":{\"type\":\"core.group\"}}\r");
    editor.send(r#"[{"jsonrpc":"2.0","id":1,"method":"undo"},{"jsonrpc":"2.0","id":2,"method":"undo"}]"#);
    near(&editor.receive().unwrap(), json!([{ "id": 1, "result": true }, { "id": 2, "result": false }]));
}
