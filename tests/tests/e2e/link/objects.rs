//! Edits to objects reach the game.

use std::collections::BTreeMap;

use maquette_game::Level;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;

/// An object's id, type, parent and properties.
type Object = (Id, String, Option<Id>, BTreeMap<String, Value>);

/// In the order of the tree.
fn contents(game: &Game) -> Vec<Object> {
    let values = |id| game.properties(id).into_iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
    let objects = game.objects().filter(|record| Some(record.id) != game.player());
    objects.map(|record| (record.id, record.type_id.to_string(), record.parent, values(record.id))).collect()
}

#[test]
fn after_any_edits_the_game_has_what_a_new_export_would_give_it() {
    let mut studio = Studio::new("up = \"z\"\nhandedness = \"left\"\nunit = \"cm\"\n");
    let parent = studio.cube("Old", None, 1.0);
    let mut ids = vec![parent, studio.cube("Older", Some(parent), 2.0)];
    let mut game = studio.run();
    let steps = prop::collection::vec((0..12, 0..99_usize, 0..99_usize, any::<bool>()), 300);
    for (step, one, other, is_sent) in steps.new_tree(&mut TestRunner::deterministic()).unwrap().current() {
        let there: Vec<Id> = ids.iter().copied().filter(|&id| studio.host.document().world().contains(id)).collect();
        let pick = |index: usize| there.get(index % (there.len() + 1)).copied();
        match (step, pick(one)) {
            (0 | 1 | 9.., parent) | (_, parent @ None) => {
                let parent = parent.filter(|_| step < 9);
                ids.push(studio.add(["core.mesh", "core.volume", "core.light"][other % 3], parent, &[]));
            }
            (2, Some(id)) => studio.set(id, "position", DVec3::new(1.0, one as f64, other as f64)),
            (3, Some(id)) => studio.set(id, "note", format!("\"{other}\"\n\\ é")),
            (4, Some(id)) => studio.set(id, "editor_only", other % 2 == 0),
            (5 | 6, Some(id)) => drop(studio.host.reparent(&[id], pick(other), None)),
            (7, Some(id)) => studio.delete(id),
            (_, Some(id)) => {
                studio.delete(id);
                studio.tick();
                studio.command("edit.undo");
            }
        }
        if is_sent {
            studio.tick();
        }
    }
    assert_eq!(sayings(studio.sync(&mut game)), [""; 0]);
    studio.command("project.export");
    let fresh = Game::open(game.level().path()).unwrap();
    assert!(contents(&fresh).len() > 8);
    assert_eq!(contents(&game), contents(&fresh));
}

#[test]
fn an_edit_is_in_the_targets_space_and_leaves_the_rest_as_the_game_has_it() {
    let mut studio = Studio::new("up = \"z\"\nunit = \"cm\"\n");
    let (crate_, shelf) = (studio.cube("Crate", None, 1.0), studio.cube("Shelf", None, 0.0));
    let mut game = studio.run();
    game.set(crate_, "scale", DVec3::splat(3.0)).unwrap();
    game.take_events();
    studio.set(crate_, "position", DVec3::Y * 2.0);
    assert_eq!(
        studio.sync(&mut game),
        [Event::Changed { object: crate_, property: "position".into(), by_logic: true }]
    );
    assert_eq!(game.get(crate_, "position"), Some(DVec3::Z * 200.0));
    studio.host.reparent(&[crate_], Some(shelf), None).unwrap();
    assert_eq!(studio.sync(&mut game), [Event::Removed(crate_), Event::Created(crate_)]);
    assert_eq!(game.get(crate_, "scale"), Some(DVec3::splat(3.0)));
}

#[test]
fn a_drag_arrives_as_it_happens_and_so_does_cancelling_it() {
    let mut studio = Studio::new("");
    let cube = studio.cube("Cube", None, 1.0);
    let mut game = studio.run();
    let gesture = studio.host.edit(|document| document.begin_gesture("Move")).unwrap();
    for x in [2.0, 3.0] {
        let pull = || studio.host.set(&[cube], "position", Some((DVec3::X * x).into()), Space::Local);
        assert!(studio.host.update_gesture(gesture, pull).unwrap());
        studio.until(&mut game, |_, game| game.get(cube, "position") == Some(DVec3::X * x));
    }
    assert!(studio.host.end_gesture(gesture, false));
    studio.until(&mut game, |_, game| game.get(cube, "position") == Some(DVec3::X));
}

