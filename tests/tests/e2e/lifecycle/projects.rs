//! A project's manifest and plugins, and the trust that they need.

use maquette_host::Host;
use maquette_tests::{Rpc, Run, Sandbox, program};
use serde_json::json;

use super::gadget::*;
use crate::headless::expect::mentions;

/// A project with an empty scene, and a plugin of the same name that leaves the file `ran` as soon as it is opened.
pub fn project(sandbox: &Sandbox, name: &str) -> String {
    let mark = format!("-DON_OPEN=fclose(fopen({:?}, \"w\"))", sandbox.path("ran"));
    build(sandbox, &format!("{name}/plugins"), name, &[&mark]);
    sandbox.write(format!("{name}/maquette.toml"), "");
    sandbox.write(format!("{name}/{SCENE}"), EMPTY_SCENE);
    format!("{name}/{SCENE}")
}

pub fn has_run(sandbox: &Sandbox) -> bool {
    std::fs::remove_file(sandbox.path("ran")).is_ok()
}

fn trusting(sandbox: &Sandbox) -> Rpc {
    Rpc::start(sandbox.command(program()).args(["rpc", "--trust"]))
}

fn host_in(sandbox: &Sandbox, scene: &str) -> Host {
    let host = sandbox.host();
    host.open(&sandbox.path(scene)).unwrap();
    host
}

#[test]
fn no_command_runs_an_untrusted_projects_plugin() {
    let sandbox = Sandbox::default();
    let scene = &project(&sandbox, "game");
    let commands: [&[&str]; 4] =
        [&["info", scene], &["diff", scene, scene], &["convert", scene, "a.mqb"], &["check", "game"]];
    for command in commands {
        let run = sandbox.run(command).exits(0);
        mentions(&(run.stdout + &run.stderr), &["not trusted", "--trust"]);
    }
    let inside = Run::of(sandbox.command(program()).current_dir(sandbox.path("game")).args(["plugin", "list"]));
    mentions(&inside.exits(0).stdout, &["not trusted"]);
    assert!(!has_run(&sandbox));

    sandbox.run(["info", scene, "--trust"]).exits(0);
    assert!(has_run(&sandbox));
    sandbox.run(["info", scene]).exits(0);
    assert!(!has_run(&sandbox), "--trust is for one run");
}

#[test]
fn neither_a_call_nor_a_rebuild_runs_an_untrusted_projects_plugin() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.open(&project(&sandbox, "game"));
    let name = |id| format!("{id}{}", std::env::consts::DLL_SUFFIX);
    let refusal = editor.refusal("command", json!({ "id": "plugin.load", "arguments": { "id": name("game") } }));
    mentions(&refusal, &["not trusted"]);
    let bytes = std::fs::read(library_path(&sandbox, "game/plugins/game")).unwrap();
    ["game", "more"].into_iter().for_each(|id| install(&sandbox, &format!("game/plugins/{id}"), &bytes));
    wait_until(&mut editor, |editor| trouble(editor, &name("more")).contains("not trusted"));
    assert!(!has_run(&sandbox));
}

#[test]
fn trust_is_remembered_for_one_project_until_it_is_taken_back() {
    let sandbox = Sandbox::default();
    let (game, other) = (&project(&sandbox, "game"), &project(&sandbox, "other"));
    let runs_in = |scene: &str| {
        has_run(&sandbox);
        sandbox.run(["info", scene]).exits(0);
        has_run(&sandbox)
    };
    let host = host_in(&sandbox, game);
    host.trust_project(true).unwrap();
    host.create("game.box", None, &[]).unwrap();
    assert!(runs_in(game) && !runs_in(other));

    let second = host_in(&sandbox, other);
    host.trust_project(false).unwrap();
    assert!(host.create("game.box", None, &[]).is_err());
    second.trust_project(true).unwrap();
    assert!(!runs_in(game) && runs_in(other));
}

#[test]
fn a_bundled_library_needs_no_trust_and_runs_only_while_it_is_named() {
    let sandbox = Sandbox::default();
    let scene = project(&sandbox, "game");
    let has_sample = |editor: &mut Rpc| editor.ask("plugins").to_string().contains("maquette_sample_outline_format");
    let mut editor = sandbox.rpc();
    editor.open(&scene);
    assert!(!has_sample(&mut editor));
    sandbox.write("game/maquette.toml", "[plugins]\nbundled = ['maquette-sample-outline-format']");
    wait_until(&mut editor, has_sample);
    let plugins = editor.ask("plugins");
    assert_eq!(plugins.as_array().unwrap().last().unwrap()["loaded"], true);

    sandbox.write("game/maquette.toml", "[plugins]\nbundled = ['maquette-sample-outline-format'");
    wait_until(&mut editor, |editor| has_sample(editor) && editor.stderr().contains("maquette.toml: line 2"));
    sandbox.write("game/maquette.toml", "[plugins]");
    wait_until(&mut editor, |editor| !has_sample(editor));
}

