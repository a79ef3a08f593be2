//! Types and components that a project declares in `types.toml`, with no compiler.

mod declaration;
mod property;
mod source;

use std::path::Path;

use maquette_sdk::prelude::*;

use crate::declaration::Declaration;

const FILE: &str = "types.toml";
const MOST_BYTES: u64 = 16 << 20;

fn register(plugin: &mut Plugin) {
    let Some(path) = plugin.project_folder().map(|folder| folder.join(FILE)) else { return };
    plugin.restart_on_change(&path);
    match read(&path) {
        Ok(declarations) => declarations.into_iter().for_each(|declaration| declaration.register(plugin)),
        Err(cause) => plugin.fail(format!("{}: {cause}", path.display())),
    }
}

fn read(path: &Path) -> Result<Vec<Declaration>> {
    let text = maquette_codec::text::read_if_there(path, MOST_BYTES)?;
    declaration::read_all(&text).map_err(|mistake| {
        let line = text.bytes().take(mistake.at).filter(|&byte| byte == b'\n').count() + 1;
        Error::new(format!("line {line}: {}", mistake.cause))
    })
}

export_plugin!("core.declared", register);
