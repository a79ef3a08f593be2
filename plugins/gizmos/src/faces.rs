//! Handles on the six faces of any object that supports `resize`: it has a `size`, centred on its origin.

use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use crate::marks::{self, AXIS_COLOURS, AXIS_NAMES, HELD, LABEL_OFFSET};
use crate::motion::keep_untouched;
use crate::options::Mode;
use crate::snapping::Steps;
use crate::target;
use crate::tool::Pull;

const SIZE: &str = "size";
/// Points within which the pointer is on a handle.
const REACH: f64 = 9.0;
/// A face this near the middle on screen is seen head on, or is tiny, and would cover the gizmo.
const CLEARANCE: f64 = 14.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Face {
    axis: usize,
    /// 1 or -1.
    side: f64,
}

/// The object that is selected, as a box.
#[derive(Clone, Copy)]
pub struct Region {
    id: Id,
    world_from_local: DAffine3,
    size: DVec3,
}

impl Region {
    pub fn find(editor: Editor<'_>) -> Option<Self> {
        let [id] = editor.selection()[..] else { return None };
        let object = editor.object(id);
        let is_free =
            object.supports(abilities::RESIZE) && object.supports(Mode::Move.ability()) && !object.info()?.hidden;
        let size = is_free.then(|| object.get(SIZE))??;
        Some(Self { id, world_from_local: target::world_from_local(editor, Some(id)), size })
    }

    fn middle_of(self, Face { axis, side }: Face) -> DVec3 {
        self.world_from_local.transform_point3(DVec3::AXES[axis] * side * self.size[axis] / 2.0)
    }

    /// The faces that have handles, and where those are on screen.
    fn handles(self, viewport: Viewport<'_>) -> impl Iterator<Item = (Face, DVec2)> {
        let centre = viewport.project(self.world_from_local.translation);
        let faces = (0..3).flat_map(|axis| [1.0, -1.0].map(|side| Face { axis, side }));
        let shown = faces.filter_map(move |face| Some((face, viewport.project(self.middle_of(face))?)));
        shown.filter(move |(_, at)| centre.is_none_or(|centre| centre.distance(*at) > CLEARANCE))
    }

    pub fn face_at(self, viewport: Viewport<'_>, pointer: DVec2) -> Option<Face> {
        let near = self.handles(viewport).map(|(face, at)| (face, at.distance(pointer))).filter(|one| one.1 < REACH);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(face, _)| face)
    }

    pub fn draw(self, viewport: Viewport<'_>, held: Option<Face>) {
        for (face, _) in self.handles(viewport) {
            let (radius, colour) = if held == Some(face) { (6.5, HELD) } else { (5.0, AXIS_COLOURS[face.axis]) };
            marks::dot(viewport, self.middle_of(face), radius, colour);
        }
    }
}

/// One drag of a face. The opposite face stays still, and so does whatever is inside the object.
pub struct Resize {
    start: Region,
    now: Region,
    face: Face,
    pose: Pose,
    children: Vec<(Id, DVec3)>,
    /// How far beyond the face the press was, in metres.
    grabbed: f64,
}

impl Resize {
    pub fn begin(editor: Editor<'_>, pointer: Pointer, region: Region, face: Face) -> Self {
        let placed = |id| Some((id, editor.object(id).get(names::POSITION)?));
        let children = editor.children(Some(region.id)).into_iter().filter_map(placed).collect();
        let pose = editor.object(region.id).pose(Space::Local);
        let resize = Self { start: region, now: region, face, pose, children, grabbed: 0.0 };
        Self { grabbed: resize.beyond(pointer).unwrap_or(0.0), ..resize }
    }

    /// In the world, for each unit of size.
    fn outward(&self) -> DVec3 {
        self.start.world_from_local.matrix3.col(self.face.axis) * self.face.side
    }

    /// How far beyond the face, along its axis, the pointer's ray passes nearest. `None` if it looks along the axis.
    fn beyond(&self, pointer: Pointer) -> Option<f64> {
        let across = self.outward().try_normalize()?.reject_from(pointer.ray_direction);
        let from_face = pointer.ray_origin - self.start.middle_of(self.face);
        (across.length_squared() > 1e-6).then(|| from_face.dot(across) / across.length_squared())
    }
}

impl Pull for Resize {
    fn follow(&mut self, viewport: Viewport<'_>, pointer: Pointer) -> Result {
        let (editor, Face { axis, side }, start) = (viewport.editor(), self.face, self.start);
        let Some(beyond) = self.beyond(pointer) else { return Ok(()) };
        let (direction, stretch) = self.outward().normalize_and_length();
        let steps = Steps::of(viewport, pointer, start.middle_of(self.face));
        // The grid has no lines along an axis that is askew to the world's, so there it is the length that snaps.
        let on_grid = steps.on_grid && direction.abs().max_element() > 1.0 - 1e-9;
        let still = if on_grid { start.middle_of(Face { axis, side: -side }).dot(direction.round()) } else { 0.0 };
        let wanted = still + start.size[axis] * stretch + beyond - self.grabbed;
        let line = (wanted / steps.metres).round().max((still / steps.metres + 1e-6).floor() + 1.0);
        let mut size = start.size;
        size[axis] = (line * steps.metres - still) / stretch;
        let size = keep_untouched(start.size, size);
        if size == self.now.size {
            return Ok(());
        }
        let shift = (size - start.size) * side / 2.0;
        self.now =
            Region { size, world_from_local: start.world_from_local * DAffine3::from_translation(shift), ..start };
        let (object, position) = (editor.object(start.id), self.pose.position);
        object.set(SIZE, size)?;
        object.set(names::POSITION, keep_untouched(position, self.pose.to_affine().transform_point3(shift)))?;
        self.children
            .iter()
            .try_for_each(|&(id, at)| editor.object(id).set(names::POSITION, keep_untouched(at, at - shift)))
    }

    fn draw(&self, viewport: Viewport<'_>, pointer: Pointer) {
        let (axis, opposite) = (self.face.axis, Face { side: -self.face.side, ..self.face });
        let (from, to) = (self.now.middle_of(opposite), self.now.middle_of(self.face));
        viewport.line(from, to, AXIS_COLOURS[axis], 1.5);
        self.now.draw(viewport, Some(self.face));
        let label = format!("{} {} m", AXIS_NAMES[axis], marks::short(from.distance(to)));
        viewport.label(pointer.position + LABEL_OFFSET, &label);
    }

    fn has_changed(&self) -> bool {
        self.now.size != self.start.size
    }
}
