//! Keeps the canvas like the open graph, reading again only what has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use maquette_sdk::graph::{Graph, Marks, Node, Wire};
use maquette_sdk::pack::{Catalogue, Objects, names::CALL};
use maquette_sdk::prelude::*;

use crate::faults::{self, Fault};
use crate::grants::{self, Grants};
use crate::library::Library;
use crate::look;
use crate::sheet::Sheet;
use crate::types::is_graph;
use crate::witness::Witness;

/// How long a wire stays bright after its use, in seconds, and how bright it is from then on.
const FADE: f64 = 0.8;
const EMBER: f64 = 0.25;
const ADVICE: &str = "Right-click or press Space to add a node,\nor drag an object here from the scene tree.";
const COMMANDS: [&str; 10] = [
    "edit.copy",
    "edit.cut",
    "edit.paste",
    "edit.paste_here",
    "edit.duplicate",
    "edit.delete",
    "edit.select_all",
    "view.frame",
    "arrange.group",
    "tree.rename",
];

pub struct Mirror {
    pub sheet: Sheet,
    pub canvas: Graph,
    pub faults: BTreeMap<Id, Fault>,
    /// The objects anywhere that have changed since the last frame, and those of them that are new or have moved.
    touched: BTreeSet<Id>,
    arrived: BTreeSet<Id>,
    /// In play, how each wire that has been used is lit, and the node that play has stopped at.
    lit: BTreeMap<Id, (f64, Text)>,
    stopped: Option<Id>,
    witness: Rc<Witness>,
    /// What this graph's nodes give objects in play, and what those of the others did when it was opened.
    grants: [Grants; 2],
}

impl Mirror {
    pub fn open(editor: Editor<'_>, catalogue: &Catalogue, library: &Library, graph: Id) -> Self {
        let others = library.all(editor, is_graph).into_iter().filter(|&other| other != graph);
        let (witness, grants) = (library.witness.clone(), [Grants::new(), grants::find(editor, catalogue, others)]);
        let sheet = Sheet::read(editor, catalogue, graph);
        let mut canvas = Graph::new(&graph.to_string()).advice(ADVICE).takes_over(&COMMANDS);
        canvas.set_editable(true);
        let all = sheet.steps.keys().chain(sheet.links.keys()).chain(&sheet.comments).copied().collect();
        let (faults, touched, arrived, lit, stopped) = Default::default();
        let mut mirror = Self { sheet, canvas, faults, touched, arrived, lit, stopped, witness, grants };
        mirror.redraw(editor, catalogue, all);
        mirror
    }

    /// Says whether it is still worth keeping, rather than reading afresh when it is next shown.
    pub fn hear(&mut self, changes: Changes<'_>) -> bool {
        let is_pose = |name| [names::POSITION, names::ROTATION, names::SCALE].contains(&name);
        self.arrived.extend(changes.created().chain(changes.moved()));
        self.touched
            .extend(changes.changed().filter(|(_, name)| !is_pose(name)).map(|(id, _)| id).chain(changes.deleted()));
        !changes.reset() && !self.arrived.contains(&self.sheet.id) && self.touched.len() + self.arrived.len() < 20_000
    }

    pub fn catch_up(&mut self, editor: Editor<'_>, catalogue: &Catalogue) {
        let (mut touched, arrived) = (std::mem::take(&mut self.touched), std::mem::take(&mut self.arrived));
        if touched.is_empty() && arrived.is_empty() {
            return;
        }
        // A call has a pin for each port of its subgraph, so it must hear of new ones.
        let hosts: BTreeSet<Id> = arrived.iter().filter_map(|&id| editor.parent_of(id)).collect();
        touched.extend(arrived);
        let readers = self.sheet.steps.iter().filter(|(_, step)| {
            step.reads.iter().any(|id| touched.contains(id) || (step.type_id == CALL && hosts.contains(id)))
        });
        let readers: Vec<Id> = readers.map(|(id, _)| *id).collect();
        touched.extend(readers);
        // A folded node shows the pins that have wires, so it changes with them.
        let ends = |sheet: &Sheet, ids: &BTreeSet<Id>| -> Vec<Id> {
            ids.iter().filter_map(|id| sheet.links.get(id)).flat_map(|link| [link.from.node, link.to.node]).collect()
        };
        let old_ends = ends(&self.sheet, &touched);
        touched.retain(|&id| self.sheet.reread(editor, catalogue, id));
        touched.extend([old_ends, ends(&self.sheet, &touched)].concat());
        if !touched.is_empty() {
            self.redraw(editor, catalogue, touched);
        }
    }

