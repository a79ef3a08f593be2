//! Working on the canvas with no mouse: going from node to node, moving them and wiring them.

use maquette_sdk::graph::{Choice, End, Node};
use maquette_sdk::pack::{Pin, fits};
use maquette_sdk::prelude::*;

use super::{Search, Window};
use crate::library::require_editable;
use crate::mirror::Mirror;
use crate::sheet::Link;
use crate::types::pin_colour;
use crate::wiring;

const COMMANDS: [(&str, &str); 4] =
    [("Space", "logic.add_node"), ("W", "logic.list_wires"), ("C", "logic.add_comment"), ("T", "logic.tidy")];
const ARROWS: [(&str, DVec2); 4] =
    [("ArrowLeft", DVec2::NEG_X), ("ArrowRight", DVec2::X), ("ArrowUp", DVec2::NEG_Y), ("ArrowDown", DVec2::Y)];
/// How far a key moves a node.
const NUDGE: f64 = 32.0;
/// How many of the nearest nodes are offered to wire to.
const NEAREST: usize = 100;

fn middle(node: &Node) -> DVec2 {
    node.position + node.size() / 2.0
}

/// The node that an arrow leads to from another, or with none the one nearest to where the designer is working.
fn neighbour(mirror: &Mirror, from: Option<Id>, way: DVec2) -> Option<Id> {
    let start = from.and_then(|id| mirror.canvas.nodes().get(&id)).map(middle);
    let cost = |(id, node): (&Id, &Node)| {
        let Some(offset) = start.map(|start| middle(node) - start) else {
            return Some((middle(node).distance(mirror.canvas.focus()), *id));
        };
        // Of nodes that lie exactly on each other, the ids give an order, so that each can be reached.
        let is_ahead = match offset == DVec2::ZERO {
            true => Some(*id) != from && (Some(*id) > from) == (way.element_sum() > 0.0),
            false => offset.dot(way) > 0.0,
        };
        is_ahead.then(|| (offset.dot(way) + 2.0 * offset.perp_dot(way).abs(), *id))
    };
    mirror.canvas.nodes().iter().filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

/// Every wire that a node has or could have, with flow and the nearest nodes first.
fn wires_of(mirror: &Mirror, id: Id) -> Vec<(Choice, Link)> {
    let (nodes, sheet) = (mirror.canvas.nodes(), &mirror.sheet);
    let pins = |id: &Id| sheet.steps.get(id)?.pins.as_ref();
    let Some((own, here)) = pins(&id).zip(nodes.get(&id).map(middle)) else { return Vec::new() };
    let mut others: Vec<_> = nodes.iter().filter(|(other, _)| **other != id).collect();
    others.sort_by(|a, b| middle(a.1).distance(here).total_cmp(&middle(b.1).distance(here)));
    let mut all = Vec::new();
    for (other, node, theirs) in others.into_iter().take(NEAREST).filter_map(|(id, node)| Some((*id, node, pins(id)?)))
    {
        let mut offer = |is_onward: bool, mine: &Pin, far: &Pin| {
            let (near_end, far_end) = (End::new(id, mine.name()), End::new(other, far.name()));
            let (link, way, fit) = match is_onward {
                true => (Link { from: near_end, to: far_end }, "to", fits(mine, far)),
                false => (Link { from: far_end, to: near_end }, "from", fits(far, mine)),
            };
            if fit.is_err() {
                return;
            }
            let is_there = sheet.links.values().any(|one| *one == link);
            let (verb, icon) = if is_there { ("Cut", "link-break") } else { ("Wire", node.icon.as_str()) };
            let (own_pin, far_pin) = (mine.property.label(), far.property.label().to_lowercase());
            let about = if node.detail.is_empty() { String::new() } else { format!(" ({})", node.detail) };
            let choice = Choice {
                label: format!("{verb} {way} {}: {far_pin}", node.title).into(),
                help: format!("Between this node's {own_pin} and the {} node{about}", node.title).into(),
                group: own_pin.into(),
                icon: icon.into(),
                colour: pin_colour(mine),
            };
            all.push((!mine.is_flow(), choice, link));
        };
        own.outputs.iter().for_each(|mine| theirs.inputs.iter().for_each(|far| offer(true, mine, far)));
        own.inputs.iter().for_each(|mine| theirs.outputs.iter().for_each(|far| offer(false, mine, far)));
    }
    all.sort_by_key(|(is_value, ..)| *is_value);
    all.into_iter().map(|(_, choice, link)| (choice, link)).collect()
}

impl Window {
    pub(super) fn keys(&mut self, ui: &mut Ui<'_>, mirror: &mut Mirror) -> Result {
        let editor = ui.editor();
        for (key, command) in COMMANDS {
            if ui.key_pressed(key) {
                editor.run_command(command, &[("graph", mirror.sheet.id.into())])?;
            }
        }
        for (key, way) in ARROWS {
            let selected = self.selected_boxes(mirror);
            if ui.key_pressed(&format!("Shift+{key}")) {
                wiring::shift(editor, &selected, way * NUDGE)?;
            }
            if let Some(next) = ui.key_pressed(key).then(|| neighbour(mirror, selected.last().copied(), way)).flatten()
            {
                editor.select(&[next])?;
            }
        }
        Ok(())
    }

    /// Opens the search on the wires of the node that was selected last.
    pub(super) fn search_wires(&mut self, editor: Editor<'_>, mirror: &mut Mirror) -> Result {
        require_editable(editor, mirror.sheet.id)?;
        let node = self.selection.iter().rfind(|id| mirror.sheet.steps.contains_key(id));
        let node = node.ok_or_else(|| Error::new("select the node to wire"))?;
        let (choices, wires): (Vec<_>, Vec<_>) = wires_of(mirror, *node).into_iter().unzip();
        if wires.is_empty() {
            return Err(Error::new("no other node of this graph has a pin that fits it"));
        }
        self.search = Search { wires, ..Search::default() };
        mirror.canvas.search(choices);
        Ok(())
    }

    /// Makes the wire that was chosen there, or cuts it if it is made already.
    pub(super) fn take_wire(&mut self, editor: Editor<'_>, mirror: &Mirror, index: usize) -> Result {
        let Some(link) = std::mem::take(&mut self.search).wires.into_iter().nth(index) else { return Ok(()) };
        match mirror.sheet.links.iter().find(|(_, one)| **one == link) {
            Some((wire, _)) => editor.transact("Cut wire", || wiring::delete(editor, mirror.sheet.id, &[*wire])),
            None => wiring::connect(editor, &*self.library.catalogue(editor)?, &link.from, &link.to).map(drop),
        }
    }
}
