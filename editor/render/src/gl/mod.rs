//! The GL calls that drawing needs, made safe, over three-d's context.
//!
//! three-d's own buffers and programs rebind everything at each call and cannot draw part of an instance buffer.
//!
//! Every block here relies on the contract of `Renderer::new`, that the context is current on this thread, and on
//! the rule that each GL name is owned by one value, which deletes it.
#![allow(unsafe_code)]

mod geometry;
mod program;
mod target;
mod texture;

use std::sync::Arc;

use three_d::context::{self as glow, HasContext};
use three_d::core::{
    Blend, BlendEquationType, BlendMultiplierType, Cull, DepthTest, RenderStates, ScissorBox, WriteMask,
};

pub use geometry::{Attribute, Geometry, Indices, Instance, Instances};
pub use program::Program;
pub use target::{Multisampled, Target};
pub use texture::{Format, Texture};

use crate::RenderError;

/// The texture units that any shader here uses.
const UNITS: u32 = 16;

/// Lays a colour over the picture, whose alpha stays as it is.
pub const OVER: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::SrcAlpha,
    source_alpha_multiplier: BlendMultiplierType::Zero,
    destination_rgb_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
    destination_alpha_multiplier: BlendMultiplierType::One,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

/// Lays a colour that has been multiplied by its alpha over another.
pub const PREMULTIPLIED: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::One,
    source_alpha_multiplier: BlendMultiplierType::One,
    destination_rgb_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
    destination_alpha_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

/// For what lies over the solid scene and hides nothing.
pub const OVERLAY: RenderStates =
    RenderStates { write_mask: WriteMask::COLOR, depth_test: DepthTest::LessOrEqual, blend: OVER, cull: Cull::None };

/// A GL context, and what it can do.
#[derive(Clone)]
pub struct Gl {
    context: three_d::core::Context,
    /// Whether the CPU does the drawing.
    pub software: bool,
    /// The longest side of a texture or a picture.
    pub longest: u32,
    samples: i32,
    anisotropy: Option<f32>,
}

impl Gl {
    pub fn new(context: Arc<glow::Context>) -> Result<Self, RenderError> {
        let version = context.version();
        if version.is_embedded || (version.major, version.minor) < (3, 3) {
            let family = if version.is_embedded { "OpenGL ES" } else { "OpenGL" };
            return Err(RenderError::Version(format!("{family} {}.{}", version.major, version.minor)));
        }
        let context = three_d::core::Context::from_gl_context(context).map_err(driver)?;
        // SAFETY: see the module. Each query is core in 3.3 or guarded by its extension.
        unsafe {
            let name = context.get_parameter_string(glow::RENDERER).to_lowercase();
            let rasterisers = ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"];
            let software = rasterisers.iter().any(|rasteriser| name.contains(rasteriser));
            let limit = |name| context.get_parameter_i32(name);
            let longest = limit(glow::MAX_TEXTURE_SIZE).min(limit(glow::MAX_RENDERBUFFER_SIZE)) as u32;
            let samples = limit(glow::MAX_SAMPLES).min(4);
            let anisotropy = (!software
                && context.supported_extensions().contains("GL_EXT_texture_filter_anisotropic"))
            .then(|| context.get_parameter_f32(glow::MAX_TEXTURE_MAX_ANISOTROPY).min(8.0));
            Ok(Self { context, software, longest, samples, anisotropy })
        }
    }

    /// Undoes what another user of the context may have left set, its unread errors included.
    pub fn begin(&self) {
        // SAFETY: see the module.
        unsafe {
            self.context.get_error();
            self.context.disable(glow::SCISSOR_TEST);
            self.context.disable(glow::FRAMEBUFFER_SRGB);
        }
    }

    /// Leaves the state as a new context has it, and reports any error since [`Self::begin`].
    pub fn end(&self) -> Result<(), RenderError> {
        self.states(RenderStates::default());
        self.mirror(false);
        self.depth_offset(0.0, 0.0);
        self.clamp_depth(false);
        self.scissor(None);
        // SAFETY: see the module.
        unsafe {
            self.context.disable(glow::DEPTH_TEST);
            for unit in (0..UNITS).rev() {
                self.context.active_texture(glow::TEXTURE0 + unit);
                self.context.bind_texture(glow::TEXTURE_2D, None);
            }
            self.context.use_program(None);
            self.context.bind_vertex_array(None);
            self.context.bind_buffer(glow::ARRAY_BUFFER, None);
            self.context.bind_framebuffer(glow::FRAMEBUFFER, None);
        }
        self.check()
    }

    /// Reports the first error since the last check.
    pub fn check(&self) -> Result<(), RenderError> {
        // SAFETY: see the module.
        match unsafe { self.context.get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => Err(RenderError::OutOfMemory),
            code => Err(RenderError::Driver(format!("GL error {code:#06x}"))),
        }
    }

    pub fn states(&self, states: RenderStates) {
        self.context.set_render_states(states);
    }

    pub fn cull(&self, cull: Cull) {
        self.context.set_cull(cull);
    }

    pub fn scissor(&self, area: Option<ScissorBox>) {
        self.context.set_scissor(area.unwrap_or(ScissorBox::new_at_origo(0, 0)));
    }

    /// Says whether clockwise triangles are the front ones.
    pub fn mirror(&self, mirrored: bool) {
        // SAFETY: see the module.
        unsafe { self.context.front_face(if mirrored { glow::CW } else { glow::CCW }) }
    }

    /// Pushes triangles away by their depth's change over `pixels`, plus `steps` of the depth buffer.
    pub fn depth_offset(&self, pixels: f32, steps: f32) {
        self.switch(glow::POLYGON_OFFSET_FILL, pixels != 0.0 || steps != 0.0);
        // SAFETY: see the module.
        unsafe { self.context.polygon_offset(pixels, steps) }
    }

    /// Says whether to draw what is nearer than the near plane or farther than the far one.
    pub fn clamp_depth(&self, on: bool) {
        self.switch(glow::DEPTH_CLAMP, on);
    }

    /// Starts the work so far without waiting for it.
    pub fn flush(&self) {
        // SAFETY: see the module.
        unsafe { self.context.flush() }
    }

    /// Waits for the work so far.
    pub fn finish(&self) {
        // SAFETY: see the module.
        unsafe { self.context.finish() }
    }

    fn switch(&self, feature: u32, on: bool) {
        // SAFETY: see the module.
        unsafe { if on { self.context.enable(feature) } else { self.context.disable(feature) } }
    }
}

fn driver(error: impl ToString) -> RenderError {
    RenderError::Driver(error.to_string())
}
