//! Converts the materials that meshes use, and finds their images.

use std::collections::HashMap;

use gltf::json;
use gltf::json::extensions::material::PbrSpecularGlossiness;
use gltf::json::extensions::texture::TextureTransform;
use gltf::json::material::{AlphaMode, NormalTexture};
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked::Valid;
use maquette_sdk::Warnings;
use maquette_sdk::model::geometry::{Alpha, Image, Material, Texture, Wrap};
use maquette_sdk::model::glam::{Affine2, Vec3};
use maquette_sdk::{Error, Result};
use serde::Deserialize;

use crate::buffers::Buffers;
use crate::document::{item, label};
use crate::uri::Source;

/// How much light a surface that is not metal reflects head on.
const DIELECTRIC: f32 = 0.04;
/// Keeps the product of an emissive factor and its strength finite.
const BRIGHTEST: f32 = 1e9;

/// Where a texture's coordinates come from. A mesh has one set of UVs, so this is baked into them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mapping {
    pub set: u32,
    pub transform: Affine2,
}

/// A texture's index, and how a material maps it.
type Slot = (usize, Mapping);

pub(crate) struct Materials<'a> {
    buffers: &'a Buffers<'a>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    /// By index in the file.
    known_materials: HashMap<usize, (u32, Option<Mapping>)>,
    known_images: HashMap<usize, u32>,
}

impl<'a> Materials<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        let (known_materials, known_images) = Default::default();
        Self { buffers, materials: Vec::new(), images: Vec::new(), known_materials, known_images }
    }

    /// The material's index in the model, and its textures' mapping. A fault in a material never costs the geometry.
    pub fn get(&mut self, index: usize, warnings: &mut Warnings) -> Option<(u32, Option<Mapping>)> {
        if !self.known_materials.contains_key(&index) {
            let json = item(&self.buffers.document.materials, "material", index);
            let json = json.inspect_err(|error| warnings.add(format!("{error}, so plain white is used"))).ok()?;
            let place = label("material", index, &json.name);
            let (material, mapping) = self.convert(json, &mut |message| warnings.add(format!("{place}: {message}")));
            self.known_materials.insert(index, (self.materials.len() as u32, mapping));
            self.materials.push(material);
        }
        self.known_materials.get(&index).copied()
    }

    fn convert(&mut self, json: &json::Material, warn: &mut dyn FnMut(&str)) -> (Material, Option<Mapping>) {
        let (pbr, extensions) = (&json.pbr_metallic_roughness, json.extensions.as_ref());
        let strength = extensions.and_then(|all| all.emissive_strength.as_ref());
        let strength = strength.map_or(1.0, |extension| extension.emissive_strength.0);
        let mut material = Material {
            base_colour: pbr.base_color_factor.0.map(fraction),
            emissive: json
                .emissive_factor
                .0
                .map(|channel| channel.clamp(0.0, BRIGHTEST) * strength.clamp(0.0, BRIGHTEST)),
            metallic: fraction(pbr.metallic_factor.0),
            roughness: fraction(pbr.roughness_factor.0),
            alpha: match json.alpha_mode {
                Valid(AlphaMode::Blend) => Alpha::Blend,
                Valid(AlphaMode::Mask) => Alpha::Mask(json.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0.clamp(0.0, 2.0))),
                _ => Alpha::Opaque,
            },
            double_sided: json.double_sided,
            unlit: extensions.is_some_and(|all| all.unlit.is_some()),
            team: is_for_team(json),
            ..Material::default()
        };
        let (mut base, mut metal) = (&pbr.base_color_texture, &pbr.metallic_roughness_texture);
        if let Some(glossy) = extensions.and_then(|all| all.pbr_specular_glossiness.as_ref()) {
            approximate(glossy, &mut material);
            (base, metal) = (&glossy.diffuse_texture, &None);
        }

        // The first texture, which matters most, chooses the mapping.
        let mut chosen = None;
        let mut texture = |role: &str, slot: Option<Slot>| {
            let (index, mapping) = slot?;
            if *chosen.get_or_insert(mapping) != mapping {
                warn(&format!("its {role} texture is left out, as it has UVs of its own and a mesh has one set"));
                return None;
            }
            let texture = self.texture(index, warn);
            texture.inspect_err(|error| warn(&format!("its {role} texture is left out: {error}"))).ok()
        };
        material.base_texture = texture("base colour", base.as_ref().map(slot));
        material.emissive_texture = texture("emissive", json.emissive_texture.as_ref().map(slot));
        material.normal_texture = texture("normal", json.normal_texture.as_ref().map(normal_slot));
        material.metallic_roughness_texture = texture("metallic-roughness", metal.as_ref().map(slot));
        // Without the textures that masked them, these factors would make the whole surface glow or turn to metal.
        if json.emissive_texture.is_some() && material.emissive_texture.is_none() {
            material.emissive = [0.0; 3];
        }
        if metal.is_some() && material.metallic_roughness_texture.is_none() {
            material.metallic = 0.0;
        }
        (material, chosen)
    }

    fn texture(&mut self, index: usize, warn: &mut dyn FnMut(&str)) -> Result<Texture> {
        let document = self.buffers.document;
        let json = item(&document.textures, "texture", index)?;
        let webp = json.extensions.as_ref().and_then(|all| all.others.get("EXT_texture_webp")?["source"].as_u64());
        // The crate reads an absent source as the largest index.
        let plain = Some(json.source.value()).filter(|&source| source != u32::MAX as usize);
        let source = plain.or(webp.map(|source| source as usize));
        let source = source.ok_or_else(|| Error::new(format!("texture {index} has no PNG, JPEG or WebP image")))?;
        let image = item(&document.images, "image", source)?;

        let mut texture = Texture::new(*self.known_images.entry(source).or_insert_with(|| {
            // An image with no bytes is drawn as the editor's placeholder.
            let image = find_image(self.buffers, image).inspect_err(|error| warn(&format!("image {source}: {error}")));
            self.images.push(image.unwrap_or(Image::Encoded(Vec::new())));
            self.images.len() as u32 - 1
        }));
        if let Some(sampler) = json.sampler.and_then(|sampler| document.samplers.get(sampler.value())) {
            texture.nearest = sampler.mag_filter == Some(Valid(MagFilter::Nearest));
            texture.wrap = [sampler.wrap_s, sampler.wrap_t].map(|wrap| match wrap {
                Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                _ => Wrap::Repeat,
            });
        }
        Ok(texture)
    }
}

