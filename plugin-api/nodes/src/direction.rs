//! Nodes that direct the game: spawner, camera, sound, scenes and the log.

use maquette_model::glam::DVec3;
use maquette_model::{Id, Property, asset};
use maquette_pack::names::effect;
use maquette_pack::{NodeType, Outcome, Pin, Run, Wake};

use crate::pins::*;

pub fn blocks() -> Vec<NodeType> {
    let limit = |name, default| Property::int(name, default).at_least(0.0);
    vec![
        node("spawner", "Spawner", "egg-crack", "Makes copies of an object, at intervals or when asked.")
            .starts()
            .verb("spawn", "Makes one copy now, within the limits")
            .verb("start", "Begins making copies at intervals")
            .verb("stop", "Stops making them")
            .verb("clear", "Removes every copy that it made")
            .setting(Pin::optional("original").help("Any object, such as an instance of a prefab"))
            .input(Pin::optional("place").help("Where copies go. Empty for where the original is"))
            .input(Property::number("scatter", 0.0).at_least(0.0).unit("m").help("How far to the side a copy may be"))
            .input(seconds("every", 2.0).help("The time between copies"))
            .input(limit("most_alive", 5).help("The most copies at once. Zero for no limit"))
            .input(limit("total", 0).help("The most that it ever makes. Zero for no limit"))
            .input(seconds("lifetime", 0.0).help("How long a copy lasts. Zero for ever"))
            .setting(Property::bool("running", true).help("Whether it begins with the scene"))
            .setting(Property::bool("removes_original", true).help("Whether the original is only a pattern"))
            .signal("spawned", "After each copy is made")
            .signal("all_gone", "When the last copy has gone and no more are to come")
            .output(Property::object("copy").help("The newest copy"))
            .output(Property::int("alive", 0).help("How many copies are in the game"))
            .run_with(Spawner::wake),
        node(
            "camera_cut",
            "Camera cut",
            "video-camera",
            "Looks through a camera for a while. The game has to move its view.",
        )
        .verb("cut", "Looks through the camera")
        .verb("back", "Gives the view back to the player")
        .input(Property::object("camera"))
        .input(seconds("seconds", 2.0).help("Zero holds it until Back"))
        .input(seconds("blend", 0.0).help("How long the view takes to get there, and back"))
        .signal("ended", "When the view goes back")
        .run_with(Cut::wake),
        node("sound", "Sound", "speaker-high", "Plays a sound. The game has to make it heard, and may stay silent.")
            .verb("play", "Starts the sound")
            .verb("stop", "Stops what this node started")
            .input(Property::asset("sound", "sound", ""))
            .input(Pin::optional("object").help("Where it comes from. Empty for everywhere"))
            .input(Property::number("volume", 1.0).range(0.0..=1.0))
            .input(
                Property::number("pitch", 1.0).range(0.1..=10.0).help("At 2 it is twice as fast, and an octave higher"),
            )
            .input(flag("looping"))
            .output(Pin::flow("then"))
            .run(sound),
    ]
}

pub fn game() -> Vec<NodeType> {
    vec![
        action("log", "Log", "terminal", "Prints a line in the console, to debug with.")
            .input(Property::text("text", "Here"))
            .does(|run| {
                relay(run, effect::LOG, ["text"]);
                Ok(())
            }),
        action(
            "pause",
            "Pause",
            "pause",
            "Stops time and timers, or lets them go on. Keys, clicks and messages still arrive.",
        )
        .input(Property::bool("paused", true).help("False ends the pause"))
        .does(|run| {
            relay(run, effect::PAUSE, ["paused"]);
            Ok(())
        }),
        node("switch_scene", "Switch scene", "signpost", "Ends this scene and begins another.")
            .input(Pin::flow("in"))
            .input(Property::asset("scene", asset::PREFAB, ""))
            .run(|run, _| {
                chosen(run, "scene")?;
                relay(run, effect::SWITCH_SCENE, ["scene"]);
                Ok(())
            }),
        node("quit", "End game", "flag-checkered", "Ends play, with a last word.")
            .input(Pin::flow("in"))
            .input(text("text"))
            .run(|run, _| {
                relay(run, effect::QUIT, ["text"]);
                Ok(())
            }),
    ]
}

