//! `mq.edit/1`.

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Misuse, put_ids, slice, text};
use maquette_model::{Id, Op, Value};

use super::{optional, space_of};
use crate::call::put_out;
use crate::table;

table! {
    pub(super) static TABLE: MqEditTable {
        fn set(call, ids: MqIds, name: MqText, value: *const MqValue, space: MqSpace) {
            call.editor()?.set(&Vec::from_abi(&ids)?, text(name)?, Option::from_abi(&value)?, space_of(space)?)?;
            Ok(true)
        }
        fn store(call, id: MqId, name: MqText, value: *const MqValue) {
            let (id, name, value) = (Id::from_abi(&id)?, text(name)?.into(), Option::from_abi(&value)?);
            call.editor()?.edit(|document| document.store(id, name, value))?;
            Ok(true)
        }
        fn create(call, type_id: MqText, parent: MqId, properties: MqEntries, out: *mut MqId) {
            let entry = |entry: &MqEntry| Ok((text(entry.name)?, Value::from_abi(&entry.value)?));
            let properties = slice(properties.ptr, properties.len)?.iter().map(entry);
            let properties: Vec<(&str, Value)> = properties.collect::<Result<_, Misuse>>()?;
            let id = call.editor()?.create(text(type_id)?, optional(parent), &properties)?;
            put_out(out, Some(id).lend(&mut Arena::default()));
            Ok(true)
        }
        fn remove(call, ids: MqIds) {
            let ids = Vec::from_abi(&ids)?;
            call.editor()?.delete(&ids)?;
            Ok(true)
        }
        fn duplicate(call, ids: MqIds, sink: MqIdSink) {
            let ids = Vec::from_abi(&ids)?;
            put_ids(sink, &call.editor()?.duplicate(&ids)?);
            Ok(true)
        }
        fn reparent(call, ids: MqIds, parent: MqId, before: MqId) {
            call.editor()?.reparent(&Vec::from_abi(&ids)?, optional(parent), optional(before))?;
            Ok(true)
        }
        fn retype(call, id: MqId, type_id: MqText, version: u32) {
            let retype = Op::Retype { id: Id::from_abi(&id)?, type_id: text(type_id)?.into(), version: version.max(1) };
            call.editor()?.edit(|document| document.apply("Change type", [retype]))?;
            Ok(true)
        }
        fn select(call, ids: MqIds) {
            call.editor()?.select(&Vec::from_abi(&ids)?);
            Ok(true)
        }
        fn transact(call, label: MqText, body: MqCallback) {
            call.editor()?.transact(text(label)?, || call.run(body))
        }
        fn begin_gesture(call, label: MqText, out: *mut MqGesture) {
            let (host, label) = (call.editor()?, text(label)?);
            let gesture = host.edit(|document| document.begin_gesture(label));
            let gesture = gesture.ok_or(Misuse("a gesture cannot begin inside a transaction or a command"))?;
            host.gesture_owner.replace(Some((gesture, call.plugin.clone())));
            put_out(out, gesture);
            Ok(true)
        }
        fn update_gesture(call, gesture: MqGesture, body: MqCallback) {
            call.editor()?.update_gesture(gesture, || call.run(body).map(drop))
        }
        fn end_gesture(call, gesture: MqGesture, commit: u32) {
            Ok(call.editor()?.end_gesture(gesture, commit != 0))
        }

        fn create_from_asset(call, asset: MqText, parent: MqId, out: *mut MqId) {
            let id = call.editor()?.create_from_asset(text(asset)?, optional(parent))?;
            put_out(out, Some(id).lend(&mut Arena::default()));
            Ok(true)
        }

        fn write_file(call, path: MqText, bytes: *const MqBytes) {
            let bytes = bytes.as_ref().map(|bytes| slice(bytes.ptr, bytes.len)).transpose()?;
            call.editor()?.write_file(text(path)?.as_ref(), bytes)?;
            Ok(true)
        }

        fn set_repeat(call, command: MqText, arguments: *const MqValue) {
            let arguments = Option::from_abi(&arguments)?.unwrap_or_else(|| maquette_model::Kind::Map.blank());
            call.editor()?.repeatable.replace(Some((text(command)?.into(), arguments)));
            Ok(true)
        }
    }
}
