//! Where everything goes in the temple garden.

use maquette_sdk::prelude::*;

use crate::architecture::{bench, gate, lamp, pool, temple};
use crate::palette::*;
use crate::piece::{Piece, block, group};
use crate::planting::{cypress, flower_bed, shrub, tree};

/// The height of the lawn, which is one step of the default grid above the floor.
const GROUND: f64 = 0.5;

pub fn pieces() -> Vec<Piece> {
    vec![
        Piece::new("core.camera", "Camera", [8.75, 7.75, 12.5]).turned(34.0, -27.0, 0.0).with("field_of_view", 48.0),
        Piece::new("core.light", "Sun", [-4.0, 5.5, 4.0])
            .turned(-28.0, -36.0, 0.0)
            .with("kind", "directional")
            .with("colour", SUNLIGHT)
            .with("intensity", 1.1),
        Piece::new("core.light", "Sky", [6.0, 5.0, -2.0])
            .turned(85.0, -30.0, 0.0)
            .with("kind", "directional")
            .with("colour", SKYLIGHT)
            .with("intensity", 0.3)
            .with("shadows", false),
        ground(),
        temple([-2.5, GROUND, -2.5]),
        gate([3.0, GROUND, -4.0]),
        pool([3.0, GROUND, 2.5]),
        group(
            "Furniture",
            [0.0, GROUND, 0.0],
            [
                lamp("Left lamp", [-3.75, 0.0, 1.0]),
                lamp("Right lamp", [4.5, 0.0, -1.0]),
                bench([-0.5, 0.0, 4.25]).turned(90.0, 0.0, 0.0),
            ],
        ),
        trees(),
        shrubs(),
        Piece::new("core.volume", "Gate trigger", [3.0, GROUND + 0.8, -4.0]).with("size", DVec3::new(1.3, 1.5, 1.0)),
    ]
}

fn ground() -> Piece {
    let slab = |x, z, size: [f64; 2]| block("Slab", SAND, [x, 0.0, z], [size[0], 0.05, size[1]]);
    let to_temple = (0..7).map(|step| slab(-2.5, 5.5 - 0.85 * f64::from(step), [1.5, 0.72]));
    let to_gate = (0..7).map(|step| slab(3.0, -5.3 + 0.85 * f64::from(step), [1.2, 0.72]));
    let to_fountain = (0..3).map(|step| slab(-1.25 + 0.8 * f64::from(step), 2.5, [0.66, 1.0]));
    let parts = [
        block("Plinth", PLINTH, [0.0; 3], [12.5, 0.15, 12.5]),
        block("Earth", EARTH, [0.0, 0.15, 0.0], [11.9, 0.25, 11.9]),
        block("Lawn", LAWN, [0.0, 0.4, 0.0], [12.0, 0.1, 12.0]),
        group("Paths", [0.0, GROUND, 0.0], to_temple.chain(to_gate).chain(to_fountain)),
    ];
    group("Ground", [0.0; 3], parts)
}

fn trees() -> Piece {
    let trees = [
        tree("Cherry", -4.6, 3.6, [BLOSSOM, ROSE]).scaled(1.1),
        cypress(-5.3, -0.5, 2.7),
        cypress(-5.3, -1.7, 3.6),
        cypress(0.0, -5.2, 3.8),
        cypress(1.0, -5.2, 2.9),
        tree("Lime", 5.0, -5.0, [LIME, LEAF]).turned(40.0, 0.0, 0.0).scaled(0.9),
    ];
    group("Trees", [0.0, GROUND, 0.0], trees)
}

fn shrubs() -> Piece {
    let shrubs = [
        (-5.2, 5.2, 0.8, LEAF),
        (-4.5, 5.35, 0.55, LIME),
        (-5.3, 1.2, 0.7, LEAF),
        (0.9, -3.2, 0.8, LEAF),
        (1.5, -3.3, 0.5, ROSE),
        (5.2, -3.2, 0.75, LEAF),
        (4.6, -3.3, 0.45, BLOSSOM),
        (5.25, 5.2, 0.8, LEAF),
        (4.6, 5.35, 0.5, LIME),
        (5.4, 4.55, 0.42, ROSE),
    ];
    let shrubs = shrubs.map(|(x, z, width, colour)| shrub(x, z, width, colour));
    let beds = [flower_bed([0.75, 0.0, -0.25]), flower_bed([1.0, 0.0, 5.0]).turned(70.0, 0.0, 0.0).scaled(0.8)];
    group("Shrubs and flowers", [0.0, GROUND, 0.0], beds.into_iter().chain(shrubs))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(pieces: &[Piece], wanted: &dyn Fn(&Piece) -> bool) -> usize {
        pieces.iter().map(|piece| usize::from(wanted(piece)) + count(&piece.children, wanted)).sum()
    }

    #[test]
    fn the_garden_is_small_and_shows_every_core_type() {
        let garden = pieces();
        let all = count(&garden, &|_| true);
        assert!((100..=200).contains(&all), "{all} objects");
        let of_type = |id| count(&garden, &|piece| piece.type_id == id);
        assert_eq!(["core.camera", "core.light", "core.volume"].map(of_type), [1, 5, 1]);
    }
}
