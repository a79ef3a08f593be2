//! Whether a project's own native libraries may run.

use std::path::{Path, PathBuf};

use maquette_model::Value;

use crate::{Host, Level, Result, Source};

/// The setting that lists the folders of trusted projects. It is the user's own, so a project cannot add itself.
const TRUSTED: &str = "projects.trusted";

impl Host {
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
}

fn as_value(path: &Path) -> Value {
    path.to_string_lossy().as_ref().into()
}
