//! The interpreter's side: calls a pack's function, and lends it the runtime as an `MqRun`.

use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Misuse, put_ids, put_sized, put_value, sized, slice, text};
use maquette_model::{Blob, ChunkKey, Kind, Value};

use super::wakes::{lend_id, lend_wake, optional, read_message, read_topic};
use crate::{Behaviour, Outcome, Run, Runtime, Update, Wake};

/// A foreign type's functions.
#[derive(Clone, Copy)]
pub(super) struct Functions {
    pub user: *mut c_void,
    pub run: unsafe extern "C" fn(*mut c_void, *mut *mut c_void, *mut MqRun, *const MqWake) -> MqStatus,
    pub free: Option<unsafe extern "C" fn(*mut c_void, *mut c_void)>,
}

// SAFETY: the ABI says that a pack runs on whichever thread ticks its scene.
unsafe impl Send for Functions {}
// SAFETY: it also says that scenes may tick at once.
unsafe impl Sync for Functions {}

impl Functions {
    pub(super) fn behaviour(self) -> Behaviour {
        let mut node = Foreign { functions: self, state: std::ptr::null_mut() };
        Box::new(move |run, wake| node.wake(run, wake))
    }
}

struct Foreign {
    functions: Functions,
    state: *mut c_void,
}

// SAFETY: as for `Functions`.
unsafe impl Send for Foreign {}

impl Foreign {
    fn wake(&mut self, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
        let arena = &mut Arena::default();
        let wake = lend_wake(wake, run.inputs, arena);
        let table = MqRun { outputs: run.output_count() as u32, ..TABLE };
        let mut lent = Lent { table, runtime: &mut *run.runtime };
        // SAFETY: the function is the pack's, and its arguments outlast the call.
        let status =
            unsafe { (self.functions.run)(self.functions.user, &mut self.state, (&raw mut lent).cast(), &wake) };
        if status >= MQ_OK {
            return Ok(());
        }
        lent.runtime.halt();
        Err(if status == MQ_PANICKED { super::PANICKED } else { "its code failed, so it will not run again" }.into())
    }
}

impl Drop for Foreign {
    fn drop(&mut self) {
        if let Some(free) = self.functions.free.filter(|_| !self.state.is_null()) {
            // SAFETY: the state is this type's, and is freed once.
            unsafe { free(self.functions.user, self.state) };
        }
    }
}

/// What an `MqRun` pointer points at.
#[repr(C)]
struct Lent<'a> {
    table: MqRun,
    runtime: &'a mut dyn Runtime,
}

