//! Lists the sources of the SDK's crates, for `maquette plugin new` to carry inside the program.

use std::fmt::Write;
use std::path::{Path, PathBuf};

const CRATES: [&str; 5] = ["abi", "marshal", "model", "pack", "sdk"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(std::env::var("CARGO_MANIFEST_DIR")?).join("../../plugin-api");
    let mut files = Vec::new();
    for folder in CRATES.map(|name| root.join(name)) {
        println!("cargo::rerun-if-changed={}", folder.join("src").display());
        files.push(folder.join("Cargo.toml"));
        collect(&folder.join("src"), &mut files)?;
    }
    files.sort();
    let mut list = String::new();
    for file in files {
        let name = file.strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
        writeln!(
            list,
            "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../../plugin-api/{name}\"))),"
        )?;
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("sdk_files.rs"), format!("&[{list}]"))?)
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    Ok(())
}