#[test]
fn each_scene_gets_its_own_projects_plugins_and_a_failed_open_changes_nothing() {
    let sandbox = Sandbox::default();
    let (game, other) = (&project(&sandbox, "game"), &project(&sandbox, "other"));
    let running = |editor: &mut Rpc| ["game", "other"].map(|id| runs(editor, id));
    let mut editor = trusting(&sandbox);
    editor.open(game);
    let id = editor.create("game.box", "Box", json!({ "size": 2 }));
    editor.call("select", json!({ "ids": [id] }));

    for (name, text) in [("other/bad.mq.json", "{"), ("other/bad.other", "!"), ("other/bad.unknown", "?")] {
        sandbox.write(name, text);
        mentions(&editor.refusal("open", json!({ "path": name })), &[name]);
        assert_eq!(running(&mut editor), [true, false]);
    }
    assert_eq!(
        [editor.get(&id, "build"), editor.get(&id, "size"), editor.ask("selection")],
        [json!(1), json!(2.0), json!([id])]
    );
    assert!(editor.ask("undo") == true && editor.ask("undo") == false);

    editor.open(other);
    assert_eq!(running(&mut editor), [false, true]);
    editor.save_as("game/moved.mq.json");
    assert_eq!(running(&mut editor), [true, false]);
    editor.save_as(SCENE);
    assert_eq!(running(&mut editor), [false, false]);
}

#[test]
fn a_projects_own_format_opens_once_it_is_trusted() {
    let sandbox = Sandbox::default();
    project(&sandbox, "game");
    sandbox.write("game/levels/one.game", "Crate");
    mentions(&sandbox.run(["info", "game/levels/one.game"]).exits(1).stderr, &["not trusted", "no loaded plugin"]);
    let info = sandbox.run(["info", "game/levels/one.game", "--json", "--trust"]).exits(0).json();
    assert_eq!((&info["types"], &info["warnings"]), (&json!({ "game.box": 1 }), &json!([])));
}

#[test]
fn a_merge_migrates_each_side_with_the_projects_plugin() {
    let sandbox = Sandbox::default();
    let scene = &project(&sandbox, "game");
    let mut editor = trusting(&sandbox);
    editor.open(scene);
    let id = editor.create("game.box", "Box", json!({}));
    editor.save_as("game/base.mq.json");
    editor.set(&id, "size", json!(2));
    editor.save_as("game/theirs.mq.json");
    build(&sandbox, "game/plugins", "game", &["-DVERSION=2"]);
    editor.open("game/base.mq.json");
    wait_until(&mut editor, |editor| editor.get(&id, "width") == 100.0);
    editor.set(&id, "weight", json!(9));
    editor.save_as("game/ours.mq.json");
    sandbox.run(["merge", "game/base.mq.json", "game/ours.mq.json", "game/theirs.mq.json", "--trust"]).exits(0);
    editor.open("game/ours.mq.json");
    assert_eq!([editor.get(&id, "width"), editor.get(&id, "weight")], [json!(200.0), json!(9)]);
}

#[test]
fn a_project_can_be_made_around_the_open_scene_and_built_afterwards() {
    let sandbox = Sandbox::default();
    sandbox.write(format!("game/{SCENE}"), EMPTY_SCENE);
    let mut editor = trusting(&sandbox);
    editor.open(&format!("game/{SCENE}"));
    sandbox.write("game/maquette.toml", "[plugins]\nfolders = ['code/out']");
    build(&sandbox, "game/code/out", "game", &[]);
    wait_until(&mut editor, |editor| runs(editor, "game"));
    let id = editor.create("game.box", "Box", json!({}));
    assert_eq!(editor.get(&id, "weight"), 5);
}

#[test]
fn a_mistake_in_a_manifest_names_its_line_fails_the_check_and_lets_the_scene_open() {
    let sandbox = Sandbox::default();
    sandbox.write(SCENE, EMPTY_SCENE);
    for (manifest, place, cause) in [
        ("# Ours\n[plugins\n", "line 2", "]"),
        ("[plugins]\n\nfolder = ['out']", "line 3", "`folder`"),
        ("[plugins]\r\nfolders = 'out'", "line 2", "expected a sequence"),
        ("\n[plugin]\nfolders = ['out']", "line 2", "`plugin` is ignored"),
        ("folders = ['out']", "line 1", "`folders` is ignored"),
        ("[plugins]\nbundled = [\n  'absent',\n]", "line 3", "no plugin \"absent\""),
        ("[plugins]\nbundled = ['../maquette']", "line 2", "no plugin"),
    ] {
        sandbox.write("maquette.toml", manifest);
        let place = format!("maquette.toml: {place}");
        mentions(&sandbox.run(["info", SCENE]).exits(0).stderr, &[&place, cause]);
        mentions(&sandbox.run(["check", "."]).exits(1).stdout, &[&place, cause]);
    }
}
