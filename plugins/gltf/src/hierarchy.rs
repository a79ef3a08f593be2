//! Walks the default scene's nodes, refusing what is not a tree of sane size.

use maquette_sdk::Warnings;
use maquette_sdk::model::glam::DAffine3;
use maquette_sdk::model::limits;
use maquette_sdk::{Error, Result};

use crate::document::{Document, item, label, within};
use crate::transform::Local;

/// A node with several parents is shown under each, which can double the scene at every level.
const REPEATS: usize = 100_000;

/// One appearance of a node.
pub(crate) struct Visit<'a> {
    pub index: usize,
    pub node: &'a gltf::json::Node,
    /// An index into the list of visits.
    pub parent: Option<usize>,
    pub local: Local,
    pub scene_from_node: DAffine3,
}

impl Visit<'_> {
    pub fn label(&self) -> String {
        label("node", self.index, &self.node.name)
    }
}

/// The default scene's nodes in tree order, or `None` if the file has no scene.
pub(crate) fn walk<'a>(document: &'a Document, warnings: &mut Warnings) -> Result<Option<Vec<Visit<'a>>>> {
    if document.scenes.is_empty() {
        return Ok(None);
    }
    let number = document.scene.unwrap_or(0);
    let roots = &item(&document.scenes, "scene", number)?.nodes;
    let mut visits: Vec<Visit<'a>> = Vec::new();
    let mut seen = vec![false; document.nodes.len()];
    let mut repeats = 0;
    let mut waiting: Vec<(usize, Option<usize>, usize)> = roots.iter().rev().map(|&root| (root, None, 1)).collect();
    while let Some((index, parent, depth)) = waiting.pop() {
        let referrer = || parent.map_or(format!("scene {number}"), |parent| visits[parent].label());
        let node = item(&document.nodes, "node", index).map_err(|error| within(referrer(), error))?;
        let failed = |error| within(label("node", index, &node.name), error);
        let children = node.children.as_deref().unwrap_or_default();
        if std::mem::replace(&mut seen[index], true) {
            if std::iter::successors(parent, |&at| visits[at].parent).any(|at| visits[at].index == index) {
                return Err(failed(Error::new("it is its own ancestor")));
            }
            if repeats == 0 {
                warnings.add(format!("node {index} is in the scene more than once, and is shown each time"));
            }
            repeats += 1 + children.len();
            if repeats > REPEATS {
                return Err(failed(Error::new(format!("nodes with several parents repeat over {REPEATS} times"))));
            }
        }
        if depth > limits::TREE_DEPTH {
            return Err(failed(Error::new(format!("it is nested more than {} deep", limits::TREE_DEPTH))));
        }
        if let Some(mesh) = node.mesh {
            item(&document.meshes, "mesh", mesh.value()).map_err(failed)?;
        }
        let local = Local::of(node);
        let scene_from_node = parent.map_or(DAffine3::IDENTITY, |at| visits[at].scene_from_node) * local.to_affine();
        if !scene_from_node.is_finite() {
            return Err(failed(Error::new("its transform is too large")));
        }
        waiting.extend(children.iter().rev().map(|child| (child.value(), Some(visits.len()), depth + 1)));
        visits.push(Visit { index, node, parent, local, scene_from_node });
    }
    Ok(Some(visits))
}
