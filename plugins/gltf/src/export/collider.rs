//! What each object is to physics, by the rules of play mode: all that is drawn is solid, unless a collider on it or
//! above it says otherwise.

use maquette_sdk::model::component;
use maquette_sdk::model::export::{Object, Scene};
use maquette_sdk::model::glam::Vec3;
use maquette_sdk::prelude::*;
use serde_json::{Value as Json, json};

const BODY: &str = "physics.body";
const SHAPE: &str = "physics.collider/shape";
const SIZE: &str = "physics.collider/size";
const OFFSET: &str = "physics.collider/offset";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Mesh,
    Convex,
    Box,
    Sphere,
    Cylinder,
    None,
}

/// In its object's own space.
#[derive(Clone, Copy)]
pub(super) struct Collider {
    pub shape: Shape,
    /// The full size of a box, sphere or cylinder.
    pub size: DVec3,
    pub offset: DVec3,
    pub is_trigger: bool,
    /// It falls and is pushed.
    pub is_body: bool,
}

/// For each of the scene's objects.
pub(super) struct Colliders {
    /// The object whose collider stands for what this one draws. It may be itself.
    pub holders: Vec<usize>,
    /// `None` for an object that takes no room, or is part of another's collider.
    pub colliders: Vec<Option<Collider>>,
}

fn text<'a>(object: &'a Object, name: &str) -> Option<&'a str> {
    object.record.properties.get(name)?.as_str()
}

fn vector(object: &Object, name: &str) -> Option<DVec3> {
    object.record.properties.get(name)?.to()
}

fn is_body(object: &Object) -> bool {
    component::of(&object.record).any(|(id, _)| id == BODY)
}

/// Whether it is more than scenery.
fn decides(object: &Object) -> bool {
    text(object, SHAPE).is_some() || is_body(object)
}

fn is_solid(object: &Object) -> bool {
    !matches!(text(object, SHAPE), Some("trigger" | "none"))
}

fn shape_named(name: &str) -> Shape {
    match name {
        "sphere" => Shape::Sphere,
        "cylinder" => Shape::Cylinder,
        _ => Shape::Box,
    }
}

impl Colliders {
    pub fn of(scene: &Scene) -> Self {
        let objects = &scene.objects;
        let (mut holders, mut bounds) = (Vec::<usize>::new(), vec![None::<[DVec3; 2]>; objects.len()]);
        for (index, object) in objects.iter().enumerate() {
            let takes = |holder: &Object| match decides(object) {
                false => decides(holder),
                true => is_body(holder) && is_solid(holder) && is_solid(object) && !is_body(object),
            };
            let above = object.parent.map(|parent| holders[parent as usize]);
            let holder = above.filter(|&holder| takes(&objects[holder])).unwrap_or(index);
            holders.push(holder);
            if decides(&objects[holder]) {
                let between =
                    std::iter::successors(Some(index), |&at| objects[at].parent.map(|parent| parent as usize));
                let poses = between.take_while(|&at| at != holder).map(|at| objects[at].pose().to_affine());
                let holder_from_object = poses.fold(DAffine3::IDENTITY, |inner, pose| pose * inner);
                grow(&mut bounds[holder], scene, object, holder_from_object);
            }
        }
        let own = |(index, object)| (holders[index] == index).then(|| collider(scene, object, bounds[index]))?;
        Self { colliders: objects.iter().enumerate().map(own).collect(), holders }
    }
}

fn grow(bounds: &mut Option<[DVec3; 2]>, scene: &Scene, object: &Object, holder_from_object: DAffine3) {
    for placement in &object.placements {
        for piece in &scene.models[placement.model as usize].pieces {
            let holder_from_mesh = holder_from_object * placement.object_from_model * piece.model_from_mesh;
            let mesh = &scene.meshes[piece.mesh as usize];
            for &index in &mesh.indices {
                let corner = holder_from_mesh.transform_point3(Vec3::from(mesh.positions[index as usize]).as_dvec3());
                *bounds = Some(bounds.map_or([corner; 2], |[min, max]| [min.min(corner), max.max(corner)]));
            }
        }
    }
}

/// `bounds` are around what it and its scenery draw, if it has a collider or a body.
fn collider(scene: &Scene, object: &Object, bounds: Option<[DVec3; 2]>) -> Option<Collider> {
    let has_pieces = |model: u32| !scene.models[model as usize].pieces.is_empty();
    let is_drawn = bounds.is_some() || object.placements.iter().any(|placement| has_pieces(placement.model));
    let (chosen, offset) = (text(object, SHAPE).unwrap_or_default(), vector(object, OFFSET).unwrap_or_default());
    let is_trigger = chosen == "trigger" || !(decides(object) || is_drawn);
    let is_body = is_body(object) && is_solid(object);
    let size = vector(object, SIZE).filter(|size| *size != DVec3::ZERO && !["convex", "mesh"].contains(&chosen));
    let volume = text(object, "shape").zip(vector(object, "size")).filter(|_| !is_drawn);
    let (shape, size, centre) = match (chosen, size, volume) {
        ("none", ..) => (Shape::None, DVec3::ZERO, DVec3::ZERO),
        (_, Some(size), _) => (shape_named(chosen), size, DVec3::ZERO),
        (_, _, Some((shape, size))) => (shape_named(shape), size, DVec3::ZERO),
        _ if !is_drawn => return None,
        ("" | "mesh", ..) if !is_body => (Shape::Mesh, DVec3::ZERO, DVec3::ZERO),
        ("" | "mesh" | "convex", ..) => (Shape::Convex, DVec3::ZERO, DVec3::ZERO),
        _ => bounds.map(|[min, max]| (shape_named(chosen), max - min, min.midpoint(max)))?,
    };
    Some(Collider { shape, size: size.abs(), offset: offset + centre, is_trigger, is_body })
}

impl Collider {
    pub fn to_json(self) -> Json {
        let name = ["mesh", "convex", "box", "sphere", "cylinder", "none"][self.shape as usize];
        let mut json = json!({ "shape": name });
        if matches!(self.shape, Shape::Box | Shape::Sphere | Shape::Cylinder) {
            json["size"] = json!(self.size.to_array());
        }
        if self.offset != DVec3::ZERO {
            json["offset"] = json!(self.offset.to_array());
        }
        for (name, _) in [("trigger", self.is_trigger), ("body", self.is_body)].into_iter().filter(|(_, is)| *is) {
            json[name] = true.into();
        }
        json
    }
}
