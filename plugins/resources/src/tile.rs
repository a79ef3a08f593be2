//! What clicking, dragging and right-clicking a tile do.

use maquette_sdk::Response;
use maquette_sdk::prelude::*;

use crate::browser::{Browser, Location};
use crate::entry::{Entry, Sort};

/// Other plugins' commands that work with the chosen models and prefabs.
const PLACERS: [(&str, &str, &str); 2] =
    [("kits.stamp", "Stamp", "stamp"), ("tool.kits.scatter", "Scatter", "spray-bottle")];

fn item(ui: &mut Ui<'_>, label: &str, icon: &str) -> bool {
    ui.button(Widget::new(label).icon(icon)).clicked()
}

fn place(editor: Editor<'_>, entry: &Entry) -> Result {
    let argument = entry.asset().map_or(("type", entry.path.clone().into()), |asset| ("asset", Value::asset(asset)));
    editor.run_command("view.place", &[argument])
}

impl Browser {
    /// `index` is its place among those that are shown.
    pub fn tile(&mut self, ui: &mut Ui<'_>, index: usize) -> Result {
        let (editor, entry) = (ui.editor(), self.listing.entries[self.shown[index]].clone());
        let is_chosen = self.is_chosen(&entry.path);
        let look =
            Widget::new(&entry.caption).id(&entry.path).tooltip(&entry.path).icon(&entry.icon).colour(entry.colour);
        let response = ui.tile(look.selected(is_chosen), entry.asset().unwrap_or_default());
        if response.clicked() {
            self.click(editor, index, response)?;
        } else if !is_chosen && (response.right_clicked() || response.drag_started()) {
            self.choose(editor, vec![entry.clone()])?;
        }
        if entry.sort == Sort::Folder {
            self.take_drops(ui, &entry.path)?;
        }
        ui.context_menu(|ui| self.menu(ui, &entry))?;
        if response.drag_started() {
            ui.start_drag(&entry.caption, &entry.payload());
        } else if response.double_clicked() && !response.ctrl() && !response.shift() {
            self.open(editor, &entry)?;
        }
        Ok(())
    }

    fn is_chosen(&self, path: &str) -> bool {
        self.chosen.iter().any(|one| one.path == path)
    }

    fn click(&mut self, editor: Editor<'_>, index: usize, response: Response) -> Result {
        let entry = |index: usize| self.listing.entries[self.shown[index]].clone();
        let is_anchor =
            |&at: &usize| self.chosen.first().is_some_and(|first| first.path == self.listing.entries[at].path);
        let chosen = match self.shown.iter().position(is_anchor).filter(|_| response.shift()) {
            Some(anchor) if anchor <= index => (anchor..=index).map(entry).collect(),
            Some(anchor) => (index..=anchor).rev().map(entry).collect(),
            None if response.ctrl() => {
                let clicked = entry(index);
                let others = self.chosen.iter().filter(|one| one.path != clicked.path).cloned();
                others.chain((!self.is_chosen(&clicked.path)).then(|| clicked.clone())).collect()
            }
            None => vec![entry(index)],
        };
        self.pane.usages = None;
        self.choose(editor, chosen)
    }

    fn open(&mut self, editor: Editor<'_>, entry: &Entry) -> Result {
        match entry.sort {
            Sort::Folder => self.go(Location::Folder(entry.path.as_str().into())),
            Sort::Model | Sort::Prefab | Sort::Type => place(editor, entry)?,
            Sort::Scene => editor.run_command("file.open", &[("path", entry.path.clone().into())])?,
            Sort::Material => editor.run_command("materials.edit", &[("asset", entry.payload())])?,
            Sort::Texture => {}
        }
        Ok(())
    }

    /// Lets the last widget take what is dragged, with all else that is chosen, into a folder.
    pub fn take_drops(&mut self, ui: &mut Ui<'_>, folder: &str) -> Result {
        let Some(dropped) = ui.drop_target(Kind::Asset).or_else(|| ui.drop_target(Kind::Text)) else { return Ok(()) };
        let is_ours = dropped.as_str().is_some_and(|path| self.is_chosen(path));
        let files = self.chosen.iter().filter(|one| is_ours && one.file().is_some() && one.path != folder);
        let files: Vec<Text> = files.map(|one| one.path.clone()).collect();
        if files.is_empty() {
            return Ok(());
        }
        ui.editor().run_command("asset.move", &[("from", Value::list(files)), ("path", folder.into())])
    }

    fn menu(&mut self, ui: &mut Ui<'_>, entry: &Entry) -> Result {
        let (editor, sort) = (ui.editor(), entry.sort);
        if sort == Sort::Folder && item(ui, "Open", "folder-open") {
            self.open(editor, entry)?;
        }
        if matches!(sort, Sort::Scene | Sort::Prefab) && item(ui, "Open in a tab", "arrow-square-out") {
            editor.run_command("file.open", &[("path", entry.path.clone().into())])?;
        }
        if matches!(sort, Sort::Model | Sort::Prefab | Sort::Scene | Sort::Type) && item(ui, "Place", "map-pin") {
            place(editor, entry)?;
        }
        for (command, label, icon) in PLACERS.into_iter().filter(|_| matches!(sort, Sort::Model | Sort::Prefab)) {
            if editor.has_command(command) && item(ui, label, icon) {
                editor.run_command(command, &[])?;
            }
        }
        if let Some(model) = entry.file().filter(|_| sort == Sort::Model)
            && item(ui, "Show pieces", "squares-four")
        {
            self.go(Location::Pieces(model.into()));
        }
        if sort == Sort::Material && editor.has_command("materials.apply") {
            if entry.file().is_some() && item(ui, "Edit material", "pencil-simple") {
                self.open(editor, entry)?;
            }
            if item(ui, "Apply to selection", "paint-bucket") {
                editor.run_command("materials.apply", &[("asset", entry.payload())])?;
            }
        }
        if sort == Sort::Texture && editor.has_command("materials.new") && item(ui, "New material from it", "sphere") {
            self.new_material(editor, Some(&entry.path))?;
        }
        if sort == Sort::Type {
            return Ok(());
        }
        ui.separator();
        if item(ui, "Find usages", "magnifying-glass") {
            editor.run_command("asset.find_usages", &[("asset", entry.payload())])?;
        }
        if entry.file().is_some() && item(ui, "Rename", "textbox") {
            self.pane.start_renaming(entry);
        }
        if entry.file().is_some() && sort != Sort::Folder {
            ui.command("asset.move");
        }
        Ok(())
    }
}
