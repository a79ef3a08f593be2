//! Adding the parts of a map: layers, tilesets, tiles, zones and sprites.

use std::rc::Rc;

use maquette_sdk::model::asset;
use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Asset, Field, Grid, Source, Sprite, Stored, Tile, TileId, Tileset, Values, Zone, schema};
use maquette_tiling::Scene;

use crate::commands::Pair;
use crate::layer::{Layer, outline};
use crate::stamp::Piece;
use crate::studio::{Studio, zones};

/// Each with its type, its label and what it is called at first.
pub const LAYER_KINDS: [[&str; 3]; 6] = [
    [schema::TILE_LAYER, "Tile layer", "Tiles"],
    [schema::OBJECT_LAYER, "Object layer", "Objects"],
    [schema::OBSTRUCTIONS, "Obstruction layer", "Obstructions"],
    [schema::ZONES, "Zone layer", "Zones"],
    [schema::IMAGE_LAYER, "Image layer", "Image"],
    [schema::GROUP, "Group of layers", "Group"],
];
/// The first are those least likely to be lost against grass, earth and water.
const COLOURS: [u32; 8] = [0xf0489c, 0xffd23f, 0x9d5cff, 0x2ee6d6, 0xff7a29, 0x4f9be8, 0x8ee03c, 0xe5575f];

/// For the zone or terrain that follows this many others.
pub fn next_colour(count: usize) -> Colour {
    Colour::hex(COLOURS[count % COLOURS.len()])
}

pub fn register(plugin: &mut Plugin, studio: &Rc<Studio>) {
    let maker = studio.clone();
    plugin
        .command("painting.add_sheet", "Add a tileset from a sheet…", move |editor, given| {
            add_sheet(&maker, editor, given)
        })
        .takes(["map", "tile_size", "margin", "spacing"])
        .asks_file()
        .menu(crate::keys::MENU)
        .section("tilesets")
        .icon("grid-four")
        .help("Cuts an image into tiles");
    let maker = studio.clone();
    plugin
        .command("painting.add_images", "Add a tileset from a folder of images…", move |editor, given| {
            add_images(&maker, editor, given)
        })
        .takes(["map", "tileset", "paths"])
        .asks_folder()
        .menu(crate::keys::MENU)
        .section("tilesets")
        .icon("images")
        .help("Makes a tile of each image");
}

pub fn create(editor: Editor<'_>, type_id: &str, parent: Option<Id>, name: &str, stored: &impl Stored) -> Result<Id> {
    let mut values = Values::from([(names::NAME.into(), name.into())]);
    stored.write(&mut values);
    editor.create(
        type_id,
        parent,
        &values.iter().map(|(name, value)| (name.as_str(), value.clone())).collect::<Vec<_>>(),
    )
}

/// `name`, with a number after it if one of `others` has it.
pub fn unused_name(editor: Editor<'_>, name: &str, others: impl Iterator<Item = Id>) -> String {
    let taken: Vec<Text> = others.map(|id| editor.object(id).name()).collect();
    names::unused(name, |name| taken.iter().any(|one| one == name)).into()
}

fn map_of(studio: &Studio, editor: Editor<'_>, arguments: Arguments<'_>) -> Result<Option<Id>> {
    match arguments.optional("map")? {
        Some(id) if !Scene(editor).is(id, schema::MAP) => Err(Error::new("`map` is not the id of a tile map")),
        given => Ok(given.or_else(|| studio.map(editor))),
    }
}

/// Adds one of the [`LAYER_KINDS`], ready to paint, and selects it.
pub fn add_layer(editor: Editor<'_>, map: Id, [type_id, _, usual]: [&str; 3]) -> Result {
    let name = unused_name(editor, usual, outline(editor, map).into_iter().map(|one| one.0));
    let layer = editor.create(type_id, Some(map), &[(names::NAME, name.into())])?;
    if type_id == schema::ZONES {
        add_zone(editor, layer)?;
    }
    editor.select(&[layer])
}

/// Gives its number.
pub fn add_zone(editor: Editor<'_>, layer: Id) -> Result<u32> {
    let others = zones(editor, layer);
    let number = others.iter().map(|(_, zone)| zone.number).max().unwrap_or(0).saturating_add(1);
    let zone = Zone { number, colour: Some(next_colour(others.len())), ..Zone::default() };
    create(editor, schema::ZONE, Some(layer), &format!("Zone {number}"), &zone).map(|_| number)
}

fn size_of_image(editor: Editor<'_>, image: &str) -> Result<UVec2> {
    editor.image_size(image).map(UVec2::from).ok_or_else(|| Error::new(format!("{image} cannot be read as an image")))
}

