//! Playing in the window: keys, the HUD, breakpoints and sound.

use egui::Key;
use maquette_model::glam::DVec3;
use maquette_model::{Id, Space, Value};

use crate::window::designer::Designer;

fn add(designer: &Designer, kind: &str, parent: Option<Id>, properties: &[(&str, Value)]) -> Id {
    designer.host().create(kind, parent, properties).unwrap()
}

fn wire(designer: &Designer, graph: Id, from: Id, to: Id, pin: &str) {
    let ends = [("from", from.into()), ("from_pin", "then".into()), ("to", to.into()), ("to_pin", pin.into())];
    add(designer, "logic.wire", Some(graph), &ends);
}

/// A graph in which an event sets a score to 40. Gives the node that sets it, and the score.
fn scoring(designer: &Designer, event: &str, properties: &[(&str, Value)]) -> (Id, Id) {
    let graph = add(designer, "logic.graph", None, &[]);
    let score = add(designer, "logic.variable", Some(graph), &[("name", "Score".into()), ("value", 0.0.into())]);
    let set = add(designer, "logic.set_variable", Some(graph), &[("variable", score.into()), ("value", 40.0.into())]);
    wire(designer, graph, add(designer, event, Some(graph), properties), set, "in");
    (set, score)
}

fn has_scored(designer: &Designer) -> bool {
    designer.value("Score", "value") == Some(40.0.into())
}

#[test]
fn keys_go_to_the_game_and_not_to_shortcuts_until_it_stops() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    scoring(&designer, "logic.on_key", &[("key", "Delete".into())]);
    designer.host().select(&[designer.id("Crate")]);
    designer.press(Key::F5);
    designer.press(Key::Delete);
    designer.wait_until(has_scored);
    assert!(designer.names().contains(&"Crate".into()));
    designer.press(Key::Escape);
    assert!(!designer.host().is_playing() && !has_scored(&designer));
}

#[test]
fn a_button_of_the_hud_reaches_logic_and_text_and_bars_follow_their_source() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let button = add(&designer, "hud.button", None, &[("text", "Cheat".into()), ("anchor", "centre".into())]);
    let (_, score) = scoring(&designer, "logic.on_click", &[("object", button.into())]);
    add(&designer, "hud.text", None, &[("text", "Score: {}".into()), ("source", score.into())]);
    add(&designer, "hud.bar", None, &[("anchor", "top right".into()), ("source", score.into())]);
    designer.press(Key::F5);
    designer.click("Cheat");
    designer.wait_until(has_scored);
    let [_, text, whole, part] = &designer.host().hud()[..] else { panic!("a bar is two items") };
    assert_eq!(text.text, "Score: 40");
    assert_eq!((part.extent.x, part.offset.x - part.extent.x), (96.0, whole.offset.x - whole.extent.x));
}

#[test]
fn a_breakpoint_stops_before_its_node_and_a_step_runs_it() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let (set, _) = scoring(&designer, "logic.on_start", &[]);
    designer.host().set(&[set], "breakpoint", Some(true.into()), Space::Local).unwrap();
    designer.press(Key::F5);
    designer.wait_until(|designer| designer.host().play_state().unwrap().stopped_at == Some(set));
    assert!(!has_scored(&designer));
    designer.press(Key::F7);
    assert!(has_scored(&designer) && designer.host().play_state().unwrap().paused);
    designer.press(Key::F6);
    designer.wait_until(|designer| designer.host().play_state().unwrap().time > 0.1);
}

#[test]
fn a_breakpoint_on_a_call_stops_before_its_subgraph() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let (set, _) = scoring(&designer, "logic.on_start", &[]);
    designer.host().select(&[set]);
    designer.host().run_command("logic.make_subgraph", Some(Value::map([("name", "Scoring".into())]))).unwrap();
    let is_call = |record: &&maquette_model::Record| &*record.type_id == "logic.call";
    let call = designer.host().document().world().descendants(None).find(is_call).unwrap().id;
    designer.host().set(&[call], "breakpoint", Some(true.into()), Space::Local).unwrap();
    designer.press(Key::F5);
    designer.wait_until(|designer| designer.host().play_state().unwrap().stopped_at == Some(call));
    assert!(!has_scored(&designer));
    designer.press(Key::F6);
    designer.wait_until(has_scored);
}

#[test]
fn one_key_shows_the_graph_with_the_game_and_the_status_bar_follows_the_pointer() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    scoring(&designer, "logic.on_key", &[("key", "Q".into())]);
    designer.press(Key::F5);
    assert!(designer.sees("F6: pause"));
    let (alone, tab) = (designer.rect("Game view"), designer.rect("Logic tab"));
    designer.press(Key::F4);
    let (shared, moved) = (designer.rect("Game view"), designer.rect("Logic tab"));
    assert!(moved.top() >= shared.bottom() && shared.height() < alone.height());
    designer.point_at(egui::pos2(shared.center().x, moved.bottom() + 120.0));
    designer.wait_until(|designer| designer.sees("Drag from a pin"));
    designer.press(Key::Q);
    designer.wait_until(has_scored);
    designer.press(Key::F4);
    assert_eq!((designer.rect("Game view"), designer.rect("Logic tab").top()), (alone, tab.top()));
}

#[test]
fn the_tree_offers_to_hide_only_what_has_a_place() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let graph = add(&designer, "logic.graph", None, &[("name", "Rules".into())]);
    designer.host().select(&[graph, designer.id("Crate")]);
    designer.settle();
    assert_eq!(["Hide Crate", "Hide Rules"].map(|label| designer.controls(label).len()), [1, 0]);
}

#[test]
fn logic_cuts_to_a_camera_and_quits() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let (graph, place) = (add(&designer, "logic.graph", None, &[]), DVec3::new(7.0, 8.0, 9.0));
    let camera = add(&designer, "core.camera", None, &[("position", place.into())]);
    let cut = add(&designer, "logic.camera_cut", Some(graph), &[("camera", camera.into())]);
    wire(&designer, graph, add(&designer, "logic.on_start", Some(graph), &[]), cut, "cut");
    let key = add(&designer, "logic.on_key", Some(graph), &[("key", "Q".into())]);
    wire(&designer, graph, key, add(&designer, "logic.quit", Some(graph), &[]), "in");
    designer.press(Key::F5);
    designer.wait_until(|designer| designer.host().play_view().unwrap().position == place);
    designer.press(Key::Q);
    designer.wait_until(|designer| !designer.host().is_playing());
}

#[cfg(unix)]
#[test]
fn a_sound_goes_to_the_systems_player_and_play_goes_on_without_one() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let (bell, heard) = (designer.sandbox.write("bell.wav", "ding"), designer.sandbox.path("heard"));
    let graph = add(&designer, "logic.graph", None, &[]);
    let sound = add(&designer, "logic.sound", Some(graph), &[("sound", Value::asset(bell.to_string_lossy()))]);
    wire(&designer, graph, add(&designer, "logic.on_start", Some(graph), &[]), sound, "play");
    for player in ["no-such-player {file}".into(), format!("cp {{file}} {}", heard.display())] {
        designer.host().set_setting("sound.player", Some(&player.as_str().into())).unwrap();
        designer.press(Key::F5);
        designer.wait_until(|designer| designer.host().play_state().unwrap().time > 0.1);
        designer.wait_until(|_| heard.exists() == player.starts_with("cp"));
        designer.press(Key::F5);
    }
}
