//! Asking for a file or a folder. The dialog is drawn in the window, so it needs nothing from the desktop.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui_file_dialog::{DialogState, FileDialog, Filter};
use maquette_host::{Asks, Format, Host, paths};
use maquette_model::Text;

use crate::theme::{self, icon};
use crate::widgets;

const SCENES: &str = "Supported";
const NEW_PROJECT: &str = "my-game";
const NEW_FILE: &str = "untitled";

pub enum Purpose {
    Open,
    Save,
    Export,
    /// The name of a folder that need not exist.
    NewProject,
    OpenProject,
    Command(Text, Asks),
}

pub struct Picker {
    pub purpose: Purpose,
    dialog: FileDialog,
    /// The formats that a new file can have, with the usual one first.
    formats: Vec<Arc<Format>>,
    /// The start of the suggested name, until it has been selected. The dialog alone would select half of `.mq.json`.
    stem: Option<String>,
}

impl Picker {
    pub fn new(host: &Host, purpose: Purpose, title: &str) -> Self {
        let mut formats = host.formats();
        formats.retain(|format| match purpose {
            Purpose::Save => format.is_lossless(),
            Purpose::Export => format.exports(),
            _ => format.reads(),
        });
        let own = host.path();
        formats.sort_by_key(|format| (!own.as_ref().is_some_and(|path| format.matches(path)), !format.is_usual()));
        let recent = own.clone().or_else(|| super::recent::list(host).into_iter().next());
        let folder = recent.and_then(|path| Some(path.parent()?.to_owned())).filter(|folder| folder.is_dir());
        // Another project goes beside this one, not inside it.
        let beside = host.project_folder().and_then(|root| Some(root.parent()?.to_owned()));
        let folder = beside.filter(|_| matches!(purpose, Purpose::NewProject | Purpose::OpenProject)).or(folder);
        let mut dialog =
            styled().title(title.trim_end_matches('…')).initial_directory(folder.unwrap_or_else(|| host.folder()));
        let mut stem = None;
        match purpose {
            Purpose::Open => {
                let formats = formats.clone();
                let readable = Filter::new(move |path: &Path| formats.iter().any(|format| format.matches(path)));
                dialog = dialog.add_file_filter(SCENES, readable).default_file_filter(SCENES);
                dialog.pick_file();
            }
            Purpose::Save | Purpose::Export => {
                let ending = formats.first().map_or("", |format| &format.endings[0]);
                let name = own.map_or(format!("level{ending}"), |path| paths::file_name(&path));
                stem = name.strip_suffix(ending).map(String::from);
                dialog = dialog.default_file_name(&name);
                dialog.save_file();
            }
            Purpose::NewProject => {
                stem = Some(NEW_PROJECT.into());
                dialog = dialog.default_file_name(NEW_PROJECT);
                let labels = dialog.labels_mut();
                (labels.save_button, labels.file_name) = ("Create".into(), "Project's folder:".into());
                dialog.save_file();
            }
            Purpose::Command(_, Asks::File) => dialog.pick_file(),
            Purpose::Command(_, Asks::NewFile) => {
                stem = Some(NEW_FILE.into());
                dialog = dialog.default_file_name(NEW_FILE);
                dialog.save_file();
            }
            #[expect(deprecated, reason = "nothing else shows the files, by which a designer knows the folder")]
            Purpose::OpenProject | Purpose::Command(_, Asks::Folder) => {
                dialog.open(egui_file_dialog::DialogMode::PickDirectory, true)
            }
        }
        Self { purpose, dialog, formats, stem }
    }

    /// `None` while it is open, and then the choice, if one was made.
    pub fn show(&mut self, ctx: &egui::Context, host: &Host) -> Option<Option<PathBuf>> {
        let saving = matches!(self.purpose, Purpose::Save | Purpose::Export);
        // The dialog writes the chosen name in the selection's fill, which is usually too dark to read.
        let usual = ctx.global_style();
        ctx.global_style_mut(|style| {
            style.visuals.selection.bg_fill = theme::selected().lerp_to_gamma(theme::accent(), 0.45);
            style.visuals.selection.stroke.color = theme::strong();
        });
        if saving {
            self.dialog.update_with_right_panel_ui(ctx, &mut |ui, _| endings(ui, &self.formats));
        } else {
            self.dialog.update(ctx);
        }
        ctx.set_global_style(usual);
        if let Some(field) = ctx.memory(|memory| memory.focused())
            && let Some(stem) = self.stem.take()
        {
            widgets::select_all(ctx, field, &stem);
        }
        let Some(mut path) = self.dialog.take_picked() else {
            return (!matches!(self.dialog.state(), DialogState::Open)).then_some(None);
        };
        let (name, fits) = (paths::file_name(&path), |format: &Arc<Format>| format.matches(&path));
        // A name for a format that is not on offer is left to be refused, unless it is short for one that is.
        let is_foreign = host.formats().iter().any(fits) && meant(&name, &self.formats).is_none();
        if saving && !is_foreign && !self.formats.iter().any(fits) {
            path.set_file_name(completed(&name, &self.formats));
            // The dialog has not asked about replacing this name, so it gets another turn.
            if let Some(folder) = path.parent().filter(|_| path.exists()) {
                self.dialog = styled().initial_directory(folder.into()).default_file_name(&paths::file_name(&path));
                self.dialog.save_file();
                return None;
            }
        }
        Some(Some(path))
    }
}

/// Gives a name a format's ending: `room` gets the usual one, and `room.xml` becomes `room.mq.xml`.
fn completed(name: &str, formats: &[Arc<Format>]) -> String {
    let usual = formats.first().map_or("", |format| format.endings[0].as_str());
    meant(name, formats).unwrap_or_else(|| format!("{name}{usual}"))
}

/// The name with the whole of the ending that it has the last part of.
fn meant(name: &str, formats: &[Arc<Format>]) -> Option<String> {
    let (stem, last) = name.rsplit_once('.')?;
    let last = format!(".{}", last.to_lowercase());
    let mut endings = formats.iter().map(|format| &format.endings[0]);
    endings.find(|ending| ending.ends_with(&last)).map(|ending| format!("{stem}{ending}"))
}

fn endings(ui: &mut egui::Ui, formats: &[Arc<Format>]) {
    ui.set_min_width(170.0);
    ui.add_space(6.0);
    ui.weak("The name's ending chooses the format.");
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for format in formats {
            ui.add_space(6.0);
            ui.strong(format.endings.join("  "));
            ui.label(format.label.as_str());
        }
    });
}

fn styled() -> FileDialog {
    let mut dialog = FileDialog::new()
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([760.0, 440.0])
        .canonicalize_paths(false)
        .allow_path_edit_to_save_file_without_extension(true)
        .show_devices(false)
        .show_pinned_folders(false)
        .err_icon(icon("warning"))
        .default_file_icon(icon("file"))
        .default_folder_icon(icon("folder"))
        .parent_directory_icon(icon("arrow-up"))
        .back_icon(icon("arrow-left"))
        .forward_icon(icon("arrow-right"))
        .new_folder_icon(icon("folder-plus"))
        .menu_icon(icon("list"))
        .search_icon(icon("magnifying-glass"))
        .path_edit_icon(icon("pencil-simple"));
    let labels = dialog.labels_mut();
    (labels.open_button, labels.save_button, labels.cancel_button) = ("Open".into(), "Save".into(), "Cancel".into());
    (labels.selected_directory, labels.selected_file) = ("Folder:".into(), "File:".into());
    labels.title_save_file = "Save as".into();
    dialog
}
