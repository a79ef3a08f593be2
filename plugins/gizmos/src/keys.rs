//! Nudges and quarter turns, which go the way that they look in the viewport.

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::lens::Lens;
use crate::motion::Motion;
use crate::options::Options;
use crate::{snapping, transform};

/// The world's axes that are nearest to the directions of the viewport that was last pointed at.
#[derive(Clone, Copy)]
pub struct Facing {
    viewport: Option<u64>,
    right: DVec3,
    /// Up the screen: away along the ground in perspective, and straight up it in an orthographic view.
    forward: DVec3,
}

impl Default for Facing {
    fn default() -> Self {
        Self { viewport: None, right: DVec3::X, forward: DVec3::NEG_Z }
    }
}

impl Facing {
    pub fn following(self, viewport: Viewport<'_>) -> Self {
        if viewport.pointer().is_none() && self.viewport.is_some_and(|id| id != viewport.id()) {
            return self;
        }
        let lens = Lens::of(viewport);
        let nearest = |direction: DVec3| {
            let axis = direction.abs().max_position();
            DVec3::AXES[axis] * direction[axis].signum()
        };
        let [right, up] = [0, 1].map(|row| lens.view_from_world.row(row).truncate());
        let right = nearest(right.with_y(0.0));
        let forward = if lens.is_orthographic() { nearest(up.reject_from(right)) } else { DVec3::Y.cross(right) };
        Self { viewport: Some(viewport.id()), right, forward }
    }

    /// From right, up and back to the world.
    fn to_world(self, direction: DVec3) -> DVec3 {
        self.right * direction.x + self.right.cross(self.forward) * direction.y - self.forward * direction.z
    }
}

pub fn register(plugin: &mut Plugin, options: &Rc<Cell<Options>>, facing: &Rc<Cell<Facing>>) {
    let mut add = |[id, label, icon, key]: [&str; 4], direction: DVec3, turns: bool| {
        let (options, facing) = (options.clone(), facing.clone());
        let run = move |editor: Editor<'_>, _: &Value| {
            let direction = facing.get().to_world(direction);
            let motion = match turns {
                true => Motion::Turn { axis: direction, degrees: 90.0 },
                false => Motion::Move(direction * snapping::GRID.get(editor)),
            };
            transform::apply(editor, options.get(), motion, false)
        };
        let (menu, help) = match turns {
            true => ("Arrange/Turn", "Gives the selection a quarter turn about the pivot"),
            false => ("Arrange/Nudge", "Moves the selection by one step of the grid, as seen in the viewport"),
        };
        let state = |editor: Editor<'_>| CommandState { disabled: editor.selection().is_empty(), checked: false };
        plugin.command(id, label, run).menu(menu).icon(icon).shortcut(key).help(help).state(state).needs("a selection");
    };
    add(["gizmos.nudge.left", "Nudge left", "arrow-left", "ArrowLeft"], DVec3::NEG_X, false);
    add(["gizmos.nudge.right", "Nudge right", "arrow-right", "ArrowRight"], DVec3::X, false);
    add(["gizmos.nudge.forward", "Nudge forward", "arrow-up", "ArrowUp"], DVec3::NEG_Z, false);
    add(["gizmos.nudge.back", "Nudge back", "arrow-down", "ArrowDown"], DVec3::Z, false);
    add(["gizmos.nudge.up", "Nudge up", "caret-double-up", "PageUp"], DVec3::Y, false);
    add(["gizmos.nudge.down", "Nudge down", "caret-double-down", "PageDown"], DVec3::NEG_Y, false);
    add(["gizmos.turn.left", "Turn left", "arrow-counter-clockwise", "Alt+ArrowLeft"], DVec3::Y, true);
    add(["gizmos.turn.right", "Turn right", "arrow-clockwise", "Alt+ArrowRight"], DVec3::NEG_Y, true);
    add(["gizmos.turn.forward", "Tip forward", "arrow-bend-right-up", "Alt+ArrowUp"], DVec3::NEG_X, true);
    add(["gizmos.turn.back", "Tip back", "arrow-bend-right-down", "Alt+ArrowDown"], DVec3::X, true);
}
