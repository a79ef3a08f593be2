//! Starting an object's graphs and actors, and ending them with it.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use maquette_model::{Id, Value};
use maquette_pack::{Pins, Role, Wake, names};

use crate::Scene;
use crate::compile::Compiler;
use crate::instance::Place;
use crate::listeners::Channel;
use crate::tick::{Event, Task};

impl Scene {
    /// Makes the instances for some objects, and gives the wakes that start them. Those that are running already
    /// carry on where they can.
    pub(crate) fn load(&mut self, objects: &[Id]) -> Vec<Task> {
        let (world, catalogue) = (&self.store.world, &*self.catalogue);
        let (instances, shared_pins) = (&mut self.instances, &mut self.shared_pins);
        let (problems, running, added) = Default::default();
        let mut compiler = Compiler { world, catalogue, instances, shared_pins, problems, running, added };
        let (mut dropped, mut actor_pins) = (Vec::new(), HashMap::default());
        for record in objects.iter().filter_map(|&id| world.record(id)) {
            if let Some(old) = self.units.remove(&record.id) {
                compiler.running = old.identities.into_iter().zip(old.places).collect();
            }
            let runs = match record.type_id.as_str() {
                names::GRAPH => world.value(record, names::ENABLED) != Some(&Value::Bool(false)),
                names::TEST => self.options.test == Some(record.id),
                _ => false,
            };
            let mut unit = if runs { compiler.graph(record) } else { Default::default() };
            for (index, actor) in catalogue.actors().iter().enumerate() {
                let applies = match actor.role {
                    Role::ActorOfType => *record.type_id == *actor.id,
                    _ => world.value(record, &actor.id).is_some(),
                };
                if applies {
                    let pins = || Arc::new(Pins { inputs: actor.inputs.clone(), outputs: actor.outputs.clone() });
                    compiler.actor(&mut unit, actor, actor_pins.entry(index).or_insert_with(pins).clone(), record);
                }
            }
            dropped.extend(std::mem::take(&mut compiler.running).into_values());
            if !unit.places.is_empty() || !unit.called.is_empty() {
                self.units.insert(record.id, unit);
            }
        }
        let Compiler { problems, added, .. } = compiler;
        problems.into_iter().for_each(|(object, cause)| self.report(object, &cause));
        dropped.sort_unstable();
        for place in dropped {
            self.halt(place);
            self.instances.release(place);
        }
        let is_watched = |&place: &Place| self.instances[place].is_computed && self.instances[place].breakpoint;
        self.has_computed_breakpoint |= added.iter().any(is_watched);
        self.wakes_for_starters(added.into_iter(), Wake::Start).collect()
    }

    /// What has to happen for an object to be removed: contacts end, its behaviours hear of it, and it goes.
    pub(crate) fn farewells(&mut self, root: Id) -> Vec<Task> {
        let objects = self.store.subtree(root);
        let going: HashSet<Id> = objects.iter().copied().collect();
        let touches = |(trigger, other): &(Id, Id)| going.contains(trigger) || going.contains(other);
        let ended: Vec<(Id, Id)> = self.contacts.extract_if(.., touches).collect();
        let leaves = |(trigger, other)| self.bubble(trigger, Channel::Contacts, Wake::Leave { trigger, other });
        let places = objects.iter().filter_map(|id| self.units.get(id)).flat_map(|unit| &unit.places).copied();
        let wakes = ended.into_iter().flat_map(leaves).chain(self.wakes_for_starters(places, Wake::Remove));
        wakes.chain([Task::Delete(root)]).collect()
    }

    pub(crate) fn delete(&mut self, root: Id) {
        self.instances_of(root).into_iter().for_each(|place| self.halt(place));
        for id in self.store.subtree(root).into_iter().rev() {
            for place in self.units.remove(&id).into_iter().flat_map(|unit| unit.places) {
                self.halt(place);
                self.instances.release(place);
            }
            match self.store.delete(id) {
                Ok(()) => self.trace(format_args!("remove {id}")),
                Err(cause) => self.report(id, &cause),
            }
        }
    }

    /// The instances of a node: one, or one for each call if it is in a subgraph. Empty for any other object.
    pub(crate) fn instances_of(&self, node: Id) -> Vec<Place> {
        let record = self.store.world.record(node).filter(|record| self.catalogue.get(&record.type_id).is_some());
        let Some(graph) = record.and_then(|record| record.parent) else { return Vec::new() };
        let places = self.units_running(graph).flat_map(|unit| &unit.places).copied();
        places.filter(|&place| self.instances[place].node == node).collect()
    }

    /// A graph's unit, or for a subgraph all that might call it.
    pub(crate) fn units_running(&self, graph: Id) -> impl Iterator<Item = &crate::compile::Unit> {
        let is_subgraph = self.store.world.record(graph).is_some_and(|record| &*record.type_id == names::SUBGRAPH);
        self.units.get(&graph).into_iter().chain(is_subgraph.then(|| self.units.values()).into_iter().flatten())
    }

    fn wakes_for_starters(
        &self,
        places: impl Iterator<Item = Place>,
        wake: Wake<'static>,
    ) -> impl Iterator<Item = Task> {
        let starters = places.filter(|&place| self.instances[place].starts);
        starters.map(move |place| Task::Wake(self.instances.ticket(place), Event::Plain(wake)))
    }
}
