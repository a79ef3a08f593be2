//! Edits to prefab instances: overriding, reverting, packing and unpacking.

use std::sync::Arc;

use foldhash::HashSet;
use maquette_model::prefab::{self, Prefab, REMOVED};
use maquette_model::{EditError, Id, Key, ObjectPath, Op, Record, Text, Value, names};

use crate::Document;

impl Document {
    /// Says what a reference names, or that it cannot be read. This is no edit.
    pub fn provide_prefab(&mut self, reference: &Text, prefab: Option<Arc<Prefab>>) {
        self.world.provide_prefab(reference, prefab);
        if self.follow_parts() {
            self.deselect_missing();
        }
    }

    /// Makes every prefab wanted again.
    pub fn forget_prefabs(&mut self) {
        self.world.forget_prefabs();
    }

    /// A part's own id means nothing in a file, so a reference to one is stored as the path to it.
    pub(crate) fn with_full_paths(&self, value: Value) -> Value {
        let spell = &mut |leaf: &Value| match leaf {
            Value::Object(Some(path)) if self.world.is_part(path.object()) => {
                Some(Value::Object(Some(self.world.path_to(path.target()))))
            }
            _ => None,
        };
        value.replace_leaves(spell).unwrap_or(value)
    }

    pub(crate) fn store_override(&mut self, id: Id, name: Key, value: Option<Value>) -> Result<(), EditError> {
        let part = self.world.require(id)?;
        if value.is_some() && self.world.value(part, &name) == value.as_ref() {
            return Ok(());
        }
        let target = self.world.override_of(id, &name).filter(|_| name.as_str() != names::INSTANCE_OF);
        let (instance, name) = target.ok_or_else(|| EditError::Part(part.describe()))?;
        self.apply("Set", [Op::Set { id: instance, name, value }])
    }

    /// Takes everything that is inside `instance` out of the scene, and gives it as the objects of a prefab. Once
    /// `instance` shows that prefab, every reference into or out of those objects means what it did.
    pub fn pack(&mut self, instance: Id) -> Result<Vec<Record>, EditError> {
        let stored = self.world.descendants(Some(instance)).filter(|record| !self.world.is_part(record.id));
        let mut packed: Vec<Record> = stored.cloned().collect();
        let inside: HashSet<Id> = packed.iter().map(|record| record.id).collect();
        let mut ops: Vec<Op> = packed.iter().rev().map(|record| Op::Delete(record.id)).collect();
        let mut inwards = |path: &ObjectPath| inside.contains(&path.object()).then(|| path.inside(instance));
        for record in &mut packed {
            record.parent = record.parent.filter(|&parent| parent != instance);
            for (name, value) in record.properties.clone().iter() {
                let mut outwards = |path: &ObjectPath| !inside.contains(&path.object());
                let Some(without) = without_references(value, &mut outwards) else { continue };
                record.properties.set(name, Some(without));
                let value = Some(redirected(value, &mut inwards).unwrap_or_else(|| value.clone()));
                ops.push(Op::Set { id: instance, name: prefab::override_name(&record.id.into(), &name), value });
            }
        }
        self.transact("Make prefab", |document| {
            document.apply("Make prefab", ops)?;
            document.redirect(&mut inwards)
        })?;
        Ok(packed)
    }

    /// Turns instances' parts into ordinary objects, as they are now. Instances among them stay instances.
    pub fn unpack(&mut self, instances: &[Id]) -> Result<(), EditError> {
        self.transact("Unpack prefab", |document| {
            let mut unpacked = HashSet::default();
            for &id in instances {
                let ops = document.unpacking(id)?;
                unpacked.extend((!ops.is_empty()).then_some(id));
                document.apply("Unpack prefab", ops)?;
            }
            document.redirect(&mut |path| {
                let rest = path.rest().filter(|_| unpacked.contains(&path.object()))?;
                Some(ObjectPath::new(path.object().part(rest.object()), rest.parts()))
            })
        })
    }

    fn unpacking(&self, id: Id) -> Result<Vec<Op>, EditError> {
        self.world.require_stored(Some(id))?;
        let (instance, Some(source)) = (self.world.require(id)?, self.world.prefab_of(id)) else {
            return Ok(Vec::new());
        };
        let overrides: Vec<_> = prefab::overrides(instance).collect();
        let names = overrides.iter().map(|one| one.name).chain([names::INSTANCE_OF.into()]);
        let mut ops: Vec<Op> = names.rev().map(|name| Op::Set { id, name, value: None }).collect();
        for (path, record) in source.objects().iter().filter(|(path, _)| path.parts().is_empty()) {
            let mut freed = source.instantiate(record, id);
            if self.world.instance_of(freed.id) != Some(id) {
                continue;
            }
            for one in overrides.iter().filter(|one| one.part.object() == path.object()) {
                let name =
                    one.part.rest().map_or(one.property.into(), |rest| prefab::override_name(&rest, one.property));
                let is_default = self.world.default_of(&freed, &name) == Some(&one.value);
                freed.properties.set(name, (!is_default).then(|| one.value.clone()));
            }
            ops.push(Op::Create(Box::new(freed)));
        }
        Ok(ops)
    }

    /// The overrides that are about these instances and parts, each with its instance. Those of a part are its own
    /// and those of the parts inside it.
    pub fn overrides_of(&self, ids: &[Id]) -> Vec<(Id, prefab::Override)> {
        let given: HashSet<Id> = ids.iter().copied().collect();
        let mut instances: Vec<Id> = ids.iter().map(|&id| self.world.instance_of(id).unwrap_or(id)).collect();
        instances.sort_unstable();
        instances.dedup();
        let records = instances.into_iter().filter_map(|id| self.world.record(id));
        let all = records.flat_map(|record| prefab::overrides(record).map(|one| (record.id, one)));
        let is_wanted = |(instance, one): &(Id, prefab::Override)| {
            let mut lineage = self.world.lineage(Some(instance.part(one.part.target())));
            given.contains(instance) || lineage.any(|record| given.contains(&record.id))
        };
        all.filter(is_wanted).collect()
    }

    /// The operation that leaves a part out of its instance, if `id` is a part.
    pub(crate) fn removal(&self, id: Id) -> Option<Op> {
        self.world.override_of(id, REMOVED).map(|(id, name)| Op::Set { id, name, value: Some(true.into()) })
    }

    fn redirect(&mut self, to: &mut impl FnMut(&ObjectPath) -> Option<ObjectPath>) -> Result<(), EditError> {
        let mut ops = Vec::new();
        for record in self.world.records().filter(|record| !self.world.is_part(record.id)) {
            let changed = record.properties.iter().filter_map(|(name, value)| Some((name, redirected(value, to)?)));
            ops.extend(changed.map(|(name, value)| Op::Set { id: record.id, name, value: Some(value) }));
        }
        self.apply("Redirect", ops)
    }
}

/// A value with the references that `to` answers for replaced, if there are any.
pub fn redirected(value: &Value, to: &mut impl FnMut(&ObjectPath) -> Option<ObjectPath>) -> Option<Value> {
    value.replace_leaves(&mut |leaf| match leaf {
        Value::Object(Some(path)) => Some(Value::Object(Some(to(path)?))),
        _ => None,
    })
}

/// A value with the references that `unwanted` says yes to emptied, if there are any.
pub fn without_references(value: &Value, unwanted: &mut impl FnMut(&ObjectPath) -> bool) -> Option<Value> {
    value.replace_leaves(&mut |leaf| {
        matches!(leaf, Value::Object(Some(path)) if unwanted(path)).then_some(Value::Object(None))
    })
}
