//! The commands of the File menu. The window replaces some with its own, which ask before they act.

use std::path::Path;

use maquette_model::{Arguments, Value};

use crate::{Command, Host, Overwrite, Result};

fn required_path(arguments: &Value) -> Result<&Path> {
    Ok(Path::new(Arguments::of(arguments).required_text("path")?))
}

fn save(host: &Host, arguments: &Value) -> Result {
    let arguments = Arguments::of(arguments);
    let overwrite = arguments.optional("overwrite")?.unwrap_or(false);
    host.save(arguments.text("path")?.map(Path::new), if overwrite { Overwrite::Always } else { Overwrite::Never })
}

impl Host {
    pub(crate) fn add_file_commands(&self) {
        let has_file = |host: &Host| host.path().is_some();
        let commands = [
            Command::new("file.new", "New", |host, _| host.new_scene())
                .with_help("Opens an empty, untitled scene")
                .listed("File", "open", "file", "Ctrl+N"),
            Command::new("file.open", "Open…", |host, arguments| host.open(required_path(arguments)?))
                .taking(&["path"])
                .with_help("Opens a scene, or imports a model or another tool's map")
                .listed("File", "open", "folder-open", "Ctrl+O"),
            Command::new("file.save", "Save", save).taking(&["path", "overwrite"]).listed(
                "File",
                "save",
                "floppy-disk",
                "Ctrl+S",
            ),
            Command::new("file.save_as", "Save as…", |host, arguments| {
                required_path(arguments).and_then(|_| save(host, arguments))
            })
            .taking(&["path", "overwrite"])
            .listed("File", "save", "floppy-disk-back", "Ctrl+Shift+S"),
            Command::new("file.export", "Export a copy…", |host, arguments| host.export(required_path(arguments)?))
                .taking(&["path"])
                .with_help("Writes this scene in the format that the file's ending names")
                .listed("File", "save", "export", ""),
            Command::new("file.reload", "Reload from disk", |host, _| host.reload())
                .with_help("Replaces the scene with what its file holds now. It can be undone")
                .listed("File", "disk", "arrow-clockwise", "")
                .enabled_if(has_file)
                .needing("a scene that has been saved"),
            Command::new("file.merge", "Merge from disk", |host, _| host.merge_from_disk())
                .with_help("Brings in the file's changes and keeps your own. It can be undone")
                .listed("File", "disk", "git-merge", "")
                .enabled_if(has_file)
                .needing("a scene that has been saved"),
        ];
        commands.into_iter().for_each(|command| self.add_command(command));
    }
}
