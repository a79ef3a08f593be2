//! Gathers what objects draw, so that each model, mesh, material and image is listed once.

use std::sync::Arc;

use foldhash::HashMap;
use maquette_model::export::{Convention, Image, Model, Object, Piece, Placement, Scene};
use maquette_model::geometry::{Alpha, Material, Mesh, Texture};
use maquette_model::glam::{DAffine2, DVec3, Vec2, Vec3};
use maquette_model::visual::{Camera, Light, Projection, Visual, split_colour_key};
use maquette_model::{Colour, Record, Text};
use maquette_stage::{Bitmap, Map, Part, Prop, Surface};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::resolve::{Recipe, Respell};
use crate::staging::images::MADE;
use crate::{Error, Host, Result};

/// Things that are listed once each, in the order that they were first met.
struct Listed<T> {
    items: Vec<T>,
    by_hash: HashMap<u128, u32>,
}

impl<T> Default for Listed<T> {
    fn default() -> Self {
        Self { items: Vec::new(), by_hash: HashMap::default() }
    }
}

impl<T> Listed<T> {
    fn add(&mut self, hash: u128, item: T) -> u32 {
        *self.by_hash.entry(hash).or_insert_with(|| {
            self.items.push(item);
            self.items.len() as u32 - 1
        })
    }
}

impl<T: std::fmt::Debug> Listed<T> {
    /// For something small, whose debug form spells out every number exactly.
    fn add_small(&mut self, item: T) -> u32 {
        self.add(xxh3_128(format!("{item:?}").as_bytes()), item)
    }
}

/// A prop's address, the bits of its tint, and its asset.
type PropKey = (usize, [u64; 4], Text);

#[derive(Default)]
pub(super) struct Looks {
    convention: Convention,
    /// If not, only the assets that are drawn are noted, and none is loaded.
    wanted: bool,
    models: Listed<Model>,
    meshes: Listed<Mesh>,
    materials: Listed<Material>,
    images: Listed<Image>,
    /// Each `Arc` keeps its address from being used again.
    known_props: HashMap<PropKey, (Arc<Prop>, u32)>,
    known_bitmaps: HashMap<usize, (Arc<Bitmap>, u32)>,
}

impl Looks {
    pub fn new(recipe: &Recipe<'_>) -> Self {
        Self { convention: recipe.convention, wanted: recipe.format.has_exporter(), ..Self::default() }
    }

    /// Asks a record's type and components what it looks like, whether or not the editor shows it now.
    pub fn describe(&mut self, host: &Host, record: &Record, object: &mut Object, respell: &mut Respell<'_>) -> Result {
        for owner in host.owners_of(record) {
            let mut visuals = owner.visuals(host, record.id)?;
            if self.wanted && owner.has_scenery() {
                visuals.extend(host.scenery_visuals(&owner, record.id, None)?);
            }
            for visual in visuals {
                let mut spell = |asset: &Text| if asset.is_empty() { Text::default() } else { respell(asset) };
                let asset = match &visual {
                    Visual::Model(look) | Visual::Mesh(_, look) if look.guide => continue,
                    Visual::Model(look) | Visual::Mesh(_, look) => {
                        let images = [&look.texture, &look.weights].into_iter();
                        let images = images.chain(look.layers.iter().map(|layer| &layer.texture));
                        let files = images.map(|image| split_colour_key(image).0).filter(|one| !one.starts_with(MADE));
                        files.chain([look.material.as_str()]).for_each(|file| drop(spell(&file.into())));
                        if matches!(visual, Visual::Model(_)) { spell(&look.asset) } else { Text::default() }
                    }
                    _ => Text::default(),
                };
                if self.wanted {
                    let source = match &visual {
                        Visual::Model(look) => host.absolute_reference(&look.asset),
                        _ => Text::default(),
                    };
                    host.parts_for(record.id, vec![visual])
                        .iter()
                        .try_for_each(|part| self.add(part, [&asset, &source], object))?;
                }
            }
        }
        Ok(())
    }

    /// A scene with the lists, and nothing else.
    pub fn finish(self) -> Scene {
        let Self { models, meshes, materials, images, .. } = self;
        let (models, meshes, materials, images) = (models.items, meshes.items, materials.items, images.items);
        Scene { models, meshes, materials, images, ..Scene::default() }
    }

    fn add(&mut self, part: &Part, asset: [&Text; 2], object: &mut Object) -> Result {
        let convention = self.convention;
        match *part {
            Part::Model { object_from_model, .. } if !object_from_model.is_finite() => {
                return Err(Error::refused("it places a model with numbers that are not finite"));
            }
            Part::Model { ref prop, object_from_model, tint, .. } => {
                let model = self.model(prop, tint, asset)?;
                object.placements.push(Placement { model, object_from_model: convention.matrix(object_from_model) });
            }
            Part::Light(light) => object.lights.push(Light { range: convention.length(light.range), ..light }),
            Part::Camera(Camera { projection, near, far }) => {
                let projection = match projection {
                    Projection::Orthographic(height) => Projection::Orthographic(convention.length(height)),
                    perspective => perspective,
                };
                object.cameras.push(Camera { projection, near: convention.length(near), far: convention.length(far) });
            }
            Part::Sprite(_) | Part::Lines(_) | Part::Overlay(_) | Part::Reach(_) => {}
        }
        Ok(())
    }

