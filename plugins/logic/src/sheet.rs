//! One graph, as it is read from the scene.

use std::collections::{BTreeMap, BTreeSet};

use maquette_sdk::graph::End;
use maquette_sdk::pack::{Catalogue, Objects, Pin, Pins, Role, names::*};
use maquette_sdk::prelude::*;

use crate::library::caption;
use crate::types::{SET_PROPERTY, is_graph};

/// A wire. An end that refers to nothing is the wire itself, which is no node.
#[derive(Clone, PartialEq, Debug)]
pub struct Link {
    pub from: End,
    pub to: End,
}

impl Link {
    pub fn read(wire: Object<'_>) -> Self {
        let end = |node, pin| End { node: wire.get(node).unwrap_or(wire.id()), pin: wire.text(pin) };
        Self { from: end(FROM, FROM_PIN), to: end(TO, TO_PIN) }
    }

    /// A graph's wires, in the order that flow takes them.
    pub fn all(editor: Editor<'_>, graph: Id) -> Vec<(Id, Self)> {
        let wires =
            editor.children(Some(graph)).into_iter().filter(|&id| editor.type_of(id).is_some_and(|id| id == WIRE));
        wires.map(|id| (id, Self::read(editor.object(id)))).collect()
    }
}

/// A node.
pub struct Step {
    pub type_id: Text,
    pub caption: Text,
    /// `None` if no plugin gives its type.
    pub pins: Option<Pins>,
    /// Whether it is worked out whenever it is read, and whether it does nothing until flow reaches it.
    pub computed: bool,
    pub waits: bool,
    /// The objects that its inputs name, and whether each exists.
    pub objects: Vec<(&'static str, Id, bool)>,
    /// The property that it sets, if its object lacks that.
    pub unknown_property: Option<Text>,
    /// It needs a property to be named, and none is.
    pub lacks_property: bool,
    /// Every other object whose change may change it.
    pub reads: Vec<Id>,
}

pub fn object_inputs(inputs: &[Pin]) -> impl Iterator<Item = &Pin> {
    inputs.iter().filter(|pin| pin.kind() == Some(Kind::Object))
}

impl Step {
    fn read(node: Object<'_>, type_id: Text, catalogue: &Catalogue, owner: Option<Id>) -> Self {
        let (editor, node_type) = (node.editor(), catalogue.get(&type_id));
        let pins = catalogue.pins(&editor, node.id());
        let inputs = pins.as_ref().map_or(&[][..], |pins| &pins.inputs);
        let named = object_inputs(inputs).filter_map(|pin| Some((pin.name(), node.get::<Id>(pin.name())?)));
        let objects: Vec<_> = named.map(|(pin, id)| (pin, id, editor.type_of(id).is_some())).collect();
        let mut reads: Vec<Id> = objects.iter().map(|(_, id, _)| *id).collect();
        reads.extend(owner.filter(|_| node_type.is_some_and(|one| !one.has_fixed_pins())));
        if let Some(called) = node.get(CALLED).filter(|_| type_id == CALL) {
            reads.extend(editor.children(Some(called)));
        }
        let subject =
            object_inputs(inputs).next().and_then(|pin| objects.iter().find(|one| one.0 == pin.name() && one.2));
        // A property that is only read may be one that a block gives its object in play.
        let property = (type_id == SET_PROPERTY).then(|| node.text(PROPERTY));
        let lacks =
            |name: &Text| !name.is_empty() && subject.is_some_and(|(_, id, _)| editor.property(*id, name).is_none());
        Self {
            caption: caption(editor, node.id()),
            computed: type_id != CALL && node_type.is_some_and(|one| one.is_computed()),
            waits: type_id != CALL
                && node_type.is_some_and(|one| one.role == Role::Node)
                && inputs.iter().any(Pin::is_flow),
            unknown_property: property.filter(lacks),
            lacks_property: inputs.iter().any(|pin| pin.setting && pin.name() == PROPERTY)
                && node.text(PROPERTY).is_empty(),
            type_id,
            objects,
            reads,
            pins,
        }
    }

    /// The object that its first object input names.
    pub fn subject(&self) -> Option<Id> {
        let first = object_inputs(&self.pins.as_ref()?.inputs).next()?;
        self.objects.iter().find(|(pin, _, exists)| *pin == first.name() && *exists).map(|(_, id, _)| *id)
    }
}

pub struct Sheet {
    pub id: Id,
    pub type_id: Text,
    pub owner: Option<Id>,
    pub steps: BTreeMap<Id, Step>,
    pub links: BTreeMap<Id, Link>,
    pub comments: BTreeSet<Id>,
    pub variables: BTreeSet<Id>,
}

impl Sheet {
    /// A graph with nothing in it read yet.
    pub fn empty(editor: Editor<'_>, graph: Id) -> Self {
        let (type_id, owner) = (editor.type_of(graph).unwrap_or_default(), editor.parent_of(graph));
        let (steps, links, comments, variables) = Default::default();
        Self { id: graph, type_id, owner, steps, links, comments, variables }
    }

    pub fn read(editor: Editor<'_>, catalogue: &Catalogue, graph: Id) -> Self {
        let mut sheet = Self::empty(editor, graph);
        editor.children(Some(graph)).into_iter().for_each(|id| _ = sheet.reread(editor, catalogue, id));
        sheet
    }

    /// Reads one object again, and says whether it is or was in the graph.
    pub fn reread(&mut self, editor: Editor<'_>, catalogue: &Catalogue, id: Id) -> bool {
        let was = self.steps.remove(&id).is_some()
            | self.links.remove(&id).is_some()
            | self.comments.remove(&id)
            | self.variables.remove(&id);
        let object = editor.object(id);
        let Some(info) = object.info().filter(|info| info.parent == Some(self.id)) else { return was };
        match info.type_id.as_str() {
            WIRE => _ = self.links.insert(id, Link::read(object)),
            COMMENT => _ = self.comments.insert(id),
            VARIABLE => _ = self.variables.insert(id),
            other if is_graph(other) || (!info.placeholder && catalogue.get(other).is_none()) => return was,
            _ => _ = self.steps.insert(id, Step::read(object, info.type_id, catalogue, self.owner)),
        }
        true
    }

    pub fn output(&self, end: &End) -> Option<&Pin> {
        self.steps.get(&end.node)?.pins.as_ref()?.output(&end.pin)
    }

    pub fn input(&self, end: &End) -> Option<&Pin> {
        self.steps.get(&end.node)?.pins.as_ref()?.input(&end.pin)
    }

    /// Whether it is a node or a comment of this graph.
    pub fn has_box(&self, id: Id) -> bool {
        self.steps.contains_key(&id) || self.comments.contains(&id)
    }
}

pub fn position(editor: Editor<'_>, node: Id) -> DVec2 {
    editor.object(node).get(AT).unwrap_or_default()
}

/// The nearest point of the grid that nodes are dragged on.
pub fn snapped(point: DVec2) -> DVec2 {
    (point / 8.0).round() * 8.0 + DVec2::ZERO
}
