//! The tool that draws paths, polygons and rectangles. Each point is an undo step, so Esc loses nothing.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use maquette_drafting::overlay::{self, ADDING};
use maquette_drafting::{Options, Snap, WorkPlane, take_up};
use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use crate::figure::{self, CLOSED, Figure};
use crate::handles::{Handle, Handles, Touch, world_points};
use crate::points::{self, Edit};

const TOOL: &str = "paths.draw";

pub fn register(plugin: &mut Plugin, selected: &Rc<Cell<Option<Id>>>) {
    let options = points::options();
    let pen = Pen { options: options.clone(), handles: Handles::new(selected), stroke: None, hovered: None };
    let pen = Rc::new(RefCell::new(pen));
    let (held, finished, backed) = (pen.clone(), pen.clone(), pen.clone());
    plugin
        .tool(TOOL, move |viewport| held.borrow_mut().update(viewport))
        .modal("Draw paths", "line-segments", "P")
        .help("Click to add points, the first to close, the last or Enter to finish. Click an end to carry on from it")
        .options(|ui| {
            Figure::ALL.iter().for_each(|figure| ui.command_icon(&format!("{TOOL}.{}", figure.name())));
            Snap::show(ui)
        });
    for figure in Figure::ALL {
        let (pen, shown) = (pen.clone(), options.clone());
        let choose = move |editor: Editor<'_>, _: &Value| {
            pen.borrow().options.set("shape", figure.name());
            pen.borrow_mut().stroke = None;
            take_up(editor, TOOL)
        };
        plugin
            .command(&format!("{TOOL}.{}", figure.name()), &format!("Draw {}", figure.name()), choose)
            .menu("Create/Paths")
            .icon(figure.icon())
            .state(move |editor| {
                let is_held = editor.active_tool().is_some_and(|tool| tool == TOOL);
                CommandState { disabled: false, checked: is_held && shown.get::<Text>("shape") == figure.name() }
            });
    }
    let finish = move |_: Editor<'_>, _: &Value| {
        finished.borrow_mut().stroke = None;
        Ok(())
    };
    plugin.command("paths.draw.finish", "Finish the path", finish).for_tool(TOOL).shortcut("Enter");
    let back = move |editor: Editor<'_>, _: &Value| backed.borrow_mut().remove(editor);
    plugin.command("paths.draw.remove", "Remove point", back).for_tool(TOOL).shortcut("Backspace");
}

enum Stroke {
    /// Too few points to be an object yet, in the world.
    Begun(WorkPlane, Vec<DVec3>),
    /// An object that is gaining points. A flat one keeps to its plane.
    Growing { object: Id, at_start: bool, plane: Option<WorkPlane> },
    /// A rectangle's viewport and plane, and its first corner there.
    Spanning(u64, WorkPlane, DVec3),
}

struct Pen {
    options: Options,
    handles: Handles,
    stroke: Option<Stroke>,
    hovered: Option<Handle>,
}

/// Takes an area's own Y to the plane's normal.
fn lying_on(plane: WorkPlane) -> DQuat {
    plane.rotation * if plane.is_wall() { DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2) } else { DQuat::IDENTITY }
}

impl Pen {
    fn update(&mut self, viewport: Viewport<'_>) -> Result<bool> {
        let editor = viewport.editor();
        let is_gone = |stroke: &mut Stroke| matches!(stroke, Stroke::Growing { object, .. } if editor.object(*object).info().is_none());
        self.stroke.take_if(|stroke| viewport.is_fresh() || is_gone(stroke));
        if self.stroke.is_none() {
            let touch = self.handles.update(viewport)?;
            if viewport.pointer().is_some() {
                self.hovered = if let Touch::Hovered(handle) = touch { Some(handle) } else { None };
            }
            if let Touch::Clicked(Handle { object, index, .. }) = touch {
                let path = editor.object(object);
                let is_end = index == 0 || index + 1 == figure::points(path).len();
                let is_open = path.supports(abilities::ADD_POINTS) && !figure::is_closed(path);
                self.stroke =
                    (is_end && is_open).then_some(Stroke::Growing { object, at_start: index == 0, plane: None });
            }
            if touch != Touch::Nothing {
                return Ok(true);
            }
        }
        let pointer = viewport.pointer().filter(|pointer| !pointer.alt);
        self.stroke = match (self.stroke.take(), pointer) {
            (Some(Stroke::Spanning(id, plane, from)), pointer) if id == viewport.id() => {
                pointer.map(|pointer| span(viewport, pointer, plane, from)).transpose()?.flatten()
            }
            (None, Some(pointer)) => self.begin(viewport, pointer),
            (Some(Stroke::Begun(plane, points)), pointer) => self.go_on(viewport, pointer, plane, points)?,
            (Some(Stroke::Growing { object, at_start, plane }), pointer) => {
                grow(viewport, pointer, editor.object(object), at_start, plane)?.then_some(Stroke::Growing {
                    object,
                    at_start,
                    plane,
                })
            }
            (stroke, _) => stroke,
        };
        Ok(pointer.is_some())
    }

    fn figure(&self) -> Figure {
        Figure::named(&self.options.get::<Text>("shape"))
    }

