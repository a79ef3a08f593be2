//! The editor's side of the live link, for one run of the game.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use maquette_document::Changes;
use maquette_link::{Closed, Connection, Door, Invitation, LINE_BYTES, ToEditor, ToGame};
use maquette_model::{Id, World};
use maquette_runtime::Activity;

use super::mirror::Mirror;
use crate::{Error, Host, Level, Result, Target, paths};

/// A graph that has not been drawn for this long is no longer watched, so a hidden panel costs no frames.
const ATTENTION: Duration = Duration::from_secs(1);

pub(super) struct Session {
    door: Door,
    target: Target,
    /// Each scene that has been in front, as it was exported. The game may begin any of them afresh at any time.
    exported: BTreeMap<PathBuf, World>,
    game: Option<Game>,
}

struct Game {
    connection: Connection<ToEditor, ToGame>,
    /// The serial and path of the level that it is in.
    level: Option<(u64, PathBuf)>,
    /// Whether that is the scene in front. `None` until the designer has been told.
    is_in_front: Option<bool>,
    mirror: Mirror,
    /// Each graph that is being drawn, and when it last was.
    watched: BTreeMap<Id, Instant>,
    knows_what_is_watched: bool,
    /// By graph, the game's tick and the wires that it has used.
    activity: BTreeMap<Id, (u64, Vec<Activity>)>,
}

impl Session {
    /// Starts listening. The open scene has just been saved.
    pub fn open(host: &Host, target: Target) -> Result<Self> {
        let console = host.console.clone();
        let door = Door::open(Arc::new(move || console.wake()));
        let door = door.map_err(|error| Error::refused(format!("the live link could not be opened: {error}")))?;
        let exported = host.path().map(|path| (path, host.edited().world().clone())).into_iter().collect();
        Ok(Self { door, target, exported, game: None })
    }

    pub fn invitation(&self) -> &Invitation {
        self.door.invitation()
    }

    pub fn is_linked(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.is_in_front == Some(true))
    }

    /// Takes what the game has said, and sends it what has changed. Says whether there was any news.
    pub fn exchange(&mut self, host: &Host, changes: &Changes) -> bool {
        let has_news = self.listen(host);
        // In play mode the open scene is a fork. Leaving it, like changing tabs, is heard as a change of everything.
        let scene = host.path().filter(|_| !host.is_playing());
        let exported =
            scene.clone().map(|path| self.exported.entry(path).or_insert_with(|| host.document().world().clone()));
        let Some(game) = &mut self.game else { return has_news };
        game.mirror.hear(changes);
        game.watched.retain(|_, drawn| {
            game.knows_what_is_watched &= drawn.elapsed() < ATTENTION;
            drawn.elapsed() < ATTENTION
        });
        game.say_what_is_watched();
        let Some((serial, level)) = &game.level else { return has_news };
        let output = scene.map(|scene| self.target.output_of(&scene)).filter(|output| is_named_by(output, level));
        match (game.is_in_front.replace(output.is_some()), output.is_some()) {
            (None | Some(false), true) => {
                game.mirror.doubt_everything();
                host.console.write(Level::Info, format!("Live link: edits to {} reach the game", host.title()));
            }
            (None, false) => {
                let level = paths::file_name(level);
                host.console
                    .write(Level::Info, format!("Live link: the game is in {level}. Open its scene to edit it"));
            }
            _ => {}
        }
        if let Some((output, exported)) = output.zip(exported)
            && game.mirror.may_be_behind()
            && !game.connection.is_busy()
        {
            let mut edits = game.mirror.catch_up(&self.target, exported, host.document().world());
            host.export_edits(&self.target, &output, &mut edits);
            let apply = (!edits.is_empty()).then_some(ToGame::Apply(*serial));
            for unsent in game.connection.send(edits.into_iter().map(ToGame::Edit).chain(apply)) {
                let (ToGame::Edit(edit), document) = (unsent, host.document()) else { continue };
                let object = document.world().record(edit.id()).map(|record| record.describe()).unwrap_or_default();
                let cause =
                    format!("an edit to {object} is over {} MB, so run the game again to see it", LINE_BYTES >> 20);
                host.console.write(Level::Warning, format!("Live link: {cause}"));
            }
        }
        has_news
    }

    /// The game's tick, and the wires of a graph that it has used. Asking is what has the game report on the graph.
    pub fn activity(&mut self, graph: Id) -> Option<(u64, Vec<Activity>)> {
        let game = self.game.as_mut().filter(|game| game.is_in_front == Some(true))?;
        game.knows_what_is_watched &= game.watched.insert(graph, Instant::now()).is_some();
        game.say_what_is_watched();
        Some(game.activity.get(&graph).cloned().unwrap_or_default())
    }

    /// The newest game to show the token takes the place of any other, which may be its own earlier self.
    pub fn listen(&mut self, host: &Host) -> bool {
        let mut has_news = false;
        while let Some(arrival) = self.door.take_arrival() {
            match arrival {
                Ok(connection) => self.game = Some(Game::new(connection)),
                Err(cause) => host.console.write(Level::Warning, format!("Live link: {cause}")),
            }
            has_news = true;
        }
        let Some(game) = &mut self.game else { return has_news };
        match game.connection.receive() {
            Ok(messages) if messages.is_empty() => return has_news,
            Ok(messages) => messages.into_iter().for_each(|message| game.take(host, message)),
            Err(why) => {
                let level = if why == Closed::Gone { Level::Info } else { Level::Warning };
                host.console.write(level, format!("Live link: closed, because {why}"));
                self.game = None;
            }
        }
        true
    }
}

impl Game {
    fn new(connection: Connection<ToEditor, ToGame>) -> Self {
        let (level, is_in_front, mirror, watched, activity) = Default::default();
        Self { connection, level, is_in_front, mirror, watched, knows_what_is_watched: true, activity }
    }

    fn take(&mut self, host: &Host, message: ToEditor) {
        match message {
            ToEditor::Level { serial, path } => {
                self.level = Some((serial, path.as_str().into()));
                (self.is_in_front, self.mirror, self.activity) = Default::default();
            }
            ToEditor::Activity { graph, now, wires } if self.watched.contains_key(&graph) => {
                self.activity.insert(graph, (now, wires));
            }
            ToEditor::Activity { .. } => {}
            ToEditor::Problem(text) => host.console.write(Level::Warning, format!("In the game: {text}")),
        }
    }

    fn say_what_is_watched(&mut self) {
        if !self.knows_what_is_watched && !self.connection.is_busy() {
            self.connection.send([ToGame::Watch(self.watched.keys().copied().collect())]);
            self.knows_what_is_watched = true;
        }
    }
}

/// A game that reads its own files knows a level only by a relative path, which has to be the end of the real one.
fn is_named_by(output: &Path, level: &Path) -> bool {
    let end: PathBuf =
        level.components().skip_while(|step| matches!(step, Component::ParentDir | Component::CurDir)).collect();
    end.file_name().is_some() && output.ends_with(end)
}
