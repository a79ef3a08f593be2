//! The commands that import and export a height map.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use maquette_drafting::Options;
use maquette_sdk::prelude::*;
use maquette_terrain::{Grid, Patch};

use crate::height_file::Form;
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
            let arguments = Arguments::of(given);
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
        let command = command
            .takes(["id"])
            .takes(ENDS)
            .takes(options().names())
            .menu("Tools/Terrain")
            .icon(icon)
            .help(help)
            .needs("a terrain")
            .state(state);
        if is_new {
            command.asks_new_file()
        } else {
            command.asks_file()
        };
    };
    add(IMPORT, "Import height map…", "download-simple", import, false, "Reads a square 16-bit PNG or RAW file");
    add(EXPORT, "Export height map…", "upload-simple", export, true, "Writes a 16-bit .png or .raw file");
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
    let (resolution, levels) = form.read(&maquette_sdk::read_file(path)?)?;
    let height = |level: u16| (black + (white - black) * f64::from(level) / 65_535.0) as f32;
    let grid = Grid { resolution, ..terrain.grid };
    remember(terrain, [black, white])?;
    terrain.reshape(
        terrains,
        grid,
        Some(&Patch { area: grid.all(), samples: levels.into_iter().map(height).collect() }),
    )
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
    let (editor, side) = (terrain.object.editor(), terrain.grid.resolution as u32);
    let bytes = form.write(side, terrain.all_heights().samples.into_iter().map(level))?;
    // It may be refused, and then there must be no file.
    remember(terrain, [black, white])?;
    // Not the editor's own write, which undo would take back.
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |new| File::create_new(new))?;
    file.write_all(&bytes)?;
    file.persist(path)?;
    editor.log(Level::Info, format!("Wrote {}: {side} × {side}, black {black} m, white {white} m", path.display()));
    Ok(())
}
