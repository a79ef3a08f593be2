//! A task that takes as long as a test wants.

use std::path::PathBuf;
use std::time::Duration;

use maquette_sdk::prelude::*;
use maquette_sdk::task::Progress;

pub fn register(plugin: &mut Plugin) {
    plugin.command("test.chore", "Chore", start).takes(["until"]).needs_arguments();
}

/// Works until the file `until` exists. Then it does as the file says, or else makes a barrel with that text as its name.
fn start(editor: Editor<'_>, arguments: &Value) -> Result {
    let signal = PathBuf::from(arguments.entry("until").and_then(Value::as_str).unwrap_or_default());
    let work = move |progress: &Progress<'_>| loop {
        if let Err(cancelled) = progress.report(0.25, "hooping") {
            std::fs::write(signal.with_extension("heard"), "")?;
            return Err(cancelled);
        }
        match std::fs::read_to_string(&signal).unwrap_or_default().as_str() {
            "" => std::thread::sleep(Duration::from_millis(5)),
            "fail" => return Err(Error::new("the staves split")),
            "panic" => panic!("on purpose"),
            name => return Ok(name.to_owned()),
        }
    };
    editor.start_task("Making a barrel", work, |editor, name| {
        editor.create("test.barrel", None, &[(names::NAME, name.as_str().into())]).map(drop)
    })
}
