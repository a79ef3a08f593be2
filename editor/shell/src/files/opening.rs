//! Opening scenes, projects and recovered work, each in a tab of its own.

use std::path::{Path, PathBuf};

use maquette_host::{Host, Intake, Orphan, Result, SceneFile, paths, project_root};

use super::{Files, Intent, Question, recent, run_with};

/// A first scene, or another version of the open one, with more bytes than this is read behind the window, which can
/// then show progress.
const LARGE: u64 = 1 << 20;
pub(super) const FAILED: &str = "The file could not be opened";

impl Files {
    /// Opens the first scene, and offers any work that a crash left behind.
    pub fn start(&mut self, host: &Host, file: Option<PathBuf>, remote: bool) {
        recent::add_commands(host, &self.desk);
        super::samples::add_commands(host, &self.desk);
        let started = match file {
            Some(path) if !remote && path.metadata().is_ok_and(|file| file.len() > LARGE) => {
                self.to_open.push_back(path);
                Ok(())
            }
            Some(path) => first_scene(host, &path).and_then(|scene| match scene {
                Some(scene) => self.install(host, host.reader(&scene)?.read()?),
                None => host.new_scene(),
            }),
            None if remote => Ok(()),
            None => host.new_startup_scene(),
        };
        let crashed = host.take_news_of_crashed_plugins();
        let orphans = host.console().report(host.recoverable()).unwrap_or_default();
        if !orphans.is_empty() && !remote {
            self.question = Some(Question::Recover(orphans));
        }
        if !remote {
            self.tell_of_crash(&crashed);
        }
        self.report(host, "The scene could not be opened", started);
    }

    /// Starts on the next file that is to be opened.
    pub(super) fn open_next(&mut self, ctx: &egui::Context, host: &Host) {
        while !self.is_asking()
            && let Some(path) = self.to_open.pop_front()
        {
            let started = if self.settle(ctx, host) { self.open(ctx, host, &path) } else { Ok(()) };
            self.report(host, FAILED, started);
            ctx.request_repaint();
        }
    }

    pub(super) fn make_project(&mut self, host: &Host, template: &str, folder: &Path) {
        let made = run_with(host, template, folder);
        host.path().filter(|_| made.is_ok()).inspect(|scene| recent::remember(host, &self.desk, scene));
        self.report(host, "The project was not made", made);
    }

    fn open(&mut self, ctx: &egui::Context, host: &Host, path: &Path) -> Result {
        // A folder stands for the project that it is in.
        let Some(path) = (if path.is_dir() { project_root(path) } else { Some(path.into()) }) else {
            self.question = Some(Question::MakeProject(path.into()));
            return Ok(());
        };
        let Some(scene) = first_scene(host, &path)? else { return host.in_new_tab(|| host.new_scene()) };
        if let Some(serial) = host.scene_with(&scene) {
            return host.switch_scene(serial).map(|()| host.return_to_project());
        }
        self.read_then(ctx, host, &scene, |files, host, read| {
            let opened = read.and_then(|file| files.install(host, file));
            files.report(host, FAILED, opened);
        })
    }

    /// Reloads or merges the open scene's file, or restores the backup at `backup`.
    pub fn take_in(&mut self, ctx: &egui::Context, host: &Host, intake: Intake, backup: Option<&Path>) {
        let Some(path) = backup.map(PathBuf::from).or_else(|| host.path()).filter(|_| self.settle(ctx, host)) else {
            return;
        };
        let serial = host.scene_serial();
        let taken = match path.metadata().is_ok_and(|file| file.len() > LARGE) {
            true => self.read_then(ctx, host, &path, move |files, host, read| {
                let taken = host.switch_scene(serial).and(read).and_then(|file| host.take_in(file, intake));
                files.report(host, failure_of(intake), taken);
            }),
            false => host.reader(&path).and_then(|reader| host.take_in(reader.read()?, intake)),
        };
        self.report(host, failure_of(intake), taken);
    }

    fn read_then(
        &mut self,
        ctx: &egui::Context,
        host: &Host,
        scene: &Path,
        sequel: impl FnOnce(&mut Self, &Host, Result<SceneFile>) + 'static,
    ) -> Result {
        let (reader, label) = (host.reader(scene)?, format!("Opening {}", paths::file_name(scene)));
        self.wait_for(ctx, host, &label, |progress| reader.read_reporting(Some(progress)), sequel)
    }

    fn install(&mut self, host: &Host, file: SceneFile) -> Result {
        let path = file.path.clone();
        host.in_new_tab(|| host.open_read(file))?;
        recent::remember(host, &self.desk, &path);
        self.question = host.recoverable_for(Some(&path))?.map(|orphan| Question::Recover(vec![orphan]));
        Ok(())
    }

    /// Recovers each in a new tab, or in its file's if that is open. It stops at the first that needs an answer, and
    /// the rest stay on disk.
    pub(super) fn recover_each(&mut self, ctx: &egui::Context, host: &Host, orphans: Vec<Orphan>) {
        for orphan in orphans {
            if self.is_asking() || !self.settle(ctx, host) {
                return;
            }
            match orphan.origin.path.as_ref().and_then(|path| host.scene_with(path)) {
                Some(serial) => self.intend(ctx, host, Intent::recover(serial, orphan)),
                None => self.report(host, FAILED, host.in_new_tab(|| host.recover(&orphan))),
            }
        }
    }
}

fn failure_of(intake: Intake) -> &'static str {
    match intake {
        Intake::Reload => "The file could not be reloaded",
        Intake::Merge => "The file could not be merged",
        Intake::Restore => "The backup could not be restored",
    }
}

/// The file itself, or the scene of a project that was last open, or else its first. `None` if it has no scene.
fn first_scene(host: &Host, path: &Path) -> Result<Option<PathBuf>> {
    let Some(scenes) = host.project_scenes(path)? else { return paths::locate(path).map(Some) };
    let scenes = scenes.iter().map(|scene| paths::locate(scene)).collect::<Result<Vec<_>>>()?;
    let last = recent::list(host).into_iter().find(|recent| scenes.contains(recent));
    Ok(last.or_else(|| scenes.into_iter().next()))
}
