//! Imports a file's objects and groups as records that refer back to the file.

use std::path::Path;

use maquette_sdk::Result;
use maquette_sdk::Warnings;
use maquette_sdk::model::{Id, Order, Record, Value, asset, names};

use crate::geometry;

/// The objects in the OBJ file at `path`, whose contents are `bytes`, and warnings for the designer.
///
/// It fails wherever [`load`](crate::load) would. Warnings about meshes and materials are left to `load`.
pub fn import(bytes: &[u8], path: &Path) -> Result<(Vec<Record>, Vec<String>)> {
    let mut warnings = Warnings::default();
    let geometry = geometry::parse(bytes, &mut warnings)?;
    if geometry.parts.is_empty() {
        // Nothing will refer to the file, so it will never be loaded.
        return Ok((Vec::new(), warnings.finish()));
    }

    let file = path.file_name().unwrap_or_default().to_string_lossy();
    // A name such as `old:wall.obj` would be read as a scheme.
    let folder = if asset::scheme(&file).is_some() { "./" } else { "" };
    let mut records: Vec<Record> = Vec::new();
    let mut add = |names: [&str; 2], mesh: Option<usize>, parent: Option<Id>, place: usize| {
        let id = Id::derived(file.as_bytes(), records.len() as u64 + 1);
        let record = match mesh {
            Some(index) => {
                Record::new(id, "core.mesh").with("mesh", Value::asset(format!("{folder}{file}#mesh/{index}")))
            }
            None => Record::new(id, "core.group"),
        };
        let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or(asset::stem(&file));
        records.push(Record { parent, order: Order::nth(place), ..record.with(names::NAME, name) });
        id
    };
    let mut meshes = 0..;
    let objects = geometry.parts.chunk_by(|a, b| a.object.is_some() && a.object == b.object);
    for (place, parts) in objects.enumerate() {
        let object = parts[0].object.map_or("", |object| &geometry.objects[object]);
        if let [only] = parts {
            add([object, &only.group], meshes.next(), None, place);
            continue;
        }
        let group = add([object, ""], None, None, place);
        for (place, part) in parts.iter().enumerate() {
            add([&part.group, object], meshes.next(), Some(group), place);
        }
    }
    Ok((records, Vec::new()))
}
