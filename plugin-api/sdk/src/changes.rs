//! Hearing what has changed.

use std::cell::RefCell;
use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::{Misuse, sized, slice, text};
use maquette_model::Id;

use crate::call::{Context, answer, exclusive, keep, kept, tables};
use crate::{Editor, Result};

/// All that has happened to the scene since the last call, whatever the cause, with each thing listed once.
#[derive(Clone, Copy)]
pub struct Changes<'a> {
    flags: u32,
    created: &'a [MqId],
    deleted: &'a [MqId],
    moved: &'a [MqId],
    changed: &'a [MqChange],
}

fn ids(ids: &[MqId]) -> impl Iterator<Item = Id> {
    ids.iter().filter_map(|id| Id::new(id.run, id.serial))
}

impl<'a> Changes<'a> {
    /// Another scene is open, or types have come or gone: read everything again. The lists are empty.
    pub fn reset(self) -> bool {
        self.flags & MQ_CHANGES_RESET != 0
    }

    /// Whether the selection may be different.
    pub fn selection(self) -> bool {
        self.flags & (MQ_CHANGES_SELECTION | MQ_CHANGES_RESET) != 0
    }

    /// Whether the tree may have a different shape.
    pub fn tree(self) -> bool {
        self.reset() || !(self.created.is_empty() && self.deleted.is_empty() && self.moved.is_empty())
    }

    /// The objects that are new.
    pub fn created(self) -> impl Iterator<Item = Id> + 'a {
        ids(self.created)
    }

    /// The objects that are gone.
    pub fn deleted(self) -> impl Iterator<Item = Id> + 'a {
        ids(self.deleted)
    }

    /// The objects with a new parent or a new place among their siblings.
    pub fn moved(self) -> impl Iterator<Item = Id> + 'a {
        ids(self.moved)
    }

    /// Each property that changed, as its object and name. An empty name means that any may have.
    pub fn changed(self) -> impl Iterator<Item = (Id, &'a str)> {
        // SAFETY: the editor promises the names for the call, which `'a` is within.
        let name = |change: &MqChange| unsafe { text(change.name) }.ok();
        self.changed.iter().filter_map(move |change| Id::new(change.id.run, change.id.serial).zip(name(change)))
    }

    pub(crate) unsafe fn new(abi: MqChanges) -> Result<Self, Misuse> {
        // SAFETY: promised by the editor, for the call.
        unsafe {
            Ok(Self {
                flags: abi.flags,
                created: slice(abi.created.ptr, abi.created.len)?,
                deleted: slice(abi.deleted.ptr, abi.deleted.len)?,
                moved: slice(abi.moved.ptr, abi.moved.len)?,
                changed: slice(abi.changed, abi.changed_count)?,
            })
        }
    }
}

pub(crate) type Listener = Box<dyn FnMut(Editor<'_>, Changes<'_>)>;

pub(crate) fn submit(ctx: Context<'_>, listener: Listener) -> Result {
    unsafe extern "C" fn changed(user: *mut c_void, ctx: *mut MqContext, changes: *const MqChanges) -> MqStatus {
        // SAFETY: `user` is from below, and the editor promises the rest.
        unsafe {
            answer(ctx, |ctx| {
                exclusive(kept::<RefCell<Listener>>(user))?(Editor(ctx), Changes::new(sized(changes)?)?);
                Ok(true)
            })
        }
    }
    let size = size_of::<MqListener>() as u32;
    let abi = MqListener { size, user: keep(RefCell::new(listener)), changed: Some(changed) };
    // SAFETY: the context is valid.
    ctx.done(unsafe { (tables().registry.add_listener)(ctx.raw, &abi) })
}
