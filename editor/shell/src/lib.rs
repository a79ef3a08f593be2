//! Maquette's window: docking, menus, viewports and the widgets lent to plugins.

mod app;
mod appearance;
mod captions;
mod commands;
mod console;
mod desk;
mod dialogs;
mod files;
mod focus;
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
mod points;
mod progress;
mod scene_tabs;
mod shortcuts;
mod tabs;
mod theme;
mod thumbnails;
mod viewport;
mod welcome;
mod widgets;
mod window;

use std::path::PathBuf;

use maquette_host::{Host, Options};

pub use app::Shell;
pub use window::run;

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
