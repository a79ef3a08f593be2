//! What is settled before a level starts: its files, nodes, seed and recording.

use std::sync::Arc;

use maquette_link::Invitation;
use maquette_runtime::pack::{Catalogue, NodeType};
use maquette_runtime::{Options, Recording};

use crate::{Disk, Fault, Files, Game, Level, Result, files, paths};

/// The type of the player's object. The first in a level is the player.
pub const PLAYER: &str = "physics.player";
/// The types of the player's object in a 2D level. The first of these comes before any [`PLAYER`].
pub const FLAT_PLAYERS: [&str; 2] = ["flat.top_down", "flat.side_view"];

/// Opens levels. The default reads from the disk, and has every pack that comes with the editor.
///
/// This level is in memory. Its lamp has an actor of the game's own, which lights it:
///
/// ```
/// use maquette_game::Setup;
/// use maquette_game::pack::{NodeType, Wake};
///
/// const LEVEL: &str = r#"{"format": "maquette-scene", "version": 1,
///     "objects": [{"@id": "1-1", "@type": "cellar.lamp", "name": "Lamp", "lit": false}]}"#;
///
/// let lamp = NodeType::actor("cellar.lamp").run(|run, wake| {
///     let lamp = run.about().node;
///     if wake == Wake::Start { run.set(lamp, "lit", true) } else { Ok(()) }
/// });
/// let setup = Setup::default().files(|_path: &str| Ok(LEVEL.as_bytes().to_vec())).pack([lamp])?;
/// let mut game = setup.open("cellar.mq.json")?;
/// game.tick();
/// assert_eq!(game.find("Lamp").and_then(|lamp| game.get(lamp, "lit")), Some(true));
/// # Ok::<(), maquette_game::Error>(())
/// ```
#[derive(Clone)]
pub struct Setup {
    pub(crate) files: Arc<dyn Files>,
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) options: Options,
    pub(crate) replay: Option<Recording>,
    pub(crate) invitation: Option<std::result::Result<Invitation, String>>,
}

/// The packs of the editor's own plugins.
fn built_in() -> Vec<NodeType> {
    [
        maquette_nodes::stock(),
        maquette_particles::pack(),
        maquette_skeleton::pack(),
        maquette_terrain::pack(),
        maquette_tile_logic::pack(),
    ]
    .concat()
}

impl Default for Setup {
    fn default() -> Self {
        let catalogue = Catalogue::new(built_in()).expect("our own packs are well formed");
        Self {
            files: Arc::new(Disk),
            catalogue: Arc::new(catalogue),
            options: Options::default(),
            replay: None,
            invitation: None,
        }
    }
}

impl Setup {
    /// Reads every scene, prefab and recording through `files`.
    pub fn files(mut self, files: impl Files + 'static) -> Self {
        self.files = Arc::new(files);
        self
    }

    /// Says where logic's random numbers start.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Whether to keep a [trace](Game::take_trace).
    pub fn trace(mut self, trace: bool) -> Self {
        self.options.trace = trace;
        self
    }

    /// Whether to keep a [recording](Game::recording). One is of a single level, so leaving that ends the game.
    pub fn record(mut self, record: bool) -> Self {
        self.options.record = record;
        self
    }

    /// Whether to take live edits from the editor, if that is what started the game. Without this the game never looks
    /// at the environment or opens a socket, so leave it out of one that you ship. Edits come as ordinary events.
    pub fn live_link(mut self, link: bool) -> Self {
        self.invitation = link.then(Invitation::from_environment).flatten();
        self.options.editable = self.invitation.is_some();
        self
    }

    /// The same, for a game that has its invitation from somewhere other than its environment.
    pub fn live_link_with(mut self, invitation: Invitation) -> Self {
        (self.invitation, self.options.editable) = (Some(Ok(invitation)), true);
        self
    }

    /// Replays a recording with its seed, as `maquette play --inputs` does. Leaving the level ends the game.
    pub fn replay(mut self, recording: Recording) -> Self {
        self.options.seed = recording.seed;
        self.replay = Some(recording);
        self
    }

    /// The same for a recording's file.
    pub fn replay_file(self, path: &str) -> Result<Self> {
        let recording = files::recording(&*self.files, &paths::tidy(&self.files.locate(path)))?;
        Ok(self.replay(recording))
    }

    /// Adds nodes and actors that are compiled into the game.
    pub fn pack(mut self, types: impl IntoIterator<Item = NodeType>) -> Result<Self> {
        let catalogue = Arc::make_mut(&mut self.catalogue);
        let added = types.into_iter().try_for_each(|one| catalogue.add(one));
        added.map_err(|cause| Fault::BadPack.of("a pack cannot be added", cause))?;
        Ok(self)
    }

    /// Reads a level without starting it, so that the game can look at it or add objects first.
    pub fn load(&self, path: &str) -> Result<Level> {
        Level::load(path, &*self.files)
    }

    /// Starts a level that has been read.
    pub fn start(self, level: Level) -> Game {
        Game::new(self, level)
    }

    /// Reads a level and starts it.
    pub fn open(self, path: &str) -> Result<Game> {
        let level = self.load(path)?;
        Ok(self.start(level))
    }
}
