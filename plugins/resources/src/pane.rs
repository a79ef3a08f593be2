//! The pane beside the tiles: a preview, a name being typed, or where an asset is used.

use maquette_sdk::prelude::*;

use crate::browser::{Browser, Location};
use crate::entry::{Entry, Sort};
use crate::reel::Reel;
use crate::usages::Usages;

#[derive(Default)]
pub struct Pane {
    renaming: Option<Renaming>,
    pub usages: Option<Usages>,
    usages_seen: Option<Value>,
    reel: Reel,
    /// The model that was last previewed, the revision of the files then, and how many pieces it had.
    pieces: Option<(Text, u64, usize)>,
}

struct Renaming {
    entry: Entry,
    name: String,
    is_new: bool,
}

impl Pane {
    /// Usages that were shown do not come back.
    pub fn clear(&mut self) {
        *self = Self { usages_seen: self.usages_seen.take(), ..Self::default() };
    }

    pub fn start_renaming(&mut self, entry: &Entry) {
        self.renaming = Some(Renaming { entry: entry.clone(), name: entry.caption.to_string(), is_new: true });
        self.usages = None;
    }

    fn count_pieces(&mut self, editor: Editor<'_>, model: &Text) -> Result<usize> {
        let revision = editor.files_revision()?;
        if self.pieces.as_ref().is_none_or(|(known, then, _)| known != model || *then != revision) {
            // The preview says why a model cannot be read.
            let count = editor.pieces_of(model).map_or(Some(0), |pieces| pieces.map(|pieces| pieces.len()));
            self.pieces = count.map(|count| (model.clone(), revision, count));
        }
        Ok(self.pieces.as_ref().map_or(0, |(.., count)| *count))
    }
}

impl Browser {
    pub fn side_pane(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        if let Some(entry) = self.chosen.last().filter(|entry| entry.file().is_some())
            && ui.key_pressed("F2")
        {
            self.pane.start_renaming(entry);
        }
        self.pane.usages = Usages::since(editor, &mut self.pane.usages_seen).or(self.pane.usages.take());
        if let Some(usages) = &self.pane.usages {
            if !usages.draw(ui)? {
                self.pane.usages = None;
            }
            return Ok(());
        }
        let Some(entry) = self.chosen.last().cloned() else {
            let advice = "Click an asset to preview it.\nDrag it into the scene to use it.";
            ui.label(Widget::new(advice).dim(true).centred(true));
            return Ok(());
        };
        if self.pane.renaming.is_some() {
            self.rename(ui)?;
        } else {
            ui.row(Widget::default().id("title"), |ui| self.title(ui, &entry))?;
        }
        match (entry.asset(), entry.sort) {
            (Some(asset), Sort::Model) if entry.file().is_some() => self.pane.reel.show(ui, asset)?,
            (Some(asset), _) => ui.preview(Widget::default().id("model"), asset),
            (None, Sort::Folder) => ui.label(Widget::new("Drop assets on it to move them.").dim(true).centred(true)),
            (None, _) => ui.label(Widget::new("Drag it into the viewport to place one.").dim(true).centred(true)),
        }
        Ok(())
    }

    fn title(&mut self, ui: &mut Ui<'_>, entry: &Entry) -> Result {
        if let Some(model) = entry.file().filter(|_| entry.sort == Sort::Model)
            && let count @ 2.. = self.pane.count_pieces(ui.editor(), &entry.path)?
        {
            let label = format!("{count} pieces");
            if ui.button(Widget::new(&label).icon("squares-four").tooltip("Lists them, to place one by one")).clicked()
            {
                self.go(Location::Pieces(model.into()));
            }
        }
        let others = if self.chosen.len() > 1 { format!(" and {} more", self.chosen.len() - 1) } else { String::new() };
        ui.label(Widget::new(&format!("{}{others}", entry.caption)).tooltip(&entry.path).strong(true));
        Ok(())
    }

    fn rename(&mut self, ui: &mut Ui<'_>) -> Result {
        let Some(Renaming { name, is_new, .. }) = &mut self.pane.renaming else { return Ok(()) };
        let field = Widget::new("New name").id("name").icon("textbox").focus(std::mem::take(is_new));
        let response = ui.text_field(field, name);
        let ended = self.pane.renaming.take_if(|_| response.committed() || response.cancelled());
        let Some(Renaming { entry, name, .. }) = ended.filter(|_| !response.cancelled()) else { return Ok(()) };
        let Some(from) = entry.file().filter(|_| !name.trim().is_empty()) else { return Ok(()) };
        let old = from.file_name().unwrap_or_default().to_string_lossy();
        let ending =
            old.rsplit_once(':').map_or(&*old, |(_, rest)| rest).strip_prefix(&*entry.caption).unwrap_or_default();
        let to = from.with_file_name(format!("{}{ending}", name.trim().strip_suffix(ending).unwrap_or(name.trim())));
        let arguments = [("from", entry.path.clone().into()), ("to", to.to_string_lossy().as_ref().into())];
        ui.editor().run_command("asset.move", &arguments)?;
        self.awaited = Some((to, false));
        Ok(())
    }
}
