//! Declaring a file format.

mod read_ahead;
mod reader;
mod writer;

use std::ffi::c_void;
use std::path::Path;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, slice, text};
use maquette_model::{Property, Text};

use crate::call::{Context, answer, keep, kept, lend, tables};
use crate::{Error, Export, Result};
pub use reader::SceneReader;
pub use writer::{Output, SceneWriter};

type Read = dyn Fn(&mut SceneReader<'_>) -> Result + Send + Sync;
type Write = dyn Fn(SceneWriter<'_>) -> Result + Send + Sync;
type Exporter = dyn Fn(Export<'_>) -> Result + Send + Sync;

#[derive(Default)]
struct Hooks {
    read: Option<Box<Read>>,
    write: Option<Box<Write>>,
    export: Option<Box<Exporter>>,
}

/// A file format being declared. Its functions run on any thread, and cannot reach the open scene.
pub struct Format {
    id: Text,
    label: Text,
    endings: Vec<Text>,
    flags: u32,
    options: Vec<Property>,
    for_type: Text,
    hooks: Hooks,
}

impl Format {
    pub(crate) fn new(id: &str, label: &str, endings: &[&str]) -> Self {
        let endings = endings.iter().map(Text::new).collect();
        let (options, for_type, hooks) = Default::default();
        Self { id: id.into(), label: label.into(), endings, flags: 0, options, for_type, hooks }
    }

    /// Says that what it writes reads back exactly, so that a scene can be saved in it. Without this, a file opens
    /// as an untitled import.
    pub fn lossless(&mut self) -> &mut Self {
        self.flags |= MQ_FORMAT_LOSSLESS;
        self
    }

    /// Has it offered first for a new file.
    pub fn usual(&mut self) -> &mut Self {
        self.flags |= MQ_FORMAT_USUAL;
        self
    }

    /// Says that its exporter needs only the objects' values, so that nothing is asked what it looks like.
    pub fn values_only(&mut self) -> &mut Self {
        self.flags |= MQ_FORMAT_VALUES_ONLY;
        self
    }

    /// Says that its files are for another editor, so that a copy keeps editor-only objects and values.
    pub fn for_editors(&mut self) -> &mut Self {
        self.flags |= MQ_FORMAT_FOR_EDITORS;
        self
    }

    /// Says that its exporter writes again what its reader has read, so that a merge of its files may be written in it.
    pub fn writes_back(&mut self) -> &mut Self {
        self.flags |= MQ_FORMAT_WRITES_BACK;
        self
    }

    /// Names the type of object that it exists to write. Among formats with the same ending, it is then the first
    /// choice for exporting a scene that has such an object, and the last for any other.
    pub fn for_type(&mut self, type_id: &str) -> &mut Self {
        self.for_type = type_id.into();
        self
    }

    /// Turns a file into records. An error should name the place in the file; the editor adds the file's name.
    pub fn read(&mut self, read: impl Fn(&mut SceneReader<'_>) -> Result + Send + Sync + 'static) -> &mut Self {
        self.hooks.read = Some(Box::new(read));
        self
    }

    /// Turns a scene into bytes. The editor puts them in place only if this succeeds.
    pub fn write(&mut self, write: impl Fn(SceneWriter<'_>) -> Result + Send + Sync + 'static) -> &mut Self {
        self.hooks.write = Some(Box::new(write));
        self
    }

    /// Writes a scene for a game, with prefabs expanded and what it draws listed. Exports use it in place of `write`.
    pub fn export(&mut self, export: impl Fn(Export<'_>) -> Result + Send + Sync + 'static) -> &mut Self {
        self.hooks.export = Some(Box::new(export));
        self
    }

    /// Adds something that an export target may set. The editor checks its kind, range and choices.
    pub fn option(&mut self, option: Property) -> &mut Self {
        self.options.push(option);
        self
    }

    pub(crate) fn submit(self, ctx: Context<'_>) -> Result {
        let arena = &mut Arena::default();
        let options: Vec<MqProperty> = self.options.iter().map(|option| option.lend(arena)).collect();
        let abi = MqFormat {
            size: size_of::<MqFormat>() as u32,
            flags: self.flags,
            id: lend(&self.id),
            label: lend(&self.label),
            endings: self.endings.lend(arena),
            read: self.hooks.read.is_some().then_some(read),
            write: self.hooks.write.is_some().then_some(write),
            export_scene: self.hooks.export.is_some().then_some(export),
            options: options.as_ptr(),
            option_count: options.len(),
            for_type: lend(&self.for_type),
            user: keep(self.hooks),
        };
        // SAFETY: the context is valid, and all that `abi` borrows outlasts the call.
        ctx.done(unsafe { (tables().registry.add_format)(ctx.raw, &abi) })
    }
}

unsafe extern "C" fn read(user: *mut c_void, ctx: *mut MqContext, path: MqText, bytes: MqBytes) -> MqStatus {
    // SAFETY: `user` is from `submit`, and the editor promises the rest.
    unsafe {
        answer(ctx, |ctx| {
            let read = kept::<Hooks>(user).read.as_ref().ok_or_else(|| Error::new("this format cannot be read"))?;
            let (path, bytes) = (Path::new(text(path)?), slice(bytes.ptr, bytes.len)?);
            let mut reader = SceneReader::new(ctx, path, bytes);
            read(&mut reader)?;
            reader.flush().map(|()| true)
        })
    }
}

unsafe extern "C" fn write(user: *mut c_void, ctx: *mut MqContext, path: MqText) -> MqStatus {
    // SAFETY: as above.
    unsafe {
        answer(ctx, |ctx| {
            let write =
                kept::<Hooks>(user).write.as_ref().ok_or_else(|| Error::new("this format cannot be written"))?;
            write(SceneWriter { ctx, path: Path::new(text(path)?) }).map(|()| true)
        })
    }
}

unsafe extern "C" fn export(user: *mut c_void, ctx: *mut MqContext, path: MqText) -> MqStatus {
    // SAFETY: as above.
    unsafe {
        answer(ctx, |ctx| {
            let export =
                kept::<Hooks>(user).export.as_ref().ok_or_else(|| Error::new("this format has no exporter"))?;
            export(Export { ctx, path: Path::new(text(path)?) }).map(|()| true)
        })
    }
}
