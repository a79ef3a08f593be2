//! Finds and reads the files that a model names, which were often named on another machine.

use std::path::{Path, PathBuf};

use maquette_sdk::{Error, Result};

/// Far more than any material library needs.
const LIBRARY_BYTES: u64 = 256 << 20;
/// How many of the folders at the end of a path are looked for beside the model.
const FOLDERS: usize = 4;

/// Where `name` says that the file is.
pub(crate) fn as_written(name: &str, folder: &Path) -> PathBuf {
    let name = name.trim_matches('"').replace('\\', "/");
    // Windows would reach over the network for `//host/share`.
    folder.join(if name.starts_with("//") { name.trim_start_matches('/') } else { &name })
}

/// The regular file that `name` means. A backslash before a space may escape it, as in a shell.
pub(crate) fn find(name: &str, folder: &Path) -> Option<PathBuf> {
    search(name, folder).or_else(|| name.contains("\\ ").then(|| search(&name.replace("\\ ", " "), folder))?)
}

/// Tries `name` as written, and then ever less of the end of its path, in any case.
fn search(name: &str, folder: &Path) -> Option<PathBuf> {
    let written = as_written(name, folder);
    if written.is_file() {
        return Some(written);
    }
    let steps = name.trim_matches('"').rsplit(['/', '\\']).filter(|step| !matches!(*step, "" | "."));
    let mut steps: Vec<&str> = steps.take_while(|step| !step.contains(':')).take(FOLDERS + 1).collect();
    steps.reverse();
    let follow = |steps: &[&str]| steps.iter().try_fold(folder.to_owned(), |path, step| in_any_case(&path, step));
    (0..steps.len()).find_map(|skipped| follow(&steps[skipped..]).filter(|path| path.is_file()))
}

fn in_any_case(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(name)).filter(|path| path.exists()).or_else(|| {
        let entries = folder.read_dir().ok()?.flatten();
        entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path()).min()
    })
}

/// A warning, if [`find`] gave `found` for a `name` that spells it in another case.
pub(crate) fn wrong_case(name: &str, folder: &Path, found: &Path) -> Option<String> {
    let name = name.trim_matches('"');
    let is_escaped = name.contains("\\ ") && search(name, folder).is_none();
    let name = if is_escaped { name.replace("\\ ", " ") } else { name.to_owned() };
    maquette_sdk::letter_case_warning(&name, folder, found)
}

/// The material libraries that one `mtllib` statement names. A space may be part of a name or lie between two.
pub(crate) fn library_names<'a>(list: &'a str, folder: &Path) -> Vec<&'a str> {
    if find(list, folder).is_some() {
        return vec![list];
    }
    let list = list.split_once(" # ").map_or(list, |(names, _comment)| names);
    let (mut names, mut start, mut end) = (Vec::new(), 0, 0);
    for word in list.split_inclusive([' ', '\t']) {
        end += word.len();
        if end == list.len() || word.trim_end_matches([' ', '\t', '"']).to_ascii_lowercase().ends_with(".mtl") {
            names.push(list[start..end].trim_ascii());
            start = end;
        }
    }
    names
}

/// The contents of a library that [`find`] has found.
pub(crate) fn read_library(path: &Path) -> Result<Vec<u8>> {
    if path.metadata()?.len() > LIBRARY_BYTES {
        return Err(Error::new(format!("it is larger than the limit of {LIBRARY_BYTES} bytes")));
    }
    maquette_sdk::read_file(path)
}
