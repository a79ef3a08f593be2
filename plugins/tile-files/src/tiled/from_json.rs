//! Parses Tiled's JSON into the elements of its XML.

use std::borrow::Cow;
use std::collections::BTreeMap;

use maquette_codec::Place;
use maquette_sdk::{Error, Result};
use serde_json::value::RawValue;

use super::element::Element;
use crate::json_fault::json_fault;
use crate::limits;

type Members<'a> = BTreeMap<String, &'a RawValue>;

/// The key of a list, the element that holds it in XML if any does, and the element of each item.
const LISTS: [(&str, Option<&str>, &str); 12] = [
    ("layers", None, "layer"),
    ("tilesets", None, "tileset"),
    ("tiles", None, "tile"),
    ("objects", None, "object"),
    ("colors", None, "wangcolor"),
    ("cornercolors", None, "wangcornercolor"),
    ("edgecolors", None, "wangedgecolor"),
    ("wangtiles", None, "wangtile"),
    ("animation", Some("animation"), "frame"),
    ("wangsets", Some("wangsets"), "wangset"),
    ("terrains", Some("terraintypes"), "terrain"),
    ("chunks", Some("data"), "chunk"),
];

pub fn parse(file: &str) -> Result<Element<'_>> {
    let root: &RawValue = serde_json::from_str(file).map_err(|error| json_fault(file, &error))?;
    let parser = Parser { file };
    let has = |members: &Members<'_>, keys: &[&str]| keys.iter().all(|key| members.contains_key(*key));
    let name = match parser.members(root) {
        Ok(members) if has(&members, &["layers", "tilewidth"]) => "map",
        Ok(members) if has(&members, &["tilewidth", "tileheight"]) => "tileset",
        Ok(members) if members.get("type").is_some_and(|kind| kind.get() == "\"template\"") => "template",
        Ok(members) if members.get("format").is_some_and(|kind| kind.get() == "\"maquette-scene\"") => {
            return Err(parser.fault(root, "this is a Maquette scene, whose name should end in .mq.json"));
        }
        Ok(members) if has(&members, &["defs", "levels"]) => {
            return Err(parser.fault(root, "this is an LDtk project, whose name should end in .ldtk"));
        }
        _ => return Err(parser.fault(root, "this JSON is not one of Tiled's maps, tilesets or templates")),
    };
    parser.element(name, root, 0)
}

struct Parser<'a> {
    file: &'a str,
}

