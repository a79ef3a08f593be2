//! Keeps the stage in step with the scene, asking only the objects that changed what they look like.

use std::cell::Ref;

use foldhash::HashSet;
use maquette_document::{Changes, Document};
use maquette_model::glam::DAffine3;
use maquette_model::visual::{Sprite, Visual};
use maquette_model::{Colour, Id, Record, World, names};
use maquette_stage::{Part, Stage};

use crate::Host;

const PLACEHOLDER_COLOUR: Colour = Colour::hex(0xe0b040);

impl Host {
    /// What the scene looks like now. Nothing is built until this is first asked for.
    pub fn stage(&self) -> Ref<'_, Stage> {
        let changes = self.unshown.take();
        if !changes.is_empty() {
            let (document, mut stage) = (self.document(), self.stage.borrow_mut());
            self.show(&document, &changes, &mut stage);
            stage.settle();
        }
        self.stage.borrow()
    }

    fn show(&self, document: &Document, changes: &Changes, stage: &mut Stage) {
        let world = document.world();
        if changes.reset {
            stage.clear();
            walk(world, None, DAffine3::IDENTITY, |record, pose| stage.set(record.id, pose, self.parts(world, record)));
        }
        changes.deleted.iter().for_each(|&id| stage.remove(id));
        let mut posed: Vec<Id> = changes.created.iter().copied().chain(changes.moved()).collect();
        let mut redrawn: HashSet<Id> = changes.created.iter().copied().collect();
        for (id, name) in changes.changed() {
            let is_pose = name.map(|name| [names::POSITION, names::ROTATION, names::SCALE].contains(&name.as_str()));
            posed.extend((is_pose != Some(false)).then_some(id));
            redrawn.extend((is_pose != Some(true)).then_some(id));
        }
        let mut place = |record: &Record, pose| match redrawn.remove(&record.id) {
            true => stage.set(record.id, pose, self.parts(world, record)),
            false => stage.set_pose(record.id, pose),
        };
        for root in world.outermost(&posed).into_iter().filter_map(|id| world.record(id)) {
            let pose = world.world_from_local(Some(root.id));
            place(root, pose);
            walk(world, Some(root.id), pose, &mut place);
        }
        for record in redrawn.into_iter().filter_map(|id| world.record(id)) {
            stage.set(record.id, world.world_from_local(Some(record.id)), self.parts(world, record));
        }
        if changes.selection || !changes.created.is_empty() || changes.moved().next().is_some() {
            let roots = world.outermost(&self.selection());
            let inside = roots.iter().flat_map(|&id| world.descendants(Some(id))).map(|record| record.id);
            stage.set_highlighted(roots.iter().copied().chain(inside));
        }
    }

    fn parts(&self, world: &World, record: &Record) -> Vec<Part> {
        let visuals = self.type_of(record).and_then(|one| self.console.report(one.visuals(self, record.id)));
        let Some(mut visuals) = visuals else {
            let sprite = Sprite { icon: "question".into(), colour: PLACEHOLDER_COLOUR };
            return world.value(record, names::POSITION).map(|_| Part::Sprite(sprite)).into_iter().collect();
        };
        for component in self.components_of(record) {
            visuals.extend(self.console.report(component.visuals(self, record.id)).into_iter().flatten());
        }
        self.parts_for(record.id, visuals)
    }

    /// Visuals with their models loaded. One that is still loading is left out, and `owner` is described again later.
    pub fn parts_for(&self, owner: Id, visuals: Vec<Visual>) -> Vec<Part> {
        let part = |visual| {
            Some(match visual {
                Visual::Model(model) if model.asset.is_empty() => return None,
                Visual::Model(model) => Part::Model {
                    prop: self.textured(self.scene_prop(owner, &model.asset)?, &model),
                    object_from_model: model.object_from_model,
                    tint: model.tint,
                    guide: model.guide,
                },
                Visual::Light(light) => Part::Light(light),
                Visual::Camera(camera) => Part::Camera(camera),
                Visual::Sprite(sprite) => Part::Sprite(sprite),
                Visual::Lines(lines) => Part::Lines(lines),
            })
        };
        visuals.into_iter().filter_map(part).collect()
    }
}

/// Visits everything inside `root` with its pose in the world, at one multiplication each.
fn walk(world: &World, root: Option<Id>, root_pose: DAffine3, mut visit: impl FnMut(&Record, DAffine3)) {
    let mut ancestors: Vec<(Option<Id>, DAffine3)> = Vec::new();
    for record in world.descendants(root) {
        while ancestors.pop_if(|(id, _)| *id != record.parent).is_some() {}
        let pose = ancestors.last().map_or(root_pose, |(_, pose)| *pose) * world.local_pose(record).to_affine();
        visit(record, pose);
        ancestors.push((Some(record.id), pose));
    }
}
