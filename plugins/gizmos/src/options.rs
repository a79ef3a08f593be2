//! Which gizmo shows and how it snaps, and the commands that choose.

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

const SNAP_ENABLED: &str = "snap.enabled";
const SNAP_GRID: &str = "snap.grid";
const SNAP_ANGLE: &str = "snap.angle";
const METRES: f64 = 0.5;
const DEGREES: f64 = 15.0;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Mode {
    #[default]
    Move,
    Rotate,
    Scale,
}

impl Mode {
    /// The command that an object must support.
    pub fn command(self) -> &'static str {
        ["move", "rotate", "scale"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Move", "Rotate", "Scale"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Options {
    pub mode: Mode,
    pub local: bool,
}

/// What the amounts of a drag are rounded to.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Steps {
    pub metres: f64,
    pub degrees: f64,
    pub factor: f64,
    /// Whether a move lands on multiples of `metres`, rather than goes by them.
    pub on_grid: bool,
}

impl Steps {
    pub fn snapped(editor: Editor<'_>) -> Self {
        let step = |name, default| editor.setting(name).and_then(|value| value.to()).unwrap_or(default);
        Self { metres: step(SNAP_GRID, METRES), degrees: step(SNAP_ANGLE, DEGREES), factor: 0.1, on_grid: true }
    }

    /// Too fine to see, but they keep a free drag from saving sixteen digits.
    pub fn free(metres_per_point: f64) -> Self {
        let metres = 10_f64.powi(metres_per_point.log10().floor().clamp(-6.0, 0.0) as i32);
        Self { metres, degrees: 0.1, factor: 0.01, on_grid: false }
    }
}

pub fn snapping(editor: Editor<'_>) -> bool {
    editor.setting(SNAP_ENABLED).and_then(|value| value.to()).unwrap_or(true)
}

fn checked(checked: bool) -> CommandState {
    CommandState { checked, disabled: false }
}

pub fn register(plugin: &mut Plugin, options: &Rc<Cell<Options>>) {
    plugin.setting(Property::bool(SNAP_ENABLED, true).help("Whether drags and drops snap. Ctrl does the opposite"));
    plugin.setting(Property::number(SNAP_GRID, METRES).range(1e-6..=1e6).unit("m").help("The grid that moves snap to"));
    plugin.setting(
        Property::number(SNAP_ANGLE, DEGREES).range(1e-6..=180.0).unit("°").help("The step that turns snap to"),
    );
    for (mode, icon, key, help) in [
        (Mode::Move, "arrows-out-cardinal", "W", "Drag an arrow to move along it, or a square to move in its plane"),
        (Mode::Rotate, "arrows-clockwise", "E", "Drag a ring to turn about the object that was selected last"),
        (Mode::Scale, "resize", "R", "Drag a handle to stretch along it, or the ring to scale evenly"),
    ] {
        let (chosen, shown) = (options.clone(), options.clone());
        let choose = move |_: Editor<'_>, _: &Value| {
            chosen.set(Options { mode, ..chosen.get() });
            Ok(())
        };
        plugin
            .command(&format!("gizmo.{}", mode.command()), mode.label(), choose)
            .menu("Tools")
            .toolbar()
            .icon(icon)
            .shortcut(key)
            .help(help)
            .state(move |_| checked(shown.get().mode == mode));
    }

    let (chosen, shown) = (options.clone(), options.clone());
    plugin
        .command("gizmo.space", "Local axes", move |_, _| {
            chosen.update(|options| Options { local: !options.local, ..options });
            Ok(())
        })
        .menu("Tools")
        .toolbar()
        .icon("cube-transparent")
        .shortcut("T")
        .help("Move and rotate along the object's own axes instead of the world's")
        .state(move |_| checked(shown.get().local));

    plugin
        .command("gizmo.snap", "Snap", |editor, _| editor.set_setting(SNAP_ENABLED, !snapping(editor)))
        .menu("Tools")
        .toolbar()
        .icon("magnet")
        .help("Move on the grid, and turn and scale in steps. Hold Ctrl in a drag for the opposite")
        .state(|editor| checked(snapping(editor)));
}
