//! "When this, do that", and the ordinary nodes that it becomes.

use std::collections::BTreeSet;

use maquette_sdk::graph::End;
use maquette_sdk::pack::{Catalogue, NodeType, Objects, Pin, names::*};
use maquette_sdk::prelude::*;

use crate::arguments::required_object;
use crate::library::{is_part, label};
use crate::offers::{by_category, has_setting};
use crate::sheet::{Sheet, object_inputs};
use crate::types::{BLOCKS, EVENTS, FOLDED, TESTS};
use crate::{look, subgraphs, tidy, wiring};

const ONCE: &str = "logic.once";
const DELAY: &str = "logic.delay";

/// Something that happens to an object, or is done to one: a type of node, and one of its flow pins.
#[derive(Clone, PartialEq)]
pub struct Verb {
    pub type_id: Text,
    pub pin: Text,
}

fn flow(pins: &[Pin]) -> impl Iterator<Item = &Pin> {
    pins.iter().filter(|pin| pin.is_flow())
}

/// The input for the object that a node is about.
fn subject(node_type: &NodeType) -> Option<&'static str> {
    object_inputs(&node_type.inputs).next().map(Pin::name).filter(|name| ![CALLED, "variable"].contains(name))
}

/// The nodes that can be the cause, or else the effect, each with the flow pins for that.
pub fn verbs(catalogue: &Catalogue, cause: bool) -> Vec<(&NodeType, Vec<Verb>)> {
    let suits = |one: &&NodeType| match subject(one) {
        // What a node listens to is fixed before play, so it is a setting.
        Some(name) if cause => [EVENTS, BLOCKS].contains(&one.category.as_str()) && has_setting(one, name),
        name => name.is_some() && one.category != TESTS,
    };
    let verbs = |one: &NodeType| {
        let pins = flow(if cause { &one.outputs } else { &one.inputs }).filter(|_| cause || one.category != EVENTS);
        pins.map(|pin| Verb { type_id: one.id.clone(), pin: pin.name().into() }).collect::<Vec<_>>()
    };
    by_category(catalogue)
        .into_iter()
        .filter(suits)
        .map(|one| (one, verbs(one)))
        .filter(|(_, verbs)| !verbs.is_empty())
        .collect()
}

impl Verb {
    /// The one with this node, and with this pin or else its first.
    pub fn find(catalogue: &Catalogue, cause: bool, type_id: &str, pin: Option<&str>) -> Option<Self> {
        let (_, verbs) = verbs(catalogue, cause).into_iter().find(|(one, _)| one.id == type_id)?;
        verbs.into_iter().find(|verb| pin.is_none_or(|pin| verb.pin == pin))
    }

    /// Such as `On use`, or `Door: open`.
    pub fn label(&self, catalogue: &Catalogue) -> String {
        let node = catalogue.get(&self.type_id).map_or(&self.type_id, |one| &one.label);
        let is_said = node.to_lowercase().split(' ').next() == Some(self.pin.as_str());
        if is_said || ["in", "then"].contains(&self.pin.as_str()) {
            node.to_string()
        } else {
            format!("{node}: {}", label(&self.pin).to_lowercase())
        }
    }
}

#[derive(Clone)]
pub struct Rule {
    pub source: Id,
    pub cause: Verb,
    pub target: Id,
    pub effect: Verb,
    /// The effect's other inputs.
    pub values: Vec<(Text, Value)>,
    pub delay: f64,
    pub once: bool,
}

impl Rule {
    pub fn read(editor: Editor<'_>, catalogue: &Catalogue, given: &Value) -> Result<Self> {
        let given = Arguments::of(given);
        let delay = given.optional::<f64>("delay")?.unwrap_or_default();
        if delay < 0.0 {
            return Err(Error::new("`delay` must be a number of seconds, from 0 up"));
        }
        let verb = |node: &str, pin: &str, cause: bool| -> Result<Verb> {
            let (type_id, pin) = (given.required_text(node)?, given.text(pin)?);
            Verb::find(catalogue, cause, type_id, pin).ok_or_else(|| {
                let known = verbs(catalogue, cause).into_iter().flat_map(|(_, verbs)| verbs);
                let known: Vec<_> = known.map(|verb| format!("{} ({})", verb.type_id, verb.pin)).collect();
                Error::new(format!("`{node}` and its pin must be one of {}", known.join(", ")))
            })
        };
        Ok(Self {
            source: required_object(editor, given, "source")?,
            cause: verb("event", "output", true)?,
            target: required_object(editor, given, "target")?,
            effect: verb("action", "input", false)?,
            values: given.map("values")?.into_iter().collect(),
            delay,
            once: given.optional("once")?.unwrap_or_default(),
        })
    }

