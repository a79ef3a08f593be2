//! What the designer changes while playing. The game feels it at once, and the scene gets it only if it is kept.

use maquette_document::{Change, Changes, Document};
use maquette_model::{EditError, Op, Value, names};
use maquette_runtime::Input;

use crate::{Error, Host, Level, Result};

#[derive(Default)]
pub(super) struct Tweaks {
    /// What logic has yet to hear.
    unsent: Changes,
    /// What has not been kept. It outlasts play, so that stopping loses nothing.
    unkept: Vec<Op>,
    /// The serial of the scene that `unkept` is for, and whether it is from a play that has ended.
    origin: (u64, bool),
}

impl Host {
    /// Hears of each change to the open scene.
    pub(crate) fn note_tweak(&self, change: Change) {
        if self.is_playing() && !self.play.mirroring.get() && !self.elsewhere.get() {
            self.play.tweaks.borrow_mut().unsent.add(change);
            self.play.stirred.borrow_mut().add(change);
        }
    }

    /// Takes the fork's steps, in the journal's stead.
    pub(crate) fn gather_tweaks(&self) {
        let (steps, origin) = (self.edit(Document::take_committed), (self.scene_serial(), false));
        let tweaks = &mut *self.play.tweaks.borrow_mut();
        if !steps.is_empty() && std::mem::replace(&mut tweaks.origin, origin) != origin {
            tweaks.unkept.clear();
        }
        tweaks.unkept.extend(steps.into_iter().flatten());
    }

    /// Passes the designer's changes on to logic, which knows nothing of objects that were added since it began.
    pub(crate) fn send_tweaks(&self) {
        let (unsent, document) = (std::mem::take(&mut self.play.tweaks.borrow_mut().unsent), self.document());
        let world = document.world();
        let values =
            unsent.changed().filter_map(|(id, name)| Some((id, name?, world.value(world.record(id)?, &name?)?)));
        for (id, name, value) in values {
            let sent = self.with_scene(|scene| scene.world().contains(id).then(|| scene.set(id, &name, value.clone())));
            sent.flatten().map(|sent| self.console.report(sent));
        }
        self.with_scene(|scene| unsent.deleted.iter().for_each(|&id| scene.input(Input::Remove(id))));
    }

    /// Respells the changes that have yet to be kept, if they are for the scene with this serial.
    pub(crate) fn respell_tweaks(&self, scene: u64, mut replace: impl FnMut(&Value) -> Option<Value>) {
        let tweaks = &mut *self.play.tweaks.borrow_mut();
        if tweaks.origin.0 == scene {
            tweaks.unkept.iter_mut().for_each(|op| op.replace_leaves(&mut replace));
        }
    }

    pub(super) fn has_tweaks(&self) -> bool {
        let tweaks = self.play.tweaks.borrow();
        tweaks.origin.0 == self.scene_serial() && !tweaks.unkept.is_empty()
    }

    pub(super) fn offer_tweaks(&self) {
        self.play.tweaks.borrow_mut().unsent = Changes::default();
        if self.has_tweaks() && !std::mem::replace(&mut self.play.tweaks.borrow_mut().origin.1, true) {
            let advice = "What you changed while playing is not in the scene. Play > Keep changes brings it in";
            self.console.write(Level::Warning, advice);
        }
    }

    pub(super) fn keep_tweaks(&self) -> Result {
        if self.is_playing() {
            self.edit(|document| document.finish_gesture(true));
            self.gather_tweaks();
        }
        if !self.has_tweaks() {
            return Err(Error::refused("nothing was changed while playing"));
        }
        let ops = std::mem::take(&mut self.play.tweaks.borrow_mut().unkept);
        self.keep("Keep changes from play", ops)
    }

    /// Keeps where the game has put the selection, as when props are left to fall into a heap.
    pub(super) fn keep_poses(&self) -> Result {
        let document = self.document();
        let (world, mut ops) = (document.world(), Vec::new());
        for record in document.selection().iter().filter_map(|&id| world.record(id)) {
            let values = [names::POSITION, names::ROTATION].map(|name| (name, world.value(record, name).cloned()));
            let own = values.into_iter().filter(|(_, value)| value.is_some());
            ops.extend(own.map(|(name, value)| Op::Set { id: record.id, name: name.into(), value }));
        }
        drop(document);
        self.keep("Keep poses from play", ops)
    }

    /// Makes one undo step in the designer's scene, and journals it.
    fn keep(&self, label: &str, ops: Vec<Op>) -> Result {
        self.require_between_edits("changes cannot be kept")?;
        let fork = self.play.edited.take().map(|edited| self.document.replace(edited));
        let is_refused = |document: &mut Document, op| replay(document, op).is_err();
        let refused = self.edit(|document| {
            let savepoint = document.begin(label);
            let refused = ops.into_iter().filter(|op| is_refused(document, op.clone())).count();
            document.commit(savepoint);
            refused
        });
        let journalled = self.write_journal();
        self.play.edited.replace(fork.map(|fork| self.document.replace(fork)));
        self.refresh_everything();
        if refused > 0 {
            let cause = "they are to objects that only the game had, or move the parts of a prefab";
            self.console.write(Level::Warning, format!("{refused} of the changes were not kept: {cause}"));
        }
        journalled
    }
}

/// In the fork a prefab's part was an ordinary object. Here a change to one is an override.
fn replay(document: &mut Document, op: Op) -> Result<(), EditError> {
    match op {
        Op::Set { id, name, value } => {
            let world = document.world();
            let value = value.or_else(|| world.default_of(world.record(id)?, &name).cloned());
            document.store(id, name, value)
        }
        Op::Delete(id) => document.delete(&[id]),
        other => document.apply("Keep", [other]),
    }
}
