//! A stage, a headless renderer and things to put before it.

use std::sync::Arc;

use maquette_model::geometry::{Fragment, Image, Material, Mesh, Model, Placement};
use maquette_model::glam::{DAffine3, DQuat, DVec2, DVec3};
use maquette_model::visual::{Light, LightKind, Projection};
use maquette_model::{Colour, Id, IdSource};
use maquette_render::{Background, Canvas, Headless, Renderer, Style};
use maquette_stage::{ImageCache, LoadedModel, Part, Prop, Stage, View};

pub const SIZE: [u32; 2] = [160, 120];
pub const BLACK: [u8; 3] = [0; 3];
/// On black, with guides.
pub const PLAIN: Style =
    Style { grid: false, background: Background::Flat(Colour::hex(0)), antialias: false, ..Style::EDITOR };

pub struct Studio {
    pub stage: Stage,
    pub view: View,
    pub style: Style,
    pub canvas: Canvas,
    pub renderer: Renderer,
    pub headless: Headless,
    ids: IdSource,
}

impl Studio {
    /// Looks at the origin from 10 m along +Z, and sees 8 by 6 m there.
    pub fn new() -> Self {
        let headless = Headless::new().expect("EGL is installed");
        let renderer = Renderer::new(headless.gl()).expect("the shaders compile");
        let canvas = renderer.canvas().expect("there is room for a canvas");
        let projection = Projection::Perspective(2.0 * 0.3_f64.atan());
        let view = View { position: DVec3::Z * 10.0, rotation: DQuat::IDENTITY, projection, near: 0.1, far: 1000.0 };
        Self { stage: Stage::default(), view, style: PLAIN, canvas, renderer, headless, ids: IdSource::seeded(1) }
    }

    pub fn add(&mut self, pose: DAffine3, part: Part) -> Id {
        let id = self.ids.fresh();
        self.stage.set(id, pose, vec![part]);
        id
    }

    /// A white wall through the origin that fills the picture.
    pub fn add_wall(&mut self) -> Id {
        self.add(DAffine3::from_scale(DVec3::splat(10.0)), solid(&prop(square(), Material::default())))
    }

    pub fn shoot(&mut self) -> Picture {
        self.stage.settle();
        self.renderer.draw(&mut self.canvas, &self.stage, &self.view, SIZE, &self.style).expect("it draws");
        Picture { rgba: self.canvas.pixels(), view: self.view }
    }
}

pub struct Picture {
    pub rgba: Vec<u8>,
    view: View,
}

impl Picture {
    /// The pixel that shows this point of the plane z = 0.
    pub fn at(&self, x: f64, y: f64) -> [u8; 3] {
        let size = DVec2::from(SIZE.map(f64::from));
        let point = self.view.project(DVec3::new(x, y, 0.0), size).expect("it is in front").as_uvec2();
        std::array::from_fn(|channel| self.rgba[(point.y * SIZE[0] + point.x) as usize * 4 + channel])
    }

    pub fn count(&self, wanted: impl Fn([u8; 3]) -> bool) -> usize {
        self.rgba.chunks(4).filter(|pixel| wanted([pixel[0], pixel[1], pixel[2]])).count()
    }

    /// How many pixels differ by more than rounding.
    pub fn differences(&self, other: &Self) -> usize {
        self.rgba.chunks(4).zip(other.rgba.chunks(4)).filter(|(a, b)| !close(a, b)).count()
    }
}

pub fn close(a: &[u8], b: &[u8]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= 2)
}

pub fn at(x: f64, y: f64, z: f64) -> DAffine3 {
    DAffine3::from_translation(DVec3::new(x, y, z))
}

pub fn cube() -> Mesh {
    Prop::placeholder().pieces()[0].shape.mesh().clone()
}

/// Two metres across, facing +Z, with an image upright on it.
pub fn square() -> Mesh {
    Mesh {
        positions: vec![[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]],
        normals: vec![[0.0, 0.0, 1.0]; 4],
        uvs: vec![[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]],
        indices: vec![0, 1, 2, 0, 2, 3],
        ..Mesh::default()
    }
}

pub fn unlit(base_colour: [f32; 4]) -> Material {
    Material { base_colour, unlit: true, ..Material::default() }
}

pub fn prop(mesh: Mesh, material: Material) -> Arc<Prop> {
    mapped(mesh, material, &[[255; 4]], &ImageCache::default())
}

/// Image 0 is a square of these texels.
pub fn mapped(mesh: Mesh, material: Material, texels: &[[u8; 4]], cache: &ImageCache) -> Arc<Prop> {
    let placements = vec![Placement { mesh: 0, model_from_mesh: DAffine3::IDENTITY }];
    let model = Model {
        meshes: vec![Mesh { material: Some(0), ..mesh }],
        materials: vec![material],
        images: vec![Image::Pixels { width: texels.len().isqrt() as u32, rgba: texels.concat() }],
        fragments: vec![Fragment { name: "".into(), placements }],
        ..Model::default()
    };
    LoadedModel::new(model, cache).expect("the model is sound").0.fragment("").expect("it has a whole")
}

pub fn tinted(prop: &Arc<Prop>, tint: Colour, guide: bool) -> Part {
    Part::Model { prop: prop.clone(), object_from_model: DAffine3::IDENTITY, tint, guide }
}

pub fn solid(prop: &Arc<Prop>) -> Part {
    tinted(prop, Colour::WHITE, false)
}

pub fn light(kind: LightKind, intensity: f64, range: f64) -> Part {
    Part::Light(Light { kind, colour: Colour::WHITE, intensity, range, shadows: false })
}
