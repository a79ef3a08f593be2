//! The History panel.

use maquette_model::Value;

use super::add_volume;
use crate::window::designer::Designer;

#[test]
fn a_click_goes_back_or_forward_to_any_step() {
    let mut designer = Designer::with_cubes(&[]);
    (0..3).for_each(|_| add_volume(&mut designer));
    designer.click("History tab");
    for (row, objects) in [("Step 1: Create Volume", 1), ("Step 3: Create Volume", 3), ("Step 0: Start", 0)] {
        designer.click(row);
        assert_eq!(designer.names().len(), objects);
    }
    assert!(!designer.host().is_modified());
    let beyond = designer.host().run_command("edit.go_to_step", Some(Value::map([("step", Value::Int(4))])));
    assert_eq!(beyond.unwrap_err().to_string(), "`step` must be from 0 to 3");
}

#[test]
fn a_long_history_draws_only_what_is_in_sight_and_follows_the_present() {
    let mut designer = Designer::with_cubes(&[]);
    designer.click("History tab");
    for _ in 0..200 {
        designer.host().run_command("create.core.volume", None).unwrap();
    }
    designer.settle();
    assert!(designer.sees("Step 200:") && !designer.sees("Step 100:"));
    designer.host().run_command("edit.go_to_step", Some(Value::map([("step", Value::Int(50))]))).unwrap();
    designer.settle();
    assert!(designer.sees("Step 50:") && !designer.sees("Step 200:"));
}
