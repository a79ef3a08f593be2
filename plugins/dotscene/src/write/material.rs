//! A material as OGRE's script for one pass.

use maquette_quoting::number;
use maquette_sdk::Warnings;
use maquette_sdk::model::Colour;
use maquette_sdk::model::export::Scene;
use maquette_sdk::model::geometry::{Alpha, Material, Wrap};

/// If it is `painted`, its colour comes from a mesh's vertices.
pub fn script(name: &str, material: &Material, painted: bool, scene: &Scene, warnings: &mut Warnings) -> String {
    let spelled = |linear| Colour::from_linear(linear).0.map(number).join(" ");
    let (base, [red, green, blue]) =
        (if painted { "vertexcolour".into() } else { spelled(material.base_colour) }, material.emissive);
    let mut lines = match material.unlit {
        true => vec![
            "ambient 0 0 0".into(),
            format!("diffuse 0 0 0 {}", material.base_colour[3]),
            format!("emissive {base}"),
        ],
        false => vec![format!("ambient {base}"), format!("diffuse {base}")],
    };
    if !material.unlit && material.emissive != [0.0; 3] {
        lines.push(format!("emissive {}", spelled([red, green, blue, 1.0])));
    }
    match material.alpha {
        Alpha::Opaque => {}
        Alpha::Mask(cut_off) => {
            lines.push(format!("alpha_rejection greater_equal {}", (cut_off * 255.0).round() as u8))
        }
        Alpha::Blend => lines.extend(["scene_blend alpha_blend".into(), "depth_write off".into()]),
    }
    if material.double_sided {
        lines.extend(["cull_hardware none".into(), "cull_software none".into()]);
    }
    if let Some(texture) = material.base_texture {
        let [across, down] = texture.wrap.map(|wrap| match wrap {
            Wrap::Repeat => "wrap",
            Wrap::Clamp => "clamp",
            Wrap::Mirror => "mirror",
        });
        lines.extend([
            "texture_unit".into(),
            "{".into(),
            format!("  texture {}", scene.images[texture.image as usize].name),
        ]);
        lines.push(format!("  tex_address_mode {across} {down} wrap"));
        lines.extend(texture.nearest.then(|| "  filtering none".into()));
        lines.push("}".into());
    }
    let has_maps =
        material.normal_texture.or(material.emissive_texture).or(material.metallic_roughness_texture).is_some();
    if has_maps || material.metallic > 0.0 || material.roughness < 1.0 {
        warnings.add("OGRE's materials are matte: metal, gloss, and any texture but the base one are left out");
    }
    let pass: String = lines.iter().flat_map(|line| ["      ", line, "\n"]).collect();
    format!("material {name}\n{{\n  technique\n  {{\n    pass\n    {{\n{pass}    }}\n  }}\n}}\n")
}
