//! Runs the gizmos and tools on a viewport, and decides which has the pointer.

pub mod marks;

use std::cell::RefCell;

use maquette_abi::*;
use maquette_model::glam::{DAffine3, DVec2, DVec3};
use maquette_model::{Arguments, Colour, Id, Text, Value};
use maquette_stage::{Part, View};

use crate::call::Call;
use crate::plugins::registry::Hook;
use crate::{Command, CommandState, Host, Window};

/// The pointer over a viewport, or captured by it.
#[derive(Clone, Copy, Debug, Default)]
pub struct PointerInput {
    /// In points from the top left corner.
    pub position: DVec2,
    /// Whether the left button is down.
    pub down: bool,
    /// Whether it went down on this frame.
    pub pressed: bool,
    /// Whether the button is the right one instead, for a tool that takes it.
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
    Triangles(Vec<MqScreenVertex>, Vec<u32>),
    /// Two points in the world, a colour, and a width in points.
    Line([DVec3; 2], Colour, f64),
    /// Text, with its top left corner at a place in points.
    Label(DVec2, String),
    /// Flat drawing, in points.
    Mark(crate::tools::marks::Mark),
}

/// What the tools did on one frame.
#[derive(Default)]
pub struct ToolOutput {
    /// What to draw, from back to front.
    pub overlays: Vec<Overlay>,
    /// Whether a tool has the pointer, so that a click is not for selecting.
    pub claimed: bool,
}

#[derive(Default)]
pub(crate) struct Tools {
    /// The viewport and the tool that have captured the pointer.
    captor: Option<(u64, Text)>,
    /// The modal tool that is in hand.
    active: Option<Text>,
    /// It has not been updated since it was taken up.
    fresh: bool,
    /// What tools have asked for during this update.
    asked: Vec<(DAffine3, Vec<Part>)>,
    /// How many ghosts each viewport has on the stage.
    ghosts: foldhash::HashMap<u64, usize>,
}

/// The command that takes a modal tool up or puts it down.
pub(crate) fn tool_command(id: &Text, label: &str) -> Command {
    let (taken, asked) = (id.clone(), id.clone());
    let run = move |host: &Host, arguments: &Value| {
        let held = host.active_tool().as_ref() == Some(&taken);
        let wanted = Arguments::of(arguments).optional("on")?.unwrap_or(!held);
        if wanted != held {
            host.take_tool(wanted.then(|| taken.clone()));
        }
        Ok(())
    };
    let state =
        move |host: &Host| CommandState { disabled: false, checked: host.active_tool().as_ref() == Some(&asked) };
    let mut command = Command::new(&format!("tool.{id}"), label, run).taking(&["on"]).with_state(state);
    command.toolbar = true;
    command
}

fn ghost_id(viewport: u64, index: usize) -> Id {
    Id::derived(&viewport.to_le_bytes(), !(index as u64))
}

impl Host {
    pub(crate) fn add_tool_commands(&self) {
        let put_down = |host: &Host, _: &Value| {
            host.take_tool(None);
            Ok(())
        };
        let command = Command::new("tool.none", "Put the tool down", put_down).listed("Tools", "none", "cursor", "");
        self.add_command(command.enabled_if(|host| host.active_tool().is_some()));
    }

    /// The id of the modal tool that is in hand. Its command is `tool.` followed by that.
    pub fn active_tool(&self) -> Option<Text> {
        self.tools.borrow().active.clone().filter(|id| self.registry.borrow().tools.iter().any(|tool| tool.id == *id))
    }

    /// Whether the tool in hand is to be given the right button.
    pub fn tool_takes_right_button(&self) -> bool {
        const BOTH: u32 = MQ_TOOL_MODAL | MQ_TOOL_RIGHT_BUTTON;
        self.running_tools().iter().any(|tool| tool.abi.flags & BOTH == BOTH)
    }

    /// Takes a modal tool up, or none. A gesture in progress is cancelled.
    pub fn take_tool(&self, id: Option<Text>) {
        self.edit(|document| document.finish_gesture(false));
        let old = self.tools.replace(Tools { active: id, fresh: true, ..Tools::default() });
        old.ghosts.into_iter().for_each(|(viewport, count)| self.show_ghosts(viewport, count, Vec::new()));
    }

    /// The rows of options of the tools that are running, each to be drawn as a window is.
    pub fn tool_options(&self) -> Vec<Window> {
        let with_options = self.running_tools().into_iter().filter(|tool| tool.abi.options.call.is_some());
        let bar = |Hook { plugin, id, abi }: Hook<MqTool>| Window {
            plugin,
            title: id.clone(),
            id,
            icon: Text::default(),
            place: MQ_PLACE_RIGHT,
            closed: true,
            in_front: false,
            occasions: Vec::new(),
            draw: abi.options,
        };
        with_options.map(bar).collect()
    }

    fn running_tools(&self) -> Vec<Hook<MqTool>> {
        let active = self.active_tool();
        let runs = |tool: &&Hook<MqTool>| match &active {
            Some(id) => tool.id == *id,
            None => tool.abi.flags & MQ_TOOL_MODAL == 0,
        };
        self.registry.borrow().tools.iter().filter(runs).filter(|tool| tool.plugin.is_running()).cloned().collect()
    }

