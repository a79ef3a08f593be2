//! The start after a native crash.

use maquette_tests::{Rpc, Sandbox};
use serde_json::json;

use super::gadget::*;
use crate::headless::expect::mentions;

/// Has the gadget crash an editor with one saved box and one unsaved, and gives the unsaved one.
pub fn crash(mut editor: Rpc, act: &str) -> String {
    editor.create("gadget.box", "Saved", json!({}));
    editor.save_as(SCENE);
    let id = editor.create("gadget.box", "Unsaved", json!({ "size": 4 }));
    assert_eq!(editor.exchange("command", json!({ "id": "gadget.act", "arguments": { "act": act } })), None);
    assert_eq!(editor.child.wait().unwrap().code(), None);
    id
}

#[test]
fn the_next_start_names_the_plugin_leaves_it_out_and_recovers_the_work() {
    for act in ["segfault", "abort"] {
        let (sandbox, editor) = with_gadget();
        build(&sandbox, "plugins", "innocent", &[]);
        let id = crash(editor, act);

        let mut editor = start(&sandbox);
        assert_eq!(comings_and_goings(&mut editor), ["innocent started"]);
        mentions(&editor.stderr(), &["gadget crashed the editor"]);
        editor.call("open", json!({ "path": SCENE, "recover": true }));
        assert_eq!((editor.names(), editor.get(&id, "size")), (vec!["Saved".into(), "Unsaved".into()], json!(4.0)));

        tell(&mut editor, "load", "gadget");
        assert_eq!(editor.get(&id, "build"), 1);
        assert!(runs(&mut start(&sandbox), "gadget"));
    }
}

#[test]
fn a_crash_while_opening_or_starting_happens_once_and_a_rebuild_forgives_it() {
    for fault in ["-DON_OPEN=*(volatile int *)0 = 1", "-DON_START=abort()"] {
        let sandbox = Sandbox::default();
        build(&sandbox, "plugins", "gadget", &[fault]);
        assert_eq!(start(&sandbox).exchange("plugins", json!({})), None);
        let mut editor = start(&sandbox);
        assert!(runs(&mut editor, "core.objects"));
        mentions(&editor.stderr(), &["gadget", "crashed the editor"]);
        build(&sandbox, "plugins", "gadget", &[]);
        wait_until(&mut editor, |editor| runs(editor, "gadget"));
        assert!(runs(&mut start(&sandbox), "gadget"));
    }
}

#[test]
fn being_killed_inside_a_plugin_blames_nobody() {
    let sandbox = Sandbox::default();
    build(&sandbox, "plugins", "gadget", &["-DON_START=if (remove(\"fuse\") == 0) raise(SIGKILL)"]);
    sandbox.write("fuse", "");
    assert_eq!(start(&sandbox).exchange("plugins", json!({})), None);
    let mut editor = start(&sandbox);
    assert!(runs(&mut editor, "gadget") && !editor.stderr().contains("crashed"));
}
