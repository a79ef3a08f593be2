//! Opening the real window, and saying what to install when it cannot be opened.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

use maquette_render::RenderError;

use crate::{Launch, Shell, appearance};

const ICON: &[u8] = include_bytes!("../icon/maquette.png");

/// Until eframe has a window and a GL context. It panics on some machines that cannot give it them.
static OPENING: AtomicBool = AtomicBool::new(true);

/// Opens the window, and returns when it has closed.
pub fn run(launch: Launch) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Maquette")
        .with_app_id("maquette")
        .with_icon(eframe::icon_data::from_png_bytes(ICON).map_err(|error| format!("the icon is damaged: {error}"))?)
        .with_inner_size([1360.0, 820.0])
        .with_min_inner_size(appearance::SMALLEST)
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|context| {
        OPENING.store(false, Ordering::Relaxed);
        Ok(Box::new(Shell::new(context, launch).map_err(|error| error.to_string())?))
    });
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !OPENING.load(Ordering::Relaxed) {
            usual(panic);
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("Maquette", options, create)));
    let was_opening = OPENING.swap(false, Ordering::Relaxed);
    match outcome {
        Ok(outcome) => outcome.map_err(explain),
        Err(panic) if was_opening => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(no_opengl(cause.unwrap_or("the driver failed")))
        }
        Err(panic) => panic::resume_unwind(panic),
    }
}

fn explain(error: eframe::Error) -> String {
    match error {
        eframe::Error::AppCreation(cause) => cause.to_string(),
        eframe::Error::NoGlutinConfigs(_, cause) => no_opengl(cause),
        eframe::Error::Glutin(cause) => no_opengl(cause),
        eframe::Error::OpenGL(cause) => no_opengl(cause),
        other => {
            // winit starts its message with the place in its own source.
            let text = other.to_string();
            let cause = text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map(|(_, cause)| cause);
            format!(
                "cannot open the window: {}\nCheck that this terminal can reach your desktop's display. \
                 `maquette --help` lists the commands that need none.",
                cause.unwrap_or(&text)
            )
        }
    }
}

fn no_opengl(cause: impl std::fmt::Display) -> String {
    RenderError::NoWindowContext(cause.to_string()).to_string()
}
