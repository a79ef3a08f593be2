//! What systems draw over a game.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::{Colour, Id, Text};

/// A rectangle over the game. Lengths are in points of a screen that is [`HEIGHT`] high, and scale with the view.
#[derive(Clone, PartialEq, Debug)]
pub struct HudItem {
    /// The point that it shares with the screen, from (0, 0) at the top left of each to (1, 1) at the bottom right.
    pub anchor: DVec2,
    /// How far it is moved from there, right and down.
    pub offset: DVec2,
    /// Its width and height.
    pub extent: DVec2,
    /// Fills it, or tints its image.
    pub fill: Colour,
    /// An image asset, or nothing.
    pub image: Text,
    /// What is written in it.
    pub text: Text,
    /// The text's colour.
    pub text_colour: Colour,
    /// The height of a line.
    pub text_height: f64,
    /// As `anchor`, for the text in the rectangle.
    pub text_anchor: DVec2,
    /// The object that logic hears was clicked, if this is a button.
    pub button: Option<Id>,
    /// Whether its corners are sharp.
    pub square: bool,
    /// A point in the world that its `anchor` keeps to, in the screen's stead.
    pub place: Option<DVec3>,
    /// The colour of its `lines`, or of its edge if it has none.
    pub ink: Colour,
    /// Their width.
    pub ink_width: f64,
    /// Each line's ends. With a `place` they are metres from it. Otherwise they are points from the rectangle's top
    /// left, with Z unused, and are cut off at its edge.
    pub lines: Vec<[DVec3; 2]>,
}

/// The height of the screen that items and the pointer are measured on.
pub const HEIGHT: f64 = 720.0;

/// The size in points of a screen whose width the control `screen_width` gives. With none, it is 16 by 9.
pub fn screen(width: f64) -> DVec2 {
    DVec2::new(if width > 0.0 { width } else { 1280.0 }, HEIGHT)
}

impl Default for HudItem {
    fn default() -> Self {
        Self {
            anchor: DVec2::ZERO,
            offset: DVec2::ZERO,
            extent: DVec2::ZERO,
            fill: Colour([0.0; 4]),
            image: Text::default(),
            text: Text::default(),
            text_colour: Colour::WHITE,
            text_height: 24.0,
            text_anchor: DVec2::splat(0.5),
            button: None,
            square: false,
            place: None,
            ink: Colour([0.0; 4]),
            ink_width: 1.5,
            lines: Vec::new(),
        }
    }
}

/// Something drawn at a point in the world, in front of all else, to show what a game is thinking.
#[derive(Clone, PartialEq, Debug)]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
pub enum DebugShape {
    /// It stands on the point, with this `radius` and `height`.
    Cylinder { radius: f64, height: f64 },
    /// A level ring of this `radius`.
    Circle { radius: f64 },
    /// It stands on the point, with this `size`.
    Box { size: DVec3 },
    /// Text above the point.
    Label(Text),
    /// A line from the point through these, which are in the world.
    Path(Vec<DVec3>),
}

impl DebugShape {
    /// The item that draws it.
    pub fn item(&self, at: DVec3, colour: Colour) -> HudItem {
        let item = HudItem { place: Some(at), ink: colour, ..HudItem::default() };
        let lines = match self {
            Self::Circle { radius } => prism(&ring(*radius), 0.0, 0),
            Self::Cylinder { radius, height } => prism(&ring(*radius), *height, 6),
            Self::Box { size } => {
                let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
                prism(&corners.map(|(x, z)| DVec3::new(x, 0.0, z) * *size), size.y, 1)
            }
            Self::Path(points) => {
                let ends = points.iter().map(|point| *point - at);
                [DVec3::ZERO].into_iter().chain(ends.clone()).zip(ends).map(Into::into).collect()
            }
            Self::Label(text) => {
                let foot = DVec2::new(0.5, 1.0);
                return HudItem {
                    place: Some(at),
                    anchor: foot,
                    extent: DVec2::new(320.0, 16.0),
                    text: text.clone(),
                    text_colour: colour,
                    text_height: 13.0,
                    text_anchor: foot,
                    ..HudItem::default()
                };
            }
        };
        HudItem { lines, ..item }
    }
}

fn ring(radius: f64) -> [DVec3; 24] {
    std::array::from_fn(|step| {
        let across = DVec2::from_angle(step as f64 / 24.0 * TAU) * radius;
        DVec3::new(across.x, 0.0, across.y)
    })
}

/// The edges of an outline that is raised by `height`, with an upright at each `every`th corner. At 0 it stays flat.
fn prism(outline: &[DVec3], height: f64, every: usize) -> Vec<[DVec3; 2]> {
    let (up, mut lines) = (DVec3::Y * height, Vec::new());
    for (at, &corner) in outline.iter().enumerate() {
        let next = outline[(at + 1) % outline.len()];
        lines.push([corner, next]);
        if every > 0 {
            lines.push([corner + up, next + up]);
            lines.extend((at % every == 0).then_some([corner, corner + up]));
        }
    }
    lines
}
