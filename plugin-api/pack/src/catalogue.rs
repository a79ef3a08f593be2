//! Every type of node, actor and query that is to hand, and the pins that each node has.

use std::collections::{BTreeMap, BTreeSet};

use maquette_model::{Id, Kind, Property, Text, Value, World};

use crate::{Carries, NodeType, Pin, Role, fits, names};

/// The most pins that one output repeats into.
const REPEATS: usize = 64;

/// Whatever can be asked about a scene's objects: a [`World`], or the editor.
pub trait Objects {
    /// The id of an object's type.
    fn type_of(&self, object: Id) -> Option<Text>;
    /// One of its properties.
    fn property(&self, object: Id, name: &str) -> Option<Value>;
    /// Its parent.
    fn parent_of(&self, object: Id) -> Option<Id>;
    /// Its children, in order.
    fn children_of(&self, object: Id) -> Vec<Id>;
}

impl Objects for World {
    fn type_of(&self, object: Id) -> Option<Text> {
        Some(Text::new_static(self.record(object)?.type_id.as_str()))
    }

    fn property(&self, object: Id, name: &str) -> Option<Value> {
        self.value(self.record(object)?, name).cloned()
    }

    fn parent_of(&self, object: Id) -> Option<Id> {
        self.record(object)?.parent
    }

    fn children_of(&self, object: Id) -> Vec<Id> {
        self.children(Some(object)).map(|child| child.id).collect()
    }
}

/// One node's pins. Each carries flow, one kind of value, or any.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Pins {
    /// Its inputs and settings.
    pub inputs: Vec<Pin>,
    /// Its outputs.
    pub outputs: Vec<Pin>,
}

impl Pins {
    /// The input of this name.
    pub fn input(&self, name: &str) -> Option<&Pin> {
        self.inputs.iter().find(|pin| pin.name() == name)
    }

    /// The output of this name.
    pub fn output(&self, name: &str) -> Option<&Pin> {
        self.outputs.iter().find(|pin| pin.name() == name)
    }
}

/// The types of node and actor from some packs.
#[derive(Clone, Default, Debug)]
pub struct Catalogue {
    nodes: Vec<NodeType>,
    places: BTreeMap<Text, usize>,
    actors: Vec<NodeType>,
    queries: Vec<NodeType>,
}

impl Catalogue {
    /// A catalogue of these types.
    pub fn new(types: impl IntoIterator<Item = NodeType>) -> Result<Self, String> {
        let mut catalogue = Self::default();
        types.into_iter().try_for_each(|one| catalogue.add(one))?;
        Ok(catalogue)
    }

    /// Adds a type, unless it is ill-formed or is a node whose id is taken. An object can have several actors.
    pub fn add(&mut self, node_type: NodeType) -> Result<(), String> {
        node_type.validate()?;
        if node_type.is_actor() {
            self.actors.push(node_type);
        } else if node_type.role == Role::Query {
            self.queries.push(node_type);
        } else if self.places.contains_key(&node_type.id) {
            return Err(format!("there is already a node with the id {:?}", node_type.id));
        } else {
            self.places.insert(node_type.id.clone(), self.nodes.len());
            self.nodes.push(node_type);
        }
        Ok(())
    }

    /// The types of node, in the order that they were added.
    pub fn nodes(&self) -> &[NodeType] {
        &self.nodes
    }

    /// The types of actor, in the order that they were added.
    pub fn actors(&self) -> &[NodeType] {
        &self.actors
    }

    /// The queries, in the order that they were added.
    pub fn queries(&self) -> &[NodeType] {
        &self.queries
    }

    /// The type of node with this id.
    pub fn get(&self, id: &str) -> Option<&NodeType> {
        self.places.get(id).map(|&at| &self.nodes[at])
    }

