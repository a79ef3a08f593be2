//! Finding the few objects of a large scene that adopting it must look at, on the thread that read it.

use foldhash::HashMap;
use maquette_model::{Id, Key, Property, Record, World, component};

use crate::Host;
use crate::objects::adopt::misfit;

/// What the running types declare.
pub(crate) struct Sieve {
    plugin_revision: u64,
    declared: HashMap<Key, Vec<Property>>,
}

/// The objects that have a component, or a value that their type cannot use as it is.
pub(crate) struct Sifted {
    plugin_revision: u64,
    suspects: Vec<Id>,
}

impl Sieve {
    pub(crate) fn of(host: &Host) -> Self {
        let declared = host.types().iter().map(|one| (one.id, one.properties.clone())).collect();
        Self { plugin_revision: host.plugin_revision(), declared }
    }

    pub(crate) fn sift(&self, world: &World) -> Sifted {
        let is_suspect = |record: &&Record| {
            let declared = self.declared.get(&record.type_id).map_or(&[][..], Vec::as_slice);
            component::of(record).next().is_some()
                || record.properties.iter().any(|(name, value)| misfit(declared, name, value).is_some())
        };
        let suspects = world.records().filter(is_suspect).map(|record| record.id).collect();
        Sifted { plugin_revision: self.plugin_revision, suspects }
    }
}

impl Sifted {
    /// `None` if the plugins have changed since.
    pub(crate) fn suspects(self, host: &Host) -> Option<Vec<Id>> {
        (self.plugin_revision == host.plugin_revision()).then_some(self.suspects)
    }
}
