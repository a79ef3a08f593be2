//! The commands that move assets, find their uses and relink them, all across the project.

mod moving;
mod plan;
mod relink;
mod relocation;
mod survey;
mod usages;

use std::path::PathBuf;

use maquette_model::{Text, Value, settings};

use crate::{Asks, Command, Error, Host, Result, paths};
pub(crate) use relocation::Relocation;
pub(crate) use survey::{Index, references_in};

const MENU: &str = "Edit/Assets";

impl Host {
    pub(crate) fn add_asset_commands(&self) {
        let has_chosen = |host: &Host| !texts(host.setting(settings::CHOSEN_ASSETS).as_ref()).is_empty();
        let mut moving = Command::new("asset.move", "Move assets to folder…", moving::command)
            .taking(&["from", "to", "path"])
            .listed(MENU, "assets", "arrow-bend-up-right", "")
            .with_help("Moves the chosen assets, and updates every scene, prefab and material that uses them")
            .enabled_if(has_chosen)
            .needing("an asset chosen in Resources");
        moving.asks = Some(Asks::Folder);
        let mut relink = Command::new("asset.relink", "Relink missing asset…", relink::command)
            .taking(&["path", "from"])
            .listed(MENU, "assets", "link", "")
            .with_help("Uses another file for the missing asset of the selection, or else the first of the scene");
        relink.asks = Some(Asks::File);
        let commands = [
            moving,
            Command::new("asset.find_usages", "Find usages of asset", usages::find)
                .taking(&["asset"])
                .listed(MENU, "assets", "magnifying-glass", "")
                .with_help("Lists the scenes, prefabs, materials and models that use the chosen asset")
                .enabled_if(has_chosen)
                .needing("an asset chosen in Resources"),
            relink,
            Command::new("asset.show_use", "Show a use of an asset", usages::show)
                .taking(&["scene", "path", "id"])
                .with_help("Opens the scene of a row that Find usages lists, and frames its object")
                .needing_arguments(),
        ];
        commands.into_iter().for_each(|command| self.add_command(command));
    }

    /// A path as a message gives it: from the top of the project, if it is inside.
    pub(crate) fn short_path(&self, path: &std::path::Path) -> String {
        let inside = self.asset_folders().first().and_then(|root| path.strip_prefix(root).ok());
        inside.unwrap_or(path).to_string_lossy().replace('\\', "/")
    }

    /// The file that an argument names, absolutely or as the open scene would.
    fn file_named(&self, reference: &str) -> Result<PathBuf> {
        let path = self.resolve_asset(reference);
        paths::locate(&path.ok_or_else(|| Error::refused(format!("{reference:?} is not a file")))?)
    }

    /// The assets in an argument, or else those that are chosen. There is at least one.
    fn assets_meant(&self, arguments: &Value, name: &str) -> Result<Vec<Text>> {
        let assets = texts(arguments.entry(name).or(self.setting(settings::CHOSEN_ASSETS).as_ref()));
        let advice = || Error::refused(format!("choose an asset in Resources, or give one as the argument `{name}`"));
        Some(assets).filter(|assets| !assets.is_empty()).ok_or_else(advice)
    }
}

fn texts(value: Option<&Value>) -> Vec<Text> {
    let mut texts = Vec::new();
    value.inspect(|value| value.visit_leaves(&mut |leaf| texts.extend(leaf.as_str().map(Text::new))));
    texts
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
