//! New, Open, Save and Quit, and what has to be asked along the way.

mod picker;
mod questions;

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use egui::ViewportCommand;
use maquette_host::{Command, Error, Host, Level, Orphan, Overwrite, Result, SceneFile, paths};
use maquette_model::Value;

use crate::desk::Request;
use picker::{Picker, Purpose};
use questions::Question;

const RECENT: &str = "files.recent";
const RECENT_KEPT: usize = 10;

/// Something that replaces the open scene.
#[derive(Clone)]
enum Intent {
    New,
    Open(PathBuf),
    Recover(Box<Orphan>),
    Quit,
}

#[derive(Default)]
pub struct Files {
    question: Option<Question>,
    picker: Option<Picker>,
    /// A file that is being read on another thread.
    opening: Option<(PathBuf, mpsc::Receiver<Result<SceneFile>>)>,
    /// What to go on with once the scene has been saved.
    after_save: Option<Intent>,
    quitting: bool,
}

/// The files that were last opened or saved, newest first.
pub fn recent(host: &Host) -> Vec<PathBuf> {
    let Some(Value::List(paths)) = host.setting(RECENT) else { return Vec::new() };
    paths.iter().filter_map(Value::as_str).map(PathBuf::from).collect()
}

fn remember(host: &Host, path: &Path) {
    let others = recent(host).into_iter().filter(|other| other != path);
    let paths = std::iter::once(path.to_owned()).chain(others).take(RECENT_KEPT);
    let list = Value::list(paths.map(|path| path.to_string_lossy().into_owned()));
    host.console().report(host.set_setting(RECENT, Some(&list)));
}

