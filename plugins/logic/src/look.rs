//! How a node or a comment looks on the canvas.

use maquette_sdk::graph::{self, End, Marks, Node, Shape};
use maquette_sdk::pack::{Catalogue, Objects, Pin, convert, in_words, names::*};
use maquette_sdk::prelude::*;

use crate::library::caption;
use crate::sheet::{Sheet, Step, object_inputs, position};
use crate::types::{COLOUR, FOLDED, SIZE, category_colour, pin_colour};

/// A node with this many rows can be folded.
const FOLDABLE: usize = 5;
/// The last choice of property. It is no property, so the list gives way to a field, for one that play will add.
const OTHER: &str = "other";

/// The properties of an object that logic would get or set.
pub fn properties_of(object: Object<'_>) -> Vec<Property> {
    let all = object.properties().into_iter().filter(|info| !info.component && !info.property.hidden);
    all.map(|info| info.property).collect()
}

/// A value in a few characters, with an object by its name.
pub fn brief(editor: Editor<'_>, value: &Value) -> Text {
    let number = |number: &f64| ((number * 100.0).round() / 100.0 + 0.0).to_string();
    match (value, value.floats()) {
        (Value::Bool(yes), _) => if *yes { "yes" } else { "no" }.into(),
        (Value::Object(Some(path)), _) => caption(editor, path.target()),
        (Value::List(items), _) => format!("list of {}", items.len()).into(),
        (_, (floats, count @ 1..)) => floats[..count].iter().map(number).collect::<Vec<_>>().join(", ").into(),
        _ => value.to_string().into(),
    }
}

fn socket(pin: &Pin) -> graph::Pin {
    let carries = match pin.kind() {
        _ if pin.is_flow() => "flow",
        kind => kind.map_or("any value", in_words),
    };
    let (label, is_plain) = (pin.property.label(), pin.is_flow() && ["in", "then"].contains(&pin.name()));
    graph::Pin {
        name: pin.name().into(),
        tooltip: format!("{label}: {carries}\n{}", pin.property.help).trim().into(),
        label: if is_plain { Text::default() } else { label.into() },
        colour: pin_colour(pin),
        flow: pin.is_flow(),
        fixed: pin.setting,
        editor: None,
    }
}

fn input(node: Object<'_>, step: &Step, pin: &Pin) -> graph::Pin {
    let (property, stored) = (pin.property.clone(), node.value(pin.name()));
    let value = stored.and_then(|value| pin.kind().map_or(Some(value.clone()), |kind| convert(&value, kind)));
    let value = value.unwrap_or_else(|| property.default.clone());
    let mut input = graph::Pin { editor: (!pin.is_flow()).then_some((property, value)), ..socket(pin) };
    step.subject().inspect(|&subject| list_properties(&mut input, node.editor().object(subject), &[]));
    input
}

/// Has a `property` setting chosen from a list rather than typed: what only play has given the object, then its own.
pub fn list_properties(pin: &mut graph::Pin, subject: Object<'_>, in_play: &[Text]) {
    let Some((property, value)) = pin.editor.as_mut().filter(|_| pin.fixed && pin.name == PROPERTY) else { return };
    let own: Vec<Text> = properties_of(subject).iter().map(|one| one.name.as_str().into()).collect();
    let known: Vec<Text> = in_play.iter().filter(|name| !own.contains(name)).chain(&own).cloned().collect();
    if value.as_str().is_some_and(|name| name.is_empty() || known.iter().any(|one| one == name)) {
        property.choices = known.into_iter().chain([OTHER.into()]).collect();
    }
}

