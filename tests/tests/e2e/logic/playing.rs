//! What the Logic window shows in play.

use egui::Key;

use super::*;

#[test]
fn a_breakpoint_brings_its_node_into_view_and_wires_show_their_values() {
    let mut designer = editing(|host, graph| {
        let start = node(host, graph, "on_start", [0.0; 2], &[]);
        let sum = node(host, graph, "add", [0.0, 80.0], &[("a", 40.0.into()), ("b", 2.0.into())]);
        let (repeat, once) =
            (node(host, graph, "repeat", [240.0, 0.0], &[]), node(host, graph, "once", [520.0, 0.0], &[]));
        for (from, output, to, input) in
            [(start, "then", repeat, "in"), (sum, "result", repeat, "times"), (repeat, "done", once, "in")]
        {
            connect(host, from, output, to, input).unwrap();
        }
    });
    designer.click("Once node");
    designer.press(Key::F9);
    designer.click("Viewport tab");
    designer.press(Key::F5);
    designer.wait_until(|designer| designer.sees("Stopped at Once"));
    assert!(designer.sees("Wire from Add to Repeat: 42"));
    designer.drag(designer.rect("On start output then").center(), designer.rect("Once input in").center());
    assert!(designer.sees("Stop playing to change"));
    designer.press(Key::F5);
    assert!(designer.sees("Wire from Add to Repeat") && !designer.sees(": 42") && !designer.sees("Stopped at"));
}

#[test]
fn a_recorded_play_through_becomes_a_test_to_fill_in() {
    let mut designer = Designer::with_cubes(&["Gate"]);
    run(designer.host(), "play.record", &[]).unwrap();
    designer.settle();
    run(designer.host(), "play.stop", &[]).unwrap();
    designer.settle();
    assert_eq!(wires(designer.host()), ["on_test.then > replay.in", "replay.then > expect.in"]);
    assert_eq!(designer.host().selection(), all(designer.host(), "expect"));
    assert!(designer.sees("Expect node"));
}
