//! Times an edit from the editor's call to the game's hearing of it, with the game running at 60 frames a second.
//!
//! `cargo bench --workspace --bench link [-- OBJECTS...]`. It fails if any edit takes over 100 ms.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use maquette_game::Event;
use maquette_host::{Host, Options, Overwrite};
use maquette_model::glam::DVec3;
use maquette_model::{Id, Space, Value};
use maquette_tests::Sandbox;

const FRAME: Duration = Duration::from_micros(16_667);
const BUDGET: Duration = Duration::from_millis(100);
const ROUNDS: usize = 100;
const NODES: usize = 200;
const DRAGGED: usize = 100;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let given: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!("| Objects | Edit | Median | Worst |\n|---:|---|---:|---:|");
    let sizes = if given.is_empty() { vec![1_000, 100_000] } else { given };
    let worst = sizes.into_iter().map(measure).collect::<Outcome<Vec<_>>>()?.into_iter().max().unwrap_or_default();
    if worst > BUDGET { Err(format!("an edit took {worst:?}").into()) } else { Ok(()) }
}

/// Prints a row for each kind of edit, and gives the worst time.
fn measure(objects: usize) -> Outcome<Duration> {
    let sandbox = Sandbox::default();
    sandbox.stand_in_for_game("");
    let host = Host::new(&Options { trust: true, safeguards: true, ..sandbox.options() })?;
    let graph = host.create("logic.graph", None, &[])?;
    let many = |count, type_id, parent| -> Outcome<Vec<Id>> {
        Ok(host.transact("Build", || (0..count).map(|_| host.create(type_id, parent, &[])).collect())?)
    };
    let (cubes, nodes) = (many(objects.max(DRAGGED), "core.mesh", None)?, many(NODES, "logic.counter", Some(graph))?);
    let level = sandbox.path("level.mq.json");
    host.save(Some(&level), Overwrite::Never).and_then(|()| host.open(&level))?;
    host.run_game(None)?;
    while sandbox.invitation().is_none() {
        std::thread::sleep(FRAME);
    }
    let place = |ids: &[Id], round| host.set(ids, "position", Some(DVec3::splat(round as f64).into()), Space::Local);
    let wire = |round: usize| {
        let (from, to) = (Value::from(nodes[round]), Value::from(nodes[round + 1]));
        let ends = [("from", from), ("from_pin", "changed".into()), ("to", to), ("to_pin", "up".into())];
        host.create("logic.wire", Some(graph), &ends).map(drop)
    };
    let edits: [(&str, &dyn Fn(usize) -> maquette_host::Result); 4] = [
        ("Move one", &|round| place(&cubes[..1], round)),
        ("Move 100", &|round| place(&cubes[..DRAGGED], round)),
        ("Create one", &|_| host.create("core.mesh", None, &[]).map(drop)),
        ("Add a wire to 200 nodes", &wire),
    ];
    let (ask, asked) = mpsc::channel::<()>();
    let (tell, heard) = mpsc::channel();
    std::thread::scope(|scope| {
        let sandbox = &sandbox;
        scope.spawn(move || {
            let Some(mut game) = sandbox.linked_game() else { return };
            while asked.recv_timeout(FRAME) == Err(mpsc::RecvTimeoutError::Timeout) {
                game.tick();
                if game.take_events().iter().any(|event| matches!(event, Event::Created(_) | Event::Changed { .. })) {
                    tell.send(Instant::now()).ok();
                }
            }
        });
        let _keeps_the_game_running = ask;
        let wait = || -> Outcome<Instant> {
            loop {
                host.tick()?;
                match heard.recv_timeout(FRAME) {
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    when => return Ok(when?),
                }
            }
        };
        // The level's own objects come first, and then an edit that shows the link to be up.
        wait()?;
        place(&cubes[..1], ROUNDS + 2)?;
        wait()?;
        let mut worst = Duration::ZERO;
        for (name, edit) in edits {
            let mut times = Vec::new();
            for round in 1..=ROUNDS {
                // So that edits fall all over the game's frame.
                std::thread::sleep(FRAME * (round % 10) as u32 / 10);
                let start = Instant::now();
                edit(round)?;
                times.push(wait()? - start);
            }
            times.sort();
            let [median, most] = [times[ROUNDS / 2], times[ROUNDS - 1]].map(|time| time.as_secs_f64() * 1e3);
            println!("| {objects} | {name} | {median:.0} ms | {most:.0} ms |");
            worst = worst.max(times[ROUNDS - 1]);
        }
        Ok(worst)
    })
}
