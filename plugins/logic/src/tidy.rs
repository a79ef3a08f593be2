//! Laying nodes out in columns, so that wires run left to right and flow runs level.

use std::collections::{BTreeMap, BTreeSet};

use maquette_sdk::graph::Node;
use maquette_sdk::pack::{Catalogue, names::AT};
use maquette_sdk::prelude::*;

use crate::look;
use crate::sheet::{Sheet, snapped};
use crate::wiring::wrap;

/// Between columns, and between the nodes of one.
const GAP: DVec2 = DVec2::new(56.0, 24.0);
/// Between groups that no wire joins. There is room for a comment round each.
const GROUP_GAP: f64 = 96.0;

/// A wire between two nodes, by their places in a list, with how far down each it meets them.
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    drops: (f64, f64),
    flow: bool,
}

/// Every node, with those where flow begins first.
fn roots(leaving: &[Vec<Edge>], arriving: &[Vec<Edge>]) -> impl Iterator<Item = usize> {
    let has_flow = |edges: &[Edge]| edges.iter().any(|edge| edge.flow);
    (0..leaving.len())
        .filter(move |&node| has_flow(&leaving[node]) && !has_flow(&arriving[node]))
        .chain(0..leaving.len())
}

/// Each node's column. A wire that closes a loop is left to run backwards.
fn columns(leaving: &[Vec<Edge>], arriving: &[Vec<Edge>]) -> Vec<usize> {
    let (count, mut finished) = (leaving.len(), Vec::new());
    let mut seen = vec![false; count];
    for root in roots(leaving, arriving) {
        let mut path: Vec<_> =
            (!std::mem::replace(&mut seen[root], true)).then(|| (root, leaving[root].iter())).into_iter().collect();
        while let Some((node, edges)) = path.last_mut() {
            match edges.find(|edge| !seen[edge.to]) {
                Some(&Edge { to, .. }) => {
                    seen[to] = true;
                    path.push((to, leaving[to].iter()));
                }
                None => {
                    finished.push(*node);
                    path.pop();
                }
            }
        }
    }
    let (mut turn, mut column) = (vec![0; count], vec![0; count]);
    finished.iter().enumerate().for_each(|(index, &node)| turn[node] = index);
    let onward =
        |node: usize| leaving[node].iter().map(|edge| edge.to).filter(|&to| turn[to] < turn[node]).collect::<Vec<_>>();
    for &node in finished.iter().rev() {
        onward(node).into_iter().for_each(|to| column[to] = column[to].max(column[node] + 1));
    }
    // What no flow leads to, such as a sum, goes next to the first node that needs it.
    for &node in finished.iter().filter(|&&node| !arriving[node].iter().any(|edge| edge.flow)) {
        column[node] = onward(node).into_iter().map(|to| column[to] - 1).min().unwrap_or(column[node]);
    }
    column
}

/// Where each node goes, from the origin. Groups are stacked in the order of their first nodes.
fn arrange(sizes: &[DVec2], edges: &[Edge]) -> Vec<DVec2> {
    let (mut leaving, mut arriving) = (vec![Vec::new(); sizes.len()], vec![Vec::new(); sizes.len()]);
    for edge in edges {
        leaving[edge.from].push(*edge);
        arriving[edge.to].push(*edge);
    }
    leaving.iter_mut().for_each(|edges| edges.sort_by(|a, b| a.drops.0.total_cmp(&b.drops.0)));
    arriving.iter_mut().for_each(|edges| edges.sort_by(|a, b| a.drops.1.total_cmp(&b.drops.1)));
    let (column, mut places, mut top) = (columns(&leaving, &arriving), vec![None::<DVec2>; sizes.len()], 0.0);
    for root in roots(&leaving, &arriving) {
        // For each column, its width and how far down it is full.
        let (mut filled, mut group, mut waiting) =
            (BTreeMap::<usize, (f64, f64)>::new(), Vec::new(), vec![(root, top)]);
        while let Some((node, wanted)) = waiting.pop() {
            if places[node].is_some() {
                continue;
            }
            let (width, floor) = filled.entry(column[node]).or_insert((0.0, top));
            let y = (wanted.max(*floor) / 8.0).ceil() * 8.0;
            (*width, *floor, places[node]) =
                (width.max(sizes[node].x), y + sizes[node].y + GAP.y, Some(DVec2::new(0.0, y)));
            group.push(node);
            let before = arriving[node].iter().map(|edge| (edge.flow, edge.from, y + edge.drops.1 - edge.drops.0));
            let after = leaving[node].iter().map(|edge| (edge.flow, edge.to, y + edge.drops.0 - edge.drops.1));
            let mut next: Vec<_> = after.chain(before).collect();
            next.sort_by_key(|(flow, ..)| !flow);
            waiting.extend(next.into_iter().rev().map(|(_, node, y)| (node, y)));
        }
        let mut x = 0.0;
        let lefts: BTreeMap<usize, f64> =
            filled.iter().map(|(at, (width, _))| (*at, (x, x += width + GAP.x).0)).collect();
        group.into_iter().for_each(|node| places[node] = places[node].map(|place| place.with_x(lefts[&column[node]])));
        top = filled.values().map(|(_, floor)| floor - GAP.y + GROUP_GAP).fold(top, f64::max);
    }
    places.into_iter().flatten().collect()
}

