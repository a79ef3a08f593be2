//! The built-in shapes. Each is centred on its origin and fits a cube of one metre.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use maquette_sdk::model::geometry::{Fragment, Material, Mesh, Model, Placement};
use maquette_sdk::model::glam::{DAffine3, Vec2, Vec3, vec2, vec3};

/// Sides of a round shape. A multiple of four, so that it touches its bounds on every side.
const SIDES: u32 = 32;

pub struct Shape {
    pub asset: &'static str,
    pub label: &'static str,
    pub icon: &'static str,
    pub help: &'static str,
    mesh: fn() -> Mesh,
    finish: Finish,
}

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    Solid,
    /// Seen from both sides.
    Sheet,
    /// Unaffected by light.
    Glowing,
}

macro_rules! shape {
    ($name:literal, $label:literal, $icon:literal, $mesh:ident, $finish:ident, $help:literal) => {
        Shape {
            asset: concat!("builtin:", $name),
            label: $label,
            icon: $icon,
            help: $help,
            mesh: $mesh,
            finish: Finish::$finish,
        }
    };
}

pub static SHAPES: [Shape; 9] = [
    shape!("cube", "Cube", "cube", cube, Solid, "Adds a cube, one metre each way"),
    shape!("sphere", "Sphere", "sphere", sphere, Solid, "Adds a sphere, one metre across"),
    shape!("cylinder", "Cylinder", "cylinder", cylinder, Solid, "Adds an upright cylinder"),
    shape!("cone", "Cone", "triangle", cone, Solid, "Adds a cone that points up"),
    shape!("plane", "Plane", "parallelogram", plane, Sheet, "Adds a level square with no thickness"),
    shape!("ramp", "Ramp", "angle", ramp, Solid, "Adds a wedge that rises towards -Z"),
    shape!("capsule", "Capsule", "pill", capsule, Solid, "Adds an upright capsule, half as wide as it is tall"),
    shape!("torus", "Torus", "circle-notch", torus, Solid, "Adds a ring that lies flat"),
    shape!("orb", "Glowing orb", "sun-dim", sphere, Glowing, "Adds a sphere that is bright with no light on it"),
];

impl Shape {
    pub fn model(&self) -> Model {
        let (double_sided, unlit) = (self.finish == Finish::Sheet, self.finish == Finish::Glowing);
        let placements = vec![Placement { mesh: 0, model_from_mesh: DAffine3::IDENTITY }];
        Model {
            meshes: vec![Mesh { material: Some(0), ..(self.mesh)() }],
            materials: vec![Material { double_sided, unlit, ..Material::default() }],
            images: Vec::new(),
            fragments: vec![Fragment { placements, ..Fragment::default() }],
            ..Model::default()
        }
    }
}

fn cube() -> Mesh {
    let mut mesh = Mesh::default();
    let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
    for (normal, up) in [(x, y), (-x, y), (z, y), (-z, y), (y, -z), (-y, z)] {
        add_square(&mut mesh, normal / 2.0, up.cross(normal), up);
    }
    mesh
}

fn plane() -> Mesh {
    let mut mesh = Mesh::default();
    add_square(&mut mesh, Vec3::ZERO, Vec3::X, Vec3::NEG_Z);
    mesh
}

fn ramp() -> Mesh {
    let mut mesh = Mesh::default();
    add_square(&mut mesh, Vec3::ZERO, Vec3::X, vec3(0.0, 1.0, -1.0));
    add_square(&mut mesh, Vec3::NEG_Y / 2.0, Vec3::X, Vec3::Z);
    add_square(&mut mesh, Vec3::NEG_Z / 2.0, Vec3::NEG_X, Vec3::Y);
    add_face(&mut mesh, &[vec3(0.5, -0.5, 0.5), vec3(0.5, -0.5, -0.5), vec3(0.5, 0.5, -0.5)]);
    add_face(&mut mesh, &[vec3(-0.5, 0.5, -0.5), vec3(-0.5, -0.5, -0.5), vec3(-0.5, -0.5, 0.5)]);
    mesh
}

fn add_square(mesh: &mut Mesh, centre: Vec3, right: Vec3, up: Vec3) {
    add_face(mesh, &[-right - up, right - up, right + up, up - right].map(|corner| centre + corner / 2.0));
}

