//! The commands that make, apply, revert and unpack prefabs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use maquette_document::{Document, redirected, without_references};
use maquette_model::prefab::{self, Override, REMOVED};
use maquette_model::{Arguments, Id, IdSource, Op, Space, Text, Value, World, WorldBuilder, asset, names};

use crate::{Command, Error, Host, Level, Result, paths};

const MENU: &str = "Edit/Prefab";

impl Host {
    pub(crate) fn add_prefab_commands(&self) {
        let has_overrides = |host: &Host| {
            let document = host.document();
            let last = document.selection().last().copied();
            !document.overrides_of(last.as_slice()).is_empty()
        };
        let last_is = |test: fn(&Host, Id) -> bool| {
            move |host: &Host| host.document().selection().last().is_some_and(|&id| test(host, id))
        };
        let edit = |host: &Host, arguments: &Value| {
            host.edit_prefab(*subjects(host, arguments)?.last().ok_or_else(|| Error::refused("select a prefab first"))?)
        };
        let commands = [
            Command::new("prefab.make", "Make prefab", make)
                .taking(&["name", "path"])
                .naming()
                .listed(MENU, "make", "package", "Ctrl+Shift+G")
                .with_help("Saves the selection in the prefabs folder, and puts an instance in its place")
                .enabled_if(last_is(|host, id| !host.document().world().is_part(id)))
                .needing("a selection that is not inside an instance"),
            Command::new("prefab.edit", "Edit prefab in place", edit)
                .taking(&["id"])
                .listed(MENU, "edit", "pencil-simple", "Ctrl+E")
                .with_help("Opens the prefab in a tab, with this scene around it")
                .enabled_if(last_is(|host, id| host.nearest_instance(id).is_some()))
                .needing("a selected instance"),
            Command::new("prefab.finish", "Finish editing prefab", |host, _| host.finish_prefab())
                .listed(MENU, "edit", "check", "Ctrl+Shift+E")
                .with_help("Saves the prefab and goes back to the scene")
                .enabled_if(|host| host.files.borrow().context.is_some())
                .needing("a prefab that is being edited in place"),
            Command::new("prefab.apply", "Apply overrides to prefab", apply)
                .taking(&["id", "property", "override"])
                .listed(MENU, "overrides", "upload-simple", "")
                .with_help("Writes the selection's overrides into the prefab, for every instance")
                .enabled_if(has_overrides)
                .needing("a selected instance with overrides"),
            Command::new("prefab.revert", "Revert overrides", revert)
                .taking(&["id", "property", "override"])
                .listed(MENU, "overrides", "arrow-counter-clockwise", "")
                .with_help("Makes the selection as its prefab has it, deleted parts included")
                .enabled_if(has_overrides)
                .needing("a selected instance with overrides"),
            Command::new("prefab.unpack", "Unpack prefab", unpack)
                .taking(&["id"])
                .listed(MENU, "unpack", "arrows-out", "")
                .with_help("Turns an instance into ordinary objects")
                .enabled_if(last_is(|host, id| host.document().world().prefab_of(id).is_some()))
                .needing("a selected instance"),
        ];
        commands.into_iter().for_each(|command| self.add_command(command));
    }

    fn write_prefab(&self, world: &World, path: &Path) -> Result {
        let format = self.saver_for(path)?;
        self.change_file(path, || self.write_world(world, path, format))
    }

