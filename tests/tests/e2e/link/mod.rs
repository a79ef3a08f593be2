//! Running a project's game, and the live link to it.

mod graphs;
mod guards;
mod objects;
mod running;

use maquette_game::{Event, Game, Input};
use maquette_host::{Host, Options, Overwrite};
use maquette_model::glam::DVec3;
use maquette_model::{Id, Space, Value};
use maquette_tests::Sandbox;

use crate::window::designer::{LEVEL, eventually};

/// An editor in this process, with a saved level that has a graph.
struct Studio {
    host: Host,
    graph: Id,
    /// Counts up, to tell when all that came before has arrived.
    beacon: Id,
    said: String,
    sandbox: Sandbox,
}

impl Studio {
    fn new(target: &str) -> Self {
        let sandbox = Sandbox::default();
        sandbox.stand_in_for_game(target);
        let host = Host::new(&Options { trust: true, ..sandbox.options() }).unwrap();
        let graph = host.create("logic.graph", None, &[]).unwrap();
        let beacon = host.create("core.group", None, &[("beat", Value::Int(0))]).unwrap();
        host.save(Some(&sandbox.path(LEVEL)), Overwrite::Never).unwrap();
        host.open(&sandbox.path(LEVEL)).unwrap();
        Self { host, graph, beacon, said: String::new(), sandbox }
    }

    /// Runs the game, and gives the port and token that it was given.
    fn invite(&mut self) -> (String, String) {
        self.host.run_command("game.run", None).unwrap();
        assert!(eventually(|| self.sandbox.invitation().is_some()));
        self.sandbox.invitation().unwrap()
    }

    fn run(&mut self) -> Game {
        self.invite();
        let mut game = self.sandbox.linked_game().unwrap();
        self.sync(&mut game);
        game
    }

    /// Waits until the game has every edit so far, without running a tick of it. Gives what it has heard.
    #[track_caller]
    fn sync(&mut self, game: &mut Game) -> Vec<Event> {
        let beat = self.host.get(self.beacon, "beat", Space::Local).unwrap().unwrap().to::<i64>().unwrap() + 1;
        self.set(self.beacon, "beat", beat);
        let mut events = self.until(game, |studio, game| game.get(studio.beacon, "beat") == Some(beat));
        events.retain(|event| !matches!(event, Event::Changed { object, .. } if *object == self.beacon));
        events
    }

    #[track_caller]
    fn until(&mut self, game: &mut Game, has_happened: impl Fn(&Self, &Game) -> bool) -> Vec<Event> {
        let happened = eventually(|| {
            self.tick();
            game.due(0.0);
            has_happened(self, game)
        });
        assert!(happened, "{}", self.said);
        game.take_events()
    }

    fn tick(&mut self) {
        self.host.tick().unwrap();
        self.said.extend(self.host.console().take().iter().map(|one| format!("{}: {}\n", one.level, one.text)));
    }

    /// Waits for the console to say this, and forgets all up to it.
    #[track_caller]
    fn hears(&mut self, text: &str) {
        let heard = eventually(|| {
            self.tick();
            self.said.contains(text)
        });
        assert!(heard, "{text:?} is not in:\n{}", self.said);
        self.said.drain(..self.said.find(text).unwrap() + text.len());
    }

    fn add(&self, type_id: &str, parent: Option<Id>, properties: &[(&str, Value)]) -> Id {
        self.host.create(type_id, parent, properties).unwrap()
    }

    fn cube(&self, name: &str, parent: Option<Id>, x: f64) -> Id {
        self.add("core.mesh", parent, &[("name", name.into()), ("position", (DVec3::X * x).into())])
    }

    fn set(&self, id: Id, name: &str, value: impl Into<Value>) {
        self.host.set(&[id], name, Some(value.into()), Space::Local).unwrap();
    }

    fn delete(&self, id: Id) {
        self.host.select(&[id]);
        self.command("edit.delete");
    }

    fn command(&self, id: &str) {
        self.host.run_command(id, None).unwrap();
    }

    fn node(&self, kind: &str, properties: &[(&str, Value)]) -> Id {
        self.add(&format!("logic.{kind}"), Some(self.graph), properties)
    }

    fn wire(&self, from: Id, from_pin: &str, to: Id, to_pin: &str) -> Id {
        let ends = [("from", from.into()), ("from_pin", from_pin.into()), ("to", to.into()), ("to_pin", to_pin.into())];
        self.node("wire", &ends)
    }
}

/// Presses and releases a key, and gives what logic has logged and complained of.
fn tap(game: &mut Game, key: &str) -> Vec<String> {
    for down in [true, false] {
        game.input(Input::Key { name: key.into(), down });
        game.tick();
    }
    sayings(game.take_events())
}

fn sayings(events: Vec<Event>) -> Vec<String> {
    let saying = |event| match event {
        Event::Effect(effect) => Some(effect.details.entry("text")?.as_str()?.to_owned()),
        Event::Problem(problem) => Some(problem.message),
        _ => None,
    };
    events.into_iter().filter_map(saying).collect()
}
