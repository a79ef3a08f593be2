//! Events, and the nodes that steer flow.

use maquette_model::Value;
use maquette_runtime::{Clock, Input, TICK_RATE};

use crate::*;

#[test]
fn each_firing_finishes_before_the_next_and_wires_go_in_their_order() {
    let mut level = Level::new();
    let start = level.node("on_start", &[]);
    let sequence = level.after(start, "then", "sequence", &[]);
    level.after(sequence, "then_2", "log", with! { text: "d" });
    let first = level.after(sequence, "then_1", "log", with! { text: "a" });
    level.after(sequence, "then_1", "log", with! { text: "c" });
    level.after(first, "then", "log", with! { text: "b" });
    assert_eq!(run(&mut level.play(), 3), ["a", "b", "c", "d"]);
}

#[test]
fn gates_once_and_alternate_remember() {
    let mut level = Level::new();
    let gate = level.node("gate", with! { starts_open: false });
    level.keys(gate, &["in", "open", "close", "toggle"]);
    let once = level.after(gate, "then", "once", &[]);
    level.keys(once, &["reset"]);
    level.tell(once, &["then"]);
    let alternate = level.after(gate, "then", "alternate", &[]);
    level.tell(alternate, &["first", "second"]);
    let scene = &mut level.play();
    assert_eq!(press(scene, &["in"]), SILENT);
    assert_eq!(press(scene, &["open", "in", "in"]), ["then", "first", "second"]);
    assert_eq!(press(scene, &["close", "in", "reset", "toggle", "in"]), ["then", "first"]);
}

#[test]
fn a_counter_says_when_it_comes_to_its_target_and_falls_from_it() {
    let mut level = Level::new();
    let counter = level.node("counter", with! { target: 2_i64 });
    level.keys(counter, &["up", "down", "reset"]);
    level.show(counter, "changed", counter, "count");
    level.tell(counter, &["reached", "lost"]);
    let said = press(&mut level.play(), &["up", "up", "up", "down", "reset", "reset", "down"]);
    assert_eq!(said, ["1", "2", "reached", "3", "2", "0", "lost", "-1"]);
}

#[test]
fn a_delay_waits_whole_ticks_and_can_be_cancelled() {
    let mut level = Level::new();
    let delay = level.node("delay", with! { seconds: 0.1 });
    level.keys(delay, &["in", "cancel"]);
    level.tell(delay, &["then"]);
    let scene = &mut level.play();
    press(scene, &["in", "in"]);
    assert_eq!(run(scene, 5), SILENT);
    assert_eq!(run(scene, 1), ["then", "then"]);
    press(scene, &["in", "cancel"]);
    assert_eq!(run(scene, 20), SILENT);
}

#[test]
fn a_timer_repeats_until_it_is_stopped() {
    let mut level = Level::new();
    let timer = level.node("timer", with! { seconds: 0.5 });
    level.keys(timer, &["start", "stop"]);
    level.tell(timer, &["then"]);
    let scene = &mut level.play();
    assert_eq!(run(scene, 120).len(), 4);
    press(scene, &["stop"]);
    assert_eq!(run(scene, 60), SILENT);
    press(scene, &["start", "start"]);
    assert_eq!(run(scene, 30).len(), 1);
}

#[test]
fn loops_nest_and_can_be_stopped() {
    let mut level = Level::new();
    let start = level.node("on_start", &[]);
    let outer = level.after(start, "then", "for_each", with! { list: Value::list(["x", "y"]) });
    let inner = level.after(outer, "each", "repeat", with! { times: 100_i64 });
    let join = level.node("join", &[]);
    level.wire(outer, "item", join, "a");
    level.wire(inner, "index", join, "b");
    let log = level.show(inner, "each", join, "result");
    let switch = level.after(log, "then", "switch", with! { cases: "7, 1" });
    level.wire(inner, "index", switch, "value");
    level.wire(switch, "1", inner, "stop");
    level.tell(outer, &["done"]);
    assert_eq!(run(&mut level.play(), 1), ["x0", "x1", "y0", "y1", "done"]);
}

