//! Prefabs: scenes that appear inside other scenes.
//!
//! An instance is one record, whose [`INSTANCE_OF`](crate::names::INSTANCE_OF) names a scene. That scene's objects
//! appear inside it as *parts*, which are derived and never saved. An override is a property of the instance, named
//! `@ID:property` after the part's id in the prefab, so it survives renaming and reordering there, and merges like any
//! other property. In a nested prefab the ids are joined by dots.

use foldhash::HashMap;

use crate::{Id, Key, ObjectPath, Record, Value, World};

/// An override of this name leaves the part out, with everything inside it.
pub const REMOVED: &str = "-";

/// The name of the instance's property that overrides `property` of a part. `property` may itself be an override, of
/// an instance inside the prefab.
pub fn override_name(part: &ObjectPath, property: &str) -> Key {
    let ids: Vec<String> = part.ids().map(|id| id.to_string()).collect();
    match overridden(property) {
        Some(_) => format!("@{}.{}", ids.join("."), &property[1..]),
        None => format!("@{}:{property}", ids.join(".")),
    }
    .as_str()
    .into()
}

/// The part and the property that a property of an instance overrides, if it is an override.
#[inline]
pub fn overridden(name: &str) -> Option<(ObjectPath, &str)> {
    let (ids, property) = name.strip_prefix('@')?.split_once(':').filter(|(_, property)| !property.is_empty())?;
    Some((ids.replace('.', "/").parse().ok()?, property))
}

/// One override on an instance.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Override {
    /// The instance's property that holds it.
    pub name: Key,
    /// The part, as the prefab sees it.
    pub part: ObjectPath,
    /// The part's property, or [`REMOVED`].
    pub property: &'static str,
    /// What it is instead.
    pub value: Value,
}

/// The overrides on an instance, including any whose parts have left the prefab.
pub fn overrides(instance: &Record) -> impl Iterator<Item = Override> {
    instance.properties.iter().filter_map(|(name, value)| {
        overridden(name.as_str()).map(|(part, property)| Override { name, part, property, value: value.clone() })
    })
}

/// A scene's objects, ready to appear in instances.
#[derive(PartialEq, Eq, Debug)]
pub struct Prefab {
    /// Each before its children, with the parts of its own instances.
    pub(crate) objects: Vec<(ObjectPath, Record)>,
    index: HashMap<Id, usize>,
}

impl Prefab {
    /// The objects of `world`, whose asset paths must be spelled as the scene that will use it needs them.
    pub fn new(world: &World) -> Self {
        let objects: Vec<_> = world.descendants(None).map(|one| (world.path_to(one.id), one.clone())).collect();
        Self { index: objects.iter().enumerate().map(|(at, (_, record))| (record.id, at)).collect(), objects }
    }

    /// Its objects, each before its children, with the path that leads to each.
    pub fn objects(&self) -> &[(ObjectPath, Record)] {
        &self.objects
    }

    /// Whether a path leads to one of its objects.
    pub fn has(&self, path: &ObjectPath) -> bool {
        self.index.contains_key(&path.target())
    }

    /// One of its objects as it appears in `instance`, before any of that instance's overrides.
    pub fn instantiate(&self, record: &Record, instance: Id) -> Record {
        let parent = Some(record.parent.map_or(instance, |parent| instance.part(parent)));
        let mut part = Record { id: instance.part(record.id), parent, ..record.clone() };
        part.properties.replace_leaves(&mut |value| self.redirect(value, instance));
        part
    }

    /// A reference to one of its objects means that object in the same instance.
    pub(crate) fn redirect(&self, value: &Value, instance: Id) -> Option<Value> {
        let Value::Object(Some(path)) = value else { return None };
        self.index.contains_key(&path.object()).then(|| Value::Object(Some(path.inside(instance))))
    }
}
