//! Reading a project's `maquette.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

/// What a manifest says.
pub(crate) struct Manifest {
    /// Folders of the project's own libraries.
    pub folders: Vec<String>,
    /// The names of libraries beside the program, without prefix or extension, each with its line.
    pub bundled: Vec<(String, usize)>,
    /// What it says that means nothing, each with its line.
    pub warnings: Vec<String>,
}

#[derive(Deserialize)]
struct Tables {
    #[serde(default)]
    plugins: Plugins,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default, expecting = "a [plugins] table with `folders` and `bundled`")]
struct Plugins {
    folders: Option<Vec<String>>,
    bundled: Vec<Spanned<String>>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self { folders: vec!["plugins".into()], bundled: Vec::new(), warnings: Vec::new() }
    }
}

impl Manifest {
    /// A failure names the line.
    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let bytes = std::fs::read(path).map_err(|error| error.to_string())?;
        if bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes).trim_ascii().is_empty() {
            return Ok(Self::default());
        }
        let text = maquette_codec::text::decode(&bytes).map_err(|error| error.to_string())?;
        let line = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let failure = |error: toml::de::Error| {
            format!("line {}: {}", line(error.span().map_or(0, |span| span.start)), error.message())
        };
        let keys: BTreeMap<Spanned<String>, IgnoredAny> = toml::from_str(&text).map_err(failure)?;
        let Tables { plugins } = toml::from_str(&text).map_err(failure)?;
        // No error, so that a project made for a later editor still opens.
        let ignored = |key: &Spanned<String>| {
            let (name, line) = (key.get_ref(), line(key.span().start));
            format!("line {line}: `{name}` is ignored. A manifest has a [plugins] table, with `folders` and `bundled`")
        };
        Ok(Self {
            folders: plugins.folders.unwrap_or(Self::default().folders),
            bundled: plugins.bundled.iter().map(|name| (name.get_ref().clone(), line(name.span().start))).collect(),
            warnings: keys.keys().filter(|key| key.get_ref() != "plugins").map(ignored).collect(),
        })
    }
}
