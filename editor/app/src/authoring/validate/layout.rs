//! Looks at a plugin's structs as it hands them over. An editor would pad a short one with zeroes and say nothing.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::offset_of;
use std::path::Path;

use maquette_abi::*;
use maquette_host::{Error, Result};
use maquette_marshal::{FromAbi, sized, text};
use maquette_model::Text;
use object::Object;

const ENTRY: &str = "maquette_plugin";

pub fn descriptor(library: &Path) -> Result<String> {
    let plugin = open(library)?;
    // SAFETY: the ABI promises the descriptor's texts.
    let (id, version, dependencies) =
        unsafe { (text(plugin.id)?, text(plugin.version)?, Vec::<Text>::from_abi(&plugin.dependencies)?) };
    if id.contains(|letter: char| letter.is_whitespace() || letter.is_control()) {
        return Err(Error::refused(format!("the id {id:?} has a space or a control character")));
    }
    if dependencies.iter().any(|dependency| dependency.is_empty() || dependency == id) {
        return Err(Error::refused("a dependency is empty, or is the plugin itself"));
    }
    let after = if dependencies.is_empty() { String::new() } else { format!(", after {}", dependencies.join(", ")) };
    Ok(format!("{id} {version}, for ABI version {MQ_ABI_VERSION}{after}"))
}

pub fn table_sizes(library: &Path) -> Result<String> {
    let Survey { structs, faults, .. } = survey(library)?;
    match faults.into_iter().next() {
        Some(fault) => Err(Error::refused(fault)),
        None => Ok(format!("structs handed over at start: {structs}")),
    }
}

/// What a plugin's `start` handed over.
#[derive(Default)]
pub struct Survey {
    structs: usize,
    faults: Vec<String>,
    /// The ids of its types and components.
    pub types: Vec<Text>,
    /// The abilities that any of those says it has.
    pub abilities: Vec<Text>,
}

/// Starts a plugin against tables that do nothing. It may keep them, so this library must never be started again.
pub fn survey(library: &Path) -> Result<Survey> {
    let mut context = Context { head: MqContext { table }, survey: RefCell::default() };
    if let Some(start) = open(library)?.start {
        // SAFETY: the context outlasts the call. Whether it starts is for a real editor to say, in another check.
        unsafe { start((&raw mut context).cast()) };
    }
    Ok(context.survey.take())
}

/// The descriptor, once the editor has accepted it and its size is known to be right.
fn open(library: &Path) -> Result<MqPlugin> {
    maquette_host::check_library(library).map_err(|error| match error {
        Error::File { cause, .. } => Error::refused(cause),
        other => other,
    })?;
    let bytes = std::fs::read(library).map_err(Error::refused)?;
    let exports = object::File::parse(&*bytes).and_then(|file| file.exports()).map_err(Error::refused)?;
    let names = exports.iter().filter_map(|export| std::str::from_utf8(export.name()).ok());
    // Mach-O puts an underscore before each name.
    let entries: Vec<&str> =
        names.map(|name| name.strip_prefix('_').unwrap_or(name)).filter(|name| name.starts_with(ENTRY)).collect();
    let [entry] = entries[..] else {
        return Err(Error::refused(format!("it must export one entry point, and has {}", entries.join(" and "))));
    };
    // SAFETY: the author asked for this library to be run, and the ABI fixes the entry's type. It is never unloaded.
    unsafe {
        let library = std::mem::ManuallyDrop::new(libloading::Library::new(library).map_err(Error::refused)?);
        let entry = library.get::<unsafe extern "C" fn() -> *const MqPlugin>(entry).map_err(Error::refused)?;
        measure(entry()).map_err(Error::refused)
    }
}

/// A struct that starts with its size.
trait Grows: Copy {
    const NAME: &str;
    /// Its size in the first header, which no later one has less than.
    const FIRST_SIZE: usize;
}

macro_rules! first_ended_with {
    ($($name:ident . $field:ident : $kind:ty,)*) => {$(
        impl Grows for $name {
            const NAME: &str = stringify!($name);
            const FIRST_SIZE: usize = offset_of!($name, $field) + size_of::<$kind>();
        }
    )*};
}

first_ended_with! {
    MqCheck.run: MqCallback,
    MqCommand.needs: MqText,
    MqFormat.for_type: MqText,
    MqListener.changed: fn(),
    MqLoader.asset_kind: MqText,
    MqNodeType.grant_count: usize,
    MqPack.type_count: usize,
    MqPin.repeat: MqText,
    MqPlugin.start: fn(),
    MqProperty.shown_for: MqTexts,
    MqPropertyEditor.edit: fn(),
    MqSystem.recorded: fn(),
    MqTool.options: MqCallback,
    MqType.cast: fn(),
    MqWindow.draw: MqCallback,
}

