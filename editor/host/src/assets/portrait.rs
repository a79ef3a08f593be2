//! What an asset looks like by itself, for thumbnails and previews.

use std::collections::BTreeMap;
use std::path::PathBuf;

use maquette_model::asset;
use maquette_stage::Part;

use crate::watch::Stamp;
use crate::{Host, PropState};

/// A scene is read on the main thread, so one that is larger than this has no portrait.
const SCENE_BYTES: u64 = 512 << 10;

/// A model, material or prefab, apart from any scene.
#[derive(Default)]
pub struct Portrait {
    /// What it shows, which may be nothing.
    pub parts: Vec<Part>,
    /// The files that it was made from, as they were then.
    pub sources: Vec<(PathBuf, Stamp)>,
}

impl Host {
    /// An asset's portrait, or why it has none. `None` while it loads. Its troubles are not reported as the scene's,
    /// and its models do not stay loaded for it.
    pub fn portrait(&self, reference: &str) -> Option<Result<Portrait, String>> {
        let path = self.resolve_asset(reference);
        if self.asset_kind(reference) != Some(asset::PREFAB) {
            if let PropState::Failed(cause) = self.prop(reference) {
                self.release_prop(reference);
                return Some(Err(cause));
            }
        } else if path.as_ref().is_some_and(|path| path.metadata().is_ok_and(|file| file.len() > SCENE_BYTES)) {
            return Some(Ok(Portrait::default()));
        }
        self.assets.borrow_mut().aside = Some(vec![reference.into()]);
        let parts = self.look_of(reference);
        let shown = self.assets.borrow_mut().aside.take().unwrap_or_default();
        let (parts, sources) = (parts?, self.sources_of(path));
        shown.iter().for_each(|name| self.release_prop(name));
        Some(sources.map(|sources| Portrait { parts, sources }))
    }

    /// It fails for a model whose loading was cancelled, or the picture would be kept on disk with its placeholder.
    fn sources_of(&self, path: Option<PathBuf>) -> Result<Vec<(PathBuf, Stamp)>, String> {
        let (mut sources, mut waiting) = (BTreeMap::new(), Vec::from_iter(path));
        let index = self.assets.borrow().index.clone();
        while let Some(path) = waiting.pop() {
            let name = path.to_string_lossy();
            if self.assets.borrow().cancelled.contains(&*name) {
                return Err(format!("{name}: its loading was cancelled"));
            }
            if let Some(of_model) = self.sources_of_model(&name) {
                sources.extend(of_model);
            } else if sources.insert(path.clone(), Stamp::of(&path)).is_none()
                && let Some(format) = self.keeper_of(&path)
            {
                // One that cannot be read shows nothing, until its own stamp changes.
                waiting.extend(index.used_by_scene(&path, &format).unwrap_or_default());
            }
        }
        Ok(sources.into_iter().collect())
    }
}
