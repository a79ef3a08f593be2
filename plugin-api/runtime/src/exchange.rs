//! What goes into a running scene, and what comes out.

use std::fmt;

use maquette_model::{Id, Key, Text, Value};
use maquette_pack::{Assets, Message};

/// How to run a scene.
#[derive(Clone, Debug)]
pub struct Options {
    /// Where the random numbers start.
    pub seed: u64,
    /// The player's object.
    pub player: Option<Id>,
    /// The most nodes that one event may run, after which it is taken for an endless loop.
    pub step_budget: u32,
    /// Whether to stop at nodes that have a breakpoint.
    pub breakpoints: bool,
    /// Whether to keep a [recording](crate::Scene::recording).
    pub record: bool,
    /// Whether to keep a [trace](crate::Scene::take_trace).
    pub trace: bool,
    /// The level test to run.
    pub test: Option<Id>,
    /// Whether to keep track of what nodes start from, for [edits](crate::Scene::edit).
    pub editable: bool,
    /// Reads the files that the scene names, for packs.
    pub assets: Assets,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            player: None,
            step_budget: 1_000_000,
            breakpoints: false,
            record: false,
            trace: false,
            test: None,
            editable: false,
            assets: Assets::default(),
        }
    }
}

/// Something that the game tells a scene.
#[derive(Clone, PartialEq, Debug)]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
#[non_exhaustive]
pub enum Input {
    /// The key `name` went down, or up.
    Key { name: Text, down: bool },
    /// The control `name`, such as a stick or the mouse, has this value until the next.
    Axis { name: Text, value: f64 },
    /// `other` entered `trigger`.
    Enter { trigger: Id, other: Id },
    /// `other` left `trigger`.
    Leave { trigger: Id, other: Id },
    /// `user` used `object`.
    Use { object: Id, user: Option<Id> },
    /// This HUD button was clicked.
    Click(Id),
    /// Physics, or anything else outside, wrote a property.
    Set { object: Id, property: Key, value: Value },
    /// The game removed an object.
    Remove(Id),
    /// A message from the game or from another scene.
    Message(Message),
    /// Pauses the game, or ends the pause. Time and timers stop, while keys, clicks and messages still arrive.
    Pause(bool),
}

impl Input {
    /// Whether it is what the player did, rather than what came of that.
    pub fn is_control(&self) -> bool {
        matches!(self, Self::Key { .. } | Self::Axis { .. } | Self::Click(_))
    }
}

/// Something that happened to an object.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Change {
    /// It was spawned. A parent comes before its children.
    Created(Id),
    /// It was removed. Children come before their parent.
    Removed(Id),
    /// A property has a new value. It is listed once, however often it was written.
    Set {
        /// Whose it is.
        object: Id,
        /// Its name.
        property: Key,
        /// Whether logic or an edit wrote it, rather than only the game.
        by_logic: bool,
    },
}

/// Something that logic asks of the game. [`maquette_pack::names::effect`] has the usual names.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Effect {
    /// What to do.
    pub name: Text,
    /// A map.
    pub details: Value,
    /// The node, or the actor's object, that asks.
    pub node: Id,
}

/// Something wrong with a scene's logic. Each is given once, and the run goes on.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Problem {
    /// The node, wire or other object at fault.
    pub object: Option<Id>,
    /// A sentence that names it.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The last use of a wire.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Activity {
    /// The wire.
    pub wire: Id,
    /// When, as [`Scene::ticks`](crate::Scene::ticks) counts.
    pub tick: u64,
    /// What it holds, unless it carries flow.
    pub value: Option<Value>,
}
