//! What an object says it looks like. Drawing, picking and `info` work from these alone.

mod finish;
mod images;
mod sight;

use glam::{DAffine2, DAffine3, DVec2, DVec3};

use crate::{Colour, Property, Text, Value};
pub use finish::{Flat, Layer};
pub use images::{Overlay, Pixels, colour_keyed, split_colour_key};
pub use sight::Sight;

/// One part of an object's appearance, in the object's own space.
#[derive(Clone, PartialEq, Debug)]
pub enum Visual {
    /// Triangles from an asset.
    Model(ModelVisual),
    /// Triangles that a plugin has made, and how they look.
    Mesh(Box<crate::geometry::Mesh>, ModelVisual),
    /// A light that shines along -Z.
    Light(Light),
    /// A camera that looks along -Z with Y up.
    Camera(Camera),
    /// An icon of constant size on screen at the object's position, which can be clicked.
    Sprite(Sprite),
    /// Thin lines that only the editor shows.
    Lines(Lines),
    /// An image cast from above on every surface.
    Overlay(Overlay),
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
    /// An image that replaces the base texture of each material. Empty for none.
    pub texture: Text,
    /// Takes the model's own texture coordinates to a place in its images.
    pub image_from_uv: DAffine2,
    /// A material asset that replaces each of its own materials. Empty for none.
    pub material: Text,
    /// Multiplies the colours of those materials that are marked for it.
    pub team: Colour,
    /// Draws it as a flat picture, in order, in place of a lit surface.
    pub flat: Option<Flat>,
    /// Up to [`Layer::MOST`] textures, blended by weights, in place of each base texture.
    pub layers: Vec<Layer>,
    /// An image whose red, green, blue and alpha are the shares of the layers after the first, which takes what is
    /// left. It is read at `image_from_uv`. If it is empty, the mesh's colours are the weights.
    pub weights: Text,
    /// For triangles that a plugin has made: from 0, matt, to 1, polished.
    pub gloss: f64,
    /// Whether it is outlined while its object is selected.
    pub outlined: bool,
    /// The clips that pose it. With none it has its object's [`CUES`](crate::rig::CUES), or else rests.
    pub cues: Vec<crate::rig::Cue>,
    /// Puts it on this bone of the nearest earlier model that has bones and is on none. `object_from_model` is then its
    /// place on the bone.
    pub bone: Text,
}

impl ModelVisual {
    /// The asset as it is, at the object's origin.
    pub fn new(asset: impl Into<Text>) -> Self {
        Self {
            asset: asset.into(),
            object_from_model: DAffine3::IDENTITY,
            tint: Colour::WHITE,
            guide: false,
            texture: Text::default(),
            image_from_uv: DAffine2::IDENTITY,
            material: Text::default(),
            team: Colour::WHITE,
            flat: None,
            layers: Vec::new(),
            weights: Text::default(),
            gloss: 0.0,
            outlined: true,
            cues: Vec::new(),
            bone: Text::default(),
        }
    }
}

/// How a texture lies on a model. An object that supports [`Self::COMMAND`] has [`Self::properties`], and draws with
/// their [`image_from_uv`](Self::image_from_uv).
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Mapping {
    /// The place in the image that lies at the mesh's (0, 0).
    pub offset: DVec2,
    /// Degrees by which the image is turned anticlockwise.
    pub rotation: f64,
    /// How often the image repeats in one unit of the mesh's U and V.
    pub scale: DVec2,
}

impl Mapping {
    /// The image as the mesh's author laid it.
    pub const IDENTITY: Self = Self { offset: DVec2::ZERO, rotation: 0.0, scale: DVec2::ONE };
    /// The property that holds `offset`.
    pub const OFFSET: &str = "uv_offset";
    /// The property that holds `rotation`.
    pub const ROTATION: &str = "uv_rotation";
    /// The property that holds `scale`.
    pub const SCALE: &str = "uv_scale";

    /// The three properties, with these defaults.
    pub fn properties(self) -> [Property; 3] {
        [
            Property::new(Self::OFFSET, self.offset).help("Slides the texture. 1 is its whole width or height"),
            Property::number(Self::ROTATION, self.rotation).unit("°").help("Turns the texture anticlockwise"),
            Property::new(Self::SCALE, self.scale).help("How many times the texture repeats, across and down"),
        ]
    }

    /// The mapping in the properties that `get` reads, with the identity's values for any that it lacks.
    pub fn read(get: impl Fn(&str) -> Option<Value>) -> Self {
        Self {
            offset: get(Self::OFFSET).and_then(|value| value.to()).unwrap_or(Self::IDENTITY.offset),
            rotation: get(Self::ROTATION).and_then(|value| value.to()).unwrap_or(Self::IDENTITY.rotation),
            scale: get(Self::SCALE).and_then(|value| value.to()).unwrap_or(Self::IDENTITY.scale),
        }
    }

    /// Scales before it turns, so that an image which has been made square on a long wall stays square.
    pub fn image_from_uv(self) -> DAffine2 {
        DAffine2::from_scale_angle_translation(self.scale, self.rotation.to_radians(), self.offset)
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
    /// Metres at which a point or spot light has faded to nothing, or a sky's haze hides nearly all. 0 is no limit.
    pub range: f64,
    /// Whether a directional light casts shadows.
    pub shadows: bool,
}

impl Light {
    /// A white one of intensity 1, with no limit to its range and no shadows.
    pub fn new(kind: LightKind) -> Self {
        Self { kind, colour: Colour::WHITE, intensity: 1.0, range: 0.0, shadows: false }
    }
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
    /// From all round, in place of the usual ambient light. The light's own colour comes from above.
    Ambient {
        /// What comes from below.
        below: Colour,
    },
    /// It is seen behind everything, and lights nothing. The light's own colour is overhead.
    Sky {
        /// Its colour at the horizon.
        horizon: Colour,
        /// Its colour underfoot.
        below: Colour,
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

impl Camera {
    /// One that sees this many radians from top to bottom, and from 5 cm to 5 km.
    pub fn perspective(field: f64) -> Self {
        Self { projection: Projection::Perspective(field), near: 0.05, far: 5000.0 }
    }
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

impl Lines {
    /// Lines that show whether or not the object is selected.
    pub fn new(segments: Vec<[DVec3; 2]>, colour: Colour) -> Self {
        Self { segments, colour, when_selected: false }
    }
}
