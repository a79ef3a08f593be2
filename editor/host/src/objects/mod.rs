//! EditorObjects: get and set by name, with each object's type having its say.

pub(crate) mod adopt;
pub(crate) mod components;
mod newcomers;
pub(crate) mod object_type;
mod property_editor;
mod readopt;
pub(crate) mod revisions;
pub(crate) mod sieve;
pub(crate) mod ties;

use std::rc::Rc;

use maquette_document::{to_local, value_in};
use maquette_model::{Id, Key, Kind, Property, Record, Space, Value, abilities, component, conflict, names};

use crate::plain_json::convert;
use crate::{Error, Host, Level, ObjectType, Result, paths};

impl Host {
    /// Every type that a running plugin declares.
    pub fn types(&self) -> Vec<Rc<ObjectType>> {
        self.registry.borrow().types.values().cloned().collect()
    }

    /// The type that understands a record, or `None` if it is a placeholder.
    pub fn type_of(&self, record: &Record) -> Option<Rc<ObjectType>> {
        self.running_type(record.type_id, record.version)
    }

    pub(crate) fn running_type(&self, type_id: Key, version: u32) -> Option<Rc<ObjectType>> {
        let registry = self.registry.borrow();
        registry.types.get(&type_id).filter(|one| one.version == version && one.plugin.is_running()).cloned()
    }

    /// A property's value, or `None` if the object has no such property.
    #[inline]
    pub fn get(&self, id: Id, name: &str, space: Space) -> Result<Option<Value>> {
        let document = self.document();
        let record = document.world().require(id)?;
        if let Some(value) = value_in(document.world(), record, name, space) {
            return Ok(Some(value));
        }
        let owner = self.owner_of(record, name).filter(|one| one.property(name).is_some_and(|own| own.computed));
        drop(document);
        owner.map_or(Ok(None), |owner| owner.get(self, id, name))
    }

    /// Whether an object has an ability, such as `move`.
    pub fn supports(&self, id: Id, ability: &str) -> Result<bool> {
        let document = self.document();
        let record = document.world().require(id)?;
        if [abilities::MOVE, abilities::ROTATE, abilities::SCALE].contains(&ability)
            && self.is_locked(document.world(), record)
        {
            return Ok(false);
        }
        let owners: Vec<_> = self.owners_of(record).collect();
        drop(document);
        owners.iter().try_fold(false, |supported, owner| Ok(supported || owner.supports(self, id, ability)?))
    }

    /// Sets a property on each object, as one step. `None` resets it, or removes a custom one.
    pub fn set(&self, ids: &[Id], name: &str, value: Option<Value>, space: Space) -> Result {
        let folder = self.folder();
        let mut ids = ids.to_vec();
        if space == Space::World {
            // A parent that moved after its child would carry the child away.
            let document = self.document();
            ids.sort_by_cached_key(|&id| document.world().lineage(Some(id)).count());
        }
        let label = match (component::marked(name), &value) {
            (Some(_), None | Some(Value::Bool(false))) => "Remove component".into(),
            (Some(_), Some(_)) => "Add component".into(),
            (None, _) if name == names::NAME => "Rename".into(),
            (None, _) => format!("Set {name}"),
        };
        let name = Key::new(name);
        self.transact(&label, || ids.iter().try_for_each(|&id| self.set_one(id, name, value.as_ref(), space, &folder)))
    }

