//! A level that is running: time and inputs go in, and events come out.

use std::io::ErrorKind;

use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, IdSource, Op, Order, Record, Value, World, names};
use maquette_runtime::pack::Assets;
use maquette_runtime::pack::names::effect;
use maquette_runtime::{Clock, Effect, Input, Options, Problem, Recording, Scene, TICK_RATE};

use crate::link::Link;
use crate::{Error, Event, FLAT_PLAYERS, Fault, Level, PLAYER, Result, Setup, files, paths};

/// What the editor seeds ids with as play starts, so that a player who is added has the same id in both.
const ADDED_IDS: u64 = 0x706c_6179;

/// A level, with its logic running against the game's objects.
pub struct Game {
    setup: Setup,
    level: Level,
    scene: Scene,
    clock: Clock,
    events: Vec<Event>,
    /// Of the levels that have been left.
    trace: String,
    /// Whether the recording holds what physics did, and not only the controls.
    has_full_recording: bool,
    is_over: bool,
    link: Option<Link>,
}

impl Game {
    /// Starts a level from the disk, with the stock nodes. [`Setup`] has the other ways.
    pub fn open(path: &str) -> Result<Self> {
        Setup::default().open(path)
    }

    pub(crate) fn new(setup: Setup, level: Level) -> Self {
        let mut events = Vec::new();
        let scene = begin(&setup, &level, &mut events);
        let has_full_recording = setup.replay.as_ref().is_some_and(|recording| !recording.is_controls_only());
        let (clock, trace) = (Clock::new(TICK_RATE), String::new());
        let mut game =
            Self { setup, level, scene, clock, events, trace, has_full_recording, is_over: false, link: None };
        match game.setup.invitation.as_ref().map(Link::open) {
            Some(Ok(link)) => game.link.insert(link).begin(&game.level),
            Some(Err(problem)) => game.events.push(Event::Problem(problem)),
            None => {}
        }
        game.settle();
        game.follow_link();
        game
    }

    /// Leaves the level for another, or for the same one afresh. The trace goes on.
    pub fn switch_to(&mut self, level: Level) {
        self.replace(level);
        self.settle();
    }

    /// How many ticks are due, now that `seconds` more have passed. It catches up on at most a quarter of a second.
    pub fn due(&mut self, seconds: f64) -> u32 {
        self.follow_link();
        self.clock.advance(seconds)
    }

    /// Runs logic for a sixtieth of a second, unless the game is over.
    pub fn tick(&mut self) {
        self.follow_link();
        if !self.is_over {
            self.scene.tick();
            self.settle();
        }
    }

    /// Tells the next tick of a key, a contact, a use or a write.
    pub fn input(&mut self, input: Input) {
        if !self.is_recording_in_charge() {
            self.scene.input(input);
        }
    }

    /// Writes a property at once, unless the game is over.
    pub fn set(&mut self, object: Id, property: &str, value: impl Into<Value>) -> Result {
        if self.is_over || self.is_recording_in_charge() {
            return Ok(());
        }
        self.scene.set(object, property, value).map_err(|message| Error { fault: Fault::Refused, message })
    }

