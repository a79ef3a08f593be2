//! The dialogs that stand between the designer and lost work.

use maquette_host::{Backup, Host, Intake, Orphan, Overwrite, paths};

use super::{Files, Intent};
use crate::dialogs::{ago, buttons, choose, dialog, list, sentence, take_enter};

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
    /// Is this folder, which was to be opened, to become a project?
    MakeProject(std::path::PathBuf),
    /// May the project's own libraries run?
    Trust(Vec<std::path::PathBuf>),
    /// May the project's game be started, with this command?
    TrustGame(String),
    Name(super::naming::Naming),
    Targets(super::targets::Targets),
    /// Why a save failed.
    NotSaved(String),
    Failure {
        title: &'static str,
        text: String,
        then: Option<Box<Question>>,
    },
}

impl Files {
    pub(super) fn show_question(&mut self, ctx: &egui::Context, host: &Host) {
        let Some(question) = self.question.take() else { return };
        let unanswered = match question {
            Question::Unsaved(intent) => self.unsaved(ctx, host, intent),
            Question::ChangedOnDisk { saving } => self.changed_on_disk(ctx, host, saving),
            Question::Recover(orphans) => self.recover(ctx, host, orphans),
            Question::Discard(orphans, index) => discard(ctx, host, orphans, index),
            Question::MakeProject(folder) => self.offer_project(ctx, host, folder),
            Question::Name(naming) => naming.show(ctx, host).map(Question::Name),
            Question::Targets(targets) => targets.show(ctx, host, &self.desk).map(Question::Targets),
            Question::Trust(libraries) => trust(ctx, host, libraries),
            Question::TrustGame(command) => trust_game(ctx, host, command),
            Question::Backups(backups) => self.backups(ctx, host, backups),
            Question::NotSaved(cause) => self.not_saved(ctx, cause),
            Question::Failure { title, text, then } => match choose(ctx, title, &sentence(&text), &["OK"]) {
                Some(_) => then.map(|question| *question),
                None => Some(Question::Failure { title, text, then }),
            },
        };
        self.question = self.question.take().or(unanswered);
    }

    fn unsaved(&mut self, ctx: &egui::Context, host: &Host, intent: Intent) -> Option<Question> {
        let title = format!("Save the changes to {}?", host.title());
        let more = match intent.unsaved(host).len() {
            0 | 1 => String::new(),
            2 => " One more scene has unsaved changes.".into(),
            count => format!(" {} more scenes have unsaved changes.", count - 1),
        };
        let text = format!("If you don't save them, they will be lost.{more}");
        match choose(ctx, &title, &text, &["Save", "Don't save", "Cancel"]) {
            None => return Some(Question::Unsaved(intent)),
            Some("Save") => {
                self.after_save = Some(intent);
                self.save(host, None, Overwrite::Never);
            }
            Some("Don't save") => self.intend(ctx, host, intent.giving_up(host.scene_serial())),
            Some(_) => {}
        }
        None
    }

    fn not_saved(&self, ctx: &egui::Context, cause: String) -> Option<Question> {
        let text = format!("{}\n\nYour edits are still here, and can be saved elsewhere.", sentence(&cause));
        match choose(ctx, "The scene was not saved", &text, &["Save elsewhere…", "OK"]) {
            None => return Some(Question::NotSaved(cause)),
            Some("Save elsewhere…") => self.desk.request(crate::desk::Request::SaveAs),
            Some(_) => {}
        }
        None
    }

    fn offer_project(&mut self, ctx: &egui::Context, host: &Host, folder: std::path::PathBuf) -> Option<Question> {
        let title = format!("{} is not a project yet", paths::file_name(&folder));
        let text = "Making it one adds a maquette.toml, a first scene and folders for assets. Whatever is in it stays.";
        match choose(ctx, &title, text, &["Make a project", "Cancel"]) {
            None => return Some(Question::MakeProject(folder)),
            Some("Make a project") => self.make_project(host, "project.new", &folder),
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
            Some("Merge") => self.take_in(ctx, host, Intake::Merge, None),
            Some("Reload") => self.take_in(ctx, host, Intake::Reload, None),
            Some("Overwrite") => self.save(host, None, Overwrite::Always),
            Some(_) => {}
        }
        None
    }

    fn recover(&mut self, ctx: &egui::Context, host: &Host, mut orphans: Vec<Orphan>) -> Option<Question> {
        let (mut chosen, mut all) = (None, false);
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
            chosen = chosen.or((orphans.len() == 1 && take_enter(ui)).then_some((0, "Recover")));
            let answer = buttons(ui, if orphans.len() > 1 { &["Recover all", "Later"] } else { &["Later"] });
            all = answer == Some("Recover all");
            answer.is_some()
        });
        match chosen {
            _ if all => self.recover_each(ctx, host, orphans),
            Some((index, "Recover")) => {
                self.recover_each(ctx, host, vec![orphans.remove(index)]);
                return (!orphans.is_empty()).then_some(Question::Recover(orphans));
            }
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
                _ => "Restoring can be undone. The file changes only when you save.",
            });
            let entry = |(backup, age): (&Backup, usize)| {
                let name = if age == 1 { "Before the last save".into() } else { format!("{age} saves back") };
                let size = backup.path.metadata().map(|file| format!(", {} KB", file.len().div_ceil(1000)));
                (name, format!("Replaced {}{}", ago(backup.time), size.unwrap_or_default()))
            };
            chosen = list(ui, backups.iter().zip(1..).map(entry), &["Restore"]);
            buttons(ui, &["Close"]).is_some()
        });
        if let Some((index, _)) = chosen {
            self.take_in(ctx, host, Intake::Restore, Some(&backups[index].path));
        }
        (chosen.is_none() && closed == Some(false)).then_some(Question::Backups(backups))
    }
}

fn trust(ctx: &egui::Context, host: &Host, libraries: Vec<std::path::PathBuf>) -> Option<Question> {
    let names: Vec<String> = libraries.iter().map(|library| paths::file_name(library)).collect();
    let text = format!(
        "{} has plugins of its own: {}.\n\nA plugin is a program, and can do anything that you can. Without them the scene \
         still opens and saves whole, with their objects as placeholders. Trust also covers the command that runs its \
         game. You can change your mind in Edit > Options.",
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

fn trust_game(ctx: &egui::Context, host: &Host, command: String) -> Option<Question> {
    let text = format!(
        "{} starts its game with this command:\n\n{command}\n\nA command can do anything that you can. Trust also covers \
         later changes to it, and the project's own plugins. You can change your mind in Edit > Options.",
        host.project_folder().unwrap_or_default().display(),
    );
    match choose(ctx, "Trust this project?", &text, &["Not now", "Trust and run"]) {
        None => return Some(Question::TrustGame(command)),
        Some("Trust and run") => {
            host.console().report(host.trust_project(true).and_then(|()| host.run_game(None)));
        }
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
