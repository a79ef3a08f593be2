//! What is drawn besides the scene, and how finely.

use maquette_model::Colour;

/// What is drawn besides the scene, and how finely.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Style {
    /// The ground grid at y = 0.
    pub grid: bool,
    /// Guide models, lines and the selection's outline.
    pub guides: bool,
    /// What shows where nothing else does.
    pub background: Background,
    /// Smooth edges. A software rasteriser takes about three times as long, and softens shadows only with this on.
    pub antialias: bool,
}

/// What shows where nothing else does.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Background {
    /// A dark slate gradient, lightest at the horizon.
    Sky,
    /// One colour. Its alpha is ignored.
    Flat(Colour),
}

impl Style {
    /// For a viewport.
    pub const EDITOR: Self = Self { grid: true, guides: true, background: Background::Sky, antialias: true };
    /// For a finished picture: only the scene.
    pub const FINAL: Self = Self { grid: false, guides: false, ..Self::EDITOR };
    /// For a thumbnail or a preview in a panel.
    pub const PREVIEW: Self = Self { background: Background::Flat(Colour::hex(0x1b_1d22)), ..Self::FINAL };
}
