//! Finding the few objects of a large scene that adopting it must look at, as they are read.
//!
//! Each record is in the cache then, and the thread is not the window's.

use foldhash::HashMap;
use maquette_model::{Id, Key, Property, Record, component};

use super::adopt::misfit;
use crate::Host;

/// Catches the objects that have a component, or a value that their type cannot use as it is.
#[derive(Clone)]
pub(crate) struct Sieve {
    plugin_revision: u64,
    declared: HashMap<Key, Vec<Property>>,
    caught: Vec<Id>,
}

impl Sieve {
    pub(crate) fn of(host: &Host) -> Self {
        let declared = host.types().iter().map(|one| (one.id, one.properties.clone())).collect();
        Self { plugin_revision: host.plugin_revision(), declared, caught: Vec::new() }
    }

    pub(crate) fn sift(&mut self, record: &Record) {
        let declared = self.declared.get(&record.type_id).map_or(&[][..], Vec::as_slice);
        if component::of(record).next().is_some()
            || record.properties.iter().any(|(name, value)| misfit(declared, name, value).is_some())
        {
            self.caught.push(record.id);
        }
    }

    /// `None` if the plugins have changed since it was made.
    pub(crate) fn caught(self, host: &Host) -> Option<Vec<Id>> {
        (self.plugin_revision == host.plugin_revision()).then_some(self.caught)
    }
}
