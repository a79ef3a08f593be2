//! Finding the project's assets.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use foldhash::HashMap;
use maquette_model::Text;

use crate::Host;

/// How many files and folders are looked at, since a scene in no project may lie at the top of a whole disk.
const LOOKED_AT: usize = 200_000;

/// The assets in some folders, as they were at one moment.
#[derive(Default)]
pub(crate) struct Catalogue {
    /// Each with its kind, sorted.
    pub files: Vec<(PathBuf, &'static str)>,
    /// The first folder that could not be searched, and why.
    pub gap: Option<(PathBuf, String)>,
    folders: Vec<PathBuf>,
    revision: u64,
    by_kind: HashMap<Text, Rc<[Text]>>,
}

impl Host {
    /// The assets of a kind, or of every kind for `""`: the built-in ones, and then the absolute paths of those in the
    /// [folders](Self::asset_folders). In a window it costs nothing until something changes on disk.
    pub fn assets_of_kind(&self, kind: &str) -> Rc<[Text]> {
        let (folders, revision) = (self.asset_folders(), self.files_revision());
        let kept = self.assets.borrow_mut().catalogue.take();
        let kept = kept.filter(|kept| self.options.live && kept.folders == folders && kept.revision == revision);
        let mut catalogue = kept.unwrap_or_else(|| self.catalogue(folders));
        let assets = catalogue.by_kind.entry(kind.into()).or_insert_with(|| {
            let fits = |its: &str| kind.is_empty() || its == kind;
            let builtins = self.builtin_assets().into_iter().filter(|name| self.asset_kind(name).is_some_and(fits));
            let files = catalogue.files.iter().filter(|(_, its)| fits(its));
            builtins.chain(files.map(|(path, _)| path.to_string_lossy().into())).collect()
        });
        let assets = assets.clone();
        self.assets.borrow_mut().catalogue = Some(catalogue);
        assets
    }

    /// Searches folders afresh. Hidden files, links to folders and what it [passes over](Self::passes_over) are left out.
    pub(crate) fn catalogue(&self, folders: Vec<PathBuf>) -> Catalogue {
        let mut found = Catalogue { folders, revision: self.files_revision(), ..Default::default() };
        let (mut waiting, mut seen) = (VecDeque::from(found.folders.clone()), 0);
        while let Some(folder) = waiting.pop_front() {
            if seen > LOOKED_AT {
                found.gap = Some((folder, format!("there are over {LOOKED_AT} files. Put the scene in a project")));
                break;
            }
            self.watch_folder(&folder);
            let entries = folder.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
            if let Err(error) = &entries
                && error.kind() != std::io::ErrorKind::NotFound
            {
                found.gap.get_or_insert((folder, error.to_string()));
            }
            for entry in entries.into_iter().flatten().inspect(|_| seen += 1) {
                let (path, name) = (entry.path(), entry.file_name());
                let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else { continue };
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    waiting.extend(Some(path).filter(|path| !self.passes_over(path)));
                } else {
                    found.files.extend(self.asset_kind(name).map(|kind| (path, kind)));
                }
            }
        }
        found.files.sort();
        found.files.dedup();
        found
    }
}
