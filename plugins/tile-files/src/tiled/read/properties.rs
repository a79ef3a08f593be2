//! Custom properties of every type.

use maquette_sdk::model::limits;
use maquette_sdk::prelude::*;
use maquette_tiles::{About, Values};

use super::Reading;
use crate::tiled::element::{Element, excerpt};
use crate::tiled::kept;

/// Leaves room for the lists and maps that a tile's collision shapes are stored in.
const DEEPEST: usize = limits::VALUE_DEPTH - 8;

impl Reading<'_> {
    /// An element's name, class and properties.
    pub(super) fn about(&mut self, element: &Element<'_>) -> Result<About> {
        let mut types = Values::new();
        let properties = self.members(element, "", 0, &mut types)?;
        let extra = (!types.is_empty()).then(|| (kept::TYPES.into(), Value::map(types))).into_iter().collect();
        // A terrain set's `type` is its kind.
        let class = if element.name == "wangset" { element.word("class") } else { element.class() };
        Ok(About { id: None, name: element.word("name").into(), class: class.into(), properties, extra })
    }

    fn members(&mut self, holder: &Element<'_>, path: &str, depth: usize, types: &mut Values) -> Result<Values> {
        let member = |property: &Element<'_>| {
            let name = property.word("name");
            Ok((name.into(), self.value(property, &format!("{path}/{name}"), depth, types)?))
        };
        holder.listed("properties", "property").map(member).collect()
    }

    fn value(&mut self, property: &Element<'_>, path: &str, depth: usize, types: &mut Values) -> Result<Value> {
        if depth > DEEPEST {
            return Err(property.fault(format!("classes are nested more than {DEEPEST} deep")));
        }
        let (kind, text) = (property.word("type"), property.get("value").unwrap_or(&property.text));
        let custom =
            property.get("propertytype").filter(|custom| !custom.is_empty()).or((kind == "list").then_some(""));
        types.extend(custom.map(|custom| (path.into(), custom.into())));
        Ok(match kind {
            "" | "string" => text.into(),
            "int" => Value::Int(property.whole("value")?.unwrap_or(0)),
            "float" => match text.trim().parse::<f64>() {
                Ok(number) if number.is_finite() => number.into(),
                _ => property.number("value", 0.0)?.into(),
            },
            "bool" => property.flag("value", false)?.into(),
            "color" => property.colour("value")?.unwrap_or(Colour([0.0; 4])).into(),
            "file" => Value::asset(self.path(text)),
            "object" => match property.count("value")? {
                0 => Value::Object(None),
                number if self.objects.contains(&number) => self.object_id(number).into(),
                number => {
                    self.import.warn(format!("{} refers to object {number}, which is not there", property.title()));
                    Value::Object(None)
                }
            },
            "class" => Value::map(self.members(property, path, depth + 1, types)?),
            "list" => {
                let item = |(at, item)| self.value(item, &format!("{path}/{at}"), depth + 1, types);
                Value::list(property.all("item").enumerate().map(item).collect::<Result<Vec<_>>>()?)
            }
            other => {
                self.import.warn(format!(
                    "{} has the unknown type {:?}, and is read as text",
                    property.title(),
                    excerpt(other)
                ));
                text.into()
            }
        })
    }
}
