//! What is wrong with a graph, for the canvas and for the list of problems.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use maquette_sdk::pack::{Objects, fits, names::*};
use maquette_sdk::prelude::*;

use crate::library::{Library, caption, label};
use crate::sheet::{Link, Sheet, Step, object_inputs};
use crate::types::is_graph;

pub const REMOVE_BROKEN: &str = "logic.remove_broken_wires";

/// The worst thing about a node or a wire. One of the level `Info` is only a hint on the canvas.
#[derive(Clone, PartialEq)]
pub struct Fault {
    pub level: Level,
    pub message: String,
}

fn wire_fault(sheet: &Sheet, Link { from, to }: &Link) -> Option<String> {
    let (Some(source), Some(target)) = (sheet.steps.get(&from.node), sheet.steps.get(&to.node)) else {
        return Some("One end of this wire is a node that is no longer in the graph".into());
    };
    // A node of an unknown type is a fault already, and its wires will be right again once its plugin is back.
    match (source.pins.as_ref()?.output(&from.pin), target.pins.as_ref()?.input(&to.pin)) {
        (None, _) => Some(format!("{} has no output called {:?}", source.caption, from.pin)),
        (_, None) => Some(format!("{} has no input called {:?}", target.caption, to.pin)),
        (Some(output), Some(input)) => fits(output, input).err(),
    }
}

/// The wires that a value would go round for ever.
fn loops(sheet: &Sheet) -> Vec<Id> {
    let is_computed = |node| sheet.steps.get(&node).is_some_and(|step| step.computed);
    let mut onward: BTreeMap<Id, Vec<(Id, Id)>> = BTreeMap::new();
    for (id, link) in sheet.links.iter().filter(|(_, link)| is_computed(link.from.node) && is_computed(link.to.node)) {
        if sheet.output(&link.from).is_some_and(|pin| !pin.is_flow()) {
            onward.entry(link.from.node).or_default().push((*id, link.to.node));
        }
    }
    let (mut closing, mut on_path) = (Vec::new(), BTreeSet::new());
    while let Some((root, wires)) = onward.pop_first() {
        let mut path = vec![(root, wires)];
        while let Some((node, wires)) = path.last_mut() {
            on_path.insert(*node);
            match wires.pop() {
                Some((wire, next)) if on_path.contains(&next) => closing.push(wire),
                Some((_, next)) => path.extend(onward.remove_entry(&next)),
                None => _ = path.pop().map(|(node, _)| on_path.remove(&node)),
            }
        }
    }
    closing
}

/// Whether running `subgraph` would come round to `graph`.
pub fn calls(editor: Editor<'_>, subgraph: Id, graph: Id) -> bool {
    let (mut seen, mut waiting) = (BTreeSet::from([subgraph]), vec![subgraph]);
    while let Some(next) = waiting.pop() {
        let nodes =
            editor.children(Some(next)).into_iter().filter(|&id| editor.type_of(id).is_some_and(|id| id == CALL));
        waiting.extend(nodes.filter_map(|call| editor.object(call).get::<Id>(CALLED)).filter(|&id| seen.insert(id)));
    }
    seen.contains(&graph)
}