fn find_image(buffers: &Buffers<'_>, image: &json::Image) -> Result<Image> {
    if let Some(view) = image.buffer_view {
        let (bytes, _) = buffers.view(view.value())?;
        buffers.spend(bytes.len())?;
        return Ok(Image::Encoded(bytes.to_vec()));
    }
    let uri = image.uri.as_ref().ok_or_else(|| Error::new("it has neither a URI nor a buffer view"))?;
    Ok(match buffers.resolve(uri)? {
        Source::Data(bytes) => Image::Encoded(bytes),
        Source::File(path) => Image::File(path),
    })
}

fn slot(info: &Info) -> Slot {
    let transform = info.extensions.as_ref().and_then(|all| all.texture_transform.as_ref());
    (info.index.value(), mapping(info.tex_coord, transform))
}

/// The crate leaves a normal texture's transform as raw JSON.
fn normal_slot(info: &NormalTexture) -> Slot {
    let raw = info.extensions.as_ref().and_then(|all| all.others.get("KHR_texture_transform"));
    let transform = raw.and_then(|raw| TextureTransform::deserialize(raw).ok());
    (info.index.value(), mapping(info.tex_coord, transform.as_ref()))
}

fn mapping(set: u32, transform: Option<&TextureTransform>) -> Mapping {
    let Some(TextureTransform { offset, rotation, scale, tex_coord, .. }) = transform else {
        return Mapping { set, transform: Affine2::IDENTITY };
    };
    // The angle is anticlockwise as seen on the image, where V runs downwards.
    let transform = Affine2::from_scale_angle_translation(scale.0.into(), -rotation.0, offset.0.into());
    Mapping { set: tex_coord.unwrap_or(set), transform }
}

/// A surface is metal as far as its specular colour outshines its diffuse one. Where textures hold those colours the
/// factors say nothing of that, and it is taken to be no metal.
fn approximate(glossy: &PbrSpecularGlossiness, material: &mut Material) {
    let [red, green, blue, alpha] = glossy.diffuse_factor.0.map(fraction);
    let (diffuse, specular) = (Vec3::new(red, green, blue), Vec3::from(glossy.specular_factor.0.map(fraction)));
    let has_gloss_map = glossy.specular_glossiness_texture.is_some();
    let shine = specular.max_element() - DIELECTRIC;
    let is_plain = !has_gloss_map && glossy.diffuse_texture.is_none();
    material.metallic = if is_plain && shine > 0.0 { shine / (shine + diffuse.max_element()) } else { 0.0 };
    material.base_colour = diffuse.lerp(specular, material.metallic).extend(alpha).into();
    material.roughness = 1.0 - fraction(glossy.glossiness_factor.0) * if has_gloss_map { 0.5 } else { 1.0 };
}

fn fraction(number: f32) -> f32 {
    number.clamp(0.0, 1.0)
}

/// By `team` in its extras, which is a custom property in Blender, or else by that word in its name.
fn is_for_team(json: &json::Material) -> bool {
    let extras = json.extras.as_ref().and_then(|raw| serde_json::from_str::<serde_json::Value>(raw.get()).ok());
    let said = extras.as_ref().and_then(|extras| extras.get("team"));
    said.and_then(|said| said.as_bool().or(said.as_f64().map(|number| number != 0.0))).unwrap_or_else(|| {
        let name = json.name.as_deref().unwrap_or_default().to_lowercase();
        name.split(|letter: char| !letter.is_alphabetic())
            .any(|word| ["team", "teamcolour", "teamcolor"].contains(&word))
    })
}
