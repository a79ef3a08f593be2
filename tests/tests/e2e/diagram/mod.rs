//! The diagram of the scene, and the graph widget under it.

use egui::{Key, vec2};
use maquette_host::{Host, Overwrite};
use maquette_model::{Id, Space};
use maquette_tests::Sandbox;

use crate::window::designer::{CTRL, Designer, LEVEL};

fn add(host: &Host, name: &str, parent: Option<Id>) -> Id {
    host.create("core.group", parent, &[("name", name.into())]).unwrap()
}

fn run(designer: &mut Designer, command: &str) {
    designer.host().run_command(command, None).unwrap();
    designer.settle();
}

fn diagram_of(build: impl FnOnce(&Host)) -> Designer {
    let sandbox = Sandbox::default();
    let host = sandbox.host();
    build(&host);
    host.save(Some(&sandbox.path(LEVEL)), Overwrite::Never).unwrap();
    let mut designer = Designer::launch(sandbox, Some(LEVEL), &[]);
    run(&mut designer, "window.diagram");
    designer
}

/// A lever in the hall opens a gate in the yard, and a tree has nothing to do with either.
fn castle() -> Designer {
    diagram_of(|host| {
        let [hall, yard, _] = ["Hall", "Yard", "Tree"].map(|name| add(host, name, None));
        let (lever, gate) = (add(host, "Lever", Some(hall)), add(host, "Gate", Some(yard)));
        host.set(&[lever], "opens", Some(gate.into()), Space::Local).unwrap();
    })
}

fn shows(designer: &Designer, label: &str) -> bool {
    !designer.controls(label).is_empty()
}

#[test]
fn a_branch_unfolds_where_it_is_and_references_go_to_the_branch_that_holds_their_target() {
    let mut designer = castle();
    assert!(shows(&designer, "Wire from Scene to Hall") && !shows(&designer, "Lever node"));
    let before = designer.rect("Hall node").min;
    designer.click("Hall arrow");
    assert_eq!(designer.rect("Hall node").min, before);
    designer.click("Fit the diagram");
    assert!(shows(&designer, "Wire from Hall to Lever") && shows(&designer, "Wire from Lever to Yard: Opens"));
    designer.click("Yard arrow");
    assert!(shows(&designer, "Wire from Lever to Gate: Opens"));
    run(&mut designer, "diagram.references");
    assert!(!designer.sees("Opens"));
    run(&mut designer, "diagram.fold_all");
    assert!(!shows(&designer, "Lever node") && !designer.can_undo());
}

#[test]
fn the_selection_is_shared_both_ways() {
    let mut designer = castle();
    designer.click("Tree node");
    assert_eq!(designer.selected(), ["Tree"]);
    designer.hold(CTRL);
    designer.click("Hall node");
    designer.hold(Default::default());
    assert_eq!(designer.selected(), ["Tree", "Hall"]);
    let (from, to) = (designer.rect("Yard node").right_top() + vec2(30.0, 2.0), designer.rect("Tree node").center());
    designer.drag(from, to);
    assert_eq!(designer.selected(), ["Yard", "Tree"]);
    designer.host().select(&[designer.id("Gate")]);
    designer.settle();
    assert!(shows(&designer, "Gate node"));
}

#[test]
fn edits_and_their_undo_show_at_once() {
    let mut designer = castle();
    let (tree, hall) = (designer.id("Tree"), designer.id("Hall"));
    designer.host().set(&[tree], "shades", Some(hall.into()), Space::Local).unwrap();
    designer.host().set(&[tree], "name", Some("Oak".into()), Space::Local).unwrap();
    designer.settle();
    assert!(shows(&designer, "Wire from Oak to Hall: Shades"));
    designer.click("Oak node");
    designer.press(Key::Delete);
    assert!(!shows(&designer, "Oak node"));
    (0..3).for_each(|_| designer.undo());
    assert!(shows(&designer, "Tree node") && !designer.sees("Wire from Tree"));
}

#[test]
fn the_neighbourhood_has_what_is_near_the_selection_and_moves_with_it() {
    let mut designer = castle();
    designer.host().select(&[designer.id("Gate")]);
    run(&mut designer, "diagram.neighbourhood");
    assert!(shows(&designer, "Wire from Lever to Gate: Opens") && shows(&designer, "Wire from Yard to Gate"));
    assert!(!shows(&designer, "Tree node"));
    designer.click("Lever node");
    assert!(shows(&designer, "Gate node") && !shows(&designer, "Yard node"));
}

#[test]
fn a_long_branch_is_cut_short_but_never_hides_the_selection() {
    let mut designer = diagram_of(|host| (0..3000).for_each(|number| _ = add(host, &format!("Coin {number}"), None)));
    assert!(shows(&designer, "2984 more node"));
    designer.click("2984 more arrow");
    assert!(shows(&designer, "Coin 15 node") && shows(&designer, "Coin 16 node"));
    designer.host().select(&[designer.id("Coin 2500")]);
    designer.settle();
    assert!(shows(&designer, "Coin 2500 node") && !shows(&designer, "Coin 2499 node"));
}
