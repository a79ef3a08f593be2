//! Dropping assets and types in a viewport.

use egui::Key;
use maquette_model::{Space, Value, names};

use super::{run, with_prefab};
use crate::window::designer::{Designer, SLAB};

fn drop_at(designer: &mut Designer, file: &str, point: [f64; 3]) {
    designer.point_at(designer.at(point));
    designer.drop_file(file);
}

#[test]
fn a_model_about_its_middle_stands_on_the_ground_from_the_desktop_or_the_menu() {
    let mut designer = Designer::with_cubes(&[]);
    designer.choose(&["Create", "Mesh"]);
    assert_eq!(designer.position("Mesh")[1], 0.5);
    designer.sandbox.write("sail.obj", "v -1 -2 0\nv 1 -2 0\nv 0 2 0\nf 1 2 3\n");
    drop_at(&mut designer, "sail.obj", [3.0, 0.0, -1.0]);
    assert_eq!(designer.position("sail"), [3.0, 2.0, -1.0]);
}

#[test]
fn a_model_from_the_desktop_lands_at_the_pointer_in_one_step_even_in_an_elevation() {
    let mut designer = Designer::with_cubes(&[]);
    designer.sandbox.write("slab.obj", SLAB);
    drop_at(&mut designer, "slab.obj", [2.1, 0.0, -0.9]);
    assert_eq!(designer.position("slab"), [2.0, 0.0, -1.0]);
    designer.undo();
    assert!(designer.names().is_empty() && !designer.can_undo());
    designer.press(Key::Num1);
    drop_at(&mut designer, "slab.obj", [-3.1, 1.9, 0.0]);
    assert_eq!(designer.position("slab"), [-3.0, 2.0, 0.0]);
}

#[test]
fn a_prefab_from_the_desktop_becomes_an_instance() {
    let mut designer = with_prefab();
    drop_at(&mut designer, "prefabs/pair.mq.json", [3.0, 0.0, -3.0]);
    let selection = designer.host().selection();
    assert!(designer.host().document().world().prefab_of(selection[0]).is_some());
    let [x, _, z] = designer.position(&designer.selected()[0]);
    assert_eq!(([x, z], designer.names().len()), ([3.0, -3.0], 7));
}

#[test]
fn a_texture_goes_to_the_object_under_it_and_never_to_one_that_is_locked() {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    // A grey TGA of one pixel.
    designer.sandbox.write("rust.tga", [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, 128]);
    designer.host().set(&[designer.id("Crate")], names::LOCKED, Some(true.into()), Space::Local).unwrap();
    run(&mut designer, "window.console");
    for (point, complaint) in [([0.0; 3], "Crate is locked"), ([1.5, 1.0, 0.0], "Drop the image rust on an object")] {
        drop_at(&mut designer, "rust.tga", point);
        assert!(designer.sees(complaint), "{complaint}");
    }
    drop_at(&mut designer, "rust.tga", [3.0, 0.0, 0.0]);
    let textures = ["Crate", "Door"].map(|name| designer.value(name, "texture"));
    assert_eq!(textures, [Some(Value::asset("")), Some(Value::asset("rust.tga"))]);
}

#[test]
fn a_type_is_placed_in_the_middle_of_the_view_and_an_unknown_one_is_named() {
    let designer = Designer::with_cubes(&[]);
    let place = |id: &str| designer.host().run_command("view.place", Some(Value::map([("type", id.into())])));
    assert!(place("dungeon.gone").unwrap_err().to_string().contains("dungeon.gone"));
    place("core.mesh").unwrap();
    assert_eq!((designer.position("Mesh"), designer.names().len()), ([0.0, 0.5, 0.0], 1));
}

#[test]
fn a_type_dragged_from_the_browser_stands_where_it_is_dropped() {
    let mut designer = Designer::with_cubes(&[]);
    designer.click("Objects");
    let lowest = designer.controls("Search").into_iter().max_by(|a, b| a.top().total_cmp(&b.top()));
    designer.click_at(lowest.unwrap().center());
    designer.write("volume");
    designer.pull(designer.rect("Volume").center(), designer.at([2.1, 0.0, -0.9]));
    designer.wait_until(|designer| !designer.host().is_loading_scene_models());
    designer.let_go();
    let height = designer.value("Volume", "size").and_then(|size| size.to::<maquette_model::glam::DVec3>()).unwrap().y;
    assert_eq!(designer.position("Volume"), [2.0, height / 2.0, -1.0]);
    designer.undo();
    assert!(designer.names().is_empty() && !designer.can_undo());
}