    fn set_one(&self, id: Id, name: Key, value: Option<&Value>, space: Space, folder: &std::path::Path) -> Result {
        if let Some(reference) = value.and_then(Value::as_str).filter(|_| name.as_str() == names::INSTANCE_OF) {
            self.refuse_cycle(&paths::stored(folder, reference))?;
        }
        if value.is_none() && self.document().world().is_part(id) && component::marked(&name).is_none() {
            return Ok(self.edit(|document| document.store(id, name, None))?);
        }
        match (component::marked(&name), value) {
            (Some(component), None | Some(Value::Bool(false))) => return self.remove_component(id, component),
            (Some(component), Some(_)) => return self.add_component(id, component),
            // Setting a member of a component that the object lacks adds the component.
            (None, Some(_)) => {
                let owner = component::split(&name).and_then(|(component, _)| self.component(component, None));
                owner
                    .filter(|owner| owner.property(&name).is_some())
                    .map(|owner| self.add_component(id, &owner.id))
                    .transpose()?;
            }
            (None, None) => {}
        }
        let document = self.document();
        let (world, record) = (document.world(), document.world().require(id)?);
        let refusal = |cause: String| Error::refused(format!("cannot set {name:?} of {}: {cause}", record.describe()));
        let object_type = self.owner_of(record, &name);
        let property = object_type.as_ref().and_then(|object_type| object_type.property(&name));
        let default = property.map(|property| &property.default).or(world.default_of(record, &name));
        let value = match value {
            None => default.cloned(),
            Some(value) => {
                let value = match default {
                    Some(default) => {
                        convert(value, default.kind()).ok_or_else(|| refusal(wrong_kind(value, default)))?
                    }
                    // One that a later version wrote can be changed, but none can be made.
                    None if name.starts_with(names::RESERVED_PREFIX)
                        && !name.is(conflict::PROPERTY)
                        && record.properties.get(&name).is_none() =>
                    {
                        return Err(refusal(reserved()));
                    }
                    None => keep_kind(value, record.properties.get(&name)),
                };
                value.validate().map_err(|cause| refusal(cause.to_string()))?;
                let value = value.replace_leaves(&mut |leaf| store_asset(leaf, folder)).unwrap_or(value);
                allowed(property, &value).map_err(refusal)?;
                Some(if space == Space::World { to_local(world, record, &name, value)? } else { value })
            }
        };
        let unsettable = property.is_some_and(|one| one.computed).then(|| refusal("it is computed".into()));
        drop(document);
        match (object_type, &value, unsettable) {
            (Some(object_type), Some(value), _) if object_type.set(self, id, &name, value)? => Ok(()),
            (_, _, Some(refusal)) => Err(refusal),
            _ => Ok(self.edit(|document| document.store(id, name, value))?),
        }
    }

    /// Adds an object as the last child of `parent`, and sets its properties, as one step.
    pub fn create(&self, type_id: &str, parent: Option<Id>, properties: &[(&str, Value)]) -> Result<Id> {
        let object_type = Key::existing(type_id).and_then(|id| self.registry.borrow().types.get(&id).cloned());
        let object_type =
            object_type.ok_or_else(|| Error::refused(format!("no loaded plugin has the type {type_id:?}")))?;
        object_type.plugin.require_running()?;
        let declared = self.document().world().declaration(object_type.id).map(|declared| declared.version);
        if let Some(newer) = declared.filter(|&version| version > object_type.version) {
            let plugin = &object_type.plugin.id;
            return Err(Error::refused(format!(
                "this scene uses version {newer} of {type_id}, which is newer than the one that {plugin} declares"
            )));
        }
        let folder = self.folder();
        self.transact(&format!("Create {}", object_type.label), || {
            let id = self.edit(|document| document.create(object_type.id, object_type.version, parent))?;
            let joins = parent.is_none() && object_type.property(names::POSITION).is_some();
            if let Some(layer) = joins.then(|| self.layer_to_join()).flatten() {
                self.edit(|document| document.store(id, names::LAYER.into(), Some(layer.into())))?;
            }
            for (name, value) in properties {
                self.set_one(id, (*name).into(), Some(value), Space::Local, &folder)?;
            }
            Ok(id)
        })
    }

    /// Adds an object that shows an asset, of whichever type takes drops of that kind of asset.
    pub fn create_from_asset(&self, asset: &str, parent: Option<Id>) -> Result<Id> {
        let kind = self.asset_kind(asset).ok_or_else(|| Error::refused(format!("no loaded plugin reads {asset}")))?;
        let (type_id, name) = self.taker_of(kind)?;
        let stem = self.asset_label(asset);
        self.create(&type_id, parent, &[(names::NAME, stem.into()), (&name, Value::asset(asset))])
    }

