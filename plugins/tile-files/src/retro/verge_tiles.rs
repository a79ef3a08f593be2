//! VERGE 3 tilesets.

use maquette_sdk::Result;
use maquette_sdk::model::glam::UVec2;

use super::bytes::Bytes;
use super::sheet::{Animation, Sheet, Tiles};
use crate::unpack::{Packing, Unpacker};

const MAGENTA: [u8; 3] = [255, 0, 255];
/// What the pixels of an obstruction tile that block look like.
const BLOCKED: [u8; 4] = [255, 80, 80, 160];

/// A block of zlib that must unpack to `size` bytes.
pub fn block<'a>(file: &mut Bytes<'a>, size: usize) -> Result<Unpacker<'a>> {
    let (unpacked, packed) = (file.u32()?, file.u32()?);
    if unpacked as usize != size {
        return Err(file.fault(format!("its data says that it unpacks to {unpacked} bytes, but its size is {size}")));
    }
    Unpacker::new(Packing::Zlib, file.take(packed as usize)?, size)
}

pub fn read(file: &mut Bytes<'_>) -> Result<Tiles> {
    file.skip(4)?;
    let (version, side, _format, count, compression) =
        (file.u32()?, file.u32()?, file.u32()?, file.u32()?, file.u32()?);
    if version != 6 {
        return Err(file.fault(format!("it is version {version}, and VERGE 3 tilesets are version 6")));
    }
    if compression != 1 {
        return Err(file.fault(format!("its compression is {compression}, and only 1 (zlib) is known")));
    }
    file.enter("the tiles");
    let mut sheet = Sheet::new(UVec2::splat(side), count).map_err(|cause| file.fault(cause))?;
    let rgb = block(file, sheet.pixel_count() * 3)?.all().map_err(|cause| file.fault(cause))?;
    let keyed = |&[r, g, b]: &[u8; 3]| [r, g, b, if [r, g, b] == MAGENTA { 0 } else { 255 }];
    sheet.pixels = rgb.as_chunks().0.iter().flat_map(keyed).collect();

    file.enter("the animations");
    let mut animations = Vec::new();
    for _ in 0..file.u32()? {
        let (name, start, finish, delay, mode) =
            (file.padded(256)?, file.i32()?, file.i32()?, file.i32()?, file.u32()?);
        if delay > 0 && (0..finish).contains(&start) {
            let milliseconds = (delay as u32 + 1).saturating_mul(10);
            animations.push(Animation { name, start: start as u32, finish: finish as u32, milliseconds, mode });
        }
    }

    file.enter("the obstruction tiles");
    let mut obstructions = Sheet::new(UVec2::splat(16), file.u32()?).map_err(|cause| file.fault(cause))?;
    if obstructions.count == 0 {
        return Ok(Tiles { sheet, animations, ..Tiles::default() });
    }
    let masks = block(file, obstructions.pixel_count())?.all().map_err(|cause| file.fault(cause))?;
    for (number, mask) in (0..).zip(masks.chunks(obstructions.area())) {
        obstructions.block(number, mask).map_err(|cause| file.fault(cause))?;
    }
    obstructions.pixels = masks.iter().flat_map(|&pixel| if pixel == 0 { [0; 4] } else { BLOCKED }).collect();
    Ok(Tiles { sheet, animations, obstructions: Some(obstructions), ..Tiles::default() })
}