    /// All that has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.settle();
        std::mem::take(&mut self.events)
    }

    /// Whether logic has ended the game.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Whether the [live link](Setup::live_link) is open.
    pub fn is_linked(&self) -> bool {
        self.link.is_some()
    }

    /// Whether a recording is being fed in.
    pub fn is_replaying(&self) -> bool {
        self.scene.is_replaying()
    }

    /// Whether a recording is standing in for the player and for physics. The game's inputs and writes are dropped
    /// meanwhile, so it need only draw.
    pub fn is_recording_in_charge(&self) -> bool {
        self.has_full_recording && self.is_replaying()
    }

    /// The lines of the trace since the last call, with [`Setup::trace`].
    pub fn take_trace(&mut self) -> String {
        std::mem::take(&mut self.trace) + &self.scene.take_trace()
    }

    /// All that has come in, with [`Setup::record`]. `to_string` gives its file.
    pub fn recording(&self) -> Recording {
        self.scene.recording()
    }

    /// The level as it was read.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// What it was started with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The interpreter, for keys, time and the activity of wires.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The same, to change. Take what comes of it with [`Self::take_events`].
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    fn follow_link(&mut self) {
        if let Some(Err(problem)) = self.link.as_mut().map(|link| link.exchange(&mut self.scene, &self.level)) {
            self.events.extend(problem.map(Event::Problem));
            self.link = None;
        }
    }

    fn replace(&mut self, level: Level) {
        self.trace = self.take_trace();
        (self.setup.replay, self.has_full_recording, self.is_over) = (None, false, false);
        self.scene = begin(&self.setup, &level, &mut self.events);
        self.link.iter_mut().for_each(|link| link.begin(&level));
        self.level = level;
    }

    /// Gathers what logic has done, and carries out the effects that are this crate's. It switches level at most
    /// once, since one that leaves as it starts may lead back to itself.
    fn settle(&mut self) {
        self.events.extend(self.scene.take_changes().into_iter().map(Event::from));
        let mut next = None;
        for effect in self.scene.take_effects() {
            match effect.name.as_str() {
                effect::SWITCH_SCENE => next = Some(effect),
                effect::REPLAY => match self.path_in(&effect, "recording").and_then(|path| self.controls(&path)) {
                    Ok(controls) => self.scene.replay(controls),
                    Err(error) => self.scene.report(effect.node, &error.message),
                },
                name => {
                    self.is_over |= name == effect::QUIT;
                    self.events.push(Event::Effect(effect));
                }
            }
        }
        let next = next.filter(|_| !self.is_over).and_then(|effect| self.level_asked_for(&effect));
        let problems = self.scene.take_problems();
        self.link.iter_mut().for_each(|link| link.report(&problems));
        self.events.extend(problems.into_iter().map(Event::Problem));
        if let Some(level) = next {
            self.replace(level);
        }
    }

    fn level_asked_for(&mut self, effect: &Effect) -> Option<Level> {
        if self.setup.options.record || self.setup.replay.is_some() {
            self.is_over = true;
            return None;
        }
        let load = |path: String| Level::load_for(&path, &self.level.folder, &*self.setup.files);
        let loaded = self.path_in(effect, "scene").and_then(load);
        loaded.inspect_err(|error| self.scene.report(effect.node, &error.message)).ok()
    }

    fn controls(&self, path: &str) -> Result<Recording> {
        files::recording(&*self.setup.files, path).map(Recording::controls)
    }

    fn path_in(&self, effect: &Effect, name: &str) -> Result<String> {
        let path = effect.details.entry(name).and_then(Value::as_str).and_then(|asset| self.level.asset_path(asset));
        path.ok_or_else(|| Error { fault: Fault::Unreadable, message: format!("it has no {name}") })
    }
}

fn begin(setup: &Setup, level: &Level, events: &mut Vec<Event>) -> Scene {
    let mut world = level.world.clone();
    let first = |types: &[&str]| world.descendants(None).find(|record| types.contains(&record.type_id.as_str()));
    let placed = first(&FLAT_PLAYERS).or_else(|| first(&[PLAYER])).map(|record| record.id);
    // `maquette play` adds nobody, and a replay has to come out as it does.
    let player = placed.or_else(|| setup.replay.is_none().then(|| add_player(&mut world)).flatten());
    events.push(Event::Started);
    events.extend(world.descendants(None).map(|record| Event::Created(record.id)));
    let warnings = level.warnings.iter().map(|warning| Problem { object: None, message: warning.clone() });
    events.extend(warnings.map(Event::Problem));
    let (files, folder) = (setup.files.clone(), level.folder.clone());
    let assets = Assets::new(move |asset| files.read(&paths::resolve(&folder, asset).ok_or(ErrorKind::NotFound)?));
    let mut scene = Scene::new(&world, setup.catalogue.clone(), Options { player, assets, ..setup.options.clone() });
    setup.replay.iter().for_each(|recording| scene.replay(recording.clone()));
    scene
}

/// Logic needs an object for whoever enters a trigger. `None` if the level has no room for one.
fn add_player(world: &mut World) -> Option<Id> {
    let id = IdSource::seeded(ADDED_IDS).fresh();
    let order = Order::between(world.children(None).next_back().map(|last| &last.order), None)?;
    let player = Record { order, ..Record::new(id, PLAYER) }.with(names::NAME, "Player");
    let player = player.with(names::POSITION, DVec3::ZERO).with(names::ROTATION, DQuat::IDENTITY);
    world.apply(Op::Create(Box::new(player))).ok().map(|_| id)
}
