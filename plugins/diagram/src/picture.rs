//! The boxes and lines for the objects that are shown.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use maquette_sdk::graph::{End, Marks, Node, Shape, Wire};
use maquette_sdk::prelude::*;

use crate::references::References;
use crate::survey::{Entry, Folds, Item};

const PITCH: f64 = 36.0;
const GUTTER: f64 = 96.0;
const REFERENCE: Colour = Colour::hex(0x5aa9f0);
/// How many references are drawn to or from one object.
const LINES: usize = 200;

#[derive(Default)]
pub struct Picture {
    pub nodes: BTreeMap<Id, Node>,
    pub wires: BTreeMap<Id, Wire>,
    pub items: HashMap<Id, Item>,
}

/// With `folds`, an object that has children gets an arrow.
fn node(editor: Editor<'_>, entry: Entry, folds: Option<&Folds>) -> Node {
    let chip = |title: &str, icon: &str| Node {
        shape: Shape::Chip,
        title: title.into(),
        icon: icon.into(),
        ..Node::default()
    };
    let id = match entry.item {
        Item::Scene => return chip("Scene", "stack"),
        Item::More(_) => {
            let marks = Marks { dim: true, expanded: Some(false), ..Marks::default() };
            return Node { marks, ..chip(&format!("{} more", entry.count), "dots-three") };
        }
        Item::Object(id) => id,
    };
    let (name, Some(info)) = (editor.object(id).name(), editor.object(id).info()) else {
        return Node { marks: Marks { error: true, ..Marks::default() }, ..chip("Missing object", "link-break") };
    };
    let expanded = folds.filter(|_| info.child_count > 0).map(|folds| folds.open.contains(&id));
    Node {
        detail: if expanded == Some(false) { info.child_count.to_string().into() } else { Text::default() },
        marks: Marks { expanded, dim: info.hidden, warning: info.placeholder, ..Marks::default() },
        tooltip: format!("{}\nDouble-click to frame it in the viewport", info.type_label).into(),
        colour: info.colour,
        ..chip(if name.is_empty() { &info.type_label } else { &name }, &info.icon)
    }
}

/// How far down each entry is from the root. Leaves take a row each, and a branch is level with the middle of its own.
fn drops(tree: &[Entry]) -> Vec<f64> {
    let (mut drops, mut row) = (vec![0.0; tree.len()], 0.0);
    // For each depth, the last and the first row among the siblings that have been passed.
    let mut spans: Vec<Option<(f64, f64)>> = vec![None; tree.iter().map(|entry| entry.depth + 2).max().unwrap_or(0)];
    for (drop, entry) in drops.iter_mut().zip(tree).rev() {
        *drop =
            spans[entry.depth + 1].take().map_or_else(|| (row -= PITCH, row).1, |(last, first)| last.midpoint(first));
        spans[entry.depth].get_or_insert((*drop, *drop)).1 = *drop;
    }
    drops.iter().map(|drop| (drop - drops[0]).round()).collect()
}

impl Picture {
    /// Adds a tree that grows to the right of the origin, or to the left.
    pub fn add_tree(&mut self, editor: Editor<'_>, tree: &[Entry], right: bool, folds: Option<&Folds>) {
        let nodes: Vec<Node> = tree.iter().map(|entry| node(editor, *entry, folds)).collect();
        let mut widths = vec![0.0_f64; tree.iter().map(|entry| entry.depth + 1).max().unwrap_or(0)];
        tree.iter().zip(&nodes).for_each(|(entry, node)| widths[entry.depth] = widths[entry.depth].max(node.size().x));
        let starts: Vec<f64> =
            widths.iter().scan(0.0, |x, width| Some(std::mem::replace(x, *x + width + GUTTER))).collect();
        for ((entry, mut node), y) in tree.iter().zip(nodes).zip(drops(tree)) {
            let x = if right { starts[entry.depth] } else { widths[0] - starts[entry.depth] - node.size().x };
            node.position = DVec2::new(x, y);
            self.nodes.insert(entry.item.id(), node);
            self.items.insert(entry.item.id(), entry.item);
        }
    }

    fn join(&mut self, from: Id, to: Id, label: Option<String>) {
        let id = Id::derived(&[from.to_bytes(), to.to_bytes()].concat(), label.is_some().into());
        let wire = Wire::new(End::new(from, ""), End::new(to, ""));
        self.wires.insert(
            id,
            match label {
                Some(label) => Wire { label: label.into(), colour: Some(REFERENCE), ..wire },
                None => Wire { marks: Marks { dim: true, ..Marks::default() }, ..wire },
            },
        );
    }

    /// Joins each box to its parent's.
    pub fn join_children(&mut self, editor: Editor<'_>) {
        let of = |parent: Option<Id>| parent.map_or(Item::Scene, Item::Object).id();
        for (id, item) in self.items.clone() {
            let ends = match item {
                Item::Scene => None,
                Item::Object(id) => editor.object(id).info().map(|info| (of(info.parent), id)),
                Item::More((owner, right)) => Some(if right { (of(owner), id) } else { (id, of(owner)) }),
            };
            if let Some((from, to)) = ends.filter(|(from, _)| self.nodes.contains_key(from)) {
                self.join(from, to, None);
            }
        }
    }

    /// Draws the references of the objects that are shown. With `to_branches`, one whose other end is folded away
    /// goes to the branch that holds it.
    pub fn join_references(&mut self, editor: Editor<'_>, references: &References, to_branches: bool) {
        let is_shown = |id: &Id| self.nodes.contains_key(id);
        let shown = |id: Id| {
            Some(id).filter(is_shown).or_else(|| editor.lineage(id).skip(1).take_while(|_| to_branches).find(is_shown))
        };
        let referrers = self.nodes.keys().flat_map(|&id| references.to(id).take(LINES).chain([id]));
        let mut lines: BTreeMap<(Id, Id), BTreeSet<&Text>> = BTreeMap::new();
        let mut broken = Vec::new();
        for referrer in referrers.collect::<BTreeSet<Id>>() {
            let Some(from) = shown(referrer) else { continue };
            for (name, target) in references.from(referrer).iter().take(LINES) {
                match shown(*target) {
                    Some(to) if to != from => _ = lines.entry((from, to)).or_default().insert(name),
                    None if editor.object(*target).info().is_none() => broken.push((from, name)),
                    _ => {}
                }
            }
        }
        let label = |name: &Text| Property::bool(name, false).label();
        for ((from, to), names) in lines {
            self.join(from, to, Some(names.into_iter().map(label).collect::<Vec<_>>().join(", ")));
        }
        for (id, name) in broken {
            self.nodes.entry(id).and_modify(|node| {
                (node.marks.error, node.tooltip) =
                    (true, format!("{} refers to an object that is gone", label(name)).into());
            });
        }
    }
}
