//! Choosing objects and assets for fields.

use egui::Key;
use maquette_model::Value;

use super::set;
use crate::window::designer::{Designer, LEVEL, SLAB};

fn with_a_reference() -> Designer {
    let mut designer = Designer::with_cubes(&["Crate", "Door", "Dormer"]);
    set(&mut designer, "Crate", "opens", Value::Object(None));
    designer.click("Crate");
    designer
}

#[test]
fn the_pipette_takes_the_object_that_is_clicked_and_keeps_the_selection() {
    let mut designer = with_a_reference();
    designer.click("Pick Opens in the viewport");
    designer.click_at(designer.at([3.0, 0.0, 0.0]));
    assert_eq!(designer.value("Crate", "opens"), Some(designer.id("Door").into()));
    assert_eq!(designer.selected(), ["Crate"]);
    designer.click_at(designer.at([3.0, 0.0, 0.0]));
    assert_eq!(designer.selected(), ["Door"]);
}

#[test]
fn esc_or_leaving_the_field_puts_the_pipette_down() {
    let give_up: [fn(&mut Designer); 2] = [|designer| designer.press(Key::Escape), |designer| designer.click("Dormer")];
    for give_up in give_up {
        let mut designer = with_a_reference();
        designer.click("Pick Opens in the viewport");
        give_up(&mut designer);
        designer.click_at(designer.at([3.0, 0.0, 0.0]));
        assert_eq!(designer.selected(), ["Door"]);
        assert_eq!(designer.value("Crate", "opens"), Some(Value::Object(None)));
    }
}

#[test]
fn an_object_is_chosen_with_the_keyboard() {
    let mut designer = with_a_reference();
    designer.click("None");
    designer.write("do");
    designer.press(Key::ArrowDown);
    designer.press(Key::Enter);
    assert_eq!(designer.value("Crate", "opens"), Some(designer.id("Dormer").into()));
}

#[test]
fn the_asset_chooser_searches_the_assets_of_the_fields_kind() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.sandbox.write("kit/stone_slab.obj", SLAB);
    designer.sandbox.write("kit/stone_wall.png", "");
    designer.choose(&["Crate", "Choose Mesh"]);
    assert_eq!(designer.controls("stone_wall").len(), 0);
    designer.write("KIT sto");
    designer.press(Key::Enter);
    assert_eq!(designer.value("Crate", "mesh"), Some(Value::asset("kit/stone_slab.obj")));
    designer.choose(&["Choose Texture", "stone_wall"]);
    assert_eq!(designer.value("Crate", "texture"), Some(Value::asset("kit/stone_wall.png")));
    designer.choose(&["Choose Texture", "None"]);
    assert_eq!(designer.value("Crate", "texture"), Some(Value::asset("")));
}

#[test]
fn an_asset_field_takes_a_drop_of_its_own_kind_only() {
    let sandbox = Designer::with_cubes(&["Crate"]).crash();
    sandbox.write("slab.obj", SLAB);
    let mut designer = Designer::launch(sandbox, Some(LEVEL), &[]);
    designer.click("Crate");
    for field in ["Texture", "Mesh"] {
        designer.drag(designer.rect("slab").center(), designer.rect(field).center());
    }
    let values = ["texture", "mesh"].map(|property| designer.value("Crate", property).unwrap());
    assert_eq!(values, ["", "slab.obj"].map(Value::asset));
}
