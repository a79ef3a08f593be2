//! What the Logic window shows in play.

use egui::Key;
use egui_kittest::kittest::Queryable;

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
    run(designer.host(), "play.test", &[]).unwrap();
    designer.wait_until(|designer| designer.sees("none chosen"));
}

#[test]
fn a_long_level_test_shows_how_far_it_is_takes_no_edits_and_can_be_cancelled() {
    let mut designer = Designer::with_cubes(&["Gate"]);
    let host = designer.host();
    run(host, "logic.add_test", &[]).unwrap();
    let (test, start) = (all(host, "test")[0], all(host, "on_test")[0]);
    let day = Value::from(86_400.0);
    host.set(&[test], "time_limit", Some(day.clone()), Space::Local).unwrap();
    let never = [("object", designer.id("Gate").into()), ("property", "open".into()), ("value", true.into())];
    let expect = node(host, test, "expect", [0.0; 2], &[&never[..], &[("within", day)]].concat());
    connect(host, start, "then", expect, "in").unwrap();
    host.select(&[designer.id("Gate")]);
    designer.press_with(crate::window::designer::CTRL, Key::T);
    designer.press(Key::Delete);
    assert!(designer.sees("Running level tests") && designer.sees("1 of 1: ") && designer.selected() == ["Gate"]);
    designer.click("Cancel");
    assert!(!designer.host().is_playing() && designer.sees("Running level tests: cancelled"));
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
    run(&host, "logic.link", &rule).unwrap();
    host.select(&[room]);
    ["prefab.make", "edit.duplicate", "logic.add_test"]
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

/// The gate opens a third of a second into play.
fn with_gate() -> Designer {
    editing(|host, graph| {
        let gate = host.document().world().descendants(None).find(|one| one.name() == "Gate").unwrap().id;
        let start = node(host, graph, "on_start", [0.0; 2], &[]);
        let door = node(host, graph, "door", [240.0, 0.0], &[("object", gate.into()), ("seconds", 0.3.into())]);
        connect(host, start, "then", door, "open").unwrap();
    })
}

fn play_for_a_second(designer: &mut Designer, command: &str) {
    run(designer.host(), command, &[]).unwrap();
    run(designer.host(), "play.step", &[("ticks", Value::Int(60))]).unwrap();
    run(designer.host(), "play.stop", &[]).unwrap();
    designer.settle();
    designer.settle();
}

#[test]
fn a_recorded_test_expects_what_the_play_achieved_and_points_to_where_it_fails() {
    let mut designer = with_gate();
    play_for_a_second(&mut designer, "play.record");
    let expect = all(designer.host(), "expect")[0];
    assert_eq!(get::<Id>(designer.host(), expect, "object"), designer.id("Gate"));
    assert_eq!(get::<Text>(designer.host(), expect, "property"), "open");
    assert!(designer.rect("Watch").right() < designer.rect("Properties tab").left());
    designer.click("Run");
    designer.wait_until(|designer| designer.sees("Level tests passed: 1 of 1"));

    designer.host().select(&all(designer.host(), "wire")[..1]);
    run(designer.host(), "edit.delete", &[]).unwrap();
    designer.click("Viewport tab");
    designer.press_with(crate::window::designer::CTRL, Key::T);
    designer.wait_until(|designer| designer.sees("Level tests failed"));
    assert_eq!(designer.host().selection(), [expect]);
    assert!(designer.sees("Expect node") && designer.sees("1 of 1. \"Play-through\" expected that \"Gate\""));
}

#[test]
fn a_property_that_only_play_has_is_listed_before_any_play() {
    let mut designer = editing(|host, graph| {
        let gate = host.document().world().descendants(None).find(|one| one.name() == "Gate").unwrap().id;
        node(host, graph, "scale", [0.0; 2], &[("object", gate.into())]);
        node(host, graph, "expect", [320.0, 0.0], &[("object", gate.into())]);
    });
    designer.choose(&["Expect value property", "Weight"]);
    let (host, expect) = (designer.host(), all(designer.host(), "expect")[0]);
    assert_eq!((get::<Text>(host, expect, "property"), get::<f64>(host, expect, "value")), ("weight".into(), 0.0));
}

#[test]
fn a_breakpoint_is_stepped_from_the_graph_and_going_on_brings_the_game_back() {
    let mut designer = with_gate();
    designer.host().set(&all(designer.host(), "door"), "breakpoint", Some(true.into()), Space::Local).unwrap();
    designer.press(Key::F5);
    designer.wait_until(|designer| designer.sees("Stopped at Door") && !designer.sees("Game view"));
    designer.click("Step");
    assert!(designer.sees("Paused") && !designer.sees("Game view"));
    designer.host().set(&all(designer.host(), "door"), "breakpoint", Some(false.into()), Space::Local).unwrap();
    designer.click("Pause or resume");
    assert!(designer.sees("Game view") && designer.sees("Esc: stop"));
    let help = designer.window.query_all_by_label_contains("Esc: stop").next().unwrap().rect();
    assert!(help.right() <= designer.rect("Game view").right());
}

#[test]
fn a_first_graph_is_the_scenes_unless_the_selected_object_is_asked_for() {
    let mut designer = Designer::with_cubes(&["Gate"]);
    for (button, owner) in [("New graph", None), ("New graph in Gate", Some(designer.id("Gate")))] {
        designer.host().select(&[designer.id("Gate")]);
        designer.choose(&["Logic tab", button]);
        assert_eq!(parent(designer.host(), all(designer.host(), "graph")[0]), owner);
        designer.undo();
    }
}

#[test]
fn an_expectation_of_a_door_keeps_the_value_that_it_shows() {
    let mut designer = with_gate();
    let (host, gate) = (designer.host(), designer.id("Gate"));
    let expect = node(host, all(host, "graph")[0], "expect", [560.0, 0.0], &[("object", gate.into())]);
    play_for_a_second(&mut designer, "play.start");
    designer.choose(&["Logic tab", "Fit the graph", "Expect value property", "Open"]);
    assert!(get::<bool>(designer.host(), expect, "value"));
}
