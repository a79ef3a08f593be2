//! What differs between two scenes, by object and property.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use maquette_model::{Declaration, Id, Key, Record, Value, World};

use crate::names_in;
use crate::wording::place;

/// One difference. Its `Display` is a line for a designer, which starts with `+`, `-` or `~`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Difference {
    /// The object that differs, or `None` for a type's declaration.
    pub object: Option<Id>,
    /// How a message refers to that object or type.
    pub subject: String,
    /// What happened to it.
    pub change: Change,
    /// What a message calls each override, once [`name_parts`](crate::name_parts) has looked its part up.
    pub labels: BTreeMap<Key, String>,
}

/// What happened to an object or a type. Places are worded for messages.
#[derive(Clone, PartialEq, Eq, Debug)]
#[expect(missing_docs, reason = "`from` is what the first scene has and `to` what the second has")]
pub enum Change {
    /// Only the second scene has the object.
    Added { record: Box<Record>, place: String },
    /// Only the first scene has the object.
    Removed { type_id: Key, place: String },
    /// The object has another parent.
    Moved { from: String, to: String },
    /// The object has another order key. Each number is how many siblings come before it.
    Reordered { from: usize, to: usize },
    /// The object has another type, or another version of it.
    Retyped { from: (Key, u32), to: (Key, u32) },
    /// The object stores another value.
    Property { name: Key, from: Setting, to: Setting },
    /// The type is declared at another version. `None` is no declaration.
    Version { from: Option<u32>, to: Option<u32> },
    /// The type gives a property another default.
    Default { name: Key, from: Option<Value>, to: Option<Value> },
    /// The type states a fact otherwise.
    Fact { name: Key, from: Option<Value>, to: Option<Value> },
}

/// What an object has for one property.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Setting {
    /// Its own value.
    Stored(Value),
    /// Its type's default.
    Default(Value),
    /// Neither.
    Absent,
}

impl Setting {
    pub(crate) fn new(stored: Option<&Value>, default: Option<&Value>) -> Self {
        stored.cloned().map(Self::Stored).or_else(|| default.cloned().map(Self::Default)).unwrap_or(Self::Absent)
    }

    /// The value in effect.
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Stored(value) | Self::Default(value) => Some(value),
            Self::Absent => None,
        }
    }
}

/// The differences from `a` to `b`: types that both use by id, removed objects in `a`'s tree order, and the rest in
/// `b`'s. There are none exactly when the two would be saved alike.
pub fn diff(a: &World, b: &World) -> Vec<Difference> {
    let mut differences = Vec::new();
    let [used_in_a, used_in_b] =
        [a, b].map(|world| world.stored_types().map(|(type_id, _)| type_id).collect::<HashSet<Key>>());
    for &type_id in used_in_a.intersection(&used_in_b).collect::<BTreeSet<_>>() {
        let changes = type_changes(a.declaration(type_id), b.declaration(type_id)).into_iter();
        differences.extend(changes.map(|change| Difference {
            object: None,
            subject: format!("type {type_id}"),
            change,
            labels: BTreeMap::new(),
        }));
    }

    let mut report = |record: &Record, change| {
        differences.push(Difference {
            object: Some(record.id),
            subject: record.describe(),
            change,
            labels: BTreeMap::new(),
        });
    };
    for old in a.descendants(None).filter(|old| !b.contains(old.id)) {
        report(old, Change::Removed { type_id: old.type_id, place: place(a, old.parent) });
    }
    for new in b.descendants(None) {
        match a.record(new.id) {
            Some(old) if old == new => {}
            Some(old) => object_changes((a, old), (b, new)).into_iter().for_each(|change| report(new, change)),
            None => report(new, Change::Added { record: Box::new(new.clone()), place: place(b, new.parent) }),
        }
    }
    differences
}

fn type_changes(old: Option<&Declaration>, new: Option<&Declaration>) -> Vec<Change> {
    let [from, to] = [old, new].map(|declaration| Some(declaration?.version));
    let mut changes = Vec::from_iter((from != to).then_some(Change::Version { from, to }));
    if let Some((old, new)) = old.zip(new) {
        for name in names_in([&old.defaults, &new.defaults]) {
            let [from, to] = [old, new].map(|declaration| declaration.defaults.get(&name).cloned());
            changes.extend((from != to).then_some(Change::Default { name, from, to }));
        }
        for name in names_in([&old.facts, &new.facts]) {
            let [from, to] = [old, new].map(|declaration| declaration.facts.get(&name).cloned());
            changes.extend((from != to).then_some(Change::Fact { name, from, to }));
        }
    }
    changes
}

fn object_changes((a, old): (&World, &Record), (b, new): (&World, &Record)) -> Vec<Change> {
    let mut changes = Vec::new();
    if old.parent != new.parent {
        changes.push(Change::Moved { from: place(a, old.parent), to: place(b, new.parent) });
    } else if old.order != new.order {
        changes.push(Change::Reordered { from: a.sibling_index(old), to: b.sibling_index(new) });
    }
    let [from, to] = [old, new].map(|record| (record.type_id, record.version));
    changes.extend((from != to).then_some(Change::Retyped { from, to }));
    for name in names_in([&old.properties, &new.properties]) {
        if old.properties.get(&name) != new.properties.get(&name) {
            let [from, to] = [(a, old), (b, new)]
                .map(|(world, record)| Setting::new(record.properties.get(&name), world.default_of(record, &name)));
            changes.push(Change::Property { name, from, to });
        }
    }
    changes
}
