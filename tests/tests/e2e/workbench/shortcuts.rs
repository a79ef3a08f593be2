//! Rebinding, the list of shortcuts, and keyboard layouts.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Event, Key, Modifiers};
use maquette_host::Command;

use super::strike;
use crate::window::designer::{CTRL, Designer, LEVEL};

/// With a crate selected, at the row of Duplicate.
fn rebinding() -> Designer {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.press_with(CTRL, Key::A);
    designer.choose(&["Help", "Change shortcuts…", "Search shortcuts"]);
    designer.write("edit.duplicate");
    designer
}

/// Adds a command for each shortcut, ahead of any other that has it. Each notes its shortcut when it runs.
fn listen_for(designer: &Designer, shortcuts: &[&'static str]) -> Rc<RefCell<Vec<&'static str>>> {
    let heard = Rc::<RefCell<Vec<_>>>::default();
    for (index, &shortcut) in shortcuts.iter().enumerate() {
        let (id, heard) = (format!("test.key{index}"), heard.clone());
        designer.host().add_command(Command::new(&id, shortcut, move |_, _| {
            heard.borrow_mut().push(shortcut);
            Ok(())
        }));
        designer.host().set_setting(&format!("shortcuts.{id}"), Some(&shortcut.into())).unwrap();
    }
    heard
}

#[test]
fn a_new_shortcut_replaces_the_old_is_listed_and_lasts_until_it_is_reset() {
    let mut designer = rebinding();
    designer.click("Duplicate: Ctrl+D");
    designer.press(Key::ControlLeft);
    designer.press_with(CTRL, Key::F11);
    assert_eq!(designer.names().len(), 1, "the press that binds it does not run it");

    let mut designer = Designer::launch(designer.crash(), Some(LEVEL), &[]);
    designer.press_with(CTRL, Key::A);
    designer.press_with(CTRL, Key::D);
    assert_eq!(designer.names().len(), 1);
    designer.press_with(CTRL, Key::F11);
    assert_eq!(designer.names().len(), 2);
    designer.press(Key::F1);
    assert!(designer.sees("Ctrl+F11"));
    designer.choose(&["Change them…", "Reset all"]);
    designer.press_with(CTRL, Key::D);
    assert_eq!(designer.names().len(), 3);
}

#[test]
fn a_conflict_is_shown_the_new_choice_wins_and_the_key_can_be_taken() {
    let mut designer = rebinding();
    designer.click("Duplicate: add a shortcut");
    designer.press(Key::Delete);
    assert!(designer.sees("Delete is also for Delete") && designer.sees("in conflict"));
    designer.press(Key::Delete);
    assert_eq!(designer.names().len(), 2);
    designer.click("Take it from Delete");
    assert!(!designer.sees("is also for"));
    designer.click("Reset Duplicate");
    designer.press(Key::Delete);
    assert_eq!(designer.names().len(), 2);
}

#[test]
fn escape_keeps_a_shortcut_and_backspace_removes_it() {
    let mut designer = rebinding();
    for (key, objects) in [(Key::Escape, 2), (Key::Backspace, 2)] {
        designer.click("Duplicate: Ctrl+D");
        designer.press(key);
        designer.press_with(CTRL, Key::D);
        assert_eq!(designer.names().len(), objects, "{key:?}");
    }
}

#[test]
fn shortcuts_work_on_other_keyboard_layouts() {
    let (none, shift) = (Modifiers::NONE, Modifiers::SHIFT);
    let mut designer = Designer::with_cubes(&[]);
    let heard = listen_for(&designer, &["Ctrl+Z", "W", "3", "6", "Shift+1", "Slash", "OpenBracket", "M"]);
    for (layout, modifiers, key, place, meant) in [
        ("AZERTY has Z where W is", CTRL, Key::Z, Key::W, Some("Ctrl+Z")),
        ("so its Z is no W", none, Key::Z, Key::W, None),
        ("AZERTY has a quote on 3", none, Key::Quote, Key::Num3, Some("3")),
        ("and a hyphen on 6", none, Key::Minus, Key::Num6, Some("6")),
        ("and M on the semicolon", none, Key::M, Key::Semicolon, Some("M")),
        ("and its comma is no M", none, Key::Comma, Key::M, None),
        ("US has ! on Shift+1", shift, Key::Exclamationmark, Key::Num1, Some("Shift+1")),
        ("German has / on Shift+7", shift, Key::Slash, Key::Num7, Some("Slash")),
        ("Russian has a full stop on the slash", none, Key::Period, Key::Slash, Some("Slash")),
        ("Dvorak has Z on the slash", none, Key::Z, Key::Slash, None),
        ("and a slash on the bracket", none, Key::Slash, Key::OpenBracket, Some("Slash")),
    ] {
        strike(&mut designer, modifiers, key, place);
        assert_eq!(heard.take(), Vec::from_iter(meant), "{layout}");
    }
}

#[test]
fn holding_a_key_repeats_a_step_but_not_a_mode() {
    let mut designer = Designer::with_cubes(&[]);
    let heard = listen_for(&designer, &["J", "Ctrl+J"]);
    for (modifiers, times) in [(Modifiers::NONE, 1), (CTRL, 3)] {
        for pressed in [true, true, true, false] {
            designer.window.event(Event::Key { key: Key::J, physical_key: None, pressed, repeat: false, modifiers });
        }
        designer.settle();
        assert_eq!(heard.take().len(), times);
    }
}

#[test]
fn the_panel_that_was_clicked_keeps_its_keys_until_the_pointer_is_over_the_viewport() {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    let heard = listen_for(&designer, &["End"]);
    designer.click("Crate");
    designer.press(Key::End);
    assert!(designer.selected() == ["Door"] && heard.take().is_empty());
    designer.point_at(designer.rect("3D view").center());
    designer.press(Key::End);
    assert_eq!(heard.take(), ["End"]);
}

#[test]
fn a_stored_shortcut_that_cannot_be_read_is_named() {
    let sandbox = Designer::with_cubes(&[]).crash();
    sandbox.host().set_setting("shortcuts.edit.undo", Some(&"Hyper+Z".into())).unwrap();
    let mut designer = Designer::launch(sandbox, Some(LEVEL), &[]);
    designer.click("Console tab");
    assert!(designer.sees(r#"The setting shortcuts.edit.undo: "Hyper+Z" is not a shortcut"#));
}

#[test]
fn the_editor_and_its_plugins_ask_for_no_shortcut_or_icon_that_they_cannot_have() {
    let mut designer = Designer::with_cubes(&[]);
    designer.click("Console tab");
    for mistake in ["is not a shortcut", "its shortcut", "no Phosphor icon"] {
        assert!(!designer.sees(mistake), "{mistake}");
    }
}
