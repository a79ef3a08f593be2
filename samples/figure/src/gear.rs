//! Things for the character to hold and wear, each made about the origin of its bone.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec3};

use crate::outfit::{CLOTH, GOLD, LEATHER, STEEL};
use crate::posture::HIPS;
use crate::solid::Paint::{self, Plain};
use crate::solid::{Solid, ring};

const WOOD: Paint = Plain(0x966b40);

/// Something to put on a bone: a shield or a bow on `hand.L`, a pauldron on `shoulder.R`, and the rest on `hand.R`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Gear {
    Sword,
    Shield,
    Axe,
    Bow,
    Staff,
    Pauldron,
}

impl Gear {
    /// Each of them.
    pub const ALL: [Self; 6] = [Self::Sword, Self::Shield, Self::Axe, Self::Bow, Self::Staff, Self::Pauldron];

    /// The stem of its file.
    pub fn name(self) -> &'static str {
        ["sword", "shield", "axe", "bow", "staff", "pauldron"][self as usize]
    }

    pub(crate) fn solid(self) -> Solid {
        // What is gripped is made upright, and then laid forwards through a hanging fist.
        let place = match self {
            Self::Shield => {
                Affine3A::from_translation(Vec3::new(-0.06, 0.08, 0.0)) * Affine3A::from_rotation_z(FRAC_PI_2)
            }
            Self::Pauldron => Affine3A::from_rotation_z(-0.35),
            _ => Affine3A::from_rotation_x(-FRAC_PI_2),
        };
        let mut solid = Solid { place, ..Solid::default() };
        // Each ring is its height, half its width, half its depth, and how far back it is.
        let mut loft = |paint, sides, rings: &[[f32; 4]]| {
            let rings: Vec<_> =
                rings.iter().map(|&[y, width, depth, z]| ring([0.0, y, z], width, depth, HIPS)).collect();
            solid.loft(paint, sides, &rings);
        };
        match self {
            Self::Sword => {
                loft(LEATHER, 4, &[[-0.11, 0.018, 0.018, 0.0], [0.08, 0.018, 0.018, 0.0]]);
                loft(GOLD, 4, &[[0.07, 0.024, 0.1, 0.0], [0.11, 0.02, 0.13, 0.0]]);
                loft(STEEL, 6, &[[0.11, 0.012, 0.042, 0.0], [0.72, 0.012, 0.048, 0.0], [0.86, 0.0, 0.0, 0.0]]);
            }
            Self::Shield => {
                loft(STEEL, 8, &[[0.0, 0.27, 0.27, 0.0], [0.03, 0.27, 0.27, 0.0]]);
                loft(CLOTH, 8, &[[0.03, 0.235, 0.235, 0.0], [0.07, 0.07, 0.07, 0.0]]);
                loft(GOLD, 8, &[[0.07, 0.07, 0.07, 0.0], [0.12, 0.0, 0.0, 0.0]]);
            }
            Self::Axe => {
                loft(WOOD, 4, &[[-0.14, 0.02, 0.022, 0.0], [0.62, 0.018, 0.02, 0.0]]);
                loft(
                    STEEL,
                    4,
                    &[
                        [0.4, 0.003, 0.012, -0.18],
                        [0.48, 0.024, 0.12, -0.08],
                        [0.57, 0.024, 0.12, -0.08],
                        [0.65, 0.003, 0.012, -0.18],
                    ],
                );
            }
            Self::Bow => {
                let limb = [[-0.6, 0.008, 0.008, 0.17], [-0.32, 0.016, 0.018, 0.03], [0.0, 0.02, 0.026, -0.01]];
                let upper = |[y, width, depth, z]: [f32; 4]| [-y, width, depth, z];
                loft(WOOD, 4, &[limb[0], limb[1], limb[2], upper(limb[1]), upper(limb[0])]);
                loft(Plain(0xeeeeea), 3, &[[-0.6, 0.003, 0.003, 0.17], [0.6, 0.003, 0.003, 0.17]]);
            }
            Self::Staff => {
                loft(WOOD, 5, &[[-0.55, 0.014, 0.014, 0.0], [0.72, 0.02, 0.02, 0.0], [0.8, 0.045, 0.045, 0.0]]);
                loft(Plain(0x7fe8ff), 4, &[[0.78, 0.0, 0.0, 0.0], [0.9, 0.055, 0.055, 0.0], [1.04, 0.0, 0.0, 0.0]]);
            }
            Self::Pauldron => {
                loft(GOLD, 6, &[[-0.04, 0.125, 0.13, 0.0], [-0.01, 0.125, 0.13, 0.0]]);
                loft(CLOTH, 6, &[[-0.01, 0.118, 0.124, 0.0], [0.08, 0.1, 0.11, 0.0], [0.14, 0.04, 0.05, 0.0]]);
            }
        }
        solid
    }
}
