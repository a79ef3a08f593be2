//! Asking for a file or a folder. The dialog is drawn in the window, so it needs nothing from the desktop.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui_file_dialog::{DialogState, FileDialog, Filter, OpeningMode};
use maquette_host::{Asks, Format, Host, Sample, paths, project_root};
use maquette_model::Text;

use super::endings::{self, completed, meant};
use crate::theme::{self, icon};
use crate::widgets;

const SCENES: &str = "Supported";
const NEW_PROJECT: &str = "my-game";
const NEW_FILE: &str = "untitled";
/// Keeps a copy from being suggested the name of the scene's own file.
const COPY: &str = "-copy";

pub enum Purpose {
    Open,
    Save,
    Export,
    OpenProject,
    /// The folder, which need not exist, for a copy of it.
    Sample(&'static Sample),
    Command(Text, Asks),
}

pub struct Picker {
    pub purpose: Purpose,
    dialog: FileDialog,
    /// The formats that a new file can have, with the usual one first.
    formats: Vec<Arc<Format>>,
    /// The start of the suggested name, until it has been selected. The dialog alone would select half of `.mq.json`.
    stem: Option<String>,
    /// The field for a new file's name, and what that holds. The dialog tells neither.
    field: Option<egui::Id>,
    name: String,
    /// Whether that field had the keyboard on the last frame.
    naming: bool,
    /// The file in the list that was last clicked, which gave the field its name.
    clicked: Option<PathBuf>,
}

impl Picker {
    pub fn new(host: &Host, purpose: Purpose, title: &str) -> Self {
        let mut formats = host.formats();
        formats.retain(|format| match purpose {
            Purpose::Save => format.is_lossless(),
            Purpose::Export => format.exports() && !format.needs_a_file(),
            _ => format.reads(),
        });
        let own = host.path();
        formats.sort_by_key(|format| (!own.as_ref().is_some_and(|path| format.matches(path)), !format.is_usual()));
        let recent = own.clone().or_else(|| super::recent::list(host).into_iter().next());
        let folder = recent.and_then(|path| Some(path.parent()?.to_owned())).filter(|folder| folder.is_dir());
        // Another project goes beside this one, not inside it.
        let beside = host.project_folder().and_then(|root| Some(root.parent()?.to_owned()));
        let last_project = folder.as_deref().and_then(project_root).and_then(|root| Some(root.parent()?.to_owned()));
        let is_for_project =
            matches!(purpose, Purpose::OpenProject | Purpose::Sample(_) | Purpose::Command(_, Asks::NewProject));
        let folder = beside.or(last_project).filter(|_| is_for_project).or(folder).unwrap_or_else(|| host.folder());
        let mut dialog = styled().title(title.trim_end_matches('…')).initial_directory(folder.clone());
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
                let mut name = own.as_ref().map_or(format!("level{ending}"), |path| paths::file_name(path));
                if matches!(purpose, Purpose::Export) {
                    dialog.labels_mut().save_button = "Export".into();
                    name = own.map_or(name.clone(), |_| format!("{}{COPY}{ending}", endings::stem(&name, &formats)));
                }
                stem = name.strip_suffix(ending).map(String::from);
                dialog = dialog.default_file_name(&name);
                dialog.save_file();
            }
            Purpose::Command(_, Asks::NewProject) => stem = Some(ask_for_new_folder(&mut dialog, &folder, NEW_PROJECT)),
            Purpose::Sample(sample) => stem = Some(ask_for_new_folder(&mut dialog, &folder, sample.name)),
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
        let name = dialog.config_mut().default_file_name.clone();
        Self { purpose, dialog, formats, stem, field: None, name, naming: false, clicked: None }
    }

    /// Keeps up with the name, as it is typed or taken from a file in the list.
    fn follow_name(&mut self, ctx: &egui::Context) {
        let typed = |event: &egui::output::OutputEvent| match event {
            egui::output::OutputEvent::ValueChanged(field) => field.current_text_value.clone(),
            _ => None,
        };
        let typed = ctx.output(|output| output.events.iter().rev().find_map(typed));
        if let Some(name) = typed.filter(|_| ctx.memory(|memory| memory.focused()) == self.field) {
            self.name = name;
        }
        let clicked = self.dialog.selected_entry().filter(|entry| entry.is_file()).map(|entry| entry.to_path_buf());
        if std::mem::replace(&mut self.clicked, clicked.clone()) != clicked {
            clicked.inspect(|file| self.name = paths::file_name(file));
        }
    }

    /// Gives the name another ending. The dialog takes a name only as it opens, so it opens again where it is.
    fn change_ending(&mut self, host: &Host, ending: &str) {
        let own = host.path().map(|path| paths::file_name(&path)).unwrap_or_default();
        let mut stem = endings::stem(&self.name, &self.formats);
        // A copy in another format needs no other name.
        let plain = stem.strip_suffix(COPY).filter(|plain| *plain == endings::stem(&own, &self.formats));
        stem = plain.filter(|plain| own != format!("{plain}{ending}")).unwrap_or(stem);
        (self.stem, self.name) = (Some(stem.to_owned()), format!("{stem}{ending}"));
        let config = self.dialog.config_mut();
        (config.default_file_name, config.opening_mode) = (self.name.clone(), OpeningMode::LastVisitedDir);
        self.dialog.save_file();
    }

    /// `None` while it is open, and then the choice, if one was made.
    pub fn show(&mut self, ctx: &egui::Context, host: &Host) -> Option<Option<PathBuf>> {
        // The dialog alone would only take the keyboard from the field, which is where it starts.
        if self.naming && ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape)) {
            return Some(None);
        }
        let saving = matches!(self.purpose, Purpose::Save | Purpose::Export);
        // The dialog writes the chosen name in the selection's fill, which is usually too dark to read.
        let usual = ctx.global_style();
        ctx.global_style_mut(|style| {
            style.visuals.selection.bg_fill = theme::selected().lerp_to_gamma(theme::accent(), 0.45);
            style.visuals.selection.stroke.color = theme::strong();
        });
        let mut ending = None;
        if saving {
            self.dialog
                .update_with_right_panel_ui(ctx, &mut |ui, _| ending = endings::list(ui, &self.formats, &self.name));
        } else {
            self.dialog.update(ctx);
        }
        ctx.set_global_style(usual);
        super::picker_names::give(ctx, self.dialog.get_window_id());
        if let Some(field) = ctx.memory(|memory| memory.focused())
            && let Some(stem) = self.stem.take()
        {
            widgets::select_all(ctx, field, &stem);
            self.field = Some(field);
        }
        self.naming = self.field.is_some_and(|field| ctx.memory(|memory| memory.has_focus(field)));
        self.follow_name(ctx);
        if let Some(ending) = ending {
            self.change_ending(host, &ending);
            ctx.request_repaint();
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
                self.name = paths::file_name(&path);
                self.dialog = styled().initial_directory(folder.into()).default_file_name(&self.name);
                self.dialog.save_file();
                return None;
            }
        }
        Some(Some(path))
    }
}

/// Gives the name that it suggests, which nothing in `parent` has.
fn ask_for_new_folder(dialog: &mut FileDialog, parent: &Path, name: &str) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..1000).map(|number| format!("{name}-{number}")));
    let name = names.find(|name| !parent.join(name).exists()).unwrap_or_default();
    dialog.config_mut().default_file_name.clone_from(&name);
    let labels = dialog.labels_mut();
    (labels.save_button, labels.file_name) = ("Create".into(), "Project's folder:".into());
    labels.err_directory_exists = "There is a folder of that name here already".into();
    dialog.save_file();
    name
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
