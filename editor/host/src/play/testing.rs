//! Level tests, and the recordings that they replay.

use maquette_model::{Id, Record, asset};
use maquette_runtime::{Failure, Recording, level_tests};

use super::{PlayOptions, not_playing};
use crate::{Error, Host, Level, Result, paths};

impl Host {
    /// The open scene's level tests, in the order of its tree.
    pub fn level_tests(&self) -> Vec<Id> {
        level_tests(self.edited().world())
    }

    /// Runs a level test as fast as it can. An error is about the run, and a failure about the level.
    pub fn run_level_test(&self, test: Id) -> Result<Result<(), Failure>> {
        self.start_play(PlayOptions { test: Some(test), ..PlayOptions::default() })?;
        loop {
            if let Some(verdict) = self.with_scene(|scene| scene.verdict()).ok_or_else(not_playing)? {
                return self.stop_play().map(|()| verdict);
            }
            self.tick_play()?;
        }
    }

    pub(super) fn report_verdict(&self, test: Id, verdict: &Result<(), Failure>) {
        let name = self.name_of_test(test);
        match verdict {
            Ok(()) => self.console.write(Level::Info, format!("The level test {name} passed")),
            Err(failure) => self.console.write(Level::Error, format!("The level test {name} failed: {failure}")),
        }
    }

    pub(super) fn name_of_test(&self, test: Id) -> String {
        let name = |test: &Record| if test.name().is_empty() { test.describe() } else { format!("{:?}", test.name()) };
        self.edited().world().record(test).map(name).unwrap_or_default()
    }

    /// Selects the node at which a test failed, or else the test.
    pub(super) fn point_out_failure(&self, test: Id, failure: &Failure) {
        let node = failure.node.filter(|&node| self.edited().world().contains(node));
        self.select(&[node.unwrap_or(test)]);
        self.play.untold_failure.set(true);
    }

    /// Whether a level test has failed since the last call. The node at which it did is selected.
    pub fn take_news_of_failed_test(&self) -> bool {
        self.play.untold_failure.take()
    }

    /// Saves it beside the scene, and lets systems make a test of it, as one undo step.
    pub(super) fn save_recording(&self, recording: Recording) -> Result {
        let (folder, title) = (self.folder(), self.title());
        let stem = asset::stem(&title).split('.').next().unwrap_or_default();
        let mut names = (1..u32::MAX).map(|number| format!("recordings/{stem}_{number}.mqr"));
        let name = names.find(|name| !folder.join(name).exists());
        let name = name.ok_or_else(|| Error::file(&folder, "there is no free name for the recording"))?;
        self.transact("Record a play-through", || {
            self.write_file(&paths::locate(&folder.join(&name))?, Some(recording.to_string().as_bytes()))?;
            // The recording is worth keeping even if nothing can be made of it.
            self.console.report(self.transact("Make a test", || self.announce_recording(&name)));
            Ok(())
        })?;
        self.console.write(Level::Info, format!("Saved {:.1} s of play as {name}", recording.seconds()));
        Ok(())
    }
}
