//! Reads an accessor's elements in place, once it is known that they all lie within their buffer.

use gltf::json::accessor::{ComponentType, sparse::Sparse};
use gltf::json::validation::Checked::Valid;
use maquette_sdk::{Error, Result};

use crate::buffers::Buffers;
use crate::document::{item, within};

/// How many elements an accessor may have that no bytes stand behind.
const UNBACKED: u64 = 4 << 20;

pub(crate) struct Accessor<'a> {
    pub count: usize,
    /// Components in an element.
    pub width: usize,
    component: ComponentType,
    normalised: bool,
    /// The bytes and their stride, or `None` if elements start as zeros.
    dense: Option<(&'a [u8], usize)>,
    /// Elements that replace those, sorted by index.
    sparse: Vec<(u32, &'a [u8])>,
}

impl<'a> Accessor<'a> {
    /// The accessor at `index`, which must have one of `widths`.
    pub fn open(buffers: &'a Buffers<'_>, index: usize, widths: &[usize]) -> Result<Self> {
        let json = item(&buffers.document.accessors, "accessor", index)?;
        Self::checked(buffers, json, widths).map_err(|error| within(format!("accessor {index}"), error))
    }

    fn checked(buffers: &'a Buffers<'_>, json: &gltf::json::Accessor, widths: &[usize]) -> Result<Self> {
        let (Valid(component), Valid(shape)) = (json.component_type, json.type_) else {
            return Err(Error::new("its type or component type is unknown"));
        };
        let (component, width, count) = (component.0, shape.multiplicity(), json.count.0);
        if !widths.contains(&width) {
            return Err(Error::new(format!("its elements have {width} components, not {}", widths[0])));
        }
        let size = component.size() * width;
        let sparse = json.sparse.as_ref().map(|sparse| replacements(buffers, sparse, size, count)).transpose()?;
        let sparse = sparse.unwrap_or_default();
        let dense = match json.buffer_view {
            Some(view) => {
                let offset = json.byte_offset.map_or(0, |offset| offset.0);
                Some(elements(buffers, view.value(), offset, count, size)?)
            }
            None if count > UNBACKED + sparse.len() as u64 => {
                return Err(Error::new(format!("it claims {count} elements but has no buffer view")));
            }
            None => None,
        };
        Ok(Self { count: count as usize, width, component, normalised: json.normalized, dense, sparse })
    }

    /// Reads whole numbers as fractions of their range, whatever the file says.
    pub fn normalised(self) -> Self {
        Self { normalised: true, ..self }
    }

    /// The element at `index`, which is below `count`. Components that it lacks are zero.
    pub fn floats<const N: usize>(&self, index: usize) -> [f32; N] {
        let mut floats = [0.0; N];
        let Some(bytes) = self.element(index) else { return floats };
        for (float, b) in floats.iter_mut().zip(bytes.chunks_exact(self.component.size())) {
            let (number, range) = match self.component {
                ComponentType::F32 => {
                    *float = f32::from_le_bytes([b[0], b[1], b[2], b[3]]);
                    continue;
                }
                ComponentType::I8 => (f32::from(b[0] as i8), 127.0),
                ComponentType::U8 => (f32::from(b[0]), 255.0),
                ComponentType::I16 => (f32::from(i16::from_le_bytes([b[0], b[1]])), 32767.0),
                ComponentType::U16 => (unsigned(b) as f32, 65535.0),
                ComponentType::U32 => (unsigned(b) as f32, u32::MAX as f32),
            };
            *float = if self.normalised { (number / range).max(-1.0) } else { number };
        }
        floats
    }

    /// Every element of a scalar accessor, as vertex indices.
    pub fn indices(&self) -> Result<Vec<u32>> {
        if self.component == ComponentType::F32 {
            return Err(Error::new("its indices are floats, not whole numbers"));
        }
        Ok((0..self.count).map(|index| self.element(index).map_or(0, unsigned)).collect())
    }

    fn element(&self, index: usize) -> Option<&'a [u8]> {
        if !self.sparse.is_empty()
            && let Ok(at) = self.sparse.binary_search_by_key(&index, |entry| entry.0 as usize)
        {
            return Some(self.sparse[at].1);
        }
        let (bytes, stride) = self.dense?;
        Some(&bytes[index * stride..][..self.component.size() * self.width])
    }
}

fn unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte))
}

/// The bytes of `count` elements of `size` bytes, and the stride between them.
fn elements<'a>(
    buffers: &'a Buffers<'_>,
    view: usize,
    offset: u64,
    count: u64,
    size: usize,
) -> Result<(&'a [u8], usize)> {
    let (bytes, stride) = buffers.view(view)?;
    let stride = stride.unwrap_or(size);
    if stride < size {
        return Err(Error::new(format!("buffer view {view} has a stride of {stride}, but an element is {size} bytes")));
    }
    let span = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
    let (end, length) = (offset.saturating_add(span), bytes.len());
    if end > length as u64 {
        return Err(Error::new(format!("its {count} elements need {end} bytes, but buffer view {view} has {length}")));
    }
    Ok((&bytes[offset as usize..end as usize], stride))
}

fn replacements<'a>(
    buffers: &'a Buffers<'_>,
    sparse: &Sparse,
    size: usize,
    count: u64,
) -> Result<Vec<(u32, &'a [u8])>> {
    let Sparse { indices, values, .. } = sparse;
    let index_size = match indices.component_type {
        Valid(component) if component.0 != ComponentType::F32 => component.0.size(),
        _ => return Err(Error::new("its sparse indices are not whole numbers")),
    };
    let (indices, index_stride) =
        elements(buffers, indices.buffer_view.value(), indices.byte_offset.0, sparse.count.0, index_size)?;
    let (values, stride) = elements(buffers, values.buffer_view.value(), values.byte_offset.0, sparse.count.0, size)?;
    buffers.spend(sparse.count.0 as usize)?;
    let pairs = indices.chunks(index_stride).zip(values.chunks(stride));
    let mut entries: Vec<_> = pairs.map(|(index, value)| (unsigned(&index[..index_size]), &value[..size])).collect();
    entries.sort_by_key(|entry| entry.0);
    match entries.last() {
        Some(&(last, _)) if u64::from(last) >= count => {
            Err(Error::new(format!("it replaces element {last}, but has only {count}")))
        }
        _ => Ok(entries),
    }
}
