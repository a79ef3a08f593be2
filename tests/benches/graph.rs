//! Times the window's frames while a graph of 1,000 nodes is edited: input, plugins, layout and tessellation, but no GL.
//!
//! `cargo bench --workspace --bench graph`.

#![allow(clippy::unwrap_used, reason = "a benchmark's own set-up may panic")]

#[path = "../tests/e2e/window/designer.rs"]
#[allow(dead_code, reason = "it is the tests' driver")]
mod designer;

use std::time::Instant;

use designer::{CTRL, Designer};
use egui::{Key, PointerButton, Pos2, vec2};
use maquette_model::glam::DVec2;
use maquette_model::{Id, Space, Value};

const NODES: usize = 1000;
const FRAMES: usize = 100;

fn main() {
    let mut designer = Designer::with_cubes(&["Gate"]);
    let nodes = build(&designer);
    let chosen = nodes[NODES / 2 + 12];
    designer.host().set(&[chosen], "name", Some("Chosen".into()), Space::Local).unwrap();
    designer.host().run_command("logic.edit", Some(Value::map([("id", chosen.into())]))).unwrap();
    (0..3).for_each(|_| designer.settle());
    let place = |designer: &Designer, id| designer.host().get(id, "at", Space::Local).unwrap();

    println!("| Frame | Median | Worst |\n|---|---:|---:|");
    for (what, watched) in [("dragging one node", chosen), ("dragging all", nodes[0])] {
        let (heading, before) = (designer.rect("Chosen node").center(), place(&designer, watched));
        drag(&mut designer, what, PointerButton::Primary, heading);
        assert_ne!(place(&designer, watched), before);
        designer.press_with(CTRL, Key::A);
    }
    let heading = designer.rect("Chosen node").center();
    drag(&mut designer, "panning, close up", PointerButton::Middle, heading);
    assert_ne!(designer.rect("Chosen node").center(), heading);
    designer.host().select(&[]);
    designer.press(Key::F);
    assert!(designer.controls("Seconds").is_empty(), "the view takes in the whole graph");
    drag(&mut designer, "panning, with all in view", PointerButton::Middle, heading);
}

fn build(designer: &Designer) -> Vec<Id> {
    let host = designer.host();
    let graph = Some(host.create("logic.graph", None, &[]).unwrap());
    let at = |index: usize| DVec2::new((index % 25) as f64 * 240.0, (index / 25) as f64 * 160.0);
    let add = |index| host.create("logic.delay", graph, &[("at", at(index).into())]).unwrap();
    let nodes: Vec<Id> = (0..NODES).map(add).collect();
    for pair in nodes.windows(2) {
        let ends =
            [("from", pair[0].into()), ("from_pin", "then".into()), ("to", pair[1].into()), ("to_pin", "in".into())];
        host.create("logic.wire", graph, &ends).unwrap();
    }
    nodes
}

fn drag(designer: &mut Designer, what: &str, button: PointerButton, from: Pos2) {
    designer.point_at(from);
    designer.button(button, true);
    let frame = |step: usize| {
        let began = Instant::now();
        designer.point_at(from + vec2(0.6, 0.3) * step as f32);
        designer.window.ctx.tessellate(designer.window.output().shapes.clone(), 1.0);
        began.elapsed()
    };
    let mut times: Vec<_> = (1..=FRAMES).map(frame).collect();
    designer.button(button, false);
    designer.settle();
    times.sort();
    println!("| {what} | {:.1?} | {:.1?} |", times[FRAMES / 2], times[FRAMES - 1]);
}