/// Leaves out the pins that have no wire and no value of their own.
fn fold(card: &mut Node, id: Id, sheet: &Sheet) {
    let links: Vec<_> = sheet.links.values().filter(|link| link.from.node == id || link.to.node == id).collect();
    let is_set = |pin: &graph::Pin| pin.editor.as_ref().is_some_and(|(property, value)| property.default != *value);
    card.inputs.retain(|pin| is_set(pin) || links.iter().any(|link| link.to == End::new(id, &pin.name)));
    card.outputs.retain(|pin| links.iter().any(|link| link.from == End::new(id, &pin.name)));
}

fn step(node: Object<'_>, step: &Step, catalogue: &Catalogue, sheet: &Sheet) -> Node {
    let (editor, marks) = (node.editor(), Marks { breakpoint: node.get(BREAKPOINT) == Some(true), ..Marks::default() });
    let plain = Node { position: position(editor, node.id()), title: step.caption.clone(), marks, ..Node::default() };
    let (Some(node_type), Some(pins)) = (catalogue.get(&step.type_id), &step.pins) else {
        return Node { icon: "question".into(), ..plain };
    };
    let mut card = Node {
        icon: node_type.icon.clone(),
        tooltip: node_type.help.clone(),
        colour: Some(category_colour(&node_type.category)),
        detail: if step.caption == node_type.label { Text::default() } else { node_type.label.clone() },
        inputs: pins.inputs.iter().map(|pin| input(node, step, pin)).collect(),
        outputs: pins.outputs.iter().map(socket).collect(),
        ..plain
    };
    // A call, or a get or set of a variable, is named after what it is for, which then needs no row.
    let names_it = |id: &Id| editor.type_of(*id).is_some_and(|id| id == SUBGRAPH || id == VARIABLE);
    if let Some((named, pin)) = step.subject().filter(names_it).zip(object_inputs(&pins.inputs).next())
        && node.name().is_empty()
        && [CALLED, "variable"].contains(&pin.name())
    {
        let verb = node_type.label.strip_suffix("variable").unwrap_or_default();
        card.title = format!("{verb}{}", caption(editor, named)).into();
        card.inputs.retain(|input| input.name != pin.name());
    } else if let Some(subject) = step.subject().filter(|_| card.detail.is_empty()) {
        card.detail = caption(editor, subject);
    }
    let folded = node.get(FOLDED) == Some(true);
    card.marks.expanded = (folded || card.inputs.len().max(card.outputs.len()) >= FOLDABLE).then_some(!folded);
    folded.then(|| fold(&mut card, node.id(), sheet));
    if [INPUT, OUTPUT].contains(&step.type_id.as_str()) {
        let name = Property::text(names::NAME, "");
        let editor = Some((name.clone(), node.name().into()));
        card.inputs.push(graph::Pin { fixed: true, editor, ..socket(&name.into()) });
    }
    if step.type_id == REROUTE {
        card.inputs.retain(|pin| !pin.fixed);
        card.shape = Shape::Bead;
    }
    card
}

/// A node or a comment of the graph, without its faults.
pub fn node(editor: Editor<'_>, catalogue: &Catalogue, sheet: &Sheet, id: Id) -> Option<Node> {
    let object = editor.object(id);
    let comment = || Node {
        shape: Shape::Frame(object.get(SIZE).unwrap_or_default()),
        position: position(editor, id),
        title: caption(editor, id),
        colour: object.get(COLOUR),
        ..Node::default()
    };
    sheet
        .steps
        .get(&id)
        .map(|one| step(object, one, catalogue, sheet))
        .or_else(|| sheet.comments.contains(&id).then(comment))
}

/// A node that has just been added to a graph.
pub fn fresh(editor: Editor<'_>, catalogue: &Catalogue, graph: Id, id: Id) -> Node {
    let mut alone = Sheet::empty(editor, graph);
    alone.reread(editor, catalogue, id);
    node(editor, catalogue, &alone, id).unwrap_or_default()
}

/// The corners of the box round some nodes.
pub fn bounds<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Option<(DVec2, DVec2)> {
    let corners = nodes.into_iter().map(|node| (node.position, node.position + node.size()));
    corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
