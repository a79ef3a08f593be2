//! The Create menu's entries, each of which puts its object where it belongs.

use maquette_sdk::prelude::*;
use maquette_tiles::schema::*;
use maquette_tiles::{Field, Grid, Source};
use maquette_tiling::Scene;

use crate::types::face;

const MENU: &str = "Create/2D";

pub fn register(plugin: &mut Plugin) {
    (plugin
        .command("tiles.new_scene", "New 2D scene", new_map)
        .takes(["properties"])
        .starts_scene()
        .menu("File")
        .section("open")
        .icon(face(MAP).1))
    .help("Opens an untitled scene with a tile map in it, ready to paint");
    (plugin
        .command("tiles.add_map", face(MAP).0, new_map)
        .takes(["properties"])
        .menu(MENU)
        .section("map")
        .icon(face(MAP).1))
    .help("Adds a map with one tile layer, and looks at it in the 2D view");
    let sections: [(&str, &[&'static str]); 3] = [
        ("map", &LAYERS),
        ("sprites", &[SPRITE, SHAPE, TEXT, ZONE]),
        ("tilesets", &[TILESET, STRAND, TERRAIN_SET, TILE]),
    ];
    for (section, types) in sections {
        for &type_id in types {
            let (label, icon) = face(type_id);
            let id = type_id.replace("tiles.", "tiles.add_");
            let command = plugin.command(&id, label, move |editor, given| add(editor, type_id, given));
            command.takes(["parent", "properties"]).menu(MENU).section(section).icon(icon).help(purpose(type_id));
            if let Some((_, needs)) = container(type_id) {
                let state = move |editor: Editor<'_>| CommandState {
                    disabled: parent_for(editor, None, type_id).is_none(),
                    checked: false,
                };
                command.needs(needs).state(state);
            }
        }
    }
}

fn purpose(type_id: &str) -> &'static str {
    match type_id {
        TILE_LAYER => "Adds a layer to paint tiles on",
        OBJECT_LAYER => "Adds a layer for sprites, shapes, text and any other object",
        IMAGE_LAYER => "Adds a layer of one picture, which may repeat",
        GROUP => "Adds a folder of layers, which share its tint, opacity and parallax",
        OBSTRUCTIONS => "Adds a layer of solid cells, one-way platforms and slopes, which only the editor draws",
        ZONES => "Adds a layer of numbered cells, which logic hears the player enter",
        SPRITE => "Adds a picture of a tile or an image",
        SHAPE => "Adds a rectangle, ellipse, point or polygon, such as for a trigger",
        TEXT => "Adds words to the map",
        ZONE => "Names one number of a zone layer",
        TILESET => "Adds a sheet of tiles, or a set of images",
        STRAND => "Animates a run of tiles",
        TERRAIN_SET => "Adds terrains, for the brush that chooses tiles by itself",
        TILE => "Gives one tile its own frames, collision shapes or properties",
        _ => "",
    }
}

/// The types that one of `type_id` must be inside, and how to say so.
fn container(type_id: &str) -> Option<(&'static [&'static str], &'static str)> {
    match type_id {
        ZONE => Some((&[ZONES], "a selected zone layer")),
        TILE | STRAND | TERRAIN_SET => Some((&[TILESET], "a selected tileset")),
        _ => LAYERS.contains(&type_id).then_some((&[GROUP, MAP], "a selected tile map or layer")),
    }
}

/// The nearest object of one of these types that `start`, or else the selection, is or is in.
fn around(editor: Editor<'_>, start: Option<Id>, types: &[&str]) -> Option<Id> {
    let scene = Scene(editor);
    let mut lineage = editor.lineage(start.or_else(|| editor.selection().pop()));
    lineage.find(|id| scene.type_of(*id).is_some_and(|own| types.contains(&own.as_str())))
}

fn parent_for(editor: Editor<'_>, start: Option<Id>, type_id: &str) -> Option<Id> {
    around(editor, start, container(type_id).map_or(&[MAP], |(types, _)| types))
}

