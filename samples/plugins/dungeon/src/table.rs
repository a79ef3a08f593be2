//! A composite: one object of several meshes, with a switch that exposes them as child objects and takes them back.

use maquette_sdk::model::visual::{Mapping, ModelVisual};
use maquette_sdk::prelude::*;

const EXPOSED: &str = "expose_parts";
/// A list of maps, each the properties of one `core.mesh`. It is empty while they are exposed.
const PARTS: &str = "parts";
/// A custom property that tells a part from a mug that a designer has put on the table.
const MARK: &str = "table_part";

pub fn register(plugin: &mut Plugin) {
    plugin
        .object_type("dungeon.table")
        .icon("picnic-table")
        .colour(Colour::hex(0xc89058))
        .placeable()
        .property(
            Property::bool(EXPOSED, false).help(
                "Makes each part a child to edit. Turning it off keeps the edits, but not references to the parts",
            ),
        )
        .property(Property::new(PARTS, plain_parts()).hidden())
        .visuals(|table, draw| parts(table).iter().for_each(|part| draw.model(&visual(part))))
        // All that this does is in the same undo step as the switch. Undo restores records, and never calls it.
        .on_set(|table, name, value| {
            if name == EXPOSED && table.value(EXPOSED).as_ref() != Some(value) {
                if value.to() == Some(true) { expose(table) } else { take_back(table) }?;
            }
            Ok(OnSet::Store)
        });
}

fn expose(table: Object<'_>) -> Result {
    for part in parts(table) {
        let Value::Map(part) = part else { return Err(Error::new("each of a table's `parts` must be a map")) };
        let mut properties: Vec<_> = part.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        properties.push((MARK, true.into()));
        table.editor().create("core.mesh", Some(table.id()), &properties)?;
    }
    table.store(PARTS, Some(Kind::List.blank()))
}

fn take_back(table: Object<'_>) -> Result {
    let editor = table.editor();
    let mut ids = editor.children(Some(table.id()));
    ids.retain(|&id| editor.object(id).get(MARK) == Some(true));
    let mut parts = Vec::new();
    for part in ids.iter().map(|&id| editor.object(id)) {
        let stored = part.properties().into_iter().filter(|info| info.stored).map(|info| info.property.name);
        let values =
            stored.filter(|name| name.as_str() != MARK).filter_map(|name| Some((name.as_str(), part.value(&name)?)));
        parts.push(Value::map(values));
        // What hangs from a part stays in the scene.
        editor.reparent(&editor.children(Some(part.id())), Some(table.id()), None)?;
    }
    editor.delete(&ids)?;
    table.store(PARTS, Some(Value::list(parts)))
}

fn parts(table: Object<'_>) -> Vec<Value> {
    if let Some(Value::List(parts)) = table.value(PARTS) { parts.to_vec() } else { Vec::new() }
}

/// Draws a part as `core.mesh` would.
fn visual(part: &Value) -> ModelVisual {
    let asset = |name| part.entry(name).and_then(Value::as_str);
    let pose = Pose {
        position: part.entry(names::POSITION).and_then(Value::to).unwrap_or(DVec3::ZERO),
        rotation: part.entry(names::ROTATION).and_then(Value::to).unwrap_or(DQuat::IDENTITY),
        scale: part.entry(names::SCALE).and_then(Value::to).unwrap_or(DVec3::ONE),
    };
    ModelVisual {
        object_from_model: pose.to_affine(),
        tint: part.entry("colour").and_then(Value::to).unwrap_or(Colour::WHITE),
        texture: asset("texture").unwrap_or_default().into(),
        image_from_uv: Mapping::read(|name| part.entry(name).cloned()).image_from_uv(),
        ..ModelVisual::new(asset("mesh").unwrap_or("builtin:cube"))
    }
}

fn plain_parts() -> Value {
    let part = |name: &str, position: [f64; 3], size: [f64; 3], colour| {
        Value::map([
            (names::NAME, name.into()),
            (names::POSITION, DVec3::from(position).into()),
            (names::SCALE, DVec3::from(size).into()),
            ("colour", Colour::hex(colour).into()),
        ])
    };
    let corners = [[-0.75, -0.35], [0.75, -0.35], [-0.75, 0.35], [0.75, 0.35]];
    let legs = corners.map(|[x, z]| part("Leg", [x, 0.36, z], [0.12, 0.72, 0.12], 0x6e4a2c));
    Value::list([part("Top", [0.0, 0.76, 0.0], [1.8, 0.08, 1.0], 0x9a6b40)].into_iter().chain(legs))
}
