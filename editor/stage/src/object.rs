//! One object on a stage: its pose and the parts that it shows.

use std::hash::BuildHasher;
use std::sync::{Arc, Weak};

use maquette_model::glam::{DAffine3, DMat3, DQuat, DVec3};
use maquette_model::{Colour, Id, visual};

use crate::{Bounds, Map, Prop};

/// Metres from the origin beyond which an object is neither drawn nor picked.
const REACH: f64 = 1e15;

/// One part of an object's appearance, in the object's own space.
#[derive(Clone, Debug)]
pub enum Part {
    /// Triangles.
    Model {
        /// Which.
        prop: Arc<Prop>,
        /// Where they sit in the object.
        object_from_model: DAffine3,
        /// Multiplies their colours. An alpha below 1 makes them translucent.
        tint: Colour,
        /// See [`visual::ModelVisual::guide`].
        guide: bool,
    },
    /// A light that shines along -Z.
    Light(visual::Light),
    /// A camera that looks along -Z.
    Camera(visual::Camera),
    /// An icon at the object's position.
    Sprite(visual::Sprite),
    /// Thin lines that only the editor shows.
    Lines(visual::Lines),
    /// An image cast on every surface.
    Overlay(Arc<Overlay>),
    /// The room that its scenery takes.
    Reach(Bounds),
}

/// See [`visual::Overlay`].
#[derive(Debug)]
pub struct Overlay {
    /// Its image.
    pub map: Map,
    /// The rest of it.
    pub visual: visual::Overlay,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Model { prop, object_from_model, tint, guide },
                Self::Model { prop: its_prop, object_from_model: its_place, tint: its_tint, guide: its_guide },
            ) => Arc::ptr_eq(prop, its_prop) && (object_from_model, tint, guide) == (its_place, its_tint, its_guide),
            (Self::Light(a), Self::Light(b)) => a == b,
            (Self::Camera(a), Self::Camera(b)) => a == b,
            (Self::Sprite(a), Self::Sprite(b)) => a == b,
            (Self::Lines(a), Self::Lines(b)) => a == b,
            (Self::Overlay(a), Self::Overlay(b)) => Arc::ptr_eq(&a.map.bitmap, &b.map.bitmap) && a.visual == b.visual,
            (Self::Reach(a), Self::Reach(b)) => a == b,
            _ => false,
        }
    }
}

/// Lets objects that look alike share one list of parts. It keeps no prop alive.
#[derive(Default)]
pub(crate) struct Looks(foldhash::HashMap<u16, Weak<[Part]>>);

impl Looks {
    pub fn share(&mut self, parts: Vec<Part>) -> Arc<[Part]> {
        let Some(Part::Model { prop, object_from_model, tint, .. }) = parts.first() else { return parts.into() };
        let gist = (Arc::as_ptr(prop), object_from_model.matrix3.x_axis.x.to_bits(), tint.0.map(f64::to_bits));
        // A short hash bounds the table. A collision only costs some sharing.
        let key = self.0.hasher().hash_one(gist) as u16 % 4096;
        let known = self.0.get(&key).and_then(Weak::upgrade).filter(|known| **known == *parts);
        known.unwrap_or_else(|| {
            let look = Arc::from(parts);
            self.0.insert(key, Arc::downgrade(&look));
            look
        })
    }
}

/// An object on a stage.
#[derive(Debug)]
pub struct Object {
    /// Which.
    pub id: Id,
    /// Where it is.
    pub world_from_local: DAffine3,
    /// What it shows.
    pub parts: Arc<[Part]>,
    /// Whether it is outlined.
    pub highlighted: bool,
    /// Whether it has [`Self::bounds`].
    pub(crate) in_reach: bool,
}

impl Object {
    /// Around its models, or else its position. `None` if it is out of reach or its pose is not finite.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        let mut all = self.reach();
        for (prop, world_from_model, _) in self.models() {
            let Some(bounds) = prop.bounds().map(|bounds| bounds.transformed(&world_from_model)) else { continue };
            if !bounds.is_finite() {
                return None;
            }
            all = Some(all.map_or(bounds, |all| all.union(bounds)));
        }
        let mut bounds = all.unwrap_or(Bounds::point(self.world_from_local.translation));
        if self.parts.iter().any(|part| matches!(part, Part::Sprite(_))) {
            bounds = bounds.union(Bounds::point(self.world_from_local.translation));
        }
        let reach = Bounds { min: DVec3::splat(-REACH), max: DVec3::splat(REACH) };
        (self.world_from_local.is_finite() && reach.contains(bounds)).then_some(bounds)
    }

    /// Around its scenery, in the world.
    pub fn reach(&self) -> Option<Bounds> {
        let own =
            self.parts.iter().filter_map(|part| if let Part::Reach(bounds) = part { Some(*bounds) } else { None });
        own.reduce(Bounds::union).map(|bounds| bounds.transformed(&self.world_from_local))
    }

    /// Whether it shows a flat picture.
    pub(crate) fn has_flats(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Model { prop, .. } if prop.finish().flat.is_some()))
    }

    /// Each prop, its `world_from_model`, and whether it is a guide.
    pub(crate) fn models(&self) -> impl Iterator<Item = (&Prop, DAffine3, bool)> {
        self.parts.iter().filter_map(|part| match part {
            Part::Model { prop, object_from_model, guide, .. } => {
                Some((&**prop, self.world_from_local * *object_from_model, *guide))
            }
            _ => None,
        })
    }

    pub(crate) fn triangles(&self) -> u64 {
        let count = |part: &Part| if let Part::Model { prop, guide: false, .. } = part { prop.triangles() } else { 0 };
        self.parts.iter().map(count).sum()
    }

    /// Which way it faces, whatever its scale, shear or mirroring.
    pub(crate) fn rotation(&self) -> DQuat {
        let DMat3 { x_axis, y_axis, z_axis } = self.world_from_local.matrix3;
        let back = z_axis.try_normalize().or_else(|| x_axis.cross(y_axis).try_normalize()).unwrap_or(DVec3::Z);
        let right = y_axis.cross(back).try_normalize().unwrap_or_else(|| back.any_orthonormal_vector());
        DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)).normalize()
    }
}
