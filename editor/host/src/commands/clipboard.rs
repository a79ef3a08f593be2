//! Copy and paste. What is copied is a JSON scene, so it crosses between scenes and between running editors.

use foldhash::HashSet;
use maquette_codec::{Format, Scene};
use maquette_document::value_in;
use maquette_model::glam::DVec3;
use maquette_model::{Arguments, Id, Key, Order, Record, Space, Value, WorldBuilder, names};

use crate::asset_files::Relocation;
use crate::{Command, Error, Host, Level, Result, paths};

#[derive(Default)]
pub(crate) struct Clipboard {
    text: String,
    /// The system's clipboard has yet to get it.
    fresh: bool,
    /// The assets that have moved since it was copied, in order.
    pub moves: Vec<Relocation>,
}

impl Host {
    pub(crate) fn add_clipboard_commands(&self) {
        let has_selection = |host: &Host| !host.document().selection().is_empty();
        let cut = |host: &Host, _: &Value| {
            host.copy()?;
            host.transact("Cut", || host.run_command("edit.delete", None))
        };
        let commands = [
            Command::new("edit.cut", "Cut", cut)
                .listed("Edit", "clipboard", "scissors", "Ctrl+X")
                .enabled_if(has_selection)
                .needing("a selection"),
            Command::new("edit.copy", "Copy", Host::copy_as_asked)
                .taking(&["text"])
                .listed("Edit", "clipboard", "copy-simple", "Ctrl+C")
                .enabled_if(has_selection)
                .needing("a selection"),
            Command::new("edit.paste", "Paste", |host, arguments| host.paste(arguments, false))
                .taking(&["text"])
                .listed("Edit", "clipboard", "clipboard", "Ctrl+V")
                .with_help("Pastes objects where they were"),
            Command::new("edit.paste_here", "Paste here", |host, arguments| host.paste(arguments, true))
                .taking(&["text"])
                .listed("Edit", "clipboard", "clipboard-text", "Ctrl+Shift+V")
                .with_help("Pastes objects where you are looking"),
        ];
        commands.into_iter().for_each(|command| self.add_command(command));
    }

    /// What has been copied since the last call, for the system's clipboard.
    pub fn take_copied(&self) -> Option<String> {
        let clipboard = &mut *self.clipboard.borrow_mut();
        std::mem::take(&mut clipboard.fresh).then(|| clipboard.text.clone())
    }

    /// Says what the system's clipboard holds, before a paste.
    pub fn set_clipboard(&self, text: String) {
        if self.clipboard.borrow().text != text {
            self.clipboard.replace(Clipboard { text, ..Clipboard::default() });
        }
    }

    /// The argument `text` is copied in place of the selection.
    fn copy_as_asked(&self, arguments: &Value) -> Result {
        let Some(text) = Arguments::of(arguments).text("text")? else { return self.copy() };
        self.clipboard.replace(Clipboard { text: text.into(), fresh: true, moves: Vec::new() });
        Ok(())
    }

    fn copy(&self) -> Result {
        let document = self.document();
        let (world, mut records) = (document.world(), Vec::new());
        for (index, root) in world.outermost(&self.selection()).into_iter().enumerate() {
            let original = world.require(root)?;
            let mut copy = Record { parent: None, order: Order::nth(index), ..original.clone() };
            for name in [names::POSITION, names::ROTATION, names::SCALE] {
                let value = value_in(world, original, name, Space::World);
                copy.properties.set(name.into(), value.filter(|value| world.default_of(original, name) != Some(value)));
            }
            // An instance brings its own parts. A part that is copied without it becomes an ordinary object.
            let inside = world.descendants(Some(root)).filter(|one| world.is_part(root) || !world.is_part(one.id));
            records.extend(std::iter::once(copy).chain(inside.cloned()));
        }
        let copied: HashSet<Id> = records.iter().map(|record| record.id).collect();
        let mut known = foldhash::HashMap::default();
        for record in &mut records {
            if world.is_part(record.id) {
                record.properties.set(names::INSTANCE_OF.into(), None);
            }
            record.properties.replace_leaves(&mut |value| match value {
                Value::Object(Some(path)) if copied.contains(&path.target()) => Some(path.target().into()),
                Value::Asset(reference) => {
                    known.entry(reference.clone()).or_insert_with(|| self.absolute(reference)).clone()
                }
                _ => None,
            });
        }
        records.sort_by_key(|record| record.id);
        let types: HashSet<Key> = records.iter().map(|record| record.type_id).collect();
        let mut declarations: Vec<_> = types.into_iter().filter_map(|one| world.declaration(one)).cloned().collect();
        declarations.sort_by_key(|declaration| declaration.type_id);
        let mut bytes = Vec::new();
        Format::Json
            .write(&Scene { declarations, records, warnings: Vec::new() }, &mut bytes)
            .map_err(Error::refused)?;
        let text = String::from_utf8(bytes).map_err(Error::refused)?;
        self.clipboard.replace(Clipboard { text, fresh: true, moves: Vec::new() });
        Ok(())
    }

