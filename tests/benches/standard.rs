//! Times the standard scene through the real plugin libraries, with the crash journal and backups on.
//!
//! `cargo bench --workspace --bench standard [-- OBJECTS...]`. `docs/performance.md` has the method and the figures.

use std::time::Instant;

use maquette_document::Document;
use maquette_host::{Host, Options, Overwrite, Result};
use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::visual::Projection;
use maquette_model::{Id, Space, Value};
use maquette_render::{Headless, Renderer, Style};
use maquette_stage::View;
use maquette_tests::{Sandbox, library};
use serde_json::json;

const GROUP: usize = 100;
const FRAME: [u32; 2] = [1280, 720];

type Figures = Vec<(String, String)>;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let given: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let sizes = if given.is_empty() { vec![1_000, 10_000, 100_000] } else { given };
    let columns: Vec<Figures> = sizes.iter().map(|&objects| measure(objects)).collect::<Result<_, _>>()?;
    println!("| Objects | {} |", sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(" | "));
    println!("|---|{}", "---:|".repeat(sizes.len()));
    for (row, (name, _)) in columns[0].iter().enumerate() {
        println!(
            "| {name} | {} |",
            columns.iter().map(|column| column[row].1.as_str()).collect::<Vec<_>>().join(" | ")
        );
    }
    Ok(())
}

fn measure(objects: usize) -> Result<Figures, Box<dyn std::error::Error>> {
    let sandbox = Sandbox::default();
    let host = Host::new(&Options {
        safeguards: true,
        libraries: vec![library("maquette-test-plugin")],
        ..sandbox.options()
    })?;
    let mut figures = Figures::new();
    build(&host, objects)?;
    host.save(Some(&sandbox.path("first.mqb")), Overwrite::Never)?;
    for (format, name) in [("text", "scene.mq.json"), ("binary", "scene.mqb"), ("XML", "scene.mq.xml")] {
        let path = sandbox.path(name);
        let save = median(5, |_| host.save(Some(&path), Overwrite::Never))?;
        let load = median_after(5, || host.new_scene(), |_| host.open(&path))?;
        assert_eq!(host.document().world().len(), objects + objects / GROUP + 1);
        figures.push((format!("save {format}"), duration(save)));
        figures.push((format!("load {format}"), duration(load)));
        figures.push((format!("{format} file"), format!("{:.1} MB", std::fs::metadata(&path)?.len() as f64 / 1e6)));
        figures.push((format!("memory after loading {format}, and its peak"), memory(&sandbox, name)));
    }
    let path = sandbox.path("scene.mqb");
    let prepare = median_after(
        3,
        || host.open(&path),
        |_| {
            assert_eq!(host.stage().triangles(), objects as u64 * 12);
            Ok(())
        },
    )?;
    figures.push(("preparing a loaded scene to draw".into(), duration(prepare)));
    figures.push(("frame".into(), duration(frame(&host, objects)?)));

    let is_prop = |record: &&maquette_model::Record| record.parent.is_some();
    let props: Vec<Id> = host.document().world().descendants(None).filter(is_prop).map(|record| record.id).collect();
    let spread = |run: usize| props[run * 7919 % props.len()];

    let get = {
        host.select(&(0..100).map(spread).collect::<Vec<_>>());
        median(5, |_| host.run_command("test.get_often", Some(Value::map([("times", 10_000_i64.into())]))))? / 1e6
    };
    // The test plugin listens and logs, which is no part of an edit.
    host.run_command("plugin.unload", Some(Value::map([("id", "test".into())])))?;
    host.select(&[]);
    let shown = |host: &Host| host.tick().map(|_| drop(host.stage()));
    shown(&host)?;
    let edit = median(201, |run| {
        host.set(&[spread(run)], "position", Some(DVec3::new(1.0, 3.0, run as f64 / 100.0).into()), Space::Local)?;
        shown(&host)
    })?;
    let undo = median(201, |_| {
        assert!(host.edit(Document::undo));
        shown(&host)
    })?;
    let pick = median(201, |run| {
        let target = host.document().world().world_from_local(Some(spread(run))).translation;
        let (view, size) = (overhead(objects, 0), DVec2::new(FRAME[0].into(), FRAME[1].into()));
        assert!(
            view.project(target, size).and_then(|point| host.stage().pick(view.ray(point, size), &|_| true)).is_some()
        );
        Ok(())
    })?;
    let times = [("one edit", edit), ("its undo", undo), ("one pick", pick), ("a get through the ABI", get)];
    figures.extend(times.map(|(name, seconds)| (name.into(), duration(seconds))));
    Ok(figures)
}

