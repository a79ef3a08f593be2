//! A chunk of a stage in GL's memory: its objects grouped into batches that each take one draw call.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use maquette_model::Colour;
use maquette_model::geometry::Alpha;
use maquette_model::glam::{Affine3A, DAffine2, DAffine3, DVec3};
use maquette_stage::{Bounds, Chunk, Ground, Object, Part, Patch, Shape, Skin};

use crate::flats::{self, Picture};
use crate::gl::{Geometry, Gl, Instance, Instances, Texture};
use crate::merge::{self, Merged};
use crate::palette::Palette;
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
    pub outlined: bool,
}

pub struct Batch {
    pub resident: Arc<Resident>,
    pub manner: Manner,
    pub bounds: Bounds,
    pub form: Form,
    /// Stands in for the resident's base map.
    base: Option<Arc<Texture>>,
    pub image_from_uv: DAffine2,
    pub ground: Option<Blended>,
    pub palette: Option<Palette>,
}

/// Blended ground, uploaded.
pub struct Blended {
    pub layers: Vec<Arc<Texture>>,
    /// Each layer's tint, and how often it repeats.
    pub vectors: Vec<[f32; 4]>,
    pub weights: Option<Arc<Texture>>,
}

impl Batch {
    /// Base, emissive, normal and metallic-roughness.
    pub fn maps(&self) -> [Option<&Texture>; 4] {
        let [base, emissive, normal, finish] = self.resident.maps.each_ref().map(Option::as_deref);
        [self.base.as_deref().or(base).filter(|_| self.ground.is_none()), emissive, normal, finish]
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
pub struct Placed<'a> {
    pub chunk_from_mesh: DAffine3,
    pub tint: [f32; 4],
    /// In the world.
    pub bounds: Bounds,
    /// Empty unless it is posed.
    joints: &'a [Affine3A],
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
    pub flats: Vec<Picture>,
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
            *self = Self::of(&objects, uploader)?;
        }
        self.outline(objects, uploader)?;
        (self.revision, self.highlight_revision) = (chunk.revision(), chunk.highlight_revision());
        Ok(stale)
    }

    /// The same for a patch of scenery, which must be the one that it had before, if any.
    pub fn update_patch(&mut self, patch: &Patch, uploader: &mut Uploader) -> Result<bool, RenderError> {
        let (stale, highlight) = (self.revision == 0, 1 + u64::from(patch.object.highlighted));
        if stale {
            *self = Self { revision: 1, ..Self::of(&[&patch.object], uploader)? };
        }
        if self.highlight_revision != highlight {
            self.outline(vec![&patch.object], uploader)?;
            self.highlight_revision = highlight;
        }
        Ok(stale)
    }

    fn of(objects: &[&Object], uploader: &mut Uploader) -> Result<Self, RenderError> {
        let origin = median_position(objects);
        let batches = uploader.batches(objects, origin)?;
        let solid = batches.iter().filter(|batch| !batch.manner.guide);
        Ok(Self {
            origin,
            bounds: batches.iter().map(|batch| batch.bounds).reduce(Bounds::union),
            solid_bounds: solid.map(|batch| batch.bounds).reduce(Bounds::union),
            batches,
            flats: flats::upload(uploader, objects)?,
            lines: [lines::upload(uploader.gl, objects, origin, false)?, None],
            ..Self::default()
        })
    }

    fn outline(&mut self, mut objects: Vec<&Object>, uploader: &mut Uploader) -> Result<(), RenderError> {
        let all = objects.len();
        objects.retain(|object| object.highlighted);
        self.outlined = (objects.len() < all).then(|| uploader.batches(&objects, self.origin)).transpose()?;
        self.lines[1] = lines::upload(uploader.gl, &objects, self.origin, true)?;
        Ok(())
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
        for Group { shape, skin, ground, manner, mut placed } in grouped(objects, origin) {
            let resident = self.residents.get(self.gl, shape)?;
            let base = skin.and_then(|skin| skin.base.as_ref());
            let base = base.map(|map| self.residents.texture(self.gl, map)).transpose()?;
            let image_from_uv = skin.map_or(DAffine2::IDENTITY, |skin| skin.image_from_uv);
            let joints = placed.first().map_or(0, |one| one.joints.len());
            let poses = || Palette::new(self.gl, joints, placed.iter().map(|one| one.joints));
            let mut palette = (joints > 0).then(poses).transpose()?;
            let mut ground = ground.map(|ground| self.blended(ground)).transpose()?;
            let is_plain = base.is_none() && ground.is_none() && palette.is_none();
            let mut add = |placed: &[Placed], form| {
                let bounds = placed.iter().map(|one| one.bounds).reduce(Bounds::union);
                let (resident, base) = (resident.clone(), base.clone());
                let (ground, palette) = (ground.take(), palette.take());
                let batch = |bounds| Batch { resident, manner, bounds, form, base, image_from_uv, ground, palette };
                batches.extend(bounds.map(batch));
            };
            if self.merge && !manner.blended && is_plain && merge::suits(shape) {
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

    fn blended(&mut self, Ground { layers, weights }: &Ground) -> Result<Blended, RenderError> {
        let textures = layers.iter().map(|layer| self.residents.texture_or_white(self.gl, layer.map.as_ref()));
        Ok(Blended {
            layers: textures.collect::<Result<_, _>>()?,
            vectors: layers.iter().map(|one| [one.tint[0], one.tint[1], one.tint[2], one.repeat]).collect(),
            weights: weights.as_ref().map(|map| self.residents.texture(self.gl, map)).transpose()?,
        })
    }
}

/// Instances that one draw call could show.
struct Group<'a> {
    shape: &'a Arc<Shape>,
    skin: Option<&'a Skin>,
    ground: Option<&'a Ground>,
    manner: Manner,
    placed: Vec<Placed<'a>>,
}

fn grouped<'a>(objects: &[&'a Object], origin: DVec3) -> Vec<Group<'a>> {
    let mut groups = Vec::new();
    let mut index = HashMap::default();
    for object in objects {
        for part in object.parts.iter() {
            let &Part::Model { ref prop, object_from_model, tint, guide } = part else { continue };
            let (finish, skin) = (prop.finish(), prop.skin());
            if finish.flat.is_some() {
                continue;
            }
            let (tint, ground) = (linear(tint), finish.ground.as_deref());
            let world_from_model = object.world_from_local * object_from_model;
            for piece in prop.pieces() {
                let (shape, material) = (&piece.shape, &piece.shape.surface().material);
                let mut chunk_from_mesh = world_from_model * piece.model_from_mesh;
                let bounds = piece.bounds().transformed(&chunk_from_mesh);
                chunk_from_mesh.translation -= origin;
                let mut tint = tint;
                if material.team {
                    tint.iter_mut().zip(linear(finish.team)).take(3).for_each(|(channel, team)| *channel *= team);
                }
                let blended = tint[3] < 1.0 || material.alpha == Alpha::Blend;
                let mirrored = chunk_from_mesh.matrix3.determinant() < 0.0;
                let manner = Manner { mirrored, blended, guide, outlined: finish.outlined };
                let joints = piece.joints.as_deref().filter(|_| !shape.mesh().joints.is_empty()).unwrap_or_default();
                let key =
                    (Arc::as_ptr(shape), skin.map(Skin::key), ground.map(std::ptr::from_ref), joints.len(), manner);
                let group = *index.entry(key).or_insert_with(|| {
                    groups.push(Group { shape, skin, ground, manner, placed: Vec::new() });
                    groups.len() - 1
                });
                groups[group].placed.push(Placed { chunk_from_mesh, tint, bounds, joints });
            }
        }
    }
    groups
}

fn linear(tint: Colour) -> [f32; 4] {
    if tint == Colour::WHITE { [1.0; 4] } else { tint.to_linear().map(|value| value.max(0.0)) }
}

fn instance(placed: &Placed) -> Instance {
    let columns = placed.chunk_from_mesh.to_cols_array_2d();
    Instance { rows: [0, 1, 2].map(|row| columns.map(|column| column[row] as f32)), tint: placed.tint }
}
