//! The battlefield: the one object that makes a scene a map. It shows where units can walk, and in play draws the game.

use std::rc::Rc;

use maquette_sdk::fingerprint;
use maquette_sdk::model::visual::{Lines, ModelVisual, Overlay, Pixels};
use maquette_sdk::prelude::*;
use skirmish_rules::map::SIZES;
use skirmish_rules::{Battle, Grid};

use super::{MENU, pieces};
use crate::library::Library;
use crate::look::{self, raised};
use crate::play::Playing;
use crate::reading::{self, FIELD, SURVEY};

const WALKABLE: &str = "editor_show_walkable";
const GRASS: Colour = Colour::hex(0x6c9448);

pub fn register(plugin: &mut Plugin, library: &Library, playing: &Playing) {
    let (library, playing, measured) = (library.clone(), playing.clone(), playing.clone());
    let sizes = *SIZES.start() as f64..=*SIZES.end() as f64;
    plugin
        .object_type(FIELD)
        .label("Battlefield")
        .icon("map-trifold")
        .colour(GRASS)
        .property(Property::object("ground").help("A terrain, on which it is centred. With none it is a level plain"))
        .property(Property::int("size", 64).range(sizes).unit("m"))
        .property(Property::int("seed", 1).help("For the computer's choices. A run's own seed is added to it"))
        .property(Property::choice("ends", &["with one team left", "by logic"]))
        .property(Property::bool(WALKABLE, false).help("Green: any unit. Amber: only small ones. Red: none"))
        .property(Property::text("outcome", "").hidden())
        .property(Property::text("winner", "").hidden())
        .property(Property::bool(pieces::PLAYED, false).hidden())
        .property(Property::new(SURVEY, Kind::Map.blank()).computed().hidden())
        .on_get(|field, _| reading::survey(field).inspect_err(|error| field.editor().log(Level::Error, error)).ok())
        .visuals(move |field, draw| {
            let side = field.get::<i64>("size").unwrap_or_default() as f64;
            if field.get::<Id>("ground").is_none() {
                let slab =
                    DAffine3::from_translation(DVec3::Y * -0.5) * DAffine3::from_scale(DVec3::new(side, 1.0, side));
                draw.model(&ModelVisual { object_from_model: slab, tint: GRASS, ..ModelVisual::new("builtin:cube") });
            }
            if field.get(WALKABLE) == Some(true) && field.get(pieces::PLAYED) == Some(false) {
                // The checks say why a scene cannot be set out.
                _ = show_walkable(field, draw, &library);
            }
        })
        .bounds(move |field| measured.bounds().filter(|_| field.get(pieces::PLAYED) == Some(true)))
        .scenery(move |field, scenery| {
            if field.get(pieces::PLAYED) == Some(true) {
                playing.draw(field.editor(), scenery);
            }
        });
    plugin
        .command("skirmish.show_walkable", "Show where units can walk", |editor, _| {
            let fields = reading::all(editor, FIELD);
            let first = fields.first().ok_or_else(|| Error::new("this scene has no battlefield"))?;
            editor.set(&fields, WALKABLE, editor.object(*first).get(WALKABLE) != Some(true), Space::Local)
        })
        .menu(MENU)
        .toolbar()
        .icon("footprints")
        .help("Green: any unit can walk there. Amber: only small ones. Red: none");
}

/// It reads every piece, so the editor asks again whenever one moves.
fn show_walkable(field: Object<'_>, draw: Draw<'_>, library: &Library) -> Result {
    let editor = field.editor();
    let Some(reading) = reading::read_scene(editor)? else { return Ok(()) };
    let grid = Battle::new(&reading.map, Rc::clone(&library.data(editor)?.rules)).map_err(Error::new)?.grid;
    let colour = |cell| match (grid.is_open(cell, Grid::room_for(1.0)), grid.is_open(cell, Grid::room_for(0.5))) {
        (true, _) => [60, 230, 110, 70],
        (_, true) => [255, 190, 40, 120],
        _ => [255, 40, 40, 140],
    };
    let (rgba, side): (Vec<u8>, _) = (grid.cells().flat_map(colour).collect(), grid.size as u32);
    let image =
        editor.make_image(fingerprint(WALKABLE), fingerprint(&rgba), || Pixels { width: side, height: side, rgba });
    let least = grid.corner - look::flat(field.pose(Space::World).position);
    draw.overlay(&Overlay { smooth: false, guide: true, ..Overlay::new(image, least, least + f64::from(side)) });
    let corners =
        [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| raised(least + corner * f64::from(side), 0.0));
    let segments = (0..4).map(|at| [corners[at], corners[(at + 1) % 4]]).collect();
    draw.lines(&Lines { when_selected: true, ..Lines::new(segments, look::GOOD) });
    Ok(())
}
