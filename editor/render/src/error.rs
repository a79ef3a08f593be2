//! Why a picture could not be drawn.

/// How to come by OpenGL 3.3 on this system.
const DRIVER: &str = if cfg!(target_os = "linux") {
    "Install your graphics card's driver, or Mesa, which also works with no card \
     (on Debian and Ubuntu: libgl1, libglx-mesa0, libegl1, libegl-mesa0 and libgl1-mesa-dri)"
} else {
    "Install the newest driver for your graphics card"
};

/// The same for EGL, which only Linux has as a rule.
const EGL: &str = if cfg!(target_os = "linux") {
    "Install EGL and Mesa (on Debian and Ubuntu: libegl1, libegl-mesa0 and libgl1-mesa-dri)"
} else {
    "That needs an EGL library with desktop OpenGL, such as Mesa's, which this system does not come with"
};

/// Why a picture could not be drawn.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RenderError {
    /// There is no GL to draw with when there is no window.
    #[error("cannot draw without a window: {0}. {advice}", advice = EGL)]
    NoContext(String),
    /// There is no GL for a window.
    #[error("the window needs OpenGL 3.3, which cannot be started: {0}. {advice}", advice = DRIVER)]
    NoWindowContext(String),
    /// The GL is too old.
    #[error("drawing needs OpenGL 3.3, but this is {0}. {advice}", advice = DRIVER)]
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
