//! Chooses each type's declaration. Objects that relied on another default are given it as their own value.

use foldhash::{HashMap, HashSet};
use maquette_model::{Declaration, Key, Properties, Record, World};

use super::properties::View;
use super::three_way;
use crate::names_in;

pub(super) struct Declarations {
    merged: HashMap<Key, Declaration>,
    /// The types that some input declares otherwise.
    shifted: HashSet<Key>,
}

impl Declarations {
    pub(super) fn merge(base: &World, ours: &World, theirs: &World) -> Self {
        let mut merged = HashMap::default();
        // A file declares only the types that it uses, so leaving one out says nothing about it.
        for declaration in ours.declarations().chain(theirs.declarations()) {
            let type_id = declaration.type_id;
            merged.entry(type_id).or_insert_with(|| match theirs.declaration(type_id) {
                Some(theirs) => merge_one(base.declaration(type_id), declaration, theirs),
                None => declaration.clone(),
            });
        }
        let declared = [base, ours, theirs].into_iter().flat_map(World::declarations);
        let shifted = declared.filter(|declaration| merged.get(&declaration.type_id) != Some(declaration));
        Self { shifted: shifted.map(|declaration| declaration.type_id).collect(), merged }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Declaration> {
        self.merged.values()
    }

    /// Whether every input that declares the type agrees with the result.
    pub(super) fn is_settled(&self, type_id: Key) -> bool {
        !self.shifted.contains(&type_id)
    }

    /// The type in the result.
    pub(super) fn get(&self, type_id: Key) -> Option<&Declaration> {
        self.merged.get(&type_id)
    }

    /// The type's defaults in the result.
    pub(super) fn defaults(&self, type_id: Key) -> Option<&Properties> {
        self.get(type_id).map(|declaration| &declaration.defaults)
    }

    /// `record` with the defaults that it has in `world`, which are the result's if `world` does not say.
    pub(super) fn view<'a>(&'a self, world: &'a World, record: &'a Record) -> View<'a> {
        let own = world.declaration(record.type_id).map(|declaration| &declaration.defaults);
        View { record, defaults: own.or_else(|| self.defaults(record.type_id)) }
    }
}

fn merge_one(base: Option<&Declaration>, ours: &Declaration, theirs: &Declaration) -> Declaration {
    if let Some(Some(changed)) = three_way(base, Some(ours), Some(theirs)) {
        return changed.clone();
    }
    if ours.version != theirs.version {
        return if ours.version > theirs.version { ours } else { theirs }.clone();
    }
    let merge_all = |part: fn(&Declaration) -> &Properties| {
        let merged = names_in([part(ours), part(theirs)]).into_iter().filter_map(|name| {
            let [base, ours, theirs] = [base, Some(ours), Some(theirs)].map(|side| part(side?).get(&name));
            Some((name, three_way(base, ours, theirs).unwrap_or(ours)?.clone()))
        });
        merged.collect::<Properties>()
    };
    let (defaults, facts) = (merge_all(|one| &one.defaults), merge_all(|one| &one.facts));
    Declaration { type_id: ours.type_id, version: ours.version, defaults, facts }
}
