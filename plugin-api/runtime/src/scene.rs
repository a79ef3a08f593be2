//! A running scene, as a game or the editor holds it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::{self, Write};
use std::sync::Arc;

use foldhash::HashMap;
use maquette_model::{Handle, Id, Key, Text, Value, World};
use maquette_pack::{Asker, Catalogue, Message, Outcome, Pins, names};

use crate::compile::Unit;
use crate::flow::Flow;
use crate::footing::Footings;
use crate::instance::Instances;
use crate::level_test::Trial;
use crate::listeners::Listeners;
use crate::recording::Replay;
use crate::schedule::Schedule;
use crate::spelling::{Quoted, Spelled};
use crate::store::Store;
use crate::tick::{Phase, Task};
use crate::{Change, Effect, Input, Options, Problem, Recording, TICK_RATE};

/// A node whose message differs each time would otherwise report on every tick.
const PROBLEMS_AN_OBJECT: usize = 5;

/// A fork of a world, with its graphs and actors running. The same world, seed and inputs give the same run.
pub struct Scene {
    pub(crate) options: Options,
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) store: Store,
    /// What it and the others in its game are called.
    pub(crate) name: Text,
    pub(crate) neighbours: Vec<Text>,

    pub(crate) instances: Instances,
    /// By graph, or by an actor's object.
    pub(crate) units: HashMap<Id, Unit>,
    pub(crate) shared_pins: HashMap<Key, Arc<Pins>>,
    pub(crate) has_computed_breakpoint: bool,
    pub(crate) listeners: Listeners,
    pub(crate) footings: Footings,
    pub(crate) schedule: Schedule,

    pub(crate) ticks: u64,
    /// Ticks that were not paused.
    pub(crate) played: u64,
    pub(crate) is_paused: bool,
    pub(crate) tick_is_paused: bool,
    pub(crate) random: u64,
    pub(crate) phase: Phase,
    pub(crate) flow: Flow,
    /// What follows from the current event, and shares its step budget.
    pub(crate) urgent: VecDeque<Task>,
    pub(crate) agenda: VecDeque<Task>,

    /// For the next tick, from outside and from the scene's own nodes. Only the first are recorded.
    pub(crate) inputs: Vec<Input>,
    pub(crate) own_inputs: Vec<Input>,
    pub(crate) arriving: VecDeque<Input>,
    /// In lower case.
    pub(crate) keys: BTreeSet<Text>,
    pub(crate) axes: BTreeMap<Text, f64>,
    /// Each trigger, and what is in it.
    pub(crate) contacts: BTreeSet<(Id, Id)>,
    pub(crate) outbox: Vec<Message>,
    pub(crate) delivering: VecDeque<Message>,
    pub(crate) departing: Vec<(Text, Message)>,

    pub(crate) effects: Vec<Effect>,
    pub(crate) effects_this_tick: usize,
    problems: Vec<Problem>,
    reported: HashMap<Id, Vec<String>>,
    trace: String,
    pub(crate) recording: Recording,
    pub(crate) replay: Option<Replay>,
    pub(crate) trial: Option<Trial>,
}

impl Scene {
    /// Forks the world, and starts its graphs and actors. What is wrong with them is in [`Self::take_problems`].
    pub fn new(world: &World, catalogue: Arc<Catalogue>, options: Options) -> Self {
        let mut scene = Self {
            catalogue,
            store: Store::new(world),
            name: Text::default(),
            neighbours: Vec::new(),
            instances: Instances::default(),
            units: HashMap::default(),
            shared_pins: HashMap::default(),
            has_computed_breakpoint: false,
            listeners: Listeners::default(),
            footings: Footings::default(),
            schedule: Schedule::default(),
            ticks: 0,
            played: 0,
            is_paused: false,
            tick_is_paused: false,
            random: options.seed,
            phase: Phase::Between,
            flow: Flow::default(),
            urgent: VecDeque::new(),
            agenda: VecDeque::new(),
            inputs: Vec::new(),
            own_inputs: Vec::new(),
            arriving: VecDeque::new(),
            keys: BTreeSet::new(),
            axes: BTreeMap::new(),
            contacts: BTreeSet::new(),
            outbox: Vec::new(),
            delivering: VecDeque::new(),
            departing: Vec::new(),
            effects: Vec::new(),
            effects_this_tick: 0,
            problems: Vec::new(),
            reported: HashMap::default(),
            trace: String::new(),
            recording: Recording { seed: options.seed, ..Recording::default() },
            replay: None,
            trial: options.test.map(|test| Trial::new(world, test)),
            options: Options { breakpoints: false, ..options.clone() },
        };
        let objects: Vec<Id> = scene.world().descendants(None).map(|record| record.id).collect();
        scene.agenda = scene.load(&objects).into();
        scene.work();
        scene.options.breakpoints = options.breakpoints;
        scene
    }

    /// The fork. Parts of prefabs are ordinary objects in it, with the same ids.
    pub fn world(&self) -> &World {
        &self.store.world
    }

    /// A property as it is now.
    pub fn get(&self, object: Id, property: &str) -> Option<&Value> {
        self.world().value(self.world().record(object)?, property)
    }

    /// Asks a query about an object as it is now. `None` if nothing answers, or there is nothing to say.
    pub fn ask(&self, object: Id, query: &str, arguments: &[(&str, Value)]) -> Outcome<Option<Value>> {
        let (queries, assets) = (self.catalogue.queries().iter().collect(), &self.options.assets);
        let asker = Asker { world: self.world(), queries, assets, player: self.player(), time: self.time() };
        asker.ask(object, query, arguments)
    }

