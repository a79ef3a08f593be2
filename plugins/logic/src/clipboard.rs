//! Copying nodes together with the wires between them.

use std::collections::BTreeSet;

use maquette_sdk::pack::{Objects, names::*};
use maquette_sdk::prelude::*;

use crate::library::require_editable;
use crate::sheet::{Sheet, position, snapped};
use crate::wiring::shift;

/// The selected nodes and comments, and the wires between them, in the graph's order.
pub fn chosen(editor: Editor<'_>, sheet: &Sheet) -> Vec<Id> {
    let boxes: BTreeSet<Id> = editor.selection().into_iter().filter(|&id| sheet.has_box(id)).collect();
    let joins = |id: &Id| {
        sheet.links.get(id).is_some_and(|link| boxes.contains(&link.from.node) && boxes.contains(&link.to.node))
    };
    editor.children(Some(sheet.id)).into_iter().filter(|id| boxes.contains(id) || joins(id)).collect()
}

fn boxes(editor: Editor<'_>, mut ids: Vec<Id>) -> Vec<Id> {
    ids.retain(|&id| editor.property(id, AT).is_some());
    ids
}

/// Says whether there was anything to copy.
pub fn copy(editor: Editor<'_>, sheet: &Sheet) -> Result<bool> {
    let (selection, chosen) = (editor.selection(), chosen(editor, sheet));
    if !chosen.is_empty() {
        let copied = editor.select(&chosen).and_then(|()| editor.run_command("edit.copy", &[]));
        editor.select(&selection).and(copied)?;
    }
    Ok(!chosen.is_empty())
}

/// Pastes into a graph, with the top left of what was copied at `at`.
pub fn paste(editor: Editor<'_>, graph: Id, at: DVec2) -> Result {
    require_editable(editor, graph)?;
    editor.transact("Paste nodes", || {
        editor.run_command("edit.paste", &[])?;
        let pasted = editor.selection();
        let belongs = |&id: &Id| {
            editor.property(id, AT).is_some() || editor.type_of(id).is_some_and(|id| id == WIRE || id == VARIABLE)
        };
        if !pasted.iter().all(belongs) {
            return Err(Error::new("the clipboard holds objects, not nodes. Paste them in a viewport"));
        }
        editor.reparent(&pasted, Some(graph), None)?;
        let boxes = boxes(editor, pasted);
        let corner = boxes.iter().map(|&id| position(editor, id)).reduce(DVec2::min).unwrap_or_default();
        shift(editor, &boxes, snapped(at - corner))?;
        editor.select(&boxes)
    })
}

pub fn duplicate(editor: Editor<'_>, sheet: &Sheet) -> Result {
    require_editable(editor, sheet.id)?;
    editor.transact("Duplicate nodes", || {
        let copies = boxes(editor, editor.duplicate(&chosen(editor, sheet))?);
        shift(editor, &copies, DVec2::splat(32.0))?;
        editor.select(&copies)
    })
}
