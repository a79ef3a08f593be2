//! Where the command line's results go, and how often its errors are told.

use maquette_tests::Sandbox;
use serde_json::json;

use crate::headless::scenes::TRIANGLE;

#[test]
fn a_missing_output_folder_is_made_and_goes_again_if_nothing_is_written() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.create("core.mesh", "Wall", json!({ "mesh": sandbox.write("wall.obj", TRIANGLE) }));
    editor.save_as("a.mq.json");
    sandbox.run(["convert", "a.mq.json", "out/deep/a.mq.xml"]).exits(0);
    assert_eq!(sandbox.run(["info", "out/deep/a.mq.xml", "--json"]).exits(0).json()["triangles"], 1);
    sandbox.run(["render", "a.mq.json", "shots/deep/a.png", "--size", "8x8"]).exits(0);
    assert!(sandbox.read("shots/deep/a.png").starts_with(b"\x89PNG"));
    sandbox.run(["play", "a.mq.json", "--seconds", "0", "--trace", "runs/a.txt"]).exits(0);
    assert!(sandbox.path("runs/a.txt").is_file());

    sandbox.run(["convert", "a.mq.json", "out/new/deep/a.fbx"]).exits(1);
    sandbox.run(["render", "gone.mq.json", "out/new/a.png"]).exits(1);
    assert!(!sandbox.path("out/new").exists() && sandbox.path("out").exists());
}

#[test]
fn export_tells_of_a_broken_manifest_once() {
    let sandbox = Sandbox::default();
    for manifest in ["[export.game\n", "[export.game]\nformat = 3\n", "[export.game]\nformat = 'fbx'\nfolder = 'out'\n"]
    {
        sandbox.write("game/maquette.toml", manifest);
        let stderr = sandbox.run(["export", "game"]).exits(1).stderr;
        assert_eq!((stderr.lines().count(), stderr.matches("maquette.toml: line").count()), (1, 1), "{stderr}");
    }
}
