//! Plugins' settings and log channels.

use maquette_tests::Rpc;
use serde_json::json;

use super::gadget::*;
use crate::headless::expect::mentions;

/// Has the gadget log its volume, and gives what reached the console.
fn speak(editor: &mut Rpc, id: &str) -> String {
    editor.ask("plugins");
    let before = editor.stderr().len();
    editor.command(&format!("{id}.act"), json!({}));
    editor.stderr().split_off(before)
}

#[test]
fn each_plugins_log_goes_to_the_console_a_file_or_nowhere_from_run_to_run() {
    let (sandbox, mut editor) = with_gadget();
    build(&sandbox, "plugins", "other", &[]);
    let file = || std::fs::read_to_string(sandbox.home().join("logs/gadget.log")).unwrap_or_default();
    mentions(&speak(&mut editor, "gadget"), &["gadget: volume 3"]);
    editor.command("plugin.log", json!({ "id": "gadget", "channel": "file" }));
    assert!(!speak(&mut editor, "gadget").contains("volume"));
    assert_eq!(file(), "info: volume 3\n");

    let mut editor = start(&sandbox);
    mentions(&speak(&mut editor, "other"), &["other: volume 3"]);
    editor.command("plugin.log", json!({ "id": "gadget", "channel": "off" }));
    tell(&mut editor, "reload", "gadget");
    speak(&mut editor, "gadget");
    assert!(!editor.stderr().contains("gadget: "));
    assert_eq!(file(), "info: volume 3\ninfo: started\n");
    let wrong = json!({ "id": "plugin.log", "arguments": { "id": "gadget", "channel": "printer" } });
    mentions(&editor.refusal("command", wrong), &["console, file or off"]);
}

#[test]
fn a_setting_lasts_between_runs_and_keeps_to_its_range_and_kind() {
    let (sandbox, mut editor) = with_gadget();
    editor.command("gadget.act", json!({ "volume": 11 }));
    for (volume, cause) in [(json!(12), "from 0 to 11"), (json!("loud"), "it needs")] {
        let refusal = editor.refusal("command", json!({ "id": "gadget.act", "arguments": { "volume": volume } }));
        mentions(&refusal, &["gadget.volume", cause]);
    }
    mentions(&speak(&mut start(&sandbox), "gadget"), &["volume 11"]);
}

#[test]
fn a_settings_file_spoilt_by_hand_gives_the_defaults_and_is_kept() {
    let (sandbox, _) = with_gadget();
    std::fs::create_dir_all(sandbox.home()).unwrap();
    for text in [r#"{"gadget.volume": 400}"#, r#"{"gadget.volume": 4,}"#] {
        std::fs::write(sandbox.home().join("settings.json"), text).unwrap();
        mentions(&speak(&mut start(&sandbox), "gadget"), &["volume 3"]);
    }
    assert_eq!(std::fs::read(sandbox.home().join("settings.unreadable.json")).unwrap(), br#"{"gadget.volume": 4,}"#);
}