    /// The pins that a node has as its settings stand, or `None` if it is no node of a known type.
    pub fn pins(&self, scene: &impl Objects, node: Id) -> Option<Pins> {
        let node_type = self.get(&scene.type_of(node)?)?;
        let setting = |name: &str| {
            let pin = node_type.inputs.iter().find(|pin| pin.name() == name)?;
            Some(scene.property(node, name).unwrap_or_else(|| pin.property.default.clone()))
        };
        let resolve = |pin: &Pin| match pin.carries {
            Carries::Chosen => pin.clone().chosen(setting(names::KIND).as_ref().and_then(Value::as_str).unwrap_or("")),
            Carries::Property => {
                let input = node_type.inputs.iter().find(|pin| pin.kind() == Some(Kind::Object));
                let owner = || scene.parent_of(scene.parent_of(node)?);
                let object = input.and_then(|pin| setting(pin.name())?.to::<Id>()).or_else(owner);
                let name = setting(names::PROPERTY).and_then(|name| name.to::<Text>());
                let found = object.and_then(|object| scene.property(object, name.as_deref().unwrap_or(names::VALUE)));
                pin.clone().chosen(found.map_or("any", |value| value.kind().name()))
            }
            _ => pin.clone(),
        };
        let [inputs, outputs] = [&node_type.inputs, &node_type.outputs].map(|pins| pins.iter().map(resolve).collect());
        let mut pins = Pins { inputs, outputs };
        if let Some(last) = pins.outputs.pop_if(|last| !last.repeat.is_empty()) {
            let named = |name: String| Property { name: name.as_str().into(), ..last.property.clone() };
            let all = repeats(last.name(), setting(&last.repeat)).into_iter().map(named);
            pins.outputs.extend(all.map(|property| Pin { property, repeat: Text::default(), ..last.clone() }));
        }
        if let Some(subgraph) = setting(names::CALLED).filter(|_| node_type.id == names::CALL).and_then(|id| id.to()) {
            add_ports(scene, subgraph, &mut pins);
        }
        Some(pins)
    }

    /// Whether a wire between two nodes would be right, or the sentence that says why not.
    pub fn check_wire(&self, scene: &impl Objects, from: Id, output: &str, to: Id, input: &str) -> Result<(), String> {
        let pins = |node| match scene.type_of(node) {
            None => Err("One end of the wire is a node that has gone".to_owned()),
            Some(id) => self.pins(scene, node).ok_or_else(|| format!("No plugin gives the node {id}")),
        };
        let (source, target) = (pins(from)?, pins(to)?);
        let Some(graph) = scene.parent_of(from).filter(|&graph| scene.parent_of(to) == Some(graph)) else {
            return Err("A wire must stay within one graph".into());
        };
        let output = source.output(output).ok_or_else(|| format!("The node has no output called {output:?}"))?;
        fits(output, target.input(input).ok_or_else(|| format!("The node has no input called {input:?}"))?)?;
        if !output.is_flow() && self.feeds(scene, graph, to, from) {
            return Err("The value would depend on itself. Keep it in a variable instead".into());
        }
        Ok(())
    }

    /// Whether computing `last` needs `first` to be computed.
    fn feeds(&self, scene: &impl Objects, graph: Id, first: Id, last: Id) -> bool {
        let is_computed = |node| {
            let node_type = scene.type_of(node).filter(|id| id != names::CALL).and_then(|id| self.get(&id));
            node_type.is_some_and(NodeType::is_computed)
        };
        if !is_computed(first) || !is_computed(last) {
            return false;
        }
        let ends = |wire| Some((scene.property(wire, names::FROM)?.to()?, scene.property(wire, names::TO)?.to()?));
        let mut onward: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
        let wires =
            scene.children_of(graph).into_iter().filter(|&id| scene.type_of(id).is_some_and(|id| id == names::WIRE));
        wires.filter_map(ends).for_each(|(from, to)| onward.entry(from).or_default().push(to));
        let (mut seen, mut next) = (BTreeSet::from([first]), vec![first]);
        while let Some(node) = next.pop() {
            next.extend(onward.get(&node).into_iter().flatten().filter(|&&to| is_computed(to) && seen.insert(to)));
        }
        seen.contains(&last)
    }
}

/// The names of the pins that a repeated output becomes.
fn repeats(name: &str, setting: Option<Value>) -> Vec<String> {
    match setting {
        Some(Value::Int(count)) => (1..=count).take(REPEATS).map(|nth| format!("{name}_{nth}")).collect(),
        Some(Value::Text(items)) => {
            items.split(',').map(str::trim).filter(|item| !item.is_empty()).take(REPEATS).map(String::from).collect()
        }
        _ => Vec::new(),
    }
}

/// Gives a call the inputs and outputs of its subgraph.
fn add_ports(scene: &impl Objects, subgraph: Id, pins: &mut Pins) {
    for port in scene.children_of(subgraph) {
        let list = match scene.type_of(port).as_deref() {
            Some(names::INPUT) => &mut pins.inputs,
            Some(names::OUTPUT) => &mut pins.outputs,
            _ => continue,
        };
        let text = |name| scene.property(port, name).and_then(|value| value.to::<Text>()).unwrap_or_default();
        let name = text(maquette_model::names::NAME);
        if !name.is_empty() && list.iter().all(|pin| pin.name() != name) {
            list.push(Pin::any(&name).chosen(&text(names::KIND)));
        }
    }
}
