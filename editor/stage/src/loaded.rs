//! Checks a model that a plugin has handed over, and turns it into props.

use std::sync::Arc;

use foldhash::HashMap;
use maquette_model::Text;
use maquette_model::geometry::{Alpha, Fragment, Image, Material, Mesh, Model, Texture};
use maquette_model::glam::Vec3;
use maquette_model::rig::{Binding, Rig};

use crate::rigging::{Tie, mend_weights};
use crate::{Bitmap, ImageCache, Map, Piece, Prop, Rigging, Shape, Skeleton, Surface};

/// Why a model cannot be used. Meshes, materials and vertices are numbered from 0.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum ModelError {
    #[error("mesh {mesh} has {indices} indices, which is not three for each triangle")]
    PartTriangle { mesh: usize, indices: usize },
    #[error("mesh {mesh} has {found} {attribute} for {positions} positions")]
    AttributeLength { mesh: usize, attribute: &'static str, found: usize, positions: usize },
    #[error("vertex {vertex} of mesh {mesh} has a position that is not a finite number")]
    Position { mesh: usize, vertex: usize },
    #[error("{user} uses {kind} {index}, but there are only {count}")]
    OutOfRange { user: String, kind: &'static str, index: u32, count: usize },
    #[error("{fragment} places mesh {mesh} with a transform that is not finite")]
    Transform { fragment: String, mesh: u32 },
    #[error("{0}")]
    Rig(String),
}

/// The props of one model file.
#[derive(Debug, Clone)]
pub struct LoadedModel {
    fragments: HashMap<Text, Arc<Prop>>,
}

impl LoadedModel {
    /// Checks `model` and decodes its images. Each image that cannot be read gives a warning.
    pub fn new(model: Model, images: &ImageCache) -> Result<(Self, Vec<String>), ModelError> {
        let Model { meshes, materials, images: sources, fragments, rig, .. } = model;
        let Rig { bones, skins, clips, bindings } = rig;
        let has_rig = !(bindings.is_empty() && clips.is_empty());
        let skeleton = has_rig.then(|| Skeleton::new(bones, skins, clips).map(Arc::new)).transpose()?;
        let bindings: HashMap<&Text, &Binding> = bindings.iter().map(|binding| (&binding.fragment, binding)).collect();
        for (number, mesh) in meshes.iter().enumerate() {
            check_mesh(number, mesh, materials.len())?;
        }
        let mut maps = Maps { cache: images, sources: &sources, decoded: HashMap::default(), warnings: Vec::new() };
        let surfaces: Vec<Surface> = materials
            .iter()
            .enumerate()
            .map(|(number, material)| maps.surface(number, material))
            .collect::<Result<_, _>>()?;
        let shapes: Vec<Option<Arc<Shape>>> = (meshes.into_iter())
            .map(|mesh| {
                let surface = mesh.material.map(|index| surfaces[index as usize].clone()).unwrap_or_default();
                Shape::new(mended(mesh), surface).map(Arc::new)
            })
            .collect();
        let mut props = HashMap::default();
        for fragment in &fragments {
            let mut prop = prop(fragment, &shapes)?;
            if let Some((skeleton, binding)) = skeleton.as_ref().zip(bindings.get(&fragment.name)) {
                prop = rigged(&prop, fragment, &shapes, skeleton, binding)?;
            }
            props.entry(fragment.name.clone()).or_insert_with(|| Arc::new(prop));
        }
        Ok((Self { fragments: props }, maps.warnings))
    }

    /// The fragment called `name`. The empty name is the whole model.
    pub fn fragment(&self, name: &str) -> Option<Arc<Prop>> {
        self.fragments.get(name).cloned()
    }
}

pub(crate) fn in_range(
    index: u32,
    count: usize,
    kind: &'static str,
    user: impl Fn() -> String,
) -> Result<usize, ModelError> {
    if (index as usize) < count {
        Ok(index as usize)
    } else {
        Err(ModelError::OutOfRange { user: user(), kind, index, count })
    }
}

fn check_mesh(number: usize, mesh: &Mesh, materials: usize) -> Result<(), ModelError> {
    let positions = mesh.positions.len();
    if !mesh.indices.len().is_multiple_of(3) {
        return Err(ModelError::PartTriangle { mesh: number, indices: mesh.indices.len() });
    }
    let lengths =
        [("normals", mesh.normals.len()), ("texture coordinates", mesh.uvs.len()), ("colours", mesh.colours.len())];
    if let Some((attribute, found)) = lengths.into_iter().find(|&(_, found)| found != 0 && found != positions) {
        return Err(ModelError::AttributeLength { mesh: number, attribute, found, positions });
    }
    let is_skinned = !(mesh.joints.is_empty() && mesh.weights.is_empty());
    let pulls = [("joints", mesh.joints.len()), ("weights", mesh.weights.len())];
    if let Some((attribute, found)) = pulls.into_iter().find(|&(_, found)| is_skinned && found != positions) {
        return Err(ModelError::AttributeLength { mesh: number, attribute, found, positions });
    }
    if let Some(vertex) = mesh.positions.iter().position(|&position| !Vec3::from(position).is_finite()) {
        return Err(ModelError::Position { mesh: number, vertex });
    }
    let user = || format!("mesh {number}");
    if let Some(&highest) = mesh.indices.iter().max() {
        in_range(highest, positions, "vertex", user)?;
    }
    if let Some(material) = mesh.material {
        in_range(material, materials, "material", user)?;
    }
    Ok(())
}

/// Exporters write such numbers for triangles with no area, and the rest of the mesh is sound.
fn mended(mut mesh: Mesh) -> Mesh {
    mend_weights(&mut mesh);
    for normal in &mut mesh.normals {
        *normal = Vec3::from(*normal).normalize_or_zero().into();
    }
    mesh.uvs.as_flattened_mut().iter_mut().for_each(|value| *value = finite_or(*value, 0.0));
    mesh.colours.as_flattened_mut().iter_mut().for_each(|value| *value = finite_or(*value, 1.0).max(0.0));
    mesh
}

fn finite_or(value: f32, fallback: f32) -> f32 {
    if value.is_finite() { value } else { fallback }
}

fn prop(fragment: &Fragment, shapes: &[Option<Arc<Shape>>]) -> Result<Prop, ModelError> {
    let name =
        || if fragment.name.is_empty() { "the model".to_owned() } else { format!("fragment {:?}", fragment.name) };
    let mut pieces = Vec::with_capacity(fragment.placements.len());
    for placement in &fragment.placements {
        let shape = &shapes[in_range(placement.mesh, shapes.len(), "mesh", name)?];
        if !placement.model_from_mesh.is_finite() {
            return Err(ModelError::Transform { fragment: name(), mesh: placement.mesh });
        }
        pieces.extend(shape.clone().map(|shape| Piece::new(shape, placement.model_from_mesh)));
    }
    Ok(Prop::new(pieces))
}

/// A fragment's prop, tied to the skeleton and at rest.
fn rigged(
    prop: &Prop,
    fragment: &Fragment,
    shapes: &[Option<Arc<Shape>>],
    skeleton: &Arc<Skeleton>,
    binding: &Binding,
) -> Result<Prop, ModelError> {
    let name = || format!("the binding of fragment {:?}", fragment.name);
    let (given, needed) = (binding.follows.len(), fragment.placements.len());
    if given != needed {
        return Err(ModelError::Rig(format!("{} has {given} entries for {needed} placements", name())));
    }
    if !binding.fragment_from_rig.is_finite() {
        return Err(ModelError::Rig(format!("{} has a transform that is not finite", name())));
    }
    let pairs = fragment.placements.iter().zip(&binding.follows);
    let shown = pairs.filter_map(|(placement, follows)| Some((shapes[placement.mesh as usize].as_ref()?, *follows)));
    let ties =
        shown.map(|(shape, follows)| Tie::new(follows, shape.mesh(), skeleton, name)).collect::<Result<_, _>>()?;
    let rigging = Rigging { skeleton: skeleton.clone(), model_from_rig: binding.fragment_from_rig, ties };
    let mut prop = Prop::new(rigging.pose(prop.pieces(), skeleton.rest(), false));
    prop.rigging = Some(Arc::new(rigging));
    Ok(prop)
}

/// Decodes the images that materials use, and warns once of each that fails.
struct Maps<'a> {
    cache: &'a ImageCache,
    sources: &'a [Image],
    decoded: HashMap<usize, Option<Arc<Bitmap>>>,
    warnings: Vec<String>,
}

