//! A camera's place and lens, and the way between the world and its picture.

use std::f64::consts::PI;

use maquette_model::glam::{DAffine3, DMat4, DQuat, DVec2, DVec3, DVec4};
use maquette_model::visual::{Projection, Sight};

use crate::{Bounds, Ray};

/// What a camera sees. It looks along -Z with Y up.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct View {
    /// The eye.
    pub position: DVec3,
    /// Which way it is turned.
    pub rotation: DQuat,
    /// How much it sees from top to bottom.
    pub projection: Projection,
    /// Metres to the nearest thing that it sees.
    pub near: f64,
    /// Metres to the farthest thing that it sees. It may be infinite.
    pub far: f64,
}

impl View {
    /// A three-quarter view of `bounds` from above, the front (+Z) and the right, aimed at its centre. `aspect` is
    /// the picture's width over its height.
    pub fn framing(bounds: Bounds, aspect: f64) -> Self {
        const FIELD: f64 = 35.0 * PI / 180.0;
        const FILL: f64 = 0.92;
        let centre = if bounds.is_finite() { bounds.centre() } else { DVec3::ZERO };
        let bounds = if bounds.radius().is_normal() { bounds } else { Bounds { min: centre - 0.5, max: centre + 0.5 } };
        let rotation = DQuat::from_rotation_y(35_f64.to_radians()) * DQuat::from_rotation_x(-27_f64.to_radians());
        let slope = DVec2::new(sound(aspect), 1.0) * (FIELD / 2.0).tan() * FILL;
        let needs = |corner: DVec3| {
            let seen = rotation.inverse() * (corner - centre);
            seen.z + (seen.truncate().abs() / slope).max_element()
        };
        let radius = bounds.radius();
        let distance = bounds.corners().map(needs).into_iter().fold(radius * 1.1, f64::max);
        Self {
            position: centre + rotation * DVec3::Z * distance,
            rotation,
            projection: Projection::Perspective(FIELD),
            near: (distance - radius) * 0.5,
            far: (distance + radius) * 2.0,
        }
    }

    /// An orthographic view along -Z that shows all of `bounds`, with no margin where their shapes agree.
    pub fn facing(bounds: Bounds, aspect: f64) -> Self {
        let size = bounds.max - bounds.min;
        let height = sound(size.y.max(size.x / sound(aspect)));
        Self {
            position: bounds.centre().with_z(bounds.max.z + height),
            rotation: DQuat::IDENTITY,
            projection: Projection::Orthographic(height),
            near: 0.0,
            far: size.z + height * 2.0,
        }
    }

    /// As an object at `world_from_object` has it, in a picture of `size`. `None` if the object is squashed flat.
    pub fn sight(&self, size: DVec2, world_from_object: DAffine3) -> Option<Sight> {
        let object_from_world = Some(world_from_object.inverse()).filter(DAffine3::is_finite)?;
        let step = |axis: DVec3| object_from_world.transform_vector3(self.rotation * axis);
        Some(Sight {
            eye: object_from_world.transform_point3(self.position),
            forward: step(DVec3::NEG_Z),
            up: step(DVec3::Y),
            right: step(DVec3::X),
            size,
            perspective: matches!(self.projection, Projection::Perspective(_)),
            clip_from_object: self.clip_from_view(size.x / size.y) * self.view_from_world() * world_from_object,
        })
    }

    /// The unit vector that it looks along.
    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::NEG_Z
    }

    /// Takes the world to the eye's space.
    pub fn view_from_world(&self) -> DMat4 {
        DMat4::from_quat(self.rotation.inverse()) * DMat4::from_translation(-self.position)
    }

    /// Takes the eye's space to GL's clip space. A lens that makes no sense is taken as the nearest one that does.
    pub fn clip_from_view(&self, aspect: f64) -> DMat4 {
        let scale = self.half_size(aspect).recip();
        let [near, far] = self.depth_range();
        let (z, w) = match self.projection {
            Projection::Perspective(_) => {
                let stretch = 1.0 / (1.0 - near / far);
                (DVec4::new(0.0, 0.0, 1.0 - 2.0 * stretch, -1.0), DVec4::new(0.0, 0.0, -2.0 * near * stretch, 0.0))
            }
            Projection::Orthographic(_) => {
                (DVec4::new(0.0, 0.0, -2.0 / (far - near), 0.0), DVec4::new(0.0, 0.0, (far + near) / (near - far), 1.0))
            }
        };
        DMat4::from_cols(DVec4::X * scale.x, DVec4::Y * scale.y, z, w)
    }

    /// The ray through `point`, measured from the top left of a picture of `size`. Its direction is a unit vector.
    pub fn ray(&self, point: DVec2, size: DVec2) -> Ray {
        let across = (point / size * 2.0 - 1.0) * DVec2::new(1.0, -1.0) * self.half_size(size.x / size.y);
        match self.projection {
            Projection::Perspective(_) => {
                Ray { origin: self.position, direction: self.rotation * across.extend(-1.0).normalize() }
            }
            Projection::Orthographic(_) => {
                let origin = self.position + self.rotation * across.extend(-self.depth_range()[0].min(0.0));
                Ray { origin, direction: self.forward() }
            }
        }
    }

    /// Where `world` is in a picture of `size`, from its top left, or `None` if it is behind the eye. An orthographic
    /// view with a negative `near` sees that far behind.
    pub fn project(&self, world: DVec3, size: DVec2) -> Option<DVec2> {
        let seen = self.rotation.inverse() * (world - self.position);
        let across = match self.projection {
            Projection::Perspective(_) => (seen.z < 0.0).then(|| seen.truncate() / -seen.z)?,
            Projection::Orthographic(_) => (-seen.z >= self.depth_range()[0].min(0.0)).then(|| seen.truncate())?,
        };
        let point = (across / self.half_size(size.x / size.y) * DVec2::new(0.5, -0.5) + 0.5) * size;
        point.is_finite().then_some(point)
    }

    /// Half the picture's width and height in metres. In perspective, that is one metre from the eye.
    pub fn half_size(&self, aspect: f64) -> DVec2 {
        let height = match self.projection {
            Projection::Perspective(field) => (sound(field).clamp(1e-6, PI - 1e-3) / 2.0).tan(),
            Projection::Orthographic(height) => sound(height.abs()) / 2.0,
        };
        DVec2::new(height * sound(aspect), height)
    }

    fn depth_range(&self) -> [f64; 2] {
        let (near, farthest) = match self.projection {
            Projection::Perspective(_) => {
                (if self.near.is_normal() && self.near > 0.0 { self.near } else { 0.01 }, f64::MAX)
            }
            Projection::Orthographic(_) => {
                let near = if self.near.is_finite() { self.near } else { 0.0 };
                (near, near.abs() * 2.0 + self.half_size(1.0).y * 1e4)
            }
        };
        [near, if self.far > near && self.far.is_finite() { self.far } else { farthest }]
    }
}

/// `size` if it is positive and finite, or else 1.
fn sound(size: f64) -> f64 {
    if size.is_normal() && size > 0.0 { size } else { 1.0 }
}
