//! Exporting the open scene to one file, outside any target.

use std::path::{Path, PathBuf};

use maquette_model::export::Convention;
use maquette_model::{Kind, Text, Value};
use maquette_storage::{Backups, Expect, Replacement};
use serde_json::Value as Json;

use super::resolve::{Recipe, warning_of};
use super::table::Written;
use crate::tasks::Progress;
use crate::{Console, Error, Host, Level, Overwrite, Result, paths};

/// What is left of exporting a copy once the open scene is no longer needed. It may run on any thread.
pub struct CopyExport(Box<Rest>);

type Rest = dyn FnOnce(&Progress) -> Result + Send;

impl CopyExport {
    /// Writes the files. Its warnings go to the console. Cancelling it leaves any old files as they were.
    pub fn run(self, progress: &Progress) -> Result {
        self.0(progress)
    }
}

impl Host {
    /// Writes a copy of the scene in the format with this name, or else the one that `path` asks for. Each option is
    /// a name and a value as it would be typed on a command line.
    pub fn export_with(&self, path: &Path, format: Option<&str>, options: &[(String, String)]) -> Result {
        let progress = self.errands().begin(format!("Exporting {}", paths::file_name(path)));
        self.copy_export(path, format, options)?.run(&progress)
    }

    /// Prepares to do the same. Later edits do not reach the copy.
    pub fn copy_export(&self, path: &Path, format: Option<&str>, options: &[(String, String)]) -> Result<CopyExport> {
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
            // A copy over the scene's own file is a save, and must not hide someone else's changes either.
            if self.is_own_file(&path) {
                return self.save(None, Overwrite::Never).map(|()| CopyExport(Box::new(|_| Ok(()))));
            }
            let job = self.job(format, &path)?;
            return Ok(CopyExport(Box::new(|progress| job.run(progress).map(drop))));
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
        let resolved =
            warning_of(&self.console, &path, |warnings| self.resolve_export(&recipe, &mut respell, warnings))?;
        sources.extend(self.assets.borrow().image_files().into_iter().chain(self.contained_prefabs()));
        let (backups, console) = (self.wanted_backups(), self.console.clone());
        drop(mover);
        Ok(CopyExport(Box::new(move |progress| {
            let written = warning_of(&console, &path, |warnings| resolved.render(&format, warnings, Some(progress)))?;
            let files = changed_files(written, &to, path);
            make_room(&files, &to, &sources)?;
            replace_files(&files, backups.as_ref(), &console, progress)
        })))
    }

    /// Writes the open scene to `path` as the file `name` that it was imported from. If the format has anything to
    /// warn of, it writes nothing and gives the warnings.
    pub fn write_back(&self, format: &crate::Format, name: &Path, path: &Path) -> Result<Vec<String>> {
        let (options, mut warnings) = (format.default_options(), Vec::new());
        let recipe = Recipe { format, options: &options, convention: Convention::EDITOR, strip: false, path: name };
        let written =
            self.resolve_export(&recipe, &mut Text::clone, &mut warnings)?.render(format, &mut warnings, None)?;
        if warnings.is_empty() {
            let files = changed_files(written, &self.folder(), paths::locate(path)?);
            replace_files(&files, self.wanted_backups().as_ref(), &self.console, &Progress::default())?;
        }
        Ok(warnings)
    }
}

/// The companions that `folder` does not hold already, and last the main file, so that it never names one that is not
/// there.
fn changed_files(written: Written, folder: &Path, main: PathBuf) -> Vec<(PathBuf, Vec<u8>)> {
    let companions = written.companions.into_iter().map(|(name, bytes)| (folder.join(name), bytes));
    let new = companions.filter(|(path, bytes)| std::fs::read(path).ok().as_ref() != Some(bytes));
    new.chain([(main, written.main)]).collect()
}

/// Refuses to replace any of the scene's `sources`, and makes the folders inside `to` that `files` need.
fn make_room(files: &[(PathBuf, Vec<u8>)], to: &Path, sources: &[PathBuf]) -> Result {
    let sources: Vec<PathBuf> = sources.iter().map(|source| paths::real(source)).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| path.exists() && sources.contains(&paths::real(path))) {
        return Err(Error::file(path, "the scene draws from this file, so it cannot be replaced. Choose another name"));
    }
    // A folder that is missing is likely a slip, which `Replacement` reports.
    let mut inner = files.iter().filter_map(|(path, _)| path.parent()).filter(|folder| *folder != to && to.is_dir());
    inner.try_for_each(|folder| std::fs::create_dir_all(folder).map_err(|why| Error::file(folder, why)))
}

/// Every new file is whole on the disk before the first takes its place, and from then on it cannot be cancelled.
fn replace_files(
    files: &[(PathBuf, Vec<u8>)],
    backups: Option<&Backups>,
    console: &Console,
    progress: &Progress,
) -> Result {
    let prepare = |(path, bytes): &(PathBuf, Vec<u8>)| Replacement::holding(path, bytes);
    let prepared = files.iter().map(prepare).collect::<Result<Vec<_>, _>>()?;
    progress.report(Some(1.0), "")?;
    for file in prepared {
        let saved = file.commit(Expect::Anything, backups)?;
        saved.warnings.iter().for_each(|warning| console.write(Level::Warning, warning));
    }
    Ok(())
}

/// The files that a format's options name, such as a template.
pub(super) fn option_files(options: &maquette_model::Properties) -> impl Iterator<Item = PathBuf> {
    let assets = options.iter().filter(|(_, value)| value.kind() == Kind::Asset);
    assets.filter_map(|(_, value)| value.as_str()).map(PathBuf::from).filter(|path| path.is_absolute())
}
