//! Turns a graph's records into instances that point straight at each other.
//!
//! Reroutes and the ports of subgraphs become *junctions*, which are then walked through and forgotten.

use std::sync::Arc;

use foldhash::HashMap;
use maquette_model::{Handle, Id, Key, Record, Value, World};
use maquette_pack::{Catalogue, NodeType, Outcome, Pin, Pins, names};

use crate::instance::{Instance, Instances, Place, Socket};

/// The most nodes and wires that one graph may come to, once its calls are filled in.
const SIZE: usize = 1_000_000;

/// The instances of one graph or one actor's object.
#[derive(Default)]
pub(crate) struct Unit {
    pub places: Vec<Place>,
    /// Beside each place, what tells it from the others: its node and the calls that lead there, or its actor's type.
    pub identities: Vec<Id>,
    /// What its calls name.
    pub called: Vec<Id>,
    pub wires: Vec<Observed>,
    /// Each input that holds what a call stores, with that call and its pin.
    pub arguments: Vec<(Id, Key, Socket)>,
}

/// Where to see what a wire is doing: the output that its flow leaves, or the input that its value enters.
pub(crate) struct Observed {
    pub wire: Id,
    pub graph: Id,
    pub socket: Socket,
    pub is_flow: bool,
}

#[derive(Clone, Copy)]
enum End {
    Socket(Socket),
    Junction(usize),
}

#[derive(Clone, Copy)]
struct Wire {
    id: Id,
    graph: Id,
    from: End,
    to: End,
}

#[derive(Default)]
struct Junction {
    /// What a call stores for this input.
    constant: Option<(Id, Key, Value)>,
    source: Option<Wire>,
    /// The call whose breakpoint stops what passes here.
    call: Option<Id>,
    onward: Vec<Wire>,
}

/// A node as its graph's wires see it.
struct Ends {
    pins: Arc<Pins>,
    inputs: Vec<End>,
    outputs: Vec<End>,
}

/// A graph or a call's subgraph, waiting to be filled in.
struct Scope {
    graph: Id,
    /// The graphs that lead to it, and itself.
    chain: Vec<Id>,
    /// Made from the calls that lead to it.
    identity: Id,
    /// By the type and name of a port, its junction.
    ports: HashMap<(&'static str, Key), usize>,
}

pub(crate) struct Compiler<'a> {
    pub world: &'a World,
    pub catalogue: &'a Catalogue,
    pub instances: &'a mut Instances,
    /// The pins of types whose nodes all have the same.
    pub shared_pins: &'a mut HashMap<Key, Arc<Pins>>,
    pub problems: Vec<(Id, String)>,
    /// When a unit is compiled again, its instances that have yet to be claimed, by identity.
    pub running: HashMap<Id, Place>,
    /// The instances that are new, and so have to start.
    pub added: Vec<Place>,
}

#[derive(Default)]
struct Draft {
    unit: Unit,
    scopes: Vec<Scope>,
    junctions: Vec<Junction>,
    /// Wires of flow that leave a real node, and wires of values that enter one.
    flows: Vec<Wire>,
    feeds: Vec<Wire>,
    size: usize,
}

impl Draft {
    fn junction(&mut self, constant: Option<(Id, Key, Value)>) -> usize {
        self.junctions.push(Junction { constant, ..Junction::default() });
        self.junctions.len() - 1
    }

    fn grow(&mut self) -> Outcome {
        self.size += 1;
        if self.size > SIZE {
            Err(format!("it comes to more than {SIZE} nodes and wires, so it does not run"))
        } else {
            Ok(())
        }
    }
}

