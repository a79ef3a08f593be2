//! The welcome screen, and the projects that it starts.

use egui::Key;
use maquette_host::{Options, Sample};
use maquette_shell::{Launch, Shell};
use maquette_tests::Sandbox;
use serde_json::json;

use super::designer::{CTRL, Designer, LEVEL, WELCOME};

static SAMPLES: [Sample; 1] = [Sample {
    name: "yard",
    title: "The yard",
    summary: "A crate in the open",
    files: &[("maquette.toml", b""), ("notes/read_me.txt", b"Push it")],
}];

fn arrive(sandbox: Sandbox) -> Designer {
    let options = Options { samples: &SAMPLES, ..sandbox.options() };
    Designer::arrive(sandbox, None, options)
}

/// In a sandbox whose own folder is the one that dialogs start in.
fn returning() -> Designer {
    arrive(Designer::with_cubes(&["Crate"]).crash())
}

#[test]
fn enter_twice_makes_a_lit_3d_project_with_nothing_to_undo() {
    let mut designer = returning();
    assert_eq!(designer.focused().unwrap(), "New 3D project…");
    designer.press(Key::Enter);
    designer.press(Key::Enter);
    assert_eq!(designer.host().path(), Some(designer.sandbox.path("my-game/scenes/main.mq.json")));
    assert_eq!(designer.names(), ["Camera", "Sun", "Sky", "Ground", "Crate", "Player start"]);
    assert!(!designer.sees(WELCOME) && !designer.can_undo() && !designer.host().is_modified());
    designer.sandbox.run(["check", "my-game"]).exits(0);
}

#[test]
fn a_new_2d_project_is_painted_by_the_first_click() {
    let mut designer = returning();
    designer.press(Key::ArrowDown);
    assert_eq!(designer.focused().unwrap(), "New 2D project…");
    designer.press(Key::Enter);
    designer.write("tiles");
    designer.press(Key::Enter);
    assert!(!designer.can_undo() && designer.sees("Tiles tab"));
    let before = designer.value("Ground", "cells");
    designer.click_at(designer.at([5.5, -5.5, 0.0]));
    assert_ne!(designer.value("Ground", "cells"), before);
    let scene = String::from_utf8(designer.sandbox.read("tiles/scenes/main.mq.json")).unwrap();
    assert!(scene.contains("\"../textures/starter_tiles.png\""), "{scene}");
    designer.sandbox.run(["check", "tiles"]).exits(0);
}

#[test]
fn a_template_runs_with_no_window_and_replaces_no_file() {
    let sandbox = Sandbox::default();
    sandbox.rpc().command("painting.new_project", json!({ "path": "game" }));
    let scene = sandbox.read("game/scenes/main.mq.json");
    std::fs::remove_file(sandbox.path("game/maquette.toml")).unwrap();
    sandbox.rpc().command("startup.new_project", json!({ "path": "game" }));
    assert_eq!(sandbox.read("game/scenes/main.mq.json"), scene);
    sandbox.run(["check", "game"]).exits(0);
}

#[test]
fn a_new_2d_scene_leaves_unsaved_work_in_its_tab() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Crate");
    designer.press(Key::Delete);
    designer.choose(&["File", "New 2D scene"]);
    assert!(designer.sees("level.mq.json * tab") && designer.names().contains(&"Ground".into()));
}

#[test]
fn a_sample_is_copied_once_and_that_copy_opens_afterwards() {
    let mut designer = returning();
    designer.choose(&["The yard", "Create"]);
    designer.wait_until(|designer| !designer.sees(WELCOME));
    assert_eq!(designer.sandbox.read("yard/notes/read_me.txt"), b"Push it");

    let mut designer = arrive(designer.crash());
    designer.click("The yard");
    assert!(!designer.sees(WELCOME) && !designer.sees("Where shall"));
    assert_eq!(designer.host().project_folder(), Some(designer.sandbox.path("yard")));
}

#[test]
fn a_cancelled_dialog_goes_back_to_it_and_a_recent_file_opens_from_it() {
    let mut designer = returning();
    designer.press_with(CTRL, Key::O);
    assert!(!designer.sees(WELCOME));
    designer.press(Key::Escape);
    designer.click("work");
    designer.wait_until(|designer| designer.names() == ["Crate"]);
    assert!(!designer.sees(WELCOME));
}

#[test]
fn once_unticked_it_comes_only_from_the_menu() {
    let mut designer = returning();
    designer.click("Show this at start");
    let mut designer = arrive(designer.crash());
    assert!(!designer.sees(WELCOME));
    designer.choose(&["Help", "Welcome screen", "Show this at start"]);
    assert!(arrive(designer.crash()).sees(WELCOME));
}

#[test]
fn it_keeps_out_of_the_way_of_a_file_a_recovery_and_another_program() {
    let sandbox = returning().crash();
    let launch = Launch { options: sandbox.options(), file: None, remote: Some(Box::new(|_| ())) };
    let window = egui_kittest::Harness::builder().build_eframe(|context| Shell::new(context, launch).unwrap());
    assert!(egui_kittest::kittest::Queryable::query_by_label(&window, WELCOME).is_none());
    drop(window);

    let options = sandbox.options();
    let mut designer = Designer::arrive(sandbox, Some(LEVEL), options);
    assert!(!designer.sees(WELCOME));
    designer.click("Crate");
    designer.press(Key::Delete);
    let mut designer = arrive(designer.crash());
    designer.click("Later");
    assert!(!designer.sees(WELCOME));
}

#[test]
fn a_3d_project_after_a_2d_one_shows_its_properties_and_has_a_tab_of_its_own_name() {
    let mut designer = returning();
    designer.choose(&["New 2D project…", "Create"]);
    designer.press(Key::Escape);
    designer.choose(&["File", "New 3D project…", "Create", "Crate"]);
    assert!(designer.sees("Position X"));
    assert!(designer.sees("my-game/main.mq.json tab") && designer.sees("my-game-2/main.mq.json tab"));
}
