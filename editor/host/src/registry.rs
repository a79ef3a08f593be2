//! Everything that running plugins have added.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use maquette_abi::{MqCallback, MqListener, MqPlace, MqTool};
use maquette_model::{Key, Text};

use crate::assets::Loader;
use crate::{Command, Format, ObjectType, Plugin};

/// A plugin's tool window.
pub struct Window {
    /// Whose it is.
    pub plugin: Arc<Plugin>,
    /// Unique among windows.
    pub id: Text,
    /// On its tab.
    pub title: Text,
    /// The name of a Phosphor icon.
    pub icon: Text,
    /// Where it goes in the default layout.
    pub place: MqPlace,
    /// Whether it is left out of the default layout.
    pub closed: bool,
    /// Whether it comes to the front when there are merge conflicts.
    pub shows_conflicts: bool,
    /// Draws it. Valid while the plugin runs.
    pub draw: MqCallback,
}

/// A function of a plugin's, and little else.
#[derive(Clone)]
pub(crate) struct Hook<T> {
    pub plugin: Arc<Plugin>,
    pub id: Text,
    pub abi: T,
}

#[derive(Default)]
pub(crate) struct Registry {
    pub types: IndexMap<Key, Rc<ObjectType>, foldhash::fast::RandomState>,
    pub commands: IndexMap<Text, Rc<Command>>,
    pub windows: Vec<Rc<Window>>,
    pub formats: Vec<Arc<Format>>,
    pub loaders: Vec<Arc<Loader>>,
    pub tools: Vec<Hook<MqTool>>,
    pub listeners: Vec<Hook<MqListener>>,
    pub checks: Vec<Hook<MqCallback>>,
}

impl Registry {
    /// Takes in all that one plugin added, or none of it if any id is taken.
    pub(crate) fn absorb(&mut self, added: Self) -> Result<(), String> {
        let taken: foldhash::HashSet<(&str, &str)> = self.ids().collect();
        let mut own = foldhash::HashSet::default();
        if let Some((what, id)) = added.ids().find(|id| taken.contains(id) || !own.insert(*id)) {
            return Err(format!("there is already a {what} with the id {id:?}"));
        }
        self.types.extend(added.types);
        self.commands.extend(added.commands);
        self.windows.extend(added.windows);
        self.formats.extend(added.formats);
        self.loaders.extend(added.loaders);
        self.tools.extend(added.tools);
        self.listeners.extend(added.listeners);
        self.checks.extend(added.checks);
        Ok(())
    }

    /// Drops what stopped plugins added.
    pub(crate) fn sweep(&mut self) {
        self.types.retain(|_, one| one.plugin.is_running());
        self.commands.retain(|_, one| one.plugin.as_ref().is_none_or(|plugin| plugin.is_running()));
        self.windows.retain(|one| one.plugin.is_running());
        self.formats.retain(|one| one.plugin.is_running());
        self.loaders.retain(|one| one.plugin.is_running());
        self.tools.retain(|one| one.plugin.is_running());
        self.listeners.retain(|one| one.plugin.is_running());
        self.checks.retain(|one| one.plugin.is_running());
    }

    fn ids(&self) -> impl Iterator<Item = (&'static str, &str)> {
        (self.types.keys().map(|id| ("type", id.as_str())))
            .chain(self.commands.keys().map(|id| ("command", id.as_str())))
            .chain(self.windows.iter().map(|one| ("window", one.id.as_str())))
            .chain(self.formats.iter().map(|one| ("format", one.id.as_str())))
            .chain(self.loaders.iter().map(|one| ("loader", one.id.as_str())))
            .chain(self.tools.iter().map(|one| ("tool", one.id.as_str())))
            .chain(self.checks.iter().map(|one| ("check", one.id.as_str())))
    }
}
