//! Play mode. The designer's scene is set aside, and a fork of it stands in as the open one until play ends.
//!
//! The runtime has a world of its own. After each tick its changes are mirrored in the fork, so panels, the stage and
//! systems all work on a running game just as they do on a scene.

mod commands;
mod computed;
mod controls;
mod screen;
mod systems;
mod test_run;
mod testing;
mod ticking;
mod tweaks;

use std::cell::{Cell, Ref, RefCell};
use std::collections::HashSet;

use maquette_document::{Changes, Document};
use maquette_model::glam::DVec2;
use maquette_model::{Id, IdSource, Op, Text, World};
use maquette_runtime::{Clock, Options, Recording, Scene, TICK_RATE};
use maquette_stage::View;

use crate::{Error, Host, Level, Result};
pub use maquette_model::hud::HudItem;
pub(crate) use systems::Starting;
pub use ticking::read_recording;

/// Objects that systems add as play starts get the same ids each time, which recordings and traces rely on.
const SYSTEMS_IDS: u64 = 0x706c_6179;

/// How to play a scene.
#[derive(Clone, Default)]
pub struct PlayOptions {
    /// For the random numbers of logic and of systems. A level test has its own.
    pub seed: u64,
    /// Whether someone is watching, so that breakpoints stop and sounds are heard.
    pub watched: bool,
    /// Whether the player starts at the designer's camera.
    pub from_eye: bool,
    /// Whether to keep all that comes in from outside, and save it when play ends.
    pub record: bool,
    /// Whether to keep a trace.
    pub trace: bool,
    /// The level test to run.
    pub test: Option<Id>,
    /// What comes in from outside. If it has more than the controls, it stands in for the systems.
    pub replay: Option<Recording>,
}

/// How play stands.
#[derive(Clone, PartialEq, Debug)]
pub struct PlayState {
    /// Seconds played.
    pub time: f64,
    /// Whether the designer or a breakpoint has paused it.
    pub paused: bool,
    /// The node that logic has stopped at.
    pub stopped_at: Option<Id>,
    /// Whether a play-through is being recorded.
    pub recording: bool,
    /// Whether the designer is looking around with the editor's viewports instead of playing.
    pub ejected: bool,
    /// Whether the game has quit or the level test is over.
    pub over: bool,
    /// How many problems logic has had.
    pub problems: usize,
    /// Whether the game wants a visible pointer, rather than the mouse to look around with.
    pub free_pointer: bool,
    /// The game's own line of help, if it has given one.
    pub hint: Text,
}

#[derive(Default)]
pub(crate) struct Play {
    /// The designer's scene, while a fork stands in for it.
    pub edited: RefCell<Option<Document>>,
    pub originals: crate::files::changes::Originals,
    pub session: RefCell<Option<Session>>,
    /// The designer's camera.
    pub eye: Cell<Option<View>>,
    /// The game's picture, in pixels.
    pub view_size: Cell<Option<DVec2>>,
    /// The changes that are being made to the fork are not the designer's.
    mirroring: Cell<bool>,
    /// What systems have yet to hear.
    stirred: RefCell<Changes>,
    tweaks: RefCell<tweaks::Tweaks>,
    untold_failure: Cell<bool>,
    test_run: RefCell<Option<test_run::TestRun>>,
    /// The objects of the fork that have computed properties.
    computing: RefCell<HashSet<Id>>,
}

pub(crate) struct Session {
    pub options: PlayOptions,
    /// `None` while systems are starting.
    pub scene: Option<Scene>,
    pub player: Option<Id>,
    pub screen: screen::Screen,
    clock: Clock,
    paused: bool,
    ejected: bool,
    quit: bool,
    problems: usize,
    controls: controls::Controls,
    /// Systems' writes to objects that the designer has added, which logic does not know.
    strays: Vec<Op>,
    /// False when a recording stands in for them.
    has_systems: bool,
    /// Of the scenes that have been left.
    trace: String,
    /// The scene to go on to, once this tick is over.
    next: Option<Text>,
}

impl Host {
    /// Whether a fork is standing in for the designer's scene.
    pub fn is_playing(&self) -> bool {
        self.play.edited.borrow().is_some()
    }

    /// How play stands, or `None` outside it.
    pub fn play_state(&self) -> Option<PlayState> {
        let session = self.play.session.borrow();
        let (session, scene) = session.as_ref().map(|session| (session, session.scene.as_ref()))?;
        let stopped_at = scene.and_then(Scene::stopped_at);
        Some(PlayState {
            time: scene.map_or(0.0, Scene::time),
            paused: session.paused || stopped_at.is_some(),
            stopped_at,
            recording: session.options.record,
            ejected: session.ejected,
            over: session.quit || scene.is_some_and(|scene| scene.verdict().is_some()),
            problems: session.problems,
            free_pointer: session.screen.free_pointer,
            hint: session.screen.hint.clone(),
        })
    }

