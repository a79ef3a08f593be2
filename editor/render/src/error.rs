//! Why a picture could not be drawn.

/// Why a picture could not be drawn.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RenderError {
    /// There is no GL to draw with when there is no window.
    #[error(
        "cannot draw without a window: {0}. Install EGL and Mesa \
         (on Debian and Ubuntu: libegl1, libegl-mesa0 and libgl1-mesa-dri)"
    )]
    NoContext(String),
    /// The GL is too old.
    #[error("drawing needs OpenGL 3.3, but this is {0}. Update the graphics driver")]
    Version(String),
    /// The picture is empty, or larger than this GL allows.
    #[error("cannot draw a picture of {width}×{height}: each side must be from 1 to {limit} pixels")]
    Size {
        /// What was asked for.
        width: u32,
        /// What was asked for.
        height: u32,
        /// The longest side that this GL allows.
        limit: u32,
    },
    /// There is no room for the picture, a mesh or a texture.
    #[error("the graphics driver ran out of memory. Try a smaller picture or smaller textures")]
    OutOfMemory,
    /// The driver refused something.
    #[error("the graphics driver failed: {0}")]
    Driver(String),
}
