//! Selecting by likeness and by place in the tree. What is hidden or locked is passed over.

use std::collections::HashSet;

use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;

use crate::with_selected;

type Choose = fn(Editor<'_>, &[Id]) -> Vec<Id>;

pub fn register(plugin: &mut Plugin) {
    let mut add = |[id, label, icon, key]: [&str; 4], help: &str, least: usize, choose: Choose| {
        let run = move |editor: Editor<'_>, _: &Value| match editor.selection() {
            selection if selection.len() < least => Err(Error::new("select an object first")),
            selection => editor.select(&choose(editor, &selection)),
        };
        let command = plugin.command(id, label, run).menu("Edit/Select").icon(icon).shortcut(key).help(help);
        command.state(with_selected(least)).needs("a selection");
    };
    let help = "Adds every object that shows the same model or prefab, or is of the same kind";
    add(["arrange.select.same_model", "Select the same model", "cube", "Shift+G"], help, 1, same_model);
    add(
        ["arrange.select.same_type", "Select the same type", "shapes", ""],
        "Adds every object of the same type",
        1,
        same_type,
    );
    let help = "Selects everything that is not selected, and neither holds nor is inside anything that is";
    add(["arrange.select.invert", "Invert the selection", "selection-inverse", ""], help, 0, invert);
    let help = "Goes one level down the tree";
    add(["arrange.select.children", "Select children", "arrow-elbow-down-right", ""], help, 1, children);
    add(
        ["arrange.select.parent", "Select parent", "arrow-elbow-left-up", ""],
        "Goes one level up the tree",
        1,
        parents,
    );
}

/// Whether an object is shown and unlocked, and is no part of a prefab unless `parts` allows that.
fn is_in_reach(object: Object<'_>, parts: bool) -> bool {
    object.info().is_some_and(|info| !info.hidden && !info.locked && (parts || !info.part))
}

/// The selection stays last, so that the gizmo does not jump.
fn adding(editor: Editor<'_>, selection: &[Id], is_alike: impl Fn(Object<'_>) -> bool) -> Vec<Id> {
    let parts = selection.iter().any(|&id| editor.object(id).info().is_some_and(|info| info.part));
    let selected: HashSet<&Id> = selection.iter().collect();
    let mut ids = editor.descendants(None);
    ids.retain(|id| !selected.contains(id) && is_alike(editor.object(*id)) && is_in_reach(editor.object(*id), parts));
    ids.extend(selection);
    ids
}

fn same_type(editor: Editor<'_>, selection: &[Id]) -> Vec<Id> {
    let type_of = |object: Object<'_>| object.info().map(|info| info.type_id);
    let types: HashSet<_> = selection.iter().map(|&id| type_of(editor.object(id))).collect();
    adding(editor, selection, |object| types.contains(&type_of(object)))
}

fn same_model(editor: Editor<'_>, selection: &[Id]) -> Vec<Id> {
    let class_of = |object: Object<'_>| object.info().map(|info| (info.type_id, info.class));
    let (mut names, mut models, mut classes) = (HashSet::new(), HashSet::new(), HashSet::new());
    for object in selection.iter().map(|&id| editor.object(id)) {
        let mut properties = object.properties().into_iter().map(|one| one.property);
        let shown = properties.find(|one| {
            [asset::MODEL, asset::PREFAB].contains(&one.asset_kind.as_str()) && !object.text(&one.name).is_empty()
        });
        match shown {
            Some(property) => {
                models.insert(object.text(&property.name));
                names.insert(property.name);
            }
            None => _ = classes.insert(class_of(object)),
        }
    }
    adding(editor, selection, |object| {
        names.iter().any(|name| models.contains(&object.text(name))) || classes.contains(&class_of(object))
    })
}

/// Moving or deleting the result leaves what was selected alone.
fn invert(editor: Editor<'_>, selection: &[Id]) -> Vec<Id> {
    let mut taken: HashSet<Id> = selection.iter().copied().collect();
    for root in editor.selection_roots() {
        taken.extend(editor.lineage(root).skip(1).chain(editor.descendants(Some(root))));
    }
    let mut ids = editor.descendants(None);
    ids.retain(|id| !taken.contains(id) && is_in_reach(editor.object(*id), false));
    ids
}

/// An object with no children stays selected.
fn children(editor: Editor<'_>, selection: &[Id]) -> Vec<Id> {
    let inside = |&id: &Id| {
        let mut children = editor.children(Some(id));
        children.retain(|&id| is_in_reach(editor.object(id), true));
        if children.is_empty() { vec![id] } else { children }
    };
    selection.iter().flat_map(inside).collect()
}

/// An object at the root stays selected.
fn parents(editor: Editor<'_>, selection: &[Id]) -> Vec<Id> {
    selection.iter().map(|&id| editor.lineage(id).nth(1).unwrap_or(id)).collect()
}
