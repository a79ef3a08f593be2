//! Which shapes cut which. A cutter cuts the nearest shape that it is inside, and any shape that lists it in `cut_by`.

use maquette_drafting::Census;
use maquette_sdk::model::Argument;
use maquette_sdk::prelude::*;

use crate::form::Form;
use crate::shape::{self, CUTTER, ROLE, is_cutter, is_shape, world_from};
use crate::solid::Solid;

pub const CUT_BY: &str = "cut_by";

pub fn register(plugin: &mut Plugin, shapes: &Census) {
    let (cut_shapes, uncut_shapes) = (shapes.clone(), shapes.clone());
    plugin
        .command("blockout.cut", "Cut with shape", move |editor, arguments| cut_command(editor, arguments, &cut_shapes))
        .takes(["ids", "targets"])
        .menu("Tools/Blockout")
        .icon("subtract-square")
        .shortcut("Ctrl+K")
        .help(
            "Makes the selected shape a cutter of the shapes that it overlaps. Move or resize it, and the hole follows",
        );
    plugin
        .command("blockout.uncut", "Make cutter solid", move |editor, arguments| {
            uncut(editor, arguments, &uncut_shapes)
        })
        .takes(["ids"])
        .menu("Tools/Blockout")
        .icon("unite-square")
        .help("Fills the holes that the selected cutter made, and makes it an ordinary shape again");
}

fn listed(shape: Object<'_>) -> Vec<Id> {
    let Some(Value::List(items)) = shape.value(CUT_BY) else { return Vec::new() };
    items.iter().filter_map(Id::read).collect()
}

/// The cutters inside a shape, even in a group or a prefab but not in another shape, with their poses in it.
fn held(shape: Object<'_>) -> Vec<(Id, DAffine3)> {
    let (editor, mut cutters, mut holders) = (shape.editor(), Vec::new(), vec![(shape.id(), DAffine3::IDENTITY)]);
    while let Some((holder, shape_from_holder)) = holders.pop() {
        for child in editor.children(Some(holder)).into_iter().map(|id| editor.object(id)) {
            let placed = || (child.id(), shape_from_holder * child.pose(Space::Local).to_affine());
            if is_cutter(child) {
                cutters.push(placed());
            } else if !is_shape(child) {
                holders.push(placed());
            }
        }
    }
    cutters
}

/// A shape less its cutters, in its own space.
pub fn result(shape: Object<'_>) -> Solid {
    let (editor, mut solid, mut cutters) = (shape.editor(), Form::read(shape).solid(), held(shape));
    for cutter in listed(shape).into_iter().map(|id| editor.object(id)).filter(|&one| is_cutter(one)) {
        if cutters.iter().all(|&(id, _)| id != cutter.id()) {
            cutters.push((cutter.id(), world_from(shape).inverse() * world_from(cutter)));
        }
    }
    for (id, shape_from_cutter) in cutters {
        solid.cut(&Form::read(editor.object(id)).filled().moved(shape_from_cutter), Some(id));
    }
    solid
}

/// Those of `shapes` that `cutter` would take something from, and that may be changed.
pub fn overlapped(cutter: Object<'_>, shapes: &[Id]) -> Vec<Id> {
    let (editor, blade) = (cutter.editor(), Form::read(cutter).filled().moved(world_from(cutter)));
    let (centre, radius) = sphere(cutter);
    let is_cut = |&id: &Id| {
        let shape = editor.object(id);
        let (other_centre, other_radius) = sphere(shape);
        centre.distance(other_centre) < radius + other_radius
            && id != cutter.id()
            && !is_cutter(shape)
            && shape::is_editable(shape)
            && Form::read(shape).solid().moved(world_from(shape)).overlaps(&blade)
    };
    shapes.iter().copied().filter(is_cut).collect()
}

fn sphere(shape: Object<'_>) -> (DVec3, f64) {
    let (pose, half) = (shape.pose(Space::World), shape.get::<DVec3>("size").unwrap_or_default() / 2.0);
    (pose.to_affine().transform_point3(half), (half * pose.scale).length())
}

/// Makes it a cutter of each target. It goes inside the first that can hold it, so that it moves and is copied with it.
pub fn cut(cutter: Object<'_>, targets: &[Id]) -> Result {
    let editor = cutter.editor();
    cutter.set(ROLE, CUTTER)?;
    let is_part = |object: Object<'_>| object.info().is_none_or(|info| info.part);
    for target in targets.iter().map(|&id| editor.object(id)) {
        let scale = target.pose(Space::World).scale;
        let holder = cutter.editor().lineage(cutter.id()).skip(1).find(|&id| is_shape(cutter.editor().object(id)));
        let can_hold = holder.is_none()
            && !is_part(cutter)
            && !is_part(target)
            && scale == DVec3::splat(scale.x)
            && target.editor().lineage(target.id()).all(|id| id != cutter.id());
        let mut cutters = listed(target);
        if can_hold {
            editor.reparent(&[cutter.id()], Some(target.id()), None)?;
        } else if holder != Some(target.id()) && !cutters.contains(&cutter.id()) {
            cutters.retain(|&id| editor.object(id).info().is_some());
            target.set(CUT_BY, Value::list(cutters.into_iter().chain([cutter.id()])))?;
        }
    }
    Ok(())
}

fn cut_command(editor: Editor<'_>, arguments: &Value, shapes: &Census) -> Result {
    let arguments = Arguments::of(arguments);
    let mut cutters = shape::meant(editor, arguments, "ids")?;
    let mut candidates = match arguments.optional::<Vec<Id>>("targets")? {
        Some(_) => shape::meant(editor, arguments, "targets")?,
        None => shapes.find(editor, |_| true),
    };
    // Selecting a wall and then a door means the door to cut the wall, not both to cut their surroundings.
    if let Some((&last, others)) =
        cutters.split_last().filter(|_| matches!(arguments.optional::<Vec<Id>>("ids"), Ok(None)))
        && !overlapped(editor.object(last), others).is_empty()
    {
        (candidates, cutters) = (others.to_vec(), vec![last]);
    }
    candidates.retain(|id| !cutters.contains(id));
    for cutter in cutters.iter().map(|&id| editor.object(id)) {
        let targets = overlapped(cutter, &candidates);
        if targets.is_empty() {
            return Err(Error::new(format!(
                "{:?} overlaps no shape that it could cut. Move it into one",
                cutter.name()
            )));
        }
        cut(cutter, &targets)?;
    }
    editor.select(&cutters)
}

fn uncut(editor: Editor<'_>, arguments: &Value, shapes: &Census) -> Result {
    let mut cutters = shape::meant(editor, Arguments::of(arguments), "ids")?;
    cutters.retain(|&id| is_cutter(editor.object(id)));
    if cutters.is_empty() {
        return Err(Error::new("none of these shapes is a cutter"));
    }
    for shape in shapes.find(editor, |_| true).into_iter().map(|id| editor.object(id)) {
        let (freed, kept): (Vec<Id>, Vec<Id>) = listed(shape).into_iter().partition(|id| cutters.contains(id));
        if !freed.is_empty() {
            shape.set(CUT_BY, Value::list(kept))?;
        }
    }
    editor.set(&cutters, ROLE, "solid", Space::Local)
}
