//! Clips in play mode and in a game: logic, markers and the player's figure.

use std::collections::BTreeSet;

use maquette_game::{Event, Game, Setup};
use maquette_host::PlayOptions;
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, Value};
use maquette_skeleton::player;
use maquette_tests::workspace;

use super::models::*;

/// Nodes in a graph at the root.
struct Graph<'a>(&'a Studio, Id);

impl<'a> Graph<'a> {
    fn new(studio: &'a Studio) -> Self {
        Self(studio, studio.host.create("logic.graph", None, &[]).unwrap())
    }

    fn node(&self, type_id: &str, properties: &[(&str, Value)]) -> Id {
        self.0.host.create(type_id, Some(self.1), properties).unwrap()
    }

    /// A node that flow comes to, by `in`, from an output of another.
    fn after(&self, (from, pin): (Id, &str), type_id: &str, properties: &[(&str, Value)]) -> Id {
        let node = self.node(type_id, properties);
        self.node(
            "logic.wire",
            &[("from", from.into()), ("from_pin", pin.into()), ("to", node.into()), ("to_pin", "in".into())],
        );
        node
    }

    fn at(&self, seconds: f64, type_id: &str, properties: &[(&str, Value)]) -> Id {
        let timer = self.node("logic.timer", &[("seconds", seconds.into()), ("repeats", false.into())]);
        self.after((timer, "then"), type_id, properties)
    }

    /// A variable that counts how often an output fires.
    fn count(&self, output: (Id, &str)) -> Id {
        let variable = self.node("logic.variable", &[("value", 0.0.into())]);
        self.after(output, "logic.add_to_variable", &[("variable", variable.into()), ("amount", 1.0.into())]);
        variable
    }
}

fn holding(poses: &[(&str, f32)]) -> Arm {
    poses.iter().fold(Arm::new(), |arm, &(name, x)| arm.slide(name, 0.5, x, x))
}

#[test]
fn logic_cross_fades_to_a_clip_which_hands_over_and_then_stops_it() {
    let (studio, arm) = Studio::with(&holding(&[("idle", 0.0), ("draw", 4.0), ("guard", 8.0)]), "");
    let graph = Graph::new(&studio);
    let inputs = [("object", arm.into()), ("clip", "draw".into()), ("then_loop", "guard".into()), ("fade", 0.4.into())];
    let ends = graph.count((graph.at(1.0, "animation.play", &inputs), "ended"));
    graph.at(3.0, "animation.stop", &inputs[..1]);
    for (seconds, reach, ended) in
        [(1.0, 0.0, 0.0), (0.1, 1.0, 0.0), (0.35, 4.0, 0.0), (0.25, 6.0, 1.0), (1.2, 8.0, 1.0), (0.5, 0.0, 1.0)]
    {
        studio.play(seconds);
        assert_near(studio.reach(arm), reach);
        assert_eq!(studio.get(ends, "value"), ended.into());
    }
    assert_eq!(studio.complaints(), "");
}

#[test]
fn speed_and_pause_take_effect_as_the_game_runs() {
    let (studio, arm) = Studio::with(&Arm::new().slide("slide", 10.0, 0.0, 10.0), "");
    studio.set(arm, player::SPEED, 2.0);
    Graph::new(&studio).at(
        1.0,
        "logic.set_property",
        &[("object", arm.into()), ("property", player::PAUSED.into()), ("value", true.into())],
    );
    studio.play(2.0);
    assert_near(studio.reach(arm), 2.0);
    studio.set(arm, player::PAUSED, false);
    studio.set(arm, player::SPEED, 0.5);
    studio.play(61.0 / 60.0);
    assert_near(studio.reach(arm), 2.5);
}

