//! Showing and hiding each type and class of object, in a menu and on a page of the options.

use std::sync::Arc;

use egui::{Checkbox, RichText, ScrollArea, Ui, WidgetInfo, WidgetType};
use maquette_host::{Class, Host};

use crate::desk::Desk;
use crate::{menus, options, theme};

/// The options page.
pub fn page(ui: &mut Ui, host: &Host, desk: &Desk) {
    options::heading(ui, "Show and hide");
    ui.weak("What the viewports show, in every scene. Renders and exports always have everything.");
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| switches(ui, host, desk));
    ui.separator();
    list(ui, host);
}

pub fn menu(ui: &mut Ui, host: &Host, desk: &Desk) {
    ui.set_min_width(210.0);
    switches(ui, host, desk);
    ui.separator();
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.6).show(ui, |ui| list(ui, host));
}

fn switches(ui: &mut Ui, host: &Host, desk: &Desk) {
    let commands = ["view.grid", "view.references", "view.show_all_types"].map(|id| host.command(id));
    commands.iter().flatten().for_each(|command| menus::button(ui, host, desk, command));
}

fn list(ui: &mut Ui, host: &Host) {
    let classes = classes(ui, host);
    if classes.is_empty() {
        ui.weak("No loaded plugin has a type of object to show");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for family in classes.chunk_by(|a, b| a.type_id == b.type_id) {
        let [whole, kinds @ ..] = family else { continue };
        row(ui, host, whole);
        if !kinds.is_empty() {
            ui.indent(whole.type_id.as_str(), |ui| {
                ui.add_enabled_ui(whole.shown, |ui| kinds.iter().for_each(|class| row(ui, host, class)))
            });
        }
    }
}

fn row(ui: &mut Ui, host: &Host, class: &Class) {
    let mut shown = class.shown;
    let icon = RichText::new(theme::icon(&class.icon)).color(class.colour.map_or(theme::weak(), theme::ink));
    let response = ui.add(Checkbox::new(&mut shown, (icon, class.label.as_str())));
    let label = format!("Show {}", class.label);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), shown, &label));
    if response.changed() {
        host.console().report(host.show_class(&class.type_id, &class.name, shown));
    }
}

/// Finding them visits every object, so they are kept until something changes.
fn classes(ui: &Ui, host: &Host) -> Arc<[Class]> {
    let revision = host.stage().content_revision();
    let key = (revision, host.plugin_revision(), host.document().step_counts(), host.document().steps_made());
    let (id, key) = (egui::Id::new("classes"), egui::Id::new(key));
    let known = ui.data(|data| data.get_temp::<(egui::Id, Arc<[Class]>)>(id)).filter(|(known, _)| *known == key);
    let classes = known.map_or_else(|| host.classes().into(), |(_, classes)| classes);
    ui.data_mut(|data| data.insert_temp(id, (key, classes.clone())));
    classes
}
