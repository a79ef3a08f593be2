//! The steps that drags snap to. They are settings, so that other tools and the viewport's grid can follow them.

use maquette_sdk::prelude::*;
use maquette_sdk::{Hit, Pointer};

use crate::lens::Lens;
use crate::options::checked;

/// One of the steps.
pub struct Step {
    pub name: &'static str,
    pub label: &'static str,
    pub icon: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    /// What its menu offers.
    pub usual: &'static [f64],
    default: f64,
    most: f64,
}

const LEAST: f64 = 1e-6;

pub const GRID: Step = Step {
    name: settings::SNAP_GRID,
    label: "Grid step",
    icon: "grid-four",
    unit: "m",
    help: "The grid that moves snap to",
    usual: &[0.1, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0],
    default: 0.5,
    most: 1e6,
};
pub const ANGLE: Step = Step {
    name: "snap.angle",
    label: "Angle step",
    icon: "angle",
    unit: "°",
    help: "The step that turns snap to",
    usual: &[1.0, 5.0, 10.0, 15.0, 22.5, 30.0, 45.0, 90.0],
    default: 15.0,
    most: 180.0,
};
pub const SCALE: Step = Step {
    name: "snap.scale",
    label: "Scale step",
    icon: "resize",
    unit: "",
    help: "The step that the factor of a stretch snaps to",
    usual: &[0.01, 0.05, 0.1, 0.25, 0.5, 1.0],
    default: 0.1,
    most: 1.0,
};

impl Step {
    pub fn get(&self, editor: Editor<'_>) -> f64 {
        editor.setting(self.name).and_then(|value| value.to()).unwrap_or(self.default)
    }

    fn property(&self) -> Property {
        Property::number(self.name, self.default).range(LEAST..=self.most).unit(self.unit).help(self.help)
    }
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
    /// For a drag near `position`. Ctrl does the opposite of the setting.
    pub fn of(viewport: Viewport<'_>, pointer: Pointer, position: DVec3) -> Self {
        let editor = viewport.editor();
        if is_on(editor) == pointer.ctrl {
            return Self::free(Lens::of(viewport).metres_per_point(position));
        }
        Self { metres: GRID.get(editor), degrees: ANGLE.get(editor), factor: SCALE.get(editor), on_grid: true }
    }

    /// Too fine to see, but they keep a free drag from saving sixteen digits.
    pub fn free(metres_per_point: f64) -> Self {
        let metres = 10_f64.powi(metres_per_point.log10().floor().clamp(-6.0, 0.0) as i32);
        Self { metres, degrees: 0.1, factor: 0.01, on_grid: false }
    }

    /// A point of a plane, slid along it to a multiple of the step on the two axes that it lies most along.
    pub fn along_plane(self, point: DVec3, normal: DVec3) -> DVec3 {
        let (mut snapped, across) = ((point / self.metres).round() * self.metres, normal.abs().max_position());
        snapped[across] -= (snapped - point).dot(normal) / normal[across];
        snapped
    }

    /// The same on an object, whose surface may curve away or end. Where it ends first, the point does not snap.
    pub fn along_surface(self, viewport: Viewport<'_>, hit: Hit) -> Hit {
        let (snapped, across) = (self.along_plane(hit.point, hit.normal), hit.normal.abs().max_position());
        let out = DVec3::AXES[across] * hit.normal[across].signum();
        let within = |reach: f64| {
            let found = viewport.pick_object(hit.object, snapped + out * reach, -out)?;
            (found.point.distance(snapped) <= reach).then_some(found)
        };
        // The short reach first, or a shelf could be mistaken for the one above it.
        within(1e-3).or_else(|| within(self.metres / 2.0)).unwrap_or(hit)
    }
}

/// To the micrometre, which drops the noise of a mesh's single precision.
pub fn fine(vector: DVec3) -> DVec3 {
    (vector * 1e6).round() / 1e6 + 0.0
}

fn is_on(editor: Editor<'_>) -> bool {
    editor.setting(settings::SNAP_ENABLED).and_then(|value| value.to()).unwrap_or(true)
}

pub fn register(plugin: &mut Plugin) {
    plugin.setting(
        Property::bool(settings::SNAP_ENABLED, true).help("Whether drags and drops snap. Ctrl does the opposite"),
    );
    [GRID, ANGLE, SCALE].iter().for_each(|step| plugin.setting(step.property()));
    plugin
        .command("gizmos.snap", "Snap", |editor, _| editor.set_setting(settings::SNAP_ENABLED, !is_on(editor)))
        .menu("Tools/Snapping")
        .section("snapping")
        .toolbar()
        .icon("magnet")
        .help("Move on the grid, and turn and scale in steps. Hold Ctrl in a drag for the opposite")
        .state(|editor| checked(is_on(editor)));
    for (id, label, icon, key, factor, help) in [
        ("gizmos.snap.finer", "Finer grid", "grid-nine", "OpenBracket", 0.5, "Halves the grid's step"),
        ("gizmos.snap.coarser", "Coarser grid", "grid-four", "CloseBracket", 2.0, "Doubles the grid's step"),
    ] {
        // It stops short of the limits, so that the other key comes back by the same steps.
        let change = move |editor: Editor<'_>, _: &Value| match GRID.get(editor) * factor {
            step if (factor < 1.0 && step < 1e-3) || (factor > 1.0 && step > 1024.0) => Ok(()),
            step => editor.set_setting(GRID.name, step),
        };
        plugin
            .command(id, label, change)
            .menu("Tools/Snapping")
            .section("snapping")
            .icon(icon)
            .shortcut(key)
            .help(help);
    }
}
