//! `maquette info`.

use std::collections::BTreeMap;
use std::path::Path;

use maquette_host::{Host, Result};
use serde_json::json;

use crate::{summary, terminal};

/// Lists that scripts may count on finding, though empty, whichever plugins are loaded. Any type may fill them.
const ALWAYS_LISTED: [&str; 1] = ["tile_layers"];

pub fn show(host: &Host, file: &Path, as_json: bool) -> Result {
    host.open(file)?;
    let mut warnings = terminal::show_messages(host);
    let ((triangles, bounds), lists) = (host.measure(), summary::lists(host, &warnings));
    let document = host.document();
    let mut types: BTreeMap<&str, usize> = BTreeMap::new();
    document.world().records().for_each(|record| *types.entry(record.type_id.as_str()).or_default() += 1);
    let objects = document.world().len();
    warnings.extend(terminal::show_messages(host));
    if as_json {
        let bounds = bounds.map(|bounds| json!({ "min": bounds.min.to_array(), "max": bounds.max.to_array() }));
        let mut report = json!({ "objects": objects, "types": types, "triangles": triangles, "bounds": bounds });
        for name in lists.keys().map(|name| name.as_str()).chain(ALWAYS_LISTED) {
            if report.get(name).is_none() {
                report[name] = json!(lists.get(name).map_or(&[][..], Vec::as_slice));
            }
        }
        report["warnings"] = json!(warnings);
        return terminal::print([report]);
    }
    let bounds = bounds.map_or("none".into(), |bounds| format!("{:.3} to {:.3}", bounds.min, bounds.max));
    let mut lines = vec![format!("objects    {objects}")];
    lines.extend(types.iter().map(|(type_id, count)| format!("  {count:>7}  {type_id}")));
    lines.extend([format!("triangles  {triangles}"), format!("bounds     {bounds}")]);
    for (name, entries) in &lists {
        lines.push(name.replace('_', " "));
        lines.extend(entries.iter().map(summary::line));
    }
    terminal::print(lines)
}
