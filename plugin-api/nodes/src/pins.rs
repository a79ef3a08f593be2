//! Shorthand for the nodes and pins that come up again and again.

use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, Kind, Property, Value};
use maquette_pack::{NodeType, Outcome, Pin, Run, Update};

/// An update handler for every tick that is not paused.
pub const EACH_TICK: Option<Update> = Some(Update { priority: 0, period_ms: 0, while_paused: false });
/// The same, after whatever changes things in that tick.
pub const LATE: Option<Update> = Some(Update { priority: 1000, period_ms: 0, while_paused: false });

/// Sums of ticks fall just short of whole seconds.
pub const MOMENT: f64 = 1e-9;

pub fn node(id: &str, label: &str, icon: &str, help: &str) -> NodeType {
    NodeType::new(&format!("logic.{id}"), label).icon(icon).help(help)
}

/// A node that flow enters by `in` and leaves by `then`.
pub fn action(id: &str, label: &str, icon: &str, help: &str) -> NodeType {
    node(id, label, icon, help).input(Pin::flow("in")).output(Pin::flow("then"))
}

pub trait Shorthand {
    /// Adds an input for flow, which says what it does.
    fn verb(self, name: &str, help: &str) -> Self;
    /// Adds an output for flow, which says when it fires.
    fn signal(self, name: &str, help: &str) -> Self;
    /// Has an action do this, and then go on, even if it failed.
    fn does(self, act: fn(&mut Run<'_>) -> Outcome) -> Self;
    /// Gives a computed node its one output.
    fn gives<T: Into<Value> + 'static>(
        self,
        output: impl Into<Pin>,
        compute: impl Fn(&mut Run<'_>) -> Outcome<T> + Clone + Send + Sync + 'static,
    ) -> Self;
}

impl Shorthand for NodeType {
    fn verb(self, name: &str, help: &str) -> Self {
        self.input(Pin::flow(name).help(help))
    }

    fn signal(self, name: &str, help: &str) -> Self {
        self.output(Pin::flow(name).help(help))
    }

    fn does(self, act: fn(&mut Run<'_>) -> Outcome) -> Self {
        self.run(move |run, _| {
            let outcome = act(run);
            run.fire("then");
            outcome
        })
    }

    fn gives<T: Into<Value> + 'static>(
        self,
        output: impl Into<Pin>,
        compute: impl Fn(&mut Run<'_>) -> Outcome<T> + Clone + Send + Sync + 'static,
    ) -> Self {
        let output: Pin = output.into();
        let name = output.name();
        self.output(output).run(move |run, _| compute(run).map(|value| run.output(name, value)))
    }
}

pub fn number(name: &str) -> Property {
    Property::number(name, 0.0)
}

pub fn flag(name: &str) -> Property {
    Property::bool(name, false)
}

pub fn text(name: &str) -> Property {
    Property::text(name, "")
}

pub fn vector(name: &str) -> Property {
    Property::vec3(name, DVec3::ZERO)
}

pub fn list(name: &str) -> Property {
    Property::new(name, Kind::List.blank())
}

pub fn seconds(name: &str, default: f64) -> Property {
    Property::number(name, default).at_least(0.0).unit("s")
}

/// The object that a node is about.
pub fn subject() -> Property {
    Property::object("object").help("Empty for the object that the graph is inside")
}

pub fn property_name() -> Property {
    text("property").help("Its name, such as position or physics.body/mass")
}

pub fn reference(object: Option<Id>) -> Value {
    Value::Object(object.map(Into::into))
}

/// A property that has to be there.
pub fn required(run: &Run<'_>, object: Id, property: &str) -> Outcome<Value> {
    run.get(object, property).ok_or_else(|| format!("{} has no property `{property}`", run.describe(object)))
}

/// An optional object input, or else the player.
pub fn object_or_player(run: &mut Run<'_>, name: &str) -> Outcome<Id> {
    run.optional(name)?.map_or_else(|| player(run), Ok)
}

pub fn player(run: &Run<'_>) -> Outcome<Id> {
    run.about().player.filter(|&id| run.exists(id)).ok_or_else(|| "there is no player".into())
}

/// Whether `object` is `whole`, or is inside it.
pub fn is_within(run: &Run<'_>, object: Id, whole: Option<Id>) -> bool {
    whole.is_some_and(|whole| run.lineage(Some(object)).any(|id| id == whole))
}

/// Shows a block's state as a property of its object, unless that has gone or uses the name for something else.
pub fn publish(run: &mut Run<'_>, object: Id, property: &str, value: impl Into<Value>) -> Outcome {
    let value = value.into();
    let is_free = run.exists(object) && run.get(object, property).is_none_or(|old| old.kind() == value.kind());
    if is_free { run.set(object, property, value) } else { Ok(()) }
}

pub fn turn(axis: DVec3, degrees: f64) -> DQuat {
    let (sine, cosine) = libm::sincos(degrees.to_radians() / 2.0);
    DQuat::from_vec4((axis * sine).extend(cosine))
}
