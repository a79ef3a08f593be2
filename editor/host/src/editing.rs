//! Changing the document, and passing on what has changed.

use maquette_document::{Change, Changes, Document, GestureId, Savepoint};
use maquette_model::{IdSource, World};

use crate::{Error, Host, Result};

impl Host {
    /// Changes the document directly, past the objects' types. `change` must not call the host.
    pub fn edit<T>(&self, change: impl FnOnce(&mut Document) -> T) -> T {
        let (result, changes, file_changes, wants_prefabs) = {
            let mut document = self.document.borrow_mut();
            let result = change(&mut document);
            (result, document.take_changes(), document.take_file_changes(), document.world().wanted_prefab().is_some())
        };
        for change in changes {
            if let Change::Deleted(id) | Change::Property(id, _) = change {
                let closed = self.caches.borrow_mut().remove(&id);
                drop(closed);
            }
            self.note_tweak(change);
            self.note_ties(change);
            self.revise(change);
            self.unheard.borrow_mut().add(change);
            self.unshown.borrow_mut().add(change);
        }
        for change in file_changes {
            self.console.report(self.replay_file_change(&change));
        }
        if wants_prefabs {
            self.supply_prefabs();
        }
        result
    }

    /// Runs `body` with `world` as the open scene, which is all that types' functions can see, and gives it back.
    /// No borrow of the document may be held. Reading a prefab may come here, to migrate it.
    pub(crate) fn visit<T>(&self, world: World, body: impl FnOnce() -> T) -> (T, World) {
        let open = self.document.replace(Document::new(world, IdSource::random()));
        let aside = (self.caches.take(), self.unheard.take(), self.unshown.take(), self.elsewhere.replace(true));
        let (revisions, untied) = (self.revisions.take(), self.untied.take());
        // Even after a panic the designer's scene must be back, or the next save would write this one over it.
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(body));
        self.revisions.replace(revisions);
        self.untied.replace(untied);
        drop((self.caches.replace(aside.0), self.unheard.replace(aside.1), self.unshown.replace(aside.2)));
        self.elsewhere.set(aside.3);
        let world = self.document.replace(open).into_world();
        (result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)), world)
    }

    /// Runs `body` as one undo step, and rolls all of it back if it fails.
    pub fn transact<T>(&self, label: &str, body: impl FnOnce() -> Result<T>) -> Result<T> {
        let savepoint = self.edit(|document| document.begin(label));
        self.conclude(savepoint, body)
    }

    /// Runs `body` as part of a gesture. False, with `body` not run, if the gesture is over.
    pub fn update_gesture(&self, gesture: GestureId, body: impl FnOnce() -> Result) -> Result<bool> {
        let savepoint = self.edit(|document| document.resume_gesture(gesture));
        Ok(savepoint.map(|savepoint| self.conclude(savepoint, body)).transpose()?.is_some())
    }

    /// Commits or cancels a gesture. False if it was already over.
    pub fn end_gesture(&self, gesture: GestureId, commit: bool) -> bool {
        self.edit(|document| document.gesture() == Some(gesture) && document.finish_gesture(commit))
    }

    /// Fails inside a transaction. `refusal` says what cannot be done there.
    pub(crate) fn require_between_edits(&self, refusal: &str) -> Result {
        match self.document().in_transaction() {
            true => Err(Error::refused(format!("{refusal} in the middle of an edit"))),
            false => Ok(()),
        }
    }

    /// A panic of our own inside a transaction must not leave it open, or nothing after it would be committed.
    fn conclude<T>(&self, savepoint: Savepoint, body: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = maquette_marshal::catch(body)
            .unwrap_or_else(|panic| Err(Error::refused(format!("the edit was rolled back: {panic}"))));
        self.edit(|document| if result.is_ok() { document.commit(savepoint) } else { document.rollback(savepoint) });
        result
    }

    /// Destroys every EditorObject's cache. Each is made again when it is next needed.
    pub fn close_caches(&self) {
        drop(self.caches.take());
    }

    /// Tells the stage and the listeners to read everything again.
    pub(crate) fn refresh_everything(&self) {
        self.close_caches();
        self.revisions.take();
        self.untied.take();
        self.unheard.replace(Changes::everything());
        self.unshown.replace(Changes::everything());
    }
}