impl<'a> Parser<'a> {
    fn before(&self, value: &'a RawValue) -> &'a str {
        &self.file[..value.get().as_ptr().addr() - self.file.as_ptr().addr()]
    }

    fn fault(&self, value: &'a RawValue, cause: &str) -> Error {
        Error::new(format!("{}: {cause}", Place::in_text(self.file, self.before(value).len())))
    }

    fn members(&self, value: &'a RawValue) -> Result<Members<'a>> {
        let mut members: Members<'a> =
            serde_json::from_str(value.get()).map_err(|_| self.fault(value, "there should be an object here"))?;
        members.retain(|_, value| value.get() != "null");
        Ok(members)
    }

    fn items(&self, value: &'a RawValue) -> Result<Vec<&'a RawValue>> {
        serde_json::from_str(value.get()).map_err(|_| self.fault(value, "there should be a list here"))
    }

    /// A string's contents, a list's without its brackets, and anything else as it is written.
    fn text(&self, value: &'a RawValue) -> Result<Cow<'a, str>> {
        let written = value.get();
        match written.as_bytes()[0] {
            b'"' if written.contains('\\') => {
                serde_json::from_str::<String>(written).map(Cow::from).map_err(|_| self.fault(value, "a bad string"))
            }
            b'"' | b'[' => Ok(written[1..written.len() - 1].into()),
            _ => Ok(written.into()),
        }
    }

    fn blank(&self, name: &'static str, value: &'a RawValue) -> Element<'a> {
        Element { name: name.into(), before: self.before(value), ..Element::default() }
    }

    fn deeper(&self, value: &'a RawValue, depth: usize) -> Result<usize> {
        let too_deep = || self.fault(value, &format!("objects are nested more than {} deep", limits::DEPTH));
        Some(depth + 1).filter(|&depth| depth <= limits::DEPTH).ok_or_else(too_deep)
    }

    fn element(&self, name: &'static str, whole: &'a RawValue, depth: usize) -> Result<Element<'a>> {
        let (mut element, mut members, depth) =
            (self.blank(name, whole), self.members(whole)?, self.deeper(whole, depth)?);
        if matches!(name, "map" | "tileset" | "layer" | "objectgroup")
            && let Some(kind) = members.remove("type")
            && name == "layer"
            && kind.get() != "\"tilelayer\""
        {
            element.name = self.text(kind)?;
        }
        if let Some(source) = members.remove("image") {
            let mut image = self.blank("image", source);
            image.attributes.push(("source".into(), self.text(source)?));
            for (key, attribute) in [("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")]
            {
                image.attributes.extend(
                    members.remove(key).map(|value| self.text(value)).transpose()?.map(|text| (attribute.into(), text)),
                );
            }
            element.children.push(image);
        }
        if let Some(properties) = members.remove("properties") {
            element.children.push(self.properties(properties, members.remove("propertytypes"), depth)?);
        }
        let old_properties = members.remove("tileproperties").zip(Some(members.remove("tilepropertytypes")));
        for (key, value) in members {
            self.member(&mut element, key, value, depth)?;
        }
        if let Some((tiles, kinds)) = old_properties {
            self.old_tile_properties(&mut element, tiles, kinds, depth)?;
        }
        let packing = element.attributes.iter().filter(|(key, _)| key == "encoding" || key == "compression").cloned();
        if let Some(data) = element.children.iter_mut().find(|child| child.name == "data") {
            data.attributes.extend(packing);
        }
        Ok(element)
    }

    fn member(&self, element: &mut Element<'a>, key: String, value: &'a RawValue, depth: usize) -> Result {
        let is_object = value.get().starts_with('{');
        let single = ["tileoffset", "grid", "transformations", "objectgroup", "text", "tileset", "object"];
        match key.as_str() {
            // Before Tiled 1.2, tiles were listed by their numbers.
            "tiles" if is_object => {
                for (id, tile) in self.members(value)? {
                    let mut tile = self.element("tile", tile, depth)?;
                    tile.attributes.push(("id".into(), id.into()));
                    element.children.push(tile);
                }
            }
            key if let Some(&(_, holder, item)) = LISTS.iter().find(|list| list.0 == key) => {
                let items = self.items(value)?.into_iter().map(|one| self.element(item, one, depth));
                let children = items.collect::<Result<Vec<_>>>()?;
                match holder {
                    Some(holder) => element.children.push(Element { children, ..self.blank(holder, value) }),
                    None => element.children.extend(children),
                }
            }
            "data" if element.name == "chunk" => element.text = self.text(value)?,
            "data" => element.children.push(Element { text: self.text(value)?, ..self.blank("data", value) }),
            "text" if element.name == "text" => element.text = self.text(value)?,
            "ellipse" | "point" | "capsule" if value.get() == "true" => {
                element.children.push(Element { name: key.into(), ..self.blank("", value) });
            }
            "polygon" | "polyline" => {
                let mut points = String::new();
                for point in self.items(value)? {
                    let point = self.members(point)?;
                    let [x, y] = ["x", "y"].map(|axis| point.get(axis).map_or("0", |number| number.get()));
                    points.extend([x, ",", y, " "]);
                }
                let attributes = vec![("points".into(), points.into())];
                element.children.push(Element { name: key.into(), attributes, ..self.blank("", value) });
            }
            key if is_object && let Some(name) = single.into_iter().find(|name| *name == key) => {
                element.children.push(self.element(name, value, depth)?);
            }
            _ => element.attributes.push((key.into(), self.text(value)?)),
        }
        Ok(())
    }

    /// A list of them, or an object of values: the members of a class, and all properties before Tiled 1.2.
    fn properties(&self, all: &'a RawValue, kinds: Option<&'a RawValue>, depth: usize) -> Result<Element<'a>> {
        let (mut properties, depth) = (self.blank("properties", all), self.deeper(all, depth)?);
        if all.get().starts_with('[') {
            for one in self.items(all)? {
                let mut members = self.members(one)?;
                let value = members.remove("value");
                let attributes = members.into_iter().map(|(key, value)| Ok((key.into(), self.text(value)?)));
                let property =
                    Element { attributes: attributes.collect::<Result<_>>()?, ..self.blank("property", one) };
                properties.children.push(self.valued(property, value, depth)?);
            }
            return Ok(properties);
        }
        let kinds = kinds.map(|kinds| self.members(kinds)).transpose()?.unwrap_or_default();
        for (name, value) in self.members(all)? {
            let kind = kinds.get(&name).map(|kind| self.text(kind)).transpose()?;
            let attributes = [("name".into(), name.into())].into_iter().chain(kind.map(|kind| ("type".into(), kind)));
            let property = Element { attributes: attributes.collect(), ..self.blank("property", value) };
            properties.children.push(self.valued(property, Some(value), depth)?);
        }
        Ok(properties)
    }

    /// Gives a property its value, and the type that the value has if the file names none.
    fn valued(&self, mut property: Element<'a>, value: Option<&'a RawValue>, depth: usize) -> Result<Element<'a>> {
        let Some(value) = value else { return Ok(property) };
        let kind = match value.get().as_bytes()[0] {
            b'{' => "class",
            b'[' => "list",
            b'"' => "string",
            b't' | b'f' => "bool",
            _ if value.get().parse::<i64>().is_ok() => "int",
            _ => "float",
        };
        match kind {
            "class" => property.children.push(self.properties(value, None, depth)?),
            "list" => {
                let items = self.properties(value, None, depth)?.children.into_iter();
                property.children.extend(items.map(|item| Element { name: "item".into(), ..item }));
            }
            _ => property.attributes.push(("value".into(), self.text(value)?)),
        }
        if property.get("type").is_none() {
            property.attributes.push(("type".into(), kind.into()));
        }
        Ok(property)
    }

    fn old_tile_properties(
        &self,
        tileset: &mut Element<'a>,
        tiles: &'a RawValue,
        kinds: Option<&'a RawValue>,
        depth: usize,
    ) -> Result {
        let kinds = kinds.map(|kinds| self.members(kinds)).transpose()?.unwrap_or_default();
        let places = tileset.children.iter().enumerate().filter(|(_, child)| child.name == "tile");
        let places: BTreeMap<String, usize> = places.map(|(place, tile)| (tile.word("id").into(), place)).collect();
        for (id, values) in self.members(tiles)? {
            let properties = self.properties(values, kinds.get(&id).copied(), depth)?;
            match places.get(&id) {
                Some(&place) => tileset.children[place].children.push(properties),
                None => tileset.children.push(Element {
                    attributes: vec![("id".into(), id.into())],
                    children: vec![properties],
                    ..self.blank("tile", values)
                }),
            }
        }
        Ok(())
    }
}
