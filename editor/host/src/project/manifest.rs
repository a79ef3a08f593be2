//! Reading a project's `maquette.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use maquette_storage::{Expect, Fingerprint, Replacement};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use crate::Error;
use crate::export::TargetTable;
use crate::link::GameTable;

/// What a manifest says.
pub(crate) struct Manifest {
    /// Folders of the project's own libraries.
    pub folders: Vec<String>,
    /// The names of libraries beside the program, without prefix or extension, each with its line.
    pub bundled: Vec<(String, usize)>,
    /// The scene that opens with the project, with its line.
    pub start: Option<(String, usize)>,
    /// Folders of assets that are not inside the project's own, each with its line.
    pub assets: Vec<(String, usize)>,
    /// Its export targets, by name.
    pub exports: BTreeMap<String, TargetTable>,
    /// How its game is started.
    pub game: Option<GameTable>,
    /// The offset at which each line ends.
    line_ends: Vec<usize>,
    /// What it says that means nothing, each with its line.
    pub warnings: Vec<String>,
}

/// The version that a new project states, and the newest that is read. A manifest that states none is version 1.
pub(crate) const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Heading {
    version: Option<Spanned<u64>>,
}

const TABLES: [&str; 5] = ["project", "assets", "plugins", "export", "game"];

#[derive(Deserialize, Default)]
#[serde(default)]
struct Tables {
    project: Project,
    assets: Assets,
    plugins: Plugins,
    export: BTreeMap<String, TargetTable>,
    game: Option<GameTable>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default, expecting = "a [project] table with `start`")]
struct Project {
    start: Option<Spanned<String>>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default, expecting = "an [assets] table with `folders`")]
struct Assets {
    folders: Vec<Spanned<String>>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default, expecting = "a [plugins] table with `folders` and `bundled`")]
struct Plugins {
    folders: Option<Vec<String>>,
    bundled: Vec<Spanned<String>>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            folders: vec!["plugins".into()],
            bundled: Vec::new(),
            start: None,
            assets: Vec::new(),
            exports: BTreeMap::new(),
            game: None,
            line_ends: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

impl Manifest {
    /// Replaces the value of `start`, if `respell` gives another, and leaves the rest of the text as it is. Says
    /// whether it did.
    pub(crate) fn change_start(path: &Path, respell: impl Fn(&str) -> Option<String>) -> crate::Result<bool> {
        let failure = |cause: &dyn std::fmt::Display| Error::file(path, format!("`start` was not updated: {cause}"));
        let bytes = std::fs::read(path).map_err(|error| failure(&error))?;
        let mut text = maquette_codec::text::decode(&bytes).map_err(|error| failure(&error))?.to_string();
        let start = toml::from_str::<Tables>(&text).map_err(|error| failure(&error.message()))?.project.start;
        let Some((span, new)) = start.and_then(|old| Some((old.span(), respell(old.get_ref())?))) else {
            return Ok(false);
        };
        text.replace_range(span, &toml::Value::String(new).to_string());
        Replacement::holding(path, text.as_bytes())?.commit(Expect::Unchanged(Fingerprint::of(&bytes)), None)?;
        Ok(true)
    }

    /// The line that an offset into its text is on.
    pub(crate) fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    /// A failure names the line.
    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let bytes = std::fs::read(path).map_err(|error| error.to_string())?;
        if bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes).trim_ascii().is_empty() {
            return Ok(Self::default());
        }
        Self::parse(&maquette_codec::text::decode(&bytes).map_err(|error| error.to_string())?)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let line = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let failure = |error: toml::de::Error| {
            format!("line {}: {}", line(error.span().map_or(0, |span| span.start)), error.message())
        };
        if let Some(version) = toml::from_str::<Heading>(text).map_err(failure)?.version {
            let checked = maquette_codec::version::check(*version.get_ref(), VERSION);
            checked.map_err(|cause| format!("line {}: {cause}", line(version.span().start)))?;
        }
        let mut keys: BTreeMap<Spanned<String>, IgnoredAny> = toml::from_str(text).map_err(failure)?;
        keys.retain(|key, _| key.get_ref() != "version");
        let Tables { project, export, assets, plugins, game } = toml::from_str(text).map_err(failure)?;
        // No error, so that a project made for a later editor still opens.
        let ignored = |key: &Spanned<String>| {
            let (name, line) = (key.get_ref(), line(key.span().start));
            format!("line {line}: `{name}` is ignored. A manifest has the tables [{}]", TABLES.join("], ["))
        };
        let placed = |text: &Spanned<String>| (text.get_ref().clone(), line(text.span().start));
        Ok(Self {
            folders: plugins.folders.unwrap_or(Self::default().folders),
            bundled: plugins.bundled.iter().map(placed).collect(),
            start: project.start.as_ref().map(placed),
            assets: assets.folders.iter().map(placed).collect(),
            exports: export,
            game,
            line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect(),
            warnings: keys.keys().filter(|key| !TABLES.contains(&key.get_ref().as_str())).map(ignored).collect(),
        })
    }
}
