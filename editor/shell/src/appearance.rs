//! The theme, the scale and the size of the window, which are all settings.

use egui::{ThemePreference, Ui, Vec2, ViewportCommand, vec2};
use maquette_host::{Command, CommandState, Host, Result};
use maquette_model::Value;

use crate::options::{heading, row};
use crate::theme;

const THEME: &str = "window.theme";
const SCALE: &str = "window.scale";
const SIZE: &str = "window.size";
const MAXIMISED: &str = "window.maximised";
pub const SMALLEST: Vec2 = vec2(640.0, 400.0);
const LARGEST: Vec2 = vec2(8192.0, 8192.0);
const SCALES: [f64; 9] = [0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0];
/// Each with its name in the settings, its label and its icon. The first is the default.
const THEMES: [(ThemePreference, &str, &str, &str); 3] = [
    (ThemePreference::Dark, "dark", "Dark", "moon"),
    (ThemePreference::Light, "light", "Light", "sun"),
    (ThemePreference::System, "system", "System", "desktop"),
];

fn preference(host: &Host) -> ThemePreference {
    let stored = host.setting(THEME);
    let chosen = THEMES.iter().find(|(_, name, ..)| stored.as_ref().and_then(Value::as_str) == Some(name));
    chosen.unwrap_or(&THEMES[0]).0
}

fn number(value: &Value) -> Option<f64> {
    value.to::<f64>().or_else(|| value.to::<i64>().map(|whole| whole as f64))
}

fn scale(host: &Host) -> f64 {
    host.setting(SCALE).as_ref().and_then(number).map_or(1.0, |scale| scale.clamp(0.5, 3.0))
}

fn set_scale(host: &Host, scale: Option<f64>) -> Result {
    scale.map_or(Ok(()), |scale| host.set_setting(SCALE, Some(&scale.into())))
}

pub fn commands() -> Vec<Command> {
    let larger = |host: &Host| SCALES.into_iter().find(|&step| step > scale(host));
    let smaller = |host: &Host| SCALES.into_iter().rfind(|&step| step < scale(host));
    let themes = THEMES.into_iter().map(|(wanted, name, label, icon)| {
        let choose = move |host: &Host, _: &Value| host.set_setting(THEME, Some(&name.into()));
        Command::new(&format!("interface.{name}"), &format!("{label} theme"), choose)
            .listed("Window/Appearance", "theme", icon, "")
            .with_state(move |host| CommandState { disabled: false, checked: preference(host) == wanted })
    });
    let scales = [
        Command::new("interface.larger", "Larger interface", move |host, _| set_scale(host, larger(host)))
            .listed("Window/Appearance", "scale", "magnifying-glass-plus", "Ctrl+Plus Ctrl+Equals")
            .enabled_if(move |host| larger(host).is_some())
            .needing("a scale below 200%"),
        Command::new("interface.smaller", "Smaller interface", move |host, _| set_scale(host, smaller(host)))
            .listed("Window/Appearance", "scale", "magnifying-glass-minus", "Ctrl+Minus")
            .enabled_if(move |host| smaller(host).is_some())
            .needing("a scale above 70%"),
        Command::new("interface.usual_size", "Interface at 100%", |host, _| host.set_setting(SCALE, None)).listed(
            "Window/Appearance",
            "scale",
            "magnifying-glass",
            "",
        ),
    ];
    themes.chain(scales).collect()
}

/// Its page of the options.
pub fn page(ui: &mut Ui, host: &Host) -> Result {
    heading(ui, "Appearance");
    row(ui, "Theme", "System follows the desktop, where that says which it prefers", |ui| {
        THEMES.into_iter().try_for_each(|(wanted, name, label, _)| {
            let clicked = ui.selectable_label(preference(host) == wanted, label).clicked();
            if clicked { host.set_setting(THEME, Some(&name.into())) } else { Ok(()) }
        })
    })?;
    row(ui, "Scale", "The size of all text and controls, on top of the desktop's own scale", |ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        SCALES.into_iter().try_for_each(|step| {
            let clicked = ui.selectable_label(scale(host) == step, format!("{:.0}%", step * 100.0)).clicked();
            set_scale(host, clicked.then_some(step))
        })
    })
}

/// Makes the window look as the settings say, before the first frame.
pub fn install(ctx: &egui::Context, host: &Host) {
    theme::install(ctx);
    ctx.options_mut(|options| (options.zoom_factor, options.zoom_with_keyboard) = (scale(host) as f32, false));
    ctx.set_theme(preference(host));
}

/// The same on each frame. The first also gives the window the size that it last had, if the screen has room.
pub fn follow(ctx: &egui::Context, host: &Host) {
    ctx.set_theme(preference(host));
    ctx.set_zoom_factor(scale(host) as f32);
    theme::follow(ctx);
    if ctx.cumulative_pass_nr() > 0 {
        return;
    }
    let screen = ctx.input(|input| input.viewport().monitor_size).filter(|screen| screen.min_elem() > 1.0);
    let mut wanted = ctx.viewport_rect().size();
    if let Some(Value::List(size)) = host.setting(SIZE)
        && let [Some(width), Some(height)] = size.iter().map(number).collect::<Vec<_>>()[..]
    {
        wanted = vec2(width as f32, height as f32).clamp(SMALLEST, LARGEST) / ctx.zoom_factor();
        ctx.send_viewport_cmd(ViewportCommand::InnerSize(wanted.min(screen.unwrap_or(wanted))));
    }
    // As tall as the screen, its title bar would push its status bar out of sight.
    if host.setting(MAXIMISED) == Some(Value::Bool(true)) || screen.is_some_and(|screen| wanted.y >= screen.y) {
        ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
}

/// The window's shape as last seen, until it is stored.
#[derive(Default)]
pub struct WindowShape {
    /// In the desktop's points, whatever the scale, when it was last not maximised.
    size: Option<Vec2>,
    maximised: bool,
}

impl WindowShape {
    pub fn observe(&mut self, ctx: &egui::Context) {
        let (maximised, hidden) = ctx.input(|input| (input.viewport().maximized, input.viewport().minimized));
        // On the first frames it has yet to take the stored shape.
        if hidden != Some(true) && ctx.cumulative_frame_nr() > 1 {
            self.maximised = maximised == Some(true);
            self.size = if self.maximised { self.size } else { Some(ctx.viewport_rect().size() * ctx.zoom_factor()) };
        }
    }

    pub fn store(&self, host: &Host) -> Result {
        if let Some(size) = self.size {
            host.set_setting(SIZE, Some(&Value::list([size.x, size.y].map(|side| Value::Int(side.round() as i64)))))?;
        }
        if self.size.is_none() && !self.maximised {
            return Ok(());
        }
        host.set_setting(MAXIMISED, self.maximised.then_some(&Value::Bool(true)))
    }
}