fn named(editor: Editor<'_>, type_id: &str, parent: Option<Id>) -> Result<Id> {
    let (label, siblings) = (face(type_id).0, editor.children(parent));
    let taken: Vec<Text> = siblings.into_iter().map(|id| editor.object(id).name()).collect();
    let name = names::unused(label, |name| taken.iter().any(|one| one == name));
    editor.create(type_id, parent, &[(names::NAME, name.into())])
}

fn give_properties(object: Object<'_>, arguments: Arguments<'_>) -> Result {
    arguments.map("properties")?.into_iter().try_for_each(|(name, value)| object.set(&name, value))
}

fn new_map(editor: Editor<'_>, arguments: &Value) -> Result {
    let map = named(editor, MAP, None)?;
    give_properties(editor.object(map), Arguments::of(arguments))?;
    // Beside the maps that are there, not over them.
    let scene = Scene(editor);
    let others: Vec<Id> = scene.all(MAP).into_iter().filter(|other| *other != map).collect();
    if let Some(taken) = editor.bounds(&others).filter(|_| !others.is_empty()) {
        editor.object(map).set(names::POSITION, DVec3::X * (taken.max.x.ceil() + 4.0))?;
    }
    let layer = editor.create(TILE_LAYER, Some(map), &[(names::NAME, "Ground".into())])?;
    editor.select(&[layer])?;
    // Only a window has views.
    if editor.has_command("view.flat") {
        editor.run_command("view.flat", &[("on", true.into())])?;
        editor.run_command("view.frame", &[])?;
    }
    Ok(())
}

fn add(editor: Editor<'_>, type_id: &str, given: &Value) -> Result {
    let arguments = Arguments::of(given);
    let start = arguments.optional("parent")?;
    let (scene, mut parent) = (Scene(editor), parent_for(editor, start, type_id));
    if start.is_some() && parent.is_none() {
        return Err(Error::new("`parent` is nothing that this belongs in"));
    }
    if let Some((_, needs)) = container(type_id).filter(|_| parent.is_none()) {
        return Err(Error::new(format!("this command needs {needs}")));
    }
    let is_object = [SPRITE, SHAPE, TEXT].contains(&type_id);
    if let Some(map) = parent.filter(|_| is_object) {
        let topmost = || editor.descendants(Some(map)).into_iter().rfind(|id| scene.is(*id, OBJECT_LAYER));
        let layer = around(editor, start, &[OBJECT_LAYER]).or_else(topmost);
        parent = Some(layer.map_or_else(|| named(editor, OBJECT_LAYER, Some(map)), Ok)?);
    }
    let siblings = editor.children(parent);
    let object = editor.object(named(editor, type_id, parent)?);
    let grid: Grid = scene.grid_of(object.id());
    match type_id {
        SHAPE => object.set("size", grid.cell_size() * 2.0)?,
        TEXT => object.set("text", "Text").and_then(|()| object.set("colour", Colour::WHITE))?,
        TILESET => object.set("tile_size", grid.tile_size.to_value())?,
        ZONE => {
            let highest = siblings.iter().filter_map(|id| editor.object(*id).get::<i64>("number")).max();
            object.set("number", highest.unwrap_or(0).saturating_add(1))?;
        }
        TILE => {
            let tiles = &parent.map(|parent| maquette_tiling::tileset(editor, parent)).unwrap_or_default().tiles;
            let has_others = siblings.iter().any(|id| scene.is(*id, TILE));
            let next = tiles.keys().last().filter(|_| has_others).map_or(0, |last| last.0 + 1);
            object.set("tile", maquette_tiles::TileId(next).to_value())?;
        }
        _ => {}
    }
    if is_object {
        let depth = object.pose(Space::World).position.z;
        editor.set(&[object.id()], names::POSITION, editor.focus().with_z(depth), Space::World)?;
    }
    give_properties(object, arguments)?;
    editor.select(&[object.id()])
}
