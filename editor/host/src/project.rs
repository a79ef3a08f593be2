//! The project that is open: its manifest, its plugins, and whether they may run.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use maquette_model::Value;
use serde::Deserialize;

use crate::plugin::Library;
use crate::watch::Stamp;
use crate::{Error, Host, Level, Result, library, paths};

pub(crate) const MANIFEST: &str = "maquette.toml";
/// The setting that lists the folders of trusted projects. It is the user's own, so a project cannot add itself.
const TRUSTED: &str = "projects.trusted";

#[derive(Deserialize, Default)]
struct Manifest {
    #[serde(default)]
    plugins: Plugins,
}

#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields, default, expecting = "a [plugins] table with `folders` and `bundled`")]
struct Plugins {
    /// Folders of the project's own libraries.
    folders: Vec<String>,
    /// The names of libraries beside the program, without prefix or extension.
    bundled: Vec<String>,
}

impl Default for Plugins {
    fn default() -> Self {
        Self { folders: vec!["plugins".into()], bundled: Vec::new() }
    }
}

pub(crate) struct Project {
    root: PathBuf,
    stamp: Stamp,
    plugins: Plugins,
    /// Whether there are untrusted libraries that the window has not asked about.
    unasked: bool,
}

/// The nearest folder at or above `folder` that has a manifest.
fn root_of(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().find(|folder| folder.join(MANIFEST).is_file()).map(PathBuf::from)
}

fn read_manifest(path: &Path) -> Result<Manifest> {
    let bytes = std::fs::read(path).map_err(|error| Error::file(path, error))?;
    let text = if bytes.trim_ascii().is_empty() {
        "".into()
    } else {
        maquette_codec::text::decode(&bytes).map_err(|error| Error::file(path, error))?
    };
    toml::from_str(&text).map_err(|error| {
        let line =
            text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count() + 1;
        Error::file(path, format!("line {line}: {}", error.message()))
    })
}

impl Host {
    /// The folder of the project that is open.
    pub fn project_folder(&self) -> Option<PathBuf> {
        self.project.borrow().as_ref().map(|project| project.root.clone())
    }