/// Lays out these nodes of a graph from `corner`, or from their own top left. Comments stay round the nodes they hold.
pub fn tidy(
    editor: Editor<'_>,
    catalogue: &Catalogue,
    sheet: &Sheet,
    ids: &BTreeSet<Id>,
    corner: Option<DVec2>,
) -> Result {
    let read = |&id: &Id| Some((id, look::node(editor, catalogue, sheet, id)?));
    let mut nodes: Vec<(Id, Node)> = ids.iter().filter(|id| sheet.steps.contains_key(id)).filter_map(read).collect();
    nodes.sort_by(|(_, a), (_, b)| a.position.y.total_cmp(&b.position.y).then(a.position.x.total_cmp(&b.position.x)));
    let Some((least, _)) = look::bounds(nodes.iter().map(|(_, node)| node)) else { return Ok(()) };
    let index: BTreeMap<Id, usize> = nodes.iter().enumerate().map(|(index, (id, _))| (*id, index)).collect();
    let edges = sheet.links.values().filter_map(|link| {
        let (from, to) = (*index.get(&link.from.node)?, *index.get(&link.to.node)?);
        let (source, target) = (&nodes[from].1, &nodes[to].1);
        let output = source.outputs.iter().position(|pin| pin.name == link.from.pin);
        let input = target.inputs.iter().position(|pin| pin.name == link.to.pin);
        let flow = output.is_some_and(|row| source.outputs[row].flow);
        (from != to).then(|| Edge { from, to, drops: (source.pin_drop(output), target.pin_drop(input)), flow })
    });
    let places = arrange(&nodes.iter().map(|(_, node)| node.size()).collect::<Vec<_>>(), &edges.collect::<Vec<_>>());
    let holds = |frame: &Node, node: &Node| {
        node.position.cmpge(frame.position).all()
            && (node.position + node.size()).cmple(frame.position + frame.size()).all()
    };
    // A comment that also holds nodes which are not being moved is left where it is.
    let others: Vec<_> =
        sheet.steps.keys().filter(|id| !sheet.comments.is_empty() && !ids.contains(id)).filter_map(read).collect();
    let comments =
        sheet.comments.iter().filter_map(read).filter(|(_, frame)| !others.iter().any(|(_, node)| holds(frame, node)));
    let held =
        |(id, frame): (Id, Node)| (id, (0..nodes.len()).filter(|&at| holds(&frame, &nodes[at].1)).collect::<Vec<_>>());
    let comments: Vec<_> = comments.map(held).collect();
    editor.transact("Tidy nodes", || {
        for ((id, node), place) in nodes.iter_mut().zip(places) {
            node.position = snapped(corner.unwrap_or(least) + place);
            editor.object(*id).set(AT, node.position)?;
        }
        let bounds = |members: &[usize]| look::bounds(members.iter().map(|&at| &nodes[at].1));
        comments
            .iter()
            .try_for_each(|(id, members)| bounds(members).map_or(Ok(()), |bounds| wrap(editor.object(*id), bounds)))
    })
}
