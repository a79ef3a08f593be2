//! The project that is open: its manifest, its folders and its plugins.

pub(crate) mod manifest;
pub(crate) mod new;
mod problems;
pub(crate) mod samples;
mod scenes;
mod trust;

use std::path::{Path, PathBuf};

use crate::asset_files::Relocation;
use crate::plugins::Library;
use crate::plugins::library;
use crate::plugins::lifecycle::depends;
use crate::watch::Stamp;
use crate::{Error, Host, Plugin, Result, Source, paths};
use manifest::Manifest;

pub(crate) const MANIFEST: &str = "maquette.toml";

pub(crate) struct Project {
    root: PathBuf,
    stamp: Stamp,
    /// The last that could be read.
    manifest: Manifest,
    /// Why the manifest cannot be read now.
    failure: Option<String>,
    /// Whether there are untrusted libraries that the window has not asked about.
    unasked: bool,
}

/// The nearest folder at or above `folder` that has a manifest.
pub fn root_of(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().find(|folder| folder.join(MANIFEST).is_file()).map(PathBuf::from)
}

impl Host {
    /// The folder of the project that is open.
    pub fn project_folder(&self) -> Option<PathBuf> {
        self.project.borrow().as_ref().map(|project| project.root.clone())
    }

    /// The same, for what cannot be done outside a project.
    pub(crate) fn require_project(&self) -> Result<PathBuf> {
        self.project_folder().ok_or_else(|| Error::refused("the scene is not in a project"))
    }

    /// The folders that assets are looked for in: the project's and then those that its manifest adds, or the scene's
    /// if it is in no project. An untitled scene in no project has none.
    pub fn asset_folders(&self) -> Vec<PathBuf> {
        let project = self.project.borrow();
        let Some(Project { root, manifest, .. }) = &*project else {
            return self.path().map(|_| self.folder()).into_iter().collect();
        };
        let added = manifest.assets.iter().filter_map(|(folder, _)| paths::resolve(root, folder));
        std::iter::once(root.clone()).chain(added.filter(|folder| !folder.starts_with(root))).collect()
    }

    /// Whether a search for the project's files passes over a folder, as another project, a build tool's cache, or an
    /// export's: the manifest says so, or one has been written there.
    pub(crate) fn passes_over(&self, folder: &Path) -> bool {
        let project = self.project.borrow();
        let named = |Project { root, manifest, .. }: &Project| {
            let mut folders = manifest.exports.values().filter_map(|one| paths::resolve(root, one.folder.get_ref()));
            paths::locate(folder).is_ok_and(|folder| folders.any(|one| one == folder))
        };
        let marks = [MANIFEST, "CACHEDIR.TAG", crate::export::LEDGER];
        marks.iter().any(|mark| folder.join(mark).exists()) || project.as_ref().is_some_and(named)
    }

    /// The scene that the manifest says to open first.
    pub(crate) fn start_scene(&self) -> Option<PathBuf> {
        let project = self.project.borrow();
        let Project { root, manifest, .. } = project.as_ref()?;
        paths::resolve(root, &manifest.start.as_ref()?.0)
    }

    /// Has the manifest name its first scene where a move has put it.
    pub(crate) fn move_start_scene(&self, moved: &Relocation) -> Result {
        let Some(root) = self.project_folder() else { return Ok(()) };
        let respell = |old: &str| Some(paths::spell(&moved.of(&paths::resolve(&root, old)?)?, &root, "").to_string());
        if self.start_scene().is_some() && Manifest::change_start(&root.join(MANIFEST), respell)? {
            self.project.borrow_mut().iter_mut().for_each(|project| project.stamp = Stamp::default());
            self.read_project(false);
        }
        Ok(())
    }

    /// Opens the project that a folder belongs to, or none, with its plugins in place of the last one's.
    pub fn enter_project(&self, folder: &Path) {
        let root = root_of(&paths::real(folder));
        // A manifest may be put there later.
        self.watch_folder(&std::path::absolute(folder).unwrap_or_else(|_| folder.into()));
        self.visiting.set(root != root_of(&self.folder()));
        if root == self.project_folder() {
            return;
        }
        self.drop_project_plugins(|_| true);
        self.project.replace(root.map(|root| Project {
            root,
            stamp: Stamp::default(),
            manifest: Manifest::default(),
            failure: None,
            unasked: false,
        }));
        self.read_project(false);
        let followers: Vec<_> = self
            .plugins()
            .iter()
            .filter(|one| !one.library.of_project && one.status().follows_project)
            .cloned()
            .collect();
        for plugin in followers.iter().filter(|plugin| !plugin.status().unwanted) {
            // What it added was the last project's, so that is nothing to fall back on.
            self.shut_down(plugin, "another project has been opened".into());
            self.restart(plugin).unwrap_or_else(|cause| self.report_failed_update(plugin, &cause));
        }
        self.start_waiting_plugins();
    }

