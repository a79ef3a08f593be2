//! What the data files hold. Lengths are in metres and times in seconds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::Link;

/// Which file a [`Kind`] is from.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Role {
    /// It walks and fights.
    #[default]
    Unit,
    /// It trains units, houses them and takes in wood.
    Building,
    /// Wood is cut from it.
    Resource,
}

/// A kind of unit, building or resource site.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    /// Which of the three it is.
    #[serde(skip)]
    pub role: Role,
    /// Its name for players.
    pub label: String,
    /// Its body.
    pub model: Link,
    /// Its picture.
    pub portrait: Option<Link>,
    /// What it wears and holds.
    #[serde(default)]
    pub attachments: Vec<Attachment>,
    /// Enlarges its model.
    #[serde(default = "one", deserialize_with = "positive")]
    pub scale: f64,
    /// Its height, for the bar over it.
    #[serde(default = "one", deserialize_with = "positive")]
    pub height: f64,
    /// The damage that it can take.
    #[serde(default, deserialize_with = "positive")]
    pub health: f64,
    /// How far it lifts the fog.
    #[serde(default, deserialize_with = "amount")]
    pub sight: f64,
    /// In wood.
    #[serde(default, deserialize_with = "whole")]
    pub cost: u16,
    /// To train it, or for one worker to build it.
    #[serde(default = "one", deserialize_with = "positive")]
    pub time: f64,
    /// The key that trains or builds it.
    pub hotkey: Option<Link>,
    /// The wood that a unit carries, or that a site starts with.
    #[serde(default, deserialize_with = "whole")]
    pub wood: u32,
    /// The room that a unit takes, or that a building gives.
    #[serde(default, deserialize_with = "whole")]
    pub population: u8,
    /// The buildings that a unit builds, or the units that a building trains.
    #[serde(default)]
    pub makes: Vec<Link>,
    /// From `armour.toml`.
    pub armour: Option<Link>,
    /// A unit's, from `weapons.toml`.
    pub weapon: Option<Link>,
    /// A unit's topmost state, from `ai.toml`.
    pub brain: Option<Link>,
    /// A unit's, in metres a second.
    #[serde(default, deserialize_with = "speed")]
    pub speed: f64,
    /// A unit's.
    #[serde(default, deserialize_with = "radius")]
    pub radius: f64,
    /// The cells along each side of a building or a site.
    #[serde(default, deserialize_with = "whole")]
    pub size: u8,
    /// How each ability of its weapon is timed, which comes from its model's clips.
    #[serde(skip)]
    pub timings: BTreeMap<usize, Timing>,
}

/// A model on a bone of a unit's body.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    /// Its asset.
    pub model: Link,
    /// The bone's name.
    pub bone: Link,
}

/// The times of a clip.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Timing {
    /// When its marker falls.
    pub marker: f64,
    /// When it ends.
    pub length: f64,
}

/// What a unit fights with.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// Before armour.
    #[serde(deserialize_with = "amount")]
    pub damage: f64,
    /// The sort of damage.
    pub deals: Harm,
    /// From the unit's edge to its target's.
    #[serde(deserialize_with = "positive")]
    pub range: f64,
    /// The first of its chain.
    pub ability: Link,
}

/// A sort of damage.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Harm {
    Blade,
    Arrow,
    Magic,
}

/// What lessens damage.
#[derive(Clone, Default, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Armour {
    /// Taken off each hit.
    #[serde(deserialize_with = "amount")]
    pub blocks: f64,
    /// The share of a blade's damage that it then stops.
    #[serde(deserialize_with = "share")]
    pub blade: f64,
    /// The same for arrows.
    #[serde(deserialize_with = "share")]
    pub arrow: f64,
    /// The same for magic.
    #[serde(deserialize_with = "share")]
    pub magic: f64,
}

/// One blow, shot or spell.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    /// The clip that the unit plays.
    pub clip: Link,
    /// The marker in it at which the blow lands or the missile leaves.
    pub marker: String,
    /// How fast the clip plays.
    #[serde(default = "one", deserialize_with = "positive")]
    pub speed: f64,
    /// Multiplies the weapon's damage.
    #[serde(default = "one", deserialize_with = "amount")]
    pub power: f64,
    /// Other enemies this near the target take half as much.
    #[serde(default, deserialize_with = "amount")]
    pub splash: f64,
    /// The pause after it.
    #[serde(default, deserialize_with = "amount")]
    pub rest: f64,
    /// The next ability. With none, the chain starts again.
    pub then: Option<Link>,
    /// What it throws, if anything.
    pub missile: Option<Flight>,
}

/// How a missile flies.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flight {
    /// Its asset, which points along -Z.
    pub model: Link,
    /// In metres a second.
    #[serde(deserialize_with = "positive")]
    pub speed: f64,
    /// Whether it follows its target, or only flies to where that was.
    #[serde(default)]
    pub homing: bool,
}

/// A state of a unit's mind.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    /// When it can start, and what it does.
    pub does: Behaviour,
    /// Of siblings that can start, the highest runs.
    #[serde(default)]
    pub priority: i32,
    /// The states inside it, which share its target.
    #[serde(default)]
    pub children: Vec<Link>,
    /// The clip that loops meanwhile.
    pub clip: Option<Link>,
    /// How far it looks for an enemy or a site, or how near is near enough.
    #[serde(default, deserialize_with = "amount")]
    pub radius: f64,
    /// How far from its post it follows an enemy. Zero for no limit.
    #[serde(default, deserialize_with = "amount")]
    pub leash: f64,
    /// How long its work takes.
    #[serde(default = "one", deserialize_with = "positive")]
    pub seconds: f64,
    /// Multiplies the speed of walking or building.
    #[serde(default = "one", deserialize_with = "positive")]
    pub pace: f64,
}

/// The code behind a state. `ai.toml` describes each.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the data file documents them")]
pub enum Behaviour {
    Choose,
    Idle,
    Walk,
    Approach,
    Combat,
    Strike,
    Harvest,
    Chop,
    Deliver,
    Unload,
    Construct,
    Hammer,
    SearchAndDestroy,
    Search,
}

fn one() -> f64 {
    1.0
}

fn within<'d, D: Deserializer<'d>>(from: D, range: RangeInclusive<f64>) -> Result<f64, D::Error> {
    match f64::deserialize(from)? {
        number if range.contains(&number) => Ok(number),
        number => Err(D::Error::custom(format!("{number} is not from {} to {}", range.start(), range.end()))),
    }
}

fn whole<'d, D: Deserializer<'d>, T: TryFrom<i64>>(from: D) -> Result<T, D::Error> {
    let (number, most) = (f64::deserialize(from)?, (1_u64 << (8 * size_of::<T>())) - 1);
    let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
    whole.ok_or_else(|| D::Error::custom(format!("{number} is not a whole number from 0 to {most}")))
}

fn positive<'d, D: Deserializer<'d>>(from: D) -> Result<f64, D::Error> {
    within(from, 0.01..=100_000.0)
}

fn amount<'d, D: Deserializer<'d>>(from: D) -> Result<f64, D::Error> {
    within(from, 0.0..=10_000.0)
}

fn share<'d, D: Deserializer<'d>>(from: D) -> Result<f64, D::Error> {
    within(from, 0.0..=1.0)
}

fn speed<'d, D: Deserializer<'d>>(from: D) -> Result<f64, D::Error> {
    within(from, 0.1..=20.0)
}

fn radius<'d, D: Deserializer<'d>>(from: D) -> Result<f64, D::Error> {
    within(from, 0.1..=2.5)
}
