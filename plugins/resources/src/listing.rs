//! Reading the assets and sub-folders of a folder, and searching them.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::entry::{Entry, Sort};

/// How many files and folders a search looks at, so that searching a whole disk does not stall the window.
const SEARCHED: usize = 50_000;

#[derive(Default, Debug)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// What was left out, and why.
    pub gap: Option<String>,
}

impl Listing {
    pub fn of(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self { entries: entries.into_iter().collect(), gap: None }
    }

    pub fn by_name(entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut listing = Self::of(entries);
        listing.entries.sort_by(|a, b| alphanumeric_sort::compare_str(&a.key, &b.key));
        listing
    }

    /// Folders and then assets, in natural order. With `deep`, the assets at any depth instead. `enter` hears of each
    /// folder before it is read.
    pub fn read(
        root: &Path,
        deep: bool,
        sort_of: impl Fn(&Path) -> Option<Sort>,
        mut enter: impl FnMut(&Path),
    ) -> io::Result<Self> {
        let (mut listing, mut folders, mut seen) = (Self::default(), VecDeque::from([PathBuf::from(root)]), 0);
        while let Some(folder) = folders.pop_front() {
            if seen > SEARCHED {
                listing.gap = Some(format!("Only the nearest {seen} files were searched. Open a sub-folder to go on."));
                break;
            }
            enter(&folder);
            let items = match fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
                Ok(items) => items,
                Err(error) if folder == root => return Err(error),
                Err(error) => {
                    listing.gap = Some(format!("Could not search {}: {error}", folder.display()));
                    continue;
                }
            };
            seen += items.len();
            for item in items.iter().filter(|item| !item.file_name().as_encoded_bytes().starts_with(b".")) {
                let path = item.path();
                let is_link = item.file_type().is_ok_and(|kind| kind.is_symlink());
                let is_folder = if is_link { path.is_dir() } else { item.file_type().is_ok_and(|kind| kind.is_dir()) };
                let Some(sort) = (if is_folder { Some(Sort::Folder) } else { sort_of(&path) }) else { continue };
                if is_folder && deep {
                    // A link could lead back to where it is, and a build tool's cache holds nobody's assets.
                    folders.extend(Some(path).filter(|path| !is_link && !path.join("CACHEDIR.TAG").exists()));
                } else if let Some(text) = path.to_str() {
                    listing.entries.push(Entry::on_disk(text, path.strip_prefix(root).unwrap_or(&path), sort));
                } else {
                    let name = item.file_name().to_string_lossy().into_owned();
                    listing.gap = Some(format!("{name} is left out, as its name is not Unicode. Rename it to use it."));
                }
            }
        }
        let is_file = |entry: &Entry| entry.sort != Sort::Folder;
        listing
            .entries
            .sort_by(|a, b| is_file(a).cmp(&is_file(b)).then_with(|| alphanumeric_sort::compare_str(&a.key, &b.key)));
        Ok(listing)
    }

    /// The indices of the entries of a sort that match every word of `query`, with names that start with it first.
    pub fn find(&self, query: &str, sort: Option<Sort>) -> Vec<usize> {
        let query = query.to_lowercase();
        let matches = |entry: &Entry| {
            sort.is_none_or(|sort| entry.sort == sort) && query.split_whitespace().all(|word| entry.key.contains(word))
        };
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
        let listing = Listing::read(
            folder,
            deep,
            |path| path.extension()?.eq_ignore_ascii_case("glb").then_some(Sort::Model),
            |_| {},
        )?;
        Ok(listing.find(query, None).into_iter().map(|index| listing.entries[index].caption.to_string()).collect())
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