/// Emits an effect whose details are some of the node's inputs.
pub fn relay<const N: usize>(run: &mut Run<'_>, effect: &str, inputs: [&str; N]) {
    let details = inputs.map(|name| (name, run.input(name)));
    run.emit(effect, details);
}

/// Requires an asset input.
pub fn chosen(run: &mut Run<'_>, name: &str) -> Outcome {
    if run.text(name).is_empty() { Err(format!("its `{name}` is empty: choose a file")) } else { Ok(()) }
}

fn sound(run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    if wake == Wake::Flow("stop") {
        run.emit(effect::STOP_SOUND, []);
        return Ok(());
    }
    run.fire("then");
    chosen(run, "sound").map(|()| relay(run, effect::SOUND, ["sound", "volume", "pitch", "looping", "object"]))
}

#[derive(Default)]
struct Cut {
    is_showing: bool,
    round: u32,
}

impl Cut {
    fn wake(&mut self, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
        let camera = match wake {
            Wake::Flow("cut") => Some(run.object("camera")?),
            Wake::Flow(_) if self.is_showing => None,
            Wake::Timer(tag) if tag == self.round => None,
            _ => return Ok(()),
        };
        (self.is_showing, self.round) = (camera.is_some(), self.round.wrapping_add(1));
        let (blend, seconds) = (run.input("blend"), run.number("seconds"));
        run.emit(effect::CAMERA, [("camera", reference(camera)), ("blend", blend)]);
        match camera {
            None => run.fire("ended"),
            Some(_) if seconds > 0.0 => run.after(seconds, self.round),
            Some(_) => {}
        }
        Ok(())
    }
}

#[derive(Default)]
struct Spawner {
    /// Each with the time at which it was made.
    copies: Vec<(Id, f64)>,
    made: i64,
    /// When the next is due, while it runs.
    due: Option<f64>,
}

impl Spawner {
    fn wake(&mut self, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
        let now = run.about().time;
        match wake {
            Wake::Start => {
                let original = run.input("original").to::<Id>().ok_or("its `original` is empty: choose an object")?;
                if run.flag("removes_original") {
                    run.remove(original);
                }
                self.due = run.flag("running").then_some(now);
                run.update(EACH_TICK);
            }
            Wake::Flow("spawn") => return self.spawn(run, now),
            Wake::Flow("clear") => self.copies.iter().for_each(|&(copy, _)| run.remove(copy)),
            Wake::Flow(verb) => self.due = (verb == "start").then_some(now),
            Wake::Update(_) => {
                self.tend(run, now);
                if self.due.is_some_and(|due| now + MOMENT >= due) {
                    self.due = Some(now + run.number("every"));
                    return self.spawn(run, now);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Forgets copies that have gone, and removes those that are too old.
    fn tend(&mut self, run: &mut Run<'_>, now: f64) {
        let (before, lifetime) = (self.copies.len(), run.number("lifetime"));
        self.copies.retain(|&(copy, born)| {
            let is_old = lifetime > 0.0 && now - born + MOMENT >= lifetime;
            if is_old {
                run.remove(copy);
            }
            !is_old && run.exists(copy)
        });
        run.output("alive", self.copies.len() as i64);
        let has_more = self.due.is_some() && !is_reached(run.int("total"), self.made);
        if before > 0 && self.copies.is_empty() && !has_more {
            run.fire("all_gone");
        }
    }

    fn spawn(&mut self, run: &mut Run<'_>, now: f64) -> Outcome {
        if is_reached(run.int("total"), self.made) || is_reached(run.int("most_alive"), self.copies.len() as i64) {
            return Ok(());
        }
        let offset = match run.number("scatter") {
            0.0 => DVec3::ZERO,
            scatter => turn(DVec3::Y, 360.0 * run.random()) * DVec3::X * scatter * run.random().sqrt(),
        };
        if let Some(copy) = crate::objects::spawn(run, offset)? {
            self.copies.push((copy, now));
            self.made += 1;
            run.output("alive", self.copies.len() as i64);
            run.fire("spawned");
        }
        Ok(())
    }
}

fn is_reached(limit: i64, count: i64) -> bool {
    limit > 0 && count >= limit
}
