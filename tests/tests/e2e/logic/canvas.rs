//! The Logic window, by mouse and keys.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use maquette_model::Text;
use maquette_model::glam::DVec2;

use super::*;
use crate::window::designer::CTRL;

fn middle(designer: &Designer, label: &str) -> Pos2 {
    designer.rect(label).center()
}

/// An empty place on the canvas, below a node.
fn below(designer: &Designer, node: &str) -> Pos2 {
    designer.rect(node).left_top() + vec2(0.0, 120.0)
}

fn wire(designer: &mut Designer, from: &str, to: &str) {
    designer.drag(middle(designer, from), middle(designer, to));
}

fn search(designer: &mut Designer, query: &str) {
    designer.write(query);
    designer.press(Key::Enter);
}

fn double_click(designer: &mut Designer, at: Pos2) {
    designer.point_at(at);
    for pressed in [true, false, true, false] {
        designer.button(PointerButton::Primary, pressed);
    }
    designer.settle();
}

/// `On tick` and `Delay`, side by side.
fn pair(wired: bool) -> Designer {
    editing(|host, graph| {
        let (tick, delay) =
            (node(host, graph, "on_tick", [0.0; 2], &[]), node(host, graph, "delay", [400.0, 0.0], &[]));
        wired.then(|| connect(host, tick, "then", delay, "in").unwrap());
    })
}

#[test]
fn a_drag_between_pins_makes_a_wire_and_a_wrong_one_shows_why_not() {
    let mut designer = pair(false);
    wire(&mut designer, "On tick output then", "Delay input seconds");
    assert!(designer.sees("but Seconds needs a value") && wires(designer.host()).is_empty());
    wire(&mut designer, "Delay input in", "On tick output then");
    wire(&mut designer, "On tick output seconds", "Delay node");
    assert_eq!(wires(designer.host()), ["on_tick.seconds > delay.seconds", "on_tick.then > delay.in"]);
    assert!(!designer.sees("needs a value"));
    designer.drag(middle(&designer, "Delay input seconds"), below(&designer, "Delay node"));
    assert_eq!(wires(designer.host()), ["on_tick.then > delay.in"]);
    designer.hold(Modifiers::ALT);
    designer.click("Wire from On tick to Delay");
    assert!(wires(designer.host()).is_empty());
}

#[test]
fn a_wire_dropped_on_empty_space_offers_only_what_fits_and_is_one_step() {
    let mut designer = pair(false);
    designer.drag(middle(&designer, "On tick output then"), below(&designer, "Delay node"));
    designer.write("multiply");
    assert!(designer.controls("Multiply").is_empty());
    designer.press_with(CTRL, Key::A);
    search(&mut designer, "door clo");
    assert_eq!(wires(designer.host()), ["on_tick.then > door.close"]);
    designer.undo();
    assert!(wires(designer.host()).is_empty() && all(designer.host(), "door").is_empty());
}

#[test]
fn an_input_becomes_a_variable_that_keeps_its_value_and_can_be_dragged_back_in() {
    let mut designer = pair(false);
    designer.fill("Delay value seconds", "2.5");
    designer.drag(middle(&designer, "Delay input seconds"), below(&designer, "Delay node"));
    search(&mut designer, "new variable");
    search(&mut designer, "wait");
    assert_eq!(get::<f64>(designer.host(), designer.id("wait"), "value"), 2.5);
    assert_eq!(wires(designer.host()), ["get_variable.value > delay.seconds"]);
    designer.drag(middle(&designer, "wait"), below(&designer, "On tick node") + vec2(0.0, 40.0));
    designer.click("Set wait");
    assert_eq!(get::<Id>(designer.host(), all(designer.host(), "set_variable")[0], "variable"), designer.id("wait"));
}

#[test]
fn a_slide_of_a_value_and_a_drag_of_nodes_are_each_one_step_and_esc_takes_a_drag_back() {
    let mut designer = pair(true);
    let delay = all(designer.host(), "delay")[0];
    let state = |designer: &Designer| {
        (get::<f64>(designer.host(), delay, "seconds"), get::<DVec2>(designer.host(), delay, "at"))
    };
    let (before, field, heading) =
        (state(&designer), middle(&designer, "Delay value seconds"), middle(&designer, "Delay node"));
    designer.drag(field, field + vec2(60.0, 0.0));
    designer.pull(heading, heading + vec2(0.0, 80.0));
    designer.press(Key::Escape);
    designer.let_go();
    assert!(state(&designer).0 > before.0 && state(&designer).1 == before.1);
    designer.drag(heading, heading + vec2(0.0, 80.0));
    assert!(state(&designer).1.y >= 80.0);
    (0..2).for_each(|_| designer.undo());
    assert_eq!(state(&designer), before);
}

