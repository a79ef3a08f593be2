//! What the viewports show besides the scene. Each is a setting that starts on, and a command of the same name.

use maquette_host::{Command, CommandState, Host};

#[derive(Clone, Copy)]
pub struct Switch(&'static str);

pub const GRID: Switch = Switch("view.grid");
pub const REFERENCES: Switch = Switch("view.references");
pub const ANIMATION: Switch = Switch("view.animate");

impl Switch {
    pub fn is_on(self, host: &Host) -> bool {
        host.setting(self.0).and_then(|value| value.to()).unwrap_or(true)
    }

    fn command(self, label: &str, icon: &str) -> Command {
        Command::new(self.0, label, move |host, _| host.set_setting(self.0, Some(&(!self.is_on(host)).into())))
            .listed("View", "show", icon, "")
            .with_state(move |host| CommandState { disabled: false, checked: self.is_on(host) })
    }
}

pub fn commands() -> [Command; 3] {
    [
        GRID.command("Grid", "grid-four"),
        (REFERENCES.command("Reference lines", "flow-arrow"))
            .with_help("Draws an arrow from each selected object to those that it refers to"),
        (ANIMATION.command("Animation", "film-strip"))
            .with_help("Plays animated tiles, models and particles while you edit"),
    ]
}
