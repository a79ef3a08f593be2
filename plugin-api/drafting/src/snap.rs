//! The editor's snap settings.

use maquette_sdk::prelude::*;

/// Too fine to notice, but it keeps a free drag from saving sixteen digits.
const FREE_METRES: f64 = 0.01;

/// What a drag rounds to.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Snap {
    /// Whether it snaps.
    pub on: bool,
    /// The grid in metres, whether or not it snaps.
    pub grid: f64,
}

impl Snap {
    /// As the settings say, or the opposite while `ctrl` is held.
    pub fn read(editor: Editor<'_>, ctrl: bool) -> Self {
        let enabled = editor.setting(settings::SNAP_ENABLED).and_then(|value| value.to()).unwrap_or(true);
        let grid = editor.setting(settings::SNAP_GRID).and_then(|value| value.to()).filter(|&grid: &f64| grid > 0.0);
        Self { on: enabled != ctrl, grid: grid.unwrap_or(0.5) }
    }

    /// Shows the grid's step in a tool's row of options, with a menu of others.
    pub fn show(ui: &mut Ui<'_>) -> Result {
        let (editor, present) = (ui.editor(), Self::read(ui.editor(), false).grid);
        let face = format!("{present} m");
        ui.menu(Widget::new(&face).id("grid").icon("grid-four").tooltip("The grid's step ([ and ])"), |ui| {
            for step in [0.125, 0.25, 0.5, 1.0, 2.0, 4.0] {
                if ui.button(Widget::new(&format!("{step} m")).selected(step == present)).clicked() {
                    editor.set_setting(settings::SNAP_GRID, step)?;
                }
            }
            Ok(())
        })
    }

    /// The least change, in metres.
    pub fn step(self) -> f64 {
        if self.on { self.grid } else { FREE_METRES }
    }

    /// The nearest whole number of steps.
    pub fn length(self, metres: f64) -> f64 {
        tidy((metres / self.step()).round() * self.step())
    }

    /// The same on each axis.
    pub fn point(self, point: DVec3) -> DVec3 {
        point.map(|metres| self.length(metres))
    }
}

/// A number without its rounding noise, and never `-0.0`.
pub fn tidy(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}
