//! The fork of the world that a scene runs on, and the list of what has changed in it.

use foldhash::HashMap;
use maquette_model::{Handle, Id, Key, Op, Record, Value, World, names};
use maquette_pack::{Outcome, convert, in_words};

use crate::Change;

/// These stop a spawner that feeds on its own copies before it takes all the memory.
const SPAWNS_A_TICK: usize = 200_000;
const SPAWNS_ALIVE: usize = 1_000_000;

const NONE: u32 = u32::MAX;

pub(crate) struct Store {
    pub world: World,
    /// The scene as it began, which is what spawning copies.
    original: World,
    changes: Vec<Change>,
    /// Beside each change, the one before it for the same object.
    earlier: Vec<u32>,
    /// By handle, the object's last change. It may be stale, so the change's id is checked.
    latest: Vec<u32>,
    spawned: u64,
    pub spawned_this_tick: usize,
}

impl Store {
    pub(crate) fn new(world: &World) -> Self {
        let world = world.fork();
        let (changes, earlier, latest) = Default::default();
        Self { original: world.clone(), world, changes, earlier, latest, spawned: 0, spawned_this_tick: 0 }
    }

    pub(crate) fn take_changes(&mut self) -> Vec<Change> {
        let room = Vec::with_capacity(self.changes.len());
        self.earlier.clear();
        std::mem::replace(&mut self.changes, room)
    }

    /// Writes a property, and says whether that changed it.
    #[inline]
    pub(crate) fn set(&mut self, handle: Handle, name: &str, mut value: Value, by_logic: bool) -> Outcome<bool> {
        let record = self.world.at(handle);
        if record.properties.get(name) == Some(&value) {
            return Ok(false);
        }
        let object = record.id;
        let property = match self.world.exchange(handle, name, &mut value) {
            Ok(Some(key)) => Some(key),
            Ok(None) => self.set_afresh(handle, name, &value)?,
            Err(cause) => return Err(format!("{}: {cause}", self.world.at(handle).describe())),
        };
        Ok(property.map(|property| self.note(handle, object, property, by_logic)).is_some())
    }

    /// The first write to a property that has its default, or a write of another kind.
    #[cold]
    fn set_afresh(&mut self, handle: Handle, name: &str, value: &Value) -> Outcome<Option<Key>> {
        let record = self.world.at(handle);
        if name == names::INSTANCE_OF {
            return Err("a prefab cannot be changed during play. Spawn an instance instead".into());
        }
        let old = self.world.value(record, name);
        let kind = old.unwrap_or(value).kind();
        let Some(value) = convert(value, kind) else {
            let (needed, given) = (in_words(kind), in_words(value.kind()));
            return Err(format!("`{name}` of {} is {needed}, and cannot be set to {given}", record.describe()));
        };
        if old == Some(&value) {
            return Ok(None);
        }
        let (id, name) = (record.id, Key::new(name));
        self.world.apply(Op::Set { id, name, value: Some(value) }).map_err(|cause| cause.to_string())?;
        Ok(Some(name))
    }

    #[inline]
    fn note(&mut self, handle: Handle, id: Id, name: Key, is_logic: bool) {
        if self.latest.len() <= handle.index() {
            self.latest.resize(handle.index() + 1, NONE);
        }
        let (mut at, mut newest) = (self.latest[handle.index()], NONE);
        while let Some(Change::Set { object, property, by_logic }) = self.changes.get_mut(at as usize)
            && *object == id
        {
            if *property == name {
                *by_logic |= is_logic;
                return;
            }
            newest = if newest == NONE { at } else { newest };
            at = self.earlier[at as usize];
        }
        self.latest[handle.index()] = self.changes.len() as u32;
        self.push(Change::Set { object: id, property: name, by_logic: is_logic }, newest);
    }

    #[inline]
    fn push(&mut self, change: Change, earlier: u32) {
        self.changes.push(change);
        self.earlier.push(earlier);
    }

