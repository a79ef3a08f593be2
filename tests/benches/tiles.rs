//! Times loading and saving the standard tile map beside Tiled, and a paint stroke on it and on a small map.
//!
//! `cargo bench --workspace --bench tiles [-- SIDE]`. Peak memory needs GNU `time`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use maquette_host::{Host, Options, plain_json};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::visual::Projection;
use maquette_stage::View;
use maquette_tests::{Run, Sandbox, program};
use maquette_tiles::{Source, schema};
use serde_json::json;

const SIDE: u32 = 2048;
const SMALL_SIDE: u32 = 64;
/// How much of each layer holds a tile.
const FILLS: [f64; 4] = [1.0, 0.5, 0.1, 0.02];
const RUNS: usize = 5;
const STROKES: u32 = 101;
const GNU_TIME: &str = "/usr/bin/time";

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let side = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(SIDE).max(SMALL_SIDE);
    let sandbox = Sandbox::default();
    image::RgbaImage::from_fn(256, 256, |x, y| [x as u8, y as u8, 128, 255].into()).save(sandbox.path("tiles.png"))?;
    write_map(&sandbox.path("large.tmx"), side)?;
    write_map(&sandbox.path("small.tmx"), SMALL_SIDE)?;

    println!("| {side} × {side} × 4, TMX to TMX | Median | Peak memory |\n|---|---:|---:|");
    let ours = convert(&sandbox, "Maquette", &program(), &["convert", "large.tmx", "ours.tmx"])?;
    if cells_of(&sandbox.read("ours.tmx")) != cells_of(&sandbox.read("large.tmx")) {
        return Err("the cells that were written are not those that were read".into());
    }
    match offscreen(&sandbox, "tiled".as_ref()).arg("--version").output() {
        Ok(version) => {
            let name = String::from_utf8_lossy(&version.stdout);
            let theirs =
                convert(&sandbox, name.trim(), "tiled".as_ref(), &["--export-map", "tmx", "large.tmx", "theirs.tmx"])?;
            println!("| Tiled's over ours | {:.1} | {:.1} |", theirs[0] / ours[0], theirs[1] / ours[1]);
        }
        Err(error) => println!("| Tiled did not run: {error} | | |"),
    }

    println!("\n| A stroke of 16 cells | Edit | Journal | Scenery |\n|---|---:|---:|---:|");
    for (name, side) in [("small.tmx", SMALL_SIDE), ("large.tmx", side)] {
        let [edit, journal, scenery] = stroke(&sandbox, name)?;
        println!("| {side} × {side} | {edit:.2?} | {journal:.2?} | {scenery:.2?} |");
    }
    Ok(())
}

/// Four CSV layers of seeded tiles.
fn write_map(path: &Path, side: u32) -> Outcome<()> {
    let (mut out, mut random) = (BufWriter::new(File::create(path)?), fastrand::Rng::with_seed(1));
    writeln!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{side}" height="{side}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="256" columns="16">
<image source="tiles.png" width="256" height="256"/></tileset>"#
    )?;
    for (layer, fill) in (1..).zip(FILLS) {
        write!(out, r#"<layer id="{layer}" name="layer{layer}" width="{side}" height="{side}"><data encoding="csv">"#)?;
        for at in 0..side * side {
            let tile = if random.f64() < fill { random.u32(1..=256) } else { 0 };
            write!(out, "{}{}{tile}", if at > 0 { "," } else { "" }, if at % side == 0 { "\n" } else { "" })?;
        }
        writeln!(out, "\n</data></layer>")?;
    }
    writeln!(out, "</map>")?;
    Ok(out.flush()?)
}

/// The rows of a file's CSV.
fn cells_of(file: &[u8]) -> Vec<&[u8]> {
    file.split(|&byte| byte == b'\n').filter(|line| line.first().is_some_and(u8::is_ascii_digit)).collect()
}

fn offscreen(sandbox: &Sandbox, program: &Path) -> Command {
    let mut command = sandbox.command(program);
    command.env("QT_QPA_PLATFORM", "offscreen").env("HOME", sandbox.home());
    command
}

/// Prints a row, and gives the median seconds and the peak in MB, which is not a number if it is unknown.
fn convert(sandbox: &Sandbox, name: &str, program: &Path, arguments: &[&str]) -> Outcome<[f64; 2]> {
    let (mut times, mut peak) = (Vec::new(), f64::NAN);
    for _ in 0..RUNS {
        let mut command = offscreen(sandbox, program);
        if cfg!(target_os = "linux") && Path::new(GNU_TIME).exists() {
            command = offscreen(sandbox, GNU_TIME.as_ref());
            command.args(["--format", "%M"]).arg(program);
        }
        let start = Instant::now();
        let run = Run::of(command.args(arguments)).exits(0);
        times.push(start.elapsed());
        peak = run
            .stderr
            .lines()
            .last()
            .and_then(|line| line.parse::<f64>().ok())
            .map_or(peak, |kb| peak.max(kb / 1024.0));
    }
    let seconds = median(times).as_secs_f64();
    println!("| {name} | {seconds:.2} s | {peak:.0} MB |");
    Ok([seconds, peak])
}

/// The medians of painting, of journalling that, and of bringing a view of it up to date.
fn stroke(sandbox: &Sandbox, name: &str) -> Outcome<[Duration; 3]> {
    let host = Host::new(&Options { safeguards: true, ..sandbox.options() })?;
    host.open(&sandbox.path(name))?;
    let layer = host.document().world().all(schema::TILE_LAYER)[0];
    let (position, projection) = (DVec3::new(32.0, -32.0, 10.0), Projection::Orthographic(32.0));
    let view = View { position, rotation: DQuat::IDENTITY, projection, near: 0.1, far: 100.0 };
    let mut times = [const { Vec::new() }; 3];
    for round in 0..STROKES {
        let y = 20 + round % 24;
        let arguments =
            json!({ "layer": layer.to_string(), "cells": [[24, y], [39, y]], "tile": [round % 16, round / 16] });
        let (arguments, start) = (plain_json::from_json(&arguments)?, Instant::now());
        host.run_command("painting.stroke", Some(arguments))?;
        let edited = start.elapsed();
        host.tick()?;
        let journalled = start.elapsed();
        drop(host.stage_for(&view, [1280, 720]));
        let parts = [edited, journalled - edited, start.elapsed() - journalled];
        times.iter_mut().zip(parts).for_each(|(all, part)| all.push(part));
    }
    Ok(times.map(median))
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
