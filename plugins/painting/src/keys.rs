//! The commands behind Tiled's keys. They borrow their shortcuts only while a layer is being worked on.

use std::rc::Rc;

use maquette_sdk::Command;
use maquette_sdk::prelude::*;
use maquette_tiles::Source;
use maquette_tiling::Scene;

use crate::lattice::Turn;
use crate::layer::{Holds, Layer};
use crate::region::Region;
use crate::studio::{Mode, Studio};
use crate::tool::TOOL;

pub const MENU: &str = "Tools/Tiles";
/// Each with its id, label, icon, key and help.
const MODES: [(Mode, [&str; 5]); 7] = [
    (
        Mode::Freehand,
        ["stamp", "Stamp", "stamp", "B", "Paints the picked tiles. With Shift, in lines from click to click"],
    ),
    (Mode::Line, ["line", "Line", "line-segment", "L", "Paints a straight line"]),
    (Mode::Rectangle, ["rectangle", "Rectangle", "rectangle", "P", "Fills a rectangle. With Shift, a square"]),
    (Mode::Fill, ["fill", "Fill", "paint-bucket", "F", "Fills the cells that are joined to one and hold the same"]),
    (Mode::Erase, ["erase", "Erase", "eraser", "E", "Empties cells. The right button empties a rectangle"]),
    (
        Mode::Select,
        ["select", "Select cells", "selection", "R", "Shift adds and Ctrl subtracts. Drag the selection to move it"],
    ),
    (
        Mode::Wand,
        ["wand", "Select a patch", "magic-wand", "W", "Selects the cells that are joined to one and hold the same"],
    ),
];
const TURNS: [(Turn, [&str; 4]); 4] = [
    (Turn::FlipX, ["flip_x", "Flip the stamp left to right", "flip-horizontal", "X"]),
    (Turn::FlipY, ["flip_y", "Flip the stamp top to bottom", "flip-vertical", "Y"]),
    (Turn::Clockwise, ["turn", "Turn the stamp clockwise", "arrow-clockwise", "Z"]),
    (Turn::Anticlockwise, ["turn_back", "Turn the stamp anticlockwise", "arrow-counter-clockwise", "Shift+Z"]),
];

pub fn is_in_hand(editor: Editor<'_>) -> bool {
    editor.active_tool().is_some_and(|tool| tool == TOOL)
}

/// The tool is in hand, or else none is and a layer of cells is selected.
fn is_at_work(editor: Editor<'_>) -> bool {
    let is_on_cells = || editor.selection().pop().and_then(|id| Layer::of(editor, id)).is_some_and(Layer::has_cells);
    editor.active_tool().map_or_else(is_on_cells, |tool| tool == TOOL)
}

/// Or else the scene has a map, and nothing outside one is selected.
fn could_start(studio: &Studio, editor: Editor<'_>) -> bool {
    let is_elsewhere = editor.selection().pop().is_some_and(|id| Scene(editor).map_of(id).is_none());
    is_at_work(editor) || (!is_elsewhere && studio.layer(editor).is_some())
}

fn add<'p>(
    plugin: &'p mut Plugin,
    studio: &Rc<Studio>,
    [id, label, icon, key]: [&str; 4],
    run: impl Fn(&Studio, Editor<'_>) -> Result + 'static,
    (enabled, checked): (fn(&Studio, Editor<'_>) -> bool, impl Fn(&Studio, Editor<'_>) -> bool + 'static),
) -> &'p mut Command {
    let (runner, shown) = (studio.clone(), studio.clone());
    let run = move |editor: Editor<'_>, _: &Value| runner.take_up(editor).and_then(|()| run(&runner, editor));
    let state = move |editor: Editor<'_>| CommandState {
        disabled: !enabled(&shown, editor),
        checked: is_in_hand(editor) && checked(&shown, editor),
    };
    let command = plugin.command(&format!("painting.{id}"), label, run).menu(MENU).icon(icon).shortcut(key);
    command.borrows_shortcut().needs("a selected tile layer").state(state)
}

