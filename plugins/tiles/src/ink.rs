//! What a cell of a tile, obstruction or zone layer looks like.

use maquette_sdk::fingerprint;
use maquette_sdk::model::glam::{DAffine2, IVec2};
use maquette_sdk::prelude::*;
use maquette_tiles::{Cell, Grid, Obstruction, Shape, Source, Zone, schema};
use maquette_tiling::{Look, Scene};

use crate::batch::{Quad, Shade};
use crate::palette::Palette;

const SOLID: Colour = Colour::hex(0xff4040).with_alpha(0.45);
const ONE_WAY: Colour = Colour::hex(0xffc233).with_alpha(0.7);

#[derive(Debug)]
enum Role {
    Tiles {
        show_collision: bool,
    },
    Obstructions,
    /// Each named zone's number and shade.
    Zones(Vec<(u32, Colour)>),
}

pub struct Ink<'a> {
    pub editor: Editor<'a>,
    pub grid: Grid,
    pub palette: Palette,
    role: Role,
}

/// One cell, in pixels from its corner.
#[derive(Default)]
pub struct Mark {
    pub quad: Option<Quad>,
    pub shades: Vec<Shade>,
}

impl<'a> Ink<'a> {
    pub fn of(layer: Object<'a>, look: &Look) -> Self {
        let (editor, scene) = (layer.editor(), Scene(layer.editor()));
        let role = match scene.type_of(layer.id()).as_deref() {
            Some(schema::OBSTRUCTIONS) => Role::Obstructions,
            Some(schema::ZONES) => {
                let zones = editor.children(Some(layer.id())).into_iter().map(|id| scene.stored::<Zone>(id));
                Role::Zones(zones.map(|zone| (zone.number, zone.shade())).collect())
            }
            _ => Role::Tiles {
                show_collision: look.map.and_then(|map| editor.object(map).get("show_collision")) == Some(true),
            },
        };
        Self { editor, grid: look.grid, palette: Palette::of(editor, look.map), role }
    }

    /// Whether the game draws it too.
    pub fn is_tiles(&self) -> bool {
        matches!(self.role, Role::Tiles { .. })
    }

    /// Differs whenever a cell would look different, time apart.
    pub fn version(&self) -> u64 {
        fingerprint((format!("{:?} {:?}", self.grid, self.role), self.palette.version))
    }

    pub fn mark(&self, cell: Cell, time: f64) -> Mark {
        let shades = match &self.role {
            Role::Tiles { show_collision } => {
                let shades = if *show_collision { self.collision(cell) } else { Vec::new() };
                return Mark { quad: Some(self.quad(cell, time)), shades };
            }
            Role::Obstructions => match Obstruction::of(cell) {
                Some(Obstruction::OneWay) => vec![Shade::area(Obstruction::OneWay.outline(&self.grid, cell), ONE_WAY)],
                Some(other) => vec![Shade::area(other.outline(&self.grid, cell), SOLID)],
                None => self.collision(cell),
            },
            Role::Zones(own) => {
                let (number, corner) = (cell.tile().0, self.grid.corner(IVec2::ZERO));
                let usual = || Zone { number, ..Zone::default() }.shade();
                let colour = own.iter().find(|zone| zone.0 == number).map_or_else(usual, |zone| zone.1);
                let outline = self.grid.outline(IVec2::ZERO).into_iter().map(|point| point - corner);
                vec![Shade::area(outline.collect(), colour.with_alpha(colour.0[3] * 0.4))]
            }
        };
        Mark { quad: None, shades }
    }

    fn quad(&self, cell: Cell, time: f64) -> Quad {
        let Some(tileset) = self.palette.tileset(cell) else {
            return Quad::placeholder(self.editor, self.grid.cell_size(), DAffine2::IDENTITY);
        };
        let shown = Cell::new(cell.slot(), tileset.shown(cell.tile(), time)).with_flags(cell.flags());
        Quad::tile(self.editor, tileset, shown.tile(), tileset.cell_from_tile(&self.grid, shown))
    }

    fn collision(&self, cell: Cell) -> Vec<Shade> {
        let Some(tileset) = self.palette.tileset(cell) else { return Vec::new() };
        let place = tileset.cell_from_tile(&self.grid, cell);
        let shade = |shape: &maquette_tiles::Object| {
            let outline: Vec<DVec2> = shape.placed_outline().into_iter().map(|at| place.transform_point2(at)).collect();
            if let Shape::Polyline(_) = shape.shape {
                Shade::band(&outline, 1.0, SOLID)
            } else {
                Shade::area(outline, SOLID)
            }
        };
        tileset.tiles.get(&cell.tile()).into_iter().flat_map(|tile| &tile.collision).map(shade).collect()
    }
}
