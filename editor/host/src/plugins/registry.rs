//! Everything that running plugins have added.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use maquette_abi::{MqCallback, MqListener, MqPlace, MqPropertyEditor, MqTool};
use maquette_model::{Key, Property, Text};

use crate::assets::Loader;
use crate::{Command, Error, Format, ObjectType, Plugin, Result};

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
    /// Whether it is the front tab of its place there.
    pub in_front: bool,
    /// The [`occasions`](maquette_model::occasions) on which it comes to the front.
    pub occasions: Vec<Text>,
    /// Draws it. Valid while the plugin runs.
    pub draw: MqCallback,
}

impl Window {
    /// Whether it has asked to come to the front on this occasion.
    pub fn is_raised_on(&self, occasion: &str) -> bool {
        self.occasions.iter().any(|one| one == occasion)
    }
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
    pub systems: Vec<Hook<maquette_abi::MqSystem>>,
    pub listeners: Vec<Hook<MqListener>>,
    pub stops: Vec<Hook<MqCallback>>,
    pub nodes: Vec<Hook<maquette_pack::NodeType>>,
}

impl Registry {
    /// Takes in all that one plugin added, or none of it if any id is taken. It goes in the place of what the plugin
    /// that `is_old` added, so that a reload changes neither the menus' order nor who has the first say.
    pub(crate) fn absorb(&mut self, mut added: Self, is_old: impl Fn(&Plugin) -> bool) -> Result<(), String> {
        crate::commands::create_menu::group(&mut added);
        let staying = self.ids().filter(|(.., owner)| !owner.is_some_and(|owner| is_old(owner)));
        let mut taken: foldhash::HashMap<_, _> = staying.map(|(sort, id, owner)| ((sort, id), owner)).collect();
        for (sort, id, owner) in added.ids() {
            if let Some(other) = taken.insert((sort, id), owner) {
                let (sort, other) = (sort.to_lowercase(), other.map_or("the editor", |other| &other.id));
                return Err(format!("there is already a {sort} with the id {id:?}, from {other}"));
            }
        }
        swap_in(&mut self.types, added.types, |(_, one)| is_old(&one.plugin));
        swap_in(&mut self.components, added.components, |(_, one)| is_old(&one.plugin));
        swap_in(&mut self.commands, added.commands, |(_, one)| one.plugin.as_deref().is_some_and(&is_old));
        swap_in(&mut self.windows, added.windows, |one| is_old(&one.plugin));
        swap_in(&mut self.formats, added.formats, |one| is_old(&one.plugin));
        swap_in(&mut self.loaders, added.loaders, |one| is_old(&one.plugin));
        swap_in(&mut self.tools, added.tools, |one| is_old(&one.plugin));
        swap_in(&mut self.editors, added.editors, |one| is_old(&one.plugin));
        swap_in(&mut self.settings, added.settings, |one| is_old(&one.plugin));
        swap_in(&mut self.systems, added.systems, |one| is_old(&one.plugin));
        swap_in(&mut self.checks, added.checks, |one| is_old(&one.plugin));
        swap_in(&mut self.listeners, added.listeners, |one| is_old(&one.plugin));
        swap_in(&mut self.stops, added.stops, |one| is_old(&one.plugin));
        swap_in(&mut self.nodes, added.nodes, |one| is_old(&one.plugin));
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
        self.systems.retain(|one| keep(&one.plugin));
        self.checks.retain(|one| keep(&one.plugin));
        self.listeners.retain(|one| keep(&one.plugin));
        self.stops.retain(|one| keep(&one.plugin));
        self.nodes.retain(|one| keep(&one.plugin));
    }

    /// A line for each sort of thing that a plugin added.
    pub(crate) fn summary(&self, plugin: &Plugin) -> Vec<String> {
        let own = self.ids_of(plugin);
        let line = |same: &[(&str, &str)]| {
            format!("{}s: {}", same[0].0, same.iter().map(|one| one.1).collect::<Vec<_>>().join(", "))
        };
        let listens = self.listeners.iter().any(|one| std::ptr::eq(&*one.plugin, plugin));
        own.chunk_by(|a, b| a.0 == b.0).map(line).chain(listens.then(|| "Listens for changes".into())).collect()
    }

    /// The sort and the id of everything that a plugin added.
    pub(crate) fn ids_of(&self, plugin: &Plugin) -> Vec<(&'static str, &str)> {
        let own = self.ids().filter(|(.., owner)| owner.is_some_and(|owner| std::ptr::eq(&**owner, plugin)));
        own.map(|(sort, id, _)| (sort, id)).collect()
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
            .chain(hooks("System", &self.systems))
            .chain(hooks("Check", &self.checks))
            .chain(self.commands.values().map(|one| ("Command", one.id.as_str(), one.plugin.as_ref())))
    }
}

/// Adds a type or a component to those that one plugin is registering.
pub(crate) fn add_once(types: &mut Types, added: ObjectType) -> Result {
    let id = added.id;
    types.insert(id, Rc::new(added)).map_or(Ok(()), |_| Err(Error::refused(format!("it adds {id:?} twice"))))
}

/// Puts `added` where the first old item was, or else last, and drops the old items.
fn swap_in<T, L: Default + IntoIterator<Item = T> + Extend<T>>(list: &mut L, added: L, is_old: impl Fn(&T) -> bool) {
    let mut items = std::mem::take(list).into_iter();
    list.extend(items.by_ref().take_while(|item| !is_old(item)));
    list.extend(added);
    list.extend(items.filter(|item| !is_old(item)));
}
