//! What grows in the garden. Each plant stands on its own origin.

use maquette_sdk::prelude::Colour;

use crate::palette::*;
use crate::piece::{Piece, ball, drum, group, shape};

pub fn cypress(x: f64, z: f64, height: f64) -> Piece {
    let parts = [
        drum("Trunk", BARK, [0.0; 3], 0.16, 0.5),
        shape("sphere", "Foliage", CYPRESS, [0.0, 0.3 + height / 2.0, 0.0], [0.3 * height, height, 0.3 * height]),
    ];
    group("Cypress", [x, 0.0, z], parts)
}

pub fn tree(name: &str, x: f64, z: f64, [light, dark]: [Colour; 2]) -> Piece {
    let parts = [
        drum("Trunk", BARK, [0.0; 3], 0.22, 1.5),
        ball("Crown", light, [0.0, 2.05, 0.0], 1.6),
        ball("Bough", dark, [0.62, 1.6, 0.25], 1.05),
        ball("Bough", dark, [-0.55, 1.7, 0.35], 0.95),
        ball("Bough", light, [0.0, 1.6, -0.6], 1.0),
    ];
    group(name, [x, 0.0, z], parts)
}

pub fn shrub(x: f64, z: f64, width: f64, colour: Colour) -> Piece {
    shape("sphere", "Shrub", colour, [x, width * 0.28, z], [width, width * 0.85, width])
}

pub fn flower_bed(at: [f64; 3]) -> Piece {
    let flowers = (0..7).map(|index| {
        // The golden angle spreads them evenly with no rows.
        let (x, z) = (137.5 * f64::from(index)).to_radians().sin_cos();
        let radius = 0.17 * (f64::from(index) + 0.3).sqrt();
        let centre = [x * radius, 0.48 - 0.7 * radius * radius, z * radius];
        ball("Flower", [GOLD, BLOSSOM, IVORY][index as usize % 3], centre, 0.17)
    });
    let bed = [
        drum("Kerb", TERRACOTTA, [0.0; 3], 1.3, 0.16),
        shape("sphere", "Leaves", LEAF, [0.0, 0.16, 0.0], [1.15, 0.6, 1.15]),
    ];
    group("Flower bed", at, bed.into_iter().chain(flowers))
}
