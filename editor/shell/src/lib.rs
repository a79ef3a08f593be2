//! Maquette's window: docking, menus, viewports and the widgets lent to plugins.

mod app;
mod appearance;
mod commands;
mod console;
mod desk;
mod files;
mod game;
mod graph;
mod graphics;
mod help;
mod history;
mod layout;
mod menus;
mod options;
mod pacing;
mod palette;
mod progress;
mod scene_tabs;
mod shortcuts;
mod tabs;
mod theme;
mod thumbnails;
mod viewport;
mod widgets;

use std::path::PathBuf;

use maquette_host::{Host, Options};

pub use app::Shell;

/// Runs between frames, on behalf of another program.
pub type Remote = Box<dyn FnMut(&Host)>;

/// What to open the window with.
pub struct Launch {
    /// The plugins and folders.
    pub options: Options,
    /// A scene, model or project. With none, a plugin's start-up scene.
    pub file: Option<PathBuf>,
    /// With one, the window starts on an empty scene and asks nothing at first.
    pub remote: Option<Remote>,
}

/// Opens the window, and returns when it has closed.
pub fn run(launch: Launch) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Maquette")
        .with_app_id("maquette")
        .with_inner_size([1360.0, 820.0])
        .with_min_inner_size(appearance::SMALLEST)
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let mut failure = None;
    let create: eframe::AppCreator<'_> = Box::new(|context| match Shell::new(context, launch) {
        Ok(shell) => Ok(Box::new(shell)),
        Err(error) => Err(failure.insert(error.to_string()).as_str().into()),
    });
    eframe::run_native("Maquette", options, create).map_err(|error| {
        failure.unwrap_or_else(|| {
            // winit starts its message with the place in its own source.
            let error = error.to_string();
            let error = error
                .split_once(".rs:")
                .and_then(|(_, rest)| rest.split_once(": "))
                .map_or(&*error, |(_, cause)| cause);
            format!(
                "cannot open the window: {error}\nIt needs a display and OpenGL 3.3. On Debian or Ubuntu, install \
                 libgl1, libgl1-mesa-dri, libxcursor1, libxi6 and libxkbcommon-x11-0. See `maquette --help` for the \
                 commands that need no display."
            )
        })
    })
}
