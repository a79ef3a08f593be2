//! The name suffixes from which Godot's importer makes static collisions.

use std::f64::consts::{PI, TAU};

use maquette_sdk::model::export::{Convention, Object};
use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::prelude::*;
use serde_json::{Value as Json, json};

use super::File;
use super::collider::{Collider, Shape};

/// A designer who ends a name with one of these has told Godot what to do already.
const SUFFIXES: [&str; 7] = ["-col", "-convcol", "-colonly", "-convcolonly", "-rigid", "-navmesh", "-noimp"];
/// Metres. A flat thing still needs some depth to be stood on.
const THINNEST: f64 = 0.02;
const SIDES: u32 = 16;

/// What the name of a node ends with if it draws a mesh that `collider` stands for.
pub(super) fn suffix(name: &str, collider: Option<Collider>) -> &'static str {
    let name = name.to_lowercase();
    match collider.filter(|one| !one.is_trigger && !SUFFIXES.iter().any(|suffix| name.ends_with(suffix))) {
        Some(Collider { shape: Shape::Mesh, .. }) => "-col",
        Some(Collider { shape: Shape::Convex, .. }) => "-convcol",
        _ => "",
    }
}

impl File<'_> {
    /// A node for a solid box, sphere or cylinder, which Godot does not draw.
    pub(super) fn collision_node(&mut self, object: &Object, name: &str, collider: Collider) -> Result<Option<Json>> {
        let (convention, Collider { shape, size, offset, .. }) = (self.scene.convention, collider);
        if collider.is_body {
            self.warnings.add("rigid bodies get static collisions in Godot. Their `physics.body` is in their extras");
        }
        if matches!(shape, Shape::Mesh | Shape::Convex) && offset != DVec3::ZERO {
            self.warnings.add(format!("in Godot, {name:?} collides where it is drawn, without its collider's offset"));
        }
        if collider.is_trigger || matches!(shape, Shape::Mesh | Shape::Convex | Shape::None) {
            return Ok(None);
        }
        // A round shape stays round however its object is stretched, so it is sized in the world, with Y up.
        let axes = object.world_from_object.matrix3;
        let stretch = DVec3::from([0, 1, 2].map(|axis| axes.col(axis).length())).max(DVec3::splat(1e-9));
        let half = convention.per_axis(size * stretch).max(DVec3::splat(convention.length(THINNEST))) / 2.0;
        let (outline, half) = match shape {
            Shape::Sphere => (ball(), DVec3::splat(half.max_element())),
            Shape::Cylinder => (prism(SIDES, 1.0), DVec3::splat(half.x.max(half.z)).with_y(half.y)),
            _ => (prism(4, 2.0_f64.sqrt()), half),
        };
        let mesh = outline.turned(convention, convention.per_axis(half) / stretch);
        let mut node = json!({ "name": format!("{name}-colonly"), "mesh": self.bare_mesh("Collider", &mesh)? });
        if offset != DVec3::ZERO {
            node["translation"] = json!(offset.to_array());
        }
        Ok(Some(node))
    }
}

/// A shape that is turned about Y: its rings from the top down, each as a radius and a height.
struct Outline {
    sides: u32,
    rings: Vec<(f64, f64)>,
}

fn prism(sides: u32, radius: f64) -> Outline {
    Outline { sides, rings: vec![(radius, 1.0), (radius, -1.0)] }
}

fn ball() -> Outline {
    let rings = (1..SIDES / 2).map(|ring| (PI * f64::from(ring) / f64::from(SIDES / 2)).sin_cos());
    Outline { sides: SIDES, rings: rings.collect() }
}

impl Outline {
    /// Closed at heights of 1 and -1, and then scaled by `half`.
    fn turned(&self, convention: Convention, half: DVec3) -> Mesh {
        let (sides, rings) = (self.sides, self.rings.len() as u32);
        let around = |&(radius, height): &(f64, f64)| {
            let angles = (0..sides).map(move |side| (TAU * (f64::from(side) + 0.5) / f64::from(sides)).sin_cos());
            angles.map(move |(sin, cos)| DVec3::new(radius * sin, height, radius * cos))
        };
        let corners = self.rings.iter().flat_map(around).chain([DVec3::Y, DVec3::NEG_Y]);
        let at = |ring: u32, side: u32| ring * sides + side % sides;
        let mut triangles = Vec::new();
        for (side, next) in (0..sides).map(|side| (side, side + 1)) {
            triangles.push([at(rings, 0), at(0, side), at(0, next)]);
            triangles.push([at(rings, 1), at(rings - 1, next), at(rings - 1, side)]);
            for (upper, lower) in (1..rings).map(|ring| (ring - 1, ring)) {
                triangles.push([at(upper, side), at(lower, side), at(lower, next)]);
                triangles.push([at(upper, side), at(lower, next), at(upper, next)]);
            }
        }
        triangles.iter_mut().filter(|_| convention.left_handed).for_each(|corners| corners.swap(1, 2));
        let positions = corners.map(|corner| (convention.direction(corner) * half).as_vec3().into()).collect();
        Mesh { positions, indices: triangles.into_flattened(), ..Mesh::default() }
    }
}
