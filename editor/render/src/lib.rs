//! Draws a stage, in a window or headless. `docs/rendering.md` tells how.

mod backdrop;
mod batch;
mod canvas;
mod draws;
mod edges;
mod error;
mod eye;
mod flats;
mod gl;
mod headless;
mod lighting;
mod lines;
mod merge;
mod outline;
mod overlays;
mod palette;
mod renderer;
mod resident;
mod shadow;
mod style;
mod surfaces;
mod tiles;
mod variant;

pub use canvas::{Canvas, Statistics};
pub use error::RenderError;
pub use headless::{Headless, render_image};
pub use renderer::Renderer;
pub use style::{Background, Shading, Style};
