//! A chunk of a stage in GL's memory: its objects grouped into batches that each take one draw call.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use maquette_model::Colour;
use maquette_model::geometry::Alpha;
use maquette_model::glam::{DAffine2, DAffine3, DVec3};
use maquette_stage::{Bounds, Chunk, Object, Part, Shape, Skin};

use crate::gl::{Geometry, Gl, Instance, Instances, Texture};
use crate::merge::{self, Merged};
use crate::resident::{Resident, Residents};
use crate::{RenderError, lines};

/// Instances of a mesh with at least this many triangles are worth culling one by one.
const HEAVY_TRIANGLES: usize = 64;

/// What, besides their shape, the instances of a batch have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Manner {
    pub mirrored: bool,
    pub blended: bool,
    pub guide: bool,
}

pub struct Batch {
    pub resident: Arc<Resident>,
    pub manner: Manner,
    pub bounds: Bounds,
    pub form: Form,
    /// Stands in for the resident's base map.
    base: Option<Arc<Texture>>,
    pub image_from_uv: DAffine2,
}

impl Batch {
    /// Base, emissive, normal and metallic-roughness.
    pub fn maps(&self) -> [Option<&Texture>; 4] {
        let [base, emissive, normal, finish] = self.resident.maps.each_ref().map(Option::as_deref);
        [self.base.as_deref().or(base), emissive, normal, finish]
    }
}

pub enum Form {
    /// `boxes` has one for each instance if they are culled or sorted singly, and is otherwise empty.
    Instanced {
        instances: Instances,
        count: u32,
        boxes: Vec<Bounds>,
    },
    Merged(Merged),
}

/// One instance, on its way into a batch.
#[derive(Clone, Copy)]
pub struct Placed {
    pub chunk_from_mesh: DAffine3,
    pub tint: [f32; 4],
    /// In the world.
    pub bounds: Bounds,
}

/// What uploading needs.
pub struct Uploader<'a> {
    pub gl: &'a Gl,
    pub residents: &'a mut Residents,
    /// Whether to bake crowds of small meshes into one.
    pub merge: bool,
}

#[derive(Default)]
pub struct UploadedChunk {
    revision: u64,
    highlight_revision: u64,
    /// What its vertices and instances are relative to.
    pub origin: DVec3,
    /// Around its batches.
    pub bounds: Option<Bounds>,
    /// Around those of them that are not guides.
    pub solid_bounds: Option<Bounds>,
    pub batches: Vec<Batch>,
    /// `None` when every object is outlined.
    outlined: Option<Vec<Batch>>,
    /// Those that always show, and those that show because their object is selected.
    pub lines: [Option<Geometry>; 2],
}

impl UploadedChunk {
    /// Makes this a copy of `chunk`, and says whether its objects had to be uploaded again.
    pub fn update(&mut self, chunk: Chunk, uploader: &mut Uploader) -> Result<bool, RenderError> {
        let stale = self.revision != chunk.revision();
        if !stale && self.highlight_revision == chunk.highlight_revision() {
            return Ok(false);
        }
        let mut objects: Vec<&Object> = chunk.objects().collect();
        // So that surfaces in one plane show the same way whatever edits led here.
        objects.sort_unstable_by_key(|object| object.id);
        if stale {
            *self = Self { origin: median_position(&objects), ..Self::default() };
            self.batches = uploader.batches(&objects, self.origin)?;
            self.bounds = self.batches.iter().map(|batch| batch.bounds).reduce(Bounds::union);
            let solid = self.batches.iter().filter(|batch| !batch.manner.guide);
            self.solid_bounds = solid.map(|batch| batch.bounds).reduce(Bounds::union);
            self.lines[0] = lines::upload(uploader.gl, &objects, self.origin, false)?;
        }
        let all = objects.len();
        objects.retain(|object| object.highlighted);
        self.outlined = (objects.len() < all).then(|| uploader.batches(&objects, self.origin)).transpose()?;
        self.lines[1] = lines::upload(uploader.gl, &objects, self.origin, true)?;
        (self.revision, self.highlight_revision) = (chunk.revision(), chunk.highlight_revision());
        Ok(stale)
    }

    /// The batches of its highlighted objects.
    pub fn outlined(&self) -> &[Batch] {
        self.outlined.as_deref().unwrap_or(&self.batches)
    }
}

