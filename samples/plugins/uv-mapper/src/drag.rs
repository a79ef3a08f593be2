//! One drag, which is one undo step: finds the mapping that keeps the grabbed texel with the pointer.

use maquette_sdk::Pointer;
use maquette_sdk::model::visual::Mapping;
use maquette_sdk::prelude::*;

use crate::handles::Handle;
use crate::patch::Patch;

/// Points that the pointer must travel before anything changes, so that a click only moves the handles.
const SLACK: f64 = 3.0;
/// The least share of its size to which one drag shrinks the image, so that it never flips or vanishes.
const LEAST: f64 = 0.05;

/// What each amount is rounded to, as steps in one unit.
struct Steps {
    offset: f64,
    degrees: f64,
    scale: f64,
}

const SNAPPED: Steps = Steps { offset: 8.0, degrees: 1.0 / 15.0, scale: 4.0 };
/// Too fine to see, but they keep a drag from saving sixteen digits.
const FREE: Steps = Steps { offset: 10_000.0, degrees: 10.0, scale: 1000.0 };

pub struct Drag {
    pub viewport: u64,
    pub handle: Handle,
    /// Where the handles are. It stays put in a turn or a stretch, and follows the pointer in a slide.
    pub pivot: Patch,
    pub mapping: Mapping,
    start: Mapping,
    /// The mesh's texture coordinates where the button went down.
    grabbed: DVec2,
    /// `None` once the slack is taken up.
    pressed_at: Option<DVec2>,
    gesture: Gesture,
}

impl Drag {
    pub fn begin(viewport: Viewport<'_>, handle: Handle, pivot: Patch, pointer: Pointer) -> Result<Option<Self>> {
        let Some(grabbed) = pivot.uv_under(pointer) else { return Ok(None) };
        let object = viewport.editor().object(pivot.0.object);
        let start = Mapping::read(|name| object.value(name));
        let label = match handle {
            Handle::Slide => "Slide texture",
            Handle::Turn => "Turn texture",
            Handle::Stretch(_) | Handle::Scale => "Scale texture",
        };
        let (gesture, pressed_at) = (Gesture::begin(viewport.editor(), label)?, Some(pointer.position));
        Ok(Some(Self { viewport: viewport.id(), handle, pivot, mapping: start, start, grabbed, pressed_at, gesture }))
    }

    /// False if the editor has ended the gesture, as it does for Esc.
    pub fn follow(&mut self, viewport: Viewport<'_>, pointer: Pointer) -> Result<bool> {
        let object = viewport.editor().object(self.pivot.0.object);
        self.pressed_at.take_if(|pressed_at| pressed_at.distance(pointer.position) > SLACK);
        if self.handle == Handle::Slide {
            // A slide follows the real surface, however it curves, and beyond its edge the last triangle's plane.
            let hit = viewport.pick_object(object.id(), pointer.ray_origin, pointer.ray_direction);
            self.pivot = hit.and_then(Patch::new).unwrap_or(self.pivot);
        }
        let old = self.mapping;
        if let Some(uv) = self.pivot.uv_under(pointer).filter(|_| self.pressed_at.is_none()) {
            let new = self.pulled_to(uv, if pointer.ctrl { &SNAPPED } else { &FREE });
            self.mapping = if new.image_from_uv().is_finite() { new } else { old };
        }
        let new = self.mapping;
        self.gesture.update(viewport.editor(), || {
            let values = |one: Mapping| [Value::from(one.offset), one.rotation.into(), one.scale.into()];
            let names = [Mapping::OFFSET, Mapping::ROTATION, Mapping::SCALE];
            let mut changes = names.into_iter().zip(values(new)).zip(values(old));
            changes.try_for_each(|((name, new), old)| if new == old { Ok(()) } else { object.set(name, new) })
        })
    }

    fn pulled_to(&self, uv: DVec2, steps: &Steps) -> Mapping {
        let (start, pivot) = (self.start, self.pivot.0.uv);
        // Measured as the image is before it is turned.
        let (from, to) = ((self.grabbed - pivot) * start.scale, (uv - pivot) * start.scale);
        let scaled = |scale: f64, growth: f64| {
            (rounded(scale.abs() / growth.max(LEAST), steps.scale).max(1.0 / steps.scale)).copysign(scale)
        };
        let mut new = start;
        match self.handle {
            Handle::Slide => return pinned(start, self.grabbed, start, uv, steps),
            Handle::Turn => {
                let degrees = start.rotation + to.perp_dot(from).atan2(to.dot(from)).to_degrees();
                new.rotation = rounded((degrees + 180.0).rem_euclid(360.0) - 180.0, steps.degrees);
            }
            Handle::Stretch(axis) => new.scale[axis] = scaled(start.scale[axis], to[axis] / from[axis]),
            Handle::Scale => {
                let [from, to] = [self.grabbed, uv].map(|uv| self.pivot.world_step(uv - pivot));
                new.scale.x = scaled(start.scale.x, to.dot(from) / from.length_squared());
                new.scale.y = rounded(start.scale.y * new.scale.x / start.scale.x, FREE.scale);
            }
        }
        pinned(start, pivot, new, pivot, &FREE)
    }

    /// The amount so far, to show beside the pointer.
    pub fn label(&self) -> String {
        let Mapping { offset, rotation, scale } = self.mapping;
        match self.handle {
            Handle::Slide => format!("U {:.3}  V {:.3}", offset.x, offset.y),
            Handle::Turn => format!("{rotation:.1}°"),
            Handle::Stretch(_) | Handle::Scale => format!("{:.2} × {:.2} repeats", scale.x, scale.y),
        }
    }

    /// A drag that changed nothing leaves no undo step.
    pub fn finish(self, editor: Editor<'_>) -> Result {
        if self.mapping == self.start { self.cancel(editor) } else { self.gesture.commit(editor) }
    }

    pub fn cancel(self, editor: Editor<'_>) -> Result {
        self.gesture.cancel(editor)
    }
}

/// `new`, slid so that it shows at `to` the texel that `old` shows at `from`.
fn pinned(old: Mapping, from: DVec2, new: Mapping, to: DVec2, steps: &Steps) -> Mapping {
    let offset = old.image_from_uv().transform_point2(from) - new.image_from_uv().transform_vector2(to);
    Mapping { offset: offset.map(|part| rounded(part, steps.offset)), ..new }
}

/// Adding zero turns -0 into 0, which is the default and so is not saved.
fn rounded(value: f64, steps_per_unit: f64) -> f64 {
    (value * steps_per_unit).round() / steps_per_unit + 0.0
}