impl Compiler<'_> {
    /// An actor on an object.
    pub(crate) fn actor(&mut self, unit: &mut Unit, node_type: &NodeType, pins: Arc<Pins>, record: &Record) {
        let owner = self.world.handle(record.id).map(|handle| (record.id, handle));
        let identity = Id::derived(node_type.id.as_bytes(), 0);
        self.instance(unit, identity, Instance::new(node_type, pins, record.id, record.id, owner), record);
    }

    pub(crate) fn graph(&mut self, graph: &Record) -> Unit {
        let owner = graph.parent.and_then(|id| Some((id, self.world.handle(id)?)));
        let mut draft = Draft::default();
        draft.scopes.push(Scope {
            graph: graph.id,
            chain: vec![graph.id],
            identity: graph.id,
            ports: HashMap::default(),
        });
        if let Err(cause) = self.fill(&mut draft, owner).and_then(|()| self.link(&mut draft)) {
            self.problems.push((graph.id, cause));
            draft.unit.places.iter().for_each(|&place| self.instances[place].body = None);
        }
        draft.unit
    }

    fn fill(&mut self, draft: &mut Draft, owner: Option<(Id, Handle)>) -> Outcome {
        let world = self.world;
        while let Some(scope) = draft.scopes.pop() {
            let mut nodes: HashMap<Id, Ends> = HashMap::default();
            for record in world.children(Some(scope.graph)) {
                draft.grow()?;
                if let Some(node_type) = self.catalogue.get(&record.type_id) {
                    nodes.insert(record.id, self.node(draft, &scope, node_type, record, owner));
                } else if world.value(record, names::AT).is_some() && !is_furniture(record) {
                    self.problems.push((record.id, missing(record)));
                }
            }
            for wire in world.children(Some(scope.graph)).filter(|record| &*record.type_id == names::WIRE) {
                let fault = self.wire(draft, &nodes, wire, scope.graph).err();
                self.problems.extend(fault);
            }
        }
        Ok(())
    }

    fn node(
        &mut self,
        draft: &mut Draft,
        scope: &Scope,
        node_type: &NodeType,
        record: &Record,
        owner: Option<(Id, Handle)>,
    ) -> Ends {
        let resolve = || Arc::new(self.catalogue.pins(self.world, record.id).unwrap_or_default());
        let pins = match node_type.has_fixed_pins() {
            true => self.shared_pins.entry(record.type_id).or_insert_with(resolve).clone(),
            false => resolve(),
        };
        let junction = match record.type_id.as_str() {
            names::CALL => return self.call(draft, scope, record, pins),
            names::REROUTE => draft.junction(None),
            port @ (names::INPUT | names::OUTPUT) => {
                scope.ports.get(&(port, record.name().into())).copied().unwrap_or_else(|| draft.junction(None))
            }
            _ => {
                let mut instance = Instance::new(node_type, pins.clone(), record.id, scope.chain[0], owner);
                instance.breakpoint = self.world.value(record, names::BREAKPOINT) == Some(&Value::Bool(true));
                let place = self.instance(&mut draft.unit, scope.identity.part(record.id), instance, record);
                let ends =
                    |pins: &[Pin]| (0..pins.len() as u32).map(|pin| End::Socket(Socket { place, pin })).collect();
                return Ends { inputs: ends(&pins.inputs), outputs: ends(&pins.outputs), pins };
            }
        };
        let ends = |pins: &[Pin]| vec![End::Junction(junction); pins.len()];
        Ends { inputs: ends(&pins.inputs), outputs: ends(&pins.outputs), pins }
    }

    fn instance(&mut self, unit: &mut Unit, identity: Id, mut instance: Instance, record: &Record) -> Place {
        let owner = instance.owner();
        for inlet in &mut instance.inlets {
            let fault = inlet.hold(self.world.value(record, &inlet.name), owner).err();
            self.problems.extend(fault.map(|cause| (record.id, cause)));
        }
        let new = match self.running.get(&identity) {
            Some(&place) => self.instances[place].carry_on_as(instance),
            None => Some(instance),
        };
        let added = new.map(|new| self.instances.add(new)).inspect(|&place| self.added.push(place));
        let place = added.or_else(|| self.running.remove(&identity)).expect("it is new, or it carries on");
        unit.places.push(place);
        unit.identities.push(identity);
        place
    }

    fn call(&mut self, draft: &mut Draft, scope: &Scope, record: &Record, pins: Arc<Pins>) -> Ends {
        let (mut ports, is_computed) = (HashMap::default(), !pins.inputs.iter().any(Pin::is_flow));
        let mut ends = |port, pins: &[Pin]| -> Vec<End> {
            let end = |pin: &Pin| {
                let stored = record.properties.get(pin.name()).filter(|_| port == names::INPUT);
                let junction = draft.junction(Some((
                    record.id,
                    pin.property.name,
                    stored.unwrap_or(&pin.property.default).clone(),
                )));
                let stops = if port == names::INPUT { pin.is_flow() } else { is_computed };
                draft.junctions[junction].call = stops.then_some(record.id);
                ports.insert((port, pin.property.name), junction);
                End::Junction(junction)
            };
            pins.iter().map(end).collect()
        };
        let (inputs, outputs) = (ends(names::INPUT, &pins.inputs), ends(names::OUTPUT, &pins.outputs));
        let named = self.world.value(record, names::CALLED).and_then(Value::to);
        draft.unit.called.extend(named);
        let called = named.and_then(|id| self.world.record(id));
        match called.filter(|called| &*called.type_id == names::SUBGRAPH).map(|called| called.id) {
            None => self.problems.push((record.id, "it names no subgraph".into())),
            Some(graph) if scope.chain.contains(&graph) => {
                self.problems.push((record.id, "a subgraph may not call itself, even by way of another".into()));
            }
            Some(graph) => {
                let (chain, identity) = ([&scope.chain[..], &[graph]].concat(), scope.identity.part(record.id));
                draft.scopes.push(Scope { graph, chain, identity, ports });
            }
        }
        Ends { pins, inputs, outputs }
    }

    fn wire(
        &mut self,
        draft: &mut Draft,
        nodes: &HashMap<Id, Ends>,
        record: &Record,
        graph: Id,
    ) -> Result<(), (Id, String)> {
        let (world, id) = (self.world, record.id);
        let end = |node, pin, is_input: bool| {
            let node = world.value(record, node).and_then(|node| world.record(node.to()?));
            let node = node.filter(|node| node.parent == Some(graph));
            let node = node.ok_or((id, "one of its ends is not a node of its graph".to_owned()))?;
            let ends = nodes.get(&node.id).ok_or_else(|| (node.id, missing(node)))?;
            let name = world.value(record, pin).and_then(Value::as_str).unwrap_or_default();
            let (pins, ends) =
                if is_input { (&ends.pins.inputs, &ends.inputs) } else { (&ends.pins.outputs, &ends.outputs) };
            let found = pins.iter().zip(ends).find(|(pin, _)| pin.name() == name);
            found.ok_or_else(|| (node.id, format!("a wire uses its pin `{name}`, which it does not have")))
        };
        let ((output, &from), (input, &to)) =
            (end(names::FROM, names::FROM_PIN, false)?, end(names::TO, names::TO_PIN, true)?);
        // The kinds of values are checked as they pass, since some are known only then.
        if input.setting || output.is_flow() != input.is_flow() {
            return maquette_pack::fits(output, input).map_err(|cause| (id, cause));
        }
        let wire = Wire { id, graph, from, to };
        match (output.is_flow(), from, to) {
            (true, End::Socket(_), _) => draft.flows.push(wire),
            (true, End::Junction(at), _) => draft.junctions[at].onward.push(wire),
            (false, _, End::Socket(_)) => draft.feeds.push(wire),
            (false, _, End::Junction(at)) => {
                if draft.junctions[at].source.replace(wire).is_some() {
                    return Err((id, SECOND_WIRE.into()));
                }
            }
        }
        Ok(())
    }

    fn link(&mut self, draft: &mut Draft) -> Outcome {
        std::mem::take(&mut draft.feeds).into_iter().try_for_each(|wire| self.link_value(draft, wire))?;
        std::mem::take(&mut draft.flows).into_iter().try_for_each(|wire| self.link_flow(draft, wire))
    }

    /// Walks back from an input to the output or the constant that feeds it.
    fn link_value(&mut self, draft: &mut Draft, last: Wire) -> Outcome {
        let End::Socket(socket) = last.to else { return Ok(()) };
        let (instance, mut wire) = (&mut self.instances[socket.place], last);
        let (owner, inlet) = (instance.owner(), &mut instance.inlets[socket.pin as usize]);
        for _ in 0..=draft.junctions.len() {
            draft.grow()?;
            draft.unit.wires.push(Observed { wire: wire.id, graph: wire.graph, socket, is_flow: false });
            if let End::Junction(at) = wire.from {
                instance.calls.extend(draft.junctions[at].call);
            }
            let fault = match wire.from {
                End::Socket(source) => inlet.source.replace(source).map(|_| SECOND_WIRE.into()),
                End::Junction(at) => match &draft.junctions[at] {
                    Junction { source: Some(earlier), .. } => {
                        wire = *earlier;
                        continue;
                    }
                    Junction { constant: Some((call, pin, value)), .. } => {
                        draft.unit.arguments.push((*call, *pin, socket));
                        inlet.hold(Some(value), owner).err()
                    }
                    Junction { .. } => None,
                },
            };
            self.problems.extend(fault.map(|cause| (last.id, cause)));
            return Ok(());
        }
        self.problems.push((last.id, CIRCLE.into()));
        Ok(())
    }

    /// Walks on from an output to every input that its flow reaches.
    fn link_flow(&mut self, draft: &mut Draft, first: Wire) -> Outcome {
        let End::Socket(socket) = first.from else { return Ok(()) };
        let (mut targets, mut waiting) = (Vec::new(), vec![(first, 0)]);
        // Each call on the way to the current wire, with the depth at which it was entered.
        let mut calls: Vec<(usize, Id)> = Vec::new();
        while let Some((wire, depth)) = waiting.pop() {
            draft.grow()?;
            calls.truncate(calls.partition_point(|&(entered, _)| entered < depth));
            draft.unit.wires.push(Observed { wire: wire.id, graph: wire.graph, socket, is_flow: true });
            match wire.to {
                End::Socket(target) => {
                    targets.push(target);
                    self.instances[target.place].calls.extend(calls.drain(..).map(|(_, call)| call));
                }
                End::Junction(_) if depth > draft.junctions.len() => {
                    self.problems.push((first.id, CIRCLE.into()));
                    return Ok(());
                }
                End::Junction(at) => {
                    calls.extend(draft.junctions[at].call.map(|call| (depth, call)));
                    waiting.extend(draft.junctions[at].onward.iter().rev().map(|&on| (on, depth + 1)));
                }
            }
        }
        let outlet = &mut self.instances[socket.place].outlets[socket.pin as usize];
        let mut all = std::mem::take(&mut outlet.targets).into_vec();
        all.extend(targets);
        outlet.targets = all.into();
        Ok(())
    }
}

const SECOND_WIRE: &str = "it goes to an input that another wire already feeds";
const CIRCLE: &str = "it joins a circle of reroutes";

/// Whether it is one of the things on a canvas that are not nodes.
fn is_furniture(record: &Record) -> bool {
    [names::WIRE, names::COMMENT, names::VARIABLE, names::SUBGRAPH].contains(&record.type_id.as_str())
}

fn missing(node: &Record) -> String {
    format!("no pack gives the node type {}, so it does nothing", node.type_id)
}
