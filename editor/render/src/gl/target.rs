//! Offscreen pictures to draw into.

use three_d::context::{self as glow, HasContext, PixelPackData};
use three_d::core::{Viewport, WriteMask};

use super::{Format, Gl, Texture, driver};
use crate::RenderError;

struct Framebuffer {
    gl: Gl,
    name: glow::Framebuffer,
    size: [u32; 2],
}

impl Framebuffer {
    /// Leaves it bound.
    fn new(gl: &Gl, size: [u32; 2]) -> Result<Self, RenderError> {
        // SAFETY: see the parent module.
        let name = unsafe { gl.context.create_framebuffer() }.map_err(driver)?;
        let framebuffer = Self { gl: gl.clone(), name, size };
        framebuffer.bind();
        Ok(framebuffer)
    }

    fn bind(&self) {
        // SAFETY: see the parent module.
        unsafe { self.gl.context.bind_framebuffer(glow::FRAMEBUFFER, Some(self.name)) };
        self.gl.context.set_viewport(Viewport::new_at_origo(self.size[0], self.size[1]));
    }

    fn check(&self) -> Result<(), RenderError> {
        self.gl.check()?;
        // SAFETY: see the parent module.
        match unsafe { self.gl.context.check_framebuffer_status(glow::FRAMEBUFFER) } {
            glow::FRAMEBUFFER_COMPLETE => Ok(()),
            code => Err(driver(format!("it cannot draw {}×{} pixels ({code:#06x})", self.size[0], self.size[1]))),
        }
    }

    fn start(&self, [red, green, blue, alpha]: [f32; 4]) {
        self.bind();
        self.gl.context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
        // SAFETY: see the parent module.
        unsafe {
            self.gl.context.clear_color(red, green, blue, alpha);
            self.gl.context.clear_depth_f64(1.0);
            self.gl.context.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        // SAFETY: see the parent module.
        unsafe { self.gl.context.delete_framebuffer(self.name) }
    }
}

/// Textures of one size that are drawn into together.
pub struct Target<const N: usize> {
    framebuffer: Framebuffer,
    pub textures: [Texture; N],
}

impl<const N: usize> Target<N> {
    /// Attaches a texture of each format: at most one of colour and one of depth. It is one black pixel.
    pub fn new(gl: &Gl, formats: [Format; N]) -> Result<Self, RenderError> {
        let framebuffer = Framebuffer::new(gl, [0, 0])?;
        let textures: Vec<Texture> =
            formats.iter().map(|&format| Texture::new(gl, format)).collect::<Result<_, _>>()?;
        // SAFETY: see the parent module.
        unsafe {
            for (texture, format) in textures.iter().zip(formats) {
                let point = if format == Format::Colour { glow::COLOR_ATTACHMENT0 } else { glow::DEPTH_ATTACHMENT };
                gl.context.framebuffer_texture_2d(glow::FRAMEBUFFER, point, glow::TEXTURE_2D, Some(texture.name()), 0);
            }
            if !formats.contains(&Format::Colour) {
                gl.context.draw_buffer(glow::NONE);
                gl.context.read_buffer(glow::NONE);
            }
        }
        let Ok(textures) = textures.try_into() else { unreachable!("there is a texture for each format") };
        let mut target = Self { framebuffer, textures };
        target.resize([1, 1])?;
        target.start([0.0, 0.0, 0.0, 1.0]);
        Ok(target)
    }

    pub fn size(&self) -> [u32; 2] {
        self.framebuffer.size
    }

    /// If this fails, its size is zero.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), RenderError> {
        if size != self.size() {
            self.framebuffer.size = [0, 0];
            self.textures.iter().try_for_each(|texture| texture.fill(size, None))?;
            self.framebuffer.size = size;
            self.framebuffer.bind();
            self.framebuffer.check().inspect_err(|_| self.framebuffer.size = [0, 0])?;
        }
        Ok(())
    }

    /// Sends drawing here.
    pub fn bind(&self) {
        self.framebuffer.bind();
    }

    /// Sends drawing here, and clears it to `colour` and the far plane.
    pub fn start(&self, colour: [f32; 4]) {
        self.framebuffer.start(colour);
    }

    /// Its colours as RGBA, bottom row first.
    pub fn read(&self) -> Vec<u8> {
        let [width, height] = self.size();
        let mut pixels = vec![0; width as usize * height as usize * 4];
        let (context, into) = (&self.framebuffer.gl.context, PixelPackData::Slice(Some(&mut pixels)));
        // SAFETY: see the parent module. `pixels` holds exactly the rows that are read, which need no padding.
        unsafe {
            context.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer.name));
            context.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, into);
            context.bind_framebuffer(glow::READ_FRAMEBUFFER, None);
        }
        pixels
    }
}

/// Colour and depth with several samples in each pixel.
pub struct Multisampled {
    framebuffer: Framebuffer,
    buffers: Vec<glow::Renderbuffer>,
}

impl Multisampled {
    pub fn new(gl: &Gl, size: [u32; 2]) -> Result<Self, RenderError> {
        let mut target = Self { framebuffer: Framebuffer::new(gl, size)?, buffers: Vec::new() };
        let [width, height] = size.map(|side| side as i32);
        for (point, format) in
            [(glow::COLOR_ATTACHMENT0, glow::RGBA8), (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24)]
        {
            // SAFETY: see the parent module.
            unsafe {
                let name = gl.context.create_renderbuffer().map_err(driver)?;
                target.buffers.push(name);
                gl.context.bind_renderbuffer(glow::RENDERBUFFER, Some(name));
                gl.context.renderbuffer_storage_multisample(glow::RENDERBUFFER, gl.samples, format, width, height);
                gl.context.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, glow::RENDERBUFFER, Some(name));
                gl.context.bind_renderbuffer(glow::RENDERBUFFER, None);
            }
        }
        target.framebuffer.check().map(|()| target)
    }

    pub fn size(&self) -> [u32; 2] {
        self.framebuffer.size
    }

    /// As [`Target::start`].
    pub fn start(&self, colour: [f32; 4]) {
        self.framebuffer.start(colour);
    }

    /// Averages its samples into a target of the same size, and sends drawing there.
    pub fn resolve(&self, into: &Target<2>, depth: bool) {
        let [width, height] = self.size().map(|side| side as i32);
        let context = &self.framebuffer.gl.context;
        let buffers = glow::COLOR_BUFFER_BIT | if depth { glow::DEPTH_BUFFER_BIT } else { 0 };
        into.bind();
        context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
        // SAFETY: see the parent module.
        unsafe {
            context.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer.name));
            context.blit_framebuffer(0, 0, width, height, 0, 0, width, height, buffers, glow::NEAREST);
        }
        into.bind();
    }
}

impl Drop for Multisampled {
    fn drop(&mut self) {
        for &name in &self.buffers {
            // SAFETY: see the parent module.
            unsafe { self.framebuffer.gl.context.delete_renderbuffer(name) }
        }
    }
}
