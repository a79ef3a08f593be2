//! Saving, reopening, exporting and recovering.

use maquette_host::Overwrite;

use super::coverage::used;
use super::episode::{Monkey, editor, note};
use super::ledger::{assert_same, files_below};

impl Monkey {
    /// Saves in place, or in another format or folder, and has the second editor open the file.
    pub fn save_and_reopen(&self) {
        let format = self.dice.any(self.host.formats().into_iter().filter(|format| format.is_lossless())).unwrap();
        let name = format!("{}{}", self.dice.one_of(&["saved", "saved", "levels/saved"]), format.endings[0]);
        let path = self.host.path().filter(|_| self.dice.chance(0.5)).unwrap_or_else(|| self.sandbox.path(name));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        match self.attempt(format!("save as {}", path.display()), || self.host.save(Some(&path), Overwrite::Always)) {
            Err(refusal)
                if ["would then contain itself", "open in another tab"].iter().any(|why| refusal.contains(why)) =>
            {
                return;
            }
            saved => saved.unwrap(),
        }
        assert!(!self.host.is_modified());
        self.witness.open(&path).unwrap();
        self.witness.console().take();
        assert_same(self.witness.document().world(), self.host.document().world(), "after reopening");
        self.host
            .formats()
            .iter()
            .filter(|one| one.is_lossless() && one.matches(&path))
            .for_each(|one| used("format", &one.id));
        if self.dice.chance(0.2) {
            self.attempt("open it", || self.host.open(&path)).unwrap();
        }
    }

    /// Writes a copy in any format. One that the editor also reads, it must be able to read.
    pub fn export(&self) {
        let format = self.dice.any(self.host.formats().into_iter().filter(|format| format.exports())).unwrap();
        // Inside the project, whose own plugin the format may be.
        let path =
            self.host.project_folder().unwrap_or_else(|| self.host.folder()).join(format!("copy{}", format.endings[0]));
        if self
            .attempt(format!("export as {}", format.id), || self.host.export_with(&path, Some(&format.id), &[]))
            .is_ok()
        {
            used("format", &format.id);
            if format.reads() && !format.is_lossless() {
                note("opening the export");
                self.witness.open(&path).unwrap();
                drop(self.witness.stage());
                self.witness.console().take();
            }
        }
    }

    pub fn change_tab(&self) {
        let tab = self.dice.any(self.host.scenes()).unwrap();
        let mut scenes = files_below(&self.sandbox.path(""));
        scenes.retain(|path| self.host.formats().iter().any(|format| format.reads() && format.matches(path)));
        match (self.dice.below(4), self.dice.any(scenes)) {
            (0, _) if self.host.scenes().len() > 1 => {
                self.attempt(format!("close {}", tab.title), || self.host.close_scene(tab.serial))
            }
            (1, Some(path)) => {
                self.attempt(format!("open {} in a tab", path.display()), || self.host.open_in_tab(&path))
            }
            _ => self.attempt(format!("switch to {}", tab.title), || self.host.switch_scene(tab.serial)),
        }
        .ok();
    }

    /// Drops the editor with its edits unsaved, and has a new one get them back.
    pub fn crash_and_recover(&mut self) {
        self.attempt("stop playing", || self.host.stop_play()).ok();
        self.attempt("let go", || Ok(self.host.edit(|document| document.finish_gesture(true)))).unwrap();
        // Other work on the same file would be offered too.
        for tab in self.host.scenes().into_iter().filter(|tab| tab.serial != self.host.scene_serial()) {
            self.host.close_scene(tab.serial).unwrap();
        }
        self.host.recoverable().unwrap().into_iter().for_each(|orphan| orphan.discard().unwrap());
        let (wanted, path) = (self.host.document().world().clone(), self.host.path());
        let was_modified = self.host.is_modified();
        note("crash, and recover");
        self.host = editor(&self.sandbox);
        self.forget_history();
        match (self.host.recoverable().unwrap().pop(), path) {
            (Some(orphan), _) => self.host.recover(&orphan).unwrap(),
            (None, Some(path)) => self.host.open(&path).unwrap(),
            // An import that was not edited is still in the file that it came from.
            (None, None) if !was_modified => return self.host.return_to_project(),
            (None, None) => {}
        }
        assert_same(self.host.document().world(), &wanted, "after recovery");
        self.attempt("carry on", || Ok(())).unwrap();
    }
}
