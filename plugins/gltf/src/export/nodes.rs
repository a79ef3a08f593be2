//! Nodes: one for each object, and others inside it for whatever that one cannot hold.

use maquette_sdk::model::export::{Convention, Object};
use maquette_sdk::model::glam::DMat3;
use maquette_sdk::prelude::*;
use serde_json::{Value as Json, json};

use super::collider::{Collider, Colliders};
use super::{File, extras, godot};
use crate::transform::{Local, Poses};

/// A mesh, light or camera of an object.
struct Part {
    /// The field of a node that holds it.
    field: &'static str,
    value: Json,
    object_from_part: DAffine3,
}

fn name_of(object: &Object) -> &str {
    let name = Some(object.record.name()).filter(|name| !name.is_empty());
    name.unwrap_or_else(|| object.record.type_id.as_str().rsplit('.').next().unwrap_or_default())
}

pub(super) fn posed(name: &str, Pose { position, rotation, scale }: Pose) -> Json {
    let mut node = json!({ "name": name });
    if position != DVec3::ZERO {
        node["translation"] = json!(position.to_array());
    }
    if rotation.xyz() != DVec3::ZERO {
        node["rotation"] = json!(rotation.normalize().to_array());
    }
    if scale != DVec3::ONE {
        node["scale"] = json!(scale.to_array());
    }
    node
}

/// Turns -Z and Y, by which glTF's lights and cameras go, to the scene's forward and up.
fn facing(convention: Convention) -> DAffine3 {
    let (up, back) = (convention.up(), -convention.forward());
    DAffine3::from_mat3(DMat3::from_cols(up.cross(back), up, back))
}

impl File<'_> {
    /// Gives the roots.
    pub(super) fn add_objects(&mut self) -> Result<Vec<usize>> {
        let (objects, Colliders { holders, colliders }) = (&self.scene.objects, Colliders::of(self.scene));
        let (mut nodes, mut roots) = (Vec::with_capacity(objects.len()), Vec::new());
        objects.iter().for_each(|object| *self.names.entry(name_of(object).into()).or_default() += 1);
        for (index, object) in objects.iter().enumerate() {
            let node = self.add_object(object, colliders[index], colliders[holders[index]]);
            let node = node.map_err(|error| crate::document::within(object.record.describe(), error))?;
            match object.parent {
                Some(parent) => {
                    let mount = self.mount(nodes[parent as usize], object);
                    self.adopt(mount, node);
                }
                None => roots.push(node),
            }
            nodes.push(node);
        }
        Ok(roots)
    }

    /// `own` is its own collider, and `holding` the one that stands for what it draws.
    fn add_object(&mut self, object: &Object, own: Option<Collider>, holding: Option<Collider>) -> Result<usize> {
        let name = name_of(object);
        let mut node = posed(name, object.pose());
        node["extras"] = extras::of(object, &mut self.warnings);
        if let Some(collider) = own {
            node["extras"]["collider"] = collider.to_json();
        }
        let index = self.add_node(node);
        let mut parts = self.parts(index, object, name)?;
        let suffix = if self.for_godot { godot::suffix(name, holding) } else { "" };
        let suffixed = |stem: &str, part: &Part| format!("{stem}{}", if part.field == "mesh" { suffix } else { "" });
        // Engines make one thing of a node, so only the first part can be on the object's own. Some find a light or a
        // camera by the name of its node, which must then be the only one.
        let fits = |part: &Part| part.field == "mesh" || self.names.get(name) == Some(&1);
        if parts.first().is_some_and(|part| part.object_from_part == DAffine3::IDENTITY && fits(part)) {
            let part = parts.remove(0);
            self.nodes[index]["name"] = suffixed(name, &part).into();
            self.nodes[index][part.field] = part.value;
        }
        for part in parts {
            let stem = self.name_for_a_part(name);
            let (parent, pose) = match Local::Matrix(part.object_from_part).to_poses() {
                Poses::One(pose) => (index, pose),
                Poses::Two { outer, inner } => (self.add_child(index, posed(&format!("{stem} (shear)"), outer)), inner),
                Poses::Nearest(pose) => {
                    self.warnings.add(format!("a part of {name:?} is flattened, so the nearest pose is used"));
                    (index, pose)
                }
            };
            let mut node = posed(&suffixed(&stem, &part), pose);
            node[part.field] = part.value;
            self.add_child(parent, node);
        }
        if let Some(collider) = own.filter(|_| self.for_godot)
            && let Some(node) = self.collision_node(object, name, collider)?
        {
            self.add_child(index, node);
        }
        Ok(index)
    }

    /// Those that are still to be written. A model with bones is written here, inside `node`.
    fn parts(&mut self, node: usize, object: &Object, name: &str) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for placement in &object.placements {
            if self.add_rigged(node, object, name, placement)? {
                continue;
            }
            for (mesh, model_from_mesh) in self.meshes_of(placement.model, name)? {
                let object_from_part = placement.object_from_model * model_from_mesh;
                parts.push(Part { field: "mesh", value: mesh.into(), object_from_part });
            }
        }
        let object_from_part = facing(self.scene.convention);
        for light in &object.lights {
            parts.extend(self.light(light, name).map(|value| Part { field: "extensions", value, object_from_part }));
        }
        for camera in &object.cameras {
            parts.push(Part { field: "camera", value: self.camera(camera, name).into(), object_from_part });
        }
        Ok(parts)
    }

    /// One that no other node has.
    pub(super) fn name_for_a_part(&mut self, object: &str) -> String {
        let mut name = format!("{object} part {}", self.nodes.len());
        while self.names.contains_key(&name) {
            name.push('+');
        }
        self.names.insert(name.clone(), 1);
        name
    }

    fn add_node(&mut self, node: Json) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub(super) fn add_child(&mut self, parent: usize, node: Json) -> usize {
        let child = self.add_node(node);
        self.adopt(parent, child);
        child
    }

    fn adopt(&mut self, parent: usize, child: usize) {
        match &mut self.nodes[parent]["children"] {
            Json::Array(children) => children.push(child.into()),
            none => *none = json!([child]),
        }
    }
}
