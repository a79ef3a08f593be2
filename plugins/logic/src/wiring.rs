//! Adding and removing nodes, wires, comments and variables.

use std::collections::BTreeSet;

use maquette_sdk::graph::End;
use maquette_sdk::pack::{Catalogue, Objects, Pin, names::*};
use maquette_sdk::prelude::*;

use crate::library::{free_name, require_editable};
use crate::look;
use crate::sheet::{Link, Sheet, position, snapped};
use crate::types::SIZE;

/// The room between a comment and the nodes that it is put round: above, and on the other sides.
const COMMENT_MARGIN: (DVec2, DVec2) = (DVec2::new(24.0, 48.0), DVec2::new(24.0, 32.0));

/// The names of a graph's children of one type.
pub fn names_in(editor: Editor<'_>, parent: Option<Id>, type_id: &str) -> Vec<Text> {
    let same = editor.children(parent).into_iter().filter(|&id| editor.type_of(id).is_some_and(|id| id == type_id));
    same.map(|id| editor.object(id).name()).collect()
}

/// What a reroute's or a port's `kind` must be to pass on what a pin carries.
pub fn kind_setting(pin: &Pin) -> Value {
    if pin.is_flow() { "flow" } else { pin.kind().map_or("any", Kind::name) }.into()
}

pub fn add_node(editor: Editor<'_>, graph: Id, type_id: &str, at: DVec2, values: &[(&str, Value)]) -> Result<Id> {
    require_editable(editor, graph)?;
    let mut values = [values, &[(AT, snapped(at).into())]].concat();
    if [INPUT, OUTPUT].contains(&type_id) {
        let given =
            values.extract_if(.., |(name, _)| *name == names::NAME).last().and_then(|(_, name)| name.to::<Text>());
        let stem = given.unwrap_or_else(|| if type_id == INPUT { "in" } else { "out" }.into());
        values.push((names::NAME, free_name(&stem, &names_in(editor, Some(graph), type_id)).into()));
    }
    editor.create(type_id, Some(graph), &values)
}

/// Adds a wire that is known to fit.
pub fn add_wire(editor: Editor<'_>, graph: Id, from: &End, to: &End) -> Result<Id> {
    let ends = [
        (FROM, from.node.into()),
        (FROM_PIN, from.pin.clone().into()),
        (TO, to.node.into()),
        (TO_PIN, to.pin.clone().into()),
    ];
    editor.create(WIRE, Some(graph), &ends)
}

/// Moves one end of a wire, which keeps its turn among the wires that leave an output.
pub fn move_end(editor: Editor<'_>, wire: Id, (node, pin): (&str, &str), end: &End) -> Result {
    editor.object(wire).set(node, end.node)?;
    editor.object(wire).set(pin, end.pin.clone())
}

/// Wires an output to an input. That takes the place of any other wire that gave the input its value.
pub fn connect(editor: Editor<'_>, catalogue: &Catalogue, from: &End, to: &End) -> Result<Id> {
    catalogue.check_wire(&editor, from.node, &from.pin, to.node, &to.pin).map_err(Error::new)?;
    let graph = editor.parent_of(to.node).ok_or_else(|| Error::new("the node is in no graph"))?;
    require_editable(editor, graph)?;
    let arriving: Vec<_> = Link::all(editor, graph).into_iter().filter(|(_, link)| link.to == *to).collect();
    if let Some((same, _)) = arriving.iter().find(|(_, link)| link.from == *from) {
        return Ok(*same);
    }
    let takes_many = catalogue.pins(&editor, to.node).is_some_and(|pins| pins.input(&to.pin).is_some_and(Pin::is_flow));
    editor.transact("Connect", || {
        editor.delete(&arriving.iter().filter(|_| !takes_many).map(|(id, _)| *id).collect::<Vec<_>>())?;
        add_wire(editor, graph, from, to)
    })
}

/// Puts a reroute in a wire, with its middle at `at`.
pub fn reroute(editor: Editor<'_>, sheet: &Sheet, wire: Id, at: DVec2) -> Result {
    let link = sheet.links.get(&wire).ok_or_else(|| Error::new("choose a wire to reroute"))?;
    let output = sheet.output(&link.from).ok_or_else(|| Error::new("a broken wire cannot be rerouted"))?;
    editor.transact("Add reroute", || {
        let bead = add_node(editor, sheet.id, REROUTE, at - DVec2::new(20.0, 16.0), &[(KIND, kind_setting(output))])?;
        move_end(editor, wire, (TO, TO_PIN), &End::new(bead, "in"))?;
        add_wire(editor, sheet.id, &End::new(bead, "out"), &link.to)?;
        editor.select(&[bead])
    })
}

