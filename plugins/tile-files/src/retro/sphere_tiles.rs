//! Sphere tilesets.

use std::collections::BTreeMap;

use maquette_sdk::Result;
use maquette_sdk::model::glam::UVec2;
use maquette_tiles::Frame;

use super::bytes::Bytes;
use super::segment;
use super::sheet::{Sheet, Tiles};
use crate::limits;

/// The file counts delays in the engine's frames, and does not say how long one is.
const FRAMES_A_SECOND: u32 = 60;

/// What follows an animated tile, and when.
#[derive(Clone, Copy)]
struct Link {
    next: u32,
    milliseconds: u32,
}

pub fn read(file: &mut Bytes<'_>) -> Result<Tiles> {
    file.enter("the tileset's header");
    if file.take(4)? != b".rts" {
        return Err(file.fault("it does not begin with .rts"));
    }
    let (version, count, size) = (file.u16()?, file.u16()?.into(), UVec2::new(file.u16()?.into(), file.u16()?.into()));
    let (bits, compression, has_obstructions) = (file.u16()?, file.u8()?, file.flag()?);
    if (version, bits, compression) != (1, 32, 0) {
        let found = format!("version {version} with {bits} bits a pixel and compression {compression}");
        return Err(file.fault(format!("it is {found}, and only version 1 with 32 and 0 is known")));
    }
    let mut sheet = Sheet::new(size, count).map_err(|cause| file.fault(cause))?;
    file.skip(240)?;
    file.enter("the tiles");
    sheet.pixels = file.take(sheet.pixel_count() * 4)?.to_vec();
    let mut links = BTreeMap::new();
    for number in 0..count {
        file.enter(format!("tile {number}"));
        let (_, animated, next, delay, _) = (file.u8()?, file.flag()?, file.i16()?, file.i16()?, file.u8()?);
        let (obstruction, segments, name_length) = (file.u8()?, file.u16()?, file.u16()?);
        file.skip(20)?;
        let name = file.padded(name_length.into())?;
        if !name.is_empty() {
            sheet.tile(number).about.name = name.into();
        }
        if animated && delay > 0 {
            let next = u32::try_from(next).ok().filter(|&next| next < count).unwrap_or(number);
            let milliseconds = (delay as u32 * 1000 + FRAMES_A_SECOND / 2) / FRAMES_A_SECOND;
            links.insert(number, Link { next, milliseconds });
        }
        match obstruction {
            1 if has_obstructions => {
                sheet.block(number, file.take(sheet.area())?).map_err(|cause| file.fault(cause))?
            }
            2 if has_obstructions => {
                for _ in 0..segments {
                    let ends = [file.u16()?, file.u16()?, file.u16()?, file.u16()?];
                    sheet.tile(number).collision.push(segment(ends.map(f64::from)));
                }
            }
            _ => {}
        }
    }
    file.enter("the animations");
    follow_chains(&mut sheet, &links)
        .ok_or_else(|| file.fault(format!("they pass the limit of {} frames", limits::FRAMES)))?;
    Ok(Tiles { sheet, ..Tiles::default() })
}

/// Gives each animated tile the frames of the chain that starts at it. `None` if they are too many.
fn follow_chains(sheet: &mut Sheet, links: &BTreeMap<u32, Link>) -> Option<()> {
    let mut allowance = limits::FRAMES;
    for &start in links.keys() {
        let (mut frames, mut places, mut at) = (Vec::new(), BTreeMap::new(), start);
        while !places.contains_key(&at) {
            allowance = allowance.checked_sub(1)?;
            // A frame of no length is held for good.
            let link = links.get(&at).copied().unwrap_or(Link { next: at, milliseconds: 0 });
            places.insert(at, frames.len() as u32);
            frames.push(Frame { tile: sheet.id(at), milliseconds: link.milliseconds });
            at = link.next;
        }
        let tile = sheet.tile(start);
        (tile.frames, tile.loop_from) = (frames, if links.contains_key(&at) { places[&at] } else { 0 });
    }
    Some(())
}
