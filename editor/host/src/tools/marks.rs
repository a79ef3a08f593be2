//! What a plugin has drawn on a canvas, kept until the window paints it.

use maquette_abi::MqPatch;
use maquette_model::glam::DVec2;
use maquette_model::{Colour, Text};

/// How a shape is filled and outlined. A colour with no alpha is not drawn.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    /// Its inside.
    pub fill: Colour,
    /// Its outline.
    pub line: Colour,
    /// Of the outline, in points.
    pub width: f64,
}

/// Where a picture's pixels are.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Pixels {
    /// In an image asset.
    Asset(Text),
    /// Here: the pixels in a row, and four bytes for each of at least one whole row.
    Made(u32, Vec<u8>),
}

/// An image, and how to draw it.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The image.
    pub pixels: Pixels,
    /// Whether its pixels are blended when it is magnified.
    pub smooth: bool,
    /// Multiplies its colours.
    pub tint: Colour,
}

/// One thing on a canvas. Every number in it is finite.
#[derive(Clone)]
pub enum Mark {
    /// A line through points.
    Line(Vec<DVec2>, Ink),
    /// A closed shape.
    Polygon(Vec<DVec2>, Ink),
    /// A disc, with its radius in points.
    Dot(DVec2, f64, Ink),
    /// Text by its top left corner, in a colour or else the theme's.
    Text(DVec2, String, Option<Colour>),
    /// Parts of a picture.
    Image(Picture, Vec<MqPatch>),
}
