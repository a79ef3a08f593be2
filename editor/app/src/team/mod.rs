//! Working in a team, and reading the versions of a scene that its commands are given.

mod diff;
mod git;
mod merge;

use std::path::Path;

use maquette_host::{Host, Reader, Result, SceneFile, paths};
use maquette_model::World;

pub use diff::diff;
pub use git::set_up;
pub use merge::merge;

/// The program is about to end, and freeing each object would take a tenth of its time.
fn leave_to_the_system<const N: usize>(worlds: [World; N]) {
    std::mem::forget(worlds);
}

/// Starts the plugins of the first of these scenes that is in a project, for their formats and migrations.
fn enter_project_of(host: &Host, scenes: &[&Path]) -> Result {
    for scene in scenes {
        if let Some(folder) = paths::locate(scene)?.parent().filter(|_| host.project_folder().is_none()) {
            host.enter_project(folder);
        }
    }
    Ok(())
}

/// Git gives an empty file, or the null device, for a side on which the scene does not exist.
fn reader_unless_empty(host: &Host, path: &Path, name: &Path) -> Result<Option<Reader>> {
    let unnamed = !host.formats().iter().any(|format| format.matches(path));
    if unnamed && std::fs::metadata(path).is_ok_and(|file| file.len() == 0 && !file.is_dir()) {
        return Ok(None);
    }
    host.reader_named(path, name).map(Some)
}

/// Each on a thread of its own.
fn read_together<const N: usize>(readers: [Result<Option<Reader>>; N]) -> [Result<Option<SceneFile>>; N] {
    std::thread::scope(|scope| {
        let threads = readers.map(|reader| scope.spawn(|| reader?.map(Reader::read).transpose()));
        threads.map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn understood(host: &Host, file: Option<SceneFile>) -> World {
    file.map(|file| host.understand(file)).unwrap_or_default()
}
