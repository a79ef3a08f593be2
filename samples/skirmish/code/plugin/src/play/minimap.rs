//! The minimap: an image of the ground, the fog and everyone, with the camera's outline over it.

use maquette_sdk::fingerprint;
use maquette_sdk::model::visual::Pixels;
use maquette_sdk::play::HudItem;
use maquette_sdk::prelude::*;
use skirmish_rules::{Footprint, Grid, Map};

use super::Game;
use super::hud::item;
use super::panels::Area;
use crate::look;

/// The colour of each cell's ground.
pub struct Minimap(Vec<DVec3>);

fn rgb(colour: Colour) -> DVec3 {
    DVec3::from_slice(&colour.0)
}

impl Minimap {
    /// Slopes that face north-west are lighter. It leaves out buildings, which would show through the fog.
    pub fn new(map: &Map) -> Self {
        let grid = Grid::new(map);
        let colour = |cell| {
            let at = grid.centre(cell);
            let light = 1.0 + (grid.height(at + 0.5) - grid.height(at - 0.5)).clamp(-0.8, 0.8) * 0.45;
            match (grid.is_flooded(at), grid.is_open(cell, 1)) {
                (true, _) => rgb(Colour::hex(0x3f7fa0)),
                (_, true) => rgb(Colour::hex(0x7ba050)) * light,
                _ => rgb(Colour::hex(0x77756a)) * light,
            }
        };
        Self(grid.cells().map(colour).collect())
    }
}

/// The point of the map that is shown at a point of the screen.
pub fn to_map(grid: &Grid, area: Area, point: DVec2) -> DVec2 {
    grid.clamp(grid.corner + (point - area.least) / area.size * f64::from(grid.size))
}

pub fn draw(game: &Game, editor: Editor<'_>, area: Area, screen: DVec2) -> Result {
    let (grid, version) = (&game.battle.grid, (game.scene.serial, game.battle.tick / 3, &game.hand.selection));
    let image = editor.make_image(fingerprint("minimap"), fingerprint(version), || pixels(game));
    let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| {
        let seen = game.camera.on_level(editor, grid, corner * screen)?;
        Some(((seen - grid.corner) / f64::from(grid.size) * area.size).extend(0.0))
    });
    let lines = (0..4).filter_map(|at| Some([corners[at]?, corners[(at + 1) % 4]?])).collect();
    editor.show_in_hud(&HudItem { image, lines, ink: Colour::WHITE, ..item(area, Colour::WHITE) })
}

/// Two pixels to a cell each way, so that dots stay crisp.
fn pixels(game: &Game) -> Pixels {
    let (battle, grid) = (&game.battle, &game.battle.grid);
    let shaded = game.minimap.0.iter().zip(&game.scene.shade);
    let mut cells: Vec<_> = shaded.map(|(ground, shade)| *ground * f64::from(1.0 - shade)).collect();
    let is_marked = |&one: &_| game.shows(one) && (battle[one].is_alive() || !game.sees(one));
    let everyone = battle.handles().filter(is_marked).map(|one| (one, look::team_colour(battle[one].team)));
    for (one, colour) in everyone.chain(game.hand.selection.iter().map(|&one| (one, look::SELECTED))) {
        let dot: Footprint = battle[one].footprint.unwrap_or_else(|| grid.footprint(battle[one].position, 2));
        dot.cells().filter_map(|cell| grid.index(cell)).for_each(|at| cells[at] = rgb(colour));
    }
    let (size, side) = (grid.size as usize, grid.size as usize * 2);
    let pixel =
        |at: usize| cells[at / side / 2 * size + at % side / 2].extend(1.0).to_array().map(|c| (c * 255.0) as u8);
    Pixels { width: side as u32, height: side as u32, rgba: (0..side * side).flat_map(pixel).collect() }
}
