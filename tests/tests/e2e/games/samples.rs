//! The three sample games, on the exported level.

use std::path::PathBuf;
use std::process::Command;

use maquette_game::Recording;
use maquette_tests::{Run, Sandbox, program_folder, workspace};
use serde_json::json;

use super::*;
use crate::authoring::toolchain::{include_folder, library_name, make, make_copy};

const EXPORTED: &str = "level/export/levels/vault.mqb";
const STORY: &str = "Pull the green lever, and find 5 gold.\nThe guard has caught you.\nYou are away with the gold.\n";

fn c_game(sandbox: &Sandbox) -> PathBuf {
    sandbox.copy("samples/games/c", "c");
    let include = format!("MAQUETTE_INCLUDE={}", workspace().join("plugin-api/capi/include").display());
    make(sandbox, "c", &[include, format!("MAQUETTE_LIB={}", program_folder().display())]);
    sandbox.path("c/vault")
}

/// With `MAQUETTE_PROGRAM_FOLDER`, it has to be there already.
fn bevy_game() -> PathBuf {
    if std::env::var_os("MAQUETTE_PROGRAM_FOLDER").is_some() {
        return program_folder().join("vault");
    }
    let target = workspace().join("target/bevy");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(workspace().join("samples/games/bevy")).args([
        "build",
        "--example",
        "vault",
        "--locked",
        "--target-dir",
    ]);
    Run::of(cargo.arg(&target)).exits(0);
    target.join("debug/examples/vault")
}

fn plays_as_the_editor_does(sandbox: &Sandbox, game: impl Fn() -> Command) {
    sandbox.run(["export", "level"]).exits(0);
    let replays_alike = |recording: &str| {
        let seconds = text(sandbox, recording).parse::<Recording>().unwrap().seconds();
        let run = Run::of(game().args([EXPORTED, "--replay", recording, "--trace", "game.txt"])).exits(0);
        assert_eq!(run.stdout, STORY);
        let editors = editors_trace(sandbox, SOURCE, seconds, &["--inputs", recording]);
        assert!(editors.contains(" spawn ") && editors.contains("\"teleport\""));
        assert_same_trace(&text(sandbox, "game.txt"), &editors);
        editors
    };
    let with_editors_physics = replays_alike(RECORDING);

    // Given only the keys, the game's own physics has to win the level. The editor can then replay what it recorded.
    let keys = text(sandbox, RECORDING).parse::<Recording>().unwrap().controls();
    sandbox.write("keys.mqr", Recording { ticks: keys.ticks + 30, ..keys }.to_string());
    let arguments = [EXPORTED, "--replay", "keys.mqr", "--record", "own.mqr", "--trace", "own.txt"];
    assert_eq!(Run::of(game().args(arguments)).exits(0).stdout, STORY);
    let with_own_physics = replays_alike("own.mqr");
    assert_same_trace(&text(sandbox, "own.txt"), &with_own_physics);
    assert!(with_own_physics != with_editors_physics);

    // With the lever not pulled, the gate is in the way of the checkpoint and the guard.
    sandbox.write("east.mqr", "maquette recording 1\nticks 300\n1 press \"D\"\n");
    Run::of(game().args([EXPORTED, "--replay", "east.mqr", "--trace", "east.txt"])).exits(0);
    assert!(text(sandbox, "east.txt").contains("vec3(-4.13") && !text(sandbox, "east.txt").contains(" enter "));

    sandbox.write("cut.mqb", &sandbox.read(EXPORTED)[..200]);
    let run = Run::of(game().args(["cut.mqb", "--replay", RECORDING])).exits(1);
    assert!(run.stderr.contains("cut.mqb: byte "), "{run:?}");
    Run::of(game().args([EXPORTED, "--replay", RECORDING, "--trace", "no/folder"])).exits(1);
}

#[test]
fn the_c_game_plays_as_the_editor_does() {
    let sandbox = with_the_vault();
    let game = c_game(&sandbox);
    plays_as_the_editor_does(&sandbox, || sandbox.command(&game));
}

#[test]
fn the_love_game_plays_as_the_editor_does() {
    let sandbox = with_the_vault();
    plays_as_the_editor_does(&sandbox, || {
        let mut love = sandbox.command("love");
        love.arg(workspace().join("samples/games/love")).env("MAQUETTE_LIB", program_folder());
        love
    });
}

#[test]
fn the_bevy_game_plays_as_the_editor_does() {
    let (sandbox, game) = (with_the_vault(), bevy_game());
    plays_as_the_editor_does(&sandbox, || sandbox.command(&game));
}

#[test]
fn the_c_game_runs_a_node_from_the_c_plugin_that_the_editor_loads() {
    let sandbox = Sandbox::default();
    let pack = make_copy(&sandbox, "samples/c-plugin", &include_folder()).join(library_name("patrol"));
    let advance = ("advance", json!({"@type": "patrol.next_waypoint", "first": {"ref": "1-1"}}));
    sandbox.write("a.mq.json", scene(at_the_start(vec![advance])));
    sandbox.write("idle.mqr", "maquette recording 1\nticks 6\n");
    let mut game = sandbox.command(c_game(&sandbox));
    let run = Run::of(game.args(["a.mq.json", "--replay", "idle.mqr", "--trace", "game.txt", "--pack"]).arg(pack));
    assert_eq!(run.exits(0).stdout, "");
    let editors = editors_trace(&sandbox, "a.mq.json", 0.1, &["--plugin-dir", "plugin"]);
    assert!(editors.contains("fire 0000000000000002-0 \"then\""), "{editors}");
    assert_same_trace(&text(&sandbox, "game.txt"), &editors);
}

#[test]
fn the_c_game_takes_live_edits_only_if_it_asks_for_them() {
    let sandbox = with_the_vault();
    c_game(&sandbox);
    let host = maquette_host::Host::new(&maquette_host::Options { trust: true, ..sandbox.options() }).unwrap();
    host.open(&sandbox.path(SOURCE)).unwrap();
    let run = |argument: &str| {
        let game = format!("[game]\ncommand = [\"../c/vault\", \"{{level}}\", {argument}]\nlink = true\n");
        sandbox.write("level/maquette.toml", game + "[export.game]\nformat = \"mqb\"\nfolder = \"export\"\n");
        host.run_game(None).unwrap();
    };
    let hear = |text: &str| {
        let mut said = String::new();
        let heard = crate::window::designer::eventually(|| {
            host.tick().unwrap();
            said.extend(host.console().take().into_iter().map(|message| message.text + "\n"));
            said.contains(text)
        });
        assert!(heard, "{text:?} is not in:\n{said}");
        said
    };
    run("\"--replay\", \"recordings/vault.mqr\"");
    assert!(!hear("The game has ended").contains("Live link"));
    run("\"--link\"");
    let barrel = host.create("core.mesh", None, &[("name", "Barrel".into())]).unwrap();
    hear("game: created Barrel");
    host.set(&[barrel], "name", Some("Cask".into()), maquette_model::Space::Local).unwrap();
    hear("game: changed Cask name");
    host.run_command("edit.undo", None).and_then(|()| host.run_command("edit.undo", None)).unwrap();
    hear(&format!("game: removed {barrel}"));
    host.stop_game();
    hear("The game was stopped");
}
