//! The dialogs that stand between the designer and lost work.

use std::time::SystemTime;

use egui::{Align, Button, Layout, RichText, Ui};
use maquette_host::{Backup, Host, Orphan, Overwrite, paths};

use super::{Files, Intent};
use crate::theme;

pub(super) enum Question {
    /// Save first?
    Unsaved(Intent),
    /// `saving` if it was a save that found out.
    ChangedOnDisk {
        saving: bool,
    },
    Recover(Vec<Orphan>),
    /// Really delete the one at this index?
    Discard(Vec<Orphan>, usize),
    Backups(Vec<Backup>),
    /// May the project's own libraries run?
    Trust(Vec<std::path::PathBuf>),
    Failure {
        title: &'static str,
        text: String,
        then: Option<Box<Question>>,
    },
}

impl Files {
    pub(super) fn show_question(&mut self, ctx: &egui::Context, host: &Host) {
        if let Some((path, _)) = &self.opening {
            let title = format!("Opening {}…", paths::file_name(path));
            let cancelled = dialog(ctx, &title, |ui| {
                ui.spinner();
                buttons(ui, &["Cancel"]).is_some()
            });
            if self.opening.take_if(|_| cancelled.unwrap_or(true)).is_some() {
                host.return_to_project();
            }
        }
        let Some(question) = self.question.take() else { return };
        let unanswered = match question {
            Question::Unsaved(intent) => self.unsaved(ctx, host, intent),
            Question::ChangedOnDisk { saving } => self.changed_on_disk(ctx, host, saving),
            Question::Recover(orphans) => self.recover(ctx, host, orphans),
            Question::Discard(orphans, index) => discard(ctx, host, orphans, index),
            Question::Trust(libraries) => trust(ctx, host, libraries),
            Question::Backups(backups) => self.backups(ctx, host, backups),
            Question::Failure { title, text, then } => match choose(ctx, title, &text, &["OK"]) {
                Some(_) => then.map(|question| *question),
                None => Some(Question::Failure { title, text, then }),
            },
        };
        self.question = self.question.take().or(unanswered);
    }

    fn unsaved(&mut self, ctx: &egui::Context, host: &Host, intent: Intent) -> Option<Question> {
        let title = format!("Save the changes to {}?", host.title());
        match choose(ctx, &title, "If you don't save them, they will be lost.", &["Save", "Don't save", "Cancel"]) {
            None => return Some(Question::Unsaved(intent)),
            Some("Save") => {
                self.after_save = Some(intent);
                self.save(host, None, Overwrite::Never);
            }
            Some("Don't save") => self.proceed(ctx, host, intent),
            Some(_) => {}
        }
        None
    }

    fn changed_on_disk(&mut self, ctx: &egui::Context, host: &Host, saving: bool) -> Option<Question> {
        let title = format!("{} has changed on disk", host.title());
        let both = "Merge keeps both its changes and yours. Reload takes only its changes. Either can be undone.";
        let (text, choices): (String, &[&str]) = match (saving, host.is_modified()) {
            (true, _) => (
                format!("Nothing has been saved. {both} Overwrite replaces its changes, and keeps them as a backup."),
                &["Merge", "Reload", "Overwrite", "Cancel"],
            ),
            (false, true) => (both.into(), &["Merge", "Reload", "Not now"]),
            (false, false) => ("You have no unsaved edits. Reloading can be undone.".into(), &["Reload", "Not now"]),
        };
        match choose(ctx, &title, &text, choices) {
            None => return Some(Question::ChangedOnDisk { saving }),
            Some("Merge") => self.report(host, "The file could not be merged", host.merge_from_disk().map(drop)),
            Some("Reload") => self.report(host, "The file could not be reloaded", host.reload()),
            Some("Overwrite") => self.save(host, None, Overwrite::Always),
            Some(_) => {}
        }
        None
    }

    fn recover(&mut self, ctx: &egui::Context, host: &Host, orphans: Vec<Orphan>) -> Option<Question> {
        let mut chosen = None;
        let closed = dialog(ctx, "Recover unsaved work", |ui| {
            if orphans.is_empty() {
                ui.label("There is no unsaved work to recover.");
                return buttons(ui, &["Close"]).is_some();
            }
            ui.label(
                "Maquette stopped before these edits were saved. They stay here until you recover or discard them.",
            );
            let entries = orphans.iter().map(|orphan| {
                let edits = if orphan.steps == 1 { "1 edit".into() } else { format!("{} edits", orphan.steps) };
                let place = orphan.origin.path.as_ref().map_or("never saved".into(), |path| path.display().to_string());
                (orphan.origin.title.clone(), format!("{edits}, {}\n{place}", ago(orphan.time)))
            });
            chosen = list(ui, entries, &["Recover", "Discard…"]);
            chosen = chosen.or(take_enter(ui).then_some((0, "Recover")));
            buttons(ui, &["Later"]).is_some()
        });
        match chosen {
            Some((index, "Recover")) => self.intend(ctx, host, Intent::Recover(Box::new(orphans[index].clone()))),
            Some((index, _)) => return Some(Question::Discard(orphans, index)),
            None if closed == Some(false) => return Some(Question::Recover(orphans)),
            None => {}
        }
        None
    }

