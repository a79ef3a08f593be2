//! Keeps the stage in step with the scene, asking only the objects that changed what they look like.

mod backlog;
mod clock;
mod flat;
pub(crate) mod images;
mod inherited;
mod listing;
mod picking;
pub(crate) mod posing;
mod space;
pub(crate) mod textures;
pub(crate) mod visibility;
mod whole;

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use maquette_document::{Changes, Document};
use maquette_model::geometry::{Alpha, Fragment, Material, Mesh, Model, Placement};
use maquette_model::glam::DAffine3;
use maquette_model::visual::{ModelVisual, Sprite, Visual};
use maquette_model::{Colour, Id, IdBag, Record, Space, World, names};
use maquette_stage::{LoadedModel, Part, Prop, Stage};

use crate::Host;
pub(crate) use clock::Clock;
pub(crate) use listing::Listings;

const PLACEHOLDER_COLOUR: Colour = Colour::hex(0xe0b040);

/// Which objects' looks depend on which others, learnt from what their types read while describing them.
#[derive(Default)]
pub(crate) struct Watchers {
    describing: Cell<Option<Id>>,
    of: RefCell<HashMap<Id, HashSet<Id>>>,
    /// Those who depend only on whether a layer is hidden.
    of_layer: RefCell<HashMap<Id, HashSet<Id>>>,
    backlog: RefCell<backlog::Backlog>,
}

impl Watchers {
    /// The object whose type is describing it.
    pub(crate) fn describing(&self) -> Option<Id> {
        self.describing.get()
    }

    #[inline]
    pub(crate) fn note_value(&self, read: Id, space: Space) {
        if self.describing.get().is_some_and(|id| id != read || space == Space::World) {
            self.note(read);
        }
    }

    pub(crate) fn note(&self, read: Id) {
        if let Some(id) = self.describing.get() {
            self.of.borrow_mut().entry(read).or_default().insert(id);
        }
    }

    fn note_layer(&self, layer: Id) {
        if let Some(id) = self.describing.get() {
            self.of_layer.borrow_mut().entry(layer).or_default().insert(id);
        }
    }

    /// The members of each layer that may have been hidden or shown.
    fn members_stirred(&self, changes: &Changes) -> Vec<Id> {
        let mut of = self.of_layer.borrow_mut();
        if of.is_empty() {
            return Vec::new();
        }
        let toggled = changes.changed().filter(|(_, name)| name.is_none_or(|name| name.as_str() == names::HIDDEN));
        let all = toggled.map(|(id, _)| id).chain(changes.created.iter().chain(changes.deleted.iter()).copied());
        all.filter_map(|id| of.remove(&id)).flatten().collect()
    }

    /// Those who watch anything that has changed. They sign up again as they are described.
    fn stirred(&self, world: &World, changes: &Changes, posed: &[Id]) -> Vec<Id> {
        let mut of = self.of.borrow_mut();
        if of.is_empty() {
            return Vec::new();
        }
        let arrived = changes.created.iter().copied().chain(changes.moved());
        let parents = arrived.filter_map(|id| world.record(id)?.parent);
        let carried = posed.iter().flat_map(|&id| world.descendants(Some(id))).map(|record| record.id);
        let changed = changes.changed().map(|(id, _)| id).chain(changes.deleted.iter().copied());
        let all = changed.chain(parents).chain(posed.iter().copied()).chain(carried);
        all.filter_map(|id| of.remove(&id)).flatten().collect()
    }
}

