//! The parts of a model. The ABI numbers them from 1 so that zero can mean none.

use maquette_abi::*;
use maquette_model::geometry::{Alpha, Image, Material, Mesh, Placement, Texture, Wrap};
use maquette_model::glam::DAffine3;

use crate::{Arena, FromAbi, Lend, Misuse, slice, text};

const WRAPS: [Wrap; 3] = [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror];

pub(crate) fn number(index: Option<u32>) -> u32 {
    index.map_or(0, |index| index.saturating_add(1))
}

impl Lend for Image {
    type Abi = MqImage;

    fn lend(&self, arena: &mut Arena) -> MqImage {
        let (path, width, bytes): (String, u32, &[u8]) = match self {
            Self::File(path) => (path.to_string_lossy().into_owned(), 0, &[]),
            Self::Encoded(bytes) => (String::new(), 0, bytes),
            Self::Pixels { width, rgba } => (String::new(), *width, rgba),
        };
        let (ptr, len) = arena.keep(path.into_bytes());
        let path = MqText { ptr: ptr.cast(), len };
        MqImage { size: size_of::<MqImage>() as u32, width, path, bytes: bytes.lend(arena) }
    }
}

impl FromAbi<MqImage> for Image {
    unsafe fn from_abi(abi: &MqImage) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        let (path, bytes) = unsafe { (text(abi.path)?, slice(abi.bytes.ptr, abi.bytes.len)?) };
        Ok(match (path, abi.width) {
            ("", 0) => Self::Encoded(bytes.to_vec()),
            ("", width) => Self::Pixels { width, rgba: bytes.to_vec() },
            (path, _) => Self::File(path.into()),
        })
    }
}

fn lend_texture(texture: Option<Texture>) -> MqTexture {
    let Texture { wrap, nearest, .. } = texture.unwrap_or(Texture::new(0));
    let image = number(texture.map(|texture| texture.image));
    MqTexture { image, wrap_u: wrap[0] as MqWrap, wrap_v: wrap[1] as MqWrap, nearest: nearest.into() }
}

fn copy_texture(abi: MqTexture) -> Result<Option<Texture>, Misuse> {
    let wrap = |wrap: MqWrap| WRAPS.get(wrap as usize).copied().ok_or(Misuse("a texture has no known wrap"));
    let wrap = [wrap(abi.wrap_u)?, wrap(abi.wrap_v)?];
    Ok(abi.image.checked_sub(1).map(|image| Texture { image, wrap, nearest: abi.nearest != 0 }))
}

impl Lend for Material {
    type Abi = MqMaterial;

    fn lend(&self, _: &mut Arena) -> MqMaterial {
        let (alpha, alpha_cutoff) = match self.alpha {
            Alpha::Opaque => (0, 0.0),
            Alpha::Mask(cutoff) => (MQ_MATERIAL_MASK, cutoff),
            Alpha::Blend => (MQ_MATERIAL_BLEND, 0.0),
        };
        MqMaterial {
            size: size_of::<MqMaterial>() as u32,
            flags: alpha
                | (u32::from(self.double_sided) * MQ_MATERIAL_DOUBLE_SIDED)
                | (u32::from(self.unlit) * MQ_MATERIAL_UNLIT)
                | (u32::from(self.team) * MQ_MATERIAL_TEAM),
            base_colour: self.base_colour,
            emissive: self.emissive,
            metallic: self.metallic,
            roughness: self.roughness,
            alpha_cutoff,
            base_texture: lend_texture(self.base_texture),
            emissive_texture: lend_texture(self.emissive_texture),
            normal_texture: lend_texture(self.normal_texture),
            metallic_roughness_texture: lend_texture(self.metallic_roughness_texture),
            repeat: self.repeat,
        }
    }
}

