//! What follows an edit: the journal, and then the listeners.

#![allow(unsafe_code)]

use std::cell::Ref;

use maquette_abi::*;
use maquette_document::Changes;
use maquette_marshal::{Arena, Lend};
use maquette_model::Id;

use crate::call::Call;
use crate::{Host, Result};

impl Host {
    /// Finishes what the last frame or call began, and says whether anything changed.
    ///
    /// It fails only if the journal cannot be written, in which case the edits stand but would not survive a crash.
    pub fn tick(&self) -> Result<bool> {
        self.catch_up();
        let ended = self.poll_tasks();
        let journalled = self.write_journal();
        let changes = self.unheard.take();
        let heard = self.follow_game(&changes);
        self.announce(&changes);
        let arrived = self.receive_models();
        journalled.map(|()| ended || arrived || heard || !changes.is_empty())
    }

    /// What has changed since the last [`tick`](Self::tick).
    pub fn changes_since_tick(&self) -> Ref<'_, Changes> {
        self.unheard.borrow()
    }

    /// Reloads what has changed on disk, and brings the scene into line with the plugins that are now running.
    pub fn catch_up(&self) {
        self.follow_disk();
        // A plugin can panic anywhere, on any thread. Here its objects become placeholders, and its dependents stop.
        if self.running.get() != self.count_running() {
            self.stop_dependents();
        }
        if self.adopted_revision.get() != self.plugin_revision() && self.is_in_scenes_project() {
            self.console.report(self.stop_play());
            self.adopted_revision.set(self.plugin_revision());
            self.console.report(self.readopt());
            self.forget_models_of_old_loaders();
            self.reload_prefabs();
            self.refresh_everything();
        }
    }

    fn announce(&self, changes: &Changes) {
        if changes.is_empty() {
            return;
        }
        let listeners = self.registry.borrow().listeners.clone();
        with_lent_changes(changes, |abi| {
            for listener in listeners.iter().filter(|listener| listener.plugin.is_running()) {
                let Some(hear) = listener.abi.changed else { continue };
                let call = Call::reading(self, &listener.plugin);
                // SAFETY: the function is the plugin's, and `abi` outlasts the call.
                self.console.report(call.invoke(|ctx| unsafe { hear(listener.abi.user, ctx, abi) }));
            }
        });
    }
}

pub(crate) fn with_lent_changes<T>(changes: &Changes, body: impl FnOnce(&MqChanges) -> T) -> T {
    let arena = &mut Arena::default();
    let mut lend = |ids: &mut dyn Iterator<Item = Id>| ids.collect::<Vec<Id>>().lend(arena);
    let (created, deleted) = (lend(&mut changes.created.iter().copied()), lend(&mut changes.deleted.iter().copied()));
    let moved = lend(&mut changes.moved());
    let change = |(id, name): (Id, Option<maquette_model::Key>)| MqChange {
        id: Some(id).lend(arena),
        name: name.map_or("", |name| name.as_str()).lend(arena),
    };
    let changed: Vec<MqChange> = changes.changed().map(change).collect();
    body(&MqChanges {
        size: size_of::<MqChanges>() as u32,
        flags: (u32::from(changes.reset) * MQ_CHANGES_RESET) | (u32::from(changes.selection) * MQ_CHANGES_SELECTION),
        created,
        deleted,
        moved,
        changed: changed.as_ptr(),
        changed_count: changed.len(),
    })
}
