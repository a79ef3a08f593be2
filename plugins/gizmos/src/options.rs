//! Which gizmo shows, where it sits and what it seeks, and the commands that choose.

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::Command;
use maquette_sdk::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Mode {
    #[default]
    Move,
    Rotate,
    Scale,
}

impl Mode {
    /// The ability that an object must have.
    pub fn ability(self) -> &'static str {
        [abilities::MOVE, abilities::ROTATE, abilities::SCALE][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Move", "Rotate", "Scale"][self as usize]
    }
}

/// What several objects turn and scale about.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum About {
    /// The origin of the object that was selected last, so that pieces on the grid stay on it.
    #[default]
    Last,
    Centre,
    Each,
}

impl About {
    pub const ALL: [Self; 3] = [Self::Last, Self::Centre, Self::Each];

    pub fn command(self) -> &'static str {
        ["gizmos.pivot_last", "gizmos.pivot_centre", "gizmos.pivot_each"][self as usize]
    }

    pub fn icon(self) -> &'static str {
        ["push-pin", "crosshair-simple", "circles-three"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Last selected", "Centre", "Each origin"][self as usize]
    }
}

/// What a move lands on.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Seeks {
    #[default]
    Grid,
    Vertex,
    Surface,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Options {
    pub mode: Mode,
    /// No gizmo shows, so that none is in the way of a click.
    pub bare: bool,
    pub local: bool,
    pub about: About,
    pub seeks: Seeks,
    /// What is dragged over a surface turns so that its Y is the surface's normal.
    pub aligned: bool,
}

impl Options {
    fn showing(self, mode: Mode) -> Self {
        Self { mode, bare: false, ..self }
    }

    fn is_seeking(self, seeks: Seeks) -> bool {
        self.seeks == seeks && self.mode == Mode::Move && !self.bare
    }

    fn toggling(self, seeks: Seeks) -> Self {
        Self { seeks: if self.is_seeking(seeks) { Seeks::Grid } else { seeks }, ..self.showing(Mode::Move) }
    }
}

pub fn checked(checked: bool) -> CommandState {
    CommandState { checked, disabled: false }
}

/// A command that changes the options. They are about the gizmo, so it puts down any modal tool.
fn choice<'a>(
    plugin: &'a mut Plugin,
    options: &Rc<Cell<Options>>,
    [id, label, icon, key]: [&str; 4],
    change: impl Fn(Options) -> Options + 'static,
    is_chosen: impl Fn(Options) -> bool + 'static,
) -> &'a mut Command {
    let (chosen, shown) = (options.clone(), options.clone());
    let choose = move |editor: Editor<'_>, _: &Value| {
        chosen.update(&change);
        editor.active_tool().map_or(Ok(()), |_| editor.run_command("tool.none", &[]))
    };
    let state = move |editor: Editor<'_>| checked(is_chosen(shown.get()) && editor.active_tool().is_none());
    plugin.command(id, label, choose).menu("Tools").icon(icon).shortcut(key).state(state)
}

pub fn register(plugin: &mut Plugin, options: &Rc<Cell<Options>>) {
    let bare = ["gizmos.select", "Select only", "selection", "Q"];
    choice(plugin, options, bare, |now| Options { bare: true, ..now }, |now| now.bare)
        .toolbar()
        .help("Hides the gizmo, so that it is not in the way of a click");
    for (mode, icon, key, help) in [
        (Mode::Move, "arrows-out-cardinal", "W", "Drag an arrow or a square to move. Hold Alt to move a copy"),
        (Mode::Rotate, "arrows-clockwise", "E", "Drag a ring to turn about the pivot. Hold Alt to turn a copy"),
        (Mode::Scale, "resize", "R", "Drag a handle to stretch along it, or the ring to scale evenly"),
    ] {
        let words = [&format!("gizmos.{}", mode.ability()), mode.label(), icon, key];
        choice(plugin, options, words, move |now| now.showing(mode), move |now| now == now.showing(mode))
            .toolbar()
            .help(help);
    }
    let local = ["gizmos.space", "Local axes", "cube-transparent", "T"];
    choice(plugin, options, local, |now| Options { local: !now.local, ..now }, |now| now.local)
        .toolbar()
        .help("Move and rotate along the object's own axes instead of the world's");

    for (about, label, help) in [
        (About::Last, "Pivot on the last selected", "Turn and scale about the origin of the object selected last"),
        (About::Centre, "Pivot at the centre", "Turn and scale about the middle of the box around the selection"),
        (About::Each, "Pivot on each origin", "Turn and scale each object where it stands"),
    ] {
        let words = [about.command(), label, about.icon(), ""];
        choice(plugin, options, words, move |now| Options { about, ..now }, move |now| now.about == about)
            .menu("Tools/Pivot")
            .help(help);
    }

    let vertex = ["gizmos.snap.vertex", "Snap to vertices", "line-segments", "V"];
    choice(plugin, options, vertex, |now| now.toggling(Seeks::Vertex), |now| now.is_seeking(Seeks::Vertex))
        .menu("Tools/Snapping")
        .section("snapping")
        .toolbar()
        .help("Drag a corner of the selection onto a corner of another object");
    let surface = ["gizmos.snap.surface", "Snap to surfaces", "mountains", "Shift+V"];
    choice(plugin, options, surface, |now| now.toggling(Seeks::Surface), |now| now.is_seeking(Seeks::Surface))
        .menu("Tools/Snapping")
        .section("snapping")
        .toolbar()
        .help("Drag the selection itself, and it rests on whatever is under the pointer");
    let normal = ["gizmos.snap.normal", "Align to surfaces", "arrow-line-up", ""];
    let is_aligning = |now: Options| now.aligned && now.is_seeking(Seeks::Surface);
    let align =
        move |now: Options| Options { aligned: !is_aligning(now), seeks: Seeks::Surface, ..now.showing(Mode::Move) };
    choice(plugin, options, normal, align, is_aligning)
        .menu("Tools/Snapping")
        .section("snapping")
        .toolbar()
        .help("Snap to surfaces, and tilt the selection to stand square on them");
}
