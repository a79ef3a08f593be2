//! One call into a plugin: the context that it is given, and what that context allows.

#![allow(unsafe_code)]

use std::any::Any;
use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::Arc;

use maquette_abi::*;
use maquette_marshal::{Misuse, catch};

use crate::{Error, Host, Plugin, Result, tables};

/// What an `MqContext` points at.
#[repr(C)]
pub struct Call<'a> {
    head: MqContext,
    pub(crate) plugin: &'a Arc<Plugin>,
    /// `None` on a worker thread.
    host: Option<&'a Host>,
    may_edit: bool,
    /// What the callback is for, which decides the tables that it may use.
    scope: &'a dyn Any,
    /// Takes the plugin's warnings, when they are about a file.
    pub(crate) warnings: Option<&'a RefCell<Vec<String>>>,
    /// Of the task that the call is part of.
    pub(crate) progress: Option<&'a crate::tasks::Progress>,
    pub(crate) failure: RefCell<String>,
}

impl<'a> Call<'a> {
    /// A call that cannot reach the open scene, and so may be on any thread.
    pub(crate) fn detached(plugin: &'a Arc<Plugin>, warnings: &'a RefCell<Vec<String>>) -> Self {
        Self { warnings: Some(warnings), ..Self::new(plugin, None, false) }
    }

    /// Makes it part of a task's work.
    pub(crate) fn reporting(self, progress: Option<&'a crate::tasks::Progress>) -> Self {
        Self { progress, ..self }
    }

    /// A call that may read the scene.
    pub(crate) fn reading(host: &'a Host, plugin: &'a Arc<Plugin>) -> Self {
        Self::new(plugin, Some(host), false)
    }

    /// A call that may also change it.
    pub fn editing(host: &'a Host, plugin: &'a Arc<Plugin>) -> Self {
        Self::new(plugin, Some(host), true)
    }

    fn new(plugin: &'a Arc<Plugin>, host: Option<&'a Host>, may_edit: bool) -> Self {
        Self {
            head: MqContext { table },
            plugin,
            host,
            may_edit,
            scope: &(),
            warnings: None,
            progress: None,
            failure: RefCell::default(),
        }
    }

    /// A call to the same plugin, with the same rights, in another scope.
    pub fn within<'b>(&'b self, scope: &'b dyn Any) -> Call<'b> {
        Call {
            scope,
            warnings: self.warnings,
            progress: self.progress,
            ..Call::new(self.plugin, self.host, self.may_edit)
        }
    }

    /// The scope, if it is a `T`. Otherwise the plugin has used a table where it may not.
    pub fn scope<T: Any>(&self) -> Result<&'a T> {
        Ok(self.scope.downcast_ref().ok_or(Misuse("this function is not for this callback"))?)
    }

    /// The host, for reading.
    #[inline]
    pub fn host(&self) -> Result<&'a Host> {
        Ok(self.host.ok_or(Misuse("formats, loaders and tasks cannot reach the open scene"))?)
    }

    /// The host, for changing the scene.
    pub(crate) fn editor(&self) -> Result<&'a Host> {
        if self.may_edit { self.host() } else { Err(Misuse("this callback may not edit the scene").into()) }
    }

    /// Calls the plugin: true for `MQ_OK` and false for `MQ_NOTHING`. A plugin that has panicked is not called, and
    /// one that panics during the call, however deep inside it, fails it.
    #[inline]
    pub fn invoke(&self, function: impl FnOnce(*mut MqContext) -> MqStatus) -> Result<bool> {
        self.plugin.require_running()?;
        let _admitted = if self.host.is_none() { Some(self.plugin.admit_thread()?) } else { None };
        let status = self.plugin.note.blame(|| function(std::ptr::from_ref(self).cast_mut().cast()));
        if status == MQ_PANICKED {
            self.plugin.stop(format!("it panicked: {}", self.failure.take()));
        }
        self.plugin.require_running()?;
        if status >= MQ_OK {
            return Ok(status == MQ_OK);
        }
        Err(Error::Refused(match self.failure.take() {
            message if message.is_empty() => format!("the plugin {} failed, and gave no reason", self.plugin.id),
            message => message,
        }))
    }

    /// Runs a callback that the plugin has handed over.
    ///
    /// # Safety
    ///
    /// The callback must be this plugin's, and still valid.
    pub unsafe fn run(&self, callback: MqCallback) -> Result<bool> {
        let function = callback.call.ok_or(Misuse("a callback has no function"))?;
        // SAFETY: promised by the caller.
        self.invoke(|ctx| unsafe { function(callback.user, ctx) })
    }
}

/// Runs the editor's side of a function in a table. `Ok(false)` is `MQ_NOTHING`, and nothing unwinds.
///
/// # Safety
///
/// Unless it is null, `ctx` must be the context of a callback that is running on this thread.
#[inline]
pub unsafe fn serve(ctx: *mut MqContext, body: impl FnOnce(&Call<'_>) -> Result<bool>) -> MqStatus {
    // SAFETY: every context is the head of a `Call`, which the caller promises is alive.
    let Some(call) = (unsafe { ctx.cast::<Call<'_>>().as_ref() }) else { return MQ_MISUSE };
    let (status, message) = match catch(|| body(call)) {
        Ok(Ok(true)) => return MQ_OK,
        Ok(Ok(false)) => return MQ_NOTHING,
        Ok(Err(error @ Error::Misuse(_))) => (MQ_MISUSE, format!("{}: {error}", call.plugin.id)),
        Ok(Err(error)) => (MQ_FAILED, error.to_string()),
        Err(panic) => (MQ_FAILED, format!("the editor could not serve {}: {panic}", call.plugin.id)),
    };
    call.failure.replace(message);
    status
}

/// Writes to an out-parameter, unless it is null.
///
/// # Safety
///
/// Unless it is null, `out` must be valid.
pub unsafe fn put_out<T>(out: *mut T, value: T) {
    if !out.is_null() {
        // SAFETY: promised by the caller.
        unsafe { out.write(value) }
    }
}

/// Defines a static table, each of whose functions is `serve` around a block that gives a `Result<bool>`.
///
/// The blocks are unsafe ones: they may rely on the ABI's promise that a plugin's pointers are valid for the call.
#[macro_export]
macro_rules! table {
    ($(#[$doc:meta])* $vis:vis static $name:ident: $table:ident {
        $(fn $function:ident($call:ident $(, $argument:ident: $kind:ty)* $(,)?) $body:block)*
    }) => {
        $(#[$doc])*
        $vis static $name: $table = $table {
            size: size_of::<$table>() as u32,
            $($function: {
                unsafe extern "C" fn function(ctx: *mut MqContext $(, $argument: $kind)*) -> MqStatus {
                    // SAFETY: the ABI promises the context and the arguments.
                    unsafe { $crate::call::serve(ctx, |$call| $body) }
                }
                function
            },)*
        };
    };
}

unsafe extern "C" fn table(ctx: *mut MqContext, name: MqText) -> *const c_void {
    // SAFETY: the ABI promises the context and the name.
    let (call, name) = unsafe { (ctx.cast::<Call<'_>>().as_ref(), maquette_marshal::text(name).unwrap_or_default()) };
    let ui = || Some(std::ptr::from_ref(call?.host?.options.ui_table?).cast()).filter(|_| name == MqUiTable::NAME);
    let graph =
        || Some(std::ptr::from_ref(call?.host?.options.graph_table?).cast()).filter(|_| name == MqGraphTable::NAME);
    tables::find(name).or_else(ui).or_else(graph).unwrap_or(std::ptr::null())
}
