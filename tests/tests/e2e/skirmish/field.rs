//! What the tests stand on: a copy of the project, a level plain in the editor, and one with no editor.

use std::path::Path;
use std::rc::Rc;

use maquette_host::{Host, Overwrite, PlayOptions};
use maquette_model::glam::{DVec2, DVec3};
use maquette_model::{Id, Space, Value};
use maquette_tests::{Sandbox, workspace};
use skirmish_rules::data::{Assets, FILES, Mistake, Timing};
use skirmish_rules::map::{Commander, Obstacle, Piece, Start};
use skirmish_rules::{Battle, Map, Rules, ticks};

pub const SCREEN: DVec2 = DVec2::new(1280.0, 720.0);

pub fn project() -> Sandbox {
    let (sandbox, sample) = (Sandbox::default(), workspace().join("samples/skirmish"));
    sandbox.write("maquette.toml", std::fs::read(sample.join("maquette.toml")).unwrap());
    for folder in ["data", "maps", "maps/recordings", "models", "portraits"] {
        let files = std::fs::read_dir(sample.join(folder)).unwrap().map(|entry| entry.unwrap().path());
        for file in files.filter(|path| path.is_file()) {
            sandbox.write(Path::new(folder).join(file.file_name().unwrap()), std::fs::read(&file).unwrap());
        }
    }
    sandbox
}

/// Replaces some text in a file, and gives the line that it was on.
pub fn change(sandbox: &Sandbox, file: &str, from: &str, to: &str) -> usize {
    let text = String::from_utf8(sandbox.read(file)).unwrap();
    sandbox.write(file, text.replacen(from, to, 1));
    text[..text.find(from).unwrap()].matches('\n').count() + 1
}

pub fn texts() -> [String; 7] {
    FILES.map(|file| std::fs::read_to_string(workspace().join("samples/skirmish").join(file)).unwrap())
}

/// Every file is there, and every clip has the same length and marker.
pub struct Uniform {
    pub marker: f64,
    pub length: f64,
}

impl Assets for Uniform {
    fn find(&mut self, _: &str) -> Result<(), String> {
        Ok(())
    }

    fn bones(&mut self, _: &str) -> Result<Vec<String>, String> {
        Ok(["hand.L", "hand.R", "shoulder.R"].map(String::from).into())
    }

    fn timing(&mut self, _: &str, _: &str, _: Option<&str>) -> Result<Timing, String> {
        Ok(Timing { marker: self.marker, length: self.length })
    }
}

pub fn rules_of(texts: &[String; 7]) -> Result<Rules, Mistake> {
    Rules::read(texts, &mut Uniform { marker: 0.5, length: 1.0 })
}

/// A plain of 64 m about the origin. Each wall is its middle and its size, and each team has 1,000 wood.
pub fn battle(pieces: &[(&str, usize, [f64; 2])], walls: &[([f64; 2], [f64; 2])]) -> Battle {
    let map = Map {
        size: 64,
        corner: [-32.0; 2],
        mission: true,
        starts: [1, 2].map(|team| Start { team, commander: Commander::Nobody, wood: 1000, at: [0.0; 2] }).into(),
        pieces: pieces.iter().map(|&(kind, team, at)| Piece::new(kind, team, at.into())).collect(),
        obstacles: walls.iter().map(|&(at, size)| Obstacle { at, along: [1.0, 0.0], size }).collect(),
        ..Map::default()
    };
    Battle::new(&map, Rc::new(rules_of(&texts()).unwrap())).unwrap()
}

/// Runs until something is so, and fails if it is not within some seconds of the battle's.
#[track_caller]
pub fn until(battle: &mut Battle, seconds: f64, mut is_so: impl FnMut(&Battle) -> bool) {
    for _ in 0..ticks(seconds) {
        battle.advance();
        if is_so(battle) {
            return;
        }
    }
    panic!("it was not so within {seconds} s: {:#?}", battle.living().next());
}

/// The same plain in the editor, with a start for the player.
pub struct Field {
    pub host: Host,
    pub field: Id,
    pub start: Id,
    pub sandbox: Sandbox,
}

impl Field {
    pub fn new() -> Self {
        let sandbox = project();
        let (host, path) = (sandbox.host(), sandbox.path("maps/plain.mq.json"));
        host.save(Some(&path), Overwrite::Never).and_then(|()| host.open(&path)).unwrap();
        let field = host.create("skirmish.field", None, &[("ends", "by logic".into())]).unwrap();
        let start = host.create("skirmish.start", None, &[]).unwrap();
        Self { host, field, start, sandbox }
    }

    pub fn put(&self, type_name: &str, kind: &str, team: &str, [x, z]: [f64; 2]) -> Id {
        let values = [("kind", kind.into()), ("position", DVec3::new(x, 0.0, z).into()), ("team", team.into())];
        self.host
            .create(&format!("skirmish.{type_name}"), None, &values[..if team.is_empty() { 2 } else { 3 }])
            .unwrap()
    }

    #[track_caller]
    pub fn get<T: for<'v> TryFrom<&'v Value>>(&self, id: Id, name: &str) -> T {
        self.host.get(id, name, Space::Local).unwrap().and_then(|value| value.to()).unwrap()
    }

    pub fn set(&self, id: Id, name: &str, value: impl Into<Value>) {
        self.host.set(&[id], name, Some(value.into()), Space::Local).unwrap();
    }

    pub fn problems(&self) -> Vec<String> {
        self.host.problems().into_iter().map(|problem| problem.message.to_string()).collect()
    }

    pub fn play(&self) {
        self.host.start_play(PlayOptions::default()).unwrap();
        self.wait(0.1);
    }

    pub fn wait(&self, seconds: f64) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.host.tick_play().unwrap());
    }

    /// Where a point of the ground is on the screen.
    pub fn at(&self, [x, z]: [f64; 2]) -> DVec2 {
        self.host.play_view().unwrap().project(DVec3::new(x, 0.0, z), SCREEN).unwrap()
    }

    pub fn point(&self, at: DVec2) {
        self.host.point_in_play(Some(at), SCREEN.x);
    }

    /// All in one frame, as on a slow machine.
    pub fn keys(&self, keys: &[&str]) {
        keys.iter().for_each(|key| self.host.press_in_play(key, true));
        keys.iter().rev().for_each(|key| self.host.press_in_play(key, false));
        self.wait(0.4);
    }

    pub fn click(&self, button: &str, at: DVec2) {
        self.point(at);
        self.keys(&[button]);
    }

    /// Leaves the button down.
    pub fn pull(&self, from: DVec2, to: DVec2) {
        self.point(from);
        self.host.press_in_play("MouseLeft", true);
        self.point(to);
        self.wait(0.1);
    }

    pub fn let_go(&self) {
        self.host.press_in_play("MouseLeft", false);
        self.wait(0.1);
    }

    pub fn says(&self, text: &str) -> bool {
        self.host.hud().iter().any(|item| item.text.contains(text))
    }
}
