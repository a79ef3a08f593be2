//! The menu bar, and commands as buttons anywhere.

use std::cmp::Reverse;
use std::rc::Rc;

use egui::{Align, Atom, AtomExt, Button, Key, Layout, Modifiers, RichText, Ui, WidgetInfo, WidgetType, vec2};
use maquette_host::{Command, Host};

use crate::desk::{Desk, Request};
use crate::focus::{self, Kind};
use crate::{palette, scene_tabs, shortcuts, theme};

/// The order of the menus. Any others go at the `*`.
const MENUS: &str = "File Edit Create Arrange View Tools Play * Window Help";
/// The order of the sections within a menu. Any others go at the `*`, the largest first, and `/` has the submenus.
const SECTIONS: &str = "open project save disk history clipboard objects selection camera visibility show none tools \
                        windows start control keep tests * / layout options tabs quit";

fn place_in(order: &str, name: &str) -> Option<usize> {
    let place = |name: &str| order.split(' ').position(|known| known == name);
    place(name).or_else(|| place("*"))
}

/// Sorts commands by the top menu of a path such as `Create/Lights`. Those in no menu come last.
pub fn rank(menu: &str) -> (bool, Option<usize>, String) {
    let top = menu.split('/').next().unwrap_or_default();
    (top.is_empty(), place_in(MENUS, top), top.into())
}

/// The menus, the scenes' tabs, and the button of the palette.
pub fn bar(ui: &mut Ui, host: &Host, desk: &Desk) {
    let commands = host.commands();
    let mut menus: Vec<&str> =
        commands.iter().filter_map(|one| one.menu.split('/').next()).filter(|menu| !menu.is_empty()).collect();
    menus.sort_by_cached_key(|&menu| rank(menu));
    menus.dedup();
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        let shown: Vec<_> =
            menus.iter().map(|&menu| ui.menu_button(menu, |ui| scrolling(ui, host, desk, menu))).collect();
        shown.iter().for_each(|menu| focus::mark(&menu.response, Kind::Opener));
        // Once one is open, pointing at another opens that, and so do the arrows.
        let next = shown.iter().position(|menu| menu.inner.is_some()).and_then(|open| {
            let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            let steps = [(Key::ArrowRight, 1), (Key::ArrowLeft, shown.len() - 1)];
            let step = steps.into_iter().find(|(key, _)| pressed(*key)).map(|(_, step)| (open + step) % shown.len());
            let pointed_at = shown.iter().position(|menu| menu.inner.is_none() && menu.response.hovered());
            step.or(pointed_at.filter(|_| !desk.by_keyboard.get()))
        });
        if let Some(next) = desk.opens_menus.take().then_some(0).or(next).and_then(|place| shown.get(place)) {
            egui::Popup::open_id(ui.ctx(), egui::Popup::default_response_id(&next.response));
            ui.ctx().request_repaint();
        }
        ui.add_space(18.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            host.command(palette::COMMAND).inspect(|command| icon_button(ui, host, desk, command));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| scene_tabs::strip(ui, host, desk));
        });
    });
}

/// A menu that is taller than the window scrolls.
fn scrolling(ui: &mut Ui, host: &Host, desk: &Desk, menu: &str) {
    let room = ui.ctx().content_rect().height() - 44.0;
    egui::ScrollArea::vertical()
        .max_height(room)
        .min_scrolled_height(room)
        .show(ui, |ui| entries(ui, host, desk, menu));
}