    /// Whether the project that is open is the open scene's. It is not while another project's scene is being read.
    pub fn is_in_scenes_project(&self) -> bool {
        if self.visiting.get() && root_of(&self.folder()) == self.project_folder() {
            self.visiting.set(false);
        }
        !self.visiting.get()
    }

    /// Takes in a new manifest, changes to it, and new libraries. One that has gone may be back in a moment, as during
    /// a checkout, so its project stays open.
    pub(crate) fn review_project(&self) {
        self.path().inspect(|_| self.watch_folder(&self.folder()));
        let is_nearer = |root: PathBuf| self.project_folder().is_none_or(|open| root != open && root.starts_with(open));
        if self.is_in_scenes_project() && self.path().is_some() && root_of(&self.folder()).is_some_and(is_nearer) {
            self.return_to_project();
        }
        self.read_project(true);
    }

    fn read_project(&self, fresh: bool) {
        let Some(root) = self.project_folder() else { return };
        let (manifest, mut reread) = (root.join(MANIFEST), false);
        self.watch_folder(&root);
        if let Some(project) =
            self.project.borrow_mut().as_mut().filter(|project| project.stamp != Stamp::of(&manifest))
        {
            (project.stamp, reread) = (Stamp::of(&manifest), true);
            project.failure = Manifest::read(&manifest).map(|read| project.manifest = read).err();
        }
        let bundled = self.project.borrow().as_ref().map(|one| one.manifest.bundled.clone()).unwrap_or_default();
        let mut wanted: Vec<Source> = bundled.iter().filter_map(|(name, _)| self.bundled_library(name)).collect();
        let own = self.own_libraries();
        if reread {
            self.manifest_problems().iter().for_each(|problem| self.console.write(problem.level, &problem.message));
            self.drop_project_plugins(|library| !wanted.contains(&library.source) && !library.source.is_among(&own));
        }
        let untrusted = self.untrusted_libraries();
        if self.trusts_project() {
            wanted.extend(own.into_iter().map(Source::File));
        }
        self.add_libraries(wanted, true, fresh);
        let is_new = |source: &Source| self.plugins().iter().all(|one| one.source() != source);
        for source in untrusted.into_iter().map(Source::File).filter(is_new) {
            let library = Library { stamp: source.stamp(), of_project: true, descriptor: None, _copy: None, source };
            let plugin = self.new_plugin(library.source.name(), library);
            plugin.status().untrusted = true;
            self.refuse(&plugin, "its project is not trusted. Trust it in Edit > Options, or pass --trust".into());
            self.plugins.borrow_mut().push(plugin);
            self.project.borrow_mut().iter_mut().for_each(|project| project.unasked = true);
        }
    }

    fn bundled_library(&self, name: &str) -> Option<Source> {
        // Only a plain name, or a project could reach its own libraries through `..` and skip the question.
        let is_plain = name.chars().all(|one| one.is_ascii_alphanumeric() || "_-".contains(one));
        let name = is_plain.then(|| name.replace('-', "_"))?;
        let linked = || self.options.linked.iter().find(|linked| linked.name == name).copied().map(Source::Linked);
        self.options.beside_program(&name).map(Source::File).or_else(linked)
    }

    fn own_libraries(&self) -> Vec<PathBuf> {
        let project = self.project.borrow();
        let folders = project
            .iter()
            .flat_map(|one| one.manifest.folders.iter().filter_map(|folder| paths::resolve(&one.root, folder)));
        // A folder that is not there has not been built yet.
        let built = folders.inspect(|folder| self.watch_folder(folder)).filter(|folder| folder.is_dir());
        built.filter_map(|folder| self.console.report(library::find(&folder, false))).flatten().collect()
    }

    fn drop_project_plugins(&self, unwanted: impl Fn(&Library) -> bool) {
        let goes = |library: &Library| library.of_project && unwanted(library);
        let going: Vec<_> = self.plugins().iter().filter(|plugin| goes(&plugin.library)).cloned().collect();
        if !going.is_empty() {
            // Those that depend on others go first, so that none is reported as left behind.
            let is_needed = |one: &Plugin| going.iter().any(|other| depends(other, one));
            while let Some(plugin) = going.iter().find(|one| one.is_running() && !is_needed(one)) {
                self.retire(plugin, "its project has been closed".into());
            }
            self.plugins.borrow_mut().retain(|plugin| !goes(&plugin.library));
            self.stop_dependents();
        }
    }

    /// The file that a reference names: beside the scene if it is there, and else in the project, which is where a
    /// type's own models and defaults are.
    pub fn resolve_asset(&self, reference: &str) -> Option<PathBuf> {
        paths::find(&self.folder(), self.project_folder().as_deref(), reference)
    }
}