#[test]
fn a_game_hears_the_same_markers_on_the_same_ticks_as_the_editor() {
    // The blink is shorter than a tick, so each tick passes its marker more than once.
    let sheet = "fps,600\nidle,0,300,t\nidle,300,420,t\nblink,0,4,t\nmarker,idle,breath,0\nmarker,blink,flick,0.005\n\
                 clip,swing,All,f\nmarker,swing,hit,0.4\nmarker,swing,done,1";
    let (studio, arm) = Studio::with(&Arm::new().slide("All", 1.0, 0.0, 1.0), sheet);
    let (graph, eye) = (Graph::new(&studio), studio.animated("arm.gltf", None));
    studio.set(eye, player::CLIP, "blink");
    graph.at(1.0, "animation.play", &[("object", arm.into()), ("clip", "swing".into()), ("then_loop", "idle".into())]);
    let listen = |object: Id, marker: &str| {
        graph
            .count((graph.node("animation.on_marker", &[("object", object.into()), ("marker", marker.into())]), "then"))
    };
    let counts = [listen(arm, "hit"), listen(arm, "done"), listen(eye, "")];
    studio.save();
    studio.host.start_play(PlayOptions { trace: true, ..PlayOptions::default() }).unwrap();
    studio.play(4.0);
    assert_eq!(counts.map(|count| studio.get(count, "value")), [1.0, 1.0, 600.0].map(Value::from));
    let mut game = Setup::default().trace(true).open(studio.sandbox.path(LEVEL).to_str().unwrap()).unwrap();
    (0..240).for_each(|_| game.tick());
    let trace = game.take_trace();
    assert!(
        trace.contains(r#"message "breath" "idle"#)
            && trace.lines().any(|line| line.starts_with(r#"84 message "hit""#))
    );
    assert_eq!(trace, studio.host.take_trace());
}

#[test]
fn variants_are_chosen_at_random_and_repeat_from_the_seed() {
    let (studio, arm) = Studio::with(&Arm::new().slide("All", 1.0, 0.0, 1.0), "idle,0,3,t\nidle,9,12,t\nidle,18,21,t");
    studio.save();
    let run = |seed| {
        let mut game = Setup::default().seed(seed).open(studio.sandbox.path(LEVEL).to_str().unwrap()).unwrap();
        let playing =
            |game: &mut Game| (game.tick(), game.value(arm, player::PLAYING).unwrap().as_str().unwrap().to_owned()).1;
        (0..120).map(|_| playing(&mut game)).collect::<Vec<_>>()
    };
    assert!(run(1) == run(1) && run(1) != run(2));
    assert_eq!(run(1).into_iter().collect::<BTreeSet<_>>(), ["idle0", "idle1", "idle2"].map(String::from).into());
}

#[test]
fn mistakes_are_told_in_the_editor_and_in_a_game() {
    let (studio, arm) = Studio::with(&holding(&[("idle", 0.0)]), "idle,one,two");
    studio.set(arm, player::CLIP, "dance");
    Graph::new(&studio).at(0.1, "animation.play", &[("object", studio.mesh("builtin:cube", None).into())]);
    let expected = [
        "arm.anim, line 1: it should be",
        r#"there is no clip called "dance". There are: idle"#,
        "add the Animation component",
    ];
    let checked = studio.complaints();
    assert!(expected[..2].iter().all(|one| checked.contains(one)), "{checked}");
    studio.save();
    let mut game = Game::open(studio.sandbox.path(LEVEL).to_str().unwrap()).unwrap();
    (0..30).for_each(|_| game.tick());
    let problems: Vec<_> = game
        .take_events()
        .into_iter()
        .filter_map(|event| if let Event::Problem(one) = event { Some(one.message) } else { None })
        .collect();
    assert!(
        problems.len() == 3 && problems.iter().zip(expected).all(|(told, cause)| told.contains(cause)),
        "{problems:?}"
    );
}

#[test]
fn the_players_figure_runs_strafes_jumps_and_goes_on_after_a_swing() {
    let studio = Studio::new();
    maquette_figure::files().into_iter().for_each(|(name, bytes)| drop(studio.sandbox.write(name, bytes)));
    let floor = studio.mesh("builtin:cube", None);
    studio.set(floor, "position", DVec3::Y * -0.5);
    studio.set(floor, "scale", DVec3::new(80.0, 1.0, 80.0));
    let start = [
        ("view", "third person".into()),
        ("facing", "camera".into()),
        ("rotation", DQuat::from_rotation_y(2.0).into()),
    ];
    let figure = studio.animated("knight.glb", Some(studio.host.create("physics.player", None, &start).unwrap()));
    studio.set(figure, player::LOCOMOTION, true);
    let graph = Graph::new(&studio);
    graph.after(
        (graph.node("logic.on_key", &[]), "then"),
        "animation.play",
        &[("object", figure.into()), ("clip", "swing".into())],
    );
    studio.play(0.5);
    let clips_while = |held: &str, tapped: &str, ticks| {
        let mut clips: Vec<String> = Vec::new();
        for tick in 0..ticks {
            [(held, 0, true), (tapped, 20, true), (tapped, 22, false)]
                .iter()
                .filter(|key| key.1 == tick)
                .for_each(|key| studio.host.press_in_play(key.0, key.2));
            studio.host.tick_play().unwrap();
            clips.extend((tick >= 15).then(|| studio.get(figure, player::PLAYING).as_str().unwrap().to_owned()));
        }
        studio.host.press_in_play(held, false);
        studio.play(0.5);
        clips.dedup();
        clips.join(", ")
    };
    assert_eq!(["W", "S", "A", "D"].map(|key| clips_while(key, "X", 30)), ["run", "back", "strafeL", "strafeL"]);
    assert_eq!(clips_while("W", "Space", 120), "run, jump, fall, land, run");
    assert_eq!(clips_while("Y", "Space", 120), "root, standing jump, fall, land, root");
    assert_eq!(clips_while("W", "F", 90), "run, swing, run");
    assert_eq!(studio.complaints(), "");
}

#[test]
fn what_logic_moves_walks_by_how_far_it_has_gone() {
    let (studio, arm) = Studio::with(&holding(&[("root", 0.0), ("run", 0.0), ("back", 0.0)]), "");
    studio.set(arm, player::LOCOMOTION, true);
    studio.set(arm, "rotation", DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2));
    studio.play(0.1);
    for (x, clip) in [(-0.1, "run"), (-0.1, "root"), (0.0, "back")] {
        studio.set(arm, "position", DVec3::X * x);
        studio.host.tick_play().unwrap();
        assert_eq!(studio.get(arm, player::PLAYING), clip.into());
    }
}

#[test]
fn the_samples_characters_are_what_the_generator_makes() {
    let folders =
        std::fs::read_dir(workspace().join("samples")).unwrap().map(|entry| entry.unwrap().path().join("models"));
    let (files, mut copies) = (maquette_figure::files(), 0);
    for (folder, (name, bytes)) in folders.flat_map(|folder| files.iter().map(move |file| (folder.clone(), file))) {
        // A sample may add to a `.anim` file.
        let Some(found) = std::fs::read(folder.join(name)).ok().filter(|_| name.ends_with(".glb")) else { continue };
        assert!(
            found == *bytes,
            "{name} is stale. Run: cargo run -p maquette-figure --example generate -- {}",
            folder.display()
        );
        copies += 1;
    }
    assert!(copies > 0, "no sample has the character");
}

#[test]
fn a_paused_character_neither_changes_its_clip_nor_fires_markers() {
    let sheet = "marker,run,step,0\nmarker,wave,hello,0";
    let (studio, arm) = Studio::with(&holding(&[("root", 0.0), ("run", 4.0), ("wave", 8.0)]), sheet);
    studio.set(arm, player::LOCOMOTION, true);
    studio.set(arm, player::FADE, 0.0);
    let graph = Graph::new(&studio);
    let heard = graph.count((graph.node("animation.on_marker", &[("object", arm.into())]), "then"));
    graph.at(1.0, "animation.play", &[("object", arm.into()), ("clip", "wave".into()), ("mode", "once".into())]);
    studio.play(0.1);
    studio.set(arm, player::PAUSED, true);
    studio.set(arm, "velocity", DVec3::NEG_Z);
    studio.play(0.4);
    assert_near(studio.reach(arm), 0.0);
    studio.play(1.0);
    assert_eq!(studio.get(heard, "value"), 0.0.into());
    studio.set(arm, player::PAUSED, false);
    studio.play(0.1);
    assert_eq!(studio.get(heard, "value"), 1.0.into());
}

#[test]
fn on_marker_spells_names_as_freely_as_play_clip() {
    let (studio, arm) = Studio::with(&holding(&[("Heavy_Swing", 0.0)]), "marker,heavy swing,Hit_Left,0.2");
    let graph = Graph::new(&studio);
    let settings = [("object", arm.into()), ("clip", "heavy swing".into()), ("marker", "hit left".into())];
    let heard = graph.count((graph.node("animation.on_marker", &settings), "then"));
    studio.play(0.4);
    assert_eq!(studio.get(heard, "value"), 1.0.into());
}
