//! The command palette.

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};

use super::run_from_palette;
use crate::window::designer::{CTRL, Designer, LEVEL};

/// What the highlighted row says.
fn highlighted(designer: &Designer) -> String {
    let rows = designer.window.query_all_by_label_contains(") ").map(|row| row.accesskit_node());
    rows.filter(|row| row.toggled() == Some(egui::accesskit::Toggled::True)).find_map(|row| row.label()).unwrap()
}

#[test]
fn a_few_letters_find_a_command_of_the_host_the_shell_or_a_plugin() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    run_from_palette(&mut designer, "SelAll");
    run_from_palette(&mut designer, "dupl");
    assert_eq!(designer.names().len(), 2);
    run_from_palette(&mut designer, "create volume");
    assert_eq!(designer.selected(), ["Volume"]);
    run_from_palette(&mut designer, "light theme");
    assert_eq!(designer.window.ctx.theme(), egui::Theme::Light);
}

#[test]
fn every_command_that_needs_no_arguments_is_listed() {
    let mut designer = Designer::with_cubes(&[]);
    let others = designer.host().commands().iter().filter(|command| !command.needs_arguments).count() - 1;
    designer.press(Key::F3);
    assert!(designer.sees(&format!("1 of {others}")));
    designer.press(Key::ArrowUp);
    assert!(designer.sees(&format!("{others} of {others}")));
    designer.write("zzzqq");
    designer.press(Key::Enter);
    assert!(designer.sees("No command has such a name"));
    designer.press(Key::Escape);
    assert!(!designer.sees("No command has such a name"));
}

#[test]
fn a_disabled_command_shows_its_shortcut_and_why_and_does_not_run() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    run_from_palette(&mut designer, "duplicate");
    let row = highlighted(&designer);
    assert!(row.starts_with("Duplicate (") && row.contains("Needs a selection") && row.ends_with("Ctrl+D"), "{row}");
    assert!(!designer.can_undo());
}

#[test]
fn recent_commands_come_first_on_the_next_run_too() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    run_from_palette(&mut designer, "select all");
    run_from_palette(&mut designer, "frame everything");
    let mut designer = Designer::launch(designer.crash(), Some(LEVEL), &[]);
    designer.press_with(CTRL, Key::P);
    assert!(highlighted(&designer).starts_with("Frame everything"));
    designer.press(Key::ArrowDown);
    designer.press(Key::Enter);
    assert_eq!(designer.selected(), ["Crate"]);
}

#[test]
fn keys_typed_into_the_palette_are_not_shortcuts() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.press_with(CTRL, Key::A);
    designer.press_with(CTRL, Key::P);
    designer.press(Key::Delete);
    designer.press(Key::Escape);
    assert_eq!(designer.names(), ["Crate"]);
    designer.press(Key::Delete);
    assert!(designer.names().is_empty());
}

#[test]
fn no_command_that_is_in_the_palette_alone_fails_for_want_of_an_argument() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Crate");
    let (host, mut wanting) = (designer.host(), Vec::new());
    for command in
        host.commands().iter().filter(|one| one.menu.is_empty() && !one.needs_arguments && one.asks.is_none())
    {
        let failure = (!command.state(host).disabled).then(|| host.run_command(&command.id, None).err()).flatten();
        let failure = failure.map(|error| format!("{}: {error}", command.id));
        wanting.extend(failure.filter(|failure| failure.contains("argument") || failure.contains('`')));
    }
    assert!(wanting.is_empty(), "{wanting:#?}");
}
