//! The types and properties that logic is stored as, and the effects that have a usual meaning.

/// A graph that runs when its scene does. Its parent is its owner.
pub const GRAPH: &str = "logic.graph";
/// A graph that runs only where it is called.
pub const SUBGRAPH: &str = "logic.subgraph";
/// A graph that runs only as a level test.
pub const TEST: &str = "logic.test";
/// Joins an output to an input.
pub const WIRE: &str = "logic.wire";
/// Holds a [`VALUE`].
pub const VARIABLE: &str = "logic.variable";
/// A note on the canvas.
pub const COMMENT: &str = "logic.comment";
/// A bend in a wire.
pub const REROUTE: &str = "logic.reroute";
/// In a subgraph, an input of each call to it.
pub const INPUT: &str = "logic.input";
/// In a subgraph, an output of each call to it.
pub const OUTPUT: &str = "logic.output";
/// Runs a subgraph.
pub const CALL: &str = "logic.call";

/// On a graph, a bool: whether it runs.
pub const ENABLED: &str = "enabled";
/// On a test, the seconds after which it fails.
pub const TIME_LIMIT: &str = "time_limit";
/// On a test, the seed that it runs with.
pub const SEED: &str = "seed";
/// On a node, its place on the canvas.
pub const AT: &str = "at";
/// On a node, a bool: whether play stops there.
pub const BREAKPOINT: &str = "breakpoint";
/// On a node: whether the editor shows only the pins that are in use.
pub const FOLDED: &str = "folded";
/// On a wire, the node that it leaves.
pub const FROM: &str = "from";
/// On a wire, the name of the output.
pub const FROM_PIN: &str = "from_pin";
/// On a wire, the node that it enters.
pub const TO: &str = "to";
/// On a wire, the name of the input.
pub const TO_PIN: &str = "to_pin";
/// On a variable, what it holds.
pub const VALUE: &str = "value";
/// The setting that says what a [`Carries::Chosen`](crate::Carries::Chosen) pin carries.
pub const KIND: &str = "kind";
/// The setting that says what a [`Carries::Property`](crate::Carries::Property) pin carries.
pub const PROPERTY: &str = "property";
/// On a call, the subgraph.
pub const CALLED: &str = "subgraph";
/// A player's property: the direction in which they cannot walk. It is Y if they have none.
pub const UP: &str = "up";

/// The message that everyone is sent when a replay ends.
pub const REPLAY_FINISHED: &str = "replay.finished";

/// The effects that the stock nodes emit. `docs/logic-runtime.md` gives their details.
#[expect(missing_docs, reason = "the manual has a table of them")]
pub mod effect {
    pub const LOG: &str = "log";
    pub const SOUND: &str = "sound";
    pub const STOP_SOUND: &str = "stop_sound";
    pub const CAMERA: &str = "camera";
    pub const TELEPORT: &str = "teleport";
    pub const PUSH: &str = "push";
    pub const CHECKPOINT: &str = "checkpoint";
    pub const SWITCH_SCENE: &str = "switch_scene";
    pub const QUIT: &str = "quit";
    pub const WALK: &str = "walk";
    pub const REPLAY: &str = "replay";
    pub const PAUSE: &str = "pause";
    pub const KEY: &str = "key";
    pub const USE: &str = "use";
    pub const TEST_EXPECTS: &str = "test.expects";
    pub const TEST_MET: &str = "test.met";
    pub const TEST_FAILED: &str = "test.failed";
}
