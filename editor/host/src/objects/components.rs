//! Components: adding them to objects, removing them, and keeping them up to date with their plugins.

use std::collections::BTreeMap;
use std::rc::Rc;

use maquette_model::{Id, Key, Record, Space, Value, World, component};

use crate::plain_json::convert;
use crate::{Command, Error, Host, Level, ObjectType, Problem, Result};

impl Host {
    /// Every component that a running plugin declares.
    pub fn components(&self) -> Vec<Rc<ObjectType>> {
        self.registry.borrow().components.values().cloned().collect()
    }

    /// The running component with this id, if it is at this version.
    pub(crate) fn component(&self, id: &str, version: Option<u32>) -> Option<Rc<ObjectType>> {
        let found = self.registry.borrow().components.get(&Key::existing(id)?).cloned();
        found.filter(|one| one.plugin.is_running() && version.is_none_or(|version| version == one.version))
    }

    /// Those of a record's components that a running plugin understands.
    pub fn components_of<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = Rc<ObjectType>> + 'a {
        component::of(record).filter_map(|(id, version)| self.component(id, Some(version)))
    }

    /// A record's type and then its components, as far as running plugins understand them.
    pub(crate) fn owners_of<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = Rc<ObjectType>> + 'a {
        self.type_of(record).into_iter().chain(self.components_of(record))
    }

    /// The component that declares this property of a record, or else the record's type.
    pub(crate) fn owner_of(&self, record: &Record, name: &str) -> Option<Rc<ObjectType>> {
        self.components_of(record).find(|one| one.property(name).is_some()).or_else(|| self.type_of(record))
    }

    /// Adds a component with its defaults, unless the object has it.
    pub(crate) fn add_component(&self, id: Id, component_id: &str) -> Result {
        let added = self.component(component_id, None);
        let added =
            added.ok_or_else(|| Error::refused(format!("no loaded plugin has the component {component_id:?}")))?;
        if component::of(self.document().world().require(id)?).any(|(present, _)| present == component_id) {
            return Ok(());
        }
        self.complete(id, &added)
    }

    /// Removes a component and its values, whether or not its plugin is running.
    pub(crate) fn remove_component(&self, id: Id, component_id: &str) -> Result {
        let marker = component::marker(component_id);
        if self.document().world().prefab_value(id, &marker).is_some() {
            return Err(Error::refused(format!("{component_id} comes from the prefab. Edit the prefab to remove it")));
        }
        let members = self.members(id, component_id)?.into_iter().map(|(name, _)| name);
        let mut names = members.chain([marker.as_str().into()]);
        Ok(self.edit(|document| names.try_for_each(|name| document.store(id, name, None)))?)
    }

    /// Each of a record's components that has a new id, a new version or new members, with its id and version now.
    pub(crate) fn outdated_components(&self, record: &Record) -> Vec<(&'static str, u32, Rc<ObjectType>)> {
        let outdated = |(id, version): (&'static str, u32)| {
            let renamed = || self.components().into_iter().find(|one| one.former_ids.iter().any(|former| former == id));
            let now = self.component(id, None).or_else(renamed).filter(|now| now.version >= version)?;
            let is_stale = now.id.as_str() != id || now.version > version || !unsettled(record, &now).is_empty();
            is_stale.then_some((id, version, now))
        };
        component::of(record).filter_map(outdated).collect()
    }

    /// Brings an object's components up to date, each as a whole or not at all.
    pub(crate) fn migrate_components(&self, id: Id) -> Result {
        let outdated = self.document().world().record(id).map(|record| self.outdated_components(record));
        outdated.into_iter().flatten().try_for_each(|(old_id, version, now)| {
            self.transact("Migrate", || {
                let members = self.members(id, old_id)?;
                self.remove_component(id, old_id)?;
                for (name, value) in members {
                    let name = component::member(&now.id, &name[old_id.len() + 1..]);
                    self.edit(|document| document.store(id, name.as_str().into(), Some(value)))?;
                }
                self.complete(id, &now)?;
                if version < now.version {
                    now.migrate(self, id, version)?;
                }
                self.complete(id, &now)
            })
        })
    }

    /// One problem for each component and version that no running plugin understands.
    pub(crate) fn unknown_components(&self, world: &World) -> Vec<Problem> {
        let mut unknown: BTreeMap<(&str, u32), (Id, usize)> = BTreeMap::new();
        for record in world.records() {
            for kind in component::of(record).filter(|&(id, version)| self.component(id, Some(version)).is_none()) {
                unknown.entry(kind).or_insert((record.id, 0)).1 += 1;
            }
        }
        let problem = |((id, version), (first, count)): ((&str, u32), (Id, usize))| {
            let cause = match self.component(id, None) {
                Some(now) => {
                    format!("the component {id} was saved at version {version}, and its plugin has {}", now.version)
                }
                None => format!("unknown component {id}: no loaded plugin has it"),
            };
            let objects = if count == 1 { "1 object has".into() } else { format!("{count} objects have") };
            let message = format!("{cause}. {objects} it, and its values will be saved unchanged");
            Problem::new(Level::Warning, Some(first), "component", message)
        };
        unknown.into_iter().map(problem).collect()
    }

    fn members(&self, id: Id, component_id: &str) -> Result<Vec<(Key, Value)>> {
        let document = self.document();
        let is_member = |name: &Key| component::split(name).is_some_and(|(owner, _)| owner == component_id);
        let members = document.world().require(id)?.properties.iter().filter(|(name, _)| is_member(name));
        Ok(members.map(|(name, value)| (name, value.clone())).collect())
    }

    /// Stores the marker, and every member that is missing or was written loosely.
    fn complete(&self, id: Id, now: &ObjectType) -> Result {
        let mut values = unsettled(self.document().world().require(id)?, now);
        values.push((component::marker(&now.id).as_str().into(), i64::from(now.version).into()));
        Ok(self
            .edit(|document| values.into_iter().try_for_each(|(name, value)| document.store(id, name, Some(value))))?)
    }
}

fn unsettled(record: &Record, component: &ObjectType) -> Vec<(Key, Value)> {
    let settle = |property: &maquette_model::Property| match record.properties.get(&property.name) {
        None => Some((property.name, property.default.clone())),
        Some(value) if value.kind() == property.default.kind() => None,
        Some(value) => Some((property.name, convert(value, property.default.kind())?)),
    };
    component.properties.iter().filter(|property| !property.computed).filter_map(settle).collect()
}

/// The command that adds a component to the selection.
pub(crate) fn add_component_command(added: &ObjectType) -> Command {
    let (marker, step) = (component::marker(&added.id), format!("Add {}", added.label));
    let add = move |host: &Host, _: &Value| {
        host.transact(&step, || host.set(&host.selection(), &marker, Some(true.into()), Space::Local))
    };
    let command = Command::new(&format!("component.add.{}", added.id), &added.label, add).owned_by(&added.plugin);
    let menu = if added.hidden { "" } else { "Edit/Add component" };
    let command = command.listed(menu, &added.plugin.id, &added.icon, "").with_help(&added.help);
    command.needing("a selection").enabled_if(|host| !host.document().selection().is_empty())
}
