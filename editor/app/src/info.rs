//! `maquette info`.

use std::collections::BTreeMap;
use std::path::Path;

use maquette_host::{Host, Result};
use serde_json::json;

use crate::terminal;

pub fn show(host: &Host, file: &Path, as_json: bool) -> Result {
    host.open(file)?;
    let (stage, document) = (host.stage(), host.document());
    let mut types: BTreeMap<&str, usize> = BTreeMap::new();
    document.world().records().for_each(|record| *types.entry(record.type_id.as_str()).or_default() += 1);
    let (objects, triangles, bounds) = (document.world().len(), stage.triangles(), stage.triangle_bounds());
    let warnings = terminal::show_messages(host);
    if as_json {
        return terminal::print([json!({
            "objects": objects,
            "types": types,
            "triangles": triangles,
            "bounds": bounds.map(|bounds| json!({ "min": bounds.min.to_array(), "max": bounds.max.to_array() })),
            "tile_layers": [],
            "warnings": warnings,
        })]);
    }
    let bounds = bounds.map_or("none".into(), |bounds| format!("{:.3} to {:.3}", bounds.min, bounds.max));
    let mut lines = vec![format!("objects    {objects}")];
    lines.extend(types.iter().map(|(type_id, count)| format!("  {count:>7}  {type_id}")));
    lines.extend([format!("triangles  {triangles}"), format!("bounds     {bounds}")]);
    terminal::print(lines)
}
