//! The menu bar, and commands as buttons anywhere.

use std::rc::Rc;

use egui::{Atom, AtomExt, Button, RichText, Ui, WidgetInfo, WidgetType, vec2};
use maquette_host::{Command, Host, paths};

use crate::desk::{Desk, Request};
use crate::{files, shortcuts, theme};

const FIRST_MENUS: [&str; 4] = ["File", "Edit", "Create", "View"];
const LAST_MENUS: [&str; 2] = ["Window", "Help"];

pub fn bar(ui: &mut Ui, host: &Host, desk: &Desk) {
    let commands = host.commands();
    let mut menus: Vec<&str> =
        commands.iter().filter_map(|one| one.menu.split('/').next()).filter(|menu| !menu.is_empty()).collect();
    let rank = |menu: &str| {
        let first = FIRST_MENUS.iter().position(|known| *known == menu).unwrap_or(FIRST_MENUS.len());
        (first, LAST_MENUS.iter().position(|known| *known == menu))
    };
    menus.sort_by_key(|&menu| (rank(menu), menu));
    menus.dedup();
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        let shown: Vec<_> =
            menus.iter().map(|&menu| ui.menu_button(menu, |ui| entries(ui, host, desk, menu))).collect();
        // Once one is open, pointing at another opens that.
        let pointed_at = shown.iter().find(|menu| menu.inner.is_none() && menu.response.hovered());
        if let Some(next) = pointed_at.filter(|_| shown.iter().any(|menu| menu.inner.is_some())) {
            egui::Popup::open_id(ui.ctx(), egui::Popup::default_response_id(&next.response));
            ui.ctx().request_repaint();
        }
    });
}

/// One menu's commands, a section at a time, and then its submenus.
pub fn entries(ui: &mut Ui, host: &Host, desk: &Desk, menu: &str) {
    ui.set_min_width(190.0);
    let all = host.commands();
    let mut own: Vec<&Rc<Command>> = all.iter().filter(|command| command.menu == menu).collect();
    own.sort_by_cached_key(|command| {
        all.iter().position(|first| first.menu == menu && first.section == command.section)
    });
    for (index, section) in own.chunk_by(|a, b| a.section == b.section).enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in section {
            button(ui, host, desk, command);
            if command.id == "file.open" {
                submenu(ui, "clock-counter-clockwise", "Open recent", |ui| recent(ui, host, desk));
            }
        }
    }
    let inside = all.iter().filter_map(|command| command.menu.strip_prefix(menu)?.strip_prefix('/')?.split('/').next());
    let submenus: std::collections::BTreeSet<&str> = inside.collect();
    if own.is_empty() && submenus.is_empty() {
        ui.weak("No loaded plugin adds anything here");
    }
    if own.is_empty() && submenus.is_empty() {
        ui.weak("No plugin offers any");
    } else if !own.is_empty() && !submenus.is_empty() {
        ui.separator();
    }
    for name in submenus {
        submenu(ui, "", name, |ui| entries(ui, host, desk, &format!("{menu}/{name}")));
    }
}

fn submenu(ui: &mut Ui, icon: &str, name: &str, body: impl FnOnce(&mut Ui)) {
    let button = ui.menu_button((gutter(icon), name), body).response;
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
}

fn recent(ui: &mut Ui, host: &Host, desk: &Desk) {
    let recent = files::recent(host);
    if recent.is_empty() {
        ui.weak("No scene has been opened yet");
    }
    for path in recent {
        let folder = path.parent().map(paths::file_name).unwrap_or_default();
        let entry = ui.add(Button::new(paths::file_name(&path)).shortcut_text(folder));
        entry.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, paths::file_name(&path)));
        if entry.on_hover_text(path.display().to_string()).clicked() {
            desk.request(Request::Open(Some(path)));
        }
    }
}

/// An icon in a column of fixed width, so that a menu's labels line up.
pub fn gutter(icon: &str) -> Atom<'static> {
    RichText::new(theme::icon(icon)).atom_size(vec2(16.0, 16.0))
}

/// A command with its label and, in a menu, its shortcut.
pub fn button(ui: &mut Ui, host: &Host, desk: &Desk, command: &Command) {
    let state = command.state(host);
    let step = match command.id.as_str() {
        "edit.undo" => host.document().next_undo().map(str::to_lowercase),
        "edit.redo" => host.document().next_redo().map(str::to_lowercase),
        _ => None,
    };
    let label = step.map_or_else(|| command.label.to_string(), |step| format!("{} {step}", command.label));
    let mut button = Button::new((gutter(if state.checked { "check" } else { &command.icon }), label.as_str()));
    if egui::containers::menu::is_in_menu(ui) {
        button = button.shortcut_text(shortcuts::shown(ui.ctx(), &command.shortcut));
    }
    let response = ui.add_enabled(!state.disabled, button);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, !state.disabled, &label));
    let response = if command.help.is_empty() { response } else { response.on_hover_text(command.help.as_str()) };
    if response.clicked() {
        desk.request(Request::Run(command.id.clone()));
    }
}

/// A command as its icon, with a tooltip that gives its name and shortcut.
pub fn icon_button(ui: &mut Ui, host: &Host, desk: &Desk, command: &Command) {
    let state = command.state(host);
    let face = if command.icon.is_empty() { &command.label } else { theme::icon(&command.icon) };
    let button = Button::new(RichText::new(face).size(15.0)).selected(state.checked).frame_when_inactive(state.checked);
    let response = ui.add_enabled(!state.disabled, button);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, !state.disabled, state.checked, &command.label));
    let response = response.on_hover_ui(|ui| {
        ui.horizontal(|ui| {
            ui.strong(command.label.as_str());
            ui.weak(shortcuts::shown(ui.ctx(), &command.shortcut));
        });
        if !command.help.is_empty() {
            ui.label(command.help.as_str());
        }
    });
    if response.clicked() {
        desk.request(Request::Run(command.id.clone()));
    }
}
