//! ika maps.

use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Cell, Cells, Content, Layer, Map, Object, Obstruction, TileLayer, Values};

use super::nodes::Node;
use super::{Palette, object_layer, point, whole};
use crate::beside;
use crate::import::{self, Import, about};
use crate::unpack::{self, Packing, Unpacker};

pub fn read(file: &str, import: &mut Import<'_>) -> Result<Map> {
    let root = Node::parse(file, "ika-map").map_err(|error| import::or_conflict(file, error))?;
    let version = root.child("version")?;
    if !["1.0", "1.1", "1.2"].contains(&version.text.as_str()) {
        return Err(version.fault(format!("it is version {:?}, and 1.0, 1.1 and 1.2 are known", version.text)));
    }
    let header = root.child("header")?;
    // The engine looks from the game's folder, which may be above the map's.
    let named = header.word("tileset");
    let places = [named.to_owned(), beside::join("../", named)].map(|name| beside::spelled(import.folder, &name));
    let found = places.iter().find(|name| import.folder.join(name).is_file()).unwrap_or(&places[0]);
    let palette = Palette::named(found, import)?;
    let (pixels, tile) = (dimensions(header)?, palette.tilesets[0].tile_size);
    let grid = palette.grid(UVec2::new(pixels.x.div_ceil(tile.x), pixels.y.div_ceil(tile.y)));

    let mut layers = Vec::new();
    for node in root.listed("layers", "layer") {
        layers.extend(layer(node, &root, &palette, grid.size, import)?);
    }
    let waypoint = |node: &Node<'_>| Ok(point(about(node.word("label"), "waypoint", []), pair(node, "x", "y")?));
    let waypoints = root.listed("waypoints", "waypoint").map(waypoint).collect::<Result<Vec<_>>>()?;
    layers.extend((!waypoints.is_empty()).then(|| object_layer("Waypoints", waypoints)));
    let about = maquette_tiles::About { properties: properties(&root), ..about(import.stem(), "", []) };
    Ok(Map { about, grid, layers, tilesets: palette.tilesets, ..Map::default() })
}

/// The title and the pairs in a file's `information`.
pub fn properties(root: &Node<'_>) -> Values {
    let Some(information) = root.find("information") else { return Values::new() };
    let pairs = information.find("meta").into_iter().flat_map(|meta| &meta.children);
    let mut properties = about("", "", [("title", information.word("title").into())]).properties;
    properties.extend(pairs.map(|pair| (pair.name.into(), pair.text.as_str().into())));
    properties
}

/// A node's base64, which ika's first encoder broke up and padded in its own way.
pub fn packed(node: &Node<'_>) -> Result<Vec<u8>> {
    let mut letters = node.text.replace(|one: char| !one.is_ascii_alphanumeric() && one != '+' && one != '/', "");
    if letters.len() % 4 == 1 {
        letters.pop();
    }
    unpack::base64(&letters)
}

fn dimensions(node: &Node<'_>) -> Result<UVec2> {
    let size = node.child("dimensions")?;
    Ok(UVec2::new(size.whole("width")?, size.whole("height")?))
}

fn pair(node: &Node<'_>, x: &str, y: &str) -> Result<DVec2> {
    Ok(DVec2::new(node.whole::<i32>(x)?.into(), node.whole::<i32>(y)?.into()))
}

/// Its tiles, and then its obstructions and its objects if it has any.
fn layer(
    node: &Node<'_>,
    root: &Node<'_>,
    palette: &Palette,
    usual: UVec2,
    import: &mut Import<'_>,
) -> Result<Vec<Layer>> {
    let (name, size, data) = (node.word("label"), dimensions(node)?, node.child("data")?);
    let title = format!("layer {name:?}");
    if !["", "zlib"].contains(&data.word("format")) {
        return Err(data.fault(format!("{title}: its format is {:?}, and only zlib is known", data.word("format"))));
    }
    let offset = node.find("position").map(|position| pair(position, "x", "y")).transpose()?.unwrap_or_default();
    let ratio = |node: &Node<'_>| Ok::<_, Error>(pair(node, "mulx", "muly")? / pair(node, "divx", "divy")?);
    let parallax = node.find("parallax").map(ratio).transpose()?.unwrap_or(DVec2::ONE);
    let parallax = parallax.map(|factor| if factor.is_finite() { factor } else { 1.0 });
    let [repeat_x, repeat_y] = ["x", "y"].map(|axis| node.find("wrap").is_some_and(|wrap| wrap.word(axis) == "true"));

    let cells = grid_of(data, size, &title, import, |number| palette.cell(0, u32::from_le_bytes(number)))?;
    let tiles = TileLayer { cells, size: if size == usual { UVec2::ZERO } else { size }, repeat_x, repeat_y };
    let mut layers = vec![Layer::new(name, Content::Tiles(tiles))];
    if let Some(node) = node.find("obstructions") {
        let blocked = |[number]: [u8; 1]| if number == 0 { Cell::EMPTY } else { Obstruction::Solid.cell() };
        let cells = grid_of(node, size, &format!("the obstructions of {title}"), import, blocked)?;
        let any = cells.chunks().next().is_some();
        layers.extend(any.then(|| Layer::new(&format!("{name} obstructions"), Content::Obstructions(cells))));
    }
    let zones = node.listed("zones", "zone").map(|one| zone(one, root));
    let objects = node.listed("entities", "entity").map(entity).chain(zones).collect::<Result<Vec<_>>>()?;
    layers.extend((!objects.is_empty()).then(|| object_layer(&format!("{name} objects"), objects)));
    Ok(layers.into_iter().map(|layer| Layer { offset, parallax, ..layer }).collect())
}

fn grid_of<const N: usize>(
    node: &Node<'_>,
    size: UVec2,
    title: &str,
    import: &mut Import<'_>,
    cell: impl FnMut([u8; N]) -> Cell,
) -> Result<Cells> {
    let read = |count| super::cells(Unpacker::new(Packing::OpenZlib, &packed(node)?, count * N)?, size, cell);
    import.allow(size).and_then(read).map_err(|cause| node.fault(format!("{title}: {cause}")))
}

fn entity(node: &Node<'_>) -> Result<Object> {
    let texts = ["sprite", "direction", "move_script", "activate_script", "adj_activate_script"];
    let flags = ["obstructs_entities", "obstructed_by_entities", "obstructed_by_map"];
    let speed = node.find("speed").map(|_| node.whole::<i32>("speed")).transpose()?;
    let properties = (texts.into_iter().map(|name| (name, node.word(name).into())))
        .chain(flags.map(|name| (name, (node.word(name) == "true").into())))
        .chain(speed.map(|speed| ("speed", whole(speed))));
    Ok(point(about(node.word("label"), "entity", properties), pair(node, "x", "y")?))
}

fn zone(node: &Node<'_>, root: &Node<'_>) -> Result<Object> {
    let (name, corner, size) = (node.word("label"), pair(node, "x", "y")?, pair(node, "width", "height")?);
    let script = root.listed("zones", "zone").find(|zone| zone.word("label") == name).map(|zone| zone.word("script"));
    let about = about(name, "zone", script.map(|script| ("script", script.into())));
    Ok(Object { about, position: corner.min(corner + size), size: size.abs(), ..Object::default() })
}
