//! Copy and paste through the system's clipboard.

use egui::{Event, Key, Modifiers, OutputCommand, ViewportCommand, ViewportId};

use crate::window::designer::{CTRL, Designer};

/// What the system's clipboard is given after an event.
fn clipboard_after(designer: &mut Designer, event: Event) -> Option<String> {
    designer.window.event(event);
    designer.window.step();
    designer.window.output().platform_output.commands.iter().find_map(|command| match command {
        OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    })
}

fn copied_crate() -> String {
    let mut designer = Designer::with_cubes(&["Door", "Crate"]);
    designer.click("Crate");
    clipboard_after(&mut designer, Event::Copy).unwrap()
}

#[test]
fn what_is_cut_in_one_editor_is_pasted_in_another() {
    let (mut first, mut second) = (Designer::with_cubes(&["Door", "Crate"]), Designer::with_cubes(&[]));
    first.click("Crate");
    second.window.event(Event::Paste(clipboard_after(&mut first, Event::Cut).unwrap()));
    second.settle();
    assert!(first.names() == ["Door"] && second.names() == ["Crate"]);
    assert_eq!(second.position("Crate"), [3.0, 0.0, 0.0]);
}

#[test]
fn shift_makes_a_paste_land_where_the_designer_is_looking() {
    let mut designer = Designer::with_cubes(&[]);
    designer.hold(CTRL | Modifiers::SHIFT);
    designer.window.event(Event::Paste(copied_crate()));
    designer.settle();
    assert_ne!(designer.position("Crate"), [3.0, 0.0, 0.0]);
}

#[test]
fn paste_from_the_menu_asks_the_system_first() {
    let (text, mut designer) = (copied_crate(), Designer::with_cubes(&[]));
    designer.click("Edit");
    designer.point_at(designer.rect("Paste").center());
    designer.button(egui::PointerButton::Primary, true);
    designer.button(egui::PointerButton::Primary, false);
    let asked = &designer.window.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(asked.contains(&ViewportCommand::RequestPaste));
    designer.window.event(Event::Paste(text));
    designer.settle();
    designer.settle();
    assert_eq!(designer.names(), ["Crate"]);
}

#[test]
fn a_text_field_keeps_the_clipboard_to_itself_and_other_text_is_refused() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.choose(&["Crate", "Name"]);
    designer.press_with(CTRL, Key::A);
    assert_eq!(clipboard_after(&mut designer, Event::Cut).as_deref(), Some("Crate"));
    designer.window.event(Event::Paste("Chest".into()));
    designer.press(Key::Enter);
    designer.window.event(Event::Paste("Chest".into()));
    designer.settle();
    assert!(designer.names() == ["Chest"] && designer.sees("the clipboard holds no objects"));
}
