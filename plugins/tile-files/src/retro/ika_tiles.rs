//! ika tilesets: its own, those of older VERGE that it reads, and its text ones.

use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;

use super::bytes::Bytes;
use super::ika_map::{packed, properties};
use super::nodes::Node;
use super::sheet::{Animation, Sheet, Tiles};
use crate::import::about;
use crate::unpack::{Packing, Unpacker};

const ANIMATION_SLOTS: usize = 100;

pub fn read(file: &mut Bytes<'_>) -> Result<Tiles> {
    let version = file.u16()?;
    let (sheet, description) = if version == 6 { newest(file)? } else { (older(file, version)?, String::new()) };
    file.enter("the animations");
    let mut animations = Vec::new();
    for _ in 0..ANIMATION_SLOTS {
        let [start, finish, delay, mode] = [file.u16()?, file.u16()?, file.u16()?, file.u16()?].map(u32::from);
        if start < finish {
            animations.push(Animation { name: String::new(), start, finish, milliseconds: delay.max(1) * 10, mode });
        }
    }
    let properties = about("", "", [("description", description.into())]).properties;
    Ok(Tiles { sheet, animations, properties, obstructions: None })
}

fn newest(file: &mut Bytes<'_>) -> Result<(Sheet, String)> {
    let (depth, size, count) = (file.u8()?, UVec2::new(file.u16()?.into(), file.u16()?.into()), file.u32()?);
    let description = file.padded(64)?;
    let palette = match depth {
        1 => Some((file.array()?, file.u8()?)),
        4 => None,
        _ => return Err(file.fault(format!("it has {depth} bytes a pixel, and only 1 and 4 are known"))),
    };
    file.enter("the tiles");
    let mut sheet = Sheet::new(size, count).map_err(|cause| file.fault(cause))?;
    let data = Unpacker::new(Packing::OpenZlib, sized(file)?, sheet.pixel_count() * usize::from(depth))?;
    let data = data.all().map_err(|cause| file.fault(cause))?;
    sheet.pixels = match palette {
        Some((palette, transparent)) => indexed(&data, &palette, transparent),
        None => data,
    };
    Ok((sheet, description))
}

/// Versions 2 and 3 have a palette, and 4 and 5 have 16 bits a pixel. The odd ones have runs.
fn older(file: &mut Bytes<'_>, version: u16) -> Result<Sheet> {
    let palette = (version < 4).then(|| file.array()).transpose()?;
    let mut sheet = Sheet::new(UVec2::splat(16), file.u16()?.into()).map_err(|cause| file.fault(cause))?;
    file.enter("the tiles");
    let depth = if palette.is_some() { 1 } else { 2 };
    let size = sheet.pixel_count() * depth;
    let data = match version {
        2 | 4 => file.take(size)?.to_vec(),
        _ => runs(sized(file)?, depth, size).ok_or_else(|| file.fault("its run-length data is cut short"))?,
    };
    sheet.pixels = match palette {
        Some(palette) => indexed(&data, &palette, 0),
        None => data.as_chunks().0.iter().flat_map(|&pixel| high_colour(u16::from_le_bytes(pixel))).collect(),
    };
    Ok(sheet)
}

fn sized<'a>(file: &mut Bytes<'a>) -> Result<&'a [u8]> {
    let size = file.u32()?;
    file.take(size as usize)
}

/// Expands runs of values of `depth` bytes to `size` bytes.
fn runs(mut packed: &[u8], depth: usize, size: usize) -> Option<Vec<u8>> {
    let mut data = Vec::new();
    while data.len() < size {
        let (count, rest) = match (depth, packed) {
            (1, [0xff, count, rest @ ..]) | (2, [count, 0xff, rest @ ..]) => (*count, rest),
            _ => (1, packed),
        };
        let (value, rest) = rest.split_at_checked(depth)?;
        (0..count).for_each(|_| data.extend_from_slice(value));
        packed = rest;
    }
    data.truncate(size);
    Some(data)
}

/// A palette's channels run from 0 to 63.
fn indexed(data: &[u8], palette: &[u8; 768], transparent: u8) -> Vec<u8> {
    let pixel = |&index: &u8| {
        let [r, g, b] = palette.as_chunks::<3>().0[usize::from(index)].map(|channel| channel << 2);
        [r, g, b, if index == transparent { 0 } else { 255 }]
    };
    data.iter().flat_map(pixel).collect()
}

/// Five bits of red, six of green and five of blue. Zero is transparent.
fn high_colour(pixel: u16) -> [u8; 4] {
    [(pixel >> 11 << 3) as u8, (pixel >> 5 << 2) as u8, (pixel << 3) as u8, if pixel == 0 { 0 } else { 255 }]
}

pub fn read_text(file: &str) -> Result<Tiles> {
    let root = Node::parse(file, "ika-tileset")?;
    let tiles = root.child("tiles")?;
    let (size, data) = (tiles.child("dimensions")?, tiles.child("data")?);
    let sheet = Sheet::new(UVec2::new(size.whole("width")?, size.whole("height")?), tiles.whole("count")?);
    let mut sheet = sheet.map_err(|cause| tiles.fault(cause))?;
    let unpack = |packed: Vec<u8>| Unpacker::new(Packing::OpenZlib, &packed, sheet.pixel_count() * 4)?.all();
    sheet.pixels = packed(data).and_then(unpack).map_err(|cause| data.fault(format!("the tiles: {cause}")))?;
    Ok(Tiles { sheet, properties: properties(&root), ..Tiles::default() })
}
