//! The options page, the questions about plugins, and components in the properties panel.

use egui::{Key, PointerButton};
use maquette_host::{LogChannel, Options};
use maquette_model::Value;
use maquette_tests::{Rpc, Sandbox, program};

use super::crashes::crash;
use super::gadget::*;
use super::projects::{has_run, project};
use crate::window::designer::Designer;

/// A window that reloads live, and trusts the folder `plugins` if there is one.
fn launch(sandbox: Sandbox, file: &str) -> Designer {
    let plugin_folders = Some(sandbox.path("plugins")).into_iter().filter(|folder| folder.exists()).collect();
    let options = Options { live: true, prober: Some(program()), plugin_folders, ..sandbox.options() };
    Designer::launch_with(sandbox, Some(file), options)
}

fn editing_a_box() -> Designer {
    let sandbox = Sandbox::default();
    build(&sandbox, "plugins", "gadget", &[]);
    sandbox.write(SCENE, EMPTY_SCENE);
    let mut designer = launch(sandbox, SCENE);
    designer.host().create("gadget.box", None, &[("name", "Crate".into())]).unwrap();
    designer.settle();
    designer.click("Crate");
    designer
}

fn is_running(designer: &Designer, id: &str) -> bool {
    designer.host().plugins().iter().any(|plugin| plugin.id == id && plugin.is_running())
}

#[test]
fn a_rebuild_redraws_a_plugins_window_where_the_designer_put_it() {
    let mut designer = editing_a_box();
    designer.click("Gadget tab");
    designer.click_with(PointerButton::Secondary, designer.rect("Gadget tab").center());
    designer.click("Float");
    designer.click_with(PointerButton::Middle, designer.rect("Console tab").center());
    let layout = |designer: &Designer| {
        (designer.window.state().open_tabs(), ["Gadget tab", "3D view", "Crate"].map(|label| designer.rect(label)))
    };
    let before = layout(&designer);
    assert!(designer.sees("This is build 1"));

    build(&designer.sandbox, "plugins", "gadget", &["-DBUILD=2", "-DVERSION=2"]);
    designer.wait_until(|designer| designer.sees("This is build 2"));
    assert!(layout(&designer) == before && designer.selected() == ["Crate"] && designer.sees("Width"));
    designer.undo();
    assert!(designer.names().is_empty());
}

#[test]
fn the_options_page_describes_unloads_and_loads_a_plugin_and_keeps_its_choices() {
    let mut designer = editing_a_box();
    designer.choose(&["Edit", "Options…", "gadget"]);
    let path = library_path(&designer.sandbox, "plugins/gadget");
    for text in ["gadget 1.0", path.to_str().unwrap(), "gadget.box", "gadget.health", "Volume"] {
        assert!(designer.sees(text), "{text}");
    }
    designer.click("Unload");
    assert!(!is_running(&designer, "gadget") && designer.sees("it has been unloaded"));
    designer.choose(&["Load", "Reload", "Off", "Load at start"]);
    assert_eq!(designer.value("Crate", "build"), Some(Value::Int(1)));
    designer.fill("Volume", "8");
    assert_eq!(designer.host().setting("gadget.volume"), Some(Value::Int(8)));
    install(&designer.sandbox, "plugins/gadget", b"half");
    designer.wait_until(|designer| designer.sees("its last reload failed"));
    build(&designer.sandbox, "plugins", "gadget", &[]);
    designer.save();

    let designer = launch(designer.crash(), SCENE);
    let gadget = designer.host().plugins()[0].clone();
    assert_eq!(
        (gadget.stopped(), gadget.log_channel()),
        (Some("it is turned off on the options page"), LogChannel::Off)
    );
}

#[test]
fn the_window_asks_before_it_runs_a_projects_plugins() {
    let sandbox = Sandbox::default();
    let scene = &project(&sandbox, "game");
    let mut designer = launch(sandbox, scene);
    assert!(designer.sees("Trust this project?"));
    designer.press(Key::Enter);
    assert!(!designer.sees("Trust this project?") && !has_run(&designer.sandbox));

    let mut designer = launch(designer.crash(), scene);
    designer.click("Trust and load");
    assert!(is_running(&designer, "game") && designer.sees("Gadget tab"));

    let mut designer = launch(designer.crash(), scene);
    assert!(is_running(&designer, "game") && !designer.sees("Trust this project?"));
    designer.choose(&["Edit", "Options…", "Trust this project to run its own plugins and its game"]);
    assert!(!is_running(&designer, "game") && !designer.sees("Gadget tab") && !designer.sees("Trust this project?"));
    assert!(launch(designer.crash(), scene).sees("Trust this project?"));
}

