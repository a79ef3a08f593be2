//! The editor is killed at random moments, and must lose nothing that it acknowledged.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use maquette_tests::{Rpc, Sandbox};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value as Json, json};

use super::scenes::{ENDINGS, listing};
use super::staged::Staged;

const SCENES: u8 = 10;
/// Each but the first kills an editor that has recovered, or is recovering, from the one before.
const KILLS_A_SCENE: usize = 20;

/// Each object's parent and `tag`, by its name, which is unique.
type Tree = BTreeMap<String, (Option<String>, u64)>;

/// A call, and what the scene and its history must be after it.
struct Step {
    method: &'static str,
    parameters: Json,
    after: Model,
}

#[derive(Clone, Default)]
struct Model {
    tree: Tree,
    done: Vec<Tree>,
    undone: Vec<Tree>,
    path: Option<String>,
}

struct Trial<'a> {
    program: &'a Staged,
    sandbox: Sandbox,
    rng: TestRng,
    saves: bool,
    model: Model,
    ids: HashMap<String, Json>,
    serial: u64,
    /// How long each method last took, so that kills land inside calls on any machine.
    durations: HashMap<&'static str, Duration>,
}

fn is_within(tree: &Tree, name: &str, ancestor: &str) -> bool {
    name == ancestor || tree[name].0.as_ref().is_some_and(|parent| is_within(tree, parent, ancestor))
}

