//! A plugin that uses every hook and misbehaves on request. What it sees goes to the console, where tests read it.

mod barrel;
mod chore;
mod cloth;
mod dawdler;
mod door;
mod listener;
mod mosaic;
mod trap;

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    barrel::register(plugin);
    plugin.node(
        maquette_sdk::pack::NodeType::new("test.panicking_node", "Panic").starts().run(|_, _| panic!("on purpose")),
    );
    chore::register(plugin);
    dawdler::register(plugin);
    cloth::register(plugin);
    door::register(plugin);
    listener::register(plugin);
    mosaic::register(plugin);
    trap::register(plugin);
    plugin.command("test.probe", "Probe", probe);
    plugin.command("test.get_often", "Get often", get_often).takes(["times"]);
    plugin.command("test.fail", "Fail", |editor, _| {
        meddle(editor)?;
        Err(Error::new("it failed on purpose"))
    });
    plugin.command("test.panic", "Panic", |editor, _| {
        meddle(editor)?;
        panic!("on purpose")
    });
    plugin.command("test.meddle", "Meddle", |editor, _| meddle(editor));
}

/// Says what the selected objects answer, without knowing their types.
fn probe(editor: Editor<'_>, _: &Value) -> Result {
    for object in editor.selection().into_iter().map(|id| editor.object(id)) {
        let supported: Vec<_> = ["move", "scale", "fly"].into_iter().filter(|one| object.supports(one)).collect();
        let radius = [Kind::Number, Kind::Text].map(|kind| object.value_in("radius", Some(kind), Space::Local));
        let [number, text] = radius.map(|value| value.is_some());
        let placeholder = object.info().is_some_and(|info| info.placeholder);
        editor
            .log(Level::Info, format!("supports {supported:?} number {number} text {text} placeholder {placeholder}"));
    }
    Ok(())
}

/// Reads the position of each selected object `times` times, for the benchmark.
fn get_often(editor: Editor<'_>, arguments: &Value) -> Result {
    let selection = editor.selection();
    for _ in 0..arguments.entry("times").and_then(Value::to::<i64>).unwrap_or(1) {
        for &id in &selection {
            std::hint::black_box(
                editor.object(id).get::<DVec3>(names::POSITION).ok_or_else(|| Error::new("no position"))?,
            );
        }
    }
    Ok(())
}

/// Makes several edits, to be undone or rolled back together.
fn meddle(editor: Editor<'_>) -> Result {
    editor.set(&editor.descendants(None), names::NAME, "Meddled", Space::Local)?;
    editor.select(&[editor.create("test.barrel", None, &[])?])
}

export_plugin!("test", register, after: ["core.objects"]);