    /// The graph of the nearest object that holds both ends, so that a copy or a prefab of that takes the rule along.
    fn home(&self, editor: Editor<'_>) -> Result<Id> {
        let above_target: BTreeSet<Id> = editor.lineage(self.target).collect();
        let owner = editor.lineage(self.source).find(|&id| above_target.contains(&id) && !is_part(editor, id));
        let runs =
            |&id: &Id| editor.type_of(id).is_some_and(|id| id == GRAPH) && editor.object(id).get(ENABLED) == Some(true);
        let existing = editor.children(owner).into_iter().filter(runs).find(|&id| !is_part(editor, id));
        existing.map_or_else(|| subgraphs::add_graph(editor, GRAPH, owner, "Logic"), Ok)
    }

    /// Adds its nodes below those that the graph has, selects the one that acts, and gives the graph.
    pub fn make(&self, editor: Editor<'_>, catalogue: &Catalogue) -> Result<Id> {
        if editor.play_status().is_some() {
            return Err(Error::new("Stop playing to link objects"));
        }
        editor.transact("Link objects", || {
            let mut sheet = Sheet::read(editor, catalogue, self.home(editor)?);
            let boxes =
                sheet.steps.keys().chain(&sheet.comments).filter_map(|&id| look::node(editor, catalogue, &sheet, id));
            let corner = look::bounds(&boxes.collect::<Vec<_>>())
                .map_or(DVec2::ZERO, |(least, greatest)| DVec2::new(least.x, greatest.y + 56.0));
            let (graph, mut added) = (sheet.id, BTreeSet::new());
            let mut node = |type_id: &str, object: Option<Id>, values: &[(Text, Value)]| -> Result<Id> {
                let node_type =
                    catalogue.get(type_id).ok_or_else(|| Error::new(format!("no plugin gives the node {type_id}")))?;
                // A block keeps the state of its object, so a door that one rule opens is the door that another closes.
                let same = sheet.steps.iter().find(|(_, step)| step.type_id == type_id && step.subject() == object);
                let id = match same.filter(|_| node_type.category == BLOCKS) {
                    Some((id, _)) => *id,
                    None => {
                        let mut about: Vec<_> = subject(node_type).zip(object.map(Value::from)).into_iter().collect();
                        about.extend((node_type.category == BLOCKS).then(|| (FOLDED, true.into())));
                        wiring::add_node(editor, graph, type_id, corner, &about).inspect(|id| _ = added.insert(*id))?
                    }
                };
                for (name, value) in values {
                    node_type
                        .inputs
                        .iter()
                        .find(|pin| pin.name() == name)
                        .ok_or_else(|| Error::new(format!("{type_id} has no input {name:?}")))?;
                    editor.object(id).set(name, value.clone())?;
                }
                sheet.reread(editor, catalogue, id);
                Ok(id)
            };
            let mut from = End::new(node(&self.cause.type_id, Some(self.source), &[])?, &self.cause.pin);
            let between =
                [(self.once, ONCE, vec![]), (self.delay > 0.0, DELAY, vec![("seconds".into(), self.delay.into())])];
            for (_, type_id, values) in between.into_iter().filter(|(wanted, ..)| *wanted) {
                let next = node(type_id, None, &values)?;
                wiring::connect(editor, catalogue, &from, &End::new(next, "in"))?;
                from = End::new(next, "then");
            }
            let action = node(&self.effect.type_id, Some(self.target), &self.values)?;
            wiring::connect(editor, catalogue, &from, &End::new(action, &self.effect.pin))?;
            tidy::tidy(editor, catalogue, &Sheet::read(editor, catalogue, graph), &added, Some(corner))?;
            editor.select(&[action]).map(|()| graph)
        })
    }
}
