//! The lines that a designer reads, and the operations between two scenes.

use maquette_merge::{describe, diff, ops_between};
use maquette_model::glam::DVec3;
use maquette_model::{Value, World, limits};

use crate::scenes::*;

fn short(line: &str) -> String {
    line.replace("0000000000000001-", "#")
}

fn lines(a: &World, b: &World) -> Vec<String> {
    diff(a, b).iter().map(|difference| short(&difference.to_string())).collect()
}

#[test]
fn each_kind_of_difference_has_a_line_that_names_its_object() {
    let a = scene([create(1, 0), set(1, "name", "Hall"), create(2, 0), create(3, 1), create(4, 0), create(5, 0)]);
    let mut b = edited(&a, [set(1, "position", DVec3::X), delete(3), put(2, 1, 0), put(5, 0, 0), retype(4, "gate", 1)]);
    b = edited(&b, [create(6, 0), set(6, "name", "Trap"), set(6, "health", 3_i64)]);
    b.declare(declaration("door", 2, &[("health", 20)]));
    let expected = [
        "~ type door version: 1 -> 2",
        "~ type door default of health: 10 -> 20",
        r#"- door #3 removed from "Hall" (#1): door"#,
        "~ door #5 order among its siblings: 4 -> 1",
        r#"~ "Hall" (#1) position: [0.0, 0.0, 0.0] -> [1.0, 0.0, 0.0]"#,
        r#"~ door #2 parent: the root -> "Hall" (#1)"#,
        "~ gate #4 type: door -> gate",
        r#"+ "Trap" (#6) added to the root: door, health: 3"#,
    ];
    assert_eq!(lines(&a, &b), expected);
}

#[test]
fn values_that_look_alike_are_told_apart_on_one_short_line() {
    let story = |word: &str| format!("{0}{word}{0}", "é".repeat(500));
    let a = scene([
        create(1, 0),
        set(1, "a\nb", "x"),
        set(1, "story", story("cat")),
        set(1, "tiles", blob(&[(0, &[1, 2])])),
    ]);
    let painted = blob(&[(0, &[1, 3]), (1, &[0, 4])]);
    let b = [
        set(1, "a\nb", Value::asset("x")),
        set(1, "health", 10_i64),
        set(1, "story", story("dog")),
        set(1, "tiles", painted),
    ];
    let lines = lines(&a, &edited(&a, b));
    assert_eq!(lines[0], r#"~ door #1 a\nb: "x" (text) -> "x" (asset)"#);
    assert_eq!(lines[1], "~ door #1 health: 10 (the default) -> 10");
    assert!(lines[2].contains("cat") && lines[2].contains("dog") && lines[2].chars().count() < 250, "{}", lines[2]);
    assert!(lines[3].ends_with("(differing in 2 elements of 2 chunks)"), "{}", lines[3]);
}

#[test]
fn each_kind_of_conflict_has_a_line() {
    let base = scene([create(1, 0), set(1, "health", 5_i64), create(2, 0), create(3, 0), create(4, 0)]);
    let ours = [unset(1, "health"), put(1, 2, 0), retype(2, "gate", 1), delete(4)];
    let result =
        merged(&base, ours, [set(1, "health", 7_i64), put(1, 3, 0), retype(2, "hatch", 2), set(4, "name", "Exit")]);
    let lines: Vec<_> =
        result.conflicts.iter().map(|(id, found)| short(&describe(&result.world, *id, found, &|_| None))).collect();
    let expected = [
        "door #1 parent: ours is gate #2, theirs is door #3",
        "door #1 health: ours is 10, theirs is 7",
        "gate #2 type: ours is gate version 1, theirs is hatch version 2",
        r#""Exit" (#4) was deleted in ours, but theirs changed or uses it, or what is inside it; it is kept"#,
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_deepest_chain_can_be_turned_upside_down_or_hung_under_new_objects() {
    let last = limits::TREE_DEPTH as u64;
    let from = scene((1..=last).map(|serial| create(serial, serial - 1)));
    let reversed = scene((1..=last).rev().map(|serial| create(serial, (serial + 1) % (last + 1))));
    let lowered = scene([create(5000, 0), create(1, 5000)].into_iter().chain((2..last).map(|at| create(at, at - 1))));
    for to in [reversed, lowered] {
        assert_eq!(records(&edited(&from, ops_between(&from, &to))), records(&to));
    }
}
