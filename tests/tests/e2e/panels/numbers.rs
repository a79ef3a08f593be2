//! Formulas in number fields, and editing many objects at once.

use egui::{Key, vec2};
use maquette_model::glam::DQuat;
use maquette_model::{Adjustment, Colour, Value};

use super::set;
use crate::window::designer::{CTRL, Designer};

/// At X 0 and 3, with the door selected last.
fn editing_both() -> Designer {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    designer.press_with(CTRL, Key::A);
    designer
}

fn editing_the_door() -> Designer {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    designer.click("Door");
    designer
}

fn xs(designer: &Designer) -> [f64; 2] {
    ["Crate", "Door"].map(|name| designer.position(name)[0])
}

#[test]
fn a_field_works_out_formulas_as_one_step() {
    let mut designer = editing_the_door();
    let formulas = [
        ("2*3", 6.0),
        ("(1+2)/4", 0.75),
        ("1 + 2*3 - 8/4/2", 6.0),
        ("-(1,5)*-4", 6.0),
        ("2,5 m + 1m", 3.5),
        ("25e-1", 2.5),
        ("−4×2", -8.0),
        ("+=0.5", 3.5),
        ("-=1+1", 1.0),
        ("*=0,5", 1.5),
        ("/=4", 0.75),
    ];
    for (typed, wanted) in formulas {
        designer.fill("Position X", typed);
        assert_eq!(xs(&designer), [0.0, wanted], "{typed}");
        designer.undo();
        assert!(xs(&designer) == [0.0, 3.0] && !designer.can_undo(), "{typed}");
    }
}

#[test]
fn a_bad_formula_changes_nothing_and_says_why() {
    let mut designer = editing_the_door();
    let deep = "(".repeat(70) + "1";
    let faults = [
        ("12x", "\"x\" is not expected"),
        ("2*", "a number is missing"),
        ("(1+2", "a bracket is not closed"),
        ("1,000.5", "\"1,000.5\" is not a number"),
        ("4/(2-2)", "divides by zero"),
        ("1e999", "too large"),
        ("/=0", "divides by zero"),
        (&deep, "too many brackets"),
    ];
    for (typed, cause) in faults {
        designer.fill("Position X", typed);
        assert!(xs(&designer) == [0.0, 3.0] && !designer.can_undo(), "{typed}");
        assert!(designer.sees(&format!("Position X was not set to {typed:?}")) && designer.sees(cause), "{typed}");
    }
}

#[test]
fn a_relative_formula_starts_from_each_objects_own_value() {
    let mut designer = editing_both();
    designer.fill("Position X", "+=12");
    assert_eq!(xs(&designer), [12.0, 15.0]);
    designer.fill("Position X", "*=0.5");
    assert_eq!(xs(&designer), [6.0, 7.5]);
    designer.undo();
    assert_eq!(xs(&designer), [12.0, 15.0]);
}

#[test]
fn only_the_axes_that_differ_are_mixed_and_the_last_ones_value_can_be_given_to_all() {
    let mut designer = editing_both();
    assert_eq!(designer.mixed(), ["Position X"]);
    designer.fill("Position X", "3");
    assert_eq!(xs(&designer), [3.0, 3.0]);
    assert!(designer.mixed().is_empty());
}

#[test]
fn visiting_a_mixed_field_changes_nothing() {
    let mut designer = editing_both();
    designer.click("Position X");
    designer.press(Key::Enter);
    assert!(xs(&designer) == [0.0, 3.0] && !designer.can_undo());
}

#[test]
fn sliding_mixed_values_keeps_their_differences() {
    let mut designer = editing_both();
    let field = designer.rect("Position X").center();
    designer.drag(field, field + vec2(100.0, 0.0));
    assert_eq!(xs(&designer), [2.0, 5.0]);
}

#[test]
fn tab_to_the_next_axis_keeps_the_first_even_if_the_next_is_refused() {
    let mut designer = editing_both();
    designer.click("Position X");
    for typed in ["+=1", "2", "5x"] {
        designer.write(typed);
        designer.press(Key::Tab);
    }
    assert_eq!(["Crate", "Door"].map(|name| designer.position(name)), [[1.0, 2.0, 0.0], [4.0, 2.0, 0.0]]);
}

#[test]
fn an_angle_is_added_to_each_rotation() {
    let mut designer = editing_both();
    set(&mut designer, "Crate", "rotation", Adjustment::rotation([10.0, 30.0, 0.0].into()));
    designer.fill("Rotation Y", "+=45");
    let degrees = |name| Adjustment::degrees(designer.value(name, "rotation").unwrap().to::<DQuat>().unwrap());
    assert_eq!(["Crate", "Door"].map(|name| degrees(name).to_array()), [[10.0, 75.0, 0.0], [0.0, 45.0, 0.0]]);
}

#[test]
fn a_whole_number_keeps_every_digit() {
    let (mut designer, large) = (editing_both(), 9_007_199_254_740_993_i64);
    set(&mut designer, "Crate", "seed", large);
    set(&mut designer, "Door", "seed", 1_i64);
    designer.fill("Seed", "+=2");
    assert_eq!(["Crate", "Door"].map(|name| designer.value(name, "seed").unwrap()), [large + 2, 3].map(Value::Int));
    designer.fill("Seed", &large.to_string());
    assert_eq!(["Crate", "Door"].map(|name| designer.value(name, "seed").unwrap()), [large; 2].map(Value::Int));
}

#[test]
fn mixed_values_of_other_kinds_take_the_last_ones_value_when_it_is_given() {
    let mut designer = editing_both();
    set(&mut designer, "Crate", "colour", Colour::hex(0xff0000));
    set(&mut designer, "Crate", "open", false);
    set(&mut designer, "Door", "open", true);
    designer.fill("Colour in hex", "#ffffff");
    designer.click("Open");
    assert_eq!(designer.value("Crate", "colour"), Some(Colour::WHITE.into()));
    assert_eq!(["Crate", "Door"].map(|name| designer.value(name, "open")), [Some(true.into()), Some(true.into())]);
}

impl Designer {
    /// The number fields that show no one value.
    fn mixed(&self) -> Vec<String> {
        use egui_kittest::kittest::{NodeT, Queryable};
        self.window.query_all_by_value("Mixed").filter_map(|node| node.accesskit_node().label()).collect()
    }
}
