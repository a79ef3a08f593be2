//! Putting objects into a group, and taking them out again. Nothing moves in the world.

use std::collections::HashSet;

use maquette_sdk::prelude::*;

use crate::{shape, with_selected};

const GROUP: &str = "core.group";
/// What a group passes on to the objects inside it.
const INHERITED: [&str; 2] = [names::HIDDEN, names::LAYER];
const PLAIN: [&str; 4] = [names::NAME, names::POSITION, names::ROTATION, names::SCALE];

pub fn register(plugin: &mut Plugin) {
    plugin
        .command("arrange.group", "Group", |editor, _| group(editor))
        .menu("Arrange")
        .icon("folder-simple-plus")
        .shortcut("Ctrl+G")
        .help("Puts the selection into a new group at its centre")
        .state(with_selected(1))
        .needs("a selection");
    plugin
        .command("arrange.ungroup", "Ungroup", |editor, _| ungroup(editor))
        .menu("Arrange")
        .icon("folder-simple-minus")
        .shortcut("Ctrl+U")
        .help("Replaces each selected group with what is inside it")
        .state(with_selected(1))
        .needs("a selected group");
}

fn parent_of(editor: Editor<'_>, id: Id) -> Option<Id> {
    editor.object(id).info()?.parent
}

fn group(editor: Editor<'_>) -> Result {
    let free = shape::placed(editor).into_iter().filter(|object| object.info().is_some_and(|info| !info.locked));
    let chosen: HashSet<Id> = free.map(Object::id).collect();
    let &any = chosen
        .iter()
        .next()
        .ok_or_else(|| Error::new("select the objects to group, and unlock any that are locked"))?;
    let holds_all = |&holder: &Id| chosen.iter().all(|&id| editor.lineage(id).skip(1).any(|one| one == holder));
    let parent = editor.lineage(any).skip(1).find(holds_all);
    let are_siblings = chosen.iter().all(|&id| parent_of(editor, id) == parent);
    let mut members = if are_siblings { editor.children(parent) } else { editor.descendants(parent) };
    members.retain(|id| chosen.contains(id));

    let group = editor.create(GROUP, parent, &[(names::NAME, "Group".into())])?;
    // It would pass the pinned layer on to members that were in none.
    editor.reset(&[group], names::LAYER)?;
    editor.reparent(&[group], parent, members.iter().copied().find(|&id| parent_of(editor, id) == parent))?;
    editor.set(&[group], names::POSITION, centre(editor, &members), Space::World)?;
    editor.reparent(&members, Some(group), None)?;
    editor.select(&[group])
}

/// On each axis where any member is on the grid the centre is too, or the group's first move would take it off.
fn centre(editor: Editor<'_>, members: &[Id]) -> DVec3 {
    let origins: Vec<DVec3> = members.iter().map(|&id| shape::origin(editor.object(id))).collect();
    let bounds = editor.bounds(members).or_else(|| shape::around(origins.iter().copied()));
    let centre = bounds.map_or(DVec3::ZERO, |bounds| bounds.centre());
    let is_snapping = editor.setting(settings::SNAP_ENABLED) != Some(false.into());
    let step = editor.setting(settings::SNAP_GRID).and_then(|step| step.to::<f64>()).filter(|_| is_snapping);
    let Some(step) = step else { return centre.map(shape::fine) };
    let round = |number: f64| (number / step).round() * step;
    DVec3::from([0, 1, 2].map(|axis| {
        let on_grid = origins.iter().any(|origin| (round(origin[axis]) - origin[axis]).abs() < 1e-6);
        shape::fine(if on_grid { round(centre[axis]) } else { centre[axis] })
    }))
}

fn ungroup(editor: Editor<'_>) -> Result {
    let is_group = |object: &Object<'_>| {
        object.supports(abilities::UNGROUP) && object.info().is_some_and(|info| !info.locked && !info.instance)
    };
    let groups: Vec<_> = editor.selection_roots().into_iter().map(|id| editor.object(id)).filter(is_group).collect();
    if groups.is_empty() {
        return Err(Error::new("select a group to take apart, and unlock it if it is locked"));
    }
    let mut freed = Vec::new();
    for group in groups {
        let children = editor.children(Some(group.id()));
        editor.reparent(&children, parent_of(editor, group.id()), Some(group.id()))?;
        hand_down(group, &children)?;
        editor.delete(&[group.id()])?;
        freed.extend(children);
    }
    editor.select(&freed)
}

/// Keeps the children hidden or in their layer, and warns of the values that go with the group.
fn hand_down(group: Object<'_>, children: &[Id]) -> Result {
    let (editor, mut lost) = (group.editor(), Vec::new());
    let Some(Value::Map(values)) = group.stored_values() else { return Ok(()) };
    for (name, value) in values.iter() {
        if INHERITED.contains(&name.as_str()) {
            let heirs: Vec<Id> =
                children.iter().copied().filter(|&id| editor.object(id).value(name).is_none()).collect();
            editor.set(&heirs, name, value.clone(), Space::Local)?;
        } else if !PLAIN.contains(&name.as_str()) {
            lost.push(name.as_str());
        }
    }
    if !lost.is_empty() {
        let (name, lost) = (group.name(), lost.join(", "));
        editor.log(
            Level::Warning,
            format!("The group {name:?} is gone with its own values ({lost}). Undo brings it back"),
        );
    }
    Ok(())
}
