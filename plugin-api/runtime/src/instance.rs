//! Running nodes and actors, in dense slots.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use maquette_model::{Handle, Id, Key, Kind, Value};
use maquette_pack::{Behaviour, NodeType, Outcome, Pin, Pins, Role, Update, convert, in_words};

use crate::listeners::Channel;

/// An instance's slot.
pub(crate) type Place = u32;

/// A place that may have been given to another instance by the time that it is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket {
    place: Place,
    generation: u32,
}

/// One pin of one instance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Socket {
    pub place: Place,
    pub pin: u32,
}

/// What is taken out of an instance while it runs.
pub(crate) struct Body {
    pub behaviour: Behaviour,
    pub pins: Arc<Pins>,
}

pub(crate) struct Inlet {
    pub name: Key,
    /// Its value while it has no wire.
    pub constant: Value,
    pub source: Option<Socket>,
    /// What values are converted to.
    pub kind: Option<Kind>,
    pub range: (f64, f64),
    optional: bool,
    /// One more than the tick on which its wire was last read, or zero.
    pub used: u64,
    pub read_at_start: bool,
}

impl Inlet {
    pub(crate) fn new(pin: &Pin, kind: Option<Kind>) -> Self {
        let (name, constant, range) = (pin.property.name, pin.property.default.clone(), pin.property.range);
        Self { name, constant, source: None, kind, range, optional: pin.optional, used: 0, read_at_start: false }
    }

    /// A value as the node is to see it.
    #[inline]
    pub(crate) fn admit(&self, value: &Value) -> Outcome<Value> {
        let (least, most) = self.range;
        match (value, self.kind) {
            (Value::Number(number), Some(Kind::Number)) => Ok(Value::Number(number.max(least).min(most))),
            (Value::Int(whole), Some(Kind::Int)) => Ok(Value::Int((*whole).max(least as i64).min(most as i64))),
            (_, Some(kind)) if kind != value.kind() => self.converted(value, kind),
            _ => Ok(value.clone()),
        }
    }

    fn converted(&self, value: &Value, kind: Kind) -> Outcome<Value> {
        match convert(value, kind) {
            Some(value) => self.admit(&value),
            None => Err(format!("its `{}` needs {}, but got {}", self.name, in_words(kind), in_words(value.kind()))),
        }
    }

    /// Takes what a record stores for it, or its default.
    pub(crate) fn hold(&mut self, stored: Option<&Value>, owner: Option<Id>) -> Outcome {
        self.constant = match self.admit(stored.unwrap_or(&self.constant))? {
            Value::Object(None) if self.kind.is_some() && !self.optional => Value::Object(owner.map(Into::into)),
            value => value,
        };
        Ok(())
    }
}

pub(crate) struct Outlet {
    pub name: Key,
    pub value: Value,
    /// Where its flow goes, in order.
    pub targets: Box<[Socket]>,
    /// One more than the tick on which it last fired, or zero.
    pub used: u64,
}

pub(crate) struct Instance {
    /// `None` while it runs, and once it is halted.
    pub body: Option<Body>,
    pub inlets: Box<[Inlet]>,
    pub outlets: Box<[Outlet]>,
    pub node: Id,
    pub graph: Id,
    pub owner: Option<(Id, Handle)>,
    /// The serial of its update handler, or zero.
    pub handler: u64,
    pub update: Option<Update>,
    pub channels: Vec<Channel>,
    /// Even while it is being computed for a wake, and odd once it has been.
    pub stamp: u64,
    generation: u32,
    pub is_computed: bool,
    pub starts: bool,
    pub is_halted: bool,
    pub breakpoint: bool,
    /// The calls whose breakpoints stop before it: those that begin with it, or whose computed values it reads.
    pub calls: Vec<Id>,
}

impl Instance {
    pub(crate) fn new(node_type: &NodeType, pins: Arc<Pins>, node: Id, graph: Id, owner: Option<(Id, Handle)>) -> Self {
        // A kind that was worked out from some object's property is only a guess, for a wire may bring another object.
        let inlet = |(pin, declared): (&Pin, &Pin)| {
            Inlet::new(pin, pin.kind().filter(|_| declared.carries != maquette_pack::Carries::Property))
        };
        let outlet = |pin: &Pin| Outlet {
            name: pin.property.name,
            value: pin.property.default.clone(),
            targets: Box::default(),
            used: 0,
        };
        Self {
            inlets: pins.inputs.iter().zip(&node_type.inputs).map(inlet).collect(),
            outlets: pins.outputs.iter().map(outlet).collect(),
            body: node_type.make.as_ref().map(|make| Body { behaviour: make(), pins }),
            node,
            graph,
            owner,
            handler: 0,
            update: None,
            channels: Vec::new(),
            stamp: 0,
            generation: 0,
            is_computed: node_type.is_computed(),
            starts: node_type.role != Role::Node,
            is_halted: false,
            breakpoint: false,
            calls: Vec::new(),
        }
    }

    /// Takes the inputs of the same node compiled afresh, and loses its wires. If it cannot go on as that node, it gives
    /// that back.
    pub(crate) fn carry_on_as(&mut self, mut new: Self) -> Option<Self> {
        let is_alike = self.owner == new.owner
            && self.inlets.iter().map(|one| one.name).eq(new.inlets.iter().map(|one| one.name))
            && self.outlets.iter().map(|one| one.name).eq(new.outlets.iter().map(|one| one.name));
        let (true, Some(body), Some(new_body)) = (is_alike, &mut self.body, &new.body) else { return Some(new) };
        body.pins = new_body.pins.clone();
        for (new, old) in new.inlets.iter_mut().zip(&self.inlets) {
            (new.used, new.read_at_start) = (old.used, old.read_at_start);
        }
        (self.inlets, self.breakpoint) = (new.inlets, new.breakpoint);
        self.calls.clear();
        self.outlets.iter_mut().for_each(|outlet| outlet.targets = Box::default());
        None
    }

    pub(crate) fn owner(&self) -> Option<Id> {
        self.owner.map(|(id, _)| id)
    }
}

#[derive(Default)]
pub(crate) struct Instances {
    slots: Vec<Instance>,
    free: Vec<Place>,
}

impl Instances {
    pub(crate) fn add(&mut self, instance: Instance) -> Place {
        let Some(place) = self.free.pop() else {
            self.slots.push(instance);
            return self.slots.len() as Place - 1;
        };
        self[place] = Instance { generation: self[place].generation, ..instance };
        place
    }

    /// Gives up the slot of a halted instance.
    pub(crate) fn release(&mut self, place: Place) {
        let instance = &mut self[place];
        (instance.inlets, instance.outlets) = Default::default();
        instance.generation = instance.generation.wrapping_add(1);
        self.free.push(place);
    }

    pub(crate) fn ticket(&self, place: Place) -> Ticket {
        Ticket { place, generation: self[place].generation }
    }

    pub(crate) fn redeem(&self, ticket: Ticket) -> Option<Place> {
        (self[ticket.place].generation == ticket.generation).then_some(ticket.place)
    }

    pub(crate) fn outlet(&self, socket: Socket) -> &Outlet {
        &self[socket.place].outlets[socket.pin as usize]
    }
}

impl Index<Place> for Instances {
    type Output = Instance;

    #[inline]
    fn index(&self, place: Place) -> &Instance {
        &self.slots[place as usize]
    }
}

impl IndexMut<Place> for Instances {
    #[inline]
    fn index_mut(&mut self, place: Place) -> &mut Instance {
        &mut self.slots[place as usize]
    }
}