/// Answers a pack's call. A misuse is also a problem with the node.
unsafe fn answer(run: *mut MqRun, body: impl FnOnce(&mut dyn Runtime) -> Result<MqStatus, Misuse>) -> MqStatus {
    // SAFETY: the only `MqRun` that a pack has is the head of a `Lent`.
    let Some(lent) = (unsafe { run.cast::<Lent<'_>>().as_mut() }) else { return MQ_MISUSE };
    body(lent.runtime).unwrap_or_else(|misuse| {
        lent.runtime.problem(&misuse.to_string());
        MQ_MISUSE
    })
}

fn found<T>(item: Option<T>) -> Result<MqStatus, Misuse> {
    Ok(if item.is_some() { MQ_OK } else { MQ_NOTHING })
}

unsafe fn required(value: *const MqValue) -> Result<Value, Misuse> {
    // SAFETY: promised by the pack.
    unsafe { Option::from_abi(&value) }?.ok_or(Misuse("a value is missing"))
}

unsafe fn key(numbers: *const i32) -> Result<ChunkKey, Misuse> {
    // SAFETY: promised by the pack.
    unsafe { slice(numbers, 3) }.map(|numbers| [numbers[0], numbers[1], numbers[2]])
}

fn done(outcome: Outcome, cause: impl FnOnce(&Value)) -> Result<MqStatus, Misuse> {
    Ok(outcome.map_err(|why| cause(&why.into())).map_or(MQ_FAILED, |()| MQ_OK))
}

macro_rules! functions {
    ($(fn $name:ident($runtime:ident $(, $argument:ident: $kind:ty)*) $body:block)*) => {
        $(unsafe extern "C" fn $name(run: *mut MqRun $(, $argument: $kind)*) -> MqStatus {
            // SAFETY: the ABI promises the arguments.
            unsafe { answer(run, |$runtime| $body) }
        })*

        const TABLE: MqRun = MqRun { size: size_of::<MqRun>() as u32, outputs: 0, random, $($name),* };
    };
}

functions! {
    fn input(runtime, input: u32, sink: MqValueSink) {
        put_value(sink, &runtime.input(input as usize).ok_or(Misuse("there is no such input"))?);
        Ok(MQ_OK)
    }
    fn output(runtime, output: u32, value: *const MqValue) {
        runtime.output(output as usize, required(value)?);
        Ok(MQ_OK)
    }
    fn fire(runtime, output: u32) {
        runtime.fire(output as usize);
        Ok(MQ_OK)
    }
    fn resume(runtime) {
        runtime.resume();
        Ok(MQ_OK)
    }
    fn after(runtime, seconds: f64, tag: u32) {
        runtime.after(seconds, tag);
        Ok(MQ_OK)
    }
    fn update(runtime, abi: *const MqUpdate) {
        let abi = (!abi.is_null()).then(|| sized(abi)).transpose()?;
        let read = |abi: MqUpdate| Update { priority: abi.priority, period_ms: abi.period_ms, while_paused: abi.while_paused != 0 };
        runtime.update(abi.map(read));
        Ok(MQ_OK)
    }
    fn listen(runtime, topic: MqTopic, object: MqId, on: u32) {
        runtime.listen(read_topic(topic, object)?, on != 0);
        Ok(MQ_OK)
    }
    fn get(runtime, object: MqId, property: MqText, sink: MqValueSink) {
        let property = text(property)?;
        found(optional(object).and_then(|id| runtime.get(id, property)).map(|value| put_value(sink, &value)))
    }
    fn set(runtime, object: MqId, property: MqText, value: *const MqValue, cause: MqValueSink) {
        let (property, value) = (text(property)?, required(value)?);
        let outcome = optional(object).map_or(Err("there is no object to set".into()), |id| runtime.set(id, property, value));
        done(outcome, |why| put_value(cause, why))
    }
    fn type_of(runtime, object: MqId, sink: MqValueSink) {
        found(optional(object).and_then(|id| runtime.type_of(id)).map(|id| put_value(sink, &Value::Text(id))))
    }
    fn chunks(runtime, object: MqId, property: MqText, least: *const i32, most: *const i32, bytes: u32, sink: MqValueSink) {
        let (property, least, most) = (text(property)?, key(least)?, key(most)?);
        let part = optional(object).and_then(|id| runtime.chunks(id, property, least, most, bytes != 0));
        found(part.map(|part| put_value(sink, &Value::Blob(part.into()))))
    }
    fn store_chunks(runtime, object: MqId, property: MqText, blob: *const MqValue, cause: MqValueSink) {
        let (property, Value::Blob(blob)) = (text(property)?, required(blob)?) else { return Err(Misuse("chunks must be given as a blob")) };
        let outcome = optional(object).map_or(Err("there is no object to set".into()), |id| runtime.store_chunks(id, property, &blob));
        done(outcome, |why| put_value(cause, why))
    }
    fn ask(runtime, object: MqId, query: MqText, arguments: *const MqValue, sink: MqValueSink) {
        let (query, map) = (text(query)?, Option::<Value>::from_abi(&arguments)?);
        let arguments = super::arguments_in(map.as_ref())?;
        match optional(object).map_or(Ok(None), |id| runtime.ask(id, query, &arguments)) {
            Ok(answer) => found(answer.map(|answer| put_value(sink, &answer))),
            Err(cause) => done(Err(cause), |why| put_value(sink, why)),
        }
    }
    fn file(runtime, asset: MqText, sink: MqValueSink) {
        let blob = |bytes| Value::Blob(Blob { element_size: 1, chunks: [([0; 3], bytes)].into() }.into());
        match runtime.file(text(asset)?) {
            Ok(bytes) => found(bytes.map(|bytes| put_value(sink, &blob(bytes)))),
            Err(cause) => done(Err(cause), |why| put_value(sink, why)),
        }
    }
    fn exists(runtime, object: MqId) {
        found(optional(object).filter(|&id| runtime.exists(id)))
    }
    fn parent(runtime, object: MqId, sink: MqIdSink) {
        found(optional(object).and_then(|id| runtime.parent(id)).map(|id| put_ids(sink, &[id])))
    }
    fn children(runtime, object: MqId, sink: MqIdSink) {
        found(optional(object).map(|id| put_ids(sink, &runtime.children(id))))
    }
    fn spawn(runtime, original: MqId, sink: MqIdSink) {
        found(optional(original).and_then(|id| runtime.spawn(id)).map(|id| put_ids(sink, &[id])))
    }
    fn remove(runtime, object: MqId) {
        found(optional(object).map(|id| runtime.remove(id)))
    }
    fn send(runtime, scene: MqText, message: *const MqMessage) {
        runtime.send(text(scene)?, read_message(message)?);
        Ok(MQ_OK)
    }
    fn emit(runtime, effect: MqText, details: *const MqValue) {
        runtime.emit(text(effect)?, Option::from_abi(&details)?.unwrap_or_else(|| Kind::Map.blank()));
        Ok(MQ_OK)
    }
    fn problem(runtime, message: MqText) {
        runtime.problem(text(message)?);
        Ok(MQ_OK)
    }
    fn about(runtime, out: *mut MqAbout) {
        let about = runtime.about();
        let [node, graph, owner, player] = [Some(about.node), Some(about.graph), about.owner, about.player].map(lend_id);
        put_sized(out, MqAbout { size: 0, node, graph, owner, player, time: about.time })?;
        Ok(MQ_OK)
    }
}

unsafe extern "C" fn random(run: *mut MqRun) -> f64 {
    // SAFETY: as in `answer`.
    unsafe { run.cast::<Lent<'_>>().as_mut() }.map_or(0.0, |lent| lent.runtime.random())
}
