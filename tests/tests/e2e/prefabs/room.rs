//! A saved scene with a prefab in it.

use maquette_tests::{Rpc, Sandbox};
use serde_json::{Value as Json, json};

pub const PREFAB: &str = "prefabs/lamp.mq.json";

pub fn select(editor: &mut Rpc, ids: &[&str]) {
    editor.call("select", json!({ "ids": ids }));
}

/// The object of this name that is somewhere inside `outer`.
#[track_caller]
pub fn inside(editor: &mut Rpc, outer: &str, name: &str) -> String {
    let mut family = vec![Json::from(outer)];
    for object in editor.objects() {
        if family.contains(&object["parent"]) {
            if object["name"] == name {
                return object["id"].as_str().unwrap().into();
            }
            family.push(object["id"].clone());
        }
    }
    panic!("there is no {name} in {outer}: {:?}", editor.names())
}

#[track_caller]
pub fn named(editor: &mut Rpc, name: &str) -> String {
    editor.objects().iter().find(|one| one["name"] == name).unwrap()["id"].as_str().unwrap().into()
}

pub fn place(editor: &mut Rpc, id: &str) -> Json {
    editor.call("get", json!({ "id": id, "property": "position", "space": "world" }))
}

/// Makes a prefab of some objects, and gives its instance.
pub fn make(editor: &mut Rpc, ids: &[&str], name: &str) -> String {
    select(editor, ids);
    editor.command("prefab.make", json!({ "name": name }));
    editor.ask("selection")[0].as_str().unwrap().into()
}

pub fn duplicate(editor: &mut Rpc, id: &str) -> String {
    editor.call("duplicate", json!({ "ids": [id] }))[0].as_str().unwrap().into()
}

/// `room.mq.json`, with two instances of a lamp: a post, and a bulb that refers to it.
pub fn room(sandbox: &Sandbox) -> (Rpc, [String; 2]) {
    let mut editor = sandbox.rpc();
    editor.save_as("room.mq.json");
    let post = editor.create("core.mesh", "Post", json!({ "mesh": "builtin:cube", "position": [4, 0, 0] }));
    let bulb = editor.create("core.light", "Bulb", json!({ "position": [4, 2, 0], "stand": { "ref": post } }));
    let first = make(&mut editor, &[&bulb, &post], "Lamp");
    let second = duplicate(&mut editor, &first);
    editor.set(&second, "position", json!([10, 0, 0]));
    editor.ask("save");
    (editor, [first, second])
}

/// Changes the lamp's file in another editor.
pub fn edit_lamp(sandbox: &Sandbox, change: impl FnOnce(&mut Rpc)) {
    let mut other = sandbox.rpc();
    other.open(PREFAB);
    change(&mut other);
    other.ask("save");
}
