//! Reads one property: `speed = 2.5`, or a table that says more.

use maquette_sdk::model::asset;
use maquette_sdk::model::glam::EulerRot;
use maquette_sdk::prelude::*;
use toml::de::DeValue;

use crate::source::{Checked, Entry, Table};

const KEYS: &[&str] = &["kind", "default", "min", "max", "unit", "help", "choices", "asset_kind", "former_names"];
const KINDS: [Kind; 10] = {
    use Kind::*;
    [Bool, Int, Number, Text, Vec2, Vec3, Quat, Colour, Object, Asset]
};

/// The property, and each name that it once had.
pub fn read(entry: Entry<'_>) -> Checked<(Property, Vec<Entry<'_>>)> {
    let table = match entry.value {
        DeValue::Table(_) => entry.table("a property", KEYS)?,
        _ => Table(Vec::new()),
    };
    let default = if entry.value.is_table() { table.get("default") } else { Some(entry) };
    let kind = match table.get("kind") {
        Some(kind) => named_kind(kind)?,
        None if table.get("choices").is_some() => Kind::Text,
        None if table.get("asset_kind").is_some() => Kind::Asset,
        None => default.and_then(implied_kind).ok_or_else(|| {
            entry.mistake(format!("`{}` needs a `kind`, or a `default` that shows its kind", entry.key))
        })?,
    };
    let numeric = matches!(kind, Kind::Int | Kind::Number | Kind::Vec2 | Kind::Vec3);
    let suits = |key| match key {
        "min" | "max" | "unit" => numeric,
        "choices" => kind == Kind::Text,
        "asset_kind" => kind == Kind::Asset,
        _ => true,
    };
    if let Some(stray) = table.0.iter().find(|entry| !suits(entry.key)) {
        return Err(stray.mistake(format!("a property of kind {kind} cannot have `{}`", stray.key)));
    }

    let mut property = Property::new(entry.key, kind.blank());
    property.help = table.read("help", Entry::text)?.unwrap_or_default().into();
    property.unit = table.read("unit", Entry::text)?.unwrap_or_default().into();
    property.choices = table.read("choices", choices)?.unwrap_or_default();
    if kind == Kind::Asset {
        property.asset_kind = table.read("asset_kind", Entry::text)?.unwrap_or(asset::MODEL).into();
    }
    let bound = |entry: Entry<'_>| if kind == Kind::Int { entry.int().map(|int| int as f64) } else { entry.number() };
    let min = table.read("min", bound)?.unwrap_or(f64::NEG_INFINITY);
    let max = table.read("max", bound)?.unwrap_or(f64::INFINITY);
    if min > max {
        return Err(table.get("min").unwrap_or(entry).mistake(format!("`min` is {min}, but `max` is only {max}")));
    }
    property.range = (min, max);
    property.default = match default {
        Some(default) => allowed(&property, value(default, kind)?).map_err(|cause| default.mistake(cause))?,
        None => blank(&property),
    };
    Ok((property, table.items("former_names")))
}

fn named_kind(entry: Entry<'_>) -> Checked<Kind> {
    let name = entry.text()?;
    let unknown =
        || entry.mistake(format!("unknown kind {name:?}: the kinds are {}", KINDS.map(Kind::name).join(", ")));
    KINDS.into_iter().find(|kind| kind.name() == name).ok_or_else(unknown)
}

/// A whole number is a `number` too, or `1` and `1.0` would declare different properties.
fn implied_kind(default: Entry<'_>) -> Option<Kind> {
    match default.value {
        DeValue::Boolean(_) => Some(Kind::Bool),
        DeValue::Integer(_) | DeValue::Float(_) => Some(Kind::Number),
        DeValue::String(_) => Some(Kind::Text),
        DeValue::Array(items) if items.len() == 2 => Some(Kind::Vec2),
        DeValue::Array(items) if items.len() == 3 => Some(Kind::Vec3),
        _ => None,
    }
}

fn choices(entry: Entry<'_>) -> Checked<Vec<Text>> {
    let mut choices: Vec<Text> = Vec::new();
    for item in entry.items() {
        let choice = item.text()?.into();
        if choices.contains(&choice) {
            return Err(item.mistake(format!("the choice {choice:?} is listed twice")));
        }
        choices.push(choice);
    }
    if choices.is_empty() { Err(entry.must_be("a list of at least one text")) } else { Ok(choices) }
}

fn value(entry: Entry<'_>, kind: Kind) -> Checked<Value> {
    Ok(match kind {
        Kind::Bool => entry.bool()?.into(),
        Kind::Int => entry.int()?.into(),
        Kind::Number => entry.number()?.into(),
        Kind::Text => entry.text()?.into(),
        Kind::Vec2 => DVec2::from(entry.numbers()?).into(),
        Kind::Vec3 => DVec3::from(entry.numbers()?).into(),
        Kind::Quat => {
            let [x, y, z] = entry.numbers()?.map(f64::to_radians);
            DQuat::from_euler(EulerRot::YXZ, y, x, z).into()
        }
        Kind::Colour => entry.colour()?.into(),
        Kind::Asset => Value::Asset(entry.asset()?),
        _ => return Err(entry.mistake(format!("a property of kind {kind} starts empty, so it cannot have a default"))),
    })
}

fn allowed(property: &Property, default: Value) -> Result<Value, String> {
    let (min, max) = property.range;
    let (floats, count) = default.to::<i64>().map_or_else(|| default.floats(), |int| ([int as f64; 4], 1));
    match default.as_str() {
        Some(text) if !property.choices.is_empty() && !property.choices.iter().any(|choice| choice == text) => {
            Err(format!("the default {text:?} is not one of the choices: {}", property.choices.join(", ")))
        }
        _ if floats[..count].iter().any(|&number| number < min) => Err(format!("the default is below `min`, {min}")),
        _ if floats[..count].iter().any(|&number| number > max) => Err(format!("the default is above `max`, {max}")),
        _ => Ok(default),
    }
}

/// The first choice, or the allowed number that is nearest to zero.
fn blank(property: &Property) -> Value {
    let nearest = 0_f64.clamp(property.range.0, property.range.1);
    match property.default.kind() {
        Kind::Int => Value::Int(nearest as i64),
        Kind::Number => nearest.into(),
        Kind::Vec2 => DVec2::splat(nearest).into(),
        Kind::Vec3 => DVec3::splat(nearest).into(),
        kind => property.choices.first().map_or(kind.blank(), |choice| choice.clone().into()),
    }
}
