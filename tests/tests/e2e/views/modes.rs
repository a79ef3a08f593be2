//! The tool bar, and what is shown or hidden.

use egui::Key;
use egui_kittest::kittest::Queryable;
use maquette_model::glam::DVec3;
use maquette_model::visual::LightKind;

use super::{is_ticked, run};
use crate::window::designer::Designer;

fn is_drawn(designer: &Designer, name: &str) -> bool {
    designer.host().stage().get(designer.id(name)).is_some()
}

#[test]
fn a_tool_is_taken_from_the_bar_says_how_it_works_and_is_put_down_by_esc() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Ruler");
    let command = format!("tool.{}", designer.host().active_tool().unwrap());
    assert!(designer.sees(&designer.host().command(&command).unwrap().help));
    designer.click_at(designer.at([0.0; 3]));
    assert!(designer.selected().is_empty());
    designer.click("Show and hide types");
    designer.press(Key::Escape);
    assert!(is_ticked(&designer, &command));
    designer.press(Key::Escape);
    assert!(!is_ticked(&designer, &command) && !designer.sees("Esc: put down"));
    designer.choose(&["Ruler", "Select and move"]);
    assert!(designer.host().active_tool().is_none());
}

#[test]
fn the_menu_hides_a_type_and_the_options_page_shows_it_again() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.host().create("core.volume", None, &[("name", "Zone".into())]).unwrap();
    designer.choose(&["Show and hide types", "Show Volume"]);
    assert!(is_drawn(&designer, "Crate") && !is_drawn(&designer, "Zone"));
    designer.click("Show Mesh");
    assert!(!is_drawn(&designer, "Crate"));
    designer.press(Key::Escape);
    run(&mut designer, "edit.options");
    designer.choose(&["Show and hide", "Show Mesh"]);
    assert!(is_drawn(&designer, "Crate") && !is_drawn(&designer, "Zone"));
}

#[test]
fn one_class_of_volume_is_hidden_and_the_others_stay() {
    let mut designer = Designer::with_cubes(&[]);
    let volume = designer.host().types().into_iter().find(|one| one.id.as_str() == "core.volume").unwrap();
    let property = volume.properties.iter().find(|one| one.classifies).unwrap().name;
    for (x, class) in [(0.0, "lava"), (3.0, "ladder")] {
        let values = [("name", class.into()), ("position", (DVec3::X * x).into()), (&property, class.into())];
        designer.host().create("core.volume", None, &values).unwrap();
    }
    designer.click("Show and hide types");
    designer.window.get_by_label("Show lava").click_accesskit();
    designer.settle();
    assert!(!is_drawn(&designer, "lava") && is_drawn(&designer, "ladder"));
}

#[test]
fn a_banner_says_that_the_selection_is_isolated_and_ends_it() {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    designer.host().select(&[designer.id("Door")]);
    run(&mut designer, "view.isolate");
    assert!(designer.sees("Isolated") && !is_drawn(&designer, "Crate"));
    designer.click("Show all");
    assert!(!designer.sees("Isolated") && is_drawn(&designer, "Crate"));
    assert_eq!(designer.selected(), ["Door"]);
}

#[test]
fn an_environment_gives_ambient_light_and_a_sky_but_is_no_lamp() {
    let mut designer = Designer::with_cubes(&[]);
    designer.choose(&["Create", "Environment"]);
    let stage = designer.host().stage();
    let kinds: Vec<_> = stage.lights().map(|placed| Some(placed.light.kind)).collect();
    let colour = |name| designer.value("Environment", name).and_then(|value| value.to());
    let sky =
        colour("horizon_colour").zip(colour("ground_colour")).map(|(horizon, below)| LightKind::Sky { horizon, below });
    assert_eq!(kinds, [colour("bounce_colour").map(|below| LightKind::Ambient { below }), sky]);
    assert!(!stage.has_lights());
}