    fn model(&mut self, prop: &Arc<Prop>, tint: Colour, [asset, source]: [&Text; 2]) -> Result<u32> {
        let key = (Arc::as_ptr(prop).addr(), tint.0.map(f64::to_bits), asset.clone());
        if let Some((_, index)) = self.known_props.get(&key) {
            return Ok(*index);
        }
        let mapping = prop.skin().map_or(DAffine2::IDENTITY, |skin| skin.image_from_uv);
        let (mut pieces, mut shapes) = (Vec::new(), HashMap::default());
        // The box that stands for a missing model counts no triangles, and is not for a game to show.
        for piece in prop.pieces().iter().filter(|_| prop.triangles() > 0) {
            let material = self.material(piece.shape.surface(), prop, tint)?;
            let mesh = shapes
                .entry((Arc::as_ptr(&piece.shape), piece.joints.as_ref().map(|joints| joints.as_ptr())))
                .or_insert_with(|| self.mesh(piece.settled().mesh(), prop, mapping));
            pieces.push(Piece {
                mesh: *mesh,
                material,
                model_from_mesh: self.convention.matrix(piece.model_from_mesh),
            });
        }
        let index = self.models.add_small(Model { asset: asset.clone(), source: source.clone(), pieces });
        // Triangles that a plugin has made are never seen again.
        self.known_props.extend((!asset.is_empty()).then(|| (key, (prop.clone(), index))));
        Ok(index)
    }

    fn mesh(&mut self, source: &Mesh, prop: &Prop, mapping: DAffine2) -> u32 {
        let (convention, mut mesh) = (self.convention, Mesh { material: None, ..source.clone() });
        if let Some(ground) = &prop.finish().ground {
            mesh.colours = ground.baked(source, mapping);
        }
        if convention != Convention::EDITOR {
            let change = |vectors: &mut [[f32; 3]], by: fn(Convention, DVec3) -> DVec3| {
                vectors.iter_mut().for_each(|one| *one = by(convention, Vec3::from(*one).as_dvec3()).as_vec3().into());
            };
            change(&mut mesh.positions, Convention::point);
            change(&mut mesh.normals, Convention::direction);
        }
        if convention.left_handed {
            mesh.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
        if mapping != DAffine2::IDENTITY {
            mesh.uvs
                .iter_mut()
                .for_each(|uv| *uv = mapping.transform_point2(Vec2::from(*uv).as_dvec2()).as_vec2().into());
        }
        let mut hasher = Xxh3Default::new();
        let Mesh { positions, normals, uvs, colours, indices, .. } = &mesh;
        for floats in [positions.as_flattened(), normals.as_flattened(), uvs.as_flattened(), colours.as_flattened()] {
            hasher.update(&floats.len().to_ne_bytes());
            hasher.update(bytemuck::cast_slice(floats));
        }
        hasher.update(bytemuck::cast_slice(indices));
        self.meshes.add(hasher.digest128(), mesh)
    }

    fn material(&mut self, surface: &Surface, prop: &Prop, tint: Colour) -> Result<u32> {
        let linear =
            |tint: Colour| if tint == Colour::WHITE { [1.0; 4] } else { tint.to_linear().map(|one| one.max(0.0)) };
        let (finish, is_flat) = (prop.finish(), prop.finish().flat.is_some());
        let (tint, team) =
            (linear(tint), linear(if surface.material.team { finish.team.with_alpha(1.0) } else { Colour::WHITE }));
        let base = prop.skin().and_then(|skin| skin.base.as_ref()).or(surface.base.as_ref());
        let base = base.filter(|_| finish.ground.is_none());
        let base = base.map(|map| Map { nearest: finish.flat.map_or(map.nearest, |flat| !flat.smooth), ..map.clone() });
        let material = Material {
            base_colour: std::array::from_fn(|channel| {
                surface.material.base_colour[channel] * tint[channel] * team[channel]
            }),
            alpha: if tint[3] < 1.0 || is_flat { Alpha::Blend } else { surface.material.alpha },
            unlit: surface.material.unlit || is_flat,
            double_sided: surface.material.double_sided || is_flat,
            base_texture: self.texture(base.as_ref())?,
            emissive_texture: self.texture(surface.emissive.as_ref())?,
            normal_texture: self.texture(surface.normal.as_ref())?,
            metallic_roughness_texture: self.texture(surface.metallic_roughness.as_ref())?,
            repeat: [1.0; 2],
            ..surface.material
        };
        Ok(self.materials.add_small(material))
    }

    fn texture(&mut self, map: Option<&Map>) -> Result<Option<Texture>> {
        let Some(&Map { ref bitmap, wrap, nearest }) = map else { return Ok(None) };
        let address = Arc::as_ptr(bitmap).addr();
        if let Some(&(_, image)) = self.known_bitmaps.get(&address) {
            return Ok(Some(Texture { image, wrap, nearest }));
        }
        let (bytes, extension) = bitmap.to_file().map_err(Error::refused)?;
        let hash = xxh3_128(&bytes);
        let image = self.images.add(hash, Image { name: format!("{:016x}.{extension}", hash as u64).into(), bytes });
        self.known_bitmaps.insert(address, (bitmap.clone(), image));
        Ok(Some(Texture { image, wrap, nearest }))
    }
}
