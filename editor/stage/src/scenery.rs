//! What objects show for one view, as patches that a renderer uploads one by one and keeps.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;
use maquette_model::Id;
use maquette_model::glam::DAffine3;

use crate::{Object, Part, fresh_revision};

/// The parts of one piece of scenery, which never change.
#[derive(Clone, Debug)]
pub struct Body {
    serial: u64,
    parts: Arc<[Part]>,
    /// Whether it has a light or an overlay.
    shines: bool,
    /// Whether it has a model that is no flat picture.
    is_solid: bool,
}

impl Body {
    /// One that is unlike any other.
    pub fn new(parts: Vec<Part>) -> Self {
        let shines = parts.iter().any(|part| matches!(part, Part::Light(_) | Part::Overlay(_)));
        let is_solid =
            parts.iter().any(|part| matches!(part, Part::Model { prop, .. } if prop.finish().flat.is_none()));
        Self { serial: fresh_revision(), parts: parts.into(), shines, is_solid }
    }

    /// What it shows.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Puts it somewhere in the world, as part of the object `id`.
    pub fn placed(&self, id: Id, world_from_local: DAffine3, highlighted: bool) -> Patch {
        let key = (self.serial, FixedState::default().hash_one(world_from_local.to_cols_array().map(f64::to_bits)));
        let in_reach = world_from_local.is_finite();
        let object = Object { id, world_from_local, parts: self.parts.clone(), highlighted, in_reach };
        Patch { key, object, shines: self.shines, is_solid: self.is_solid }
    }
}

/// A [`Body`] in its place.
#[derive(Debug)]
pub struct Patch {
    /// Equal for the same body in the same place.
    pub key: (u64, u64),
    /// What it shows, and where.
    pub object: Object,
    shines: bool,
    is_solid: bool,
}

/// All the patches for one view.
#[derive(Default, Debug)]
pub struct Scenery {
    patches: Vec<Patch>,
    revision: u64,
    solids: u64,
}

impl Scenery {
    /// Each object's patches are in the order that it listed them.
    pub fn new(mut patches: Vec<Patch>) -> Self {
        patches.retain(|patch| patch.object.in_reach);
        let hasher = FixedState::default();
        let revision = patches.iter().fold(0, |hash, one| hasher.hash_one((hash, one.key, one.object.highlighted)));
        let solids = patches.iter().filter(|one| one.is_solid).fold(0, |hash, one| hasher.hash_one((hash, one.key)));
        Self { patches, revision, solids }
    }

    /// What it shows.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// Equal for sceneries that look the same.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// As [`Self::revision`], but blind to outlines and flat pictures, which cast no shadow.
    pub fn solid_revision(&self) -> u64 {
        self.solids
    }

    /// The parts of those patches that have a light or an overlay.
    pub(crate) fn shining(&self) -> impl Iterator<Item = (&Object, &Part)> {
        let objects = self.patches.iter().filter(|patch| patch.shines).map(|patch| &patch.object);
        objects.flat_map(|object| object.parts.iter().map(move |part| (object, part)))
    }
}
