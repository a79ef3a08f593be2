//! Times the strategy sample in the editor's play mode, with two armies that march at each other and fight.
//!
//! `cargo bench --workspace --bench skirmish [-- UNITS]`. A tick of the battle is two of logic. It fails unless 99 in
//! 100 take under a thirtieth of a second, with listing a frame's models and HUD but not drawing them.

use std::time::{Duration, Instant};

use maquette_host::PlayOptions;
use maquette_model::glam::DVec3;
use maquette_model::{Id, Space, Value};
use maquette_tests::{Sandbox, workspace};

const BUDGET: Duration = Duration::from_micros(33_333);
const SECONDS: usize = 30;
const KINDS: [&str; 5] = ["swordsman", "swordsman", "swordsman", "archer", "magician"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let count = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1000_usize);
    let (sandbox, project) = (Sandbox::default(), workspace().join("samples/skirmish"));
    for folder in ["data", "models", "portraits"] {
        for entry in std::fs::read_dir(project.join(folder))? {
            let entry = entry?;
            sandbox.write(std::path::Path::new(folder).join(entry.file_name()), std::fs::read(entry.path())?);
        }
    }
    sandbox.write("maquette.toml", std::fs::read(project.join("maquette.toml"))?);
    // So tough that all of them are still fighting at the end.
    let units = String::from_utf8(sandbox.read("data/units.toml"))?;
    sandbox.write("data/units.toml", units.replace("health = ", "health = 50"));
    let (host, path) = (sandbox.host(), sandbox.path("battle.mq.json"));
    host.save(Some(&path), maquette_host::Overwrite::Never).and_then(|()| host.open(&path))?;

    host.create("skirmish.field", None, &[("size", 160_i64.into())])?;
    host.create("skirmish.start", None, &[])?;
    for x in -4..=4 {
        host.create("skirmish.obstacle", None, &[("position", (DVec3::X * f64::from(x) * 16.0).into())])?;
    }
    let unit = |at: usize| {
        let (team, side) = [("blue", 1.0), ("red", -1.0)][at % 2];
        let (file, rank) = (at / 2 % 100, at / 200);
        let position = DVec3::new(file as f64 * 1.4 - 70.0, 0.0, side * (16.0 + rank as f64 * 1.4));
        let march = Value::list([position * DVec3::new(1.0, 1.0, -1.0)]);
        let values =
            [("kind", KINDS[rank % 5].into()), ("team", team.into()), ("position", position.into()), ("patrol", march)];
        host.create("skirmish.unit", None, &values)
    };
    let units: Vec<Id> = host.transact("Muster", || (0..count).map(unit).collect())?;

    host.start_play(PlayOptions::default())?;
    let (mut ticks, mut wholes) = (Vec::new(), Vec::new());
    for _ in 0..SECONDS * 30 {
        let began = Instant::now();
        host.tick_play().and_then(|()| host.tick_play())?;
        ticks.push(began.elapsed());
        drop(host.stage_for(&host.play_view().ok_or("there is no camera")?, [1280, 720]));
        host.hud();
        wholes.push(began.elapsed());
    }
    let state = |&id: &Id| host.get(id, "state", Space::Local).ok().flatten();
    let doing = |name: &str| units.iter().filter(|id| state(id) == Some(name.into())).count();
    let (striking, moving) = (doing("strike"), doing("chase") + doing("walk"));
    println!("{count} units. After {SECONDS} s, {striking} are striking and {moving} are moving.\n");
    println!("| A tick of the battle | Median | 99th percentile | Worst |\n|---|---:|---:|---:|");
    let [_, slow] = [("In play mode", ticks), ("With a frame listed", wholes)].map(|(name, mut times)| {
        times.sort();
        let [median, slow, worst] = [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
        println!("| {name} | {median:.1?} | {slow:.1?} | {worst:.1?} |");
        slow
    });
    match () {
        () if striking < count / 4 || striking + moving < count * 9 / 10 => Err("the armies are not fighting".into()),
        () if slow > BUDGET => Err(format!("one tick in 100 takes {slow:?}").into()),
        () => Ok(()),
    }
}
