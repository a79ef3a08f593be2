//! The Terrain panel.

use maquette_drafting::{Options, Trial, take_up};
use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;
use maquette_terrain::generator::Recipe;
use maquette_terrain::layers::{Rule, Rules};
use maquette_terrain::names::{RESOLUTION, SIZE, TERRAIN, WATER, WATER_LEVEL};

use crate::fields::{Fields, buttons, note};
use crate::plants::PLANTS;
use crate::stroke::{BRUSHES, LIMITS, PAINT};
use crate::terrain::Terrains;
use crate::textures::STOCK;
use crate::tool::TOOL;
use crate::{generating, height_map, planting, water};

pub const WINDOW: &str = "terrain";
const BY_HAND: &str = "kits.scatter";

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Ground,
    Sculpt,
    Paint,
    Plant,
}

struct Panel {
    terrains: Terrains,
    page: Page,
    fields: Fields,
    brush: Options,
    generator: Options,
    planter: Options,
    preview: Option<Trial<(Id, Recipe)>>,
    plants: Vec<Text>,
}

pub fn register(plugin: &mut Plugin, terrains: &Terrains, brush: &Options) {
    let mut panel = Panel {
        terrains: terrains.clone(),
        page: Page::Ground,
        fields: Fields::default(),
        brush: brush.clone(),
        generator: generating::options(),
        planter: planting::options(),
        preview: None,
        plants: vec![PLANTS[0][0].into(), PLANTS[1][0].into()],
    };
    plugin.window(WINDOW, "Terrain", move |ui| panel.draw(ui)).icon("mountains").closed();
}

impl Panel {
    fn draw(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let Some(terrain) = self.terrains.current(editor).map(|id| editor.object(id)) else {
            note(ui, "This scene has no terrain yet.");
            if !ui.button(Widget::new("Add a terrain").icon("mountains")).clicked() {
                return Ok(());
            }
            editor.select(&[editor.create(TERRAIN, None, &[(names::NAME, "Terrain".into())])?])?;
            editor.run_command("view.frame", &[])?;
            return editor.select(&[]);
        };
        // The brush can be changed from the viewport too.
        let paints = self.brush.get::<Text>("brush") == PAINT;
        if matches!(self.page, Page::Sculpt | Page::Paint) {
            self.page = if paints { Page::Paint } else { Page::Sculpt };
        }
        let pages =
            [(Page::Ground, "Ground"), (Page::Sculpt, "Sculpt"), (Page::Paint, "Paint"), (Page::Plant, "Plant")];
        if let Some(at) = buttons(ui, pages.map(|(page, label)| Widget::new(label).selected(page == self.page)))? {
            self.keep(editor)?;
            self.page = pages[at].0;
            match self.page {
                Page::Sculpt if paints => self.hold(editor, "brush", BRUSHES[0][0].into())?,
                Page::Sculpt => take_up(editor, TOOL)?,
                Page::Paint => self.hold(editor, "brush", PAINT.into())?,
                Page::Plant if !self.plants.is_empty() && editor.has_command(BY_HAND) => self.plant_by_hand(editor)?,
                _ => {}
            }
        }
        ui.separator();
        ui.scroll(Widget::new("").id("page"), |ui| match self.page {
            Page::Ground => self.ground(ui, terrain),
            Page::Sculpt => self.sculpt(ui),
            Page::Paint => self.paint(ui, terrain),
            Page::Plant => self.plant(ui, terrain),
        })?;
        self.fields.finish(editor)
    }

    fn hold(&self, editor: Editor<'_>, option: &str, value: Value) -> Result {
        self.brush.set(option, value);
        take_up(editor, TOOL)
    }

    fn ground(&mut self, ui: &mut Ui<'_>, terrain: Object<'_>) -> Result {
        self.fields.show(ui, terrain, &[SIZE, RESOLUTION])?;
        ui.section("Generate", |ui| self.generate(ui, terrain))?;
        ui.section("Water", |ui| self.fields.show(ui, terrain, &[WATER, WATER_LEVEL, water::COLOUR, water::REACH]))?;
        ui.section("Height map", |ui| {
            self.fields.show(ui, terrain, &height_map::ENDS)?;
            ui.command(height_map::IMPORT);
            ui.command(height_map::EXPORT);
            Ok(())
        })
    }

