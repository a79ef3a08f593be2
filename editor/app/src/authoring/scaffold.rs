//! `maquette plugin new`.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use maquette_host::{Error, Result, paths};

use super::vendor;
use crate::terminal::{self, word};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Language {
    Rust,
    C,
}

const RUST: [(&str, &str); 3] = [
    ("Cargo.toml", include_str!("../../templates/rust/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../../templates/rust/lib.rs.in")),
    (".gitignore", "/target/\n"),
];

const HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

const C: [(&str, &str); 3] = [
    ("Makefile", include_str!("../../templates/c/Makefile.in")),
    ("plugin.c", include_str!("../../templates/c/plugin.c.in")),
    (".gitignore", "*.so\n*.dylib\n*.dll\n*.tmp\n"),
];

pub fn write(folder: &Path, language: Language) -> Result {
    require_empty(folder)?;
    let id = plugin_id(folder)?;
    let (templates, mut files) = match language {
        Language::Rust => (&RUST[..], vendor::files()?),
        Language::C => (&C[..], HEADERS.iter().map(|&(name, text)| (name.into(), text.into())).collect()),
    };
    files.extend(templates.iter().map(|(name, text)| (name.to_string(), text.replace("@ID@", &id))));
    for (name, text) in files {
        let path = folder.join(name);
        let written = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&path, text));
        written.map_err(|error| Error::file(&path, format!("it cannot be written: {error}")))?;
    }
    terminal::print(next_steps(folder, &id, language))
}

fn require_empty(folder: &Path) -> Result {
    match std::fs::read_dir(folder).map(|mut entries| entries.next()) {
        Ok(None) => Ok(()),
        Ok(Some(_)) => Err(Error::file(folder, "this folder is not empty. Choose a new one for the plugin")),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(Error::file(folder, format!("it cannot be the plugin's folder: {error}"))),
    }
}

/// The folder's name as something that suits an id, a crate and a library alike: `My Game` becomes `my_game`.
fn plugin_id(folder: &Path) -> Result<String> {
    let name = paths::file_name(&paths::locate(folder)?).to_ascii_lowercase();
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return Err(Error::file(folder, "the plugin is named after its folder, which needs a letter from a to z"));
    }
    Ok(words.join("_"))
}

fn next_steps(folder: &Path, id: &str, language: Language) -> Vec<String> {
    let (source, build, output) = match language {
        Language::Rust => {
            let build = format!("cargo build --manifest-path {}", word(&folder.join("Cargo.toml")));
            (folder.join("src").join("lib.rs"), build, folder.join("target").join("debug"))
        }
        Language::C => (folder.join("plugin.c"), format!("make -C {}", word(folder)), folder.into()),
    };
    let program = terminal::program();
    let library = output.join(format!("{DLL_PREFIX}maquette_plugin_{id}{DLL_SUFFIX}"));
    let mut steps = vec![
        format!("Wrote the plugin {id}, whose code is {}. Build it, check it and open the editor:", source.display()),
        String::new(),
        format!("  {build}"),
        format!("  {program} plugin validate {}", word(&library)),
        format!("  {program} --plugin-dir {}", word(&output)),
        String::new(),
        "Its Chest is in the Create menu. The editor reloads the plugin each time that you build it.".into(),
    ];
    if let Some((root, inside)) = place_in_project(folder, &output) {
        let manifest = root.join("maquette.toml");
        let advice = format!("For its project to load it with no --plugin-dir, have this in {}:", manifest.display());
        steps.extend([advice, String::new(), "[plugins]".into(), format!("folders = [{inside:?}]")]);
    }
    steps
}

/// The project that a plugin's folder is in, and the way from there to the folder that it is built into.
fn place_in_project(folder: &Path, output: &Path) -> Option<(PathBuf, String)> {
    let located = paths::locate(folder).ok()?;
    let root = maquette_host::project_root(&located)?;
    let inside = located.strip_prefix(&root).ok()?.join(output.strip_prefix(folder).ok()?);
    let steps: Vec<_> = inside.iter().map(|step| step.to_string_lossy()).collect();
    Some((root, steps.join("/")))
}