    fn begin(&self, viewport: Viewport<'_>, pointer: Pointer) -> Option<Stroke> {
        let plane = WorkPlane::under(viewport, pointer);
        let point = aim(viewport, pointer, Some(plane), None).filter(|_| pointer.pressed)?;
        Some(match self.figure() {
            Figure::Rectangle => {
                Stroke::Spanning(viewport.id(), plane, plane.rotation.inverse() * (point - plane.origin))
            }
            _ => Stroke::Begun(plane, vec![point]),
        })
    }

    fn go_on(
        &self,
        viewport: Viewport<'_>,
        pointer: Option<Pointer>,
        plane: WorkPlane,
        mut points: Vec<DVec3>,
    ) -> Result<Option<Stroke>> {
        let (editor, figure) = (viewport.editor(), self.figure());
        let flat = (figure == Figure::Polygon).then_some(plane);
        figure::segments(&points, false).for_each(|[from, to]| viewport.line(from, to, ADDING, 1.5));
        points.iter().for_each(|&point| overlay::dot(viewport, point, 4.0, Colour::WHITE));
        let next = pointer
            .and_then(|pointer| aim(viewport, pointer, flat, points.last().copied()).filter(|_| pointer.pressed));
        points.extend(next.filter(|next| !points.contains(next)));
        if points.len() < 2 + usize::from(flat.is_some()) {
            return Ok(Some(Stroke::Begun(plane, points)));
        }
        let add = || figure.add(editor, flat.map_or(DQuat::IDENTITY, lying_on), &points);
        let object = editor.transact(&format!("Draw {}", figure.name()), add)?;
        Ok(Some(Stroke::Growing { object, at_start: false, plane: flat }))
    }

    /// The newest point of the stroke, or else the one under the pointer.
    fn remove(&mut self, editor: Editor<'_>) -> Result {
        match (&mut self.stroke, self.hovered) {
            (Some(Stroke::Begun(_, points)), _) if points.len() > 1 => drop(points.pop()),
            (Some(Stroke::Growing { object, at_start, .. }), _) => {
                let last = figure::points(editor.object(*object)).len().saturating_sub(1);
                Edit::Remove(if *at_start { 0 } else { last }).apply(editor.object(*object))?;
            }
            (None, Some(Handle { object, index, is_new: false, .. })) => {
                Edit::Remove(index).apply(editor.object(object))?
            }
            _ => self.stroke = None,
        }
        Ok(())
    }
}

/// Shows where the next point would go: on `plane`, or else on whatever is under the pointer.
fn aim(viewport: Viewport<'_>, pointer: Pointer, plane: Option<WorkPlane>, last: Option<DVec3>) -> Option<DVec3> {
    let (plane, snap) =
        (plane.unwrap_or_else(|| WorkPlane::under(viewport, pointer)), Snap::read(viewport.editor(), pointer.ctrl));
    let local = plane.point(pointer, snap)?;
    let point = plane.world(local);
    overlay::grid(viewport, plane, local, snap.grid, ADDING);
    if let Some(last) = last {
        viewport.line(last, point, ADDING, 1.5);
        overlay::measure(viewport, last, point);
    }
    overlay::dot(viewport, point, 3.0, ADDING);
    Some(point)
}

/// Whether the stroke goes on.
fn grow(
    viewport: Viewport<'_>,
    pointer: Option<Pointer>,
    object: Object<'_>,
    at_start: bool,
    plane: Option<WorkPlane>,
) -> Result<bool> {
    let (editor, points) = (viewport.editor(), world_points(object));
    points.iter().for_each(|&point| overlay::dot(viewport, point, 4.0, Colour::WHITE));
    let (Some(pointer), &[first, .., last]) = (pointer, points.as_slice()) else { return Ok(points.len() > 1) };
    let (tip, tail) = if at_start { (first, last) } else { (last, first) };
    let next = aim(viewport, pointer, plane, Some(tip));
    let is_on = |end: DVec3| {
        overlay::reach(viewport, end, pointer.position).is_some() || next.is_some_and(|next| next.distance(end) < 1e-6)
    };
    let closes = points.len() > 2 && is_on(tail);
    if closes || is_on(tip) {
        overlay::hint(viewport, pointer.position, if closes { "Close" } else { "Finish" });
        if pointer.pressed && closes && !figure::is_closed(object) {
            object.set(CLOSED, true)?;
        }
        return Ok(!pointer.pressed);
    }
    if let Some(next) = next.filter(|_| pointer.pressed) {
        editor.transact("Add point", || Edit::Insert(if at_start { 0 } else { points.len() }, next).apply(object))?;
    }
    Ok(true)
}

fn span(viewport: Viewport<'_>, pointer: Pointer, plane: WorkPlane, from: DVec3) -> Result<Option<Stroke>> {
    let editor = viewport.editor();
    let corners = plane.rectangle(from, plane.point(pointer, Snap::read(editor, pointer.ctrl)).unwrap_or(from));
    if pointer.down {
        overlay::fill(viewport, &corners, ADDING);
        overlay::outline(viewport, &corners, ADDING);
        overlay::measure(viewport, corners[0], corners[1]);
        overlay::measure(viewport, corners[1], corners[2]);
        return Ok(Some(Stroke::Spanning(viewport.id(), plane, from)));
    }
    if corners[1].distance(corners[0]).min(corners[1].distance(corners[2])) > 1e-6 {
        editor
            .transact("Draw rectangle", || Figure::Rectangle.add(editor, lying_on(plane), &[corners[0], corners[2]]))?;
    }
    Ok(None)
}