    /// Copies an object and all inside it to the root, where it keeps its place in the world.
    pub(crate) fn spawn(&mut self, original: Id) -> Outcome<Id> {
        let source = if self.original.contains(original) { &self.original } else { &self.world };
        let root = source.record(original).ok_or_else(|| format!("there is no object {original} to spawn"))?;
        let mut records: Vec<Record> = [root].into_iter().chain(source.descendants(Some(original))).cloned().collect();
        if self.spawned_this_tick + records.len() > SPAWNS_A_TICK {
            return Err(format!("at most {SPAWNS_A_TICK} objects can be spawned in one tick"));
        }
        if self.world.len() + records.len() > self.original.len() + SPAWNS_ALIVE {
            return Err(format!("at most {SPAWNS_ALIVE} spawned objects can be in the game at once"));
        }
        if root.parent.is_some() && source.value(root, names::POSITION).is_some() {
            let pose = source.world_pose(root);
            let placed = records[0].clone().with(names::POSITION, pose.position).with(names::ROTATION, pose.rotation);
            records[0] = placed.with(names::SCALE, pose.scale);
        }
        let fresh = (self.spawned + 1..).map(|serial| Id::derived(b"spawned", serial));
        let copies: HashMap<Id, Id> = records.iter().map(|record| record.id).zip(fresh).collect();
        self.spawned += records.len() as u64;
        self.spawned_this_tick += records.len();
        for mut record in records {
            record.id = copies[&record.id];
            record.parent = record.parent.and_then(|parent| copies.get(&parent).copied());
            record.properties.replace_leaves(&mut |value| Some((*copies.get(&value.to()?)?).into()));
            let id = record.id;
            self.world.apply(Op::Create(Box::new(record))).map_err(|cause| cause.to_string())?;
            self.push(Change::Created(id), NONE);
        }
        Ok(copies[&original])
    }

    /// Has what is spawned from now on follow an edit. One that does not fit here is reported by [`Self::edit`].
    pub(crate) fn edit_original(&mut self, edit: &Op) {
        if let Op::Delete(root) = *edit {
            let inside: Vec<Id> = self.original.descendants(Some(root)).map(|record| record.id).collect();
            inside.into_iter().rev().for_each(|id| drop(self.original.apply(Op::Delete(id))));
        }
        self.original.apply(edit.clone()).ok();
    }

    /// Makes an edit other than a deletion. To the game, an object with a new parent or type goes and comes back.
    pub(crate) fn edit(&mut self, edit: Op) -> Outcome {
        let id = edit.id();
        let is_of_prefabs = match &edit {
            Op::Create(record) => record.properties.get(names::INSTANCE_OF).is_some(),
            Op::Set { name, .. } => &**name == names::INSTANCE_OF,
            _ => false,
        };
        if is_of_prefabs {
            return Err("a running scene takes a prefab's parts, and not its instance".into());
        }
        let inverse = self.world.apply(edit).map_err(|cause| cause.to_string())?;
        let Some(handle) = self.world.handle(id) else { return Ok(()) };
        match inverse {
            Op::Delete(_) => self.push(Change::Created(id), NONE),
            Op::Set { name, .. } => self.note(handle, id, name, true),
            Op::Move { parent, .. } if parent == self.world.at(handle).parent => {}
            _ => {
                let objects = self.subtree(id);
                objects.iter().rev().for_each(|&id| self.push(Change::Removed(id), NONE));
                objects.iter().for_each(|&id| self.push(Change::Created(id), NONE));
            }
        }
        Ok(())
    }

    /// Gives a property the value that the level has for it, if the object is the level's and is still there.
    pub(crate) fn restore(&mut self, id: Id, name: Key) {
        let value = self.original.record(id).and_then(|record| self.original.value(record, &name)).cloned();
        if let Some((handle, value)) = self.world.handle(id).zip(value) {
            self.set(handle, &name, value, true).ok();
        }
    }

    /// An object and all inside it, each before its children. Empty if it has gone.
    pub(crate) fn subtree(&self, root: Id) -> Vec<Id> {
        let inside = self.world.descendants(Some(root));
        self.world.record(root).into_iter().chain(inside).map(|record| record.id).collect()
    }

    /// Deletes an object that has no children.
    pub(crate) fn delete(&mut self, id: Id) -> Outcome {
        self.world.apply(Op::Delete(id)).map_err(|cause| cause.to_string())?;
        self.push(Change::Removed(id), NONE);
        Ok(())
    }
}
