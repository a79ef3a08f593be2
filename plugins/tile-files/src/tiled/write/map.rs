//! A map's table, and its layers'.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use maquette_sdk::model::glam::{IVec2, UVec2};
use maquette_sdk::prelude::*;
use maquette_tiles::{
    About, CHUNK, Cells, Content, Layer, Map, Object, Orientation, Shape, TileLayer, chunk_cells, chunk_origin,
};

use super::cells::{Area, Numbering};
use super::table::{Item, Table};
use super::{Style, Syntax};
use crate::limits;
use crate::tiled::kept;
use crate::tiled::words::{self, word};
use crate::unpack::Packing;

/// The side of the chunks that Tiled saves an infinite map in.
const TILED_CHUNK: i32 = 16;

/// Gives every layer and object a number of its own, keeping those that Tiled gave. Returns the next of each, and the
/// objects' numbers by their ids.
pub fn renumber(map: &mut Map) -> ([u32; 2], HashMap<Id, u32>) {
    fn gather<'m>(layers: &'m mut [Layer], found: &mut [Vec<&'m mut About>; 2]) {
        for Layer { about, content, .. } in layers {
            found[0].push(about);
            match content {
                Content::Group(inner) => gather(inner, found),
                Content::Objects(layer) => found[1].extend(layer.objects.iter_mut().map(|object| &mut object.about)),
                _ => {}
            }
        }
    }
    let is_usable = |number: &u32| (1..1 << 30).contains(number);
    let usable = |about: &About, key| kept::number(about, key).filter(is_usable);
    let counters = [kept::NEXT_LAYER, kept::NEXT_OBJECT].map(|key| kept::counted(&map.about, key));
    let mut next = counters.map(|number| number.filter(is_usable).unwrap_or(1));
    let mut found = [Vec::new(), Vec::new()];
    gather(&mut map.layers, &mut found);
    for (all, next) in found.iter_mut().zip(&mut next) {
        *next = all.iter().filter_map(|about| usable(about, kept::ID)).fold(*next, |next, number| next.max(number + 1));
        let mut taken = BTreeSet::new();
        for about in all.iter_mut().filter(|about| !usable(about, kept::ID).is_some_and(|number| taken.insert(number)))
        {
            about.extra.insert(kept::ID.into(), Value::Int((*next).into()));
            *next += 1;
        }
    }
    (next, found[1].iter().filter_map(|about| about.id.zip(kept::number(about, kept::ID))).collect())
}

pub struct MapWriter<'a> {
    pub style: &'a Style<'a>,
    pub map: &'a Map,
    pub numbering: &'a Numbering,
    pub packing: Option<Packing>,
    /// The cells of a layer that has been left without them.
    pub fetch: &'a dyn Fn(Id) -> Result<Option<Cells>>,
}

impl Style<'_> {
    /// What every kind of layer says.
    pub(super) fn layer_head<'a>(&self, tag: &'static str, layer: &Layer, id: Option<u32>) -> Table<'a> {
        let (about, mut table) = (&layer.about, Table::new(tag));
        table.maybe("type", (self.syntax != Syntax::Xml).then_some(if tag == "layer" { "tilelayer" } else { tag }));
        table.maybe("id", id).usually("name", about.name.as_str(), "").unless("class", about.class.as_str(), "");
        if self.syntax == Syntax::Json || tag == "layer" {
            table.usually("x", 0, 0).usually("y", 0, 0);
        }
        table.usually("visible", layer.visible, true).usually("opacity", layer.opacity, 1.0);
        table.unless("locked", layer.locked && self.syntax != Syntax::Lua, false);
        table.unless("tintcolor", layer.tint, Colour::WHITE);
        table.usually("offsetx", layer.offset.x, 0.0).usually("offsety", layer.offset.y, 0.0);
        table.usually("parallaxx", layer.parallax.x, 1.0).usually("parallaxy", layer.parallax.y, 1.0);
        table.maybe("mode", about.extra.get(kept::MODE).and_then(Value::as_str));
        self.properties(&mut table, &about.properties, &about.extra);
        table
    }
}

