//! What is drawn besides the scene, and how finely.

use maquette_model::Colour;

/// What is drawn besides the scene, and how finely.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Style {
    /// The ground grid at y = 0. An orthographic view along an axis has one that faces it, over everything.
    pub grid: bool,
    /// Metres between the grid's finest lines. With none, they are a power of ten that suits the view.
    pub grid_step: Option<f64>,
    /// How surfaces are drawn.
    pub shading: Shading,
    /// Guide models, lines and the selection's outline.
    pub guides: bool,
    /// What shows where nothing else does.
    pub background: Background,
    /// Smooth edges. A software rasteriser takes about three times as long, and softens shadows only with this on.
    pub antialias: bool,
}

/// How surfaces are drawn.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shading {
    /// With light and shadow.
    Shaded,
    /// In their own colours, whatever the light.
    Unlit,
    /// As the edges where they bend or end, hidden ones too.
    Wireframe,
}

/// What shows where nothing else does.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Background {
    /// The scene's sky, or else a dark slate gradient.
    Sky,
    /// One colour. Its alpha is ignored.
    Flat(Colour),
    /// Nothing: the picture is transparent there, and its colours are multiplied by their alpha.
    Clear,
}

impl Style {
    /// For a viewport.
    pub const EDITOR: Self = Self {
        grid: true,
        grid_step: None,
        shading: Shading::Shaded,
        guides: true,
        background: Background::Sky,
        antialias: true,
    };
    /// For a finished picture: only the scene.
    pub const FINAL: Self = Self { grid: false, guides: false, ..Self::EDITOR };
    /// For a thumbnail or a preview in a panel.
    pub const PREVIEW: Self = Self { background: Background::Flat(Colour::hex(0x1b_1d22)), ..Self::FINAL };
}
