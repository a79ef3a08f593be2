//! The commands that move the keyboard about the window.

use std::rc::Rc;

use maquette_host::{Command, CommandState};

use super::pointer;
use crate::desk::{Desk, Request};

pub const MENU: &str = "Window/Keyboard";

#[derive(Clone, Copy)]
pub enum Move {
    /// To another of the panels that are in sight.
    Panel(isize),
    /// To another tab of the same pane.
    Tab(isize),
    Menus,
    ContextMenu,
    /// Gives the arrows to the pointer, or takes them back.
    Pointer,
}

const MOVES: [(Move, [&str; 4]); 6] = [
    (Move::Panel(1), ["next_panel", "Go to the next panel", "arrow-line-right", "Ctrl+F6"]),
    (Move::Panel(-1), ["previous_panel", "Go to the previous panel", "arrow-line-left", "Ctrl+Shift+F6"]),
    (Move::Tab(1), ["next_tab", "Show the pane's next tab", "caret-right", "Ctrl+PageDown"]),
    (Move::Tab(-1), ["previous_tab", "Show the pane's previous tab", "caret-left", "Ctrl+PageUp"]),
    (Move::Menus, ["menus", "Open the menus", "list", "Alt+F"]),
    (Move::ContextMenu, ["context_menu", "Open the right-click menu", "mouse-right-click", "Alt+Enter"]),
];

pub fn commands(desk: &Rc<Desk>) -> Vec<Command> {
    let asking = |id: &str, label: &str, wanted: Move| desk.command(id, label, move || Request::Focus(wanted));
    let moves = MOVES.into_iter().map(|(wanted, [id, label, icon, shortcut])| {
        asking(&format!("focus.{id}"), label, wanted).listed(MENU, "focus", icon, shortcut)
    });
    let shown = desk.clone();
    let pointer = asking(pointer::COMMAND, "Move the pointer with keys", Move::Pointer)
        .listed(MENU, "pointer", "crosshair", "Alt+M")
        .with_help("The arrows move the pointer and Space is its button, to paint, draw and drag with no mouse")
        .with_state(move |_| CommandState { disabled: false, checked: shown.key_pointer.borrow().is_on() });
    moves.chain([pointer]).collect()
}
