//! What an object says it looks like. Drawing, picking and `info` work from these alone.

use glam::{DAffine3, DVec3};

use crate::{Colour, Text};

/// One part of an object's appearance, in the object's own space.
#[derive(Clone, PartialEq, Debug)]
pub enum Visual {
    /// Triangles from an asset.
    Model(ModelVisual),
    /// A light that shines along -Z.
    Light(Light),
    /// A camera that looks along -Z with Y up.
    Camera(Camera),
    /// An icon of constant size on screen at the object's position, which can be clicked.
    Sprite(Sprite),
    /// Thin lines that only the editor shows.
    Lines(Lines),
}

/// See [`Visual::Model`].
#[derive(Clone, PartialEq, Debug)]
pub struct ModelVisual {
    /// A reference as [`crate::asset`] spells it.
    pub asset: Text,
    /// Where it sits in the object.
    pub object_from_model: DAffine3,
    /// Multiplies its colours. An alpha below 1 makes it translucent.
    pub tint: Colour,
    /// An aid for the designer, such as a trigger's volume: unlit, left out of renders and counts, and picked only
    /// where it is the nearest thing and the eye is outside it.
    pub guide: bool,
}

impl ModelVisual {
    /// The asset as it is, at the object's origin.
    pub fn new(asset: impl Into<Text>) -> Self {
        Self { asset: asset.into(), object_from_model: DAffine3::IDENTITY, tint: Colour::WHITE, guide: false }
    }
}

/// See [`Visual::Light`]. The object's scale has no effect on it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Light {
    /// How it spreads.
    pub kind: LightKind,
    /// Its alpha is ignored.
    pub colour: Colour,
    /// At 1, a white surface that faces the light is white: anywhere for a directional light, and 1 m from a point
    /// or spot light, which falls off with the square of the distance.
    pub intensity: f64,
    /// Metres at which a point or spot light has faded to nothing, or 0 for no limit.
    pub range: f64,
    /// Whether a directional light casts shadows.
    pub shadows: bool,
}

/// How a light spreads.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum LightKind {
    /// In parallel, like the sun.
    Directional,
    /// In every direction.
    Point,
    /// In a cone.
    Spot {
        /// Radians from the axis within which it is at full strength.
        inner: f64,
        /// Radians from the axis at which it has faded to nothing.
        outer: f64,
    },
}

/// See [`Visual::Camera`].
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Camera {
    /// How much it sees.
    pub projection: Projection,
    /// Metres to the nearest thing that it sees.
    pub near: f64,
    /// Metres to the farthest thing that it sees.
    pub far: f64,
}

/// How much a camera sees from top to bottom. The width follows from the shape of the image.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Projection {
    /// This many radians.
    Perspective(f64),
    /// This many metres.
    Orthographic(f64),
}

/// See [`Visual::Sprite`].
#[derive(Clone, PartialEq, Debug)]
pub struct Sprite {
    /// The name of a Phosphor icon, such as `lightbulb`.
    pub icon: Text,
    /// The icon's colour.
    pub colour: Colour,
}

/// See [`Visual::Lines`].
#[derive(Clone, PartialEq, Debug)]
pub struct Lines {
    /// Each line's two ends.
    pub segments: Vec<[DVec3; 2]>,
    /// Their colour.
    pub colour: Colour,
    /// Whether they show only while the object is selected.
    pub when_selected: bool,
}