/// Unlike the mean, it stays among the objects when one of them is very far away.
fn median_position(objects: &[&Object]) -> DVec3 {
    let mut positions: Vec<DVec3> = objects.iter().map(|object| object.world_from_local.translation).collect();
    let middle = positions.len() / 2;
    if positions.is_empty() {
        return DVec3::ZERO;
    }
    DVec3::from(
        [0, 1, 2].map(|axis| positions.select_nth_unstable_by(middle, |a, b| a[axis].total_cmp(&b[axis])).1[axis]),
    )
}

impl Uploader<'_> {
    fn batches(&mut self, objects: &[&Object], origin: DVec3) -> Result<Vec<Batch>, RenderError> {
        let mut batches = Vec::new();
        for Group { shape, skin, manner, mut placed } in grouped(objects, origin) {
            let resident = self.residents.get(self.gl, shape)?;
            let base = skin.and_then(|skin| skin.base.as_ref());
            let base = base.map(|map| self.residents.texture(self.gl, map)).transpose()?;
            let image_from_uv = skin.map_or(DAffine2::IDENTITY, |skin| skin.image_from_uv);
            let mut add = |placed: &[Placed], form| {
                let bounds = placed.iter().map(|one| one.bounds).reduce(Bounds::union);
                let (resident, base) = (resident.clone(), base.clone());
                batches.extend(bounds.map(|bounds| Batch { resident, manner, bounds, form, base, image_from_uv }));
            };
            if self.merge && !manner.blended && base.is_none() && merge::suits(shape) {
                let mut by_tint: BTreeMap<[u32; 4], Vec<Placed>> = BTreeMap::new();
                placed.drain(..).for_each(|one| by_tint.entry(one.tint.map(f32::to_bits)).or_default().push(one));
                for crowd in by_tint.values().flat_map(|alike| alike.chunks(merge::MOST)) {
                    if crowd.len() < merge::FEWEST {
                        placed.extend(crowd);
                    } else {
                        add(crowd, Form::Merged(Merged::new(self.gl, shape, crowd, manner.mirrored)?));
                    }
                }
            }
            if !placed.is_empty() {
                let singly = manner.blended || shape.triangles() >= HEAVY_TRIANGLES;
                let boxes = placed.iter().filter(|_| singly).map(|one| one.bounds).collect();
                let instances = Instances::new(self.gl, &placed.iter().map(instance).collect::<Vec<_>>())?;
                add(&placed, Form::Instanced { instances, count: placed.len() as u32, boxes });
            }
        }
        Ok(batches)
    }
}

/// Instances that one draw call could show.
struct Group<'a> {
    shape: &'a Arc<Shape>,
    skin: Option<&'a Skin>,
    manner: Manner,
    placed: Vec<Placed>,
}

fn grouped<'a>(objects: &[&'a Object], origin: DVec3) -> Vec<Group<'a>> {
    let mut groups = Vec::new();
    let mut index = HashMap::default();
    for object in objects {
        for part in object.parts.iter() {
            let &Part::Model { ref prop, object_from_model, tint, guide } = part else { continue };
            let tint = if tint == Colour::WHITE { [1.0; 4] } else { tint.to_linear().map(|value| value.max(0.0)) };
            let world_from_model = object.world_from_local * object_from_model;
            for piece in prop.pieces() {
                let mut chunk_from_mesh = world_from_model * piece.model_from_mesh;
                let bounds = piece.shape.bounds().transformed(&chunk_from_mesh);
                chunk_from_mesh.translation -= origin;
                let blended = tint[3] < 1.0 || piece.shape.surface().material.alpha == Alpha::Blend;
                let manner = Manner { mirrored: chunk_from_mesh.matrix3.determinant() < 0.0, blended, guide };
                let (shape, skin) = (&piece.shape, prop.skin());
                let group = *index.entry((Arc::as_ptr(shape), skin.map(Skin::key), manner)).or_insert_with(|| {
                    groups.push(Group { shape, skin, manner, placed: Vec::new() });
                    groups.len() - 1
                });
                groups[group].placed.push(Placed { chunk_from_mesh, tint, bounds });
            }
        }
    }
    groups
}

fn instance(placed: &Placed) -> Instance {
    let columns = placed.chunk_from_mesh.to_cols_array_2d();
    Instance { rows: [0, 1, 2].map(|row| columns.map(|column| column[row] as f32)), tint: placed.tint }
}
