//! Quick fixes for the problems that the editor's own checks find.

use std::path::Path;

use maquette_model::{Arguments, Id, Key, Space, Value, asset};

use crate::{Command, Error, Fix, Host, Result, paths};

/// How many files of the same name are offered for one that is missing.
const NAMESAKES: usize = 3;

impl Fix {
    pub(crate) fn new<const N: usize>(label: &str, command: &str, arguments: [(&str, Value); N]) -> Self {
        Self { label: label.into(), command: command.into(), arguments: Value::map(arguments) }
    }

    pub(crate) fn reset(id: Id, property: Key) -> Self {
        Self::new("Reset it", "edit.reset_value", [("id", id.into()), ("property", property.as_str().into())])
    }

    /// `value` is a reference to an object or an asset, anywhere in the property.
    pub(crate) fn clear(id: Id, property: Key, value: &Value) -> Self {
        let arguments = [("id", id.into()), ("property", property.as_str().into()), ("value", spelled(value).into())];
        Self::new("Clear it", "edit.clear_reference", arguments)
    }

    pub(crate) fn relink(label: &str, reference: &str, path: &Path) -> Self {
        Self::new(label, "asset.relink", [("from", reference.into()), ("path", path.to_string_lossy().as_ref().into())])
    }
}

fn spelled(reference: &Value) -> String {
    match reference {
        Value::Object(Some(path)) => path.to_string(),
        Value::Asset(reference) => reference.to_string(),
        _ => String::new(),
    }
}

fn subject(arguments: &Value) -> Result<(Id, &str)> {
    let arguments = Arguments::of(arguments);
    Ok((arguments.required("id")?, arguments.required_text("property")?))
}

fn reset(host: &Host, arguments: &Value) -> Result {
    let (id, property) = subject(arguments)?;
    host.set(&[id], property, None, Space::Local)
}

fn clear(host: &Host, arguments: &Value) -> Result {
    let ((id, property), unwanted) = (subject(arguments)?, Arguments::of(arguments).text("value")?);
    let unwanted = unwanted.filter(|text| !text.is_empty());
    let old = host.document().world().require(id)?.properties.get(property).cloned();
    let mut blank = |leaf: &Value| (Some(spelled(leaf).as_str()) == unwanted).then(|| leaf.kind().blank());
    let new = old.and_then(|old| old.replace_leaves(&mut blank));
    let new = new.ok_or_else(|| Error::refused(format!("{property} no longer holds that `value`")))?;
    host.transact(&format!("Clear {property}"), || {
        Ok(host.edit(|document| document.store(id, property.into(), Some(new)))?)
    })
}

impl Host {
    pub(crate) fn add_fix_commands(&self) {
        self.add_command(
            Command::new("edit.reset_value", "Reset a faulty value", reset)
                .taking(&["id", "property"])
                .with_help("A quick fix that Problems offers")
                .needing_arguments(),
        );
        self.add_command(
            Command::new("edit.clear_reference", "Clear a broken reference", clear)
                .taking(&["id", "property", "value"])
                .with_help("A quick fix that Problems offers")
                .needing_arguments(),
        );
    }

    /// Relinks for the missing image that a warning about a material names. A model's paths cannot be changed.
    pub(crate) fn relinks_inside(&self, reference: &str, warning: &str) -> Vec<Fix> {
        let name = self.model_name(reference);
        let sources = self.keeper_of(Path::new(&name)).and_then(|_| self.sources_of_model(&name)).unwrap_or_default();
        let missing =
            sources.iter().filter(|(_, stamp)| stamp.is_missing()).map(|(path, _)| (path, path.to_string_lossy()));
        let named = missing.filter(|(_, text)| warning.contains(&**text));
        named.flat_map(|(path, text)| self.relinks(&text, path, &self.assets_of_kind(""))).collect()
    }

    /// Relinks to each of the project's `files` that has the name of the `missing` one, or else only another ending.
    pub(crate) fn relinks(&self, reference: &str, missing: &Path, files: &[maquette_model::Text]) -> Vec<Fix> {
        let (name, kind) = (paths::file_name(missing), self.asset_kind(reference));
        let alike = files.iter().filter(|file| asset::stem(file).eq_ignore_ascii_case(asset::stem(&name)));
        let alike = alike.filter(|file| asset::scheme(file).is_none() && self.asset_kind(file) == kind);
        let (same, other): (Vec<&Path>, Vec<&Path>) =
            alike.map(Path::new).partition(|file| paths::file_name(file).eq_ignore_ascii_case(&name));
        let relink = |file: &Path| Fix::relink(&format!("Relink to {}", self.short_path(file)), reference, file);
        if same.is_empty() { other } else { same }.into_iter().take(NAMESAKES).map(relink).collect()
    }
}
