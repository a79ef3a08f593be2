//! Objects, and the templates that they start from.

use maquette_sdk::prelude::*;
use maquette_tiles::{Lettering, Object, Shape};

use super::Reading;
use crate::tiled::element::{self, Element, excerpt};
use crate::tiled::{kept, words};

impl Reading<'_> {
    /// An object of a layer.
    pub(super) fn placed_object(&mut self, element: &Element<'_>) -> Result<Object> {
        let source = element.get("template").filter(|source| !source.is_empty()).map(|source| self.path(source));
        let template = source.as_ref().map(|source| self.template(element, source)).transpose()?.flatten();
        let mut object = self.object(element, template.unwrap_or_default())?;
        let number = element.whole::<u32>("id")?.filter(|number| self.unread.remove(number));
        object.about.id = number.map(|number| self.object_id(number));
        if let Some(source) = source {
            let mut inherits = kept::traits(&object);
            inherits.retain(|name, _| !states(element, name));
            object.about.extra.insert(kept::INHERITS.into(), Value::map(inherits));
            object.about.extra.insert(kept::SOURCE.into(), Value::asset(source));
        }
        Ok(object)
    }

    pub(super) fn object_id(&self, number: u32) -> Id {
        self.import.id("object", number.into())
    }

    fn template(&mut self, user: &Element<'_>, source: &str) -> Result<Option<Object>> {
        if !self.templates.contains_key(source) {
            let template = self.other(user, "template", &self.file(source), Self::template_object)?;
            if template.is_none() {
                self.import
                    .warn(format!("the template {source:?} is missing, so its objects have only their own values"));
            }
            self.templates.insert(source.into(), template);
        }
        Ok(self.templates[source].clone())
    }

    /// A template's tile numbers are its own.
    pub(super) fn template_object(&mut self, root: &Element<'_>) -> Result<Object> {
        let element = root.child("object").ok_or_else(|| root.fault("it has no object"))?;
        let gids = self.listed_tilesets(root)?;
        let outer = std::mem::replace(&mut self.gids, gids);
        let object = self.object(element, Object::default());
        let own = std::mem::replace(&mut self.gids, outer);
        self.gids.has_strayed |= own.has_strayed;
        object
    }

    /// `base` with all that the element states.
    pub(super) fn object(&mut self, element: &Element<'_>, base: Object) -> Result<Object> {
        let (mut about, inherited) = (self.about(element)?, base.about);
        for (own, inherited) in [(&mut about.name, inherited.name), (&mut about.class, inherited.class)] {
            if own.is_empty() {
                *own = inherited;
            }
        }
        about.properties = inherited.properties.into_iter().chain(about.properties).collect();
        let types = [&inherited.extra, &about.extra].map(|extra| extra.get(kept::TYPES));
        if let [Some(Value::Map(first)), second] = types {
            let second = second.and_then(|types| if let Value::Map(types) = types { Some(&**types) } else { None });
            let both = Value::map(
                first.iter().chain(second.into_iter().flatten()).map(|(path, kind)| (path.clone(), kind.clone())),
            );
            about.extra.insert(kept::TYPES.into(), both);
        }
        about.extra.extend(element.whole::<u32>("id")?.map(|id| (kept::ID.into(), Value::Int(id.into()))));
        let gid = element.whole::<i64>("gid")?.map(|gid| gid as u32);
        let cell = gid.map(|gid| self.gids.cell(gid, &self.tilesets)).filter(|cell| !cell.is_empty());
        Ok(Object {
            about,
            shape: cell.map(Shape::Tile).or(shape(element)?).unwrap_or(base.shape),
            position: element.pair(["x", "y"], 0.0)?,
            size: DVec2::new(element.number("width", base.size.x)?, element.number("height", base.size.y)?),
            rotation: element.number("rotation", base.rotation)?,
            visible: element.flag("visible", base.visible)?,
            opacity: element.number("opacity", base.opacity)?.clamp(0.0, 1.0),
            order: 0,
        })
    }
}

/// Whether an object gives one of its [traits](kept::traits) itself.
fn states(element: &Element<'_>, name: &str) -> bool {
    let has = |name| !element.word(name).is_empty();
    match name {
        "type" => !element.class().is_empty(),
        "size" => has("width") || has("height"),
        "shape" => has("gid") || element.children.iter().any(|child| child.name != "properties"),
        _ => match name.strip_prefix(kept::PROPERTY) {
            Some(name) => element.listed("properties", "property").any(|property| property.word("name") == name),
            None => has(name),
        },
    }
}

fn shape(object: &Element<'_>) -> Result<Option<Shape>> {
    let points = |line: &Element<'_>| {
        let point = |pair: &str| {
            let point = pair.split_once(',').and_then(|(x, y)| element::number(x).zip(element::number(y)));
            point
                .map(DVec2::from)
                .ok_or_else(|| object.fault(format!("{:?} is not a point such as 8,16", excerpt(pair))))
        };
        line.word("points").split_whitespace().map(point).collect::<Result<Vec<_>>>()
    };
    let shape = |child: &Element<'_>| match &*child.name {
        "ellipse" => Some(Ok(Shape::Ellipse)),
        "capsule" => Some(Ok(Shape::Capsule)),
        "point" => Some(Ok(Shape::Point)),
        "polygon" => Some(points(child).map(Shape::Polygon)),
        "polyline" => Some(points(child).map(Shape::Polyline)),
        "text" => Some(lettering(child).map(|lettering| Shape::Text(Box::new(lettering)))),
        _ => None,
    };
    object.children.iter().find_map(shape).transpose()
}

fn lettering(text: &Element<'_>) -> Result<Lettering> {
    let usual = Lettering::default();
    Ok(Lettering {
        text: (*text.text).into(),
        font: text.get("fontfamily").map_or(usual.font, Text::from),
        font_size: text.whole("pixelsize")?.unwrap_or(usual.font_size),
        colour: text.colour("color")?.unwrap_or(usual.colour),
        wrap: text.flag("wrap", false)?,
        across: text.choice("halign", &words::ACROSS)?,
        down: text.choice("valign", &words::DOWN)?,
        bold: text.flag("bold", false)?,
        italic: text.flag("italic", false)?,
        underline: text.flag("underline", false)?,
        strikeout: text.flag("strikeout", false)?,
        kerning: text.flag("kerning", true)?,
    })
}
