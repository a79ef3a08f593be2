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

#[test]
fn a_rule_in_a_prefab_opens_only_the_door_of_the_instance_whose_lever_is_used() {
    let sandbox = maquette_tests::Sandbox::default();
    let host = sandbox.host();
    let room = host.create("core.group", None, &[("name", "Room".into())]).unwrap();
    let [lever, gate] = [(); 2].map(|()| host.create("core.mesh", Some(room), &[]).unwrap());
    host.save(Some(&sandbox.path("level.mq.json")), maquette_host::Overwrite::Never).unwrap();
    let rule = [
        ("source", lever.into()),
        ("event", "logic.on_use".into()),
        ("target", gate.into()),
        ("action", "logic.door".into()),
    ];
    run(&host, "logic.when", &rule).unwrap();
    host.select(&[room]);
    ["prefab.make", "edit.duplicate", "logic.new_test"]
        .into_iter()
        .for_each(|command| run(&host, command, &[]).unwrap());
    let [levers, gates] = ["on_use", "door"]
        .map(|kind| all(&host, kind).into_iter().map(|id| get(&host, id, "object")).collect::<Vec<Id>>());
    let (test, start) = (all(&host, "test")[0], all(&host, "on_test")[0]);
    let pull = node(&host, test, "use_object", [0.0; 2], &[("object", levers[1].into())]);
    let expect = node(
        &host,
        test,
        "expect",
        [0.0; 2],
        &[("property", "open".into()), ("value", true.into()), ("within", 2.0.into())],
    );
    [(start, pull), (pull, expect)].into_iter().for_each(|(from, to)| connect(&host, from, "then", to, "in").unwrap());
    let opens = |gate: Id| {
        host.set(&[expect], "object", Some(gate.into()), Space::Local).unwrap();
        run(&host, "play.test", &[]).is_ok()
    };
    assert_eq!([opens(gates[0]), opens(gates[1])], [false, true]);
    let arguments = [("graph", all(&host, "graph")[0].into()), ("type", "logic.delay".into())];
    assert!(run(&host, "logic.add_node", &arguments).unwrap_err().contains("Edit the prefab"));
    assert_eq!(problems(&host), [""; 0]);
}
