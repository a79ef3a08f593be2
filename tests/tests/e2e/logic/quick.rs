//! The quick way: "when this, do that".

use egui::{Key, Modifiers};

use super::*;

fn linking() -> Designer {
    let mut designer = Designer::with_cubes(&["Lever", "Gate"]);
    designer.point_at(designer.at([0.0; 3]));
    designer.press_with(Modifiers::SHIFT, Key::L);
    designer.drag(designer.at([0.0; 3]), designer.at([3.0, 0.0, 0.0]));
    designer
}

#[test]
fn a_drag_with_a_delay_and_once_makes_ordinary_nodes_in_one_step() {
    let mut designer = linking();
    assert!(!designer.can_undo());
    designer.fill("Delay", "1.5");
    designer.click("Once");
    designer.click("Add");
    let host = designer.host();
    assert_eq!(wires(host), ["delay.then > door.open", "on_use.then > once.in", "once.then > delay.in"]);
    assert_eq!(
        ["on_use", "door"].map(|kind| get::<Id>(host, all(host, kind)[0], "object")),
        ["Lever", "Gate"].map(|name| designer.id(name))
    );
    assert_eq!((get::<f64>(host, all(host, "delay")[0], "seconds"), problems(host)), (1.5, vec![]));
    designer.undo();
    assert_eq!(designer.names(), ["Lever", "Gate"]);
}

#[test]
fn a_second_rule_closes_the_door_that_the_first_opens() {
    let mut designer = linking();
    designer.press(Key::Enter);
    designer.drag(designer.at([0.0; 3]), designer.at([3.0, 0.0, 0.0]));
    designer.choose(&["On use", "On leave", "Door: open", "Door", "Close", "Add"]);
    assert_eq!(wires(designer.host()), ["on_leave.then > door.close", "on_use.then > door.open"]);
    assert_eq!(["graph", "door"].map(|kind| all(designer.host(), kind).len()), [1, 1]);
}

#[test]
fn a_trigger_is_entered_and_a_lamp_is_reached_by_its_sprite() {
    let mut designer = linking();
    let place = maquette_model::glam::DVec3::new(1.5, 1.0, 0.0);
    let lamp = designer.host().create("core.light", None, &[("position", place.into())]).unwrap();
    designer.host().create("core.volume", None, &[("position", (place * -1.0).with_y(0.0).into())]).unwrap();
    designer.settle();
    designer.drag(designer.at([-1.5, 0.2, 0.2]), designer.at(place));
    designer.press(Key::Enter);
    assert_eq!(wires(designer.host()), ["on_enter.then > set_property.in"]);
    assert_eq!(get::<Id>(designer.host(), all(designer.host(), "set_property")[0], "object"), lamp);
}

#[test]
fn a_door_in_a_doorway_is_reached_through_the_cutter() {
    use maquette_model::glam::DVec3;
    let mut designer = Designer::with_cubes(&["Lever", "Door"]);
    let host = designer.host();
    let shape = |from: [f64; 3], to: [f64; 3], cut: bool| {
        let corners = [("from", DVec3::from(from).into()), ("to", DVec3::from(to).into()), ("cut", cut.into())];
        run(host, "blockout.add", &corners).unwrap();
    };
    shape([1.0, -0.5, -0.25], [8.0, 2.5, 0.25], false);
    shape([2.5, -0.5, -0.5], [3.5, 0.5, 0.5], true);
    host.set(&[designer.id("Door")], "scale", Some(DVec3::new(1.1, 1.1, 0.1).into()), Space::Local).unwrap();
    host.select(&[]);
    designer.settle();
    designer.click_at(designer.at([3.0, 0.0, 0.0]));
    assert_eq!(designer.selected(), ["Door"]);
    designer.press_with(Modifiers::SHIFT, Key::L);
    designer.drag(designer.at([0.0; 3]), designer.at([3.0, 0.0, 0.0]));
    designer.press(Key::Enter);
    assert_eq!(get::<Id>(designer.host(), all(designer.host(), "door")[0], "object"), designer.id("Door"));
}
