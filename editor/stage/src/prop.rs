//! Checked geometry and materials, which any number of objects share.

use std::sync::{Arc, LazyLock, OnceLock};

use maquette_model::geometry::{Alpha, Material, Mesh, Wrap};
use maquette_model::glam::{Affine3A, DAffine3, DVec2, DVec3, Vec2, Vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use crate::{Bitmap, Bounds, Finish, Rigging, Skin};

/// Consecutive triangles in each leaf of a mesh's BVH. They are nearly always neighbours, and the tree is that much
/// smaller and quicker to build.
pub(crate) const LEAF_TRIANGLES: usize = 4;

/// A bitmap, and how it is sampled.
#[derive(Clone, Debug)]
pub struct Map {
    /// Its pixels.
    pub bitmap: Arc<Bitmap>,
    /// For U and V.
    pub wrap: [Wrap; 2],
    /// Whether magnified pixels stay crisp.
    pub nearest: bool,
}

impl Map {
    /// Magenta and near black squares, which stand for an image that is missing.
    pub fn checker() -> Self {
        Self { bitmap: Bitmap::checker(), wrap: [Wrap::Repeat; 2], nearest: true }
    }
}

/// A material with its images decoded.
#[derive(Clone, Default, Debug)]
pub struct Surface {
    /// Its numbers, all finite. The maps below stand in for its textures.
    pub material: Material,
    /// See [`Material::base_texture`].
    pub base: Option<Map>,
    /// See [`Material::emissive_texture`].
    pub emissive: Option<Map>,
    /// See [`Material::normal_texture`].
    pub normal: Option<Map>,
    /// See [`Material::metallic_roughness_texture`].
    pub metallic_roughness: Option<Map>,
}

/// At least one triangle, and their surface.
pub struct Shape {
    mesh: Mesh,
    surface: Surface,
    bounds: Bounds,
    faceted: bool,
    bvh: OnceLock<Bvh>,
}

impl Shape {
    /// The shape of a mesh that has been checked, or `None` if it has no triangles.
    pub(crate) fn new(mut mesh: Mesh, mut surface: Surface) -> Option<Self> {
        let [across, down] = surface.material.repeat;
        mesh.uvs.iter_mut().for_each(|[u, v]| (*u, *v) = (*u * across, *v * down));
        let bounds = Bounds::around(mesh.indices.iter().map(|&index| position(&mesh, index)))?;
        let faceted = !mesh.normals.is_empty()
            && mesh.indices.as_chunks::<3>().0.iter().all(|corners| {
                let [a, b, c] = corners.map(|index| mesh.normals[index as usize]);
                a == b && a == c && a != [0.0; 3]
            });
        // Exporters often ask for blending where nothing is translucent, which would cost sorting and shadows.
        let solid = surface.material.base_colour[3] >= 1.0
            && surface.base.as_ref().is_none_or(|map| map.bitmap.is_opaque())
            && mesh.colours.iter().all(|colour| colour[3] >= 1.0);
        if solid && !matches!(surface.material.alpha, Alpha::Mask(cutoff) if cutoff > 1.0) {
            surface.material.alpha = Alpha::Opaque;
        }
        Some(Self { mesh, surface, bounds, faceted, bvh: OnceLock::new() })
    }

    /// Its vertices and triangles. Every index is in range and every number finite. A normal may be zero.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// What it is made of.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Tight around its triangles.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether each triangle has one normal at all three corners.
    pub fn is_faceted(&self) -> bool {
        self.faceted
    }

    /// How many triangles it has.
    pub fn triangles(&self) -> usize {
        self.mesh.indices.len() / 3
    }

    pub(crate) fn triangle(&self, number: usize) -> [DVec3; 3] {
        std::array::from_fn(|corner| position(&self.mesh, self.mesh.indices[number * 3 + corner]))
    }

    pub(crate) fn triangle_uvs(&self, number: usize) -> Option<[DVec2; 3]> {
        let uv = |corner| Vec2::from(self.mesh.uvs[self.mesh.indices[number * 3 + corner] as usize]).as_dvec2();
        (!self.mesh.uvs.is_empty()).then(|| std::array::from_fn(uv))
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.mesh.indices.iter().map(|&index| position(&self.mesh, index))
    }

    /// Built on first need. Leaf `n` holds the triangles from `n * LEAF_TRIANGLES`.
    pub(crate) fn bvh(&self) -> &Bvh {
        self.bvh.get_or_init(|| {
            let leaves: Vec<_> = (self.mesh.indices.chunks(LEAF_TRIANGLES * 3))
                .filter_map(|indices| Bounds::around(indices.iter().map(|&index| position(&self.mesh, index))))
                .map(Bounds::to_leaf)
                .collect();
            Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves)
        })
    }
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Shape({} triangles)", self.triangles())
    }
}

