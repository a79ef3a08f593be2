//! Runtime packs: the nodes, actors and queries that a library adds to logic, in the editor and in a game alike.
//!
//! A pack sees only the `MqRun` that it is called with. To give the same trace everywhere it must take time and chance
//! from there alone.

use std::ffi::c_void;

use crate::{MqContext, MqId, MqIdSink, MqProperty, MqStatus, MqText, MqValue, MqValueSink};

/// What a pin carries.
pub type MqCarries = u32;
/// Values of the kind of its property's default.
pub const MQ_CARRIES_VALUE: MqCarries = 0;
/// Flow.
pub const MQ_CARRIES_FLOW: MqCarries = 1;
/// Values of any kind.
pub const MQ_CARRIES_ANY: MqCarries = 2;
/// Values of the kind of a property of the node's first object input: the one that the node's setting `property`
/// names, or `value` if it has no such setting.
pub const MQ_CARRIES_PROPERTY: MqCarries = 3;
/// What the node's setting `kind` names: `flow`, `any`, or a kind of value such as `number`.
pub const MQ_CARRIES_CHOSEN: MqCarries = 4;

/// The input takes no wire, so it never changes during a run.
pub const MQ_PIN_SETTING: u32 = 1 << 0;
/// An empty object input means no object, rather than the graph's owner.
pub const MQ_PIN_OPTIONAL: u32 = 1 << 1;

/// An input, a setting or an output. Functions name it by its place in its list.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPin {
    pub size: u32,
    /// `MQ_PIN_` bits.
    pub flags: u32,
    pub carries: MqCarries,
    /// Its name, help and default. Only `MQ_CARRIES_VALUE` needs a default.
    pub property: *const MqProperty,
    /// On the last output only, the name of a setting that repeats it. A whole number gives that many pins, `name_1`
    /// and so on; a text gives one for each of its comma-separated items.
    pub repeat: MqText,
}

/// Why a node or actor is run.
pub type MqCause = u32;
/// The run began, or it was spawned. For setting up: others may not have started, so fire after a wait of zero.
pub const MQ_CAUSE_START: MqCause = 0;
/// Its outputs are needed. Only for a query, or a node that has no flow pin and does not start.
pub const MQ_CAUSE_COMPUTE: MqCause = 1;
/// Flow entered the input `index`.
pub const MQ_CAUSE_FLOW: MqCause = 2;
/// Its update handler is due, after `seconds`.
pub const MQ_CAUSE_UPDATE: MqCause = 3;
/// The wait that `after` began with the tag `index` is over.
pub const MQ_CAUSE_TIMER: MqCause = 4;
/// What it fired before `resume` has finished.
pub const MQ_CAUSE_RESUME: MqCause = 5;
/// Its object is about to be removed. Only for those that start.
pub const MQ_CAUSE_REMOVE: MqCause = 6;
/// `other` entered the trigger `object`.
pub const MQ_CAUSE_ENTER: MqCause = 7;
/// `other` left the trigger `object`.
pub const MQ_CAUSE_LEAVE: MqCause = 8;
/// `other` used `object`.
pub const MQ_CAUSE_USE: MqCause = 9;
/// The key `name` went down if `index` is 1, or up.
pub const MQ_CAUSE_KEY: MqCause = 10;
/// The HUD button `object` was clicked.
pub const MQ_CAUSE_CLICK: MqCause = 11;
/// `message` arrived.
pub const MQ_CAUSE_MESSAGE: MqCause = 12;
/// The level test in the graph `object` began.
pub const MQ_CAUSE_TEST: MqCause = 13;

/// A message to `object` if that is set, else to every object called `named` if that is not empty, else to everyone.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqMessage {
    pub size: u32,
    pub name: MqText,
    pub value: MqValue,
    pub sender: MqId,
    pub object: MqId,
    pub named: MqText,
}

/// A cause, and what came with it. Ignore a cause that you do not know.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqWake {
    pub size: u32,
    pub cause: MqCause,
    pub index: u32,
    pub seconds: f64,
    pub object: MqId,
    pub other: MqId,
    pub name: MqText,
    pub message: *const MqMessage,
}

/// What a node can listen to.
pub type MqTopic = u32;
/// Entering and leaving the object, or a trigger inside it.
pub const MQ_TOPIC_CONTACTS: MqTopic = 0;
/// Use of the object, or of one inside it.
pub const MQ_TOPIC_USE: MqTopic = 1;
/// Clicks on the object.
pub const MQ_TOPIC_CLICKS: MqTopic = 2;
/// Every key.
pub const MQ_TOPIC_KEYS: MqTopic = 3;
/// Messages to the owner, to the name that it has now, or to everyone.
pub const MQ_TOPIC_INBOX: MqTopic = 4;
/// The start of the level test in the node's graph.
pub const MQ_TOPIC_TEST: MqTopic = 5;

