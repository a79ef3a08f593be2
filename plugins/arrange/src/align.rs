//! Lining objects up, and spacing them evenly, along the world's axes.

use maquette_sdk::Bounds;
use maquette_sdk::prelude::*;

use crate::{shape, with_selected};

/// Each side's id, its name, and how far across a box it is.
const SIDES: [(&str, &str, f64); 3] = [("min", "lowest", 0.0), ("centre", "centre", 0.5), ("max", "highest", 1.0)];
const ACROSS: [&str; 3] = ["align-left", "align-center-horizontal", "align-right"];
const UPRIGHT: [&str; 3] = ["align-bottom", "align-center-vertical", "align-top"];

pub fn register(plugin: &mut Plugin) {
    for (axis, (letter, name)) in [("x", "X"), ("y", "Y"), ("z", "Z")].into_iter().enumerate() {
        for ((id, side, share), icon) in SIDES.into_iter().zip(if axis == 1 { UPRIGHT } else { ACROSS }) {
            let run = move |editor: Editor<'_>, _: &Value| align(editor, axis, share);
            plugin
                .command(&format!("arrange.align.{letter}_{id}"), &format!("Align to {side} {name}"), run)
                .menu("Arrange/Align")
                .section(letter)
                .icon(icon)
                .help("Lines the objects up with that part of the box around them, or around those that are locked")
                .state(with_selected(2))
                .needs("two selected objects");
        }
        let run = move |editor: Editor<'_>, _: &Value| distribute(editor, axis);
        plugin
            .command(&format!("arrange.distribute.{letter}"), &format!("Distribute along {name}"), run)
            .menu("Arrange/Distribute")
            .section("distribute")
            .icon(if axis == 1 { "rows" } else { "columns" })
            .help("Leaves equal gaps between the objects. The first and the last stay where they are")
            .state(with_selected(3))
            .needs("three selected objects");
    }
}

type Measured<'a> = (Object<'a>, Bounds);

fn measured(editor: Editor<'_>) -> impl Iterator<Item = Measured<'_>> {
    shape::placed(editor).into_iter().map(|object| (object, shape::bounds(object)))
}

fn align(editor: Editor<'_>, axis: usize, share: f64) -> Result {
    let (free, locked): (Vec<_>, Vec<_>) = measured(editor).partition(|(object, _)| shape::can_move(object));
    let guides = if locked.is_empty() { &free } else { &locked };
    let whole = shape::around(guides.iter().flat_map(|(_, bounds)| [bounds.min, bounds.max]));
    let Some(whole) = whole.filter(|_| !free.is_empty() && free.len() + locked.len() > 1) else {
        return Err(Error::new("select two or more objects to align, with at least one that is not locked"));
    };
    let line = |bounds: Bounds| bounds.min[axis] + bounds.size()[axis] * share;
    free.into_iter().try_for_each(|(object, bounds)| shape::shift(object, axis, line(whole) - line(bounds)))
}

fn distribute(editor: Editor<'_>, axis: usize) -> Result {
    let mut row: Vec<_> = measured(editor).filter(|(object, _)| shape::can_move(object)).collect();
    row.sort_by(|(_, a), (_, b)| a.centre()[axis].total_cmp(&b.centre()[axis]));
    let [(_, first), between @ .., (_, last)] = &row[..] else { return Err(too_few()) };
    if between.is_empty() {
        return Err(too_few());
    }
    let filled: f64 = between.iter().map(|(_, bounds)| bounds.size()[axis]).sum();
    let gap = (last.min[axis] - first.max[axis] - filled) / (between.len() + 1) as f64;
    let mut edge = first.max[axis];
    for (object, bounds) in between {
        shape::shift(*object, axis, edge + gap - bounds.min[axis])?;
        edge += gap + bounds.size()[axis];
    }
    Ok(())
}

fn too_few() -> Error {
    Error::new("select three or more objects that are not locked to distribute")
}
