//! The game's side of the live link: edits come in, and activity and problems go out.

use std::collections::BTreeMap;

use maquette_link::{Closed, Connection, Invitation, ToEditor, ToGame};
use maquette_model::{Id, Op, Value};
use maquette_runtime::{Activity, Problem, Scene, TICK_RATE};

use crate::{Level, paths};

/// Activity goes at most once in this many ticks.
const ACTIVITY_PERIOD: u64 = 3;
/// For this long after a wire's use the editor is told the time, to fade it by.
const FADE_TICKS: u64 = 2 * TICK_RATE as u64;
/// These bound what a watched graph costs the game.
const GRAPHS: usize = 16;
const WIRES: usize = 5_000;
const VALUE_BYTES: usize = 256;
/// The most problems that wait for an editor that is not reading.
const PROBLEMS: usize = 1_000;

pub(crate) struct Link {
    connection: Connection<ToGame, ToEditor>,
    /// Counts the levels that have begun.
    serial: u64,
    /// What the editor has yet to be told.
    news: Vec<ToEditor>,
    edits: Vec<Op>,
    /// Each graph that the editor shows, with the tick and the wires that it was last told of.
    watched: BTreeMap<Id, Option<(u64, Vec<Activity>)>>,
}

impl Link {
    pub(crate) fn open(invitation: &Result<Invitation, String>) -> Result<Self, Problem> {
        let connection = invitation.clone().and_then(|one| one.accept().map_err(|error| error.to_string()));
        let connection = connection.map_err(|cause| problem(format!("the live link could not be made: {cause}")))?;
        Ok(Self { connection, serial: 0, news: Vec::new(), edits: Vec::new(), watched: BTreeMap::new() })
    }

    pub(crate) fn begin(&mut self, level: &Level) {
        self.serial += 1;
        self.watched.values_mut().for_each(|told| *told = None);
        self.news.retain(|news| !matches!(news, ToEditor::Level { .. }));
        self.news.push(ToEditor::Level { serial: self.serial, path: level.path().into() });
    }

    pub(crate) fn report(&mut self, problems: &[Problem]) {
        let room = PROBLEMS.saturating_sub(self.news.len());
        self.news.extend(problems.iter().take(room).map(|one| ToEditor::Problem(one.message.as_str().into())));
    }

    /// Makes the edits that have come, and sends what is due. Once the link is over it fails, with a problem unless the
    /// editor has only quit.
    pub(crate) fn exchange(&mut self, scene: &mut Scene, level: &Level) -> Result<(), Option<Problem>> {
        let messages = self.connection.receive().map_err(|why| {
            (why != Closed::Gone).then(|| problem(format!("the live link was closed, because {why}")))
        })?;
        for message in messages {
            match message {
                ToGame::Edit(edit) => self.edits.push(edit),
                ToGame::Apply(serial) if serial != self.serial => self.edits.clear(),
                ToGame::Apply(_) => {
                    scene.edit(std::mem::take(&mut self.edits).into_iter().map(|one| respell(one, level)))
                }
                ToGame::Watch(graphs) => self.watched = graphs.into_iter().take(GRAPHS).map(|id| (id, None)).collect(),
            }
        }
        if !self.connection.is_busy() {
            self.gather_activity(scene);
            self.connection.send(self.news.drain(..));
        }
        Ok(())
    }

    fn gather_activity(&mut self, scene: &Scene) {
        let now = scene.ticks();
        let is_due = |told: &Option<(u64, _)>| told.as_ref().is_none_or(|(tick, _)| now >= tick + ACTIVITY_PERIOD);
        for (&graph, told) in self.watched.iter_mut().filter(|(_, told)| is_due(told)) {
            let mut wires = scene.activity(graph);
            wires.truncate(WIRES);
            for value in
                wires.iter_mut().filter_map(|one| one.value.as_mut()).filter(|one| one.heap_bytes() > VALUE_BYTES)
            {
                *value = format!("a long {}", value.kind()).into();
            }
            let is_fading = wires.iter().any(|one| now.saturating_sub(one.tick) < FADE_TICKS);
            if is_fading || told.as_ref().is_none_or(|(_, told)| *told != wires) {
                self.news.push(ToEditor::Activity { graph, now, wires: wires.clone() });
            }
            *told = Some((now, wires));
        }
    }
}

/// The editor spells assets from the level's own folder, and a game from its first level's.
fn respell(mut edit: Op, level: &Level) -> Op {
    let from = paths::folder(level.path());
    if from != level.folder {
        edit.replace_leaves(&mut |value| match value {
            Value::Asset(reference) => paths::rebase(reference, from, &level.folder).map(Value::Asset),
            _ => None,
        });
    }
    edit
}

fn problem(message: String) -> Problem {
    Problem { object: None, message }
}
