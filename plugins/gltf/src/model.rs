//! Assembles a file's meshes into a model and its fragments.

use std::ops::Range;
use std::path::Path;

use maquette_sdk::Warnings;
use maquette_sdk::model::geometry::{Fragment, Mesh, Model, Placement};
use maquette_sdk::model::glam::DAffine3;
use maquette_sdk::{Error, Result};

use crate::buffers::Buffers;
use crate::document::{self, label, within};
use crate::hierarchy::{self, Visit};
use crate::material::Materials;
use crate::primitive::Primitives;
use crate::{pieces, rig};

const PLACEMENTS: usize = 4_000_000;

/// The model in the glTF or GLB file at `path`, whose contents are `bytes`, and warnings for the designer.
///
/// Its fragments are the whole default scene, `mesh/N` for each of the file's meshes, `node/N` for each piece, and
/// `part/N` for each use of a mesh that moves.
pub fn load(bytes: &[u8], path: &Path) -> Result<(Model, Vec<String>)> {
    let (document, binary_chunk) = document::parse(bytes)?;
    let mut warnings = Warnings::default();
    let visits = hierarchy::walk(&document, &mut warnings)?;
    let model = assemble(&Buffers::new(&document, binary_chunk, bytes.len(), path), visits.as_deref(), &mut warnings)?;
    Ok((model, warnings.finish()))
}

pub(crate) fn assemble(buffers: &Buffers<'_>, visits: Option<&[Visit<'_>]>, warnings: &mut Warnings) -> Result<Model> {
    let mut materials = Materials::new(buffers);
    let (meshes, ranges) = read_meshes(buffers, &mut materials, warnings)?;
    buffers.warnings.take().into_iter().for_each(|warning| warnings.add(warning));
    if buffers.document.extensions_used.iter().any(|name| name == "EXT_mesh_gpu_instancing") {
        warnings
            .add("GPU instances (EXT_mesh_gpu_instancing) are shown as one mesh each; export it again without them");
    }

    let shown: Vec<(&Range<u32>, DAffine3)> = match visits {
        Some(visits) => {
            visits.iter().filter_map(|visit| Some((&ranges[visit.node.mesh?.value()], visit.scene_from_node))).collect()
        }
        None if meshes.is_empty() => Vec::new(),
        None => {
            warnings.add("the file has no scene, so each of its meshes is shown at the origin");
            ranges.iter().map(|range| (range, DAffine3::IDENTITY)).collect()
        }
    };
    match shown.iter().map(|(range, _)| range.len()).sum() {
        // A file of clips for other models needs none.
        0 if buffers.document.animations.is_empty() => warnings.add("its scene has no triangles to show"),
        count if count > PLACEMENTS => {
            return Err(Error::new(format!("its scene shows {count} primitives, over the limit of {PLACEMENTS}")));
        }
        _ => {}
    }
    let place =
        |range: &Range<u32>, model_from_mesh| range.clone().map(move |mesh| Placement { mesh, model_from_mesh });
    let placements = shown.into_iter().flat_map(|(range, matrix)| place(range, matrix)).collect();
    let mut fragments = vec![Fragment { name: "".into(), placements }];
    fragments.extend(ranges.iter().enumerate().map(|(index, range)| Fragment {
        name: format!("mesh/{index}").into(),
        placements: place(range, DAffine3::IDENTITY).collect(),
    }));
    let mut model = Model { meshes, fragments, ..Model::default() };
    let following = rig::add(&mut model, buffers, visits.unwrap_or_default(), &ranges, warnings);
    pieces::add(&mut model, visits.unwrap_or_default(), &ranges, &following);
    buffers.warnings.take().into_iter().for_each(|warning| warnings.add(warning));
    model.files = buffers.links.take();
    Ok(Model { materials: materials.materials, images: materials.images, ..model })
}

/// A mesh for each primitive, and the range of those that each of the file's meshes became.
fn read_meshes(
    buffers: &Buffers<'_>,
    materials: &mut Materials<'_>,
    warnings: &mut Warnings,
) -> Result<(Vec<Mesh>, Vec<Range<u32>>)> {
    let mut primitives = Primitives::new(buffers);
    let (mut meshes, mut ranges) = (Vec::new(), Vec::new());
    for (index, json) in buffers.document.meshes.iter().enumerate() {
        let (place, first) = (label("mesh", index, &json.name), meshes.len() as u32);
        for (number, primitive) in json.primitives.iter().enumerate() {
            let (material, mapping) = primitive.material.and_then(|at| materials.get(at.value(), warnings)).unzip();
            let warn = &mut |message: &str| warnings.add(format!("{place}: {message}"));
            let mesh = primitives.read(primitive, mapping.flatten(), warn);
            let mesh = mesh.map_err(|error| within(format!("{place}, primitive {number}"), error))?;
            meshes.extend(mesh.map(|mesh| Mesh { material, ..mesh }));
        }
        ranges.push(first..meshes.len() as u32);
    }
    Ok((meshes, ranges))
}
