//! A type that holds a blob, and commands that read and change it a chunk at a time.

use maquette_sdk::prelude::*;

pub fn register(plugin: &mut Plugin) {
    let cells = maquette_sdk::model::Blob { element_size: 2, chunks: Default::default() };
    plugin.object_type("test.mosaic").property(Property::new("cells", Value::Blob(cells.into())));
    plugin.command("test.lay", "Lay", lay).takes(["name", "from", "count", "bytes"]).needs_arguments();
    plugin.command("test.survey", "Survey", survey);
}

/// Stores the text `bytes` in `count` chunks of the blob `name` of each selected object, along X from `from`.
fn lay(editor: Editor<'_>, arguments: &Value) -> Result {
    let text = |name| arguments.entry(name).and_then(Value::as_str);
    let whole = |name| arguments.entry(name).and_then(Value::to::<i64>).unwrap_or(1) as i32;
    let keys = (whole("from")..).take(whole("count") as usize);
    let chunks: Vec<_> = keys.map(|x| ([x, 0, 0], text("bytes").map(str::as_bytes))).collect();
    let name = text("name").unwrap_or("cells");
    editor.selection().into_iter().try_for_each(|id| editor.object(id).store_chunks(name, &chunks))
}

/// Logs the blob's stamp, and then the place, bytes and stamp of each of the first chunks.
fn survey(editor: Editor<'_>, _: &Value) -> Result {
    for object in editor.selection().into_iter().map(|id| editor.object(id)) {
        editor.log(Level::Info, format!("{:?}", object.blob_stamp("cells")));
        for (key, stamp) in object.chunk_stamps("cells", [0; 3], [3; 3]) {
            let bytes = object.chunk("cells", key).unwrap_or_default();
            editor.log(Level::Info, format!("{} {} {stamp}", key[0], String::from_utf8_lossy(&bytes)));
        }
    }
    Ok(())
}
