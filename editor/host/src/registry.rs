//! Everything that running plugins have added.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use maquette_abi::{MqCallback, MqListener, MqPlace, MqPropertyEditor, MqTool};
use maquette_model::{Key, Property, Text};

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

type Types = IndexMap<Key, Rc<ObjectType>, foldhash::fast::RandomState>;

#[derive(Default, Clone)]
pub(crate) struct Registry {
    pub types: Types,
    pub components: Types,
    pub commands: IndexMap<Text, Rc<Command>>,
    pub windows: Vec<Rc<Window>>,
    pub formats: Vec<Arc<Format>>,
    pub loaders: Vec<Arc<Loader>>,
    pub tools: Vec<Hook<MqTool>>,
    pub editors: Vec<Hook<MqPropertyEditor>>,
    pub settings: Vec<Hook<Property>>,
    pub checks: Vec<Hook<MqCallback>>,
    pub listeners: Vec<Hook<MqListener>>,
    pub stops: Vec<Hook<MqCallback>>,
}

impl Registry {
    /// Takes in all that one plugin added, or none of it if any id is taken.
    pub(crate) fn absorb(&mut self, added: Self) -> Result<(), String> {
        let mut taken: foldhash::HashSet<(&str, &str)> = self.ids().map(|(sort, id, _)| (sort, id)).collect();
        if let Some((sort, id, _)) = added.ids().find(|&(sort, id, _)| !taken.insert((sort, id))) {
            return Err(format!("there is already a {} with the id {id:?}", sort.to_lowercase()));
        }
        self.types.extend(added.types);
        self.components.extend(added.components);
        self.commands.extend(added.commands);
        self.windows.extend(added.windows);
        self.formats.extend(added.formats);
        self.loaders.extend(added.loaders);
        self.tools.extend(added.tools);
        self.editors.extend(added.editors);
        self.settings.extend(added.settings);
        self.checks.extend(added.checks);
        self.listeners.extend(added.listeners);
        self.stops.extend(added.stops);
        Ok(())
    }

    /// Keeps the editor's own commands, and what the plugins that `keep` says yes to have added.
    pub(crate) fn retain(&mut self, keep: impl Fn(&Plugin) -> bool) {
        self.types.retain(|_, one| keep(&one.plugin));
        self.components.retain(|_, one| keep(&one.plugin));
        self.commands.retain(|_, one| one.plugin.as_deref().is_none_or(&keep));
        self.windows.retain(|one| keep(&one.plugin));
        self.formats.retain(|one| keep(&one.plugin));
        self.loaders.retain(|one| keep(&one.plugin));
        self.tools.retain(|one| keep(&one.plugin));
        self.editors.retain(|one| keep(&one.plugin));
        self.settings.retain(|one| keep(&one.plugin));
        self.checks.retain(|one| keep(&one.plugin));
        self.listeners.retain(|one| keep(&one.plugin));
        self.stops.retain(|one| keep(&one.plugin));
    }

    /// A line for each sort of thing that a plugin added.
    pub(crate) fn summary(&self, plugin: &Plugin) -> Vec<String> {
        let own: Vec<_> =
            self.ids().filter(|(.., owner)| owner.is_some_and(|owner| std::ptr::eq(&**owner, plugin))).collect();
        let line = |same: &[(&str, &str, _)]| {
            format!("{}s: {}", same[0].0, same.iter().map(|one| one.1).collect::<Vec<_>>().join(", "))
        };
        let listens = self.listeners.iter().any(|one| std::ptr::eq(&*one.plugin, plugin));
        own.chunk_by(|a, b| a.0 == b.0).map(line).chain(listens.then(|| "Listens for changes".into())).collect()
    }

    /// The sort, the id and the owner of everything that has an id.
    fn ids(&self) -> impl Iterator<Item = (&'static str, &str, Option<&Arc<Plugin>>)> {
        fn hooks<'a, T>(
            sort: &'static str,
            hooks: &'a [Hook<T>],
        ) -> impl Iterator<Item = (&'static str, &'a str, Option<&'a Arc<Plugin>>)> {
            hooks.iter().map(move |one| (sort, one.id.as_str(), Some(&one.plugin)))
        }
        (self.types.values().map(|one| ("Type", one.id.as_str(), Some(&one.plugin))))
            .chain(self.components.values().map(|one| ("Component", one.id.as_str(), Some(&one.plugin))))
            .chain(self.windows.iter().map(|one| ("Window", one.id.as_str(), Some(&one.plugin))))
            .chain(self.formats.iter().map(|one| ("Format", one.id.as_str(), Some(&one.plugin))))
            .chain(self.loaders.iter().map(|one| ("Loader", one.id.as_str(), Some(&one.plugin))))
            .chain(hooks("Tool", &self.tools))
            .chain(hooks("Property editor", &self.editors))
            .chain(hooks("Setting", &self.settings))
            .chain(hooks("Check", &self.checks))
            .chain(self.commands.values().map(|one| ("Command", one.id.as_str(), one.plugin.as_ref())))
    }
}
