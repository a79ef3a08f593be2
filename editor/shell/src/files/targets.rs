//! The dialog that lists a project's export targets, and adds, opens and removes them.

use std::rc::Rc;

use egui::Ui;
use maquette_host::{Command, Host, Result, Target, TargetFormat};
use maquette_model::Value;

use super::target_form::TargetForm;
use crate::desk::{Desk, Request};
use crate::dialogs::{buttons, dialog, list};
use crate::theme;

const EXPORT: &str = "project.export";
const ALL: &str = "Export all";
const SETTINGS: &str = "Settings…";

/// Adds the command that opens it, and has an export open it while there is no target.
pub fn add_commands(host: &Host, desk: &Rc<Desk>) {
    let Some(direct) = host.command(EXPORT) else { return };
    let (listing, asked) = (direct.clone(), desk.clone());
    let export = move |host: &Host, arguments: &Value| {
        if arguments.entry("target").is_some() || !host.export_targets()?.is_empty() {
            return direct.run(host, arguments);
        }
        asked.request(Request::ExportTargets);
        Ok(())
    };
    let commands = [
        Command::new(EXPORT, &listing.label, export)
            .taking(&["target"])
            .listed(&listing.menu, &listing.section, &listing.icon, &listing.shortcut)
            .with_help(&listing.help),
        desk.command("project.targets", "Export targets…", || Request::ExportTargets)
            .listed(&listing.menu, &listing.section, "list-checks", "")
            .with_help("Chooses the formats in which the project is exported"),
    ];
    for command in commands {
        host.add_command(command.enabled_if(|host| host.project_folder().is_some()).needing(&listing.needs));
    }
}

pub(super) struct Targets {
    /// The manifest is read when the dialog opens, and after each change.
    listed: Result<Vec<Target>>,
    /// Why the last change was refused.
    refusal: Option<String>,
    /// It takes the list's place while a target is being set.
    form: Option<Box<TargetForm>>,
}

impl Targets {
    pub fn new(host: &Host) -> Self {
        Self { listed: host.export_targets(), refusal: None, form: None }
    }

    /// Gives itself back until it is closed.
    pub fn show(mut self, ctx: &egui::Context, host: &Host, desk: &Rc<Desk>) -> Option<Self> {
        if let Some(form) = &mut self.form {
            return Some(if form.show(ctx, host, desk) { self } else { Self::new(host) });
        }
        let targets = self.listed.as_deref().unwrap_or_default();
        let (mut chosen, mut added) = (None, None);
        let was_in_menu = egui::Popup::is_any_open(ctx);
        let answer = dialog(ctx, "Export targets", |ui| {
            match &self.listed {
                Ok(all) if all.is_empty() => ui
                    .label("This project has no target yet. A target writes all its scenes in one format, for a game."),
                Ok(_) => ui.label("Each writes the project's scenes, and the assets that they use, into its folder."),
                Err(error) => ui.colored_label(theme::error(), error.to_string()),
            };
            chosen = list(ui, targets.iter().map(|target| row(host, target)), &["Export", SETTINGS, "Remove"]);
            (!targets.is_empty()).then(|| ui.separator());
            added = formats(ui, host);
            self.refusal.as_ref().map(|refusal| ui.colored_label(theme::error(), refusal));
            buttons(ui, if targets.is_empty() { &["Close"] } else { &[ALL, "Close"] })
        });
        let export = |arguments| {
            host.console().report(host.run_command(EXPORT, arguments));
            None
        };
        let after = |change: Result| Some(Self { refusal: change.err().map(|why| why.to_string()), ..Self::new(host) });
        match (answer, chosen.map(|(index, action)| (targets[index].name.as_str(), action)), added) {
            (_, _, Some(format)) => after(host.add_export_target(&format).map(drop)),
            (_, Some((name, "Remove")), _) => after(host.remove_export_target(name)),
            (_, Some((name, SETTINGS)), _) => match TargetForm::new(host, name) {
                Ok(form) => Some(Self { form: Some(Box::new(form)), ..Self::new(host) }),
                Err(error) => after(Err(error)),
            },
            (_, Some((name, _)), _) => export(Some(Value::map([("target", name.into())]))),
            (Some(Some(ALL)), ..) => export(None),
            (Some(Some(_)), ..) => None,
            // Esc closes the menu first.
            (None, ..) => was_in_menu.then_some(self),
            (Some(None), ..) => Some(self),
        }
    }
}

fn row(host: &Host, target: &Target) -> (String, String) {
    let inside = host.project_folder().and_then(|root| Some(target.folder.strip_prefix(root).ok()?.to_owned()));
    let folder = inside.unwrap_or_else(|| target.folder.clone());
    (target.name.clone(), format!("{}, into {}", target.format.label, folder.display()))
}

/// The menu that adds a target. Gives the format that is chosen.
fn formats(ui: &mut Ui, host: &Host) -> Option<String> {
    let entry = |ui: &mut Ui, one: TargetFormat| {
        let response = ui.add(egui::Button::new(one.format.label.as_str()).shortcut_text(one.ending.as_str()));
        let name = || format!("{} {}", one.format.label, one.ending);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, name()));
        response.clicked().then_some(one.name)
    };
    let room = 0.6 * ui.ctx().content_rect().height();
    let menu = ui.menu_button((theme::icon("plus"), "Add a target"), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let all = |ui: &mut Ui| host.target_formats().into_iter().map(|one| entry(ui, one)).fold(None, Option::or);
        egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, all).inner
    });
    menu.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "Add a target"));
    menu.inner.flatten()
}
