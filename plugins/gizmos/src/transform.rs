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
        let arguments = Arguments::of(arguments);
        apply(editor, options.get(), read(arguments)?, arguments.optional("copy")?.unwrap_or(false))
    };
    plugin
        .command(COMMAND, "Transform", transform)
        .takes(["move", "degrees", "axis", "scale", "copy"])
        .needs_arguments();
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
        .ok_or_else(|| Error::new(format!("select an object to {}, and unlock it if it is locked", mode.ability())))?;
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

fn read(arguments: Arguments<'_>) -> Result<Motion> {
    let vector = |name: &str| arguments.optional::<DVec3>(name);
    match (vector("move")?, arguments.optional("degrees")?, vector("scale")?) {
        (Some(by), None, None) => Ok(Motion::Move(by)),
        (None, Some(degrees), None) => Ok(Motion::Turn {
            axis: vector("axis")?
                .unwrap_or(DVec3::Y)
                .try_normalize()
                .ok_or_else(|| Error::new("`axis` has no length"))?,
            degrees,
        }),
        (None, None, Some(by)) if by.min_element() > 0.0 => Ok(Motion::Stretch(by)),
        (None, None, Some(_)) => Err(Error::new("each number of `scale` must be more than 0")),
        _ => Err(Error::new(format!("{COMMAND} needs just one of `move`, `degrees` and `scale`"))),
    }
}
