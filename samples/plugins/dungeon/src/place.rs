//! A viewport tool: while it is on, a click on a wall hangs a torch there.

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::torch;

pub const COMMAND: &str = "dungeon.place_torches";
/// The sine of the steepest slope from upright that still counts as a wall.
const UPRIGHT: f64 = 0.5;

pub fn register(plugin: &mut Plugin) {
    let on = Rc::new(Cell::new(false));
    let (toggled, shown) = (on.clone(), on.clone());
    plugin
        .command(COMMAND, "Place torches", move |_, _| {
            toggled.update(|on| !on);
            Ok(())
        })
        .menu("Dungeon")
        .toolbar()
        .icon("flame")
        .shortcut("Shift+P")
        .help("Click on a wall to hang a torch there")
        .state(move |_| CommandState { checked: shown.get(), disabled: false });
    plugin.tool("dungeon.place", move |viewport| if on.get() { update(viewport) } else { Ok(false) });
}

/// Whether it claims the pointer. If not, a click selects as usual.
fn update(viewport: Viewport<'_>) -> Result<bool> {
    let Some(pointer) = viewport.pointer() else { return Ok(false) };
    let (editor, beside) = (viewport.editor(), pointer.position + 18.0);
    let hit = viewport.pick(pointer.ray_origin, pointer.ray_direction);
    let Some(wall) = hit.filter(|hit| hit.normal.y.abs() < UPRIGHT && !torch::is_torch(editor.object(hit.object)))
    else {
        viewport.label(beside, "Point at a wall. Shift+P stops");
        return Ok(false);
    };
    let position = wall.point + wall.normal * torch::STAND_OFF;
    viewport.line(wall.point, position, torch::FLAME, 2.0);
    viewport.line(position, wall.point - DVec3::Y * 0.6, torch::FLAME, 2.0);
    viewport.label(beside, "Click to hang a torch. Shift+P stops");
    if pointer.pressed {
        let rotation = DQuat::from_rotation_y(wall.normal.x.atan2(wall.normal.z));
        let millimetres = (position * 1000.0).round() / 1000.0;
        let properties =
            [(names::NAME, "Torch".into()), (names::POSITION, millimetres.into()), (names::ROTATION, rotation.into())];
        editor.transact("Place torch", || editor.select(&[editor.create(torch::TYPE, None, &properties)?]))?;
    }
    Ok(true)
}
