//! An object's table.

use maquette_sdk::prelude::*;
use maquette_tiles::{Lettering, Object, Shape, Values};

use super::table::{Item, Table, number};
use super::{Style, Syntax};
use crate::tiled::kept;
use crate::tiled::words::{self, word};

/// An object's template, and the traits that it still takes from it. `None` if it has none, or has lost something
/// that the template would give back.
fn template_of(object: &Object) -> Option<(&str, Values)> {
    let extra = &object.about.extra;
    let (source, Value::Map(then)) = (extra.get(kept::SOURCE)?.as_str()?, extra.get(kept::INHERITS)?) else {
        return None;
    };
    let mut now = kept::traits(object);
    let is_cleared = |name: &str| {
        (name == "name" && object.about.name.is_empty()) || (name == "type" && object.about.class.is_empty())
    };
    let can_differ = |name: &str| now.contains_key(name) && name != "kind" && !is_cleared(name);
    if then.iter().any(|(name, print)| now.get(name) != Some(print) && !can_differ(name)) {
        return None;
    }
    now.retain(|name, print| then.get(name) == Some(print));
    Some((source, now))
}

impl Style<'_> {
    /// `id` is `None` in a template, and `gid` is the number of a sprite's tile.
    pub(super) fn object<'a>(&self, object: &Object, id: Option<u32>, gid: Option<u32>) -> Table<'a> {
        // A template's tile is from its tileset's file, which is wrong once the map has its own copy.
        let is_apart = matches!(object.shape, Shape::Tile(cell) if !self.external.contains_key(&cell.slot()));
        let template = template_of(object).filter(|_| self.keeps_links && id.is_some() && !is_apart);
        let (about, mut table) = (&object.about, Table::new("object"));
        table.maybe("id", id).maybe("template", template.as_ref().map(|(source, _)| Item::Path((*source).into())));
        table.usually("name", about.name.as_str(), "").usually("type", about.class.as_str(), "");
        if self.syntax == Syntax::Lua {
            table.set("shape", if gid.is_some() { "rectangle" } else { kept::kind_of(&object.shape) });
        }
        table.maybe("gid", gid).maybe("x", id.map(|_| object.position.x)).maybe("y", id.map(|_| object.position.y));
        table.usually("width", object.size.x, 0.0).usually("height", object.size.y, 0.0);
        table.usually("rotation", object.rotation, 0.0).usually("visible", object.visible, true);
        table.maybe("opacity", Some(object.opacity).filter(|&opacity| opacity != 1.0 || template.is_some()));
        let inherits = |name: &str| template.as_ref().is_some_and(|(_, inherits)| inherits.contains_key(name));
        if template.is_some() {
            table.entries.iter_mut().for_each(|entry| entry.is_usual = false);
            table.entries.retain(|entry| match entry.key {
                "width" | "height" => !inherits("size"),
                "gid" => !inherits("shape"),
                key => !inherits(key),
            });
        }
        let own = about
            .properties
            .iter()
            .filter(|(name, _)| template.is_none() || !inherits(&format!("{}{name}", kept::PROPERTY)));
        self.properties(&mut table, own, &about.extra);
        if !inherits("shape") {
            self.shape(&mut table, &object.shape);
        }
        table
    }

    fn shape(&self, table: &mut Table<'_>, shape: &Shape) {
        let kind = kept::kind_of(shape);
        match (shape, self.syntax) {
            (Shape::Rectangle | Shape::Tile(_), _) => {}
            (Shape::Polygon(points) | Shape::Polyline(points), Syntax::Xml) => {
                let points: Vec<String> =
                    points.iter().map(|point| format!("{},{}", number(point.x), number(point.y))).collect();
                table.set(kind, Table::new(kind).with("points", points.join(" ")));
            }
            (Shape::Polygon(points) | Shape::Polyline(points), _) => {
                table.set(
                    kind,
                    Vec::from_iter(points.iter().map(|point| Table::new("").with("x", point.x).with("y", point.y))),
                );
            }
            (Shape::Text(text), Syntax::Lua) => table.entries.extend(lettering(text, "text").entries),
            (Shape::Text(text), Syntax::Json) => _ = table.set(kind, lettering(text, "text")),
            (Shape::Text(text), Syntax::Xml) => _ = table.set(kind, lettering(text, "")),
            (_, Syntax::Xml) => _ = table.set(kind, Table::new(kind)),
            (_, Syntax::Json) => _ = table.set(kind, true),
            (_, Syntax::Lua) => {}
        }
    }
}

fn lettering<'a>(text: &Lettering, key: &'static str) -> Table<'a> {
    let (usual, mut table) = (Lettering::default(), Table::new("text").with(key, text.text.as_str()));
    table.unless("fontfamily", text.font.as_str(), usual.font.as_str());
    table.unless("pixelsize", text.font_size, usual.font_size).unless("color", text.colour, usual.colour);
    table.unless("wrap", text.wrap, false).unless("bold", text.bold, false).unless("italic", text.italic, false);
    table.unless("underline", text.underline, false).unless("strikeout", text.strikeout, false);
    table.unless("kerning", text.kerning, true);
    table.unless("halign", word(&words::ACROSS, text.across), "left").unless(
        "valign",
        word(&words::DOWN, text.down),
        "top",
    );
    table
}
