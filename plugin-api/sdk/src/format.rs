//! Declaring a file format.

use std::ffi::c_void;
use std::io;
use std::path::Path;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Names, catch, sized_array, slice, text};
use maquette_model::{Declaration, Property, Record, SceneSink, Text, Value};

use crate::call::{Context, answer, keep, kept, lend, tables};
use crate::{Error, Export, Result};

/// Few enough records to stay in the cache between being made and being handed over.
const BATCH: usize = 128;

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

/// A file being read, and the scene that it is becoming.
pub struct SceneReader<'a> {
    ctx: Context<'a>,
    path: &'a Path,
    bytes: &'a [u8],
    batch: Vec<Record>,
}

impl<'a> SceneReader<'a> {
    /// The file's absolute path. Asset paths in records are relative to its folder.
    pub fn path(&self) -> &'a Path {
        self.path
    }

    /// The file's contents.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Adds a type's defaults.
    pub fn declare(&mut self, declaration: &Declaration) -> Result {
        let arena = &mut Arena::default();
        // SAFETY: the context is valid, and the arena outlasts the call.
        self.ctx.done(unsafe { (tables().format.declare)(self.ctx.raw, &declaration.lend(arena)) })
    }

    /// Adds an object. Its parent may come later.
    pub fn add(&mut self, record: Record) -> Result {
        // Bulk data is handed over at once, so that only one blob at a time is held on both sides.
        let is_bulky = record.properties.iter().any(|(_, value)| matches!(value, Value::Blob(_)));
        self.batch.push(record);
        if self.batch.len() < BATCH && !is_bulky { Ok(()) } else { self.flush() }
    }

    /// Tells the designer of something in the file that was left out or guessed at.
    pub fn warn(&self, message: impl std::fmt::Display) {
        self.ctx.log(MQ_LEVEL_WARNING, &message.to_string());
    }

    fn flush(&mut self) -> Result {
        let taken = self.hand_over(&self.batch);
        self.batch.clear();
        taken
    }

    pub(crate) fn hand_over(&self, batch: &[Record]) -> Result {
        let mut arena = Arena::default();
        let (records, count) = arena.records(batch.iter());
        // SAFETY: the context is valid, and the batch and arena outlast the call.
        self.ctx.done(unsafe { (tables().format.add_records)(self.ctx.raw, records, count) })
    }
}

impl SceneSink for SceneReader<'_> {
    fn declare(&mut self, declaration: Declaration) -> Result<(), String> {
        Self::declare(self, &declaration).map_err(|error| error.to_string())
    }

    fn record(&mut self, record: Record) -> Result<(), String> {
        self.add(record).map_err(|error| error.to_string())
    }

    fn warn(&mut self, message: String) {
        Self::warn(self, message);
    }
}

/// A scene being written.
#[derive(Clone, Copy)]
pub struct SceneWriter<'a> {
    ctx: Context<'a>,
    path: &'a Path,
}

impl<'a> SceneWriter<'a> {
    /// The absolute path that the file will have. Asset paths in records are already relative to its folder.
    pub fn path(self) -> &'a Path {
        self.path
    }

    /// Where the file's bytes go. It is buffered.
    pub fn output(self) -> Output<'a> {
        Output(self.ctx)
    }

    /// Tells the designer of something that the format could not hold.
    pub fn warn(self, message: impl std::fmt::Display) {
        self.ctx.log(MQ_LEVEL_WARNING, &message.to_string());
    }

    /// The declarations of the types in use, sorted by id.
    pub fn declarations(self) -> Result<Vec<Declaration>> {
        unsafe extern "C" fn put(user: *mut c_void, declarations: *const MqDeclaration, count: usize) -> MqStatus {
            // SAFETY: `user` is the result below, and the editor promises the rest.
            unsafe {
                let copies = sized_array(declarations, count).map(|abi| Ok(Declaration::from_abi(&abi?)?));
                *user.cast::<Result<Vec<Declaration>>>() = copies.collect();
            }
            MQ_OK
        }
        let mut list: Result<Vec<Declaration>> = Ok(Vec::new());
        let sink = MqSceneSink { user: (&raw mut list).cast(), declarations: Some(put), records: None };
        // SAFETY: the context is valid, and the sink outlasts the call.
        self.ctx.done(unsafe { (tables().format.scene)(self.ctx.raw, sink) })?;
        list
    }

    /// Calls `visit` on each record, in order of id.
    pub fn records(self, mut visit: impl FnMut(&Record) -> Result) -> Result {
        struct Visit<'v> {
            visit: &'v mut dyn FnMut(&Record) -> Result,
            names: Names,
            outcome: Result<Result, String>,
        }
        unsafe extern "C" fn put(user: *mut c_void, records: *const MqRecord, count: usize) -> MqStatus {
            // SAFETY: `user` is the state below, and the editor promises the rest.
            unsafe {
                let Visit { visit, names, outcome } = &mut *user.cast::<Visit<'_>>();
                *outcome = catch(|| sized_array(records, count).try_for_each(|abi| visit(&names.record(&abi?)?)));
                if matches!(outcome, Ok(Ok(()))) { MQ_OK } else { MQ_FAILED }
            }
        }
        let mut state = Visit { visit: &mut visit, names: Names::default(), outcome: Ok(Ok(())) };
        let sink = MqSceneSink { user: (&raw mut state).cast(), declarations: None, records: Some(put) };
        // SAFETY: the context is valid, and the sink outlasts the call.
        let status = unsafe { (tables().format.scene)(self.ctx.raw, sink) };
        state.outcome.unwrap_or_else(|panic| std::panic::resume_unwind(Box::new(panic)))?;
        self.ctx.done(status)
    }
}

/// The bytes of a file being written.
pub struct Output<'a>(pub(crate) Context<'a>);

impl io::Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the context is valid.
        let status = unsafe { (tables().format.output)(self.0.raw, bytes.lend(&mut Arena::default())) };
        self.0.done(status).map(|()| bytes.len()).map_err(|error| io::Error::other(error.to_string()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

unsafe extern "C" fn read(user: *mut c_void, ctx: *mut MqContext, path: MqText, bytes: MqBytes) -> MqStatus {
    // SAFETY: `user` is from `submit`, and the editor promises the rest.
    unsafe {
        answer(ctx, |ctx| {
            let read = kept::<Hooks>(user).read.as_ref().ok_or_else(|| Error::new("this format cannot be read"))?;
            let (path, bytes) = (Path::new(text(path)?), slice(bytes.ptr, bytes.len)?);
            let mut reader = SceneReader { ctx, path, bytes, batch: Vec::with_capacity(BATCH) };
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
