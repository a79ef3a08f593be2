//! What is inside a terrain rises and sinks with the ground under it.

use maquette_sdk::model::glam::Vec3Swizzles;
use maquette_sdk::prelude::*;
use maquette_terrain::Area;

use crate::terrain::Terrain;

/// Objects, each with its X and Z on the terrain.
pub struct Riders(Vec<(Id, DVec2)>);

/// Objects, each with its position and the height of the ground there.
pub struct Standing(Vec<(Id, DVec3, f64)>);

impl Riders {
    /// A child moves as a whole, unless it is only a folder: one that holds others, and has not been moved.
    pub fn of(terrain: Object<'_>) -> Self {
        let (editor, mut riders, mut folders) = (terrain.editor(), Vec::new(), vec![terrain.id()]);
        while let Some(folder) = folders.pop() {
            for object in editor.children(Some(folder)).into_iter().map(|id| editor.object(id)) {
                let Some(position) = object.get::<DVec3>(names::POSITION) else { continue };
                let holds_others = || object.info().is_some_and(|info| info.child_count > 0 && !info.instance);
                if position == DVec3::ZERO && holds_others() && object.pose(Space::Local) == Pose::IDENTITY {
                    folders.push(object.id());
                } else {
                    riders.push((object.id(), position.xz()));
                }
            }
        }
        Self(riders)
    }

    pub fn places(&self) -> impl Iterator<Item = DVec2> {
        self.0.iter().map(|rider| rider.1)
    }

    /// Those whose ground depends on an area, before it changes.
    pub fn standing(&self, terrain: &Terrain<'_>, area: Area) -> Standing {
        let (min, max) = (terrain.grid.place(area.min - 1), terrain.grid.place(area.max + 1));
        let is_inside = |place: DVec2| place.cmpge(min).all() && place.cmple(max).all() && terrain.grid.covers(place);
        let stand = |&(id, place): &(Id, DVec2)| {
            Some((id, terrain.object.editor().object(id).get(names::POSITION)?, terrain.under(place).y))
        };
        Standing(self.0.iter().filter(|rider| is_inside(rider.1)).filter_map(stand).collect())
    }
}

impl Standing {
    /// Keeps each as far above the ground as it was, on a terrain that has become `stretch` times as wide.
    pub fn follow(self, terrain: &Terrain<'_>, stretch: f64) -> Result {
        self.0.into_iter().try_for_each(|(id, was, ground)| {
            let under = terrain.under(was.xz() * stretch);
            if under == was.with_y(ground) {
                return Ok(());
            }
            let height = ((was.y - ground + under.y) * 1e4).round() / 1e4 + 0.0;
            terrain.object.editor().object(id).set(names::POSITION, under.with_y(height))
        })
    }
}
