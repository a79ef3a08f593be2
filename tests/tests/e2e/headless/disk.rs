//! Saving to a disk that is full or protected, and what a save keeps.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use maquette_tests::{Rpc, Run, Sandbox, program};
use serde_json::json;

use super::expect::mentions;
use super::scenes::{ENDINGS, listing, room, text};

/// The program, unable to write past 64 blocks of a file. With `fatal` the attempt kills it in mid-write.
fn cramped(sandbox: &Sandbox, fatal: bool) -> std::process::Command {
    let trap = if fatal { "" } else { "trap '' XFSZ;" };
    let mut shell = sandbox.command("sh");
    shell.args(["-c", &format!(r#"{trap} ulimit -c 0; ulimit -f 64; exec "$0" "$@""#)]).arg(program());
    shell
}

#[test]
fn a_full_disk_leaves_the_old_file_whole_and_the_edits_open() {
    for path in ENDINGS.map(|ending| format!("a{ending}")) {
        let sandbox = Sandbox::default();
        let (_, ids) = room(&sandbox, &path);
        let (before, mut editor) = (sandbox.read(&path), Rpc::start(cramped(&sandbox, false).arg("rpc")));
        editor.open(&path);
        let essay = json!({ "ids": [ids.chest], "property": "essay", "value": "word ".repeat(40_000) });
        mentions(&editor.refusal("set", essay), &["not safe from a crash"]);
        mentions(&editor.refusal("save", json!({})), &[&path, "untouched"]);
        assert_eq!(sandbox.read(&path), before);
        assert_eq!(listing(&sandbox.path("")), [path.as_str()]);
        assert!(editor.get(&ids.chest, "essay").is_string());

        editor.exchange("set", json!({ "ids": [ids.chest], "property": "essay", "value": "short" }));
        editor.ask("save");
        editor.set(&ids.chest, "name", json!("Safe again"));
        drop(editor);
        let mut editor = sandbox.rpc();
        editor.call("open", json!({ "path": path, "recover": true }));
        assert_eq!([editor.get(&ids.chest, "name"), editor.get(&ids.chest, "essay")], ["Safe again", "short"]);
    }
}

#[test]
fn a_kill_during_a_save_leaves_the_old_file_whole_and_the_next_save_tidies_up() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "old.mq.json");
    editor.set(&ids.chest, "essay", json!("word ".repeat(40_000)));
    editor.save_as("new.mq.json");
    let before = sandbox.read("old.mq.json");
    assert_eq!(Run::of(cramped(&sandbox, true).args(["convert", "new.mq.json", "old.mq.json"])).code, None);
    assert_eq!(sandbox.read("old.mq.json"), before);
    sandbox.run(["convert", "new.mq.json", "old.mq.json"]).exits(0);
    assert_eq!(listing(&sandbox.path("")), ["new.mq.json", "old.mq.json"]);
}

#[test]
fn a_read_only_folder_or_file_is_left_alone_and_the_save_can_be_tried_again() {
    let sandbox = Sandbox::default();
    fs::create_dir(sandbox.path("levels")).unwrap();
    let (mut editor, ids) = room(&sandbox, "levels/a.mq.json");
    for (protected, name) in [("levels", "Torch"), ("levels/a.mq.json", "Candle")] {
        let (protected, before) = (sandbox.path(protected), sandbox.read("levels/a.mq.json"));
        editor.set(&ids.lamp, "name", json!(name));
        fs::set_permissions(&protected, Permissions::from_mode(0o555)).unwrap();
        let refusal = editor.refusal("save", json!({}));
        fs::set_permissions(&protected, Permissions::from_mode(0o755)).unwrap();
        mentions(&refusal, &["a.mq.json", "read-only"]);
        assert_eq!(sandbox.read("levels/a.mq.json"), before);
        editor.ask("save");
        mentions(&text(&sandbox, "levels/a.mq.json"), &[name]);
    }
}

#[test]
fn saving_keeps_permissions_and_symlinks() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "real.mq.json");
    fs::set_permissions(sandbox.path("real.mq.json"), Permissions::from_mode(0o640)).unwrap();
    symlink("real.mq.json", sandbox.path("link.mq.json")).unwrap();
    editor.open("link.mq.json");
    editor.set(&ids.lamp, "name", json!("Torch"));
    editor.ask("save");
    assert!(sandbox.path("link.mq.json").is_symlink());
    mentions(&text(&sandbox, "real.mq.json"), &["Torch"]);
    assert_eq!(fs::metadata(sandbox.path("real.mq.json")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_last_ten_versions_are_kept_as_backups() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mq.json");
    for gold in 100..=112 {
        editor.set(&ids.chest, "gold", json!(gold));
        editor.ask("save");
    }
    let host = sandbox.host();
    host.open(&sandbox.path("a.mq.json")).unwrap();
    let gold = |backup: &std::path::Path| {
        editor.open(backup.to_str().unwrap());
        editor.get(&ids.chest, "gold")
    };
    let kept: Vec<_> = host.list_backups().unwrap().iter().map(|backup| backup.path.as_path()).map(gold).collect();
    assert_eq!(kept, (102..112).rev().collect::<Vec<_>>());
    assert_eq!(listing(&sandbox.path("")), ["a.mq.json"]);
}

#[test]
fn a_home_that_cannot_be_written_stops_no_edit_or_save() {
    let sandbox = Sandbox::default();
    fs::write(sandbox.home(), "a file where the folder should be").unwrap();
    let mut editor = sandbox.rpc();
    mentions(&editor.refusal("create", json!({ "type": "core.group", "name": "Room" })), &["not safe from a crash"]);
    editor.save_as("a.mq.json");
    editor.ask("save");
    mentions(&text(&sandbox, "a.mq.json"), &["Room"]);
}
