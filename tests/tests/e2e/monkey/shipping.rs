//! Exporting the project and running its game. The game is this program, asked for `info` on the level.

use maquette_model::Value;
use maquette_tests::program_folder;
use serde_json::json;

use super::coverage::used;
use super::episode::{Monkey, note};

const TARGET: &str = "monkey";

impl Monkey {
    /// The manifest gains a game and a target for the open scene, for this step only.
    pub fn ship(&self) {
        let Some((root, scene)) = self.host.project_folder().zip(self.host.path()) else { return };
        let (Ok(scene), Some(format)) = (scene.strip_prefix(&root), self.dice.any(self.host.target_formats())) else {
            return;
        };
        let program = program_folder().join(format!("maquette{}", std::env::consts::EXE_SUFFIX));
        let (name, scene, command) = (json!(format.name), json!(scene), json!([program, "info", "{level}"]));
        let tables = format!(
            "\n[export.{TARGET}]\nformat = {name}\nfolder = \"{TARGET}\"\nscenes = [{scene}]\n\
             [game]\ncommand = {command}\ntarget = \"{TARGET}\"\n"
        );
        let commands = self.dice.one_of(&[&["project.export"][..], &["game.run", "game.stop"]]);
        let manifest = root.join("maquette.toml");
        let ship = || {
            let before = std::fs::read(&manifest).unwrap();
            std::fs::write(&manifest, [&before, tables.as_bytes()].concat()).unwrap();
            let run = |id: &&str| {
                self.host.run_command(id, Some(Value::map([("target", TARGET.into())]))).map(|()| used("command", id))
            };
            // A scene that a format cannot hold is refused only once it has been saved, so this is no plain refusal.
            if let Err(refusal) = commands.iter().try_for_each(run).map_err(|error| error.to_string()) {
                note(format_args!("  refused: {refusal}"));
                assert!(!refusal.contains("stopped unexpectedly") && !refusal.contains("panicked"), "{refusal}");
            }
            std::fs::write(&manifest, before).unwrap();
            std::fs::remove_dir_all(root.join(TARGET)).ok();
            Ok(())
        };
        self.attempt(format_args!("{commands:?} as {name}"), ship).unwrap();
    }
}
