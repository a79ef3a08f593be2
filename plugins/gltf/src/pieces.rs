//! Offers the top-level nodes of a file, which is often a whole kit, one by one.

use std::ops::Range;

use maquette_sdk::model::geometry::{Fragment, Model, Placement};
use maquette_sdk::model::glam::DAffine3;

use crate::hierarchy::Visit;
use crate::rig::Following;

/// Adds `node/N` for each top-level node that shows anything. `meshes` has the model's meshes for each of the file's.
///
/// Exporters often wrap everything in one empty node, or several in a chain. The pieces are then what is inside.
pub(crate) fn add(model: &mut Model, visits: &[Visit<'_>], meshes: &[Range<u32>], following: &Following) {
    let own = |visit: &Visit<'_>| visit.node.mesh.map_or(0..0, |mesh| meshes[mesh.value()].clone());
    // Visits are in tree order, so each node's are a run that starts with its own.
    let mut ends: Vec<usize> = (1..=visits.len()).collect();
    let mut shows: Vec<bool> = visits.iter().map(|visit| !own(visit).is_empty()).collect();
    for (at, parent) in visits.iter().enumerate().rev().filter_map(|(at, visit)| Some((at, visit.parent?))) {
        ends[parent] = ends[parent].max(ends[at]);
        shows[parent] |= shows[at];
    }
    let inside = |run: Range<usize>| -> Vec<usize> {
        let children = std::iter::successors(Some(run.start), |&at| ends.get(at).copied());
        children.take_while(|&at| at < run.end).filter(|&at| shows[at]).collect()
    };
    let top = inside(0..visits.len());
    let mut pieces = top.clone();
    while let [only] = pieces[..]
        && own(&visits[only]).is_empty()
    {
        pieces = inside(only + 1..ends[only]);
    }
    for &at in top.iter().filter(|_| top != pieces).chain(&pieces) {
        // A piece keeps its turn and size, but not its place in the row that the kit was laid out in.
        let piece_from_scene = DAffine3::from_translation(-visits[at].scene_from_node.translation);
        let placements = visits[at..ends[at]].iter().flat_map(|visit| {
            own(visit).map(move |mesh| Placement { mesh, model_from_mesh: piece_from_scene * visit.scene_from_node })
        });
        model.fragments.push(Fragment { name: name(&visits[at]).into(), placements: placements.collect() });
        following.bind(model, &name(&visits[at]), at..ends[at], piece_from_scene);
    }
    let mut listed = std::collections::HashSet::new();
    for visit in pieces.iter().map(|&at| &visits[at]).filter(|visit| listed.insert(visit.index)) {
        let label = visit.node.name.clone().filter(|name| !name.trim().is_empty());
        model.pieces.push((name(visit).into(), label.unwrap_or_else(|| format!("node {}", visit.index)).into()));
    }
}

fn name(visit: &Visit<'_>) -> String {
    format!("node/{}", visit.index)
}
