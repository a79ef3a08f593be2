//! Other tools' tile maps.

mod corpus;
mod damage;
mod every_loader;
mod ldtk;
mod lua;
mod ponds;
mod retro;
mod tiled_reading;
mod tiled_writing;

use image::RgbaImage;
use maquette_model::glam::IVec2;
use maquette_plugin_tile_files::{self as files, Imported, Reader};
use maquette_tests::{Run, Sandbox};
use maquette_tiles::{Cells, Content, Layer, Map, Object};

/// A map with one of everything that Tiled 1.8 has, and the files that it names.
const EVERYTHING: [(&str, &str); 3] = [
    ("everything.tmx", include_str!("everything.tmx")),
    ("sets/ground.tsx", include_str!("ground.tsx")),
    ("sets/chest.tx", include_str!("chest.tx")),
];

fn with_everything() -> Sandbox {
    let sandbox = Sandbox::default();
    EVERYTHING.iter().for_each(|(name, text)| drop(sandbox.write(name, text)));
    // No two pixels of a tile are alike, so every flip shows.
    let sheet = RgbaImage::from_fn(64, 32, |x, y| [x as u8 * 4, y as u8 * 8, (x / 16 * 60) as u8, 255].into());
    sheet.save(sandbox.path("sets/sheet.png")).expect("the sandbox is writable");
    sandbox
}

fn reader_of(name: &str) -> Reader {
    match name.rsplit('.').next() {
        Some("ldtk") => files::read_ldtk,
        Some("map") => files::read_verge,
        Some("rmp") => files::read_sphere,
        Some("ika-map") => files::read_ika,
        Some("vsp" | "rts") => files::read_tileset,
        _ => files::read_tiled,
    }
}

fn try_import(sandbox: &Sandbox, name: &str) -> Result<Imported, String> {
    reader_of(name)(&sandbox.read(name), &sandbox.path(name)).map_err(|error| error.to_string())
}

#[track_caller]
fn import(sandbox: &Sandbox, name: &str) -> Imported {
    try_import(sandbox, name).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// A file's only map, which must have given no warning.
#[track_caller]
fn map(sandbox: &Sandbox, name: &str) -> Map {
    let mut imported = import(sandbox, name);
    assert_eq!((imported.maps.len(), &imported.warnings), (1, &Vec::new()), "{name}");
    imported.maps.remove(0)
}

/// Converts, and gives the warnings.
#[track_caller]
fn convert(sandbox: &Sandbox, from: &str, to: &str) -> String {
    sandbox.run(["convert", from, to]).exits(0).stderr
}

#[track_caller]
fn layer<'a>(map: &'a Map, name: &str) -> &'a Layer {
    map.all_layers().find(|layer| layer.about.name == name).unwrap_or_else(|| panic!("no layer {name:?}"))
}

fn cells(layer: &Layer) -> Option<&Cells> {
    match &layer.content {
        Content::Tiles(tiles) => Some(&tiles.cells),
        Content::Obstructions(cells) | Content::Zones(cells, _) => Some(cells),
        _ => None,
    }
}

fn objects_in(layer: &Layer) -> &[Object] {
    if let Content::Objects(inner) = &layer.content { &inner.objects } else { &[] }
}

#[track_caller]
fn object<'a>(map: &'a Map, name: &str) -> &'a Object {
    let mut all = map.all_layers().flat_map(objects_in);
    all.find(|object| object.about.name == name).unwrap_or_else(|| panic!("no object {name:?}"))
}

/// The number of a cell's tile in its tileset.
fn number_at(map: &Map, layer_name: &str, x: i32, y: i32) -> Option<u32> {
    let cell = cells(layer(map, layer_name))?.get(IVec2::new(x, y));
    map.tileset(cell.slot())?.index_of(cell.tile())
}

/// Runs one of Tiled's programs.
#[track_caller]
fn run_tiled(sandbox: &Sandbox, program: &str, arguments: &[&str]) {
    let mut command = sandbox.command(program);
    command.env("QT_QPA_PLATFORM", "offscreen").env("HOME", sandbox.home()).env_remove("XDG_CONFIG_HOME");
    Run::of(command.args(arguments)).exits(0);
}

/// What Tiled draws of a map.
#[track_caller]
fn drawn_by_tiled(sandbox: &Sandbox, name: &str) -> RgbaImage {
    run_tiled(sandbox, "tmxrasterizer", &[name, "drawn.png"]);
    image::open(sandbox.path("drawn.png")).expect("it was written").into_rgba8()
}

/// All that Tiled understands of a map, in its own words.
#[track_caller]
fn resaved_by_tiled(sandbox: &Sandbox, name: &str) -> String {
    run_tiled(
        sandbox,
        "tiled",
        &["--embed-tilesets", "--detach-templates", "--export-map", "tmx", name, "resaved.tmx"],
    );
    String::from_utf8_lossy(&sandbox.read("resaved.tmx")).into()
}

#[track_caller]
fn assert_same_lines(ours: &str, theirs: &str, what: &str) {
    let differs = ours.lines().zip(theirs.lines()).find(|(ours, theirs)| ours != theirs);
    assert_eq!((differs, ours.lines().count()), (None, theirs.lines().count()), "{what}");
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} should say {parts:?}");
}
