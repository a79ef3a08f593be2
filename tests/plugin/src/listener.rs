//! A listener that repeats what it hears, and tries to edit an object named `Bait`.

use maquette_sdk::prelude::*;

pub fn register(plugin: &mut Plugin) {
    plugin.on_changes(|editor, changes| {
        let say = |news: String| editor.log(Level::Info, format!("heard {news}"));
        if changes.reset() {
            return say("reset".into());
        }
        changes.created().for_each(|id| say(format!("created {id}")));
        changes.deleted().for_each(|id| say(format!("deleted {id}")));
        changes.moved().for_each(|id| say(format!("moved {id}")));
        changes.changed().for_each(|(id, name)| say(format!("changed {id} {name}")));
        if changes.selection() {
            say(format!("selected {}", editor.selection().len()));
        }
        for bait in changes.created().map(|id| editor.object(id)).filter(|object| object.name() == "Bait") {
            if let Err(refusal) = bait.set(names::NAME, "Taken") {
                editor.log(Level::Info, refusal);
            }
        }
    });
}
