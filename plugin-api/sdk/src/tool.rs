//! Gizmos and viewport tools.

use std::cell::RefCell;
use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, sized};
use maquette_model::glam::{DAffine3, DMat4, DVec2, DVec3};
use maquette_model::{Colour, Id, Text};

use crate::call::{Context, answer, exclusive, keep, kept, lend, tables};
use crate::canvas::Canvas;
use crate::{Editor, Result, Ui};

/// The pointer, while it is a tool's to use.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct Pointer {
    /// In points from the viewport's top left corner.
    pub position: DVec2,
    /// Where the ray through it starts, in world space.
    pub ray_origin: DVec3,
    /// The ray's direction, of unit length.
    pub ray_direction: DVec3,
    /// Whether the left button is down.
    pub down: bool,
    /// Whether it went down on this frame.
    pub pressed: bool,
    /// Whether the button is the right one instead, for a tool that [takes it](Tool::takes_right_button).
    pub right: bool,
    /// Whether that press is the second of a double click.
    pub double: bool,
    /// Cmd on a Mac.
    pub ctrl: bool,
    /// Whether Shift is down.
    pub shift: bool,
    /// Whether Alt is down.
    pub alt: bool,
}

/// Where a ray met an object.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct Hit {
    /// The object.
    pub object: Id,
    /// In world space.
    pub point: DVec3,
    /// It faces the ray.
    pub normal: DVec3,
    /// The mesh's own texture coordinates there, before any mapping.
    pub uv: DVec2,
    /// How far `point` moves in the world for each unit of U. Zero if the triangle has no usable coordinates.
    pub along_u: DVec3,
    /// The same for V.
    pub along_v: DVec3,
}

impl Hit {
    pub(crate) fn read(hit: &MqHit) -> Option<Self> {
        Some(Self {
            object: Id::new(hit.object.run, hit.object.serial)?,
            point: hit.point.into(),
            normal: hit.normal.into(),
            uv: hit.uv.into(),
            along_u: hit.along_u.into(),
            along_v: hit.along_v.into(),
        })
    }

    pub(crate) fn find(ctx: Context<'_>, pick: impl FnOnce(&mut MqHit) -> MqStatus) -> Option<Self> {
        // SAFETY: it is a struct that starts with its size.
        let mut hit: MqHit = unsafe { maquette_marshal::blank() };
        ctx.or_log(pick(&mut hit));
        Self::read(&hit)
    }
}

/// One viewport on one frame, and a place to draw on top of it.
#[derive(Clone, Copy)]
pub struct Viewport<'a> {
    ctx: Context<'a>,
    table: &'static MqToolTable,
    view: &'a MqViewport,
}

impl<'a> Viewport<'a> {
    /// The editor and its scene.
    pub fn editor(self) -> Editor<'a> {
        Editor(self.ctx)
    }

    /// Tells viewports apart.
    pub fn id(self) -> u64 {
        self.view.id
    }

    /// In points.
    pub fn size(self) -> DVec2 {
        self.view.extent.into()
    }

    /// How many pixels a point covers, each way.
    pub fn pixels_per_point(self) -> f64 {
        self.view.pixels_per_point
    }

    /// The camera's view matrix.
    pub fn view_from_world(self) -> DMat4 {
        DMat4::from_cols_array(&self.view.view_from_world)
    }

    /// The camera's projection, with depth from -1 to 1.
    pub fn clip_from_view(self) -> DMat4 {
        DMat4::from_cols_array(&self.view.clip_from_view)
    }

    /// The pointer, if it is over the viewport and no other tool has it, or this tool has captured it.
    pub fn pointer(self) -> Option<Pointer> {
        let has = |flag: u32| self.view.pointer_flags & flag != 0;
        has(MQ_POINTER_HERE).then(|| Pointer {
            position: self.view.pointer.into(),
            ray_origin: self.view.ray_origin.into(),
            ray_direction: self.view.ray_direction.into(),
            down: has(MQ_POINTER_DOWN),
            pressed: has(MQ_POINTER_PRESSED),
            right: has(MQ_POINTER_RIGHT),
            double: has(MQ_POINTER_DOUBLE),
            ctrl: has(MQ_POINTER_CTRL),
            shift: has(MQ_POINTER_SHIFT),
            alt: has(MQ_POINTER_ALT),
        })
    }

    /// A place for flat drawing on top of the scene, in points.
    pub fn canvas(self) -> Canvas<'a> {
        let (size, &MqViewport { pointer_flags, extent, pointer, .. }) = (size_of::<MqCanvasView>() as u32, self.view);
        Canvas {
            ctx: self.ctx,
            view: MqCanvasView { size, pointer_flags, extent, corner: [0.0; 2], zoom: [1.0; 2], pointer },
        }
    }

    /// Whether the modal tool has just been taken up, and should drop whatever it had half done.
    pub fn is_fresh(self) -> bool {
        self.view.flags & MQ_VIEWPORT_FRESH != 0
    }

    /// Shows a model or prefab in the scene until the next update, without adding an object.
    pub fn ghost(self, asset: &str, world_from_asset: DAffine3, tint: Colour) {
        let matrix = world_from_asset.to_cols_array();
        // SAFETY: the context is valid, and the arrays outlast the call.
        self.ctx.or_log(unsafe { (self.table.ghost)(self.ctx.raw, lend(asset), matrix.as_ptr(), tint.0.as_ptr()) });
    }

    /// Draws triangles. Each vertex is a position in points and a premultiplied sRGB colour.
    pub fn triangles(self, vertices: impl IntoIterator<Item = ([f32; 2], [u8; 4])>, indices: &[u32]) {
        let vertices: Vec<MqScreenVertex> =
            vertices.into_iter().map(|(position, colour)| MqScreenVertex { position, colour }).collect();
        // SAFETY: the context is valid, and the arrays outlast the call.
        self.ctx.or_log(unsafe {
            (self.table.triangles)(self.ctx.raw, vertices.as_ptr(), vertices.len(), indices.as_ptr(), indices.len())
        });
    }

    /// Draws a line between two points in the world. `width` is in points.
    pub fn line(self, from: DVec3, to: DVec3, colour: Colour, width: f64) {
        let (from, to) = (from.to_array(), to.to_array());
        // SAFETY: as above.
        self.ctx
            .or_log(unsafe { (self.table.line)(self.ctx.raw, from.as_ptr(), to.as_ptr(), colour.0.as_ptr(), width) });
    }

    /// Draws a small label with its top left corner at `position`, in points.
    pub fn label(self, position: DVec2, text: &str) {
        // SAFETY: as above.
        self.ctx.or_log(unsafe { (self.table.label)(self.ctx.raw, position.x, position.y, lend(text)) });
    }

    /// Where a point in the world shows, in points, or `None` if it is behind the camera.
    pub fn project(self, point: DVec3) -> Option<DVec2> {
        let clip = self.clip_from_view() * self.view_from_world() * point.extend(1.0);
        (clip.w > 0.0).then(|| (DVec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * self.size())
    }

    /// The first triangle along a ray.
    pub fn pick(self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        let (origin, direction) = (origin.to_array(), direction.to_array());
        // SAFETY: as above.
        Hit::find(self.ctx, |hit| unsafe { (self.table.pick)(self.ctx.raw, origin.as_ptr(), direction.as_ptr(), hit) })
    }

    /// The first triangle of one object along a ray, whatever is in front of it.
    pub fn pick_object(self, object: Id, origin: DVec3, direction: DVec3) -> Option<Hit> {
        let (id, origin, direction) =
            (Some(object).lend(&mut Arena::default()), origin.to_array(), direction.to_array());
        // SAFETY: as above.
        Hit::find(self.ctx, |hit| unsafe {
            (self.table.pick_object)(self.ctx.raw, id, origin.as_ptr(), direction.as_ptr(), hit)
        })
    }
}

