//! What the character looks like: the sprite inside it, or else a stand-in.

use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::visual::{Flat, Lines, ModelVisual};
use maquette_sdk::prelude::*;
use maquette_tiles::schema;

use crate::body::Body;
use crate::parts::{COLOUR, is_of};

/// The stand-in, a pixel a character: outline, body, shade and eye.
const STAND_IN: [&str; 14] = [
    "...####...",
    "..#oooo#..",
    ".#oooooo#.",
    ".#o*oo*o#.",
    ".#o*oo*o#.",
    ".#oooooo#.",
    "..#oooo#..",
    ".#-####-#.",
    "#o#oooo#o#",
    "#o#oooo#o#",
    ".##----##.",
    "..#-##-#..",
    "..#-##-#..",
    "..##..##..",
];

fn sprite_in(character: Object<'_>) -> Option<Object<'_>> {
    let editor = character.editor();
    editor
        .descendants(Some(character.id()))
        .into_iter()
        .map(|id| editor.object(id))
        .find(|one| is_of(*one, &[schema::SPRITE]))
}

/// The box that collides, and a figure if it has no sprite.
pub fn stand_in(character: Object<'_>, draw: Draw<'_>) {
    let size = character.get("size").unwrap_or(DVec2::ONE);
    let area = Body { feet: DVec2::ZERO, size }.area();
    let corners = [area.least, area.least.with_x(area.most.x), area.most, area.most.with_x(area.least.x)];
    let segments = (0..4).map(|at| [corners[at], corners[(at + 1) % 4]].map(|point| point.extend(0.0))).collect();
    draw.lines(&Lines { segments, colour: COLOUR, when_selected: true });
    if character.info().is_some_and(|info| info.child_count > 0) {
        return;
    }
    let (pixel, mut mesh) = (size.y.max(size.x * 1.45) as f32 / STAND_IN.len() as f32, Mesh::default());
    for (y, row) in (0_u8..).zip(STAND_IN.iter().rev()) {
        for (x, letter) in (0_u8..).zip(row.chars()).filter(|(_, letter)| *letter != '.') {
            let colour = match letter {
                'o' => COLOUR,
                '-' => Colour::hex(0x4c9a48),
                _ => Colour::hex(0x1c2530),
            };
            let first = mesh.positions.len() as u32;
            let corner =
                |[across, up]: [f32; 2]| [(f32::from(x) - 5.0 + across) * pixel, (f32::from(y) + up) * pixel, 0.0];
            mesh.positions.extend([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner));
            mesh.colours.extend([colour.to_linear(); 4]);
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        }
    }
    draw.triangles(&mesh, &ModelVisual { flat: Some(Flat::default()), ..ModelVisual::new("") });
}

/// Chooses the tile of the character's sprite, by the classes of its tileset's tiles.
pub struct Figure {
    sprite: Id,
    tiles: Value,
}

impl Figure {
    pub fn of(character: Object<'_>) -> Result<Option<Self>> {
        let Some(sprite) = sprite_in(character) else { return Ok(None) };
        let tiles = sprite.get("tileset").map(|tileset| character.editor().ask(tileset, "classes", &[])).transpose()?;
        Ok(Some(Self { sprite: sprite.id(), tiles: tiles.flatten().unwrap_or(Kind::Map.blank()) }))
    }

    /// Shows the first of `actions` that there is a tile for. Art that has no tile for the left faces right.
    pub fn show(&self, editor: Editor<'_>, actions: &[&str], facing: DVec2) -> Result {
        let (way, is_left) = match facing {
            _ if facing.x < 0.0 => ("left", true),
            _ if facing.x > 0.0 => ("right", false),
            _ => (if facing.y > 0.0 { "up" } else { "down" }, false),
        };
        let choices = actions.iter().flat_map(|action| {
            let mirrored = is_left.then(|| (format!("{action}_right"), true));
            [(format!("{action}_{way}"), false)].into_iter().chain(mirrored).chain([((*action).into(), is_left)])
        });
        let chosen = { choices }.find_map(|(class, flip)| Some((self.tiles.entry(&class)?, flip)));
        let flip = Value::Bool(chosen.map_or(is_left, |(_, flip)| flip));
        for (name, value) in chosen.map(|(tile, _)| ("tile", tile)).into_iter().chain([("flip_x", &flip)]) {
            if editor.object(self.sprite).value(name).is_some_and(|old| old != *value) {
                editor.write_in_play(self.sprite, name, value.clone(), Space::Local)?;
            }
        }
        Ok(())
    }
}
