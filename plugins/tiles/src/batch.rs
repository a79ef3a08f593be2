//! Gathers tiles and shapes into as few meshes as keep their order.

use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::glam::DAffine2;
use maquette_sdk::model::visual::{Flat, ModelVisual, Pixels, colour_keyed};
use maquette_sdk::prelude::*;
use maquette_tiles::{Grid, TileId, Tileset};

pub const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::Y, DVec2::ONE, DVec2::X];
/// The keys of made images are fingerprints, but for this one.
const PLACEHOLDER: u64 = 0;
pub const PLACEHOLDER_COLOUR: [u8; 4] = [230, 40, 200, 255];

/// Part of an image, and where it goes.
#[derive(Clone)]
pub struct Quad {
    pub texture: Text,
    /// In pixels, for each of [`CORNERS`].
    pub corners: [DVec2; 4],
    pub uvs: [DVec2; 4],
}

pub fn keyed(image: &str, transparent: Option<Colour>) -> Text {
    match transparent.filter(|colour| colour.0[3] > 0.0) {
        Some(colour) => colour_keyed(image, std::array::from_fn(|channel| (colour.0[channel] * 255.0).round() as u8)),
        None => image.into(),
    }
}

impl Quad {
    /// A whole image over a box of `size`, which `place` then moves.
    pub fn whole(texture: Text, size: DVec2, place: DAffine2) -> Self {
        Self { texture, corners: CORNERS.map(|corner| place.transform_point2(corner * size)), uvs: CORNERS }
    }

    /// A tile, or a placeholder if it or its image is missing.
    pub fn tile(editor: Editor<'_>, tileset: &Tileset, tile: TileId, place: DAffine2) -> Self {
        let found = tileset.picture(tile).and_then(|picture| Some((picture, editor.image_size(picture.image)?)));
        let Some((picture, [width, height])) = found else {
            return Self::placeholder(editor, tileset.size_of(tile), place);
        };
        let (corner, size) = (picture.corner.as_dvec2(), picture.size.as_dvec2());
        let uvs = CORNERS.map(|at| (corner + at * size) / DVec2::new(width.into(), height.into()));
        Self { uvs, ..Self::whole(keyed(picture.image, tileset.transparent), size, place) }
    }

    /// A crossed box.
    pub fn placeholder(editor: Editor<'_>, size: DVec2, place: DAffine2) -> Self {
        let is_line = |x: u32, y: u32| x.is_multiple_of(15) || y.is_multiple_of(15) || x == y || x + y == 15;
        let texel = |at: u32| if is_line(at % 16, at / 16) { PLACEHOLDER_COLOUR } else { [70, 10, 60, 255] };
        let make = || Pixels { width: 16, height: 16, rgba: (0..256).flat_map(texel).collect() };
        Self::whole(editor.make_image(PLACEHOLDER, 0, make), size, place)
    }
}

pub struct Batch {
    grid: Grid,
    /// Whether what is added may overlap, so that it must not join an earlier mesh.
    in_order: bool,
    /// Each with its texture, which is empty for shading, and its order.
    meshes: Vec<(Text, f64, Mesh)>,
    shading: Mesh,
}

impl Batch {
    pub fn new(grid: Grid, in_order: bool) -> Self {
        Self { grid, in_order, meshes: Vec::new(), shading: Mesh::default() }
    }

    /// Adds a quad, moved by `by` pixels. Higher orders are in front.
    pub fn quad(&mut self, quad: &Quad, by: DVec2, order: f64) {
        let first = if self.in_order { self.meshes.len().saturating_sub(1) } else { 0 };
        let found =
            (first..self.meshes.len()).find(|&at| self.meshes[at].1 == order && self.meshes[at].0 == quad.texture);
        let mesh = match found {
            Some(at) => &mut self.meshes[at].2,
            None => &mut self.meshes.push_mut((quad.texture.clone(), order, Mesh::default())).2,
        };
        let [a, b, c, _] = quad.corners;
        let winding = if (b - a).perp_dot(c - a) < 0.0 { [0, 1, 2, 0, 2, 3] } else { [0, 2, 1, 0, 3, 2] };
        mesh.indices.extend(winding.map(|corner| mesh.positions.len() as u32 + corner));
        mesh.positions.extend(quad.corners.map(|corner| self.grid.to_metres(corner + by).as_vec3().to_array()));
        mesh.uvs.extend(quad.uvs.map(|uv| uv.as_vec2().to_array()));
    }

    /// Adds shading that only the editor shows, moved by `by` pixels.
    pub fn shade(&mut self, shade: &Shade, by: DVec2) {
        let mesh = &mut self.shading;
        mesh.indices.extend(shade.indices.iter().map(|index| mesh.positions.len() as u32 + index));
        mesh.positions.extend(shade.points.iter().map(|point| self.grid.to_metres(*point + by).as_vec3().to_array()));
        mesh.colours.extend(std::iter::repeat_n(shade.colour.to_linear(), shade.points.len()));
    }

    pub fn draw(self, draw: Draw<'_>, look: &ModelVisual) {
        let flat = look.flat.unwrap_or_default();
        for (texture, order, mesh) in self.meshes {
            let flat = Some(Flat { order: flat.order + order, ..flat });
            draw.triangles(&mesh, &ModelVisual { texture, flat, ..look.clone() });
        }
        if !self.shading.indices.is_empty() {
            let flat = Some(Flat { order: f64::from(f32::MAX), ..flat });
            draw.triangles(&self.shading, &ModelVisual { guide: true, flat, ..look.clone() });
        }
    }
}

/// Triangles of one colour, in pixels.
#[derive(Clone)]
pub struct Shade {
    points: Vec<DVec2>,
    indices: Vec<u32>,
    pub colour: Colour,
}

impl Shade {
    /// The inside of an outline.
    pub fn area(points: Vec<DVec2>, colour: Colour) -> Self {
        let mut indices = Vec::new();
        earcut::Earcut::new().earcut(points.iter().map(DVec2::to_array), &[], &mut indices);
        Self { points, indices, colour }
    }

    /// A band along a line.
    pub fn band(line: &[DVec2], width: f64, colour: Colour) -> Self {
        let side = |ends: &[DVec2]| {
            let out = (ends[1] - ends[0]).perp().normalize_or_zero() * width / 2.0;
            [ends[0] - out, ends[0] + out, ends[1] + out, ends[1] - out]
        };
        let points: Vec<DVec2> = line.windows(2).flat_map(side).collect();
        let quads = (0..points.len() as u32).step_by(4);
        Self { indices: quads.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|at| first + at)).collect(), points, colour }
    }
}