impl Trial<'_> {
    fn start(&self) -> Rpc {
        Rpc::start(self.program.command(&self.sandbox).arg("rpc"))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.rng.next_u32() as usize % limit
    }

    fn pick(&mut self) -> Option<String> {
        let at = self.below(self.model.tree.len() + 1);
        self.model.tree.keys().nth(at).cloned()
    }

    /// With `risky`, it is more often a save.
    fn next_step(&mut self, risky: bool) -> Step {
        self.serial += 1;
        let (choice, a, b, serial) = (self.below(if risky { 16 } else { 12 }), self.pick(), self.pick(), self.serial);
        let (mut after, tree) = (self.model.clone(), &self.model.tree);
        let id = |name: &Option<String>| name.as_ref().map(|name| self.ids[name].clone());
        let (method, parameters) = match (choice, &a) {
            (0 | 1, _) if !after.done.is_empty() => {
                after.undone.push(std::mem::replace(&mut after.tree, after.done.pop().unwrap()));
                ("undo", json!({}))
            }
            (2, _) if !after.undone.is_empty() => {
                after.done.push(std::mem::replace(&mut after.tree, after.undone.pop().unwrap()));
                ("redo", json!({}))
            }
            (3 | 4 | 12 | 13, _) if after.path.is_some() => ("save", json!({})),
            (5 | 14 | 15, _) if self.saves => {
                let name = format!("{}{serial}{}", ["", "other/"][serial as usize % 2], ENDINGS[serial as usize % 3]);
                after.path = self.sandbox.path(name).to_str().map(String::from);
                ("save", json!({ "path": after.path }))
            }
            (6, Some(name)) => {
                after.tree.retain(|other, _| !is_within(tree, other, name));
                ("delete", json!({ "ids": [id(&a)] }))
            }
            (7, Some(name)) if tree[name].0 != b && !b.as_ref().is_some_and(|b| is_within(tree, b, name)) => {
                after.tree.get_mut(name).unwrap().0 = b.clone();
                ("reparent", json!({ "ids": [id(&a)], "parent": id(&b) }))
            }
            (8 | 9, Some(name)) => {
                after.tree.get_mut(name).unwrap().1 = serial;
                ("set", json!({ "ids": [id(&a)], "property": "tag", "value": serial }))
            }
            _ => {
                let name = format!("Object {serial}");
                after.tree.insert(name.clone(), (b.clone(), serial));
                (
                    "create",
                    json!({ "type": "core.mesh", "name": name, "parent": id(&b), "properties": { "tag": serial } }),
                )
            }
        };
        if !["undo", "redo", "save"].contains(&method) {
            after.done.push(tree.clone());
            after.undone.clear();
        }
        Step { method, parameters, after }
    }

    fn call(&mut self, editor: &mut Rpc, method: &'static str, parameters: Json) -> Json {
        let start = Instant::now();
        let result = editor.call(method, parameters);
        self.durations.insert(method, start.elapsed());
        result
    }

    /// Sends a call and kills the editor at about the time that it is at work. Says whether it had answered.
    fn kill_during(&mut self, mut editor: Rpc, method: &str, parameters: &Json) -> bool {
        let usual = self.durations.get(method).copied().unwrap_or_default();
        let delay = usual.mul_f64(self.below(130) as f64 / 100.0);
        editor.send(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": parameters }).to_string());
        std::thread::sleep(delay);
        editor.child.kill().unwrap();
        editor.child.wait().unwrap();
        editor.receive().inspect(|reply| assert!(reply.get("result").is_some(), "{reply}")).is_some()
    }

    /// Starts an editor, and gives the parameters of the `open` that a designer would choose.
    fn restart(&mut self) -> (Rpc, Option<Json>) {
        let mut editor = self.start();
        let offer = editor.ask("recoverable").get(0).cloned();
        if let Some(offer) = &offer {
            self.model.path = offer["path"].as_str().map(String::from);
        }
        let has_work = offer.is_some() || self.model.path.is_some();
        (editor, has_work.then(|| json!({ "path": self.model.path, "recover": true })))
    }

    fn observe(&mut self, editor: &mut Rpc) -> Tree {
        let objects = editor.objects();
        let name = |object: &Json| object["name"].as_str().unwrap().to_owned();
        let entry = |object: &Json| {
            let id = object["id"].as_str().unwrap();
            assert_eq!(self.ids.entry(name(object)).or_insert_with(|| id.into()), id, "an id has changed");
            assert_eq!(editor.get(id, "mq.conflicts"), Json::Null);
            let parent = objects.iter().find(|other| other["id"] == object["parent"]).map(name);
            (name(object), (parent, editor.get(id, "tag").as_u64().unwrap()))
        };
        objects.iter().map(entry).collect()
    }

    fn run(&mut self) {
        let journals = self.sandbox.home().join("journals");
        let (mut editor, mut kills) = (self.start(), 0);
        while kills < KILLS_A_SCENE {
            for _ in 0..self.below(7) {
                let Step { method, parameters, after } = self.next_step(false);
                let (name, result) = (parameters["name"].clone(), self.call(&mut editor, method, parameters));
                self.ids.extend(name.as_str().map(|name| (name.into(), result)));
                self.model = after;
            }
            let Step { method, parameters, after } = self.next_step(true);
            let acknowledged = self.kill_during(editor, method, &parameters);
            kills += 1;
            if after.path.as_ref().is_some_and(|path| std::fs::exists(path).unwrap()) {
                self.model.path = after.path;
            }
            let (mut next, mut open) = self.restart();
            if let Some(parameters) = open.as_ref().filter(|_| kills < KILLS_A_SCENE && self.below(6) == 0) {
                self.kill_during(next, "open", parameters);
                kills += 1;
                (next, open) = self.restart();
            }
            let mut left = listing(&journals);
            if let Some(parameters) = open {
                self.call(&mut next, "open", parameters);
            }
            // A kill during a recovery can leave the same edits on offer twice. A designer would drop the spare.
            left.retain(|name| journals.join(name).exists());
            left.iter().for_each(|name| std::fs::remove_file(journals.join(name)).unwrap());

            let found = self.observe(&mut next);
            let is_right = found == after.tree || (!acknowledged && found == self.model.tree);
            assert!(
                is_right,
                "kill {kills}, in {method} {parameters}: {found:?}\nis not {:?}\n{}",
                after.tree,
                next.stderr()
            );
            self.model = Model { tree: found, path: self.model.path.take(), ..Model::default() };
            editor = next;
        }
    }
}

#[test]
fn two_hundred_kills_lose_nothing_that_was_acknowledged() {
    // It starts hundreds of times, so it loads only what it needs.
    let program = &Staged::keeping(|id| ["core.objects", "core.json", "core.xml", "core.binary"].contains(&id));
    for seed in 0..SCENES {
        let sandbox = Sandbox::default();
        std::fs::create_dir(sandbox.path("other")).unwrap();
        let (rng, saves) = (TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]), seed % 4 != 0);
        let (model, ids, durations) = Default::default();
        Trial { program, sandbox, rng, saves, model, ids, serial: 0, durations }.run();
    }
}
