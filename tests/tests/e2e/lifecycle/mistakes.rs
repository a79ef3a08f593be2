//! The mistakes that a plugin's author makes, none of which may cost the designer anything.

use maquette_tests::Sandbox;
use serde_json::json;

use super::gadget::*;
use crate::headless::expect::mentions;
use crate::headless::scenes::{TEST_PLUGIN, with_test_plugin};

#[test]
fn a_rebuild_that_could_never_run_leaves_the_old_one_running() {
    let (sandbox, mut editor) = with_gadget();
    let id = editor.create("gadget.box", "Box", json!({}));
    let faults = [
        ("-DON_START=extern void game_helper(void); if (!ctx) game_helper()", "game_helper"),
        ("-DON_START=abort()", "SIGABRT"),
        ("-DON_START=exit(3)", "status: 3"),
    ];
    for (fault, cause) in faults {
        build(&sandbox, "plugins", "gadget", &[fault, "-DBUILD=2"]);
        wait_until(&mut editor, |editor| trouble(editor, "gadget").contains(cause));
        assert_eq!(editor.get(&id, "build"), 1);
    }
}

#[test]
fn what_a_plugin_prints_stays_out_of_the_replies() {
    let sandbox = Sandbox::default();
    build(&sandbox, "plugins", "gadget", &["-DON_START=puts(\"hello\"); fflush(stdout)"]);
    let mut editor = start(&sandbox);
    assert!(runs(&mut editor, "gadget"));
    mentions(&editor.stderr(), &["hello"]);
}

#[test]
fn a_type_that_is_added_twice_is_refused_even_if_it_is_hidden() {
    let sandbox = Sandbox::default();
    let hidden = "{.size = sizeof(MqType), .id = MQ_TEXT(\"gadget.box\"), .flags = MQ_TYPE_HIDDEN}";
    build(
        &sandbox,
        "plugins",
        "gadget",
        &[&format!("-DON_START=mq_registry_table(ctx)->add_type(ctx, &(MqType){hidden})")],
    );
    mentions(&trouble(&mut start(&sandbox), "gadget"), &["\"gadget.box\" twice"]);
}

#[test]
fn a_command_that_a_plugin_crashes_names_it() {
    let sandbox = Sandbox::default();
    build(&sandbox, "plugins", "gadget", &["-DON_START=abort()"]);
    mentions(&sandbox.run(["plugin", "list", "--plugin-dir", "plugins"]).stderr, &["the plugin gadget crashed"]);
}

#[test]
fn a_set_that_calls_itself_is_an_error() {
    let (_sandbox, mut editor) = with_test_plugin();
    let id = editor.create("test.trap", "Trap", json!({}));
    mentions(
        &editor.refusal("set", json!({ "ids": [id], "property": "depth", "value": 1 })),
        &["test.trap", "`store`"],
    );
    assert_eq!(editor.get(&id, "depth"), 0);
}

#[test]
fn a_panic_fails_the_commands_whose_results_it_spoils_and_gives_its_line() {
    let (sandbox, mut editor) = with_test_plugin();
    editor.create("test.trap", "Trap", json!({ "armed": true }));
    editor.save_as("a.mq.json");
    for command in ["info", "check"] {
        let run = sandbox.run([command, "a.mq.json"].into_iter().chain(TEST_PLUGIN)).exits(1);
        mentions(&run.stderr, &["the result is incomplete", "it is armed (", "trap.rs:"]);
    }
}

#[test]
fn a_passing_typo_in_a_declared_name_does_not_change_existing_objects() {
    let sandbox = Sandbox::default();
    let declare =
        |line: &str| sandbox.write("types.toml", format!("[[type]]\nid = \"g.a\"\n[type.properties]\n{line}\n"));
    sandbox.write("maquette.toml", "");
    declare("speed = 1.0");
    let mut editor = sandbox.rpc();
    let id = editor.create("g.a", "A", json!({}));
    declare("sped = 5.0");
    wait_until(&mut editor, |editor| editor.get(&id, "sped") == 5.0);
    declare("speed = 5.00");
    wait_until(&mut editor, |editor| editor.get(&id, "sped").is_null());
    assert_eq!(editor.get(&id, "speed"), 1.0);
}
