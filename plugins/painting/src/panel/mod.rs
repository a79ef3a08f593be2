//! The Tiles window: a map's layers, and what they are painted with.

mod animation;
mod collision;
mod details;
mod edits;
mod layers;
mod marking;
mod numbers;
mod palette;
mod terrains;

use std::rc::Rc;

use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;
use maquette_tiles::{Source, TileId, Tileset, schema};
use maquette_tiling::Scene;

use crate::layer::{Holds, Layer};
use crate::studio::Studio;
use edits::Edits;

const WINDOW: &str = "painting.tiles";
/// The setting that says that it was a map, and not the designer, that brought the window to the front.
const BROUGHT_FORWARD: &str = "painting.brought_forward";
const PROPERTIES: &str = "window.properties";

/// What is shown of a tileset.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Page {
    #[default]
    Paint,
    Terrain,
    Collision,
    Animation,
    Tile,
    Sheet,
}

impl Page {
    fn is_about_a_tile(self) -> bool {
        matches!(self, Self::Collision | Self::Animation | Self::Tile)
    }
}

/// Each with its label, icon and help.
const PAGES: [(Page, [&str; 3]); 6] = [
    (
        Page::Paint,
        ["Pick", "squares-four", "Drag over the tiles to paint with. Ctrl adds more, and Ctrl with the wheel zooms"],
    ),
    (Page::Terrain, ["Terrains", "waves", "Terrains, which choose their own tiles"]),
    (Page::Collision, ["Collision", "bounding-box", "What a tile collides with"]),
    (Page::Animation, ["Animation", "film-strip", "Frames and strands"]),
    (Page::Tile, ["Tile", "tag", "A tile's class, probability and properties"]),
    (Page::Sheet, ["Tileset", "sliders-horizontal", "How the tileset is cut"]),
];

#[derive(Default)]
struct Panel {
    edits: Edits,
    palette: palette::Palette,
    collision: collision::Collision,
    animation: animation::Animation,
}

/// The tileset that is shown, on one frame.
#[derive(Clone, Copy)]
struct Shown<'a> {
    studio: &'a Studio,
    layer: Option<Layer>,
    id: Id,
    tileset: &'a Tileset,
    /// In reading order.
    picked: &'a [TileId],
}

pub fn register(plugin: &mut Plugin, studio: &Rc<Studio>) {
    let (studio, mut panel) = (studio.clone(), Panel::default());
    let draw = move |ui: &mut Ui<'_>| {
        let drawn = panel.draw(ui, &studio);
        panel.edits.end_frame(ui.editor()).and(drawn)
    };
    plugin.window(WINDOW, "Tiles", draw).icon("squares-four").closed();
}

/// Brings the window to the front, if the editor has windows.
pub fn show(studio: &Studio, editor: Editor<'_>) -> Result {
    studio.choices().introduced.set(true);
    let command = format!("window.{WINDOW}");
    if !editor.has_command(&command) {
        return Ok(());
    }
    editor.set_setting(BROUGHT_FORWARD, true)?;
    editor.run_command(&command, &[])
}

/// Gives the front back to Properties, for a scene with no map.
pub fn withdraw(editor: Editor<'_>) -> Result {
    if editor.setting(BROUGHT_FORWARD) != Some(true.into()) || !editor.has_command(PROPERTIES) {
        return Ok(());
    }
    editor.set_setting(BROUGHT_FORWARD, false)?;
    editor.run_command(PROPERTIES, &[])
}

fn advise(ui: &mut Ui<'_>, advice: &str) {
    ui.label(Widget::new(advice).dim(true));
}

/// A small flat button, and whether it was clicked.
fn icon_button(ui: &mut Ui<'_>, icon: &str, name: &str, enabled: bool) -> bool {
    ui.button(Widget::default().id(name).icon(icon).tooltip(name).disabled(!enabled)).clicked()
}

