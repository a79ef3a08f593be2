//! What a stranger's plugin can do, and what it cannot.

use maquette_tests::Rpc;
use serde_json::{Value as Json, json};

use super::expect::{mentions, near};
use super::scenes::{TEST_PLUGIN, with_test_plugin};

/// What came to the console during `calls`.
fn console(editor: &mut Rpc, calls: impl FnOnce(&mut Rpc)) -> String {
    editor.ask("selection");
    let start = editor.stderr().len();
    calls(editor);
    editor.stderr()[start..].into()
}

fn probe(editor: &mut Rpc, id: &str) -> String {
    editor.call("select", json!({ "ids": [id] }));
    console(editor, |editor| editor.command("test.probe", json!({})))
}

#[test]
fn any_object_answers_by_name_and_kind_and_says_what_it_supports() {
    let (_sandbox, mut editor) = with_test_plugin();
    let barrel = editor.create("test.barrel", "Barrel", json!({}));
    mentions(&probe(&mut editor, &barrel), &[r#"supports ["move", "scale"] number true text false"#]);
    editor.set(&barrel, "nailed", json!(true));
    mentions(&probe(&mut editor, &barrel), &[r#"supports ["scale"]"#]);
    let camera = editor.create("core.camera", "Eye", json!({}));
    mentions(&probe(&mut editor, &camera), &[r#"supports ["move"] number false text false"#]);
    let door = editor.create("test.door", "Door", json!({ "radius": "wide" }));
    mentions(&probe(&mut editor, &door), &["supports [] number false text true"]);
}

#[test]
fn a_computed_property_follows_edits_and_undo_through_its_view_and_is_never_saved() {
    let (sandbox, mut editor) = with_test_plugin();
    let barrel = editor.create("test.barrel", "Barrel", json!({}));
    assert_eq!(editor.get(&barrel, "diameter"), 1.0);
    editor.set(&barrel, "radius", json!(2));
    assert_eq!(editor.get(&barrel, "diameter"), 4.0);
    editor.ask("undo");
    assert_eq!(editor.get(&barrel, "diameter"), 1.0);
    mentions(&editor.refusal("set", json!({ "ids": [barrel], "property": "girth", "value": 1 })), &["computed"]);
    editor.save_as("a.mq.json");
    assert!(!super::scenes::text(&sandbox, "a.mq.json").contains("diameter"));
}

#[test]
fn a_type_widens_a_set_within_one_step() {
    let (_sandbox, mut editor) = with_test_plugin();
    let barrel = editor.create("test.barrel", "Barrel", json!({}));
    let state = |editor: &mut Rpc| json!(["diameter", "radius", "resized"].map(|name| editor.get(&barrel, name)));
    editor.set(&barrel, "diameter", json!(6));
    near(&state(&mut editor), json!([6, 3, true]));
    editor.ask("undo");
    near(&state(&mut editor), json!([1, 0.5, null]));
}

#[test]
fn a_veto_refuses_the_whole_set_but_never_an_undo_or_a_load() {
    let (_sandbox, mut editor) = with_test_plugin();
    let loose = editor.create("test.barrel", "Loose", json!({}));
    let nailed = editor.create("test.barrel", "Nailed", json!({ "position": [1, 0, 0] }));
    editor.set(&nailed, "nailed", json!(true));
    let refusal = editor.refusal("set", json!({ "ids": [loose, nailed], "property": "position", "value": [5, 5, 5] }));
    mentions(&refusal, &["nailed down"]);
    near(&editor.get(&loose, "position"), json!([0, 0, 0]));
    editor.delete(&nailed);
    editor.ask("undo");
    editor.save_as("a.mqb");
    editor.open("a.mqb");
    near(&editor.get(&nailed, "position"), json!([1, 0, 0]));
}

#[test]
fn a_listener_hears_of_creation_change_moves_selection_and_deletion_whatever_the_cause() {
    let (_sandbox, mut editor) = with_test_plugin();
    let (a, b) = (editor.create("core.group", "A", json!({})), editor.create("core.group", "B", json!({})));
    mentions(&editor.stderr(), &[&format!("heard created {a}"), &format!("heard created {b}")]);
    for (method, parameters, news) in [
        ("set", json!({ "ids": [a, a], "property": "name", "value": "C" }), format!("changed {a} name")),
        ("undo", json!({}), format!("changed {a} name")),
        ("reparent", json!({ "ids": [a], "parent": b }), format!("moved {a}")),
        ("delete", json!({ "ids": [a] }), format!("deleted {a}")),
        ("undo", json!({}), format!("created {a}")),
        ("select", json!({ "ids": [a, b] }), "selected 2".into()),
        ("command", json!({ "id": "file.new" }), "reset".into()),
    ] {
        let heard = console(&mut editor, |editor| drop(editor.call(method, parameters)));
        assert_eq!(heard.matches(&format!("heard {news}")).count(), 1, "{method}: {heard}");
    }
}

#[test]
fn a_listener_cannot_write() {
    let (_sandbox, mut editor) = with_test_plugin();
    editor.create("core.group", "Bait", json!({}));
    mentions(&editor.stderr(), &["may not edit"]);
    assert_eq!(editor.names(), ["Bait"]);
}

#[test]
fn a_command_is_one_step_and_one_that_fails_is_rolled_back() {
    let (_sandbox, mut editor) = with_test_plugin();
    editor.create("core.group", "Room", json!({}));
    mentions(&editor.refusal("command", json!({ "id": "test.fail" })), &["failed on purpose"]);
    assert_eq!((editor.names(), editor.ask("selection")), (vec!["Room".into()], json!([])));
    editor.command("test.meddle", json!({}));
    assert_eq!(editor.names(), ["Meddled", ""]);
    editor.ask("undo");
    assert_eq!(editor.names(), ["Room"]);
}

#[test]
fn a_panic_rolls_back_and_quarantines_the_plugin_and_costs_no_data() {
    let (sandbox, mut editor) = with_test_plugin();
    let barrel = editor.create("test.barrel", "Barrel", json!({ "radius": 3 }));
    editor.save_as("before.mq.json");
    mentions(&editor.refusal("command", json!({ "id": "test.panic" })), &["plugin test", "on purpose"]);
    assert_eq!(editor.names(), ["Barrel"]);
    assert!(!editor.ask("types").to_string().contains("test.barrel"));
    editor.refusal("command", json!({ "id": "test.meddle" }));
    assert_eq!([editor.get(&barrel, "radius"), editor.get(&barrel, "diameter")], [json!(3.0), Json::Null]);
    editor.save_as("after.mq.json");
    assert_eq!(sandbox.read("after.mq.json"), sandbox.read("before.mq.json"));
    assert!(
        !console(&mut editor, |editor| drop(editor.create("core.mesh", "Still working", json!({})))).contains("heard")
    );
}

#[test]
fn a_panic_while_drawing_is_reported_and_the_rest_is_drawn() {
    let (sandbox, mut editor) = with_test_plugin();
    editor.create("test.barrel", "Sound", json!({}));
    editor.create("test.barrel", "Cursed", json!({}));
    editor.create("core.mesh", "Crate", json!({}));
    editor.save_as("a.mqb");
    let run = sandbox.run(["info", "a.mqb", "--json"].into_iter().chain(TEST_PLUGIN)).exits(1);
    mentions(&run.json()["warnings"].to_string(), &["cannot be drawn"]);
    assert!(run.json()["triangles"].as_u64() >= Some(12));
}

#[test]
fn a_plugins_check_is_part_of_check() {
    let (sandbox, mut editor) = with_test_plugin();
    let barrel = editor.create("test.barrel", "Barrel", json!({}));
    let check = || sandbox.run(["check", "a.mqb", "--json"].into_iter().chain(TEST_PLUGIN));
    editor.save_as("a.mqb");
    assert_eq!(check().exits(0).json(), json!([]));
    editor.set(&barrel, "leaking", json!(true));
    editor.ask("save");
    near(&check().exits(1).json(), json!([{ "check": "test.leaks", "object": barrel, "message": "the barrel leaks" }]));
}