    pub(crate) fn add_ghost(&self, asset: &str, world_from_asset: DAffine3, tint: Colour) {
        let models =
            self.look_of(asset).unwrap_or_default().into_iter().filter(|part| matches!(part, Part::Model { .. }));
        let parts = models.map(|part| crate::staging::tinted(part, tint)).collect();
        self.tools.borrow_mut().asked.push((world_from_asset, parts));
    }

    fn show_ghosts(&self, viewport: u64, shown: usize, ghosts: Vec<(DAffine3, Vec<Part>)>) {
        if shown + ghosts.len() > 0 {
            let mut stage = self.stage.borrow_mut();
            (ghosts.len()..shown).for_each(|index| stage.remove(ghost_id(viewport, index)));
            for (index, (pose, parts)) in ghosts.into_iter().enumerate() {
                stage.set(ghost_id(viewport, index), pose, parts);
            }
            stage.settle();
        }
    }

    /// Gives each tool its turn, from the last to be loaded. The first to claim the pointer has it, and keeps it while
    /// the button is down. Call it before drawing the viewport, which then shows their ghosts.
    #[allow(unsafe_code)]
    pub fn update_tools(&self, input: &ToolInput) -> ToolOutput {
        let (tools, captor) = (self.running_tools(), self.tools.borrow().captor.clone());
        let fresh = std::mem::take(&mut self.tools.borrow_mut().fresh);
        let overlays: RefCell<Vec<Overlay>> = RefCell::default();
        let mut claimed = captor.is_some();
        for tool in tools.iter().rev().filter(|tool| tool.plugin.is_running()) {
            let Some(update) = tool.abi.update else { continue };
            let has_captured =
                captor.as_ref().is_some_and(|(viewport, id)| *viewport == input.viewport && *id == tool.id);
            let pointer = input.pointer.filter(|_| has_captured || !claimed);
            let (view, call) = (abi_view(input, pointer, fresh), Call::editing(self, &tool.plugin));
            // SAFETY: the function is the plugin's, and the view outlasts the call.
            let claim = call.within(&overlays).invoke(|ctx| unsafe { update(tool.abi.user, ctx, &view) });
            if let (Some(true), Some(pointer)) = (self.console.report(claim), pointer) {
                claimed = true;
                if pointer.pressed {
                    self.tools.borrow_mut().captor = Some((input.viewport, tool.id.clone()));
                }
            }
        }
        if captor.is_some_and(|(viewport, _)| viewport == input.viewport) && !input.pointer.is_some_and(|one| one.down)
        {
            self.tools.borrow_mut().captor = None;
        }
        let ghosts = std::mem::take(&mut self.tools.borrow_mut().asked);
        let shown = self.tools.borrow_mut().ghosts.insert(input.viewport, ghosts.len());
        self.show_ghosts(input.viewport, shown.unwrap_or_default(), ghosts);
        ToolOutput { overlays: overlays.into_inner(), claimed }
    }

    /// Takes away the ghosts of a viewport that no longer shows, and cancels a drag that began in it.
    pub fn forget_viewport(&self, viewport: u64) {
        let shown = self.tools.borrow_mut().ghosts.remove(&viewport);
        self.show_ghosts(viewport, shown.unwrap_or_default(), Vec::new());
        if self.tools.borrow().captor.as_ref().is_some_and(|(captor, _)| *captor == viewport) {
            self.take_tool(self.active_tool());
        }
    }

    /// Whether a tool has captured the pointer, and so must be given it even outside the viewport.
    pub fn has_captured_pointer(&self) -> bool {
        self.tools.borrow().captor.is_some()
    }
}

fn abi_view(input: &ToolInput, pointer: Option<PointerInput>, fresh: bool) -> MqViewport {
    let PointerInput { position, down, pressed, right, double, ctrl, shift, alt } = pointer.unwrap_or_default();
    let flags = [
        (pointer.is_some(), MQ_POINTER_HERE),
        (down, MQ_POINTER_DOWN),
        (pressed, MQ_POINTER_PRESSED),
        (right, MQ_POINTER_RIGHT),
        (ctrl, MQ_POINTER_CTRL),
        (shift, MQ_POINTER_SHIFT),
        (alt, MQ_POINTER_ALT),
        (double, MQ_POINTER_DOUBLE),
    ];
    let ray = input.view.ray(position, input.size);
    MqViewport {
        size: size_of::<MqViewport>() as u32,
        flags: u32::from(fresh) * MQ_VIEWPORT_FRESH,
        id: input.viewport,
        view_from_world: input.view.view_from_world().to_cols_array(),
        clip_from_view: input.view.clip_from_view(input.size.x / input.size.y).to_cols_array(),
        extent: input.size.into(),
        pixels_per_point: input.pixels_per_point,
        pointer_flags: flags.into_iter().filter(|(on, _)| *on).map(|(_, flag)| flag).sum(),
        pointer: position.into(),
        ray_origin: ray.origin.into(),
        ray_direction: ray.direction.into(),
    }
}
