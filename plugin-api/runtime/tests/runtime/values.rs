//! Computed nodes, and properties.

use maquette_model::{Declaration, Key};
use maquette_runtime::Change;

use crate::*;

#[test]
fn computed_nodes_give_the_right_results() {
    let (x, y) = (DVec3::X, DVec3::Y);
    type Inputs<'a> = &'a [(&'a str, Value)];
    let cases: &[(&str, Inputs<'_>, &str)] = &[
        ("add", with! { a: 0.1, b: 0.2 }, "0.3"),
        ("subtract", with! { a: 1_i64, b: 3.0 }, "-2"),
        ("multiply", with! { a: 4.0, b: 2.5 }, "10"),
        ("divide", with! { a: 1.0, b: 4.0 }, "0.25"),
        ("remainder", with! { a: -1.0, b: 3.0 }, "2"),
        ("power", with! { a: 3.0 }, "9"),
        ("minimum", with! { a: 3.0, b: 2.0 }, "2"),
        ("maximum", with! { a: 3.0, b: 2.0 }, "3"),
        ("absolute", with! { value: -2.0 }, "2"),
        ("round", with! { value: 2.6 }, "3"),
        ("floor", with! { value: -2.4 }, "-3"),
        ("square_root", with! { value: 16.0 }, "4"),
        ("sine", with! { value: 30.0 }, "0.5"),
        ("cosine", with! { value: 180.0 }, "-1"),
        ("clamp", with! { value: 7.0, most: 5.0 }, "5"),
        ("mix", with! { a: 10.0, b: 20.0, amount: 0.25 }, "12.5"),
        ("random_number", with! { least: 3.5, most: 4.5, whole: true }, "4"),
        ("compare", with! { a: 0.1 + 0.2, b: 0.3 }, "true"),
        ("compare", with! { a: 2.0, test: "<", b: 2.0 }, "false"),
        ("compare", with! { a: 2.0, test: ">=", b: 2.0 }, "true"),
        ("compare", with! { a: 3.0, test: "<=", b: 2.0 }, "false"),
        ("compare", with! { a: 3.0, test: "!=", b: 2.0 }, "true"),
        ("equal", with! { a: 2_i64, b: 2.0 }, "true"),
        ("equal", with! { a: x, b: 1.0 }, "false"),
        ("and", with! { a: true }, "false"),
        ("or", with! { b: true }, "true"),
        ("not", &[], "true"),
        ("select", with! { yes: "y", no: "n" }, "n"),
        ("make_vector", with! { y: 2.0 }, "[0.0, 2.0, 0.0]"),
        ("add_vectors", with! { a: x, b: y }, "[1.0, 1.0, 0.0]"),
        ("subtract_vectors", with! { a: x, b: y }, "[1.0, -1.0, 0.0]"),
        ("scale_vector", with! { vector: x, by: 3.0 }, "[3.0, 0.0, 0.0]"),
        ("length", with! { vector: x * 3.0 + y * 4.0 }, "5"),
        ("direction", with! { vector: y * 4.0 }, "[0.0, 1.0, 0.0]"),
        ("distance", with! { a: x * 3.0, b: y * 4.0 }, "5"),
        ("dot", with! { a: x * 2.0, b: x + y }, "2"),
        ("cross", with! { a: x, b: y }, "[0.0, 0.0, 1.0]"),
        ("join", with! { a: "No. ", b: 5_i64 }, "No. 5"),
        ("format", with! { pattern: "{{a}} {d} {b}{", a: "{b}", b: 2.0 }, "{{b}} {d} 2{"),
        ("text_length", with! { text: "née" }, "3"),
        ("contains", with! { text: "boulder", part: "old" }, "false"),
    ];
    for (name, properties, expected) in cases {
        let mut level = Level::new();
        let (start, node) = (level.node("on_start", &[]), level.node(name, properties));
        level.show(start, "then", node, "result");
        assert_eq!(run(&mut level.play(), 1), [*expected], "{name} of {properties:?}");
    }
}

#[test]
fn a_quarter_turn_of_yaw_takes_x_to_minus_z() {
    let mut level = Level::new();
    let (start, turn) = (level.node("on_start", &[]), level.node("make_rotation", with! { yaw: 90.0 }));
    let (rotate, split) = (level.node("rotate_vector", with! { vector: DVec3::X }), level.node("split_vector", &[]));
    level.wire(turn, "result", rotate, "by");
    level.wire(rotate, "result", split, "vector");
    ["x", "z"].into_iter().for_each(|axis| _ = level.show(start, "then", split, axis));
    assert_eq!(run(&mut level.play(), 1), ["0", "-1"]);
}

#[test]
fn a_long_chain_of_values_needs_no_recursion_and_each_is_computed_once() {
    let mut level = Level::new();
    let (start, mut last) = (level.node("on_start", &[]), level.node("add", with! { a: 1.0 }));
    for _ in 0..10_000 {
        let next = level.node("maximum", &[]);
        ["a", "b"].into_iter().for_each(|pin| _ = level.wire(last, "result", next, pin));
        last = next;
    }
    level.show(start, "then", last, "result");
    let scene = &mut level.play();
    assert_eq!((run(scene, 1), scene.steps()), (vec!["1".to_owned()], 10_004));
}

#[test]
fn a_value_is_computed_afresh_for_each_node_that_reads_it() {
    let mut level = Level::new();
    let (start, word) = (level.node("on_start", &[]), level.variable("before"));
    let get = level.node("get_variable", with! { variable: word });
    let log = level.show(start, "then", get, "value");
    let set = level.after(log, "then", "set_variable", with! { variable: word, value: "after" });
    level.show(set, "then", get, "value");
    assert_eq!(run(&mut level.play(), 1), ["before", "after"]);
    assert_eq!(level.world.record(word).unwrap().properties.get("value"), Some(&"before".into()));
}

#[test]
fn an_empty_object_means_the_owner_and_defaults_come_from_the_scene() {
    let mut level = Level::new();
    let defaults = [("power", Value::Number(1.0))].into_iter().collect();
    level.world.declare(Declaration::new("core.mesh", 1, defaults));
    let lamp = level.thing("Lamp", [0.0; 3]);
    level.begin(names::GRAPH, Some(lamp));
    let (start, get) = (level.node("on_start", &[]), level.node("get_property", with! { property: "power" }));
    let log = level.show(start, "then", get, "value");
    level.after(log, "then", "set_property", with! { property: "power", value: 4_i64 });
    let scene = &mut level.play();
    assert_eq!((run(scene, 1), scene.get(lamp, "power")), (vec!["1".to_owned()], Some(&Value::Number(4.0))));
}

#[test]
fn changes_list_each_property_once_and_say_whether_logic_wrote_it() {
    let mut level = Level::new();
    let [rock, still] = ["Rock", "Still"].map(|name| level.thing(name, [0.0; 3]));
    let tick = level.node("on_tick", &[]);
    for (object, name) in [(rock, "Stone"), (rock, "Boulder"), (still, "Still")] {
        level.after(tick, "then", "set_property", with! { object: object, property: "name", value: name });
    }
    let scene = &mut level.play();
    let set = |property, by_logic| Change::Set { object: rock, property: Key::new(property), by_logic };
    for height in [1.0, 2.0] {
        for _ in 0..2 {
            scene.input(Input::Set { object: rock, property: "position".into(), value: (DVec3::Y * height).into() });
            scene.tick();
        }
        assert_eq!(scene.take_changes(), [set("position", false), set("name", true)]);
    }
    assert_eq!(scene.take_changes(), []);
}

#[test]
fn a_live_write_is_checked_and_reaches_a_nodes_input() {
    let mut level = Level::new();
    let (rock, tick) = (level.thing("Rock", [0.0; 3]), level.node("on_tick", &[]));
    let log = level.after(tick, "then", "log", &[]);
    let scene = &mut level.play();
    scene.set(log, "text", "tweaked").unwrap();
    assert_eq!(run(scene, 1), ["tweaked"]);
    assert!(scene.set(rock, "position", 1.0).unwrap_err().contains("is a vector, and cannot be set to a number"));
    assert!(scene.set(rock, "position", DVec3::NAN).unwrap_err().contains("finite"));
    assert!(scene.set(rock, "instance_of", Value::asset("a.mq.json")).is_err());
    assert_at(scene, rock, [0.0; 3]);
}
