//! Writes a scene as glTF or GLB.

mod buffer;
mod collider;
mod extras;
mod godot;
mod lights;
mod materials;
mod meshes;
mod nodes;
mod rigs;

use std::collections::HashMap;
use std::io::Write;

use maquette_sdk::model::export::{Convention, Scene};
use maquette_sdk::prelude::*;
use maquette_sdk::{Export, Warnings};
use serde_json::{Value as Json, json};
use xxhash_rust::xxh3::xxh3_64;

use buffer::Buffer;
pub(crate) use extras::is_ours;

const PRESET: &str = "preset";
const GODOT: &str = "godot";
const LIGHT_SCALE: &str = "light_scale";
/// Beside a `.gltf` file. Images are named after their bytes, so scenes in one folder share them.
const IMAGE_FOLDER: &str = "images";

pub(crate) fn options() -> [Property; 2] {
    [
        Property::choice(PRESET, &["none", GODOT]).help("`godot` adds the name suffixes that give Godot collisions"),
        Property::number(LIGHT_SCALE, 1.0).range(0.0..=1e9).help("Multiplies the intensity of every light"),
    ]
}

/// The file as it grows. Each list is one of glTF's own.
struct File<'a> {
    scene: &'a Scene,
    for_godot: bool,
    buffer: Buffer,
    nodes: Vec<Json>,
    /// How many objects and parts have each name.
    names: HashMap<String, usize>,
    meshes: meshes::Meshes,
    rigs: rigs::Rigs,
    cameras: Vec<Json>,
    lights: Vec<Json>,
    warnings: Warnings,
}

pub(crate) fn write(out: Export<'_>) -> Result {
    let scene = out.scene()?;
    let is_binary = !out.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gltf"));
    let mut file = File {
        scene: &scene,
        for_godot: scene.options.get(PRESET).and_then(Value::as_str) == Some(GODOT),
        buffer: Buffer::default(),
        nodes: Vec::new(),
        names: HashMap::new(),
        meshes: meshes::Meshes::default(),
        rigs: rigs::Rigs::default(),
        cameras: Vec::new(),
        lights: Vec::new(),
        warnings: Warnings::default(),
    };
    if scene.convention != Convention::EDITOR {
        file.warnings.add(
            "glTF is right-handed with Y up, in metres, and engines convert it themselves. This target asks for \
             something else, so they will show it turned, mirrored or scaled",
        );
    }
    let roots = file.add_objects()?;
    let File { mut buffer, nodes, meshes, rigs, cameras, lights, warnings, .. } = file;
    let mut images = Vec::new();
    for image in &scene.images {
        images.push(if is_binary {
            let kind = if image.name.ends_with(".jpg") { "image/jpeg" } else { "image/png" };
            json!({ "bufferView": buffer.view(&image.bytes, None), "mimeType": kind })
        } else {
            let name = format!("{IMAGE_FOLDER}/{}", image.name);
            out.add_file(&name, &image.bytes)?;
            json!({ "uri": name })
        });
    }
    let materials = materials::of(&scene);
    let mut extensions: Vec<Json> = materials.extensions.into_iter().map(Json::from).collect();
    let mut document = json!({
        "asset": { "version": "2.0", "generator": "Maquette" },
        "scene": 0,
        "scenes": [{ "name": scene.name.as_str() }],
    });
    put_list(&mut document["scenes"][0], "nodes", roots.into_iter().map(Json::from).collect());
    if !lights.is_empty() {
        document["extensions"] = json!({ lights::EXTENSION: { "lights": lights } });
        extensions.push(lights::EXTENSION.into());
    }
    let Buffer { bytes, views, accessors, .. } = buffer;
    if !bytes.is_empty() {
        document["buffers"] = json!([{ "byteLength": bytes.len() }]);
    }
    if !bytes.is_empty() && !is_binary {
        let name = buffer_name(&scene.name);
        out.add_file(&name, &bytes)?;
        document["buffers"][0]["uri"] = name.into();
    }
    let lists = [
        ("accessors", accessors),
        ("animations", rigs.animations()),
        ("bufferViews", views),
        ("cameras", cameras),
        ("extensionsUsed", extensions),
        ("images", images),
        ("materials", materials.materials),
        ("meshes", meshes.list),
        ("nodes", nodes),
        ("samplers", materials.samplers),
        ("skins", rigs.skins),
        ("textures", materials.textures),
    ];
    lists.into_iter().for_each(|(name, list)| put_list(&mut document, name, list));
    require_single_precision(&document, "the scene", "")?;
    warnings.finish().iter().for_each(|warning| out.warn(warning));
    let text = if is_binary { serde_json::to_vec(&document) } else { serde_json::to_vec_pretty(&document) };
    let text = text.map_err(|error| Error::new(error.to_string()))?;
    if is_binary {
        write_binary(out, text, &bytes)
    } else {
        Ok(out.output().write_all(&[&text[..], b"\n"].concat())?)
    }
}

/// Readers take glTF's own numbers as 32-bit floats, and refuse a file with one that overflows. A null is what became
/// of one that is not finite. `owner` is the nearest thing around `json` that has a name.
fn require_single_precision(json: &Json, owner: &str, field: &str) -> Result {
    match json {
        Json::Object(fields) => {
            let owner = fields.get("name").and_then(Json::as_str).unwrap_or(owner);
            let mut own = fields.iter().filter(|(field, _)| *field != "extras");
            own.try_for_each(|(field, inner)| require_single_precision(inner, owner, field))
        }
        Json::Array(items) => items.iter().try_for_each(|item| require_single_precision(item, owner, field)),
        Json::Bool(_) | Json::String(_) => Ok(()),
        _ if json.as_f64().is_some_and(|number| (number as f32).is_finite()) => Ok(()),
        _ => Err(Error::new(format!("the {field} of {owner:?} is too large for glTF, which has 32-bit numbers"))),
    }
}

/// A name that needs no escaping as a URI, since some readers do not undo that.
fn buffer_name(scene: &str) -> String {
    match scene.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"._-".contains(letter), "_") {
        plain if plain == scene => format!("{scene}.bin"),
        plain => format!("{plain}-{:08x}.bin", xxh3_64(scene.as_bytes()) as u32),
    }
}

/// glTF allows no empty list.
fn put_list(holder: &mut Json, name: &str, list: Vec<Json>) {
    if !list.is_empty() {
        holder[name] = list.into();
    }
}

/// `bytes` are a multiple of four already.
fn write_binary(out: Export<'_>, mut text: Vec<u8>, bytes: &[u8]) -> Result {
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunks = [(b"JSON", &text[..]), (b"BIN\0", bytes)].into_iter().filter(|(_, chunk)| !chunk.is_empty());
    let length = u32::try_from(12 + chunks.clone().map(|(_, chunk)| 8 + chunk.len()).sum::<usize>());
    let length = length.map_err(|_| Error::new("a GLB file holds at most 4 GB. Write a .gltf file instead"))?;
    let mut output = out.output();
    output.write_all([*b"glTF", 2_u32.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
    for (kind, chunk) in chunks {
        output.write_all([(chunk.len() as u32).to_le_bytes(), *kind].as_flattened())?;
        output.write_all(chunk)?;
    }
    Ok(())
}
