//! The window: where it is looking, what is there, and what is chosen.

use std::path::{Path, PathBuf};

use maquette_sdk::prelude::*;

use crate::entry::{Entry, Sort};
use crate::listing::Listing;
use crate::pane::Pane;

pub const CHOOSE_FOLDER: &str = "resources.choose_folder";
pub const NEW_FOLDER: &str = "resources.new_folder";
/// A folder from elsewhere, which is listed beside the project's.
pub const FOLDER_SETTING: &str = "resources.folder";

#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub enum Location {
    Types,
    #[default]
    Shapes,
    Folder(PathBuf),
    /// Inside a model.
    Pieces(PathBuf),
}

impl Location {
    pub fn path(&self) -> Option<&Path> {
        if let Self::Folder(path) | Self::Pieces(path) = self { Some(path) } else { None }
    }
}

#[derive(Default)]
pub struct Browser {
    /// The project's folders.
    pub homes: Vec<PathBuf>,
    /// The folder from elsewhere.
    pub guest: Option<PathBuf>,
    pub location: Location,
    pub query: String,
    pub filter: Option<Sort>,
    /// What `listing` was read from: the location, whether at any depth, and the revision of the files.
    pub listed: Option<(Location, bool, u64)>,
    pub listing: Listing,
    failure: Option<String>,
    /// The indices of the entries that pass the query and the filter.
    pub shown: Vec<usize>,
    /// With the most recent last.
    pub chosen: Vec<Entry>,
    /// A file to choose when it turns up, and whether to start renaming it then.
    pub awaited: Option<(PathBuf, bool)>,
    pub pane: Pane,
}

impl Browser {
    pub fn draw(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        self.follow_project(editor)?;
        ui.row(Widget::default().id("bar").rightmost_first(true), |ui| self.bar(ui))?;
        self.refresh(editor)?;
        ui.side(Widget::default().id("preview").width(220.0), |ui| self.side_pane(ui))?;
        if let Some(gap) = &self.listing.gap {
            ui.label(Widget::new(gap).icon("warning").warning(true));
        }
        if let Some(failure) = &self.failure {
            ui.label(Widget::new(failure).error(true).centred(true));
        } else if self.shown.is_empty() {
            ui.label(Widget::new(&self.advice()).dim(true).centred(true));
        } else {
            // Each list has its own id, and so its own place in the scroll.
            let id = format!("{:?} {:?} {}", self.location, self.filter, self.query);
            ui.tiles(Widget::default().id(&id), self.shown.len(), |ui, index| self.tile(ui, index))?;
        }
        Ok(())
    }

    fn advice(&self) -> String {
        match (&self.location, self.query.trim(), self.filter) {
            _ if self.listed.is_none() => "Loading…".into(),
            (Location::Pieces(_), "", None) => "This model has no pieces that can be placed by themselves.".into(),
            (_, "", None) => "There are no assets in this folder.\nFiles that you copy into it show up at once.".into(),
            (_, "", Some(sort)) => format!("There are no {} here.", sort.plural()),
            _ => "Nothing here has that in its name.".into(),
        }
    }

    pub fn go(&mut self, location: Location) {
        (self.location, self.filter, self.listed) = (location, None, None);
        self.query.clear();
        self.chosen.retain(|entry| entry.sort != Sort::Folder);
    }

    /// Goes to the project's folder when another is opened, and to one from elsewhere when it is chosen.
    fn follow_project(&mut self, editor: Editor<'_>) -> Result {
        let homes = editor.asset_folders()?;
        let guest = editor.setting(FOLDER_SETTING).and_then(|path| path.as_str().map(PathBuf::from));
        let guest = guest.filter(|path| path.is_absolute());
        let is_lost =
            self.location.path().is_some_and(|path| !homes.iter().chain(&guest).any(|root| path.starts_with(root)));
        if homes.first() != self.homes.first() || is_lost {
            // What was chosen in another project is no use in this one.
            if !self.homes.is_empty() {
                self.pane.clear();
                self.choose(editor, Vec::new())?;
            }
            self.go(homes.first().or(guest.as_ref()).cloned().map_or(Location::Shapes, Location::Folder));
            self.refresh(editor)?;
            // Saving a scene into a folder with no assets should not take the shapes away.
            if self.failure.is_none() && self.listing.entries.iter().all(|entry| entry.sort == Sort::Scene) {
                self.go(guest.clone().map_or(Location::Shapes, Location::Folder));
            }
        } else if let Some(folder) = guest.clone().filter(|_| guest != self.guest) {
            self.go(Location::Folder(folder));
        }
        (self.homes, self.guest) = (homes, guest);
        Ok(())
    }