type Update = Box<dyn FnMut(Viewport<'_>) -> Result<bool>>;

/// A gizmo or tool being declared.
pub struct Tool {
    id: Text,
    flags: u32,
    label: Text,
    icon: Text,
    shortcut: Text,
    help: Text,
    update: Update,
    options: Option<crate::window::Paint>,
}

impl Tool {
    pub(crate) fn new(id: &str, update: Update) -> Self {
        let [label, icon, shortcut, help] = <[Text; 4]>::default();
        Self { id: id.into(), flags: 0, label, icon, shortcut, help, update, options: None }
    }

    /// Has it run only while it is in hand, when no other tool does. It gets a button above the viewport, and the
    /// command `tool.` followed by its id, which takes it up or puts it down, or does as the bool argument `on` says.
    pub fn modal(&mut self, label: &str, icon: &str, shortcut: &str) -> &mut Self {
        self.flags |= MQ_TOOL_MODAL;
        (self.label, self.icon, self.shortcut) = (label.into(), icon.into(), shortcut.into());
        self
    }

    /// Gives a modal tool the right button too, which then neither moves the camera nor opens a menu.
    pub fn takes_right_button(&mut self) -> &mut Self {
        self.flags |= MQ_TOOL_RIGHT_BUTTON;
        self
    }

    /// How to use it, which is shown while it is in hand.
    pub fn help(&mut self, help: &str) -> &mut Self {
        self.help = help.into();
        self
    }

    /// Draws a row of options above the viewports, whenever the tool runs.
    pub fn options(&mut self, draw: impl FnMut(&mut Ui<'_>) -> Result + 'static) -> &mut Self {
        self.options = Some(Box::new(draw));
        self
    }

    pub(crate) fn submit(self, ctx: Context<'_>) -> Result {
        let abi = MqTool {
            size: size_of::<MqTool>() as u32,
            id: lend(&self.id),
            user: keep(RefCell::new(self.update)),
            update: Some(update),
            flags: self.flags,
            label: lend(&self.label),
            icon: lend(&self.icon),
            shortcut: lend(&self.shortcut),
            help: lend(&self.help),
            options: self.options.map_or(MqCallback { user: std::ptr::null_mut(), call: None }, crate::window::painter),
        };
        // SAFETY: the context is valid, and all that `abi` borrows outlasts the call.
        ctx.done(unsafe { (tables().registry.add_tool)(ctx.raw, &abi) })
    }
}

unsafe extern "C" fn update(user: *mut c_void, ctx: *mut MqContext, view: *const MqViewport) -> MqStatus {
    // SAFETY: `user` is from `submit`, and the editor promises the rest.
    unsafe {
        answer(ctx, |ctx| {
            exclusive(kept::<RefCell<Update>>(user))?(Viewport { ctx, table: ctx.table()?, view: &sized(view)? })
        })
    }
}
