//! VERGE 3 maps.

use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Cell, Cells, Content, Layer, Map, Object, Obstruction, TileLayer, Zone};

use super::bytes::Bytes;
use super::verge_tiles::block;
use super::{Palette, object_layer, point, whole};
use crate::import::{Import, about};

/// What a render string can draw.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Layer(u32),
    Entities,
}

pub fn read(file: &mut Bytes<'_>, import: &mut Import<'_>) -> Result<Map> {
    match file.rest() {
        [b'V', b'3', b'M', b'A', b'P', 0, ..] => file.skip(6)?,
        [b'M', b'A', b'P', 0xf9, ..] => return Err(file.fault("it is a VERGE 2 map, and only VERGE 3's are read")),
        _ => return Err(file.fault("it does not begin with V3MAP, so it is not a VERGE 3 map")),
    }
    let (version, _script_offset) = (file.u32()?, file.u32()?);
    if version != 2 {
        return Err(file.fault(format!("it is version {version}, and only version 2 is known")));
    }
    let (title, tileset, music) = (file.padded(256)?, file.padded(256)?, file.padded(256)?);
    let (render, startup) = (file.padded(256)?, file.padded(256)?);
    let (start, count) = (DVec2::new(file.u16()?.into(), file.u16()?.into()), file.u32()?);
    let palette = Palette::named(&tileset, import)?;
    let order = drawing_order(&render, count, import);

    let (solid, mut size) = (order.iter().find(|step| **step != Step::Entities).copied(), None);
    let mut drawn = Vec::new();
    for number in 1..=count {
        let (layer, own) = layer(file, number, solid == Some(Step::Layer(number)), &palette, size, import)?;
        size = size.or(Some(own));
        drawn.push((Step::Layer(number), Layer { visible: order.contains(&Step::Layer(number)), ..layer }));
    }
    let size = size.ok_or_else(|| file.fault("it has no layers"))?;
    let grid = palette.grid(size);

    file.enter("layer \"Obstructions\"");
    let obstructions = grid_of(file, size, import, |[number]| match number {
        0 => Cell::EMPTY,
        _ if palette.tilesets.len() == 1 => Obstruction::Solid.cell(),
        _ => palette.cell(1, number.into()),
    })?;
    file.enter("layer \"Zones\"");
    let zoned = grid_of(file, size, import, |number| Cell::number(u16::from_le_bytes(number).into()))?;
    file.enter("the list of zones");
    let mut zones = (0..file.u32()?).map(|number| zone(file, number)).collect::<Result<Vec<_>>>()?;
    // Zone 0 is every cell that has no other.
    let elsewhere = (!zones.is_empty()).then(|| zones.remove(0).about.properties.remove("script")).flatten();

    file.enter("the entities");
    let mut objects = (0..file.u32()?).map(|_| entity(file, grid.cell_size())).collect::<Result<Vec<_>>>()?;
    objects.push(point(about("Start", "start", []), (start + 0.5) * grid.cell_size()));
    drawn.push((Step::Entities, object_layer("Entities", objects)));
    if file.rest().iter().any(|&byte| byte != 0) {
        import.warn("its compiled script is left out");
    }

    drawn.sort_by_key(|(step, _)| order.iter().position(|other| other == step).unwrap_or(usize::MAX));
    let mut layers: Vec<Layer> = drawn.into_iter().map(|(_, layer)| layer).collect();
    layers.push(Layer::new("Obstructions", Content::Obstructions(obstructions)));
    layers.push(Layer::new("Zones", Content::Zones(zoned, zones)));
    let texts = [("title", title), ("music", music), ("render_string", render), ("startup_function", startup)];
    let properties = texts.map(|(name, text)| (name, text.into())).into_iter();
    let about = about(import.stem(), "", properties.chain(elsewhere.map(|script| ("zone_0_script", script))));
    Ok(Map { about, grid, layers, tilesets: palette.tilesets, ..Map::default() })
}

