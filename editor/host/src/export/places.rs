//! Where a project's files go in an export's folder.

use std::path::{Component, Path, PathBuf};

/// Holds the copies of files that are outside the project.
const EXTERNAL: &str = "external";

/// A file's place in an export, which is its place in the project.
pub(super) fn mirrored(root: &Path, file: &Path) -> PathBuf {
    if let Ok(inside) = file.strip_prefix(root) {
        return inside.into();
    }
    let relative = pathdiff::diff_paths(file, root).unwrap_or_else(|| file.into());
    Path::new(EXTERNAL).components().chain(relative.components().filter(is_a_name)).collect()
}

/// Where `link` must go for the copy of `model`, which is at `place`, to find it. `None` if that is outside the export.
pub(super) fn beside(model: &Path, place: &Path, link: &Path) -> Option<PathBuf> {
    let mut found = place.parent()?.to_owned();
    for step in pathdiff::diff_paths(link, model.parent()?)?.components() {
        match step {
            Component::ParentDir => found.pop().then_some(())?,
            step => found.push(step),
        }
    }
    stays_inside(&found).then_some(found)
}

/// Whether a relative path names something in the folder that it is joined to.
pub(super) fn stays_inside(place: &Path) -> bool {
    place.components().next().is_some() && place.components().all(|step| is_a_name(&step))
}

fn is_a_name(step: &Component<'_>) -> bool {
    matches!(step, Component::Normal(_))
}
