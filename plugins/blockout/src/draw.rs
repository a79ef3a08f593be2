//! The tool that draws a shape: drag its footprint, then move to its height and click.

use std::cell::Cell;
use std::f64::consts::FRAC_PI_2;
use std::rc::Rc;

use maquette_drafting::overlay::{self, ADDING, REMOVING};
use maquette_drafting::{Census, Options, Snap, Trial, WorkPlane, along_line, facing_axis, take_up};
use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use crate::face::Face;
use crate::form::{Figure, LEAST, MOST};
use crate::shape::{self, Plan};

const TOOL: &str = "blockout.draw";
/// Metres. A kit's floor that is no further than this from a grid line counts as being on it.
const FLOOR_THICKNESS: f64 = 0.11;
const STEP: &str = "Draw shape";

pub fn options() -> Options {
    Options::new([
        Property::choice("shape", &Figure::ALL.map(Figure::name)),
        Property::number("height", 3.0)
            .range(LEAST..=MOST)
            .unit("m")
            .help("For a view along an axis, or a click with no move. It follows the last solid that was drawn"),
        Property::number("depth", 0.5).range(LEAST..=MOST).unit("m").help("The same, for a shape drawn on a wall"),
        Property::bool("cut", false)
            .help("Draws a cutter, which takes its space out of the shapes that it overlaps (X)"),
    ])
}

pub fn register(plugin: &mut Plugin, shapes: &Census) {
    let (options, turns) = (options(), Rc::new(Cell::new(0)));
    let mut pen = Pen { options: options.clone(), turns: turns.clone(), shapes: shapes.clone(), stroke: None };
    let shown = options.clone();
    plugin
        .tool(TOOL, move |viewport| pen.update(viewport))
        .modal("Draw shapes", "wall", "B")
        .help("Drag a footprint, move to the height, and click. Push into a shape to cut it. C: next shape. R: turn")
        .options(move |ui| {
            Figure::ALL.iter().for_each(|figure| ui.command_icon(&format!("{TOOL}.{}", figure.name())));
            shown.show(ui, &["height", "depth", "cut"]);
            Snap::show(ui)
        });
    for figure in Figure::ALL {
        let (chosen, shown) = (options.clone(), options.clone());
        let choose = move |editor: Editor<'_>, _: &Value| {
            chosen.set("shape", figure.name());
            take_up(editor, TOOL)
        };
        plugin
            .command(&format!("{TOOL}.{}", figure.name()), &format!("Draw {}", figure.name()), choose)
            .menu("Create/Blockout")
            .icon(figure.icon())
            .state(move |editor| {
                let is_held = editor.active_tool().is_some_and(|tool| tool == TOOL);
                CommandState { disabled: false, checked: is_held && shown.get::<Text>("shape") == figure.name() }
            });
    }
    options
        .switch(plugin, TOOL, "cut", "Draw cutters")
        .help("Shapes that you draw cut holes in what they overlap")
        .shortcut("X");
    let next = move |_: Editor<'_>, _: &Value| {
        let figure = Figure::named(&options.get::<Text>("shape"));
        options.set("shape", Figure::ALL[(figure as usize + 1) % Figure::ALL.len()].name());
        Ok(())
    };
    plugin.command("blockout.draw.next", "Draw the next kind of shape", next).for_tool(TOOL).shortcut("C");
    let turn = move |_: Editor<'_>, _: &Value| {
        turns.update(|turns| (turns + 1) % 4);
        Ok(())
    };
    plugin.command("blockout.draw.turn", "Turn the shape being drawn", turn).for_tool(TOOL).shortcut("R");
}

/// A rectangle on a work plane, in the plane's own space.
#[derive(Clone, Copy)]
struct Footprint {
    plane: WorkPlane,
    from: DVec3,
    to: DVec3,
}

impl Footprint {
    /// A line is given one step of width, which makes a wall.
    fn widened(mut self, step: f64) -> Self {
        let drawn = self.to - self.from;
        self.to += self.plane.axes().iter().filter(|axis| axis.dot(drawn) == 0.0).sum::<DVec3>() * step.max(LEAST);
        self
    }

