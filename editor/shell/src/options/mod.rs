//! The options window: the editor's own pages, and one for each plugin.

mod plugins;
mod rebinding;

use std::rc::Rc;
use std::sync::Arc;

use egui::{Align, Color32, Layout, RichText, Ui, WidgetInfo, WidgetType};
use maquette_abi::MQ_RESPONSE_CHANGED;
use maquette_host::{Host, Plugin, Result, Source};
use maquette_model::{Property, Value};

use crate::desk::Desk;
use crate::shortcuts::worded;
use crate::{appearance, captions, theme, viewport, widgets};
use rebinding::Rebinding;

const LIST_WIDTH: f32 = 200.0;
const LABEL_WIDTH: f32 = 130.0;
const SHORTCUTS: &str = "Shortcuts";

type Draw = fn(&mut Ui, &Host, &Rc<Desk>, &mut Rebinding) -> Result;

/// The editor's own pages, each with its title and icon.
const PAGES: &[(&str, &str, Draw)] = &[
    ("Appearance", "palette", |ui, host, _, _| appearance::page(ui, host)),
    (SHORTCUTS, "keyboard", |ui, host, _, rebinding| rebinding.show(ui, host)),
    ("Show and hide", "eye", |ui, host, desk, _| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| viewport::visibility_page(ui, host, desk));
        Ok(())
    }),
];

#[derive(Clone, PartialEq)]
enum Page {
    Own(&'static str),
    /// By its library, which neither a reload nor a newcomer changes.
    Plugin(Source),
}

#[derive(Default)]
pub struct OptionsPage {
    pub open: bool,
    chosen: Option<Page>,
    rebinding: Rebinding,
}

impl OptionsPage {
    pub fn open_at_shortcuts(&mut self) {
        (self.open, self.chosen) = (true, Some(Page::Own(SHORTCUTS)));
    }

    /// Whether the next key press is to become a shortcut.
    pub fn wants_keys(&self) -> bool {
        self.rebinding.is_listening()
    }

    pub fn show(&mut self, ctx: &egui::Context, host: &Host, desk: &Rc<Desk>) {
        let is_free = !desk.escape_taken.get() && !desk.keys_taken.get();
        self.open &= !(is_free && ctx.input(|input| input.key_pressed(egui::Key::Escape)));
        if !self.open || self.chosen != Some(Page::Own(SHORTCUTS)) {
            self.rebinding.stop_listening();
        }
        if !self.open {
            return;
        }
        // A project's own come first, and the editor's big folder last: the few are the ones being worked on.
        let (mut of_project, mut others): (Vec<_>, Vec<_>) =
            host.plugins().iter().cloned().partition(|one| one.is_of_project());
        of_project.reverse();
        let folder = |plugin: &Plugin| plugin.path.as_ref().and_then(|path| Some(path.parent()?.to_owned()));
        let folders: Vec<_> = others.iter().map(|plugin| folder(plugin)).collect();
        others.sort_by_cached_key(|one| (folders.iter().filter(|own| **own == folder(one)).count(), one.id.clone()));
        let plugin_of =
            |page: &Page| of_project.iter().chain(&others).find(|one| *page == Page::Plugin(one.source().clone()));
        let first = of_project.first().map_or(Page::Own(PAGES[0].0), |plugin| Page::Plugin(plugin.source().clone()));
        let kept = self.chosen.take().filter(|page| matches!(page, Page::Own(_)) || plugin_of(page).is_some());
        let chosen = self.chosen.insert(kept.unwrap_or(first));
        let window = egui::Window::new("Options").open(&mut self.open).collapsible(false).default_size([820.0, 560.0]);
        let shown =
            window.pivot(egui::Align2::CENTER_CENTER).default_pos(ctx.content_rect().center()).show(ctx, |ui| {
                if let Some(project) = host.project_folder() {
                    egui::Panel::bottom("project")
                        .show(ui, |ui| host.console().report(plugins::trust(ui, host, &project)));
                }
                egui::Panel::left("pages").exact_size(LIST_WIDTH).resizable(false).show(ui, |ui| {
                    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        ui.add_space(6.0);
                        for &(title, icon, _) in PAGES {
                            entry(ui, Page::Own(title), chosen, (icon, theme::text()), title, "");
                        }
                        list_plugins(ui, "The project's plugins", &of_project, chosen);
                        list_plugins(ui, "Plugins", &others, chosen);
                    })
                });
                egui::CentralPanel::default().show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 6.0;
                    if let Some((.., draw)) = PAGES.iter().find(|(title, ..)| *chosen == Page::Own(title)) {
                        host.console().report(draw(ui, host, desk, &mut self.rebinding));
                    } else if let Some(plugin) = plugin_of(chosen) {
                        let page = egui::ScrollArea::vertical().auto_shrink(false);
                        page.show(ui, |ui| host.console().report(plugins::details(ui, host, desk, plugin)));
                    }
                });
            });
        shown.inspect(|shown| captions::name_cross(ctx, shown.response.layer_id));
    }
}

fn list_plugins(ui: &mut Ui, title: &str, plugins: &[Arc<Plugin>], chosen: &mut Page) {
    if plugins.is_empty() {
        return;
    }
    ui.add_space(10.0);
    ui.strong(title);
    ui.add_space(4.0);
    for plugin in plugins {
        entry(ui, Page::Plugin(plugin.source().clone()), chosen, plugins::badge(plugin), &plugin.id, &plugin.version);
    }
}

fn entry(ui: &mut Ui, page: Page, chosen: &mut Page, (icon, colour): (&str, Color32), title: &str, note: &str) {
    let face = (RichText::new(theme::icon(icon)).color(colour), title);
    let button = egui::Button::selectable(*chosen == page, face).right_text(RichText::new(note).weak());
    let response = ui.add(button.truncate().min_size(egui::vec2(ui.available_width(), theme::ROW)));
    response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, *chosen == page, title));
    crate::focus::mark(&response, crate::focus::Kind::Member { selected: *chosen == page });
    if response.clicked() {
        *chosen = page;
    }
}

/// A labelled row of a page.
pub fn row<T>(ui: &mut Ui, label: &str, help: &str, body: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = ui.horizontal(|ui| {
        let name = ui.label(label);
        ui.add_space((LABEL_WIDTH - name.rect.width()).max(0.0));
        if !help.is_empty() {
            name.on_hover_text(worded(ui.ctx(), help));
        }
        ui.push_id(label, body).inner
    });
    shown.inner
}

/// A row with the editor of a property's value. Says whether that has changed.
pub fn value_row(
    ui: &mut Ui,
    host: &Host,
    desk: &Rc<Desk>,
    property: &Property,
    value: &mut Value,
    width: f32,
) -> bool {
    let editor = |ui: &mut Ui| widgets::edit_value(ui, host, desk, &"options".into(), property, value);
    let edited = row(ui, &property.label(), &property.help, |ui| {
        ui.allocate_ui_with_layout(egui::vec2(width, theme::ROW), Layout::top_down(Align::Min), editor).inner
    });
    edited & MQ_RESPONSE_CHANGED != 0
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title).heading().color(theme::strong()));
}
