//! Taking a designer's edits into a scene that is running, without resetting what they do not touch.

use std::collections::BTreeSet;

use maquette_model::{Id, Key, Op, Record, World};
use maquette_pack::{Outcome, Topic, names};

use crate::Scene;
use crate::listeners::Channel;
use crate::tick::Task;

/// What is left to do once a batch's records are in place.
#[derive(Default)]
struct Aftermath {
    /// The graphs, subgraphs and actors' objects to compile again, in the order that they start in.
    stale: Vec<Id>,
    written: BTreeSet<(Id, Key)>,
    /// These go last, with their farewells, once no graph has them as its owner.
    doomed: Vec<Id>,
}

fn is_graph(world: &World, id: Id) -> bool {
    world.record(id).is_some_and(|record| [names::GRAPH, names::SUBGRAPH, names::TEST].contains(&&*record.type_id))
}

impl Scene {
    /// Makes some edits as one, between ticks. Deleting takes all that is inside, and an edit to an object that logic
    /// has removed changes only what is spawned from it. One that cannot be made is a problem.
    ///
    /// A graph that is touched is compiled again, and its nodes keep their state. With
    /// [`Options::editable`](crate::Options::editable), one restarts if an input or a pose that it started from is
    /// edited. Edits are not recorded.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Op>) {
        if self.stopped_at().is_some() {
            return self.report(None, "a scene cannot be edited while it is stopped at a node");
        }
        let mut aftermath = Aftermath::default();
        for edit in edits {
            let id = edit.id();
            self.forget_problems(id);
            self.store.edit_original(&edit);
            if let Err(cause) = self.take_edit(edit, &mut aftermath) {
                self.report(id, &format!("an edit was dropped: {cause}"));
            }
        }
        let Aftermath { mut stale, written, doomed } = aftermath;
        stale.extend(self.halt_unsettled(&written));
        let mut seen = BTreeSet::new();
        stale.retain(|&id| seen.insert(id));
        if stale.iter().any(|&id| !self.units.contains_key(&id) && self.may_be_called(id)) {
            let callers = self.units.iter().filter(|(_, unit)| unit.called.iter().any(|called| seen.contains(called)));
            let callers: BTreeSet<Id> = callers.map(|(id, _)| *id).collect();
            stale.extend(callers.difference(&seen));
        }
        let starts = self.load(&stale);
        self.agenda.extend(doomed.into_iter().map(Task::Remove).chain(starts));
        self.work();
    }

    fn may_be_called(&self, id: Id) -> bool {
        self.world().record(id).is_none_or(|record| &*record.type_id == names::SUBGRAPH)
    }

    fn take_edit(&mut self, edit: Op, aftermath: &mut Aftermath) -> Outcome {
        let id = edit.id();
        let known = self.world().record(id).map(|record| record.parent);
        let graph = known.flatten().filter(|&parent| is_graph(self.world(), parent));
        let is_gone = |scene: &Self, parent: Option<Id>| parent.is_some_and(|parent| !scene.world().contains(parent));
        match edit {
            Op::Create(record) if known.is_some() => {
                let Record { parent, order, properties, .. } = *record;
                let set =
                    |(name, value): (Key, &maquette_model::Value)| Op::Set { id, name, value: Some(value.clone()) };
                let mut edits = [Op::Move { id, parent, order }].into_iter().chain(properties.iter().map(set));
                return edits.try_for_each(|edit| self.take_edit(edit, aftermath));
            }
            Op::Create(record) if is_gone(self, record.parent) => return Ok(()),
            Op::Create(record) => self.store.edit(Op::Create(record))?,
            _ if known.is_none() => return Ok(()),
            Op::Move { parent, .. } if is_gone(self, parent) => aftermath.doomed.push(id),
            // A wire has to go before its graph is compiled, since another may be taking its place.
            Op::Delete(_) if graph.is_some() || self.may_be_called(id) => self.delete(id),
            Op::Delete(_) => {
                aftermath.doomed.push(id);
                return Ok(());
            }
            Op::Set { name, .. } if &*name == names::AT && graph.is_some() => return self.store.edit(edit),
            Op::Set { name, .. } => {
                self.store.edit(edit)?;
                aftermath.written.insert((id, name));
                self.follow_set(id, name);
            }
            Op::Move { .. } => self.store.edit(edit)?,
            Op::Retype { .. } => {
                self.instances_of(id).into_iter().for_each(|place| self.halt(place));
                self.store.edit(edit)?;
            }
        }
        let parent = self.world().record(id).and_then(|record| record.parent);
        let now = parent.filter(|&parent| is_graph(self.world(), parent));
        aftermath.stale.extend(graph.into_iter().chain(now).chain([id]));
        Ok(())
    }

    /// Halts what took this input in as it started, so that it is made afresh. A new name is a new address.
    fn follow_set(&mut self, id: Id, name: Key) {
        let actors = self.units.get(&id).into_iter().flat_map(|unit| &unit.places).copied();
        let places: Vec<_> =
            actors.filter(|&place| self.instances[place].node == id).chain(self.instances_of(id)).collect();
        for place in places {
            if self.instances[place].inlets.iter().any(|inlet| inlet.name == name && inlet.read_at_start) {
                self.halt(place);
            }
        }
        if &*name == maquette_model::names::NAME {
            let inboxes: Vec<_> = self.listeners.of(Channel::Owner(id)).collect();
            inboxes.into_iter().for_each(|place| self.listen(place, Topic::Inbox, true));
        }
    }
}
