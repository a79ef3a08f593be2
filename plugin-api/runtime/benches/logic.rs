//! `cargo bench -p maquette-runtime`: ticking actors, and simple nodes, on one core.

#![allow(clippy::unwrap_used, reason = "a benchmark's own set-up may panic")]

#[path = "../tests/runtime/level.rs"]
mod level;

use std::process::ExitCode;
use std::time::Instant;

use level::Level;
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, Property, names};
use maquette_runtime::pack::{self, NodeType, Update, Wake};
use maquette_runtime::{Options, Scene};

const COINS: usize = 100_000;
const TICKS: usize = 300;

/// The median seconds of a tick, with taking its changes, of which there must be `changes`.
fn time(scene: &mut Scene, changes: usize) -> f64 {
    let tick = |_| {
        let began = Instant::now();
        scene.tick();
        assert_eq!(scene.take_changes().len(), changes);
        began.elapsed().as_secs_f64()
    };
    let mut seconds: Vec<f64> = (0..TICKS).map(tick).collect();
    assert_eq!(scene.take_problems(), []);
    seconds.sort_by(f64::total_cmp);
    seconds[TICKS / 2]
}

/// Ticks a second, for coins that each write their own rotation on every tick.
fn coin_actors() -> f64 {
    let coin = NodeType::actor("game.coin").input(Property::number("speed", 3.0));
    let coin = coin.run_with(|(object, angle): &mut (Option<Id>, f64), run, wake| match (wake, *object) {
        (Wake::Update(seconds), Some(object)) => {
            *angle = (*angle + run.number("speed") * seconds) % std::f64::consts::TAU;
            run.set(object, names::ROTATION, DQuat::from_rotation_y(*angle))
        }
        _ => {
            *object = Some(run.about().node);
            run.update(Some(Update::default()));
            Ok(())
        }
    });
    let mut level = Level { extra: vec![coin], ..Level::new() };
    for index in 0..COINS {
        level.add(
            "game.coin",
            None,
            with! { name: "Coin", position: DVec3::X * index as f64, rotation: DQuat::IDENTITY },
        );
    }
    1.0 / time(&mut level.start(Options::default()), COINS)
}

/// The same for coins that each have a graph with a Bob block, which writes position and rotation.
fn coin_graphs() -> f64 {
    let mut level = Level::new();
    for index in 0..COINS {
        let coin = level.thing("Coin", [index as f64, 0.0, 0.0]);
        level.begin(pack::names::GRAPH, Some(coin));
        level.node("bob", with! { seconds: 2.0 });
    }
    1.0 / time(&mut level.start(Options::default()), 2 * COINS)
}

/// Nodes a second, in a loop of a thousand: branches, each on a comparison of a product of a sum.
fn simple_nodes() -> f64 {
    let mut level = Level::new();
    let tick = level.node("on_tick", &[]);
    let repeat = level.after(tick, "then", "repeat", with! { times: 100_i64 });
    let mut last = (repeat, "each");
    for _ in 0..250 {
        let (add, times) = (level.node("add", with! { b: 1.0 }), level.node("multiply", with! { b: 2.0 }));
        let (compare, branch) =
            (level.node("compare", with! { test: ">" }), level.after(last.0, last.1, "branch", &[]));
        level.wire(repeat, "index", add, "a");
        level.wire(add, "result", times, "a");
        level.wire(times, "result", compare, "a");
        level.wire(compare, "result", branch, "condition");
        last = (branch, "yes");
    }
    let mut scene = level.start(Options::default());
    let seconds = time(&mut scene, 0);
    assert!(scene.steps() >= 100_000 * TICKS as u64);
    scene.steps() as f64 / TICKS as f64 / seconds
}

fn main() -> ExitCode {
    let (actors, nodes) = (coin_actors(), simple_nodes() / 1e6);
    println!("{COINS} coin actors: {actors:.0} ticks a second (target 60)");
    println!("simple nodes: {nodes:.1} million a second (target 10)");
    println!("{COINS} graphs with a Bob block: {:.0} ticks a second", coin_graphs());
    if actors >= 60.0 && nodes >= 10.0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
