//! Writes the character's files into a folder: all of them, or those whose stems are named after it.

use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("name the folder to write to")?);
    let wanted: Vec<String> = arguments.collect();
    let has_stem = |name: &str, stem: &str| Path::new(name).file_stem() == Some(stem.as_ref());
    let files = maquette_figure::files();
    if let Some(unknown) = wanted.iter().find(|stem| !files.iter().any(|(name, _)| has_stem(name, stem))) {
        return Err(format!("no file has the stem `{unknown}`. Give an outfit or gear, such as `knight`").into());
    }
    std::fs::create_dir_all(&folder)?;
    for (name, bytes) in files {
        if wanted.is_empty() || wanted.iter().any(|stem| has_stem(&name, stem)) {
            std::fs::write(folder.join(name), bytes)?;
        }
    }
    Ok(())
}
