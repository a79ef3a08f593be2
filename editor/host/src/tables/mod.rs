//! The editor's side of each table in the ABI.

#![allow(unsafe_code)]

mod blob;
mod canvas;
mod draw;
mod edit;
mod editor;
mod format;
mod loader;
mod log;
mod objects;
mod play;
mod project;
mod registry;
mod rig;
mod space;
mod task;
mod tool;

use std::ffi::c_void;

use maquette_abi::{MQ_SPACE_LOCAL, MQ_SPACE_WORLD, MqId, MqSpace, Table};
use maquette_marshal::Misuse;
use maquette_model::{Id, Space};

pub(crate) use format::{Reading, Writing};
pub(crate) use space::lend_hit;

/// The table with this name.
pub(crate) fn find(name: &str) -> Option<*const c_void> {
    fn entry<T: Table>(table: &'static T) -> (&'static str, *const c_void) {
        (T::NAME, std::ptr::from_ref(table).cast())
    }
    let tables = [
        entry(&objects::TABLE),
        entry(&blob::TABLE),
        entry(&canvas::TABLE),
        entry(&draw::TABLE),
        entry(&edit::TABLE),
        entry(&editor::TABLE),
        entry(&crate::export::TABLE),
        entry(&format::TABLE),
        entry(&loader::TABLE),
        entry(&log::TABLE),
        entry(&crate::plugins::packs::TABLE),
        entry(&registry::TABLE),
        entry(&rig::TABLE),
        entry(&play::TABLE),
        entry(&project::TABLE),
        entry(&space::TABLE),
        entry(&task::TABLE),
        entry(&tool::TABLE),
    ];
    tables.into_iter().find_map(|(known, table)| (known == name).then_some(table))
}

fn optional(id: MqId) -> Option<Id> {
    Id::new(id.run, id.serial)
}

fn space_of(space: MqSpace) -> Result<Space, Misuse> {
    match space {
        MQ_SPACE_LOCAL => Ok(Space::Local),
        MQ_SPACE_WORLD => Ok(Space::World),
        _ => Err(Misuse("there is no such space")),
    }
}

/// A few numbers that were passed by address.
///
/// # Safety
///
/// Unless it is null, `numbers` must be valid for `N` of them.
unsafe fn array<const N: usize>(numbers: *const f64) -> Result<[f64; N], Misuse> {
    // SAFETY: promised by the caller.
    unsafe { maquette_marshal::slice(numbers.cast::<[f64; N]>(), 1) }.map(|arrays| arrays[0])
}