fn position(mesh: &Mesh, index: u32) -> DVec3 {
    Vec3::from(mesh.positions[index as usize]).as_dvec3()
}

/// One use of a shape in a prop.
#[derive(Clone, Debug)]
pub struct Piece {
    /// What is drawn.
    pub shape: Arc<Shape>,
    /// Where it goes. It may mirror.
    pub model_from_mesh: DAffine3,
    /// What moves each of the mesh's joints, if it is posed.
    pub joints: Option<Arc<[Affine3A]>>,
    /// Around it as they have moved it.
    pub(crate) posed_bounds: Option<Bounds>,
}

impl Piece {
    /// A shape as it is.
    pub fn new(shape: Arc<Shape>, model_from_mesh: DAffine3) -> Self {
        Self { shape, model_from_mesh, joints: None, posed_bounds: None }
    }

    /// Around it, in the mesh's space.
    pub fn bounds(&self) -> Bounds {
        self.posed_bounds.unwrap_or(self.shape.bounds)
    }
}

/// A model, or a named part of one, ready to be placed on a stage.
#[derive(Debug)]
pub struct Prop {
    pieces: Arc<[Piece]>,
    skin: Option<Skin>,
    finish: Option<Arc<Finish>>,
    pub(crate) rigging: Option<Arc<Rigging>>,
    bounds: Option<Bounds>,
    triangles: u64,
}

impl Prop {
    pub(crate) fn new(pieces: Vec<Piece>) -> Self {
        let boxes = pieces.iter().map(|piece| piece.bounds().transformed(&piece.model_from_mesh));
        let triangles = pieces.iter().map(|piece| piece.shape.triangles() as u64).sum();
        Self {
            bounds: boxes.reduce(Bounds::union),
            triangles,
            pieces: pieces.into(),
            skin: None,
            finish: None,
            rigging: None,
        }
    }

    /// The same with others in the places of its pieces.
    pub(crate) fn with_pieces(&self, pieces: Vec<Piece>) -> Self {
        Self {
            skin: self.skin.clone(),
            finish: self.finish.clone(),
            rigging: self.rigging.clone(),
            ..Self::new(pieces)
        }
    }

    /// What ties it to a skeleton, if anything in its model moves.
    pub fn rigging(&self) -> Option<&Arc<Rigging>> {
        self.rigging.as_ref()
    }

    pub(crate) fn with_skin(&self, skin: Skin) -> Self {
        Self {
            pieces: self.pieces.clone(),
            skin: Some(skin),
            finish: self.finish.clone(),
            rigging: self.rigging.clone(),
            ..*self
        }
    }

    /// The same triangles, drawn another way.
    pub fn with_finish(&self, finish: Finish) -> Self {
        Self {
            pieces: self.pieces.clone(),
            skin: self.skin.clone(),
            finish: Some(Arc::new(finish)),
            rigging: self.rigging.clone(),
            ..*self
        }
    }

    /// How it is drawn.
    pub fn finish(&self) -> &Finish {
        static PLAIN: Finish = Finish::PLAIN;
        self.finish.as_deref().unwrap_or(&PLAIN)
    }

    /// What it changes about the textures of its pieces.
    pub fn skin(&self) -> Option<&Skin> {
        self.skin.as_ref()
    }

    /// A one-metre chequered box around the origin, for a model that is missing. It is drawn and picked, but its
    /// triangles are not counted.
    pub fn placeholder() -> Arc<Self> {
        static PLACEHOLDER: LazyLock<Arc<Prop>> = LazyLock::new(|| {
            // It glows a little, so that it shows in an unlit corner.
            let material = Material { emissive: [0.25; 3], ..Material::default() };
            let (base, emissive) = (Some(Map::checker()), Some(Map::checker()));
            let shape = Shape::new(cube(), Surface { material, base, emissive, ..Surface::default() });
            let piece = shape.map(|shape| Piece::new(Arc::new(shape), DAffine3::IDENTITY));
            Arc::new(Prop { triangles: 0, ..Prop::new(piece.into_iter().collect()) })
        });
        PLACEHOLDER.clone()
    }

    /// How many triangles one instance adds to a scene.
    pub fn triangles(&self) -> u64 {
        self.triangles
    }

    /// A box around it, if it shows anything.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    /// What it shows.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }
}

fn cube() -> Mesh {
    let mut mesh = Mesh::default();
    for normal in [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z] {
        let across = Vec3::new(normal.y, normal.z, normal.x);
        let up = normal.cross(across);
        let first = mesh.positions.len() as u32;
        for [u, v] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
            mesh.positions.push((normal * 0.5 + across * (u - 0.5) + up * (v - 0.5)).into());
            mesh.normals.push(normal.into());
            mesh.uvs.push([u * 0.5, v * 0.5]);
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    mesh
}
