//! The window that edits one material. Each change goes straight to its file, so the scene shows it at once.

use std::path::{Path, PathBuf};

use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;

use crate::commands::{APPLY, NEW};
use crate::file::MaterialFile;
use crate::surface::properties;

pub const WINDOW: &str = "materials";

#[derive(Default)]
pub struct MaterialWindow {
    /// What `file` was read from, and the revision of the files then.
    read: Option<(PathBuf, u64)>,
    file: Option<Result<MaterialFile, String>>,
    /// The property that is being slid or typed in.
    held: Option<(&'static str, Gesture)>,
    is_still_held: bool,
}

impl MaterialWindow {
    pub fn draw(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let path = editor.setting(settings::EDITED_MATERIAL).and_then(|edited| edited.as_str().map(PathBuf::from));
        let drawn = match path.filter(|path| path.exists()) {
            Some(path) => self.show(ui, &path),
            None => {
                ui.command(NEW);
                ui.label(Widget::new("Double-click a material in Resources to edit it.").dim(true).centred(true));
                Ok(())
            }
        };
        let released = self.held.take_if(|_| !std::mem::take(&mut self.is_still_held));
        released.map_or(Ok(()), |(_, gesture)| gesture.commit(editor)).and(drawn)
    }

    fn show(&mut self, ui: &mut Ui<'_>, path: &Path) -> Result {
        let (editor, reference) = (ui.editor(), path.to_string_lossy());
        let now = Some((path.to_owned(), editor.files_revision()?));
        if self.read != now {
            path.parent().map(|folder| editor.watch_folder(folder)).transpose()?;
            (self.read, self.file) = (now, Some(MaterialFile::open(path).map_err(|error| error.to_string())));
        }
        ui.row(Widget::default().id("title").rightmost_first(true), |ui| {
            let apply = Widget::new("Apply").icon("paint-bucket").tooltip("Puts it on the selection");
            if ui.button(apply).clicked() {
                editor.run_command(APPLY, &[("asset", Value::asset(&*reference))])?;
            }
            ui.row(Widget::default().id("name"), |ui| {
                ui.label(Widget::new(asset::stem(&reference)).icon("sphere").tooltip(&reference).strong(true));
                Ok(())
            })
        })?;
        if let Some(Err(cause)) = &self.file {
            ui.label(Widget::new(cause).error(true).centred(true));
            return Ok(());
        }
        // By the path, so that no half-typed number is carried over to another material.
        ui.scroll(Widget::default().id(&reference), |ui| {
            properties().iter().try_for_each(|property| self.field(ui, property))?;
            ui.preview(Widget::default().id("ball"), &reference);
            Ok(())
        })
    }

    fn field(&mut self, ui: &mut Ui<'_>, property: &Property) -> Result {
        let (editor, name, label) = (ui.editor(), property.name.as_str(), property.label());
        let Some(Ok(file)) = &mut self.file else { return Ok(()) };
        if let Some((other, choices)) = &property.shown_when
            && !choices.iter().any(|choice| file.get(other).as_str() == Some(choice))
        {
            return Ok(());
        }
        let old = file.image(name).filter(|_| property.default.kind() == Kind::Asset);
        let mut value = old.map_or_else(|| file.get(name), |path| Value::asset(path.to_string_lossy()));
        let (reset, mut response) = (format!("Reset {}", label.to_lowercase()), Default::default());
        let icon = if value == property.default { "" } else { "arrow-counter-clockwise" };
        let row = ui.field(Widget::new(&label).id(&reset).icon(icon).tooltip(&property.help), |ui| {
            response = ui.value_editor(Widget::new(&label).id(name), property, &mut value);
            Ok(())
        })?;
        self.is_still_held |= response.held() && self.held.as_ref().is_none_or(|(held, _)| *held == name);
        if !response.changed() && !row.toggled() {
            return Ok(());
        }
        let step = format!("Set material {}", label.to_lowercase());
        // A change that is refused must not stay on show.
        self.read = None;
        let mut write = || {
            file.set(editor, name, if row.toggled() { &property.default } else { &value })?;
            file.save(editor)
        };
        if response.held() && self.held.as_ref().is_none_or(|(held, _)| *held != name) {
            (self.held, self.is_still_held) = (Some((name, Gesture::begin(editor, &step)?)), true);
        }
        match &self.held {
            Some((held, gesture)) if *held == name => gesture.update(editor, &mut write).map(drop),
            _ => editor.transact(&step, write),
        }
    }
}
