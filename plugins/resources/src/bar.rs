//! The row above the tiles: where they are from, and which of them to show.

use std::path::{Path, PathBuf};

use maquette_sdk::prelude::*;

use crate::browser::{Browser, CHOOSE_FOLDER, FOLDER_SETTING, Location, NEW_FOLDER};
use crate::entry::Sort;

/// How many folders of the way to the location are shown, after the first.
const CRUMBS: usize = 2;
const CRUMB_LETTERS: usize = 14;

impl Browser {
    /// From right to left.
    pub fn bar(&mut self, ui: &mut Ui<'_>) -> Result {
        let search = Widget::new("Search").id("search").icon("magnifying-glass").tooltip("Searches sub-folders too");
        let response = ui.text_field(search.width(130.0), &mut self.query);
        if response.cancelled() {
            self.query.clear();
        }
        let filter = self.filter;
        let button = Widget::default().id("filter").icon(filter.map_or("funnel", Sort::icon)).tooltip("Show one kind");
        ui.menu(button.selected(filter.is_some()), |ui| self.filter_menu(ui))?;
        if response.changed() || response.cancelled() || self.filter != filter {
            self.shown = self.listing.find(&self.query, self.filter);
        }
        let again = Widget::default().id("again").icon("arrow-clockwise").tooltip("Read the folder again");
        if ui.button(again).clicked() {
            self.listed = None;
        }
        ui.command_icon(CHOOSE_FOLDER);
        ui.menu(Widget::default().id("new").icon("plus").tooltip("New asset"), |ui| self.new_menu(ui))?;
        ui.row(Widget::default().id("places"), |ui| self.places(ui))
    }

    fn filter_menu(&mut self, ui: &mut Ui<'_>) -> Result {
        for sort in [None].into_iter().chain(Sort::OF_FILES.map(Some)) {
            let label = sort.map_or("Everything".into(), |sort| format!("All {}", sort.plural()));
            if ui
                .button(Widget::new(&label).icon(sort.map_or("funnel", Sort::icon)).selected(self.filter == sort))
                .clicked()
            {
                if let Some(home) = self.homes.first().filter(|_| !matches!(self.location, Location::Folder(_))) {
                    self.location = Location::Folder(home.clone());
                }
                self.filter = sort;
            }
        }
        Ok(())
    }

    fn new_menu(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let folder = if let Location::Folder(folder) = &self.location { Some(folder.clone()) } else { None };
        let item = ui.button(Widget::new("New folder").icon("folder-plus").disabled(folder.is_none()));
        if let Some(folder) = folder.filter(|_| item.clicked()) {
            let names =
                (1..u32::MAX).map(|number| if number == 1 { "folder".into() } else { format!("folder_{number}") });
            let path = names.map(|name: String| folder.join(name)).find(|path| !path.exists()).unwrap_or_default();
            editor.run_command(NEW_FOLDER, &[("path", path.to_string_lossy().as_ref().into())])?;
            self.go(Location::Folder(folder));
            self.awaited = Some((path, true));
        }
        if editor.has_command("materials.new") && ui.button(Widget::new("New material").icon("sphere")).clicked() {
            self.new_material(editor, None)?;
        }
        Ok(())
    }

    /// In the folder on show, unless that is the project's own or the material is for one of its textures.
    pub fn new_material(&mut self, editor: Editor<'_>, texture: Option<&str>) -> Result {
        let arguments: Vec<(&str, Value)> = match (texture, &self.location) {
            (Some(texture), _) => vec![("texture", texture.into())],
            (None, Location::Folder(folder)) if self.homes.first() != Some(folder) => {
                vec![("folder", folder.to_string_lossy().as_ref().into())]
            }
            _ => Vec::new(),
        };
        editor.run_command("materials.new", &arguments)?;
        let made = editor.setting(settings::EDITED_MATERIAL).and_then(|made| made.as_str().map(PathBuf::from));
        if let Some((folder, made)) = made.as_deref().and_then(Path::parent).zip(made.clone()) {
            self.go(Location::Folder(folder.into()));
            self.awaited = Some((made, false));
        }
        Ok(())
    }

    fn places(&mut self, ui: &mut Ui<'_>) -> Result {
        let fixed = [
            (Location::Types, Widget::new("Objects").icon("lightbulb").tooltip("Every type of object")),
            (Location::Shapes, Widget::new("Shapes").icon("shapes").tooltip("The built-in shapes")),
        ];
        for (location, button) in fixed {
            if ui.button(button.selected(self.location == location)).clicked() {
                self.go(location);
            }
        }
        let mut roots = self.homes.clone();
        let guest = self.guest.clone().filter(|guest| !roots.iter().any(|root| guest.starts_with(root)));
        roots.extend(guest.clone());
        let mut location = Some(self.location.clone());
        for root in &roots {
            self.crumb(ui, "folder", Location::Folder(root.clone()))?;
            if guest.as_ref() == Some(root) {
                let forget = Widget::default().id("forget").icon("x").tooltip("Stop listing this folder");
                if ui.button(forget).clicked() {
                    ui.editor().set_setting(FOLDER_SETTING, "")?;
                }
            }
            let Some(here) = location.take_if(|here| here.path().is_some_and(|path| path.starts_with(root))) else {
                continue;
            };
            let way: Vec<&Path> =
                here.path().into_iter().flat_map(Path::ancestors).take_while(|step| step != root).collect();
            for (height, step) in way.iter().enumerate().take(CRUMBS).rev() {
                self.crumb(ui, "caret-right", if height == 0 { here.clone() } else { Location::Folder(step.into()) })?;
            }
        }
        Ok(())
    }

    fn crumb(&mut self, ui: &mut Ui<'_>, icon: &str, location: Location) -> Result {
        let Some(path) = location.path() else { return Ok(()) };
        let (whole, name) = (path.to_string_lossy(), path.file_name().unwrap_or(path.as_os_str()).to_string_lossy());
        let name =
            name.char_indices().nth(CRUMB_LETTERS).map_or(name.to_string(), |(end, _)| format!("{}…", &name[..end]));
        let button = Widget::new(&name).id(&whole).icon(icon).tooltip(&whole).selected(self.location == location);
        let clicked = ui.button(button).clicked();
        if matches!(location, Location::Folder(_)) {
            self.take_drops(ui, &whole)?;
        }
        if clicked {
            self.go(location.clone());
        }
        Ok(())
    }
}