    /// A free name in the `prefabs` folder of the project, or else beside the scene.
    fn path_for_prefab(&self, name: &str) -> Result<PathBuf> {
        let folder = self.project_folder().or_else(|| self.path().map(|_| self.folder()));
        let folder =
            folder.ok_or_else(|| Error::refused("save the scene first, so that the prefab has somewhere to go"))?;
        let format = self.path().and_then(|own| self.keeper_of(&own)).map_or_else(|| self.usual_format(), Ok)?;
        let ending = &format.endings[0];
        let words: Vec<&str> = name.split(|one: char| !one.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String =
            if words.is_empty() { "prefab".into() } else { words.join("_").to_lowercase().chars().take(60).collect() };
        let numbered =
            |number| if number == 1 { format!("{stem}{ending}") } else { format!("{stem}_{number}{ending}") };
        let mut paths = (1..u32::MAX).map(|number| folder.join("prefabs").join(numbered(number)));
        paths.find(|path| !path.exists()).ok_or_else(|| Error::file(&folder, "there is no free name for the prefab"))
    }
}

/// The object that the argument `id` names, or else the selection.
fn subjects(host: &Host, arguments: &Value) -> Result<Vec<Id>> {
    Ok(Arguments::of(arguments).optional("id")?.map_or_else(|| host.selection(), |id| vec![id]))
}

/// The overrides that a command is about. `property` or `override` narrows them to one name.
fn chosen_overrides(host: &Host, arguments: &Value) -> Result<Vec<(Id, Override)>> {
    let (ids, document) = (subjects(host, arguments)?, host.document());
    let mut overrides = document.overrides_of(&ids);
    if let Some(property) = Arguments::of(arguments).text("property")? {
        overrides.retain(|(instance, one)| one.property == property && ids.contains(&instance.part(one.part.target())));
    }
    if let Some(name) = Arguments::of(arguments).text("override")? {
        overrides.retain(|(_, one)| one.name.as_str() == name);
    }
    Ok(overrides)
}

fn make(host: &Host, arguments: &Value) -> Result {
    host.stop_play()?;
    let roots = host.document().world().outermost(&host.selection());
    let anchor = *roots.last().ok_or_else(|| Error::refused("select the objects to make a prefab of"))?;
    let record = host.document().world().require(anchor)?.clone();
    let name = Arguments::of(arguments).text("name")?.unwrap_or(record.name());
    let path = match Arguments::of(arguments).text("path")? {
        Some(path) => paths::locate(&host.folder().join(path))?,
        None => host.path_for_prefab(name)?,
    };
    if path.exists() {
        return Err(Error::file(&path, "there is already a file of this name"));
    }
    let (type_id, property) = host.taker_of(asset::PREFAB)?;
    // The origin of a piece is on the grid if the piece is, which the middle of the selection seldom is.
    let origin = host.get(anchor, names::POSITION, Space::World)?;
    host.transact("Make prefab", || {
        let instance = host.create(&type_id, record.parent, &[(names::NAME, name.into())])?;
        // A layer is of this scene, so the instance takes it over from its parts.
        host.set(&[instance], names::LAYER, record.properties.get(names::LAYER).cloned(), Space::Local)?;
        let mut alike = roots.clone();
        alike.retain(|&id| {
            let document = host.document();
            document.world().record(id).map(|one| one.properties.get(names::LAYER))
                == Some(record.properties.get(names::LAYER))
        });
        host.set(&alike, names::LAYER, None, Space::Local)?;
        host.reparent(&[instance], record.parent, Some(anchor))?;
        origin.map(|origin| host.set(&[instance], names::POSITION, Some(origin), Space::World)).transpose()?;
        host.reparent(&roots, Some(instance), None)?;
        let mut builder = WorldBuilder::default();
        host.document().world().declarations().try_for_each(|declaration| builder.declare(declaration.clone()))?;
        host.edit(|document| document.pack(instance))?.into_iter().try_for_each(|record| builder.add(record))?;
        let (mut world, _) = builder.finish()?;
        world.replace_leaves(&mut paths::mover(&host.folder(), &paths::scene_folder(&path)));
        host.write_prefab(&world, &path)?;
        host.set(&[instance], &property, Some(Value::asset(path.to_string_lossy())), Space::Local)?;
        host.select(&[instance]);
        Ok(())
    })?;
    host.console.write(Level::Info, format!("Made the prefab {}", path.display()));
    Ok(())
}

fn revert(host: &Host, arguments: &Value) -> Result {
    let overrides = chosen_overrides(host, arguments)?.into_iter();
    let ops = overrides.map(|(id, one)| Op::Set { id, name: one.name, value: None });
    Ok(host.edit(|document| document.apply("Revert overrides", ops))?)
}

fn apply(host: &Host, arguments: &Value) -> Result {
    let mut by_prefab: BTreeMap<Text, Vec<(Id, Override)>> = BTreeMap::new();
    // Hiding a roof to work under it is no reason to hide every roof.
    let is_of_the_level =
        |(_, one): &(Id, Override)| ![names::HIDDEN, names::LOCKED, names::LAYER].contains(&one.property);
    for (instance, one) in chosen_overrides(host, arguments)?.into_iter().filter(is_of_the_level) {
        let reference = host.nearest_instance(instance).map(|(_, reference)| reference);
        by_prefab.entry(reference.unwrap_or_default()).or_default().push((instance, one));
    }
    host.transact("Apply overrides", || {
        by_prefab.iter().try_for_each(|(reference, all)| apply_to(host, reference, all))
    })
}

fn apply_to(host: &Host, reference: &str, overrides: &[(Id, Override)]) -> Result {
    let path = host.resolve_asset(reference).ok_or_else(|| Error::refused("this instance has no prefab"))?;
    let mut source = Document::new(host.read_aside(&path)?.0, IdSource::random());
    let (from, to) = (host.folder(), paths::scene_folder(&path));
    let (mut respell, mut applied) = (paths::mover(&from, &to), Vec::new());
    for (instance, one) in overrides {
        if without_references(&one.value, &mut |path| path.object() != *instance || path.parts().is_empty()).is_some() {
            let cause = "it refers to an object outside the prefab, so it stays an override";
            host.console.write(Level::Warning, format!("{} was not applied: {cause}", one.property));
            continue;
        }
        let value = redirected(&one.value, &mut |path| path.rest()).unwrap_or_else(|| one.value.clone());
        let (id, value) = (one.part.object(), Some(value.replace_leaves(&mut respell).unwrap_or(value)));
        match one.part.rest() {
            _ if !source.world().contains(id) => {}
            None if one.property == REMOVED => source.delete(&[id])?,
            None => source.store(id, one.property.into(), value)?,
            Some(inner) => source.store(id, prefab::override_name(&inner, one.property), value)?,
        }
        applied.push(Op::Set { id: *instance, name: one.name, value: None });
    }
    if !applied.is_empty() {
        host.write_prefab(source.world(), &path)?;
    }
    Ok(host.edit(|document| document.apply("Apply overrides", applied))?)
}

fn unpack(host: &Host, arguments: &Value) -> Result {
    let mut instances = subjects(host, arguments)?;
    instances.retain(|&id| host.document().world().prefab_of(id).is_some());
    if instances.is_empty() {
        return Err(Error::refused(
            "select an instance of a prefab. One inside another is unpacked after the outer one",
        ));
    }
    host.transact("Unpack prefab", || {
        host.edit(|document| document.unpack(&instances))?;
        // Their type hears that they show no prefab now, and may become something plainer.
        host.set(&instances, names::INSTANCE_OF, None, Space::Local)
    })
}
