//! Custom properties, as Tiled's types.

use maquette_sdk::prelude::*;
use maquette_tiles::Values;

use super::table::{Custom, Item, Table, hex};
use super::{Style, Syntax};
use crate::tiled::kept;

impl Style<'_> {
    /// Adds `properties`, which only Lua has when there are none.
    pub(super) fn properties<'v>(
        &self,
        table: &mut Table<'_>,
        values: impl IntoIterator<Item = (&'v Text, &'v Value)>,
        extra: &Values,
    ) {
        let types = extra.get(kept::TYPES);
        let all: Vec<_> = values.into_iter().filter_map(|(name, value)| self.custom(name, value, "", types)).collect();
        if !all.is_empty() || self.syntax == Syntax::Lua {
            table.set("properties", Item::Properties(all));
        }
    }

    fn custom<'a>(&self, name: &str, value: &Value, outer: &str, types: Option<&Value>) -> Option<Custom<'a>> {
        let path = format!("{outer}/{name}");
        let custom_type = types.and_then(|types| types.entry(&path)).and_then(Value::as_str);
        let members = |members: &mut dyn Iterator<Item = (String, Value)>| {
            Item::Properties(members.filter_map(|(name, value)| self.custom(&name, &value, &path, types)).collect())
        };
        let (kind, item) = match value {
            Value::Bool(yes) => ("bool", (*yes).into()),
            Value::Int(whole) => ("int", (*whole).into()),
            Value::Number(number) => ("float", (*number).into()),
            Value::Text(text) => ("string", text.as_str().into()),
            Value::Asset(file) => ("file", Item::Path(file.to_string())),
            Value::Colour(colour) if colour.0 == [0.0; 4] => ("color", "".into()),
            Value::Colour(colour) => ("color", hex(*colour, true).into()),
            Value::Object(None) => ("object", 0_u32.into()),
            Value::Object(Some(target)) => {
                let number = self.objects.get(&target.target()).copied();
                if number.is_none() {
                    self.warn(format!(
                        "the property {name:?} refers to what is not an object of its map, so it is left empty"
                    ));
                }
                ("object", number.unwrap_or(0).into())
            }
            Value::Map(entries) => {
                ("class", members(&mut entries.iter().map(|(name, value)| (name.to_string(), value.clone()))))
            }
            Value::Vec2(_) | Value::Vec3(_) | Value::Quat(_) => {
                let (floats, count) = value.floats();
                (
                    "class",
                    members(
                        &mut ["x", "y", "z", "w"]
                            .map(String::from)
                            .into_iter()
                            .zip(floats.map(Value::from))
                            .take(count),
                    ),
                )
            }
            Value::List(items) if custom_type.is_some() || self.syntax == Syntax::Lua => {
                ("list", members(&mut (0..).map(|at: usize| at.to_string()).zip(items.iter().cloned())))
            }
            Value::List(items) => {
                self.warn(
                    "lists are written as classes whose members are numbered from 1, which every Tiled since 1.8 keeps",
                );
                ("class", members(&mut (1..).map(|at: usize| at.to_string()).zip(items.iter().cloned())))
            }
            Value::Blob(_) => {
                self.warn(format!("the property {name:?} is bulk data, which is left out"));
                return None;
            }
        };
        Some(Custom { name: name.into(), kind, custom_type: custom_type.unwrap_or_default().into(), value: item })
    }
}
