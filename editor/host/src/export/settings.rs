//! Reading and changing what one export target's table says. The rest of the manifest's text stays as it is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use maquette_model::{Property, Text, Value, asset};
use toml_edit::{DocumentMut, InlineTable, TableLike};

use crate::project::manifest::Manifest;
use crate::{Error, Host, Result, paths, plain_json};

/// A target's table, as a form shows it. Each property is named as its key is.
#[derive(Clone)]
pub struct TargetSettings {
    /// What every target has, but for its scenes.
    pub own: Vec<(Property, Value)>,
    /// Its format's `options`.
    pub options: Vec<(Property, Value)>,
    /// The files and folders that `scenes` lists. With none, every scene is written.
    pub scenes: BTreeSet<Text>,
    /// Those that it could list.
    pub scene_choices: BTreeSet<Text>,
}

fn own_properties(ending: &str) -> [Property; 7] {
    [
        Property::text("folder", "").help("Where the files go, relative to the project"),
        Property::text("ending", ending).help("How the files' names end"),
        Property::choice("up", &["y", "z"]).help("The axis that points up in the game"),
        Property::choice("handedness", &["right", "left"]).help("Of the game's axes"),
        Property::text("unit", "m").help("m, cm, mm, km, in, ft, or the length of one unit in metres"),
        Property::bool("strip", true).help("Leaves out what is editor-only"),
        Property::bool("copy_assets", true).help("Without it, paths lead back to the project's own files"),
    ]
}

/// A property with what a table gives it, or else its default.
fn filled(property: Property, table: Option<&toml::Value>) -> (Property, Value) {
    let given = table.and_then(|table| table.get(property.name.as_str())).and_then(|given| {
        let value = plain_json::from_json(&serde_json::to_value(given).ok()?).ok()?;
        let choice = property.choices.iter().find(|one| value.as_str().is_some_and(|v| v.eq_ignore_ascii_case(one)));
        let value = choice.map_or(value.clone(), |choice| choice.as_str().into());
        // A unit may be a number, which is then shown as text.
        Some(plain_json::convert(&value, property.default.kind()).unwrap_or_else(|| given.to_string().as_str().into()))
    });
    let value = given.unwrap_or_else(|| property.default.clone());
    (property, value)
}

/// Sets a key, and keeps any comment that it has.
fn put(table: &mut dyn TableLike, key: &str, value: &Value) -> Result {
    let failure = |cause: &dyn std::fmt::Display| Error::refused(format!("`{key}` cannot be written: {cause}"));
    let spelled = toml::Value::try_from(plain_json::to_json(value)).map_err(|error| failure(&error))?.to_string();
    let mut new = spelled.parse::<toml_edit::Value>().map_err(|error| failure(&error))?;
    match table.get_mut(key).and_then(toml_edit::Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(table.insert(key, toml_edit::Item::Value(new))),
    }
    Ok(())
}

fn put_options(table: &mut dyn TableLike, given: &Value, root: &Path) -> Result {
    let item = table.entry("options").or_insert(toml_edit::value(InlineTable::new()));
    let (Value::Map(given), Some(options)) = (given, item.as_table_like_mut()) else {
        return Err(Error::refused("`options` must be a map"));
    };
    let before = options.len();
    for (key, value) in given.iter() {
        match value {
            Value::Asset(path) => put(options, key, &Value::Asset(paths::stored(root, path)))?,
            _ => put(options, key, value)?,
        }
    }
    if options.len() > before {
        item.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
    }
    Ok(())
}

impl Host {
    /// What a target is set to, with defaults where its table is silent.
    pub fn export_target_settings(&self, name: &str) -> Result<TargetSettings> {
        let (target, (_, _, tables)) = (self.chosen_targets(Some(name))?.swap_remove(0), self.manifest_text()?);
        let table = tables.get("export").and_then(|targets| targets.get(name));
        let listed = table.and_then(|table| table.get("scenes")?.as_array()).into_iter().flatten();
        let scenes: BTreeSet<Text> = listed.filter_map(toml::Value::as_str).map(Text::from).collect();
        let mut files = self.scenes_below(&target.root)?;
        files.retain(|file| self.asset_kind(&file.to_string_lossy()) != Some(asset::MATERIAL));
        let places = files.iter().flat_map(|file| file.ancestors().take_while(|place| *place != target.root));
        let places = places.map(|place| paths::stored(&target.root, &place.to_string_lossy()));
        let options = table.and_then(|table| table.get("options"));
        Ok(TargetSettings {
            own: own_properties(&target.ending).into_iter().map(|property| filled(property, table)).collect(),
            options: target.format.options.iter().map(|option| filled(option.clone(), options)).collect(),
            scene_choices: places.chain(scenes.iter().cloned()).collect(),
            scenes,
        })
    }

    /// Writes a map of keys into a target's table as one undo step, unless the target could then not be exported.
    /// An empty list of `scenes` means every scene, and `options` that are not given stay as they are.
    pub fn set_export_target(&self, name: &str, values: &BTreeMap<Text, Value>) -> Result {
        let (path, old, _) = self.manifest_text()?;
        let root = self.project_folder().unwrap_or_default();
        let mut document = old.parse::<DocumentMut>().map_err(|error| Error::file(&path, error.message()))?;
        let targets = document.as_table_mut().get_mut("export").and_then(toml_edit::Item::as_table_like_mut);
        let table = targets.and_then(|targets| targets.get_mut(name)?.as_table_like_mut());
        let table = table.ok_or_else(|| Error::file(&path, format!("it has no target {name:?}")))?;
        for (key, value) in values {
            let number = value.as_str().and_then(|text| text.trim().parse::<f64>().ok()).filter(|n| n.is_finite());
            match (key.as_str(), value, number) {
                ("options", ..) => put_options(table, value, &root)?,
                ("scenes", Value::List(scenes), _) if scenes.is_empty() => drop(table.remove(key)),
                ("unit", _, Some(metres)) => put(table, key, &metres.into())?,
                _ => put(table, key, value)?,
            }
        }
        let new = document.to_string().replace("\r\n", "\n");
        let new = if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new };
        let checked = Manifest::parse(&new).and_then(|manifest| {
            manifest.exports.get(name).map(|table| self.target(&root, &manifest, name, table)).transpose()
        });
        // The line that a fault starts with is of a text that nobody will see.
        checked.map_err(|fault| Error::refused(fault.split_once(": ").map_or(fault.as_str(), |(_, cause)| cause)))?;
        self.transact("Change an export target", || self.write_file(&path, Some(new.as_bytes())))
    }
}
