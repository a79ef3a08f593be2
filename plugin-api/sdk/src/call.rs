//! One call across the ABI: its context, the editor's tables, and turning results into statuses and back.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::OnceLock;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, catch, value_sink};
use maquette_model::Value;

use crate::{Error, Result};

/// The tables that every editor has. They are the same for every context in a process.
pub(crate) struct Tables {
    pub blob: &'static MqBlobTable,
    pub draw: &'static MqDrawTable,
    pub edit: &'static MqEditTable,
    pub editor: &'static MqEditorTable,
    pub format: &'static MqFormatTable,
    pub loader: &'static MqLoaderTable,
    pub log: &'static MqLogTable,
    pub objects: &'static MqObjectsTable,
    pub registry: &'static MqRegistryTable,
    pub space: &'static MqSpaceTable,
}

static TABLES: OnceLock<Tables> = OnceLock::new();

#[inline]
pub(crate) fn tables() -> &'static Tables {
    TABLES.get().expect("a context exists only after the plugin has started")
}

/// A context that is valid for `'a`. The raw pointer keeps it on its thread.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub raw: *mut MqContext,
    call: PhantomData<&'a ()>,
}

impl Context<'_> {
    /// # Safety
    ///
    /// `raw` must be the context of a callback that outlasts the result.
    pub(crate) unsafe fn new(raw: *mut MqContext) -> Self {
        Self { raw, call: PhantomData }
    }

    pub(crate) fn table<T: Table>(self) -> Result<&'static T> {
        // SAFETY: the context is valid, a table lives as long as the process, and each starts with its size.
        unsafe {
            let table = ((*self.raw).table)(self.raw, lend(T::NAME));
            match table.cast::<u32>().as_ref() {
                Some(&size) if size as usize >= size_of::<T>() => Ok(&*table.cast()),
                _ => Err(Error::new(format!("this plugin needs a newer editor, with all of {}", T::NAME))),
            }
        }
    }

    pub(crate) fn find_tables(self) -> Result {
        let found = Tables {
            blob: self.table()?,
            draw: self.table()?,
            edit: self.table()?,
            editor: self.table()?,
            format: self.table()?,
            loader: self.table()?,
            log: self.table()?,
            objects: self.table()?,
            registry: self.table()?,
            space: self.table()?,
        };
        TABLES.get_or_init(|| found);
        Ok(())
    }

    /// True for `MQ_OK`, false for `MQ_NOTHING`, and else the context's failure.
    pub(crate) fn check(self, status: MqStatus) -> Result<bool> {
        if status >= MQ_OK {
            return Ok(status == MQ_OK);
        }
        // SAFETY: the context is valid, and the sink outlasts the call.
        let (_, message) = receive(|sink| unsafe { (tables().log.failure)(self.raw, sink) });
        Err(Error::new(message.as_ref().and_then(Value::as_str).unwrap_or("the editor refused the call")))
    }

    pub(crate) fn done(self, status: MqStatus) -> Result {
        self.check(status).map(drop)
    }

    /// For a call that has no way to return a failure: it goes to the console.
    pub(crate) fn or_log(self, status: MqStatus) -> bool {
        self.check(status).unwrap_or_else(|error| {
            self.log(MQ_LEVEL_ERROR, error.message());
            false
        })
    }

    pub(crate) fn log(self, level: MqLevel, message: &str) {
        // SAFETY: the context is valid.
        unsafe { (tables().log.write)(self.raw, level, lend(message)) };
    }

    /// Gives `call` a callback that runs `body`, at most once, and passes on what `body` returned.
    pub(crate) fn scoped<T>(
        self,
        body: impl FnOnce(Context<'_>) -> Result<T>,
        call: impl FnOnce(MqCallback) -> MqStatus,
    ) -> Result<Option<T>> {
        let (mut body, mut output) = (Some(body), None);
        let mut once = |ctx: Context<'_>| {
            output = body.take().map(|body| body(ctx)).transpose()?;
            Ok(())
        };
        let status = call(callback(&mut once));
        self.check(status).map(|_| output)
    }
}