    fn absolute(&self, reference: &str) -> Option<Value> {
        Some(Value::Asset(paths::as_reference(&self.resolve_asset(reference)?, reference)))
    }

    /// The argument `text` stands in for the clipboard.
    fn paste(&self, arguments: &Value, here: bool) -> Result {
        let given = Arguments::of(arguments).text("text")?;
        let text = given.map_or_else(|| self.clipboard.borrow().text.clone(), String::from);
        let format = Format::detect(text.as_bytes()).ok_or_else(|| Error::refused("the clipboard holds no objects"))?;
        let (mut scene, mut builder) = (Scene::default(), WorldBuilder::default());
        format.read(text.as_bytes(), &mut scene).map_err(|error| Error::refused(format!("the clipboard: {error}")))?;
        scene.declarations.into_iter().try_for_each(|declaration| builder.declare(declaration))?;
        scene.records.into_iter().try_for_each(|record| builder.add(record))?;
        let (world, repairs) = builder.finish()?;
        scene.warnings.extend(repairs.iter().map(ToString::to_string));
        let (mut world, folder) = (self.adopt(world, &mut scene.warnings), self.folder());
        scene
            .warnings
            .iter()
            .for_each(|warning| self.console.write(Level::Warning, format!("the clipboard: {warning}")));
        for moved in self.clipboard.borrow().moves.iter().filter(|_| given.is_none()) {
            world.replace_leaves(&mut |value| moved.of_absolute(value));
        }
        world.replace_leaves(&mut |value| match value {
            Value::Asset(reference) => Some(Value::Asset(paths::stored(&folder, reference))),
            _ => None,
        });
        let prefabs: HashSet<_> = world.instances().map(|(_, reference)| reference).collect();
        prefabs.into_iter().try_for_each(|reference| self.refuse_cycle(reference))?;
        self.transact("Paste", || {
            let roots = self.edit(|document| {
                for declaration in world.declarations() {
                    if document.world().declaration(declaration.type_id).is_none() {
                        document.declare(declaration.clone());
                    }
                }
                let mut records: Vec<Record> = world.descendants(None).cloned().collect();
                let is_here = |id| world.contains(id) || document.world().contains(id);
                for record in &mut records {
                    record.properties.retain(|name, value| &*name != names::LAYER || value.to().is_some_and(is_here));
                }
                document.paste(records)
            })?;
            self.select(&roots);
            if here { self.bring_to_focus(&roots) } else { Ok(()) }
        })
    }

    /// Moves objects together, until the last is where the designer is looking.
    fn bring_to_focus(&self, roots: &[Id]) -> Result {
        let place = |&id: &Id| Some((id, self.get(id, names::POSITION, Space::World).ok()??.to::<DVec3>()?));
        let places: Vec<(Id, DVec3)> = roots.iter().filter_map(place).collect();
        let shift = places.last().map_or(DVec3::ZERO, |(_, last)| self.focus.get() - *last);
        places
            .iter()
            .try_for_each(|(id, place)| self.set(&[*id], names::POSITION, Some((place + shift).into()), Space::World))
    }
}
