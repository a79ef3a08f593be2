//! The game's own map format, `.skmap`: TOML with all that a battle starts from.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::TEAMS;

/// The cells that a side of a map may have.
pub const SIZES: std::ops::RangeInclusive<usize> = 16..=256;
/// In metres.
const FARTHEST: f64 = 1e9;

/// A square of one-metre cells, and what stands on it.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Map {
    /// For the computer's choices.
    pub seed: i64,
    /// Whether only a mission's logic ends it, rather than one team being left.
    pub mission: bool,
    /// The cells along each side.
    pub size: usize,
    /// Its corner of least X and Z.
    pub corner: [f64; 2],
    /// Ground below this height cannot be walked on.
    pub water: Option<f64>,
    /// Of the cells' corners, row by row: one more each way than there are cells. With none it is level.
    pub heights: Vec<f64>,
    /// The players.
    pub starts: Vec<Start>,
    /// Units, buildings and resource sites.
    pub pieces: Vec<Piece>,
    /// What else is in the way.
    pub obstacles: Vec<Obstacle>,
}

/// Who gives a team its orders.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Commander {
    /// The person at the controls.
    Player,
    /// The computer.
    Computer,
    /// Only a mission's logic.
    #[default]
    Nobody,
}

/// Where a team begins.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    /// From 1.
    pub team: usize,
    /// Who plays it.
    pub commander: Commander,
    /// What it has to spend.
    pub wood: u32,
    /// Its X and Z.
    pub at: [f64; 2],
}

/// A unit, a building or a resource site.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// Its name in the data files.
    pub kind: String,
    /// From 1, or 0 for nobody's.
    pub team: usize,
    /// Its X and Z.
    pub at: [f64; 2],
    /// The way that it faces.
    pub facing: [f64; 2],
    /// The share of its health, or of a site's wood, that it has.
    pub share: f64,
    /// The name by which missions give it orders.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub squad: String,
    /// Points that it walks round, after which it comes back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patrol: Vec<[f64; 2]>,
}

impl Piece {
    /// One that is whole, in no squad, and faces -Z.
    pub fn new(kind: &str, team: usize, at: DVec2) -> Self {
        let (squad, patrol) = Default::default();
        Self { kind: kind.into(), team, at: at.into(), facing: [0.0, -1.0], share: 1.0, squad, patrol }
    }
}

/// A rectangle that nothing can walk through.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    /// Its centre.
    pub at: [f64; 2],
    /// The direction of its length.
    pub along: [f64; 2],
    /// Its length and depth.
    pub size: [f64; 2],
}

impl Obstacle {
    /// Whether it covers the cell with this centre. A thin wall covers a whole line of them.
    pub fn covers(&self, centre: DVec2) -> bool {
        let (offset, along) = (centre - DVec2::from(self.at), DVec2::from(self.along));
        let inside = DVec2::new(offset.dot(along), offset.perp_dot(along)).abs();
        inside.cmple((DVec2::from(self.size) / 2.0).max(DVec2::splat(0.5))).all()
    }
}

impl Map {
    /// Reads a `.skmap` file's text.
    pub fn read(text: &str) -> Result<Self, String> {
        let map: Self = toml::from_str(text).map_err(|error| error.to_string())?;
        map.check().map(|()| map)
    }

    /// The text of its file.
    pub fn write(&self) -> Result<String, String> {
        toml::to_string(self).map(|text| format!("# A map for Skirmish.\n{text}")).map_err(|error| error.to_string())
    }

    /// Every length and direction. TOML allows `nan` and `inf` in any of them.
    fn numbers(&self) -> impl Iterator<Item = f64> {
        let pieces =
            self.pieces.iter().flat_map(|one| one.patrol.iter().copied().chain([one.at, one.facing, [one.share; 2]]));
        let obstacles = self.obstacles.iter().flat_map(|one| [one.at, one.along, one.size]);
        let pairs = self.starts.iter().map(|start| start.at).chain(pieces).chain(obstacles).chain([self.corner]);
        pairs.flatten().chain(self.water).chain(self.heights.iter().copied())
    }

    /// Says what is wrong with it, whatever the rules.
    pub fn check(&self) -> Result<(), String> {
        let teams = self.starts.iter().map(|start| start.team).chain(self.pieces.iter().map(|piece| piece.team));
        if !SIZES.contains(&self.size) {
            Err(format!("the map's size is {}, which is not from {} to {}", self.size, SIZES.start(), SIZES.end()))
        } else if !self.heights.is_empty() && self.heights.len() != (self.size + 1).pow(2) {
            Err(format!("the map has {} heights, and needs {}", self.heights.len(), (self.size + 1).pow(2)))
        } else if let Some(team) = teams.max().filter(|&team| team > TEAMS) {
            Err(format!("there is no team {team}: the last is {TEAMS}"))
        } else if let Some(number) = self.numbers().find(|number| !(-FARTHEST..=FARTHEST).contains(number)) {
            Err(format!("the map has {number}, which is not a number within {FARTHEST} of zero"))
        } else {
            Ok(())
        }
    }
}
