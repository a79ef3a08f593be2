//! What is built in the garden. Each part stands on its own origin.

use crate::palette::*;
use crate::piece::{Piece, ball, block, drum, glow, group, shape};

pub fn temple(at: [f64; 3]) -> Piece {
    const FLOOR: f64 = 0.6;
    const EAVES: f64 = FLOOR + 2.3;
    let steps = [(OCHRE, 5.0), (SAND, 4.4), (IVORY, 3.8)].into_iter().zip(0..).map(|((colour, width), step)| {
        drum(&format!("Step {}", step + 1), colour, [0.0, 0.2 * f64::from(step), 0.0], width, 0.2)
    });
    let columns = (0..8).map(|index| {
        let angle = 22.5 + 45.0 * f64::from(index);
        let (x, z) = angle.to_radians().sin_cos();
        let parts = [
            drum("Base", SAND, [0.0; 3], 0.42, 0.14),
            drum("Shaft", IVORY, [0.0, 0.14, 0.0], 0.27, 2.02),
            block("Capital", SAND, [0.0, 2.16, 0.0], [0.42, 0.14, 0.42]),
        ];
        group(&format!("Column {}", index + 1), [x * 1.5, 0.0, z * 1.5], parts).turned(angle, 0.0, 0.0)
    });
    let roof = [
        drum("Frieze", IVORY, [0.0; 3], 3.45, 0.3),
        drum("Cornice", TERRACOTTA, [0.0, 0.3, 0.0], 3.8, 0.1),
        drum("Attic", IVORY, [0.0, 0.4, 0.0], 3.0, 0.2),
        shape("sphere", "Dome", VERDIGRIS, [0.0, 0.85, 0.0], [2.8, 1.9, 2.8]),
        drum("Collar", VERDIGRIS, [0.0, 0.6, 0.0], 2.8, 0.25),
        ball("Finial", GOLD, [0.0, 1.88, 0.0], 0.28),
        shape("cone", "Spire", GOLD, [0.0, 2.22, 0.0], [0.12, 0.5, 0.12]),
    ];
    let altar = [
        drum("Pedestal", TERRACOTTA, [0.0; 3], 0.5, 0.55),
        shape("torus", "Rim", GOLD, [0.0, 0.58, 0.0], [0.75, 0.5, 0.75]),
    ];
    let parts = [
        group("Steps", [0.0; 3], steps),
        group("Columns", [0.0, FLOOR, 0.0], columns),
        group("Roof", [0.0, EAVES, 0.0], roof),
        group("Altar", [0.0, FLOOR, 0.0], altar.into_iter().chain(glow(LAMPLIGHT, [0.0, 0.95, 0.0], 0.5, 1.6, 4.5))),
    ];
    group("Temple", at, parts)
}

/// A round arch between two low walls, which run along X.
pub fn gate(at: [f64; 3]) -> Piece {
    const SPRING: f64 = 1.6;
    const RADIUS: f64 = 0.95;
    let stones = (0..9).map(|index| {
        let angle = 10.0 + 20.0 * f64::from(index);
        let (y, x) = angle.to_radians().sin_cos();
        let centre = [x * RADIUS, y * RADIUS, 0.0];
        // Neighbours overlap, so they differ in depth to keep their faces apart.
        let stone = match index {
            4 => shape("cube", "Keystone", TERRACOTTA, centre, [0.58, 0.4, 0.64]),
            _ if index % 2 == 0 => shape("cube", "Stone", IVORY, centre, [0.42, 0.4, 0.54]),
            _ => shape("cube", "Stone", SAND, centre, [0.4, 0.41, 0.48]),
        };
        stone.turned(0.0, 0.0, angle)
    });
    let side = |name, sign: f64| {
        let parts = [
            block("Pier", SAND, [0.0; 3], [0.46, SPRING - 0.12, 0.52]),
            block("Impost", IVORY, [0.0, SPRING - 0.12, 0.0], [0.6, 0.14, 0.66]),
            block("Wall", OCHRE, [sign * 0.75, 0.0, 0.0], [1.1, 0.85, 0.32]),
            block("Coping", TERRACOTTA, [sign * 0.77, 0.85, 0.0], [1.14, 0.09, 0.44]),
        ];
        group(name, [sign * RADIUS, 0.0, 0.0], parts)
    };
    group("Gate", at, [side("Left side", -1.0), side("Right side", 1.0), group("Arch", [0.0, SPRING, 0.0], stones)])
}

pub fn pool(at: [f64; 3]) -> Piece {
    let parts = [
        drum("Apron", SAND, [0.0; 3], 4.3, 0.06),
        drum("Basin", IVORY, [0.0, 0.06, 0.0], 3.3, 0.2),
        drum("Water", WATER, [0.0, 0.07, 0.0], 2.85, 0.2),
        drum("Stem", IVORY, [0.0, 0.26, 0.0], 0.26, 0.55),
        shape("cone", "Bowl", IVORY, [0.0, 0.8, 0.0], [1.1, 0.3, 1.1]).turned(0.0, 180.0, 0.0),
        drum("Bowl water", WATER, [0.0, 0.94, 0.0], 0.92, 0.02),
        ball("Spout", GOLD, [0.0, 1.05, 0.0], 0.22),
        drum("Lily pad", LIME, [0.75, 0.27, 0.6], 0.42, 0.015),
        drum("Lily pad", LEAF, [0.35, 0.27, 0.95], 0.3, 0.015),
        drum("Lily pad", LIME, [-0.9, 0.27, 0.3], 0.34, 0.015),
        shape("sphere", "Lily", BLOSSOM, [0.75, 0.32, 0.6], [0.17, 0.12, 0.17]),
    ];
    group("Fountain", at, parts)
}

pub fn lamp(name: &str, at: [f64; 3]) -> Piece {
    let parts = [
        block("Foot", IVORY, [0.0; 3], [0.32, 0.28, 0.32]),
        drum("Post", SLATE, [0.0, 0.28, 0.0], 0.08, 1.0),
        shape("cone", "Cap", SLATE, [0.0, 1.63, 0.0], [0.42, 0.18, 0.42]),
    ];
    group(name, at, parts.into_iter().chain(glow(LAMPLIGHT, [0.0, 1.42, 0.0], 0.32, 2.0, 4.0)))
}

pub fn bench(at: [f64; 3]) -> Piece {
    let leg = |x| block("Leg", IVORY, [x, 0.0, 0.0], [0.16, 0.32, 0.38]);
    group("Bench", at, [block("Seat", TERRACOTTA, [0.0, 0.32, 0.0], [1.4, 0.09, 0.46]), leg(-0.5), leg(0.5)])
}
