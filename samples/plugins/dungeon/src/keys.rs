//! A check: every lock needs a key that can be reached. It runs in the Problems window and in `maquette check`.

use maquette_sdk::prelude::*;

use crate::lock;

pub fn register(plugin: &mut Plugin) {
    plugin.check("dungeon.keys", |editor| {
        let objects = editor.descendants(None).into_iter().map(|id| editor.object(id));
        for locked in objects.filter(|object| object.has_component(lock::COMPONENT)) {
            let key = locked.get::<Id>(lock::KEY);
            let mut holders = std::iter::successors(key, |&id| editor.object(id).info()?.parent);
            if key.is_none() {
                editor.report(Level::Warning, Some(locked.id()), "its lock has no key")?;
            } else if holders.any(|holder| holder == locked.id()) {
                editor.report(Level::Error, Some(locked.id()), "its key is locked inside it")?;
            }
        }
        Ok(())
    });
}
