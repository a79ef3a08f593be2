//! The menu of the right button.

use egui::{Button, Popup, SetOpenCommand, Ui, WidgetInfo, WidgetType};
use maquette_host::Host;
use maquette_model::Id;
use maquette_model::glam::DVec3;

use super::pane::Pane;
use super::placing::landing;
use super::selecting::{name_of, under, whole, wholes};
use crate::desk::Desk;
use crate::menus::{self, submenu};
use crate::theme;

/// The menus that it repeats, wherever they have anything in them.
const SUBMENUS: [(&str, &str, &str); 4] = [
    ("plus", "Create here", "Create"),
    ("stack", "Arrange", "Arrange"),
    ("package", "Prefab", "Edit/Prefab"),
    ("pencil-simple", "Edit", "Edit"),
];

#[derive(Default)]
pub struct ContextMenu {
    /// The viewport that it is open in, where in the scene, and what lies there from near to far.
    open: Option<(usize, DVec3, Vec<Id>)>,
}

impl ContextMenu {
    /// Where it was opened, which is where its commands put things.
    pub fn point(&self) -> Option<DVec3> {
        self.open.as_ref().map(|(_, point, _)| *point)
    }

    /// `allowed` is false if the click has served another purpose, such as flying.
    pub fn show(&mut self, host: &Host, desk: &Desk, pane: &Pane, allowed: bool) {
        let clicked = pane.response.interact_pointer_pos().filter(|_| allowed && pane.response.secondary_clicked());
        if let Some(pointer) = clicked {
            let hits = under(host, &pane.screen, pointer);
            let is_selected = |id| host.document().selection().contains(&id);
            if let Some(&nearest) = hits.first().filter(|&&id| !is_selected(id) && !is_selected(whole(host, id))) {
                host.select(&[whole(host, nearest)]);
            }
            self.open = Some((pane.index, landing(host, pane, pointer, None, false), wholes(host, &hits)));
        }
        let Some((_, _, stack)) = self.open.as_ref().filter(|(index, ..)| *index == pane.index) else { return };
        let popup = Popup::context_menu(&pane.response).open_memory(clicked.map(|_| SetOpenCommand::Bool(true)));
        if popup.show(|ui| entries(ui, host, desk, stack)).is_none() {
            self.open = None;
        }
    }
}

fn entries(ui: &mut Ui, host: &Host, desk: &Desk, stack: &[Id]) {
    ui.set_min_width(190.0);
    let commands = host.commands();
    let usable = |command: &&std::rc::Rc<maquette_host::Command>| !command.state(host).disabled;
    let edits = commands
        .iter()
        .filter(|one| one.menu == "Edit" && ["clipboard", "objects", "visibility"].contains(&one.section.as_str()));
    let views = commands.iter().filter(|one| ["view.frame", "view.isolate"].contains(&one.id.as_str()));
    for section in [edits.filter(usable).collect::<Vec<_>>(), views.filter(usable).collect()] {
        section.iter().for_each(|command| menus::button(ui, host, desk, command));
        (!section.is_empty()).then(|| ui.separator());
    }
    if stack.len() > 1 {
        submenu(ui, "cursor-click", "Select", |ui| stack.iter().for_each(|&id| choice(ui, host, id)));
    }
    for (icon, label, menu) in SUBMENUS {
        if commands.iter().any(|command| command.menu.starts_with(menu)) {
            submenu(ui, icon, label, |ui| menus::entries(ui, host, desk, menu));
        }
    }
}

fn choice(ui: &mut Ui, host: &Host, id: Id) {
    let of_type = host.document().world().record(id).and_then(|record| host.type_of(record));
    let (icon, name) = (of_type.map_or("", |one| theme::icon(&one.icon)), name_of(host, id));
    let response = ui.add(Button::new((icon, name.as_str())).selected(host.document().selection().contains(&id)));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Select {name}")));
    if response.clicked() {
        host.select(&[id]);
    }
}
