//! Unpacks a `.gltf` or `.glb` file into its JSON and its binary chunk.

use std::borrow::Cow;

use gltf::json;
use maquette_codec::{Cause, Place, ReadError, text};
use maquette_sdk::{Error, Result};
use serde::Deserialize;

/// The extensions that a file may require.
const SUPPORTED: &[&str] = &[
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
pub(crate) const DRACO: &str = "KHR_draco_mesh_compression";

/// What decides whether the rest is worth reading.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a glTF object")]
struct Header {
    asset: Option<Asset>,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize, Default)]
pub(crate) struct Asset {
    version: Option<serde_json::Value>,
    pub generator: Option<String>,
}

/// The parts of a file that we use. No index in it has been checked.
///
/// The crate's own root refuses valid files: a scene with no nodes, or an animation that targets no node.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Document {
    pub asset: Asset,
    pub accessors: Vec<json::Accessor>,
    /// These and the skins are read one by one, so that a faulty one does not cost the model.
    pub animations: Vec<serde_json::Value>,
    pub buffers: Vec<Buffer>,
    pub buffer_views: Vec<json::buffer::View>,
    pub cameras: Vec<json::Camera>,
    pub extensions: json::extensions::root::Root,
    pub extensions_used: Vec<String>,
    pub images: Vec<json::Image>,
    pub materials: Vec<json::Material>,
    pub meshes: Vec<json::Mesh>,
    pub nodes: Vec<json::Node>,
    pub samplers: Vec<json::texture::Sampler>,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub skins: Vec<serde_json::Value>,
    pub textures: Vec<json::Texture>,
}

/// Its stated length is left out, as the data's own length is what counts.
#[derive(Deserialize)]
pub(crate) struct Buffer {
    pub uri: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Scene {
    #[serde(default)]
    pub nodes: Vec<usize>,
}

/// The document, and the binary chunk if the file is a GLB with one. The contents decide which, not the name.
pub(crate) fn parse(bytes: &[u8]) -> Result<(Document, Option<&[u8]>)> {
    if bytes.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Error::new("this is a Git LFS pointer, not the model; run `git lfs pull`"));
    }
    let (text, binary) = if bytes.starts_with(b"glTF") {
        let (text, binary) = chunks(bytes)?;
        (String::from_utf8_lossy(text), binary)
    } else {
        (decode(bytes)?, None)
    };
    // Some exporters pad the JSON with zeros.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', ' ']);
    let invalid = |error| explain(text, &error);

    let header: Header = serde_json::from_str(text).map_err(invalid)?;
    let asset = header.asset.ok_or_else(|| Error::new("not valid glTF: it has no \"asset\" entry"))?;
    if let Some(version) = asset.version.map(|version| version.to_string().replace('"', ""))
        && version.split('.').next() != Some("2")
    {
        return Err(wrong_version(version));
    }
    if let Some(extension) = header.extensions_required.iter().find(|name| !SUPPORTED.contains(&name.as_str())) {
        return Err(unsupported(extension));
    }
    Ok((serde_json::from_str(text).map_err(invalid)?, binary))
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    text::decode(bytes).or_else(|error| match error {
        // A name in a legacy encoding should not cost the model.
        ReadError { cause: Cause::BadEncoding("UTF-8"), .. } => Ok(String::from_utf8_lossy(bytes)),
        ReadError { cause: Cause::Cut, place } => Err(cut_at(place)),
        error => Err(Error::new(error.to_string())),
    })
}

/// The real reason why the JSON in `text` did not parse.
fn explain(text: &str, error: &serde_json::Error) -> Error {
    match text::conflict_line(text) {
        Some(line) => Error::new(format!(
            "line {line}: a git conflict marker was left here; keep one side's file, or export it again"
        )),
        None if error.is_eof() => cut_at(Place::in_text(text, text.len())),
        None => Error::new(format!("not valid glTF: {error}")),
    }
}

fn cut_at(place: Place) -> Error {
    Error::new(format!("{place}: the file is cut short (truncated): it ends before the model does"))
}

fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let cut_short = |part| Error::new(format!("the file is cut short: it ends in {part}, at byte {}", bytes.len()));
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..word(at)?);
    let is = |at: usize, kind: &[u8]| bytes.get(at + 4..at + 8) == Some(kind);

    let (version, _) = word(4).zip(word(16)).ok_or_else(|| cut_short("its header"))?;
    if version != 2 {
        return Err(wrong_version(version));
    }
    if !is(12, b"JSON") {
        return Err(Error::new("not valid GLB: the chunk at byte 12 is not JSON"));
    }
    let text = chunk(12).ok_or_else(|| cut_short("its JSON chunk"))?;
    // Some exporters leave the padding out of the chunk's length, and some leave it out altogether.
    let end = 20 + text.len();
    let start = [end, end.next_multiple_of(4)].into_iter().find(|&at| is(at, b"BIN\0"));
    let binary = start.map(|at| chunk(at).ok_or_else(|| cut_short("its binary chunk"))).transpose()?;
    Ok((text, binary))
}

fn wrong_version(version: impl std::fmt::Display) -> Error {
    Error::new(format!("this is glTF version {version}, which is not supported; export it again as glTF 2.0"))
}

/// The error for a file that cannot be shown without `extension`.
pub(crate) fn unsupported(extension: &str) -> Error {
    let (what, remedy) = match extension {
        DRACO => ("Draco mesh compression", "with compression turned off"),
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => ("meshopt compression", "with compression turned off"),
        "KHR_texture_basisu" => ("Basis Universal texture compression", "with PNG or JPEG textures"),
        _ => ("an extension", "without that extension"),
    };
    Error::new(format!("it needs {what} ({extension}), which is not supported; export it again {remedy}"))
}

/// The item that an index in the file refers to.
pub(crate) fn item<'a, T>(list: &'a [T], what: &str, index: usize) -> Result<&'a T> {
    list.get(index).ok_or_else(|| Error::new(format!("there is no {what} {index}; the file has {}", list.len())))
}

/// How a message refers to a part of the file: `mesh 3 ("Wall")`.
pub(crate) fn label(what: &str, index: usize, name: &Option<String>) -> String {
    match name.as_deref() {
        None | Some("") => format!("{what} {index}"),
        Some(name) => format!("{what} {index} ({name:?})"),
    }
}

/// Puts the place before an error's cause.
pub(crate) fn within(place: impl std::fmt::Display, error: Error) -> Error {
    Error::new(format!("{place}: {error}"))
}
