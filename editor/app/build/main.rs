//! Lists the files that the program carries inside it: the SDK, for `maquette plugin new`, and the samples.

mod samples;
mod sdk;

use std::path::{Path, PathBuf};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    // Windows gives the main thread 1 MB of stack, and deeply nested scenes are tested with the 8 MB of other systems.
    match (std::env::var("CARGO_CFG_TARGET_OS")?.as_str(), std::env::var("CARGO_CFG_TARGET_ENV")?.as_str()) {
        ("windows", "msvc") => println!("cargo::rustc-link-arg-bins=/STACK:8388608"),
        ("windows", _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,8388608"),
        _ => {}
    }
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(out.join("sdk_files.rs"), sdk::table()?)?;
    std::fs::write(out.join("headers.rs"), sdk::headers()?)?;
    Ok(std::fs::write(out.join("samples.rs"), samples::table()?)?)
}

/// The files under a folder of the checkout, sorted, by their paths inside it with `/`. `wanted` is asked about the
/// name of each file and folder.
fn files(folder: &str, wanted: fn(&str) -> bool) -> Result<Vec<String>> {
    let root = Path::new("../..").join(folder);
    println!("cargo::rerun-if-changed={}", root.display());
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(inside) = folders.pop() {
        for entry in std::fs::read_dir(root.join(&inside))? {
            let entry = entry?;
            match entry.file_name().to_str().filter(|name| wanted(name)) {
                Some(name) if entry.path().is_dir() => folders.push(format!("{inside}{name}/")),
                Some(name) => files.push(format!("{inside}{name}")),
                None => {}
            }
        }
    }
    files.sort();
    Ok(files)
}

/// An expression for the whole path of a file in the checkout.
fn whole_path(file: &str) -> String {
    format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {:?})", format!("/../../{file}"))
}
