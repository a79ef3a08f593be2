//! Reading which files the project's scenes and models use, on any thread.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::{HashMap, HashSet};
use maquette_model::{Text, Value, World, asset};

use crate::assets::{Catalogue, Loader};
use crate::tasks::Progress;
use crate::watch::Stamp;
use crate::{Error, Format, Host, Level, Result, paths, project};

/// What each file used when it was last read, so that a second survey reads only what has changed.
#[derive(Clone, Default)]
pub(crate) struct Index(Arc<Mutex<HashMap<PathBuf, (Stamp, References)>>>);

type References = Arc<[Text]>;

impl Index {
    fn recall(&self, path: &Path, read: impl FnOnce() -> Result<References>) -> Result<References> {
        let (stamp, entries) = (Stamp::of(path), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((_, references)) = entries().get(path).filter(|(then, _)| *then == stamp) {
            return Ok(references.clone());
        }
        let is_settled = stamp.is_settled();
        let references = read()?;
        entries().extend(is_settled.then(|| (path.into(), (stamp, references.clone()))));
        Ok(references)
    }

    /// The files that a scene, prefab or material names.
    pub(crate) fn used_by_scene(&self, path: &Path, format: &Format) -> Result<Vec<PathBuf>> {
        let references = self.recall(path, || Ok(references_in(&format.read_file(path)?.0).into_iter().collect()))?;
        let folder = paths::scene_folder(path);
        let project = project::root_of(&folder);
        Ok(references.iter().filter_map(|one| paths::find(&folder, project.as_deref(), one)).collect())
    }

    /// The files that a model is made from. One that cannot be read has none.
    fn used_by_model(&self, path: &Path, loader: &Loader) -> Vec<PathBuf> {
        let read = || Ok(loader.links(path)?.iter().map(|link| link.to_string_lossy().into()).collect());
        let links = self.recall(path, read).unwrap_or_default();
        links.iter().map(PathBuf::from).filter(|link| link.exists()).collect()
    }
}

/// Each asset that a scene names.
pub(crate) fn references_in(world: &World) -> HashSet<Text> {
    let mut references = HashSet::default();
    for (_, value) in world.records().flat_map(|record| record.properties.iter()) {
        value.visit_leaves(&mut |leaf| {
            if let Value::Asset(reference) = leaf {
                references.insert(reference.clone());
            }
        });
    }
    references
}

/// A scene, prefab or material, with the files that it names or why it cannot be read.
pub(super) struct SceneUses {
    pub path: PathBuf,
    pub format: Arc<Format>,
    pub files: Result<Vec<PathBuf>>,
}

/// A model, and the files that it is made from.
pub(super) type ModelUses = (PathBuf, Vec<PathBuf>);

/// What to do about a folder that cannot be searched.
#[derive(PartialEq, Eq)]
pub(super) enum Gaps {
    Refuse,
    Warn,
}

/// The files to read.
pub(super) struct Survey {
    scenes: Vec<(PathBuf, Arc<Format>)>,
    models: Vec<(PathBuf, Arc<Loader>)>,
    index: Index,
}

impl Survey {
    pub(super) fn scenes(&self, progress: &Progress) -> Result<Vec<SceneUses>> {
        let read = |(at, (path, format)): (usize, &(PathBuf, Arc<Format>))| {
            progress.report(Some(at as f64 / self.scenes.len() as f64), &paths::file_name(path))?;
            Ok(SceneUses { path: path.clone(), format: format.clone(), files: self.index.used_by_scene(path, format) })
        };
        self.scenes.iter().enumerate().map(read).collect()
    }

    pub(super) fn models(&self, progress: &Progress, wanted: impl Fn(&Path) -> bool) -> Result<Vec<ModelUses>> {
        let read = |(at, (path, loader)): (usize, &(PathBuf, Arc<Loader>))| {
            progress.report(Some(at as f64 / self.models.len() as f64), &paths::file_name(path))?;
            Ok((path.clone(), self.index.used_by_model(path, loader)))
        };
        self.models.iter().enumerate().filter(|(_, (path, _))| wanted(path)).map(read).collect()
    }

    pub(super) fn has_scene(&self, path: &Path) -> bool {
        self.scenes.iter().any(|(scene, _)| scene == path)
    }
}

impl Host {
    /// Lists what is in `folders`, and the file of every scene that is open.
    pub(super) fn survey(&self, folders: Vec<PathBuf>, gaps: Gaps) -> Result<Survey> {
        let Catalogue { files, gap, .. } = self.catalogue(folders);
        match gap.map(|(folder, cause)| Error::file(&folder, format!("it cannot be searched: {cause}"))) {
            Some(error) if gaps == Gaps::Refuse => return Err(error),
            Some(error) => self.console.write(Level::Warning, error),
            None => {}
        }
        let open = self.scenes().into_iter().filter_map(|tab| tab.path);
        let kept = files.iter().filter(|(_, kind)| [asset::PREFAB, asset::MATERIAL].contains(kind));
        // Through links, so that no file is listed twice.
        let real = kept.map(|(path, _)| path.clone()).chain(open).filter_map(|path| dunce::canonicalize(path).ok());
        let mut scenes: Vec<_> = real.filter_map(|path| Some((path.clone(), self.keeper_of(&path)?))).collect();
        scenes.sort_by(|a, b| a.0.cmp(&b.0));
        scenes.dedup_by(|a, b| a.0 == b.0);
        let loaded = files.into_iter().filter(|(path, _)| self.keeper_of(path).is_none());
        let models = loaded.filter_map(|(path, _)| Some((path.clone(), self.loader_for(&path.to_string_lossy())?)));
        Ok(Survey { scenes, models: models.collect(), index: self.assets.borrow().index.clone() })
    }

    /// The format that a file is kept in, if it is a scene.
    pub(crate) fn keeper_of(&self, path: &Path) -> Option<Arc<Format>> {
        self.format_for(path, "keeps", Format::is_lossless).ok()
    }
}
