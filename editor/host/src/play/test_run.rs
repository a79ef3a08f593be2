//! A run of several level tests, which a window spreads over its frames.

use std::time::{Duration, Instant};

use maquette_model::Id;
use maquette_runtime::Failure;

use super::PlayOptions;
use crate::tasks::TaskStatus;
use crate::{Error, Host, Level, Result};

pub(super) struct TestRun {
    tests: Vec<Id>,
    /// How many have their verdict.
    done: usize,
    /// The next of them is playing.
    is_under_way: bool,
    failures: Vec<(Id, Failure)>,
}

impl Host {
    /// With no window they run at once, and a failure is returned.
    pub(super) fn start_level_tests(&self, tests: Vec<Id>) -> Result {
        if tests.is_empty() {
            return Err(Error::refused("this scene has no level test. Play > Record a play-through makes one"));
        }
        self.play.test_run.replace(Some(TestRun { tests, done: 0, is_under_way: false, failures: Vec::new() }));
        if self.is_in_background() {
            self.console.wake();
            return Ok(());
        }
        self.advance_level_tests(Duration::MAX)
    }

    /// Goes on with any level tests that were asked for, until `slice` is spent. It fails at their end if one did.
    pub fn advance_level_tests(&self, slice: Duration) -> Result {
        let (Some(mut run), began) = (self.play.test_run.take(), Instant::now()) else { return Ok(()) };
        while let Some(&test) = run.tests.get(run.done) {
            if !std::mem::replace(&mut run.is_under_way, true) {
                self.start_play(PlayOptions { test: Some(test), ..PlayOptions::default() })?;
            }
            // Saving, opening or reloading a plugin stops play too.
            if self.with_session(|session| session.options.test).flatten() != Some(test) {
                self.console.write(Level::Info, "Running level tests: cancelled");
                return Ok(());
            }
            if let Some(verdict) = self.with_scene(|scene| scene.verdict()).flatten() {
                self.stop_play()?;
                self.report_verdict(test, &verdict);
                run.failures.extend(verdict.err().map(|failure| (test, failure)));
                (run.done, run.is_under_way) = (run.done + 1, false);
                continue;
            }
            self.tick_play()?;
            if began.elapsed() >= slice {
                self.play.test_run.replace(Some(run));
                return Ok(());
            }
        }
        self.conclude_level_tests(&run)
    }

    /// How far the level tests are, while they are under way. Stopping play cancels them.
    pub fn level_test_progress(&self) -> Option<TaskStatus> {
        let run = self.play.test_run.borrow();
        let (run, time) = (run.as_ref().filter(|run| run.is_under_way)?, self.play_state()?.time);
        let (all, name) = (run.tests.len(), self.name_of_test(*run.tests.get(run.done)?));
        Some(TaskStatus {
            id: 0,
            label: "Running level tests".into(),
            fraction: (all > 1).then(|| run.done as f64 / all as f64),
            note: format!("{} of {all}: {name}, {time:.0} s in", run.done + 1),
            waiting: false,
        })
    }

    fn conclude_level_tests(&self, TestRun { tests, failures, .. }: &TestRun) -> Result {
        let (all, failed) = (tests.len(), failures.len());
        let Some((test, failure)) = failures.first() else {
            self.console.write(Level::Info, format!("Level tests passed: {all} of {all}"));
            return Ok(());
        };
        self.point_out_failure(*test, failure);
        Err(Error::refused(format!("Level tests failed: {failed} of {all}. {} {failure}", self.name_of_test(*test))))
    }
}
