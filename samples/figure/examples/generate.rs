//! Writes the character's files into a folder: all of them, or those whose stems are named after it.

use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("name the folder to write to")?);
    let wanted: Vec<String> = arguments.collect();
    std::fs::create_dir_all(&folder)?;
    for (name, bytes) in maquette_figure::files() {
        if wanted.is_empty() || wanted.iter().any(|stem| Path::new(&name).file_stem() == Some(stem.as_ref())) {
            std::fs::write(folder.join(name), bytes)?;
        }
    }
    Ok(())
}