fn node_fault(editor: Editor<'_>, sheet: &Sheet, (id, step): (Id, &Step), fed: &HashSet<(Id, &str)>) -> Option<Fault> {
    let fault = |level, message: String| Some(Fault { level, message });
    let Some(pins) = &step.pins else {
        return fault(Level::Error, format!("No plugin gives the node {}", step.type_id));
    };
    let is_fed = |pin: &str| fed.contains(&(id, pin));
    if let Some((pin, ..)) = step.objects.iter().find(|(pin, _, exists)| !exists && !is_fed(pin)) {
        return fault(Level::Error, format!("{} refers to an object that is gone", label(pin)));
    }
    let twin = |(other, one): (&Id, &Step)| *other < id && one.type_id == step.type_id && one.caption == step.caption;
    match (step.type_id.as_str(), step.subject()) {
        (CALL, called) if called.and_then(|id| editor.type_of(id)).as_deref() != Some(SUBGRAPH) => {
            return fault(Level::Error, "Choose a subgraph to call".into());
        }
        (CALL, Some(called)) if sheet.type_id == SUBGRAPH && calls(editor, called, sheet.id) => {
            return fault(Level::Error, "A subgraph cannot call itself, even through others".into());
        }
        (INPUT | OUTPUT, _) if sheet.type_id != SUBGRAPH => {
            return fault(Level::Warning, "It has a use only in a subgraph".into());
        }
        (INPUT | OUTPUT, _) if editor.object(id).name().is_empty() || sheet.steps.iter().any(twin) => {
            return fault(Level::Error, "It needs a name of its own, since calls know it by that".into());
        }
        _ => {}
    }
    let subject = object_inputs(&pins.inputs).next().filter(|pin| !is_fed(pin.name()));
    if let Some((name, object)) = step.unknown_property.as_ref().zip(step.subject()).filter(|_| subject.is_some()) {
        return fault(Level::Warning, format!("{} has no property called {name:?}", caption(editor, object)));
    }
    if step.waits && step.type_id != OUTPUT && !pins.inputs.iter().any(|pin| pin.is_flow() && is_fed(pin.name())) {
        return fault(Level::Info, "Nothing starts this node yet".into());
    }
    let unowned = sheet.owner.is_none() && sheet.type_id != SUBGRAPH && step.subject().is_none();
    if let Some(empty) = subject.filter(|pin| unowned && !pin.optional) {
        let why = if sheet.type_id == TEST { "" } else { ", unless this graph is to go inside one" };
        return fault(Level::Info, format!("Choose its {}{why}", empty.property.label().to_lowercase()));
    }
    step.lacks_property.then(|| Fault { level: Level::Info, message: "Choose its property".into() })
}

/// Only calls and ports ask the editor anything.
pub fn find(editor: Editor<'_>, sheet: &Sheet) -> BTreeMap<Id, Fault> {
    let (mut faults, mut fed) = (BTreeMap::new(), HashSet::new());
    let error = |message: &str| Fault { level: Level::Error, message: message.into() };
    for (id, link) in &sheet.links {
        if let Some(message) = wire_fault(sheet, link) {
            faults.insert(*id, error(&message));
        } else if !fed.insert((link.to.node, link.to.pin.as_str()))
            && sheet.input(&link.to).is_some_and(|pin| !pin.is_flow())
        {
            faults.insert(*id, error(&format!("{} takes one wire, and has another", label(&link.to.pin))));
        }
    }
    faults.extend(
        loops(sheet).into_iter().map(|id| (id, error("This value depends on itself. Keep it in a variable instead"))),
    );
    faults
        .extend(sheet.steps.iter().filter_map(|(id, step)| Some((*id, node_fault(editor, sheet, (*id, step), &fed)?))));
    faults
}

/// Reports the faults of every graph, and nodes and wires that are in none.
pub fn check(editor: Editor<'_>, library: &Library) -> Result {
    let (catalogue, mut checked) = (library.catalogue(editor)?, HashSet::new());
    for id in editor.descendants(None) {
        let Some(info) = editor.object(id).info() else { continue };
        let is_logic = info.type_id == WIRE || catalogue.get(&info.type_id).is_some();
        if is_logic && !info.parent.and_then(|parent| editor.type_of(parent)).is_some_and(|id| is_graph(&id)) {
            editor.report(
                Level::Warning,
                Some(id),
                format!("{} is outside any graph, so it never runs", caption(editor, id)),
            )?;
        }
        if !is_graph(&info.type_id) {
            continue;
        }
        // The instances of a prefab are alike until they have overrides, so one stands for the rest.
        let instance = editor
            .lineage(id)
            .filter(|_| info.part)
            .find_map(|id| Some(id).zip(editor.object(id).info().filter(|one| !one.part)));
        if instance.is_some_and(|(instance, about)| {
            let depth = editor.lineage(id).position(|one| one == instance);
            !about.overridden && !checked.insert((editor.object(instance).text(names::INSTANCE_OF), depth, id.serial()))
        }) {
            continue;
        }
        let sheet = Sheet::read(editor, &catalogue, id);
        for (object, fault) in find(editor, &sheet).into_iter().filter(|(_, fault)| fault.level > Level::Info) {
            let place = format!("{} in {}", caption(editor, object), caption(editor, id));
            editor.report(fault.level, Some(object), format!("{place}: {}", fault.message))?;
            if sheet.links.contains_key(&object) && !info.part {
                editor.offer_fix("Remove broken wires", REMOVE_BROKEN, &[("graph", id.into())])?;
            }
            editor.offer_fix("Show in the graph", "logic.edit", &[("id", object.into())])?;
        }
    }
    Ok(())
}
