//! The handles of the selected object's points: drag one, drag the middle of a segment, or double-click to remove.

use std::cell::Cell;
use std::rc::Rc;

use maquette_drafting::overlay::{self, ADDING, metres};
use maquette_drafting::{Snap, Trial, along_line, facing_axis, meet_plane, tidy};
use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use crate::figure;
use crate::points::Edit;

/// Points that the pointer must move before a press is a drag.
const SLOP: f64 = 3.0;

/// Keeps the object that was selected last, if it has points.
pub fn follow_selection(plugin: &mut Plugin) -> Rc<Cell<Option<Id>>> {
    let last = Rc::new(Cell::new(None));
    let heard = last.clone();
    plugin.on_changes(move |editor, changes| {
        if changes.selection() {
            heard.set(
                editor.selection().last().copied().filter(|&id| editor.object(id).supports(abilities::MOVE_POINTS)),
            );
        }
    });
    last
}

pub fn world_points(object: Object<'_>) -> Vec<DVec3> {
    let world_from_object = object.pose(Space::World).to_affine();
    figure::points(object).into_iter().map(|point| world_from_object.transform_point3(point)).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub struct Handle {
    pub object: Id,
    pub index: usize,
    /// Whether it is the middle of the segment that ends at `index`, and so a point that is not there yet.
    pub is_new: bool,
    place: DVec3,
}

struct Drag {
    viewport: u64,
    handle: Handle,
    /// Where the press was on screen, until the pointer has left there.
    pressed_at: Option<DVec2>,
    place: DVec3,
    trial: Trial<DVec3>,
}

/// What the pointer had to do with the handles on one frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Touch {
    Nothing,
    Hovered(Handle),
    Busy,
    /// A point was pressed and let go with no move.
    Clicked(Handle),
}

pub struct Handles {
    selected: Rc<Cell<Option<Id>>>,
    drag: Option<Drag>,
}

impl Handles {
    pub fn new(selected: &Rc<Cell<Option<Id>>>) -> Self {
        Self { selected: selected.clone(), drag: None }
    }

    pub fn update(&mut self, viewport: Viewport<'_>) -> Result<Touch> {
        let (editor, mut touch) = (viewport.editor(), Touch::Nothing);
        if let Some(drag) = self.drag.take_if(|drag| drag.viewport == viewport.id()) {
            touch = self.carry_on(viewport, drag)?;
        }
        let is_editable = |object: &Object<'_>| {
            object.supports(abilities::MOVE_POINTS) && object.info().is_some_and(|info| !info.locked && !info.hidden)
        };
        let Some(object) = self.selected.get().map(|id| editor.object(id)).filter(is_editable) else {
            return Ok(touch);
        };
        let pointer = viewport
            .pointer()
            .filter(|pointer| touch == Touch::Nothing && !pointer.alt && (pointer.pressed || !pointer.down));
        let Some((handle, pointer)) = show(viewport, object, pointer).zip(pointer) else { return Ok(touch) };
        if pointer.pressed && pointer.double && !handle.is_new && object.supports(abilities::ADD_POINTS) {
            editor.transact("Remove point", || Edit::Remove(handle.index).apply(object))?;
        } else if pointer.pressed {
            let trial = Trial::begin(editor, if handle.is_new { "Insert point" } else { "Move point" })?;
            self.drag = Some(Drag {
                viewport: viewport.id(),
                handle,
                pressed_at: Some(pointer.position),
                place: handle.place,
                trial,
            });
        }
        Ok(Touch::Hovered(handle))
    }

    fn carry_on(&mut self, viewport: Viewport<'_>, mut drag: Drag) -> Result<Touch> {
        let (editor, Handle { object, index, is_new, .. }) = (viewport.editor(), drag.handle);
        let Some(pointer) = viewport.pointer() else { return drag.trial.commit(editor).map(|()| Touch::Busy) };
        drag.pressed_at.take_if(|at| at.distance(pointer.position) > SLOP);
        if drag.pressed_at.is_none() {
            drag.place = follow(viewport, pointer, editor.object(object), drag.place).unwrap_or(drag.place);
            let [x, y, z] = drag.place.to_array().map(metres);
            overlay::hint(viewport, pointer.position, &format!("{x}, {y}, {z}"));
        }
        let edit = |&place: &DVec3| match is_new {
            true => Edit::Insert(index, place).apply(editor.object(object)),
            false if place == drag.handle.place => Ok(()),
            false => Edit::Move(index, place).apply(editor.object(object)),
        };
        match drag.trial.attempt(editor, drag.place, edit)? {
            Some(trial) if pointer.down => self.drag = Some(Drag { trial, ..drag }),
            Some(trial) if drag.pressed_at.is_some() && !is_new => {
                return trial.commit(editor).map(|()| Touch::Clicked(drag.handle));
            }
            Some(trial) => trial.commit(editor)?,
            None => {}
        }
        Ok(Touch::Busy)
    }
}

/// Draws an object's handles, and gives the one that the pointer is on.
fn show(viewport: Viewport<'_>, object: Object<'_>, pointer: Option<Pointer>) -> Option<Handle> {
    let points = world_points(object);
    let handle = |index, is_new, place| Handle { object: object.id(), index, is_new, place };
    let mut handles: Vec<Handle> =
        points.iter().enumerate().map(|(index, &place)| handle(index, false, place)).collect();
    if object.supports(abilities::ADD_POINTS) {
        let is_roomy = |ends: &[DVec3; 2]| {
            viewport
                .project(ends[0])
                .zip(viewport.project(ends[1]))
                .is_none_or(|(from, to)| from.distance(to) > 4.0 * overlay::REACH)
        };
        let roomy = figure::segments(&points, figure::is_closed(object)).enumerate().filter(|(_, ends)| is_roomy(ends));
        handles.extend(roomy.map(|(index, [from, to])| handle(index + 1, true, from.midpoint(to))));
    }
    let reached =
        handles.iter().filter_map(|one| Some((overlay::reach(viewport, one.place, pointer?.position)?, *one)));
    let hovered = reached.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle);
    for one in handles {
        let radius = if one.is_new { 2.5 } else { 4.0 } + if Some(one) == hovered { 1.5 } else { 0.0 };
        overlay::dot(viewport, one.place, radius, if one.is_new { ADDING } else { Colour::WHITE });
    }
    hovered
}

/// Where a point goes: in a flat object's own plane, or else level, across an orthographic view, or up with Shift.
fn follow(viewport: Viewport<'_>, pointer: Pointer, object: Object<'_>, place: DVec3) -> Option<DVec3> {
    let (snap, pose, is_flat) = (
        Snap::read(viewport.editor(), pointer.ctrl),
        object.pose(Space::World),
        object.supports(abilities::FLAT_POINTS),
    );
    if pointer.shift && !is_flat {
        return Some(place.with_y(snap.length(place.y + along_line(pointer, place, DVec3::Y)?)));
    }
    let normal = if is_flat { pose.rotation * DVec3::Y } else { facing_axis(viewport).unwrap_or(DVec3::Y) };
    let snapped = snap.point(meet_plane(pointer, place, normal)?);
    Some((snapped - normal * (snapped - place).dot(normal)).map(tidy))
}
