//! Loading, unloading and reloading plugins while the editor runs. No value in the scene or its history is lost.

#![allow(unsafe_code)]

use std::sync::Arc;

use maquette_abi::MqCallback;
use maquette_model::{Arguments, Value};

use super::registry::Hook;
use crate::call::Call;
use crate::watch::Stamp;
use crate::{Command, Error, Host, Level, LogChannel, Plugin, Result};

const DISABLED: &str = "plugins.disabled";

impl Host {
    /// A number that changes whenever what plugins add does.
    pub fn plugin_revision(&self) -> u64 {
        self.plugin_revision.get()
    }

    /// Opens a plugin's library afresh and starts it, in place of any that is running. If that fails, a running one
    /// runs on.
    pub fn load_plugin(&self, plugin: &Arc<Plugin>) -> Result {
        self.require_between_edits("plugins cannot be loaded or unloaded")?;
        if plugin.awaits_trust() {
            return Err(Error::refused(format!("{} belongs to a project that is not trusted", plugin.id)));
        }
        plugin.note.forgive()?;
        self.reopen(plugin, true)
            .map_err(|cause| Error::refused(format!("{}: the plugin was not loaded: {cause}", plugin.source())))
    }

    /// Stops a plugin, and those that depend on it. Their objects become placeholders.
    pub fn unload_plugin(&self, plugin: &Arc<Plugin>) -> Result {
        self.require_between_edits("plugins cannot be loaded or unloaded")?;
        plugin.status().unwanted = true;
        self.retire(plugin, "it has been unloaded".into());
        self.plugins_changed();
        Ok(())
    }

    /// The ids of the plugins that have been left out since the last call, because they crashed an earlier run.
    pub fn take_news_of_crashed_plugins(&self) -> Vec<String> {
        let is_news =
            |plugin: &&Arc<Plugin>| std::mem::take(&mut plugin.status().untold_crash) && !plugin.is_unwanted();
        self.plugins().iter().filter(is_news).map(|plugin| plugin.id.clone()).collect()
    }

    /// Warns of each plugin that was to be left out and has not been found. Ask once any project has been entered.
    pub fn warn_of_unknown_plugins(&self) {
        for id in self.options.without.iter().filter(|&id| self.plugins().iter().all(|plugin| plugin.id != *id)) {
            self.console.write(Level::Warning, format!("there is no plugin {id:?} to leave out"));
        }
    }

    /// Whether a plugin loads when the editor starts.
    pub fn loads_at_start(&self, id: &str) -> bool {
        !self.disabled_plugins().iter().any(|disabled| disabled.as_str() == Some(id))
    }

    /// Chooses whether a plugin loads when the editor starts.
    pub fn set_loads_at_start(&self, id: &str, loads: bool) -> Result {
        let others = self.disabled_plugins().into_iter().filter(|disabled| disabled.as_str() != Some(id));
        self.set_setting(DISABLED, Some(&Value::list(others.chain((!loads).then(|| id.into())))))
    }

    /// Chooses where what a plugin logs goes, from now on.
    pub fn set_log_channel(&self, plugin: &Plugin, channel: LogChannel) -> Result {
        plugin.status().log = channel;
        self.set_setting(&format!("log.{}", plugin.id), Some(&LogChannel::ALL[channel as usize].1.into()))
    }

    pub(crate) fn stored_log_channel(&self, id: &str) -> LogChannel {
        self.setting(&format!("log.{id}")).and_then(|name| channel_named(name.as_str()?)).unwrap_or_default()
    }

    /// A line for each sort of thing that a plugin adds, such as `Types: dungeon.door, dungeon.key`.
    pub fn additions(&self, plugin: &Plugin) -> Vec<String> {
        self.registry.borrow().summary(plugin)
    }

