//! The Play menu.

use maquette_model::glam::DVec2;
use maquette_model::{Arguments, Id, Value, hud};
use maquette_runtime::Scene;

use super::{PlayOptions, not_playing};
use crate::{Command, CommandState, Error, Host, Result};

const MENU: &str = "Play";
const PLAYING: &str = "a scene that is playing";

impl Host {
    pub(crate) fn add_play_commands(&self) {
        let shows = |checked: fn(super::PlayState) -> bool| {
            move |host: &Host| CommandState {
                disabled: !host.is_playing(),
                checked: host.play_state().is_some_and(checked),
            }
        };
        let eject =
            |host: &Host, _: &Value| host.with_session(|one| one.ejected = !one.ejected).ok_or_else(not_playing);
        let mut play = Command::new("play.start", "Play", |host, arguments| match host.is_playing() {
            true if host.is_in_background() => host.stop_play(),
            _ => host.start_play(options(host, arguments)?),
        })
        .taking(&["seed"]);
        play.toolbar = true;
        let from_eye = |host: &Host, arguments: &Value| {
            host.start_play(PlayOptions { from_eye: true, ..options(host, arguments)? })
        };
        let commands = [
            play.listed(MENU, "start", "play", "F5")
                .with_help("Plays a copy of the scene from its player start, or stops")
                .with_state(|host| CommandState { disabled: false, checked: host.is_playing() }),
            Command::new("play.from_here", "Play from here", from_eye)
                .taking(&["seed"])
                .listed(MENU, "start", "map-pin", "Shift+F5")
                .with_help("Plays from the ground under the camera"),
            Command::new("play.pause", "Pause or resume", pause)
                .listed(MENU, "control", "pause", "F6")
                .with_state(shows(|state| state.paused))
                .needing(PLAYING),
            Command::new("play.step", "Step", step)
                .taking(&["ticks"])
                .listed(MENU, "control", "skip-forward", "F7")
                .with_help("Runs one tick, or one node after a breakpoint")
                .enabled_if(Host::is_playing)
                .needing(PLAYING),
            Command::new("play.eject", "Look around while playing", eject)
                .listed(MENU, "control", "binoculars", "F8")
                .with_help("Shows the running game in the editor's viewports, to select and change things")
                .with_state(shows(|state| state.ejected))
                .needing(PLAYING),
            Command::new("play.stop", "Stop playing", |host, _| host.stop_play())
                .with_help("Drops the running game. The scene is as you left it")
                .listed(MENU, "control", "stop", "")
                .enabled_if(Host::is_playing)
                .needing(PLAYING),
            Command::new("play.keep", "Keep changes", |host, _| host.keep_tweaks())
                .listed(MENU, "keep", "push-pin", "")
                .with_help("Brings what you changed while playing into the scene, during play or after it")
                .enabled_if(Host::has_tweaks)
                .needing("a change that was made while playing"),
            Command::new("play.keep_poses", "Keep the selection's poses", |host, _| host.keep_poses())
                .listed(MENU, "keep", "anchor", "")
                .with_help("Moves the selected objects in the scene to where the game has put them")
                .enabled_if(|host| host.is_playing() && !host.document().selection().is_empty())
                .needing("a selection while playing"),
            Command::new("play.record", "Record a play-through", record)
                .taking(&["seed"])
                .listed(MENU, "tests", "record", "Ctrl+F5")
                .with_help("Plays, and makes a level test of what you do"),
            Command::new("play.test", "Run level tests", test)
                .taking(&["id"])
                .listed(MENU, "tests", "test-tube", "Ctrl+T")
                .with_help(
                    "Runs each of the scene's level tests as fast as it can, and shows where the first one fails",
                ),
            Command::new("play.watch_test", "Watch the selected level test", watch)
                .taking(&["id", "seed"])
                .listed(MENU, "tests", "eye", "")
                .with_help("Plays a level test in the viewport, where breakpoints stop it"),
            Command::new("play.key", "Press a key in the game", key)
                .taking(&["key", "down"])
                .with_help("Takes `key` and `down`")
                .needing_arguments(),
            Command::new("play.point", "Move the pointer in the game", point)
                .taking(&["x", "y", "wheel"])
                .with_help("Takes `x` and `y` on a screen of 1280 by 720, and `wheel`")
                .needing_arguments(),
        ];
        commands.into_iter().for_each(|command| self.add_command(command));
    }
}

fn options(host: &Host, arguments: &Value) -> Result<PlayOptions> {
    let seed = Arguments::of(arguments).optional::<i64>("seed")?.unwrap_or_default() as u64;
    Ok(PlayOptions { seed, watched: host.is_in_background(), ..PlayOptions::default() })
}

fn pause(host: &Host, _: &Value) -> Result {
    let state = host.play_state().ok_or_else(not_playing)?;
    host.with_session(|session| session.paused = !state.paused);
    if state.stopped_at.is_some() { host.run_logic(Scene::resume) } else { Ok(()) }
}

/// The argument `ticks` asks for more than one.
fn step(host: &Host, arguments: &Value) -> Result {
    let ticks = Arguments::of(arguments).optional::<i64>("ticks")?.unwrap_or(1);
    host.with_session(|session| session.paused = true).ok_or_else(not_playing)?;
    if host.play_state().is_some_and(|state| state.stopped_at.is_some()) {
        return host.run_logic(Scene::step);
    }
    for _ in 0..ticks {
        if !host.play_state().is_some_and(|state| state.stopped_at.is_none() && !state.over) {
            break;
        }
        host.tick_play()?;
    }
    host.stop_if_over()
}

fn key(host: &Host, arguments: &Value) -> Result {
    let arguments = Arguments::of(arguments);
    let (key, down) = (arguments.required_text("key")?, arguments.optional("down")?.unwrap_or(true));
    host.play_state().ok_or_else(not_playing)?;
    host.press_in_play(key, down);
    Ok(())
}

/// `x` and `y` are on a screen of 1280 by 720, and `wheel` turns that too.
fn point(host: &Host, arguments: &Value) -> Result {
    let arguments = Arguments::of(arguments);
    let at = DVec2::new(arguments.required("x")?, arguments.required("y")?);
    let wheel = arguments.optional("wheel")?.unwrap_or_default();
    host.play_state().ok_or_else(not_playing)?;
    host.point_in_play(Some(at), hud::screen(0.0).x);
    host.scroll_in_play(wheel);
    Ok(())
}

fn record(host: &Host, arguments: &Value) -> Result {
    host.path().ok_or_else(|| Error::refused("save the scene first, so that the recording has somewhere to go"))?;
    host.start_play(PlayOptions { record: true, ..options(host, arguments)? })
}

/// Every test, or the one that the argument `id` names.
fn test(host: &Host, arguments: &Value) -> Result {
    let mut tests = host.level_tests();
    if let Some(id) = Arguments::of(arguments).optional::<Id>("id")? {
        let named = Some(id).filter(|id| tests.contains(id));
        tests = vec![named.ok_or_else(|| Error::refused("`id` must name a level test"))?];
    }
    host.start_level_tests(tests)
}

/// The test that the argument `id` names, or that the selection is or is inside, or else the first.
fn watch(host: &Host, arguments: &Value) -> Result {
    let (tests, subject) =
        (host.level_tests(), Arguments::of(arguments).optional("id")?.or(host.selection().last().copied()));
    let around = host.document().world().lineage(subject).map(|one| one.id).find(|id| tests.contains(id));
    let test = around.or(tests.first().copied()).ok_or_else(|| Error::refused("this scene has no level test"))?;
    host.start_play(PlayOptions { test: Some(test), ..options(host, arguments)? })
}