impl Files {
    /// Opens the first scene, and offers any work that a crash left behind.
    pub fn start(&mut self, host: &Host, file: Option<PathBuf>, remote: bool) {
        let started = match file {
            Some(path) => first_scene(host, &path)
                .and_then(|scene| host.reader(&scene)?.read())
                .and_then(|file| self.install(host, file)),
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

    fn tell_of_crash(&mut self, plugins: &[String]) {
        if !plugins.is_empty() {
            let text = format!(
                "An earlier run crashed inside {}. That plugin is left out until it is rebuilt, or loaded from Edit > \
                 Options. Meanwhile its objects are placeholders, and are saved unchanged.",
                plugins.join(" and "),
            );
            let then = self.question.take().map(Box::new);
            self.question = Some(Question::Failure { title: "A plugin crashed the editor", text, then });
        }
    }

    /// Whether a dialog has the keyboard.
    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.picker.is_some() || self.opening.is_some()
    }

    pub fn ask_for(&mut self, host: &Host, command: &Command) {
        self.picker =
            command.asks.map(|asks| Picker::new(host, Purpose::Command(command.id.clone(), asks), &command.label));
    }

    pub fn serve(&mut self, ctx: &egui::Context, host: &Host, request: &Request) {
        match request {
            Request::New => self.intend(ctx, host, Intent::New),
            Request::Open(Some(path)) => self.intend(ctx, host, Intent::Open(path.clone())),
            Request::Open(None) => self.picker = Some(Picker::new(host, Purpose::Open, "Open")),
            Request::Save => self.save(host, None, Overwrite::Never),
            Request::SaveAs => self.picker = Some(Picker::new(host, Purpose::Save, "Save as")),
            Request::Export => self.picker = Some(Picker::new(host, Purpose::Export, "Export a copy")),
            Request::Recover => self.question = host.console().report(host.recoverable()).map(Question::Recover),
            Request::Backups => self.question = host.console().report(host.list_backups()).map(Question::Backups),
            Request::Quit => self.intend(ctx, host, Intent::Quit),
            _ => {}
        }
    }

    /// Picks up what has happened outside the frame: on other threads, on disk, and to the window.
    pub fn poll(&mut self, ctx: &egui::Context, host: &Host) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.intend(ctx, host, Intent::Quit);
        }
        if host.save_has_ended() {
            self.finish_save(ctx, host);
        }
        if let Some(read) = self.opening.as_ref().and_then(|(_, result)| result.try_recv().ok()) {
            self.opening = None;
            let opened = read.and_then(|file| self.install(host, file));
            self.report(host, "The file could not be opened", opened);
        }
        if !self.is_asking() {
            self.tell_of_crash(&host.take_news_of_crashed_plugins());
        }
        if self.is_asking() {
            return;
        }
        if host.take_news_of_untrusted_libraries() {
            self.question = Some(Question::Trust(host.untrusted_libraries()));
        } else if host.console().report(host.notice_change_on_disk()) == Some(true) {
            self.question = Some(Question::ChangedOnDisk { saving: false });
        }
        for path in
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect::<Vec<_>>())
        {
            let name = path.to_string_lossy();
            match host.asset_kind(&name) {
                Some(_) => drop(
                    host.console()
                        .report(host.run_command("view.place", Some(Value::map([("asset", Value::asset(name))])))),
                ),
                None => self.intend(ctx, host, Intent::Open(path)),
            }
        }
    }

    pub fn show(&mut self, ctx: &egui::Context, host: &Host) {
        self.show_question(ctx, host);
        let Some(outcome) = self.picker.as_mut().and_then(|picker| picker.show(ctx, host)) else { return };
        let Some((path, picker)) = outcome.zip(self.picker.take()) else {
            self.after_save = None;
            return;
        };
        match picker.purpose {
            Purpose::Open => self.intend(ctx, host, Intent::Open(path)),
            Purpose::Save => self.save(host, Some(&path), Overwrite::Never),
            Purpose::Export => {
                let exported = host
                    .export(&path)
                    .map(|()| host.console().write(Level::Info, format!("Exported {}", path.display())));
                self.report(host, "The copy was not written", exported);
            }
            Purpose::Command(id, _) => {
                let arguments = Value::map([("path", path.to_string_lossy().as_ref().into())]);
                host.console().report(host.run_command(&id, Some(arguments)));
            }
        }
    }

    /// Goes ahead, or first asks about unsaved edits.
    fn intend(&mut self, ctx: &egui::Context, host: &Host, intent: Intent) {
        host.edit(|document| document.finish_gesture(true));
        if host.is_saving() && !self.finish_save(ctx, host) {
            return;
        }
        if host.is_modified() {
            self.question = Some(Question::Unsaved(intent))
        } else {
            self.proceed(ctx, host, intent)
        }
    }

    /// Any unsaved edits have been given up by now. They go only once what replaces them is certain.
    fn proceed(&mut self, ctx: &egui::Context, host: &Host, intent: Intent) {
        let done = match intent {
            Intent::New => host.abandoning_edits(|| host.new_scene()),
            Intent::Recover(orphan) => host.abandoning_edits(|| host.recover(&orphan)),
            Intent::Open(path) => first_scene(host, &path).and_then(|scene| host.reader(&scene)).map(|reader| {
                let ((sender, result), console) = (mpsc::channel(), host.console().clone());
                std::thread::spawn(move || sender.send(reader.read()).map(|()| console.wake()).is_ok());
                self.opening = Some((path, result));
            }),
            Intent::Quit => {
                host.console().report(host.abandoning_edits(|| host.new_scene()));
                self.quitting = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
                Ok(())
            }
        };
        self.report(host, "The file could not be opened", done);
    }

    fn install(&mut self, host: &Host, file: SceneFile) -> Result {
        let path = file.path.clone();
        host.abandoning_edits(|| host.open_read(file))?;
        remember(host, &path);
        self.question = host.recoverable_for(Some(&path))?.map(|orphan| Question::Recover(vec![orphan]));
        Ok(())
    }

    fn save(&mut self, host: &Host, path: Option<&Path>, overwrite: Overwrite) {
        if path.is_none() && host.path().is_none() {
            self.picker = Some(Picker::new(host, Purpose::Save, "Save as"));
        } else if let Err(error) = host.start_save(path, overwrite) {
            self.save_failed(host, error);
        }
    }

    /// Says whether it succeeded.
    fn finish_save(&mut self, ctx: &egui::Context, host: &Host) -> bool {
        let Ok(saved) = host.finish_save().map_err(|error| self.save_failed(host, error)) else { return false };
        if let Some(path) = saved {
            remember(host, &path);
            host.console().write(Level::Info, format!("Saved {}", path.display()));
        }
        if let Some(intent) = self.after_save.take() {
            self.intend(ctx, host, intent);
        }
        true
    }

    fn save_failed(&mut self, host: &Host, error: Error) {
        self.after_save = None;
        if error.is_changed_on_disk() {
            self.question = Some(Question::ChangedOnDisk { saving: true });
        } else {
            self.report(host, "The scene was not saved", Err(error));
        }
    }

    /// A failure that the designer must not miss gets a dialog as well as a line in the console.
    fn report(&mut self, host: &Host, title: &'static str, result: Result) {
        if let Err(error) = result {
            host.return_to_project();
            host.console().write(Level::Error, &error);
            self.question =
                Some(Question::Failure { title, text: error.to_string(), then: self.question.take().map(Box::new) });
        }
    }
}

/// The file itself, or the first scene of a project.
fn first_scene(host: &Host, path: &Path) -> Result<PathBuf> {
    let Some(scenes) = host.project_scenes(path)? else { return paths::locate(path) };
    scenes.into_iter().next().ok_or_else(|| Error::file(path, "this project has no scene yet"))
}