    /// Reads the location again if it, or anything on disk, has changed.
    fn refresh(&mut self, editor: Editor<'_>) -> Result {
        let deep = self.filter.is_some() || !self.query.trim().is_empty();
        let revision = editor.files_revision()?;
        if self.listed.as_ref() == Some(&(self.location.clone(), deep, revision)) {
            return Ok(());
        }
        if let Some(gone) = self.location.path().filter(|path| !path.exists()) {
            let is_listed = |folder: &&Path| self.homes.iter().chain(&self.guest).any(|root| folder.starts_with(root));
            let nearest = gone.ancestors().take_while(is_listed).find(|folder| folder.is_dir());
            self.location = nearest.map_or(self.location.clone(), |folder| Location::Folder(folder.into()));
        }
        let read = self.read(editor, deep);
        self.listed = (!matches!(read, Ok(None))).then(|| (self.location.clone(), deep, revision));
        self.failure = read.as_ref().err().map(ToString::to_string);
        self.listing = read.ok().flatten().unwrap_or_default();
        self.shown = self.listing.find(&self.query, self.filter);
        let is_awaited = |entry: &&Entry| self.awaited.as_ref().is_some_and(|(path, _)| entry.file() == Some(path));
        if let Some(entry) = self.listing.entries.iter().find(is_awaited).cloned() {
            if self.awaited.take().is_some_and(|(_, rename)| rename) {
                self.pane.start_renaming(&entry);
            }
            return self.choose(editor, vec![entry]);
        }
        let exists = |entry: &&Entry| {
            editor.asset_path(&entry.path).is_none_or(|path| entry.sort == Sort::Type || path.exists())
        };
        self.choose(editor, self.chosen.iter().filter(exists).cloned().collect())
    }

    /// `None` while it loads.
    fn read(&self, editor: Editor<'_>, deep: bool) -> Result<Option<Listing>> {
        let types = || Listing::by_name(editor.types().iter().map(Entry::of_type));
        let shapes = || editor.builtin_assets().into_iter().filter_map(move |name| Entry::builtin(editor, &name));
        Ok(Some(match &self.location {
            Location::Types => types(),
            Location::Shapes => Listing::of(shapes()),
            Location::Pieces(model) => {
                let pieces = editor.pieces_of(&model.to_string_lossy())?;
                let Some(pieces) = pieces else { return Ok(None) };
                Listing::by_name(pieces.iter().map(Entry::piece))
            }
            Location::Folder(folder) => {
                let root = self.homes.iter().find(|root| folder.starts_with(root)).and_then(|root| root.parent());
                let sort_of = |path: &Path| {
                    let inside = root.and_then(|root| path.strip_prefix(root).ok()).unwrap_or(path);
                    Sort::of(&editor.asset_kind(&path.file_name()?.to_string_lossy())?, inside)
                };
                let watch = |folder: &Path| {
                    editor.watch_folder(folder).unwrap_or_else(|error| editor.log(Level::Warning, error))
                };
                let listing = Listing::read(folder, deep, sort_of, watch);
                let mut listing =
                    listing.map_err(|error| Error::new(format!("Could not read {}: {error}", folder.display())))?;
                // A search from the top finds all that can be placed.
                if deep && self.filter.is_none() && self.homes.first() == Some(folder) {
                    listing.entries.extend(types().entries.into_iter().chain(shapes()));
                }
                listing
            }
        }))
    }

    /// Replaces what is chosen, and tells the tools that place and paint with it.
    pub fn choose(&mut self, editor: Editor<'_>, chosen: Vec<Entry>) -> Result {
        if self.chosen == chosen {
            return Ok(());
        }
        self.chosen = chosen;
        editor.set_setting(
            settings::CHOSEN_ASSETS,
            Value::list(self.chosen.iter().filter_map(Entry::asset).map(Value::asset)),
        )
    }
}
