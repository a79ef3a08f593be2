//! Dragging a side in a viewport: with its own tool, or with Shift on a selected shape.

use std::cell::Cell;
use std::rc::Rc;

use maquette_drafting::overlay::{self, ADDING, REMOVING, metres};
use maquette_drafting::{Census, Options, Snap, Trial, along_line, facing_axis, tidy};
use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use crate::face::Face;
use crate::form::Form;
use crate::spot::Spot;
use crate::{push, shape};

const TOOL: &str = "blockout.push";
const EXTRUDE: &str = "extrude";
/// Points that the pointer must move before a press is a drag.
const SLOP: f64 = 3.0;

pub fn register(plugin: &mut Plugin, shapes: &Census) {
    let options = Options::new([Property::bool(EXTRUDE, false).help("Draws a new box out of the face (X)")]);
    options.switch(plugin, TOOL, EXTRUDE, "Extrude faces").help("A drag draws a new box out of the face").shortcut("X");
    let last = Rc::new(Cell::new(None));
    let heard = last.clone();
    plugin.on_changes(move |editor, changes| {
        if changes.selection() {
            heard.set(editor.selection().last().copied());
        }
    });
    let hand = |options| Hand { options, shapes: shapes.clone(), last: last.clone(), drag: None };
    let (mut modal, mut shifted) = (hand(Some(options.clone())), hand(None));
    plugin.tool("blockout.shift_push", move |viewport| shifted.update(viewport));
    plugin
        .tool(TOOL, move |viewport| modal.update(viewport))
        .modal("Push and pull faces", "arrows-out-line-horizontal", "Shift+B")
        .help("Drag a face, or a dot of the selected shape. Drag the side of a hole to resize it. X: extrude")
        .options(move |ui| {
            options.show(ui, &[EXTRUDE]);
            Snap::show(ui)
        });
}

/// One side of one shape, as it is in the world.
#[derive(Clone, Copy)]
struct Grip {
    shape: Id,
    side: Face,
    size: DVec3,
    world_from_shape: DAffine3,
    /// Where it was taken hold of.
    point: DVec3,
}

impl Grip {
    /// Each side, held at its middle, other than those that the view looks straight at.
    fn all(viewport: Viewport<'_>, shape: Object<'_>) -> impl Iterator<Item = Self> {
        let (size, world_from_shape, facing) =
            (Form::read(shape).size, shape::world_from(shape), facing_axis(viewport));
        let grips = Face::SIDES.map(|side| {
            let point = world_from_shape.transform_point3(side.centre(size));
            Self { shape: shape.id(), side, size, world_from_shape, point }
        });
        grips.into_iter().filter(move |grip| facing.is_none_or(|axis| axis.dot(grip.outward()).abs() < 0.99))
    }

    fn at(viewport: Viewport<'_>, spot: &Spot) -> Option<Self> {
        let grips = Self::all(viewport, viewport.editor().object(spot.owner));
        // Where the face itself cannot be dragged, the nearest side is meant.
        let cost = |grip: &Self| match facing_axis(viewport) {
            Some(_) => (grip.point - spot.point).dot(grip.outward()).abs(),
            None => -grip.outward().dot(spot.outward),
        };
        grips.min_by(|a, b| cost(a).total_cmp(&cost(b))).map(|grip| Self { point: spot.point, ..grip })
    }

    fn outward(&self) -> DVec3 {
        self.world_from_shape.transform_vector3(self.side.outward()).normalize_or_zero()
    }

    /// The shape's length behind the side.
    fn depth(&self) -> f64 {
        self.world_from_shape.transform_vector3(self.side.outward() * self.size).length()
    }

    /// A side that is square to the world lands on its grid, and any other moves by whole steps.
    fn snapped(&self, distance: f64, snap: Snap) -> f64 {
        let (outward, centre) = (self.outward(), self.world_from_shape.transform_point3(self.side.centre(self.size)));
        let start = if outward.abs().max_element() > 1.0 - 1e-9 { centre.dot(outward) } else { 0.0 };
        tidy(snap.length(start + distance) - start)
    }

    fn show(&self, viewport: Viewport<'_>, distance: f64) {
        let colour = if shape::is_cutter(viewport.editor().object(self.shape)) { REMOVING } else { ADDING };
        let moved = |corner| self.world_from_shape.transform_point3(corner) + self.outward() * distance;
        let corners = self.side.corners(self.size).map(moved);
        overlay::fill(viewport, &corners, colour);
        overlay::outline(viewport, &corners, colour);
    }
}

