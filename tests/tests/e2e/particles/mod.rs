//! Particle emitters.

use maquette_model::Value;
use maquette_model::glam::DVec3;
use maquette_particles::Emitter;
use maquette_tests::{Rpc, Sandbox};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};

fn emitter(properties: &[(&str, Value)]) -> Emitter {
    Emitter::read(|name| properties.iter().find(|one| one.0 == name).map(|one| one.1.clone()))
}

fn render(sandbox: &Sandbox, time: &str) -> Vec<u8> {
    sandbox.run(["render", "level.mq.json", "out.png", "--size", "48x48", "--time", time]).exits(0);
    image::open(sandbox.path("out.png")).unwrap().into_rgba8().into_raw()
}

/// Saves a scene in which each verb reaches `target` after so many seconds.
fn direct(editor: &mut Rpc, target: &str, cues: &[(f64, &str)]) {
    let graph = editor.create("logic.graph", "Logic", json!({}));
    let mut add = |type_id: &str, properties: Json| {
        editor.call("create", json!({ "type": type_id, "parent": graph, "properties": properties }))
    };
    let (start, control) = (add("logic.on_start", json!({})), add("particles.control", json!({ "emitter": target })));
    for (seconds, verb) in cues {
        let wait = add("logic.delay", json!({ "seconds": seconds }));
        add("logic.wire", json!({ "from": start, "from_pin": "then", "to": wait, "to_pin": "in" }));
        add("logic.wire", json!({ "from": wait, "from_pin": "then", "to": control, "to_pin": verb }));
    }
    editor.save_as("level.mq.json");
}

#[test]
fn the_seed_and_the_time_decide_every_particle() {
    let at = |seed: i64, time| emitter(&[("seed", seed.into())]).particles(time, DVec3::NEG_Y);
    assert_eq!(at(1, 2.5), at(1, 2.5));
    assert!(at(1, 2.5) != at(2, 2.5) && at(1, 2.5) != at(1, 2.6));
}

#[test]
fn a_stream_is_in_full_flow_from_the_start_and_dies_away_once_stopped() {
    let steady = [("rate", 100.0.into()), ("life", 2.0.into()), ("variety", 0.0.into())];
    let count = |emitter: &Emitter, time| emitter.particles(time, DVec3::NEG_Y).len();
    assert_eq!([0.0, 7.0].map(|time| count(&emitter(&steady), time)), [200; 2]);
    let stopped = Emitter { emitting: false, switches: vec![1.0, 2.0], ..emitter(&steady) };
    assert_eq!(
        [2.0, 3.5, 4.0].map(|time| (count(&stopped, time), stopped.is_active(time))),
        [(100, true), (50, true), (0, false)]
    );
}

#[test]
fn particles_fly_as_thrown_things_do() {
    let thrown = [("spread", 0.0), ("radius", 0.0), ("variety", 0.0), ("drag", 0.0), ("speed", 10.0), ("gravity", 4.0)];
    let thrown = emitter(&thrown.map(|(name, number)| (name, number.into())));
    let burst = Emitter { emitting: false, burst: 1, bursts: vec![3.0], ..thrown };
    assert_eq!(burst.particles(4.0, DVec3::X)[0].position, DVec3::new(2.0, 10.0, 0.0));
    let slowed = Emitter { drag: 1e-5, ..burst };
    assert!(slowed.particles(4.0, DVec3::X)[0].position.abs_diff_eq(DVec3::new(2.0, 10.0, 0.0), 1e-3));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_particle_leaves_the_bounds(
        spread in 0.0..180.0, gravity in -20.0..20.0, drag in 0.0..4.0, variety in 0.0..1.0, tilt in 0.0..3.0_f64,
    ) {
        let (emitter, down) = (Emitter { spread, gravity, drag, variety, ..emitter(&[]) }, DVec3::new(tilt.sin(), -tilt.cos(), 0.0));
        let [least, most] = emitter.bounds(down);
        let particles = emitter.particles(3.0, down);
        prop_assert!(particles.len() > 20 && particles.iter().all(|one| one.position.clamp(least, most) == one.position));
    }
}

#[test]
fn logic_starts_stops_and_bursts_what_render_shows() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let sparks = json!({ "emitting": false, "life": 0.4, "start_size": 1, "end_size": 1 });
    let sparks = editor.create("particles.emitter", "Sparks", sparks);
    direct(&mut editor, &sparks, &[(0.2, "start"), (0.5, "stop"), (1.2, "burst")]);
    let [calm, started, stopped, burst, again] =
        ["0", "0.45", "1.1", "1.35", "1.35"].map(|time| render(&sandbox, time));
    assert!(started != calm && stopped == calm && burst != calm && burst == again);
}

#[test]
fn the_node_says_when_it_is_given_something_else() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let barrel = editor.create("core.mesh", "Barrel", json!({}));
    direct(&mut editor, &barrel, &[(0.0, "start")]);
    let run = sandbox.run(["play", "level.mq.json", "--seconds", "0.2"]).exits(1);
    assert!(run.stderr.contains("Barrel") && run.stderr.contains("is not a particle emitter"), "{}", run.stderr);
}

#[test]
fn particles_are_no_part_of_the_scenes_triangles() {
    let sandbox = Sandbox::default();
    let host = sandbox.host();
    host.run_command("particles.add_fire", None).unwrap();
    let fire = host.document().world().records().next().unwrap().id;
    assert_eq!((host.measure().0, host.triangles_of(fire).len()), (0, 0));
    let view = maquette_stage::View::framing(host.bounds_of(&[fire]).unwrap(), 1.0);
    assert_eq!(host.stage_for(&view, [64; 2]).scenery().patches().len(), 1);
}
