//! Long work in the background, which shows its progress and can be cancelled.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::thread::JoinHandle;

use maquette_marshal::catch;

use crate::{Error, Host, Level, Plugin, Result};

/// What a task's thread and the editor share.
#[derive(Default)]
pub struct Progress {
    place: Mutex<(Option<f64>, String)>,
    counted: AtomicUsize,
    cancelled: AtomicBool,
    ended: AtomicBool,
}

impl Progress {
    /// Says how far the work is, from 0 to 1 if that is known, and what it is at. It fails once it has been cancelled.
    pub fn report(&self, fraction: Option<f64>, note: &str) -> Result {
        *self.place() = (fraction.map(|fraction| fraction.min(1.0)), note.into());
        if self.is_cancelled() { Err(Error::refused("it was cancelled")) } else { Ok(()) }
    }

    /// Reports that there are `more` of some `things` done, out of an unknown number.
    pub(crate) fn count(&self, more: usize, things: &str) -> Result {
        self.report(None, &format!("{} {things}", self.counted.fetch_add(more, Ordering::Relaxed) + more))
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    fn has_ended(&self) -> bool {
        self.ended.load(Ordering::Acquire)
    }

    fn place(&self) -> MutexGuard<'_, (Option<f64>, String)> {
        self.place.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn status(&self, id: u64, label: &str) -> TaskStatus {
        let (fraction, note) = self.place().clone();
        TaskStatus { id, label: label.into(), fraction, note, waiting: self.has_ended() }
    }
}

fn fresh_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Long work that is finished by whoever started it, such as a save. Any thread can see how far it is.
#[derive(Clone, Default)]
pub struct Errands(Arc<Mutex<Vec<Errand>>>);

struct Errand {
    id: u64,
    label: String,
    progress: Weak<Progress>,
}

impl Errands {
    /// Lists work until its progress is dropped.
    pub(crate) fn begin(&self, label: String) -> Arc<Progress> {
        let progress = Arc::default();
        self.running().push(Errand { id: fresh_id(), label, progress: Arc::downgrade(&progress) });
        progress
    }

    /// Those that have not been cancelled, oldest first.
    pub fn list(&self) -> Vec<TaskStatus> {
        let status = |Errand { id, label, progress }: &Errand| {
            progress.upgrade().filter(|progress| !progress.is_cancelled()).map(|progress| progress.status(*id, label))
        };
        self.running().iter().filter_map(status).collect()
    }

    fn cancel(&self, id: u64) {
        let found = self.running().iter().find(|one| one.id == id).and_then(|one| one.progress.upgrade());
        found.inspect(|progress| progress.cancelled.store(true, Ordering::Relaxed));
    }

    fn running(&self) -> MutexGuard<'_, Vec<Errand>> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|errand| errand.progress.strong_count() > 0);
        all
    }
}

/// What a task is called, and what it belongs to.
pub struct Task {
    pub(crate) label: String,
    pub(crate) plugin: Option<Arc<Plugin>>,
    /// The serial of the scene that must be in front for it to finish.
    pub(crate) scene: Option<u64>,
}

impl Task {
    /// One that finishes whichever scene is in front. The label says what it is doing, such as `Baking light`.
    pub fn new(label: &str) -> Self {
        Self { label: label.into(), plugin: None, scene: None }
    }

    /// Ties it to the open scene: it finishes only while that is in front, and is cancelled when that is closed.
    pub fn in_scene(self, host: &Host) -> Self {
        Self { scene: Some(host.scene_serial()), ..self }
    }
}

/// A task as the status bar shows it.
#[derive(Clone, PartialEq, Debug)]
pub struct TaskStatus {
    /// For [`Host::cancel_task`].
    pub id: u64,
    /// What it is doing.
    pub label: String,
    /// How far it is, from 0 to 1, if it knows.
    pub fraction: Option<f64>,
    /// What it is at.
    pub note: String,
    /// Its work is done, and it waits for its scene to come to the front or for a drag to end.
    pub waiting: bool,
}

type Finish = Box<dyn FnOnce(&Host) -> Result>;

struct Running {
    id: u64,
    task: Task,
    progress: Arc<Progress>,
    thread: JoinHandle<()>,
    finish: Finish,
}

#[derive(Default)]
pub(crate) struct Tasks {
    running: Vec<Running>,
    errands: Errands,
    /// There is a window, which ticks when it is woken.
    pub in_background: bool,
}

impl Drop for Tasks {
    fn drop(&mut self) {
        for running in self.running.drain(..).filter(|running| !running.progress.has_ended()) {
            running.progress.cancelled.store(true, Ordering::Relaxed);
            // Quitting waits for no thread, so what this one is still using must not be freed.
            std::mem::forget(running.finish);
        }
    }
}

