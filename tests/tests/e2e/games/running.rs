//! The Rust crate runs logic as the editor does.

use maquette_game::glam::DVec3;
use maquette_game::pack::{NodeType, Pin};
use maquette_game::{Event, Fault, Game, Input, Setup};
use maquette_tests::{Sandbox, library};
use serde_json::json;

use super::*;

fn run(game: &mut Game, ticks: u64) -> Vec<Event> {
    (0..ticks).for_each(|_| game.tick());
    game.take_events()
}

fn problems(events: &[Event]) -> Vec<&str> {
    events.iter().filter_map(|event| if let Event::Problem(one) = event { Some(&*one.message) } else { None }).collect()
}

fn traced() -> Setup {
    Setup::default().trace(true)
}

#[test]
fn a_full_recording_gives_the_editors_trace_whatever_the_game_does_meanwhile() {
    let sandbox = with_the_vault();
    let mut game = traced().replay_file(&path(&sandbox, RECORDING)).unwrap().open(&path(&sandbox, SOURCE)).unwrap();
    while game.is_replaying() {
        game.input(Input::Key { name: "A".into(), down: true });
        game.move_to(game.player().unwrap(), DVec3::ONE).unwrap();
        game.tick();
    }
    assert!(game.is_over());
    game.move_to(game.player().unwrap(), DVec3::ONE).unwrap();
    let editors = editors_trace(&sandbox, SOURCE, game.scene().time(), &["--inputs", RECORDING]);
    assert_same_trace(&game.take_trace(), &editors);
}

#[test]
fn switching_scene_gives_the_editors_trace_and_starts_the_objects_afresh() {
    let sandbox = Sandbox::default();
    let switch = |to: &str| ("in", json!({"@type": "logic.switch_scene", "scene": {"asset": to}}));
    let sound = ("play", json!({"@type": "logic.sound", "sound": {"asset": "../first/bell.wav"}}));
    sandbox.write("first/a.mq.json", scene(at_the_start(vec![switch("../second/b.mq.json")])));
    sandbox.write("second/b.mq.json", scene(at_the_start(vec![sound, switch("c.mq.json")])));
    sandbox.write("second/c.mq.json", scene(at_the_start(vec![("in", json!({"@type": "logic.quit", "text": "Fin"}))])));
    let mut game = traced().open(&path(&sandbox, "first/a.mq.json")).unwrap();
    let events = run(&mut game, 60);
    assert_eq!(events.iter().filter(|event| **event == Event::Started).count(), 3);
    assert!(game.is_over() && game.level().path().ends_with("second/c.mq.json"));
    let trace = game.take_trace();
    assert!(trace.contains("asset(\"bell.wav\")"), "{trace}");
    assert_same_trace(&trace, &editors_trace(&sandbox, "first/a.mq.json", 1.0, &[]));

    let mut recorded = Setup::default().record(true).open(&path(&sandbox, "first/a.mq.json")).unwrap();
    run(&mut recorded, 60);
    assert!(recorded.is_over() && recorded.level().path().ends_with("first/a.mq.json"));
}

#[test]
fn a_scene_or_recording_that_cannot_be_read_is_a_problem_and_the_game_goes_on() {
    let sandbox = Sandbox::default();
    let switch = ("in", json!({"@type": "logic.switch_scene", "scene": {"asset": "gone.mqb"}}));
    let replay = ("in", json!({"@type": "logic.replay", "recording": {"asset": "bad.mqr"}}));
    sandbox.write("a.mq.json", scene(at_the_start(vec![switch, replay])));
    sandbox.write("bad.mqr", "maquette recording 1\n1 dance\n");
    let mut game = Game::open(&path(&sandbox, "a.mq.json")).unwrap();
    let events = run(&mut game, 5);
    assert!(
        matches!(problems(&events)[..], [a, b] if a.contains("bad.mqr: line 2") && b.contains("gone.mqb: ")),
        "{events:?}"
    );
    assert_eq!(game.scene().ticks(), 5);
}

