//! The program itself, on an X server of its own, with real input and real pixels.

use egui::Pos2;
use maquette_tests::{Display, Rpc, Run, Sandbox, program};
use serde_json::{Value as Json, json};

use super::designer::{Designer, LEVEL, eventually};

/// A red square, four metres wide.
const RUG: &str = "mtllib rug.mtl\nusemtl red\nv -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nf 1 2 3 4\n";

/// All at once, as a slow frame would see it.
fn drag(display: &Display<'_>, from: Pos2, to: Pos2) {
    let [from, middle, to] = [from, from.lerp(to, 0.5), to].map(|at| format!("mousemove {:.0} {:.0}", at.x, at.y));
    display.xdotool(&format!("{from} mousedown 1 {middle} {to} mouseup 1")).exits(0);
}

fn is_red(display: &Display<'_>, at: Pos2) -> bool {
    let [red, green, blue] = display.pixel([at.x as usize, at.y as usize]);
    red > 100 && red / 2 > green.max(blue)
}

fn position(editor: &mut Rpc) -> Json {
    match editor.call("objects", json!({})).get(0) {
        Some(object) => editor.call("get", json!({ "id": object["id"], "property": "position" })),
        None => Json::Null,
    }
}

#[test]
fn a_model_is_placed_moved_undone_and_saved_in_a_real_window() {
    // The same window without a display says where things will be.
    let mut rehearsal = Designer::with_cubes(&[]);
    rehearsal.sandbox.write("rug.obj", RUG);
    rehearsal.sandbox.write("rug.mtl", "newmtl red\nKd 1 0 0\n");
    rehearsal.choose(&["work", "Read the folder again"]);
    let (tile, drop_site) = (rehearsal.rect("rug").center(), rehearsal.at([-1.0, 0.0, 0.0]));
    let [arrow, pulled] = [1.0, 6.0].map(|x| rehearsal.at([x, 0.0, 0.0]));
    let [rug_placed, rug_moved] = [-2.5, 2.5].map(|x| rehearsal.at([x, 0.0, 1.5]));
    let sandbox = rehearsal.crash();

    let display = Display::start(&sandbox);
    let mut editor = Rpc::start(sandbox.command(program()).env("DISPLAY", display.name()).args([LEVEL, "--rpc"]));
    assert_eq!(position(&mut editor), Json::Null);
    let fit = format!("windowmove %1 0 0 windowsize %1 {} {} windowfocus %1", Display::SIZE[0], Display::SIZE[1]);
    assert!(eventually(|| display.xdotool(&format!("search --onlyvisible --name Maquette {fit}")).code == Some(0)));
    let thumbnail = tile - egui::vec2(0.0, 12.0);
    assert!(eventually(|| is_red(&display, thumbnail)), "no thumbnail. {}", editor.stderr());
    assert!(!is_red(&display, rug_placed));

    let mut expect = |x: f64, red: Pos2, bare: Pos2| {
        let arrived = eventually(|| position(&mut editor) == json!([x, 0.0, 0.0]));
        assert!(arrived, "it is at {}, not at x = {x}. {}", position(&mut editor), editor.stderr());
        assert!(eventually(|| is_red(&display, red) && !is_red(&display, bare)), "the picture does not show x = {x}");
    };
    drag(&display, tile, drop_site);
    expect(-1.0, rug_placed, rug_moved);
    drag(&display, arrow, pulled);
    expect(4.0, rug_moved, rug_placed);
    display.xdotool("key ctrl+z").exits(0);
    expect(-1.0, rug_placed, rug_moved);

    display.xdotool("key ctrl+s").exits(0);
    let saved = || serde_json::from_slice::<Json>(&sandbox.read(LEVEL)).unwrap()["objects"].take();
    assert!(eventually(|| saved().get(0).is_some()), "nothing was saved");
    assert_eq!(saved()[0]["position"], json!([-1.0, 0.0, 0.0]));
    assert_eq!(saved()[0]["mesh"], json!({ "asset": "rug.obj" }));

    display.xdotool("key ctrl+q").exits(0);
    assert!(eventually(|| editor.child.try_wait().unwrap().is_some()), "it did not quit");
    assert!(editor.child.wait().unwrap().success(), "{}", editor.stderr());
}

fn count(editor: &mut Rpc) -> usize {
    editor.call("objects", json!({})).as_array().unwrap().len()
}

#[test]
fn objects_cross_between_two_real_editors_whatever_the_keyboard_layout() {
    let sandbox = Sandbox::default();
    let display = Display::start(&sandbox);
    let [mut first, mut second] =
        [(); 2].map(|()| Rpc::start(sandbox.command(program()).env("DISPLAY", display.name()).arg("--rpc")));
    let with_window = |editor: &Rpc, action: &str| {
        let script = format!("search --all --onlyvisible --pid {} --name Maquette {action}", editor.child.id());
        assert!(eventually(|| display.xdotool(&script).code == Some(0)), "no window. {}", editor.stderr());
    };
    // A window that is wholly covered draws no frames.
    with_window(&first, "windowmove %1 0 0 windowsize %1 640 400");
    with_window(&second, "windowmove %1 640 0 windowsize %1 640 400");
    let press = |editor: &Rpc, keys: &str| {
        with_window(editor, "windowfocus --sync");
        display.xdotool(&format!("key {keys}")).exits(0);
    };
    // X numbers keys by their place: 53 and 55 are X and V on all of these, and Z is 52 but on AZERTY.
    for (layout, undo) in [("us", "ctrl+52"), ("fr", "ctrl+25"), ("ru", "ctrl+52")] {
        Run::of(sandbox.command("setxkbmap").env("DISPLAY", display.name()).arg(layout)).exits(0);
        let id = first.call("create", json!({ "type": "core.mesh", "name": layout }));
        first.call("select", json!({ "ids": [id] }));
        press(&first, "ctrl+53");
        assert!(eventually(|| count(&mut first) == 0), "{layout}: nothing was cut");
        press(&second, "ctrl+55");
        assert!(eventually(|| count(&mut second) == 1), "{layout}: nothing was pasted. {}", second.stderr());
        assert_eq!(second.call("objects", json!({}))[0]["name"], layout);
        press(&second, undo);
        assert!(eventually(|| count(&mut second) == 0), "{layout}: nothing was undone");
    }
}