    /// Any change to the recipe shows at once, as an undo step that stays open until it is kept or cancelled.
    fn generate(&mut self, ui: &mut Ui<'_>, terrain: Object<'_>) -> Result {
        let (editor, was) = (ui.editor(), generating::recipe(&self.generator));
        self.generator.show_fields(ui, &generating::NAMES)?;
        if let Some(trial) = self.preview.take() {
            self.preview = trial.is_open(editor)?.then_some(trial);
        }
        let another = Widget::new("Another").icon("dice-five").tooltip("Tries the next seed");
        let choices = match self.preview {
            Some(_) => vec![another, Widget::new("Keep").icon("check").selected(true), Widget::new("Cancel")],
            None => vec![another, Widget::new("Preview").icon("eye").tooltip("Shows this land in place of the ground")],
        };
        let clicked = buttons(ui, choices)?;
        match clicked {
            Some(0) => self.generator.set("seed", was.seed.wrapping_add(1)),
            Some(1) if self.preview.is_some() => return self.keep(editor),
            Some(2) => return self.preview.take().map_or(Ok(()), |trial| trial.cancel(editor)),
            _ => {}
        }
        let recipe = generating::recipe(&self.generator);
        if clicked.is_some() || recipe != was {
            let trial = self.preview.take().map_or_else(|| Trial::begin(editor, "Generate terrain"), Ok)?;
            self.preview = trial.attempt(editor, (terrain.id(), recipe), |_| {
                generating::generate(&self.terrains, &self.terrains.open(terrain), recipe, true)
            })?;
        }
        Ok(())
    }

    fn keep(&mut self, editor: Editor<'_>) -> Result {
        let Some(trial) = self.preview.take() else { return Ok(()) };
        let is_open = trial.is_open(editor)?;
        let Some(&(id, recipe)) = trial.tried().filter(|_| is_open) else { return Ok(()) };
        trial.cancel(editor)?;
        editor.transact("Generate terrain", || {
            generating::generate(&self.terrains, &self.terrains.open(editor.object(id)), recipe, false)
        })
    }

    fn sculpt(&mut self, ui: &mut Ui<'_>) -> Result {
        let (editor, held) = (ui.editor(), self.brush.get::<Text>("brush"));
        let is_in_hand = editor.active_tool().is_some_and(|tool| tool == TOOL);
        for [name, label, icon, help] in BRUSHES.into_iter().filter(|brush| brush[0] != PAINT) {
            if ui.item(Widget::new(label).icon(icon).tooltip(help).selected(is_in_hand && held == name)).clicked() {
                self.hold(editor, "brush", name.into())?;
            }
        }
        ui.separator();
        self.brush.show_fields(ui, &["radius", "strength", "falloff"])?;
        BRUSHES.iter().filter(|brush| held == brush[0]).for_each(|brush| note(ui, brush[3]));
        Ok(())
    }