pub fn register(plugin: &mut Plugin, studio: &Rc<Studio>) {
    let at_work: fn(&Studio, Editor<'_>) -> bool = |_, editor| is_at_work(editor);
    for (mode, [id, label, icon, key, help]) in MODES {
        let choose = move |studio: &Studio, _: Editor<'_>| {
            studio.mode.set(mode);
            (mode == Mode::Freehand).then(|| studio.leave_terrain());
            Ok(())
        };
        let is_chosen = move |studio: &Studio, _: Editor<'_>| {
            studio.mode.get() == mode && !(mode == Mode::Freehand && studio.choices().uses_terrain.get())
        };
        let enabled = if mode == Mode::Freehand { could_start } else { at_work };
        let words = [&format!("use_{id}"), label, icon, key];
        add(plugin, studio, words, choose, (enabled, is_chosen)).section("modes").help(help);
    }
    let uses_terrain = |studio: &Studio, _: Editor<'_>| studio.choices().uses_terrain.get();
    add(plugin, studio, ["use_terrain", "Terrain", "waves", "T"], use_terrain, (at_work, uses_terrain))
        .section("brush")
        .help("Paints a terrain, and chooses the tiles that join it up. With Ctrl, whole cells");
    let switch = |studio: &Studio, _: Editor<'_>| {
        studio.random.update(|on| !on);
        Ok(())
    };
    add(plugin, studio, ["random", "Random", "dice-five", "D"], switch, (at_work, |studio, _| studio.random.get()))
        .section("brush")
        .help("Gives each cell one of the picked tiles, by their probabilities");
    for (turn, words) in TURNS {
        let run = move |studio: &Studio, editor: Editor<'_>| {
            let Some(layer) = studio.layer(editor) else { return Ok(()) };
            if let Some(stamp) = studio.stamp(editor, layer).filter(|_| !studio.choices().uses_terrain.get()) {
                // A sprite has no flags for a hexagon's sixths.
                let mut lattice = layer.lattice();
                if !layer.has_cells() && lattice.is_hexagonal() {
                    lattice.0.orientation = maquette_tiles::Orientation::Staggered;
                }
                studio.set_stamp(layer.holds, stamp.turned(lattice, turn, layer.holds != Holds::Zones));
            }
            Ok(())
        };
        add(plugin, studio, words, run, (at_work, |_, _| false)).section("turns");
    }
    let escaper = studio.clone();
    plugin
        .command("painting.cancel", "Cancel the stroke, or deselect the cells", move |editor, _| {
            escape(&escaper, editor)
        })
        .for_tool(TOOL)
        .shortcut("Escape");
}

/// The buttons above the viewport.
pub fn bar(ui: &mut Ui<'_>) {
    MODES.iter().for_each(|(_, [id, ..])| ui.command_icon(&format!("painting.use_{id}")));
    ui.separator();
    ["painting.use_terrain", "painting.random"].into_iter().for_each(|id| ui.command_icon(id));
    ui.separator();
    TURNS[..3].iter().for_each(|(_, [id, ..])| ui.command_icon(&format!("painting.{id}")));
    ui.separator();
}

fn use_terrain(studio: &Studio, editor: Editor<'_>) -> Result {
    let (choices, sets) = (studio.choices(), studio.terrain_sets(editor));
    let kept = choices.terrain.get().filter(|(set, _)| sets.iter().any(|(_, one)| one == set));
    let nearest = sets.iter().min_by_key(|(tileset, _)| Some(*tileset) != choices.tileset.get());
    choices.terrain.set(kept.or(nearest.map(|(_, set)| (*set, 1))));
    choices.uses_terrain.set(choices.terrain.get().is_some());
    choices
        .terrain
        .get()
        .and_then(|(set, _)| Scene(editor).parent(set))
        .inspect(|tileset| studio.show_tileset(*tileset));
    choices.page.set(crate::panel::Page::Terrain);
    studio.mode.set(Mode::Freehand);
    crate::panel::show(studio, editor)
}

/// Each press undoes one more thing: the drag, whose gesture the editor has cancelled, the selection, and the tool.
fn escape(studio: &Studio, editor: Editor<'_>) -> Result {
    if studio.choices().drag.take().is_some() {
        return Ok(());
    }
    match studio.layer(editor).filter(|layer| studio.selection(*layer).is_some()) {
        Some(layer) => studio.select(layer, Region::default()),
        None => editor.run_command("tool.none", &[])?,
    }
    Ok(())
}
