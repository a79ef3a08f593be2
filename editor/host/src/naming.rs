//! The rule that keeps one plugin's ids from meeting another's, or the editor's own.

use crate::{Host, Plugin};

/// The first words of the editor's own commands, and the ids of its own windows and of having no tool.
pub const EDITOR_WORDS: [&str; 21] = [
    "asset",
    "component",
    "console",
    "create",
    "edit",
    "file",
    "focus",
    "game",
    "help",
    "history",
    "interface",
    "none",
    "play",
    "plugin",
    "prefab",
    "project",
    "reset_layout",
    "tool",
    "view",
    "viewport",
    "window",
];

/// How the editor starts the id of the command that it makes for each sort of thing.
const MADE_FOR: [(&str, &str); 4] =
    [("Type", "create."), ("Component", "component.add."), ("Tool", "tool."), ("Window", "window.")];

/// What the ids of a plugin start with: its own id, without the `core.` of the editor's own plugins.
fn stem(plugin: &Plugin) -> &str {
    plugin.id.strip_prefix("core.").unwrap_or(&plugin.id)
}

fn is_within(id: &str, stem: &str) -> bool {
    id.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl Host {
    /// How a running plugin's commands, tools, windows and checks could come to share an id with someone else's.
    pub fn naming_faults(&self, plugin: &Plugin) -> Vec<String> {
        let (registry, plugins, own) = (self.registry.borrow(), self.plugins(), stem(plugin));
        let added = registry.ids_of(plugin);
        let is_made = |command: &str| {
            MADE_FOR
                .iter()
                .any(|&(sort, start)| command.strip_prefix(start).is_some_and(|id| added.contains(&(sort, id))))
        };
        let is_ruled = |&&(sort, id): &&(&str, &str)| match sort {
            "Command" => !is_made(id),
            sort => ["Tool", "Window", "Check"].contains(&sort),
        };
        let ruled: Vec<_> = added.iter().filter(is_ruled).collect();
        let stock =
            plugins.iter().filter(|one| one.id.starts_with("core.") && one.id != plugin.id).map(|one| stem(one));
        let taken = stock.chain(EDITOR_WORDS).find(|word| is_within(own, word)).filter(|_| !ruled.is_empty());
        let taken =
            taken.map(|word| format!("ids that start with {word:?} are the editor's, so the plugin needs another id"));
        let strays = ruled.iter().filter(|(_, id)| !is_within(id, own));
        let strays =
            strays.map(|(sort, id)| format!("the {} {id:?} should start with \"{own}.\"", sort.to_lowercase()));
        taken.into_iter().chain(strays).collect()
    }
}
