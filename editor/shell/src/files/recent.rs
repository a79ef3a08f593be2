//! The files that were last opened or saved. Each is a command, so the palette finds it by name.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use maquette_host::{Host, paths};
use maquette_model::Value;

use crate::desk::{Desk, Request};

const SETTING: &str = "files.recent";
const KEPT: usize = 10;

/// Newest first.
pub fn list(host: &Host) -> Vec<PathBuf> {
    let Some(Value::List(paths)) = host.setting(SETTING) else { return Vec::new() };
    paths.iter().filter_map(Value::as_str).map(PathBuf::from).take(KEPT).collect()
}

pub fn remember(host: &Host, desk: &Rc<Desk>, path: &Path) {
    let others = list(host).into_iter().filter(|other| other != path);
    let paths = std::iter::once(path.to_owned()).chain(others).take(KEPT);
    let list = Value::list(paths.map(|path| path.to_string_lossy().into_owned()));
    host.console().report(host.set_setting(SETTING, Some(&list)));
    add_commands(host, desk);
}

pub fn add_commands(host: &Host, desk: &Rc<Desk>) {
    let recent = list(host);
    for (place, path) in recent.iter().enumerate() {
        let has_twin = recent.iter().any(|other| other != path && other.file_name() == path.file_name());
        let folder = path.parent().filter(|_| has_twin).map(|folder| format!("{}/", paths::file_name(folder)));
        let (label, file) = (folder.unwrap_or_default() + &paths::file_name(path), path.clone());
        let open =
            desk.command(&format!("file.recent.{}", place + 1), &label, move || Request::Open(Some(file.clone())));
        host.add_command(open.listed("File/Open recent", "open", "", "").with_help(&path.display().to_string()));
    }
}
