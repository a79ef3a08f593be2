//! Materials, in the scene's order, and the textures and samplers that they use.

use std::collections::BTreeSet;

use maquette_sdk::model::export::Scene;
use maquette_sdk::model::geometry::{Alpha, Material, Texture, Wrap};
use serde_json::{Value as Json, json};

use crate::transform::decimal;

const UNLIT: &str = "KHR_materials_unlit";
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const NEAREST: u32 = 9_728;
const LINEAR: u32 = 9_729;
const LINEAR_WITH_MIPMAPS: u32 = 9_987;

#[derive(Default)]
pub(super) struct Materials {
    pub materials: Vec<Json>,
    pub textures: Vec<Json>,
    pub samplers: Vec<Json>,
    pub extensions: BTreeSet<&'static str>,
}

pub(super) fn of(scene: &Scene) -> Materials {
    let mut all = Materials::default();
    scene.materials.iter().for_each(|material| all.add(material));
    all
}

fn index_of(list: &mut Vec<Json>, item: Json) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Materials {
    fn add(&mut self, source: &Material) {
        let fraction = |number: f32| decimal(number.clamp(0.0, 1.0));
        let mut surface = json!({
            "baseColorFactor": source.base_colour.map(fraction),
            "metallicFactor": fraction(source.metallic),
            "roughnessFactor": fraction(source.roughness),
        });
        self.texture(&mut surface, "baseColorTexture", source.base_texture);
        self.texture(&mut surface, "metallicRoughnessTexture", source.metallic_roughness_texture);
        let mut material =
            json!({ "name": format!("Material {}", self.materials.len()), "pbrMetallicRoughness": surface });
        self.texture(&mut material, "normalTexture", source.normal_texture);
        self.texture(&mut material, "emissiveTexture", source.emissive_texture);
        let strength = source.emissive.into_iter().fold(1.0, f32::max);
        if source.emissive != [0.0; 3] {
            material["emissiveFactor"] = json!(source.emissive.map(|channel| fraction(channel / strength)));
        }
        // glTF does not allow both, and what is unlit shows no glow.
        let extension = match source.unlit {
            true => Some((UNLIT, json!({}))),
            false => (strength > 1.0).then(|| (EMISSIVE_STRENGTH, json!({ "emissiveStrength": decimal(strength) }))),
        };
        if let Some((name, settings)) = extension {
            material["extensions"] = json!({ name: settings });
            self.extensions.insert(name);
        }
        match source.alpha {
            Alpha::Opaque => {}
            Alpha::Blend => material["alphaMode"] = "BLEND".into(),
            Alpha::Mask(cutoff) => {
                material["alphaMode"] = "MASK".into();
                material["alphaCutoff"] = decimal(cutoff.max(0.0)).into();
            }
        }
        if source.double_sided {
            material["doubleSided"] = true.into();
        }
        self.materials.push(material);
    }

    fn texture(&mut self, holder: &mut Json, name: &str, texture: Option<Texture>) {
        let Some(Texture { image, wrap, nearest }) = texture else { return };
        let [across, down] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => 10_497,
            Wrap::Clamp => 33_071,
            Wrap::Mirror => 33_648,
        });
        let magnified = if nearest { NEAREST } else { LINEAR };
        let sampler =
            json!({ "magFilter": magnified, "minFilter": LINEAR_WITH_MIPMAPS, "wrapS": across, "wrapT": down });
        let texture = json!({ "source": image, "sampler": index_of(&mut self.samplers, sampler) });
        holder[name] = json!({ "index": index_of(&mut self.textures, texture) });
    }
}
