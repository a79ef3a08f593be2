//! Imports a file's default scene as records that refer back to the file.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use gltf::json::Extras;
use maquette_sdk::Warnings;
use maquette_sdk::model::glam::DVec3;
use maquette_sdk::model::{Id, Order, Pose, Record, Text, Value, asset, limits, names};
use maquette_sdk::{Error, Result};

use crate::buffers::Buffers;
use crate::document::{self, Document, item, within};
use crate::hierarchy::{self, Visit};
use crate::light::Exposure;
use crate::transform::Poses;
use crate::{camera, extras, light, model, rig};

const MESH_PROPERTIES: &[&str] =
    &["mesh", "material", "colour", "team", "texture", "uv_offset", "uv_rotation", "uv_scale"];

/// Values that differ from their defaults.
pub(crate) type Values = Vec<(&'static str, Value)>;

/// The objects in the glTF or GLB file at `path`, whose contents are `bytes`, and warnings for the designer.
///
/// It fails wherever [`load`](crate::load) would. Warnings about meshes and materials are left to `load`.
pub fn import(bytes: &[u8], path: &Path) -> Result<(Vec<Record>, Vec<String>)> {
    let (document, binary_chunk) = document::parse(bytes)?;
    let visits = hierarchy::walk(&document, &mut Warnings::default())?;
    let buffers = Buffers::new(&document, binary_chunk, bytes.len(), path);
    let model = model::assemble(&buffers, visits.as_deref(), &mut Warnings::default())?;
    let Some(visits) = visits else {
        let advice = if document.meshes.is_empty() { "" } else { "; place it as a model to see its meshes" };
        return Ok((Vec::new(), vec![format!("the file has no scene, so there is nothing to import{advice}")]));
    };

    let mut scene = Scene {
        document: &document,
        file: &path.file_name().unwrap_or_default().to_string_lossy(),
        exposure: Exposure::of(&document),
        moving: model.rig.bindings.iter().map(|binding| binding.fragment.clone()).collect(),
        has_clips: !model.rig.clips.is_empty(),
        records: Vec::with_capacity(visits.len()),
        children: HashMap::new(),
        warnings: Warnings::default(),
    };
    if let count @ 2.. = document.scenes.len() {
        scene.warnings.add(format!("only scene {} of its {count} scenes is imported", document.scene.unwrap_or(0)));
    }
    let mut added: Vec<Parent> = Vec::with_capacity(visits.len());
    for (at, visit) in visits.iter().enumerate() {
        let parent = visit.parent.map_or(Parent { id: None, depth: 0 }, |at| added[at]);
        added.push(scene.add_node(at, visit, parent).map_err(|error| within(visit.label(), error))?);
    }
    Ok((scene.records, scene.warnings.finish()))
}

/// An entry for [`Values`], unless it is the default.
pub(crate) fn unless<T: PartialEq + Into<Value>>(
    name: &'static str,
    value: T,
    default: T,
) -> Option<(&'static str, Value)> {
    (value != default).then(|| (name, value.into()))
}

/// Five significant digits, which hide the noise of a change of unit: 45 degrees, not 45.0000012.
pub(crate) fn rounded(number: f64) -> f64 {
    format!("{number:.4e}").parse().unwrap_or(number) + 0.0
}

#[derive(Clone, Copy)]
struct Parent {
    id: Option<Id>,
    depth: usize,
}

/// What an object will be, apart from where.
struct Part<'a> {
    type_id: &'static str,
    declared: &'static [&'static str],
    name: Option<&'a str>,
    /// Its name if the file gives none.
    unnamed: String,
    values: Values,
    extras: &'a Extras,
}

impl Part<'_> {
    fn group(unnamed: String) -> Self {
        Self { type_id: "core.group", declared: &[], name: None, unnamed, values: Vec::new(), extras: &None }
    }
}

struct Scene<'a> {
    document: &'a Document,
    file: &'a str,
    exposure: Exposure,
    /// The fragments that are bound to bones.
    moving: HashSet<Text>,
    has_clips: bool,
    records: Vec<Record>,
    /// How many children each parent has so far.
    children: HashMap<Option<Id>, usize>,
    warnings: Warnings,
}

