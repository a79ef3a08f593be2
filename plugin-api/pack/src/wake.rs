//! Why a node or actor is run, and how it asks to be.

use maquette_model::{Id, Text, Value};

/// Why a node or actor is run.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Wake<'a> {
    /// The run began, or it was spawned. Only for those that [start](crate::NodeType::starts).
    Start,
    /// Its outputs are needed. Only for a node that has no flow pin and does not start.
    Compute,
    /// Flow entered the input of this name.
    Flow(&'a str),
    /// Its update handler is due, after this many seconds.
    Update(f64),
    /// The wait that [`after`](crate::Run::after) began with this tag is over.
    Timer(u32),
    /// What it fired before [`resume`](crate::Run::resume) has finished.
    Resume,
    /// Its object is about to be removed. Only for those that start.
    Remove,
    /// `other` entered `trigger`.
    Enter { trigger: Id, other: Id },
    /// `other` left `trigger`, or one of them was removed.
    Leave { trigger: Id, other: Id },
    /// `user` used `object`.
    Use { object: Id, user: Option<Id> },
    /// The key `name` went down, or up.
    Key { name: &'a str, down: bool },
    /// This HUD button was clicked.
    Click(Id),
    /// A message arrived.
    Message(&'a Message),
    /// The level test in its graph began.
    Test,
}

/// What a node or actor can listen to.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Topic {
    /// Entering and leaving the object, or a trigger inside it.
    Contacts(Id),
    /// Use of the object, or of one inside it.
    Use(Id),
    /// Clicks on the object.
    Clicks(Id),
    /// Every key.
    Keys,
    /// Messages to the owner, to the name that it has now, or to everyone.
    Inbox,
    /// The start of the level test in the node's graph.
    Test,
}

/// When an update handler runs. The default is on every tick that is not paused.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Update {
    /// Lower runs earlier in the tick. Equals run in the order that they were registered.
    pub priority: i32,
    /// Zero for every tick.
    pub period_ms: u32,
    /// Whether it also runs while the game is paused.
    pub while_paused: bool,
}

/// Whom a message is for.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Address {
    /// Every open inbox.
    Everyone,
    /// An object's actors, and the graphs that it owns.
    Object(Id),
    /// The same for every object of this name.
    Named(Text),
}

/// What one actor or graph tells another.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Message {
    /// What it is about.
    pub name: Text,
    /// What comes with it.
    pub value: Value,
    /// The owner of the node that sent it.
    pub sender: Option<Id>,
    /// Whom it is for.
    pub to: Address,
}

impl Message {
    /// A message from nobody.
    pub fn new(name: &str, value: impl Into<Value>, to: Address) -> Self {
        Self { name: name.into(), value: value.into(), sender: None, to }
    }
}
