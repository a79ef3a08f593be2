//! Reads one XML value, whose element's name gives its kind.

use std::collections::BTreeMap;
use std::sync::Arc;

use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Chunks, Colour, Kind, Value};
use quick_xml::events::BytesStart;

use super::elements::{Attribute, Elements, attributes};
use crate::{Cause, limit, spelling};

/// Reads the element that `tag` opens, inside `depth` lists and maps. Gives its `name` too.
pub(super) fn read_value<'t>(
    elements: &mut Elements<'_>,
    tag: &'t BytesStart<'_>,
    depth: usize,
) -> Result<(Attribute<'t>, Value), Cause> {
    let kind = Kind::named(tag.name().0).ok_or_else(|| Cause::unknown("kind of value", tag.name().0))?;
    let start = elements.offset;
    let named = match kind {
        Kind::List | Kind::Map => {
            let [name] = attributes(tag, ["name"])?;
            let read_items = if kind == Kind::List { read_list } else { read_map };
            (name, read_items(elements, limit::VALUE_DEPTH.admit(depth + 1)?)?)
        }
        Kind::Blob => {
            let [name, element_size] = attributes(tag, ["name", "element_size"])?;
            (name, read_blob(elements, element_size.whole()?)?)
        }
        _ => {
            let [name, content] = attributes(tag, ["name", "value"])?;
            if content.content.is_none() {
                // Text between the tags is the likelier mistake, and has the more useful message.
                elements.leave()?;
            }
            let value = parse_leaf(kind, &content)?;
            elements.leave()?;
            (name, value)
        }
    };
    // What the caller finds wrong with the name is wrong in the opening tag.
    elements.offset = start;
    Ok(named)
}

fn parse_leaf(kind: Kind, content: &Attribute<'_>) -> Result<Value, Cause> {
    let text = content.required()?;
    Ok(match (kind, text.trim_ascii()) {
        (Kind::Bool, word) if word == "1" || word.eq_ignore_ascii_case("true") => Value::Bool(true),
        (Kind::Bool, word) if word == "0" || word.eq_ignore_ascii_case("false") => Value::Bool(false),
        (Kind::Bool, _) => return Err(Cause::expected("true or false", text)),
        (Kind::Int, _) => Value::Int(content.whole()?),
        (Kind::Number, _) => Value::Number(parse_floats::<1>(text)?[0]),
        (Kind::Vec2, _) => Value::Vec2(DVec2::from_array(parse_floats(text)?)),
        (Kind::Vec3, _) => Value::Vec3(DVec3::from_array(parse_floats(text)?)),
        (Kind::Quat, _) => Value::Quat(DQuat::from_array(parse_floats(text)?)),
        (Kind::Colour, _) => Value::Colour(Colour(parse_floats(text)?)),
        (Kind::Object, "") => Value::Object(None),
        (Kind::Object, path) => Value::Object(Some(spelling::parse_path(path)?)),
        (Kind::Asset, _) => Value::Asset(limit::text(text)?),
        _ => Value::Text(limit::text(text)?),
    })
}

/// Commas are refused, since `1,5` is one number in some locales and two in others.
fn parse_floats<const N: usize>(text: &str) -> Result<[f64; N], Cause> {
    let wrong = || match N {
        1 => Cause::expected("a number such as 1.5", text),
        _ => Cause::expected(&format!("{N} numbers such as 1.5, with spaces between"), text),
    };
    let mut words = text.split_ascii_whitespace();
    let mut floats = [0.0; N];
    for float in &mut floats {
        *float = limit::finite(words.next().and_then(|word| word.parse().ok()).ok_or_else(wrong)?)?;
    }
    if words.next().is_none() { Ok(floats) } else { Err(wrong()) }
}

fn read_list(elements: &mut Elements<'_>, depth: usize) -> Result<Value, Cause> {
    let mut items = Vec::new();
    while let Some(tag) = elements.child()? {
        limit::ITEMS.admit(items.len() + 1)?;
        let (name, item) = read_value(elements, &tag, depth)?;
        if let Some(name) = name.content {
            return Err(Cause::expected("no name on a list's item", &name));
        }
        items.push(item);
    }
    Ok(Value::List(items.into()))
}

fn read_map(elements: &mut Elements<'_>, depth: usize) -> Result<Value, Cause> {
    let mut entries = BTreeMap::new();
    while let Some(tag) = elements.child()? {
        let (name, item) = read_value(elements, &tag, depth)?;
        limit::add_entry(&mut entries, limit::text(name.required()?)?, item)?;
    }
    Ok(Value::Map(Arc::new(entries)))
}

fn read_blob(elements: &mut Elements<'_>, element_size: u32) -> Result<Value, Cause> {
    let mut chunks = Chunks::new();
    while let Some(tag) = elements.child()? {
        if tag.name().0 != "chunk" {
            return Err(Cause::unknown("element", tag.name().0));
        }
        let [at, bytes] = attributes(&tag, ["at", "value"])?;
        let (at, bytes) = (spelling::parse_chunk_key(at.required()?)?, spelling::parse_base64(bytes.required()?)?);
        limit::add_chunk(&mut chunks, at, bytes)?;
        elements.leave()?;
    }
    limit::blob(element_size, chunks)
}
