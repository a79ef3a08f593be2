//! Everything that a scene shows, kept up to date one object at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use maquette_model::glam::DAffine3;
use maquette_model::{Id, IdPlaces, IdSet, World, visual};

use crate::chunks::{Cell, Chunks};
use crate::object::Looks;
use crate::ranks::Ranks;
use crate::{Bounds, Depth, Object, Part, Scenery, fresh_revision};

/// The visible side of a scene. Call [`Stage::settle`] between changing it and asking anything of it.
///
/// An object whose pose is not finite, or that reaches beyond 10¹⁵ m, is kept but neither drawn nor picked.
pub struct Stage {
    slots: IdPlaces,
    objects: Vec<Option<Object>>,
    vacant: Vec<u32>,
    looks: Looks,
    pub(crate) chunks: Chunks,
    pub(crate) lights: BTreeMap<Id, u32>,
    pub(crate) cameras: BTreeMap<Id, u32>,
    pub(crate) sprites: BTreeMap<Id, u32>,
    pub(crate) lined: BTreeMap<Id, u32>,
    pub(crate) overlaid: BTreeMap<Id, u32>,
    /// How many objects show flat pictures.
    flats: usize,
    /// Each object's place in the scene tree, from when anything first needs it.
    ranks: Option<Ranks>,
    scenery: Arc<Scenery>,
    highlighted: IdSet,
    triangles: u64,
    revision: u64,
    content_revision: u64,
}

/// Up to about a thousand neighbouring objects, which a renderer uploads together.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    stage: &'a Stage,
    cell: &'a Cell,
}

impl<'a> Chunk<'a> {
    /// Changes with any of its objects. No other chunk of any stage has had the same.
    pub fn revision(self) -> u64 {
        self.cell.revision
    }

    /// Changes with [`Self::revision`], and when any of its objects gains or loses its outline.
    pub fn highlight_revision(self) -> u64 {
        self.cell.highlight_revision
    }

    /// Its objects, in no set order.
    pub fn objects(self) -> impl Iterator<Item = &'a Object> {
        self.cell.members.iter().filter_map(move |&(slot, _)| self.stage.object(slot))
    }
}

impl Default for Stage {
    fn default() -> Self {
        let revision = fresh_revision();
        Self {
            slots: IdPlaces::default(),
            objects: Vec::new(),
            vacant: Vec::new(),
            looks: Looks::default(),
            chunks: Chunks::default(),
            lights: BTreeMap::new(),
            cameras: BTreeMap::new(),
            sprites: BTreeMap::new(),
            lined: BTreeMap::new(),
            overlaid: BTreeMap::new(),
            flats: 0,
            ranks: None,
            scenery: Arc::default(),
            highlighted: IdSet::default(),
            triangles: 0,
            revision,
            content_revision: revision,
        }
    }
}

impl Stage {
    /// Replaces what `id` shows. With no parts, removes it.
    pub fn set(&mut self, id: Id, world_from_local: DAffine3, parts: Vec<Part>) {
        if parts.is_empty() {
            return self.remove(id);
        }
        let slot = self.slots.get(id).unwrap_or_else(|| {
            let slot = self.vacant.pop().unwrap_or_else(|| {
                self.objects.push(None);
                self.objects.len() as u32 - 1
            });
            self.slots.insert(id, slot);
            slot
        });
        if self.object(slot).is_some_and(|old| *old.parts == *parts) {
            return self.set_pose(id, world_from_local);
        }
        self.vacate(slot);
        for part in &parts {
            if let Some(index) = self.index_of(part) {
                index.insert(id, slot);
            }
        }
        let (parts, highlighted) = (self.looks.share(parts), self.highlighted.contains(id));
        let object = Object { id, world_from_local, parts, highlighted, in_reach: false };
        self.triangles += object.triangles();
        self.flats += usize::from(object.has_flats());
        self.objects[slot as usize] = Some(object);
        self.place(slot);
    }

    /// Moves `id`, if it is on the stage.
    pub fn set_pose(&mut self, id: Id, world_from_local: DAffine3) {
        if let Some(slot) = self.slots.get(id)
            && let Some(object) = &mut self.objects[slot as usize]
            && object.world_from_local != world_from_local
        {
            object.world_from_local = world_from_local;
            self.place(slot);
        }
    }

    /// Takes `id` off the stage, if it is there.
    pub fn remove(&mut self, id: Id) {
        let Some(slot) = self.slots.remove(id) else { return };
        self.vacate(slot);
        self.chunks.take(slot);
        self.vacant.push(slot);
        self.changed();
    }

    /// Removes every object and outline.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Outlines these objects and no others. An id need not be on the stage yet.
    pub fn set_highlighted(&mut self, ids: impl IntoIterator<Item = Id>) {
        let highlighted: IdSet = ids.into_iter().collect();
        let revision = fresh_revision();
        for id in highlighted.difference(&self.highlighted).chain(self.highlighted.difference(&highlighted)) {
            if let Some(slot) = self.slots.get(id)
                && let Some(object) = &mut self.objects[slot as usize]
            {
                object.highlighted = !object.highlighted;
                self.chunks.highlight_changed(slot, revision);
                self.revision = revision;
            }
        }
        self.highlighted = highlighted;
    }

