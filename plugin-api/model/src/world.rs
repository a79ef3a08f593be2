//! The records of one scene, their tree, and the only way to change them.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{DAffine3, DQuat, DVec3};

use crate::record::{validate_name, validate_property};
use crate::slots::{Slot, Slots};
use crate::{Declaration, EditError, Id, IdPlaces, IdSet, Key, Op, Order, Pose, Record, Value, limits, names};

pub(crate) type Declarations = HashMap<Key, Arc<Declaration>>;

/// A scene's objects. Every parent exists, there is no cycle, and every value can be saved.
///
/// The parts of [prefab](crate::prefab) instances are among them, and change only by way of their instances.
#[derive(Clone, Default, Debug)]
pub struct World {
    pub(crate) slots: Slots,
    pub(crate) index: IdPlaces,
    /// Each list is sorted by order key and then id, and none is empty. An edit to many siblings works from one end or
    /// the other, so both are cheap to change.
    pub(crate) children: HashMap<Option<Id>, VecDeque<Slot>>,
    pub(crate) parts: crate::parts::Parts,
    pub(crate) declarations: Arc<Declarations>,
}

impl World {
    /// How many objects there are.
    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Whether there is no object.
    pub fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    /// The object with this id.
    #[inline]
    pub fn record(&self, id: Id) -> Option<&Record> {
        self.index.get(id).map(|slot| self.slots.get(slot))
    }

    /// The object with this id, or the error that says there is none.
    pub fn require(&self, id: Id) -> Result<&Record, EditError> {
        self.record(id).ok_or(EditError::NoObject(id))
    }

    /// Whether there is an object with this id.
    pub fn contains(&self, id: Id) -> bool {
        self.index.get(id).is_some()
    }

