//! Reading the models and sub-folders of a folder.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use maquette_sdk::model::asset;

/// How many files and folders a search looks at, so that searching a whole disk does not stall the window.
const SEARCHED: usize = 20_000;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Entry {
    /// An absolute path, or the name of a built-in asset.
    pub path: String,
    pub caption: String,
    pub is_folder: bool,
    /// Its path within the listed folder, in lower case.
    key: String,
}

impl Entry {
    pub fn builtin(name: &str) -> Self {
        let caption = asset::stem(name);
        Self { path: name.into(), caption: caption.into(), is_folder: false, key: caption.to_lowercase() }
    }
}

#[derive(Default, Debug)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// What was left out, and why.
    pub gap: Option<String>,
}

impl Listing {
    /// Folders and then models, in natural order. With `deep`, the models at any depth instead.
    pub fn read(root: &Path, deep: bool, is_model: impl Fn(&str) -> bool) -> io::Result<Self> {
        let (mut listing, mut folders, mut seen) = (Self::default(), VecDeque::from([PathBuf::from(root)]), 0);
        while let Some(folder) = folders.pop_front() {
            if seen > SEARCHED {
                listing.gap = Some(format!("Only the nearest {seen} files were searched. Open a sub-folder to go on."));
                break;
            }
            let items = match fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
                Ok(items) => items,
                Err(error) if folder == root => return Err(error),
                Err(error) => {
                    listing.gap = Some(format!("Could not search {}: {error}", folder.display()));
                    continue;
                }
            };
            seen += items.len();
            for item in items {
                let (path, name) = (item.path(), item.file_name().to_string_lossy().into_owned());
                let is_link = item.file_type().is_ok_and(|kind| kind.is_symlink());
                let is_folder = if is_link { path.is_dir() } else { item.file_type().is_ok_and(|kind| kind.is_dir()) };
                if name.starts_with('.') || !(is_folder || is_model(&name)) {
                    continue;
                }
                if is_folder && deep {
                    // A link could lead back to where it is.
                    folders.extend((!is_link).then_some(path));
                } else if let Some(text) = path.to_str() {
                    let key = path.strip_prefix(root).unwrap_or(&path).to_string_lossy().to_lowercase();
                    let caption = if is_folder { &name } else { asset::stem(&name) }.to_owned();
                    listing.entries.push(Entry { path: text.into(), caption, is_folder, key });
                } else {
                    listing.gap = Some(format!("{name} is left out, as its name is not Unicode. Rename it to use it."));
                }
            }
        }
        listing
            .entries
            .sort_by(|a, b| b.is_folder.cmp(&a.is_folder).then_with(|| alphanumeric_sort::compare_str(&a.key, &b.key)));
        Ok(listing)
    }

    /// The indices of the entries that match every word of `query`, with names that start with it first.
    pub fn find(&self, query: &str) -> Vec<usize> {
        let query = query.to_lowercase();
        let matches = |entry: &Entry| query.split_whitespace().all(|word| entry.key.contains(word));
        let mut found: Vec<usize> = (0..self.entries.len()).filter(|&index| matches(&self.entries[index])).collect();
        found.sort_by_cached_key(|&index| !self.entries[index].caption.to_lowercase().starts_with(query.trim()));
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kit() -> io::Result<tempfile::TempDir> {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("zoo"))?;
        for file in ["wall10.glb", "Wall2.GLB", "arch.glb", "notes.txt", "._arch.glb", "zoo/wall cage.glb"] {
            fs::write(folder.path().join(file), "")?;
        }
        Ok(folder)
    }

    fn captions(folder: &Path, deep: bool, query: &str) -> io::Result<Vec<String>> {
        let listing = Listing::read(folder, deep, |name| name.to_lowercase().ends_with(".glb"))?;
        Ok(listing.find(query).into_iter().map(|index| listing.entries[index].caption.clone()).collect())
    }

    #[test]
    fn folders_come_first_and_then_models_in_natural_order() -> io::Result<()> {
        assert_eq!(captions(kit()?.path(), false, "")?, ["zoo", "arch", "Wall2", "wall10"]);
        Ok(())
    }

    #[test]
    fn a_search_looks_in_sub_folders_and_at_their_names() -> io::Result<()> {
        assert_eq!(captions(kit()?.path(), true, "WALL")?, ["Wall2", "wall10", "wall cage"]);
        assert_eq!(captions(kit()?.path(), true, "wall zoo")?, ["wall cage"]);
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn a_search_does_not_go_round_a_link_to_its_own_folder() -> io::Result<()> {
        let kit = kit()?;
        std::os::unix::fs::symlink(kit.path(), kit.path().join("again"))?;
        assert_eq!(captions(kit.path(), true, "arch")?, ["arch"]);
        Ok(())
    }

    #[test]
    fn a_missing_folder_is_an_error() -> io::Result<()> {
        let listed = captions(&kit()?.path().join("gone"), false, "");
        assert_eq!(listed.map_err(|error| error.kind()), Err(io::ErrorKind::NotFound));
        Ok(())
    }
}