fn add_sheet(studio: &Studio, editor: Editor<'_>, given: &Value) -> Result {
    let arguments = Arguments::of(given);
    let (map, path) = (map_of(studio, editor, arguments)?, arguments.required::<Text>("path")?);
    let (grid, image_size): (Grid, _) =
        (map.map(|map| Scene(editor).stored(map)).unwrap_or_default(), size_of_image(editor, &path)?);
    let pixels = |name: &str| match arguments.optional::<i64>(name)?.unwrap_or(0) {
        pixels @ 0..=16_384 => Ok(pixels as u32),
        _ => Err(Error::new(format!("`{name}` must be from 0 to 16384"))),
    };
    let tile_size = match arguments.optional("tile_size")? {
        Some(Pair(size)) if size.min_element() < 1 => {
            return Err(Error::new("`tile_size` must be at least 1 each way"));
        }
        Some(Pair(size)) => size.as_uvec2(),
        None => grid.tile_size.min(image_size),
    };
    let (image, margin, spacing) = (Asset(path.clone()), pixels("margin")?, pixels("spacing")?);
    let tileset = Tileset { image, image_size, tile_size, margin, spacing, ..Tileset::default() };
    add_tileset(studio, editor, map, asset::stem(&path), &tileset)?;
    // How it is cut is the next thing to say.
    studio.choices().page.set(if arguments.has("tile_size") { Default::default() } else { crate::panel::Page::Sheet });
    Ok(())
}

fn add_tileset(studio: &Studio, editor: Editor<'_>, map: Option<Id>, name: &str, tileset: &Tileset) -> Result<Id> {
    let name = unused_name(editor, name, studio.all(editor, schema::TILESET).into_iter());
    let id = create(editor, schema::TILESET, map, &name, tileset)?;
    map.map(|map| maquette_tiling::link(editor, map, id)).transpose()?;
    studio.show_tileset(id);
    editor.select(&[id]).map(|()| id)
}

fn add_images(studio: &Studio, editor: Editor<'_>, given: &Value) -> Result {
    let arguments = Arguments::of(given);
    let mut images = arguments.optional::<Vec<Text>>("paths")?.unwrap_or_default();
    let folder = arguments.optional::<Text>("path")?;
    if let Some(folder) = &folder {
        let failed = |error| Error::new(format!("cannot list {folder}: {error}"));
        let mut found = Vec::new();
        for entry in std::fs::read_dir(editor.asset_path(folder).unwrap_or(folder.into())).map_err(failed)? {
            found.push(Text::from(entry.map_err(failed)?.path().to_string_lossy()));
        }
        found.retain(|file| editor.asset_kind(file).is_some_and(|kind| kind == asset::IMAGE));
        // So that walk2 comes before walk10.
        found.sort_by_cached_key(|file| {
            let stem = asset::stem(file);
            (stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned(), stem.len(), file.clone())
        });
        if found.is_empty() {
            return Err(Error::new(format!("{folder} has no images in it")));
        }
        images.extend(found);
    }
    let id = match arguments.optional("tileset")? {
        Some(id) if Scene(editor).is(id, schema::TILESET) && !Scene(editor).tileset(id).is_sheet() => id,
        Some(_) => return Err(Error::new("`tileset` is not the id of a set of images")),
        None => {
            let name = folder.as_deref().map_or("Images", |folder| asset::stem(folder.trim_end_matches('/')));
            studio.choices().page.take();
            add_tileset(studio, editor, map_of(studio, editor, arguments)?, name, &Tileset::default())?
        }
    };
    let first = Scene(editor).tileset(id).tiles.last_key_value().map_or(0, |(last, _)| last.0 + 1);
    for (image, number) in images.iter().zip(first..) {
        let tile = Tile { image: Asset(image.clone()), image_size: size_of_image(editor, image)?, ..Tile::default() };
        let record = create(editor, schema::TILE, Some(id), asset::stem(image), &tile)?;
        editor.object(record).set("tile", TileId(number).to_value())?;
    }
    Ok(())
}

/// The record of what a tile has of its own, which is made if it has nothing yet.
pub fn tile_record<'a>(editor: Editor<'a>, tileset: Id, tile: TileId) -> Result<Object<'a>> {
    let (scene, which) = (Scene(editor), tile.to_value());
    let is_it = |id: &Id| scene.is(*id, schema::TILE) && scene.value(*id, "tile").as_ref() == Some(&which);
    let id = match editor.children(Some(tileset)).into_iter().find(is_it) {
        Some(id) => id,
        None => {
            let name = format!("Tile {}, {}", tile.place().x, tile.place().y);
            editor.create(schema::TILE, Some(tileset), &[(names::NAME, name.into()), ("tile", which)])?
        }
    };
    Ok(editor.object(id))
}

/// `position` is in the layer's pixels.
pub fn place_sprite(editor: Editor<'_>, layer: Layer, piece: Piece, position: DVec2) -> Result<Id> {
    let tileset = piece.tileset.filter(|id| Scene(editor).is(*id, schema::TILESET));
    let tileset = tileset.ok_or_else(|| Error::new("that tileset is not in this scene. Pick another tile"))?;
    let own =
        maquette_tiling::tileset(editor, tileset).tiles.get(&piece.cell.tile()).map(|tile| tile.about.class.clone());
    let name = own.filter(|class| !class.is_empty()).unwrap_or("Sprite".into());
    let name = unused_name(editor, &name, editor.children(Some(layer.id)).into_iter());
    let id = create(editor, schema::SPRITE, Some(layer.id), &name, &Sprite::showing(Some(tileset), piece.cell))?;
    editor.object(id).set(names::POSITION, layer.grid.to_metres(position)).map(|()| id)
}
