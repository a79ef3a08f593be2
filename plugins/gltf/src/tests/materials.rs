//! Materials, textures and images.

use maquette_sdk::model::geometry::{Alpha, Texture, Wrap};
use maquette_sdk::model::glam::Vec2;

use super::*;

/// A square with a second set of UVs only, and one texture for `material` to use.
pub fn textured(material: Json) -> Sample {
    let mut sample = Sample::square().with("/materials", json!([material]));
    let uvs = sample.accessor(&floats(&[0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0]), 5126, "VEC2", 4);
    sample.primitive()["attributes"]["TEXCOORD_1"] = json!(uvs);
    sample.primitive()["material"] = json!(0);
    sample.json["images"] = json!([{"bufferView": sample.view(b"image"), "mimeType": "image/png"}]);
    sample.json["samplers"] = json!([{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}]);
    sample.with("/textures", json!([{"source": 0, "sampler": 0}]))
}

fn base_texture() -> Json {
    json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}})
}

#[test]
fn factors_alpha_and_extensions_reach_the_material() {
    let extensions = json!({"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}});
    let json = json!({"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
        "extensions": extensions});
    let material = textured(json).load().0.materials[0];
    assert_eq!((material.alpha, material.emissive), (Alpha::Mask(0.25), [4.0, 2.0, 0.0]));
    assert!(material.unlit && material.double_sided);
    assert_eq!(textured(json!({"alphaMode": "BLEND"})).load().0.materials[0].alpha, Alpha::Blend);
}

#[test]
fn a_texture_keeps_its_sampler_and_embedded_image() {
    let (model, warnings) = textured(base_texture()).load();
    let texture = Texture { image: 0, wrap: [Wrap::Clamp, Wrap::Mirror], nearest: true };
    assert_eq!((model.materials[0].base_texture, warnings.len()), (Some(texture), 0));
    assert_eq!(model.images, [Image::Encoded(b"image".to_vec())]);
}

#[test]
fn a_texture_transform_and_its_set_are_baked_into_the_uvs() {
    let transform =
        json!({"offset": [10, 20], "scale": [2, 3], "rotation": std::f32::consts::FRAC_PI_2, "texCoord": 1});
    let normal = json!({"index": 0, "extensions": {"KHR_texture_transform": transform}});
    let uvs = &textured(json!({"normalTexture": normal})).load().0.meshes[0].uvs;
    for (uv, wanted) in uvs[..3].iter().zip([[10.0, 20.0], [10.0, 18.0], [13.0, 20.0]]) {
        assert!(Vec2::from(*uv).abs_diff_eq(wanted.into(), 1e-5), "{uvs:?}");
    }
}

#[test]
fn a_glow_map_on_other_uvs_is_left_out_along_with_its_glow() {
    let sample = textured(base_texture()).with("/materials/0/emissiveTexture", json!({"index": 0}));
    let (model, warnings) = sample.with("/materials/0/emissiveFactor", json!([1, 1, 1])).load();
    assert_eq!((model.materials[0].emissive_texture, model.materials[0].emissive), (None, [0.0; 3]));
    assert!(warnings[0].contains("emissive texture is left out"));
}

#[test]
fn specular_glossiness_becomes_metal_or_not() {
    let convert = |diffuse: [f32; 4], specular: [f32; 3]| {
        let glossy = json!({"diffuseFactor": diffuse, "specularFactor": specular, "glossinessFactor": 0.75});
        let material =
            textured(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": glossy}})).load().0.materials[0];
        (material.base_colour, material.metallic, material.roughness)
    };
    assert_eq!(convert([0.0, 0.0, 0.0, 1.0], [1.0, 0.5, 0.25]), ([1.0, 0.5, 0.25, 1.0], 1.0, 0.25));
    assert_eq!(convert([0.5, 0.0, 0.0, 1.0], [0.04; 3]), ([0.5, 0.0, 0.0, 1.0], 0.0, 0.25));
}

#[test]
fn a_missing_or_remote_image_does_not_cost_the_model() {
    let with_uri = |uri: &str| textured(base_texture()).with("/images/0", json!({"uri": uri}));
    let (model, warnings) = with_uri("a%20b.png").load();
    assert_eq!((model.images, warnings), (vec![Image::File(Path::new(PATH).with_file_name("a b.png"))], vec![]));
    let remote = with_uri("scheme://nowhere.invalid/a.png");
    assert!(remote.load().1[0].contains("nothing is downloaded") && remote.import().1.is_empty());
}