impl<'a> MapWriter<'a> {
    /// `next` is what [`renumber`] gave.
    pub fn table(&'a self, tilesets: Vec<Table<'a>>, next: [u32; 2]) -> Table<'a> {
        let (Map { about, grid, .. }, is_lua) = (self.map, self.style.syntax == Syntax::Lua);
        let mut table = self.style.root("map");
        table.unless("class", about.class.as_str(), "");
        table.set("orientation", grid.orientation.name()).set("renderorder", grid.render_order.name());
        table.set("width", grid.size.x).set("height", grid.size.y);
        table.set("tilewidth", grid.tile_size.x).set("tileheight", grid.tile_size.y);
        table.maybe("infinite", (!is_lua).then_some(grid.infinite));
        table.maybe("hexsidelength", (grid.orientation == Orientation::Hexagonal).then_some(grid.hex_side));
        if grid.is_staggered() {
            table.set("staggeraxis", grid.stagger_axis.name()).set("staggerindex", grid.stagger_index.name());
        }
        match self.map.parallax_origin {
            DVec2::ZERO => &mut table,
            DVec2 { x, y } if is_lua => table.set("parallaxorigin", Table::new("").with("x", x).with("y", y)),
            DVec2 { x, y } => table.set("parallaxoriginx", x).set("parallaxoriginy", y),
        };
        table.maybe("backgroundcolor", self.map.background.filter(|colour| colour.0[3] > 0.0));
        table.set("nextlayerid", next[0]).set("nextobjectid", next[1]);
        self.style.properties(&mut table, &about.properties, &about.extra);
        table.with("tilesets", tilesets).with("layers", self.layers(&self.map.layers))
    }

    fn layers(&'a self, layers: &'a [Layer]) -> Vec<Item<'a>> {
        layers.iter().filter_map(|layer| self.layer(layer)).collect()
    }

    fn layer(&'a self, layer: &'a Layer) -> Option<Item<'a>> {
        let (style, id) = (self.style, kept::number(&layer.about, kept::ID));
        let head = move |tag| style.layer_head(tag, layer, id);
        let table = match &layer.content {
            Content::Tiles(tiles) => {
                let titled = move |cause| Error::new(format!("layer {:?}: {cause}", layer.about.name));
                return Some(Item::Later(Rc::new(move || self.tiles(head("layer"), layer, tiles).map_err(titled))));
            }
            Content::Group(inner) => head("group").with("layers", self.layers(inner)),
            Content::Objects(inner) => {
                let mut table = head("objectgroup");
                table.maybe("color", inner.colour.filter(|colour| colour.0[3] > 0.0 && style.syntax != Syntax::Lua));
                table.usually("draworder", word(&words::DRAW_ORDERS, inner.draw_order), "topdown");
                table.with("objects", Vec::from_iter(inner.objects.iter().map(|object| self.object(object))))
            }
            Content::Image(inner) => {
                let mut table = head("imagelayer");
                table.usually("repeatx", inner.repeat_x, false).usually("repeaty", inner.repeat_y, false);
                if style.syntax != Syntax::Xml || !inner.image.0.is_empty() {
                    style.image(&mut table, &inner.image.0, inner.image_size, inner.transparent);
                }
                table
            }
            // They have been made into tiles.
            Content::Obstructions(_) | Content::Zones(..) => return None,
        };
        Some(table.into())
    }

    fn object(&self, object: &Object) -> Table<'a> {
        let id = kept::number(&object.about, kept::ID);
        let Shape::Tile(cell) = object.shape else { return self.style.object(object, id, None) };
        let gid = Some(self.numbering.gid(cell)).filter(|_| !cell.is_empty());
        match self.map.tileset(cell.slot()).and_then(|tileset| tileset.picture(cell.tile())) {
            // Tiled knows that no size means the tile's, but not every library does.
            Some(picture) if object.size == DVec2::ZERO && self.style.syntax == Syntax::Lua => {
                self.style.object(&Object { size: picture.size.as_dvec2(), ..object.clone() }, id, gid)
            }
            _ => self.style.object(object, id, gid),
        }
    }

    fn tiles(&self, mut table: Table<'a>, layer: &Layer, tiles: &TileLayer) -> Result<Table<'a>> {
        let fetched = layer.about.id.map(self.fetch).transpose()?.flatten();
        let (cells, grid) =
            (Rc::new(fetched.unwrap_or_else(|| tiles.cells.clone())), self.map.grid.for_layer(UVec2::ZERO, tiles.size));
        let (is_xml, mut size) = (self.style.syntax == Syntax::Xml, grid.size);
        let area = |corner, size| Area {
            cells: cells.clone(),
            corner,
            size,
            numbering: self.numbering,
            packing: self.packing,
        };
        let (key, mut data) = (if is_xml { "" } else { "data" }, Table::new("data"));
        let plain = if self.style.syntax == Syntax::Lua { "lua" } else { "csv" };
        data.set("encoding", if self.packing.is_some() { "base64" } else { plain });
        data.maybe(
            "compression",
            self.packing.filter(|&one| one != Packing::None).map(|one| word(&words::PACKINGS, one)),
        );
        if grid.infinite {
            let places: BTreeSet<[i32; 2]> =
                cells.iter().map(|(at, _)| [at.y, at.x].map(|part| part.div_euclid(TILED_CHUNK))).collect();
            let corners = || places.iter().map(|&[y, x]| IVec2::new(x, y) * TILED_CHUNK);
            if self.style.syntax == Syntax::Json {
                let [least, most] = [IVec2::min, IVec2::max].map(|pick| corners().reduce(pick).unwrap_or_default());
                size = (most.as_dvec2() - least.as_dvec2() + f64::from(TILED_CHUNK)).as_uvec2();
                table.set("startx", least.x).set("starty", least.y);
            }
            let chunk = |corner: IVec2| {
                let table = Table::new("chunk").with("x", corner.x).with("y", corner.y);
                table
                    .with("width", TILED_CHUNK)
                    .with("height", TILED_CHUNK)
                    .with(key, area(corner, UVec2::splat(TILED_CHUNK as u32)))
            };
            data.set("chunks", Vec::from_iter(corners().map(chunk)));
        } else {
            if size.max_element() > limits::SIDE || size.as_u64vec2().element_product() > limits::CELLS {
                return Err(Error::new(format!(
                    "its {} by {} cells are too many to list. Make the map infinite",
                    size.x, size.y
                )));
            }
            let is_inside = |key| grid.contains(chunk_origin(key)) && grid.contains(chunk_origin(key) + (CHUNK - 1));
            let edge =
                cells.chunks().filter(|(key, _)| !is_inside(*key)).flat_map(|(key, chunk)| chunk_cells(key, chunk));
            let outside = edge.filter(|(at, _)| !grid.contains(*at)).count();
            if outside > 0 {
                self.style
                    .warn(format!("layer {:?}: its cells outside the map ({outside}) are left out", layer.about.name));
            }
            data.set(key, area(IVec2::ZERO, size));
        }
        table.set("width", size.x).set("height", size.y);
        if is_xml {
            table.set("data", data);
        } else {
            table.entries.extend(data.entries);
        }
        Ok(table)
    }
}
