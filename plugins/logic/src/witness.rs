//! What play has done to objects' properties. Some, such as a door's `open`, exist nowhere else.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use maquette_sdk::pack::Objects;
use maquette_sdk::prelude::*;

use crate::library::Library;
use crate::sheet::Sheet;
use crate::types::is_graph;

/// Bounds on what is looked at and kept, for a scene with very many graphs or spawned objects.
const GRAPHS: usize = 200;
const OBJECTS: usize = 10_000;

struct Sighting {
    value: Value,
    /// The tick at which it last changed, counted over every play.
    changed: Option<u64>,
}

#[derive(Default)]
pub struct Witness {
    seen: RefCell<BTreeMap<Id, BTreeMap<Text, Sighting>>>,
    ticks: Cell<u64>,
    /// The tick at which the last play began.
    began: Cell<u64>,
}

impl Witness {
    /// Takes note of a tick, if someone is watching it.
    pub fn watch(&self, editor: Editor<'_>, library: &Library, changes: Changes<'_>) -> Result {
        if !editor.play_status().is_some_and(|status| status.watched) {
            return Ok(());
        }
        let now = self.ticks.get() + 1;
        self.ticks.set(now);
        if changes.reset() {
            self.began.set(now);
        } else if now == self.began.get() + 1 {
            // Nodes have started by now, and what they gave their objects then is in no list of changes.
            let catalogue = library.catalogue(editor)?;
            let graphs = library.all(editor, is_graph).into_iter().take(GRAPHS);
            let subjects = graphs.map(|graph| Sheet::read(editor, &catalogue, graph)).flat_map(|sheet| {
                sheet.steps.values().filter_map(|step| step.subject()).chain(sheet.owner).collect::<Vec<_>>()
            });
            for id in subjects.collect::<BTreeSet<Id>>() {
                let added = editor.object(id).properties().into_iter().filter(|info| info.custom);
                added.for_each(|info| self.note(editor, id, &info.property.name, None));
            }
        }
        let is_pose = |name| [names::POSITION, names::ROTATION, names::SCALE].contains(&name);
        changes
            .changed()
            .filter(|(_, name)| !is_pose(name))
            .for_each(|(id, name)| self.note(editor, id, name, Some(now)));
        Ok(())
    }

    fn note(&self, editor: Editor<'_>, id: Id, name: &str, changed: Option<u64>) {
        let is_plain = |value: &Value| matches!(value.kind(), Kind::Bool | Kind::Int | Kind::Number | Kind::Text);
        let Some(value) = editor.property(id, name).filter(is_plain) else { return };
        let mut seen = self.seen.borrow_mut();
        if seen.len() < OBJECTS || seen.contains_key(&id) {
            seen.entry(id).or_default().insert(name.into(), Sighting { value, changed });
        }
    }

    /// The properties that an object has been seen with, and the last value of each.
    pub fn values(&self, id: Id) -> Vec<(Text, Value)> {
        let seen = self.seen.borrow();
        seen.get(&id).into_iter().flatten().map(|(name, one)| (name.clone(), one.value.clone())).collect()
    }

    /// What the last play achieved: of the properties that it left changed, the last yes or no, or else the last of any
    /// kind. One that was still changing at the end, as a clock is, would not be the same in a replay.
    pub fn outcome(&self, editor: Editor<'_>, suits: impl Fn(Id) -> bool) -> Option<(Id, Text, Value)> {
        let seen = self.seen.borrow();
        let objects = seen.iter().filter(|(id, _)| editor.type_of(**id).is_some() && suits(**id));
        let all = objects.flat_map(|(id, properties)| properties.iter().map(|(name, one)| (*id, name, one)));
        let is_outcome = |(id, name, one): &(Id, &Text, &Sighting)| {
            one.changed.is_some_and(|tick| (self.began.get()..self.ticks.get()).contains(&tick))
                && one.value != editor.property(*id, name).unwrap_or_else(|| one.value.kind().blank())
        };
        let last = all.filter(is_outcome).max_by_key(|(.., one)| (one.value.kind() == Kind::Bool, one.changed));
        last.map(|(id, name, one)| (id, name.clone(), one.value.clone()))
    }
}
