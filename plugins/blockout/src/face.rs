//! The faces that take materials, and the six sides of a shape's box.

use maquette_sdk::prelude::*;

/// Part of a shape's surface that has a material of its own. The first six are also the sides of its box.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Face {
    Left,
    Right,
    Bottom,
    Top,
    Back,
    Front,
    /// The curved side of a cylinder.
    Around,
    /// The opening of an arch, or the inner walls of a room.
    Inside,
    /// The floor inside a room.
    Floor,
}

impl Face {
    pub const ALL: [Self; 9] = {
        use Face::*;
        [Top, Bottom, Left, Right, Front, Back, Around, Inside, Floor]
    };
    pub const SIDES: [Self; 6] = [Self::Left, Self::Right, Self::Bottom, Self::Top, Self::Back, Self::Front];

    pub fn name(self) -> &'static str {
        ["left", "right", "bottom", "top", "back", "front", "around", "inside", "floor"][self as usize]
    }

    pub fn named(name: &str, among: &[Self]) -> Result<Self> {
        among.iter().copied().find(|face| face.name() == name).ok_or_else(|| {
            let names: Vec<_> = among.iter().map(|face| face.name()).collect();
            Error::new(format!("`face` must be one of {}, and {name:?} is not", names.join(", ")))
        })
    }

    /// The property that holds its material.
    pub fn property(self) -> String {
        format!("{}_material", self.name())
    }

    /// The side that faces most nearly this way, in the shape's own space.
    pub fn side_facing(direction: DVec3) -> Self {
        let axis = direction.abs().max_position();
        Self::SIDES[axis * 2 + usize::from(direction[axis] > 0.0)]
    }

    /// The axis that a side lies across.
    pub fn axis(self) -> usize {
        self as usize / 2 % 3
    }

    /// Which way a side faces, in the shape's own space.
    pub fn outward(self) -> DVec3 {
        DVec3::AXES[self.axis()] * if self as usize % 2 == 1 { 1.0 } else { -1.0 }
    }

    /// A side's corners, in order, on a box from the origin to `size`.
    pub fn corners(self, size: DVec3) -> [DVec3; 4] {
        let [u, v] = [1, 2].map(|step| DVec3::AXES[(self.axis() + step) % 3] * size);
        let first = self.outward().max(DVec3::ZERO) * size;
        [first, first + u, first + u + v, first + v]
    }

    /// A side's middle, on the same box.
    pub fn centre(self, size: DVec3) -> DVec3 {
        (self.outward() + 1.0) * size / 2.0
    }
}
