//! The commands that move the keyboard about the window.

use std::rc::Rc;

use maquette_host::{Command, Host};
use maquette_model::Value;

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
}

const MOVES: [(Move, [&str; 4]); 6] = [
    (Move::Panel(1), ["next_panel", "Go to the next panel", "arrow-line-right", "Ctrl+F6"]),
    (Move::Panel(-1), ["previous_panel", "Go to the previous panel", "arrow-line-left", "Ctrl+Shift+F6"]),
    (Move::Tab(1), ["next_tab", "Show the pane's next tab", "caret-right", "Ctrl+PageDown"]),
    (Move::Tab(-1), ["previous_tab", "Show the pane's previous tab", "caret-left", "Ctrl+PageUp"]),
    (Move::Menus, ["menus", "Open the menus", "list", "Alt+F"]),
    (Move::ContextMenu, ["context_menu", "Open the right-click menu", "mouse-right-click", "Alt+Enter"]),
];

pub fn commands(desk: &Rc<Desk>) -> impl Iterator<Item = Command> {
    MOVES.into_iter().map(|(wanted, [id, label, icon, shortcut])| {
        let desk = desk.clone();
        let ask = move |_: &Host, _: &Value| {
            desk.request(Request::Focus(wanted));
            Ok(())
        };
        Command::new(&format!("focus.{id}"), label, ask).listed(MENU, "focus", icon, shortcut)
    })
}