    /// Gives an asset, such as a material, to the object that it was dropped on. False if the object has no use for it.
    pub fn drop_on(&self, hit: &maquette_stage::Hit, asset: &str) -> Result<bool> {
        let kind = self.asset_kind(asset).unwrap_or_default();
        let document = self.document();
        let record = document.world().require(hit.id)?;
        let owners: Vec<_> = self.owners_of(record).collect();
        drop(document);
        self.transact(&format!("Set {kind}"), || {
            for owner in &owners {
                if owner.dropped(self, hit, asset)? {
                    return Ok(true);
                }
            }
            let mut properties = owners.iter().flat_map(|owner| &owner.properties);
            let fitting = properties.find(|one| !kind.is_empty() && one.asset_kind == kind);
            let set = fitting.map(|one| self.set(&[hit.id], &one.name, Some(Value::asset(asset)), Space::Local));
            Ok(set.transpose()?.is_some())
        })
    }

    /// The type, and its property, that takes drops of a kind of asset.
    pub fn taker_of(&self, kind: &str) -> Result<(Key, Key)> {
        let taker = self.types().into_iter().find_map(|object_type| {
            let property = object_type.properties.iter().find(|one| one.takes_drops && one.asset_kind == kind)?;
            Some((object_type.id, property.name))
        });
        taker.ok_or_else(|| Error::refused(format!("no loaded plugin has a type that shows a {kind}")))
    }

    /// Moves objects into `parent`, ahead of its child `before` or else last. They keep their place in the world, and
    /// the console says where that was not possible.
    pub fn reparent(&self, ids: &[Id], parent: Option<Id>, before: Option<Id>) -> Result {
        let inexact = self.edit(|document| document.reparent(ids, parent, before))?;
        if let Some(first) = inexact.first().and_then(|&id| self.document().world().record(id).map(Record::describe)) {
            let others = if inexact.len() > 1 { format!(" and {} more", inexact.len() - 1) } else { String::new() };
            let cause = "under an unevenly scaled parent the same shape would need shear";
            self.console.write(Level::Warning, format!("{first}{others} changed shape: {cause}"));
        }
        Ok(())
    }
}

fn store_asset(value: &Value, folder: &std::path::Path) -> Option<Value> {
    let Value::Asset(reference) = value else { return None };
    Some(Value::Asset(paths::stored(folder, reference)))
}

/// A custom property that was made as a vector or an asset stays one when it is given as a plain list or text.
fn keep_kind(value: &Value, old: Option<&Value>) -> Value {
    let kind = old.map(Value::kind).filter(|kind| !matches!(kind, Kind::Int | Kind::Number | Kind::Object));
    kind.and_then(|kind| convert(value, kind)).unwrap_or_else(|| value.clone())
}

fn wrong_kind(value: &Value, default: &Value) -> String {
    let shown: String = value.to_string().chars().take(60).collect();
    format!("it needs {}, such as {default}, and not {shown}", maquette_pack::in_words(default.kind()))
}

pub(crate) fn allowed(property: Option<&Property>, value: &Value) -> Result<(), String> {
    let Some(property) = property else { return Ok(()) };
    let (min, max) = property.range;
    let (floats, count) = value.to::<i64>().map_or(value.floats(), |whole| ([whole as f64; 4], 1));
    match value {
        Value::Quat(rotation) if !rotation.length_squared().is_normal() => {
            Err("a rotation cannot be all zeroes".into())
        }
        Value::Text(text) if !property.choices.is_empty() && !property.choices.contains(text) => {
            Err(format!("{text:?} is not one of {}", property.choices.join(", ")))
        }
        _ if floats[..count].iter().all(|float| (min..=max).contains(float)) => Ok(()),
        _ if max.is_infinite() => Err(format!("it must be at least {min}")),
        _ => Err(format!("it must be from {min} to {max}")),
    }
}

/// Why a property may not have a name with the reserved prefix.
pub(crate) fn reserved() -> String {
    format!("names that start with {:?} are the editor's own, so choose another", names::RESERVED_PREFIX)
}
