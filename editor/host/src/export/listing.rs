//! Adding export targets to the manifest, and removing them. The rest of its text stays as it is.

use std::path::PathBuf;
use std::sync::Arc;

use maquette_model::{Arguments, Kind, Text};

use crate::project::MANIFEST;
use crate::{Command, Error, Format, Host, Result};

/// A format and one of its endings, which a target can write with nothing else set.
pub struct TargetFormat {
    /// What the target's `format` says.
    pub name: String,
    /// What writes it.
    pub format: Arc<Format>,
    /// How its files' names end.
    pub ending: Text,
}

impl Format {
    /// Whether it writes nothing until one of its options names a file.
    pub fn needs_a_file(&self) -> bool {
        self.options.iter().any(|option| option.default.kind() == Kind::Asset && option.default.as_str() == Some(""))
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn is_bare(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-".contains(letter)
}

impl Host {
    pub(super) fn add_target_commands(&self) {
        let commands = [
            Command::new("project.add_target", "Add an export target", |host, arguments| {
                host.add_export_target(Arguments::of(arguments).required_text("format")?).map(drop)
            })
            .taking(&["format"])
            .with_help("Adds a target for a format to maquette.toml"),
            Command::new("project.set_target", "Change an export target", |host, arguments| {
                let arguments = Arguments::of(arguments);
                host.set_export_target(arguments.required_text("target")?, &arguments.map("values")?)
            })
            .taking(&["target", "values"])
            .with_help("Writes the map `values` into the table of the `target` in maquette.toml"),
            Command::new("project.remove_target", "Remove an export target", |host, arguments| {
                host.remove_export_target(Arguments::of(arguments).required_text("target")?)
            })
            .taking(&["target"])
            .with_help("Takes a target out of maquette.toml. Its files stay"),
        ];
        commands.into_iter().for_each(|command| self.add_command(command.needing_arguments()));
    }

    /// What a new target can write: the formats that hold a whole scene, and then the rest by name.
    pub fn target_formats(&self) -> Vec<TargetFormat> {
        let mut all = Vec::new();
        for format in self.formats().iter().filter(|format| format.exports() && !format.needs_a_file()) {
            for ending in &format.endings {
                let last = |name: &'_ str| name.rsplit('.').next().unwrap_or_default().to_owned();
                // The last word of a longer ending may come to mean another format, unless it is this one's own name.
                let short = (last(ending) == last(&format.id)).then(|| last(ending));
                let longer = [ending.trim_start_matches('.').into(), last(&format.id), format.id.to_string()];
                let means_it = |name: &String| {
                    self.format_named(name).is_ok_and(|found| Arc::ptr_eq(&found.0, format) && found.1 == *ending)
                };
                let name = short.into_iter().chain(longer).find(means_it);
                all.extend(name.map(|name| TargetFormat { name, format: format.clone(), ending: ending.clone() }));
            }
        }
        all.sort_by_cached_key(|one| (!one.format.is_lossless(), one.format.label.to_lowercase()));
        all
    }

    /// Adds a target that writes every scene in a format, as an undo step, and gives its name.
    pub fn add_export_target(&self, format: &str) -> Result<String> {
        self.format_named(format).map_err(Error::refused)?;
        let (path, old, tables) = self.manifest_text()?;
        let stem = format.trim_start_matches('.').replace(|letter| !is_bare(letter), "_");
        let mut names = std::iter::once(stem.clone()).chain((2..u32::MAX).map(|number| format!("{stem}{number}")));
        let is_free = |name: &String| tables.get("export").and_then(|targets| targets.get(name)).is_none();
        let name = names.find(is_free).unwrap_or_default();
        let gap = if old.trim().is_empty() {
            ""
        } else if old.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        };
        let table = format!("{gap}[export.{name}]\nformat = {}\nfolder = \"export/{name}\"\n", quoted(format));
        let new = old.clone() + &if old.contains("\r\n") { table.replace('\n', "\r\n") } else { table };
        let cause = "its targets are not [export.NAME] tables, so add this one in a text editor";
        new.parse::<toml::Table>().map_err(|_| Error::file(&path, cause))?;
        self.transact("Add an export target", || self.write_file(&path, Some(new.as_bytes())))?;
        Ok(name)
    }

    /// Takes a target out of the manifest, as an undo step. What it has exported stays.
    pub fn remove_export_target(&self, name: &str) -> Result {
        let (path, old, mut wanted) = self.manifest_text()?;
        let targets = wanted.get_mut("export").and_then(toml::Value::as_table_mut);
        let is_last = targets.and_then(|targets| targets.remove(name).map(|_| targets.is_empty()));
        if is_last.ok_or_else(|| Error::file(&path, format!("it has no target {name:?}")))? {
            wanted.remove("export");
        }
        let new = without_target(&old, name);
        if new.parse::<toml::Table>().ok() != Some(wanted) {
            return Err(Error::file(&path, format!("{name:?} is no table of its own, so remove it in a text editor")));
        }
        self.transact("Remove an export target", || self.write_file(&path, Some(new.as_bytes())))
    }

    /// The manifest's path, its text, and what that says.
    pub(super) fn manifest_text(&self) -> Result<(PathBuf, String, toml::Table)> {
        let path = self.require_project()?.join(MANIFEST);
        crate::project::manifest::Manifest::read(&path).map_err(|cause| Error::file(&path, cause))?;
        let text = match std::fs::read(&path).map_err(|error| Error::file(&path, error))?.as_slice() {
            bytes if bytes.trim_ascii().is_empty() => String::new(),
            bytes => maquette_codec::text::decode(bytes).map_err(|error| Error::file(&path, error))?.to_string(),
        };
        let tables = text.parse().map_err(|error: toml::de::Error| Error::file(&path, error.message()))?;
        Ok((path, text, tables))
    }
}

/// Drops a target's headings and keys, and the blank line above it. Comments on lines of their own stay.
fn without_target(text: &str, name: &str) -> String {
    let (mut kept, mut is_inside) = (Vec::<&str>::new(), false);
    for line in text.split_inclusive('\n') {
        let start = line.trim_start();
        if let Some(heading) = start.starts_with('[').then(|| start.parse::<toml::Table>().ok()).flatten() {
            is_inside = heading.get("export").and_then(|targets| targets.get(name)).is_some();
            kept.pop_if(|above| is_inside && above.trim().is_empty());
        }
        if !is_inside || start.is_empty() || start.starts_with('#') {
            kept.push(line);
        }
    }
    kept.concat()
}
