//! Taking one side of a conflict.

use maquette_sdk::model::conflict::{self, Conflict, Side};
use maquette_sdk::prelude::*;

use crate::{crossed, deletion, measured, stored, wording};

pub fn register(plugin: &mut Plugin) {
    plugin
        .command("conflicts.resolve", "Resolve conflicts", command)
        .takes(["side", "id"])
        .needs_arguments()
        .icon("git-merge")
        .help("Takes the side \"ours\" or \"theirs\" in every conflict, or in those of the object \"id\"");
}

fn command(editor: Editor<'_>, arguments: &Value) -> Result {
    let (side, id) = read_arguments(arguments)?;
    let conflicts = match id.map(|id| editor.object(id)) {
        None => stored::in_scene(editor),
        Some(object) if object.info().is_none() => {
            return Err(Error::new(format!("there is no object {}", object.id())));
        }
        Some(object) => stored::on(object).into_iter().map(|conflict| (object.id(), conflict)).collect(),
    };
    take(editor, side, conflicts)
}

fn read_arguments(arguments: &Value) -> Result<(Side, Option<Id>)> {
    let arguments = Arguments::of(arguments);
    let named = arguments.text("side")?;
    let side = [Side::Ours, Side::Theirs].into_iter().find(|side| Some(side.name()) == named);
    Ok((side.ok_or_else(|| Error::new("`side` must be one of ours, theirs"))?, arguments.optional("id")?))
}

/// Applies one side of each conflict and of those linked to it, and removes them, as one undo step.
pub fn take(editor: Editor<'_>, side: Side, mut conflicts: Vec<(Id, Conflict)>) -> Result {
    conflicts.extend(crossed::with(editor, &conflicts));
    conflicts.extend(measured::with(editor, &conflicts));
    // Values go in before a move restates them or a new type migrates them. Children leave before a deletion.
    conflicts.sort_by_key(|(_, conflict)| stage(conflict));
    let (values, structure) = conflicts.split_at(conflicts.partition_point(|(_, conflict)| stage(conflict) == 0));
    let settle = |(id, conflict): &(Id, Conflict)| {
        let object = editor.object(*id);
        apply(object, side, conflict)
            .map_err(|error| Error::new(format!("cannot take {} for {}: {error}", side.name(), wording::name(object))))
    };
    editor.transact(&format!("Take {}", side.name()), || {
        values.iter().try_for_each(settle)?;
        // Where parents are crossed, one object must leave before the other can go inside it.
        for (id, conflict) in structure {
            if let Conflict::Parent { ours, theirs } = conflict
                && editor.object(*id).info().is_some_and(|info| info.parent != *wording::of(side, ours, theirs))
            {
                reparent(editor.object(*id), None, None)?;
            }
        }
        let (moves, deletions) = structure.split_at(structure.partition_point(|(_, conflict)| stage(conflict) < 3));
        moves.iter().try_for_each(settle)?;
        let mut open = if deletions.is_empty() { Vec::new() } else { stored::in_scene(editor) };
        open.retain(|(_, conflict)| !has_lost_a_parent(editor, conflict));
        deletions.iter().try_for_each(settle)?;
        // A choice between two parents is made by deleting one of them.
        open.retain(|(id, conflict)| has_lost_a_parent(editor, conflict) && editor.object(*id).info().is_some());
        open.iter().try_for_each(|(id, conflict)| stored::forget(editor.object(*id), conflict))
    })
}

fn has_lost_a_parent(editor: Editor<'_>, conflict: &Conflict) -> bool {
    let Conflict::Parent { ours, theirs } = *conflict else { return false };
    ours.into_iter().chain(theirs).any(|id| editor.object(id).info().is_none())
}

fn stage(conflict: &Conflict) -> u8 {
    match conflict {
        Conflict::Property { .. } => 0,
        Conflict::Type { .. } => 1,
        Conflict::Parent { .. } => 2,
        Conflict::Deleted { .. } => 3,
    }
}

