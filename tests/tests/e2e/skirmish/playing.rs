//! The game in play mode, through the pointer and the keys.

use maquette_host::HudItem;
use maquette_model::glam::{DVec2, DVec3};
use maquette_model::{Colour, Id, Text};
use maquette_stage::Part;

use super::field::{Field, SCREEN, project};
use crate::window::designer::Designer;

const LEFT: &str = "MouseLeft";
const RIGHT: &str = "MouseRight";

impl Field {
    fn is_near(&self, unit: Id, [x, z]: [f64; 2]) -> bool {
        self.get::<DVec3>(unit, "position").distance(DVec3::new(x, 0.0, z)) < 1.5
    }

    fn portraits(&self) -> Vec<HudItem> {
        self.host.hud().into_iter().filter(|item| item.image.starts_with("portraits/")).collect()
    }

    /// The minimap, and its pixel at a point of the map.
    fn minimap(&self, [x, z]: [f64; 2]) -> (HudItem, [u8; 3]) {
        let item = self.host.hud().pop().unwrap();
        let (image, at) = (self.host.bitmap(&item.image).unwrap(), [x, z].map(|metres| (metres + 32.0) as usize * 2));
        (item, std::array::from_fn(|channel| image.rgba()[(at[1] * 128 + at[0]) * 4 + channel]))
    }

    /// The place and the tint of each model that the game draws.
    fn drawn(&self) -> Vec<(DVec3, Colour)> {
        let stage = self.host.stage_for(&self.host.play_view().unwrap(), [1280, 720]);
        let objects = stage.scenery().patches().iter().map(|patch| &patch.object);
        let parts = objects.flat_map(|object| object.parts.iter().map(|part| (object.world_from_local, part)));
        let models = parts.filter_map(|(place, part)| match part {
            Part::Model { object_from_model, tint, .. } => Some(((place * *object_from_model).translation, *tint)),
            _ => None,
        });
        models.collect()
    }

    fn height_drawn_at(&self, [x, z]: [f64; 2]) -> Option<f64> {
        self.drawn().into_iter().find(|(at, _)| (at.x, at.z) == (x, z)).map(|(at, _)| at.y)
    }
}

#[test]
fn a_box_selects_the_players_own_units_and_a_control_group_brings_them_back() {
    let field = Field::new();
    let [a, b, outside] = [-4.0, -2.0, 6.0].map(|x| field.put("unit", "archer", "blue", [x, 0.0]));
    field.play();
    field.pull(field.at([-6.0, -3.0]), field.at([0.0, 2.0]));
    let size = field.at([0.0, 2.0]) - field.at([-6.0, -3.0]);
    assert!(field.host.hud().iter().any(|item| item.extent.abs_diff_eq(size, 1e-6) && item.fill.0[3] < 0.5));
    field.let_go();
    assert_eq!(field.portraits().len(), 2);
    field.keys(&["Ctrl", "3"]);
    field.click(LEFT, field.at([6.0, 0.0]));
    assert!(field.says("Archer") && field.portraits().len() == 1);
    field.keys(&["3"]);
    field.click(RIGHT, field.at([-3.0, -7.0]));
    field.wait(3.0);
    assert!(field.is_near(a, [-3.0, -7.0]) && field.is_near(b, [-3.0, -7.0]) && field.is_near(outside, [6.0, 0.0]));
}

#[test]
fn a_double_click_takes_all_of_a_kind_and_two_slow_clicks_do_not() {
    let field = Field::new();
    for x in [-7.5, 0.5, 7.5] {
        field.put("unit", "archer", "blue", [x, 3.0]);
        field.put("building", "house", "blue", [x, -3.5]);
    }
    field.put("unit", "worker", "blue", [4.0, 3.0]);
    field.play();
    for (z, kind) in [(3.0, "archer"), (-3.5, "house")] {
        for (pause, count) in [(0.5, 1), (0.0, 1), (0.0, 3)] {
            field.click(LEFT, field.at([0.5, z]));
            field.wait(pause);
            let shown = field.portraits();
            assert!(shown.len() == count && shown.iter().all(|item| item.image.contains(kind)), "{kind} {count}");
        }
    }
}

#[test]
fn the_edge_of_the_screen_and_the_middle_button_move_the_camera_but_a_panel_near_the_edge_does_not() {
    let field = Field::new();
    field.play();
    let across = |x: f64, y: f64| {
        field.point(DVec2::new(x, y));
        field.wait(0.1);
        let before = field.host.play_view().unwrap().position.x;
        field.wait(0.1);
        field.host.play_view().unwrap().position.x - before
    };
    assert!(across(SCREEN.x - 20.0, 300.0) > 1.0 && across(20.0, 300.0) < -1.0);
    assert_eq!(across(20.0, SCREEN.y - 100.0), 0.0);

    let to = DVec2::new(900.0, 200.0);
    field.point(field.at([0.0, 0.0]));
    field.host.press_in_play("MouseMiddle", true);
    field.point(to);
    field.wait(0.2);
    assert!(field.at([0.0, 0.0]).distance(to) < 1.0);
}

