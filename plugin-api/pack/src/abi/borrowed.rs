//! A Rust pack's side: runs a behaviour against an `MqRun`.

use std::ffi::c_void;
use std::sync::Arc;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, blank, catch, id_sink, sized, value_sink};
use maquette_model::{Blob, ChunkKey, Id, Text, Value};

use super::wakes::{lend_id, lend_message, lend_text, lend_topic, optional, read_wake};
use crate::{About, Behaviour, Message, NodeType, Outcome, Run, Runtime, Topic, Update};

/// The `run` of an exported type.
pub(super) unsafe extern "C" fn run(
    user: *mut c_void,
    state: *mut *mut c_void,
    raw: *mut MqRun,
    wake: *const MqWake,
) -> MqStatus {
    // SAFETY: `user` is from `export`, `state` is null or from here, and the ABI promises the rest.
    unsafe {
        let node_type = &*user.cast::<NodeType>();
        let Some(make) = node_type.make.as_ref().filter(|_| (*raw).size as usize >= size_of::<MqRun>()) else {
            return MQ_MISUSE;
        };
        let outcome = catch(|| {
            if (*state).is_null() {
                *state = Box::into_raw(Box::new(make())).cast();
            }
            let mut message = None;
            match sized(wake).and_then(|wake| read_wake(&wake, &node_type.inputs, &mut message)) {
                Ok(Some(wake)) => {
                    let runtime = &mut Borrowed(raw);
                    (*(*state).cast::<Behaviour>())(&mut Run::new(runtime, &node_type.inputs, &node_type.outputs), wake)
                }
                unknown => unknown.map(drop).map_err(|misuse| misuse.to_string()),
            }
        });
        let (status, problem) = match outcome {
            Ok(outcome) => (MQ_OK, outcome.err()),
            Err(panic) => (MQ_PANICKED, Some(format!("it panicked: {panic}"))),
        };
        problem.inspect(|problem| Borrowed(raw).problem(problem));
        status
    }
}

/// The `free` of an exported type.
pub(super) unsafe extern "C" fn free(_: *mut c_void, state: *mut c_void) {
    // SAFETY: `state` is from `run`, and is freed once. The panic hook has shown a panic, and there is no run to tell.
    catch(|| drop(unsafe { Box::from_raw(state.cast::<Behaviour>()) })).ok();
}

/// A valid `MqRun`, during the call that it was passed to.
struct Borrowed(*mut MqRun);

macro_rules! call {
    ($borrowed:ident . $function:ident($($argument:expr),*)) => {
        // SAFETY: the pointer is valid, and each argument outlasts the call.
        unsafe { ((*$borrowed.0).$function)($borrowed.0 $(, $argument)*) }
    };
}

fn receive(call: impl FnOnce(MqValueSink) -> MqStatus) -> Option<Value> {
    let mut received = None;
    call(value_sink(&mut |value| received = value.ok()));
    received
}

fn refusal(cause: Option<Value>) -> Outcome {
    cause.map_or(Ok(()), |cause| Err(cause.as_str().unwrap_or_default().into()))
}

fn receive_ids(call: impl FnOnce(MqIdSink) -> MqStatus) -> Vec<Id> {
    let mut ids = Vec::new();
    call(id_sink(&mut ids));
    ids
}

impl Runtime for Borrowed {
    fn input(&mut self, input: usize) -> Option<Value> {
        receive(|sink| call!(self.input(input as u32, sink)))
    }

    fn output(&mut self, output: usize, value: Value) {
        let arena = &mut Arena::default();
        call!(self.output(output as u32, &value.lend(arena)));
    }

    fn output_count(&self) -> usize {
        // SAFETY: the pointer is valid.
        unsafe { (*self.0).outputs as usize }
    }

    fn fire(&mut self, output: usize) {
        call!(self.fire(output as u32));
    }

    fn resume(&mut self) {
        call!(self.resume());
    }

    fn after(&mut self, seconds: f64, tag: u32) {
        call!(self.after(seconds, tag));
    }

    fn update(&mut self, update: Option<Update>) {
        let abi = update.map(|Update { priority, period_ms, while_paused }| MqUpdate {
            size: size_of::<MqUpdate>() as u32,
            priority,
            period_ms,
            while_paused: while_paused.into(),
        });
        call!(self.update(abi.as_ref().map_or(std::ptr::null(), std::ptr::from_ref)));
    }

