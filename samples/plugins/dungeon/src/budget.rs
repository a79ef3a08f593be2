//! A setting: it is on the options page, and lasts between runs.

use maquette_sdk::prelude::*;

const SETTING: &str = "dungeon.torch_budget";

pub fn register(plugin: &mut Plugin) {
    plugin.setting(Property::int(SETTING, 8).range(0.0..=1000.0).help("Warn when a level gets more torches than this"));
}

/// How many torches a level should have at most.
pub fn torches(editor: Editor<'_>) -> usize {
    editor.setting(SETTING).and_then(|value| value.to::<i64>()).unwrap_or_default() as usize
}
