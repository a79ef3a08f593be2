//! The first scene of a 2D project: a map, a sheet of tiles, and a brush in hand.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::rc::Rc;

use maquette_sdk::prelude::*;
use maquette_tiles::TileId;

use crate::layer::Holds;
use crate::stamp::{Piece, Stamp};
use crate::starter_tiles;
use crate::studio::Studio;

const SHEET: &str = "textures/starter_tiles.png";

pub fn register(plugin: &mut Plugin, studio: &Rc<Studio>) {
    let studio = studio.clone();
    plugin
        .command("painting.new_project", "New 2D project…", move |editor, given| furnish(&studio, editor, given))
        .menu("File")
        .section("project")
        .icon("squares-four")
        .help("A tile map and a few tiles, ready to paint")
        .needs("the plugin core.tiles")
        .state(|editor| CommandState { disabled: !editor.has_command("tiles.add_map"), checked: false })
        .starts_project();
}

fn furnish(studio: &Studio, editor: Editor<'_>, given: &Value) -> Result {
    let folder = Arguments::of(given).required::<Text>("path")?;
    let sheet = std::path::absolute(Path::new(folder.as_str()).join(SHEET))?;
    write_sheet(&sheet).map_err(|error| Error::new(format!("{}: {error}", sheet.display())))?;
    let pair = |both: u32| Value::list([i64::from(both); 2]);
    editor.run_command("tiles.add_map", &[])?;
    let cut = [("path", sheet.to_string_lossy().as_ref().into()), ("tile_size", pair(starter_tiles::SIDE))];
    editor.run_command("painting.add_sheet", &cut)?;
    editor.run_command("painting.fill", &[("at", pair(0)), ("tile", pair(0))])?;
    let choices = studio.choices();
    if let Some((tileset, tile)) = choices.tileset.get().zip(TileId::at(starter_tiles::PATH, 0)) {
        studio.set_stamp(Holds::Tiles, Stamp::of(Piece::tile(tileset, tile)));
        choices.picked.replace(vec![tile]);
    }
    crate::panel::show(studio, editor)?;
    studio.start_painting(editor)
}

/// A sheet that is there already is used as it is.
fn write_sheet(path: &Path) -> std::io::Result<()> {
    let mut png = std::io::Cursor::new(Vec::new());
    let encoder = image::codecs::png::PngEncoder::new(&mut png);
    starter_tiles::sheet().write_with_encoder(encoder).map_err(std::io::Error::other)?;
    match std::fs::File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        file => file?.write_all(png.get_ref()),
    }
}