    /// Whether `id` is outlined.
    pub fn is_highlighted(&self, id: Id) -> bool {
        self.highlighted.contains(id)
    }

    /// Shows this with its objects. It changes no revision, and is not picked, counted or measured.
    pub fn set_scenery(&mut self, scenery: Arc<Scenery>) {
        self.scenery = scenery;
    }

    /// What it shows for the view that it was last made ready for.
    pub fn scenery(&self) -> &Arc<Scenery> {
        &self.scenery
    }

    /// Whether any object shows a flat picture.
    pub fn has_flats(&self) -> bool {
        self.flats > 0
    }

    /// Keeps up with the order of the scene tree, which flat pictures follow, and scenery may. `arrived` are new or
    /// have a new place in it.
    pub fn follow_tree(&mut self, world: &World, arrived: &[Id], deleted: &[Id], has_scenery: bool) {
        match &mut self.ranks {
            Some(_) if arrived.is_empty() && deleted.is_empty() => return,
            Some(ranks) => ranks.follow(world, arrived, deleted),
            None if self.flats > 0 || has_scenery => self.ranks = Some(Ranks::of(world)),
            None => return,
        }
        self.revision = fresh_revision();
    }

    /// Where a flat picture of the object `id` comes.
    pub fn depth(&self, id: Id, flat: visual::Flat) -> Depth {
        let rank = |id| self.ranks.as_ref()?.get(id);
        let object = rank(id).unwrap_or(0);
        Depth { layer: flat.layer.and_then(rank).unwrap_or(object), order: flat.order, object }
    }

    /// Does the work that changes put off. It costs nothing when there were none.
    pub fn settle(&mut self) {
        if self.chunks.settle() {
            self.changed();
        }
    }

    /// Changes whenever the picture could. No other stage has had the same.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// As [`Self::revision`], but blind to outlines.
    pub fn content_revision(&self) -> u64 {
        self.content_revision
    }

    /// How many objects show something.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether no object shows anything.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The object `id`, if it shows anything.
    pub fn get(&self, id: Id) -> Option<&Object> {
        self.object(self.slots.get(id)?)
    }

    /// The triangles of every instance, without guides and placeholders.
    pub fn triangles(&self) -> u64 {
        self.triangles
    }

    /// Tight around the corners of those triangles. It visits every object.
    pub fn triangle_bounds(&self) -> Option<Bounds> {
        let mut all: Option<Bounds> = None;
        let models = self.objects.iter().flatten().flat_map(Object::models);
        for (prop, world_from_model, _) in models.filter(|&(prop, _, guide)| !guide && prop.triangles() > 0) {
            for piece in prop.pieces() {
                let world_from_mesh = world_from_model * piece.model_from_mesh;
                let loose = piece.bounds().transformed(&world_from_mesh);
                if loose.is_finite() && !all.is_some_and(|all| all.contains(loose)) {
                    let tight = Bounds::around(piece.settled().corners().map(|p| world_from_mesh.transform_point3(p)));
                    all = all.into_iter().chain(tight).reduce(Bounds::union);
                }
            }
        }
        all
    }

    /// Loosely around every model, and the position of every other object. It costs nothing.
    pub fn bounds(&self) -> Option<Bounds> {
        (!self.chunks.bvh.is_empty()).then(|| Bounds::from_aabb(self.chunks.bvh.root_aabb()))
    }

    /// As [`Self::bounds`], for those of `ids` that are on the stage.
    pub fn bounds_of(&self, ids: impl IntoIterator<Item = Id>) -> Option<Bounds> {
        ids.into_iter().filter_map(|id| self.get(id)?.bounds()).reduce(Bounds::union)
    }

    /// Every object in reach, in groups of neighbours. A chunk keeps its place in this order until most objects move.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = Chunk<'_>> {
        self.chunks.cells.iter().map(|cell| Chunk { stage: self, cell })
    }

    pub(crate) fn object(&self, slot: u32) -> Option<&Object> {
        self.objects[slot as usize].as_ref()
    }

    fn index_of(&mut self, part: &Part) -> Option<&mut BTreeMap<Id, u32>> {
        match part {
            Part::Light(_) => Some(&mut self.lights),
            Part::Camera(_) => Some(&mut self.cameras),
            Part::Sprite(_) => Some(&mut self.sprites),
            Part::Lines(lines) if !lines.when_selected => Some(&mut self.lined),
            Part::Overlay(_) => Some(&mut self.overlaid),
            Part::Model { .. } | Part::Lines(_) | Part::Reach(_) => None,
        }
    }

    fn vacate(&mut self, slot: u32) {
        let Some(object) = self.objects[slot as usize].take() else { return };
        self.triangles -= object.triangles();
        self.flats -= usize::from(object.has_flats());
        for part in object.parts.iter() {
            if let Some(index) = self.index_of(part) {
                index.remove(&object.id);
            }
        }
    }

    fn place(&mut self, slot: u32) {
        let Some(object) = &mut self.objects[slot as usize] else { return };
        let bounds = object.bounds();
        object.in_reach = bounds.is_some();
        match bounds {
            Some(bounds) => self.chunks.put(slot, bounds.to_aabb()),
            None => self.chunks.take(slot),
        }
        self.changed();
    }

    fn changed(&mut self) {
        self.revision = fresh_revision();
        self.content_revision = self.revision;
    }
}
