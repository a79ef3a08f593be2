//! The sample game's plugin and project.

use maquette_host::{Host, Level};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, Value};
use maquette_stage::Part;
use maquette_tests::Sandbox;

use super::hand::Hand;
use super::{SCENE, complaints, copy_project, empty_scene, get, set, undo};

fn children(host: &Host, parent: Option<Id>) -> Vec<Id> {
    let document = host.document();
    document.world().descendants(parent).filter(|record| record.parent == parent).map(|record| record.id).collect()
}

fn torch(host: &Host) -> Id {
    let id = host.create("dungeon.torch", None, &[]).unwrap();
    host.tick().unwrap();
    id
}

#[test]
fn the_project_opens_with_no_trust_no_problem_and_saves_unchanged() {
    let sandbox = Sandbox::default();
    copy_project(&sandbox);
    assert!(sandbox.run(["check", "."]).exits(0).stderr.starts_with("problems: 0;"));
    let info = sandbox.run(["info", SCENE, "--json"]).exits(0).json();
    assert_eq!((&info["types"]["dungeon.torch"], &info["warnings"]), (&3.into(), &serde_json::json!([])));
    sandbox.run(["convert", SCENE, "copy.mq.json"]).exits(0);
    let [copy, original] = ["copy.mq.json", SCENE].map(|name| String::from_utf8(sandbox.read(name)).unwrap());
    assert!(copy.lines().eq(original.lines()));
}

#[test]
fn a_torch_has_a_sprite_and_gives_light_only_while_lit() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let id = torch(&host);
    let counts = || (host.stage().sprites().count(), host.stage().lights().count());
    assert_eq!(counts(), (1, 1));
    set(&host, id, "lit", false);
    assert_eq!(counts(), (1, 0));
}

#[test]
fn a_table_looks_the_same_with_its_parts_exposed_and_that_is_one_undo_step() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let table = host.create("dungeon.table", None, &[("position", DVec3::X.into())]).unwrap();
    let look = || (host.stage().triangles(), host.stage().triangle_bounds());
    let whole = look();
    set(&host, table, "expose_parts", true);
    set(&host, table, "expose_parts", true);
    assert_eq!((children(&host, Some(table)).len(), look()), (5, whole));
    undo(&host);
    assert_eq!((children(&host, Some(table)).len(), look()), (0, whole));
}

#[test]
fn a_table_takes_back_its_parts_with_their_edits_and_leaves_what_stands_on_it() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let table = host.create("dungeon.table", None, &[("expose_parts", true.into())]).unwrap();
    let top = children(&host, Some(table))[0];
    let (raised, turned) = (DVec3::Y * 2.0, DQuat::from_rotation_y(1.0));
    set(&host, top, "position", raised);
    set(&host, top, "rotation", turned);
    let mug = host.create("core.group", Some(top), &[]).unwrap();
    let edited = host.stage().triangle_bounds();
    set(&host, table, "expose_parts", false);
    assert_eq!((children(&host, Some(table)), host.stage().triangle_bounds()), (vec![mug], edited));

    host.export(&sandbox.path("table.mq.json")).unwrap();
    host.open(&sandbox.path("table.mq.json")).unwrap();
    assert_eq!(host.stage().triangle_bounds(), edited);
    set(&host, table, "expose_parts", true);
    let top = children(&host, Some(table))[1];
    assert_eq!((get(&host, top, "position"), get(&host, top, "rotation")), (raised, turned));
}

#[test]
fn the_check_finds_a_lock_with_no_key_and_a_key_locked_in() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let chest = host.create("dungeon.coffer", None, &[("+dungeon.lock", true.into())]).unwrap();
    let found = || host.problems().iter().map(|one| (one.level, one.object)).collect::<Vec<_>>();
    assert_eq!(found(), [(Level::Warning, Some(chest))]);
    let key = host.create("dungeon.key", Some(chest), &[]).unwrap();
    set(&host, chest, "dungeon.lock/key", key);
    assert_eq!(found(), [(Level::Error, Some(chest))]);
    host.reparent(&[key], None, None).unwrap();
    assert_eq!(found(), []);
}

#[test]
fn a_click_hangs_a_torch_on_a_wall_only_while_the_tool_is_on() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let (wall, hand) = (host.create("dungeon.wall", None, &[]).unwrap(), Hand::new(&host));
    hand.click(hand.at(1.0, 2.0, 0.2));
    host.run_command("dungeon.place_torches", None).unwrap();
    hand.click(hand.at(-4.0, -2.0, 0.0));
    assert_eq!(children(&host, None), [wall]);
    hand.click(hand.at(1.0, 2.0, 0.2));
    let [torch] = host.selection()[..] else { panic!("the new torch should be selected") };
    assert_eq!(get::<DVec3>(&host, torch, "position"), DVec3::new(1.0, 2.0, 0.55));
    assert!(host.stage().get(torch).unwrap().parts.iter().any(|part| matches!(part, Part::Light(_))));
    undo(&host);
    assert_eq!(children(&host, None), [wall]);
}

#[test]
fn the_command_snuffs_every_torch_or_lights_them_all() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let torches = [torch(&host), torch(&host)];
    set(&host, torches[0], "lit", false);
    let lit = || torches.map(|id| get::<bool>(&host, id, "lit"));
    for expected in [false, true] {
        host.run_command("dungeon.lights_out", None).unwrap();
        assert_eq!(lit(), [expected; 2]);
    }
    undo(&host);
    assert_eq!(lit(), [false; 2]);
}

#[test]
fn the_listener_warns_of_each_torch_past_the_budget_that_is_set() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    host.set_setting("dungeon.torch_budget", Some(&Value::Int(1))).unwrap();
    torch(&host);
    assert_eq!(complaints(&host), [""; 0]);
    for _ in 0..2 {
        torch(&host);
        let [warning] = &complaints(&host)[..] else { panic!("there should be one warning") };
        assert!(warning.ends_with("has 2 torches, and the budget is 1"), "{warning}");
        undo(&host);
        host.tick().unwrap();
    }
}