#[test]
fn a_prefabs_parts_and_overrides_arrive_as_plain_objects() {
    let mut studio = Studio::new("");
    let cart = studio.cube("Cart", None, 0.0);
    studio.cube("Wheel", Some(cart), 1.0);
    studio.host.select(&[cart]);
    studio.host.run_command("prefab.make", Some(Value::map([("name", "Cart".into())]))).unwrap();
    let instance = studio.host.selection();
    let mut game = studio.run();
    let wheels = |game: &Game| game.objects().filter(|one| one.name() == "Wheel").map(|one| one.id).collect::<Vec<_>>();
    let wheel = wheels(&game)[0];
    studio.set(wheel, "position", DVec3::Y);
    studio.host.select(&instance);
    studio.command("edit.duplicate");
    assert_eq!(sayings(studio.sync(&mut game)), [""; 0]);
    assert_eq!(wheels(&game).iter().map(|&id| game.get(id, "position")).collect::<Vec<_>>(), [Some(DVec3::Y); 2]);
    (0..3).for_each(|_| studio.command("edit.undo"));
    studio.until(&mut game, |_, game| wheels(game) == [wheel] && game.get(wheel, "position") == Some(DVec3::X));
    studio.host.select(&instance);
    studio.command("prefab.edit");
    studio.tick();
    let original = studio.host.document().world().records().find(|one| one.name() == "Wheel").unwrap().id;
    studio.set(original, "position", DVec3::Z);
    studio.command("prefab.finish");
    studio.until(&mut game, |_, game| game.get(wheel, "position") == Some(DVec3::Z));
}

#[test]
fn an_asset_is_the_exports_copy_or_else_the_projects_own_file() {
    let mut studio = Studio::new("");
    ["old.obj", "new.obj"].into_iter().for_each(|name| drop(studio.sandbox.write(name, crate::window::designer::SLAB)));
    studio.add("core.mesh", None, &[("mesh", Value::asset("old.obj"))]);
    let mut game = studio.run();
    let added = ["old.obj", "new.obj"].map(|name| studio.add("core.mesh", None, &[("mesh", Value::asset(name))]));
    studio.sync(&mut game);
    let file = |id| game.level().asset_path(game.value(id, "mesh").unwrap().as_str().unwrap()).unwrap();
    assert_eq!(
        added.map(file),
        ["export/old.obj", "new.obj"].map(|name| studio.sandbox.path(name).display().to_string())
    );
}

#[test]
fn a_game_that_comes_late_or_begins_the_level_again_catches_up() {
    let mut studio = Studio::new("");
    studio.invite();
    let cube = studio.cube("Early", None, 1.0);
    studio.tick();
    let mut game = studio.sandbox.linked_game().unwrap();
    studio.until(&mut game, |_, game| game.name(cube) == "Early");
    let again: Level = game.setup().load(game.level().path()).unwrap();
    game.switch_to(again);
    assert_eq!(game.name(cube), "");
    studio.until(&mut game, |_, game| game.name(cube) == "Early");
}

#[test]
fn edits_in_play_mode_and_in_other_scenes_stay_in_the_editor() {
    let mut studio = Studio::new("");
    let cube = studio.cube("Cube", None, 1.0);
    let (mut game, level) = (studio.run(), studio.host.scene_serial());
    studio.command("play.start");
    studio.set(cube, "name", "Played");
    studio.tick();
    studio.host.in_new_tab(|| studio.host.new_scene()).unwrap();
    studio.host.save(Some(&studio.sandbox.path("other.mq.json")), Overwrite::Never).unwrap();
    studio.cube("Elsewhere", None, 0.0);
    studio.tick();
    studio.host.switch_scene(level).unwrap();
    assert_eq!(studio.sync(&mut game), []);
}
