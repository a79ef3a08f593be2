//! Watching a graph while it runs, and tweaking it.

use std::collections::BTreeMap;

use maquette_model::{Id, Value};
use maquette_pack::{Outcome, names};

use crate::{Activity, Scene};

impl Scene {
    /// The last use of each wire of a graph that has been used. For a subgraph, it is the last by any call.
    pub fn activity(&self, graph: Id) -> Vec<Activity> {
        let mut latest = BTreeMap::new();
        for one in self.units_running(graph).flat_map(|unit| &unit.wires).filter(|one| one.graph == graph) {
            let (used, value) = if one.is_flow {
                (self.instances.outlet(one.socket).used, None)
            } else {
                let inlet = &self.instances[one.socket.place].inlets[one.socket.pin as usize];
                (inlet.used, Some(inlet.source.map_or(&inlet.constant, |source| &self.instances.outlet(source).value)))
            };
            let known = latest.entry(one.wire).or_insert(((0, 0), None));
            if (used, one.socket.place) > known.0 {
                *known = ((used, one.socket.place), value);
            }
        }
        let activity = |(wire, ((used, _), value)): (Id, ((u64, _), Option<&Value>))| {
            Some(Activity { wire, tick: used.checked_sub(1)?, value: value.cloned() })
        };
        latest.into_iter().filter_map(activity).collect()
    }

    /// Writes a property. If it is a node's, the running node follows.
    pub(crate) fn write_from_outside(&mut self, object: Id, property: &str, value: Value) -> Outcome {
        let handle = self.world().handle(object).ok_or_else(|| format!("object {object} is not in the game"))?;
        self.write(handle, property, value.clone(), false)?;
        for place in self.instances_of(object) {
            let instance = &mut self.instances[place];
            let owner = instance.owner();
            if property == names::BREAKPOINT {
                instance.breakpoint = value == Value::Bool(true);
                self.has_computed_breakpoint |= instance.is_computed;
            } else if let Some(inlet) = instance.inlets.iter_mut().find(|inlet| &*inlet.name == property) {
                inlet.hold(Some(&value), owner)?;
            }
        }
        let record = self.world().at(handle);
        let units = record.parent.filter(|_| &*record.type_id == names::CALL).map(|graph| self.units_running(graph));
        let arguments = units.into_iter().flatten().flat_map(|unit| &unit.arguments);
        let fed: Vec<_> =
            arguments.filter(|(call, pin, _)| *call == object && &**pin == property).map(|one| one.2).collect();
        for socket in fed {
            let instance = &mut self.instances[socket.place];
            instance.inlets[socket.pin as usize].hold(Some(&value), instance.owner.map(|(owner, _)| owner))?;
        }
        Ok(())
    }
}
