//! Taking one side of a conflict.

use maquette_sdk::model::conflict::{self, Conflict, Side};
use maquette_sdk::prelude::*;

use crate::{stored, wording};

pub fn register(plugin: &mut Plugin) {
    plugin
        .command("conflicts.resolve", "Resolve conflicts", command)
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
    let named = arguments.entry("side").and_then(Value::as_str);
    let side = [Side::Ours, Side::Theirs].into_iter().find(|side| Some(side.name()) == named);
    let side = side.ok_or_else(|| Error::new("the argument \"side\" must be \"ours\" or \"theirs\""))?;
    let id = match arguments.entry("id") {
        None | Some(Value::Object(None)) => None,
        Some(Value::Object(Some(path))) => Some(path.object()),
        Some(Value::Text(text)) => Some(text.parse()?),
        Some(other) => return Err(Error::new(format!("the argument \"id\" must be an object's id, not {other}"))),
    };
    Ok((side, id))
}

/// Applies one side of each conflict and removes it, as one undo step.
pub fn take(editor: Editor<'_>, side: Side, mut conflicts: Vec<(Id, Conflict)>) -> Result {
    // Values go in before the type that may migrate them, and children move out before their parent is deleted.
    conflicts.sort_by_key(|(_, conflict)| match conflict {
        Conflict::Property { .. } => 0,
        Conflict::Type { .. } => 1,
        Conflict::Parent { .. } => 2,
        Conflict::Deleted { .. } => 3,
    });
    editor.transact(&format!("Take {}", side.name()), || {
        // Where parents are crossed, one object must leave before the other can go inside it.
        for (id, conflict) in &conflicts {
            if let Conflict::Parent { ours, theirs } = conflict
                && editor.object(*id).info().is_some_and(|info| info.parent != *wording::of(side, ours, theirs))
            {
                reparent(editor.object(*id), None)?;
            }
        }
        conflicts.iter().try_for_each(|(id, conflict)| {
            let object = editor.object(*id);
            apply(object, side, conflict).map_err(|error| {
                Error::new(format!("cannot take {} for {}: {error}", side.name(), wording::name(object)))
            })
        })
    })
}

fn apply(object: Object<'_>, side: Side, conflict: &Conflict) -> Result {
    // It went with a parent that the same side deleted.
    let Some(info) = object.info() else { return Ok(()) };
    let mut left = stored::on(object);
    left.retain(|other| other != conflict);
    object.store(conflict::PROPERTY, (!left.is_empty()).then(|| Conflict::write_all(&left)))?;
    match conflict {
        Conflict::Property { name, ours, theirs } => object.store(name, wording::of(side, ours, theirs).clone()),
        Conflict::Type { ours, theirs } => {
            let (type_id, version) = wording::of(side, ours, theirs);
            object.retype(type_id, *version)
        }
        Conflict::Parent { ours, theirs } => match *wording::of(side, ours, theirs) {
            parent if parent == info.parent => Ok(()),
            parent => reparent(object, parent),
        },
        Conflict::Deleted { by } if *by == side => object.editor().delete(&[object.id()]),
        Conflict::Deleted { .. } => Ok(()),
    }
}

/// Changes the parent and nothing else. Each side's local pose belongs with its own parent, so the world pose that
/// an ordinary move keeps would be one that neither side had.
fn reparent(object: Object<'_>, parent: Option<Id>) -> Result {
    let properties = object.properties();
    let stored = |name| properties.iter().any(|info| info.stored && info.property.name.as_str() == name);
    let pose = [names::POSITION, names::ROTATION, names::SCALE].map(|name| (name, object.value(name)));
    object.editor().reparent(&[object.id()], parent, None)?;
    let mut moved = pose.into_iter().filter(|(name, value)| object.value(name) != *value);
    moved.try_for_each(|(name, value)| object.store(name, value.filter(|_| stored(name))))
}

#[cfg(test)]
mod tests {
    use super::*;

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