    /// Writes a property at once, or says why not. A node's input or breakpoint takes effect.
    pub fn set(&mut self, object: Id, property: &str, value: impl Into<Value>) -> Result<(), String> {
        let value = value.into();
        // A replay makes the write at the start of the next tick, so that is when the trace has it.
        self.ticks += 1;
        let outcome = self.write_from_outside(object, property, value.clone());
        if self.options.record && outcome.is_ok() {
            self.recording.inputs.push((self.ticks, Input::Set { object, property: property.into(), value }));
        }
        self.ticks -= 1;
        outcome
    }

    /// Queues an input for the next tick. One with a value that could not be saved is a problem, and is dropped.
    pub fn input(&mut self, input: Input) {
        let (object, verdict) = match &input {
            Input::Axis { value, .. } => (None, Value::Number(*value).validate()),
            Input::Set { object, value, .. } => (Some(*object), value.validate()),
            Input::Message(message) => (None, message.value.validate()),
            _ => (None, Ok(())),
        };
        match verdict {
            Ok(()) => self.inputs.push(input),
            Err(cause) => self.report(object, &format!("an input from the game was dropped: {cause}")),
        }
    }

    /// Whether a key is down, whether by the player, a test or a recording.
    pub fn is_down(&self, key: &str) -> bool {
        self.keys.contains(key.to_lowercase().as_str())
    }

    /// The last value of an axis, or zero.
    pub fn axis(&self, name: &str) -> f64 {
        self.axes.get(name).copied().unwrap_or_default()
    }

    /// How many ticks have begun.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Seconds played, without pauses. Animation should follow this.
    #[inline]
    pub fn time(&self) -> f64 {
        self.played as f64 / f64::from(TICK_RATE)
    }

    /// How many times a node or actor has been run.
    pub fn steps(&self) -> u64 {
        self.flow.steps
    }

    /// Whether the game is paused. See [`Input::Pause`].
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// The player's object.
    pub fn player(&self) -> Option<Id> {
        self.options.player
    }

    /// The node that a breakpoint or a step has stopped at, in the middle of a tick.
    pub fn stopped_at(&self) -> Option<Id> {
        self.flow.stopped_at
    }

    /// What has happened to objects since the last call, in order. It costs what changed, whatever the scene's size.
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.store.take_changes()
    }

    /// What logic has asked of the game since the last call.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// What has gone wrong since the last call.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }

    /// The lines of the trace since the last call, with [`Options::trace`].
    pub fn take_trace(&mut self) -> String {
        std::mem::take(&mut self.trace)
    }

    /// All that has come in from outside, with [`Options::record`].
    pub fn recording(&self) -> Recording {
        let inputs = self.recording.inputs.iter().filter(|(tick, _)| *tick <= self.ticks).cloned().collect();
        Recording { ticks: self.ticks, inputs, seed: self.recording.seed }
    }

    /// Feeds in a recording, from the next tick. For the same run, give its seed to [`Options`] too.
    pub fn replay(&mut self, recording: Recording) {
        if let Some(trial) = &mut self.trial {
            trial.replayed = trial.replayed.max(recording.seconds());
        }
        self.replay = Some(Replay::new(recording));
    }

    /// Whether a recording is still being fed in.
    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// Reports a problem, such as an effect that the game could not carry out. It fails a level test.
    pub fn report(&mut self, object: impl Into<Option<Id>>, cause: &str) {
        let object = object.into();
        let known = self.reported.entry(object.unwrap_or(Id::derived(&[], 0))).or_default();
        if known.len() >= PROBLEMS_AN_OBJECT || known.iter().any(|known| known == cause) {
            return;
        }
        known.push(cause.into());
        let message = object.map_or_else(|| cause.into(), |object| format!("{}: {cause}", self.describe(object)));
        self.trace(format_args!("problem {}", Quoted(&message)));
        self.fail(object, "logic runs with no problem", &message);
        self.problems.push(Problem { object, message });
    }

    /// Lets an object's problems be reported again.
    pub(crate) fn forget_problems(&mut self, object: Id) {
        self.reported.remove(&object);
    }

    /// Names a node or wire by its graph too, since many have no name of their own.
    fn describe(&self, object: Id) -> String {
        let Some(record) = self.world().record(object) else { return format!("Object {object}") };
        let label = match self.catalogue.get(&record.type_id) {
            Some(node_type) => &node_type.label,
            None if &*record.type_id == names::WIRE => "A wire",
            None => return record.describe(),
        };
        let name = record.name();
        let own = if name.is_empty() || name == label { label.into() } else { format!("{label} {name:?}") };
        match record.parent.and_then(|graph| self.world().record(graph)).map(|graph| graph.name()) {
            None | Some("") => format!("{own} ({object})"),
            Some(graph) => format!("{own} ({object}) in {graph:?}"),
        }
    }

    #[inline]
    pub(crate) fn write(&mut self, handle: Handle, property: &str, value: Value, by_logic: bool) -> Outcome {
        if self.store.set(handle, property, value, by_logic)? && self.options.trace {
            let record = self.world().at(handle);
            if let (object, Some(value)) = (record.id, record.properties.get(property).cloned()) {
                self.trace(format_args!("set {object} {} {}", Quoted(property), Spelled(&value)));
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn trace(&mut self, line: fmt::Arguments<'_>) {
        if self.options.trace {
            writeln!(self.trace, "{} {line}", self.ticks).expect("a string takes any text");
        }
    }
}
