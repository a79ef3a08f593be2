//! Runs the gizmos and tools on a viewport, and decides which has the pointer.

#![allow(unsafe_code)]

use std::cell::RefCell;

use maquette_abi::*;
use maquette_model::Colour;
use maquette_model::glam::{DVec2, DVec3};
use maquette_stage::View;

use crate::Host;
use crate::call::Call;

/// The pointer over a viewport, or captured by it.
#[derive(Clone, Copy, Debug, Default)]
pub struct PointerInput {
    /// In points from the top left corner.
    pub position: DVec2,
    /// Whether the left button is down.
    pub down: bool,
    /// Whether it went down on this frame.
    pub pressed: bool,
    /// Cmd on a Mac.
    pub ctrl: bool,
    /// Whether Shift is down.
    pub shift: bool,
    /// Whether Alt is down.
    pub alt: bool,
}

/// One viewport on one frame.
#[derive(Clone, Copy, Debug)]
pub struct ToolInput {
    /// Tells viewports apart.
    pub viewport: u64,
    /// Its camera.
    pub view: View,
    /// In points.
    pub size: DVec2,
    /// How many pixels a point covers, each way.
    pub pixels_per_point: f64,
    /// The pointer, if tools may have it.
    pub pointer: Option<PointerInput>,
}

/// Something that a tool drew on top of a viewport.
#[derive(Clone)]
pub enum Overlay {
    /// Vertices, and three indices into them for each triangle.
    Triangles(Vec<MqOverlayVertex>, Vec<u32>),
    /// Two points in the world, a colour, and a width in points.
    Line([DVec3; 2], Colour, f64),
    /// Text, with its top left corner at a place in points.
    Label(DVec2, String),
}

/// What the tools did on one frame.
#[derive(Default)]
pub struct ToolOutput {
    /// What to draw, from back to front.
    pub overlays: Vec<Overlay>,
    /// Whether a tool has the pointer, so that a click is not for selecting.
    pub claimed: bool,
}

impl Host {
    /// Gives each tool its turn, from the last to be loaded. The first to claim the pointer has it, and keeps it while the button is down.
    pub fn update_tools(&self, input: &ToolInput) -> ToolOutput {
        let tools = self.registry.borrow().tools.clone();
        let captor = self.captor.borrow().clone();
        let overlays: RefCell<Vec<Overlay>> = RefCell::default();
        let mut claimed = captor.is_some();
        for tool in tools.iter().rev().filter(|tool| tool.plugin.is_running()) {
            let Some(update) = tool.abi.update else { continue };
            let has_captured =
                captor.as_ref().is_some_and(|(viewport, id)| *viewport == input.viewport && *id == tool.id);
            let pointer = input.pointer.filter(|_| has_captured || !claimed);
            let (view, call) = (abi_view(input, pointer), Call::editing(self, &tool.plugin));
            // SAFETY: the function is the plugin's, and the view outlasts the call.
            let claim = call.within(&overlays).invoke(|ctx| unsafe { update(tool.abi.user, ctx, &view) });
            if let (Some(true), Some(pointer)) = (self.console.report(claim), pointer) {
                claimed = true;
                if pointer.pressed {
                    self.captor.replace(Some((input.viewport, tool.id.clone())));
                }
            }
        }
        if captor.is_some_and(|(viewport, _)| viewport == input.viewport) && !input.pointer.is_some_and(|one| one.down)
        {
            self.captor.take();
        }
        ToolOutput { overlays: overlays.into_inner(), claimed }
    }

    /// Whether a tool has captured the pointer, and so must be given it even outside the viewport.
    pub fn has_captured_pointer(&self) -> bool {
        self.captor.borrow().is_some()
    }
}

fn abi_view(input: &ToolInput, pointer: Option<PointerInput>) -> MqView {
    let PointerInput { position, down, pressed, ctrl, shift, alt } = pointer.unwrap_or_default();
    let flags = [
        (pointer.is_some(), MQ_POINTER_HERE),
        (down, MQ_POINTER_DOWN),
        (pressed, MQ_POINTER_PRESSED),
        (ctrl, MQ_POINTER_CTRL),
        (shift, MQ_POINTER_SHIFT),
        (alt, MQ_POINTER_ALT),
    ];
    let ray = input.view.ray(position, input.size);
    MqView {
        size: size_of::<MqView>() as u32,
        flags: flags.into_iter().filter(|(on, _)| *on).map(|(_, flag)| flag).sum(),
        viewport: input.viewport,
        view_from_world: input.view.view_from_world().to_cols_array(),
        clip_from_view: input.view.clip_from_view(input.size.x / input.size.y).to_cols_array(),
        extent: input.size.into(),
        pixels_per_point: input.pixels_per_point,
        pointer: position.into(),
        ray_origin: ray.origin.into(),
        ray_direction: ray.direction.into(),
    }
}
