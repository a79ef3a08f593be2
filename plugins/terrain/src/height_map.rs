//! Height maps in and out: 16-bit grey PNG, and RAW, which is the same samples with no header.

use std::fs::File;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use image::codecs::png::{PngDecoder, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder};
use maquette_drafting::{Arguments, Options};
use maquette_sdk::prelude::*;
use maquette_terrain::{Grid, Patch};

use crate::terrain::{Terrain, Terrains};

pub const IMPORT: &str = "terrain.import";
pub const EXPORT: &str = "terrain.export";
/// The properties that say which heights black and white stand for.
pub const ENDS: [&str; 2] = ["black_height", "white_height"];

fn options() -> Options {
    Options::new([Property::choice("byte_order", &["little", "big"])])
}

pub fn register(plugin: &mut Plugin, terrains: &Terrains) {
    type Run = fn(&Terrains, &Terrain<'_>, &Path, Form, Arguments<'_>) -> Result;
    let mut add = |id, label, icon, run: Run, is_new: bool, help| {
        let (terrains, counted) = (terrains.clone(), terrains.clone());
        let command = plugin.command(id, label, move |editor, given| {
            let options = options();
            let arguments = Arguments::new(given, &["id", "path", ENDS[0], ENDS[1]], Some(&options))?;
            options.take(arguments)?;
            let (path, terrain) = (arguments.required::<Text>("path")?, terrains.named(editor, arguments)?);
            let path = editor.asset_path(&path).unwrap_or_else(|| PathBuf::from(path.as_str()));
            // The designer has agreed to replace only the name that they gave.
            let completed = Some(path.with_extension("png")).filter(|png| path.extension().is_none() && !png.exists());
            let path = completed.filter(|_| is_new).unwrap_or(path);
            Form::of(&path, options.get::<Text>("byte_order") == "big")
                .and_then(|form| run(&terrains, &terrain, &path, form, arguments))
                .map_err(|cause| Error::new(format!("{}: {cause}", path.display())))
        });
        let state = move |editor: Editor<'_>| CommandState { disabled: counted.all(editor).is_empty(), checked: false };
        let command = command.menu("Tools/Terrain").icon(icon).help(help).needs("a terrain").state(state);
        if is_new {
            command.asks_new_file()
        } else {
            command.asks_file()
        };
    };
    add(IMPORT, "Import height map…", "download-simple", import, false, "Reads a square 16-bit PNG or RAW file");
    add(EXPORT, "Export height map…", "upload-simple", export, true, "Writes a 16-bit .png or .raw file");
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Png,
    Raw { is_big_endian: bool },
}

impl Form {
    fn of(path: &Path, is_big_endian: bool) -> Result<Self> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "raw" | "r16" => Ok(Self::Raw { is_big_endian }),
            _ => Err(Error::new("a height map's name must end in .png, .raw or .r16")),
        }
    }
}

/// The heights of black and white: those given, or else `usual`.
fn ends(arguments: Arguments<'_>, usual: [f64; 2]) -> Result<[f64; 2]> {
    match [arguments.optional(ENDS[0])?.unwrap_or(usual[0]), arguments.optional(ENDS[1])?.unwrap_or(usual[1])] {
        [black, white] if black < white => Ok([black, white]),
        [black, white] => Err(Error::new(format!("white, at {white} m, must be higher than black, at {black} m"))),
    }
}

fn stored_ends(terrain: &Terrain<'_>) -> [f64; 2] {
    ENDS.map(|name| terrain.object.get(name).unwrap_or_default())
}

fn remember(terrain: &Terrain<'_>, ends: [f64; 2]) -> Result {
    ENDS.into_iter().zip(ends).try_for_each(|(name, height)| terrain.object.set(name, height))
}

/// The terrain takes the file's resolution.
fn import(terrains: &Terrains, terrain: &Terrain<'_>, path: &Path, form: Form, arguments: Arguments<'_>) -> Result {
    let [black, white] = ends(arguments, stored_ends(terrain))?;
    let (resolution, levels) = match form {
        Form::Png => read_png(&std::fs::read(path)?)?,
        Form::Raw { is_big_endian } => read_raw(&std::fs::read(path)?, is_big_endian)?,
    };
    let height = |level: u16| (black + (white - black) * f64::from(level) / 65_535.0) as f32;
    let grid = Grid { resolution, ..terrain.grid };
    remember(terrain, [black, white])?;
    terrain.reshape(
        terrains,
        grid,
        Some(&Patch { area: grid.all(), samples: levels.into_iter().map(height).collect() }),
    )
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

/// Black and white move apart if the ground would not fit between them, so importing the file gives it back.
fn export(_: &Terrains, terrain: &Terrain<'_>, path: &Path, form: Form, arguments: Arguments<'_>) -> Result {
    let ([least, most], [black, white]) = (terrain.mirror.span(terrain.object).map(f64::from), stored_ends(terrain));
    let fits = |black: f64, white: f64| black as f32 <= least as f32 && most as f32 <= white as f32;
    let usual = if fits(black, white) { [black, white] } else { [black.min(least.floor()), white.max(most.ceil())] };
    let [black, white] = ends(arguments, usual)?;
    if !fits(black, white) {
        return Err(Error::new(format!("the ground goes from {least:.2} to {most:.2} m, beyond {black} to {white} m")));
    }
    let level = |height: f32| ((f64::from(height) - black) / (white - black) * 65_535.0).round() as u16;
    let spell = match form {
        Form::Png => u16::to_ne_bytes,
        Form::Raw { is_big_endian: true } => u16::to_be_bytes,
        Form::Raw { .. } => u16::to_le_bytes,
    };
    let mut bytes: Vec<u8> = terrain.all_heights().samples.into_iter().map(level).flat_map(spell).collect();
    let (editor, side) = (terrain.object.editor(), terrain.grid.resolution as u32);
    if form == Form::Png {
        let samples = std::mem::take(&mut bytes);
        PngEncoder::new(&mut bytes).write_image(&samples, side, side, ExtendedColorType::L16)?;
    }
    // Not the editor's own write, which undo would take back.
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |new| File::create_new(new))?;
    file.write_all(&bytes)?;
    file.persist(path)?;
    editor.log(Level::Info, format!("Wrote {}: {side} × {side}, black {black} m, white {white} m", path.display()));
    remember(terrain, [black, white])
}
