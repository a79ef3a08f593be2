//! The problems panel.

use maquette_host::Options;
use maquette_model::{Id, Value};

use super::{right_click, set};
use crate::window::designer::{Designer, LEVEL, SLAB};

const CLEAR: &str = "Clear it";

fn ghost() -> Id {
    Id::derived(b"ghost", 1)
}

fn row(name: &str) -> String {
    format!("{name}  ·  opens: dangling reference to {}, which is not in the scene", ghost())
}

fn with_two_broken_references() -> Designer {
    let mut designer = Designer::with_cubes(&["Anvil", "Barrel", "Crate"]);
    designer.click("Problems tab");
    assert!(designer.sees("No problems were found"));
    ["Anvil", "Crate"].into_iter().for_each(|name| set(&mut designer, name, "opens", ghost()));
    designer.wait_until(|designer| designer.sees("2 errors"));
    designer
}

#[test]
fn a_click_selects_and_frames_the_object_and_the_command_goes_round() {
    let mut designer = with_two_broken_references();
    let before = designer.at([6.0, 0.0, 0.0]);
    designer.click(&row("Crate"));
    assert_eq!(designer.selected(), ["Crate"]);
    designer.wait_until(|designer| designer.at([6.0, 0.0, 0.0]).distance(before) > 10.0);
    designer.choose(&["Tools", "Go to the next problem"]);
    assert_eq!(designer.selected(), ["Anvil"]);
}

#[test]
fn a_quick_fix_mends_its_problem_and_undo_brings_it_back() {
    let mut designer = with_two_broken_references();
    designer.click(CLEAR);
    assert_eq!(["Anvil", "Crate"].map(|name| designer.value(name, "opens") == Some(ghost().into())), [true, false]);
    designer.wait_until(|designer| designer.sees("1 error"));
    designer.undo();
    designer.wait_until(|designer| designer.sees("2 errors"));
}

#[test]
fn one_fix_is_made_to_all_as_one_step() {
    let mut designer = with_two_broken_references();
    right_click(&mut designer, &row("Anvil"));
    designer.click(&format!("{CLEAR}, for all 2"));
    assert!(designer.host().problems().is_empty());
    designer.undo();
    assert_eq!(designer.host().problems().len(), 2);
}

#[test]
fn the_list_is_filtered_by_words_and_by_severity() {
    let mut designer = with_two_broken_references();
    designer.fill("Filter problems", "crate DANGLING");
    assert_eq!(["Anvil", "Crate"].map(|name| designer.controls(&row(name)).len()), [0, 1]);
    designer.click("2 errors");
    assert!(designer.sees("The filters above hide every problem"));
}

#[test]
fn a_large_scene_is_checked_only_on_request() {
    let mut designer = with_two_broken_references();
    let host = designer.host();
    host.transact("Fill", || (0..20_000).try_for_each(|_| host.create("core.group", None, &[]).map(drop))).unwrap();
    set(&mut designer, "Anvil", "opens", Value::Object(None));
    assert!(designer.sees("2 errors") && designer.sees("changed since the last check"));
    designer.click("Check now");
    assert!(designer.sees("1 error") && !designer.sees("changed since the last check"));
}

#[test]
fn a_missing_model_is_relinked_for_all_its_users_and_missed_again_when_it_is_deleted() {
    let sandbox = Designer::with_cubes(&["Anvil", "Crate"]).crash();
    let options = Options { live: true, ..sandbox.options() };
    let mut designer = Designer::launch_with(sandbox, Some(LEVEL), options);
    let model = designer.sandbox.write("kit/slab.obj", SLAB);
    ["Anvil", "Crate"].into_iter().for_each(|name| set(&mut designer, name, "mesh", Value::asset("old/slab.obj")));
    designer.click("Problems tab");
    designer.wait_until(|designer| designer.sees("Relink to kit/slab.obj"));
    designer.click("Relink to kit/slab.obj");
    assert_eq!(designer.value("Anvil", "mesh"), Some(Value::asset("kit/slab.obj")));
    designer.wait_until(|designer| designer.sees("No problems were found"));
    std::fs::remove_file(model).unwrap();
    designer.wait_until(|designer| designer.sees("2 errors"));
}
