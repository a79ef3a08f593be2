//! Cut, copy, paste, delete and select, which act on cells while the tool is in hand.

use std::rc::Rc;

use maquette_sdk::prelude::*;
use maquette_tiles::Cell;

use crate::board::Board;
use crate::keys::MENU;
use crate::layer::Layer;
use crate::region::Region;
use crate::studio::{Mode, Studio};
use crate::tool::TOOL;

type Run = fn(&Studio, Editor<'_>, Layer) -> Result;

/// Each with its id, label, icon and key, and the editor's own command, which serves on an object layer.
const COMMANDS: [(Run, [&str; 5]); 6] = [
    (cut, ["cut", "Cut cells", "scissors", "Ctrl+X", "edit.cut"]),
    (copy, ["copy", "Copy cells", "copy-simple", "Ctrl+C", "edit.copy"]),
    (paste, ["paste", "Paste cells", "clipboard", "Ctrl+V", "edit.paste"]),
    (delete, ["delete", "Delete cells", "trash", "Delete", "edit.delete"]),
    (select_all, ["select_all", "Select all cells", "selection-all", "Ctrl+A", ""]),
    (deselect, ["deselect", "Deselect cells", "selection-slash", "Ctrl+Shift+A", "edit.deselect"]),
];

pub fn register(plugin: &mut Plugin, studio: &Rc<Studio>) {
    for (run, [id, label, icon, key, for_objects]) in COMMANDS {
        let studio = studio.clone();
        let run = move |editor: Editor<'_>, _: &Value| match studio.layer(editor) {
            Some(layer) if layer.has_cells() => run(&studio, editor, layer),
            Some(layer) if for_objects.is_empty() => editor.select(&editor.children(Some(layer.id))),
            // The layer itself is selected to be painted on, and not to be cut.
            Some(layer) if id == "paste" || !editor.selection().contains(&layer.id) => {
                editor.run_command(for_objects, &[])
            }
            _ => Ok(()),
        };
        let command = plugin.command(&format!("painting.{id}"), label, run).for_tool(TOOL).menu(MENU).section("cells");
        command.icon(icon).shortcut(key).needs("the tool that paints tiles");
    }
}

fn selected(studio: &Studio, layer: Layer) -> Result<Rc<Region>> {
    studio.selection(layer).ok_or_else(|| Error::new("no cells are selected. Press R and drag over some"))
}

fn cut(studio: &Studio, editor: Editor<'_>, layer: Layer) -> Result {
    copy(studio, editor, layer)?;
    delete(studio, editor, layer)
}

fn copy(studio: &Studio, editor: Editor<'_>, layer: Layer) -> Result {
    let stamp = Board::new(editor, layer).pick_up(&*selected(studio, layer)?);
    // The window hears of Ctrl+V only if the system's clipboard holds some text.
    let text = format!("{} × {} cells of {}", stamp.size().x, stamp.size().y, editor.object(layer.id).name());
    studio.copied.replace(Some(stamp.into()));
    editor.run_command("edit.copy", &[("text", text.into())])
}

/// As in Tiled, what was copied becomes the stamp.
fn paste(studio: &Studio, editor: Editor<'_>, layer: Layer) -> Result {
    let stamp = studio.copied.borrow().clone().ok_or_else(|| Error::new("no cells have been copied"))?;
    Board::new(editor, layer).resolve(&stamp)?;
    studio.set_stamp(layer.holds, Rc::unwrap_or_clone(stamp));
    studio.mode.set(Mode::Freehand);
    studio.random.set(false);
    deselect(studio, editor, layer)
}

fn delete(studio: &Studio, editor: Editor<'_>, layer: Layer) -> Result {
    let mut board = Board::new(editor, layer);
    selected(studio, layer)?.iter().for_each(|at| board.set(at, Cell::EMPTY));
    board.store()?;
    deselect(studio, editor, layer)
}

fn select_all(studio: &Studio, editor: Editor<'_>, layer: Layer) -> Result {
    let extent = Board::new(editor, layer).extent();
    studio.select(layer, extent.map(|(least, most)| Region::between(least, most)).transpose()?.unwrap_or_default());
    Ok(())
}

fn deselect(studio: &Studio, _: Editor<'_>, layer: Layer) -> Result {
    studio.select(layer, Region::default());
    Ok(())
}
