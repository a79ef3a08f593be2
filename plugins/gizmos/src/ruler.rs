//! A tool that measures between two points. It changes nothing in the scene.

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use crate::lens::Lens;
use crate::marks::{self, AXIS_NAMES, HELD, short};
use crate::snapping::{Steps, fine};
use crate::vertices::{REACH, Vertices};

/// Points that a press must travel to be a drag rather than the first of two clicks.
const SLACK: f64 = 4.0;

#[derive(Default)]
struct Ruler {
    ends: Option<[DVec3; 2]>,
    /// Where on screen it began, while its second end follows the pointer.
    open_from: Option<DVec2>,
    was_down: bool,
    vertices: Vertices,
}

pub fn register(plugin: &mut Plugin) {
    let (changed, span) = (crate::changes(plugin), Rc::new(Cell::new(None)));
    let (mut ruler, shown) = (Ruler::default(), span.clone());
    plugin
        .tool("gizmos.ruler", move |viewport| {
            if viewport.is_fresh() {
                ruler = Ruler::default();
            } else if changed.take() {
                ruler.vertices = Vertices::default();
            }
            ruler.update(viewport);
            span.set(ruler.ends.map(|[from, to]| to - from));
            // With Alt, a drag orbits.
            Ok(viewport.pointer().is_some_and(|pointer| !pointer.alt))
        })
        .modal("Ruler", "ruler", "M")
        .help("Drag, or click twice, to measure. It snaps to corners. Shift keeps to one axis")
        .options(move |ui| {
            match shown.get() {
                Some(span) => ui.label(&describe(span)),
                None => ui.label(Widget::new("Nothing measured yet").dim(true)),
            }
            Ok(())
        });
}

impl Ruler {
    fn update(&mut self, viewport: Viewport<'_>) {
        if let Some(pointer) = viewport.pointer().filter(|pointer| !pointer.alt) {
            let point = self.point_at(viewport, pointer);
            self.follow(pointer, point);
            point.inspect(|&point| marks::dot(viewport, point, 3.0, Colour::WHITE));
        }
        let Some([from, to]) = self.ends else { return };
        if (to - from).cmpne(DVec3::ZERO).bitmask().count_ones() > 1 {
            marks::staircase(viewport, from, DQuat::IDENTITY, to - from);
        }
        viewport.line(from, to, Colour([0.0, 0.0, 0.0, 0.5]), 4.5);
        viewport.line(from, to, HELD, 2.0);
        [from, to].into_iter().for_each(|end| marks::dot(viewport, end, 4.0, HELD));
        if let Some(at) = viewport.project(from.midpoint(to)).filter(|_| from != to) {
            viewport.label(at + DVec2::new(8.0, -26.0), &format!("{} m", short(from.distance(to))));
        }
    }

    fn follow(&mut self, pointer: Pointer, point: Option<DVec3>) {
        let released = std::mem::replace(&mut self.was_down, pointer.down) && !pointer.down;
        match (self.open_from, &mut self.ends) {
            (Some(start), Some([from, to])) => {
                *to = point.map_or(*to, |point| if pointer.shift { along_one_axis(*from, point) } else { point });
                if pointer.pressed || (released && start.distance(pointer.position) > SLACK) {
                    self.open_from = None;
                }
            }
            _ if pointer.pressed => {
                (self.ends, self.open_from) = (point.map(|point| [point; 2]), point.map(|_| pointer.position));
            }
            _ => {}
        }
    }

    /// A vertex that is near, or else the surface under the pointer, or else the working plane.
    fn point_at(&mut self, viewport: Viewport<'_>, pointer: Pointer) -> Option<DVec3> {
        let vertex = self.vertices.nearest(viewport, pointer.position, &[], |_| true);
        if let Some(vertex) = vertex.filter(|vertex| vertex.distance < REACH) {
            return Some(vertex.point);
        }
        let (lens, start) = (Lens::of(viewport), self.open_from.and(self.ends).map(|[from, _]| from));
        // An orthographic view shows no depth, so the second end keeps the depth of the first.
        let flat = start.filter(|_| lens.is_orthographic());
        let steps = |point| Steps::of(viewport, pointer, point);
        Some(fine(match viewport.pick(pointer.ray_origin, pointer.ray_direction).filter(|_| flat.is_none()) {
            Some(hit) => steps(hit.point).along_surface(viewport, hit).point,
            None => {
                let point = lens.on_plane(pointer.position, flat.unwrap_or_default())?;
                steps(point).along_plane(point, DVec3::AXES[lens.plane_axis()])
            }
        }))
    }
}

fn along_one_axis(from: DVec3, to: DVec3) -> DVec3 {
    let axis = (to - from).abs().max_position();
    from + DVec3::AXES[axis] * (to - from)[axis]
}

/// Such as `5 m   X 4   Y 3   Z 0   Slope 36.9°`.
fn describe(span: DVec3) -> String {
    let [x, y, z] = [0, 1, 2].map(|axis| format!("{} {}", AXIS_NAMES[axis], short(span[axis].abs())));
    let slope = span.y.abs().atan2(span.with_y(0.0).length()).to_degrees();
    format!("{} m   {x}   {y}   {z}   Slope {slope:.1}°", short(span.length()))
}