/// When an update handler runs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqUpdate {
    pub size: u32,
    /// Lower runs earlier in the tick.
    pub priority: i32,
    /// Zero for every tick.
    pub period_ms: u32,
    /// 0 or 1.
    pub while_paused: u32,
}

/// Where and when a node is running.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqAbout {
    pub size: u32,
    /// The node, or an actor's object.
    pub node: MqId,
    /// The outermost graph, or an actor's object.
    pub graph: MqId,
    /// The graph's parent, or an actor's object.
    pub owner: MqId,
    pub player: MqId,
    /// Seconds played, without pauses.
    pub time: f64,
}

/// The runtime, as one node sees it during one call, on that thread. Pass it to each of its own functions.
#[repr(C)]
pub struct MqRun {
    pub size: u32,
    /// How many outputs this node has, with repeats.
    pub outputs: u32,
    /// Gives the value of an input or setting. It is converted to the pin's kind, and held to its range.
    pub input: unsafe extern "C" fn(run: *mut MqRun, input: u32, value: MqValueSink) -> MqStatus,
    /// Sets an output, which keeps the value.
    pub output: unsafe extern "C" fn(run: *mut MqRun, output: u32, value: *const MqValue) -> MqStatus,
    /// Sends flow from an output once this call returns. Each firing finishes before the next begins.
    pub fire: unsafe extern "C" fn(run: *mut MqRun, output: u32) -> MqStatus,
    /// Asks for `MQ_CAUSE_RESUME` once all that was fired so far has finished.
    pub resume: unsafe extern "C" fn(run: *mut MqRun) -> MqStatus,
    /// Asks for `MQ_CAUSE_TIMER` with `tag` after some seconds of play.
    pub after: unsafe extern "C" fn(run: *mut MqRun, seconds: f64, tag: u32) -> MqStatus,
    /// Replaces the node's update handler, or ends it for null.
    pub update: unsafe extern "C" fn(run: *mut MqRun, update: *const MqUpdate) -> MqStatus,
    /// Starts listening if `on` is 1, or stops. `object` is ignored by the topics that have none.
    pub listen: unsafe extern "C" fn(run: *mut MqRun, topic: MqTopic, object: MqId, on: u32) -> MqStatus,
    /// Gives a property's value, or `MQ_NOTHING`.
    pub get: unsafe extern "C" fn(run: *mut MqRun, object: MqId, property: MqText, value: MqValueSink) -> MqStatus,
    /// Sets a property. On `MQ_FAILED`, `reason` gets a text that says why.
    pub set: unsafe extern "C" fn(
        run: *mut MqRun,
        object: MqId,
        property: MqText,
        value: *const MqValue,
        reason: MqValueSink,
    ) -> MqStatus,
    /// `MQ_OK` if the object is in the game, or `MQ_NOTHING`.
    pub exists: unsafe extern "C" fn(run: *mut MqRun, object: MqId) -> MqStatus,
    /// Gives the object's parent, if it has one.
    pub parent: unsafe extern "C" fn(run: *mut MqRun, object: MqId, parent: MqIdSink) -> MqStatus,
    /// Gives the object's children, in order.
    pub children: unsafe extern "C" fn(run: *mut MqRun, object: MqId, children: MqIdSink) -> MqStatus,
    /// Copies an object as the scene has it, with all inside it, to the root, and gives the copy. The runtime reports
    /// a failure.
    pub spawn: unsafe extern "C" fn(run: *mut MqRun, original: MqId, copy: MqIdSink) -> MqStatus,
    /// Removes an object and all inside it, once the current flow has finished.
    pub remove: unsafe extern "C" fn(run: *mut MqRun, object: MqId) -> MqStatus,
    /// Sends a message in the running scene called `scene`, or in this one if that is empty.
    pub send: unsafe extern "C" fn(run: *mut MqRun, scene: MqText, message: *const MqMessage) -> MqStatus,
    /// Asks the game for something. `docs/logic-runtime.md` lists the usual names and their details.
    pub emit: unsafe extern "C" fn(run: *mut MqRun, effect: MqText, details: *const MqValue) -> MqStatus,
    /// The next number of the run's seeded sequence, from 0 up to but not including 1.
    pub random: unsafe extern "C" fn(run: *mut MqRun) -> f64,
    /// Tells the designer what is wrong with this node. The run goes on.
    pub problem: unsafe extern "C" fn(run: *mut MqRun, message: MqText) -> MqStatus,
    /// Fills `about`, whose `size` the caller sets.
    pub about: unsafe extern "C" fn(run: *mut MqRun, about: *mut MqAbout) -> MqStatus,
    /// Gives the id of the object's type, as text.
    pub type_of: unsafe extern "C" fn(run: *mut MqRun, object: MqId, type_id: MqValueSink) -> MqStatus,
    /// Gives a blob with only those chunks of a property that lie from `least` to `most`, each of three numbers. If
    /// `with_bytes` is 0 the chunks are empty, which lists their keys. `MQ_NOTHING` if the property is no blob.
    pub chunks: unsafe extern "C" fn(
        run: *mut MqRun,
        object: MqId,
        property: MqText,
        least: *const i32,
        most: *const i32,
        with_bytes: u32,
        blob: MqValueSink,
    ) -> MqStatus,
    /// Puts the chunks of `blob` into a property that is a blob. An empty one removes its key, and the element size
    /// stays the property's. On `MQ_FAILED`, `reason` gets a text that says why.
    pub store_chunks: unsafe extern "C" fn(
        run: *mut MqRun,
        object: MqId,
        property: MqText,
        blob: *const MqValue,
        reason: MqValueSink,
    ) -> MqStatus,
    /// Asks a query about an object. `arguments` is a map, or null. It returns `MQ_NOTHING` if there is no answer, and
    /// on `MQ_FAILED`, `answer` gets a text that says why.
    pub ask: unsafe extern "C" fn(
        run: *mut MqRun,
        object: MqId,
        query: MqText,
        arguments: *const MqValue,
        answer: MqValueSink,
    ) -> MqStatus,
    /// Gives all of a file that the scene names, as a blob of one chunk. It returns `MQ_NOTHING` if there is no such
    /// file, and on `MQ_FAILED`, `contents` gets a text that says why.
    pub file: unsafe extern "C" fn(run: *mut MqRun, asset: MqText, contents: MqValueSink) -> MqStatus,
}