enum Entry<'a> {
    Command(&'a Command),
    Submenu(&'a str),
}

/// One menu's commands, a section at a time. A submenu is in the section of its first command if the menu has one of
/// that name, and otherwise with the other submenus.
pub fn entries(ui: &mut Ui, host: &Host, desk: &Desk, menu: &str) {
    ui.set_min_width(190.0);
    if egui::containers::menu::is_in_menu(ui) {
        ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
    }
    let all: Vec<Rc<Command>> = host.commands();
    let own = all.iter().filter(|command| command.menu == menu);
    let mut entries: Vec<(&str, Entry<'_>)> = own.map(|one| (one.section.as_str(), Entry::Command(one))).collect();
    for command in &all {
        let inside = command.menu.strip_prefix(menu).and_then(|rest| rest.strip_prefix('/')?.split('/').next());
        let is_new =
            |name: &&str| !entries.iter().any(|(_, entry)| matches!(entry, Entry::Submenu(seen) if seen == name));
        if let Some(name) = inside.filter(is_new) {
            let section = entries.iter().map(|(section, _)| *section).find(|section| command.section == *section);
            entries.push((section.unwrap_or("/"), Entry::Submenu(name)));
        }
    }
    let names: Vec<&str> = entries.iter().map(|(section, _)| *section).collect();
    entries.sort_by_cached_key(|(section, _)| {
        let size = names.iter().filter(|name| *name == section).count();
        (place_in(SECTIONS, section), Reverse(size), names.iter().position(|first| first == section))
    });
    if entries.is_empty() {
        ui.weak("No loaded plugin adds anything here");
    }
    let sections: Vec<_> = entries.chunk_by(|a, b| a.0 == b.0).collect();
    // Entries that are each alone in a section of a plugin's read better as one group.
    let is_stray =
        |section: &[(&str, _)]| section.len() == 1 && place_in(SECTIONS, section[0].0) == place_in(SECTIONS, "*");
    for (index, &section) in sections.iter().enumerate() {
        if index > 0 && !(is_stray(section) && is_stray(sections[index - 1])) {
            ui.separator();
        }
        for (_, entry) in section {
            match *entry {
                Entry::Command(command) => button(ui, host, desk, command),
                Entry::Submenu(name) => {
                    submenu(ui, "", name, |ui| scrolling(ui, host, desk, &format!("{menu}/{name}")));
                }
            }
        }
    }
}

pub fn submenu(ui: &mut Ui, icon: &str, label: &str, body: impl FnOnce(&mut Ui)) {
    let button = ui.menu_button((gutter(icon), label), body).response;
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    focus::mark(&button, Kind::Opener);
}

/// An icon in a column of fixed width, so that a menu's labels line up.
pub fn gutter(icon: &str) -> Atom<'static> {
    RichText::new(theme::icon(icon)).atom_size(vec2(16.0, 16.0))
}

/// The heading that a command has in a list of them: the tool that it is for, or else its menu.
pub fn group(host: &Host, command: &Command) -> String {
    match command.menu.split('/').next() {
        _ if !command.tool.is_empty() => format!("With {} in hand", tool_name(host, command)),
        Some("") | None => "Other".into(),
        Some(menu) => menu.into(),
    }
}

/// The command of the modal tool that is in hand.
pub fn tool_in_hand(host: &Host) -> Option<Rc<Command>> {
    host.command(&format!("tool.{}", host.active_tool()?))
}

/// The name of the modal tool that a command is for.
fn tool_name(host: &Host, command: &Command) -> String {
    host.command(&format!("tool.{}", command.tool)).map_or(command.tool.to_string(), |tool| tool.label.to_string())
}

/// What a disabled command is waiting for.
pub fn why_disabled(host: &Host, command: &Command) -> String {
    if !command.tool.is_empty() && host.active_tool().as_ref() != Some(&command.tool) {
        format!("Needs the {} tool in hand", tool_name(host, command))
    } else if !command.needs.is_empty() {
        format!("Needs {}", command.needs)
    } else if host.document().selection().is_empty() {
        "Not available now, with nothing selected".into()
    } else {
        "Not available now, with this selection".into()
    }
}

/// A command with its label and, in a menu, its shortcut.
pub fn button(ui: &mut Ui, host: &Host, desk: &Desk, command: &Command) {
    let (state, label) = (command.state(host), command.caption(host));
    let mut button = Button::new((gutter(if state.checked { "check" } else { &command.icon }), label.as_str()));
    if egui::containers::menu::is_in_menu(ui) {
        button = button.shortcut_text(shortcuts::shown_for(ui.ctx(), host, command));
    }
    let response = ui.add_enabled(!state.disabled, button);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, !state.disabled, &label));
    let help = shortcuts::worded(ui.ctx(), &command.help);
    let response = if command.help.is_empty() { response } else { response.on_hover_text(help) };
    if response.on_disabled_hover_ui(|ui| describe(ui, host, command)).clicked() {
        desk.request(Request::Run(command.id.clone()));
    }
}

/// A command as its icon, with a tooltip that gives its name and shortcut.
pub fn icon_button(ui: &mut Ui, host: &Host, desk: &Desk, command: &Command) {
    glyph_button(ui, host, desk, command, &command.icon, &command.label);
}

/// The same with another icon, and another name for screen readers.
pub fn glyph_button(ui: &mut Ui, host: &Host, desk: &Desk, command: &Command, icon: &str, name: &str) {
    let state = command.state(host);
    let face = if icon.is_empty() { name } else { theme::icon(icon) };
    let button = Button::new(RichText::new(face).size(15.0)).selected(state.checked).frame_when_inactive(state.checked);
    let response = ui.add_enabled(!state.disabled, button);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, !state.disabled, state.checked, name));
    let tooltip = |ui: &mut Ui| describe(ui, host, command);
    if response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked() {
        desk.request(Request::Run(command.id.clone()));
    }
}

fn describe(ui: &mut Ui, host: &Host, command: &Command) {
    ui.set_max_width(320.0);
    ui.horizontal(|ui| {
        ui.strong(command.label.as_str());
        ui.weak(shortcuts::shown_for(ui.ctx(), host, command));
    });
    if !command.help.is_empty() {
        ui.label(shortcuts::worded(ui.ctx(), &command.help));
    }
    if command.state(host).disabled {
        ui.colored_label(theme::warning(), why_disabled(host, command));
    }
}
