//! Which objects the diagram shows, as trees to lay out.

use std::collections::{HashMap, HashSet};

use maquette_sdk::prelude::*;

use crate::references::References;

/// How many objects hang from one, until more are asked for.
const PAGE: usize = 16;
/// How many steps from the selection its neighbourhood reaches.
const REACH: usize = 2;
/// How many of the selected objects, from the last, are sought out.
pub const FOLLOWED: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Item {
    Scene,
    Object(Id),
    /// Stands for what is left out of a group.
    More(Group),
}

/// What hangs from an object or the scene, on its right or else its left.
pub type Group = (Option<Id>, bool);

impl Item {
    /// Its id in the graph.
    pub fn id(self) -> Id {
        match self {
            Self::Scene => Id::derived(b"scene", 0),
            Self::Object(id) => id,
            Self::More((owner, right)) => Id::derived(&owner.map_or([0; 16], Id::to_bytes), right.into()),
        }
    }
}

/// One box. A list of them is a tree, with each before what hangs from it.
#[derive(Clone, Copy)]
pub struct Entry {
    pub item: Item,
    pub depth: usize,
    /// For [`Item::More`], how many it stands for.
    pub count: usize,
}

/// What the designer has opened.
#[derive(Default)]
pub struct Folds {
    pub open: HashSet<Id>,
    /// How many times more was asked for.
    pub pages: HashMap<Group, u32>,
}

impl Folds {
    /// The first of a group, and any others that are `wanted`, then a box for the rest.
    fn page(&self, group: Group, all: &[Id], wanted: &HashSet<Id>, depth: usize) -> Vec<Entry> {
        let limit = PAGE << self.pages.get(&group).copied().unwrap_or(0).min(24);
        let (first, rest) = all.split_at(limit.min(all.len()));
        let shown = first.iter().chain(rest.iter().filter(|id| wanted.contains(id)));
        let mut entries: Vec<_> = shown.map(|&id| Entry { item: Item::Object(id), depth, count: 0 }).collect();
        let count = all.len() - entries.len();
        entries.extend((count > 0).then_some(Entry { item: Item::More(group), depth, count }));
        entries
    }

    /// The scene and its open branches. `wanted` objects are shown however long their branch is.
    pub fn hierarchy(&self, editor: Editor<'_>, wanted: &HashSet<Id>) -> Vec<Entry> {
        let (mut tree, mut waiting) = (Vec::new(), vec![Entry { item: Item::Scene, depth: 0, count: 0 }]);
        while let Some(entry) = waiting.pop() {
            tree.push(entry);
            let parent = match entry.item {
                Item::Scene => None,
                Item::Object(id) if self.open.contains(&id) => Some(id),
                _ => continue,
            };
            waiting
                .extend(self.page((parent, true), &editor.children(parent), wanted, entry.depth + 1).into_iter().rev());
        }
        tree
    }

    /// Two trees from one object: what it holds and refers to, and what holds it and refers to it.
    pub fn neighbourhood(&self, editor: Editor<'_>, references: Option<&References>, centre: Id) -> [Vec<Entry>; 2] {
        let root = Entry { item: Item::Object(centre), depth: 0, count: 0 };
        let (mut seen, mut trees) = (HashSet::from([centre]), [vec![root], vec![root]]);
        // A ring at a time, so that each object is as near to the centre as it can be.
        for depth in 0..REACH {
            for (tree, right) in trees.iter_mut().zip([true, false]) {
                for entry in std::mem::take(tree) {
                    tree.push(entry);
                    let (Item::Object(id), true) = (entry.item, entry.depth == depth) else { continue };
                    let mut next: Vec<Id> = match right {
                        true => {
                            let targets =
                                references.into_iter().flat_map(|all| all.from(id)).map(|(_, target)| *target);
                            targets.chain(editor.children(Some(id))).collect()
                        }
                        false => editor
                            .lineage(id)
                            .skip(1)
                            .take(1)
                            .chain(references.into_iter().flat_map(|all| all.to(id)))
                            .collect(),
                    };
                    next.retain(|id| seen.insert(*id));
                    tree.extend(self.page((Some(id), right), &next, &HashSet::new(), depth + 1));
                }
            }
        }
        trees
    }
}
