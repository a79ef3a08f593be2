//! Reading assets again when their files, or the plugins that read them, change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use maquette_document::Change;
use maquette_model::{Text, asset};

use super::Outcome;
use crate::Host;
use crate::watch::Stamp;

impl Host {
    /// A number that changes whenever any model or image that has been read may have.
    pub fn asset_revision(&self) -> u64 {
        self.assets.borrow().revision
    }

    /// The same, and also whenever anything happens in a folder that is watched.
    pub fn files_revision(&self) -> u64 {
        let assets = self.assets.borrow();
        assets.revision + assets.stirs
    }

    /// Has what is drawn from a file made afresh when the file changes.
    pub(crate) fn watch_asset(&self, path: &Path) {
        path.parent().inspect(|folder| self.watch_folder(folder));
        self.assets.borrow_mut().watched.entry(path.into()).or_insert_with(|| Stamp::of(path));
    }

    pub(super) fn watch_sources(&self, outcome: &Outcome) {
        outcome.sources.iter().filter_map(|(path, _)| path.parent()).for_each(|folder| self.watch_folder(folder));
    }

    /// The files that a model which is loaded was made from, as they were then.
    pub(crate) fn sources_of_model(&self, name: &str) -> Option<Vec<(PathBuf, Stamp)>> {
        Some(self.assets.borrow().models.get(name)?.as_ref()?.sources.clone())
    }

    /// After plugins have changed, forgets the models that another loader would now read, or none.
    pub(crate) fn forget_models_of_old_loaders(&self) {
        let assets = &mut *self.assets.borrow_mut();
        assets.loaded_by.retain(|name, old| self.loader_for(name).is_some_and(|now| Arc::as_ptr(&now) == old.as_ptr()));
        assets.models.retain(|name, _| assets.loaded_by.contains_key(name));
        assets.cancelled.retain(|name| assets.models.contains_key(name));
        assets.forget_references_and_warnings();
        assets.revision += 1;
    }

    /// Reads a file again that the editor itself has just written.
    pub(crate) fn reload_asset(&self, path: &Path) {
        let name = Text::from(path.to_string_lossy());
        let mut assets = self.assets.borrow_mut();
        assets.revision += 1;
        assets.watched.entry(path.into()).and_modify(|stamp| *stamp = Stamp::default());
        let old = assets.models.remove(&name);
        assets.cancelled.remove(&name);
        let material = self.loader_for(&name).filter(|loader| loader.kind == asset::MATERIAL && old.is_some());
        if let Some(loader) = material {
            // At once, and for its wearers alone, so that a slider that edits it neither flickers nor lags.
            let outcome = loader.load(&name, &assets.images);
            self.watch_sources(&outcome);
            assets.models.insert(name.clone(), Some(outcome));
            assets.warnings.retain(|warning| !warning.starts_with(name.as_str()));
            assets.props.retain(|reference, _| !is_same_file_name(reference, path));
            assets.troubles.retain(|reference, _| !is_same_file_name(reference, path));
            let wearers = assets.textures.forget_material(&name);
            wearers.into_iter().for_each(|id| self.unshown.borrow_mut().add(Change::Property(id, None)));
        } else {
            let shown = old.is_some() && assets.used.contains(&name);
            drop(assets);
            self.forget_stale_assets(shown);
        }
    }

    /// Forgets the models and images whose files have changed, so that they are read again.
    pub(crate) fn review_assets(&self) {
        {
            let assets = &mut *self.assets.borrow_mut();
            assets.stirs += 1;
            let sources = assets.models.values().flatten().flat_map(|outcome| &outcome.sources).map(|(path, _)| path);
            let folders: HashSet<&Path> =
                sources.chain(assets.watched.keys()).filter_map(|path| path.parent()).collect();
            folders.into_iter().for_each(|folder| self.watch_folder(folder));
        }
        self.forget_stale_assets(false);
    }

    /// `shown` says that something which the scene shows has been forgotten already.
    pub(super) fn forget_stale_assets(&self, mut shown: bool) {
        let mut guard = self.assets.borrow_mut();
        let assets = &mut *guard;
        shown |= assets.watched.extract_if(|path, stamp| Stamp::of(path) != *stamp).count() > 0;
        for (name, _) in assets.models.extract_if(|_, outcome| outcome.as_ref().is_some_and(Outcome::is_stale)) {
            shown |= assets.used.contains(&name);
            assets.revision += 1;
        }
        if shown {
            assets.forget_references_and_warnings();
            assets.revision += 1;
            drop(guard);
            self.refresh_everything();
        }
    }
}

fn is_same_file_name(reference: &str, path: &Path) -> bool {
    Path::new(asset::split_fragment(reference).0).file_name() == path.file_name()
}
