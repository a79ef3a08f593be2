//! Several scenes in tabs. One is open; each of the others waits with its own history, file and journal.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use maquette_document::Document;
use maquette_model::{Id, IdSource, World};
use maquette_storage::Origin;

use super::Files;
use crate::{Error, Host, Result};

/// One scene's tab.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct SceneTab {
    /// What [`Host::scene_serial`] gives while it is the open one.
    pub serial: u64,
    /// Its name for people.
    pub title: String,
    /// Its file, unless it is untitled.
    pub path: Option<PathBuf>,
    /// Whether it has unsaved edits.
    pub modified: bool,
}

struct Parked {
    document: Document,
    files: Files,
    adopted_revision: u64,
    isolated: Option<HashSet<Id>>,
}

#[derive(Default)]
pub(crate) struct Tabs {
    parked: Vec<Parked>,
    /// How many of them come before the open scene.
    place: usize,
    serial: u64,
}

impl Tabs {
    pub(crate) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    fn find(&self, serial: u64) -> Result<usize> {
        let at = self.parked.iter().position(|one| one.files.serial == serial);
        at.ok_or_else(|| Error::refused("that scene is no longer open"))
    }
}

fn tab(document: &Document, files: &Files) -> SceneTab {
    let Origin { title, path, .. } = files.origin.clone();
    SceneTab { serial: files.serial, title, path, modified: files.differ_from(document) }
}

impl Host {
    /// Every scene's tab, in order.
    pub fn scenes(&self) -> Vec<SceneTab> {
        let tabs = self.tabs.borrow();
        let mut scenes: Vec<SceneTab> = tabs.parked.iter().map(|one| tab(&one.document, &one.files)).collect();
        scenes.insert(tabs.place, tab(&self.edited(), &self.files.borrow()));
        scenes
    }

    /// The serial of the tab that has this file.
    pub fn scene_with(&self, path: &Path) -> Option<u64> {
        let real = |path: &Path| dunce::canonicalize(path).ok();
        let wanted = real(path)?;
        self.scenes()
            .into_iter()
            .find(|one| one.path.as_deref().and_then(real).as_ref() == Some(&wanted))
            .map(|one| one.serial)
    }

    /// Makes another tab's scene the open one.
    pub fn switch_scene(&self, serial: u64) -> Result {
        if serial == self.scene_serial() {
            return Ok(());
        }
        self.settle()?;
        let at = self.tabs.borrow().find(serial)?;
        let wanted = self.tabs.borrow_mut().parked.remove(at);
        let old = self.swap(wanted);
        {
            let Tabs { parked, place, .. } = &mut *self.tabs.borrow_mut();
            let (old_place, new_place) = if at < *place { (*place - 1, at) } else { (*place, at + 1) };
            parked.insert(old_place, old);
            *place = new_place;
        }
        self.resume();
        Ok(())
    }

    /// Runs `open`, which replaces the open scene, in a new tab. A scene that is untitled and untouched gives up its
    /// own. If no scene is opened, there is no new tab.
    pub fn in_new_tab(&self, open: impl FnOnce() -> Result) -> Result {
        self.settle()?;
        if self.path().is_none() && !self.is_modified() && self.document().step_counts() == (0, 0) {
            return open();
        }
        let mut files = self.files.borrow().beside();
        files.origin.folder = self.folder();
        let document = Document::new(World::default(), IdSource::random());
        let old = self.swap(Parked { document, files, adopted_revision: self.adopted_revision.get(), isolated: None });
        let result = open();
        if self.scene_serial() == 0 {
            self.swap(old);
            self.resume();
        } else {
            let Tabs { parked, place, .. } = &mut *self.tabs.borrow_mut();
            parked.insert(*place, old);
            *place += 1;
        }
        result
    }

    /// Runs `fill` on an empty scene in a new tab. If that fails, the tab goes and the scene before it is back.
    pub(crate) fn in_new_scene(&self, fill: impl FnOnce() -> Result) -> Result {
        let tabs = self.scenes().len();
        self.in_new_tab(|| self.new_scene())?;
        fill().inspect_err(|_| {
            // With no tab of its own, it has taken the place of a scene that was untitled and untouched.
            if self.scenes().len() > tabs {
                self.console.report(self.close_scene(self.scene_serial()));
            }
        })
    }

    /// Brings a file's tab to the front, or opens it in a new one.
    pub fn open_in_tab(&self, path: &Path) -> Result {
        self.scene_with(path).map_or_else(|| self.in_new_tab(|| self.open(path)), |serial| self.switch_scene(serial))
    }

    /// Closes a tab, and drops its unsaved edits for good. The last one gives way to an empty scene.
    pub fn close_scene(&self, serial: u64) -> Result {
        if serial == self.scene_serial() {
            let tabs = self.tabs.borrow();
            let neighbour = tabs.parked.get(tabs.place.saturating_sub(1)).map(|one| one.files.serial);
            drop(tabs);
            let Some(neighbour) = neighbour else { return self.abandoning_edits(|| self.new_scene()) };
            self.switch_scene(neighbour)?;
        }
        let tabs = &mut *self.tabs.borrow_mut();
        let at = tabs.find(serial)?;
        tabs.place -= usize::from(at < tabs.place);
        tabs.parked.remove(at).files.discard_journal()
    }

    /// Visits the open scene, never a fork of it, and then the others. `visit` must not call the host.
    pub(crate) fn for_each_scene(&self, mut visit: impl FnMut(&mut Document, &mut Files)) {
        let (mut edited, mut open) = (self.play.edited.borrow_mut(), self.document.borrow_mut());
        visit(edited.as_mut().unwrap_or(&mut open), &mut self.files.borrow_mut());
        self.tabs.borrow_mut().parked.iter_mut().for_each(|one| visit(&mut one.document, &mut one.files));
    }

    /// Has any tab that waits with this file take in what the editor has just written there, once it is back in front.
    pub(crate) fn note_rewritten(&self, path: &Path) {
        let Some(serial) = self.scene_with(path) else { return };
        let parked = &mut self.tabs.borrow_mut().parked;
        parked.iter_mut().filter(|one| one.files.serial == serial).for_each(|one| one.files.rewritten = true);
    }

    fn swap(&self, new: Parked) -> Parked {
        self.close_caches();
        Parked {
            document: self.document.replace(new.document),
            files: self.files.replace(new.files),
            adopted_revision: self.adopted_revision.replace(new.adopted_revision),
            isolated: std::mem::replace(&mut self.veil.borrow_mut().isolated, new.isolated),
        }
    }

    fn resume(&self) {
        // Its file may have been moved while it waited.
        self.watch_file();
        self.return_to_project();
        self.assets.borrow_mut().forget_references_and_warnings();
        self.refresh_everything();
        self.reload_prefabs();
        self.catch_up();
        if std::mem::take(&mut self.files.borrow_mut().rewritten) && self.path().is_some_and(|path| path.exists()) {
            self.console.report(self.merge_from_disk());
        }
    }
}
