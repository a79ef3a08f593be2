//! Starting plugins, each after those that it depends on. One that cannot start is reported, and the rest go on.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use super::Library;
use super::copies::{Copies, LibraryCopy};
use super::crash::{self, Note};
use super::registry::Registry;
use crate::call::Call;
use crate::watch::{Stamp, Watcher};

use super::library;
use crate::{Host, Level, Plugin, Result, Source, paths};

impl Host {
    pub(crate) fn start_plugins(&self) -> Result {
        if self.options.live {
            self.console.report(crash::take_notes(&self.options.folders.crashes));
            self.watcher.replace(self.console.report(Watcher::new(self.console.clone())));
            let copies = Copies::new(&self.options.folders.libraries)
                .or_else(|_| Copies::new(&std::env::temp_dir().join("maquette-libraries")));
            let without =
                |error| format!("plugins cannot be reloaded, because their libraries cannot be copied: {error}");
            self.copies.replace(self.console.report(copies.map_err(without)));
        }
        self.add_libraries(self.trusted_libraries()?, false, false);
        Ok(())
    }

    /// The libraries that need no project. Those that the user names come first, and so replace ours of the same id.
    pub(crate) fn trusted_libraries(&self) -> Result<Vec<Source>> {
        let mut libraries =
            self.options.libraries.iter().map(|path| paths::locate(path)).collect::<Result<Vec<_>>>()?;
        let own = self
            .options
            .program_folder
            .iter()
            .flat_map(|folder| [(folder.clone(), true), (folder.join("plugins"), false)]);
        let named = self.options.plugin_folders.iter().map(|folder| (folder.clone(), false));
        for (folder, by_name) in named.chain(own.filter(|(folder, _)| folder.is_dir())) {
            self.watch_folder(&std::path::absolute(&folder).unwrap_or_else(|_| folder.clone()));
            libraries.extend(library::find(&folder, by_name)?);
        }
        let linked = self.options.linked.iter().filter(|linked| linked.loads_unasked()).copied();
        Ok(libraries.into_iter().map(Source::File).chain(linked.map(Source::Linked)).collect())
    }

    /// Lists and starts those of `libraries` that are not listed yet. `fresh` ones may still be being written.
    pub(crate) fn add_libraries(&self, libraries: Vec<Source>, of_project: bool, fresh: bool) {
        let mut listed: Vec<Source> = self.plugins().iter().map(|plugin| plugin.source().real()).collect();
        let mut waiting: Vec<Arc<Plugin>> = Vec::new();
        for source in libraries {
            let real = source.real();
            if listed.contains(&real) {
                continue;
            }
            listed.push(real);
            let (plugin, opened) = self.open_library(&source, of_project, fresh);
            let twin = self.plugins().iter().find(|other| other.id == plugin.id && other.is_running()).cloned();
            match (opened, twin, self.reason_to_leave_out(&plugin.id)) {
                (.., Some(reason)) => {
                    plugin.status().unwanted = true;
                    plugin.stop(reason.into());
                }
                (Err(cause), ..) => self.refuse(&plugin, cause),
                (_, Some(twin), _) => self.refuse(&plugin, format!("{} has the same id", twin.source())),
                (Ok(()), None, None) => waiting.push(plugin.clone()),
            }
            self.plugins.borrow_mut().push(plugin);
        }
        let waits = |plugin: &Plugin, waiting: &[Arc<Plugin>]| {
            plugin.dependencies().iter().any(|id| waiting.iter().any(|one| one.id == *id))
        };
        while let Some(ready) = waiting.iter().position(|plugin| !waits(plugin, &waiting)) {
            let plugin = waiting.remove(ready);
            if let Err(cause) = self.start(&plugin, None) {
                self.refuse(&plugin, cause);
            }
        }
        let stuck = waiting.iter().map(|plugin| plugin.id.as_str()).collect::<Vec<_>>().join(", ");
        for plugin in &waiting {
            plugin.status().waiting = true;
            self.refuse(plugin, format!("there is a cycle among the dependencies of {stuck}"));
        }
        self.start_waiting_plugins();
    }

    /// A plugin that has not been started, and whether it can be.
    pub(crate) fn open_library(
        &self,
        source: &Source,
        of_project: bool,
        fresh: bool,
    ) -> (Arc<Plugin>, Result<(), String>) {
        self.watch_library(source);
        let (stamp, mut id, mut copy) = (source.stamp(), source.name(), None);
        let note = Note::new(&self.options.folders.crashes, source, stamp, &id);
        let crashed = note.crashed().filter(|_| self.options.live);
        let untold_crash = crashed.is_some();
        let opened = match (crashed, source) {
            (Some(crashed), _) => {
                id = crashed;
                Err(format!(
                    "{id} crashed the editor, and is left out until it is rebuilt or loaded from the options page"
                ))
            }
            // SAFETY: the entry point is one that a library would export, so the ABI promises its descriptor.
            (None, Source::Linked(linked)) => unsafe { maquette_library::describe((linked.entry)()) },
            (None, Source::File(path)) => self.copy_to_run(path, stamp, fresh).and_then(|made| {
                copy = made.map(Arc::new);
                note.blame(|| library::open(copy.as_ref().map_or(path, |copy| &copy.0)))
            }),
        };
        let id = opened.as_ref().map_or(id, |descriptor| descriptor.id.clone());
        let library =
            Library { source: source.clone(), of_project, stamp, descriptor: opened.clone().ok(), _copy: copy };
        let plugin = self.new_plugin(id, library);
        plugin.status().untold_crash = untold_crash;
        (plugin, opened.map(drop))
    }

