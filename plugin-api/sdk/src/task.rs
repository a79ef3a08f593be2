//! Long work in the background.

use std::cell::Cell;
use std::ffi::c_void;

use maquette_abi::*;

use crate::call::{Context, answer, lend};
use crate::{Editor, Error, Result};

/// How a task's work tells the status bar where it is, and hears that it has been cancelled.
pub struct Progress<'a>(Context<'a>);

impl Progress<'_> {
    /// Says how far the work is, from 0 to 1, and what it is at. It fails once the task has been cancelled, so that `?`
    /// ends the work.
    pub fn report(&self, fraction: f64, note: &str) -> Result {
        // SAFETY: the context is valid.
        let status = unsafe { (self.0.table::<MqTaskTable>()?.progress)(self.0.raw, fraction, lend(note)) };
        self.0.check(status)?.then_some(()).ok_or_else(|| Error::new("it was cancelled"))
    }

    /// The same, for work that cannot tell how much is left.
    pub fn note(&self, note: &str) -> Result {
        self.report(-1.0, note)
    }
}

type Work<T> = Box<dyn FnOnce(&Progress<'_>) -> Result<T> + Send>;
type Finish<T> = Box<dyn FnOnce(Editor<'_>, T) -> Result>;

/// The editor calls its functions one after another, and only `work` away from the main thread.
struct Task<T> {
    work: Cell<Option<Work<T>>>,
    output: Cell<Option<T>>,
    finish: Cell<Option<Finish<T>>>,
}

impl Editor<'_> {
    /// Runs `work` on another thread, with its progress and a cancel button in the status bar. If it succeeds, `finish`
    /// gets its output on the main thread, and may edit the scene as one undo step called `label`.
    ///
    /// With no window both run at once, before this returns.
    ///
    /// ```
    /// # use maquette_sdk::prelude::*;
    /// fn count_sheep(editor: Editor<'_>, _: &Value) -> Result {
    ///     editor.start_task(
    ///         "Counting sheep",
    ///         |progress| (0..100).try_for_each(|sheep| progress.report(f64::from(sheep) / 100.0, "")).map(|()| 100),
    ///         |editor, sheep| editor.set_setting("farm.sheep", f64::from(sheep)),
    ///     )
    /// }
    /// ```
    pub fn start_task<T: Send + 'static>(
        self,
        label: &str,
        work: impl FnOnce(&Progress<'_>) -> Result<T> + Send + 'static,
        finish: impl FnOnce(Editor<'_>, T) -> Result + 'static,
    ) -> Result {
        let table = self.0.table::<MqTaskTable>()?;
        let task: Task<T> = Task {
            work: Cell::new(Some(Box::new(work))),
            output: Cell::new(None),
            finish: Cell::new(Some(Box::new(finish))),
        };
        let abi = MqTask {
            size: size_of::<MqTask>() as u32,
            label: lend(label),
            user: Box::into_raw(Box::new(task)).cast(),
            work: Some(run_work::<T>),
            finish: Some(run_finish::<T>),
            release: Some(release::<T>),
        };
        // SAFETY: the context is valid, and `user` lasts until `release`.
        self.0.done(unsafe { (table.start)(self.0.raw, &abi) })
    }
}

unsafe extern "C" fn run_work<T>(user: *mut c_void, ctx: *mut MqContext) -> MqStatus {
    // SAFETY: `user` is from `start_task`, and the editor promises the context.
    unsafe {
        let task = &*user.cast::<Task<T>>();
        answer(ctx, |ctx| {
            task.output.set(task.work.take().map(|work| work(&Progress(ctx))).transpose()?);
            Ok(true)
        })
    }
}

unsafe extern "C" fn run_finish<T>(user: *mut c_void, ctx: *mut MqContext) -> MqStatus {
    // SAFETY: as above.
    unsafe {
        let task = &*user.cast::<Task<T>>();
        answer(ctx, |ctx| {
            let ready = task.finish.take().zip(task.output.take());
            ready.map_or(Ok(false), |(finish, output)| finish(Editor(ctx), output).map(|()| true))
        })
    }
}

unsafe extern "C" fn release<T>(user: *mut c_void) {
    // SAFETY: `user` is from `start_task`, and this is its last call.
    let task = unsafe { Box::from_raw(user.cast::<Task<T>>()) };
    // The panic hook has already printed any panic, and there is no context to fail.
    maquette_marshal::catch(|| drop(task)).ok();
}
