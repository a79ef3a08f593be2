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
    mentions(
        &attributes,
        &["*.png binary\n", "*.[mM][qQ].[jJ][sS][oO][nN] merge=maquette", "*.[mM][qQ][bB] merge=maquette"],
    );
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

/// Each object in tree order, as its name, its parent's name and its position in the world.
fn layout(editor: &mut Rpc) -> Json {
    let objects = editor.objects();
    let row = |object: &Json| {
        let parent = objects.iter().find(|other| other["id"] == object["parent"]).map(|parent| &parent["name"]);
        let place = editor.call("get", json!({ "id": object["id"], "property": "position", "space": "world" }));
        json!([object["name"], parent, place])
    };
    objects.iter().map(row).collect()
}

fn named(editor: &mut Rpc, name: &str) -> String {
    editor.objects().iter().find(|object| object["name"] == name).unwrap()["id"].as_str().unwrap().into()
}

/// Checks the scene that taking the deletion of the room gives, whichever side deleted it.
fn deleting_the_room_leaves(deleter: Edits<'_>, keeper: Edits<'_>, wanted: &Json) {
    for ending in ENDINGS {
        for (side, ours, theirs) in [("ours", deleter, keeper), ("theirs", keeper, deleter)] {
            let sandbox = set_up();
            let (merged, mut editor, ids) = merge(&sandbox, ending, ours, theirs);
            merged.exits(1);
            let before = layout(&mut editor);
            editor.command("conflicts.resolve", json!({ "side": side, "id": ids.room }));
            near(&layout(&mut editor), wanted.clone());
            editor.ask("save");
            let checked = sandbox.run(["check", &format!("my levels/a room{ending}")]);
            assert!(!checked.stdout.contains("conflict"), "{}", checked.stdout);
            editor.ask("undo");
            assert_eq!(layout(&mut editor), before);
        }
    }
}

#[test]
fn taking_a_deletion_spares_what_the_other_side_moved_inside() {
    let keeper: Edits<'_> = &|editor, ids| {
        let shelf = editor.create("core.group", "Shelf", json!({ "position": [0, 1, 0] }));
        editor.reparent(&shelf, &ids.chest);
        editor.reparent(&ids.lamp, &shelf);
        editor.set(&ids.room, "position", json!([10, 0, 0]));
    };
    deleting_the_room_leaves(&|editor, ids| editor.delete(&ids.room), keeper, &json!([["Lamp", null, [3, 2, 2]]]));
}

#[test]
fn taking_a_deletion_settles_a_choice_between_it_and_another_parent() {
    let deleter: Edits<'_> = &|editor, ids| {
        let yard = editor.create("core.group", "Yard", json!({ "position": [0, 0, 7] }));
        editor.reparent(&ids.lamp, &yard);
        editor.delete(&ids.room);
    };
    let wanted = json!([["Yard", null, [0, 0, 7]], ["Lamp", "Yard", [3, 2, 2]]]);
    deleting_the_room_leaves(deleter, &|editor, ids| editor.reparent(&ids.lamp, &ids.room), &wanted);
}

#[test]
fn a_spared_object_whose_parent_is_gone_goes_to_the_nearest_that_is_left() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "base.mqb");
    let yard = editor.create("core.group", "Yard", json!({ "position": [0, 0, 7] }));
    let post = editor.create("core.group", "Post", json!({ "position": [1, 0, 0] }));
    editor.reparent(&post, &yard);
    editor.reparent(&ids.lamp, &post);
    editor.ask("save");
    editor.delete(&ids.room);
    editor.save_as("ours.mqb");
    editor.open("base.mqb");
    editor.reparent(&ids.lamp, &ids.room);
    editor.delete(&post);
    editor.save_as("theirs.mqb");
    sandbox.run(["merge", "base.mqb", "ours.mqb", "theirs.mqb"]).exits(1);
    editor.open("ours.mqb");
    editor.command("conflicts.resolve", json!({ "side": "ours" }));
    near(&layout(&mut editor), json!([["Yard", null, [0, 0, 7]], ["Lamp", "Yard", [3, 2, 2]]]));
}

