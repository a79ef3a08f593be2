//! Running the project's game, and the live link to it.

mod launch;
mod mirror;
mod process;
mod session;

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use maquette_document::Changes;
use maquette_link::{PORT_VARIABLE, TOKEN_VARIABLE};
use maquette_model::{Arguments, Id, Value};
use maquette_runtime::Activity;

use crate::tasks::Task;
use crate::{Command, CommandState, Error, Host, Level, Overwrite, Result};
pub(crate) use launch::GameTable;
use launch::Launch;
use process::Process;
use session::Session;

/// How the project's game stands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum GameState {
    /// Its levels are being exported.
    Exporting,
    /// It has been started.
    Running,
    /// Edits to the open scene are reaching it.
    Linked,
}

#[derive(Default)]
pub(crate) struct GameRun {
    /// The task that is exporting, after which the game starts.
    export: Cell<Option<u64>>,
    process: RefCell<Option<Process>>,
    session: RefCell<Option<Session>>,
    /// The command that has not been run for want of trust, until the window asks about it.
    untrusted: RefCell<Option<String>>,
}

impl Host {
    pub(crate) fn add_game_commands(&self) {
        let run = |host: &Host, arguments: &Value| host.run_game(Arguments::of(arguments).optional("link")?);
        let state = |host: &Host| CommandState {
            disabled: host.project_folder().is_none(),
            checked: host.game_state().is_some(),
        };
        let mut run = Command::new("game.run", "Run the game", run)
            .taking(&["link"])
            .listed("Play", "game", "game-controller", "F10")
            .with_help("Saves, exports and starts the game that maquette.toml names, or starts it again")
            .with_state(state)
            .needing("a scene in a project");
        run.toolbar = true;
        self.add_command(run);
        let stop = |host: &Host, _: &Value| {
            host.game_state().ok_or_else(|| Error::refused("the game is not running"))?;
            host.stop_game();
            Ok(())
        };
        self.add_command(
            Command::new("game.stop", "Stop the game", stop)
                .listed("Play", "game", "stop-circle", "Shift+F10")
                .enabled_if(|host| host.game_state().is_some())
                .needing("a game that is running"),
        );
    }

    /// Saves, exports and starts the project's game, in place of any that is running. `link` overrides the manifest on
    /// whether to offer it a live link. In a project that is not trusted, it has the window ask first.
    pub fn run_game(&self, link: Option<bool>) -> Result {
        let launch = self.launch()?;
        if !self.trusts_project() {
            if self.options.ui_table.is_some() {
                self.run.untrusted.replace(Some(launch.shown()));
                return Ok(());
            }
            let command = launch.shown();
            return Err(Error::refused(format!("the project is not trusted, so `{command}` is not run. Pass --trust")));
        }
        let export = self.project_export(Some(&launch.target.name))?;
        self.save_for_game()?;
        self.stop_game();
        let session = link.unwrap_or(launch.link).then(|| Session::open(self, launch.target.clone())).transpose()?;
        let scenes: Vec<PathBuf> = self.path().into_iter().chain(self.start_scene()).collect();
        let start = move |host: &Host, _| host.start_game(&launch, &scenes, session);
        self.run.export.set(Some(self.start_task(
            Task::new("Running the game"),
            |progress| export.run(progress),
            start,
        )?));
        Ok(())
    }

    /// Ends the game and its link, or the export before it. It does not wait.
    pub fn stop_game(&self) {
        self.run.export.take().inspect(|&task| self.cancel_task(task));
        self.run.process.take().inspect(Process::stop);
        self.run.session.take();
    }

    /// How the game stands, or `None` if there is none.
    pub fn game_state(&self) -> Option<GameState> {
        if self.run.process.borrow().is_none() {
            let is_exporting = self.run.export.get().is_some_and(|id| self.tasks().iter().any(|task| task.id == id));
            return is_exporting.then_some(GameState::Exporting);
        }
        let is_linked = self.run.session.borrow().as_ref().is_some_and(Session::is_linked);
        Some(if is_linked { GameState::Linked } else { GameState::Running })
    }

    /// The command that [`run_game`](Self::run_game) has held back since the last call, for want of trust.
    pub fn take_untrusted_command(&self) -> Option<String> {
        self.run.untrusted.take()
    }

    /// The linked game's tick, and the wires of a graph that it has used. They follow a moment after the first call.
    pub fn game_activity(&self, graph: Id) -> Option<(u64, Vec<Activity>)> {
        self.run.session.try_borrow_mut().ok()?.as_mut()?.activity(graph)
    }

    /// Passes changes on to the game, and says whether there is news of it.
    pub(crate) fn follow_game(&self, changes: &Changes) -> bool {
        let has_ended = self.run.process.borrow_mut().take_if(|process| process.has_ended()).is_some();
        let session = &mut *self.run.session.borrow_mut();
        match session.take_if(|_| has_ended) {
            Some(mut last) => last.listen(self) | has_ended,
            None => session.as_mut().is_some_and(|session| session.exchange(self, changes)) | has_ended,
        }
    }

    /// Every tab of the project, since the game may go on to any level, and a level may use any prefab.
    fn save_for_game(&self) -> Result {
        self.settle()?;
        let (front, root) = (self.scene_serial(), self.project_folder().unwrap_or_default());
        let unsaved = self.scenes().into_iter().filter(|tab| tab.modified);
        let mut unsaved = unsaved.filter(|tab| tab.path.as_ref().is_some_and(|path| path.starts_with(&root)));
        let saved =
            unsaved.try_for_each(|tab| self.switch_scene(tab.serial).and_then(|()| self.save(None, Overwrite::Never)));
        self.switch_scene(front).and(saved)
    }

    fn start_game(&self, launch: &Launch, scenes: &[PathBuf], session: Option<Session>) -> Result {
        let mut command = launch.command(scenes)?;
        // This editor may itself have been started with another's.
        command.env_remove(PORT_VARIABLE).env_remove(TOKEN_VARIABLE);
        command.envs(session.iter().flat_map(|session| session.invitation().environment()));
        let shown = launch.shown();
        self.console.write(Level::Info, format!("Starting the game: {shown}"));
        let process = Process::start(command, self.console.clone());
        let process = process.map_err(|error| Error::refused(format!("`{shown}` could not be started: {error}")))?;
        self.run.process.replace(Some(process));
        self.run.session.replace(session);
        Ok(())
    }
}