/// Where a behaviour runs.
pub type MqRole = u32;
/// In graphs, as the node whose type is `id`.
pub const MQ_ROLE_NODE: MqRole = 0;
/// The same, and it gets `MQ_CAUSE_START` and `MQ_CAUSE_REMOVE`.
pub const MQ_ROLE_STARTING_NODE: MqRole = 1;
/// As an actor on each object whose type is `id`.
pub const MQ_ROLE_ACTOR_OF_TYPE: MqRole = 2;
/// As an actor on each object that has the property `id`, such as the component marker `+dungeon.health`.
pub const MQ_ROLE_ACTOR_WITH_PROPERTY: MqRole = 3;
/// As the query called `id`, about the objects that `subject` names. Its inputs are its arguments, its owner is the
/// object, and it answers by setting output 0. It may only read, and its state is freed after each answer.
pub const MQ_ROLE_QUERY: MqRole = 4;

/// A type of node, actor or query. An actor's inputs are its object's properties when it starts.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqNodeType {
    pub size: u32,
    pub role: MqRole,
    pub id: MqText,
    pub label: MqText,
    pub category: MqText,
    pub help: MqText,
    /// The name of a Phosphor icon.
    pub icon: MqText,
    pub inputs: *const MqPin,
    pub input_count: usize,
    pub outputs: *const MqPin,
    pub output_count: usize,
    pub user: *mut c_void,
    /// Runs one node, on the thread that ticks its scene; scenes may tick at once. `*state` is that node's own, and
    /// null at first. A failure is reported, and the node is not run again.
    pub run: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            state: *mut *mut c_void,
            run: *mut MqRun,
            wake: *const MqWake,
        ) -> MqStatus,
    >,
    /// Frees a state that is not null. Optional.
    pub free: Option<unsafe extern "C" fn(user: *mut c_void, state: *mut c_void)>,
    /// For a query: the type of the objects that it answers for, or a property that they have. Empty for any object.
    pub subject: MqText,
    /// The properties that a node gives the object of its first object input while it runs, for the editor to list.
    pub grants: *const MqProperty,
    pub grant_count: usize,
}

/// Nodes, actors and queries. The descriptions are copied; functions and `user` must stay valid while the library is loaded.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqPack {
    pub size: u32,
    pub types: *const MqNodeType,
    pub type_count: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqNodeTypeSink {
    pub user: *mut c_void,
    pub put: Option<unsafe extern "C" fn(user: *mut c_void, node_type: *const MqNodeType)>,
}

/// `mq.pack/1`. Main thread.
#[repr(C)]
pub struct MqPackTable {
    pub size: u32,
    /// Describes every type of node, actor and query that running plugins have added, without their functions.
    pub node_types: unsafe extern "C" fn(ctx: *mut MqContext, sink: MqNodeTypeSink) -> MqStatus,
    /// Asks a query about an object of the open scene, or of the running game. `arguments` is a map, or null. It returns
    /// `MQ_NOTHING` if there is no answer.
    pub ask: unsafe extern "C" fn(
        ctx: *mut MqContext,
        object: MqId,
        query: MqText,
        arguments: *const MqValue,
        answer: MqValueSink,
    ) -> MqStatus,
}
