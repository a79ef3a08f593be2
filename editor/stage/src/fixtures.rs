//! What is on a stage besides triangles: lights, cameras, sprites, lines and overlays.

use std::collections::BTreeMap;

use maquette_model::glam::{DAffine3, DVec3};
use maquette_model::{Id, visual};

use crate::{Object, Overlay, Part, Stage, View};

/// A light, and where it is in the world.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct PlacedLight {
    /// What it is.
    pub light: visual::Light,
    /// Where it shines from.
    pub position: DVec3,
    /// The unit vector that it shines along.
    pub direction: DVec3,
}

impl PlacedLight {
    /// Whether it shines from somewhere, which ambient light and a sky do not.
    pub fn is_direct(&self) -> bool {
        !matches!(self.light.kind, visual::LightKind::Ambient { .. } | visual::LightKind::Sky { .. })
    }
}

impl Stage {
    /// Each sprite and its position, by id.
    pub fn sprites(&self) -> impl Iterator<Item = (Id, DVec3, &visual::Sprite)> {
        self.parts_in(&self.sprites).filter_map(|(object, part)| match part {
            Part::Sprite(sprite) => Some((object.id, object.world_from_local.translation, sprite)),
            _ => None,
        })
    }

    /// The ends in the world of each line that shows whether or not its object is selected, by id.
    pub fn lines(&self) -> impl Iterator<Item = (Id, [DVec3; 2])> {
        self.parts_in(&self.lined).flat_map(|(object, part)| {
            let segments = match part {
                Part::Lines(lines) if !lines.when_selected => lines.segments.as_slice(),
                _ => &[],
            };
            segments.iter().map(|ends| (object.id, ends.map(|end| object.world_from_local.transform_point3(end))))
        })
    }

    /// What each camera sees, by id.
    pub fn cameras(&self) -> Vec<(Id, View)> {
        let view = |(object, part): (&Object, &Part)| {
            let &Part::Camera(visual::Camera { projection, near, far }) = part else { return None };
            let (position, rotation) = (object.world_from_local.translation, object.rotation());
            Some((object.id, View { position, rotation, projection, near, far }))
        };
        self.parts_in(&self.cameras).filter_map(view).collect()
    }

    /// Each light, by id.
    pub fn lights(&self) -> impl Iterator<Item = PlacedLight> {
        self.parts_in(&self.lights).chain(self.scenery().shining()).filter_map(|(object, part)| {
            let &Part::Light(light) = part else { return None };
            let (position, direction) = (object.world_from_local.translation, object.rotation() * DVec3::NEG_Z);
            Some(PlacedLight { light, position, direction })
        })
    }

    /// Each overlay, and its `world_from_object`.
    pub fn overlays(&self) -> impl Iterator<Item = (&Overlay, DAffine3)> {
        self.parts_in(&self.overlaid).chain(self.scenery().shining()).filter_map(|(object, part)| match part {
            Part::Overlay(overlay) => Some((&**overlay, object.world_from_local)),
            _ => None,
        })
    }

    /// Whether there is any direct light, however dim.
    pub fn has_lights(&self) -> bool {
        self.lights().any(|placed| placed.is_direct())
    }

    fn parts_in<'a>(&'a self, index: &'a BTreeMap<Id, u32>) -> impl Iterator<Item = (&'a Object, &'a Part)> {
        let objects = index.values().filter_map(|&slot| self.object(slot)).filter(|object| object.in_reach);
        objects.flat_map(|object| object.parts.iter().map(move |part| (object, part)))
    }
}