impl<'a> Scene<'a> {
    /// Adds a node's objects, and returns the one that its children go under.
    fn add_node(&mut self, at: usize, visit: &Visit<'a>, mut parent: Parent) -> Result<Parent> {
        let mut parts = self.parts(at, visit);
        // The first stands for the node. A light beside a mesh goes under it, so it moves with what is seen.
        let mut first = parts.next().unwrap_or_else(|| Part::group(format!("Node {}", visit.index)));
        first.name = given(&visit.node.name).or(first.name);
        let pose = match visit.local.to_poses() {
            Poses::One(pose) => pose,
            Poses::Two { outer, inner } => {
                let name = format!("{} (shear)", first.name.unwrap_or(&first.unnamed));
                parent = self.add(Part::group(name), outer, parent, &None)?;
                inner
            }
            Poses::Nearest(pose) => {
                self.warnings.add(format!("{}: its matrix flattens it, so the nearest pose is used", visit.label()));
                pose
            }
        };
        let node = self.add(first, pose, parent, &visit.node.extras)?;
        for part in parts {
            self.add(part, Pose::IDENTITY, node, &None)?;
        }
        Ok(node)
    }

    /// A node's mesh, light and camera. A faulty light or camera is left out with a warning.
    fn parts(&mut self, at: usize, visit: &Visit<'a>) -> impl Iterator<Item = Part<'a>> + use<'a> {
        let (document, node) = (self.document, visit.node);
        let mesh = node.mesh.map(|index| {
            let mesh = item(&document.meshes, "mesh", index.value())?;
            // A name such as `old:wall.glb` would be read as a scheme.
            let folder = if asset::scheme(self.file).is_some() { "./" } else { "" };
            let part = Some(rig::part_name(at)).filter(|part| self.moving.contains(part.as_str()));
            let plays = (part.is_some() && self.has_clips).then(maquette_skeleton::player::stored);
            let fragment = part.unwrap_or_else(|| format!("mesh/{index}"));
            let mut values = vec![("mesh", Value::asset(format!("{folder}{}#{fragment}", self.file)))];
            values.extend(plays.into_iter().flatten());
            let (name, unnamed) = (given(&mesh.name), format!("Mesh {index}"));
            Ok(Part { type_id: "core.mesh", declared: MESH_PROPERTIES, name, unnamed, values, extras: &mesh.extras })
        });
        let light = node.extensions.as_ref().and_then(|all| all.khr_lights_punctual.as_ref()).map(|reference| {
            let light = item(light::all(document), "light", reference.light.value())?;
            let values = light::values(light, self.exposure)?;
            let (name, unnamed) = (given(&light.name), format!("Light {}", reference.light));
            Ok(Part {
                type_id: "core.light",
                declared: light::PROPERTIES,
                name,
                unnamed,
                values,
                extras: &light.extras,
            })
        });
        let camera = node.camera.map(|index| {
            let camera = item(&document.cameras, "camera", index.value())?;
            let (values, declared) = (camera::values(camera)?, camera::PROPERTIES);
            let (name, unnamed) = (given(&camera.name), format!("Camera {index}"));
            Ok(Part { type_id: "core.camera", declared, name, unnamed, values, extras: &camera.extras })
        });
        let keep = |part: Option<Result<Part<'a>>>| {
            part?.inspect_err(|error| self.warnings.add(format!("{}: {error}, so it is left out", visit.label()))).ok()
        };
        [mesh, light, camera].map(keep).into_iter().flatten()
    }

    fn add(&mut self, part: Part<'_>, pose: Pose, parent: Parent, node_extras: &Extras) -> Result<Parent> {
        if parent.depth >= limits::TREE_DEPTH {
            return Err(Error::new(format!("it is nested more than {} deep", limits::TREE_DEPTH)));
        }
        let id = Id::derived(self.file.as_bytes(), self.records.len() as u64 + 1);
        let mut record = Record::new(id, part.type_id).with(names::NAME, part.name.unwrap_or(&part.unnamed));
        let siblings = self.children.entry(parent.id).or_default();
        (record.parent, record.order) = (parent.id, Order::nth(*siblings));
        *siblings += 1;
        let placement = [
            unless(names::POSITION, pose.position, DVec3::ZERO),
            // Both signs of a quaternion are the same turn.
            (pose.rotation.xyz() != DVec3::ZERO).then(|| (names::ROTATION, pose.rotation.into())),
            unless(names::SCALE, pose.scale, DVec3::ONE),
        ];
        for (name, value) in placement.into_iter().flatten().chain(part.values) {
            record.properties.set(name.into(), Some(value));
        }
        for extras in [node_extras, part.extras] {
            for name in extras::add(extras, &mut record, part.declared) {
                self.warnings.add(format!("the extra {name:?} is left out where its name is taken or it is not plain"));
            }
        }
        record.validate()?;
        self.records.push(record);
        Ok(Parent { id: Some(id), depth: parent.depth + 1 })
    }
}

fn given(name: &Option<String>) -> Option<&str> {
    name.as_deref().filter(|name| !name.is_empty())
}
