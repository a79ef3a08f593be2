//! The program itself, on an X server of its own, with real input and real pixels.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use egui::Pos2;
use maquette_tests::{Rpc, Run, Sandbox, program};
use serde_json::{Value as Json, json};

use super::designer::{Designer, LEVEL, eventually};

const SIZE: [usize; 2] = [1280, 720];
/// A red square, four metres wide.
const RUG: &str = "mtllib rug.mtl\nusemtl red\nv -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nf 1 2 3 4\n";

struct Display<'a> {
    server: Child,
    name: String,
    sandbox: &'a Sandbox,
}

impl<'a> Display<'a> {
    fn start(sandbox: &'a Sandbox) -> Self {
        let screen = format!("{}x{}x24", SIZE[0], SIZE[1]);
        let mut xvfb = sandbox.command("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nocursor", "-screen", "0", &screen, "-fbdir"])
            .arg(sandbox.path(""));
        let mut server = xvfb.stdout(Stdio::piped()).spawn().expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { server, name: format!(":{}", number.trim()), sandbox }
    }

    fn xdotool(&self, script: &str) -> Run {
        Run::of(self.sandbox.command("xdotool").env("DISPLAY", &self.name).args(script.split(' ')))
    }

    /// All at once, as a slow frame would see it.
    fn drag(&self, from: Pos2, to: Pos2) {
        let [from, middle, to] = [from, from.lerp(to, 0.5), to].map(|at| format!("mousemove {:.0} {:.0}", at.x, at.y));
        self.xdotool(&format!("{from} mousedown 1 {middle} {to} mouseup 1")).exits(0);
    }

    /// The screen is an XWD file, which ends with its pixels as blue, green, red and a spare byte.
    fn is_red(&self, at: Pos2) -> bool {
        let screen = self.sandbox.read("Xvfb_screen0");
        let pixels = &screen[screen.len() - 4 * SIZE[0] * SIZE[1]..];
        let pixel = &pixels[4 * (at.y as usize * SIZE[0] + at.x as usize)..];
        pixel[2] > 100 && pixel[2] / 2 > pixel[1].max(pixel[0])
    }
}

impl Drop for Display<'_> {
    fn drop(&mut self) {
        // Either fails only if the server has already gone.
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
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
    let mut editor = Rpc::start(sandbox.command(program()).env("DISPLAY", &display.name).args([LEVEL, "--rpc"]));
    assert_eq!(position(&mut editor), Json::Null);
    let fit = format!("windowmove %1 0 0 windowsize %1 {} {} windowfocus %1", SIZE[0], SIZE[1]);
    assert!(eventually(|| display.xdotool(&format!("search --onlyvisible --name Maquette {fit}")).code == Some(0)));
    let thumbnail = tile - egui::vec2(0.0, 12.0);
    assert!(eventually(|| display.is_red(thumbnail)), "no thumbnail. {}", editor.stderr());
    assert!(!display.is_red(rug_placed));

    let mut expect = |x: f64, red: Pos2, bare: Pos2| {
        let arrived = eventually(|| position(&mut editor) == json!([x, 0.0, 0.0]));
        assert!(arrived, "it is at {}, not at x = {x}. {}", position(&mut editor), editor.stderr());
        assert!(eventually(|| display.is_red(red) && !display.is_red(bare)), "the picture does not show x = {x}");
    };
    display.drag(tile, drop_site);
    expect(-1.0, rug_placed, rug_moved);
    display.drag(arrow, pulled);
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
        [(); 2].map(|()| Rpc::start(sandbox.command(program()).env("DISPLAY", &display.name).arg("--rpc")));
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
        Run::of(sandbox.command("setxkbmap").env("DISPLAY", &display.name).arg(layout)).exits(0);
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
