//! `maquette plugin`.

use std::sync::Arc;

use maquette_host::{Host, Plugin, Result};
use serde_json::{Value as Json, json};

use crate::terminal;

fn path(plugin: &Plugin) -> Option<String> {
    plugin.path.as_ref().map(|path| path.display().to_string())
}

pub fn to_json(host: &Host) -> Json {
    let entry = |plugin: &Arc<Plugin>| {
        let (id, version, loaded) = (&plugin.id, &plugin.version, plugin.is_running());
        let error = plugin.stopped().map(String::from).or(plugin.failed_update());
        json!({ "id": id, "version": version, "path": path(plugin), "loaded": loaded, "error": error })
    };
    host.plugins().iter().map(entry).collect()
}

pub fn list(host: &Host, as_json: bool) -> Result {
    host.return_to_project();
    if as_json {
        return terminal::print([to_json(host)]);
    }
    let plugins = host.plugins();
    let width = plugins.iter().map(|plugin| plugin.id.len()).max().unwrap_or(0);
    terminal::print(plugins.iter().map(|plugin| {
        let state = plugin.stopped().map(|cause| format!("  (not loaded: {cause})")).unwrap_or_default();
        format!(
            "{:width$}  {:8}{}{state}",
            plugin.id,
            plugin.version,
            path(plugin).unwrap_or_else(|| "linked in".into())
        )
    }))
}
