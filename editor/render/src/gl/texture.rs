//! Textures: materials' maps, tables for shaders, and what is drawn into.

use maquette_model::geometry::Wrap;
use maquette_stage::Map;
use three_d::context::{self as glow, HasContext, PixelUnpackData};

use super::{Gl, driver};
use crate::RenderError;

/// What a texel holds, and so how it is sampled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// RGBA8, filtered.
    Colour,
    /// Depth, read as it is.
    Depth,
    /// Depth, compared and then filtered.
    Shadow,
    /// Four `f32`s.
    Vectors,
    /// One `i32`.
    Integers,
}

pub struct Texture {
    gl: Gl,
    name: glow::Texture,
    format: Format,
}

impl Texture {
    /// A texture with no texels yet.
    pub fn new(gl: &Gl, format: Format) -> Result<Self, RenderError> {
        // SAFETY: see the parent module.
        let name = unsafe { gl.context.create_texture() }.map_err(driver)?;
        let texture = Self { gl: gl.clone(), name, format };
        texture.bind(0);
        let filter = if matches!(format, Format::Colour | Format::Shadow) { glow::LINEAR } else { glow::NEAREST };
        texture.sampling([filter; 2], [Wrap::Clamp; 2]);
        if format == Format::Shadow {
            texture.parameter(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
        }
        Ok(texture)
    }

    /// A material's map, with mipmaps. Shaders decode sRGB, which a software rasteriser samples far more slowly.
    pub fn of_map(gl: &Gl, map: &Map) -> Result<Self, RenderError> {
        let texture = Self::new(gl, Format::Colour)?;
        texture.fill(map.bitmap.size(), Some(map.bitmap.rgba()))?;
        let shrunk = if gl.software { glow::LINEAR_MIPMAP_NEAREST } else { glow::LINEAR_MIPMAP_LINEAR };
        texture.sampling([shrunk, if map.nearest { glow::NEAREST } else { glow::LINEAR }], map.wrap);
        // SAFETY: see the parent module. `anisotropy` is set only where its extension is.
        unsafe {
            gl.context.generate_mipmap(glow::TEXTURE_2D);
            if let Some(anisotropy) = gl.anisotropy.filter(|_| !map.nearest) {
                gl.context.tex_parameter_f32(glow::TEXTURE_2D, glow::TEXTURE_MAX_ANISOTROPY, anisotropy);
            }
        }
        Ok(texture)
    }

    /// Gives it a new size, and these texels or undefined ones. Its name stays.
    pub fn fill(&self, [width, height]: [u32; 2], texels: Option<&[u8]>) -> Result<(), RenderError> {
        let (stored, channels, kind, bytes) = match self.format {
            Format::Colour => (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE, 4),
            Format::Depth | Format::Shadow => (glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT, 4),
            Format::Vectors => (glow::RGBA32F, glow::RGBA, glow::FLOAT, 16),
            Format::Integers => (glow::R32I, glow::RED_INTEGER, glow::INT, 4),
        };
        assert!(texels.is_none_or(|texels| texels.len() == width as usize * height as usize * bytes));
        self.bind(0);
        let (context, texels) = (&self.gl.context, PixelUnpackData::Slice(texels));
        // SAFETY: see the parent module. The assertion shows that GL reads no more than there is.
        unsafe {
            context.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                stored as i32,
                width as i32,
                height as i32,
                0,
                channels,
                kind,
                texels,
            );
        }
        self.gl.check()
    }

    pub fn name(&self) -> glow::Texture {
        self.name
    }

    pub(super) fn bind(&self, unit: u32) {
        // SAFETY: see the parent module.
        unsafe {
            self.gl.context.active_texture(glow::TEXTURE0 + unit);
            self.gl.context.bind_texture(glow::TEXTURE_2D, Some(self.name));
        }
    }

    fn sampling(&self, [shrunk, magnified]: [u32; 2], wrap: [Wrap; 2]) {
        self.parameter(glow::TEXTURE_MIN_FILTER, shrunk);
        self.parameter(glow::TEXTURE_MAG_FILTER, magnified);
        for (axis, wrap) in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T].into_iter().zip(wrap) {
            let mode = match wrap {
                Wrap::Repeat => glow::REPEAT,
                Wrap::Clamp => glow::CLAMP_TO_EDGE,
                Wrap::Mirror => glow::MIRRORED_REPEAT,
            };
            self.parameter(axis, mode);
        }
    }

    fn parameter(&self, name: u32, value: u32) {
        // SAFETY: see the parent module.
        unsafe { self.gl.context.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32) }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: see the parent module.
        unsafe { self.gl.context.delete_texture(self.name) }
    }
}
