//! Where the handles lie on the surface, which one the pointer is over, and how they look.

use std::f64::consts::TAU;

use maquette_sdk::model::visual::Mapping;
use maquette_sdk::prelude::*;

use crate::patch::Patch;

/// The ring's radius in points, when the surface faces the camera.
const RADIUS: f64 = 56.0;
/// How far out the squares are, in radii.
const REACH: f64 = 1.45;
/// Points from a handle within which the pointer takes it.
const GRIP: f64 = 9.0;
const SIDES: u32 = 48;

const LIT: Colour = Colour::hex(0xffd84a);
const SHADE: Colour = Colour([0.0, 0.0, 0.0, 0.6]);

/// What a drag does to the texture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handle {
    /// The surface itself.
    Slide,
    Turn,
    /// Along U for 0, and V for 1.
    Stretch(usize),
    Scale,
}

/// The squares, each with its way from the centre in texture coordinates. V runs down an image.
const SQUARES: [(Handle, DVec2, Colour); 3] = [
    (Handle::Stretch(0), DVec2::X, Colour::hex(0xff8a4c)),
    (Handle::Stretch(1), DVec2::NEG_Y, Colour::hex(0x3fd6c6)),
    (Handle::Scale, DVec2::new(1.0, -1.0), Colour::WHITE),
];

/// The handles around one point of a surface, for one frame.
pub struct Handles<'a> {
    viewport: Viewport<'a>,
    patch: Patch,
    /// In metres.
    radius: f64,
}

impl<'a> Handles<'a> {
    /// `None` if the patch is behind the camera.
    pub fn new(viewport: Viewport<'a>, patch: Patch) -> Option<Self> {
        let depth = (viewport.clip_from_view() * viewport.view_from_world() * patch.0.point.extend(1.0)).w;
        let metres_per_point = 2.0 * depth / (viewport.clip_from_view().y_axis.y * viewport.size().y);
        (metres_per_point > 0.0).then_some(Self { viewport, patch, radius: RADIUS * metres_per_point })
    }

    /// The square or the ring, if one is at `position` on screen.
    pub fn at(&self, position: DVec2) -> Option<Handle> {
        let near = |ends: [DVec3; 2]| match ends.map(|end| self.viewport.project(end)) {
            [Some(from), Some(to)] => distance_to_line(position, from, to) <= GRIP,
            _ => false,
        };
        let square = SQUARES.into_iter().find(|&(_, way, _)| near([self.square_centre(way); 2]));
        square.map(|(handle, ..)| handle).or_else(|| self.ring().any(near).then_some(Handle::Turn))
    }

    pub fn draw(&self, mapping: Mapping, lit: Option<Handle>) {
        let colour = |handle, usual| if lit == Some(handle) { LIT } else { usual };
        let centre = self.patch.0.point;
        // A tick on the ring points to the top of the image.
        let up = self.patch.world_step(mapping.image_from_uv().matrix2.inverse() * DVec2::NEG_Y).try_normalize();
        let tick = up.map(|up| [0.72, 1.0].map(|share| centre + up * self.radius * share));
        let arms =
            SQUARES[..2].iter().map(|&(handle, way, usual)| ([centre, self.square_centre(way)], colour(handle, usual)));
        let ring = self.ring().chain(tick).map(|ends| (ends, colour(Handle::Turn, Colour::WHITE)));
        let lines: Vec<_> = arms.chain(ring).collect();
        // A dark edge keeps them clear on any texture.
        lines.iter().for_each(|&([from, to], _)| self.viewport.line(from, to, SHADE, 4.0));
        lines.iter().for_each(|&([from, to], colour)| self.viewport.line(from, to, colour, 2.0));
        let squares = SQUARES.map(|(handle, way, usual)| (self.square_centre(way), 0.11, colour(handle, usual)));
        for (centre, size, colour) in squares.into_iter().chain([(centre, 0.06, colour(Handle::Slide, Colour::WHITE))])
        {
            self.square(centre, size + 0.025, SHADE);
            self.square(centre, size, colour);
        }
    }

    /// One radius along U, and along V.
    fn axes(&self) -> [DVec3; 2] {
        [self.patch.0.along_u, self.patch.0.along_v].map(|along| along.normalize() * self.radius)
    }

    fn square_centre(&self, way: DVec2) -> DVec3 {
        let [u, v] = self.axes();
        self.patch.0.point + (u * way.x + v * way.y).normalize() * self.radius * REACH
    }

    fn ring(&self) -> impl Iterator<Item = [DVec3; 2]> {
        let ([across, _], hit) = (self.axes(), self.patch.0);
        let point = move |side: u32| {
            hit.point + DQuat::from_axis_angle(hit.normal, TAU * f64::from(side) / f64::from(SIDES)) * across
        };
        (0..SIDES).map(move |side| [point(side), point(side + 1)])
    }

    /// `size` is half its side, in radii. `colour` is opaque or black, so it needs no premultiplying.
    fn square(&self, centre: DVec3, size: f64, colour: Colour) {
        let [u, v] = self.axes();
        let corners = [u + v, u - v, -u - v, v - u].map(|corner| self.viewport.project(centre + corner * size));
        if corners.iter().all(Option::is_some) {
            let colour = colour.0.map(|part| (part * 255.0) as u8);
            let vertices = corners.into_iter().flatten().map(|corner| (corner.as_vec2().into(), colour));
            self.viewport.triangles(vertices, &[0, 1, 2, 0, 2, 3]);
        }
    }
}

fn distance_to_line(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
