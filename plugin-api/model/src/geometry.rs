//! A model as a loader hands it to the editor: plain triangles, materials and images.

use std::path::PathBuf;

use glam::DAffine3;

use crate::Text;
use crate::rig::Rig;

/// Everything in one model file.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Model {
    /// Its triangle meshes.
    pub meshes: Vec<Mesh>,
    /// What the meshes refer to by index.
    pub materials: Vec<Material>,
    /// What the materials refer to by index.
    pub images: Vec<Image>,
    /// What a reference can name. The fragment with an empty name is the whole model.
    pub fragments: Vec<Fragment>,
    /// The fragments that a designer may place one by one, each as its name and a label for people.
    pub pieces: Vec<(Text, Text)>,
    /// The files that were read for it, other than its own and its images.
    pub files: Vec<PathBuf>,
    /// What moves.
    pub rig: Rig,
}

/// The part of a model that `file#name` refers to.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Fragment {
    /// Such as `mesh/3`, or empty for the whole model.
    pub name: Text,
    /// The meshes that it shows.
    pub placements: Vec<Placement>,
}

/// One use of a mesh.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Placement {
    /// An index into [`Model::meshes`].
    pub mesh: u32,
    /// Where the mesh goes. It may mirror.
    pub model_from_mesh: DAffine3,
}

/// Triangles with one material. Each attribute is empty or as long as `positions`.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Mesh {
    /// In metres, Y up.
    pub positions: Vec<[f32; 3]>,
    /// With none, each triangle is shaded flat.
    pub normals: Vec<[f32; 3]>,
    /// With (0, 0) at the top left of an image, as in glTF.
    pub uvs: Vec<[f32; 2]>,
    /// Linear RGBA, multiplied into the base colour.
    pub colours: Vec<[f32; 4]>,
    /// The joints of a [skin](Rig::skins) that move each vertex.
    pub joints: Vec<[u16; 4]>,
    /// The share of each of those.
    pub weights: Vec<[f32; 4]>,
    /// Three for each triangle, anticlockwise from its front.
    pub indices: Vec<u32>,
    /// An index into [`Model::materials`], or `None` for a plain white one.
    pub material: Option<u32>,
}

/// A metallic-roughness material, as in glTF.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Material {
    /// Linear RGBA.
    pub base_colour: [f32; 4],
    /// Linear RGB.
    pub emissive: [f32; 3],
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// Multiplies `base_colour`. In sRGB.
    pub base_texture: Option<Texture>,
    /// Multiplies `emissive`. In sRGB.
    pub emissive_texture: Option<Texture>,
    /// Normals in tangent space.
    pub normal_texture: Option<Texture>,
    /// Green multiplies `roughness` and blue `metallic`.
    pub metallic_roughness_texture: Option<Texture>,
    /// What alpha does.
    pub alpha: Alpha,
    /// Whether the backs of triangles are drawn.
    pub double_sided: bool,
    /// Whether lights are ignored.
    pub unlit: bool,
    /// How often its images repeat in one unit of a mesh's U and V.
    pub repeat: [f32; 2],
    /// Whether a team's colour tints it.
    pub team: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            base_colour: [1.0; 4],
            emissive: [0.0; 3],
            metallic: 0.0,
            roughness: 1.0,
            base_texture: None,
            emissive_texture: None,
            normal_texture: None,
            metallic_roughness_texture: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            unlit: false,
            repeat: [1.0; 2],
            team: false,
        }
    }
}

/// What a material's alpha does.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// Below this cut-off nothing is drawn.
    Mask(f32),
    /// It blends with what is behind.
    Blend,
}

/// An image, and how it is sampled.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Texture {
    /// An index into [`Model::images`].
    pub image: u32,
    /// For U and V.
    pub wrap: [Wrap; 2],
    /// Whether magnified pixels stay crisp.
    pub nearest: bool,
}

impl Texture {
    /// A smooth, repeating texture.
    pub fn new(image: u32) -> Self {
        Self { image, wrap: [Wrap::Repeat; 2], nearest: false }
    }
}

/// What lies beyond the edge of a texture.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// Its edge pixels.
    Clamp,
    /// The image mirrored.
    Mirror,
}

/// Where an image's pixels are. The editor decodes them, and warns of an image that is missing or unreadable.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Image {
    /// In a PNG, JPEG, TGA, BMP or WebP file.
    File(PathBuf),
    /// In the bytes of such a file.
    Encoded(Vec<u8>),
    /// Here.
    Pixels {
        /// Pixels in a row.
        width: u32,
        /// Four bytes for each pixel, top row first.
        rgba: Vec<u8>,
    },
}