#[test]
fn a_failed_open_in_another_project_leaves_the_windows_where_they_were() {
    let sandbox = Sandbox::default();
    let (game, other) = (project(&sandbox, "game"), project(&sandbox, "other"));
    sandbox.write("other/bad.mq.json", "{");
    let options = Options { trust: true, ..sandbox.options() };
    let mut designer = Designer::launch_with(sandbox, Some(&game), options);
    designer.click_with(PointerButton::Secondary, designer.rect("Gadget tab").center());
    designer.click("Float");
    let tabs = |designer: &Designer| designer.window.state().open_tabs();
    let before = (tabs(&designer), designer.rect("Gadget tab"));
    designer.drop_file("other/bad.mq.json");
    designer.wait_until(|designer| designer.sees("could not be opened"));
    designer.click("OK");
    assert_eq!((tabs(&designer), designer.rect("Gadget tab")), before);

    designer.drop_file(&other);
    designer.wait_until(|designer| tabs(designer).contains(&"other.window".into()));
    assert!(!tabs(&designer).contains(&"game.window".into()));
}

#[test]
fn the_window_starts_without_a_plugin_whose_window_was_floating() {
    let mut designer = editing_a_box();
    designer.click_with(PointerButton::Secondary, designer.rect("Gadget tab").center());
    designer.click("Float");
    designer.save();
    eframe::App::on_exit(designer.window.state_mut(), None);
    let designer = Designer::launch(designer.crash(), Some(SCENE), &["core.properties"]);
    assert!(!designer.sees("Properties tab") && designer.sees("History tab"));
    assert!(!designer.sees("Gadget tab") && designer.sees("Scene tab") && designer.sees("Console tab"));
}

#[test]
fn after_a_crash_the_window_names_the_plugin_and_offers_the_work() {
    let (sandbox, editor) = with_gadget();
    crash(editor, "segfault");
    let mut designer = launch(sandbox, SCENE);
    assert!(designer.sees("crashed inside gadget") && !is_running(&designer, "gadget"));
    designer.choose(&["OK", "Recover"]);
    assert_eq!(designer.names(), ["Saved", "Unsaved"]);
    designer.choose(&["Edit", "Options…", "gadget", "Load"]);
    assert_eq!(designer.value("Unsaved", "build"), Some(Value::Int(1)));
}

#[test]
fn a_crash_in_a_projects_plugin_is_told_when_its_work_is_recovered_from_elsewhere() {
    let sandbox = Sandbox::default();
    let scene = project(&sandbox, "gadget");
    let mut editor =
        Rpc::start(sandbox.command(program()).current_dir(sandbox.path("gadget")).args(["rpc", "--trust"]));
    editor.open(sandbox.path(scene).to_str().unwrap());
    crash(editor, "abort");
    let options = Options { live: true, trust: true, ..sandbox.options() };
    let mut designer = Designer::launch_with(sandbox, None, options);
    designer.click("Recover");
    assert!(designer.sees("crashed inside gadget") && designer.names() == ["Saved", "Unsaved"]);
    designer.click("OK");
    assert!(!designer.sees("crashed inside gadget"));
}

#[test]
fn the_panel_adds_edits_and_removes_a_component() {
    let mut designer = editing_a_box();
    let points = |designer: &Designer| designer.value("Crate", "gadget.health/points");
    designer.choose(&["Add component", "Health"]);
    designer.fill("Points", "42");
    assert_eq!(points(&designer), Some(Value::Int(42)));
    designer.click("Remove Health");
    assert!(points(&designer).is_none() && !designer.sees("Points"));
    designer.undo();
    assert_eq!(points(&designer), Some(Value::Int(42)));
}

#[test]
fn a_plugins_property_editor_makes_undoable_edits() {
    let mut designer = editing_a_box();
    designer.choose(&["Turn up", "Turn up"]);
    assert_eq!(designer.value("Crate", "weight"), Some(Value::Int(7)));
    designer.undo();
    assert_eq!(designer.value("Crate", "weight"), Some(Value::Int(6)));
}
