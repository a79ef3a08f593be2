//! Declaring a type of node, actor or query.

use std::fmt;
use std::sync::Arc;

use maquette_model::glam::DVec2;
use maquette_model::{Id, Property, Text, Value};

use crate::{Carries, Pin, Run, Wake, names};

/// How a call to a node went. An error is shown to the designer as a problem with that node, and the run goes on.
pub type Outcome<T = ()> = Result<T, String>;

/// One running node or actor, with its own data.
pub type Behaviour = Box<dyn FnMut(&mut Run<'_>, Wake<'_>) -> Outcome + Send>;

/// Where a behaviour runs.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Role {
    /// In graphs.
    Node,
    /// The same, and it is woken at the start and before its removal.
    StartingNode,
    /// On each object whose type is the id.
    ActorOfType,
    /// On each object that has the property that the id names, such as the component marker `+dungeon.health`.
    ActorWithProperty,
    /// When it is asked, by its id, about an object that its subject names.
    Query,
}

/// A type of node, actor or query.
#[derive(Clone)]
#[non_exhaustive]
pub struct NodeType {
    /// Such as `logic.door`.
    pub id: Text,
    /// Its name for people.
    pub label: Text,
    /// Its group in the list of nodes.
    pub category: Text,
    /// What it does, and what it needs from the game.
    pub help: Text,
    /// The name of a Phosphor icon.
    pub icon: Text,
    /// Where it runs.
    pub role: Role,
    /// For a query: the type of the objects that it answers for, or a property that they have. Empty for any object.
    pub subject: Text,
    /// Its inputs and settings. An actor's are properties of its object, read when it starts.
    pub inputs: Vec<Pin>,
    /// Its outputs.
    pub outputs: Vec<Pin>,
    /// The properties that it gives the object of its first object input while it runs.
    pub grants: Vec<Property>,
    /// Makes one that can run. `None` for a node that only gives a graph its structure, and in a plugin's copy of
    /// the editor's catalogue.
    pub make: Option<Arc<dyn Fn() -> Behaviour + Send + Sync>>,
}

impl NodeType {
    /// A node with no pins yet.
    pub fn new(id: &str, label: &str) -> Self {
        Self {
            id: id.into(),
            label: label.into(),
            category: "Other".into(),
            help: Text::default(),
            icon: "lightning".into(),
            role: Role::Node,
            subject: Text::default(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            grants: Vec::new(),
            make: None,
        }
    }

    /// An actor on every object of a type.
    pub fn actor(type_id: &str) -> Self {
        Self { role: Role::ActorOfType, ..Self::new(type_id, type_id) }
    }

    /// An actor on every object that has a property, such as the component marker `+dungeon.health`.
    pub fn actor_with(property: &str) -> Self {
        Self { role: Role::ActorWithProperty, ..Self::new(property, property) }
    }

    /// A query about objects of a type, or with a property, or any if `subject` is empty. Its inputs are its arguments.
    pub fn query(name: &str, subject: &str) -> Self {
        Self { role: Role::Query, subject: subject.into(), ..Self::new(name, name) }.output(Pin::any("answer"))
    }

    /// Says how a query answers about an object, if there is anything to say. It may only read.
    pub fn answer(
        self,
        answer: impl Fn(&mut Run<'_>, Id) -> Outcome<Option<Value>> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.run(move |run, _| {
            let object = run.about().node;
            answer(run, object)?.into_iter().for_each(|value| run.runtime.output(0, value));
            Ok(())
        })
    }

    /// Sets its group in the list of nodes.
    pub fn category(self, category: &str) -> Self {
        Self { category: category.into(), ..self }
    }

    /// Sets the tooltip.
    pub fn help(self, help: &str) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Sets the icon, by the name of a Phosphor icon.
    pub fn icon(self, icon: &str) -> Self {
        Self { icon: icon.into(), ..self }
    }

    /// Has the node woken with [`Wake::Start`] and [`Wake::Remove`], as every actor is.
    pub fn starts(self) -> Self {
        Self { role: if self.is_node() { Role::StartingNode } else { self.role }, ..self }
    }

    /// Adds an input.
    pub fn input(mut self, pin: impl Into<Pin>) -> Self {
        self.inputs.push(pin.into());
        self
    }

    /// Adds an input that takes no wire.
    pub fn setting(self, pin: impl Into<Pin>) -> Self {
        self.input(Pin { setting: true, ..pin.into() })
    }

