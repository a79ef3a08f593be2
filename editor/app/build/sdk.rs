//! The sources of the SDK's crates, and the C headers.

use crate::{Result, files, whole_path};

const CRATES: [&str; 5] = ["abi", "marshal", "model", "pack", "sdk"];

/// A slice of each file's path inside `plugin-api`, and its text.
pub fn table() -> Result<String> {
    let mut names = Vec::new();
    for name in CRATES {
        let sources = files(&format!("plugin-api/{name}/src"), |name| name.ends_with(".rs") || !name.contains('.'))?;
        names.push(format!("{name}/Cargo.toml"));
        names.extend(sources.iter().map(|source| format!("{name}/src/{source}")));
    }
    let row = |name: &String| format!("({name:?}, include_str!({}))", whole_path(&format!("plugin-api/{name}")));
    Ok(format!("&[{}]", names.iter().map(row).collect::<Vec<_>>().join(",\n")))
}

/// A slice of each header's path inside `include`, and its text.
pub fn headers() -> Result<String> {
    let folder = "plugin-api/abi/include";
    let names = files(folder, |name| name.ends_with(".h") || !name.contains('.'))?;
    let row = |name: &String| format!("({name:?}, include_str!({}))", whole_path(&format!("{folder}/{name}")));
    Ok(format!("&[{}]", names.iter().map(row).collect::<Vec<_>>().join(",\n")))
}