    pub(crate) fn reason_to_leave_out(&self, id: &str) -> Option<&'static str> {
        let without = self.options.without.iter().any(|without| without == id);
        without
            .then_some("it was left out with --without-plugin")
            .or_else(|| (!self.loads_at_start(id)).then_some("it is turned off on the options page"))
    }

    fn disabled_plugins(&self) -> Vec<Value> {
        if let Some(Value::List(ids)) = self.setting(DISABLED) { ids.to_vec() } else { Vec::new() }
    }

    /// Reloads or restarts the plugins whose files have changed.
    pub(crate) fn review_plugins(&self) {
        // One that never opened has nothing to wait for.
        let is_gone = |one: &Plugin| one.library.descriptor.is_none() && one.source().stamp().is_missing();
        self.plugins.borrow_mut().retain(|plugin| !is_gone(plugin));
        let plugins = self.plugins().to_vec();
        for plugin in plugins.iter().filter(|one| !one.is_unwanted() && !one.awaits_trust()) {
            self.watch_library(plugin.source());
            let stamp = plugin.source().path().map(Stamp::of).unwrap_or_default();
            let followed = plugin.status().follows_files.clone();
            followed.iter().filter_map(|(path, _)| path.parent()).for_each(|folder| self.watch_folder(folder));
            let changed = followed.iter().filter(|(path, stamp)| Stamp::of(path) != *stamp);
            let changed = changed.max_by_key(|(path, _)| path.is_file());
            let (updated, what) = if !stamp.is_missing() && std::mem::replace(&mut plugin.status().seen, stamp) != stamp
            {
                (self.reopen(plugin, false), Some(plugin.id.clone()))
            } else if let Some((path, before)) = changed {
                // A word about a new file would hide that of the command that has just written it.
                (self.restart(plugin), (path.is_file() && !before.is_missing()).then(|| self.short_path(path)))
            } else {
                continue;
            };
            match updated {
                Ok(()) => {
                    if let Some(what) = what {
                        self.console.write(Level::Info, format!("Reloaded {what}"));
                    }
                    self.start_waiting_plugins();
                }
                Err(cause) => self.report_failed_update(plugin, &cause),
            }
        }
    }

    pub(crate) fn report_failed_update(&self, plugin: &Plugin, cause: &str) {
        let outcome = if plugin.is_running() { "was not reloaded, and runs on as it was" } else { "was not loaded" };
        self.console.write(Level::Warning, format!("{} {outcome}: {cause}", plugin.id));
    }

    /// `asked` if the designer asked for it, which overrides any reason to leave it out.
    fn reopen(&self, old: &Arc<Plugin>, asked: bool) -> Result<(), String> {
        let (new, mut opened) = self.open_library(old.source(), old.library.of_project, true);
        // A library that was caught half written has only now said who it is.
        if let Some(reason) = self.reason_to_leave_out(&new.id).filter(|_| !asked && new.id != old.id) {
            (new.status().unwanted, opened) = (true, Err(reason.into()));
        }
        self.replace(old, new, opened)?;
        self.stop_dependents();
        self.start_waiting_plugins();
        Ok(())
    }

    /// Starts the same build again.
    pub(crate) fn restart(&self, old: &Arc<Plugin>) -> Result<(), String> {
        let new = self.new_plugin(old.id.clone(), old.library.clone());
        new.status().seen = old.status().seen;
        self.replace(old, new, Ok(()))
    }

    fn replace(&self, old: &Arc<Plugin>, new: Arc<Plugin>, opened: Result<(), String>) -> Result<(), String> {
        let twin =
            self.plugins().iter().find(|one| one.id == new.id && one.is_running() && !Arc::ptr_eq(one, old)).cloned();
        let unique = twin.map_or(Ok(()), |twin| Err(format!("{} has the same id", twin.source())));
        let cycle = self.with_dependents(old).into_iter().find(|one| new.dependencies().iter().any(|id| one.id == *id));
        let acyclic = cycle.map_or(Ok(()), |one| Err(format!("its dependency on {} would make a cycle", one.id)));
        let started = opened.and(unique).and(acyclic).and_then(|()| self.start(&new, Some(old)));
        if let Err(cause) = &started {
            new.stop(cause.clone());
            if old.is_running() {
                let mut status = old.status();
                status.failed_update = Some(cause.clone());
                status.follows_files.iter_mut().for_each(|(path, stamp)| *stamp = Stamp::of(path));
                return started;
            }
        }
        self.plugins.borrow_mut().iter_mut().filter(|one| Arc::ptr_eq(one, old)).for_each(|one| *one = new.clone());
        self.plugins_changed();
        started
    }

    /// Starts the plugins whose dependencies have arrived.
    pub(crate) fn start_waiting_plugins(&self) {
        let is_ready = |plugin: &&Arc<Plugin>| {
            !plugin.is_unwanted() && plugin.status().waiting && self.missing_dependency(plugin).is_none()
        };
        while let Some(ready) = self.plugin_where(is_ready) {
            ready.status().waiting = false;
            self.restart(&ready).unwrap_or_else(|cause| self.report_failed_update(&ready, &cause));
        }
    }

    /// Stops the plugins whose dependencies have gone.
    pub(crate) fn stop_dependents(&self) {
        let orphaned = |plugin: &Arc<Plugin>| Some((plugin.clone(), self.missing_dependency(plugin)?));
        let next = || self.plugins().iter().filter(|plugin| plugin.is_running()).find_map(orphaned);
        while let Some((orphan, missing)) = next() {
            self.suspend(&orphan, &missing);
        }
        self.plugins_changed();
    }

    /// Stops a plugin, after those that depend on it.
    pub(crate) fn retire(&self, plugin: &Arc<Plugin>, cause: String) {
        while let Some(dependent) = self.plugin_where(|other| depends(other, plugin)) {
            self.suspend(&dependent, &plugin.id);
        }
        self.shut_down(plugin, cause);
    }

    /// Stops a plugin until `missing` is back.
    fn suspend(&self, plugin: &Arc<Plugin>, missing: &str) {
        let cause = format!("it needs the plugin {missing}, which is not loaded");
        self.console.write(Level::Warning, format!("{} has been unloaded: {cause}", plugin.id));
        plugin.status().waiting = true;
        self.retire(plugin, cause);
    }

    /// A plugin and all that run on top of it.
    fn with_dependents(&self, plugin: &Arc<Plugin>) -> Vec<Arc<Plugin>> {
        let mut found = vec![plugin.clone()];
        while let Some(next) = self.plugin_where(|other| {
            found.iter().any(|one| depends(other, one)) && !found.iter().any(|one| Arc::ptr_eq(one, other))
        }) {
            found.push(next);
        }
        found
    }

    fn missing_dependency(&self, plugin: &Plugin) -> Option<String> {
        let is_missing =
            |id: &&maquette_model::Text| self.plugin_where(|other| other.id == **id && other.is_running()).is_none();
        plugin.dependencies().iter().find(is_missing).map(ToString::to_string)
    }

    fn plugin_where(&self, wanted: impl Fn(&&Arc<Plugin>) -> bool) -> Option<Arc<Plugin>> {
        self.plugins().iter().find(wanted).cloned()
    }

    /// Gives a plugin its last calls, and stops it.
    pub(crate) fn shut_down(&self, plugin: &Arc<Plugin>, cause: String) {
        // A save in the background may be inside one of its formats.
        self.wait_for_save();
        self.close_caches();
        let stops = self.registry.borrow().stops.clone();
        self.run_stops(plugin, &stops);
        plugin.stop(cause);
    }

    pub(crate) fn run_stops(&self, plugin: &Arc<Plugin>, stops: &[Hook<MqCallback>]) {
        self.end_tasks_of(plugin);
        for stop in stops.iter().filter(|stop| Arc::ptr_eq(&stop.plugin, plugin) && plugin.is_running()) {
            // It may free what a loader or a format is still using.
            plugin.close_to_threads();
            // SAFETY: the callback is the plugin's, and lasts as long as it runs.
            self.console.report(unsafe { Call::reading(self, plugin).run(stop.abi) });
        }
    }

    /// Drops what stopped plugins added, and has the scene brought into line at the next tick.
    pub(crate) fn plugins_changed(&self) {
        let owner = self.gesture_owner.borrow_mut().take_if(|(_, plugin)| !plugin.is_running());
        if let Some((gesture, _)) = owner {
            self.end_gesture(gesture, false);
        }
        self.registry.borrow_mut().retain(Plugin::is_running);
        self.running.set(self.count_running());
        self.plugin_revision.set(self.plugin_revision.get() + 1);
    }

    pub(crate) fn add_plugin_commands(&self) {
        let log = |host: &Host, arguments: &Value| {
            let channel = Arguments::of(arguments).text("channel")?.and_then(channel_named);
            let channel = channel.ok_or_else(|| Error::refused("`channel` must be console, file or off"))?;
            host.set_log_channel(&*named(host, arguments)?, channel)
        };
        let commands = [
            Command::new("plugin.load", "Load a plugin", |host, arguments| host.load_plugin(&named(host, arguments)?))
                .taking(&["id"]),
            Command::new("plugin.reload", "Reload a plugin", |host, arguments| {
                host.load_plugin(&named(host, arguments)?)
            })
            .taking(&["id"]),
            Command::new("plugin.unload", "Unload a plugin", |host, arguments| {
                host.unload_plugin(&named(host, arguments)?)
            })
            .taking(&["id"]),
            Command::new("plugin.log", "Choose a plugin's log channel", log).taking(&["id", "channel"]),
        ];
        commands.into_iter().for_each(|command| self.add_command(command.needing_arguments()));
    }
}

/// Whether both run, and one needs the other. Running plugins never form a cycle.
pub(crate) fn depends(dependent: &Plugin, on: &Plugin) -> bool {
    dependent.is_running() && on.is_running() && dependent.dependencies().iter().any(|id| on.id == *id)
}

fn channel_named(name: &str) -> Option<LogChannel> {
    LogChannel::ALL.into_iter().find_map(|(channel, known)| (known == name).then_some(channel))
}

/// The plugin that the argument `id` names. Of several, the one that is running.
fn named(host: &Host, arguments: &Value) -> Result<Arc<Plugin>> {
    let id = Arguments::of(arguments).required_text("id")?;
    let found =
        host.plugins().iter().filter(|plugin| plugin.id == id).min_by_key(|plugin| !plugin.is_running()).cloned();
    found.ok_or_else(|| Error::refused(format!("there is no plugin {id:?}")))
}
