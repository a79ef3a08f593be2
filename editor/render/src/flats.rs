//! Flat pictures, such as sprites and tiles: one draw call each, in strict order.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use maquette_model::geometry::Mesh;
use maquette_model::glam::{DAffine2, DAffine3, DMat4, Vec2, Vec4};
use maquette_model::visual::Flat;
use maquette_model::{Colour, Id};
use maquette_stage::{Bounds, Object, Part, Stage};
use three_d::core::Cull;

use crate::RenderError;
use crate::batch::{UploadedChunk, Uploader};
use crate::eye::Eye;
use crate::gl::{Geometry, Gl, Program, Texture};

const SHADER: &str = include_str!("shaders/flat.glsl");

/// One flat picture, uploaded.
pub struct Picture {
    id: Id,
    flat: Flat,
    guide: bool,
    outlined: bool,
    pub bounds: Bounds,
    geometry: Arc<Geometry>,
    texture: Arc<Texture>,
    size: [u32; 2],
    world_from_mesh: DAffine3,
    image_from_uv: DAffine2,
    /// sRGB and alpha.
    tint: Vec4,
}

impl Picture {
    pub fn is_outlined(&self, stage: &Stage) -> bool {
        self.outlined && stage.is_highlighted(self.id)
    }
}

/// The flat pictures of `objects`, in the order that each described them.
pub fn upload(Uploader { gl, residents, .. }: &mut Uploader, objects: &[&Object]) -> Result<Vec<Picture>, RenderError> {
    let single = |colour: Colour| Vec4::from(colour.0.map(|channel| channel as f32));
    let mut pictures = Vec::new();
    for (object, part) in objects.iter().flat_map(|object| object.parts.iter().map(move |part| (object, part))) {
        let &Part::Model { ref prop, object_from_model, tint, guide } = part else { continue };
        let Some(flat) = prop.finish().flat else { continue };
        for piece in prop.pieces() {
            let (surface, skin) = (piece.shape.surface(), prop.skin());
            let map = skin.and_then(|skin| skin.base.as_ref()).or(surface.base.as_ref());
            let world_from_mesh = object.world_from_local * object_from_model * piece.model_from_mesh;
            let own = Some(surface.material.base_colour).filter(|colour| *colour != [1.0; 4]).map(Colour::from_linear);
            let team = Some(prop.finish().team).filter(|_| surface.material.team);
            pictures.push(Picture {
                id: object.id,
                flat,
                guide,
                outlined: prop.finish().outlined,
                bounds: piece.shape.bounds().transformed(&world_from_mesh),
                geometry: residents.flat(gl, &piece.shape)?,
                texture: residents.texture_or_white(gl, map)?,
                size: map.map_or([1, 1], |map| map.bitmap.size()),
                world_from_mesh,
                image_from_uv: skin.map_or(DAffine2::IDENTITY, |skin| skin.image_from_uv),
                tint: [Some(tint), own, team].into_iter().flatten().map(single).product(),
            });
        }
    }
    Ok(pictures)
}

/// For each vertex, the least and most texture coordinates of the triangles that use it.
pub fn cells(mesh: &Mesh) -> Vec<[f32; 4]> {
    let mut cells: Vec<[f32; 4]> = mesh.uvs.iter().map(|&[u, v]| [u, v, u, v]).collect();
    for corners in mesh.indices.as_chunks::<3>().0.iter().filter(|_| !mesh.uvs.is_empty()) {
        let [a, b, c] = corners.map(|corner| Vec2::from(mesh.uvs[corner as usize]));
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        for &corner in corners {
            let [left, top, right, bottom] = cells[corner as usize];
            cells[corner as usize] = [left.min(least.x), top.min(least.y), right.max(most.x), bottom.max(most.y)];
        }
    }
    cells
}

/// Those that `eye` may see, from the bottom to the top.
pub fn visible<'a>(chunks: &[&'a UploadedChunk], stage: &Stage, eye: &Eye, guides: bool) -> Vec<&'a Picture> {
    let all = chunks.iter().flat_map(|chunk| &chunk.flats);
    let seen = all.filter(|picture| (guides || !picture.guide) && eye.sees(picture.bounds));
    let mut seen: Vec<_> = seen.map(|picture| (stage.depth(picture.id, picture.flat), picture)).collect();
    seen.sort_by(|a, b| a.0.compare(&b.0));
    seen.into_iter().map(|(_, picture)| picture).collect()
}

/// The variants of the shader that have been compiled, by whether they are smooth and whether for a silhouette.
#[derive(Default)]
pub struct Flats(HashMap<(bool, bool), Program>);

impl Flats {
    /// Draws in order, with the target, depth test and blending that are set. Returns the triangles sent.
    pub fn draw(&mut self, gl: &Gl, pictures: &[&Picture], eye: &Eye, silhouette: bool) -> Result<u64, RenderError> {
        gl.cull(Cull::None);
        for run in pictures.chunk_by(|a, b| a.flat.smooth == b.flat.smooth) {
            let smooth = run[0].flat.smooth;
            let program = match self.0.entry((smooth, silhouette)) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let [smooth, silhouette] = [smooth, silhouette].map(u8::from);
                    let switches = format!("#define SMOOTH {smooth}\n#define SILHOUETTE {silhouette}\n");
                    entry.insert(Program::new(gl, &(switches + SHADER))?)
                }
            };
            program.bind();
            for picture in run {
                let mut relative_from_mesh = picture.world_from_mesh;
                relative_from_mesh.translation -= eye.view.position;
                program.matrix("clip_from_mesh", &(eye.clip_from_relative * DMat4::from(relative_from_mesh)));
                program.mapping("image_from_uv", picture.image_from_uv);
                program.vector("tint", picture.tint);
                let [width, height] = picture.size.map(|side| side as f32);
                program.vector("manner", [width, height, f32::from(!picture.flat.additive), 0.0]);
                program.texture("image", 0, &picture.texture);
                picture.geometry.draw(0..picture.geometry.triangles());
            }
        }
        Ok(pictures.iter().map(|picture| u64::from(picture.geometry.triangles())).sum())
    }
}
