//! The meshes and textures in GL's memory, which all stages share.

use std::collections::hash_map::Entry;
use std::sync::{Arc, LazyLock, OnceLock, Weak};

use foldhash::HashMap;
use maquette_model::geometry::{Material, Wrap};
use maquette_stage::{Bitmap, Map, Shape};

use crate::gl::{Attribute, Geometry, Gl, Indices, Texture};
use crate::{RenderError, edges, flats};

/// A shape, uploaded. It does not keep the shape alive.
pub struct Resident {
    pub geometry: Geometry,
    pub material: Material,
    /// Base, emissive, normal and metallic-roughness.
    pub maps: [Option<Arc<Texture>>; 4],
    pub faceted: bool,
    shape: Weak<Shape>,
    edges: OnceLock<Geometry>,
}

impl Resident {
    /// The lines of its wireframe, which are found on first need. `None` once its shape has gone.
    pub fn edges(&self, gl: &Gl) -> Result<Option<&Geometry>, RenderError> {
        let Some(shape) = self.shape.upgrade().filter(|_| self.edges.get().is_none()) else {
            return Ok(self.edges.get());
        };
        let ends = edges::creases(shape.mesh());
        let lines = Geometry::new(gl, &[Attribute::Positions(&shape.mesh().positions)], Indices::Long(&ends))?;
        Ok(Some(self.edges.get_or_init(|| lines)))
    }
}

/// A bitmap's address, and how it is sampled.
type MapKey = (usize, [Wrap; 2], bool);

/// Keyed by address. Each weak reference keeps its address from being used again.
#[derive(Default)]
pub struct Residents {
    shapes: HashMap<usize, (Weak<Shape>, Arc<Resident>)>,
    flats: HashMap<usize, (Weak<Shape>, Arc<Geometry>)>,
    textures: HashMap<MapKey, (Weak<Bitmap>, Arc<Texture>)>,
}

impl Residents {
    /// Uploads `shape` unless that has been done.
    pub fn get(&mut self, gl: &Gl, shape: &Arc<Shape>) -> Result<Arc<Resident>, RenderError> {
        let key = Arc::as_ptr(shape).addr();
        if let Some((_, resident)) = self.shapes.get(&key) {
            return Ok(resident.clone());
        }
        let (mesh, surface) = (shape.mesh(), shape.surface());
        let mut upload = |map: &Option<Map>| map.as_ref().map(|map| self.texture(gl, map)).transpose();
        let maps = [
            upload(&surface.base)?,
            upload(&surface.emissive)?,
            upload(&surface.normal)?,
            upload(&surface.metallic_roughness)?,
        ];
        let joints: Vec<[f32; 4]> = mesh.joints.iter().map(|joints| joints.map(f32::from)).collect();
        let attributes = [
            Attribute::Positions(&mesh.positions),
            Attribute::Normals(&mesh.normals),
            Attribute::Uvs(&mesh.uvs),
            Attribute::Colours(&mesh.colours),
            Attribute::Extra(false, &joints),
            Attribute::Extra(true, &mesh.weights),
        ];
        let geometry = Geometry::new(gl, &attributes, Indices::Long(&mesh.indices))?;
        let resident = Arc::new(Resident {
            geometry,
            material: surface.material,
            maps,
            faceted: shape.is_faceted(),
            shape: Arc::downgrade(shape),
            edges: OnceLock::new(),
        });
        self.shapes.insert(key, (Arc::downgrade(shape), resident.clone()));
        Ok(resident)
    }

    /// Uploads `shape` as a flat picture unless that has been done.
    pub fn flat(&mut self, gl: &Gl, shape: &Arc<Shape>) -> Result<Arc<Geometry>, RenderError> {
        let (_, geometry) = match self.flats.entry(Arc::as_ptr(shape).addr()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let (mesh, cells) = (shape.mesh(), flats::cells(shape.mesh()));
                let attributes = [
                    Attribute::Positions(&mesh.positions),
                    Attribute::Uvs(&mesh.uvs),
                    Attribute::Colours(&mesh.colours),
                    Attribute::Extra(false, &cells),
                ];
                let geometry = Geometry::new(gl, &attributes, Indices::Long(&mesh.indices))?;
                entry.insert((Arc::downgrade(shape), Arc::new(geometry)))
            }
        };
        Ok(geometry.clone())
    }

    /// Lets go of whatever no prop uses any more.
    pub fn sweep(&mut self) {
        self.shapes.retain(|_, (shape, _)| shape.strong_count() > 0);
        self.flats.retain(|_, (shape, _)| shape.strong_count() > 0);
        self.textures.retain(|_, (bitmap, _)| bitmap.strong_count() > 0);
    }

    /// How many meshes, and how many textures.
    pub fn counts(&self) -> (usize, usize) {
        (self.shapes.len() + self.flats.len(), self.textures.len())
    }

    /// As [`Self::texture`], with one white pixel for no map.
    pub fn texture_or_white(&mut self, gl: &Gl, map: Option<&Map>) -> Result<Arc<Texture>, RenderError> {
        static WHITE: LazyLock<Map> = LazyLock::new(|| {
            let bitmap = Bitmap::from_pixels([1, 1], &[255; 4]).expect("four bytes are one pixel");
            Map { bitmap: Arc::new(bitmap), wrap: [Wrap::Repeat; 2], nearest: true }
        });
        self.texture(gl, map.unwrap_or(&WHITE))
    }

    /// Uploads `map` unless that has been done.
    pub fn texture(&mut self, gl: &Gl, map: &Map) -> Result<Arc<Texture>, RenderError> {
        let (_, texture) = match self.textures.entry((Arc::as_ptr(&map.bitmap).addr(), map.wrap, map.nearest)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert((Arc::downgrade(&map.bitmap), Arc::new(Texture::of_map(gl, map)?))),
        };
        Ok(texture.clone())
    }
}
