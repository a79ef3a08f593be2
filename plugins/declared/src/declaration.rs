//! Reads each `[[type]]` and `[[component]]`, and hands it to the editor.

use std::collections::HashSet;

use maquette_sdk::model::visual::ModelVisual;
use maquette_sdk::model::{component, limits};
use maquette_sdk::prelude::*;

use crate::property;
use crate::source::{self, Checked, Entry, Table};

const SHARED_KEYS: &[&str] = &["id", "label", "help", "icon", "colour", "version", "former_ids", "properties"];
const TYPE_KEYS: &[&str] = &["placeable", "model"];
const MODEL_KEYS: &[&str] = &["model_scale", "model_offset", "tint"];
const DEFAULT_ICON: &str = "map-pin";

pub struct Declaration {
    id: Text,
    is_component: bool,
    label: Text,
    help: Text,
    icon: Option<Text>,
    colour: Option<Colour>,
    version: u32,
    former_ids: Vec<Text>,
    placeable: bool,
    model: Option<ModelVisual>,
    properties: Vec<Property>,
    /// Old and new names, as an object spells them.
    renames: Vec<[String; 2]>,
}

/// The newest version of the file that is read. One that states none is version 1.
const FILE_VERSION: u32 = 1;

pub fn read_all(text: &str) -> Checked<Vec<Declaration>> {
    let root = source::parse(text)?;
    let mut declarations = Vec::new();
    let file = Entry::new("", &root);
    if let Some(stated) = file.entries()?.into_iter().find(|entry| entry.key == "version") {
        let checked = maquette_codec::version::check(stated.int()?.try_into().unwrap_or(0), FILE_VERSION);
        checked.map_err(|cause| stated.mistake(cause.to_string()))?;
    }
    let lists = file.table("the file", &["type", "component", "version"])?.0;
    for list in lists.into_iter().filter(|entry| entry.key != "version") {
        let mut ids = Names::default();
        for entry in list.items() {
            declarations.push(Declaration::read(entry, &mut ids)?);
        }
    }
    Ok(declarations)
}

/// The ids, or the property names, that are in use, former ones included.
#[derive(Default)]
struct Names(HashSet<Text>);

impl Names {
    fn claim(&mut self, name: &str, place: Entry<'_>) -> Checked<Text> {
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
        if !is_plain || !(1..limits::NAME_BYTES / 2).contains(&name.len()) {
            return Err(place.mistake(format!("{name:?} must be a short name of letters, digits, `_`, `-` and `.`")));
        }
        if !self.0.insert(name.into()) {
            return Err(place.mistake(format!("the name {name:?} is already in use")));
        }
        Ok(name.into())
    }
}

impl Declaration {
    fn read(entry: Entry<'_>, ids: &mut Names) -> Checked<Self> {
        let is_component = entry.key == "component";
        let keys = if is_component { SHARED_KEYS.to_vec() } else { [SHARED_KEYS, TYPE_KEYS, MODEL_KEYS].concat() };
        let table = entry.table(&format!("a {}", entry.key), &keys)?;
        let id = table.get("id").ok_or_else(|| entry.mistake(format!("this {} has no `id`", entry.key)))?;
        let version = |entry: Entry<'_>| {
            u32::try_from(entry.int()?).ok().filter(|&version| version > 0).ok_or_else(|| entry.must_be("1 or more"))
        };
        let mut claim = |entry: Entry<'_>| ids.claim(entry.text()?, entry);
        let mut new = Self {
            id: claim(id)?,
            is_component,
            label: table.read("label", Entry::text)?.unwrap_or_default().into(),
            help: table.read("help", Entry::text)?.unwrap_or_default().into(),
            icon: table.read("icon", Entry::text)?.map(Text::new),
            colour: table.read("colour", Entry::colour)?,
            version: table.read("version", version)?.unwrap_or(1),
            former_ids: table.items("former_ids").into_iter().map(claim).collect::<Checked<_>>()?,
            placeable: table.read("placeable", Entry::bool)?.unwrap_or(!is_component),
            model: model(&table)?,
            properties: Vec::new(),
            renames: Vec::new(),
        };
        new.read_properties(table.read("properties", Entry::entries)?.unwrap_or_default())?;
        Ok(new)
    }

    fn read_properties(&mut self, entries: Vec<Entry<'_>>) -> Checked<()> {
        let built_in = [names::NAME, names::POSITION, names::ROTATION, names::SCALE];
        let mut names = Names::default();
        for entry in entries {
            if !self.is_component && built_in.contains(&entry.key) {
                return Err(entry.mistake(format!("`{}` is the editor's own property: choose another name", entry.key)));
            }
            names.claim(entry.key, entry)?;
            let (property, former_names) = property::read(entry)?;
            for former in former_names {
                if self.version == 1 {
                    return Err(former.mistake("a new name takes effect at a new version: add `version = 2` above"));
                }
                let rename = [&names.claim(former.text()?, former)?, entry.key];
                let full = |name: &str| if self.is_component { component::member(&self.id, name) } else { name.into() };
                self.renames.push(rename.map(full));
            }
            self.properties.push(property);
        }
        Ok(())
    }

    pub fn register(self, plugin: &mut Plugin) {
        let Self { id, is_component, model, renames, .. } = self;
        let declared = if is_component { plugin.component(&id) } else { plugin.object_type(&id) };
        let has_sprite = self.placeable && model.is_none();
        let icon = self.icon.unwrap_or_else(|| if has_sprite { DEFAULT_ICON } else { "" }.into());
        declared.label(&self.label).help(&self.help).icon(&icon).migrate(self.version, move |object, _| {
            renames.iter().try_for_each(|[old, new]| object.rename_property(old, new))
        });
        if let Some(colour) = self.colour {
            declared.colour(colour);
        }
        if self.placeable {
            declared.placeable();
        }
        for id in &self.former_ids {
            declared.formerly(id);
        }
        for property in self.properties {
            declared.property(property);
        }
        if let Some(model) = model {
            declared.visuals(move |_, draw| draw.model(&model));
        } else if has_sprite {
            declared.visuals(move |_, draw| draw.sprite(&icon, self.colour.unwrap_or(Colour::WHITE)));
        }
    }
}

fn model(table: &Table<'_>) -> Checked<Option<ModelVisual>> {
    let Some(asset) = table.read("model", Entry::asset)?.filter(|asset| !asset.is_empty()) else {
        let stray = MODEL_KEYS.iter().find_map(|key| table.get(key));
        return stray.map_or(Ok(None), |stray| Err(stray.mistake(format!("`{}` needs a `model`", stray.key))));
    };
    let scale = table.read("model_scale", |entry| entry.number().map(|even| [even; 3]).or_else(|_| entry.numbers()))?;
    let offset = table.read("model_offset", Entry::numbers)?;
    Ok(Some(ModelVisual {
        object_from_model: DAffine3::from_translation(offset.unwrap_or_default().into())
            * DAffine3::from_scale(scale.map_or(DVec3::ONE, DVec3::from)),
        tint: table.read("tint", Entry::colour)?.unwrap_or(Colour::WHITE),
        ..ModelVisual::new(asset)
    }))
}