/// A copy of a struct, if its size is one that some header up to ours could have given it.
///
/// # Safety
///
/// As for [`sized`].
unsafe fn measure<T: Grows>(abi: *const T) -> Result<T, String> {
    let (name, expected) = (T::NAME, size_of::<T>());
    // SAFETY: promised by the caller.
    let size = unsafe { abi.cast::<u32>().as_ref() }.ok_or_else(|| format!("a pointer to an {name} is null"))?;
    let size = *size as usize;
    if !(T::FIRST_SIZE..=expected).contains(&size) || !size.is_multiple_of(align_of::<T>()) {
        let newer = if size > expected { ", unless its header is newer than this editor" } else { "" };
        return Err(format!("an {name} has a `size` of {size}. It must be sizeof({name}), which is {expected}{newer}"));
    }
    // SAFETY: as above.
    unsafe { sized(abi) }.map_err(|misuse| misuse.to_string())
}

#[repr(C)]
struct Context {
    head: MqContext,
    survey: RefCell<Survey>,
}

/// Has `look` examine a struct, and notes its fault if it has one.
unsafe fn note(ctx: *mut MqContext, look: impl FnOnce(&mut Survey) -> Result<(), String>) -> MqStatus {
    // SAFETY: the only context that the plugin has is the head of a `Context`.
    let Some(context) = (unsafe { ctx.cast::<Context>().as_ref() }) else { return MQ_MISUSE };
    let survey = &mut *context.survey.borrow_mut();
    survey.structs += 1;
    let fault = look(survey).err();
    survey.faults.extend(fault);
    MQ_OK
}

unsafe extern "C" fn add<T: Grows>(ctx: *mut MqContext, abi: *const T) -> MqStatus {
    // SAFETY: the ABI promises the context and the struct.
    unsafe { note(ctx, |_| measure(abi).map(drop)) }
}

unsafe extern "C" fn add_type(ctx: *mut MqContext, abi: *const MqType) -> MqStatus {
    // SAFETY: the ABI promises the context, the struct and what it points at.
    unsafe {
        note(ctx, |survey| {
            let abi = measure(abi)?;
            let id = Text::from_abi(&abi.id).map_err(|misuse| misuse.to_string())?;
            survey.types.push(id.clone());
            survey.abilities.extend(Vec::from_abi(&abi.abilities).map_err(|misuse| format!("{id}: {misuse}"))?);
            let mut stride = 0;
            for index in 0..abi.property_count {
                let place = |fault| format!("{id}, property {index}: {fault}");
                let size = measure(abi.properties.byte_add(index * stride)).map_err(place)?.size as usize;
                if index > 0 && size != stride {
                    return Err(place(format!("its `size` is {size}, and the first's is {stride}")));
                }
                stride = size;
                survey.structs += 1;
            }
            Ok(())
        })
    }
}

unsafe extern "C" fn add_pack(ctx: *mut MqContext, abi: *const MqPack) -> MqStatus {
    /// Measures each struct of an array, whose stride is the size of the first.
    unsafe fn each<T: Grows>(first: *const T, count: usize) -> Result<Vec<T>, String> {
        // SAFETY: the ABI promises the array, and `measure` has refused a null one before its size is read.
        let nth = |index| unsafe {
            measure(first).and_then(|_| measure(first.byte_add(index * *first.cast::<u32>() as usize)))
        };
        (0..count).map(nth).collect()
    }
    // SAFETY: the ABI promises the context, the struct and what it points at.
    unsafe {
        note(ctx, |_| {
            let pack = measure(abi)?;
            for node in each(pack.types, pack.type_count)? {
                let pins = [each(node.inputs, node.input_count)?, each(node.outputs, node.output_count)?].concat();
                pins.iter().try_for_each(|pin| measure(pin.property).map(drop))?;
            }
            Ok(())
        })
    }
}

extern "C" fn nothing<T>(_: *mut MqContext, _: T) -> MqStatus {
    MQ_NOTHING
}

extern "C" fn accept<T>(_: *mut MqContext, _: T) -> MqStatus {
    MQ_OK
}

static REGISTRY: MqRegistryTable = MqRegistryTable {
    size: size_of::<MqRegistryTable>() as u32,
    add_type,
    add_command: add,
    add_window: add,
    add_tool: add,
    add_format: add,
    add_loader: add,
    add_listener: add,
    add_check: add,
    add_component: add_type,
    add_property_editor: add,
    add_setting: add,
    project_folder: nothing,
    restart_on_change: accept,
    on_stop: accept,
    settings_folder: nothing,
    add_system: add,
    add_pack,
};

/// Stands for every other table. Each of their functions gives a status, and in C the caller clears the arguments away.
#[repr(C)]
struct Inert {
    size: u32,
    functions: [extern "C" fn(*mut MqContext, usize) -> MqStatus; 256],
}

static INERT: Inert = Inert { size: size_of::<Inert>() as u32, functions: [nothing; 256] };

unsafe extern "C" fn table(_: *mut MqContext, name: MqText) -> *const c_void {
    // SAFETY: the ABI promises the name.
    let is_registry = unsafe { text(name) } == Ok(MqRegistryTable::NAME);
    if is_registry { (&raw const REGISTRY).cast() } else { (&raw const INERT).cast() }
}
