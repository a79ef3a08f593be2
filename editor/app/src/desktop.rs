//! Whether this Linux machine has a display and the libraries that a window loads, and what to install if not.

#![allow(unsafe_code)]

use maquette_host::{Error, Result};

/// Each library, and its package on Debian and Ubuntu.
const X11: &[(&str, &str)] = &[
    ("libX11.so.6", "libx11-6"),
    ("libX11-xcb.so.1", "libx11-xcb1"),
    ("libXcursor.so.1", "libxcursor1"),
    ("libXi.so.6", "libxi6"),
    ("libxkbcommon.so.0", "libxkbcommon0"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
];
const WAYLAND: &[(&str, &str)] = &[
    ("libwayland-client.so.0", "libwayland-client0"),
    ("libwayland-egl.so.1", "libwayland-egl1"),
    ("libxkbcommon.so.0", "libxkbcommon0"),
];

/// Chooses between Wayland and X11 as winit does, which would name one missing library at most, or panic.
pub fn require() -> Result {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needed = match (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"), is_set("DISPLAY")) {
        (true, _) => WAYLAND,
        (false, true) => X11,
        (false, false) => {
            return Err(Error::refused(
                "cannot open the window: there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set\n\
                 Start it from a desktop, or over `ssh -X`, or install xvfb and use `xvfb-run`. \
                 `maquette --help` lists the commands that need no display.",
            ));
        }
    };
    // SAFETY: these are the system's own libraries, which the window is about to load. They stay loaded for it.
    let loads = |name: &str| unsafe { libloading::Library::new(name) }.map(std::mem::forget).is_ok();
    let (libraries, packages): (Vec<&str>, Vec<&str>) = needed.iter().copied().filter(|(name, _)| !loads(name)).unzip();
    if libraries.is_empty() {
        return Ok(());
    }
    Err(Error::refused(format!(
        "cannot open the window: {} cannot be loaded\nOn Debian and Ubuntu: sudo apt-get install {}",
        libraries.join(", "),
        packages.join(" ")
    )))
}
