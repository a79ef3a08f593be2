//! The 2D sample.

use maquette_host::PlayOptions;
use maquette_model::glam::DVec3;
use maquette_model::{Id, Space};
use maquette_tests::{Run, Sandbox, program_folder, workspace};

fn tidewater() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.copy("samples/tidewater", "");
    sandbox
}

#[test]
fn the_sample_has_no_problems_and_passes_its_tests() {
    let sandbox = tidewater();
    sandbox.run(["check", "."]).exits(0);
    let report = sandbox.run(["test", "."]).exits(0).stdout;
    assert!(report.contains("passed: 9; failed: 0"), "{report}");
}

#[test]
fn each_cave_leads_to_the_other_scene() {
    let sandbox = tidewater();
    let host = sandbox.host();
    host.open(&sandbox.path("isle.mq.json")).unwrap();
    host.start_play(PlayOptions::default()).unwrap();
    let find = |type_id: &str| -> Option<Id> {
        host.document().world().descendants(None).find(|one| &*one.type_id == type_id).map(|one| one.id)
    };
    for (from, mouth, key, to) in [
        ("flat.top_down", [28.5, -8.0], "W", "flat.side_view"),
        ("flat.side_view", [60.0, -10.0], "D", "flat.top_down"),
    ] {
        host.set(&[find(from).unwrap()], "position", Some(DVec3::new(mouth[0], mouth[1], 0.0).into()), Space::World)
            .unwrap();
        host.press_in_play(key, true);
        assert!((0..60).any(|_| host.tick_play().map(|()| find(to)).unwrap().is_some()), "{from} stayed");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_love_game_collides_with_the_exported_map_and_takes_a_coin() {
    let sandbox = tidewater();
    sandbox.run(["export", "."]).exits(0);
    sandbox.write("keys.mqr", "maquette recording 1\nticks 240\n1 press \"W\"\n40 release \"W\"\n40 press \"S\"\n");
    let mut love = sandbox.command("love");
    love.arg(workspace().join("samples/games/love")).env("MAQUETTE_LIB", program_folder());
    assert_eq!(
        Run::of(love.args(["export/isle.mqb", "--replay", "keys.mqr", "--trace", "out.txt"])).exits(0).stdout,
        ""
    );
    let trace = String::from_utf8(sandbox.read("out.txt")).unwrap();
    let last = trace.lines().rfind(|line| line.contains("\"position\"")).unwrap();
    assert!(trace.contains("\"value\" 1\n") && last.contains(" -18."), "{last}");
}
