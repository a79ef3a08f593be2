//! Where things are: boxes and triangles, for objects and for assets that are not in the scene.

use maquette_model::glam::{DAffine3, DVec3, Vec3};
use maquette_model::{Colour, Id, asset};
use maquette_stage::{Bounds, Part};

use crate::{Host, PropState};

impl Host {
    /// The box around objects and everything inside them.
    pub fn bounds_of(&self, ids: &[Id]) -> Option<Bounds> {
        let (stage, document) = (self.stage(), self.document());
        let inside = ids.iter().flat_map(|&id| document.world().descendants(Some(id))).map(|record| record.id);
        stage.bounds_of(ids.iter().copied().chain(inside))
    }

    /// One object's own triangles in world space, other than those of guides, with its scenery at full detail.
    pub fn triangles_of(&self, id: Id) -> Vec<[DVec3; 3]> {
        let (stage, mut triangles) = (self.stage(), Vec::new());
        let (own, scenery) = (stage.get(id).map_or(&[][..], |object| &*object.parts), self.whole_scenery(id));
        if own.is_empty() && scenery.is_empty() {
            return triangles;
        }
        let world_from_local = self.document().world().world_from_local(Some(id));
        for part in own.iter().chain(&scenery) {
            let Part::Model { prop, object_from_model, guide: false, .. } = part else { continue };
            for piece in prop.pieces() {
                let shape = piece.settled();
                let (mesh, pose) = (shape.mesh(), world_from_local * *object_from_model * piece.model_from_mesh);
                let corner = |index: u32| pose.transform_point3(Vec3::from(mesh.positions[index as usize]).as_dvec3());
                let mirrored = pose.matrix3.determinant() < 0.0;
                let corners = mesh.indices.as_chunks::<3>().0.iter();
                triangles.extend(corners.map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] }.map(corner)));
            }
        }
        triangles
    }

    /// The models that a model, material or prefab shows, in its own space. `None` while any of it is loading, and
    /// empty if it cannot be read.
    pub fn look_of(&self, reference: &str) -> Option<Vec<Part>> {
        if self.asset_kind(reference) == Some(asset::PREFAB) {
            return self.look_of_prefab(&crate::paths::stored(&self.folder(), reference));
        }
        match self.prop(reference) {
            PropState::Loading => None,
            PropState::Failed(_) => Some(Vec::new()),
            PropState::Ready(prop) => Some(vec![Part::Model {
                prop,
                object_from_model: DAffine3::IDENTITY,
                tint: Colour::WHITE,
                guide: false,
            }]),
        }
    }

    /// The box around a model or prefab, once it has loaded.
    pub fn asset_bounds(&self, reference: &str) -> Option<Bounds> {
        let around = |part: &Part| match part {
            Part::Model { prop, object_from_model, guide: false, .. } => {
                Some(prop.bounds()?.transformed(object_from_model))
            }
            _ => None,
        };
        self.look_of(reference)?.iter().filter_map(around).reduce(Bounds::union)
    }
}
