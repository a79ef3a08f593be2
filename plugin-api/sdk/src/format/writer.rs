//! Taking a scene's records from the editor, and giving it the bytes of their file.

use std::ffi::c_void;
use std::io;
use std::path::Path;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Names, catch, sized_array};
use maquette_model::{Declaration, Record};

use crate::Result;
use crate::call::{Context, tables};

/// A scene being written.
#[derive(Clone, Copy)]
pub struct SceneWriter<'a> {
    pub(super) ctx: Context<'a>,
    pub(super) path: &'a Path,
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
            last: Option<Record>,
            outcome: Result<Result, String>,
        }
        unsafe extern "C" fn put(user: *mut c_void, records: *const MqRecord, count: usize) -> MqStatus {
            // SAFETY: `user` is the state below, and the editor promises the rest.
            unsafe {
                let Visit { visit, names, last, outcome } = &mut *user.cast::<Visit<'_>>();
                let mut take = |abi: &MqRecord| match last {
                    Some(copy) => names.record_over(copy, abi).map(|()| visit(copy))?,
                    None => visit(last.insert(names.record(abi)?)),
                };
                *outcome = catch(|| sized_array(records, count).try_for_each(|abi| take(&abi?)));
                if matches!(outcome, Ok(Ok(()))) { MQ_OK } else { MQ_FAILED }
            }
        }
        let mut state = Visit { visit: &mut visit, names: Names::default(), last: None, outcome: Ok(Ok(())) };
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
