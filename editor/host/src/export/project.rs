//! Writing a project's targets.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use maquette_model::export::Convention;
use maquette_model::{Text, asset};
use serde::{Deserialize, Serialize};

use super::copy::option_files;
use super::folder::{Contents, Folder};
use super::resolve::Recipe;
use super::{Target, ledger, places};
use crate::project::MANIFEST;
use crate::{Error, Host, Level, Result, paths};

/// What an export did for one target.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct TargetReport {
    /// Its name.
    pub target: String,
    /// Where its files are.
    pub folder: String,
    /// How many files were new or different.
    pub written: usize,
    /// How many were left as they were.
    pub unchanged: usize,
    /// How many stale ones were removed.
    pub removed: usize,
}

impl fmt::Display for TargetReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { target, folder, written, unchanged, removed } = self;
        write!(f, "{target}: {written} written, {unchanged} unchanged, {removed} removed, in {folder}")
    }
}

/// One line of what `maquette export --json` prints.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExportEvent {
    /// How far it is, from 0 to 1, and the file that it is at.
    Progress(f64, String),
    /// A target is in place.
    Done(TargetReport),
}

/// An export that is under way.
struct Run<'a> {
    host: &'a Host,
    targets: &'a [Target],
    /// By path, since targets may share one.
    folders: BTreeMap<&'a Path, Folder>,
    /// Each scene that is still to be opened, with the targets that want it.
    queue: BTreeMap<PathBuf, BTreeSet<usize>>,
    /// Every scene and target that has been queued.
    seen: BTreeSet<(PathBuf, usize)>,
    /// Each file to copy, with the targets that want it.
    assets: BTreeMap<PathBuf, BTreeSet<usize>>,
    /// The real paths of all that has been read.
    sources: BTreeSet<PathBuf>,
}

impl Host {
    /// Writes a project's targets, or the one called `only`: all of them, or none if anything fails. It opens each
    /// scene in turn, so it is not for a host that someone is editing in; see [`Self::project_export`]. `progress` is
    /// told how far it is and what it is at, and may fail to stop it.
    pub fn write_targets(
        &self,
        project: &Path,
        only: Option<&str>,
        progress: &mut dyn FnMut(f64, &str) -> Result,
    ) -> Result<Vec<TargetReport>> {
        let no_project = || Error::file(project, format!("it is neither a project's folder nor its {MANIFEST}"));
        let mut scenes = self.project_scenes(project)?.ok_or_else(no_project)?;
        scenes.retain(|scene| self.asset_kind(&scene.to_string_lossy()) != Some(asset::MATERIAL));
        let scenes = scenes.iter().map(|scene| paths::locate(scene)).collect::<Result<Vec<_>>>()?;
        let targets = self.chosen_targets(only)?;
        // In order of path, so that two exports cannot each hold a folder that the other waits for.
        let folders: BTreeSet<&Path> = targets.iter().map(|target| target.folder.as_path()).collect();
        let mut run = Run {
            host: self,
            targets: &targets,
            folders: folders.into_iter().map(|path| Ok((path, Folder::open(path)?))).collect::<Result<_>>()?,
            queue: BTreeMap::new(),
            seen: BTreeSet::new(),
            assets: BTreeMap::new(),
            sources: targets.iter().flat_map(|one| option_files(&one.options)).map(|one| paths::real(&one)).collect(),
        };
        let outcome = run.write(&scenes, progress);
        // The inner of two nested folders goes first, so that the outer is empty by its turn.
        let folders = run.folders.into_values().rev();
        folders.for_each(|folder| {
            if outcome.is_ok() {
                folder.keep()
            }
        });
        outcome
    }
}