    fn backups(&mut self, ctx: &egui::Context, host: &Host, backups: Vec<Backup>) -> Option<Question> {
        let mut chosen = None;
        let closed = dialog(ctx, &format!("Backups of {}", host.title()), |ui| {
            ui.label(match backups.len() {
                0 => "There is none yet. Each save keeps the version that it replaces.",
                _ => "Restoring one is an edit that can be undone. The file changes only when you save.",
            });
            chosen =
                list(ui, backups.iter().map(|backup| (ago(backup.time), paths::file_name(&backup.path))), &["Restore"]);
            buttons(ui, &["Close"]).is_some()
        });
        if let Some((index, _)) = chosen {
            self.report(host, "The backup could not be restored", host.restore_backup(&backups[index].path));
        }
        (chosen.is_none() && closed == Some(false)).then_some(Question::Backups(backups))
    }
}

fn trust(ctx: &egui::Context, host: &Host, libraries: Vec<std::path::PathBuf>) -> Option<Question> {
    let names: Vec<String> = libraries.iter().map(|library| paths::file_name(library)).collect();
    let text = format!(
        "{} has plugins of its own: {}.\n\nA plugin is a program, and can do anything that you can. Without them the scene \
         still opens and saves whole, with their objects as placeholders. You can change your mind in Edit > Options.",
        host.project_folder().unwrap_or_default().display(),
        names.join(", "),
    );
    match choose(ctx, "Trust this project?", &text, &["Not now", "Trust and load"]) {
        None => return Some(Question::Trust(libraries)),
        Some("Trust and load") => drop(host.console().report(host.trust_project(true))),
        Some(_) => {}
    }
    None
}

fn discard(ctx: &egui::Context, host: &Host, mut orphans: Vec<Orphan>, index: usize) -> Option<Question> {
    let title = format!("Discard the unsaved edits to {}?", orphans[index].origin.title);
    match choose(ctx, &title, "This cannot be undone.", &["Keep", "Discard"]) {
        None => return Some(Question::Discard(orphans, index)),
        Some("Discard") => drop(host.console().report(orphans.remove(index).discard())),
        Some(_) => {}
    }
    (!orphans.is_empty()).then_some(Question::Recover(orphans))
}

/// What `body` gives, or `None` if Esc was pressed.
fn dialog<T>(ctx: &egui::Context, title: &str, body: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(18);
    let shown = egui::Modal::new(egui::Id::new(("question", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(440.0);
        ui.spacing_mut().item_spacing = egui::vec2(8.0, 10.0);
        ui.label(RichText::new(title).heading().color(theme::strong()));
        body(ui)
    });
    (!ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape))).then_some(shown.inner)
}

/// The choice that was made, which is empty for Esc. Enter makes the first.
fn choose(ctx: &egui::Context, title: &str, text: &str, choices: &[&'static str]) -> Option<&'static str> {
    let choice = dialog(ctx, title, |ui| {
        ui.add(egui::Label::new(text).selectable(true));
        buttons(ui, choices)
    });
    choice.unwrap_or(Some(""))
}

/// Whether Enter was pressed, and not on a button.
fn take_enter(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none())
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter))
}

fn buttons(ui: &mut Ui, choices: &[&'static str]) -> Option<&'static str> {
    let entered = take_enter(ui);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let press = |(index, label): (usize, &&'static str)| {
                let button =
                    Button::new((egui::Atom::grow(), *label, egui::Atom::grow())).min_size(egui::vec2(84.0, 26.0));
                let response =
                    ui.add(if index == 0 && choices.len() > 1 { button.fill(theme::selected()) } else { button });
                response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label));
                (response.clicked() || (index == 0 && entered)).then_some(*label)
            };
            choices.iter().enumerate().rev().map(press).fold(None, Option::or)
        },
    );
    row.inner
}

/// Rows of a name and a detail, each with the same buttons. Gives the row and the button that was clicked.
fn list(
    ui: &mut Ui,
    rows: impl Iterator<Item = (String, String)>,
    actions: &[&'static str],
) -> Option<(usize, &'static str)> {
    let mut chosen = None;
    egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        for (index, (name, detail)) in rows.enumerate() {
            ui.separator();
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                for (place, &action) in actions.iter().enumerate().rev() {
                    let (button, is_default) = (Button::new(action), index == 0 && place == 0 && actions.len() > 1);
                    if ui.add(if is_default { button.fill(theme::selected()) } else { button }).clicked() {
                        chosen = Some((index, action));
                    }
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.strong(name);
                    ui.weak(detail);
                });
            });
        }
    });
    chosen
}

fn ago(time: SystemTime) -> String {
    let seconds = time.elapsed().map_or(0, |elapsed| elapsed.as_secs());
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    match units.into_iter().find(|(length, _)| seconds >= *length).map(|(length, unit)| (seconds / length, unit)) {
        None => "moments ago".into(),
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
    }
}
