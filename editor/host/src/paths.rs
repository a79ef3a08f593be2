//! Between asset references, which are relative to a scene's folder, and paths on this machine.

use std::path::{Component, Path, PathBuf};

use maquette_model::{Text, Value, asset};

use crate::{Error, Result};

/// A file's absolute path, with links in its folder resolved so that `..` means what it says. The file itself may be
/// a link, or missing.
pub fn locate(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).map_err(|error| Error::file(path, error))?;
    let real = absolute.parent().and_then(|folder| dunce::canonicalize(folder).ok());
    Ok(real.zip(absolute.file_name()).map_or_else(|| tidy(&absolute), |(folder, name)| folder.join(name)))
}

/// A path with its links resolved as far as it exists, which is the same for every way of reaching a file.
pub(crate) fn real(path: &Path) -> PathBuf {
    let resolve = |known: &Path| {
        let (known, rest) = (dunce::canonicalize(known).ok()?, path.strip_prefix(known).ok()?);
        Some(known.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.into())
}

/// The folder that a scene's asset paths are relative to. For a link it is the target's, where the file really is.
pub fn scene_folder(scene: &Path) -> PathBuf {
    let target = scene.is_symlink().then(|| dunce::canonicalize(scene).ok()).flatten();
    let scene = target.as_deref().unwrap_or(scene);
    scene.parent().unwrap_or(scene).into()
}

/// The last part of a path, for a title or a message.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The length of the longest of `endings` that `name` has, in any letter case.
pub(crate) fn matching_ending(name: &str, endings: &[Text]) -> Option<usize> {
    let has = |ending: &&Text| {
        let start = name.len().checked_sub(ending.len());
        start.is_some_and(|start| name.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes()))
    };
    endings.iter().filter(has).map(|ending| ending.len()).max()
}

/// The file that a reference names, or `None` if it is empty or built in.
pub fn resolve(folder: &Path, reference: &str) -> Option<PathBuf> {
    let (file, _) = asset::split_fragment(reference);
    (!file.is_empty() && asset::scheme(file).is_none()).then(|| tidy(&folder.join(file.replace('\\', "/"))))
}

/// The same, beside the scene if the file is there, and else in the project if it is there.
pub(crate) fn find(folder: &Path, project: Option<&Path>, reference: &str) -> Option<PathBuf> {
    let beside = resolve(folder, reference)?;
    let in_project = project.and_then(|root| resolve(root, reference));
    Some(in_project.filter(|path| !beside.exists() && path.exists()).unwrap_or(beside))
}

/// The reference that leads from `folder` to `file`, with the fragment that `like` has.
pub(crate) fn spell(file: &Path, folder: &Path, like: &str) -> Text {
    match asset::split_fragment(like).1 {
        "" => stored(folder, &file.to_string_lossy()),
        fragment => stored(folder, &format!("{}#{fragment}", file.display())),
    }
}

/// A reference as it is stored: relative to `folder`, with `/`.
pub(crate) fn stored(folder: &Path, reference: &str) -> Text {
    let reference = reference.replace('\\', "/");
    if Path::new(&reference).is_absolute() { rebase(&reference, folder, folder) } else { reference.into() }
}

/// Respells the assets in values for a scene that moves from one folder to another.
pub fn mover<'a>(from: &'a Path, to: &'a Path) -> impl FnMut(&Value) -> Option<Value> + 'a {
    let mut known = foldhash::HashMap::<Text, Text>::default();
    let project = crate::project::root_of(from);
    move |value| match value {
        Value::Asset(old) => {
            let is_in = |folder: &Path| resolve(folder, old).is_some_and(|path| path.exists());
            let base = || project.as_deref().filter(|project| !is_in(from) && is_in(project)).unwrap_or(from);
            Some(Value::Asset(known.entry(old.clone()).or_insert_with(|| rebase(old, base(), to)).clone()))
        }
        _ => None,
    }
}

fn rebase(reference: &str, from: &Path, to: &Path) -> Text {
    // A path on a Windows drive, seen from another system, is not relative to anything here.
    let foreign = cfg!(not(windows)) && reference.get(1..3) == Some(":/");
    let Some(path) = resolve(from, reference).filter(|_| !foreign) else { return reference.into() };
    // The same folder may be reached through a link, as /tmp is on a Mac.
    let shared = path.ancestors().find_map(|ancestor| {
        let real = dunce::canonicalize(ancestor).ok().filter(|real| to.starts_with(real))?;
        Some(real.join(path.strip_prefix(ancestor).ok()?))
    });
    as_reference(&shared.and_then(|path| pathdiff::diff_paths(path, to)).unwrap_or(path), reference)
}

/// A path as a reference spells it, with the fragment that `like` has.
pub(crate) fn as_reference(path: &Path, like: &str) -> Text {
    let file = path.to_string_lossy().replace('\\', "/");
    let dot = if asset::scheme(&file).is_some() { "./" } else { "" };
    format!("{dot}{file}{}", &like[asset::split_fragment(like).0.len()..]).into()
}

/// A path without `.` and `..`.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(tidy.pop()),
            other => tidy.push(other),
        }
    }
    tidy
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_reference_follows_its_scene_to_another_folder() {
        let moved = |reference| rebase(reference, Path::new("/game/levels"), Path::new("/game/out/a"));
        assert_eq!(moved("../kit/wall.glb#mesh/2"), "../../kit/wall.glb#mesh/2");
        assert_eq!(moved("/game/out/a/b.obj"), "b.obj");
        assert_eq!(["builtin:cube", "", "C:/kit/a.glb"].map(moved), ["builtin:cube", "", "C:/kit/a.glb"]);
    }

    #[test]
    fn endings_match_in_any_case_and_the_longest_wins() {
        assert_eq!(matching_ending("É.MQ.Json", &[".json".into(), ".mq.json".into()]), Some(8));
        assert_eq!(matching_ending("b", &[".glb".into()]), None);
    }
}