    /// How a figure lies on it: rising the way that the drag went, spanning its length, or pointing out of a wall.
    fn turn(self, figure: Figure, quarters: u8) -> DQuat {
        let drawn = self.to - self.from;
        let is_along_x = self.plane.is_wall() || drawn.x.abs() > drawn.z.abs();
        let own = match figure {
            Figure::Cylinder if self.plane.is_wall() => return DQuat::from_rotation_x(FRAC_PI_2),
            Figure::Ramp | Figure::Stairs if is_along_x => 2.0 + drawn.x.signum(),
            Figure::Ramp | Figure::Stairs => 1.0 + drawn.z.signum(),
            Figure::Arch if !is_along_x => 1.0,
            Figure::Arch => 0.0,
            _ => return self.plane.rotation.inverse() * self.square(),
        };
        DQuat::from_rotation_y((own + f64::from(quarters)) % 4.0 * FRAC_PI_2)
    }

    /// No turn at all, unless the plane is at an angle to the world.
    fn square(self) -> DQuat {
        if self.plane.outward().abs().max_element() > 1.0 - 1e-9 { DQuat::IDENTITY } else { self.plane.rotation }
    }
}

enum Stroke {
    /// In the viewport with this id.
    Footprint(u64, Footprint),
    Height(Box<Rise>),
}

struct Rise {
    footprint: Footprint,
    /// The viewport that the pointer was last in, and how far up the pointer was there when the height was nothing.
    ground: (u64, f64),
    /// `None` until the pointer has left the footprint.
    height: Option<f64>,
    trial: Trial<Plan>,
}

struct Pen {
    options: Options,
    /// Quarter turns that the designer has added to the shape being drawn.
    turns: Rc<Cell<u8>>,
    shapes: Census,
    stroke: Option<Stroke>,
}

impl Pen {
    fn update(&mut self, viewport: Viewport<'_>) -> Result<bool> {
        let pointer =
            viewport.pointer().filter(|pointer| !pointer.alt || matches!(self.stroke, Some(Stroke::Footprint(..))));
        self.stroke = match (self.stroke.take().filter(|_| !viewport.is_fresh()), pointer) {
            (None, Some(pointer)) => self.hover(viewport, pointer),
            (Some(Stroke::Footprint(id, footprint)), Some(pointer)) if id == viewport.id() => {
                self.spread(viewport, pointer, footprint)?
            }
            (Some(Stroke::Footprint(id, _)), None) if id == viewport.id() => None,
            (Some(Stroke::Height(rise)), pointer) => self.raise(viewport, pointer, *rise)?,
            (stroke, _) => stroke,
        };
        Ok(pointer.is_some())
    }

    fn colour(&self) -> Colour {
        if self.options.get("cut") { REMOVING } else { ADDING }
    }

    fn hover(&self, viewport: Viewport<'_>, pointer: Pointer) -> Option<Stroke> {
        let (plane, snap) = (WorkPlane::under(viewport, pointer), Snap::read(viewport.editor(), pointer.ctrl));
        let plane = sunk_to_grid(viewport.editor(), plane, snap);
        let from = plane.point(pointer, snap)?;
        overlay::grid(viewport, plane, from, snap.grid, self.colour());
        overlay::dot(viewport, plane.world(from), 3.0, self.colour());
        self.turns.set(0);
        pointer.pressed.then_some(Stroke::Footprint(viewport.id(), Footprint { plane, from, to: from }))
    }

    fn spread(&self, viewport: Viewport<'_>, pointer: Pointer, mut drawn: Footprint) -> Result<Option<Stroke>> {
        let (editor, plane) = (viewport.editor(), drawn.plane);
        let snap = Snap::read(editor, pointer.ctrl);
        drawn.to = plane.point(pointer, snap).unwrap_or(drawn.to);
        let footprint = drawn.widened(snap.step());
        if pointer.down {
            let corners = plane.rectangle(footprint.from, footprint.to);
            overlay::fill(viewport, &corners, self.colour());
            overlay::outline(viewport, &corners, self.colour());
            overlay::measure(viewport, corners[0], corners[1]);
            overlay::measure(viewport, corners[1], corners[2]);
            return Ok(Some(Stroke::Footprint(viewport.id(), drawn)));
        }
        if drawn.to == drawn.from {
            return Ok(None);
        }
        match along_line(pointer, plane.world(footprint.to), plane.outward())
            .filter(|_| facing_axis(viewport).is_none())
        {
            Some(ground) => {
                let rise = Rise {
                    footprint,
                    ground: (viewport.id(), ground),
                    height: None,
                    trial: Trial::begin(editor, STEP)?,
                };
                self.raise(viewport, Some(pointer), rise)
            }
            None => {
                editor.transact(STEP, || self.plan(editor, footprint, None).add(editor, &self.shapes)).map(|_| None)
            }
        }
    }