    fn redraw(&mut self, editor: Editor<'_>, catalogue: &Catalogue, mut ids: BTreeSet<Id>) {
        let before = std::mem::replace(&mut self.faults, faults::find(editor, &self.sheet));
        ids.extend(before.keys().chain(self.faults.keys()).filter(|id| before.get(id) != self.faults.get(id)));
        let gives = |type_id: &str| catalogue.get(type_id).is_some_and(|one| !one.grants.is_empty());
        let has_givers = self.sheet.steps.values().any(|step| gives(&step.type_id));
        let own = grants::find(editor, catalogue, has_givers.then_some(self.sheet.id));
        let differs = |subject: Id| own.get(&subject) != self.grants[0].get(&subject);
        ids.extend(self.sheet.steps.iter().filter(|(_, step)| step.subject().is_some_and(differs)).map(|(id, _)| *id));
        self.grants[0] = own;
        for id in ids {
            match look::node(editor, catalogue, &self.sheet, id) {
                Some(mut node) => {
                    if let Some(subject) = self.sheet.steps.get(&id).and_then(|step| step.subject()) {
                        let (in_play, subject): (Vec<Text>, _) =
                            (self.in_play(subject).into_keys().collect(), editor.object(subject));
                        let pins = node.inputs.iter_mut().filter(|_| !in_play.is_empty());
                        pins.for_each(|pin| look::list_properties(pin, subject, &in_play));
                    }
                    self.put_node(id, node);
                }
                None => self.put_wire(id),
            }
        }
    }

    /// The properties that an object is to be given in play, or has been seen with there.
    pub fn in_play(&self, subject: Id) -> BTreeMap<Text, Value> {
        let given = self.grants.iter().filter_map(|grants| grants.get(&subject).cloned()).flatten();
        given.chain(self.witness.values(subject)).collect()
    }

    fn put_node(&mut self, id: Id, node: Node) {
        let fault = self.faults.get(&id);
        let [warning, error] =
            [Level::Warning, Level::Error].map(|level| fault.is_some_and(|fault| fault.level == level));
        let marks = Marks { warning, error, stopped: self.stopped == Some(id), ..node.marks };
        let note = fault.map(|fault| fault.message.as_str()).unwrap_or_default().into();
        self.canvas.set_node(id, Node { marks, note, ..node });
    }

    fn put_wire(&mut self, id: Id) {
        let Some(link) = self.sheet.links.get(&id) else { return self.canvas.remove(id) };
        let (error, (glow, value)) = (self.faults.contains_key(&id), self.lit.get(&id).cloned().unwrap_or_default());
        let (label, marks) = (if error { "Broken".into() } else { value }, Marks { error, ..Marks::default() });
        self.canvas.set_wire(id, Wire { label, marks, glow, ..Wire::new(link.from.clone(), link.to.clone()) });
    }

    /// Lights the wires that play or a linked game has used, and rings the node that play has stopped at.
    pub fn show_play(&mut self, editor: Editor<'_>, stopped: Option<Id>) {
        let activity = editor.wire_activity(self.sheet.id);
        let active: BTreeSet<Id> = activity.iter().map(|used| used.wire).collect();
        let dark: Vec<Id> = self.lit.extract_if(.., |wire, _| !active.contains(wire)).map(|(wire, _)| wire).collect();
        dark.into_iter().for_each(|wire| self.put_wire(wire));
        for used in activity {
            let value = used.value.map(|value| look::brief(editor, &value)).unwrap_or_default();
            let light = ((1.0 - used.age / FADE).max(EMBER), value);
            if self.lit.insert(used.wire, light.clone()) != Some(light) {
                self.put_wire(used.wire);
            }
        }
        let before = std::mem::replace(&mut self.stopped, stopped);
        for id in [before, stopped].into_iter().flatten().filter(|_| before != stopped) {
            if let Some(node) = self.canvas.nodes().get(&id).cloned() {
                self.put_node(id, node);
            }
        }
    }

    pub fn broken_wires(&self) -> usize {
        self.faults.keys().filter(|id| self.sheet.links.contains_key(id)).count()
    }
}