    /// Opens the project that a folder belongs to, or none, with its plugins in place of the last one's.
    pub fn enter_project(&self, folder: &Path) {
        let root = root_of(&dunce::canonicalize(folder).unwrap_or_else(|_| folder.into()));
        if root == self.project_folder() {
            return;
        }
        self.drop_project_plugins(|_| true);
        self.project.replace(root.map(|root| Project {
            root,
            stamp: Stamp::default(),
            plugins: Plugins::default(),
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
    }

    /// Whether the project that is open is the open scene's. It is not while another project's scene is being read.
    pub(crate) fn is_in_scenes_project(&self) -> bool {
        root_of(&self.folder()) == self.project_folder()
    }

    /// Takes in changes to the manifest and new libraries.
    pub(crate) fn review_project(&self) {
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
            if let Some(read) = self.console.report(read_manifest(&manifest)) {
                project.plugins = read.plugins;
            }
        }
        let (mut wanted, own) = (self.bundled_libraries(&manifest, reread), self.own_libraries());
        if reread {
            self.drop_project_plugins(|library| !wanted.contains(&library.path) && !own.contains(&library.path));
        }
        let untrusted = self.untrusted_libraries();
        wanted.extend(own.into_iter().filter(|path| !untrusted.contains(path)));
        self.add_libraries(wanted, true, fresh);
        for path in untrusted.into_iter().filter(|path| self.plugins().iter().all(|one| one.library.path != *path)) {
            let library = Library { stamp: Stamp::of(&path), of_project: true, descriptor: None, path };
            let plugin = self.new_plugin(paths::file_name(&library.path), library);
            self.refuse(&plugin, "its project is not trusted. Trust the project in the window, or pass --trust".into());
            self.plugins.borrow_mut().push(plugin);
            self.project.borrow_mut().iter_mut().for_each(|project| project.unasked = true);
        }
    }

    fn bundled_libraries(&self, manifest: &Path, complain: bool) -> Vec<PathBuf> {
        let names = self.project.borrow().as_ref().map(|project| project.plugins.bundled.clone()).unwrap_or_default();
        let find = |name: String| {
            // Only a plain name, or a project could reach its own libraries through `..` and skip the question.
            let folder = self
                .options
                .program_folder
                .as_ref()
                .filter(|_| name.chars().all(|one| one.is_ascii_alphanumeric() || "_-".contains(one)));
            let found = folder
                .map(|folder| folder.join(format!("{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_"))))
                .filter(|path| path.is_file());
            if found.is_none() && complain {
                self.console.write(
                    Level::Warning,
                    format!("{}: there is no plugin {name:?} beside the program", manifest.display()),
                );
            }
            found
        };
        names.into_iter().filter_map(find).collect()
    }

    fn own_libraries(&self) -> Vec<PathBuf> {
        let project = self.project.borrow();
        let folders = project
            .iter()
            .flat_map(|one| one.plugins.folders.iter().filter_map(|folder| paths::resolve(&one.root, folder)));
        // A folder that is not there has not been built yet.
        let built = folders.inspect(|folder| self.watch_folder(folder)).filter(|folder| folder.is_dir());
        built.filter_map(|folder| self.console.report(library::find(&folder, false))).flatten().collect()
    }

    fn drop_project_plugins(&self, unwanted: impl Fn(&Library) -> bool) {
        let goes = |library: &Library| library.of_project && unwanted(library);
        let going: Vec<_> = self.plugins().iter().filter(|plugin| goes(&plugin.library)).cloned().collect();
        if !going.is_empty() {
            going.iter().rev().for_each(|plugin| self.shut_down(plugin, "its project has been closed".into()));
            self.plugins.borrow_mut().retain(|plugin| !goes(&plugin.library));
            self.stop_dependents();
        }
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
        let real = |path: &Path| dunce::canonicalize(path).ok();
        let is_named_by_user = |path: &PathBuf| {
            self.plugins().iter().any(|one| !one.library.of_project && real(&one.library.path) == real(path))
        };
        self.own_libraries().into_iter().filter(|path| !is_named_by_user(path)).collect()
    }

    /// Whether untrusted libraries have turned up since the last call.
    pub fn take_news_of_untrusted_libraries(&self) -> bool {
        self.project.borrow_mut().as_mut().is_some_and(|project| std::mem::take(&mut project.unasked))
    }

    /// Trusts the project that is open, for good, and loads its plugins; or takes that trust back and unloads them.
    pub fn trust_project(&self, trust: bool) -> Result {
        let root = self.project_folder().ok_or_else(|| Error::refused("the scene is not in a project"))?;
        let others = self.trusted_projects().into_iter().filter(|other| *other != as_value(&root));
        let stored = self.set_setting(TRUSTED, Some(&Value::list(others.chain(trust.then(|| as_value(&root))))));
        let own = self.own_libraries();
        self.drop_project_plugins(|library| own.contains(&library.path));
        self.read_project(false);
        self.take_news_of_untrusted_libraries();
        stored
    }

    fn trusted_projects(&self) -> Vec<Value> {
        if let Some(Value::List(roots)) = self.setting(TRUSTED) { roots.to_vec() } else { Vec::new() }
    }

    /// The file that a reference names: beside the scene if it is there, and else in the project, which is where a
    /// type's own models and defaults are.
    pub fn resolve_asset(&self, reference: &str) -> Option<PathBuf> {
        let beside = paths::resolve(&self.folder(), reference)?;
        let in_project = self.project_folder().and_then(|root| paths::resolve(&root, reference));
        Some(in_project.filter(|path| !beside.exists() && path.exists()).unwrap_or(beside))
    }
}

fn as_value(path: &Path) -> Value {
    path.to_string_lossy().as_ref().into()
}
