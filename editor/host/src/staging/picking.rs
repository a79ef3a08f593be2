//! The first thing that a ray meets, on the stage or in scenery.

use std::rc::Rc;

use maquette_model::Id;
use maquette_model::glam::{DAffine3, DVec2, DVec3};
use maquette_stage::{Hit, Ray};

use crate::{Host, ObjectType};

impl Host {
    /// The first solid triangle of an object that `accept` takes. Ghosts and surroundings are no objects.
    pub fn cast(&self, ray: Ray, accept: &dyn Fn(Id) -> bool) -> Option<Hit> {
        self.search(ray, &|id| self.document().world().contains(id) && accept(id), false)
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

    fn search(&self, ray: Ray, accept: &dyn Fn(Id) -> bool, guides: bool) -> Option<Hit> {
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
