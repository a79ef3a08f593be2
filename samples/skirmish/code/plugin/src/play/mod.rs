//! The game in play mode: a system that runs the battle, and the interface that the player commands it by.

mod camera;
mod controls;
mod debug;
mod hud;
mod logic;
mod minimap;
mod panels;
mod scene;
mod selecting;

use std::cell::RefCell;
use std::rc::Rc;

use maquette_sdk::Scenery;
use maquette_sdk::play::{Controls, System};
use maquette_sdk::prelude::*;
use skirmish_rules::map::Commander;
use skirmish_rules::{Battle, Event, Handle, TICK};

use crate::editing::{parts, pieces};
use crate::library::{Data, Library};
use crate::reading::{self, Reading};

const HINT: &str = "Drag: select   Right click: order   Arrows: look   Ctrl+1: group   I: inspect   Esc: stop";

/// A battle, and all that is kept to show it and to command it.
struct Game {
    battle: Battle,
    data: Rc<Data>,
    /// The latest reading of the data files, which the battle may not have been able to take up.
    latest: Rc<Data>,
    /// The player's team. With none, the whole battle is watched.
    team: Option<usize>,
    /// Seconds of play, and how many of them the battle has yet to run.
    time: f64,
    owed: f64,
    /// What the mission said as it ended.
    epilogue: Text,
    objects: logic::Objects,
    camera: camera::Camera,
    hand: controls::Hand,
    scene: scene::Scene,
    minimap: minimap::Minimap,
}

/// The game that is under way, which the system runs and the battlefield draws.
#[derive(Clone, Default)]
pub struct Playing(Rc<RefCell<Option<Game>>>);

impl Playing {
    pub fn draw(&self, editor: Editor<'_>, scenery: Scenery<'_>) {
        scenery.changes_at(0.0);
        // The editor may ask in the middle of a tick, and asks again for the frame.
        if let Ok(Some(game)) = self.0.try_borrow().as_deref() {
            scene::draw(game, editor, scenery);
        }
    }

    pub fn bounds(&self) -> Option<maquette_sdk::Bounds> {
        scene::bounds(self.0.try_borrow().ok()?.as_ref()?)
    }

    fn with(&self, body: impl FnOnce(&mut Game) -> Result) -> Result {
        self.0.borrow_mut().as_mut().map_or(Ok(()), body)
    }
}

struct Skirmish {
    library: Library,
    playing: Playing,
}

pub fn register(plugin: &mut Plugin, library: &Library, playing: &Playing) {
    plugin.system("skirmish", Skirmish { library: library.clone(), playing: playing.clone() });
}

impl System for Skirmish {
    fn start(&mut self, editor: Editor<'_>) -> Result {
        let Some(mut reading) = reading::read_scene(editor)? else { return Ok(()) };
        let run = editor.play_status().map_or(0, |status| status.seed);
        reading.map.seed = reading.map.seed.wrapping_add_unsigned(run);
        self.library.read_again(editor);
        let game = Game::new(editor, reading, self.library.data(editor)?)?;
        game.camera.look(editor, &game.battle.grid)?;
        self.playing.0.replace(Some(game));
        editor.set_controls(Controls { free_pointer: true, hint: HINT.into() })
    }

    fn tick(&mut self, editor: Editor<'_>, seconds: f64, _: Changes<'_>) -> Result {
        self.playing.with(|game| {
            game.time += seconds;
            game.owed += seconds;
            controls::update(game, editor, seconds)?;
            while game.owed >= TICK - 1e-9 {
                game.owed -= TICK;
                game.retune(editor, self.library.data(editor)?);
                game.advance(editor)?;
            }
            Ok(())
        })
    }

    fn effect(&mut self, editor: Editor<'_>, name: &str, details: &Value, node: Option<Id>) -> Result {
        self.playing.with(|game| logic::hear(game, editor, name, details, node))
    }

    fn draw(&mut self, editor: Editor<'_>) -> Result {
        let Some(game) = &*self.playing.0.borrow() else { return Ok(()) };
        debug::draw(game, editor)?;
        hud::draw(game, editor)
    }

    fn stop(&mut self) {
        self.playing.0.take();
    }
}

impl Game {
    fn new(editor: Editor<'_>, reading: Reading, data: Rc<Data>) -> Result<Self> {
        let battle = Battle::new(&reading.map, data.rules.clone()).map_err(Error::new)?;
        let player = reading.map.starts.iter().position(|start| start.commander == Commander::Player);
        let team = player.map(|at| reading.map.starts[at].team);
        editor.set_player(player.map_or(reading.field, |at| reading.starts[at]))?;

        // From here on the battlefield draws every piece, and does so in the world's own space.
        let exposed = reading.pieces.iter().filter(|&&id| editor.object(id).get(parts::EXPOSED) == Some(true));
        editor.set(&exposed.copied().collect::<Vec<_>>(), parts::EXPOSED, false, Space::Local)?;
        editor.set(
            &[&reading.pieces[..], &reading.starts, &[reading.field]].concat(),
            pieces::PLAYED,
            true,
            Space::Local,
        )?;
        editor.reparent(&[reading.field], None, None)?;

        let middle = battle.grid.corner + f64::from(battle.grid.size) / 2.0;
        let first = reading.map.starts.get(player.unwrap_or(0));
        let changed = reading.pieces.iter().map(|&id| parts::changed(editor.object(id)));
        Ok(Self {
            camera: camera::Camera::new(first.map_or(middle, |start| start.at.into())),
            scene: scene::Scene::new(&battle, team, changed.collect()),
            minimap: minimap::Minimap::new(&reading.map),
            objects: logic::Objects::new(reading),
            hand: controls::Hand::default(),
            epilogue: Text::default(),
            time: 0.0,
            owed: 0.0,
            latest: data.clone(),
            battle,
            data,
            team,
        })
    }

    /// Takes up data files that have changed, if only their numbers have.
    fn retune(&mut self, editor: Editor<'_>, data: Rc<Data>) {
        let earlier = std::mem::replace(&mut self.latest, data.clone());
        if Rc::ptr_eq(&data, &earlier) {
            return;
        }
        if self.battle.rules.is_retuning(&data.rules) {
            (self.battle.rules, self.data) = (data.rules.clone(), data);
        } else if Rc::ptr_eq(&earlier, &self.data) {
            editor.log(Level::Warning, "The data files have other entries or sizes now. Play again to use them");
        }
    }

    fn advance(&mut self, editor: Editor<'_>) -> Result {
        self.battle.advance();
        let events: Vec<Event> = std::mem::take(&mut self.battle.events);
        self.scene.follow(&self.battle, &self.data, self.team, &events, self.time)?;
        logic::tell(self, editor, &events)
    }

    /// Whether an actor is drawn for the player: in sight, or as it was last seen.
    fn shows(&self, actor: Handle) -> bool {
        self.team.is_none_or(|team| self.battle.is_known_to(team, actor))
    }

    /// Whether the player can see how it is now.
    fn sees(&self, actor: Handle) -> bool {
        self.team.is_none_or(|team| self.battle[actor].team == 0 || self.battle.is_seen_by(team, actor))
    }

    /// Where an actor's feet are on this frame, between its last two ticks.
    fn place(&self, actor: Handle) -> DVec3 {
        let actor = &self.battle[actor];
        crate::look::grounded(&self.battle.grid, actor.was_at.lerp(actor.position, self.owed / TICK))
    }
}