/// Three or four corners, anticlockwise from the bottom left of the texture.
fn add_face(mesh: &mut Mesh, corners: &[Vec3]) {
    let first = mesh.positions.len() as u32;
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
    for (corner, uv) in corners.iter().zip([[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]) {
        mesh.positions.push(corner.to_array());
        mesh.normals.push(normal.to_array());
        mesh.uvs.push(uv);
    }
    mesh.indices.extend((2..corners.len() as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
}

/// A point of a profile and its normal, each as distance from the axis and height.
type Rim = (Vec2, Vec2);

const BASE: [Rim; 2] = [(vec2(0.0, -0.5), Vec2::NEG_Y), (vec2(0.5, -0.5), Vec2::NEG_Y)];

fn sphere() -> Mesh {
    lathe(&[&arc(Vec2::ZERO, 0.5, -FRAC_PI_2, PI, 16)])
}

fn cylinder() -> Mesh {
    let wall = [(vec2(0.5, -0.5), Vec2::X), (vec2(0.5, 0.5), Vec2::X)];
    lathe(&[&BASE, &wall, &[(vec2(0.5, 0.5), Vec2::Y), (vec2(0.0, 0.5), Vec2::Y)]])
}

fn cone() -> Mesh {
    let normal = vec2(2.0, 1.0).normalize();
    lathe(&[&BASE, &[(vec2(0.5, -0.5), normal), (vec2(0.0, 0.5), normal)]])
}

fn capsule() -> Mesh {
    let ends = [arc(vec2(0.0, -0.25), 0.25, -FRAC_PI_2, FRAC_PI_2, 8), arc(vec2(0.0, 0.25), 0.25, 0.0, FRAC_PI_2, 8)];
    lathe(&[&ends.concat()])
}

fn torus() -> Mesh {
    lathe(&[&arc(vec2(0.375, 0.0), 0.125, -PI, TAU, 16)])
}

/// Exact at each quarter turn, so that poles and seams close.
fn direction(angle: f32) -> Vec2 {
    Vec2::from_angle(angle).map(|part| if part.abs() < 1e-6 { 0.0 } else { part })
}

fn arc(centre: Vec2, radius: f32, start: f32, sweep: f32, steps: u32) -> Vec<Rim> {
    let normals = (0..=steps).map(|step| direction(start + sweep * step as f32 / steps as f32));
    normals.map(|normal| (centre + normal * radius, normal)).collect()
}

/// Turns each smooth profile about Y. A profile runs upwards on the outside of the shape.
fn lathe(profiles: &[&[Rim]]) -> Mesh {
    let mut mesh = Mesh::default();
    for profile in profiles {
        for (ring, &(point, normal)) in profile.iter().enumerate() {
            let first = mesh.positions.len() as u32;
            for side in 0..=SIDES {
                let u = side as f32 / SIDES as f32;
                let out = direction(u * TAU);
                mesh.positions.push([point.x * out.x, point.y, -point.x * out.y]);
                mesh.normals.push([normal.x * out.x, normal.y, -normal.x * out.y]);
                mesh.uvs.push([u, 1.0 - ring as f32 / (profile.len() - 1) as f32]);
            }
            let Some((previous, _)) = ring.checked_sub(1).map(|ring| profile[ring]) else { continue };
            for above in first..first + SIDES {
                let below = above - SIDES - 1;
                // A ring on the axis is a point, where one triangle of each pair would have no area.
                if previous.x > 0.0 {
                    mesh.indices.extend([below, below + 1, above + 1]);
                }
                if point.x > 0.0 {
                    mesh.indices.extend([below, above + 1, above]);
                }
            }
        }
    }
    mesh
}

#[cfg(test)]
mod tests {
    use super::*;

    fn triangles(mesh: &Mesh) -> impl Iterator<Item = [usize; 3]> {
        mesh.indices.chunks(3).map(|corners| [0, 1, 2].map(|corner| corners[corner] as usize))
    }

    #[test]
    fn the_cube_is_twelve_triangles_and_exactly_one_unit() {
        let cube = cube();
        assert_eq!(cube.indices.len(), 36);
        assert!(cube.positions.as_flattened().iter().all(|part| part.abs() == 0.5));
    }

    #[test]
    fn every_shape_is_centred_and_one_unit_at_its_widest() {
        for shape in &SHAPES {
            let points: Vec<Vec3> = (shape.mesh)().positions.into_iter().map(Vec3::from).collect();
            let (min, max) = points.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &p| (min.min(p), max.max(p)));
            assert_eq!((min + max, max.max_element()), (Vec3::ZERO, 0.5), "{}", shape.asset);
        }
    }

    #[test]
    fn every_triangle_faces_the_way_of_its_unit_normals() {
        for shape in &SHAPES {
            let mesh = (shape.mesh)();
            assert_eq!([mesh.normals.len(), mesh.uvs.len()], [mesh.positions.len(); 2]);
            for corners in triangles(&mesh) {
                let [a, b, c] = corners.map(|corner| Vec3::from(mesh.positions[corner]));
                let facing = (b - a).cross(c - a).normalize();
                for normal in corners.map(|corner| Vec3::from(mesh.normals[corner])) {
                    assert!(normal.is_normalized() && facing.dot(normal) > 0.9, "{}", shape.asset);
                }
            }
        }
    }

    #[test]
    fn solids_enclose_the_volume_that_geometry_gives() {
        let solids = [
            (cube(), 1.0),
            (ramp(), 0.5),
            (sphere(), PI / 6.0),
            (cylinder(), PI / 4.0),
            (cone(), PI / 12.0),
            (capsule(), PI / 32.0 + PI / 48.0),
            (torus(), 2.0 * PI * PI * 0.375 / 64.0),
        ];
        for (mesh, expected) in solids {
            let corners = triangles(&mesh).map(|corners| corners.map(|corner| Vec3::from(mesh.positions[corner])));
            let volume: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((volume / expected - 1.0).abs() < 0.04, "{volume} against {expected}");
        }
    }
}
