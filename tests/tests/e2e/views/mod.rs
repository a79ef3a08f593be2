//! Viewports: how they are arranged, what they look at, and what the pointer does in them.

mod arranging;
mod cameras;
mod drops;
mod modes;
mod selecting;

use maquette_model::Value;

use crate::window::designer::Designer;

#[track_caller]
fn run(designer: &mut Designer, command: &str) {
    designer.host().run_command(command, None).unwrap();
    designer.settle();
}

fn is_ticked(designer: &Designer, command: &str) -> bool {
    designer.host().command(command).unwrap().state(designer.host()).checked
}

/// Those that show, by number.
fn viewports(designer: &Designer) -> Vec<egui::Rect> {
    ["3D view", "3D view 2", "3D view 3", "3D view 4"].iter().flat_map(|label| designer.controls(label)).collect()
}

/// A row of three cubes, whose first two are the parts of an instance called Pair. Nothing is selected.
fn with_prefab() -> Designer {
    let mut designer = Designer::with_cubes(&["Anvil", "Barrel", "Crate"]);
    designer.host().select(&[designer.id("Anvil"), designer.id("Barrel")]);
    designer.host().run_command("prefab.make", Some(Value::map([("name", "Pair".into())]))).unwrap();
    run(&mut designer, "edit.deselect");
    designer
}
