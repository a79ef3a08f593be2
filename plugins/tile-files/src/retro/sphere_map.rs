//! Sphere maps. Their tileset comes last, so they are parsed first and turned into cells after.

use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Cell, Content, Layer, Map, Object, TileLayer};

use super::bytes::Bytes;
use super::sheet::Tiles;
use super::{Palette, object_layer, point, segment, sphere_tiles, whole};
use crate::import::{Import, about, within};
use crate::unpack::{Packing, Unpacker};

const STRINGS: [&str; 9] = [
    "tileset",
    "music",
    "script",
    "entry_script",
    "exit_script",
    "north_script",
    "east_script",
    "south_script",
    "west_script",
];
const PERSON_SCRIPTS: [&str; 5] = ["on_create", "on_destroy", "on_touch", "on_talk", "on_command"];
const DIRECTIONS: [&str; 8] = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

pub struct Parsed<'a> {
    /// The tileset, if it is in the file.
    pub tiles: Option<Tiles>,
    strings: Vec<String>,
    repeats: bool,
    floors: Vec<Floor<'a>>,
}

/// A layer with no cells yet, and what stands on it.
struct Floor<'a> {
    layer: Layer,
    size: UVec2,
    numbers: &'a [u8],
    objects: Vec<Object>,
}

pub fn parse<'a>(file: &mut Bytes<'a>) -> Result<Parsed<'a>> {
    if !file.rest().starts_with(b".rmp") {
        return Err(file.fault("it does not begin with .rmp, so it is not a Sphere map"));
    }
    file.skip(4)?;
    let (version, _, layers, _, entities) = (file.u16()?, file.u8()?, file.u8()?, file.u8()?, file.u16()?);
    if version != 1 {
        return Err(file.fault(format!("it is version {version}, and only version 1 is known")));
    }
    let (start, start_layer, direction) = (DVec2::new(file.i16()?.into(), file.i16()?.into()), file.u8()?, file.u8()?);
    let (strings, zones, repeats) = (file.u16()?, file.u16()?, file.flag()?);
    file.skip(234)?;
    file.enter("the strings");
    let strings = (0..strings).map(|_| file.counted()).collect::<Result<Vec<_>>>()?;
    let mut floors = (1..=layers).map(|number| floor(file, number)).collect::<Result<Vec<_>>>()?;
    let top = floors.len().checked_sub(1).ok_or_else(|| file.fault("it has no layers"))?;
    let mut place = |(layer, object): (u16, Object)| floors[top.min(layer.into())].objects.push(object);
    for number in 1..=entities {
        file.enter(format!("entity {number}"));
        place(entity(file)?);
    }
    for number in 1..=zones {
        file.enter(format!("zone {number}"));
        place(zone(file, number)?);
    }
    let facing = DIRECTIONS[usize::from(direction) % DIRECTIONS.len()];
    place((start_layer.into(), point(about("Start", "start", [("facing", facing.into())]), start)));
    // In Sphere, only the tiles of the layer that someone stands on are in their way.
    for (_, other) in floors.iter_mut().enumerate().filter(|(at, _)| *at != top.min(start_layer.into())) {
        other.layer.about.properties.insert("collidable".into(), false.into());
    }
    let tiles = strings.first().is_none_or(String::is_empty).then(|| sphere_tiles::read(file)).transpose()?;
    Ok(Parsed { tiles, strings, repeats, floors })
}

