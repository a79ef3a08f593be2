//! A project whose game only hands over its invitation, so that a test or a benchmark can be the game itself.

use maquette_game::{Game, Invitation, Setup};

use crate::Sandbox;

/// It ends when its sandbox is deleted.
const SCRIPT: &str = r#"echo "$MAQUETTE_LINK_PORT $MAQUETTE_LINK_TOKEN" > writing && mv writing invitation
while [ -e maquette.toml ]; do sleep 0.2; done
"#;

impl Sandbox {
    /// Makes the working folder such a project. `target` is more lines for its export target.
    pub fn stand_in_for_game(&self, target: &str) {
        let game = "[game]\ncommand = [\"sh\", \"game.sh\"]\nlink = true\n";
        self.write("maquette.toml", format!("{game}[export.game]\nformat = \"mqb\"\nfolder = \"export\"\n{target}"));
        self.write("game.sh", SCRIPT);
    }

    /// The port and the token that its game was given, once that has started.
    pub fn invitation(&self) -> Option<(String, String)> {
        let text = std::fs::read_to_string(self.path("invitation")).ok()?;
        text.trim_end_matches('\n').split_once(' ').map(|(port, token)| (port.into(), token.into()))
    }

    /// Opens the export of `level.mq.json` in this process, with that invitation.
    pub fn linked_game(&self) -> Option<Game> {
        let (port, token) = self.invitation()?;
        let setup = Setup::default().live_link_with(Invitation::new(&port, &token).expect("the editor offers a link"));
        Some(setup.open(&self.path("export/level.mqb").to_string_lossy()).expect("the level has been exported"))
    }
}