/// Deletes things of a graph, with the wires to and from them. What passed through a reroute stays joined.
pub fn delete(editor: Editor<'_>, graph: Id, ids: &[Id]) -> Result {
    require_editable(editor, graph)?;
    let doomed: BTreeSet<Id> = ids.iter().copied().collect();
    editor.transact("Delete", || {
        let mut links = Link::all(editor, graph);
        links.retain(|(id, _)| !doomed.contains(id));
        for &bead in doomed.iter().filter(|&&id| editor.type_of(id).is_some_and(|id| id == REROUTE)) {
            let side = |keep: &dyn Fn(&Link) -> bool| {
                links.iter().map(|(_, link)| link.clone()).filter(keep).collect::<Vec<_>>()
            };
            let sources = side(&|link| link.to.node == bead && link.from.node != bead);
            for target in side(&|link| link.from.node == bead && link.to.node != bead) {
                for source in &sources {
                    let link = Link { from: source.from.clone(), to: target.to.clone() };
                    links.push((add_wire(editor, graph, &link.from, &link.to)?, link));
                }
            }
        }
        let loose = links.iter().filter(|(_, link)| doomed.contains(&link.from.node) || doomed.contains(&link.to.node));
        editor.delete(&loose.map(|(id, _)| *id).chain(doomed.iter().copied()).collect::<Vec<_>>())
    })
}

pub fn shift(editor: Editor<'_>, ids: &[Id], by: DVec2) -> Result {
    editor
        .transact("Move nodes", || ids.iter().try_for_each(|&id| editor.object(id).set(AT, position(editor, id) + by)))
}

/// Sets a property that may be a custom one, whose kind then follows the value's.
pub fn set_any(object: Object<'_>, name: &str, value: Value) -> Result {
    object.editor().transact(&format!("Set {name}"), || {
        if object.value(name).is_some_and(|old| old.kind() != value.kind()) {
            object.editor().reset(&[object.id()], name)?;
        }
        object.set(name, value)
    })
}

/// Fits a comment round a box.
pub fn wrap(comment: Object<'_>, (least, greatest): (DVec2, DVec2)) -> Result {
    let corner = snapped(least - COMMENT_MARGIN.0);
    comment.set(AT, corner)?;
    comment.set(SIZE, snapped(greatest + COMMENT_MARGIN.1) - corner)
}

/// Adds a comment round some nodes, or at `at` if there are none.
pub fn add_comment(editor: Editor<'_>, catalogue: &Catalogue, sheet: &Sheet, round: &[Id], at: DVec2) -> Result<Id> {
    let nodes: Vec<_> = round.iter().filter_map(|&id| look::node(editor, catalogue, sheet, id)).collect();
    editor.transact("Add comment", || {
        let comment = add_node(editor, sheet.id, COMMENT, at, &[(names::NAME, "Comment".into())])?;
        look::bounds(&nodes).map_or(Ok(()), |bounds| wrap(editor.object(comment), bounds))?;
        editor.select(&[comment]).map(|()| comment)
    })
}

pub fn add_variable(editor: Editor<'_>, graph: Id, stem: &str, value: Value) -> Result<Id> {
    require_editable(editor, graph)?;
    let name = free_name(stem, &names_in(editor, Some(graph), VARIABLE));
    editor.create(VARIABLE, Some(graph), &[(names::NAME, name.into()), (VALUE, value)])
}

/// Renames a node. The wires to the calls of a subgraph follow a port to its new name.
pub fn rename(editor: Editor<'_>, graphs: &[Id], id: Id, name: &str) -> Result {
    let (old, type_id, subgraph) =
        (editor.object(id).name(), editor.type_of(id).unwrap_or_default(), editor.parent_of(id));
    let pin = match type_id.as_str() {
        INPUT => TO_PIN,
        OUTPUT => FROM_PIN,
        _ => return editor.object(id).set(names::NAME, name),
    };
    if name.is_empty() || (old != name && names_in(editor, subgraph, &type_id).iter().any(|taken| taken == name)) {
        return Err(Error::new("each input of a subgraph needs a name of its own, and so does each output"));
    }
    editor.transact("Rename", || {
        for (wire, link) in graphs.iter().flat_map(|&graph| Link::all(editor, graph)) {
            let end = if pin == TO_PIN { link.to } else { link.from };
            if end.pin == old && editor.object(end.node).get::<Id>(CALLED) == subgraph {
                editor.object(wire).set(pin, name)?;
            }
        }
        editor.object(id).set(names::NAME, name)
    })
}
