//! The scene sorted by type and class. It is read once, and after that only what changes.

use std::collections::{BTreeSet, HashMap};

use maquette_sdk::prelude::*;

pub const SETTING: &str = "tree.by_type";

pub fn is_wanted(editor: Editor<'_>) -> bool {
    editor.setting(SETTING) == Some(true.into())
}

pub struct Group {
    pub label: String,
    pub icon: Text,
    pub colour: Option<Colour>,
    /// By name, in lower case.
    members: BTreeSet<(String, Id)>,
}

impl Group {
    pub fn count(&self) -> usize {
        self.members.len()
    }
}

/// Each group has a made-up id, so that it can be a row like any other.
#[derive(Default)]
pub struct Groups {
    groups: HashMap<Id, Group>,
    /// Each object's group, and its name there.
    places: HashMap<Id, (Id, String)>,
}

impl Groups {
    pub fn read(editor: Editor<'_>) -> Self {
        let mut groups = Self::default();
        for id in editor.descendants(None) {
            groups.place(editor.object(id));
        }
        groups
    }

    /// Says whether any object has changed places.
    pub fn hear(&mut self, editor: Editor<'_>, changes: Changes<'_>) -> bool {
        let may_matter = |name: &str| ![names::POSITION, names::ROTATION, names::SCALE].contains(&name);
        let changed = changes.changed().filter(|(_, name)| may_matter(name)).map(|(id, _)| id);
        changed.chain(changes.created()).chain(changes.deleted()).filter(|&id| self.place(editor.object(id))).count()
            > 0
    }

    pub fn get(&self, id: Id) -> Option<&Group> {
        self.groups.get(&id)
    }

    pub fn group_of(&self, id: Id) -> Option<Id> {
        self.places.get(&id).map(|(group, _)| *group)
    }

    /// The groups for `None`, and a group's members.
    pub fn children(&self, parent: Option<Id>) -> Vec<Id> {
        let Some(parent) = parent else {
            let sorted: BTreeSet<(&String, Id)> = self.groups.iter().map(|(&id, group)| (&group.label, id)).collect();
            return sorted.into_iter().map(|(_, id)| id).collect();
        };
        self.get(parent).into_iter().flat_map(|group| &group.members).map(|(_, id)| *id).collect()
    }

    /// Puts an object where it now belongs, and says whether that is somewhere else.
    fn place(&mut self, object: Object<'_>) -> bool {
        let (id, info) = (object.id(), object.info());
        let group = info.as_ref().map(|info| Id::derived(format!("{}\n{}", info.type_id, info.class).as_bytes(), 0));
        let place = group.map(|group| (group, sort_key(&object.name())));
        if self.places.get(&id) == place.as_ref() {
            return false;
        }
        if let Some((old, name)) = self.places.remove(&id) {
            self.groups.entry(old).and_modify(|group| drop(group.members.take(&(name, id))));
            if self.get(old).is_some_and(|group| group.members.is_empty()) {
                self.groups.remove(&old);
            }
        }
        if let Some((info, (group, name))) = info.zip(place) {
            let new = || {
                let label = if info.class.is_empty() {
                    info.type_label.to_string()
                } else {
                    format!("{}: {}", info.type_label, info.class)
                };
                Group { label, icon: info.icon.clone(), colour: info.colour, members: BTreeSet::new() }
            };
            self.groups.entry(group).or_insert_with(new).members.insert((name.clone(), id));
            self.places.insert(id, (group, name));
        }
        true
    }
}

/// Puts `Wall 2` before `wall 10`.
fn sort_key(name: &str) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    format!("{}\0{:0>8}", stem.to_lowercase(), &name[stem.len()..])
}
