//! What the game adds to the editor.

use maquette_model::glam::{DVec2, DVec3};
use maquette_model::{Id, Space, Value};
use skirmish_rules::Map;

use super::field::{Field, project};
use crate::window::designer::Designer;

fn children(field: &Field, parent: Id) -> Vec<Id> {
    field.host.document().world().descendants(Some(parent)).map(|one| one.id).collect()
}

#[test]
fn a_units_parts_come_out_as_children_and_go_back_with_their_edits() {
    let field = Field::new();
    let unit = field.put("unit", "swordsman", "red", [2.0, 0.0]);
    let triangles = field.host.measure().0;
    field.set(unit, "expose_parts", true);
    assert_eq!((children(&field, unit).len(), field.host.measure().0), (4, triangles));
    field.set(unit, "expose_parts", false);
    assert_eq!(field.host.get(unit, "parts", Space::Local).unwrap(), Some(Value::list([0_i64; 0])));

    field.set(unit, "expose_parts", true);
    let (sword, raised) = (children(&field, unit)[1], DVec3::new(0.3, 1.5, 0.0));
    field.set(sword, "position", raised);
    field.set(unit, "expose_parts", false);
    assert!(children(&field, unit).is_empty());
    field.set(unit, "expose_parts", true);
    assert!(field.get::<DVec3>(children(&field, unit)[1], "position").abs_diff_eq(raised, 1e-4));
}

#[test]
fn checks_find_a_walled_off_resource_an_overlap_a_lost_patrol_and_an_unknown_kind() {
    let field = Field::new();
    let worker = field.put("unit", "worker", "blue", [0.0, 0.0]);
    field.put("site", "grove", "", [0.5, -19.5]);
    assert_eq!(field.problems(), [""; 0]);
    let wall = [("position", DVec3::new(0.0, 0.0, -10.0).into()), ("size", DVec2::new(70.0, 1.0).into())];
    field.host.create("skirmish.obstacle", None, &wall).unwrap();
    field.put("building", "house", "red", [1.5, -19.5]);
    field.set(worker, "patrol", Value::list([DVec3::X, DVec3::Z * -15.0]));
    let said = field.problems().concat();
    for fault in ["this start cannot reach any resource", "it overlaps", "cannot reach point 2 of its patrol"] {
        assert!(said.contains(fault), "{said}");
    }
    field.set(worker, "kind", "hall");
    assert!(field.problems().concat().contains("no such kind as \"hall\""));
}

#[test]
fn the_overlay_follows_a_wall_as_it_moves() {
    let field = Field::new();
    let wall = field.host.create("skirmish.obstacle", None, &[("position", DVec3::new(0.0, 0.0, 0.5).into())]).unwrap();
    field.host.run_command("skirmish.show_walkable", None).unwrap();
    let column = || {
        let stage = field.host.stage();
        let (overlay, _) = stage.overlays().next().unwrap();
        [32, 33, 34].map(|row| overlay.map.bitmap.rgba()[(row * 64 + 32) * 4 + 1])
    };
    assert_eq!(column(), [40, 190, 230], "red, amber and green");
    field.set(wall, "position", DVec3::new(0.0, 0.0, 2.5));
    assert_eq!(column(), [230, 190, 40]);
}

#[test]
fn a_random_map_follows_from_its_seed_replaces_the_last_and_passes_the_checks() {
    let field = Field::new();
    field.host.select(&[field.field, field.start]);
    field.host.run_command("edit.delete", None).unwrap();
    let maps = [(5_i64, 2_i64), (6, 4), (5, 2)].map(|(seed, teams)| {
        let arguments = Value::map([("seed", seed.into()), ("teams", teams.into())]);
        field.host.run_command("skirmish.random_map", Some(arguments)).unwrap();
        assert_eq!(field.problems(), [""; 0], "seed {seed}");
        field.host.export(&field.sandbox.path("map.skmap")).unwrap();
        Map::read(&String::from_utf8(field.sandbox.read("map.skmap")).unwrap()).unwrap()
    });
    assert!(maps[0] == maps[2] && maps[0].heights != maps[1].heights && maps[1].starts.len() == 4);
}

#[test]
fn a_new_random_map_is_brought_into_view() {
    let mut designer = Designer::launch(project(), Some("maps/drills.mq.json"), &[]);
    designer.press_with(egui::Modifiers::COMMAND, egui::Key::N);
    designer.choose(&["Skirmish", "Make a random map"]);
    let view = designer.rect("3D view");
    designer.wait_until(|designer| {
        [-48.0, 48.0].into_iter().all(|x| [-48.0, 48.0].into_iter().all(|z| view.contains(designer.at([x, 4.0, z]))))
    });
}

fn worker_in_a_window() -> Designer {
    let field = Field::new();
    field.set(field.put("unit", "worker", "blue", [0.0, 0.0]), "name", "Guard");
    field.host.save(None, maquette_host::Overwrite::Never).unwrap();
    Designer::launch(field.sandbox, Some("maps/plain.mq.json"), &[])
}

#[test]
fn the_patrol_tool_adds_moves_and_removes_waypoints_each_as_one_step() {
    let mut designer = worker_in_a_window();
    designer.host().select(&[designer.id("Guard")]);
    designer.host().run_command("tool.skirmish.patrol", None).unwrap();
    designer.settle();
    let [a, b, c] = [[10.0, 0.0, 0.0], [10.0, 0.0, 10.0], [-10.0, 0.0, 10.0]].map(|point| designer.at(point));
    let patrol = |designer: &Designer| {
        let Some(Value::List(points)) = designer.value("Guard", "patrol") else { panic!("a patrol is a list") };
        points.iter().map(|point| point.to::<DVec3>().unwrap().round().x).collect::<Vec<_>>()
    };
    designer.click_at(a);
    designer.click_at(b);
    designer.drag(b, c);
    assert_eq!(patrol(&designer), [10.0, -10.0]);
    designer.hold(egui::Modifiers::COMMAND);
    designer.click_at(a);
    designer.hold(egui::Modifiers::NONE);
    assert_eq!(patrol(&designer), [-10.0]);
    designer.undo();
    designer.undo();
    assert_eq!(patrol(&designer), [10.0, 10.0]);
}

#[test]
fn the_data_window_changes_one_number_in_its_file_and_undo_puts_it_back() {
    let mut designer = Designer::launch(project(), Some("maps/drills.mq.json"), &[]);
    let text = |designer: &Designer| String::from_utf8(designer.sandbox.read("data/weapons.toml")).unwrap();
    let before = text(&designer);
    designer.host().run_command("window.skirmish.data", None).unwrap();
    designer.settle();
    designer.click("Weapons");
    designer.fill("Sword damage", "14.5");
    assert_eq!(text(&designer), before.replace("damage = 12", "damage = 14.5"));
    designer.undo();
    assert_eq!(text(&designer), before);
}