fn groups_a_side(objects: usize) -> usize {
    (objects as f64 / GROUP as f64).sqrt().ceil() as usize
}

/// Cubes of eight sizes in groups of a hundred, each with a name, a pose and two custom properties, under one sun.
fn build(host: &Host, objects: usize) -> Result {
    let sun = [("kind", "directional".into()), ("intensity", 1.0.into()), ("shadows", false.into())];
    host.create("core.light", None, &sun)?;
    let side = groups_a_side(objects);
    for group in 0..objects / GROUP {
        let position = DVec3::new((group % side) as f64, 0.0, (group / side) as f64) * 20.0;
        let parent = host.create(
            "core.group",
            None,
            &[("name", format!("group{group}").into()), ("position", position.into())],
        )?;
        for (place, index) in (group * GROUP..(group + 1) * GROUP).enumerate() {
            let position = DVec3::new((place % 10 * 2) as f64, (index % 7) as f64 * 0.37, (place / 10 * 2) as f64);
            let properties = [
                ("name", format!("prop{index}").into()),
                ("position", position.into()),
                ("rotation", DQuat::from_rotation_y(index as f64 * 0.1).into()),
                ("scale", DVec3::splat(0.5 + (index % 8) as f64 * 0.1).into()),
                ("health", (index as i64 % 100).into()),
                ("tag", format!("tag{}", index % 16).into()),
            ];
            host.create("core.mesh", Some(parent), &properties)?;
        }
    }
    Ok(())
}

/// Looks straight down on the whole scene, turning a little on each frame.
fn overhead(objects: usize, frame: usize) -> View {
    let extent = groups_a_side(objects) as f64 * 20.0;
    View {
        position: DVec3::new(extent / 2.0, extent, extent / 2.0),
        rotation: DQuat::from_rotation_y(frame as f64 * 0.001) * DQuat::from_rotation_x(-std::f64::consts::FRAC_PI_2),
        projection: Projection::Perspective(70_f64.to_radians()),
        near: 0.05,
        far: extent * 4.0,
    }
}

/// As the viewport draws while the camera moves: with the grid, and without anti-aliasing.
fn frame(host: &Host, objects: usize) -> Result<f64, Box<dyn std::error::Error>> {
    let headless = Headless::new()?;
    let mut renderer = Renderer::new(headless.gl())?;
    let (mut canvas, style) = (renderer.canvas()?, Style { antialias: false, ..Style::EDITOR });
    let mut draw = |number: usize| {
        let drawn = renderer.draw(&mut canvas, &host.stage(), &overhead(objects, number), FRAME, &style);
        renderer.finish();
        drawn.map(|drew| assert!(drew)).map_err(maquette_host::Error::refused)
    };
    (0..3).try_for_each(&mut draw)?;
    Ok(median(11, |run| draw(run + 3))?)
}

/// The resident memory of `maquette rpc` with the scene open, where the system can say.
fn memory(sandbox: &Sandbox, name: &str) -> String {
    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "path": name }));
    // An edit waits for the journal's copy of the scene, so that its cost is counted.
    editor.call("create", json!({ "type": "core.group" }));
    let status = std::fs::read_to_string(format!("/proc/{}/status", editor.child.id())).unwrap_or_default();
    let megabytes = |field: &str| {
        let kibibytes =
            status.lines().find_map(|line| line.strip_prefix(field)?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
        kibibytes.map_or("?".into(), |kibibytes| format!("{:.0}", kibibytes * 1024.0 / 1e6))
    };
    format!("{} MB, {} MB", megabytes("VmRSS:"), megabytes("VmHWM:"))
}

fn median(runs: usize, work: impl FnMut(usize) -> Result) -> Result<f64> {
    median_after(runs, || Ok(()), work)
}

/// In seconds. `prepare` runs before each run, off the clock.
fn median_after(runs: usize, prepare: impl Fn() -> Result, mut work: impl FnMut(usize) -> Result) -> Result<f64> {
    let mut times = Vec::new();
    for run in 0..runs {
        prepare()?;
        let start = Instant::now();
        work(run)?;
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok(times[runs / 2])
}

fn duration(seconds: f64) -> String {
    let (scale, unit) =
        [(1e3, "ms"), (1e6, "µs")].into_iter().find(|(scale, _)| seconds * scale >= 1.0).unwrap_or((1e9, "ns"));
    let amount = seconds * scale;
    format!("{amount:.*} {unit}", usize::from(amount < 10.0))
}