    /// Adds an output.
    pub fn output(mut self, pin: impl Into<Pin>) -> Self {
        self.outputs.push(pin.into());
        self
    }

    /// Declares a property that it sets on the object of its first object input, so the editor lists it before play.
    pub fn grants(mut self, property: Property) -> Self {
        self.grants.push(property);
        self
    }

    /// Says what it does when it is woken.
    pub fn run(self, run: impl Fn(&mut Run<'_>, Wake<'_>) -> Outcome + Clone + Send + Sync + 'static) -> Self {
        Self { make: Some(Arc::new(move || Box::new(run.clone()))), ..self }
    }

    /// The same, where each node or actor has data of its own.
    pub fn run_with<S: Default + Send + 'static>(
        self,
        run: impl Fn(&mut S, &mut Run<'_>, Wake<'_>) -> Outcome + Clone + Send + Sync + 'static,
    ) -> Self {
        let make = move || -> Behaviour {
            let (mut state, run) = (S::default(), run.clone());
            Box::new(move |scene, wake| run(&mut state, scene, wake))
        };
        Self { make: Some(Arc::new(make)), ..self }
    }

    /// Whether it runs in graphs.
    pub fn is_node(&self) -> bool {
        matches!(self.role, Role::Node | Role::StartingNode)
    }

    /// Whether it runs on objects rather than in graphs.
    pub fn is_actor(&self) -> bool {
        matches!(self.role, Role::ActorOfType | Role::ActorWithProperty)
    }

    /// Whether it is run each time that its outputs are read, rather than by flow or events.
    pub fn is_computed(&self) -> bool {
        self.role == Role::Node && !self.inputs.iter().chain(&self.outputs).any(Pin::is_flow)
    }

    /// Whether every node of this type has the same pins.
    pub fn has_fixed_pins(&self) -> bool {
        let is_fixed = |pin: &Pin| pin.repeat.is_empty() && !matches!(pin.carries, Carries::Property | Carries::Chosen);
        self.id != names::CALL && self.inputs.iter().chain(&self.outputs).all(is_fixed)
    }

    /// The properties that a node of this type has as an object. An input of no fixed kind is not among them.
    pub fn properties(&self) -> Vec<Property> {
        let inputs = self.inputs.iter().filter(|pin| pin.kind().is_some()).map(|pin| pin.property.clone());
        let breakpoint = Property::bool(names::BREAKPOINT, false).help("Play stops when it reaches this node");
        let on_canvas = [Property::new(names::AT, DVec2::ZERO), Property::bool(names::FOLDED, false)];
        inputs.chain([breakpoint]).chain(on_canvas.map(Property::hidden)).collect()
    }

    /// Checks the declaration, and says what is wrong with it.
    pub fn validate(&self) -> Result<(), String> {
        use maquette_model::names::{NAME, POSITION, ROTATION, SCALE};
        let refuse = |cause: String| Err(format!("node {:?}: {cause}", self.id));
        if self.id.is_empty() {
            return refuse("its id is empty".into());
        }
        for pins in [&self.inputs, &self.outputs] {
            for (index, pin) in pins.iter().enumerate() {
                if pin.name().is_empty() || pins[..index].iter().any(|other| other.name() == pin.name()) {
                    return refuse(format!("the name {:?} is empty, or two pins have it", pin.name()));
                }
                if let Err(cause) = pin.property.default.validate() {
                    return refuse(format!("the default of {:?}: {cause}", pin.name()));
                }
            }
        }
        let reserved = [NAME, POSITION, ROTATION, SCALE, names::AT, names::BREAKPOINT, names::FOLDED];
        if let Some(pin) = self.inputs.iter().find(|pin| self.is_node() && reserved.contains(&pin.name())) {
            return refuse(format!("an input may not be called {:?}, which the editor reads", pin.name()));
        }
        let is_setting = |name: &str| self.inputs.iter().any(|pin| pin.setting && pin.name() == name);
        match self.outputs.iter().rev().enumerate().find(|(_, pin)| !pin.repeat.is_empty()) {
            Some((from_end, pin)) if from_end > 0 || !is_setting(&pin.repeat) => {
                refuse("only the last output can repeat, and only by a setting".into())
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for NodeType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NodeType").field("id", &self.id).field("role", &self.role).finish_non_exhaustive()
    }
}
