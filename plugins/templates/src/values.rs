//! Properties, lights and cameras as a template's values.

use std::sync::Arc;

use maquette_sdk::model::visual::{Camera, Light, LightKind, Projection};
use maquette_sdk::model::{Colour, Value as Held};
use minijinja::value::{Enumerator, Object, ObjectRepr};
use minijinja::{Value, context};

/// A list whose numbers also have names, so that both `position.x` and `position | join(" ")` work.
#[derive(Debug)]
struct Vector {
    names: &'static str,
    numbers: [f64; 4],
}

impl Object for Vector {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let index = match key.as_str() {
            Some(name) => self.names.find(name).filter(|_| name.len() == 1),
            None => key.as_usize().filter(|&index| index < self.names.len()),
        };
        Some(self.numbers[index?].into())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.names.len())
    }
}

pub fn value(held: &Held) -> Value {
    let vector = |names| Value::from_object(Vector { names, numbers: held.floats().0 });
    match held {
        Held::Bool(yes) => (*yes).into(),
        Held::Int(whole) => (*whole).into(),
        Held::Number(number) => (*number).into(),
        Held::Text(text) | Held::Asset(text) => text.as_str().into(),
        Held::Vec2(_) => vector("xy"),
        Held::Vec3(_) => vector("xyz"),
        Held::Quat(_) => vector("xyzw"),
        Held::Colour(_) => vector("rgba"),
        Held::Object(path) => path.as_ref().map(|path| path.target().to_string()).into(),
        Held::List(items) => items.iter().map(value).collect(),
        Held::Map(entries) => Value::from_pairs(entries.iter().map(|(name, item)| (name.as_str(), value(item)))),
        Held::Blob(blob) => {
            let chunks = blob.chunks.iter().map(|(at, bytes)| {
                context! { at => Value::from_iter(*at), bytes => Value::from_iter(bytes.iter().copied()) }
            });
            context! { element_size => blob.element_size, chunks => Value::from_iter(chunks) }
        }
    }
}

pub fn light(light: &Light) -> Value {
    let colour = |colour: Colour| value(&colour.into());
    let (kind, more) = match light.kind {
        LightKind::Directional => ("directional", vec![("shadows", light.shadows.into())]),
        LightKind::Point => ("point", vec![]),
        LightKind::Spot { inner, outer } => ("spot", vec![("inner", inner.into()), ("outer", outer.into())]),
        LightKind::Ambient { below } => ("ambient", vec![("below", colour(below))]),
        LightKind::Sky { horizon, below } => ("sky", vec![("horizon", colour(horizon)), ("below", colour(below))]),
    };
    let all: [(&str, Value); 4] = [
        ("kind", kind.into()),
        ("colour", colour(light.colour)),
        ("intensity", light.intensity.into()),
        ("range", light.range.into()),
    ];
    Value::from_pairs(all.into_iter().chain(more))
}

pub fn camera(camera: &Camera) -> Value {
    let view = match camera.projection {
        Projection::Perspective(angle) => ("field_of_view", angle),
        Projection::Orthographic(height) => ("height", height),
    };
    Value::from_pairs([view, ("near", camera.near), ("far", camera.far)])
}
