//! A format that takes as long as a test wants, and holds nothing.

use std::path::Path;
use std::time::Duration;

use maquette_sdk::prelude::*;

pub fn register(plugin: &mut Plugin) {
    plugin.format("test.dawdler", "Dawdler", &[".dawdle"]).lossless().read(|file| wait(file.path())).write(|scene| {
        wait(scene.path())?;
        // It ignores being cancelled.
        scene.records(|_| Ok(())).or(Ok(()))
    });
}

/// Until there is a file `go` beside the scene.
fn wait(scene: &Path) -> Result {
    while !scene.with_file_name("go").exists() {
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}
