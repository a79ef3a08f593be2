//! The file's one buffer, in which equal arrays are stored once.

use std::collections::HashMap;

use serde_json::{Value as Json, json};
use xxhash_rust::xxh3::xxh3_128;

const VERTICES: u32 = 34_962;
const INDICES: u32 = 34_963;
const U16: u32 = 5_123;
const U32: u32 = 5_125;
const F32: u32 = 5_126;

#[derive(Default)]
pub(super) struct Buffer {
    /// Always a multiple of four.
    pub bytes: Vec<u8>,
    pub views: Vec<Json>,
    pub accessors: Vec<Json>,
    /// By the hash of their bytes, the type of their numbers, how many of those make an element, and their target.
    known: HashMap<(u128, u32, usize, Option<u32>), usize>,
}

impl Buffer {
    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.push(view);
        self.views.len() - 1
    }

    pub fn vectors<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        self.floats(vectors, Some(VERTICES))
    }

    /// The same for what is no vertex, such as a clip's values or a skin's matrices.
    pub fn keys<const N: usize>(&mut self, keys: &[[f32; N]]) -> usize {
        self.floats(keys, None)
    }

    /// A clip's times, with the bounds that they must have.
    pub fn times(&mut self, times: &[f32]) -> usize {
        let index = self.keys(times.as_chunks::<1>().0);
        (self.accessors[index]["min"], self.accessors[index]["max"]) = (json!([times.first()]), json!([times.last()]));
        index
    }

    pub fn joints(&mut self, joints: &[[u16; 4]]) -> usize {
        let bytes: Vec<u8> = joints.as_flattened().iter().flat_map(|joint| joint.to_le_bytes()).collect();
        self.accessor(&bytes, U16, 4, joints.len(), Some(VERTICES))
    }

    fn floats<const N: usize>(&mut self, vectors: &[[f32; N]], target: Option<u32>) -> usize {
        let bytes: Vec<u8> = vectors.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(&bytes, F32, N, vectors.len(), target)
    }

    /// Vectors, with the bounds that positions must have.
    pub fn positions(&mut self, positions: &[[f32; 3]]) -> usize {
        let index = self.vectors(positions);
        for (name, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound = |axis: usize| positions.iter().map(|position| position[axis]).reduce(pick);
            self.accessors[index][name] = json!([0, 1, 2].map(bound));
        }
        index
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        // The largest 16-bit number means the end of a strip.
        let (bytes, kind): (Vec<u8>, _) = match indices.iter().all(|&index| index < u32::from(u16::MAX)) {
            true => (indices.iter().flat_map(|&index| (index as u16).to_le_bytes()).collect(), U16),
            false => (indices.iter().flat_map(|index| index.to_le_bytes()).collect(), U32),
        };
        self.accessor(&bytes, kind, 1, indices.len(), Some(INDICES))
    }

    fn accessor(&mut self, bytes: &[u8], kind: u32, width: usize, count: usize, target: Option<u32>) -> usize {
        let index = *self.known.entry((xxh3_128(bytes), kind, width, target)).or_insert(self.accessors.len());
        if index == self.accessors.len() {
            let shape = match width {
                1 => "SCALAR".into(),
                16 => "MAT4".into(),
                _ => format!("VEC{width}"),
            };
            let view = self.view(bytes, target);
            self.accessors.push(json!({ "bufferView": view, "componentType": kind, "count": count, "type": shape }));
        }
        index
    }
}
