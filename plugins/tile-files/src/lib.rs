//! Other tools' tile maps: reads and writes Tiled's, and reads those of LDtk, VERGE 3, Sphere and ika.

mod beside;
mod identity;
mod import;
mod json_fault;
mod ldtk;
mod limits;
mod retro;
mod strays;
mod tiled;
mod unpack;

use std::path::Path;

use maquette_sdk::model::geometry::Model;
use maquette_sdk::prelude::*;
use maquette_sdk::{Format, SceneReader};

pub use import::Imported;
pub use ldtk::read as read_ldtk;
pub use retro::{pictures, read_ika, read_sphere, read_tileset, read_verge};
pub use tiled::read as read_tiled;
use tiled::{Subject, Syntax};

/// Turns a file's bytes into maps and tilesets. The path is where the files that it names are looked for.
pub type Reader = fn(&[u8], &Path) -> Result<Imported>;

const READ_ONLY: [(&str, &str, &[&str], Reader); 5] = [
    ("core.ldtk", "LDtk project", &[".ldtk"], read_ldtk),
    ("core.verge", "VERGE 3 map", &[".map"], read_verge),
    ("core.sphere", "Sphere map", &[".rmp"], read_sphere),
    ("core.ika", "ika map", &[".ika-map"], read_ika),
    ("core.old_tileset", "VERGE, ika or Sphere tileset", &[".vsp", ".rts"], read_tileset),
];

const TILED: [(&str, &str, &[&str], Subject, Syntax); 7] = [
    ("core.tmx", "Tiled map", &[".tmx"], Subject::Map, Syntax::Xml),
    ("core.tmj", "Tiled map (JSON)", &[".tmj", ".json"], Subject::Map, Syntax::Json),
    ("core.tiled_lua", "Tiled map (Lua, for LÖVE)", &[".lua"], Subject::Map, Syntax::Lua),
    ("core.tsx", "Tiled tileset", &[".tsx"], Subject::Tileset, Syntax::Xml),
    ("core.tsj", "Tiled tileset (JSON)", &[".tsj"], Subject::Tileset, Syntax::Json),
    ("core.tx", "Tiled template", &[".tx"], Subject::Template, Syntax::Xml),
    ("core.tj", "Tiled template (JSON)", &[".tj"], Subject::Template, Syntax::Json),
];

fn register(plugin: &mut Plugin) {
    for (id, label, endings, reader) in READ_ONLY {
        reads(plugin.format(id, label, endings), reader);
    }
    for (id, label, endings, subject, syntax) in TILED {
        let format = plugin.format(id, label, endings).values_only();
        format.export(move |out| tiled::export(out, subject, syntax));
        for option in tiled::options(subject, syntax) {
            format.option(option);
        }
        match syntax {
            Syntax::Lua => _ = format.for_type(maquette_tiles::schema::MAP),
            _ => reads(format.for_editors().writes_back(), read_tiled),
        }
    }
    plugin
        .loader("core.tile_pictures", |file| Ok(Model { images: pictures(file.bytes())?, ..Model::default() }))
        .endings(&[".vsp", ".rts", ".rmp"])
        .reads_images();
}

fn reads(format: &mut Format, reader: Reader) {
    format.read(move |file: &mut SceneReader<'_>| {
        let imported = reader(file.bytes(), file.path())?;
        imported.warnings.iter().for_each(|warning| file.warn(warning));
        // Each layer is let go once the editor has its copy.
        imported.into_records()?.into_iter().try_for_each(|record| file.add(record))
    });
}

export_plugin!("core.tile_files", register);
