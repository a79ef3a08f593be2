//! The first scene of a 3D project.

use maquette_sdk::model::visual::Mapping;
use maquette_sdk::prelude::*;

use crate::palette::{SUNLIGHT, TERRACOTTA};
use crate::piece::{Piece, block};

/// Other plugins' things, which are used if those are loaded.
const PLAYER: &str = "physics.player";
const GRID: &str = "builtin:grid";
const GROUND: Colour = Colour::hex(0xb4bfcc);
/// Of the ground, in metres.
const WIDTH: f64 = 40.0;

pub fn pieces(editor: Editor<'_>) -> Vec<Piece> {
    let mut ground = block("Ground", GROUND, [0.0, -0.2, 0.0], [WIDTH, 0.2, WIDTH]);
    if editor.builtin_assets().iter().any(|asset| asset == GRID) {
        ground = ground.with("material", Value::asset(GRID)).with(Mapping::SCALE, DVec2::splat(WIDTH));
    }
    let mut pieces = vec![
        Piece::new("core.camera", "Camera", [7.0, 4.5, 11.0]).turned(32.0, -17.0, 0.0),
        Piece::new("core.light", "Sun", [-4.0, 4.0, 0.0])
            .turned(-35.0, -45.0, 0.0)
            .with("kind", "directional")
            .with("colour", SUNLIGHT)
            .with("intensity", 0.9),
        Piece::new("core.environment", "Sky", [-2.5, 4.0, -2.0]).with("visibility", 250.0),
        ground,
        block("Crate", TERRACOTTA, [0.0; 3], [1.0; 3]),
    ];
    if editor.types().iter().any(|one| one.type_id == PLAYER) {
        pieces.push(Piece::new(PLAYER, "Player start", [0.0, 0.0, 4.0]));
    }
    pieces
}
