//! Pushing and pulling the sides of a shape, and drawing a new box out of one.

use maquette_drafting::{Census, tidy};
use maquette_sdk::prelude::*;

use crate::face::Face;
use crate::form::{Figure, Form, LEAST};
use crate::shape::{self, Plan};

pub fn register(plugin: &mut Plugin, shapes: &Census) {
    let shapes = shapes.clone();
    let command = move |editor: Editor<'_>, arguments: &Value| {
        let arguments = Arguments::of(arguments);
        let side = Face::named(&arguments.required::<Text>("face")?, &Face::SIDES)?;
        let (distance, extrudes) = (arguments.required("distance")?, arguments.optional("extrude")?.unwrap_or(false));
        shape::meant(editor, arguments, "ids")?.into_iter().try_for_each(|id| match extrudes {
            true => extrude(editor.object(id), side, distance, &shapes),
            false => push(editor.object(id), side, distance),
        })
    };
    plugin
        .command("blockout.push", "Push or pull a face", command)
        .takes(["ids", "face", "distance", "extrude"])
        .needs_arguments();
}

/// Moves a side outwards by `distance` metres in the world. The other sides, and all that is inside the shape, stay.
pub fn push(shape: Object<'_>, side: Face, distance: f64) -> Result {
    let (editor, axis, mut size) = (shape.editor(), side.axis(), Form::read(shape).size);
    let growth = distance / shape.pose(Space::World).scale[axis].abs();
    size[axis] = tidy(size[axis] + growth);
    if !(LEAST..).contains(&size[axis]) {
        return Err(Error::new(format!("nothing would be left of {:?} after a push of {distance} m", shape.name())));
    }
    shape.set("size", size)?;
    let shift = side.outward().min(DVec3::ZERO) * growth;
    if shift == DVec3::ZERO {
        return Ok(());
    }
    shape.set(names::POSITION, shape.pose(Space::Local).to_affine().transform_point3(shift).map(tidy))?;
    for child in editor.children(Some(shape.id())).into_iter().map(|id| editor.object(id)) {
        if let Some(position) = child.get::<DVec3>(names::POSITION) {
            child.set(names::POSITION, (position - shift).map(tidy))?;
        }
    }
    Ok(())
}

/// Adds a box that stands `distance` metres out from a side, and looks like the shape.
pub fn extrude(shape: Object<'_>, side: Face, distance: f64, shapes: &Census) -> Result {
    if distance < LEAST {
        return Err(Error::new(format!("a face must be drawn out by at least {LEAST} m")));
    }
    let (editor, pose) = (shape.editor(), shape.pose(Space::World));
    let [from, _, to, _] = side.corners(Form::read(shape).size).map(|corner| corner * pose.scale);
    let corners = [from, to + side.outward() * pose.scale.signum() * distance];
    let plan = Plan::filling(Figure::Box, (pose.position, pose.rotation), corners, DQuat::IDENTITY);
    let new = editor.object(Plan { cuts: shape::is_cutter(shape), ..plan }.add(editor, shapes)?);
    let looks =
        Face::SIDES.map(Face::property).into_iter().chain([shape::MATERIAL, "colour", "texture_size"].map(Into::into));
    looks
        .filter_map(|name: String| Some((shape.value(&name)?, name)))
        .try_for_each(|(value, name)| new.set(&name, value))
}
