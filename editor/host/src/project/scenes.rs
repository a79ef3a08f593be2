//! Finding a project's scenes.

use std::path::{Path, PathBuf};

use maquette_model::asset;

use super::MANIFEST;
use crate::{Error, Host, Result, paths};

impl Host {
    /// The scenes of the project that `path` names, by its folder or its manifest, with the one to start in first.
    /// `None` if it names neither.
    pub fn project_scenes(&self, path: &Path) -> Result<Option<Vec<PathBuf>>> {
        let root = match path.file_name() {
            _ if path.is_dir() => path,
            Some(name) if name == MANIFEST => {
                path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
            }
            _ => return Ok(None),
        };
        if !root.join(MANIFEST).is_file() {
            return Err(Error::file(root, format!("this folder is not a project: it has no {MANIFEST}")));
        }
        self.enter_project(root);
        let mut scenes = self.scenes_below(root)?;
        // A material is kept as a scene, and is checked as one, but is nothing to start in.
        let (start, is_in) = (self.start_scene(), |path: &Path, folder| path.iter().any(|step| step == folder));
        scenes.sort_by_cached_key(|path| {
            let is_start = paths::locate(path).ok() == start;
            let is_material = self.asset_kind(&path.to_string_lossy()) == Some(asset::MATERIAL);
            (!is_start, is_material, is_in(path.strip_prefix(root).unwrap_or(path), "prefabs"), path.clone())
        });
        Ok(Some(scenes))
    }

    /// The scenes in a folder, however deep, but for the folders that a search [passes over](Self::passes_over).
    pub(crate) fn scenes_below(&self, root: &Path) -> Result<Vec<PathBuf>> {
        let formats = self.formats();
        let (mut scenes, mut folders) = (Vec::new(), vec![root.to_owned()]);
        while let Some(folder) = folders.pop() {
            let failure = |error| Error::file(&folder, error);
            for entry in std::fs::read_dir(&folder).map_err(failure)? {
                let entry = entry.map_err(failure)?;
                let path = entry.path();
                if entry.file_name().as_encoded_bytes().starts_with(b".") {
                    continue;
                }
                if entry.file_type().map_err(failure)?.is_dir() {
                    folders.extend(Some(path).filter(|path| !self.passes_over(path)));
                } else if formats.iter().any(|format| format.is_lossless() && format.matches(&path)) {
                    scenes.push(path);
                }
            }
        }
        Ok(scenes)
    }
}
