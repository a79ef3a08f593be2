//! The project that is open: its manifest, its plugins, and whether they may run.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use maquette_model::Value;

use crate::asset_files::Relocation;
use crate::lifecycle::depends;
use crate::manifest::Manifest;
use crate::plugin::Library;
use crate::watch::Stamp;
use crate::{Error, Host, Level, Plugin, Problem, Result, Source, library, paths};

pub(crate) const MANIFEST: &str = "maquette.toml";
/// The setting that lists the folders of trusted projects. It is the user's own, so a project cannot add itself.
const TRUSTED: &str = "projects.trusted";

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

    fn manifest_problems(&self) -> Vec<Problem> {
        let project = self.project.borrow();
        let Some(Project { root, manifest, failure, .. }) = &*project else { return Vec::new() };
        let problem = |level, cause: &String| project_problem(level, root.join(MANIFEST).display(), cause);
        if let Some(cause) = failure {
            return vec![problem(Level::Error, cause)];
        }
        let missing = manifest.bundled.iter().filter(|(name, _)| self.bundled_library(name).is_none());
        let missing =
            missing.map(|(name, line)| format!("line {line}: there is no plugin {name:?} beside the program"));
        let lost = manifest.start.iter().chain(&manifest.assets);
        let lost = lost.filter(|(path, _)| !paths::resolve(root, path).is_some_and(|path| path.exists()));
        let lost = lost.map(|(path, line)| format!("line {line}: {path:?} does not exist"));
        manifest
            .warnings
            .iter()
            .cloned()
            .chain(missing)
            .chain(lost)
            .map(|cause| problem(Level::Warning, &cause))
            .collect()
    }

    /// What is wrong with the manifest, and which of the project's plugins are not running though they are wanted.
    pub(crate) fn project_problems(&self) -> Vec<Problem> {
        let stopped = |plugin: &Arc<Plugin>| {
            let is_projects = plugin.library.of_project || plugin.status().follows_project;
            let cause = plugin.stopped().filter(|_| is_projects && !plugin.is_unwanted())?;
            // Leaving a project untrusted is a choice. Any object that suffers by it has its own warning.
            let level = if plugin.awaits_trust() { Level::Info } else { Level::Warning };
            Some(project_problem(level, plugin.source(), &format!("the plugin is not loaded: {cause}")))
        };
        // A target's format may be one of the project's plugins, so this cannot be known as the manifest is read.
        let has_targets = |one: &Project| one.failure.is_none() && !one.manifest.exports.is_empty();
        let targets = self.project.borrow().as_ref().is_some_and(has_targets).then(|| self.export_targets());
        let targets =
            targets.and_then(Result::err).map(|why| Problem::new(Level::Warning, None, "project", why.to_string()));
        self.manifest_problems().into_iter().chain(targets).chain(self.plugins().iter().filter_map(stopped)).collect()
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

    /// Whether this run trusts every project, whatever the user has chosen for each.
    pub fn trusts_every_project(&self) -> bool {
        self.options.trust
    }

    /// Whether the user has trusted the project that is open.
    pub fn trusts_project(&self) -> bool {
        self.options.trust
            || self.project_folder().is_some_and(|root| self.trusted_projects().contains(&as_value(&root)))
    }

    /// The project's own native libraries, if it is not trusted.
    pub fn untrusted_libraries(&self) -> Vec<PathBuf> {
        if self.trusts_project() {
            return Vec::new();
        }
        let is_named_by_user = |path: &PathBuf| {
            let real = Source::File(path.clone()).real();
            self.plugins().iter().any(|one| !one.library.of_project && one.source().real() == real)
        };
        self.own_libraries().into_iter().filter(|path| !is_named_by_user(path)).collect()
    }

    /// Whether untrusted libraries have turned up since the last call.
    pub fn take_news_of_untrusted_libraries(&self) -> bool {
        self.project.borrow_mut().as_mut().is_some_and(|project| std::mem::take(&mut project.unasked))
    }

    /// Trusts the project that is open, for good, and loads its plugins; or takes that trust back and unloads them.
    pub fn trust_project(&self, trust: bool) -> Result {
        let root = self.require_project()?;
        // Another editor may have given or taken back trust since this one read the list.
        self.reread_setting(TRUSTED);
        let others = self.trusted_projects().into_iter().filter(|other| *other != as_value(&root));
        let stored = self.set_setting(TRUSTED, Some(&Value::list(others.chain(trust.then(|| as_value(&root))))));
        let (own, trusted) = (self.own_libraries(), self.trusts_project());
        self.drop_project_plugins(|library| {
            library.source.is_among(&own) && (library.descriptor.is_none() || !trusted)
        });
        self.read_project(false);
        self.take_news_of_untrusted_libraries();
        let loaded = self.plugins().iter().filter(|one| one.is_running() && one.source().is_among(&own)).count();
        if trust {
            self.console
                .write(Level::Info, format!("The project is trusted. Its own plugins that are running: {loaded}"));
        }
        stored
    }

    fn trusted_projects(&self) -> Vec<Value> {
        if let Some(Value::List(roots)) = self.setting(TRUSTED) { roots.to_vec() } else { Vec::new() }
    }

    /// The file that a reference names: beside the scene if it is there, and else in the project, which is where a
    /// type's own models and defaults are.
    pub fn resolve_asset(&self, reference: &str) -> Option<PathBuf> {
        paths::find(&self.folder(), self.project_folder().as_deref(), reference)
    }
}

fn project_problem(level: Level, file: impl Display, cause: &str) -> Problem {
    Problem::new(level, None, "project", format!("{file}: {cause}"))
}

fn as_value(path: &Path) -> Value {
    path.to_string_lossy().as_ref().into()
}
