//! Changing the scene.

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, id_sink};
use maquette_model::{Id, Space, Value};

use crate::call::{lend, tables};
use crate::{Editor, Error, Result};

/// Outside a transaction each of these is one undo step. One that fails changes nothing.
impl Editor<'_> {
    /// Sets a property on each object. One that an object's type does not declare becomes a custom property.
    pub fn set(self, ids: &[Id], name: &str, value: impl Into<Value>, space: Space) -> Result {
        self.write(ids, name, Some(&value.into()), space)
    }

    /// Returns a property to its default on each object, or removes a custom one.
    pub fn reset(self, ids: &[Id], name: &str) -> Result {
        self.write(ids, name, None, Space::Local)
    }

    fn write(self, ids: &[Id], name: &str, value: Option<&Value>, space: Space) -> Result {
        let arena = &mut Arena::default();
        let (ids, value) = (ids.lend(arena), arena.optional(value));
        // SAFETY: the context is valid, and the arena outlasts the call.
        self.0.done(unsafe { (tables().edit.set)(self.0.raw, ids, lend(name), value, space as MqSpace) })
    }

    /// Adds an object as the last child of `parent`.
    pub fn create(self, type_id: &str, parent: Option<Id>, properties: &[(&str, Value)]) -> Result<Id> {
        let arena = &mut Arena::default();
        let properties = arena.entries(properties.iter().map(|(name, value)| (*name, value)));
        let (parent, mut id) = (parent.lend(arena), MqId { run: 0, serial: 0 });
        // SAFETY: as above.
        self.0.done(unsafe { (tables().edit.create)(self.0.raw, lend(type_id), parent, properties, &mut id) })?;
        Id::new(id.run, id.serial).ok_or_else(|| Error::new("the editor gave no id for the new object"))
    }

    /// Adds an object that shows a model or a prefab, of whichever type takes drops of that kind of asset.
    pub fn create_from_asset(self, asset: &str, parent: Option<Id>) -> Result<Id> {
        let (parent, mut id) = (parent.lend(&mut Arena::default()), MqId { run: 0, serial: 0 });
        // SAFETY: the context is valid.
        self.0.done(unsafe { (tables().edit.create_from_asset)(self.0.raw, lend(asset), parent, &mut id) })?;
        Id::new(id.run, id.serial).ok_or_else(|| Error::new("the editor gave no id for the new object"))
    }

    /// Deletes objects and everything inside them.
    pub fn delete(self, ids: &[Id]) -> Result {
        let arena = &mut Arena::default();
        // SAFETY: as above.
        self.0.done(unsafe { (tables().edit.remove)(self.0.raw, ids.lend(arena)) })
    }

    /// Copies objects and everything inside them, and gives the copies in the same order. A copy that has a position
    /// gets a numbered name, such as `Crate 2`.
    pub fn duplicate(self, ids: &[Id]) -> Result<Vec<Id>> {
        let (arena, mut copies) = (&mut Arena::default(), Vec::new());
        // SAFETY: as above.
        self.0.done(unsafe { (tables().edit.duplicate)(self.0.raw, ids.lend(arena), id_sink(&mut copies)) })?;
        Ok(copies)
    }

    /// Moves objects into `parent`, ahead of its child `before` or else last. They keep their place in the world.
    pub fn reparent(self, ids: &[Id], parent: Option<Id>, before: Option<Id>) -> Result {
        let arena = &mut Arena::default();
        let (ids, parent, before) = (ids.lend(arena), parent.lend(arena), before.lend(arena));
        // SAFETY: as above.
        self.0.done(unsafe { (tables().edit.reparent)(self.0.raw, ids, parent, before) })
    }

    /// Replaces the selection. By itself this is no undo step.
    pub fn select(self, ids: &[Id]) -> Result {
        let arena = &mut Arena::default();
        // SAFETY: as above.
        self.0.done(unsafe { (tables().edit.select)(self.0.raw, ids.lend(arena)) })
    }

    /// Runs `body` as one undo step, and rolls all of it back if it fails.
    pub fn transact<T>(self, label: &str, body: impl FnOnce() -> Result<T>) -> Result<T> {
        // SAFETY: the context is valid, and the callback outlasts the call.
        let transact = |body| unsafe { (tables().edit.transact)(self.0.raw, lend(label), body) };
        self.0.scoped(|_| body(), transact)?.ok_or_else(|| Error::new("the editor did not run the transaction"))
    }

    /// Runs a command, such as `edit.delete` or `view.frame`.
    pub fn run_command(self, id: &str, arguments: &[(&str, Value)]) -> Result {
        let (arguments, arena) = (Value::map(arguments.iter().cloned()), &mut Arena::default());
        // SAFETY: the context is valid, and the arena outlasts the call.
        self.0.done(unsafe { (tables().editor.run_command)(self.0.raw, lend(id), &arguments.lend(arena)) })
    }

    /// Replaces or makes a file, or deletes it for `None`, at once and atomically, as part of the undo step.
    pub fn write_file(self, path: &std::path::Path, bytes: Option<&[u8]>) -> Result {
        let (path, bytes) = (path.to_string_lossy(), bytes.map(|bytes| bytes.lend(&mut Arena::default())));
        let bytes = bytes.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
        // SAFETY: the context is valid, and the bytes outlast the call.
        self.0.done(unsafe { (tables().edit.write_file)(self.0.raw, lend(&path), bytes) })
    }

    /// Says which command would do the last step again. A command that edits is remembered without this.
    pub fn set_repeat(self, command: &str, arguments: &[(&str, Value)]) -> Result {
        let (arguments, arena) = (Value::map(arguments.iter().cloned()), &mut Arena::default());
        // SAFETY: the context is valid, and the arena outlasts the call.
        self.0.done(unsafe { (tables().edit.set_repeat)(self.0.raw, lend(command), &arguments.lend(arena)) })
    }
}
