//! Starting and stopping the game's process.

use egui::{Key, Modifiers};
use maquette_host::GameState;
use serde_json::json;

use super::*;
use crate::window::designer::Designer;

const TARGET: &str = "[export.game]\nformat = \"mqb\"\nfolder = \"export\"\n";

fn running(script: &str, game: &str) -> Studio {
    let studio = Studio::new("");
    studio.sandbox.write("game.sh", script);
    studio.sandbox.write("maquette.toml", format!("[game]\n{game}\n{TARGET}"));
    studio
}

#[test]
fn it_saves_exports_and_shows_the_games_output_and_status_with_no_link_unless_asked() {
    let script = r#"grep -c Unsaved "$1"; printf '\033[31m%s\033[0m\033]0;Title\007\n' "$2" >&2
        printf "port=$MAQUETTE_LINK_PORT."; exit 3"#;
    let mut studio = running(script, r#"command = ["sh", "game.sh", "{level}", "a b; $HOME"]"#);
    studio.cube("Unsaved", None, 0.0);
    studio.command("game.run");
    assert!(!studio.host.is_modified());
    for line in ["game: 1\n", "game: a b; $HOME\n", "game: port=.\n", "error: The game has failed (exit status: 3)"] {
        studio.hears(line);
    }
    assert!(eventually(|| studio.host.tick().is_ok() && studio.host.game_state().is_none()));
}

#[test]
fn stopping_ends_even_a_game_that_ignores_the_request() {
    let script = "trap '' TERM; echo ready; while [ -e maquette.toml ]; do sleep 0.2; done";
    let mut studio = running(script, r#"command = ["sh", "game.sh"]"#);
    studio.command("game.run");
    studio.hears("game: ready");
    studio.command("game.stop");
    studio.hears("The game was stopped");
}

#[test]
fn a_bad_table_is_an_error_that_names_its_line() {
    let cases = [
        ("command = \"love .\"", "line 2: `command` is a list"),
        ("command = []", "line 2: `command` is a list"),
        ("command = [\"sh\"]\ntarget = \"web\"", "line 3: `target` has to name"),
        ("command = [\"sh\"]\nfolder = \"gone\"", "line 3: there is no folder"),
        ("command = [\"sh\"]\nlinked = true", "line 3: unknown field `linked`"),
        ("command = [\"./missing\"]", "`./missing` could not be started"),
    ];
    let studio = Studio::new("");
    for (table, cause) in cases {
        studio.sandbox.write("maquette.toml", format!("\u{feff}[game]\n{table}\n{TARGET}").replace('\n', "\r\n"));
        let error = studio.host.run_game(None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(studio.host.game_state(), None);
    }
}

#[test]
fn an_untrusted_projects_command_is_shown_and_runs_only_once_it_is_trusted() {
    let Studio { sandbox, .. } = Studio::new("");
    let mut editor = sandbox.rpc();
    editor.open(LEVEL);
    assert!(editor.refusal("command", json!({ "id": "game.run" })).contains("not trusted, so `sh game.sh`"));
    drop(editor);
    let mut designer = Designer::launch(sandbox, Some(LEVEL), &[]);
    designer.press(Key::F10);
    assert!(designer.sees("sh game.sh"));
    designer.click("Not now");
    assert!(designer.host().game_state().is_none() && !designer.sandbox.path("export").exists());
    designer.press(Key::F10);
    designer.click("Trust and run");
    designer.wait_until(|designer| designer.sandbox.invitation().is_some());
    let game = std::cell::RefCell::new(designer.sandbox.linked_game().unwrap());
    designer.wait_until(|one| game.borrow_mut().due(0.0) == 0 && one.host().game_state() == Some(GameState::Linked));
    designer.press_with(Modifiers::SHIFT, Key::F10);
    assert_eq!(designer.host().game_state(), None);
}

#[test]
fn a_game_outlives_an_editor_that_is_killed_and_can_still_print() {
    let Studio { sandbox, .. } = Studio::new("");
    let script = String::from_utf8(sandbox.read("game.sh")).unwrap();
    sandbox.write("game.sh", script.replace("sleep 0.2;", "sleep 0.2; [ -e killed ] && echo still && touch alive;"));
    let mut editor = maquette_tests::Rpc::start(sandbox.command(maquette_tests::program()).args(["rpc", "--trust"]));
    editor.open(LEVEL);
    editor.command("game.run", json!({}));
    assert!(eventually(|| sandbox.invitation().is_some()));
    let mut game = sandbox.linked_game().unwrap();
    editor.create("core.mesh", "Last", json!({}));
    assert!(eventually(|| editor.ask("selection").is_array() && game.due(0.0) == 0 && game.find("Last").is_some()));
    editor.child.kill().and_then(|()| editor.child.wait()).unwrap();
    sandbox.write("killed", "");
    assert!(eventually(|| game.due(0.0) == 0 && !game.is_linked() && sandbox.path("alive").exists()));
    assert_eq!(sayings(game.take_events()), [""; 0]);
}
