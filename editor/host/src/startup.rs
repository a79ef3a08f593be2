//! Starting plugins, each after those that it depends on. One that cannot start is reported, and the rest go on.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use crate::call::Call;
use crate::library::{self, Descriptor};
use crate::registry::Registry;
use crate::{Host, Level, Options, Plugin, Result, paths};

const LEFT_OUT: &str = "it was left out with --without-plugin";

impl Host {
    pub(crate) fn start_plugins(&self, options: &Options) -> Result {
        let mut waiting: Vec<(Arc<Plugin>, Descriptor)> = Vec::new();
        for path in libraries(options)? {
            let opened = library::open(&path);
            let (id, version) = match &opened {
                Ok(descriptor) => (descriptor.id.clone(), descriptor.version.clone()),
                Err(_) => (paths::file_name(&path), String::new()),
            };
            let plugin = Arc::new(Plugin::new(id, version, Some(path), self.console.clone()));
            let twin =
                waiting.iter().find(|(other, _)| other.id == plugin.id).and_then(|(other, _)| other.path.clone());
            match (opened, twin) {
                _ if options.without.contains(&plugin.id) => plugin.stop(LEFT_OUT.into()),
                (Err(cause), _) => self.refuse(&plugin, cause),
                (_, Some(twin)) => self.refuse(&plugin, format!("{} has the same id", twin.display())),
                (Ok(descriptor), None) => waiting.push((plugin.clone(), descriptor)),
            }
            self.plugins.borrow_mut().push(plugin);
        }
        for id in options.without.iter().filter(|&id| !self.plugins().iter().any(|plugin| plugin.id == *id)) {
            self.console.write(Level::Warning, format!("there is no plugin {id:?} to leave out"));
        }
        let is_waiting = |waiting: &[(Arc<Plugin>, Descriptor)], id: &str| waiting.iter().any(|(one, _)| one.id == id);
        while let Some(ready) =
            waiting.iter().position(|(_, one)| !one.dependencies.iter().any(|id| is_waiting(&waiting, id)))
        {
            let (plugin, descriptor) = waiting.remove(ready);
            if let Err(cause) = self.start(&plugin, &descriptor) {
                self.refuse(&plugin, cause);
            }
        }
        let stuck = waiting.iter().map(|(plugin, _)| plugin.id.as_str()).collect::<Vec<_>>().join(", ");
        for (plugin, _) in &waiting {
            self.refuse(plugin, format!("there is a cycle among the dependencies of {stuck}"));
        }
        Ok(())
    }

    fn start(&self, plugin: &Arc<Plugin>, descriptor: &Descriptor) -> Result<(), String> {
        let runs = |id: &str| self.plugins().iter().any(|other| other.id == id && other.is_running());
        if let Some(missing) = descriptor.dependencies.iter().find(|id| !runs(id)) {
            return Err(format!("it needs the plugin {missing}, which is not loaded"));
        }
        let added = RefCell::new(Registry::default());
        // SAFETY: the context outlasts the call.
        let started = Call::reading(self, plugin).within(&added).invoke(|ctx| unsafe { (descriptor.start)(ctx) });
        started.map_err(|error| plugin.stopped().map_or_else(|| error.to_string(), String::from))?;
        self.registry.borrow_mut().absorb(added.into_inner())
    }

    fn refuse(&self, plugin: &Plugin, cause: String) {
        let place = plugin.path.as_ref().map_or_else(|| plugin.id.clone(), |path| path.display().to_string());
        self.console.write(Level::Warning, format!("{place}: the plugin was not loaded: {cause}"));
        plugin.stop(cause);
    }
}

/// Folders that the user names come first, so that a plugin in one replaces ours of the same id.
fn libraries(options: &Options) -> Result<Vec<PathBuf>> {
    let mut libraries = Vec::new();
    for folder in &options.plugin_folders {
        libraries.extend(library::find(folder, false)?);
    }
    if let Some(folder) = &options.program_folder {
        libraries.extend(library::find(folder, true)?);
        if folder.join("plugins").is_dir() {
            libraries.extend(library::find(&folder.join("plugins"), false)?);
        }
    }
    let mut seen = foldhash::HashSet::default();
    libraries.retain(|path| seen.insert(dunce::canonicalize(path).unwrap_or_else(|_| path.clone())));
    Ok(libraries)
}
