//! Scenery with no view: its bounds, rays through it, and all of it for counting and export.

use std::cell::RefCell;
use std::rc::Rc;

use maquette_model::glam::{DAffine3, DVec2, DVec3, Vec3};
use maquette_model::visual::{Sight, Visual};
use maquette_model::{Id, Record, names};
use maquette_stage::{Bounds, Hit, Object, Part, Ray, View};

use super::listing::Taker;
use crate::{Host, ObjectType, Result};

/// Pixels a side of the picture that scenery is listed for when only its general look is wanted.
const GLIMPSE: f64 = 256.0;
/// Objects that are looked at for one that states its density.
const SEARCHED: usize = 500;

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

    /// The first triangle or scenery along a ray, of an object that `accept` takes. A guide is hit only from outside,
    /// and gives way to what stands in it, such as a door in a doorway.
    pub fn pick(&self, ray: Ray, accept: &dyn Fn(Id) -> bool) -> Option<Hit> {
        /// How much larger than a guide something in it may be. A door overlaps its doorway, but a floor is not in one.
        const OVERLAP: f64 = 1.25;
        let first = self.search(ray, accept, true)?;
        let stands_in_it = |solid: &Hit| {
            let [guide, solid] = [first.id, solid.id].map(|id| self.stage().bounds_of([id]));
            guide.zip(solid).is_some_and(|(guide, solid)| {
                let is_inside = solid.centre().cmpgt(guide.min).all() && solid.centre().cmplt(guide.max).all();
                is_inside && solid.radius() <= OVERLAP * guide.radius()
            })
        };
        let inside = first.guide.then(|| self.search(ray, accept, false)).flatten().filter(stands_in_it);
        inside.or(Some(first))
    }

    pub(crate) fn search(&self, ray: Ray, accept: &dyn Fn(Id) -> bool, guides: bool) -> Option<Hit> {
        let (stage, document) = (self.stage(), self.document());
        let ray = Ray { direction: ray.direction.try_normalize().filter(|_| ray.origin.is_finite())?, ..ray };
        let (mut others, mut known) = (Vec::new(), Vec::new());
        for record in
            self.listings.ids().into_iter().filter(|&id| accept(id)).filter_map(|id| document.world().record(id))
        {
            let (id, pose) = (record.id, self.shown_pose(record.id));
            let (casting, silent): (Vec<_>, Vec<_>) =
                self.scenic_types(record).into_iter().partition(|one| one.casts());
            known.extend(casting.iter().filter_map(|one| self.watching(id, || self.touch(one, id, pose, ray))));
            if !silent.is_empty() {
                let pieces = self.kept_pieces(record, silent, None);
                others.extend(pieces.iter().map(|(body, place)| body.placed(id, pose * *place, false).object));
            }
        }
        stage.search(ray, accept, guides, &others, &known)
    }

    /// Where a type says that a ray, of unit direction, meets an object's scenery.
    fn touch(&self, one: &Rc<ObjectType>, id: Id, pose: DAffine3, ray: Ray) -> Option<Hit> {
        let inverse = Some(pose.inverse()).filter(DAffine3::is_finite)?;
        let local = [inverse.transform_point3(ray.origin), inverse.transform_vector3(ray.direction).try_normalize()?];
        let [point, normal] = self.console.report(one.cast(self, id, local))??;
        let point = pose.transform_point3(point);
        let normal = (inverse.matrix3.transpose() * normal).normalize_or(-ray.direction);
        let normal = if normal.dot(ray.direction) > 0.0 { -normal } else { normal };
        let (distance, along) = ((point - ray.origin).dot(ray.direction), DVec3::ZERO);
        let hit = Hit { id, point, normal, distance, guide: false, uv: DVec2::ZERO, along_u: along, along_v: along };
        (distance >= 0.0 && point.is_finite()).then_some(hit)
    }
}