impl Maps<'_> {
    fn surface(&mut self, number: usize, source: &Material) -> Result<Surface, ModelError> {
        let mut surface = Surface {
            material: Material {
                base_colour: source.base_colour.map(|value| finite_or(value, 1.0).max(0.0)),
                emissive: source.emissive.map(|value| finite_or(value, 0.0).max(0.0)),
                metallic: finite_or(source.metallic, 0.0).clamp(0.0, 1.0),
                roughness: finite_or(source.roughness, 1.0).clamp(0.0, 1.0),
                alpha: if let Alpha::Mask(cutoff) = source.alpha {
                    Alpha::Mask(finite_or(cutoff, 0.5))
                } else {
                    source.alpha
                },
                ..*source
            },
            base: self.map(number, source.base_texture)?,
            emissive: self.map(number, source.emissive_texture)?,
            normal: self.map(number, source.normal_texture)?,
            metallic_roughness: self.map(number, source.metallic_roughness_texture)?,
        };
        if source.base_texture.is_some() && surface.base.is_none() {
            surface.base = Some(Map::checker());
            surface.material.base_colour = [1.0; 4];
        }
        if source.emissive_texture.is_some() && surface.emissive.is_none() {
            // The map said which parts glow. Without it, all would, and hide everything else.
            surface.material.emissive = [0.0; 3];
        }
        Ok(surface)
    }

    fn map(&mut self, material: usize, texture: Option<Texture>) -> Result<Option<Map>, ModelError> {
        let Some(Texture { image, wrap, nearest }) = texture else { return Ok(None) };
        let index = in_range(image, self.sources.len(), "image", || format!("material {material}"))?;
        let bitmap = self.decoded.entry(index).or_insert_with(|| {
            let source = &self.sources[index];
            let warn = |cause: &String| {
                self.warnings.push(match source {
                    Image::File(path) => format!("cannot read the texture {}: {cause}", path.display()),
                    _ => format!("cannot read embedded image {index}: {cause}"),
                });
            };
            self.cache.get(source).inspect_err(warn).ok()
        });
        Ok(bitmap.clone().map(|bitmap| Map { bitmap, wrap, nearest }))
    }
}