#[test]
fn a_ghost_is_red_where_it_does_not_fit_and_green_where_a_click_builds_it() {
    let field = Field::new();
    field.put("unit", "worker", "blue", [0.0, 0.0]);
    field.put("site", "grove", "", [-5.5, 0.5]);
    field.play();
    field.click(LEFT, field.at([0.0, 0.0]));
    field.keys(&["O"]);
    for (place, fits, wood) in [([-4.5, 1.5], false, 300), ([4.5, 0.5], true, 50)] {
        field.point(field.at(place));
        field.wait(0.1);
        let (_, Colour([red, green, ..])) = field.drawn().into_iter().find(|(_, tint)| tint.0[3] < 1.0).unwrap();
        field.click(LEFT, field.at(place));
        assert_eq!((green > red, field.says("does not fit"), field.get(field.start, "wood")), (fits, !fits, wood));
    }
}

#[test]
fn the_action_sheet_trains_with_a_queue_that_a_click_cancels() {
    let field = Field::new();
    field.put("building", "hall", "blue", [0.5, -3.5]);
    field.play();
    field.click(LEFT, field.at([0.5, -3.5]));
    let workers = || field.portraits().into_iter().filter(|item| item.image.contains("worker")).collect::<Vec<_>>();
    field.click(LEFT, workers()[0].offset + 10.0);
    field.keys(&["W"]);
    assert!(field.says("Wood  200") && field.says("2 / 12") && workers().len() == 3);
    field.click(LEFT, workers()[2].offset + 10.0);
    field.wait(6.0);
    assert!(field.says("Wood  250") && field.says("1 / 12") && workers().len() == 1);
}

#[test]
fn fog_fades_to_half_dark_and_hides_units_but_not_a_building_that_was_seen() {
    let field = Field::new();
    field.put("unit", "worker", "blue", [0.0, 0.0]);
    field.put("unit", "worker", "red", [7.0, 3.0]);
    field.put("building", "house", "red", [7.5, -2.5]);
    field.play();
    let (lit, red) = (field.minimap([4.0, 0.0]).1, field.minimap([7.0, 3.0]).1);
    assert!(red[0] > 200 && field.height_drawn_at([7.0, 3.0]).is_some());
    field.click(LEFT, field.at([0.0, 0.0]));
    assert_eq!(field.minimap([0.0, 0.0]).1, [0xff, 0xe1, 0x4d]);
    field.click(RIGHT, field.at([-12.0, 0.0]));
    let mut greens: Vec<_> = (0..40).map(|_| (field.wait(0.1), field.minimap([4.0, 0.0]).1[1]).1).collect();
    greens.dedup();
    assert!(
        greens.len() > 5 && greens.is_sorted_by(|a, b| a > b) && greens.last().unwrap().abs_diff(lit[1] / 2) <= 1,
        "{greens:?}"
    );
    assert!(field.minimap([7.0, 3.0]).1 != red && field.height_drawn_at([7.0, 3.0]).is_none());
    assert!(field.minimap([7.5, -2.5]).1 == red && field.height_drawn_at([7.5, -2.5]).is_some());
}

#[test]
fn dragging_on_the_minimap_moves_the_camera_and_its_outline() {
    let field = Field::new();
    field.play();
    let before = field.minimap([0.0; 2]).0;
    field.pull(before.offset + before.extent / 2.0, before.offset + before.extent * DVec2::new(0.75, 0.25));
    assert!(field.at([16.0, -16.0]).distance(SCREEN / 2.0) < 1.0);
    let moved = (field.minimap([0.0; 2]).0.lines[0][0] - before.lines[0][0]).truncate();
    assert!(moved.abs_diff_eq(before.extent * DVec2::new(0.25, -0.25), 0.1));
}

#[test]
fn a_script_moves_the_pointer_and_turns_the_wheel() {
    let field = Field::new();
    field.put("unit", "archer", "blue", [0.0, 0.0]);
    field.play();
    let height = field.host.play_view().unwrap().position.y;
    let arguments = [("x", 640_i64), ("y", 360), ("wheel", 3)].map(|(name, number)| (name, number.into()));
    field.host.run_command("play.point", Some(maquette_model::Value::map(arguments))).unwrap();
    field.keys(&[LEFT]);
    assert!(field.says("Archer") && field.host.play_view().unwrap().position.y < height * 0.75);
}