#[test]
fn the_replay_node_presses_a_recordings_keys_and_leaves_physics_to_the_game() {
    let sandbox = Sandbox::default();
    let replay = ("in", json!({"@type": "logic.replay", "recording": {"asset": "keys.mqr"}}));
    sandbox.write("a.mq.json", scene(at_the_start(vec![replay])));
    sandbox.write("keys.mqr", "\u{feff}maquette recording 1\r\nticks 9\r\n2 press \"W\"\r\n2 remove 1-1\r\n");
    let mut game = Game::open(&path(&sandbox, "a.mq.json")).unwrap();
    run(&mut game, 4);
    assert!(game.scene().is_down("W") && !game.is_recording_in_charge());
    assert!(game.world().contains("1-1".parse().unwrap()));
}

#[test]
fn a_level_with_no_player_start_gets_a_player_whose_writes_are_checked() {
    let mut game = Setup::default().files(|_: &str| Ok(scene(vec![]).into())).open("a").unwrap();
    let player = game.player().unwrap();
    game.move_to(player, DVec3::X).unwrap();
    let moved = Event::Changed { object: player, property: "position".into(), by_logic: false };
    assert_eq!(game.take_events(), [Event::Started, Event::Created(player), moved]);
    assert_eq!(game.move_to(player, DVec3::NAN).unwrap_err().fault, Fault::Refused);
    assert_eq!(game.move_to("9-9".parse().unwrap(), DVec3::X).unwrap_err().fault, Fault::Refused);
    assert_eq!(game.get(player, "position"), Some(DVec3::X));
}

#[test]
#[expect(unsafe_code, reason = "the libraries are the workspace's own")]
fn the_library_that_the_editor_loads_gives_a_game_its_nodes_and_actors() {
    let sandbox = Sandbox::default();
    // A library keeps the tables of whoever starts it first, and other tests start these as the editor.
    let copy =
        |package: &str| sandbox.write(library(package).file_name().unwrap(), std::fs::read(library(package)).unwrap());
    // SAFETY: as above.
    let with = |library| unsafe { traced().seed(7).pack_library(library) };
    let dice = ("roll", json!({"@type": "dungeon.dice"}));
    let douse = ("in", json!({"@type": "logic.send", "message": "douse"}));
    let torch = json!({"@id": "4-1", "@type": "dungeon.torch"});
    sandbox.write("bare.mq.json", scene([at_the_start(vec![dice, douse]), vec![torch]].concat()));
    sandbox.write("maquette.toml", "[plugins]\nbundled = [\"maquette_sample_dungeon\"]\n");
    sandbox.run(["convert", "bare.mq.json", "a.mqb"]).exits(0);

    let mut game = with(copy("maquette-sample-dungeon")).unwrap().open(&path(&sandbox, "a.mqb")).unwrap();
    assert_eq!(problems(&run(&mut game, 6)), [""; 0]);
    assert_eq!(game.get("4-1".parse().unwrap(), "lit"), Some(false));
    assert_same_trace(&game.take_trace(), &editors_trace(&sandbox, "a.mqb", 0.1, &["--seed", "7"]));

    let without = run(&mut Game::open(&path(&sandbox, "a.mqb")).unwrap(), 1);
    assert!(problems(&without)[0].contains("dungeon.dice"), "{without:?}");
    for (library, fault, cause) in [
        (copy("maquette-plugin-json"), Fault::BadPack, "has no node or actor"),
        (copy("maquette-plugin-nodes"), Fault::BadPack, "there is already a node"),
        (sandbox.path("a.mqb"), Fault::BadPack, "it is not a library"),
        (sandbox.path("gone.so"), Fault::Unreadable, "gone.so"),
    ] {
        let error = with(library).err().unwrap();
        assert!(error.fault == fault && error.message.contains(cause), "{error:?}");
    }
}

#[test]
fn a_node_of_the_games_own_runs_and_its_failure_is_a_problem() {
    let node = NodeType::new("game.trip", "Trip").input(Pin::flow("in")).run(|_, _| Err("tripped".into()));
    let level = scene(at_the_start(vec![("in", json!({"@type": "game.trip"}))]));
    let setup = Setup::default().files(move |_: &str| Ok(level.clone().into())).pack([node]).unwrap();
    let events = run(&mut setup.open("a").unwrap(), 2);
    assert!(problems(&events)[0].contains("tripped"), "{events:?}");
}