fn drawing_order(render: &str, layers: u32, import: &mut Import<'_>) -> Vec<Step> {
    let mut order = Vec::new();
    for word in render.split(',').map(str::trim).filter(|word| !matches!(*word, "" | "R" | "r")) {
        let layer = word.parse().ok().filter(|number| (1..=layers).contains(number)).map(Step::Layer);
        match layer.or(word.eq_ignore_ascii_case("E").then_some(Step::Entities)) {
            Some(step) if order.contains(&step) => {
                import.warn(format!("its render string draws {word} twice, and only the first is kept"))
            }
            Some(step) => order.push(step),
            None => import.warn(format!("its render string names {word:?}, which is not one of its layers")),
        }
    }
    order
}

fn grid_of<const N: usize>(
    file: &mut Bytes<'_>,
    size: UVec2,
    import: &mut Import<'_>,
    cell: impl FnMut([u8; N]) -> Cell,
) -> Result<Cells> {
    let count = import.allow(size).map_err(|cause| file.fault(cause))?;
    super::cells(block(file, count * N)?, size, cell).map_err(|cause| file.fault(cause))
}

/// A layer and its size. Only the `solid` one draws tile 0.
fn layer(
    file: &mut Bytes<'_>,
    number: u32,
    solid: bool,
    palette: &Palette,
    map_size: Option<UVec2>,
    import: &mut Import<'_>,
) -> Result<(Layer, UVec2)> {
    file.enter(format!("layer {number}"));
    let name = file.padded(256)?;
    let title = format!("layer {name:?}");
    file.enter(&title);
    let parallax = DVec2::new(file.f64()?, file.f64()?);
    let (size, translucency) = (UVec2::new(file.u16()?.into(), file.u16()?.into()), file.u8()?);
    let cells = grid_of(file, size, import, |number| match u16::from_le_bytes(number) {
        0 if !solid => Cell::EMPTY,
        number => palette.cell(0, number.into()),
    })?;
    let own_size = if map_size.is_none_or(|usual| usual == size) { UVec2::ZERO } else { size };
    let content = Content::Tiles(TileLayer { cells, size: own_size, ..TileLayer::default() });
    let opacity = f64::from(100 - translucency.min(100)) / 100.0;
    Ok((Layer { parallax, opacity, ..Layer::new(&name, content) }, size))
}

fn zone(file: &mut Bytes<'_>, number: u32) -> Result<Zone> {
    let name = file.padded(256)?;
    let properties = [
        ("script", file.padded(256)?.into()),
        ("chance", whole(file.u8()?)),
        ("delay", whole(file.u8()?)),
        ("adjacent", file.flag()?.into()),
    ];
    Ok(Zone { number, about: about(&name, "", properties), ..Zone::default() })
}

fn entity(file: &mut Bytes<'_>, size: DVec2) -> Result<Object> {
    let pair = |file: &mut Bytes<'_>| Ok::<_, Error>(DVec2::new(file.u16()?.into(), file.u16()?.into()));
    let word = |words: &[&str], number: u8| Value::from(*words.get(usize::from(number)).unwrap_or(&words[0]));
    let position = pair(file)? * size;
    let mut properties = vec![
        ("facing", word(&["south", "north", "south", "west", "east"], file.u8()?)),
        ("obstructable", file.flag()?.into()),
        ("obstructs", file.flag()?.into()),
        ("faces_player", file.flag()?.into()),
        ("speed", whole(file.u16()?)),
        ("activation_mode", whole(file.u8()?)),
        ("movement", word(&["still", "wander in zone", "wander in box", "scripted"], file.u8()?)),
        ("wander_from", pair(file)?.into()),
        ("wander_to", pair(file)?.into()),
        ("wander_delay", whole(file.u16()?)),
    ];
    file.skip(4)?;
    properties.extend([("move_script", file.padded(256)?.into()), ("sprite", file.padded(256)?.into())]);
    let description = file.padded(256)?;
    properties.push(("script", file.padded(256)?.into()));
    Ok(Object { about: about(&description, "entity", properties), position, size, ..Object::default() })
}