impl Run<'_> {
    fn write(
        &mut self,
        scenes: &[PathBuf],
        progress: &mut dyn FnMut(f64, &str) -> Result,
    ) -> Result<Vec<TargetReport>> {
        (0..self.targets.len()).try_for_each(|index| self.choose_scenes(index, scenes))?;
        let (mut done, mut fraction) = (0, 0.0);
        while let Some((scene, wanted_by)) = self.queue.pop_first() {
            // A scene that is found on the way adds to the work, and the bar must not go back for that.
            let mut report = |run: &Self, done: usize, file: &Path| {
                fraction = f64::max(fraction, 0.8 * done as f64 / run.seen.len() as f64);
                progress(fraction, &paths::file_name(file))
            };
            report(self, done, &scene)?;
            self.open(&scene)?;
            for index in wanted_by {
                report(self, done, &self.targets[index].output_of(&scene))?;
                self.write_scene(index, &scene)?;
                done += 1;
            }
        }
        let assets = std::mem::take(&mut self.assets);
        for (at, (file, wanted_by)) in assets.iter().enumerate() {
            progress(0.8 + 0.2 * at as f64 / assets.len() as f64, &paths::file_name(file))?;
            self.copy_asset(file, wanted_by)?;
        }
        self.refuse_hidden_files()?;
        progress(1.0, "")?;
        let (mut removed, mut warnings) = (Vec::new(), Vec::new());
        for folder in self.folders.values_mut() {
            removed.extend(folder.commit(&self.sources, &mut warnings)?);
        }
        warnings.iter().for_each(|warning| self.host.console.write(Level::Warning, warning));
        let report = |Target { name, folder, .. }: &Target| {
            let (written, unchanged) = self.folders[folder.as_path()].counts(name);
            let removed = removed.iter().filter(|target| *target == name).count();
            TargetReport { target: name.clone(), folder: folder.display().to_string(), written, unchanged, removed }
        };
        Ok(self.targets.iter().map(report).collect())
    }

    fn choose_scenes(&mut self, index: usize, all: &[PathBuf]) -> Result {
        let target = &self.targets[index];
        let failure = |cause: String| Error::file(&target.root.join(MANIFEST), cause);
        let mut chosen: Vec<&PathBuf> = all.iter().filter(|_| target.scenes.is_none()).collect();
        for (path, line) in target.scenes.iter().flatten() {
            let inside: Vec<&PathBuf> = all.iter().filter(|scene| scene.starts_with(path)).collect();
            if path.is_dir() && inside.is_empty() {
                return Err(failure(format!("line {line}: {} holds none of the project's scenes", path.display())));
            }
            chosen.extend(if path.is_dir() { inside } else { vec![path] });
        }
        if chosen.is_empty() {
            self.refuse_hidden_files()?;
            return Err(failure("the project has no scene to export".into()));
        }
        chosen.into_iter().for_each(|scene| self.want_scene(scene.clone(), index));
        Ok(())
    }

    fn want_scene(&mut self, scene: PathBuf, index: usize) {
        if self.seen.insert((scene.clone(), index)) {
            self.queue.entry(scene).or_default().insert(index);
        }
    }

    fn open(&mut self, scene: &Path) -> Result {
        let host = self.host;
        // Opening it in the usual way would enter its own project, and unload this one's plugins.
        host.open_read(host.reader_in_project(scene)?.read()?)?;
        let prefabs = host.prefab_files();
        self.sources.extend(prefabs.iter().map(PathBuf::as_path).chain([scene]).map(paths::real));
        Ok(())
    }

    fn write_scene(&mut self, index: usize, scene: &Path) -> Result {
        let (host, target) = (self.host, &self.targets[index]);
        let (place, path) = (target.place_of_scene(scene), target.output_of(scene));
        let (folder, mut has_models) = (path.parent().unwrap_or(&path), false);
        let mut respell = |reference: &Text| {
            let Some(file) = host.resolve_asset(reference) else { return reference.clone() };
            self.sources.insert(paths::real(&file));
            let kind = host.asset_kind(reference);
            has_models |= kind == Some(asset::MODEL);
            let exported = if !file.is_file() {
                let cause = format!("the asset {reference:?} is missing, so the export lacks it");
                host.console.write(Level::Warning, format!("{}: {cause}", scene.display()));
                target.folder.join(places::mirrored(&target.root, &file))
            } else if kind == Some(asset::PREFAB) {
                self.want_scene(file.clone(), index);
                target.output_of(&file)
            } else if target.copy_assets {
                self.assets.entry(file.clone()).or_default().insert(index);
                target.folder.join(places::mirrored(&target.root, &file))
            } else {
                file
            };
            relative(&exported, folder, reference)
        };
        let Target { format, options, convention, strip, .. } = target;
        let recipe = Recipe { format, options, convention: *convention, strip: *strip, path: &path };
        let written = host.render_export(&recipe, &mut respell)?;
        if has_models && *convention != Convention::EDITOR {
            let cause = "the model files that it names are not converted to the target's axes and unit";
            host.console.write(Level::Info, format!("{}: {cause}", path.display()));
        }
        for (name, bytes) in &written.companions {
            self.add(index, &place.with_file_name(name), Contents::Bytes(bytes))?;
        }
        self.add(index, &place, Contents::Bytes(&written.main))
    }

    /// Copies a file, and those that it is made from.
    fn copy_asset(&mut self, file: &Path, wanted_by: &BTreeSet<usize>) -> Result {
        let console = &self.host.console;
        // One that cannot be read here may still be of use to the game.
        let unread = |error: &Error| {
            console.write(Level::Warning, format!("{error}. It is copied without any file that it may need"));
        };
        let loader = self.host.loader_for(&file.to_string_lossy());
        let links = loader.and_then(|loader| loader.links(file).inspect_err(unread).ok());
        let (links, missing): (Vec<_>, Vec<_>) = links.into_iter().flatten().partition(|link| link.is_file());
        let warn = |link: &Path, cause| {
            console.write(Level::Warning, format!("{}: {} {cause}", file.display(), link.display()))
        };
        missing.iter().for_each(|link| warn(link, "is missing, so the export lacks it"));
        self.sources.extend(links.iter().map(|link| paths::real(link)));
        for &index in wanted_by {
            let place = places::mirrored(&self.targets[index].root, file);
            self.add(index, &place, Contents::CopyOf(file))?;
            for link in &links {
                match places::beside(file, &place, link) {
                    Some(place) => self.add(index, &place, Contents::CopyOf(link))?,
                    None => {
                        warn(link, "is not copied, since it would lie outside the export. Move it into the project")
                    }
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, index: usize, place: &Path, contents: Contents<'_>) -> Result {
        let Target { name, folder, .. } = &self.targets[index];
        self.folders.get_mut(folder.as_path()).map_or(Ok(()), |folder| folder.add(name, place, contents))
    }

    /// An export's folder is not searched for the project's files, so a scene there would go unexported, and an asset
    /// unlisted.
    fn refuse_hidden_files(&self) -> Result {
        let inside = self.targets.iter().filter(|target| target.folder.starts_with(&target.root));
        for folder in inside.map(|target| &self.folders[target.folder.as_path()]) {
            let scenes = self.host.scenes_below(&folder.path)?;
            let is_own = |scene: &&PathBuf| {
                scene.strip_prefix(&folder.path).is_ok_and(|place| folder.has_written(&ledger::key(place)))
            };
            if let Some(scene) = scenes.iter().filter(|scene| !is_own(scene)).min() {
                let cause = "no export wrote this scene, yet it is in an export's folder. Move it, or give the target \
                             another `folder`";
                return Err(Error::file(scene, cause));
            }
            let real = paths::real(&folder.path);
            let is_stray = |place: &Path| !folder.has_written(&ledger::key(place));
            if let Some(asset) =
                self.sources.iter().find(|one| one.strip_prefix(&real).is_ok_and(is_stray) && one.is_file())
            {
                let cause = "the project uses this file, yet it is in an export's folder, whose files are not listed as \
                             assets. Move it, or give the target another `folder`";
                return Err(Error::file(asset, cause));
            }
        }
        Ok(())
    }
}

/// The reference that leads from `folder` to `file`, neither of which need exist, with the fragment that `like` has.
pub(super) fn relative(file: &Path, folder: &Path, like: &str) -> Text {
    paths::as_reference(&pathdiff::diff_paths(file, folder).unwrap_or_else(|| file.into()), like)
}
