//! `maquette plugin`.

use std::sync::Arc;

use maquette_host::{Host, Plugin, Result};
use serde_json::{Value as Json, json};

use crate::terminal;

pub fn list(host: &Host, as_json: bool) -> Result {
    let plugins = host.plugins();
    let path = |plugin: &Plugin| plugin.path.as_ref().map(|path| path.display().to_string());
    if as_json {
        let entry = |plugin: &Arc<Plugin>| {
            let (id, version, loaded) = (&plugin.id, &plugin.version, plugin.is_running());
            json!({ "id": id, "version": version, "path": path(plugin), "loaded": loaded, "error": plugin.stopped() })
        };
        return terminal::print([plugins.iter().map(entry).collect::<Json>()]);
    }
    let width = plugins.iter().map(|plugin| plugin.id.len()).max().unwrap_or(0);
    terminal::print(plugins.iter().map(|plugin| {
        let state = plugin.stopped().map(|cause| format!("  (not loaded: {cause})")).unwrap_or_default();
        format!("{:width$}  {:8}{}{state}", plugin.id, plugin.version, path(plugin).unwrap_or_default())
    }))
}
