//! Saving, and everything that has to ask about unsaved scenes first.

use std::path::{Path, PathBuf};

use egui::ViewportCommand;
use maquette_host::{Error, Host, Level, Orphan, Overwrite, Result, paths};

use super::picker::{Picker, Purpose};
use super::{Files, Question, opening, recent};

/// Something to do once certain scenes have been saved or given up. Until then none is closed, so that Cancel at any
/// question loses nothing.
pub(super) struct Intent {
    /// The serials of the scenes that have yet to be seen to.
    scenes: Vec<u64>,
    /// The scene to come back to afterwards.
    front: u64,
    goal: Goal,
}

enum Goal {
    SaveAll,
    Close(Vec<u64>),
    /// In place of the scene in front.
    Recover(Box<Orphan>),
    Quit,
}

fn all(host: &Host) -> Vec<u64> {
    host.scenes().iter().map(|scene| scene.serial).collect()
}

impl Intent {
    pub fn save_all(host: &Host) -> Self {
        Self { scenes: all(host), front: host.scene_serial(), goal: Goal::SaveAll }
    }

    pub fn close(host: &Host, scenes: &[u64]) -> Self {
        Self { scenes: scenes.into(), front: host.scene_serial(), goal: Goal::Close(scenes.into()) }
    }

    pub fn recover(scene: u64, orphan: Orphan) -> Self {
        Self { scenes: vec![scene], front: scene, goal: Goal::Recover(Box::new(orphan)) }
    }

    pub fn quit(host: &Host) -> Self {
        Self { scenes: all(host), front: host.scene_serial(), goal: Goal::Quit }
    }

    /// The scenes that still stand in its way, with the one in front first.
    pub fn unsaved(&self, host: &Host) -> Vec<u64> {
        let modified = host.scenes().into_iter().filter(|scene| scene.modified).map(|scene| scene.serial);
        let mut unsaved: Vec<u64> = modified.filter(|serial| self.scenes.contains(serial)).collect();
        unsaved.sort_by_key(|&serial| serial != host.scene_serial());
        unsaved
    }

    /// The same, with no more concern for this scene's edits.
    pub fn giving_up(mut self, scene: u64) -> Self {
        self.scenes.retain(|&serial| serial != scene);
        self
    }
}

impl Files {
    /// Ends any drag and any save, before another scene comes to the front. False if that save failed.
    pub(super) fn settle(&mut self, ctx: &egui::Context, host: &Host) -> bool {
        host.edit(|document| document.finish_gesture(true));
        while host.is_saving() {
            if !self.finish_save(ctx, host) {
                return false;
            }
        }
        true
    }

    /// Sees to the next unsaved scene, in sight of the designer, or goes ahead if there is none.
    pub(super) fn intend(&mut self, ctx: &egui::Context, host: &Host, intent: Intent) {
        if !self.settle(ctx, host) {
            return;
        }
        let Some(&next) = intent.unsaved(host).first() else {
            let title = if matches!(intent.goal, Goal::Recover(_)) { opening::FAILED } else { "That did not finish" };
            let done = self.proceed(ctx, host, intent);
            return self.report(host, title, done);
        };
        if host.console().report(host.switch_scene(next)).is_none() {
            return;
        }
        if matches!(intent.goal, Goal::SaveAll) {
            self.after_save = Some(intent.giving_up(next));
            self.save(host, None, Overwrite::Never);
        } else {
            self.question = Some(Question::Unsaved(intent));
        }
    }

    fn proceed(&mut self, ctx: &egui::Context, host: &Host, Intent { front, goal, .. }: Intent) -> Result {
        let open = all(host);
        let closing = match &goal {
            Goal::Close(scenes) => scenes.iter().copied().filter(|serial| open.contains(serial)).collect(),
            Goal::Quit => open.clone(),
            Goal::SaveAll | Goal::Recover(_) => Vec::new(),
        };
        if open.contains(&front) && !closing.contains(&front) {
            host.switch_scene(front)?;
        }
        // The one in front goes last, so that no other is brought to the front only to be closed.
        let (in_front, behind): (Vec<u64>, Vec<u64>) = closing.iter().partition(|&&one| one == host.scene_serial());
        for serial in behind.into_iter().chain(in_front) {
            host.console().report(host.close_scene(serial));
        }
        match goal {
            Goal::Recover(orphan) => host.abandoning_edits(|| host.recover(&orphan))?,
            Goal::Quit => {
                self.quitting = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Goal::SaveAll | Goal::Close(_) => {}
        }
        Ok(())
    }

    pub(super) fn save(&mut self, host: &Host, path: Option<&Path>, overwrite: Overwrite) {
        if path.is_none() && host.path().is_none() {
            self.picker = Some(Picker::new(host, Purpose::Save, "Save as"));
        } else if let Err(error) = host.start_save(path, overwrite) {
            self.save_failed(host, error);
        }
    }

    /// Says whether it succeeded.
    pub(super) fn finish_save(&mut self, ctx: &egui::Context, host: &Host) -> bool {
        let Ok(saved) = host.finish_save().map_err(|error| self.save_failed(host, error)) else { return false };
        if let Some(path) = saved {
            recent::remember(host, &self.desk, &path);
            host.console().write(Level::Info, format!("Saved {}", path.display()));
        }
        if let Some(intent) = self.after_save.take() {
            self.intend(ctx, host, intent);
        }
        true
    }

    pub(super) fn export_copy(&mut self, ctx: &egui::Context, host: &Host, path: PathBuf) {
        const FAILED: &str = "The copy was not written";
        let started = host.copy_export(&path, None, &[]).and_then(|export| {
            let label = format!("Exporting {}", paths::file_name(&path));
            let sequel = move |files: &mut Self, host: &Host, written: Result| {
                let told = written.map(|()| host.console().write(Level::Info, format!("Exported {}", path.display())));
                files.report(host, FAILED, told);
            };
            self.wait_for(ctx, host, &label, |progress| export.run(progress), sequel)
        });
        self.report(host, FAILED, started);
    }

    fn save_failed(&mut self, host: &Host, error: Error) {
        self.after_save = None;
        if error.is_changed_on_disk() {
            // This question stands for the one that the watcher would ask.
            host.console().report(host.notice_change_on_disk());
            self.question = Some(Question::ChangedOnDisk { saving: true });
        } else {
            host.console().write(Level::Error, &error);
            self.question = Some(Question::NotSaved(error.to_string()));
        }
    }
}
