//! What a shape draws: a mesh for each material, with texture coordinates that follow the world's axes.

use maquette_drafting::overlay::REMOVING;
use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::visual::{Lines, ModelVisual};
use maquette_sdk::prelude::*;

use crate::face::Face;
use crate::form::Form;
use crate::grid::GRID;
use crate::solid::Polygon;
use crate::weld::{Patch, patches};
use crate::{cutting, shape};

/// A plain room's floor is darker, or from straight above its walls would not show.
const FLOOR_SHADE: f32 = 0.6;

pub fn describe(object: Object<'_>, draw: Draw<'_>) {
    if shape::is_cutter(object) {
        return describe_cutter(object, draw);
    }
    let (solid, world_from_shape) = (cutting::result(object), shape::world_from(object));
    let metres_per_repeat = object.get("texture_size").filter(|&size: &f64| size > 0.0).unwrap_or(1.0);
    let mut meshes: Vec<(Text, Mesh)> = Vec::new();
    for patch in patches(&solid.surface) {
        let material = material_of(object, patch.polygon);
        let index = meshes.iter().position(|(other, _)| *other == material).unwrap_or_else(|| {
            meshes.push((material.clone(), Mesh::default()));
            meshes.len() - 1
        });
        let (mesh, repeat) = (&mut meshes[index].1, if material == GRID { 1.0 } else { metres_per_repeat });
        let [u, v] = texture_axes(patch.polygon, world_from_shape).map(|axis| axis / repeat);
        let uv = |point| {
            let point = world_from_shape.transform_point3(point);
            DVec2::new(point.dot(u), point.dot(v))
        };
        // Whole repeats are dropped, which keeps single precision fine enough far from the origin.
        let start = uv(DVec3::ZERO).floor();
        mesh.uvs.extend(patch.corners.iter().map(|&corner| (uv(corner) - start).as_vec2().to_array()));
        add(mesh, &patch);
        if material == GRID {
            let shade = if patch.polygon.face == Face::Floor { FLOOR_SHADE } else { 1.0 };
            mesh.colours.resize(mesh.positions.len(), [shade, shade, shade, 1.0]);
        }
    }
    for (material, mesh) in meshes {
        let tint = object.get("colour").filter(|_| material == GRID).unwrap_or(Colour::WHITE);
        draw.triangles(&mesh, &ModelVisual { material, tint, ..ModelVisual::new("") });
    }
}

fn describe_cutter(cutter: Object<'_>, draw: Draw<'_>) {
    let (solid, mut mesh) = (Form::read(cutter).filled(), Mesh::default());
    patches(&solid.surface).iter().for_each(|patch| add(&mut mesh, patch));
    draw.triangles(&mesh, &ModelVisual { tint: REMOVING.with_alpha(0.03), guide: true, ..ModelVisual::new("") });
    let segments = solid.surface.iter().flat_map(Polygon::edges).map(<[DVec3; 2]>::from).collect();
    draw.lines(&Lines { segments, colour: REMOVING.with_alpha(0.7), when_selected: true });
}

fn add(mesh: &mut Mesh, patch: &Patch<'_>) {
    let first = mesh.positions.len() as u32;
    mesh.indices.extend(patch.indices.iter().map(|index| first + index));
    mesh.positions.extend(patch.corners.iter().map(|corner| corner.as_vec3().to_array()));
    mesh.normals.resize(mesh.positions.len(), patch.polygon.plane.normal.as_vec3().to_array());
}

/// A face that a cutter left wears the cutter's material, or else the shape's own.
fn material_of(object: Object<'_>, polygon: &Polygon) -> Text {
    let owner = polygon.cutter.map_or(object, |cutter| object.editor().object(cutter));
    let choices = [(owner, polygon.face.property()), (owner, shape::MATERIAL.into()), (object, shape::MATERIAL.into())];
    choices.iter().map(|(owner, name)| owner.text(name)).find(|one| !one.is_empty()).unwrap_or(GRID.into())
}

/// The directions in the world in which U and V grow. An image stands upright on a wall, and on a floor faces +Z.
fn texture_axes(polygon: &Polygon, world_from_shape: DAffine3) -> [DVec3; 2] {
    let mut normal = (world_from_shape.matrix3.inverse().transpose() * polygon.plane.normal).normalize_or(DVec3::Y);
    if polygon.face == Face::Around {
        // Facets that are projected alike have no seam between them.
        normal = Face::side_facing(normal).outward();
    }
    let across = if normal.y.abs() > 1.0 - 1e-9 { DVec3::X } else { DVec3::Y.cross(normal).normalize() };
    [across, across.cross(normal)]
}
