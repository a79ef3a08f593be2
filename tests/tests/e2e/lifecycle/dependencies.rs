//! The order in which plugins start and stop, and those that cannot start.

use maquette_tests::{Rpc, Sandbox, program};
use serde_json::json;

use super::gadget::*;
use crate::headless::expect::mentions;

/// `a` needs `b`, which needs `c`: the opposite of the order that they are found in.
fn chain() -> (Sandbox, Rpc) {
    let sandbox = Sandbox::default();
    build(&sandbox, "plugins", "a", &["-DNEEDS=\"b\""]);
    build(&sandbox, "plugins", "b", &["-DNEEDS=\"c\""]);
    build(&sandbox, "plugins", "c", &[]);
    let arguments = ["rpc", "--plugin-dir", "plugins", "--plugin-dir", "./plugins/../plugins"];
    let editor = Rpc::start(sandbox.command(program()).args(arguments));
    (sandbox, editor)
}

#[test]
fn plugins_start_once_each_after_what_they_need_and_stop_before_it() {
    let (_sandbox, mut editor) = chain();
    let id = editor.create("a.box", "Box", json!({ "size": 2 }));
    assert_eq!(comings_and_goings(&mut editor), ["c started", "b started", "a started"]);

    tell(&mut editor, "unload", "c");
    assert_eq!(comings_and_goings(&mut editor)[3..], ["a stopped", "b stopped", "c stopped"]);
    mentions(&trouble(&mut editor, "a"), &["needs the plugin b"]);
    assert!(editor.get(&id, "build").is_null() && editor.get(&id, "size") == 2.0);

    tell(&mut editor, "load", "c");
    assert_eq!(comings_and_goings(&mut editor)[6..], ["c started", "b started", "a started"]);
    assert_eq!(editor.get(&id, "build"), 1);
}

#[test]
fn a_plugin_that_was_unloaded_stays_so_when_it_is_rebuilt_or_its_dependency_returns() {
    let (sandbox, mut editor) = chain();
    ["c", "a"].into_iter().for_each(|id| tell(&mut editor, "unload", id));
    build(&sandbox, "plugins", "a", &["-DBUILD=2"]);
    build(&sandbox, "plugins", "later", &[]);
    wait_until(&mut editor, |editor| runs(editor, "later"));
    tell(&mut editor, "load", "c");
    assert_eq!(["a", "b", "c"].map(|id| runs(&mut editor, id)), [false, true, true]);
}

#[test]
fn a_panic_rolls_back_and_stops_dependents_until_the_plugin_is_loaded_again() {
    let (_sandbox, mut editor) = chain();
    let id = editor.create("b.box", "Box", json!({}));
    mentions(&editor.refusal("command", json!({ "id": "b.act", "arguments": { "act": "panic" } })), &["panicked"]);
    assert_eq!(editor.names(), ["Box"]);
    assert_eq!(["a", "b", "c"].map(|id| runs(&mut editor, id)), [false, false, true]);
    tell(&mut editor, "load", "b");
    assert!(runs(&mut editor, "a") && editor.get(&id, "build") == 1);
}

#[test]
fn each_plugin_that_cannot_start_gets_a_message_and_the_rest_load() {
    let sandbox = Sandbox::default();
    build(&sandbox, "plugins", "good", &[]);
    build(&sandbox, "plugins", "lonely", &["-DNEEDS=\"absent\""]);
    build(&sandbox, "plugins", "hen", &["-DNEEDS=\"egg\""]);
    build(&sandbox, "plugins", "egg", &["-DNEEDS=\"hen\""]);
    build(&sandbox, "plugins", "future", &["-DABI=99"]);
    install(&sandbox, "plugins/twin", &compile(&sandbox, "good", &["-DBUILD=2"]));
    install(&sandbox, "plugins/notes", b"not a library");
    let mut editor = start(&sandbox);
    assert_eq!(comings_and_goings(&mut editor), ["good started"]);
    let log = editor.stderr();
    for (file, cause) in [
        ("lonely", "it needs the plugin absent"),
        ("hen", "a cycle among the dependencies of egg, hen"),
        ("egg", "a cycle among the dependencies of egg, hen"),
        ("future", "ABI version 99"),
        ("twin", "has the same id"),
        ("notes", "it is not a library"),
    ] {
        let start =
            format!("{}: the plugin was not loaded", library_path(&sandbox, &format!("plugins/{file}")).display());
        assert_eq!(
            log.lines().filter(|line| line.contains(&start) && line.contains(cause)).count(),
            1,
            "{file}: {log}"
        );
    }
    let id = editor.create("good.box", "Box", json!({}));
    assert_eq!(editor.get(&id, "build"), 1);

    build(&sandbox, "plugins", "absent", &[]);
    build(&sandbox, "plugins", "egg", &[]);
    wait_until(&mut editor, |editor| runs(editor, "lonely") && runs(editor, "hen"));
}

#[test]
fn a_plugin_that_is_left_out_stays_out_when_its_library_arrives_in_two_halves() {
    let sandbox = Sandbox::default();
    let whole = compile(&sandbox, "gadget", &[]);
    install(&sandbox, "plugins/gadget", &whole[..1000]);
    let mut editor =
        Rpc::start(sandbox.command(program()).args(["rpc", "--plugin-dir", "plugins", "--without-plugin", "gadget"]));
    editor.ask("plugins");
    install(&sandbox, "plugins/gadget", &whole);
    wait_until(&mut editor, |editor| !plugin(editor, "gadget").is_null());
    mentions(&trouble(&mut editor, "gadget"), &["--without-plugin"]);
    tell(&mut editor, "load", "gadget");
    assert!(runs(&mut editor, "gadget"));
}
