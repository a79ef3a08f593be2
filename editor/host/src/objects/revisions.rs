//! Numbers that change with an object or anything inside it, by which plugins know when to read it again.

use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashMap;
use maquette_document::Change;
use maquette_model::Id;

use crate::Host;

/// Only the objects that have been asked about are followed.
#[derive(Default)]
pub(crate) struct Revisions {
    current: HashMap<Id, u64>,
    /// The followed objects that each object is, or was inside when they were last asked about.
    holders: HashMap<Id, Vec<Id>>,
}

impl Host {
    pub(crate) fn revision(&self, id: Id) -> Option<u64> {
        // Shared by every host, as a plugin's library is.
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let (document, Revisions { current, holders }) = (self.document(), &mut *self.revisions.borrow_mut());
        document.world().record(id)?;
        Some(*current.entry(id).or_insert_with(|| {
            for member in document.world().descendants(Some(id)).map(|record| record.id).chain([id]) {
                let known = holders.entry(member).or_default();
                known.extend((!known.contains(&id)).then_some(id));
            }
            NEXT.fetch_add(1, Ordering::Relaxed)
        }))
    }

    /// Ends the revisions that a change touches, and has whatever is drawn from them described again.
    pub(crate) fn revise(&self, change: Change) {
        let Revisions { current, holders } = &mut *self.revisions.borrow_mut();
        let touched = match change {
            _ if current.is_empty() => return,
            Change::Created(id) | Change::Moved(id) => {
                [Some(id), self.document().world().record(id).and_then(|record| record.parent)]
            }
            Change::Deleted(id) | Change::Property(id, _) => [Some(id), None],
            Change::Selection => return,
        };
        for holder in touched.into_iter().flatten().filter_map(|id| holders.remove(&id)).flatten() {
            if current.remove(&holder).is_some() && self.document().world().contains(holder) {
                self.unshown.borrow_mut().add(Change::Property(holder, None));
            }
        }
    }
}
