//! Telling a scene of flat pictures from any other, to frame it and to size its pixels.

use maquette_model::{Record, names};
use maquette_stage::{Bounds, Object, Part, View};

use super::whole::GLIMPSE;
use crate::Host;

/// Objects that are looked at for one that states its density.
const SEARCHED: usize = 500;

impl Host {
    /// If all that the scene shows is flat pictures that face +Z, the box to frame: that of its maps, which is scenery
    /// with no depth, or else of everything. No borrow of the stage may be held.
    pub fn flat_frame(&self) -> Option<Bounds> {
        let is_solid =
            |part: &Part| matches!(part, Part::Model { prop, guide: false, .. } if prop.finish().flat.is_none());
        let is_crisp = |part: &Part| matches!(part, Part::Model { prop, .. } if prop.finish().flat.is_some_and(|flat| !flat.smooth));
        let stage = self.stage();
        let objects = || stage.chunks().flat_map(|chunk| chunk.objects());
        if objects().any(|object| object.parts.iter().any(is_solid)) {
            return None;
        }
        let has_sprites = objects().any(|object| object.parts.iter().any(is_crisp));
        let is_thin = |bounds: &Bounds| bounds.max.z - bounds.min.z <= bounds.radius() * 1e-9;
        let maps = objects().filter_map(Object::reach).filter(is_thin).reduce(Bounds::union);
        let frame = maps.or_else(|| stage.triangle_bounds().filter(|_| has_sprites))?;
        drop(stage);
        let stage = self.stage_for(&View::facing(frame, 1.0), [GLIMPSE as u32; 2]);
        let patches = stage.scenery().patches();
        (!patches.iter().any(|patch| patch.object.parts.iter().any(is_solid))).then_some(frame)
    }

    /// Pixels of art to a metre around the selection, or else in the first object that says.
    pub fn stated_density(&self) -> Option<f64> {
        let document = self.document();
        let (world, selected) = (document.world(), document.selection().iter().next_back().copied());
        let of =
            |record: &Record| world.value(record, names::PIXELS_PER_METRE)?.to().filter(|density: &f64| *density > 0.0);
        world.lineage(selected).find_map(of).or_else(|| world.descendants(None).take(SEARCHED).find_map(of))
    }
}
