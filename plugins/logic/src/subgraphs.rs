//! Making graphs, and folding nodes into a subgraph.

use std::collections::{BTreeSet, HashMap, HashSet};

use maquette_sdk::graph::End;
use maquette_sdk::pack::{Catalogue, names::*};
use maquette_sdk::prelude::*;

use crate::clipboard::chosen;
use crate::library::{free_name, is_part, require_editable};
use crate::look;
use crate::sheet::{Link, Sheet};
use crate::wiring::{add_node, add_wire, kind_setting, move_end, names_in};

/// The room that a port is given beside the nodes of a subgraph.
const PORT: DVec2 = DVec2::new(288.0, 80.0);

/// Adds a graph, a subgraph or a test.
pub fn add_graph(editor: Editor<'_>, type_id: &str, owner: Option<Id>, stem: &str) -> Result<Id> {
    if owner.is_some_and(|owner| is_part(editor, owner)) {
        return Err(Error::new("that object comes from a prefab. Edit the prefab to give it logic"));
    }
    editor.create(type_id, owner, &[(names::NAME, free_name(stem, &names_in(editor, owner, type_id)).into())])
}

/// Moves the selected nodes into a new subgraph, which it gives, and leaves a call in their place, wired as they were.
pub fn fold(editor: Editor<'_>, catalogue: &Catalogue, sheet: &Sheet, name: &str) -> Result<Id> {
    require_editable(editor, sheet.id)?;
    let moved = chosen(editor, sheet);
    let inside: BTreeSet<Id> = moved.iter().copied().filter(|id| sheet.steps.contains_key(id)).collect();
    if inside.iter().any(|id| [INPUT, OUTPUT].contains(&sheet.steps[id].type_id.as_str())) {
        return Err(Error::new("a subgraph's own inputs and outputs must stay in it. Leave them out of the selection"));
    }
    let nodes: Vec<_> = inside.iter().filter_map(|&id| look::node(editor, catalogue, sheet, id)).collect();
    let (least, greatest) = look::bounds(&nodes).ok_or_else(|| Error::new("select the nodes to make a subgraph of"))?;
    editor.transact("Make subgraph", || {
        let subgraph = add_graph(editor, SUBGRAPH, sheet.owner, name)?;
        editor.reparent(&moved, Some(subgraph), None)?;
        let call = add_node(editor, sheet.id, CALL, least, &[(CALLED, subgraph.into())])?;
        let (mut ports, mut made) = (HashMap::<(bool, End), Id>::new(), HashSet::new());
        for (wire, Link { from, to }) in Link::all(editor, sheet.id) {
            let enters = inside.contains(&to.node);
            if !enters && !inside.contains(&from.node) {
                continue;
            }
            let pin = sheet
                .output(&from)
                .ok_or_else(|| Error::new("mend or remove the broken wires of these nodes first"))?;
            // Flow gets a port for each place that it enters. Anything else gets one for each place that it comes from.
            let key = (enters, if enters && pin.is_flow() { to.clone() } else { from.clone() });
            if !ports.contains_key(&key) {
                let row = ports.keys().filter(|(side, _)| *side == enters).count() as f64;
                let (type_id, x, inner) =
                    if enters { (INPUT, least.x - PORT.x, &to) } else { (OUTPUT, greatest.x + 64.0, &from) };
                let name = if inner.pin == CALLED { "value" } else { inner.pin.as_str() };
                let values = [(names::NAME, name.into()), (KIND, kind_setting(pin))];
                ports.insert(
                    key.clone(),
                    add_node(editor, subgraph, type_id, DVec2::new(x, least.y + row * PORT.y), &values)?,
                );
            }
            let (port, on_call) = (ports[&key], End { node: call, pin: editor.object(ports[&key]).name() });
            let (inner, outer) = match enters {
                true => ((End::new(port, "out"), to), (from, on_call.clone())),
                false => ((from, End::new(port, "in")), (on_call.clone(), to)),
            };
            if made.insert(inner.clone()) {
                add_wire(editor, subgraph, &inner.0, &inner.1)?;
            }
            match made.insert(outer) {
                true => move_end(editor, wire, if enters { (TO, TO_PIN) } else { (FROM, FROM_PIN) }, &on_call)?,
                false => editor.delete(&[wire])?,
            }
        }
        editor.select(&[call]).map(|()| subgraph)
    })
}
