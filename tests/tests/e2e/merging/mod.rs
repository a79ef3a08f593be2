//! Merges in which one side's change alters what the other's means.

mod references;
mod tiled;
mod tiles;
mod units;

use maquette_tests::{Rpc, Run, Sandbox};
use serde_json::{Value as Json, json};

use crate::headless::expect::{mentions, near};
use crate::prefabs::room::{make, named};

type Edits<'a> = &'a dyn Fn(&mut Rpc);

/// Two people with one scene, which is `base.mq.json`.
struct Team {
    sandbox: Sandbox,
    editor: Rpc,
}

impl Team {
    fn new(set_up: impl FnOnce(&Sandbox, &mut Rpc)) -> Self {
        let sandbox = Sandbox::default();
        let mut editor = sandbox.rpc();
        editor.save_as("base.mq.json");
        set_up(&sandbox, &mut editor);
        editor.save_as("base.mq.json");
        Self { sandbox, editor }
    }

    /// Saves the base with some edits as `NAME.mq.json`, and gives that file.
    fn branch(&mut self, name: &str, edits: &[Edits<'_>]) -> Vec<u8> {
        self.editor.open("base.mq.json");
        edits.iter().for_each(|edit| edit(&mut self.editor));
        self.editor.save_as(&format!("{name}.mq.json"));
        self.sandbox.read(format!("{name}.mq.json"))
    }

    /// Leaves the result open.
    fn merge(&mut self, ours: Edits<'_>, theirs: Edits<'_>, options: &[&str]) -> Run {
        self.branch("theirs", &[theirs]);
        self.branch("ours", &[ours]);
        let run = self.sandbox.run(["merge", "base.mq.json", "ours.mq.json", "theirs.mq.json"].iter().chain(options));
        self.editor.open("ours.mq.json");
        run
    }

    /// Resolves every conflict one way, and gives the file that results.
    fn take(&mut self, side: &str) -> Vec<u8> {
        self.editor.open("ours.mq.json");
        self.editor.command("conflicts.resolve", json!({ "side": side }));
        self.editor.save_as("taken.mq.json");
        self.sandbox.read("taken.mq.json")
    }
}

#[track_caller]
fn add(editor: &mut Rpc, type_id: &str, name: &str, parent: &str, properties: Json) -> String {
    let parent = named(editor, parent);
    let id =
        editor.call("create", json!({ "type": type_id, "name": name, "parent": parent, "properties": properties }));
    id.as_str().unwrap().into()
}

#[track_caller]
fn set(editor: &mut Rpc, name: &str, property: &str, value: Json) {
    let id = named(editor, name);
    editor.set(&id, property, value);
}

#[track_caller]
fn get(editor: &mut Rpc, name: &str, property: &str) -> Json {
    let id = named(editor, name);
    editor.get(&id, property)
}

#[track_caller]
fn delete(editor: &mut Rpc, name: &str) {
    let id = named(editor, name);
    editor.delete(&id);
}

fn make_prefab(editor: &mut Rpc, of: &str, name: &str) {
    let id = named(editor, of);
    make(editor, &[&id], name);
}

#[track_caller]
fn assert_same(found: &[u8], wanted: &[u8]) {
    let [found, wanted] = [found, wanted].map(String::from_utf8_lossy);
    let differs = found.lines().zip(wanted.lines()).find(|(found, wanted)| found != wanted);
    assert_eq!((differs, found.len()), (None, wanted.len()));
}