    fn raise(&self, viewport: Viewport<'_>, pointer: Option<Pointer>, mut rise: Rise) -> Result<Option<Stroke>> {
        let (editor, Footprint { plane, to, .. }) = (viewport.editor(), rise.footprint);
        if let Some(pointer) = pointer
            && let Some(along) = along_line(pointer, plane.world(to), plane.outward())
        {
            let snap = Snap::read(editor, pointer.ctrl);
            let raised = along - if rise.ground.0 == viewport.id() { rise.ground.1 } else { 0.0 };
            let is_clear = |height: f64| height.abs() >= LEAST;
            let least = rise.height.map(|_| snap.step().max(LEAST).copysign(raised));
            rise.height = Some(snap.length(raised)).filter(|&height| is_clear(height)).or(least);
        }
        let plan = self.plan(editor, rise.footprint, rise.height);
        show(viewport, &plan);
        let cuts = plan.cuts;
        let attempt = rise.trial.attempt(editor, plan, |plan| plan.add(editor, &self.shapes).map(drop))?;
        match attempt {
            Some(trial) if pointer.is_some_and(|pointer| pointer.pressed) => {
                rise.height
                    .filter(|_| !cuts || plane.is_wall())
                    .inspect(|height| self.options.set(usual(plane), height.abs()));
                trial.commit(editor).map(|()| None)
            }
            attempt => Ok(attempt.map(|trial| Stroke::Height(Box::new(Rise { trial, ..rise })))),
        }
    }

    fn plan(&self, editor: Editor<'_>, footprint: Footprint, height: Option<f64>) -> Plan {
        let (Footprint { plane, from, to }, figure) = (footprint, Figure::named(&self.options.get::<Text>("shape")));
        let surface = plane.surface.filter(|&id| shape::is_editable(editor.object(id)));
        let asked_to_cut = self.options.get::<bool>("cut");
        let usual = self.options.get::<f64>(usual(plane)) * if asked_to_cut && surface.is_some() { -1.0 } else { 1.0 };
        let height = height.unwrap_or(usual);
        let corners = [from, to + plane.normal * height];
        let plan =
            Plan::filling(figure, (plane.origin, plane.rotation), corners, footprint.turn(figure, self.turns.get()));
        Plan { cuts: asked_to_cut || (height < 0.0 && surface.is_some()), surface, ..plan }
    }
}

/// The option that says how far a shape stands out from a plane, until the pointer does.
fn usual(plane: WorkPlane) -> &'static str {
    if plane.is_wall() && plane.surface.is_some() { "depth" } else { "height" }
}

/// Its box, with its three lengths on the edges that meet at the corner nearest the viewer.
fn show(viewport: Viewport<'_>, plan: &Plan) {
    let world = |corner| plan.position + plan.rotation * corner;
    for side in [Face::Bottom, Face::Top, Face::Left, Face::Right] {
        overlay::outline(viewport, &side.corners(plan.size).map(world), if plan.cuts { REMOVING } else { ADDING });
    }
    let back = plan.rotation.inverse() * viewport.view_from_world().row(2).truncate();
    let nearest = DVec3::select(back.cmpgt(DVec3::ZERO), plan.size, DVec3::ZERO);
    for axis in DVec3::AXES {
        overlay::measure(viewport, world(nearest), world(nearest + axis * (plan.size - 2.0 * nearest)));
    }
}

/// A model's floor is thin and uneven, so a shape that stood on its very surface would be off the grid, and float.
fn sunk_to_grid(editor: Editor<'_>, plane: WorkPlane, snap: Snap) -> WorkPlane {
    let is_on_model = plane.normal == DVec3::Y && plane.surface.is_some_and(|id| !shape::is_shape(editor.object(id)));
    let line = snap.length(plane.origin.y);
    let sinks = snap.on && is_on_model && (line - plane.origin.y).abs() <= FLOOR_THICKNESS;
    if sinks { WorkPlane { origin: plane.origin.with_y(line), ..plane } } else { plane }
}