    pub(crate) fn new_plugin(&self, id: String, library: Library) -> Arc<Plugin> {
        let plugin = Plugin::new(id, library, &self.options.folders, self.console.clone());
        plugin.status().log = self.stored_log_channel(&plugin.id);
        Arc::new(plugin)
    }

    /// Watches a library's folder and, if it is a link to where it is built, that folder too.
    pub(crate) fn watch_library(&self, source: &Source) {
        let Some(path) = source.path() else { return };
        let target = path.is_symlink().then(|| dunce::canonicalize(path).ok()).flatten();
        path.parent()
            .into_iter()
            .chain(target.as_deref().and_then(Path::parent))
            .for_each(|one| self.watch_folder(one));
    }

    fn copy_to_run(&self, path: &Path, stamp: Stamp, fresh: bool) -> Result<Option<LibraryCopy>, String> {
        let mut copies = self.copies.borrow_mut();
        let Some(copies) = copies.as_mut() else { return Ok(None) };
        let copy = match copies.add(path) {
            // On a full disk the editor must still start, to open and recover work. Only reloading needs the copy.
            Err(_) if !fresh => return Ok(None),
            copy => copy.map_err(|error| format!("it cannot be read and copied: {error}"))?,
        };
        if let Some(program) = self.options.prober.as_ref().filter(|_| fresh) {
            library::try_in_child(program, &copy.0)?;
        }
        // The change will be noticed, and the library tried again.
        if Stamp::of(path) != stamp {
            return Err("it is still being written".into());
        }
        Ok(Some(copy))
    }

    /// Starts a plugin, and puts what it adds in place of what `old` added. If it fails, nothing changes.
    pub(crate) fn start(&self, plugin: &Arc<Plugin>, old: Option<&Arc<Plugin>>) -> Result<(), String> {
        let runs = |id: &str| self.plugins().iter().any(|other| other.id == id && other.is_running());
        if let Some(missing) = plugin.dependencies().iter().find(|id| !runs(id)) {
            plugin.status().waiting = true;
            return Err(format!("it needs the plugin {missing}, which is not loaded"));
        }
        let added = self.run_start(plugin)?;
        let mut registry = self.registry.borrow().clone();
        let stops = added.stops.clone();
        let is_old = |owner: &Plugin| old.is_some_and(|old| std::ptr::eq(owner, &**old));
        registry.retain(Plugin::is_running);
        registry.absorb(added, is_old).inspect_err(|_| self.run_stops(plugin, &stops))?;
        old.inspect(|old| self.shut_down(old, "it has been reloaded".into()));
        self.registry.replace(registry);
        self.plugins_changed();
        Ok(())
    }

    fn run_start(&self, plugin: &Arc<Plugin>) -> Result<Registry, String> {
        let start = plugin.library.descriptor.as_ref().ok_or("its library is not open")?.start;
        let added = RefCell::new(Registry::default());
        // SAFETY: the context outlasts the call.
        let started = Call::reading(self, plugin).within(&added).invoke(|ctx| unsafe { start(ctx) });
        started.map_err(|error| plugin.stopped().map_or_else(|| error.to_string(), String::from))?;
        Ok(added.into_inner())
    }

    pub(crate) fn refuse(&self, plugin: &Plugin, cause: String) {
        let message = format!("{}: the plugin was not loaded: {cause}", plugin.source());
        // The window is about to ask about an untrusted project, so there it is no cause for alarm.
        let will_ask = plugin.awaits_trust() && self.options.ui_table.is_some();
        self.console.write(if will_ask { Level::Info } else { Level::Warning }, message);
        plugin.stop(cause);
    }
}

/// Opens a library and starts its plugin in a host of its own, as a test of whether that crashes.
pub fn probe(path: &Path) -> Result {
    let home = tempfile::tempdir().map_err(|error| crate::Error::file(path, error))?;
    let options =
        crate::Options { program_folder: None, folders: crate::Folders::under(home.path()), ..crate::Options::usual() };
    let host = Host::new(&options)?;
    let (plugin, opened) = host.open_library(&Source::File(path.into()), false, false);
    opened.and_then(|()| host.run_start(&plugin)).map(drop).map_err(|cause| crate::Error::file(path, cause))
}
