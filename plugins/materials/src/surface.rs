//! A material's properties, and the model that they make: a ball that wears it.

use std::f32::consts::{PI, TAU};
use std::path::PathBuf;

use maquette_sdk::model::asset::IMAGE;
use maquette_sdk::model::geometry::{Alpha, Image, Material, Mesh, Model, Texture};
use maquette_sdk::prelude::*;

use crate::file::MaterialFile;

pub const TEXTURE: &str = "texture";

pub fn properties() -> [Property; 16] {
    let map = |name, help| Property::asset(name, IMAGE, "").help(help);
    [
        Property::colour("colour", Colour::WHITE).help("Multiplies the texture"),
        map(TEXTURE, "The image on the surface"),
        Property::new("repeat", DVec2::ONE)
            .range(0.001..=1000.0)
            .help("How many times its images repeat, across and down"),
        Property::number("roughness", 0.8).range(0.0..=1.0).help("0 is polished and 1 is matt"),
        Property::number("metallic", 0.0).range(0.0..=1.0).help("1 for bare metal, and 0 for anything else"),
        map("roughness_map", "Its green multiplies the roughness and its blue the metallic, as in glTF"),
        map("normal_map", "Bumps, in tangent space with green up"),
        Property::number("glow", 0.0)
            .range(0.0..=100.0)
            .help("How brightly it shines by itself. It lights nothing else"),
        Property::colour("glow_colour", Colour::WHITE),
        map("glow_map", "Multiplies the glow"),
        Property::choice("alpha", &["opaque", "cutout", "blend"]).help("What the alpha of the colour and texture does"),
        Property::number("cutoff", 0.5)
            .range(0.0..=1.0)
            .help("Below this, nothing is drawn")
            .shown_when("alpha", &["cutout"]),
        Property::bool("double_sided", false).help("Draws the backs of triangles too"),
        Property::bool("unlit", false).help("Ignores lights"),
        Property::bool("pixelated", false).help("Keeps the pixels of its images crisp"),
        Property::bool("team", false).help("Has the team colour of whatever wears it tint it"),
    ]
}

/// `value` as the kind that `property` holds, or why it cannot be. A list serves for several numbers, and text for
/// a path.
pub fn fitted(property: &Property, value: &Value) -> Result<Value> {
    let number = |value: &Value| value.to::<f64>().or_else(|| Some(value.to::<i64>()? as f64));
    let (floats, count) = value.floats();
    let numbers = match value {
        Value::List(list) => list.iter().map(number).collect::<Option<Vec<_>>>().unwrap_or_default(),
        _ => number(value).map_or_else(|| floats[..count].to_vec(), |number| vec![number]),
    };
    let (kind, (least, most)) = (property.default.kind(), property.range);
    let converted = match (kind, &numbers[..]) {
        _ if !numbers.iter().all(|number| (least..=most).contains(number)) => None,
        (Kind::Number, &[number]) => Some(number.into()),
        (Kind::Vec2, &[u, v]) => Some(DVec2::new(u, v).into()),
        (Kind::Colour, &[r, g, b]) => Some(Colour([r, g, b, 1.0]).into()),
        (Kind::Colour, &[r, g, b, a]) => Some(Colour([r, g, b, a]).into()),
        (Kind::Text, _) => property.choices.iter().find(|one| value.as_str() == Some(one)).cloned().map(Value::Text),
        (Kind::Asset, _) => value.as_str().map(Value::asset),
        _ => Some(value.clone()).filter(|value| value.kind() == kind),
    };
    let wanted = match kind {
        Kind::Number => format!("a number from {least} to {most}"),
        Kind::Vec2 => format!("two numbers from {least} to {most}"),
        Kind::Text => format!("one of {}", property.choices.join(", ")),
        Kind::Asset => "a path".into(),
        _ => format!("a {kind}"),
    };
    converted.ok_or_else(|| Error::new(format!("{} must be {wanted}, and {value} is not", property.name)))
}

pub fn model(file: &MaterialFile) -> Model {
    let number = |name| file.get(name).to::<f64>().unwrap_or_default() as f32;
    let is = |name| file.get(name) == Value::Bool(true);
    let colour = |name| file.get(name).to().unwrap_or(Colour::WHITE).to_linear();
    let mut images: Vec<PathBuf> = Vec::new();
    let mut map = |name| {
        images.push(file.image(name)?);
        Some(Texture { nearest: is("pixelated"), ..Texture::new(images.len() as u32 - 1) })
    };
    let material = Material {
        base_colour: colour("colour"),
        emissive: [0, 1, 2].map(|channel| colour("glow_colour")[channel] * number("glow")),
        metallic: number("metallic"),
        roughness: number("roughness"),
        base_texture: map(TEXTURE),
        emissive_texture: map("glow_map"),
        normal_texture: map("normal_map"),
        metallic_roughness_texture: map("roughness_map"),
        alpha: match file.get("alpha").as_str() {
            Some("cutout") => Alpha::Mask(number("cutoff")),
            Some("blend") => Alpha::Blend,
            _ => Alpha::Opaque,
        },
        double_sided: is("double_sided"),
        unlit: is("unlit"),
        team: is("team"),
        repeat: file.get("repeat").to().unwrap_or(DVec2::ONE).as_vec2().into(),
    };
    let images = images.into_iter().map(Image::File).collect();
    Model { meshes: vec![ball()], materials: vec![material], images, ..Model::default() }
}

/// One metre across, with its image twice around it so that the image is not stretched.
fn ball() -> Mesh {
    const RINGS: u32 = 24;
    const SEGMENTS: u32 = 2 * RINGS;
    let mut mesh = Mesh { material: Some(0), ..Mesh::default() };
    for (ring, segment) in (0..=RINGS).flat_map(|ring| (0..=SEGMENTS).map(move |segment| (ring, segment))) {
        let (across, down) = (segment as f32 / SEGMENTS as f32, ring as f32 / RINGS as f32);
        let ((radius, y), (x, z)) = ((down * PI).sin_cos(), (across * TAU).sin_cos());
        let normal = [x * radius, y, z * radius];
        let (here, below) = (ring * (SEGMENTS + 1) + segment, (ring + 1) * (SEGMENTS + 1) + segment);
        mesh.positions.push(normal.map(|part| part / 2.0));
        mesh.normals.push(normal);
        mesh.uvs.push([across * 2.0, down]);
        if ring < RINGS && segment < SEGMENTS {
            mesh.indices.extend([here, below, below + 1, here, below + 1, here + 1]);
        }
    }
    mesh
}