#[inline]
pub(crate) fn lend(text: &str) -> MqText {
    text.lend(&mut Arena::default())
}

/// Makes a call that takes a sink, and gives the last value put into it.
#[inline]
pub(crate) fn receive(call: impl FnOnce(MqValueSink) -> MqStatus) -> (MqStatus, Option<Value>) {
    let mut received = None;
    let status = call(value_sink(&mut |value| received = value.ok()));
    (status, received)
}

thread_local! {
    static PANIC_PLACE: std::cell::Cell<String> = const { std::cell::Cell::new(String::new()) };
}

/// A caught panic carries only its message, and the editor's console should show the file and line too.
pub(crate) fn note_where_panics_happen() {
    static HOOKED: std::sync::Once = std::sync::Once::new();
    HOOKED.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let place =
                panic.location().map(|place| format!(" ({}:{})", place.file(), place.line())).unwrap_or_default();
            // It fails only while the thread is ending, when there is no call to report to.
            PANIC_PLACE.try_with(|noted| noted.set(place)).ok();
            usual(panic);
        }));
    });
}

/// Runs the plugin's side of a callback. `Ok(false)` is `MQ_NOTHING`.
///
/// # Safety
///
/// `raw` must be the callback's context.
pub(crate) unsafe fn answer(raw: *mut MqContext, body: impl FnOnce(Context<'_>) -> Result<bool>) -> MqStatus {
    // SAFETY: promised by the caller.
    let ctx = unsafe { Context::new(raw) };
    let (status, message) = match catch(|| body(ctx)) {
        Ok(Ok(true)) => return MQ_OK,
        Ok(Ok(false)) => return MQ_NOTHING,
        Ok(Err(error)) => (MQ_FAILED, error.to_string()),
        Err(panic) => (MQ_PANICKED, panic + &PANIC_PLACE.take()),
    };
    if let Ok(log) = ctx.table::<MqLogTable>() {
        // SAFETY: the context is valid.
        unsafe { (log.fail)(raw, lend(&message)) };
    }
    status
}

/// A callback that is valid while `body` is borrowed. The editor must not call it again while it runs.
fn callback<F: FnMut(Context<'_>) -> Result>(body: &mut F) -> MqCallback {
    unsafe extern "C" fn call<F: FnMut(Context<'_>) -> Result>(user: *mut c_void, ctx: *mut MqContext) -> MqStatus {
        // SAFETY: `user` is the borrow below.
        unsafe { answer(ctx, |ctx| (*user.cast::<F>())(ctx).map(|()| true)) }
    }
    MqCallback { user: std::ptr::from_mut(body).cast(), call: Some(call::<F>) }
}

/// A callback for the editor to keep.
pub(crate) fn lasting_callback<F: Fn(Context<'_>) -> Result + 'static>(body: F) -> MqCallback {
    unsafe extern "C" fn call<F: Fn(Context<'_>) -> Result>(user: *mut c_void, ctx: *mut MqContext) -> MqStatus {
        // SAFETY: `user` is from `keep`.
        unsafe { answer(ctx, |ctx| kept::<F>(user)(ctx).map(|()| true)) }
    }
    MqCallback { user: keep(body), call: Some(call::<F>) }
}

/// Makes a `user` pointer. It is never freed, just as the library that it points into is never unloaded.
pub(crate) fn keep<T: 'static>(value: T) -> *mut c_void {
    Box::into_raw(Box::new(value)).cast()
}

/// # Safety
///
/// `user` must be from [`keep`], of a `T`.
pub(crate) unsafe fn kept<'a, T>(user: *mut c_void) -> &'a T {
    // SAFETY: promised by the caller.
    unsafe { &*user.cast() }
}

/// Borrows a plugin's `FnMut`, which fails if the function has caused itself to be called.
pub(crate) fn exclusive<F: ?Sized>(function: &std::cell::RefCell<F>) -> Result<std::cell::RefMut<'_, F>> {
    function.try_borrow_mut().map_err(|_| Error::new("it is already running, and cannot run inside itself"))
}