    /// Every object, in no useful order.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.slots.iter()
    }

    /// The children of `parent`, or the objects at the root, in order.
    pub fn children(&self, parent: Option<Id>) -> impl DoubleEndedIterator<Item = &Record> + ExactSizeIterator {
        self.siblings(parent).iter().map(|&slot| self.slots.get(slot))
    }

    /// The child of `parent` at `index`.
    pub fn child(&self, parent: Option<Id>, index: usize) -> Option<&Record> {
        self.siblings(parent).get(index).map(|&slot| self.slots.get(slot))
    }

    /// How many siblings come before `record`.
    pub fn sibling_index(&self, record: &Record) -> usize {
        self.place(record.parent, &record.order, record.id)
    }

    /// Everything inside `parent`, or the whole scene, with each object before its children.
    pub fn descendants(&self, parent: Option<Id>) -> impl Iterator<Item = &Record> {
        let mut stack = vec![self.siblings(parent).iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(&slot) = stack.last_mut()?.next() else {
                    stack.pop();
                    continue;
                };
                let record = self.slots.get(slot);
                stack.extend(self.children.get(&Some(record.id)).map(|slots| slots.iter()));
                return Some(record);
            }
        })
    }

    /// The object `id`, then its parent, and so on up to the root.
    pub fn lineage(&self, id: Option<Id>) -> impl Iterator<Item = &Record> {
        std::iter::successors(id.and_then(|id| self.record(id)), |record| self.record(record.parent?))
    }

    /// Those of `ids` that exist and are not inside another of them, once each, in the order given.
    pub fn outermost(&self, ids: &[Id]) -> Vec<Id> {
        let (given, mut seen) = (ids.iter().copied().collect::<IdSet>(), IdSet::default());
        // Siblings mostly come together, and share the answer.
        let mut last = (None, true);
        let mut is_clear_above = |parent: Option<Id>| {
            if last.0 != parent {
                last = (parent, !self.lineage(parent).any(|ancestor| given.contains(ancestor.id)));
            }
            last.1
        };
        let records = ids.iter().filter_map(|&id| self.record(id));
        records
            .filter(|record| is_clear_above(record.parent) && seen.insert(record.id))
            .map(|record| record.id)
            .collect()
    }

    /// A number that differs once any record does, for keeping what was worked out from them. It is never zero.
    pub fn stamp(&self) -> u64 {
        self.slots.stamp()
    }

    /// Each type and version that a stored record has.
    pub fn stored_types(&self) -> impl Iterator<Item = (Key, u32)> {
        self.slots.stored_types()
    }

    /// The declaration of a type.
    pub fn declaration(&self, type_id: Key) -> Option<&Declaration> {
        self.declarations.get(&type_id).map(Arc::as_ref)
    }

    /// Every declaration, used or not.
    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.declarations.values().map(Arc::as_ref)
    }

    /// Adds or replaces a type's declaration. Records are left as they are.
    pub fn declare(&mut self, declaration: Declaration) {
        Arc::make_mut(&mut self.declarations).insert(declaration.type_id, Arc::new(declaration));
    }

    /// The default that `record`'s type gives the property `name`.
    pub fn default_of(&self, record: &Record, name: &str) -> Option<&Value> {
        self.declaration(record.type_id)?.defaults.get(name)
    }

    /// The record's own value, or else its type's default.
    #[inline]
    pub fn value<'a>(&'a self, record: &'a Record, name: &str) -> Option<&'a Value> {
        record.properties.get(name).or_else(|| self.default_of(record, name))
    }

    /// The record's pose in its parent. What it has no property for changes nothing.
    pub fn local_pose(&self, record: &Record) -> Pose {
        let vector = |name| self.value(record, name).and_then(Value::to::<DVec3>);
        let rotation = self.value(record, names::ROTATION).and_then(Value::to::<DQuat>);
        let rotation = rotation.and_then(|rotation| glam::DVec4::from(rotation).try_normalize());
        Pose {
            position: vector(names::POSITION).unwrap_or(DVec3::ZERO),
            rotation: rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
            scale: vector(names::SCALE).unwrap_or(DVec3::ONE),
        }
    }

    /// The matrix from an object's own space to the scene's. The identity for the root.
    pub fn world_from_local(&self, id: Option<Id>) -> DAffine3 {
        self.lineage(id).fold(DAffine3::IDENTITY, |inner, record| self.local_pose(record).to_affine() * inner)
    }

    /// The record's pose in the scene, leaving out any shear that its parents give it.
    pub fn world_pose(&self, record: &Record) -> Pose {
        let local = self.local_pose(record);
        match record.parent {
            None => local,
            parent => Pose::from_affine(self.world_from_local(parent) * local.to_affine(), local).tidied(),
        }
    }

    /// Makes one change, and returns the change that undoes it.
    pub fn apply(&mut self, op: Op) -> Result<Op, EditError> {
        self.require_stored(Some(op.id()).filter(|_| !matches!(op, Op::Create(_))))?;
        match op {
            Op::Create(record) => self.create(*record),
            Op::Delete(id) => self.delete(id),
            Op::Set { id, name, value } => self.set(id, name, value),
            Op::Move { id, parent, order } => self.relocate(id, parent, order),
            Op::Retype { id, type_id, version } => {
                validate_name(&type_id)?;
                let (type_id, version) = self.slots.retype(self.slot(id)?, (type_id, version));
                Ok(Op::Retype { id, type_id, version })
            }
        }
    }

    /// Applies [`Value::replace_leaves`] to every stored value. This is for respelling, which is not an edit.
    pub fn replace_leaves(&mut self, replace: &mut impl FnMut(&Value) -> Option<Value>) {
        self.slots.iter_mut().for_each(|record| record.properties.replace_leaves(replace));
        self.forget_prefabs();
    }

    /// The stored records as they are now. It costs a pointer for every eight objects.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { slots: Arc::new(self.slots.without_parts()), declarations: self.declarations.clone() }
    }

    fn create(&mut self, record: Record) -> Result<Op, EditError> {
        let id = record.id;
        record.validate()?;
        if self.contains(id) && !self.is_part(id) {
            return Err(EditError::IdTaken(id));
        }
        if self.len() >= limits::OBJECTS {
            return Err(EditError::TooManyObjects);
        }
        if self.depth(record.parent)? >= limits::TREE_DEPTH {
            return Err(EditError::TooDeep(id));
        }
        self.require_stored(record.parent)?;
        self.insert_stored(record);
        Ok(Op::Delete(id))
    }

    fn delete(&mut self, id: Id) -> Result<Op, EditError> {
        self.slot(id)?;
        if self.children(Some(id)).any(|child| !self.is_part(child.id)) {
            return Err(EditError::HasChildren(id));
        }
        Ok(Op::Create(Box::new(self.extract_stored(id))))
    }

    pub(crate) fn insert(&mut self, record: Record, is_part: bool) {
        let id = record.id;
        let slot = self.slots.add(record, is_part);
        self.index.insert(id, slot);
        self.link(slot);
    }

    pub(crate) fn extract(&mut self, slot: Slot) -> Record {
        self.unlink(slot);
        let record = self.slots.take(slot);
        self.index.remove(record.id);
        record
    }

    fn set(&mut self, id: Id, name: Key, value: Option<Value>) -> Result<Op, EditError> {
        let slot = self.slot(id)?;
        if let Some(value) = &value {
            validate_property(name, value)?;
            let properties = &self.slots.get(slot).properties;
            if properties.len() >= limits::PROPERTIES && properties.get(&name).is_none() {
                return Err(EditError::TooManyProperties);
            }
        }
        let value = self.slots.get_mut(slot).properties.set(name, value);
        self.follow(id, name);
        Ok(Op::Set { id, name, value })
    }

    fn relocate(&mut self, id: Id, parent: Option<Id>, order: Order) -> Result<Op, EditError> {
        let slot = self.slot(id)?;
        if order.as_str().len() > limits::NAME_BYTES {
            return Err(EditError::BadName);
        }
        if self.lineage(parent).any(|ancestor| ancestor.id == id) {
            return Err(EditError::Cycle);
        }
        self.require_stored(parent)?;
        let depth = self.depth(parent)?;
        if depth > self.depth(self.slots.get(slot).parent)? && depth + self.height(id) > limits::TREE_DEPTH {
            return Err(EditError::TooDeep(id));
        }
        self.unlink(slot);
        let record = self.slots.get_mut(slot);
        let parent = std::mem::replace(&mut record.parent, parent);
        let order = std::mem::replace(&mut record.order, order);
        self.link(slot);
        Ok(Op::Move { id, parent, order })
    }

    fn slot(&self, id: Id) -> Result<Slot, EditError> {
        self.index.get(id).ok_or(EditError::NoObject(id))
    }

    pub(crate) fn known_slot(&self, id: Id) -> Slot {
        self.index.get(id).expect("the object is in the world")
    }

    fn depth(&self, id: Option<Id>) -> Result<usize, EditError> {
        id.map(|id| self.slot(id)).transpose()?;
        Ok(self.lineage(id).count())
    }

    /// Levels in the tree that starts at `id`, counting itself.
    fn height(&self, id: Id) -> usize {
        let below = |level: &Vec<Id>| {
            let next: Vec<Id> = level.iter().flat_map(|&id| self.children(Some(id))).map(|child| child.id).collect();
            (!next.is_empty()).then_some(next)
        };
        std::iter::successors(Some(vec![id]), below).count()
    }

    fn siblings(&self, parent: Option<Id>) -> &VecDeque<Slot> {
        static NONE: VecDeque<Slot> = VecDeque::new();
        self.children.get(&parent).unwrap_or(&NONE)
    }

    fn place(&self, parent: Option<Id>, order: &Order, id: Id) -> usize {
        self.siblings(parent).partition_point(|&slot| {
            let sibling = self.slots.get(slot);
            (&sibling.order, sibling.id) < (order, id)
        })
    }

    fn link(&mut self, slot: Slot) {
        let record = self.slots.get(slot);
        let at = self.sibling_index(record);
        self.children.entry(record.parent).or_default().insert(at, slot);
    }

    fn unlink(&mut self, slot: Slot) {
        let record = self.slots.get(slot);
        let at = self.sibling_index(record);
        if let Some(siblings) = self.children.get_mut(&record.parent) {
            siblings.remove(at);
            if siblings.is_empty() {
                self.children.remove(&record.parent);
            }
        }
    }
}

/// A world's records at one moment. Later edits do not reach it, and another thread may read it.
#[derive(Clone, Default, Debug)]
pub struct Snapshot {
    slots: Arc<Slots>,
    declarations: Arc<Declarations>,
}

impl Snapshot {
    /// Every record, sorted by id as files list them.
    pub fn records(&self) -> Vec<&Record> {
        let (mut last, mut is_sorted) = (None, true);
        let note = |record: &&Record| is_sorted &= last.replace(record.id) < Some(record.id);
        let mut records: Vec<&Record> = self.slots.iter().inspect(note).collect();
        if !is_sorted {
            records.sort_by_key(|record| record.id);
        }
        records
    }

    /// The declarations of the types in use, sorted by id.
    pub fn declarations(&self) -> Vec<&Declaration> {
        let used = self.slots.stored_types();
        let mut declarations: Vec<&Declaration> =
            used.filter_map(|(type_id, _)| self.declarations.get(&type_id)).map(Arc::as_ref).collect();
        declarations.sort_by_key(|declaration| declaration.type_id);
        declarations.dedup_by_key(|declaration| declaration.type_id);
        declarations
    }
}
