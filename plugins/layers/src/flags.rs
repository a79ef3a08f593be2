//! The commands that hide and lock objects, and leave them out of exports.

use maquette_sdk::prelude::*;

use crate::arguments::{objects, with_a_selection};
use crate::layer::is_layer;

pub fn register(plugin: &mut Plugin) {
    let commands = [
        ("layers.hide", "Hide or show the selection", "eye-slash", "H", "Hidden objects are still saved and exported"),
        ("layers.show_all", "Show hidden objects", "eye", "Alt+H", "Hidden layers stay hidden"),
        (
            "layers.lock",
            "Lock or unlock the selection",
            "lock-simple",
            "L",
            "The viewport cannot pick or move what is locked",
        ),
        ("layers.unlock_all", "Unlock all objects", "lock-simple-open", "Alt+L", "Locked layers stay locked"),
    ];
    type Action = fn(Editor<'_>, &Value) -> Result;
    let actions: [(Action, bool); 4] = [
        (hide, true),
        (|editor, _| clear_everywhere(editor, names::HIDDEN), false),
        (|editor, arguments| switch(editor, arguments, names::LOCKED).map(drop), true),
        (|editor, _| clear_everywhere(editor, names::LOCKED), false),
    ];
    for ((id, label, icon, shortcut, help), (run, of_selection)) in commands.into_iter().zip(actions) {
        let command =
            plugin.command(id, label, run).menu("Edit").section("visibility").icon(icon).shortcut(shortcut).help(help);
        if of_selection {
            command.takes(["ids", "on"]).needs("a selection").state(with_a_selection);
        }
    }
    plugin
        .command("layers.editor_only", "Editor only", |editor, arguments| {
            switch(editor, arguments, names::EDITOR_ONLY).map(drop)
        })
        .takes(["ids", "on"])
        .menu("Edit")
        .section("visibility")
        .icon("prohibit")
        .help("Exports leave out the selection, and what is inside it")
        .needs("a selection")
        .state(|editor| {
            let selection = editor.selection();
            let checked = selection.first().is_some_and(|&id| has(editor.object(id), names::EDITOR_ONLY));
            CommandState { checked, ..with_a_selection(editor) }
        });
}

pub fn has(object: Object<'_>, flag: &str) -> bool {
    object.get(flag) == Some(true)
}

pub fn put(object: Object<'_>, flag: &str, on: bool) -> Result {
    object.editor().reset(&[object.id()], flag)?;
    // A part goes back to what its prefab says, which may be either.
    if has(object, flag) == on { Ok(()) } else { object.set(flag, on) }
}

/// Sets the flag as the argument `on` says, or else unless every object has it. Says which.
fn switch(editor: Editor<'_>, arguments: &Value, flag: &str) -> Result<bool> {
    let mut ids = objects(editor, arguments)?;
    // Select all takes in the layers too, which showing or unlocking everything would not bring back.
    if !ids.iter().all(|&id| is_layer(editor.object(id))) {
        ids.retain(|&id| !is_layer(editor.object(id)));
    }
    let on = Arguments::of(arguments).optional::<bool>("on")?;
    let on = on.unwrap_or_else(|| !ids.iter().all(|&id| has(editor.object(id), flag)));
    let mut others = ids.into_iter().map(|id| editor.object(id)).filter(|&object| has(object, flag) != on);
    others.try_for_each(|object| put(object, flag, on)).map(|()| on)
}

fn hide(editor: Editor<'_>, arguments: &Value) -> Result {
    // So that the next Delete or drag does not reach what cannot be seen.
    let deselect = switch(editor, arguments, names::HIDDEN)? && !Arguments::of(arguments).has("ids");
    if deselect { editor.select(&[]) } else { Ok(()) }
}

fn clear_everywhere(editor: Editor<'_>, flag: &str) -> Result {
    let all = editor.descendants(None).into_iter().map(|id| editor.object(id));
    all.filter(|&object| has(object, flag) && !is_layer(object)).try_for_each(|object| put(object, flag, false))
}
