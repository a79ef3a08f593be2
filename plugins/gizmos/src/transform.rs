//! A move, turn or stretch as a command, which is how a drag is repeated.

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::motion::{Motion, Pivot};
use crate::options::{Mode, Options};
use crate::target::{Seat, Targets};

const COMMAND: &str = "gizmos.transform";

pub fn register(plugin: &mut Plugin, options: &Rc<Cell<Options>>) {
    let options = options.clone();
    let transform = move |editor: Editor<'_>, arguments: &Value| {
        let copy =
            arguments.entry("copy").map(|copy| copy.to().ok_or_else(|| Error::new("`copy` must be true or false")));
        apply(editor, options.get(), read(arguments)?, copy.transpose()?.unwrap_or(false))
    };
    plugin.command(COMMAND, "Transform", transform).needs_arguments();
}

/// Gives the selection, or a copy of it, a motion. A move is along the world's axes.
pub fn apply(editor: Editor<'_>, options: Options, motion: Motion, copy: bool) -> Result {
    let mode = match motion {
        Motion::Move(_) | Motion::Carry { .. } => Mode::Move,
        Motion::Turn { .. } => Mode::Rotate,
        Motion::Stretch(_) => Mode::Scale,
    };
    let seat = Seat::find(editor, Options { mode, local: false, ..options });
    let seat = seat
        .ok_or_else(|| Error::new(format!("select an object to {}, and unlock it if it is locked", mode.command())))?;
    let mut targets = Targets::new(editor, mode, seat);
    if copy {
        targets.switch_to_copies(editor)?;
    }
    targets.follow(editor, motion)
}

/// Has Repeat last step do what a drag has just done.
pub fn remember(editor: Editor<'_>, motion: Motion, pivot: Pivot, copy: bool) -> Result {
    let mut arguments = match motion {
        Motion::Move(by) => vec![("move", (pivot.rotation * by).into())],
        Motion::Carry { by, .. } => vec![("move", by.into())],
        Motion::Turn { axis, degrees } => vec![("axis", axis.into()), ("degrees", degrees.into())],
        Motion::Stretch(by) => vec![("scale", by.into())],
    };
    arguments.push(("copy", copy.into()));
    editor.set_repeat(COMMAND, &arguments)
}

fn read(arguments: &Value) -> Result<Motion> {
    let vector = |name: &str| {
        let read = |value| vector(value).ok_or_else(|| Error::new(format!("`{name}` must be a list of three numbers")));
        arguments.entry(name).map(read).transpose()
    };
    match (vector("move")?, arguments.entry("degrees"), vector("scale")?) {
        (Some(by), None, None) => Ok(Motion::Move(by)),
        (None, Some(degrees), None) => Ok(Motion::Turn {
            axis: vector("axis")?
                .unwrap_or(DVec3::Y)
                .try_normalize()
                .ok_or_else(|| Error::new("`axis` has no length"))?,
            degrees: number(degrees).ok_or_else(|| Error::new("`degrees` must be a number"))?,
        }),
        (None, None, Some(by)) if by.min_element() > 0.0 => Ok(Motion::Stretch(by)),
        (None, None, Some(_)) => Err(Error::new("each number of `scale` must be more than 0")),
        _ => Err(Error::new(format!("{COMMAND} needs just one of `move`, `degrees` and `scale`"))),
    }
}

fn number(value: &Value) -> Option<f64> {
    value.to().or_else(|| value.to::<i64>().map(|whole| whole as f64))
}

fn vector(value: &Value) -> Option<DVec3> {
    let Value::List(items) = value else { return value.to() };
    let [x, y, z] = &items[..] else { return None };
    Some(DVec3::new(number(x)?, number(y)?, number(z)?))
}
