//! One tick of play: the controls, then systems, then logic, and then what came of that.

use maquette_document::{Change, to_local};
use maquette_model::{Id, Op, Space, Value};
use maquette_runtime::pack::names::effect;
use maquette_runtime::{Change as Happening, Effect, Input, Recording, Scene, TICK_RATE};

use super::{Session, not_playing};
use crate::{Error, Host, Level, Result};

impl Host {
    /// Runs the ticks that are due now that `seconds` more have passed, and stops play once it is over.
    pub fn advance_play(&self, seconds: f64) -> Result {
        if !self.is_scenery_ready() {
            return Ok(());
        }
        for _ in 0..self.with_session(|session| session.clock.advance(seconds)).unwrap_or_default() {
            if self.play_state().is_some_and(|state| !state.paused && !state.over) {
                self.tick_play()?;
            }
        }
        self.stop_if_over()
    }

    /// Runs one tick, after waiting for any model that is still loading. If a system fails, play ends.
    pub fn tick_play(&self) -> Result {
        while self.with_scene(|scene| scene.ticks()) == Some(0) && !self.is_scenery_ready() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.receive_models();
        }
        self.run_logic(Scene::tick)
    }

    /// False outside play.
    pub(crate) fn play_input(&self, input: Input) -> bool {
        self.with_scene(|scene| scene.input(input)).is_some()
    }

    /// A system's write. False outside play, or if the object has gone.
    pub(crate) fn write_in_play(&self, object: Id, name: &str, value: Value, space: Space) -> Result<bool> {
        let document = self.document();
        let Some(record) = document.world().record(object).filter(|_| self.is_playing()) else { return Ok(false) };
        let value = if space == Space::World { to_local(document.world(), record, name, value)? } else { value };
        let input = Input::Set { object, property: name.into(), value: value.clone() };
        if self.with_scene(|scene| scene.world().contains(object).then(|| scene.input(input))) == Some(None) {
            let op = Op::Set { id: object, name: name.into(), value: Some(value) };
            self.with_session(|session| session.strays.push(op));
        }
        Ok(true)
    }

    pub(super) fn stop_if_over(&self) -> Result {
        if !self.play_state().is_some_and(|state| state.over) {
            return Ok(());
        }
        let test = self.with_session(|session| session.options.test).flatten();
        if let Some((test, verdict)) = test.zip(self.with_scene(|scene| scene.verdict()).flatten()) {
            self.report_verdict(test, &verdict);
            verdict.err().inspect(|failure| self.point_out_failure(test, failure));
        }
        self.stop_play()
    }

    /// Has `run` take logic on, with the systems first if that begins a tick.
    pub(super) fn run_logic(&self, run: fn(&mut Scene)) -> Result {
        let state = self.play_state().ok_or_else(not_playing)?;
        self.require_between_edits("the game cannot run")?;
        self.send_tweaks();
        let has_systems = |session: &mut Session| {
            session.send_controls();
            session.has_systems && !session.scene.as_ref().is_some_and(Scene::is_paused)
        };
        let with_systems = state.stopped_at.is_none() && self.with_session(has_systems) == Some(true);
        let result = if with_systems { self.tick_systems(1.0 / f64::from(TICK_RATE)) } else { Ok(()) };
        let result = result.and_then(|()| {
            self.with_scene(run);
            self.take_outcome()
        });
        result.inspect_err(|_| _ = self.console.report(self.stop_play()))
    }

    /// Takes in all that logic has done since the last call.
    pub(super) fn take_outcome(&self) -> Result {
        self.mirror()?;
        for effect in self.with_scene(Scene::take_effects).unwrap_or_default() {
            if let Err(error) = self.carry_out_effect(&effect) {
                self.with_scene(|scene| scene.report(effect.node, &error.to_string()));
            }
            self.tell_systems(&effect.name, &effect.details, Some(effect.node))?;
        }
        let problems = self.with_scene(Scene::take_problems).unwrap_or_default();
        problems.iter().for_each(|problem| self.console.write(Level::Error, format!("{}: {problem}", self.title())));
        let next = self.with_session(|session| {
            session.problems += problems.len();
            session.next.take()
        });
        next.flatten().map_or(Ok(()), |reference| self.switch_played_scene(&reference))
    }

    fn carry_out_effect(&self, Effect { name, details, .. }: &Effect) -> Result {
        let text = |name| details.entry(name).and_then(Value::as_str).unwrap_or_default();
        let is_test = self.with_session(|session| session.options.test.is_some()) == Some(true);
        match name.as_str() {
            effect::LOG => self.console.write(Level::Info, text("text")),
            effect::CAMERA => {
                let blend = details.entry("blend").and_then(Value::to).unwrap_or_default();
                self.cut_to(details.entry("camera").and_then(Value::to), blend);
            }
            // A test is of one scene, and runs until it has a verdict.
            effect::QUIT | effect::SWITCH_SCENE if is_test => {}
            effect::QUIT => {
                self.console.write(Level::Info, format!("The game has ended. {}", text("text")).trim_end());
                self.with_session(|session| session.quit = true);
            }
            effect::SWITCH_SCENE => drop(self.with_session(|session| session.next = Some(text("scene").into()))),
            effect::REPLAY => {
                let path =
                    self.resolve_asset(text("recording")).ok_or_else(|| Error::refused("it has no recording"))?;
                let controls = read_recording(&path)?.controls();
                self.with_scene(|scene| scene.replay(controls));
            }
            _ => {}
        }
        Ok(())
    }

    /// Makes the fork what the runtime's world is.
    fn mirror(&self) -> Result {
        let mut ops = self.with_session(|session| std::mem::take(&mut session.strays)).unwrap_or_default();
        let (mut stirred, mut written) = (self.play.stirred.borrow_mut(), std::collections::BTreeSet::new());
        self.with_scene(|scene| {
            for happening in scene.take_changes() {
                let (op, change) = match happening {
                    Happening::Created(id) => (
                        scene.world().record(id).map(|one| Op::Create(Box::new(one.clone()))),
                        Some(Change::Created(id)),
                    ),
                    Happening::Removed(id) => (Some(Op::Delete(id)), Some(Change::Deleted(id))),
                    Happening::Set { object: id, property: name, by_logic } => {
                        written.extend((by_logic && self.play.computing.borrow().contains(&id)).then_some((id, name)));
                        let value = scene.world().record(id).map(|record| record.properties.get(&name).cloned());
                        (
                            value.map(|value| Op::Set { id, name, value }),
                            by_logic.then_some(Change::Property(id, Some(name))),
                        )
                    }
                };
                ops.extend(op);
                change.into_iter().for_each(|change| stirred.add(change));
            }
        });
        let outdated = self.sift_computed(&mut ops);
        self.play.mirroring.set(true);
        let result = self.edit(|document| {
            for op in ops {
                // The designer may have deleted its object, or put others inside.
                let (world, mut inside) = (document.world(), Vec::new());
                match &op {
                    Op::Create(record) if record.parent.is_none_or(|parent| world.contains(parent)) => {}
                    Op::Delete(id) if world.contains(*id) => {
                        inside.extend(world.descendants(Some(*id)).map(|one| one.id))
                    }
                    Op::Set { id, .. } if world.contains(*id) => {}
                    _ => continue,
                }
                inside.iter().for_each(|&id| stirred.add(Change::Deleted(id)));
                inside.into_iter().rev().map(Op::Delete).chain([op]).try_for_each(|op| document.overwrite(op))?;
            }
            Ok(())
        });
        drop(stirred);
        self.recompute(outdated, &written);
        self.play.mirroring.set(false);
        result
    }

    /// Whether every model has loaded, or the game is already under way. Colliders are made from them.
    fn is_scenery_ready(&self) -> bool {
        self.with_scene(|scene| scene.ticks()) != Some(0) || !self.is_in_background() || {
            drop(self.stage());
            !self.is_loading_scene_models()
        }
    }
}

/// Reads a recording's file.
pub fn read_recording(path: &std::path::Path) -> Result<Recording> {
    let bytes = crate::files::read_bytes(path)?;
    let text = maquette_codec::text::decode(&bytes).map_err(|error| Error::file(path, error))?;
    text.parse().map_err(|error| Error::file(path, error))
}
