//! Two people's edits, merged by real git.

use maquette_tests::{Rpc, Run, Sandbox, program};
use serde_json::{Value as Json, json};

use super::expect::{mentions, near};
use super::scenes::{ENDINGS, Room, TRIANGLE, room, text};

type Edits<'a> = &'a dyn Fn(&mut Rpc, &Room);

fn git(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    let mut git = sandbox.command("git");
    // Under a hook or a rebase, these would point it at the checkout that is being tested.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_")) {
        git.env_remove(name);
    }
    git.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", sandbox.home().join("gitconfig"));
    Run::of(git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments))
}

fn repository() -> Sandbox {
    let sandbox = Sandbox::default();
    git(&sandbox, &["init", "-b", "ours"]).exits(0);
    std::fs::create_dir(sandbox.path("my levels")).unwrap();
    sandbox
}

fn set_up() -> Sandbox {
    let sandbox = repository();
    sandbox.run(["git-setup"]).exits(0);
    sandbox
}

/// Edits the room on two branches and merges them. Gives git's verdict, and an editor with the result open.
fn merge(sandbox: &Sandbox, ending: &str, ours: Edits<'_>, theirs: Edits<'_>) -> (Run, Rpc, Room) {
    let path = format!("my levels/a room{ending}");
    let (mut editor, ids) = room(sandbox, &path);
    git(sandbox, &["add", "."]).exits(0);
    git(sandbox, &["commit", "-m", "Base"]).exits(0);
    git(sandbox, &["branch", "theirs"]).exits(0);
    for (branch, edits) in [("theirs", theirs), ("ours", ours)] {
        git(sandbox, &["checkout", branch]).exits(0);
        editor.open(&path);
        edits(&mut editor, &ids);
        editor.ask("save");
        git(sandbox, &["commit", "-am", branch]).exits(0);
    }
    let merged = git(sandbox, &["merge", "--no-edit", "theirs"]);
    editor.open(&path);
    (merged, editor, ids)
}

fn merges_cleanly(sandbox: &Sandbox, ending: &str) {
    let ours: Edits<'_> = &|editor, ids| {
        editor.set(&ids.chest, "gold", json!(9));
        editor.create("core.mesh", "Ours", json!({}));
    };
    let theirs: Edits<'_> = &|editor, ids| {
        editor.set(&ids.chest, "name", json!("Coffer"));
        editor.create("core.camera", "Theirs", json!({}));
        editor.delete(&ids.lamp);
    };
    let (merged, mut editor, ids) = merge(sandbox, ending, ours, theirs);
    merged.exits(0);
    let mut names = editor.names();
    names.sort();
    assert_eq!(names, ["Coffer", "Ours", "Room", "Theirs"]);
    assert_eq!(editor.get(&ids.chest, "gold"), 9);
    editor.ask("save");
    assert_eq!(git(sandbox, &["status", "--porcelain"]).exits(0).stdout, "");
}

#[test]
fn two_branches_merge_in_every_format() {
    ENDINGS.into_iter().for_each(|ending| merges_cleanly(&set_up(), ending));
}

#[test]
fn a_driver_that_is_not_told_the_scenes_name_merges_every_format() {
    for ending in ENDINGS {
        let sandbox = repository();
        sandbox.write(".gitattributes", format!("*{ending} merge=scene\n"));
        let driver = format!("'{}' merge %O %A %B", program().display());
        git(&sandbox, &["config", "merge.scene.driver", &driver]).exits(0);
        merges_cleanly(&sandbox, ending);
    }
}

#[test]
fn setting_up_keeps_other_attributes_and_can_be_repeated() {
    let sandbox = repository();
    sandbox.write(".gitattributes", "*.png binary");
    sandbox.run(["git-setup", "my levels"]).exits(0);
    let attributes = text(&sandbox, ".gitattributes");
    mentions(&attributes, &["*.png binary\n", "*.mq.json merge=maquette", "*.mqb merge=maquette"]);
    sandbox.run(["git-setup"]).exits(0);
    assert_eq!(text(&sandbox, ".gitattributes"), attributes);
}