fn apply(object: Object<'_>, side: Side, conflict: &Conflict) -> Result {
    // It went with a parent that the same side deleted.
    let Some(info) = object.info() else { return Ok(()) };
    stored::forget(object, conflict)?;
    match conflict {
        Conflict::Property { name, ours, theirs } => object.store(name, wording::of(side, ours, theirs).clone()),
        Conflict::Type { ours, theirs } => {
            let (type_id, version) = wording::of(side, ours, theirs);
            object.retype(type_id, *version)
        }
        Conflict::Parent { ours, theirs } => match *wording::of(side, ours, theirs) {
            parent if parent == info.parent => Ok(()),
            parent => reparent(object, parent, None),
        },
        Conflict::Deleted { by, spared } if *by == side => deletion::take(object, spared),
        Conflict::Deleted { .. } => Ok(()),
    }
}

/// A merge gives both sides' poses relative to the object's present parent, so those still in conflict move with it.
pub fn reparent(object: Object<'_>, parent: Option<Id>, before: Option<Id>) -> Result {
    let old = object.pose(Space::Local);
    object.editor().reparent(&[object.id()], parent, before)?;
    let (new, mut conflicts) = (object.pose(Space::Local), stored::on(object));
    if new == old || conflicts.is_empty() {
        return Ok(());
    }
    for conflict in &mut conflicts {
        if let Conflict::Property { name, ours, theirs } = conflict {
            for value in [ours, theirs] {
                *value = restate(name, value.as_ref(), old, new).or(value.take());
            }
        }
    }
    object.store(conflict::PROPERTY, Some(Conflict::write_all(&conflicts)))
}

/// One part of a pose after the change of parent that turned `old` into `new`, or `None` if it is no such part.
fn restate(name: &str, value: Option<&Value>, old: Pose, new: Pose) -> Option<Value> {
    let moved =
        |pose: Pose| Pose::from_affine(new.to_affine() * old.to_affine().inverse() * pose.to_affine(), new).tidied();
    let vector = |unset| value.map_or(Some(unset), Value::to);
    let restated: Value = match name {
        names::POSITION => moved(Pose { position: vector(DVec3::ZERO)?, ..old }).position.into(),
        names::ROTATION => {
            moved(Pose { rotation: value.map_or(Some(DQuat::IDENTITY), Value::to)?, ..old }).rotation.into()
        }
        names::SCALE => moved(Pose { scale: vector(DVec3::ONE)?, ..old }).scale.into(),
        _ => return None,
    };
    restated.validate().is_ok().then_some(restated)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_still_in_conflict_keeps_its_place_in_the_world_under_a_new_parent() {
        let at = |x| Pose { position: DVec3::X * x, ..Pose::IDENTITY };
        let restated = |name, value: Option<Value>| restate(name, value.as_ref(), at(1.0), at(11.0));
        assert_eq!(restated(names::POSITION, Some(at(3.0).position.into())), Some(at(13.0).position.into()));
        assert_eq!(restated(names::POSITION, None), Some(at(10.0).position.into()));
        assert_eq!(restated("size", Some(DVec3::X.into())), None);
    }

    #[test]
    fn an_id_may_be_text_or_a_reference_or_left_out() {
        let id = Id::derived(b"door", 7);
        for given in [Value::from(id.to_string()), Value::from(id)] {
            let arguments = Value::map([("side", "theirs".into()), ("id", given)]);
            assert_eq!(read_arguments(&arguments), Ok((Side::Theirs, Some(id))));
        }
        assert_eq!(read_arguments(&Value::map([("side", "ours".into())])), Ok((Side::Ours, None)));
    }

    #[test]
    fn a_bad_side_or_id_is_refused_rather_than_taken_to_mean_everything() {
        for (side, id) in [("mine", Value::Object(None)), ("ours", "door".into()), ("ours", Value::Int(3))] {
            assert!(read_arguments(&Value::map([("side", side.into()), ("id", id)])).is_err());
        }
    }
}
