//! What a move does to paths, and to the references that spell them.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use maquette_model::{Text, Value, asset};

use crate::{paths, project};

/// A file or folder that moves. Both paths are absolute.
#[derive(Clone, Debug)]
pub(crate) struct Relocation {
    pub from: PathBuf,
    pub to: PathBuf,
}

impl Relocation {
    /// Where a path ends up, if it moves.
    pub(crate) fn of(&self, path: &Path) -> Option<PathBuf> {
        Some(self.to.iter().chain(path.strip_prefix(&self.from).ok()?).collect())
    }

    /// Where a path ends up.
    pub(crate) fn after(&self, path: &Path) -> PathBuf {
        self.of(path).unwrap_or_else(|| path.into())
    }

    /// What an asset that is named by its absolute path becomes, if it moves.
    pub(crate) fn of_absolute(&self, value: &Value) -> Option<Value> {
        let Value::Asset(reference) = value else { return None };
        let file = asset::split_fragment(reference).0;
        Some(Value::asset(format!("{}{}", self.of(file.as_ref())?.display(), &reference[file.len()..])))
    }

    /// Once the move has been made, respells the assets of a scene that was in `folder` and is now in `new_folder`.
    /// It gives nothing for those that are still right.
    pub(crate) fn respeller(&self, folder: &Path, new_folder: &Path) -> impl FnMut(&Value) -> Option<Value> {
        let (folder, new_folder, project) = (folder.to_owned(), new_folder.to_owned(), project::root_of(new_folder));
        let existed = |path: &Path| !path.starts_with(&self.to) && self.after(path).exists();
        let respell = move |old: &Text| {
            let beside = paths::resolve(&folder, old)?;
            let in_project = project.as_ref().and_then(|root| Some((root, paths::resolve(root, old)?)));
            let in_project = in_project.filter(|(_, path)| !existed(&beside) && existed(path));
            let target = self.after(in_project.as_ref().map_or(&beside, |(_, path)| path));
            let leads_there = |new: &Text| paths::find(&new_folder, project.as_deref(), new).as_ref() == Some(&target);
            // A path from the top of the project stays one, so that undo gives back the very same text.
            let from_top = in_project.as_ref().map(|(root, _)| paths::spell(&target, root, old)).filter(leads_there);
            // Likewise one from the scene takes the shortest way, even if its old text would still lead there.
            let is_right = match in_project {
                Some(_) => leads_there(old),
                None if Path::new(old.as_str()).is_absolute() => target == beside,
                None => {
                    leads_there(old)
                        && pathdiff::diff_paths(&target, &new_folder) == pathdiff::diff_paths(&beside, &folder)
                }
            };
            (!is_right).then(|| from_top.unwrap_or_else(|| paths::spell(&target, &new_folder, old)))
        };
        let mut known = HashMap::<Text, Option<Text>>::default();
        move |value| {
            let Value::Asset(old) = value else { return None };
            known.entry(old.clone()).or_insert_with(|| respell(old).filter(|new| new != old)).clone().map(Value::Asset)
        }
    }
}
