//! Work on another thread that the designer waits for, behind a dialog that shows its progress and can cancel it.

use std::sync::mpsc;

use maquette_host::tasks::{Progress, Task};
use maquette_host::{Error, Host, Result};

use super::Files;
use crate::progress;

/// Most work is done sooner than this, and needs no dialog.
const QUIET_SECONDS: f64 = 0.25;

pub(super) struct Waiting {
    task: u64,
    sequel: mpsc::Receiver<Box<Sequel>>,
    since: f64,
}

type Sequel = dyn FnOnce(&mut Files, &Host);

impl Files {
    /// Runs `work`, and then `sequel` in a later frame unless it was cancelled.
    pub(super) fn wait_for<T: Send + 'static>(
        &mut self,
        ctx: &egui::Context,
        host: &Host,
        label: &str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        sequel: impl FnOnce(&mut Self, &Host, T) + 'static,
    ) -> Result {
        let (sender, receiver) = mpsc::channel::<Box<Sequel>>();
        let finish = move |host: &Host, output| {
            let sent = sender.send(Box::new(move |files, host| sequel(files, host, output)));
            sent.map(|()| host.console().wake()).map_err(Error::refused)
        };
        let task = host.start_task(Task::new(label), |progress| Ok(work(progress)), finish)?;
        self.waiting = Some(Waiting { task, sequel: receiver, since: ctx.input(|input| input.time) });
        Ok(())
    }

    pub(super) fn follow_waiting(&mut self, host: &Host) {
        let Some(waiting) = &self.waiting else { return };
        match waiting.sequel.try_recv() {
            Ok(sequel) => {
                self.waiting = None;
                sequel(self, host);
            }
            Err(_) if host.tasks().iter().any(|task| task.id == waiting.task) => {}
            Err(_) => self.stop_waiting(host),
        }
    }

    pub(super) fn stop_waiting(&mut self, host: &Host) {
        self.to_open.clear();
        if let Some(waiting) = self.waiting.take() {
            host.cancel_task(waiting.task);
            host.return_to_project();
        }
    }

    /// It is a dialog because, while a file is read, the editor is already in that file's project, where the open
    /// scene cannot be edited.
    pub(super) fn show_waiting(&self, ctx: &egui::Context, host: &Host) {
        let now = ctx.input(|input| input.time);
        let Some(waiting) = self.waiting.as_ref().filter(|one| now > one.since + QUIET_SECONDS) else { return };
        let Some(task) = host.tasks().into_iter().find(|task| task.id == waiting.task) else { return };
        if progress::wait_for(ctx, &task) {
            host.cancel_task(task.id);
            ctx.request_repaint();
        }
    }
}
