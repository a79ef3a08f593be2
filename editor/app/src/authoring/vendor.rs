//! The SDK's crates as a Rust plugin carries them, so that it builds with no checkout of the editor.

use maquette_host::{Error, Result};
use toml::{Table, Value};

/// Each file's path inside `plugin-api`, and its text.
const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk_files.rs"));
const WORKSPACE: &str = include_str!("../../../../Cargo.toml");

const OTHERS: [(&str, &str); 3] = [
    // It pins other people's crates at the versions that the editor was built with. Cargo drops the unused ones.
    ("Cargo.lock", include_str!("../../../../Cargo.lock")),
    ("maquette/LICENSE-APACHE", include_str!("../../../../LICENSE-APACHE")),
    ("maquette/LICENSE-MIT", include_str!("../../../../LICENSE-MIT")),
];

/// Each file's path inside the plugin's folder, and its text.
pub fn files() -> Result<Vec<(String, String)>> {
    let mut files = Vec::from(OTHERS.map(|(name, text)| (name.into(), text.into())));
    for &(name, text) in SOURCES {
        let text = if name.ends_with("Cargo.toml") { standalone(text) } else { Some(text.into()) };
        let text = text.ok_or_else(|| Error::refused(format!("this program's copy of {name} cannot be understood")))?;
        files.push((format!("maquette/{name}"), text));
    }
    Ok(files)
}

/// A manifest with what it inherits from our workspace written out, and without our lints and tests.
fn standalone(manifest: &str) -> Option<String> {
    let (mut manifest, root) = (manifest.parse::<Table>().ok()?, WORKSPACE.parse::<Table>().ok()?);
    manifest.retain(|section, _| !["lints", "dev-dependencies"].contains(&section));
    for (section, entries) in &mut manifest {
        for (name, value) in entries.as_table_mut().into_iter().flatten() {
            if value.get("workspace").is_some() {
                *value = root.get("workspace")?.get(section)?.get(name)?.clone();
            }
            if let Some(Value::String(path)) = value.get_mut("path") {
                *path = path.replace("plugin-api", "..");
            }
        }
    }
    Some(manifest.to_string())
}
