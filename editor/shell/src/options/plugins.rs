//! A plugin's page of the options, and the project's trust.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use egui::{Color32, Label, RichText, Ui};
use maquette_host::{Host, LogChannel, Plugin, Result};
use maquette_model::Property;

use super::{heading, row, value_row};
use crate::desk::Desk;
use crate::theme;

/// The icon that says how it is, and its colour.
pub fn badge(plugin: &Plugin) -> (&'static str, Color32) {
    match (plugin.is_running(), plugin.failed_update()) {
        (true, None) => ("check-circle", theme::AXES[1]),
        (true, Some(_)) => ("warning", theme::warning()),
        (false, _) if plugin.is_unwanted() => ("prohibit", theme::weak()),
        (false, _) if plugin.awaits_trust() => ("lock-simple", theme::warning()),
        (false, _) => ("warning-circle", theme::warning()),
    }
}

pub fn details(ui: &mut Ui, host: &Host, desk: &Rc<Desk>, plugin: &Arc<Plugin>) -> Result {
    ui.spacing_mut().item_spacing.y = 6.0;
    heading(ui, &format!("{} {}", plugin.id, plugin.version));
    ui.add(Label::new(RichText::new(plugin.source().to_string()).weak()).selectable(true));
    let failed_update =
        plugin.failed_update().map(|cause| format!("It runs on as it was, because its last reload failed: {cause}"));
    if let Some(trouble) = plugin.stopped().map(|cause| format!("Not running: {cause}")).or(failed_update) {
        let colour = if plugin.is_unwanted() { theme::weak() } else { theme::warning() };
        ui.add(Label::new(RichText::new(trouble).color(colour)).selectable(true));
    }
    if plugin.awaits_trust() {
        return Ok(());
    }
    ui.horizontal(|ui| {
        if ui.button(if plugin.is_running() { "Reload" } else { "Load" }).clicked() {
            host.load_plugin(plugin)?;
        }
        if plugin.is_running() && ui.button("Unload").clicked() {
            host.unload_plugin(plugin)?;
        }
        let mut at_start = host.loads_at_start(&plugin.id);
        if ui.checkbox(&mut at_start, "Load at start").changed() {
            host.set_loads_at_start(&plugin.id, at_start)
        } else {
            Ok(())
        }
    })
    .inner?;
    row(ui, "Log", "Where this plugin's own messages go", |ui| {
        let choose = |(channel, name): (LogChannel, &str)| {
            let response = ui.selectable_label(plugin.log_channel() == channel, Property::bool(name, false).label());
            let response = if channel == LogChannel::File {
                response.on_hover_text(plugin.log_file.display().to_string())
            } else {
                response
            };
            if response.clicked() { host.set_log_channel(plugin, channel) } else { Ok(()) }
        };
        LogChannel::ALL.into_iter().try_for_each(choose)
    })?;
    for setting in host.settings_of(plugin) {
        let mut value = host.setting(&setting.name).unwrap_or_else(|| setting.default.clone());
        // The first part of a setting's name says whose it is, which the page already shows.
        let name = setting
            .name
            .split_once('.')
            .filter(|(owner, _)| plugin.id.ends_with(owner))
            .map_or(setting.name.as_str(), |(_, rest)| rest);
        let shown = Property { name: name.replace('.', " ").as_str().into(), ..setting.clone() };
        if value_row(ui, host, desk, &shown, &mut value, 220.0) {
            host.set_setting(&setting.name, Some(&value))?;
        }
    }
    let additions = host.additions(plugin);
    if !additions.is_empty() {
        ui.separator();
        ui.strong("What it adds");
        additions.iter().for_each(|line| drop(ui.add(Label::new(line).selectable(true))));
    }
    Ok(())
}

pub fn trust(ui: &mut Ui, host: &Host, project: &Path) -> Result {
    ui.add_space(6.0);
    let mut trusted = host.trusts_project();
    let shown = ui.horizontal(|ui| {
        let choice = egui::Checkbox::new(&mut trusted, "Trust this project to run its own plugins and its game");
        let response = ui.add_enabled(!host.trusts_every_project(), choice);
        ui.add(Label::new(RichText::new(project.display().to_string()).weak()).truncate());
        response.on_disabled_hover_text("Maquette was started with --trust").changed()
    });
    if shown.inner { host.trust_project(trusted) } else { Ok(()) }
}