impl Host {
    /// What the scene looks like now, but for what depends on the view. Nothing is built until this is first asked for.
    pub fn stage(&self) -> Ref<'_, Stage> {
        self.prepare_stage(std::time::Duration::MAX);
        let (changes, due) = (self.unshown.take(), self.clock.take_due(self.scene_time()));
        if !changes.is_empty() || !due.is_empty() {
            let (document, mut stage) = (self.document(), self.stage.borrow_mut());
            self.posing.follow(&changes);
            self.show(&document, &changes, due, &mut stage);
            self.posing.carry(document.world(), &mut stage);
            let arrived: Vec<Id> = changes.created.iter().copied().chain(changes.moved()).collect();
            stage.follow_tree(document.world(), &arrived, &changes.deleted, !self.listings.is_empty());
            stage.settle();
        }
        self.stage.borrow()
    }

    fn show(&self, document: &Document, changes: &Changes, due: Vec<Id>, stage: &mut Stage) {
        let world = document.world();
        for &id in changes.deleted.iter() {
            stage.remove(id);
            self.clock.set_due(id, None);
            self.listings.renew(id, false);
        }
        let mut posed: Vec<Id> = changes.created.iter().copied().chain(changes.moved()).collect();
        let mut redrawn = IdBag::default();
        redrawn.extend(changes.created.iter().copied().chain(due));
        // What is inside these may have been hidden or uncovered with them.
        let mut veiled: Vec<Id> = changes.moved().collect();
        for (id, name) in changes.changed() {
            let is = |names: &[&str]| name.map(|name| names.contains(&name.as_str()));
            let is_pose = is(&[names::POSITION, names::ROTATION, names::SCALE]);
            posed.extend((is_pose != Some(false)).then_some(id));
            redrawn.extend((is_pose != Some(true)).then_some(id));
            veiled.extend((is(&[names::HIDDEN, names::LAYER]) == Some(true)).then_some(id));
            name.is_none().then(|| self.listings.drop_pieces(id));
        }
        // One that showed and still does looks the same, though it may now depend on other layers.
        let still_shows =
            |one: &Record| stage.get(one.id).is_some() && !self.watching(one.id, || self.is_put_away(world, one));
        for root in world.outermost(&veiled) {
            let all = world.descendants(Some(root)).chain(world.record(root));
            redrawn.extend(all.filter(|one| !still_shows(one)).map(|one| one.id));
        }
        let posed = world.outermost(&posed);
        redrawn.extend(self.watchers.members_stirred(changes));
        redrawn.extend(self.watchers.stirred(world, changes, &posed));
        let mut place = |record: &Record, pose| match redrawn.remove(record.id) {
            true => stage.set(record.id, pose, self.shown(world, record)),
            false => stage.set_pose(record.id, pose),
        };
        for root in posed.into_iter().filter_map(|id| world.record(id)) {
            let pose = world.world_from_local(Some(root.id));
            place(root, pose);
            walk(world, Some(root.id), pose, &mut place);
        }
        for record in redrawn.iter().filter_map(|&id| world.record(id)) {
            stage.set(record.id, world.world_from_local(Some(record.id)), self.shown(world, record));
        }
        if changes.selection || !changes.created.is_empty() || changes.moved().next().is_some() {
            let roots = world.outermost(&self.selection());
            let inside = roots.iter().flat_map(|&id| world.descendants(Some(id))).map(|record| record.id);
            stage.set_highlighted(roots.iter().copied().chain(inside));
        }
    }

    fn shown(&self, world: &World, record: &Record) -> Vec<Part> {
        self.posing.forget(record.id);
        let describe = || {
            let (mut parts, mut has_scenery) = (Vec::new(), false);
            if !self.is_put_away(world, record) {
                (parts, has_scenery) = self.described(record.id, world, record);
            }
            if self.is_out_of_view(world, record) {
                // Isolating a room, or hiding the icons of lights, must not leave the designer in the dark, nor
                // take away a camera that they are looking through.
                parts.retain(|part| matches!(part, Part::Light(_) | Part::Camera(_)));
                has_scenery = false;
            }
            self.listings.renew(record.id, has_scenery);
            if has_scenery {
                let reaches = self.scenic_types(record).into_iter().filter_map(|one| self.reach(&one, record.id));
                parts.extend(reaches.map(Part::Reach));
            }
            parts
        };
        let (parts, until) = self.clock.noting(|| self.watching(record.id, describe));
        self.clock.set_due(record.id, until);
        parts
    }

    /// Runs `describe`, and has `id` described again when anything that it reads changes.
    fn watching<T>(&self, id: Id, describe: impl FnOnce() -> T) -> T {
        let outer = self.watchers.describing.replace(Some(id));
        let result = describe();
        self.watchers.describing.set(outer);
        result
    }

    /// What an object looks like from afar, with no view in mind.
    pub(crate) fn parts(&self, owner: Id, world: &World, record: &Record) -> Vec<Part> {
        let (mut parts, has_scenery) = self.described(owner, world, record);
        if has_scenery {
            parts.extend(self.parts_for(owner, self.glimpse(record)));
        }
        parts
    }

    /// An object's visuals, and whether it has scenery besides.
    fn described(&self, owner: Id, world: &World, record: &Record) -> (Vec<Part>, bool) {
        let own = self.type_of(record);
        let visuals = own.as_ref().and_then(|one| self.console.report(one.visuals(self, record.id)));
        let Some(mut visuals) = visuals else {
            let sprite = Sprite { icon: "question".into(), colour: PLACEHOLDER_COLOUR };
            return (world.value(record, names::POSITION).map(|_| Part::Sprite(sprite)).into_iter().collect(), false);
        };
        let mut has_scenery = own.is_some_and(|one| one.has_scenery());
        for component in self.components_of(record) {
            visuals.extend(self.console.report(component.visuals(self, record.id)).into_iter().flatten());
            has_scenery |= component.has_scenery();
        }
        (self.parts_for(owner, visuals), has_scenery)
    }

    /// Visuals with their models loaded. One that is still loading is left out, and `owner` is described again later.
    pub fn parts_for(&self, owner: Id, visuals: Vec<Visual>) -> Vec<Part> {
        let model = |prop, look: &ModelVisual| {
            let prop = self.finished(owner, self.textured(owner, prop, look), look);
            let (prop, object_from_model) = self.posed(owner, prop, look);
            Part::Model { prop, object_from_model, tint: look.tint, guide: look.guide }
        };
        let part = |visual| {
            Some(match visual {
                Visual::Model(look) if look.asset.is_empty() => return None,
                Visual::Model(look) => model(self.scene_prop(owner, &look.asset)?, &look),
                Visual::Mesh(mesh, look) => model(self.made_prop(owner, *mesh, &look)?, &look),
                Visual::Light(light) => Part::Light(light),
                Visual::Camera(camera) => Part::Camera(camera),
                Visual::Sprite(sprite) => Part::Sprite(sprite),
                Visual::Lines(lines) => Part::Lines(lines),
                Visual::Overlay(overlay) => self.overlay_part(owner, overlay)?,
            })
        };
        visuals.into_iter().filter_map(part).collect()
    }

    fn made_prop(&self, owner: Id, mesh: Mesh, look: &ModelVisual) -> Option<Arc<Prop>> {
        let placements = vec![Placement { mesh: 0, model_from_mesh: DAffine3::IDENTITY }];
        let fragments = vec![Fragment { placements, ..Fragment::default() }];
        // It is opaque after all if every vertex is.
        let alpha = if look.layers.is_empty() { Alpha::Blend } else { Alpha::Opaque };
        let materials = vec![Material { alpha, roughness: 1.0 - look.gloss as f32, ..Material::default() }];
        let model =
            Model { meshes: vec![Mesh { material: Some(0), ..mesh }], materials, fragments, ..Model::default() };
        let loaded = LoadedModel::new(model, &self.assets.borrow().images);
        self.console.report(loaded.map_err(|error| format!("the triangles of {owner}: {error}")))?.0.fragment("")
    }
}

/// A part with its colours multiplied by `by`, if it is a model.
pub(crate) fn tinted(mut part: Part, by: Colour) -> Part {
    if let Part::Model { tint, .. } = &mut part {
        *tint = Colour(std::array::from_fn(|channel| tint.0[channel] * by.0[channel]));
    }
    part
}

/// Visits everything inside `root` with its pose in the world, at one multiplication each.
pub(crate) fn walk(world: &World, root: Option<Id>, root_pose: DAffine3, mut visit: impl FnMut(&Record, DAffine3)) {
    let mut ancestors: Vec<(Option<Id>, DAffine3)> = Vec::new();
    for record in world.descendants(root) {
        while ancestors.pop_if(|(id, _)| *id != record.parent).is_some() {}
        let pose = ancestors.last().map_or(root_pose, |(_, pose)| *pose) * world.local_pose(record).to_affine();
        visit(record, pose);
        ancestors.push((Some(record.id), pose));
    }
}