#[test]
fn a_side_taken_on_either_of_two_crossed_parents_settles_both_in_one_step() {
    let ours: Edits<'_> = &|editor, ids| editor.reparent(&ids.lamp, &ids.room);
    let theirs: Edits<'_> = &|editor, ids| editor.reparent(&ids.room, &ids.lamp);
    let sandbox = set_up();
    let (_, mut editor, _) = merge(&sandbox, ".mq.json", ours, theirs);
    let merged = text(&sandbox, "my levels/a room.mq.json");
    for (side, wanted) in [("ours", ["Room", "Chest", "Lamp"]), ("theirs", ["Lamp", "Room", "Chest"])] {
        for row in ["Room", "Lamp"] {
            let id = named(&mut editor, row);
            editor.command("conflicts.resolve", json!({ "side": side, "id": id }));
            assert_eq!(editor.names(), wanted);
            editor.ask("save");
            sandbox.run(["check", "my levels/a room.mq.json"]).exits(0);
            editor.ask("undo");
            editor.ask("save");
            assert_eq!(text(&sandbox, "my levels/a room.mq.json"), merged);
        }
    }
}

#[test]
fn a_duplicate_does_not_have_the_conflicts_of_its_original() {
    let ours: Edits<'_> = &|editor, ids| editor.set(&ids.chest, "gold", json!(1));
    let theirs: Edits<'_> = &|editor, ids| editor.set(&ids.chest, "gold", json!(2));
    let sandbox = set_up();
    let (_, mut editor, ids) = merge(&sandbox, ".mq.json", ours, theirs);
    editor.call("duplicate", json!({ "ids": [ids.room] }));
    editor.ask("save");
    assert_eq!(editor.objects().len(), 5);
    assert_eq!(text(&sandbox, "my levels/a room.mq.json").matches("mq.conflicts").count(), 1);
}

#[test]
fn a_scene_with_an_upper_case_ending_is_merged_by_the_driver() {
    let sandbox = set_up();
    let attributes = git(&sandbox, &["check-attr", "merge", "l.MQ.JSON", "l.Mqb", "l.json"]).exits(0).stdout;
    mentions(&attributes, &["l.MQ.JSON: merge: maquette", "l.Mqb: merge: maquette", "l.json: merge: unspecified"]);
    merges_cleanly(&sandbox, ".MQ.JSON");
}

#[test]
fn a_side_that_cannot_be_read_is_named_with_its_scene() {
    let sandbox = Sandbox::default();
    room(&sandbox, "good.mqb");
    sandbox.write("temporary", &sandbox.read("good.mqb")[..40]);
    for (at, side) in ["the common ancestor", "our side", "their side"].into_iter().enumerate() {
        let mut arguments = ["merge", "good.mqb", "good.mqb", "good.mqb", "--name", "keep.mqb"];
        arguments[at + 1] = "temporary";
        mentions(&sandbox.run(arguments).exits(1).stderr, &[&format!("keep.mqb: cannot read {side}"), "cut"]);
    }
}

#[test]
fn a_binary_scene_with_converted_line_endings_gets_advice_that_keeps_the_driver() {
    let sandbox = set_up();
    room(&sandbox, "a.mqb");
    let converted = sandbox.read("a.mqb").split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
    sandbox.write("a.mqb", converted);
    mentions(&sandbox.run(["info", "a.mqb"]).exits(1).stderr, &["`*.mqb -text`"]);
    sandbox.write(".gitattributes", text(&sandbox, ".gitattributes") + "*.mqb -text\n");
    mentions(&git(&sandbox, &["check-attr", "merge", "a.mqb"]).exits(0).stdout, &["merge: maquette"]);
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