#[test]
fn an_object_dragged_from_the_tree_gets_a_node_that_is_about_it() {
    let mut designer = pair(false);
    designer.drag(middle(&designer, "Gate"), below(&designer, "Delay node"));
    search(&mut designer, "set position");
    let (host, set) = (designer.host(), all(designer.host(), "set_property")[0]);
    assert_eq!(
        (get::<Id>(host, set, "object"), get::<Text>(host, set, "property")),
        (designer.id("Gate"), "position".into())
    );
    assert_eq!(host.get(set, "value", Space::Local).unwrap(), designer.value("Gate", "position"));
}

#[test]
fn copies_bring_the_wires_between_them_and_deleting_leaves_none_loose() {
    let mut designer = pair(true);
    designer.click("Delay node");
    designer.press_with(CTRL, Key::A);
    designer.press_with(CTRL, Key::C);
    designer.point_at(below(&designer, "On tick node") + vec2(0.0, 30.0));
    designer.press_with(CTRL, Key::V);
    designer.press_with(CTRL, Key::D);
    let host = designer.host();
    let sources: Vec<Id> = all(host, "wire").into_iter().map(|wire| get(host, wire, "from")).collect();
    assert_eq!((sources.len(), &sources), (3, &all(host, "on_tick")));
    assert!(get::<DVec2>(host, sources[1], "at").y > 100.0 && problems(host).is_empty());
    host.select(&sources[1..]);
    designer.press(Key::Delete);
    assert_eq!(wires(designer.host()), ["on_tick.then > delay.in"]);
    assert_eq!(designer.names()[..2], ["Lever", "Gate"]);
}

#[test]
fn a_double_click_reroutes_a_wire_and_deleting_the_reroute_joins_it_again() {
    let mut designer = pair(true);
    let at = middle(&designer, "Wire from On tick to Delay");
    double_click(&mut designer, at);
    assert_eq!(wires(designer.host()), ["on_tick.then > reroute.in", "reroute.out > delay.in"]);
    designer.click_with(PointerButton::Secondary, middle(&designer, "Reroute node"));
    designer.click("Delete");
    assert_eq!(wires(designer.host()), ["on_tick.then > delay.in"]);
}

#[test]
fn a_comment_is_named_as_it_is_made_and_carries_its_nodes() {
    let mut designer = pair(true);
    designer.click("Delay node");
    designer.press(Key::C);
    search(&mut designer, "Pause");
    let title = middle(&designer, "Pause node");
    designer.drag(title, title + vec2(0.0, 64.0));
    let [tick, delay] =
        ["on_tick", "delay"].map(|kind| get::<DVec2>(designer.host(), all(designer.host(), kind)[0], "at").y);
    assert!(tick == 0.0 && delay >= 64.0);
}

#[test]
fn a_subgraph_opens_from_its_call_and_wires_follow_a_renamed_port() {
    let mut designer = pair(true);
    designer.click("Delay node");
    designer.press_with(CTRL, Key::G);
    search(&mut designer, "Wait");
    let call = middle(&designer, "Wait node");
    double_click(&mut designer, call);
    designer.fill("in value name", "begin");
    assert_eq!(wires(designer.host()), ["input.out > delay.in", "on_tick.then > call.begin"]);
    designer.click("Back to the caller");
    assert!(!designer.controls("Wait input begin").is_empty() && problems(designer.host()).is_empty());
}

#[test]
fn a_folded_node_shows_only_the_pins_that_are_wired_or_set() {
    let mut designer = editing(|host, graph| {
        node(host, graph, "on_start", [0.0; 2], &[]);
        node(host, graph, "door", [240.0, 0.0], &[("swing", 90.0.into())]);
    });
    let shown = |designer: &Designer| {
        ["open", "close", "swing", "slide"].map(|pin| !designer.controls(&format!("Door input {pin}")).is_empty())
    };
    designer.click("Door arrow");
    assert_eq!(shown(&designer), [false, false, true, false]);
    let host = designer.host();
    connect(host, all(host, "on_start")[0], "then", all(host, "door")[0], "close").unwrap();
    designer.settle();
    assert_eq!(shown(&designer), [false, true, true, false]);
    designer.click("Door arrow");
    assert_eq!(shown(&designer), [true; 4]);
}

#[test]
fn a_node_whose_object_is_deleted_says_so_until_that_is_undone() {
    let mut designer = editing(|host, graph| {
        let gate = host.document().world().child(None, 1).unwrap().id;
        node(host, graph, "on_use", [0.0; 2], &[("object", gate.into())]);
    });
    let note = "Object refers to an object that is gone";
    designer.host().select(&[designer.id("Gate")]);
    run(designer.host(), "edit.delete", &[]).unwrap();
    designer.settle();
    assert_eq!(designer.controls(note).len(), 1);
    designer.undo();
    assert!(designer.controls(note).is_empty());
}

