//! The project as it is shipped.

use std::rc::Rc;

use maquette_model::Space;
use maquette_tests::{Sandbox, library};
use skirmish_rules::map::Commander;
use skirmish_rules::{Battle, Map};

use super::field::{change, project, rules_of, texts, until};

const VALLEY: &str = "maps/valley.mq.json";

#[test]
fn the_project_has_no_problems_and_passes_its_level_tests() {
    let sandbox = project();
    assert!(sandbox.run(["check", "."]).exits(0).stderr.starts_with("problems: 0;"));
    let report = sandbox.run(["test", "."]).exits(0).stdout;
    assert!(report.contains("passed: 8; failed: 0"), "{report}");
}

#[test]
fn each_level_test_fails_when_the_game_no_longer_plays_that_way() {
    let sandbox = project();
    change(&sandbox, "data/units.toml", "wood = 25", "wood = 20");
    let report = sandbox.run(["test", "maps/drills.mq.json"]).exits(1).stdout;
    assert!(report.lines().any(|line| line.contains("25 wood") && line.contains("FAILED")), "{report}");

    let slow_and_all_seeing = texts()[0].replace("speed = 3.", "speed = 0.1").replace("sight = ", "sight = 9");
    sandbox.write("data/units.toml", slow_and_all_seeing);
    let report = sandbox.run(["test", "."]).exits(1).stdout;
    assert!(report.matches("FAILED: expected that \"").count() == 8, "{report}");
}

#[test]
fn the_seed_of_a_run_decides_the_battle() {
    let sandbox = project();
    let [first, again, other] = ["1", "1", "2"].map(|seed| {
        sandbox.run(["play", VALLEY, "--seconds", "3", "--seed", seed, "--trace", "trace.txt"]).exits(0);
        sandbox.read("trace.txt")
    });
    assert!(first == again && first != other);
}

#[test]
fn the_plugin_is_valid() {
    let library = library("maquette-sample-skirmish");
    Sandbox::default().run(["plugin".as_ref(), "validate".as_ref(), library.as_os_str()]).exits(0);
}

#[test]
fn with_the_plugin_removed_each_map_opens_and_saves_unchanged() {
    let sandbox = project();
    sandbox.write("maquette.toml", "");
    for map in [VALLEY, "maps/raid.mq.json", "maps/drills.mq.json"] {
        let mut editor = sandbox.rpc();
        editor.open(map);
        assert!(!editor.ask("types").to_string().contains("skirmish.unit"));
        editor.save_as(&map.replace(".mq", "_again.mq"));
        assert!(sandbox.read(map) == sandbox.read(map.replace(".mq", "_again.mq")), "{map}");
    }
}

#[test]
fn two_computers_play_the_exported_map_to_an_end_and_the_same_seed_plays_the_same_battle() {
    let sandbox = project();
    sandbox.run(["export", "."]).exits(0);
    let mut map = Map::read(&String::from_utf8(sandbox.read("export/maps/valley.skmap")).unwrap()).unwrap();
    map.starts.iter_mut().for_each(|start| start.commander = Commander::Computer);
    let rules = Rc::new(rules_of(&texts()).unwrap());
    let ends = [1, 2, 3, 1].map(|seed| {
        let mut battle = Battle::new(&Map { seed, ..map.clone() }, rules.clone()).unwrap();
        until(&mut battle, 3600.0, |battle| battle.winner.is_some());
        let built = battle.actors[map.pieces.len()..].iter().filter(|one| !one.is_unit());
        assert!(built.map(|one| one.team).collect::<std::collections::BTreeSet<_>>().len() == 2, "both have built");
        (battle.tick, battle.winner, battle.actors)
    });
    assert!(ends[0] == ends[3] && ends[0] != ends[1]);
}

#[test]
fn in_the_editor_too_a_match_between_computers_repeats_exactly() {
    let sandbox = project();
    let host = sandbox.host();
    host.open(&sandbox.path(VALLEY)).unwrap();
    let starts = host
        .document()
        .world()
        .descendants(None)
        .filter(|one| one.type_id.as_str() == "skirmish.start")
        .map(|one| one.id)
        .collect::<Vec<_>>();
    host.set(&starts, "commander", Some("computer".into()), Space::Local).unwrap();
    let [first, second] = [(); 2].map(|()| {
        host.start_play(maquette_host::PlayOptions { trace: true, ..Default::default() }).unwrap();
        (0..60 * 60).for_each(|_| host.tick_play().unwrap());
        host.take_trace()
    });
    assert!(first == second && first.contains("\"buildings\" 2"));
}
