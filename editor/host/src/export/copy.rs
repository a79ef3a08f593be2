//! Exporting the open scene to one file, outside any target.

use std::path::{Path, PathBuf};

use maquette_model::export::Convention;
use maquette_model::{Kind, Text, Value};
use maquette_storage::{Expect, Replacement};
use serde_json::Value as Json;

use super::resolve::Recipe;
use crate::{Error, Host, Level, Result, paths};

impl Host {
    /// Writes a copy of the scene in the format with this name, or else the one that `path` asks for. Each option is
    /// a name and a value as it would be typed on a command line.
    pub fn export_with(&self, path: &Path, format: Option<&str>, options: &[(String, String)]) -> Result {
        self.settle()?;
        let path = paths::locate(path)?;
        let format = match format {
            Some(name) => self.format_named(name).map_err(Error::refused)?.0,
            None => self.exporter_for(&path)?,
        };
        let (mut values, working) = (format.default_options(), paths::locate(".".as_ref())?);
        for (name, typed) in options {
            let is_text = values.get(name).is_none_or(|value| matches!(value.kind(), Kind::Text | Kind::Asset));
            let given = serde_json::from_str(typed).ok().filter(|_| !is_text).unwrap_or_else(|| Json::from(&**typed));
            values.set(name.as_str().into(), Some(format.option(name, &given, &working).map_err(Error::refused)?));
        }
        if format.is_lossless() || !format.has_exporter() {
            return self.write_copy(&path, format);
        }
        let (from, to) = (self.folder(), paths::scene_folder(&path));
        let mut sources: Vec<PathBuf> = self.path().into_iter().chain(option_files(&values)).collect();
        let mut mover = paths::mover(&from, &to);
        let mut respell = |old: &Text| {
            sources.extend(self.resolve_asset(old));
            mover(&Value::Asset(old.clone())).as_ref().and_then(Value::as_str).map_or_else(|| old.clone(), Text::new)
        };
        let strip = !format.is_for_editors();
        let recipe = Recipe { format: &format, options: &values, convention: Convention::EDITOR, strip, path: &path };
        let written = self.render_export(&recipe, &mut respell)?;
        sources.extend(self.assets.borrow().image_files());
        let sources: Vec<PathBuf> = sources.iter().map(|source| paths::real(source)).collect();
        // The main file comes last, so that it never names a companion that is not there.
        let companions = written.companions.into_iter().map(|(name, bytes)| (to.join(name), bytes));
        let mut files: Vec<(PathBuf, Vec<u8>)> = companions.collect();
        files.retain(|(path, bytes)| std::fs::read(path).ok().as_ref() != Some(bytes));
        files.push((path.clone(), written.main));
        let is_source = |path: &Path| path.exists() && sources.contains(&paths::real(path));
        if let Some((path, _)) = files.iter().find(|(path, _)| is_source(path) || self.contains_prefab(path)) {
            let cause = "the scene draws from this file, so it cannot be replaced. Choose another name";
            return Err(Error::file(path, cause));
        }
        // A folder that is missing is likely a slip, which `Replacement` reports.
        let inner = files.iter().filter_map(|(path, _)| path.parent()).filter(|folder| *folder != to && to.is_dir());
        inner
            .into_iter()
            .try_for_each(|folder| std::fs::create_dir_all(folder).map_err(|why| Error::file(folder, why)))?;
        self.replace_files(&files)
    }

    /// Writes the open scene to `path` as the file `name` that it was imported from. If the format has anything to
    /// warn of, it writes nothing and gives the warnings.
    pub fn write_back(&self, format: &crate::Format, name: &Path, path: &Path) -> Result<Vec<String>> {
        let (options, mut warnings) = (format.default_options(), Vec::new());
        let recipe = Recipe { format, options: &options, convention: Convention::EDITOR, strip: false, path: name };
        let written = self.render_with_warnings(&recipe, &mut Text::clone, &mut warnings)?;
        if warnings.is_empty() {
            let companions = written.companions.into_iter().map(|(name, bytes)| (self.folder().join(name), bytes));
            let new = companions.filter(|(path, bytes)| std::fs::read(path).ok().as_ref() != Some(bytes));
            self.replace_files(&Vec::from_iter(new.chain([(paths::locate(path)?, written.main)])))?;
        }
        Ok(warnings)
    }

    /// Every new file is whole on the disk before the first takes its place.
    fn replace_files(&self, files: &[(PathBuf, Vec<u8>)]) -> Result {
        let prepare = |(path, bytes): &(PathBuf, Vec<u8>)| Replacement::holding(path, bytes);
        let backups = self.options.safeguards.then(|| self.backups());
        for file in files.iter().map(prepare).collect::<Result<Vec<_>, _>>()? {
            let saved = file.commit(Expect::Anything, backups.as_ref())?;
            saved.warnings.iter().for_each(|warning| self.console.write(Level::Warning, warning));
        }
        Ok(())
    }
}

/// The files that a format's options name, such as a template.
pub(super) fn option_files(options: &maquette_model::Properties) -> impl Iterator<Item = PathBuf> {
    let assets = options.iter().filter(|(_, value)| value.kind() == Kind::Asset);
    assets.filter_map(|(_, value)| value.as_str()).map(PathBuf::from).filter(|path| path.is_absolute())
}
