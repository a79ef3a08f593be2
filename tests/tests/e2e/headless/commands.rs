//! Commands as a script meets them: their ids, their arguments and their results.

use maquette_host::EDITOR_WORDS;
use maquette_tests::{Rpc, Sandbox};
use serde_json::{Value as Json, json};

use super::expect::mentions;
use super::scenes::room;
use crate::window::designer::Designer;

fn run(editor: &mut Rpc, id: &str, arguments: Json) -> Json {
    editor.call("command", json!({ "id": id, "arguments": arguments }))
}

#[test]
fn every_id_starts_with_its_plugins_name_or_a_word_of_the_editors() {
    let designer = Designer::with_cubes(&[]);
    let host = designer.host();
    let faults: Vec<String> = host.plugins().iter().flat_map(|plugin| host.naming_faults(plugin)).collect();
    assert_eq!(faults, [""; 0]);
    let is_known = |word: &str| {
        EDITOR_WORDS.contains(&word) || host.plugins().iter().any(|plugin| plugin.id == format!("core.{word}"))
    };
    for command in host.commands() {
        assert!(is_known(command.id.split('.').next().unwrap()), "{}", command.id);
        let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "._".contains(letter);
        assert!(command.id.chars().all(is_plain), "{}", command.id);
    }
}

#[test]
fn each_command_that_creates_a_type_or_adds_a_component_has_help() {
    let host = Sandbox::default().host();
    let mut made = host.commands();
    made.retain(|one| one.id.starts_with("create.") || one.id.starts_with("component.add."));
    assert!(made.len() > 20);
    let silent: Vec<&str> = made.iter().filter(|one| one.help.is_empty()).map(|one| one.id.as_str()).collect();
    assert_eq!(silent, [""; 0]);
}

#[test]
fn a_command_says_what_it_created_changed_and_deleted() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let cube = editor.create("core.mesh", "Cube", json!({}));
    editor.call("select", json!({ "ids": [{ "ref": cube }] }));
    let grouped = run(&mut editor, "arrange.group", json!({}));
    let group = editor.objects()[0]["id"].clone();
    let outcome = |created: &[&Json], deleted: &[&Json], selection: Json| json!({ "created": created, "deleted": deleted, "changed": [cube], "selection": [selection], "replaced": false });
    assert_eq!(grouped, outcome(&[&group], &[], group.clone()));
    assert_eq!(run(&mut editor, "edit.undo", json!({})), outcome(&[], &[&group], json!(cube)));
    assert_eq!(run(&mut editor, "file.new", json!({}))["replaced"], true);
}

#[test]
fn a_command_that_would_show_a_window_works_without_one() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.command("logic.edit", json!({}));
    let graph = run(&mut editor, "logic.add_graph", json!({}))["selection"][0].clone();
    for id in ["logic.edit", "logic.add_node", "logic.list_wires", "problems.check"] {
        assert_eq!(run(&mut editor, id, json!({}))["selection"], json!([graph]), "{id}");
    }
    mentions(&editor.refusal("command", json!({ "id": "tree.rename" })), &["needs the window"]);
}

#[test]
fn an_argument_of_the_wrong_kind_is_refused_by_name() {
    let sandbox = Sandbox::default();
    let (mut editor, ids) = room(&sandbox, "a.mq.json");
    for (id, arguments, cause) in [
        ("play.start", json!({ "seed": "one" }), "`seed` must be a whole number"),
        ("file.save", json!({ "overwrite": "yes" }), "`overwrite` must be true or false"),
        ("tool.kits.stamp", json!({ "on": 1 }), "`on` must be true or false"),
        ("prefab.unpack", json!({ "id": 7 }), "`id` must be an object's id"),
        ("plugin.reload", json!({}), "`id` is missing"),
        ("gizmos.transform", json!({ "mvoe": [1, 0, 0] }), "there is no argument `mvoe`"),
        ("tiles.add_layer", json!({ "parent": ids.chest }), "`parent`"),
    ] {
        mentions(&editor.refusal("command", json!({ "id": id, "arguments": arguments })), &[cause]);
    }
}

#[test]
fn every_command_refuses_an_argument_that_it_does_not_know_and_names_those_that_it_does() {
    let designer = crate::window::designer::Designer::with_cubes(&["Crate"]);
    let (host, elsewhere) = (designer.host(), Sandbox::default());
    let refusal = |id: &str, path: Option<&str>| {
        let arguments = [("misspelt", true.into())].into_iter().chain(path.map(|path| ("path", path.into())));
        host.run_command(id, Some(maquette_model::Value::map(arguments))).expect_err(id).to_string()
    };
    let (commands, folder) = (host.commands(), elsewhere.path("game"));
    assert!(commands.len() > 300);
    for command in commands {
        let path = folder.to_str().filter(|_| command.asks == Some(maquette_host::Asks::NewProject));
        let refusal = refusal(&command.id, path);
        mentions(&refusal, &["there is no argument `misspelt`"]);
        let known = refusal.split_once("; there are ").map_or(Vec::new(), |(_, known)| known.split(", ").collect());
        assert!(!command.needs_arguments || !known.is_empty(), "{}: {refusal}", command.id);
        assert!(command.asks.is_none() || known.contains(&"path"), "{}: {refusal}", command.id);
        assert!(!command.asks_name || known.contains(&"name"), "{}: {refusal}", command.id);
    }
    mentions(&refusal("file.save", None), &["there are path, overwrite"]);
    mentions(&refusal("arrange.group", None), &["the command takes none"]);
}

#[test]
fn a_new_export_target_and_an_undone_edit_are_no_unsaved_work_after_a_kill() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    editor.command("startup.new_project", json!({ "path": sandbox.path("game") }));
    editor.create("core.mesh", "Regret", json!({}));
    editor.ask("undo");
    editor.command("project.add_target", json!({ "format": "glb" }));
    editor.child.kill().unwrap();
    editor.child.wait().unwrap();
    assert_eq!(sandbox.rpc().ask("recoverable"), json!([]));
    mentions(&String::from_utf8(sandbox.read("game/maquette.toml")).unwrap(), &["[export.glb]"]);
}

#[test]
fn an_edit_that_is_undone_and_redone_is_recovered() {
    let sandbox = Sandbox::default();
    let (mut editor, _) = room(&sandbox, "a.mq.json");
    editor.create("core.mesh", "Second thought", json!({}));
    assert_eq!([editor.ask("undo"), editor.ask("redo")], [true, true]);
    let wanted = editor.objects();
    editor.child.kill().unwrap();
    editor.child.wait().unwrap();
    let mut editor = sandbox.rpc();
    editor.call("open", json!({ "path": "a.mq.json", "recover": true }));
    assert_eq!(editor.objects(), wanted);
}
