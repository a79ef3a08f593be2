//! Ways to draw triangles other than with their own materials: as flat pictures, and as blended ground.

use crate::{Colour, Id, Text};

/// How a flat picture is drawn: unlit, from both sides, with its texture, tint and colours multiplied and blended in
/// sRGB. Solid surfaces hide it, and it hides nothing but the flat pictures that come before it in order.
///
/// They are ordered by the place of `layer` in the scene tree, then by `order`, then by their own object's place, and
/// then as they were described.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Flat {
    /// The object whose place it takes. With none, its own.
    pub layer: Option<Id>,
    /// Higher is on top.
    pub order: f64,
    /// Whether its pixels are filtered. If not, a triangle shows none from outside its own texture coordinates.
    pub smooth: bool,
    /// Whether it adds to what is behind it, as light does.
    pub additive: bool,
}

/// One texture of blended ground.
#[derive(Clone, PartialEq, Debug)]
pub struct Layer {
    /// An image. Empty for plain white.
    pub texture: Text,
    /// Multiplies it.
    pub tint: Colour,
    /// How often it repeats in one unit of the mesh's U and V.
    pub repeat: f64,
}

impl Layer {
    /// How many can be blended.
    pub const MOST: usize = 5;

    /// An image as it is, once in each unit.
    pub fn new(texture: impl Into<Text>) -> Self {
        Self { texture: texture.into(), tint: Colour::WHITE, repeat: 1.0 }
    }
}