impl FromAbi<MqMaterial> for Material {
    unsafe fn from_abi(abi: &MqMaterial) -> Result<Self, Misuse> {
        let has = |flag: u32| abi.flags & flag != 0;
        Ok(Self {
            base_colour: abi.base_colour,
            emissive: abi.emissive,
            metallic: abi.metallic,
            roughness: abi.roughness,
            base_texture: copy_texture(abi.base_texture)?,
            emissive_texture: copy_texture(abi.emissive_texture)?,
            normal_texture: copy_texture(abi.normal_texture)?,
            metallic_roughness_texture: copy_texture(abi.metallic_roughness_texture)?,
            alpha: match (has(MQ_MATERIAL_BLEND), has(MQ_MATERIAL_MASK)) {
                (true, _) => Alpha::Blend,
                (false, true) => Alpha::Mask(abi.alpha_cutoff),
                (false, false) => Alpha::Opaque,
            },
            double_sided: has(MQ_MATERIAL_DOUBLE_SIDED),
            unlit: has(MQ_MATERIAL_UNLIT),
            team: has(MQ_MATERIAL_TEAM),
            repeat: abi.repeat.map(|times| if times.is_normal() { times } else { 1.0 }),
        })
    }
}

impl Lend for Mesh {
    /// An error if an attribute is neither empty nor as long as the positions, which the ABI cannot express.
    type Abi = Result<MqMesh, Misuse>;

    fn lend(&self, _: &mut Arena) -> Self::Abi {
        fn attribute<T, const N: usize>(values: &[[T; N]], count: usize) -> Result<*const T, Misuse> {
            match values.len() {
                0 => Ok(std::ptr::null()),
                len if len == count => Ok(values.as_ptr().cast()),
                _ => Err(Misuse("a mesh's normals, UVs, colours, joints or weights are not as many as its positions")),
            }
        }
        let vertex_count = self.positions.len();
        Ok(MqMesh {
            size: size_of::<MqMesh>() as u32,
            material: number(self.material),
            vertex_count,
            positions: attribute(&self.positions, vertex_count)?,
            normals: attribute(&self.normals, vertex_count)?,
            uvs: attribute(&self.uvs, vertex_count)?,
            colours: attribute(&self.colours, vertex_count)?,
            indices: self.indices.as_ptr(),
            index_count: self.indices.len(),
            joints: attribute(&self.joints, vertex_count)?,
            weights: attribute(&self.weights, vertex_count)?,
        })
    }
}

impl FromAbi<MqMesh> for Mesh {
    unsafe fn from_abi(abi: &MqMesh) -> Result<Self, Misuse> {
        let count = |ptr: *const f32| if ptr.is_null() { 0 } else { abi.vertex_count };
        // SAFETY: promised by the caller.
        unsafe {
            Ok(Self {
                positions: slice(abi.positions.cast(), abi.vertex_count)?.to_vec(),
                normals: slice(abi.normals.cast(), count(abi.normals))?.to_vec(),
                uvs: slice(abi.uvs.cast(), count(abi.uvs))?.to_vec(),
                colours: slice(abi.colours.cast(), count(abi.colours))?.to_vec(),
                joints: slice(abi.joints.cast(), count(abi.joints.cast()))?.to_vec(),
                weights: slice(abi.weights.cast(), count(abi.weights))?.to_vec(),
                indices: slice(abi.indices, abi.index_count)?.to_vec(),
                material: abi.material.checked_sub(1),
            })
        }
    }
}

impl Lend for Placement {
    type Abi = MqPlacement;

    fn lend(&self, _: &mut Arena) -> MqPlacement {
        MqPlacement {
            size: size_of::<MqPlacement>() as u32,
            mesh: number(Some(self.mesh)),
            model_from_mesh: self.model_from_mesh.to_cols_array(),
        }
    }
}

impl FromAbi<MqPlacement> for Placement {
    unsafe fn from_abi(abi: &MqPlacement) -> Result<Self, Misuse> {
        let mesh = abi.mesh.checked_sub(1).ok_or(Misuse("meshes are numbered from 1"))?;
        Ok(Self { mesh, model_from_mesh: DAffine3::from_cols_array(&abi.model_from_mesh) })
    }
}
