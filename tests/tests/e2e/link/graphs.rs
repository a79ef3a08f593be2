//! Edits to graphs reach the game, and its activity and problems come back.

use super::*;

/// C counts up, and L logs the count. Gives the editor, the key that logs, the counter and the log.
fn counting() -> (Studio, [Id; 3]) {
    let studio = Studio::new("");
    let [up, show] = ["C", "L"].map(|key| studio.node("on_key", &[("key", key.into())]));
    let (counter, log) = (studio.node("counter", &[]), studio.node("log", &[]));
    studio.wire(up, "then", counter, "up");
    studio.wire(show, "then", log, "in");
    studio.wire(counter, "count", log, "text");
    let (start, greeting) = (studio.node("on_start", &[]), studio.node("log", &[("text", "begun".into())]));
    studio.wire(start, "then", greeting, "in");
    (studio, [show, counter, log])
}

#[test]
fn nodes_and_wires_come_and_go_while_the_others_keep_their_state() {
    let (mut studio, [show, counter, _]) = counting();
    let mut game = studio.run();
    assert_eq!([tap(&mut game, "C"), tap(&mut game, "C"), tap(&mut game, "L")].concat(), ["begun", "2"]);
    let (key, log) = (studio.node("on_key", &[("key", "N".into())]), studio.node("log", &[("text", "new".into())]));
    let wire = studio.wire(key, "then", log, "in");
    studio.set(show, "key", "M");
    studio.set(counter, "target", 9_i64);
    assert_eq!(sayings(studio.sync(&mut game)), [""; 0]);
    assert_eq!(["N", "L", "C", "M"].map(|key| tap(&mut game, key)).concat(), ["new", "3"]);
    studio.delete(wire);
    studio.sync(&mut game);
    assert_eq!(["N", "M"].map(|key| tap(&mut game, key)).concat(), ["3"]);
    studio.delete(counter);
    studio.tick();
    studio.command("edit.undo");
    studio.sync(&mut game);
    assert_eq!(["C", "M"].map(|key| tap(&mut game, key)).concat(), ["1"]);
}

#[test]
fn a_graph_stops_when_it_is_disabled_and_survives_the_loss_of_its_old_owner() {
    let (mut studio, _) = counting();
    let owner = studio.cube("Owner", None, 0.0);
    studio.host.reparent(&[studio.graph], Some(owner), None).unwrap();
    let mut game = studio.run();
    studio.host.reparent(&[studio.graph], None, None).unwrap();
    studio.delete(owner);
    studio.sync(&mut game);
    assert_eq!(tap(&mut game, "L"), ["0", "begun"]);
    studio.set(studio.graph, "enabled", false);
    studio.sync(&mut game);
    assert_eq!(tap(&mut game, "L"), [""; 0]);
}

#[test]
fn an_edit_to_a_subgraph_reaches_its_calls() {
    let mut studio = Studio::new("");
    let (graph, subgraph) = (studio.graph, studio.add("logic.subgraph", None, &[]));
    studio.graph = subgraph;
    let port = studio.node("input", &[("name", "go".into()), ("kind", "flow".into())]);
    studio.graph = graph;
    let (key, call) =
        (studio.node("on_key", &[("key", "G".into())]), studio.node("call", &[("subgraph", subgraph.into())]));
    studio.wire(key, "then", call, "go");
    let mut game = studio.run();
    studio.graph = subgraph;
    studio.wire(port, "out", studio.node("log", &[("text", "inside".into())]), "in");
    studio.sync(&mut game);
    assert_eq!(tap(&mut game, "G"), ["inside"]);
}

#[test]
fn an_open_door_stays_open_until_it_is_edited_and_then_starts_from_where_the_level_has_it() {
    let mut studio = Studio::new("");
    let door = studio.cube("Door", None, 1.0);
    let block = studio.node("door", &[("object", door.into()), ("slide", DVec3::Y.into())]);
    studio.wire(studio.node("on_key", &[("key", "O".into())]), "then", block, "open");
    let mut game = studio.run();
    let open = |game: &mut Game| {
        tap(game, "O");
        (0..300).for_each(|_| game.tick());
        game.get::<DVec3>(door, "position").unwrap()
    };
    assert_eq!(open(&mut game), DVec3::new(1.0, 1.0, 0.0));
    studio.node("counter", &[]);
    studio.set(door, "name", "Gate");
    studio.sync(&mut game);
    assert_eq!(game.get(door, "position"), Some(DVec3::new(1.0, 1.0, 0.0)));
    studio.set(block, "slide", DVec3::Z);
    studio.sync(&mut game);
    assert_eq!(open(&mut game), DVec3::new(1.0, 0.0, 1.0));
    studio.set(door, "position", DVec3::X * 5.0);
    studio.sync(&mut game);
    assert_eq!(open(&mut game), DVec3::new(5.0, 0.0, 1.0));
}

#[test]
fn the_games_wires_and_their_values_come_back_and_so_do_its_problems() {
    let (mut studio, [show, _, log]) = counting();
    let mut game = studio.run();
    ["C", "C", "L", "X", "X"].into_iter().for_each(|key| drop(tap(&mut game, key)));
    let values = |studio: &Studio| {
        let (_, wires) = studio.host.game_activity(studio.graph).unwrap();
        wires.into_iter().map(|one| one.value).collect::<Vec<_>>()
    };
    studio.until(&mut game, |studio, _| values(studio) == [None, None, Some(Value::Int(2)), None]);
    studio.wire(show, "then", log, "nowhere");
    studio.sync(&mut game);
    studio.until(&mut game, |studio, _| studio.said.contains("warning: In the game: Log"));
    studio.hears("its pin `nowhere`");
    drop(game);
    studio.hears("Live link: closed");
    assert_eq!(studio.host.game_activity(studio.graph), None);
}
