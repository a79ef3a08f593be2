//! Values to try on a property, suited to its kind, range and choices.

use std::sync::Arc;

use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Blob, Colour, Id, Kind, Property, Value};

/// Whatever a format might fail to escape.
const AWKWARD_TEXT: &str = " \"Zoë's\" <門> & 🗝 \\ ,;=#\n\tline two ";

/// The values to set in turn, ending with the default. `other` is an object to refer to, and `asset` a reference that
/// suits the property.
pub fn values(property: &Property, other: Id, asset: &str) -> Vec<Value> {
    let numbers = numbers(property);
    // Each of a vector's numbers differs from the next, so that two that are swapped show.
    let at = |index: usize| numbers[index % numbers.len()];
    let each = |make: &dyn Fn(usize) -> Value| (0..numbers.len()).map(make).collect();
    let mut values: Vec<Value> = match &property.default {
        Value::Bool(yes) => vec![(!yes).into()],
        Value::Int(_) => {
            let wholes = numbers.iter().flat_map(|number| [number.floor(), number.ceil()]);
            let allowed = wholes.filter(|whole| (property.range.0..=property.range.1).contains(whole));
            allowed.map(|whole| Value::Int(whole as i64)).collect()
        }
        Value::Number(_) => each(&|index| at(index).into()),
        Value::Vec2(_) => each(&|index| DVec2::new(at(index), at(index + 1)).into()),
        Value::Vec3(_) => each(&|index| DVec3::new(at(index), at(index + 1), at(index + 2)).into()),
        Value::Text(_) if property.choices.is_empty() => vec!["".into(), "north gate".into(), AWKWARD_TEXT.into()],
        Value::Text(_) => property.choices.iter().cloned().map(Value::Text).collect(),
        Value::Quat(_) => vec![DQuat::from_scaled_axis(DVec3::new(0.3, -1.1, 0.7)).into()],
        Value::Colour(_) => vec![Colour::hex(0x3a7bd5).into(), Colour([0.9, 0.1, 1.0 / 3.0, 0.5]).into()],
        Value::Object(_) => vec![other.into()],
        Value::Asset(_) => vec![Value::asset(""), Value::asset(asset)],
        Value::List(items) => {
            let item = items.first().cloned().unwrap_or(Value::Number(0.1));
            vec![Kind::List.blank(), Value::list([item.clone(), item])]
        }
        Value::Map(entries) => {
            let item = entries.values().next().cloned().unwrap_or(Value::list([true, false]));
            vec![Kind::Map.blank(), Value::map([("a b", item)])]
        }
        Value::Blob(blob) => {
            let element: Arc<[u8]> = (0..blob.element_size).map(|byte| byte as u8 ^ 0x81).collect();
            let (key, chunk) = blob.chunks.iter().next().unwrap_or((&[-1, 0, 2], &element));
            let chunks = [(*key, chunk.iter().map(|byte| byte ^ 1).collect())].into();
            vec![Value::Blob(Arc::new(Blob { element_size: blob.element_size, chunks }))]
        }
    };
    values.retain(|value| *value != property.default);
    values.dedup();
    values.push(property.default.clone());
    values
}

/// The ends of the range, and a few numbers inside it that need every digit. There is always at least one.
fn numbers(property: &Property) -> Vec<f64> {
    let (min, max) = property.range;
    let usual = property.default.to::<i64>().map_or(property.default.floats().0[0], |whole| whole as f64);
    let inside = [usual + 0.1, usual - 7.0 / 3.0, usual + 41.5].map(|number| number.max(min).min(max));
    // A bound as large as this stands for no bound, and the plugin need not cope with it.
    let ends = [min, max].into_iter().filter(|end| end.abs() < 1e12);
    let mut numbers: Vec<f64> = inside.into_iter().chain(ends).collect();
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    numbers
}
