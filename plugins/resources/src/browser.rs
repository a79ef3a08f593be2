//! The window: its bar, tiles and preview.

use std::path::{Path, PathBuf};

use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;

use crate::listing::{Entry, Listing};

pub const CHOOSE_FOLDER: &str = "resources.choose_folder";
pub const FOLDER_SETTING: &str = "resources.folder";

const FOLDER_COLOUR: Colour = Colour::hex(0xd9b26a);

/// What is listed.
#[derive(Clone, PartialEq, Eq)]
enum Source {
    Shapes,
    Folder { path: PathBuf, deep: bool },
}

#[derive(Default)]
pub struct Browser {
    /// The chosen folder, or else the scene's.
    home: Option<PathBuf>,
    /// The folder that has been browsed to from there.
    folder: Option<PathBuf>,
    shapes: bool,
    query: String,
    /// What `listing` was read from. The disk is read again only when that changes, or on a refresh.
    listed: Option<Source>,
    listing: Listing,
    failure: Option<String>,
    /// The indices of the entries that match the query.
    shown: Vec<usize>,
    previewed: Option<Entry>,
}

fn chosen_folder(editor: Editor<'_>) -> Option<PathBuf> {
    editor.setting(FOLDER_SETTING)?.as_str().filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn scene_folder(editor: Editor<'_>) -> Option<PathBuf> {
    editor.scene_path()?.parent().map(PathBuf::from)
}

fn icon_button(ui: &mut Ui<'_>, icon: &str, tooltip: &str, enabled: bool) -> bool {
    ui.button(Widget::default().id(icon).icon(icon).tooltip(tooltip).disabled(!enabled)).clicked()
}

impl Browser {
    pub fn draw(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let home = chosen_folder(editor).or_else(|| scene_folder(editor));
        if home != self.home {
            self.open(home.clone());
            self.home = home;
            // Saving a scene into a folder with no models should not take the shapes away.
            self.refresh(editor);
            self.shapes = chosen_folder(editor).is_none() && self.failure.is_none() && self.shown.is_empty();
        }
        ui.side(Widget::default().id("preview").width(220.0), |ui| self.preview(ui))?;
        ui.row(Widget::default().id("bar"), |ui| self.bar(ui))?;
        self.refresh(editor);

        if let Some(gap) = &self.listing.gap {
            ui.label(Widget::new(gap).icon("warning").warning(true));
        }
        if let Some(failure) = &self.failure {
            ui.label(Widget::new(failure).error(true).centred(true));
        } else if self.shown.is_empty() {
            let advice = match self.query.trim() {
                "" => "There are no models in this folder.\nChoose another, or use the built-in shapes.",
                _ => "No model has that in its name.",
            };
            ui.label(Widget::new(advice).weak(true).centred(true));
        } else {
            // Each folder has its own id, and so its own place in the scroll.
            let id =
                self.browsed().map(|folder| folder.to_string_lossy().into_owned()).unwrap_or_else(|| "shapes".into());
            ui.tiles(Widget::default().id(&id), self.shown.len(), |ui, index| self.tile(ui, self.shown[index]))?;
        }
        Ok(())
    }

    fn open(&mut self, folder: Option<PathBuf>) {
        (self.folder, self.shapes, self.listed) = (folder, false, None);
        self.query.clear();
    }

    fn browsed(&self) -> Option<&Path> {
        self.folder.as_deref().filter(|_| !self.shapes)
    }

    fn bar(&mut self, ui: &mut Ui<'_>) -> Result {
        let (editor, in_folder) = (ui.editor(), self.browsed().is_some());
        // The folder's name comes last, so that the buttons stay under the pointer as it changes.
        let shapes = Widget::new("Shapes").icon("shapes").tooltip("The built-in shapes");
        self.shapes |= ui.button(shapes.selected(!in_folder)).clicked();
        match self.folder.clone() {
            None => ui.command(CHOOSE_FOLDER),
            Some(folder) => {
                ui.command_icon(CHOOSE_FOLDER);
                if icon_button(ui, "folder-minus", "Use the scene's own folder", chosen_folder(editor).is_some()) {
                    editor.set_setting(FOLDER_SETTING, "")?;
                }
                if icon_button(ui, "arrow-clockwise", "Read the folder again", in_folder) {
                    self.listed = None;
                }
                if icon_button(ui, "house", "Go back to the resource folder", self.folder != self.home) {
                    self.open(self.home.clone());
                }
                if icon_button(ui, "arrow-up", "Go up one folder", in_folder && folder.parent().is_some()) {
                    self.open(folder.parent().map(PathBuf::from));
                }
                let path = folder.to_string_lossy();
                let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
                let button = Widget::new(&name).id("folder").icon("folder").tooltip(&path);
                self.shapes &= !ui.button(button.selected(in_folder)).clicked();
            }
        }
        let search = Widget::new("Search").id("search").icon("magnifying-glass").tooltip("Searches sub-folders too");
        let response = ui.text_field(search, &mut self.query);
        if response.cancelled() {
            self.query.clear();
        }
        if response.changed() || response.cancelled() {
            self.shown = self.listing.find(&self.query);
        }
        Ok(())
    }

    fn refresh(&mut self, editor: Editor<'_>) {
        let deep = !self.query.trim().is_empty();
        let source = self.browsed().map_or(Source::Shapes, |path| Source::Folder { path: path.into(), deep });
        if self.listed.as_ref() == Some(&source) {
            return;
        }
        let read = match &source {
            Source::Shapes => Ok(Listing {
                entries: editor.builtin_assets().iter().map(|name| Entry::builtin(name)).collect(),
                gap: None,
            }),
            Source::Folder { path, deep } => {
                Listing::read(path, *deep, |name| editor.asset_kind(name).is_some_and(|kind| kind == asset::MODEL))
                    .map_err(|error| format!("Could not read {}: {error}", path.display()))
            }
        };
        self.failure = read.as_ref().err().cloned();
        self.listing = read.unwrap_or_default();
        (self.shown, self.listed) = (self.listing.find(&self.query), Some(source));
    }

    fn tile(&mut self, ui: &mut Ui<'_>, index: usize) -> Result {
        let entry = self.listing.entries[index].clone();
        let look = Widget::new(&entry.caption).id(&entry.path).tooltip(&entry.path);
        if entry.is_folder {
            if ui.tile(look.icon("folder").colour(FOLDER_COLOUR), "").double_clicked() {
                self.open(Some(entry.path.into()));
            }
            return Ok(());
        }
        let previewed = self.previewed.as_ref().is_some_and(|previewed| previewed.path == entry.path);
        let response = ui.tile(look.icon("cube").selected(previewed), &entry.path);
        if response.drag_started() {
            ui.start_drag(&entry.caption, &Value::asset(&entry.path));
        } else if response.double_clicked() {
            ui.editor().run_command("view.place", &[("asset", Value::asset(&entry.path))])?;
        }
        if response.clicked() {
            self.previewed = Some(entry);
        }
        Ok(())
    }

    fn preview(&self, ui: &mut Ui<'_>) -> Result {
        match &self.previewed {
            Some(entry) => {
                ui.label(Widget::new(&entry.caption).tooltip(&entry.path).strong(true));
                ui.preview(Widget::default().id("model"), &entry.path);
            }
            None => {
                let advice = "Click a model to preview it.\nDrag it into the viewport to place it.";
                ui.label(Widget::new(advice).weak(true).centred(true));
            }
        }
        Ok(())
    }
}
