//! Writes a solid as a GLB file, with the skeleton and clips if it is the character.

use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use crate::clips::Clip;
use crate::posture::{BONES, Bone, HIPS};
use crate::solid::{Solid, Triangles};

const BYTE: u32 = 5121;
const SHORT: u32 = 5122;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

/// The binary chunk, and what describes it.
#[derive(Default)]
struct Data {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Data {
    /// Gives the index of an accessor, which has the entries of `more` too.
    fn add(
        &mut self,
        component: u32,
        shape: &str,
        count: usize,
        bytes: impl IntoIterator<Item = u8>,
        mut more: Value,
    ) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        self.views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start }));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        (more["bufferView"], more["componentType"]) = (self.accessors.len().into(), component.into());
        (more["type"], more["count"]) = (shape.into(), count.into());
        self.accessors.push(more);
        self.accessors.len() - 1
    }

    fn points(&mut self, points: &[Vec3]) -> usize {
        let points: Vec<Vec3> = points.iter().map(|&point| rounded(point)).collect();
        let [min, max] =
            [Vec3::min, Vec3::max].map(|pick| points.iter().copied().reduce(pick).unwrap_or_default().to_array());
        let bytes = points.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes);
        self.add(FLOAT, "VEC3", points.len(), bytes, json!({ "min": min, "max": max }))
    }

    fn primitive(&mut self, Triangles { vertices, indices }: &Triangles, material: usize, is_skinned: bool) -> Value {
        let (count, fractions) = (vertices.len(), json!({ "normalized": true }));
        let positions: Vec<Vec3> = vertices.iter().map(|vertex| vertex.position).collect();
        let colours = vertices.iter().flat_map(|vertex| linear(vertex.colour)).flat_map(u16::to_le_bytes);
        let mut attributes = json!({
            "POSITION": self.points(&positions),
            "COLOR_0": self.add(UNSIGNED_SHORT, "VEC4", count, colours, fractions.clone()),
        });
        if is_skinned {
            let pulls = vertices.iter().map(|vertex| match vertex.bones.map(|bone| bone.0 as u8) {
                [only, same] if only == same => ([only, 0, 0, 0], [255, 0, 0, 0]),
                [one, other] => ([one, other, 0, 0], [128, 127, 0, 0]),
            });
            attributes["JOINTS_0"] =
                self.add(BYTE, "VEC4", count, pulls.clone().flat_map(|pull| pull.0), json!({})).into();
            attributes["WEIGHTS_0"] = self.add(BYTE, "VEC4", count, pulls.flat_map(|pull| pull.1), fractions).into();
        }
        let corners = indices.iter().flat_map(|index| index.to_le_bytes());
        let indices = self.add(UNSIGNED_SHORT, "SCALAR", indices.len(), corners, json!({}));
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    fn animation(&mut self, clip: &Clip) -> Value {
        let (hips, turns): (Vec<Vec3>, Vec<_>) = clip.postures.iter().map(|posture| posture.solve()).unzip();
        let count = hips.len();
        let times = (0..count).flat_map(|key| (key as f32 / (count - 1) as f32 * clip.seconds).to_le_bytes());
        let times = self.add(FLOAT, "SCALAR", count, times, json!({ "min": [0.0], "max": [clip.seconds] }));
        let mut tracks = vec![(HIPS.0, "translation", self.points(&hips))];
        for bone in (0..BONES.len()).filter(|&bone| turns.iter().any(|all| all[bone] != Quat::IDENTITY)) {
            let shorts = turns.iter().flat_map(|all| all[bone].to_array()).map(|part| (part * 32767.0).round() as i16);
            let output =
                self.add(SHORT, "VEC4", count, shorts.flat_map(i16::to_le_bytes), json!({ "normalized": true }));
            tracks.push((bone, "rotation", output));
        }
        let samplers: Vec<Value> =
            tracks.iter().map(|(.., output)| json!({ "input": times, "output": output })).collect();
        let channel = |(at, (bone, path, _)): (usize, &(usize, &str, usize))| json!({ "sampler": at, "target": { "node": bone + 1, "path": path } });
        json!({ "name": clip.name, "samplers": samplers, "channels": tracks.iter().enumerate().map(channel).collect::<Vec<_>>() })
    }
}

/// To a quarter of a millimetre, which is exact in binary and so is short in JSON.
fn rounded(point: Vec3) -> Vec3 {
    (point * 4096.0).round() / 4096.0 + 0.0
}

fn linear(colour: u32) -> [u16; 4] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue, 255]
        .map(|channel| (((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4) * 65535.0).round() as u16)
}

fn bone_node(at: usize) -> Value {
    let (name, parent, _) = BONES[at];
    let position = rounded(Bone(at).rest()) - parent.map_or(Vec3::ZERO, |parent| rounded(Bone(parent).rest()));
    let mut node = json!({ "name": name, "translation": position.to_array() });
    let children: Vec<usize> =
        (0..BONES.len()).filter(|&child| BONES[child].1 == Some(at)).map(|child| child + 1).collect();
    if !children.is_empty() {
        node["children"] = children.into();
    }
    node
}

/// It has no normals, so each triangle is shaded flat.
pub fn write(name: &str, solid: &Solid, clips: Option<&[Clip]>) -> Vec<u8> {
    let mut data = Data::default();
    let parts = [&solid.plain, &solid.team].into_iter().enumerate().filter(|(_, part)| !part.indices.is_empty());
    let primitives: Vec<Value> =
        parts.map(|(material, part)| data.primitive(part, material, clips.is_some())).collect();
    let surface = json!({ "metallicFactor": 0.0, "roughnessFactor": 0.75 });
    let mut root = json!({
        "asset": { "version": "2.0", "generator": "maquette-figure" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": name, "mesh": 0 }],
        "meshes": [{ "name": name, "primitives": primitives }],
        "materials": [{ "name": "Plain", "pbrMetallicRoughness": surface }, { "name": "Team", "pbrMetallicRoughness": surface }],
    });
    if let Some(clips) = clips {
        let unbind = (0..BONES.len()).flat_map(|at| Mat4::from_translation(-rounded(Bone(at).rest())).to_cols_array());
        let matrices = data.add(FLOAT, "MAT4", BONES.len(), unbind.flat_map(f32::to_le_bytes), json!({}));
        let body = json!({ "name": name, "mesh": 0, "skin": 0 });
        root["nodes"] = [body].into_iter().chain((0..BONES.len()).map(bone_node)).collect();
        root["scenes"] = json!([{ "nodes": [0, HIPS.0 + 1] }]);
        root["skins"] = json!([{ "joints": (1..=BONES.len()).collect::<Vec<_>>(), "inverseBindMatrices": matrices }]);
        root["animations"] = clips.iter().map(|clip| data.animation(clip)).collect();
    }
    root["buffers"] = json!([{ "byteLength": data.bytes.len() }]);
    (root["bufferViews"], root["accessors"]) = (data.views.into(), data.accessors.into());
    let mut text = root.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let length = 28 + text.len() + data.bytes.len();
    [
        &b"glTF"[..],
        &word(2),
        &word(length),
        &word(text.len()),
        b"JSON",
        &text,
        &word(data.bytes.len()),
        b"BIN\0",
        &data.bytes,
    ]
    .concat()
}
