//! Takes the nodes and actors from an editor plugin, by standing in for the editor while it starts.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::mem::offset_of;
use std::path::Path;

use maquette_abi::*;
use maquette_library::Descriptor;
use maquette_marshal::{catch, put_value, text};
use maquette_runtime::pack::{NodeType, abi};

use crate::{Fault, Result, Setup};

impl Setup {
    /// Adds the nodes and actors of a plugin's library, the same file that the editor loads. All else that the plugin
    /// adds is ignored, and the library stays loaded.
    ///
    /// # Safety
    ///
    /// This runs the library's code, which must keep to the plugin ABI.
    pub unsafe fn pack_library(self, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        // The system would look for a bare name in its own folders.
        let whole = dunce::canonicalize(path).map_err(|cause| Fault::Unreadable.of(path.display(), cause))?;
        // SAFETY: promised by the caller.
        let types = maquette_library::open(&whole).and_then(|plugin| unsafe { start(&plugin) });
        let added = types.and_then(|types| self.pack(types).map_err(|error| error.message));
        added.map_err(|cause| Fault::BadPack.of(path.display(), cause))
    }

    /// The same for a plugin that is linked into the game.
    ///
    /// # Safety
    ///
    /// Unless it is null, `plugin` must be what a plugin's entry point returns.
    pub unsafe fn pack_plugin(self, plugin: *const MqPlugin) -> Result<Self> {
        // SAFETY: promised by the caller.
        let types = unsafe { maquette_library::describe(plugin).and_then(|plugin| start(&plugin)) };
        self.pack(types.map_err(|cause| Fault::BadPack.of("a plugin", cause))?)
    }
}

/// The context of a plugin's `start`.
#[repr(C)]
struct Start {
    head: MqContext,
    types: RefCell<Vec<NodeType>>,
    failure: Cell<String>,
}

unsafe fn start(plugin: &Descriptor) -> std::result::Result<Vec<NodeType>, String> {
    let call = Start { head: MqContext { table }, types: RefCell::default(), failure: Cell::default() };
    // SAFETY: the caller promises the plugin, and the context outlasts the call.
    let status = unsafe { (plugin.start)(std::ptr::from_ref(&call).cast_mut().cast()) };
    match (call.types.take(), call.failure.take()) {
        (_, failure) if status < MQ_OK && failure.is_empty() => Err(format!("{} failed to start", plugin.id)),
        (_, failure) if status < MQ_OK => Err(format!("{} failed to start: {failure}", plugin.id)),
        (types, _) if types.is_empty() => Err(format!("{} has no node or actor, and no query", plugin.id)),
        (types, _) => Ok(types),
    }
}

unsafe fn serve(ctx: *mut MqContext, body: impl FnOnce(&Start) -> std::result::Result<(), String>) -> MqStatus {
    // SAFETY: every context that a plugin gets from here is the head of a `Start`.
    let Some(call) = (unsafe { ctx.cast::<Start>().as_ref() }) else { return MQ_MISUSE };
    catch(|| body(call)).flatten().map_err(|message| call.failure.set(message)).map_or(MQ_FAILED, |()| MQ_OK)
}

/// Every function of every table takes a context first and returns a status, and in C's convention the caller clears
/// up the other arguments. So one function can fill any slot, even of a table that has grown.
type Slot = unsafe extern "C" fn(*mut MqContext) -> MqStatus;

const SLOTS: usize = 256;

#[repr(C)]
struct Uniform {
    size: u32,
    slots: [Slot; SLOTS],
}

impl Uniform {
    const fn of(function: Slot) -> Self {
        Self { size: size_of::<Self>() as u32, slots: [function; SLOTS] }
    }

    const fn with(mut self, offset: usize, function: Slot) -> Self {
        self.slots[(offset - offset_of!(Self, slots)) / size_of::<Slot>()] = function;
        self
    }
}

static REFUSING: Uniform = Uniform::of(refuse);

static REGISTRY: Uniform = Uniform::of(ignore)
    .with(offset_of!(MqRegistryTable, project_folder), nothing)
    .with(offset_of!(MqRegistryTable, settings_folder), nothing)
    // SAFETY: the plugin calls this slot with the type that the function really has.
    .with(offset_of!(MqRegistryTable, add_pack), unsafe { std::mem::transmute::<AddPack, Slot>(add_pack) });

static LOG: MqLogTable = MqLogTable { size: size_of::<MqLogTable>() as u32, write, fail, failure };

unsafe extern "C" fn table(_: *mut MqContext, name: MqText) -> *const c_void {
    // SAFETY: the ABI promises the name.
    match unsafe { text(name) }.unwrap_or_default() {
        MqRegistryTable::NAME => std::ptr::from_ref(&REGISTRY).cast(),
        MqLogTable::NAME => std::ptr::from_ref(&LOG).cast(),
        // Plugins fetch all their tables as they start, and give up if one is missing.
        _ => std::ptr::from_ref(&REFUSING).cast(),
    }
}

type AddPack = unsafe extern "C" fn(*mut MqContext, *const MqPack) -> MqStatus;

unsafe extern "C" fn add_pack(ctx: *mut MqContext, pack: *const MqPack) -> MqStatus {
    // SAFETY: the ABI promises the context and the pack.
    unsafe {
        serve(ctx, |call| {
            call.types.borrow_mut().extend(abi::import(pack).map_err(|misuse| misuse.to_string())?);
            Ok(())
        })
    }
}

extern "C" fn ignore(_: *mut MqContext) -> MqStatus {
    MQ_OK
}

extern "C" fn nothing(_: *mut MqContext) -> MqStatus {
    MQ_NOTHING
}

unsafe extern "C" fn refuse(ctx: *mut MqContext) -> MqStatus {
    // SAFETY: the ABI promises the context.
    unsafe { serve(ctx, |_| Err("it asked for something that only the editor has".into())) }
}

/// A game has no console. What stops a plugin comes through `fail`.
extern "C" fn write(_: *mut MqContext, _: MqLevel, _: MqText) -> MqStatus {
    MQ_OK
}

unsafe extern "C" fn fail(ctx: *mut MqContext, message: MqText) -> MqStatus {
    // SAFETY: the ABI promises the context and the message.
    unsafe { serve(ctx, |_| Err(text(message).map_or_else(|misuse| misuse.to_string(), String::from))) }
}

unsafe extern "C" fn failure(ctx: *mut MqContext, sink: MqValueSink) -> MqStatus {
    // SAFETY: the ABI promises the context and the sink.
    unsafe {
        serve(ctx, |call| {
            let message = call.failure.take();
            put_value(sink, &message.as_str().into());
            call.failure.set(message);
            Ok(())
        })
    }
}