#[test]
fn chance_follows_the_seed_and_takes_every_way() {
    let mut level = Level::new();
    let tick = level.node("on_tick", &[]);
    let branch = level.after(tick, "then", "random_branch", with! { count: 3_i64 });
    level.tell(branch, &["way_1", "way_2", "way_3"]);
    let ways = |seed| run(&mut level.start(Options { seed, ..Options::default() }), 300);
    assert_eq!(ways(1), ways(1));
    assert_ne!(ways(1), ways(2));
    for way in ["way_1", "way_2", "way_3"] {
        assert!((70..130).contains(&ways(1).iter().filter(|one| *one == way).count()), "{way}");
    }
}

#[test]
fn update_handlers_keep_their_priority_period_and_pause() {
    let mut level = Level::new();
    for (name, priority, period, while_paused) in
        [("late", 5_i64, 0_i64, false), ("slow", 0, 25, false), ("menu", -5, 0, true)]
    {
        let tick = level.node("on_tick", with! { priority: priority, period: period, while_paused: while_paused });
        level.after(tick, "then", "log", with! { text: name });
    }
    let scene = &mut level.play();
    assert_eq!(run(scene, 2), ["menu", "late", "menu", "slow", "late"]);
    assert_eq!(run(scene, 600).iter().filter(|name| *name == "slow").count(), 400);
    scene.input(Input::Pause(true));
    run(scene, 1);
    let time = scene.time();
    assert_eq!((run(scene, 2), scene.time()), (vec!["menu".to_owned(); 2], time));
}

#[test]
fn a_graph_can_pause_the_game_which_holds_timers_and_still_hears_keys() {
    let mut level = Level::new();
    for (key, paused) in [("P", true), ("O", false)] {
        let key = level.node("on_key", with! { key: key });
        level.after(key, "then", "pause", with! { paused: paused });
    }
    let timer = level.node("timer", with! { seconds: 0.5, repeats: false });
    level.tell(timer, &["then"]);
    let scene = &mut level.play();
    press(scene, &["p"]);
    assert_eq!((run(scene, 100), scene.is_paused()), (vec![], true));
    press(scene, &["o"]);
    assert_eq!(run(scene, 100), ["then"]);
}

#[test]
fn the_clock_catches_up_for_a_quarter_of_a_second_and_no_more() {
    let mut clock = Clock::new(TICK_RATE);
    assert!((0..1000).all(|_| clock.advance(1.0 / 60.0) == 1));
    assert_eq!((0..144).map(|_| clock.advance(1.0 / 144.0)).sum::<u32>(), 60);
    assert_eq!([10.0, 0.0, -1.0, f64::NAN].map(|seconds| clock.advance(seconds)), [15, 0, 0, 0]);
}

#[test]
fn contacts_use_and_clicks_reach_those_who_listen_to_the_object_or_what_it_is_in() {
    let mut level = Level::new();
    let [room, player, rock] = ["Room", "Player", "Rock"].map(|name| level.thing(name, [0.0; 3]));
    let trigger = level.add("core.volume", Some(room), &[]);
    for (event, only_player) in [("on_enter", true), ("on_leave", false), ("on_use", false), ("on_click", false)] {
        let node = level.node(event, with! { object: room, only_player: only_player });
        level.after(node, "then", "log", with! { text: event });
    }
    let scene = &mut level.start(Options { player: Some(player), ..Options::default() });
    [rock, player, player].into_iter().for_each(|other| scene.input(Input::Enter { trigger, other }));
    assert_eq!(run(scene, 1), ["on_enter"]);
    [Input::Remove(rock), Input::Leave { trigger, other: rock }].into_iter().for_each(|input| scene.input(input));
    assert_eq!(run(scene, 1), ["on_leave"]);
    [Input::Use { object: trigger, user: None }, Input::Click(room), Input::Click(player)]
        .into_iter()
        .for_each(|input| scene.input(input));
    assert_eq!(run(scene, 1), ["on_use", "on_click"]);
}

#[test]
fn a_change_is_heard_once_with_the_value_before() {
    let mut level = Level::new();
    let score = level.variable(1_i64);
    let change = level.node("on_change", with! { object: score });
    level.show(change, "then", change, "previous");
    level.show(change, "then", change, "value");
    let add = level.node("add_to_variable", with! { variable: score, amount: 2.0 });
    level.keys(add, &["in"]);
    let scene = &mut level.play();
    assert_eq!(run(scene, 2), SILENT);
    assert_eq!(press(scene, &["in", "in"]), ["1", "5"]);
    assert_eq!((run(scene, 2), scene.get(score, "value")), (vec![], Some(&Value::Int(5))));
}
