//! What the graph editor asks of the catalogue.

use maquette_model::{Kind, Property};
use maquette_runtime::pack::{Catalogue, NodeType, Pin};

use crate::*;

#[test]
fn a_wrong_wire_is_refused_with_the_reason() {
    let mut level = Level::new();
    let [tick, log, add, times, branch, vector] =
        ["on_tick", "log", "add", "multiply", "branch", "make_vector"].map(|name| level.node(name, &[]));
    level.wire(add, "result", times, "a");
    level.begin(names::GRAPH, None);
    let (far, catalogue) = (level.node("log", &[]), level.catalogue());
    let check =
        |from, output, to, input| catalogue.check_wire(&level.world, from, output, to, input).err().unwrap_or_default();
    for (from, output, to, input) in [
        (tick, "then", log, "in"),
        (vector, "result", log, "text"),
        (log, "then", log, "in"),
        (add, "result", times, "b"),
    ] {
        assert_eq!(check(from, output, to, input), "");
    }
    assert_eq!(check(tick, "then", log, "text"), "Then says when something happens, but Text needs a value");
    assert_eq!(check(add, "result", log, "in"), "Result gives a value, but In needs flow, which says when to act");
    assert_eq!(check(add, "result", branch, "condition"), "Result gives a number, but Condition needs yes or no");
    assert_eq!(check(add, "result", tick, "period"), "Period is a setting, so it takes no wire");
    assert_eq!(check(tick, "then", far, "in"), "A wire must stay within one graph");
    assert!(check(times, "result", add, "b").contains("depend on itself"));
    assert!(check(add, "result", add, "b").contains("depend on itself"));
}

#[test]
fn pins_follow_a_nodes_settings() {
    let mut level = Level::new();
    let (rock, word) = (level.thing("Rock", [0.0; 3]), level.variable("hello"));
    let nodes = [
        level.node("sequence", with! { count: 3_i64 }),
        level.node("switch", with! { cases: " red,, blue " }),
        level.node("get_property", with! { object: rock, property: "position" }),
        level.node("get_property", with! { object: rock, property: "later" }),
        level.node("get_variable", with! { variable: word }),
    ];
    let catalogue = level.catalogue();
    let outputs = nodes.map(|node| catalogue.pins(&level.world, node).unwrap().outputs);
    let names = |pins: &[Pin]| pins.iter().map(Pin::name).collect::<Vec<_>>();
    assert_eq!(
        [names(&outputs[0]), names(&outputs[1])],
        [["then_1", "then_2", "then_3"], ["otherwise", "red", "blue"]]
    );
    assert_eq!([2, 3, 4].map(|at| outputs[at][0].kind()), [Some(Kind::Vec3), None, Some(Kind::Text)]);
    assert_eq!(catalogue.pins(&level.world, rock), None);
}

#[test]
fn an_ill_formed_node_type_is_refused() {
    let node = || NodeType::new("mod.odd", "Odd");
    for (types, cause) in [
        (vec![node(), node()], "already a node"),
        (vec![node().input(Pin::flow("a")).input(Pin::any("a"))], "two pins"),
        (vec![node().input(Property::vec3("position", DVec3::ZERO))], "may not be called \"position\""),
        (vec![node().output(Pin::flow("a").repeated_by("count"))], "only by a setting"),
    ] {
        assert!(Catalogue::new(types).unwrap_err().contains(cause), "{cause}");
    }
}