fn floor<'a>(file: &mut Bytes<'a>, number: u8) -> Result<Floor<'a>> {
    file.enter(format!("layer {number}"));
    let (size, flags) = (UVec2::new(file.u16()?.into(), file.u16()?.into()), file.u16()?);
    let (parallax, scrolling) = match flags & 2 {
        0 => file.skip(16).map(|()| (DVec2::ONE, DVec2::ZERO))?,
        _ => (DVec2::new(file.f32()?, file.f32()?), DVec2::new(file.f32()?, file.f32()?)),
    };
    let (segments, reflective) = (file.u32()?, file.flag()?);
    file.skip(3)?;
    let name = file.counted()?;
    file.enter(format!("layer {name:?}"));
    let (numbers, mut objects) = (file.take(size.x as usize * size.y as usize * 2)?, Vec::new());
    for _ in 0..segments {
        let ends = [file.i32()?, file.i32()?, file.i32()?, file.i32()?].map(f64::from);
        objects.push(Object { about: about("", "obstruction", []), ..segment(ends) });
    }
    let scrolling = (scrolling != DVec2::ZERO).then(|| ("scrolling", scrolling.into()));
    let about = about(&name, "", scrolling.into_iter().chain(reflective.then(|| ("reflective", true.into()))));
    Ok(Floor { layer: Layer { about, parallax, visible: flags & 1 == 0, ..Layer::default() }, size, numbers, objects })
}

fn entity(file: &mut Bytes<'_>) -> Result<(u16, Object)> {
    let (position, layer, kind) = (DVec2::new(file.u16()?.into(), file.u16()?.into()), file.u16()?, file.u16()?);
    file.skip(8)?;
    let about = match kind {
        1 => {
            let (name, sprites) = (file.counted()?, file.counted()?);
            let scripts = (0..file.u16()?).map(|_| file.counted().map(Value::from)).collect::<Result<Vec<_>>>()?;
            file.skip(16)?;
            about(&name, "person", PERSON_SCRIPTS.into_iter().zip(scripts).chain([("sprite", sprites.into())]))
        }
        2 => about("Trigger", "trigger", [("script", file.counted()?.into())]),
        _ => return Err(file.fault(format!("its type is {kind}, which is neither a person (1) nor a trigger (2)"))),
    };
    Ok((layer, point(about, position)))
}

fn zone(file: &mut Bytes<'_>, number: u16) -> Result<(u16, Object)> {
    let (from, to) =
        (DVec2::new(file.u16()?.into(), file.u16()?.into()), DVec2::new(file.u16()?.into(), file.u16()?.into()));
    let (layer, steps) = (file.u16()?, file.u16()?);
    file.skip(4)?;
    let about = about(&format!("Zone {number}"), "zone", [("steps", whole(steps)), ("script", file.counted()?.into())]);
    Ok((layer, Object { about, position: from.min(to), size: (to - from).abs(), ..Object::default() }))
}

impl Parsed<'_> {
    pub fn into_map(self, import: &mut Import<'_>) -> Result<Map> {
        let palette = match self.tiles {
            Some(tiles) => Palette::of(tiles, &import.file_name.clone(), import),
            None => Palette::named(&self.strings[0], import)?,
        };
        let whole_size = self.floors.iter().fold(UVec2::ZERO, |most, floor| most.max(floor.size));
        let mut layers = Vec::new();
        for Floor { layer, size, numbers, objects } in self.floors {
            let title = format!("layer {:?}", layer.about.name);
            import.allow(size).map_err(within(&title))?;
            let cell = |number| match u32::try_from(i16::from_le_bytes(number)) {
                Ok(number) => palette.cell(0, number),
                Err(_) => Cell::EMPTY,
            };
            let cells = super::cells(Unpacker::new(Packing::None, numbers, numbers.len())?, size, cell)?;
            let size = if size == whole_size { UVec2::ZERO } else { size };
            let content = Content::Tiles(TileLayer { cells, size, repeat_x: self.repeats, repeat_y: self.repeats });
            let above = (!objects.is_empty()).then(|| object_layer(&format!("{} objects", layer.about.name), objects));
            layers.extend([Layer { content, ..layer }].into_iter().chain(above));
        }
        let about =
            about(import.stem(), "", STRINGS.into_iter().zip(self.strings.into_iter().map(Value::from)).skip(1));
        Ok(Map { about, grid: palette.grid(whole_size), layers, tilesets: palette.tilesets, ..Map::default() })
    }
}
