//! The standard scene in Blender, if that is installed.

use maquette_tests::Sandbox;

use crate::figures::{Column, Figure, medians, printed_by};
use crate::scenes::Shape;

/// Blender takes minutes to build a larger scene from a script.
const OBJECTS: usize = 10_000;

pub fn measure(sandbox: &Sandbox, shape: Shape) -> Option<Column> {
    if shape != Shape::Standard(OBJECTS) {
        return None;
    }
    let Ok(version) = sandbox.command("blender").arg("--version").output() else {
        eprintln!("Blender is not installed, so it is left out");
        return None;
    };
    let version = String::from_utf8_lossy(&version.stdout);
    let name = version.lines().find(|line| line.starts_with("Blender ")).unwrap_or("Blender");
    let mut column = Column::new(format!("{name}, {OBJECTS}"));
    // Blender would look for a relative path under $PWD.
    let script = sandbox.write("standard.py", include_str!("standard.py"));
    let [save, load] = medians(3, |_| {
        let mut blender = sandbox.command("blender");
        blender.env("OBJECTS", OBJECTS.to_string()).args(["--background", "--factory-startup", "-P"]).arg(&script);
        printed_by(&mut blender).try_into().unwrap()
    });
    column.time("load binary", load);
    column.time("save binary", save);
    column.add("binary file", Figure::Bytes(sandbox.read("scene.blend").len() as f64));
    Some(column)
}
