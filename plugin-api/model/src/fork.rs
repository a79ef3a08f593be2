//! A copy of a world for play, and the quick writes that play needs.

use foldhash::HashMap;

use crate::slots::Slot;
use crate::{EditError, Id, Key, Record, Value, World, names, prefab};

/// Where a world keeps an object, which saves looking it up. It is valid until the object is deleted.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Handle(Slot);

impl Handle {
    /// A small number that no other object has at the same time.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl World {
    /// A copy with every prefab unpacked: parts are ordinary objects with the same ids, and references go straight
    /// to them.
    pub fn fork(&self) -> Self {
        let mut fork = Self { parts: Default::default(), ..self.clone() };
        if self.instances().next().is_none() {
            return fork;
        }
        fork.slots = self.slots.stored_only();
        let mut moved: HashMap<Slot, Slot> = HashMap::default();
        for part in self.records().filter(|record| self.is_part(record.id)) {
            let slot = fork.slots.add(part.clone(), false);
            moved.extend(fork.index.insert(part.id, slot).map(|old| (old, slot)));
        }
        fork.children.values_mut().flatten().for_each(|slot| *slot = moved.get(slot).copied().unwrap_or(*slot));
        for record in fork.slots.iter_mut() {
            record.properties.retain(|name, _| &*name != names::INSTANCE_OF && prefab::overridden(&name).is_none());
            record.properties.replace_leaves(&mut |value| match value {
                Value::Object(Some(path)) if !path.parts().is_empty() => Some(path.target().into()),
                _ => None,
            });
        }
        fork
    }

    /// Where the object with this id is.
    #[inline]
    pub fn handle(&self, id: Id) -> Option<Handle> {
        self.index.get(id).map(Handle)
    }

    /// The object at a valid handle.
    #[inline]
    pub fn at(&self, handle: Handle) -> &Record {
        self.slots.get(handle.0)
    }

    /// In a [fork](Self::fork), swaps `value` with one of the same kind that the record already stores, and gives the
    /// property's key. `None` if it stores no such value, which leaves `value` as it was.
    #[inline]
    pub fn exchange(&mut self, handle: Handle, name: &str, value: &mut Value) -> Result<Option<Key>, EditError> {
        debug_assert!(self.instances().next().is_none(), "parts would not follow the write");
        value.validate().map_err(|cause| EditError::BadValue { name: name.into(), cause })?;
        let entry = self.slots.get_mut(handle.0).properties.entry_mut(name);
        Ok(entry.filter(|(_, old)| old.kind() == value.kind()).map(|(key, old)| {
            std::mem::swap(old, value);
            *key
        }))
    }
}
