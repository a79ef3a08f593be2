//! Colours, and their conversion to and from linear light.

/// Red, green, blue and alpha from 0 to 1, as a colour picker shows them: sRGB, not premultiplied.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Colour(pub [f64; 4]);

impl Colour {
    /// Opaque white, which tints nothing.
    pub const WHITE: Self = Self([1.0; 4]);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16 & 255) as f64 / 255.0, (rgb >> 8 & 255) as f64 / 255.0, (rgb & 255) as f64 / 255.0, 1.0])
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, alpha: f64) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// The colour whose linear light is `rgba`.
    pub fn from_linear(rgba: [f32; 4]) -> Self {
        let encode = |c: f64| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        let [r, g, b, a] = rgba.map(f64::from);
        // Six places hide the noise of the conversion, which would otherwise make white 0.9999999999999999.
        Self([encode(r), encode(g), encode(b), a].map(|c| (c * 1e6).round() / 1e6))
    }

    /// The colour as linear light.
    pub fn to_linear(self) -> [f32; 4] {
        let decode = |c: f64| if c <= 0.040_45 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        let [r, g, b, a] = self.0;
        [decode(r), decode(g), decode(b), a].map(|c| c as f32)
    }
}
