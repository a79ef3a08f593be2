//! A new reference to what the other side deleted.

use super::*;

fn wire(editor: &mut Rpc, name: &str, from: &str, to: &str) {
    let [from, to] = [from, to].map(|end| json!({ "ref": named(editor, end) }));
    add(editor, "logic.wire", name, "Graph", json!({ "from": from, "to": to }));
}

fn graph() -> Team {
    Team::new(|_, editor| {
        editor.create("logic.graph", "Graph", json!({}));
        ["A", "B", "C"].into_iter().for_each(|name| drop(add(editor, "core.group", name, "Graph", json!({}))));
        wire(editor, "Old", "A", "B");
    })
}

#[test]
fn a_new_wire_to_a_deleted_node_is_a_conflict_that_keeps_the_node_and_its_wires() {
    let (deleter, wirer): (Edits<'_>, Edits<'_>) =
        (&|editor| delete(editor, "B"), &|editor| wire(editor, "New", "C", "B"));
    let mut team = graph();
    for (ours, theirs, [deleting, keeping]) in
        [(deleter, wirer, ["ours", "theirs"]), (wirer, deleter, ["theirs", "ours"])]
    {
        mentions(&team.merge(ours, theirs, &[]).exits(1).stdout, &["\"B\"", &format!("deleted in {deleting}")]);
        team.take(keeping);
        assert_eq!(team.editor.names(), ["Graph", "A", "B", "C", "Old", "New"]);
        team.take(deleting);
        assert_eq!(team.editor.names(), ["Graph", "A", "C"]);
    }
}

#[test]
fn a_deleted_sibling_that_refers_to_a_kept_node_but_is_not_tied_to_it_stays_deleted() {
    let mut team = graph();
    let node = json!({ "ref": named(&mut team.editor, "B") });
    add(&mut team.editor, "core.group", "Note", "Graph", json!({ "about": node }));
    team.editor.save_as("base.mq.json");
    let deleter = |editor: &mut Rpc| ["Note", "B"].into_iter().for_each(|name| delete(editor, name));
    team.merge(&deleter, &|editor| wire(editor, "New", "C", "B"), &[]).exits(1);
    assert_eq!(team.editor.names(), ["Graph", "A", "B", "C", "Old", "New"]);
}

#[test]
fn a_deletion_merges_cleanly_with_a_wire_that_goes_elsewhere() {
    let mut team = graph();
    team.merge(&|editor| delete(editor, "B"), &|editor| wire(editor, "New", "A", "C"), &[]).exits(0);
    assert_eq!(team.editor.names(), ["Graph", "A", "C", "New"]);
}

fn point_at(editor: &mut Rpc, target: &str) {
    let target = json!({ "ref": named(editor, target) });
    set(editor, "Door", "key", target);
}

fn hall() -> Team {
    Team::new(|_, editor| {
        editor.create("core.group", "Door", json!({}));
        editor.create("core.group", "Chest", json!({}));
        add(editor, "core.group", "Key", "Chest", json!({}));
    })
}

#[test]
fn a_property_that_now_refers_inside_a_deleted_object_keeps_all_of_it() {
    let mut team = hall();
    let merged = team.merge(&|editor| delete(editor, "Chest"), &|editor| point_at(editor, "Key"), &[]).exits(1);
    assert_eq!(merged.stdout.lines().count(), 1, "{}", merged.stdout);
    assert_same(&team.take("theirs"), &team.sandbox.read("theirs.mq.json"));
}

#[test]
fn a_new_reference_to_a_part_that_was_left_out_is_a_conflict_that_names_the_part() {
    let mut team = hall();
    team.branch("base", &[&|editor| make_prefab(editor, "Chest", "Loot")]);
    let merged = team.merge(&|editor| delete(editor, "Key"), &|editor| point_at(editor, "Key"), &[]).exits(1);
    mentions(&merged.stdout, &["removal of \"Key\""]);
    mentions(&team.sandbox.run(["check", "ours.mq.json"]).exits(1).stdout, &["conflict over removal of Key"]);
    assert_same(&team.take("theirs"), &team.sandbox.read("theirs.mq.json"));
}

#[test]
fn diff_calls_an_overridden_part_by_its_name() {
    let mut team = hall();
    team.branch("base", &[&|editor| make_prefab(editor, "Chest", "Loot")]);
    team.branch("later", &[&|editor| set(editor, "Key", "weight", json!(3))]);
    let listed = team.sandbox.run(["diff", "base.mq.json", "later.mq.json"]).exits(0).stdout;
    mentions(&listed, &["\"Loot\"", "weight of \"Key\": unset -> 3"]);
}
