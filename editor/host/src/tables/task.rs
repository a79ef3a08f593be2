//! `mq.task/1`.

use std::cell::RefCell;
use std::sync::Arc;

use maquette_abi::*;
use maquette_marshal::{Misuse, sized, text};

use crate::call::Call;
use crate::tasks::{Progress, Task};
use crate::{Host, Plugin, table};

/// A task's functions, for its thread.
struct Work(MqTask);

// SAFETY: the ABI says that `work` runs on a thread of its own.
unsafe impl Send for Work {}

/// The same for the main thread. It releases the task when it is dropped.
struct Owned(MqTask, Arc<Plugin>);

impl Drop for Owned {
    fn drop(&mut self) {
        if let Some(release) = self.0.release.filter(|_| self.1.is_running()) {
            // SAFETY: the function is the plugin's, and its task makes no further call.
            self.1.note.blame(|| unsafe { release(self.0.user) });
        }
    }
}

table! {
    pub(super) static TABLE: MqTaskTable {
        fn start(call, task: *const MqTask) {
            let abi = sized(task)?;
            let (owned, sent, plugin) = (Owned(abi, call.plugin.clone()), Work(abi), call.plugin.clone());
            let (label, function) = (text(abi.label)?.to_owned(), abi.work.ok_or(Misuse("a task has no `work`"))?);
            let task = Task { plugin: Some(plugin.clone()), ..Task::new(&label).in_scene(call.editor()?) };
            let work = move |progress: &Progress| {
                let (sent, warnings) = (sent, RefCell::default());
                let call = Call::detached(&plugin, &warnings).reporting(Some(progress));
                let result = call.invoke(|ctx| function(sent.0.user, ctx));
                warnings.take().iter().for_each(|warning| plugin.log(crate::Level::Warning, warning));
                result.map(drop)
            };
            let finish = move |host: &Host, (): ()| {
                let Owned(abi, plugin) = &owned;
                let Some(finish) = abi.finish else { return Ok(()) };
                host.transact(&label, || Call::editing(host, plugin).invoke(|ctx| finish(abi.user, ctx))).map(drop)
            };
            call.editor()?.start_task(task, work, finish)?;
            Ok(true)
        }
        fn progress(call, fraction: f64, note: MqText) {
            let progress = call.progress.ok_or(Misuse("only a task's `work` has progress"))?;
            Ok(progress.report((fraction >= 0.0).then_some(fraction), text(note)?).is_ok())
        }
    }
}