    fn paint(&mut self, ui: &mut Ui<'_>, terrain: Object<'_>) -> Result {
        let (editor, held) = (ui.editor(), self.brush.get::<i64>("layer"));
        for (layer, stock) in (1..).zip(&STOCK) {
            let own = terrain.text(stock.properties[0]);
            let item = Widget::new(if own.is_empty() { stock.label } else { asset::stem(&own) }).id(stock.label);
            let colour = own.is_empty().then_some(Colour::hex(stock.colour));
            if ui.item(item.icon("checkerboard").colour(colour).selected(layer == held)).clicked() {
                self.hold(editor, "layer", layer.into())?;
            }
            if let Some(dropped) = ui.drop_target(Kind::Asset) {
                let name = dropped.as_str().unwrap_or_default();
                if editor.asset_kind(name).as_deref() != Some(asset::IMAGE) {
                    return Err(Error::new(format!("{name} is not an image, so it cannot be a layer's texture")));
                }
                terrain.set(stock.properties[0], dropped)?;
            }
        }
        let eraser = Widget::new("Erase").icon("eraser").tooltip("Lets slope and height choose the layer again");
        if ui.item(eraser.selected(held == 0)).clicked() {
            self.hold(editor, "layer", 0_i64.into())?;
        }
        ui.separator();
        self.brush.show_fields(ui, &["radius", "strength", "falloff"])?;
        ui.section("Paint only", |ui| {
            self.brush.show_fields(ui, &LIMITS)?;
            let fill = Widget::new("Fill").icon("paint-bucket").tooltip("Paints all the ground within these limits");
            if !ui.button(fill).clicked() {
                return Ok(());
            }
            let limits = LIMITS.map(|name| (name, self.brush.get::<f64>(name).into()));
            editor.run_command(
                "terrain.fill",
                &[&[("id", terrain.id().into()), ("layer", held.into())], &limits[..]].concat(),
            )
        })?;
        let Some(at) = (held as usize).checked_sub(1) else { return Ok(()) };
        ui.section("Layer", |ui| {
            let [texture, size] = STOCK[at].properties;
            self.fields.show_as(ui, terrain, texture, "Texture")?;
            self.fields.show_as(ui, terrain, size, "Texture size")?;
            let Some([slopes, heights]) = at.checked_sub(1).map(|at| Rules::NAMES[at]) else {
                note(ui, "It shows wherever no other layer does.");
                return Ok(());
            };
            note(ui, "Where nothing is painted, it shows within these. Heights count from the water level.");
            self.fields.show_range(ui, terrain, slopes, ["From slope", "To slope"], "°", Rule::ANYWHERE.slopes)?;
            self.fields.show_range(ui, terrain, heights, ["From height", "To height"], "m", Rule::ANYWHERE.heights)
        })
    }

    /// Takes up the scatter brush, set for trees rather than for small props.
    fn plant_by_hand(&self, editor: Editor<'_>) -> Result {
        self.terrains.deselect(editor)?;
        let sparse =
            [("radius", 12.0), ("density", 0.04), ("spacing", 3.0)].map(|(name, number)| (name, number.into()));
        editor.run_command(BY_HAND, &[&sparse[..], &[("assets", Value::list(self.plants.clone()))]].concat())
    }

    fn plant(&mut self, ui: &mut Ui<'_>, terrain: Object<'_>) -> Result {
        let editor = ui.editor();
        let mut offered: Vec<Text> = PLANTS.iter().map(|plant| plant[0].into()).collect();
        let chosen: Vec<Text> = editor
            .setting(settings::CHOSEN_ASSETS)
            .as_ref()
            .and_then(maquette_sdk::model::Argument::read)
            .unwrap_or_default();
        for other in self.plants.iter().chain(chosen.iter().filter(|one| planting::is_prop(editor, one))) {
            offered.extend((!offered.contains(other)).then(|| other.clone()));
        }
        let before = self.plants.clone();
        for (at, one) in offered.iter().enumerate() {
            let (label, is_on) = (PLANTS.get(at).map_or(asset::stem(one), |plant| plant[1]), before.contains(one));
            if ui.item(Widget::new(label).id(one).icon(if is_on { "check-square" } else { "square" })).clicked() {
                self.plants.retain(|other| other != one);
                self.plants.extend((!is_on).then(|| one.clone()));
            }
        }
        note(ui, "Choose a model or prefab in Resources to list it here.");
        let (assets, is_empty) = (("assets", Value::list(self.plants.clone())), self.plants.is_empty());
        let brush =
            Widget::new("Scatter by hand").icon("spray-bottle").disabled(is_empty || !editor.has_command(BY_HAND));
        let is_in_hand = editor.active_tool().is_some_and(|tool| tool == BY_HAND);
        if ui.button(brush.selected(is_in_hand)).clicked() {
            self.plant_by_hand(editor)?;
        } else if is_in_hand && !is_empty && before != self.plants {
            editor.run_command(BY_HAND, std::slice::from_ref(&assets))?;
        }
        ui.section("Everywhere", |ui| {
            self.planter.show_fields(ui, &planting::NAMES)?;
            if !ui.button(Widget::new("Scatter").icon("tree-evergreen").disabled(is_empty)).clicked() {
                return Ok(());
            }
            let options = planting::NAMES.map(|name| (name, self.planter.get::<f64>(name).into()));
            editor.run_command(planting::COMMAND, &[&[("id", terrain.id().into()), assets], &options[..]].concat())
        })
    }
}