/// A row with some things at its left and others, last first, at its right.
fn bar(
    ui: &mut Ui<'_>,
    id: &str,
    left: impl FnOnce(&mut Ui<'_>) -> Result,
    right: impl FnOnce(&mut Ui<'_>) -> Result,
) -> Result {
    ui.row(Widget::default().id(id).rightmost_first(true), |ui| {
        right(ui)?;
        ui.row(Widget::default().id("left"), left)
    })
}

/// A name cut to what a button in a bar has room for.
fn brief(name: &str) -> String {
    match name.char_indices().nth(22) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None if name.is_empty() => "Unnamed".into(),
        None => name.into(),
    }
}

impl Panel {
    fn draw(&mut self, ui: &mut Ui<'_>, studio: &Studio) -> Result {
        let editor = ui.editor();
        let (map, layer, tilesets) = (studio.map(editor), studio.layer(editor), studio.all(editor, schema::TILESET));
        match map {
            Some(map) => layers::show(ui, studio, map, layer)?,
            None => {
                advise(ui, "This scene has no tile map. Create one to paint on.");
                ui.command("tiles.add_map");
                if tilesets.is_empty() {
                    return Ok(());
                }
            }
        }
        ui.separator();
        match layer {
            Some(layer) if layer.holds == Holds::Zones => return numbers::zones(ui, studio, &mut self.edits, layer),
            Some(layer) if layer.holds == Holds::Obstructions => {
                numbers::obstructions(ui, studio, layer)?;
                ui.separator();
            }
            _ => {}
        }
        let linked =
            || Scene(editor).slots(map?).into_iter().map(|(_, id)| id).filter(|id| tilesets.contains(id)).min();
        let chosen = studio.choices().tileset.get().filter(|id| Scene(editor).is(*id, schema::TILESET));
        let Some(id) = chosen.or_else(linked).or(tilesets.first().copied()) else { return offer_tileset(ui) };
        studio.show_tileset(id);
        choose_tileset(ui, studio, id, &tilesets)?;
        let tileset = maquette_tiling::tileset(editor, id);
        let mut picked = studio.choices().picked.borrow().clone();
        picked.retain(|tile| tileset.picture(*tile).is_some());
        self.pages(ui, Shown { studio, layer, id, tileset: &tileset, picked: &picked })
    }

    fn pages(&mut self, ui: &mut Ui<'_>, shown: Shown<'_>) -> Result {
        let choices = shown.studio.choices();
        ui.row(Widget::default().id("pages"), |ui| {
            for (page, [label, icon, help]) in PAGES {
                let is_open = choices.page.get() == page;
                let look = Widget::new(if is_open { label } else { "" }).id(label).icon(icon).selected(is_open);
                if ui.button(look.tooltip(if is_open { help } else { label })).clicked() {
                    choices.page.set(page);
                }
            }
            Ok(())
        })?;
        let (page, edits) = (choices.page.get(), &mut self.edits);
        match page {
            Page::Terrain => terrains::show(ui, shown, edits)?,
            Page::Sheet => details::tileset(ui, shown, edits)?,
            _ => {}
        }
        self.palette.show(ui, shown, edits, page)?;
        match ui.drop_target(Kind::Asset) {
            Some(image) if shown.tileset.is_sheet() => return add_sheet(ui.editor(), image),
            Some(image) => {
                let arguments = [("tileset", shown.id.into()), ("paths", Value::list([image]))];
                return ui.editor().run_command("painting.add_images", &arguments);
            }
            None if !page.is_about_a_tile() => return Ok(()),
            None => {}
        }
        // Below the tiles, which would otherwise move as they were picked.
        ui.scroll(Widget::default().id("page"), |ui| {
            match (page, shown.picked.first()) {
                (Page::Collision, None) => advise(ui, "Pick a tile, to draw what it collides with."),
                (Page::Animation, None) => advise(ui, "Pick a tile, or drag over several that are to play in turn."),
                (_, None) => advise(ui, "Pick a tile, or drag over several."),
                (Page::Collision, Some(&tile)) => self.collision.show(ui, shown, edits, tile)?,
                (Page::Animation, Some(&tile)) => self.animation.show(ui, shown, edits, tile)?,
                (_, Some(&tile)) => details::tile(ui, shown, edits, tile)?,
            }
            Ok(())
        })
    }
}

fn add_sheet(editor: Editor<'_>, image: Value) -> Result {
    editor.run_command("painting.add_sheet", &[("path", image)])
}

fn offer_tileset(ui: &mut Ui<'_>) -> Result {
    let mut image = Value::asset("");
    ui.command("painting.add_sheet");
    ui.command("painting.add_images");
    ui.field(Widget::new("Sheet").tooltip("One of the project's images"), |ui| {
        ui.value_editor("Sheet", &Property::asset("sheet", asset::IMAGE, ""), &mut image);
        Ok(())
    })?;
    let advice = "There are no tiles to paint with yet.\nAdd a tileset, or drop a sheet here from Resources.";
    ui.canvas(Widget::new(advice).id("no tiles"), maquette_sdk::canvas::Framing::points(), |canvas| {
        canvas.text(DVec2::splat(12.0), advice, None);
        Ok(())
    })?;
    let image = ui.drop_target(Kind::Asset).unwrap_or(image);
    if image.as_str().is_some_and(|path| !path.is_empty()) { add_sheet(ui.editor(), image) } else { Ok(()) }
}

fn choose_tileset(ui: &mut Ui<'_>, studio: &Studio, shown: Id, all: &[Id]) -> Result {
    let editor = ui.editor();
    let list = |ui: &mut Ui<'_>| {
        for &id in all {
            let (name, key) = (editor.object(id).name(), id.to_string());
            if ui.button(Widget::new(&brief(&name)).id(&key).selected(id == shown)).clicked() {
                studio.show_tileset(id);
            }
        }
        Ok(())
    };
    let adders = |ui: &mut Ui<'_>| {
        ui.command("painting.add_sheet");
        ui.command("painting.add_images");
        let empty = Widget::new("Add an empty set of images").icon("image").tooltip("Then drop images on it");
        if ui.button(empty).clicked() { editor.run_command("painting.add_images", &[]) } else { Ok(()) }
    };
    let name = brief(&editor.object(shown).name());
    bar(
        ui,
        "tileset",
        |ui| ui.menu(Widget::new(&name).id("tilesets").icon("grid-four").tooltip("Choose a tileset"), list),
        |ui| ui.menu(Widget::default().id("add").icon("plus").tooltip("Add a tileset"), adders),
    )
}