#[test]
fn a_destroyed_building_sinks_and_the_last_team_left_wins() {
    let field = Field::new();
    field.set(field.field, "ends", "with one team left");
    field.put("unit", "giant", "blue", [0.5, 4.0]);
    field.set(field.put("building", "house", "red", [0.5, 0.5]), "health", 1.0);
    field.play();
    let heights = [2.0, 1.0, 2.0].map(|seconds| (field.wait(seconds), field.height_drawn_at([0.5, 0.5])).1);
    assert!(matches!(heights, [Some(first), Some(second), None] if first < 0.0 && second < first), "{heights:?}");
    assert!(field.says("Victory") && field.get::<Text>(field.field, "outcome") == "won");
}

#[test]
fn inspecting_shows_a_units_states_and_both_of_its_paths() {
    let field = Field::new();
    field.put("unit", "swordsman", "blue", [0.0, 4.0]);
    field.host.create("skirmish.obstacle", None, &[]).unwrap();
    field.play();
    field.click(LEFT, field.at([0.0, 4.0]));
    field.click(RIGHT, field.at([0.0, -6.0]));
    field.keys(&["I"]);
    let shapes = field.host.hud().into_iter().filter(|item| item.place.is_some() && !item.lines.is_empty());
    let lines: Vec<_> = shapes.map(|item| item.lines.len()).collect();
    assert!(field.says("soldier > walk") && matches!(lines[..], [_, _, 10..30, 2..=4]), "{lines:?}");
}

#[test]
fn a_mission_node_that_cannot_be_obeyed_is_a_problem_and_logic_puts_debug_shapes_on_anything() {
    let field = Field::new();
    let (host, unit) = (&field.host, field.put("unit", "worker", "blue", [3.0, 0.0]));
    let graph = host.create("logic.graph", None, &[]).ok();
    let start = host.create("logic.on_start", graph, &[]).unwrap();
    let label = [("object", unit.into()), ("shape", "label".into()), ("text", "Foreman".into())];
    let senseless = [("unit", unit.into()), ("order", "attack".into()), ("target", unit.into())];
    for (node, values, pin) in [
        ("skirmish.spawn_wave", &[("kind", "dragon".into())][..], "in"),
        ("skirmish.order", &senseless, "in"),
        ("hud.debug_shape", &label, "show"),
    ] {
        let node = host.create(node, graph, values).unwrap();
        let ends = [("from", start.into()), ("from_pin", "then".into()), ("to", node.into()), ("to_pin", pin.into())];
        host.create("logic.wire", graph, &ends).unwrap();
    }
    field.play();
    let said = host.console().take();
    for cause in ["have no unit \"dragon\"", "none of them can follow the order to attack"] {
        assert!(said.iter().any(|message| message.text.contains(cause)), "{cause}");
    }
    assert!(host.hud().iter().any(|item| item.text == "Foreman" && item.place == Some(DVec3::new(3.0, 2.0, 0.0))));
}

#[test]
fn in_the_window_the_game_gets_the_pointer_and_control_groups_and_no_walking_character() {
    let mut designer = Designer::launch(project(), Some("maps/drills.mq.json"), &[]);
    designer.press(egui::Key::F5);
    designer.wait_until(|designer| designer.host().play_state().is_some_and(|state| state.time > 0.2));
    let view = designer.rect("Game view");
    designer.drag(view.lerp_inside(egui::vec2(0.1, 0.1)), view.lerp_inside(egui::vec2(0.9, 0.7)));
    designer.press_with(egui::Modifiers::COMMAND, egui::Key::Num2);
    designer.wait_until(|designer| designer.host().hud().iter().any(|item| item.text.starts_with("2:")));
    assert!(!designer.names().contains(&"Player".into()));
}

#[test]
fn a_double_click_on_the_game_is_not_spread_over_slow_frames() {
    let mut designer = Designer::launch(project(), Some("maps/drills.mq.json"), &[]);
    let pos = designer.rect("3D view").center();
    let admitted = |designer: &mut Designer| {
        designer.point_at(pos);
        designer.settle();
        let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
        let edge =
            |pressed| [egui::Event::PointerMoved(pos), egui::Event::PointerButton { pos, button, pressed, modifiers }];
        let mut input = egui::RawInput { events: [true, false, true, false].map(edge).concat(), ..Default::default() };
        let ctx = designer.window.ctx.clone();
        eframe::App::raw_input_hook(designer.window.state_mut(), &ctx, &mut input);
        input.events.len()
    };
    assert_eq!(admitted(&mut designer), 1);
    designer.press(egui::Key::F5);
    assert_eq!(admitted(&mut designer), 7 + 8, "those that were waiting, and the new ones");
}

#[test]
fn a_game_that_cannot_start_leaves_the_selection_as_it_was() {
    let field = Field::new();
    let unit = field.put("unit", "archer", "blue", [0.0, 0.0]);
    field.host.edit(|document| document.store(unit, "kind".into(), Some("dragon".into()))).unwrap();
    field.host.select(&[unit]);
    assert!(field.host.run_command("play.start", None).unwrap_err().to_string().contains("dragon"));
    assert_eq!(field.host.selection(), [unit]);
}
