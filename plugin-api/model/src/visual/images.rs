//! Images as visuals use them: their pixels, colour keys, and overlays.

use glam::DVec2;

use crate::{Colour, Text};

/// What comes between a reference and its colour key, which is the number 0xRRGGBB in decimal.
const KEY: &str = "#without/";

/// An image in memory.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Pixels {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// sRGB and alpha for each pixel, top row first. The colours are not multiplied by the alpha.
    pub rgba: Vec<u8>,
}

/// A reference to the same image with one colour transparent.
pub fn colour_keyed(image: &str, [red, green, blue]: [u8; 3]) -> Text {
    format!("{image}{KEY}{}", u32::from_be_bytes([0, red, green, blue])).into()
}

/// Undoes [`colour_keyed`].
pub fn split_colour_key(reference: &str) -> (&str, Option<[u8; 3]>) {
    let split = reference.rsplit_once(KEY).and_then(|(image, key)| Some((image, key.parse::<u32>().ok()?)));
    match split.map(|(image, key)| (image, key.to_be_bytes())) {
        Some((image, [0, red, green, blue])) => (image, Some([red, green, blue])),
        _ => (reference, None),
    }
}

/// An image cast along its object's Y axis, and laid by its alpha over every surface but flat pictures and guides.
#[derive(Clone, PartialEq, Debug)]
pub struct Overlay {
    /// Which.
    pub image: Text,
    /// The X and Z of its top left corner.
    pub least: DVec2,
    /// The X and Z of its bottom right corner.
    pub most: DVec2,
    /// Multiplies it.
    pub tint: Colour,
    /// Whether its pixels run into each other.
    pub smooth: bool,
    /// An aid for the designer, which is left out of renders and play.
    pub guide: bool,
}

impl Overlay {
    /// How many show at once.
    pub const MOST: usize = 3;

    /// A smooth one, in the image's own colours.
    pub fn new(image: impl Into<Text>, least: DVec2, most: DVec2) -> Self {
        Self { image: image.into(), least, most, tint: Colour::WHITE, smooth: true, guide: false }
    }
}
