//! The standard scene in Godot 3, if that is installed.

use maquette_tests::{Display, Sandbox};

use crate::figures::{Column, Figure, medians, printed_by};
use crate::scenes::Shape;

const SETTINGS: &str = "[memory]\nlimits/message_queue/max_size_kb=262144\n\
                        [rendering]\nlimits/rendering/max_renderable_elements=1000000\n";

pub fn measure(sandbox: &Sandbox, shape: Shape) -> Option<Column> {
    let Shape::Standard(objects @ (10_000 | 100_000)) = shape else { return None };
    let Ok(version) = sandbox.command("godot3-server").arg("--version").output() else {
        eprintln!("godot3-server is not installed, so there is nothing to compare with");
        return None;
    };
    let version: Vec<_> = String::from_utf8_lossy(&version.stdout).split('.').take(3).map(str::to_owned).collect();
    let mut column = Column::new(format!("Godot {}, {objects}", version.join(".")));
    sandbox.write("godot/project.godot", SETTINGS);
    sandbox.write("godot/standard.gd", include_str!("standard.gd"));
    let display = Display::start(sandbox);
    let run = |program: &str, work: &str| -> Vec<f64> {
        let mut godot = sandbox.command(program);
        godot.env("DISPLAY", display.name()).env("WORK", work).env("OBJECTS", objects.to_string());
        godot.args(["--path", "godot", "--audio-driver", "Dummy", "--resolution", "1280x720", "-s", "standard.gd"]);
        printed_by(&mut godot)
    };
    let [save_text, load_text, save_binary, load_binary] =
        medians(3, |_| run("godot3-server", "files").try_into().unwrap());
    for (format, ending, load, save) in
        [("text", "tscn", load_text, save_text), ("binary", "scn", load_binary, save_binary)]
    {
        column.time(&format!("load {format}"), load);
        column.time(&format!("save {format}"), save);
        column
            .add(&format!("{format} file"), Figure::Bytes(sandbox.read(format!("godot/scene.{ending}")).len() as f64));
    }
    if sandbox.command("godot3").arg("--version").output().is_ok() {
        column.time("frame", medians(3, |_| [run("godot3", "frames")[0]])[0]);
    }
    Some(column)
}