#[test]
fn a_thousand_nodes_are_drawn_only_where_they_can_be_read_and_rest_when_idle() {
    let mut designer = editing(|host, graph| {
        let at = |index: i32| [f64::from(index % 25) * 240.0, f64::from(index / 25) * 160.0];
        let nodes: Vec<Id> = (0..1000).map(|index| node(host, graph, "delay", at(index), &[])).collect();
        for pair in nodes.windows(2) {
            let ends = [
                ("from", pair[0].into()),
                ("from_pin", "then".into()),
                ("to", pair[1].into()),
                ("to_pin", "in".into()),
            ];
            host.create("logic.wire", Some(graph), &ends).unwrap();
        }
    });
    assert!(designer.controls("Seconds").is_empty());
    let chosen = all(designer.host(), "delay")[512];
    designer.host().set(&[chosen], "name", Some("Chosen".into()), Space::Local).unwrap();
    run(designer.host(), "logic.edit", &[("id", chosen.into())]).unwrap();
    designer.settle();
    assert!((2..80).contains(&designer.controls("Seconds").len()));
    let heading = middle(&designer, "Chosen node");
    designer.drag(heading, heading + vec2(0.0, 32.0));
    assert_eq!(get::<DVec2>(designer.host(), chosen, "at"), DVec2::new(12.0 * 240.0, 20.0 * 160.0 + 32.0));
    designer.window.event(Event::PointerGone);
    (0..5).for_each(|_| designer.settle());
    assert!(!designer.window.ctx.has_requested_repaint(), "{:?}", designer.window.ctx.repaint_causes());
}

#[test]
fn an_objects_logic_is_found_from_the_viewport_and_then_has_the_keys() {
    let mut designer = pair(false);
    let (host, gate) = (designer.host(), designer.id("Gate"));
    let door = node(host, all(host, "graph")[0], "door", [4000.0, 0.0], &[("object", gate.into())]);
    connect(host, all(host, "delay")[0], "then", door, "open").unwrap();
    designer.click("Viewport tab");
    designer.click_at(designer.at([3.0, 0.0, 0.0]));
    designer.press_with(CTRL | Modifiers::SHIFT, Key::L);
    assert!(designer.sees("Door node") && designer.host().selection() == [door]);
    designer.press(Key::Delete);
    assert!(wires(designer.host()).is_empty());
}

#[test]
fn nodes_are_reached_moved_wired_and_cut_by_keys_alone() {
    let mut designer = pair(false);
    let (tick, delay) = (all(designer.host(), "on_tick")[0], all(designer.host(), "delay")[0]);
    for (key, reached) in [(Key::ArrowRight, delay), (Key::ArrowLeft, tick)] {
        (0..2).for_each(|_| designer.press(key));
        assert_eq!(designer.host().selection(), [reached]);
    }
    designer.press_with(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(get::<DVec2>(designer.host(), tick, "at"), DVec2::new(0.0, 32.0));
    for (query, wanted) in [("delay cancel", vec!["on_tick.then > delay.cancel"]), ("cut", vec![])] {
        designer.press(Key::W);
        search(&mut designer, query);
        assert_eq!(wires(designer.host()), wanted);
    }
}

#[test]
fn a_nodes_pipette_brings_the_viewport_forward_for_one_click() {
    let mut designer = editing(|host, graph| _ = node(host, graph, "on_use", [0.0; 2], &[]));
    let on_use = all(designer.host(), "on_use")[0];
    for is_cancelled in [true, false] {
        designer.click_at(designer.rect("On use value object").right_center() - vec2(8.0, 0.0));
        designer.settle();
        assert!(!designer.sees("On use node"));
        if is_cancelled {
            designer.press(Key::Escape)
        } else {
            designer.click_at(designer.at([3.0, 0.0, 0.0]))
        }
        designer.settle();
        let object = designer.host().get(on_use, "object", Space::Local).unwrap().and_then(|value| value.to::<Id>());
        assert_eq!(object, (!is_cancelled).then(|| designer.id("Gate")));
        assert!(designer.sees("On use node"));
    }
}

#[test]
fn the_search_knows_the_words_of_other_engines() {
    for (word, kind) in [("print", "log"), ("destroy", "remove"), ("wait some", "delay")] {
        let mut designer = editing(|_, _| {});
        designer.press(Key::Space);
        search(&mut designer, word);
        assert_eq!(all(designer.host(), kind).len(), 1, "{word}");
    }
}

#[test]
fn the_keys_pointer_drags_a_wire_from_pin_to_pin() {
    let mut designer = pair(false);
    designer.tap("Alt+M");
    for pin in ["On tick output then", "Delay input in"] {
        designer.steer_to(middle(&designer, pin));
        designer.tap("J");
    }
    assert_eq!(wires(designer.host()), ["on_tick.then > delay.in"]);
}