struct Drag {
    viewport: u64,
    grip: Grip,
    /// Where the press was on screen, until the pointer has left there.
    pressed_at: Option<DVec2>,
    /// How far along the side's normal the press was.
    start: f64,
    trial: Trial<f64>,
}

struct Hand {
    /// `None` for the hand that works with Shift, when no tool is held.
    options: Option<Options>,
    shapes: Census,
    /// The object that was selected last.
    last: Rc<Cell<Option<Id>>>,
    drag: Option<Drag>,
}

impl Hand {
    fn update(&mut self, viewport: Viewport<'_>) -> Result<bool> {
        if let Some(drag) = self.drag.take_if(|drag| drag.viewport == viewport.id()) {
            self.drag = self.carry_on(viewport, drag)?;
            return Ok(true);
        }
        let (editor, is_modal) = (viewport.editor(), self.options.is_some());
        let pointer = viewport.pointer().filter(|pointer| !pointer.alt && (pointer.pressed || !pointer.down));
        if !is_modal && !pointer.is_some_and(|pointer| pointer.shift) {
            return Ok(false);
        }
        let selected = self.last.get().map(|id| editor.object(id)).filter(|&object| shape::is_editable(object));
        let dots: Vec<Grip> = selected.into_iter().flat_map(|shape| Grip::all(viewport, shape)).collect();
        dots.iter().for_each(|grip| overlay::dot(viewport, grip.point, 3.5, ADDING));
        let Some(pointer) = pointer else { return Ok(false) };
        let Some(grip) = self.grip(viewport, pointer, dots) else { return Ok(is_modal) };
        grip.show(viewport, 0.0);
        overlay::dot(viewport, grip.point, 4.5, Colour::WHITE);
        if let Some(start) = along_line(pointer, grip.point, grip.outward()).filter(|_| pointer.pressed) {
            if is_modal {
                editor.select(&[grip.shape])?;
            }
            let trial = Trial::begin(editor, if self.extrudes() { "Extrude face" } else { "Push face" })?;
            self.drag = Some(Drag { viewport: viewport.id(), grip, pressed_at: Some(pointer.position), start, trial });
        }
        Ok(true)
    }

    fn extrudes(&self) -> bool {
        self.options.as_ref().is_some_and(|options| options.get(EXTRUDE))
    }

    fn grip(&self, viewport: Viewport<'_>, pointer: Pointer, dots: Vec<Grip>) -> Option<Grip> {
        let reached =
            dots.into_iter().filter_map(|dot| Some((overlay::reach(viewport, dot.point, pointer.position)?, dot)));
        reached.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, dot)| dot).or_else(|| {
            let spot = Spot::under(viewport, pointer)?;
            let is_meant = self.options.is_some() || viewport.editor().object(spot.owner).info()?.selected;
            Grip::at(viewport, &spot).filter(|_| is_meant)
        })
    }

    fn carry_on(&self, viewport: Viewport<'_>, mut drag: Drag) -> Result<Option<Drag>> {
        let (editor, grip, extrudes) = (viewport.editor(), drag.grip, self.extrudes());
        let Some(pointer) = viewport.pointer() else { return drag.trial.commit(editor).map(|()| None) };
        drag.pressed_at.take_if(|at| at.distance(pointer.position) > SLOP);
        let snap = Snap::read(editor, pointer.ctrl);
        let least = if extrudes { 0.0 } else { (snap.step() - grip.depth()).min(0.0) };
        let distance = match along_line(pointer, grip.point, grip.outward()).filter(|_| drag.pressed_at.is_none()) {
            Some(along) => grip.snapped(along - drag.start, snap).max(least),
            None => drag.trial.tried().copied().unwrap_or(0.0),
        };
        let edit = |&distance: &f64| match (distance.abs() < crate::form::LEAST, extrudes) {
            (true, _) => Ok(()),
            (_, true) => push::extrude(editor.object(grip.shape), grip.side, distance, &self.shapes),
            _ => push::push(editor.object(grip.shape), grip.side, distance),
        };
        let Some(trial) = drag.trial.attempt(editor, distance, edit)? else { return Ok(None) };
        if pointer.down {
            grip.show(viewport, distance);
            let (sign, length) = (if distance < 0.0 { "" } else { "+" }, metres(grip.depth() + distance));
            overlay::hint(viewport, pointer.position, &format!("{length} m ({sign}{})", metres(distance)));
            return Ok(Some(Drag { trial, ..drag }));
        }
        trial.commit(editor)?;
        if distance != 0.0 {
            let arguments =
                [("face", grip.side.name().into()), ("distance", distance.into()), (EXTRUDE, extrudes.into())];
            editor.set_repeat(TOOL, &arguments)?;
        }
        Ok(None)
    }
}
