//! The entry point that [`export_plugin!`](crate::export_plugin) writes.

use maquette_abi::{MQ_ABI_VERSION, MqContext, MqPlugin, MqStatus, MqText, MqTexts};

use super::{Added, Plugin};
use crate::call::answer;

/// Runs a plugin's `register` and hands the result to the editor.
///
/// # Safety
///
/// `ctx` must be the context of the plugin's `start`.
pub unsafe fn start(ctx: *mut MqContext, register: fn(&mut Plugin)) -> MqStatus {
    // SAFETY: promised by the caller.
    unsafe {
        answer(ctx, |ctx| {
            ctx.find_tables()?;
            crate::call::note_where_panics_happen();
            let mut plugin = Plugin { ctx: ctx.raw, added: Added::default() };
            register(&mut plugin);
            plugin.added.submit(ctx).map(|()| true)
        })
    }
}

/// Text that lasts as long as the library.
pub const fn text(text: &'static str) -> MqText {
    MqText { ptr: text.as_ptr().cast(), len: text.len() }
}

/// A plugin's descriptor, fit to be a static.
pub struct Descriptor(MqPlugin);

// SAFETY: it points only at constants.
unsafe impl Sync for Descriptor {}

impl Descriptor {
    /// The descriptor of a plugin built with this SDK.
    ///
    /// # Safety
    ///
    /// Each of `dependencies` must be from [`text`].
    pub const unsafe fn new(
        id: &'static str,
        version: &'static str,
        dependencies: &'static [MqText],
        start: unsafe extern "C" fn(*mut MqContext) -> MqStatus,
    ) -> Self {
        Self(MqPlugin {
            size: size_of::<MqPlugin>() as u32,
            abi_version: MQ_ABI_VERSION,
            id: text(id),
            version: text(version),
            dependencies: MqTexts { ptr: dependencies.as_ptr(), len: dependencies.len() },
            start: Some(start),
        })
    }

    /// What the entry point returns.
    pub const fn as_ptr(&'static self) -> *const MqPlugin {
        &self.0
    }
}
