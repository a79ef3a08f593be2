//! What the sample game adds to the window.

use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use maquette_model::Id;
use maquette_shell::{Launch, Shell};
use maquette_tests::Sandbox;

use super::{copy_project, get, undo};

/// The window on the sample project, with the first object of this name selected.
fn open(sandbox: &Sandbox, name: &str) -> (Harness<'static, Shell>, Id) {
    let launch = Launch { options: sandbox.options(), file: Some(copy_project(sandbox)), remote: None };
    let builder = Harness::builder().with_size([1280.0, 900.0]).with_step_dt(0.1);
    let mut window = builder.build_eframe(|context| Shell::new(context, launch).unwrap());
    let find =
        |shell: &Shell| shell.host().document().world().records().find(|one| one.name() == name).map(|one| one.id);
    // The scene is read on another thread. The limit only ends a test that would otherwise hang.
    let found = (0..6000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        window.step();
        find(window.state())
    });
    let id = found.expect("the scene opens");
    window.state().host().select(&[id]);
    window.run_steps(4);
    (window, id)
}

#[test]
fn a_click_on_a_star_sets_a_locks_difficulty_as_one_undo_step() {
    let sandbox = Sandbox::default();
    let (mut window, door) = open(&sandbox, "Door");
    window.get_by_label("1 of 5").click();
    window.run_steps(4);
    let host = window.state().host();
    assert_eq!(get::<i64>(host, door, "dungeon.lock/difficulty"), 1);
    undo(host);
    assert_eq!(get::<i64>(host, door, "dungeon.lock/difficulty"), 4);
}

#[test]
fn the_torch_window_and_the_shortcut_run_the_same_command() {
    let sandbox = Sandbox::default();
    let (mut window, torch) = open(&sandbox, "Torch");
    window.state().host().run_command("window.dungeon.close_up", None).unwrap();
    window.run_steps(4);
    window.get_by_label("Snuff or light torches").click();
    window.run_steps(4);
    assert!(!get::<bool>(window.state().host(), torch, "lit"));
    window.key_press_modifiers(Modifiers::COMMAND, Key::L);
    window.run_steps(4);
    assert!(get::<bool>(window.state().host(), torch, "lit"));
}

#[test]
fn no_two_commands_of_the_editor_or_the_sample_share_a_shortcut() {
    let sandbox = Sandbox::default();
    let (window, _) = open(&sandbox, "Floor");
    let mut owners = std::collections::HashMap::new();
    for command in window.state().host().commands() {
        for shortcut in command.shortcut.split_whitespace() {
            let rank = (command.tool.clone(), command.borrows_shortcut);
            let earlier = owners.insert((shortcut.to_owned(), rank), command.id.clone());
            assert_eq!(earlier, None, "{shortcut} is also for {}", command.id);
        }
    }
    assert!(owners.values().any(|id| id.starts_with("dungeon.")));
}
