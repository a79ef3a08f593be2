//! The program with no library beside it, as `cargo install` leaves it.

use std::path::{Path, PathBuf};
use std::process::Command;

use maquette_tests::{Rpc, Run, Sandbox, library, program, workspace};
use serde_json::{Value as Json, json};

use super::{as_a_stranger, edits_the_harbour_with_the_c_plugin, plugins};
use crate::authoring::toolchain::{include_folder, library_name, make_copy};
use crate::headless::expect::mentions;
use crate::headless::staged::Staged;

fn alone() -> (Staged, PathBuf, Sandbox) {
    let (staged, sandbox) = (Staged::keeping(|_| false), Sandbox::default());
    let program = staged.command(&sandbox).get_program().into();
    (staged, program, sandbox)
}

#[test]
fn every_plugin_is_linked_in_and_libraries_beside_the_program_take_their_place() {
    let (_staged, alone, sandbox) = alone();
    let mut usual = plugins(&mut as_a_stranger(&sandbox, &program()));
    assert!(usual.len() > 30 && usual.iter().all(|one| one["path"].is_string() && one["loaded"] == true));
    usual.iter_mut().for_each(|one| one["path"] = Json::Null);
    assert_eq!(plugins(&mut as_a_stranger(&sandbox, &alone)), usual, "list each plugin in editor/linked");
}

#[test]
fn it_copies_out_a_sample_and_saves_it_with_a_third_party_plugin() {
    let (_staged, alone, sandbox) = alone();
    let plugin = make_copy(&sandbox, "samples/c-plugin", &include_folder());
    Run::of(as_a_stranger(&sandbox, &alone).args(["sample", "copy", "harbour", "games/town"])).exits(0);
    edits_the_harbour_with_the_c_plugin(&sandbox, &alone, "games/town", &plugin);

    // Somebody else's library beside the program is no sign that ours are there.
    let before = plugins(&mut as_a_stranger(&sandbox, &alone)).len();
    std::fs::copy(plugin.join(library_name("patrol")), alone.with_file_name(library_name("patrol"))).unwrap();
    assert_eq!(plugins(&mut as_a_stranger(&sandbox, &alone)).len(), before + 1);
}

#[test]
fn every_sample_project_is_carried_whole_and_has_its_plugins() {
    let (staged, _, sandbox) = alone();
    let list = staged.run(&sandbox, &["sample", "list"]).exits(0).stdout;
    let mut names: Vec<&str> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    let folders = std::fs::read_dir(workspace().join("samples")).unwrap().map(|entry| entry.unwrap());
    let projects = folders.filter(|entry| entry.path().join("maquette.toml").is_file());
    let mut projects: Vec<String> = projects.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.sort_unstable();
    projects.sort();
    assert_eq!(names, projects);
    for name in names {
        staged.run(&sandbox, &["sample", "copy", name]).exits(0);
        assert_eq!(staged.run(&sandbox, &["check", name]).exits(0).stdout, "", "{name}");
    }
}

#[test]
fn a_sample_is_never_copied_over_anything() {
    let sandbox = Sandbox::default();
    sandbox.write("island/maquette.toml", "mine");
    mentions(&sandbox.run(["sample", "copy", "island"]).exits(1).stderr, &["island", "not empty"]);
    mentions(&sandbox.run(["sample", "copy", "island", "island/maquette.toml"]).exits(1).stderr, &["cannot be"]);
    assert_eq!(sandbox.read("island/maquette.toml"), b"mine");
    mentions(&sandbox.run(["sample", "copy", "isle"]).exits(2).stderr, &["isle", "harbour"]);
}

#[test]
fn a_copy_that_fails_half_way_leaves_nothing() {
    let sandbox = Sandbox::default();
    let files: &[(&str, &[u8])] = &[("maquette.toml", b""), ("art/a", b""), ("b", b""), ("b/c", b"")];
    let sample = maquette_host::Sample { name: "bad", title: "", summary: "", files };
    mentions(&sample.copy_to(&sandbox.path("bad")).unwrap_err().to_string(), &["bad", "cannot be copied"]);
    assert_eq!(std::fs::read_dir(sandbox.path("bad")).unwrap().count(), 0);
}

#[test]
fn a_linked_plugin_is_unloaded_reloaded_left_out_and_replaced_as_a_library_is() {
    let (staged, _, sandbox) = alone();
    let mut editor = Rpc::start(staged.command(&sandbox).arg("rpc"));
    let lamp = editor.create("core.light", "Lamp", json!({}));
    editor.command("plugin.unload", json!({ "id": "core.objects" }));
    mentions(&editor.refusal("create", json!({ "type": "core.light" })), &["core.light"]);
    editor.command("plugin.load", json!({ "id": "core.objects" }));
    editor.command("plugin.reload", json!({ "id": "core.objects" }));
    editor.set(&lamp, "position", json!([0, 4, 0]));
    editor.save_as("lamp.mq.json");

    staged.run(&sandbox, &["info", "lamp.mq.json", "--without-plugin", "core.json"]).exits(1);
    let ours = sandbox
        .write(Path::new("mine").join(library_name("xml")), std::fs::read(library("maquette-plugin-xml")).unwrap());
    let run = staged.run(&sandbox, &["plugin", "list", "--json", "--plugin-dir", "mine"]).exits(0);
    let list = run.json();
    let running = list.as_array().unwrap().iter().filter(|one| one["id"] == "core.xml" && one["loaded"] == true);
    assert_eq!(running.map(|one| &one["path"]).collect::<Vec<_>>(), [&json!(ours)]);
    mentions(&run.stderr, &["maquette_plugin_xml (linked in)", "has the same id"]);
}

/// `cargo install --git` looks at every manifest in the repository, and wants a package's name if two have binaries.
#[test]
fn only_the_editor_is_a_binary_in_any_workspace_of_the_repository() {
    let in_checkout = |program: &str, arguments: &[&str]| {
        Run::of(Command::new(program).current_dir(workspace()).args(arguments)).exits(0)
    };
    let mut binaries = Vec::new();
    for lock in in_checkout("git", &["ls-files", "*Cargo.lock"]).stdout.lines() {
        let manifest = lock.replace("Cargo.lock", "Cargo.toml");
        let arguments = ["metadata", "--format-version", "1", "--no-deps", "--offline", "--manifest-path", &manifest];
        let metadata = in_checkout(env!("CARGO"), &arguments).json();
        let targets =
            metadata["packages"].as_array().unwrap().iter().flat_map(|one| one["targets"].as_array().unwrap());
        binaries.extend(targets.filter(|one| one["kind"] == json!(["bin"])).map(|one| one["name"].clone()));
    }
    assert_eq!(binaries, ["maquette"]);
}
