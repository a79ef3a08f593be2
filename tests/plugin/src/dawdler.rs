//! A format and a loader that take as long as a test wants, and hold nothing.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use maquette_sdk::prelude::*;

pub fn register(plugin: &mut Plugin) {
    plugin.format("test.dawdler", "Dawdler", &[".dawdle"]).lossless().read(|file| wait(file.path())).write(|scene| {
        wait(scene.path())?;
        // It ignores being cancelled.
        scene.records(|_| Ok(())).or(Ok(()))
    });
    let loads = Arc::new(());
    let in_use = Arc::downgrade(&loads);
    let load = move |file: maquette_sdk::ModelFile<'_>| {
        let _held = in_use.upgrade();
        std::fs::write(file.path().with_file_name("begun"), "")?;
        wait(file.path())?;
        Err(Error::new("it took its time"))
    };
    plugin.loader("test.dawdler", load).endings(&[".slow"]);
    plugin.on_stop(move || assert_eq!(Arc::strong_count(&loads), 1, "stopped during a load"));
}

/// Until there is a file `go` beside the scene.
fn wait(scene: &Path) -> Result {
    while !scene.with_file_name("go").exists() {
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}