impl Host {
    /// Runs `work` on another thread and then, unless it failed or was cancelled, `finish` in a later tick. A failure
    /// goes to the console. With no window both run at once, and a failure is returned. Gives the task's id.
    pub fn start_task<T: Send + 'static>(
        &self,
        task: Task,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
        finish: impl FnOnce(&Host, T) -> Result + 'static,
    ) -> Result<u64> {
        let (id, progress) = (fresh_id(), Arc::<Progress>::default());
        if !self.tasks.borrow().in_background {
            let output = work(&self.errands().begin(task.label))?;
            return finish(self, output).map(|()| id);
        }
        let ((sender, output), shared, console) = (mpsc::channel(), progress.clone(), self.console.clone());
        let thread = std::thread::Builder::new().spawn(move || {
            // It fails only if the editor is quitting.
            sender.send(catch(|| work(&shared)).unwrap_or_else(|panic| Err(Error::refused(panic)))).ok();
            shared.ended.store(true, Ordering::Release);
            console.wake();
        });
        let thread = thread.map_err(|error| Error::refused(format!("{} could not start: {error}", task.label)))?;
        let finish = Box::new(move |host: &Host| finish(host, output.try_recv().map_err(Error::refused)??));
        self.tasks.borrow_mut().running.push(Running { id, task, progress, thread, finish });
        self.console.wake();
        Ok(id)
    }

    /// The tasks that have neither finished nor been cancelled, oldest first.
    pub fn tasks(&self) -> Vec<TaskStatus> {
        let tasks = self.tasks.borrow();
        let running = tasks.running.iter().filter(|one| !one.progress.is_cancelled());
        running.map(|one| one.progress.status(one.id, &one.task.label)).chain(tasks.errands.list()).collect()
    }

    /// The work that is listed with the tasks. With no window, that includes the tasks themselves and reading files.
    pub fn errands(&self) -> Errands {
        self.tasks.borrow().errands.clone()
    }

    /// Cancels a task, unless it is over. It will not finish, whether or not its work notices.
    pub fn cancel_task(&self, id: u64) {
        self.cancel_tasks(|running| running.id == id);
        self.errands().cancel(id);
    }

    /// Cancels a plugin's tasks and waits for their threads, before the plugin frees what they use.
    pub(crate) fn end_tasks_of(&self, plugin: &Arc<Plugin>) {
        let is_its = |running: &Running| running.task.plugin.as_ref().is_some_and(|one| Arc::ptr_eq(one, plugin));
        self.cancel_tasks(is_its);
        self.take_tasks(is_its).into_iter().for_each(|running| self.conclude_task(running));
    }

    /// Finishes the tasks that have ended, and says whether there were any.
    pub(crate) fn poll_tasks(&self) -> bool {
        if self.tasks.borrow().running.is_empty() {
            return false;
        }
        let scenes = self.scenes();
        self.cancel_tasks(|Running { task, .. }| {
            task.scene.is_some_and(|serial| scenes.iter().all(|tab| tab.serial != serial))
                || task.plugin.as_ref().is_some_and(|plugin| !plugin.is_running() && !plugin.has_panicked())
        });
        let is_calm = self.document().gesture().is_none() && !self.document().in_transaction();
        let is_due = |Running { task, progress, .. }: &Running| {
            let may_finish = is_calm && task.scene.is_none_or(|serial| serial == self.scene_serial());
            progress.has_ended() && (may_finish || progress.is_cancelled())
        };
        let due = self.take_tasks(is_due);
        let any = !due.is_empty();
        due.into_iter().for_each(|running| self.conclude_task(running));
        any
    }

    fn cancel_tasks(&self, chosen: impl Fn(&Running) -> bool) {
        for running in self.tasks.borrow().running.iter().filter(|running| chosen(running)) {
            if !running.progress.cancelled.swap(true, Ordering::Relaxed) {
                self.console.write(Level::Info, format!("{}: cancelled", running.task.label));
            }
        }
    }

    fn take_tasks(&self, chosen: impl Fn(&Running) -> bool) -> Vec<Running> {
        self.tasks.borrow_mut().running.extract_if(.., |running| chosen(running)).collect()
    }

    fn conclude_task(&self, Running { task, progress, thread, finish, .. }: Running) {
        let joined = thread.join().map_err(|_| Error::refused("it stopped unexpectedly"));
        let result = joined.and_then(|()| if progress.is_cancelled() { Ok(()) } else { finish(self) });
        self.console.report(result.map_err(|error| format!("{}: {error}", task.label)));
    }
}
