//! Vertices, indices and instances in GL's memory, and the calls that draw them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use three_d::context::{self as glow, HasContext};

use super::{Gl, driver};
use crate::RenderError;

/// The first of the four attribute locations that an [`Instance`] fills.
const INSTANCE_LOCATION: u32 = 4;

struct Buffer {
    gl: Gl,
    name: glow::Buffer,
}

impl Buffer {
    /// Leaves it bound to `target`.
    fn new(gl: &Gl, target: u32, bytes: &[u8]) -> Result<Self, RenderError> {
        if i32::try_from(bytes.len()).is_err() {
            return Err(RenderError::OutOfMemory);
        }
        // SAFETY: see the parent module.
        unsafe {
            let name = gl.context.create_buffer().map_err(driver)?;
            gl.context.bind_buffer(target, Some(name));
            gl.context.buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
            let buffer = Self { gl: gl.clone(), name };
            gl.check().map(|()| buffer)
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: see the parent module.
        unsafe { self.gl.context.delete_buffer(self.name) }
    }
}

/// One value for each vertex. An empty one reads as zeros, or for colours as ones.
#[derive(Clone, Copy)]
pub enum Attribute<'a> {
    Positions(&'a [[f32; 3]]),
    Normals(&'a [[f32; 3]]),
    /// Scaled by 127, with one byte unused.
    SmallNormals(&'a [[i8; 4]]),
    Uvs(&'a [[f32; 2]]),
    Colours(&'a [[f32; 4]]),
    /// The first or second of two that a shader may use as it likes.
    Extra(bool, &'a [[f32; 4]]),
}

/// Three for each triangle, or two for each line. Each must be less than the length of every attribute that is not empty.
#[derive(Clone, Copy)]
pub enum Indices<'a> {
    None,
    Short(&'a [u16]),
    Long(&'a [u32]),
}

/// One placing of a mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The rows of `chunk_from_mesh`.
    pub rows: [[f32; 4]; 3],
    /// Linear RGBA.
    pub tint: [f32; 4],
}

pub struct Instances(Buffer);

impl Instances {
    pub fn new(gl: &Gl, instances: &[Instance]) -> Result<Self, RenderError> {
        Buffer::new(gl, glow::ARRAY_BUFFER, bytemuck::cast_slice(instances)).map(Self)
    }
}

/// A vertex array and its buffers.
pub struct Geometry {
    gl: Gl,
    name: glow::VertexArray,
    buffers: Vec<Buffer>,
    /// The location of each empty attribute, and what it reads as.
    constants: Vec<(u32, f32)>,
    /// GL's name for an index, and its size.
    index: (u32, u32),
    /// Indices, or vertices if there are none.
    count: u32,
}

impl Geometry {
    pub fn new(gl: &Gl, attributes: &[Attribute], indices: Indices) -> Result<Self, RenderError> {
        // SAFETY: see the parent module. Each pointer is an offset of zero into the buffer just bound.
        unsafe {
            let name = gl.context.create_vertex_array().map_err(driver)?;
            let (buffers, constants) = (Vec::new(), Vec::new());
            let mut geometry = Self { gl: gl.clone(), name, buffers, constants, index: (0, 0), count: 0 };
            gl.context.bind_vertex_array(Some(name));
            for &attribute in attributes {
                let (location, size, kind, bytes, fallback): (_, _, _, &[u8], _) = match attribute {
                    Attribute::Positions(values) => {
                        geometry.count = values.len() as u32;
                        (0, 3, glow::FLOAT, bytemuck::cast_slice(values), 0.0)
                    }
                    Attribute::Normals(values) => (1, 3, glow::FLOAT, bytemuck::cast_slice(values), 0.0),
                    Attribute::SmallNormals(values) => (1, 4, glow::BYTE, bytemuck::cast_slice(values), 0.0),
                    Attribute::Uvs(values) => (2, 2, glow::FLOAT, bytemuck::cast_slice(values), 0.0),
                    Attribute::Colours(values) => (3, 4, glow::FLOAT, bytemuck::cast_slice(values), 1.0),
                    Attribute::Extra(second, values) => {
                        (8 + u32::from(second), 4, glow::FLOAT, bytemuck::cast_slice(values), 0.0)
                    }
                };
                if bytes.is_empty() {
                    geometry.constants.push((location, fallback));
                    continue;
                }
                geometry.buffers.push(Buffer::new(gl, glow::ARRAY_BUFFER, bytes)?);
                gl.context.enable_vertex_attrib_array(location);
                gl.context.vertex_attrib_pointer_f32(location, size, kind, kind != glow::FLOAT, 0, 0);
            }
            let (index, bytes): (_, &[u8]) = match indices {
                Indices::None => return Ok(geometry),
                Indices::Short(values) => ((glow::UNSIGNED_SHORT, 2), bytemuck::cast_slice(values)),
                Indices::Long(values) => ((glow::UNSIGNED_INT, 4), bytemuck::cast_slice(values)),
            };
            geometry.buffers.push(Buffer::new(gl, glow::ELEMENT_ARRAY_BUFFER, bytes)?);
            (geometry.index, geometry.count) = (index, bytes.len() as u32 / index.1);
            Ok(geometry)
        }
    }

    /// One triangle that covers the picture, with its positions in clip space.
    pub fn screen(gl: &Gl) -> Result<Self, RenderError> {
        let corners = [[-1.0, -1.0, 0.0], [3.0, -1.0, 0.0], [-1.0, 3.0, 0.0]];
        Self::new(gl, &[Attribute::Positions(&corners)], Indices::Short(&[0, 1, 2]))
    }

    pub fn triangles(&self) -> u32 {
        self.count / 3
    }

    /// Draws these of its triangles.
    pub fn draw(&self, triangles: Range<u32>) {
        self.bind();
        let (count, offset) = (triangles.len() as i32 * 3, (triangles.start * 3 * self.index.1) as i32);
        // SAFETY: see the parent module. The offset is into the bound index buffer.
        unsafe { self.gl.context.draw_elements(glow::TRIANGLES, count, self.index.0, offset) }
    }

    /// Draws all of its triangles for each of these instances.
    pub fn draw_instances(&self, instances: &Instances, range: Range<u32>) {
        self.draw_each(glow::TRIANGLES, instances, range);
    }

    /// Draws a line for each pair of indices, for each of these instances.
    pub fn draw_line_instances(&self, instances: &Instances, range: Range<u32>) {
        self.draw_each(glow::LINES, instances, range);
    }

    fn draw_each(&self, primitive: u32, instances: &Instances, range: Range<u32>) {
        self.bind();
        let context = &self.gl.context;
        let stride = size_of::<Instance>() as i32;
        // SAFETY: see the parent module. The offsets are into the buffers just bound.
        unsafe {
            context.bind_buffer(glow::ARRAY_BUFFER, Some(instances.0.name));
            for row in 0..4 {
                let (location, offset) = (INSTANCE_LOCATION + row, range.start as i32 * stride + row as i32 * 16);
                context.enable_vertex_attrib_array(location);
                context.vertex_attrib_pointer_f32(location, 4, glow::FLOAT, false, stride, offset);
                context.vertex_attrib_divisor(location, 1);
            }
            context.draw_elements_instanced(primitive, self.count as i32, self.index.0, 0, range.len() as i32);
        }
    }

    /// Draws a line for each pair of vertices.
    pub fn draw_lines(&self) {
        self.bind();
        // SAFETY: see the parent module.
        unsafe { self.gl.context.draw_arrays(glow::LINES, 0, self.count as i32) }
    }

    fn bind(&self) {
        // SAFETY: see the parent module.
        unsafe {
            self.gl.context.bind_vertex_array(Some(self.name));
            for &(location, value) in &self.constants {
                self.gl.context.vertex_attrib_4_f32(location, value, value, value, value);
            }
        }
    }
}

impl Drop for Geometry {
    fn drop(&mut self) {
        // SAFETY: see the parent module.
        unsafe { self.gl.context.delete_vertex_array(self.name) }
    }
}
