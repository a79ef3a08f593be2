//! Merges an object's values by what each side saw, whether that was stored or a default.

use maquette_model::conflict::{Conflict, PROPERTY};
use maquette_model::{Declaration, Fact, Key, Properties, Record, Value, merging};

use super::value;
use crate::names_in;

/// A record with the defaults that it has in its own scene.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub record: &'a Record,
    pub defaults: Option<&'a Properties>,
}

/// One property of a [`View`].
#[derive(Clone, Copy)]
struct Cell<'a> {
    stored: Option<&'a Value>,
    default: Option<&'a Value>,
}

impl<'a> View<'a> {
    fn cell(self, name: Key) -> Cell<'a> {
        Cell { stored: self.record.properties.get(&name), default: self.defaults.and_then(|all| all.get(&name)) }
    }
}

impl<'a> Cell<'a> {
    fn value(self) -> Option<&'a Value> {
        self.stored.or(self.default)
    }

    /// Whether someone set it. Storing or dropping a value only so that it outlasts a change of default is no edit.
    fn is_edit_of(self, base: Self) -> bool {
        self.stored != base.stored && (self.default == base.default || self.value() != base.value())
    }

    /// What to store, where the default is `default`, to have this value.
    fn stored_under(self, default: Option<&Value>) -> Option<Value> {
        self.stored.or(self.default.filter(|&own| Some(own) != default)).cloned()
    }
}

/// Whether `side` set any property since `base`.
pub(super) fn is_edited(base: View<'_>, side: View<'_>) -> bool {
    let names = names_in([&base.record.properties, &side.record.properties]);
    names.into_iter().any(|name| side.cell(name).is_edit_of(base.cell(name)))
}

/// Stores each of the `old` defaults that `properties` relies on and that is not among the `new`.
pub(super) fn pin(properties: &mut Properties, old: Option<&Properties>, new: Option<&Properties>) {
    for (name, default) in old.into_iter().flat_map(Properties::iter) {
        if properties.get(&name).is_none() && new.and_then(|new| new.get(&name)) != Some(default) {
            properties.set(name, Some(default.clone()));
        }
    }
}

/// The values for `result`, which gives the merged type, version and defaults. [`PROPERTY`] is left out.
///
/// `unsettled` is its type if the sides' units are unsettled. Then units, blobs and maps that differ conflict whole, whoever changed them.
pub(super) fn merge(
    base: Option<View<'_>>,
    [ours, theirs]: [View<'_>; 2],
    result: View<'_>,
    unsettled: Option<&Declaration>,
    conflicts: &mut Vec<Conflict>,
) -> Properties {
    let sets = [ours, theirs].into_iter().flat_map(|view| [Some(&view.record.properties), view.defaults]).flatten();
    let names = names_in(sets).into_iter().filter(|name| name.as_str() != PROPERTY);
    let merged = names.filter_map(|name| {
        let default = result.cell(name).default;
        // A migration that renamed the property or changed its kind never saw an edit made at the older version.
        let is_stranded = [ours, theirs].map(|side| {
            let is_older = side.record.type_id == result.record.type_id && side.record.version < result.record.version;
            is_older && side.cell(name).default.is_some_and(|old| Some(old.kind()) != default.map(Value::kind))
        });
        let cells = [ours, theirs].map(|side| side.cell(name));
        let is_whole = unsettled.is_some_and(|declaration| {
            declaration.says(Fact::Measures, &name)
                || cells.iter().filter_map(|cell| cell.value()).any(merging::has_parts)
        });
        let [ours, theirs] =
            merge_one(base.filter(|_| !is_whole).map(|base| base.cell(name)), cells, is_stranded, default);
        if ours != theirs {
            conflicts.push(Conflict::Property { name, ours: ours.clone(), theirs });
        }
        Some((name, ours?))
    });
    merged.collect()
}

/// What to store if ours wins any disagreement, and if theirs does.
fn merge_one(
    base: Option<Cell<'_>>,
    [ours, theirs]: [Cell<'_>; 2],
    is_stranded: [bool; 2],
    default: Option<&Value>,
) -> [Option<Value>; 2] {
    let stored = |cells: [Cell<'_>; 2]| cells.map(|cell| cell.stored_under(default));
    if ours.value() == theirs.value() {
        let was = base.map(|base| base.stored);
        let takes_theirs = was == Some(ours.stored) || (was != Some(theirs.stored) && ours.stored.is_none());
        return stored([if takes_theirs { theirs } else { ours }; 2]);
    }
    let Some(base) = base else { return stored([ours, theirs]) };
    match [ours, theirs].map(|side| side.is_edit_of(base)) {
        [true, _] if is_stranded[0] => stored([ours, theirs]),
        [_, true] if is_stranded[1] => stored([ours, theirs]),
        [true, false] => stored([ours; 2]),
        [false, true] => stored([theirs; 2]),
        [false, false] if theirs.value() == base.value() => stored([ours; 2]),
        [false, false] if ours.value() == base.value() => stored([theirs; 2]),
        _ => match value::merge_parts(base.value(), ours.value(), theirs.value()) {
            Some(merged) => merged.map(Some),
            None => stored([ours, theirs]),
        },
    }
}