    fn listen(&mut self, topic: Topic, on: bool) {
        let (topic, object) = lend_topic(topic);
        call!(self.listen(topic, object, on.into()));
    }

    fn get(&self, object: Id, property: &str) -> Option<Value> {
        receive(|sink| call!(self.get(lend_id(object), lend_text(property), sink)))
    }

    fn set(&mut self, object: Id, property: &str, value: Value) -> Outcome {
        let arena = &mut Arena::default();
        let cause = receive(|sink| call!(self.set(lend_id(object), lend_text(property), &value.lend(arena), sink)));
        refusal(cause)
    }

    fn type_of(&self, object: Id) -> Option<Text> {
        receive(|sink| call!(self.type_of(lend_id(object), sink)))?.to()
    }

    fn chunks(&self, object: Id, property: &str, least: ChunkKey, most: ChunkKey, with_bytes: bool) -> Option<Blob> {
        let (object, property, least, most) = (lend_id(object), lend_text(property), least.as_ptr(), most.as_ptr());
        match receive(|sink| call!(self.chunks(object, property, least, most, with_bytes.into(), sink)))? {
            Value::Blob(blob) => Some(Blob::clone(&blob)),
            _ => None,
        }
    }

    fn store_chunks(&mut self, object: Id, property: &str, chunks: &Blob) -> Outcome {
        let (blob, arena) = (Value::Blob(chunks.clone().into()), &mut Arena::default());
        refusal(receive(|sink| call!(self.store_chunks(lend_id(object), lend_text(property), &blob.lend(arena), sink))))
    }

    fn ask(&mut self, object: Id, query: &str, arguments: &[(&str, Value)]) -> Outcome<Option<Value>> {
        let (arguments, arena, mut status) = (super::arguments_as_map(arguments), &mut Arena::default(), MQ_OK);
        let answer = receive(|sink| {
            status = call!(self.ask(lend_id(object), lend_text(query), &arguments.lend(arena), sink));
            status
        });
        if status < MQ_OK { refusal(answer).map(|()| None) } else { Ok(answer) }
    }

    fn file(&self, asset: &str) -> Outcome<Option<Arc<[u8]>>> {
        match receive(|sink| call!(self.file(lend_text(asset), sink))) {
            Some(Value::Blob(blob)) => Ok(blob.chunks.values().next().cloned()),
            cause => refusal(cause).map(|()| None),
        }
    }

    fn exists(&self, object: Id) -> bool {
        let status = call!(self.exists(lend_id(object)));
        status == MQ_OK
    }

    fn parent(&self, object: Id) -> Option<Id> {
        receive_ids(|sink| call!(self.parent(lend_id(object), sink))).pop()
    }

    fn children(&self, object: Id) -> Vec<Id> {
        receive_ids(|sink| call!(self.children(lend_id(object), sink)))
    }

    fn spawn(&mut self, original: Id) -> Option<Id> {
        receive_ids(|sink| call!(self.spawn(lend_id(original), sink))).pop()
    }

    fn remove(&mut self, object: Id) {
        call!(self.remove(lend_id(object)));
    }

    fn send(&mut self, scene: &str, message: Message) {
        let arena = &mut Arena::default();
        call!(self.send(lend_text(scene), &lend_message(&message, arena)));
    }

    fn emit(&mut self, effect: &str, details: Value) {
        let arena = &mut Arena::default();
        call!(self.emit(lend_text(effect), &details.lend(arena)));
    }

    fn random(&mut self) -> f64 {
        call!(self.random())
    }

    fn problem(&mut self, message: &str) {
        call!(self.problem(lend_text(message)));
    }

    fn about(&self) -> About {
        // SAFETY: it is one of the ABI's sized structs.
        let mut abi: MqAbout = unsafe { blank() };
        call!(self.about(&mut abi));
        let [node, graph] = [abi.node, abi.graph].map(|id| optional(id).expect("a runtime names the node and graph"));
        About { node, graph, owner: optional(abi.owner), player: optional(abi.player), time: abi.time }
    }
}
