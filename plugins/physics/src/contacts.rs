//! Which bodies are in which triggers.

use std::collections::BTreeSet;

use maquette_sdk::prelude::*;
use rapier3d::prelude::{QueryFilter, RigidBodyHandle};

use crate::bodies::Bodies;

/// Each trigger, with something that is in it.
#[derive(Default)]
pub struct Contacts(BTreeSet<(Id, Id)>);

impl Contacts {
    /// Tells logic what has left and entered since the last call.
    pub fn report(&mut self, editor: Editor<'_>, bodies: &Bodies, player: Option<(Id, RigidBodyHandle)>) -> Result {
        let world = &bodies.world;
        let (triggers, mut now) =
            (world.query_pipeline_with_filter(QueryFilter::new().exclude_solids()), BTreeSet::new());
        for (id, handle) in bodies.dynamic.iter().map(|(&id, &handle)| (id, handle)).chain(player) {
            for collider in world.bodies[handle].colliders().iter().map(|&collider| &world.colliders[collider]) {
                let touched = triggers.intersect_shape(*collider.position(), collider.shape());
                now.extend(touched.filter_map(|(trigger, _)| Some((*bodies.owners.get(&trigger)?, id))));
            }
        }
        let is_own = |trigger, id| editor.lineage(trigger).any(|one| one == id);
        now.retain(|&(trigger, id)| self.0.contains(&(trigger, id)) || !is_own(trigger, id));
        self.0.difference(&now).try_for_each(|&(trigger, id)| editor.report_contact(trigger, id, false))?;
        now.difference(&self.0).try_for_each(|&(trigger, id)| editor.report_contact(trigger, id, true))?;
        self.0 = now;
        Ok(())
    }
}
