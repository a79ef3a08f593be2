//! What is wrong with a project's manifest and its plugins.

use std::fmt::Display;
use std::sync::Arc;

use super::{MANIFEST, Project};
use crate::{Host, Level, Plugin, Problem, Result, paths};

impl Host {
    pub(super) fn manifest_problems(&self) -> Vec<Problem> {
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
}

fn project_problem(level: Level, file: impl Display, cause: &str) -> Problem {
    Problem::new(level, None, "project", format!("{file}: {cause}"))
}
