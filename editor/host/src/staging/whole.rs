//! Scenery with no view: its bounds, and all of it for counting and export.

use std::cell::RefCell;
use std::rc::Rc;

use maquette_model::glam::{DAffine3, DVec2, DVec3, Vec3};
use maquette_model::visual::{Sight, Visual};
use maquette_model::{Id, Record};
use maquette_stage::{Bounds, Part, View};

use super::listing::Taker;
use crate::{Host, ObjectType, Result};

/// Pixels a side of the picture that scenery is listed for when only its general look is wanted.
pub(super) const GLIMPSE: f64 = 256.0;

/// Triangles, and a box that is tight around them.
#[derive(Clone, Copy, Default)]
struct Tally(u64, Option<Bounds>);

impl Tally {
    fn add(&mut self, triangles: u64, corners: impl Iterator<Item = DVec3>) {
        *self = Self(self.0 + triangles, self.1.into_iter().chain(Bounds::around(corners)).reduce(Bounds::union));
    }
}

impl Host {
    /// The scene's triangles, with its scenery at full detail, and a box that is tight around them.
    pub fn measure(&self) -> (u64, Option<Bounds>) {
        let (stage, document) = (self.stage(), self.document());
        let mut tally = Tally(stage.triangles(), stage.triangle_bounds());
        for record in self.listings.ids().into_iter().filter_map(|id| document.world().record(id)) {
            for one in self.scenic_types(record) {
                tally = self.tally(&one, record.id, document.world().world_from_local(Some(record.id)), tally);
            }
        }
        (tally.0, tally.1)
    }

    /// Adds all of a type's scenery to `tally`, holding one piece at a time.
    fn tally(&self, one: &Rc<ObjectType>, id: Id, pose: DAffine3, tally: Tally) -> Tally {
        let count = move |host: &Host, tally: &mut Tally, visual: Visual| {
            let place = |pose: DAffine3| move |&at: &[f32; 3]| pose.transform_point3(Vec3::from(at).as_dvec3());
            match visual {
                Visual::Mesh(mesh, look) if !look.guide => {
                    let corners = mesh.positions.iter().map(place(pose * look.object_from_model));
                    tally.add(mesh.indices.len() as u64 / 3, corners.filter(|corner| corner.is_finite()));
                }
                visual => {
                    for part in host.parts_for(id, vec![visual]) {
                        let Part::Model { prop, object_from_model, guide: false, .. } = part else { continue };
                        for piece in prop.pieces().iter().filter(|_| prop.triangles() > 0) {
                            let place = place(pose * object_from_model * piece.model_from_mesh);
                            tally.add(
                                piece.shape.triangles() as u64,
                                piece.settled().mesh().positions.iter().map(place),
                            );
                        }
                    }
                }
            }
        };
        self.console.report(self.fold_scenery(one, id, None, tally, count)).unwrap_or(tally)
    }

    /// Passes each visual of a type's scenery to `step`, in the object's space, and keeps none.
    fn fold_scenery<T: Default + 'static>(
        &self,
        one: &Rc<ObjectType>,
        id: Id,
        sight: Option<&Sight>,
        start: T,
        step: impl Fn(&Host, &mut T, Visual) + Copy + 'static,
    ) -> Result<T> {
        let total = Rc::new(RefCell::new(start));
        let shared = total.clone();
        let taker = Taker::Each(Box::new(move |host, visual| step(host, &mut shared.borrow_mut(), visual)));
        let (_, loose) = self.list(one, id, sight, taker)?;
        loose.into_iter().for_each(|visual| step(self, &mut total.borrow_mut(), visual));
        Ok(total.take())
    }

    /// A type's scenery for an object, for a sight or else at full detail.
    pub(crate) fn scenery_visuals(&self, one: &Rc<ObjectType>, id: Id, sight: Option<&Sight>) -> Result<Vec<Visual>> {
        self.fold_scenery(one, id, sight, Vec::new(), |_, all, visual| all.push(visual))
    }

    /// All the scenery that an object shows, at full detail.
    pub(crate) fn whole_scenery(&self, id: Id) -> Vec<Part> {
        let document = self.document();
        let record = document.world().record(id).filter(|_| self.listings.has(id));
        let types = record.map(|record| self.scenic_types(record)).unwrap_or_default();
        let listed = types.iter().filter_map(|one| self.console.report(self.scenery_visuals(one, id, None)));
        self.parts_for(id, listed.flatten().collect())
    }

    /// Around a type's scenery, in the object's space.
    pub(super) fn reach(&self, one: &Rc<ObjectType>, id: Id) -> Option<Bounds> {
        match one.bounds(self, id) {
            Some(bounds) => self.console.report(bounds)?.filter(|bounds| bounds.is_finite()),
            None => self.tally(one, id, DAffine3::IDENTITY, Tally::default()).1,
        }
    }

    /// An object's scenery with enough detail for a thumbnail.
    pub(super) fn glimpse(&self, record: &Record) -> Vec<Visual> {
        let glimpse = |one: Rc<ObjectType>| {
            let reach = self.reach(&one, record.id)?;
            let sight = View::facing(reach, 1.0).sight(DVec2::splat(GLIMPSE), DAffine3::IDENTITY)?;
            let mut visuals = self.console.report(self.scenery_visuals(&one, record.id, Some(&sight)))?;
            // What runs on to the horizon would leave the rest a speck.
            let is_near = |at: DVec3| reach.distance(at) <= reach.radius() * 2.0;
            visuals.retain(|visual| {
                let Visual::Mesh(mesh, look) = visual else { return true };
                mesh.positions.iter().all(|&at| is_near(look.object_from_model.transform_point3(Vec3::from(at).into())))
            });
            Some(visuals)
        };
        self.scenic_types(record).into_iter().filter_map(glimpse).flatten().collect()
    }
}
