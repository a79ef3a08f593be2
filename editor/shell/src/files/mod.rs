//! New, Open, Save, Close and Quit, and what has to be asked along the way.

mod endings;
mod naming;
mod opening;
mod picker;
mod picker_names;
mod questions;
pub mod recent;
mod samples;
mod saving;
mod target_form;
pub mod targets;
mod waiting;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::ViewportCommand;
use maquette_host::{Asks, Command, Host, Level, Overwrite, Result};
use maquette_model::{Value, asset};

use crate::desk::{Desk, Request};
use picker::{Picker, Purpose};
use questions::Question;
use saving::Intent;
use waiting::Waiting;

#[derive(Default)]
pub struct Files {
    desk: Rc<Desk>,
    question: Option<Question>,
    picker: Option<Picker>,
    waiting: Option<Waiting>,
    /// The scenes and projects to open after that.
    to_open: VecDeque<PathBuf>,
    /// What to go on with once the scene has been saved.
    after_save: Option<Intent>,
    quitting: bool,
}

impl Files {
    pub fn new(desk: &Rc<Desk>) -> Self {
        Self { desk: desk.clone(), ..Self::default() }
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
        self.question.is_some() || self.picker.is_some() || self.waiting.is_some()
    }

    pub fn ask_for(&mut self, host: &Host, command: &Command) {
        if command.asks_name {
            self.question = Some(Question::Name(naming::Naming::new(host, command)));
        }
        self.picker =
            command.asks.map(|asks| Picker::new(host, Purpose::Command(command.id.clone(), asks), &command.label));
    }

    pub fn serve(&mut self, ctx: &egui::Context, host: &Host, request: &Request) {
        match request {
            Request::New if self.settle(ctx, host) => {
                self.report(host, "No scene could be started", host.in_new_tab(|| host.new_scene()));
            }
            Request::Open(Some(path)) => self.to_open.push_back(path.clone()),
            Request::Open(None) => self.picker = Some(Picker::new(host, Purpose::Open, "Open")),
            Request::Sample(sample) => self.open_sample(host, sample),
            Request::OpenProject => self.picker = Some(Picker::new(host, Purpose::OpenProject, "Open project")),
            Request::Switch(serial) if self.waiting.is_none() && self.settle(ctx, host) => {
                host.console().report(host.switch_scene(*serial));
            }
            Request::Close(scenes) => self.intend(ctx, host, Intent::close(host, scenes)),
            Request::Save => self.save(host, None, Overwrite::Never),
            Request::SaveAs => self.picker = Some(Picker::new(host, Purpose::Save, "Save as")),
            Request::SaveAll => self.intend(ctx, host, Intent::save_all(host)),
            Request::Export => self.picker = Some(Picker::new(host, Purpose::Export, "Export a copy")),
            Request::ExportTargets => self.question = Some(Question::Targets(targets::Targets::new(host))),
            Request::Recover => self.question = host.console().report(host.recoverable()).map(Question::Recover),
            Request::Backups => self.question = host.console().report(host.list_backups()).map(Question::Backups),
            Request::Quit => self.intend(ctx, host, Intent::quit(host)),
            _ => {}
        }
    }

    /// Picks up what has happened outside the frame: on other threads, on disk, and to the window.
    pub fn poll(&mut self, ctx: &egui::Context, host: &Host) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.stop_waiting(host);
            self.intend(ctx, host, Intent::quit(host));
        }
        if host.save_has_ended() {
            self.finish_save(ctx, host);
        }
        for path in
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect::<Vec<_>>())
        {
            self.take_drop(host, path);
        }
        self.follow_waiting(host);
        self.open_next(ctx, host);
        if !self.is_asking() {
            self.tell_of_crash(&host.take_news_of_crashed_plugins());
        }
        if self.is_asking() {
            return;
        }
        if host.take_news_of_untrusted_libraries() {
            self.question = Some(Question::Trust(host.untrusted_libraries()));
        } else if let Some(command) = host.take_untrusted_command() {
            self.question = Some(Question::TrustGame(command));
        } else if host.console().report(host.notice_change_on_disk()) == Some(true) {
            self.question = Some(Question::ChangedOnDisk { saving: false });
        }
    }

    /// An asset is placed, and anything else is opened. Any scene can be a prefab, so its folder says which is meant.
    fn take_drop(&mut self, host: &Host, path: PathBuf) {
        let name = path.to_string_lossy();
        let is_among_prefabs = path.parent().is_some_and(|folder| folder.iter().any(|step| step == "prefabs"));
        // A map that holds its own tiles is an image too.
        let opens = |kind| match kind {
            asset::PREFAB => !is_among_prefabs,
            asset::IMAGE => host.formats().iter().any(|format| format.reads() && format.matches(&path)),
            _ => false,
        };
        if host.asset_kind(&name).is_none_or(opens) {
            self.to_open.push_back(path);
        } else if !self.is_asking() {
            host.console().report(host.run_command("view.drop", Some(Value::map([("asset", Value::asset(name))]))));
        }
    }

    pub fn show(&mut self, ctx: &egui::Context, host: &Host) {
        self.show_waiting(ctx, host);
        self.show_question(ctx, host);
        let Some(outcome) = self.picker.as_mut().and_then(|picker| picker.show(ctx, host)) else { return };
        ctx.request_repaint();
        let Some((path, picker)) = outcome.zip(self.picker.take()) else {
            self.after_save = None;
            return;
        };
        match picker.purpose {
            Purpose::Open | Purpose::OpenProject => self.to_open.push_back(path),
            Purpose::Command(id, Asks::NewProject) => self.make_project(host, &id, &path),
            Purpose::Sample(sample) => self.copy_sample(host, sample, &path),
            Purpose::Save => self.save(host, Some(&path), Overwrite::Never),
            Purpose::Export => self.export_copy(ctx, host, path),
            Purpose::Command(id, _) => drop(host.console().report(run_with(host, &id, &path))),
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

fn run_with(host: &Host, command: &str, path: &Path) -> Result {
    host.run_command(command, Some(Value::map([("path", path.to_string_lossy().as_ref().into())])))
}
