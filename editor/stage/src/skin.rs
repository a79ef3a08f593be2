//! Shows a prop with another image or another mapping, without copying its triangles.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use maquette_model::geometry::Wrap;
use maquette_model::glam::{DAffine2, DVec2};

use crate::{Map, Prop};

/// What one use of a prop changes about its textures.
#[derive(Clone, Debug)]
pub struct Skin {
    /// Replaces the base texture of every piece.
    pub base: Option<Map>,
    /// Takes a mesh's own texture coordinates to a place in each of its images.
    pub image_from_uv: DAffine2,
}

/// Equal for skins that look alike, while their bitmaps live.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct SkinKey(Option<(usize, [Wrap; 2], bool)>, [u64; 6]);

impl Skin {
    /// What tells it from other skins.
    pub fn key(&self) -> SkinKey {
        let base = self.base.as_ref().map(|map| (Arc::as_ptr(&map.bitmap).addr(), map.wrap, map.nearest));
        SkinKey(base, self.image_from_uv.to_cols_array().map(f64::to_bits))
    }
}

impl Map {
    /// The pixel that a place in it falls on.
    pub fn texel(&self, uv: DVec2) -> [u8; 4] {
        let size = self.bitmap.size();
        let [x, y] = [0, 1].map(|axis| {
            let along = match self.wrap[axis] {
                Wrap::Repeat => uv[axis].rem_euclid(1.0),
                Wrap::Clamp => uv[axis],
                Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            };
            ((along * f64::from(size[axis])) as usize).min(size[axis] as usize - 1)
        });
        self.bitmap.rgba().as_chunks().0[y * size[0] as usize + x]
    }
}

/// Lets objects with the same prop and skin share the result. It keeps no prop alive.
#[derive(Default)]
pub struct Skins(HashMap<(usize, SkinKey), Weak<Prop>>);

impl Skins {
    /// `prop` in `skin`. A mapping that is not finite is ignored.
    pub fn apply(&mut self, prop: &Prop, mut skin: Skin) -> Arc<Prop> {
        if !skin.image_from_uv.is_finite() {
            skin.image_from_uv = DAffine2::IDENTITY;
        }
        // A living result holds the pieces and the bitmap, so neither address can have been used again.
        let key = (prop.pieces().as_ptr().addr(), skin.key());
        self.0.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            if self.0.len() == self.0.capacity() {
                self.0.retain(|_, prop| prop.strong_count() > 0);
                // Or a table that stays nearly full would be swept at every step of a drag.
                self.0.reserve(self.0.len());
            }
            let skinned = Arc::new(prop.with_skin(skin));
            self.0.insert(key, Arc::downgrade(&skinned));
            skinned
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slid(step: u32) -> Skin {
        Skin { base: None, image_from_uv: DAffine2::from_translation(DVec2::X * f64::from(step)) }
    }

    #[test]
    fn equal_skins_share_a_prop() {
        let (mut skins, prop) = (Skins::default(), Prop::placeholder());
        let [a, b, c] = [1, 1, 2].map(|step| skins.apply(&prop, slid(step)));
        assert!(Arc::ptr_eq(&a, &b) && !Arc::ptr_eq(&a, &c));
    }

    #[test]
    fn a_long_drag_leaves_nothing_behind() {
        let (mut skins, prop) = (Skins::default(), Prop::placeholder());
        (0..10_000).for_each(|step| drop(skins.apply(&prop, slid(step))));
        assert!(skins.0.capacity() < 16);
    }
}
