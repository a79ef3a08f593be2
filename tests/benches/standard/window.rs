//! The window: its panels with no GL, and the program itself on an X server.

use std::time::{Duration, Instant};

use egui::{Event, Key, PointerButton, vec2};
use maquette_tests::{Display, Rpc, Sandbox, program};
use serde_json::json;

use crate::designer::{CTRL, Designer};
use crate::figures::{Column, median, timed};
use crate::scenes::Shape;
use crate::{SCENE, editing, editor, process};

/// The frames that an input takes to have its whole effect.
fn frames(designer: &mut Designer) -> f64 {
    timed(|| designer.window.run_steps(2))
}

fn longest_frame(designer: &mut Designer, is_done: impl Fn(&Designer) -> bool) -> f64 {
    let mut longest = timed(|| designer.window.step());
    while !is_done(designer) {
        std::thread::sleep(Duration::from_millis(10));
        longest = longest.max(timed(|| designer.window.step()));
    }
    longest
}

pub fn measure_panels(sandbox: &Sandbox, shape: Shape, column: &mut Column) {
    let mut designer = Designer::launch(Sandbox::default(), Some(&sandbox.path(SCENE).to_string_lossy()), &[]);
    let is_open = |designer: &Designer| designer.host().path().is_some() && !designer.sees("Preparing the scene");
    column.time("panels: longest frame while opening", longest_frame(&mut designer, is_open));
    let middle = egui::pos2(640.0, 280.0);
    let hover = |designer: &mut Designer| median(41, |run| timed(|| designer.point_at(middle + vec2(run as f32, 0.0))));
    column.time("panels: hovering", hover(&mut designer));
    if shape.is_empty() {
        return;
    }

    let objects = editing::movable(designer.host());
    let inspect = median(11, |run| {
        designer.host().select(&[objects[run * 7919 % objects.len()]]);
        frames(&mut designer)
    });
    column.time("panels: showing another object's row and properties", inspect);

    let chosen = objects[0];
    designer.host().select(&[chosen]);
    designer.press(Key::F);
    (0..5).for_each(|_| designer.settle());
    column.time("panels: hovering on a gizmo", hover(&mut designer));
    let (before, steps) =
        (designer.host().document().world().world_from_local(Some(chosen)), designer.host().document().steps_made());
    let origin = designer.at(before.translation);
    designer.pull(origin, origin + vec2(10.0, 0.0));
    let drag = median(41, |run| timed(|| designer.point_at(origin + vec2(12.0 + 6.0 * run as f32, 0.0))));
    designer.button(PointerButton::Primary, false);
    designer.settle();
    assert!(designer.host().document().steps_made() > steps, "the drag moved nothing");
    column.time("panels: dragging it", drag);
    designer.window.key_press_modifiers(CTRL, Key::S);
    let is_saved = |designer: &Designer| !designer.host().is_modified();
    column.time("panels: longest frame while saving", longest_frame(&mut designer, is_saved));

    designer.point_at(middle);
    designer.window.key_press_modifiers(CTRL, Key::A);
    column.time("panels: select all", frames(&mut designer));
    column.time("panels: hovering with all selected", hover(&mut designer));
    designer.host().select(&[]);
    designer.settle();

    let field = designer.controls("Search").into_iter().min_by(|a, b| a.min.y.total_cmp(&b.min.y)).unwrap();
    designer.click_at(field.center());
    let mut key = |letter: &str| {
        designer.window.event(Event::Text(letter.into()));
        timed(|| designer.window.step())
    };
    column.time("search in the tree, first key", key("p"));
    column.time("search in the tree, later keys", median(3, |run| key(&"rop"[run..=run])));
    assert_eq!(designer.sees("No object has that"), shape == Shape::Mesh);
}

pub fn measure_program(sandbox: &Sandbox, shape: Shape, column: &mut Column) {
    // The empty scene has only its light, and needs a gizmo too.
    let host = editor(sandbox);
    let light = host.document().world().child(None, 0).map(|light| light.id);
    let first = editing::movable(&host).first().copied().or(light).map(|id| id.to_string());
    drop(host);
    let display = Display::start(sandbox);
    let start = Instant::now();
    let mut window = Rpc::start(sandbox.command(program()).env("DISPLAY", display.name()).args([SCENE, "--rpc"]));
    // Calls are served between frames, so the second answer follows a whole one.
    (0..2).for_each(|_| drop(window.call("selection", json!({}))));
    column.time("window: from starting to the first frame", start.elapsed().as_secs_f64());
    window.call("select", json!({ "ids": Vec::from_iter(first) }));
    window.call("command", json!({ "id": "view.frame_all" }));

    let process = window.child.id();
    let used = |during: &dyn Fn()| {
        let before = process::work(process).unwrap_or_default();
        during();
        process::work(process).unwrap_or_default() - before
    };
    let sleep = |millis| std::thread::sleep(Duration::from_millis(millis));
    let settle = || (0..300).find(|_| used(&|| sleep(1000)) < 0.002);
    display.xdotool("mousemove 600 280").exits(0);
    settle();
    let hover = median(11, |run| {
        used(&|| {
            display.xdotool(&format!("mousemove {} 280", 604 + 4 * run)).exits(0);
            sleep(if shape == Shape::Standard(1_000_000) { 600 } else { 300 });
        })
    });
    column.time("window: processor time for a move of the pointer", hover);
    settle();
    column.time("window: processor time in 5 idle seconds", used(&|| sleep(5000)));
}