/// Checks that a merge conflicts, and that taking each side makes `observe` give what is wanted.
fn conflicts(ours: Edits<'_>, theirs: Edits<'_>, observe: impl Fn(&mut Rpc, &Room) -> Json, wanted: [Json; 2]) {
    for ending in ENDINGS {
        let (sandbox, path) = (set_up(), format!("my levels/a room{ending}"));
        let (merged, mut editor, ids) = merge(&sandbox, ending, ours, theirs);
        mentions(&merged.exits(1).stdout, &[&format!("{path}: conflict:")]);
        assert_eq!(editor.objects().len(), 3);
        mentions(&sandbox.run(["check", &path]).exits(1).stdout, &["conflict"]);
        for (side, wanted) in ["ours", "theirs"].into_iter().zip(&wanted) {
            editor.ask("undo");
            editor.command("conflicts.resolve", json!({ "side": side }));
            near(&observe(&mut editor, &ids), wanted.clone());
            editor.ask("save");
            sandbox.run(["check", &path]).exits(0);
        }
    }
}

#[test]
fn a_property_that_both_changed_holds_both_values() {
    conflicts(
        &|editor, ids| editor.set(&ids.chest, "gold", json!(1)),
        &|editor, ids| editor.set(&ids.chest, "gold", json!(2)),
        |editor, ids| editor.get(&ids.chest, "gold"),
        [json!(1), json!(2)],
    );
}

#[test]
fn an_object_that_one_changed_and_one_deleted_is_kept() {
    conflicts(
        &|editor, ids| editor.delete(&ids.lamp),
        &|editor, ids| editor.set(&ids.lamp, "name", json!("Torch")),
        |editor, _| json!(editor.names()),
        [json!(["Room", "Chest"]), json!(["Room", "Chest", "Torch"])],
    );
}

#[test]
fn crossed_parents_resolve_to_either_tree_with_everything_in_its_place() {
    conflicts(
        &|editor, ids| editor.reparent(&ids.lamp, &ids.room),
        &|editor, ids| editor.reparent(&ids.room, &ids.lamp),
        |editor, ids| {
            let mut place = |id| editor.call("get", json!({ "id": id, "property": "position", "space": "world" }));
            json!([place(&ids.chest), place(&ids.lamp), editor.names()])
        },
        [
            json!([[2, 0.5, 0], [3, 2, 2], ["Room", "Chest", "Lamp"]]),
            json!([[2, 0.5, 0], [3, 2, 2], ["Lamp", "Room", "Chest"]]),
        ],
    );
}

#[test]
fn a_merge_that_cannot_read_a_side_leaves_ours_untouched() {
    let sandbox = Sandbox::default();
    room(&sandbox, "ours.mqb");
    let before = sandbox.read("ours.mqb");
    sandbox.write("theirs", &before[..before.len() / 2]);
    mentions(&sandbox.run(["merge", "ours.mqb", "ours.mqb", "theirs"]).exits(1).stderr, &["theirs", "cut"]);
    assert_eq!(sandbox.read("ours.mqb"), before);
}

#[test]
fn diff_lists_changes_by_object_and_property_across_formats() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mq.json");
    editor.save_as("b.mqb");
    assert_eq!(sandbox.run(["diff", "a.mq.json", "b.mqb"]).exits(0).stdout, "");
    editor.set(&ids.chest, "gold", json!(9));
    editor.delete(&ids.lamp);
    editor.create("core.mesh", "Stool", json!({}));
    editor.ask("save");
    let listed = sandbox.run(["diff", "a.mq.json", "b.mqb"]).exits(0).stdout;
    assert_eq!(listed.lines().count(), 3, "{listed}");
    for (name, change) in [("Chest", "gold: 5 -> 9"), ("Lamp", "removed"), ("Stool", "added")] {
        mentions(listed.lines().find(|line| line.contains(name)).unwrap(), &[change]);
    }
}

#[test]
fn a_scene_in_another_folder_differs_only_where_it_draws_from_another_file() {
    let sandbox = Sandbox::default();
    sandbox.write("wall.obj", TRIANGLE);
    sandbox.run(["convert", "wall.obj", "a.mq.json"]).exits(0);
    sandbox.write("out/copied.mq.json", sandbox.read("a.mq.json"));
    sandbox.write("out/edited.mq.json", text(&sandbox, "a.mq.json").replace("wall.obj", "door.obj"));
    sandbox.run(["convert", "a.mq.json", "out/converted.mqb"]).exits(0);
    let diff = |other| sandbox.run(["diff", "a.mq.json", other]).exits(0).stdout;
    assert_eq!([diff("out/copied.mq.json"), diff("out/converted.mqb")], ["", ""]);
    mentions(&diff("out/edited.mq.json"), &["wall.obj", "\"door.obj"]);
}