    /// The designer's scene, even while a fork of it is playing.
    pub(crate) fn edited(&self) -> Ref<'_, Document> {
        Ref::filter_map(self.play.edited.borrow(), Option::as_ref).unwrap_or_else(|_| self.document())
    }

    /// The instance of a prefab that an object is a part of. In play, that is as the designer's scene has it.
    pub fn instance_of(&self, id: Id) -> Option<Id> {
        self.edited().world().instance_of(id)
    }

    /// Starts playing the open scene, from the beginning if it is playing already.
    pub fn start_play(&self, options: PlayOptions) -> Result {
        self.settle()?;
        self.take_tool(None);
        self.load_cancelled_models();
        let (world, selection) = (self.document().world().fork(), self.selection());
        let edited = self.document.replace(Document::new(World::default(), IdSource::random()));
        self.play.edited.replace(Some(edited));
        self.play.session.replace(Some(Session {
            has_systems: options.replay.as_ref().is_none_or(Recording::is_controls_only),
            options,
            scene: None,
            player: None,
            screen: screen::Screen::default(),
            clock: Clock::new(TICK_RATE),
            paused: false,
            ejected: false,
            quit: false,
            problems: 0,
            controls: controls::Controls::default(),
            strays: Vec::new(),
            trace: String::new(),
            next: None,
        }));
        let started = self.begin_scene(world).and_then(|()| self.take_outcome());
        if started.is_err() {
            self.console.report(self.stop_play());
        }
        self.select(&selection);
        started
    }

    /// Drops the fork and brings the designer's scene back, if one is playing.
    pub fn stop_play(&self) -> Result {
        if !self.is_playing() {
            return Ok(());
        }
        self.require_between_edits("play cannot stop")?;
        self.edit(|document| document.finish_gesture(true));
        self.gather_tweaks();
        self.stop_systems();
        let (session, selection) = (self.play.session.take(), self.selection());
        self.play.edited.take().map(|edited| self.document.replace(edited));
        self.reload_prefabs();
        self.refresh_everything();
        self.select(&selection);
        self.console.report(self.note_files_changed_in_play());
        self.offer_tweaks();
        let recorded = session.filter(|session| session.options.record).and_then(|session| session.scene);
        recorded.map_or(Ok(()), |scene| self.save_recording(scene.recording()))
    }

    /// Makes `world` the fork, has the systems set it up, and starts logic on it.
    fn begin_scene(&self, world: World) -> Result {
        self.with_session(|Session { options, .. }| {
            options.seed = options.test.map_or(options.seed, |test| Options::for_test(&world, test).seed);
        });
        self.play.mirroring.set(true);
        self.document.replace(Document::new(world, IdSource::seeded(SYSTEMS_IDS)));
        self.refresh_everything();
        let started = self.start_systems();
        let world = self.document().world().clone();
        self.document.replace(Document::new(world, IdSource::random()));
        self.play.mirroring.set(false);
        self.play.stirred.replace(Changes::everything());
        started?;
        let (catalogue, world, assets) = (self.node_catalogue(), self.world_for_logic()?, self.assets_for_packs());
        let mut session = self.play.session.borrow_mut();
        let session = session.as_mut().ok_or_else(not_playing)?;
        let PlayOptions { seed, watched, record, trace, test, .. } = session.options;
        let (player, breakpoints) = (session.player, watched);
        let options = Options { seed, test, assets, player, breakpoints, record, trace, ..Options::default() };
        let scene = session.scene.insert(Scene::new(&world, catalogue, options));
        session.options.replay.clone().into_iter().for_each(|recording| scene.replay(recording));
        Ok(())
    }

    /// Goes on to another scene. Its assets are respelled for the folder of the one that is open.
    fn switch_played_scene(&self, reference: &str) -> Result {
        let path = self.resolve_asset(reference).ok_or_else(|| Error::refused("there is no scene to switch to"))?;
        if self.with_session(|session| session.options.record || session.options.replay.is_some()) == Some(true) {
            self.console.write(Level::Info, format!("A recording is of one scene, so play ends before {reference}"));
            self.with_session(|session| session.quit = true);
            return Ok(());
        }
        let (mut world, warnings) = self.read_aside(&path)?;
        warnings.iter().for_each(|one| self.console.write(Level::Warning, format!("{}: {one}", path.display())));
        world.replace_leaves(&mut crate::paths::mover(&crate::paths::scene_folder(&path), &self.folder()));
        self.gather_tweaks();
        self.stop_systems();
        let trace = self.take_trace();
        self.with_session(|session| {
            (session.scene, session.player, session.trace) = (None, None, trace);
            (session.screen, session.options.from_eye) = Default::default();
        });
        self.play.mirroring.set(true);
        self.document.replace(Document::new(world, IdSource::random()));
        self.supply_prefabs();
        let fork = self.document().world().fork();
        self.begin_scene(fork)
    }

    /// Each tick's events and writes since the last call, if a trace was asked for.
    pub fn take_trace(&self) -> String {
        let earlier = self.with_session(|session| std::mem::take(&mut session.trace)).unwrap_or_default();
        earlier + &self.with_scene(Scene::take_trace).unwrap_or_default()
    }

    /// `body` must not call the host.
    pub(crate) fn with_session<T>(&self, body: impl FnOnce(&mut Session) -> T) -> Option<T> {
        self.play.session.borrow_mut().as_mut().map(body)
    }

    /// `body` must not call the host.
    pub(crate) fn with_scene<T>(&self, body: impl FnOnce(&mut Scene) -> T) -> Option<T> {
        self.with_session(|session| session.scene.as_mut().map(body))?
    }
}

fn not_playing() -> Error {
    Error::refused("the scene is not playing")
}
