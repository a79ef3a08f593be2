//! Short ways to build, edit and merge scenes.

use std::sync::Arc;

use maquette_merge::{Merged, merge};
use maquette_model::conflict::{Conflict, PROPERTY};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Blob, Declaration, Id, Op, Order, Record, Value, World};

pub fn id(serial: u64) -> Id {
    Id::new(1, serial).unwrap()
}

/// Serial 0 is the root.
pub fn parent(serial: u64) -> Option<Id> {
    (serial != 0).then(|| id(serial))
}

pub fn create(serial: u64, inside: u64) -> Op {
    let order = Order::nth(serial as usize);
    Op::Create(Box::new(Record { parent: parent(inside), order, ..Record::new(id(serial), "door") }))
}

pub fn delete(serial: u64) -> Op {
    Op::Delete(id(serial))
}

pub fn set(serial: u64, name: &str, value: impl Into<Value>) -> Op {
    Op::Set { id: id(serial), name: name.into(), value: Some(value.into()) }
}

pub fn unset(serial: u64, name: &str) -> Op {
    Op::Set { id: id(serial), name: name.into(), value: None }
}

pub fn put(serial: u64, inside: u64, at: usize) -> Op {
    Op::Move { id: id(serial), parent: parent(inside), order: Order::nth(at) }
}

pub fn retype(serial: u64, type_id: &str, version: u32) -> Op {
    Op::Retype { id: id(serial), type_id: type_id.into(), version }
}

/// A type with a pose and these other defaults.
pub fn declaration(type_id: &str, version: u32, defaults: &[(&str, i64)]) -> Declaration {
    let pose = [("position", DVec3::ZERO.into()), ("rotation", DQuat::IDENTITY.into()), ("scale", DVec3::ONE.into())];
    let defaults = defaults.iter().map(|&(name, value)| (name, Value::Int(value))).chain(pose).collect();
    Declaration::new(type_id, version, defaults)
}

/// Chunks along X, of two-byte elements.
pub fn blob(chunks: &[(i32, &[u16])]) -> Value {
    let chunks =
        chunks.iter().map(|(x, cells)| ([*x, 0, 0], cells.iter().flat_map(|cell| cell.to_le_bytes()).collect()));
    Value::Blob(Arc::new(Blob { element_size: 2, chunks: chunks.collect() }))
}

/// Doors have 10 health.
pub fn scene(ops: impl IntoIterator<Item = Op>) -> World {
    let mut world = World::default();
    world.declare(declaration("door", 1, &[("health", 10)]));
    edited(&world, ops)
}

pub fn edited(world: &World, ops: impl IntoIterator<Item = Op>) -> World {
    let mut world = world.clone();
    ops.into_iter().for_each(|op| drop(world.apply(op).unwrap()));
    world
}

pub fn merged(base: &World, ours: impl IntoIterator<Item = Op>, theirs: impl IntoIterator<Item = Op>) -> Merged {
    merge(base, &edited(base, ours), &edited(base, theirs)).unwrap()
}

pub fn records(world: &World) -> Vec<Record> {
    world.snapshot().records().into_iter().cloned().collect()
}

pub fn value(world: &World, serial: u64, name: &str) -> Option<Value> {
    world.value(world.record(id(serial)).unwrap(), name).cloned()
}

pub fn held(world: &World, id: Id) -> Vec<Conflict> {
    world.record(id).unwrap().properties.get(PROPERTY).map_or(Vec::new(), |value| Conflict::read_all(value).unwrap())
}

pub fn clash(name: &str, ours: impl Into<Value>, theirs: impl Into<Value>) -> Conflict {
    Conflict::Property { name: name.into(), ours: Some(ours.into()), theirs: Some(theirs.into()) }
}
