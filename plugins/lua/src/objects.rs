//! One object as a table.

use maquette_quoting::lua;
use maquette_sdk::Warnings;
use maquette_sdk::model::component;
use maquette_sdk::model::export::{Object, Placement, Scene};
use maquette_sdk::model::visual::{Camera, Light, LightKind, Projection};
use maquette_sdk::prelude::*;

use crate::table::{Lua, Table};
use crate::value::{matrix, value};

/// Inside the scene and its list.
const DEPTH: usize = 2;

pub fn object(scene: &Scene, object: &Object, warnings: &mut Warnings) -> Lua {
    let (record, pose, mut table) = (&object.record, object.pose(), Table::lines(DEPTH));
    table.set("id", Lua::text(&record.id.to_string()));
    table.set("type", Lua::text(&record.type_id));
    table.set("name", Lua::text(record.name()));
    if let Some(parent) = object.parent.and_then(|index| scene.objects.get(index as usize)) {
        table.set("parent", Lua::text(&parent.record.id.to_string()));
    }
    if !object.prefab.is_empty() {
        table.set("prefab", Lua::text(&object.prefab));
    }
    table.set("position", Lua::vector(&pose.position.to_array()));
    table.set("rotation", Lua::vector(&pose.rotation.to_array()));
    table.set("scale", Lua::vector(&pose.scale.to_array()));
    table.set("world_position", Lua::vector(&object.world_from_object.translation.to_array()));
    table.set("world_matrix", matrix(object.world_from_object));

    let mut components: Vec<_> = component::of(record).map(|(id, _)| (id, Table::new(DEPTH + 2))).collect();
    let mut properties = Table::lines(DEPTH + 1);
    for (name, held) in record.properties.iter() {
        held.visit_leaves(&mut |leaf| {
            if leaf.to().is_some_and(|whole| !lua::fits_number(whole)) {
                warnings.add(format!(
                    "{}: {name:?} holds {leaf}, which no Lua number can, so it is an int64_t that only LuaJIT reads",
                    record.describe()
                ));
            }
        });
        let place = |id: &str| components.iter().position(|(one, _)| *one == id);
        let is_marker = component::marked(&name).and_then(place).is_some();
        match component::split(&name).and_then(|(id, member)| Some((place(id)?, member))) {
            Some((at, member)) => components[at].1.set(member, value(held, DEPTH + 3)),
            None if is_marker || is_in_heading(&name, held) => {}
            None => properties.set(&name, value(held, DEPTH + 2)),
        }
    }
    table.set("properties", properties.finish());
    table.set("components", Table::map(DEPTH + 1, components.into_iter().map(|(id, members)| (id, members.finish()))));

    let lists: [(&str, Vec<Lua>); 3] = [
        ("draws", object.placements.iter().map(placement).collect()),
        ("lights", object.lights.iter().map(light).collect()),
        ("cameras", object.cameras.iter().map(camera).collect()),
    ];
    for (name, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        table.set(name, Table::list(DEPTH + 1, list));
    }
    table.finish()
}

/// Whether the object's own fields already hold a property.
fn is_in_heading(name: &str, value: &Value) -> bool {
    matches!(
        (name, value.kind()),
        (names::NAME, Kind::Text) | (names::POSITION | names::SCALE, Kind::Vec3) | (names::ROTATION, Kind::Quat)
    )
}

fn placement(placement: &Placement) -> Lua {
    let moved = (placement.object_from_model != DAffine3::IDENTITY).then(|| matrix(placement.object_from_model));
    let model = ("model", Lua::literal(placement.model + 1));
    Table::map(DEPTH + 2, [model].into_iter().chain(moved.map(|moved| ("matrix", moved))))
}

fn light(light: &Light) -> Lua {
    let (colour, range) = (|colour: Colour| Lua::numbers(colour.0), ("range", Lua::number(light.range)));
    let (kind, more) = match light.kind {
        LightKind::Directional => ("directional", vec![("shadows", Lua::literal(light.shadows))]),
        LightKind::Point => ("point", vec![range]),
        LightKind::Spot { inner, outer } => {
            ("spot", vec![range, ("inner", Lua::number(inner)), ("outer", Lua::number(outer))])
        }
        LightKind::Ambient { below } => ("ambient", vec![("below", colour(below))]),
        LightKind::Sky { horizon, below } => ("sky", vec![("horizon", colour(horizon)), ("below", colour(below))]),
    };
    let all =
        [("kind", Lua::text(kind)), ("colour", colour(light.colour)), ("intensity", Lua::number(light.intensity))];
    Table::map(DEPTH + 2, all.into_iter().chain(more))
}

fn camera(camera: &Camera) -> Lua {
    let view = match camera.projection {
        Projection::Perspective(angle) => ("field_of_view", Lua::number(angle)),
        Projection::Orthographic(height) => ("height", Lua::number(height)),
    };
    Table::map(DEPTH + 2, [view, ("near", Lua::number(camera.near)), ("far", Lua::number(camera.far))])
}
