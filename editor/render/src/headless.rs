//! A GL context with no window or display, through EGL.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::sync::{Arc, LazyLock};

use khronos_egl as egl;
use maquette_stage::{Stage, View};
use three_d::context::Context;

use crate::{RenderError, Renderer, Style};

/// `EGL_PLATFORM_SURFACELESS_MESA`.
const SURFACELESS: egl::Enum = 0x31dd;

/// Shared by all threads and never terminated, since that would end every thread's context.
struct Display {
    egl: egl::DynamicInstance<egl::EGL1_5>,
    display: egl::Display,
}

// SAFETY: EGL displays may be used from any thread, and from several at once.
unsafe impl Send for Display {}
// SAFETY: as above.
unsafe impl Sync for Display {}

static DISPLAY: LazyLock<Result<Display, RenderError>> = LazyLock::new(|| {
    // SAFETY: the system's EGL library is trusted to be one.
    let egl = unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }.map_err(missing("loading EGL 1.5"))?;
    let open = |display| egl.initialize(display).map(|_| display);
    // SAFETY: both calls take the default display, which is a null pointer.
    let display = unsafe {
        (egl.get_platform_display(SURFACELESS, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]).and_then(open))
            .or_else(|error| egl.get_display(egl::DEFAULT_DISPLAY).ok_or(error).and_then(open))
    };
    Ok(Display { display: display.map_err(missing("opening an EGL display"))?, egl })
});

fn missing<E: std::fmt::Display>(step: &'static str) -> impl Fn(E) -> RenderError {
    move |error| RenderError::NoContext(format!("{step} failed ({error})"))
}

/// A GL context that is current on the thread that made it. Drop its renderers and canvases before it.
pub struct Headless {
    gl: Arc<Context>,
    _context: Owned,
}

/// Destroys an EGL context, on the thread where it is current.
struct Owned(&'static Display, egl::Context, PhantomData<*const ()>);

impl Headless {
    /// Makes a context, and makes it current on this thread.
    pub fn new() -> Result<Self, RenderError> {
        let shared = DISPLAY.as_ref().map_err(Clone::clone)?;
        let (egl, display) = (&shared.egl, shared.display);
        egl.bind_api(egl::OPENGL_API).map_err(missing("asking EGL for OpenGL"))?;
        let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
        let config = (egl.choose_first_config(display, &wanted).and_then(|found| found.ok_or(egl::Error::BadConfig)))
            .map_err(missing("choosing an EGL configuration"))?;
        let version = [
            [egl::CONTEXT_MAJOR_VERSION, 3],
            [egl::CONTEXT_MINOR_VERSION, 3],
            [egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_CORE_PROFILE_BIT],
            [egl::NONE; 2],
        ];
        let context = egl.create_context(display, config, None, &version.as_flattened()[..7]);
        let context = Owned(shared, context.map_err(missing("making an OpenGL 3.3 context"))?, PhantomData);
        egl.make_current(display, None, None, Some(context.1)).map_err(missing("using the OpenGL context"))?;
        let find = |name: &str| egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as *const _);
        // SAFETY: the context is current, and the library that holds its functions is never unloaded.
        let gl = unsafe { Context::from_loader_function(find) };
        Ok(Self { gl: Arc::new(gl), _context: context })
    }

    /// The context, for [`Renderer::new`].
    pub fn gl(&self) -> Arc<Context> {
        self.gl.clone()
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        let Self(Display { egl, display }, context, _) = *self;
        // Either can fail only if the context is lost already, which leaves nothing to do.
        if egl.get_current_context() == Some(context) {
            egl.make_current(*display, None, None, None).ok();
        }
        egl.destroy_context(*display, context).ok();
    }
}

/// Draws one picture with no window, as RGBA with the top row first.
///
/// It works on a thread of its own, so the caller's GL context, if any, stays current.
pub fn render_image(stage: &Stage, view: &View, size: [u32; 2], style: &Style) -> Result<Vec<u8>, RenderError> {
    let draw = || {
        let headless = Headless::new()?;
        let mut renderer = Renderer::new(headless.gl())?;
        let mut canvas = renderer.canvas()?;
        renderer.draw(&mut canvas, stage, view, size, style)?;
        Ok(canvas.pixels())
    };
    std::thread::scope(|scope| scope.spawn(draw).join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
