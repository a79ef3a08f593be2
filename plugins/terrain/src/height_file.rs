//! A height map's bytes: 16-bit grey PNG, or RAW, which is the same samples with no header.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::{PngDecoder, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder};
use maquette_sdk::{Error, Result};
use maquette_terrain::Grid;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Png,
    Raw { is_big_endian: bool },
}

impl Form {
    pub fn of(path: &Path, is_big_endian: bool) -> Result<Self> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "raw" | "r16" => Ok(Self::Raw { is_big_endian }),
            _ => Err(Error::new("a height map's name must end in .png, .raw or .r16")),
        }
    }

    /// The samples along each side, and all of them, row by row.
    pub fn read(self, bytes: &[u8]) -> Result<(i32, Vec<u16>)> {
        match self {
            Self::Png => read_png(bytes),
            Self::Raw { is_big_endian } => read_raw(bytes, is_big_endian),
        }
    }

    pub fn write(self, side: u32, levels: impl Iterator<Item = u16>) -> Result<Vec<u8>> {
        match self {
            Self::Raw { is_big_endian: true } => Ok(levels.flat_map(u16::to_be_bytes).collect()),
            Self::Raw { .. } => Ok(levels.flat_map(u16::to_le_bytes).collect()),
            Self::Png => {
                let (samples, mut file) = (Vec::from_iter(levels.flat_map(u16::to_ne_bytes)), Vec::new());
                PngEncoder::new(&mut file).write_image(&samples, side, side, ExtendedColorType::L16)?;
                Ok(file)
            }
        }
    }
}

fn resolution(side: u64) -> Result<i32> {
    let (least, most) = Grid::RESOLUTIONS.into_inner();
    i32::try_from(side).ok().filter(|side| Grid::RESOLUTIONS.contains(side)).ok_or_else(|| {
        Error::new(format!("it is {side} × {side} samples, and a terrain has from {least} to {most} a side"))
    })
}

fn read_png(bytes: &[u8]) -> Result<(i32, Vec<u16>)> {
    let damaged = |cause| Error::new(format!("it cannot be read as a PNG: {cause}"));
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
    if colour.bytes_per_pixel() != colour.channel_count() * 2 {
        return Err(Error::new("it has 8 bits a sample or fewer, which would make terraces: save it as 16-bit grey"));
    }
    if width != height {
        return Err(Error::new(format!("it is {width} × {height} pixels, and a height map must be square")));
    }
    let side = resolution(width.into())?;
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let pixels = image.as_flat_samples_u16().map_or(&[][..], |flat| flat.samples).chunks(colour.channel_count().into());
    if let Some(at) =
        pixels.clone().position(|pixel| colour.has_color() && (pixel[0] != pixel[1] || pixel[0] != pixel[2]))
    {
        let (x, y) = (at % side as usize, at / side as usize);
        return Err(Error::new(format!("the pixel at {x}, {y} is coloured, and a height map must be grey")));
    }
    Ok((side, pixels.map(|pixel| pixel[0]).collect()))
}

fn read_raw(bytes: &[u8], is_big_endian: bool) -> Result<(i32, Vec<u16>)> {
    let length = bytes.len() as u64;
    let side_at = |size: u64| Some((length / size).isqrt()).filter(|side| side * side * size == length);
    let Some(side) = side_at(2) else {
        // A square of 32-bit samples is also one of 8-bit samples, twice as wide.
        let guess = match (side_at(1), side_at(4)) {
            (Some(side), Some(half)) => format!(". It may be {side} × {side} at 8 bits, or {half} × {half} at 32"),
            (Some(side), None) => format!(". It may be {side} × {side} at 8 bits"),
            _ => format!(", such as {} bytes for 513 × 513", 513 * 513 * 2),
        };
        return Err(Error::new(format!("its {length} bytes are not a square of 16-bit samples{guess}")));
    };
    let level = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    Ok((resolution(side)?, bytes.as_chunks().0.iter().copied().map(level).collect()))
}
