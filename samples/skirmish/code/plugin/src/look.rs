//! How things look, in the editor and in play alike: team colours, and a body with its attachments.

use std::f64::consts::TAU;

use maquette_sdk::model::rig::Cue;
use maquette_sdk::model::visual::ModelVisual;
use maquette_sdk::prelude::*;
use skirmish_rules::data::Kind;
use skirmish_rules::{Grid, TEAMS};

const COLOURS: [u32; TEAMS + 1] = [0x2f6b35, 0x3f7fe8, 0xe0433a, 0xb45be0, 0xf09030];
pub const TEAM_NAMES: [&str; TEAMS + 1] = ["nobody", "blue", "red", "violet", "orange"];
pub const SELECTED: Colour = Colour::hex(0xffe14d);
pub const GOOD: Colour = Colour::hex(0x5fdc6a);
pub const BAD: Colour = Colour::hex(0xff5548);

pub fn team_colour(team: usize) -> Colour {
    Colour::hex(COLOURS[team.min(TEAMS)])
}

/// The number of the team that a property's value names, or 0.
pub fn team_named(name: &str) -> usize {
    TEAM_NAMES.iter().position(|one| *one == name).unwrap_or(0)
}

pub fn team_property() -> Property {
    Property::choice("team", &TEAM_NAMES[1..])
}

/// A body, or a model on one of its bones.
#[derive(Clone, Debug)]
pub struct Part {
    pub model: Text,
    /// Empty for the body, or for what is fixed to the unit itself.
    pub bone: Text,
    pub pose: Pose,
}

impl Part {
    /// A kind's own, with the body first.
    pub fn of(kind: &Kind) -> Vec<Self> {
        let pose = Pose { scale: DVec3::splat(kind.scale), ..Pose::IDENTITY };
        let body = Self { model: kind.model.name.as_str().into(), bone: Text::default(), pose };
        let attachments = kind.attachments.iter().map(|one| Self {
            model: one.model.name.as_str().into(),
            bone: one.bone.name.as_str().into(),
            pose: Pose::IDENTITY,
        });
        [body].into_iter().chain(attachments).collect()
    }
}

/// Draws parts at a place, in a team's colour. The cues pose the first.
pub fn draw_parts(draw: Draw<'_>, parts: &[Part], place: DAffine3, team: usize, cues: &[Cue]) {
    for (at, part) in parts.iter().enumerate() {
        draw.model(&ModelVisual {
            object_from_model: if part.bone.is_empty() { place * part.pose.to_affine() } else { part.pose.to_affine() },
            bone: part.bone.clone(),
            team: team_colour(team),
            cues: if at == 0 { cues.to_vec() } else { Vec::new() },
            ..ModelVisual::new(part.model.clone())
        });
    }
}

/// A point of the world, on the map.
pub fn flat(point: DVec3) -> DVec2 {
    DVec2::new(point.x, point.z)
}

/// A point of the map, at a height.
pub fn raised(point: DVec2, height: f64) -> DVec3 {
    DVec3::new(point.x, height, point.y)
}

/// A point of the map, on the ground.
pub fn grounded(grid: &Grid, point: DVec2) -> DVec3 {
    raised(point, grid.height(point))
}

/// The rotation of a model, which faces -Z, that makes it face this way.
pub fn facing(way: DVec2) -> DQuat {
    DQuat::from_rotation_y((-way.x).atan2(-way.y))
}

/// Points round a circle, with the first again at the end.
pub fn circle(centre: DVec2, radius: f64) -> impl Iterator<Item = DVec2> {
    (0..=48).map(move |step| centre + DVec2::from_angle(f64::from(step) / 48.0 * TAU) * radius)
}
