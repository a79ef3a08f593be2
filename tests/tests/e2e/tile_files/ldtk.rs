//! What LDtk's projects come to.

use maquette_model::glam::{DVec2, UVec2};
use maquette_model::{Colour, Value};
use maquette_tiles::{Cell, Shape, TileId};
use serde_json::{Value as Json, json};

use super::ponds::{self, COLOURS, ldtk_layer};
use super::*;

/// The pond with these layers, top first.
fn with_layers(layers: Json) -> Sandbox {
    let (sandbox, mut project) = (ponds::sandbox(), ponds::ldtk());
    project["levels"][0]["layerInstances"] = layers;
    project["defs"]["layers"][0]["intGridValues"] = json!([{ "value": 7, "identifier": "wall", "color": "#112233" }]);
    sandbox.write("pond.ldtk", project.to_string());
    sandbox
}

#[test]
fn stacked_shifted_and_faded_tiles_are_drawn_in_the_files_order() {
    let mut auto = ldtk_layer("Auto", "AutoLayer");
    let tile = |x: u32, tile: u32, a: f64| json!({ "px": [x, 0], "src": [tile * 16, 0], "a": a, "f": 3 });
    auto["autoLayerTiles"] =
        json!([tile(0, 0, 1.0), tile(0, 1, 1.0), tile(8, 2, 1.0), tile(16, 3, 1.0), tile(32, 0, 0.5)]);
    let sandbox = with_layers(json!([auto]));
    let map = map(&sandbox, "pond.ldtk");
    let placed = Vec::from_iter(map.all_layers().filter_map(cells).flat_map(Cells::iter).map(|(_, cell)| cell.flags()));
    assert_eq!(placed, [Cell::FLIP_X | Cell::FLIP_Y; 5]);
    convert(&sandbox, "pond.ldtk", "a.tmx");
    let picture = drawn_by_tiled(&sandbox, "a.tmx");
    assert_eq!([4, 12, 20].map(|x| picture[(x, 8)].0), [COLOURS[1], COLOURS[2], COLOURS[3]]);
    assert!(picture[(40, 8)][3].abs_diff(128) <= 1);
}

#[test]
fn an_int_grid_is_a_zone_layer_on_a_grid_of_its_own() {
    let (mut coarse, mut fine) = (ldtk_layer("Coarse", "Tiles"), ldtk_layer("Walls", "IntGrid"));
    coarse["gridTiles"] = json!([{ "px": [32, 16], "src": [16, 0] }]);
    for (key, value) in [("__gridSize", 8), ("__cWid", 6), ("__cHei", 4)] {
        fine[key] = value.into();
    }
    fine["intGridCsv"] = (0..24).map(|at| if at == 8 { 7 } else { 0 }).collect();
    let sandbox = with_layers(json!([fine, coarse]));
    let map = map(&sandbox, "pond.ldtk");
    let Content::Zones(values, zones) = &layer(&map, "Walls").content else { panic!("{map:?}") };
    assert_eq!(Vec::from_iter(values.iter()), [(IVec2::new(2, 1), Cell::number(7))]);
    assert_eq!(
        (zones[0].number, zones[0].about.name.as_str(), zones[0].colour),
        (7, "wall", Some(Colour::hex(0x112233)))
    );
    assert_eq!((map.grid.tile_size, layer(&map, "Coarse").cell_size), (UVec2::splat(8), UVec2::splat(16)));
    convert(&sandbox, "pond.ldtk", "a.tmx");
    let picture = drawn_by_tiled(&sandbox, "a.tmx");
    assert_eq!([(32, 16), (47, 31), (31, 15)].map(|at| picture[at].0), [COLOURS[1], COLOURS[1], [0; 4]]);
}

#[test]
fn entities_have_their_fields_and_their_tiles() {
    let field = |name: &str, kind: &str, value: Json| json!({ "__identifier": name, "__type": kind, "__value": value });
    let fields = [
        field("speed", "Float", json!(2)),
        field("lives", "Int", json!(3)),
        field("loot", "Array<LocalEnum.Item>", json!(["Key", "Gold"])),
        field("patrol", "Array<Point>", json!([{ "cx": 2, "cy": 1 }])),
        field("glow", "Color", json!("#FF8000")),
        field("theme", "FilePath", json!("music\\calm.ogg")),
        field("opens", "EntityRef", json!({ "entityIid": "door" })),
        field("unset", "String", Json::Null),
    ];
    let mut people = ldtk_layer("People", "Entities");
    people["entityInstances"] = json!([
        { "__identifier": "Lever", "px": [0, 0], "fieldInstances": fields },
        { "__identifier": "Door", "iid": "door", "px": [16, 0], "width": 32, "height": 16,
            "__tile": { "tilesetUid": 1, "x": 16, "y": 0, "w": 32, "h": 16 } }]);
    let map = map(&with_layers(json!([people])), "pond.ldtk");
    let door = object(&map, "Door");
    let expected = [
        ("speed", 2.0.into()),
        ("lives", Value::Int(3)),
        ("loot", Value::list(["Key", "Gold"])),
        ("patrol", Value::list([DVec2::new(2.0, 1.0)])),
        ("glow", Colour::hex(0xff8000).into()),
        ("theme", Value::asset("music/calm.ogg")),
        ("opens", door.about.id.expect("it is referred to").into()),
    ];
    assert_eq!(object(&map, "Lever").about.properties, expected.map(|(name, value)| (name.into(), value)).into());
    assert_eq!(door.shape, Shape::Tile(Cell::new(map.tilesets[0].slot, TileId(0))));
    let picture = map.tilesets[0].picture(TileId(0)).expect("it has one");
    assert_eq!((picture.image, picture.corner, picture.size), ("pond.png", UVec2::new(16, 0), UVec2::new(32, 16)));
}

#[test]
fn levels_in_their_own_files_stand_side_by_side_and_are_written_as_a_world() {
    let (sandbox, mut project) = (ponds::sandbox(), ponds::ldtk());
    sandbox.write("pond/Far.ldtkl", project["levels"][0].to_string());
    let apart = |name: &str| {
        json!({ "identifier": name, "pxWid": 48, "pxHei": 32, "worldX": -1, "worldY": -1,
        "layerInstances": null, "externalRelPath": format!("pond/{name}.ldtkl") })
    };
    project["levels"] = json!([project["levels"][0], apart("Far"), apart("Gone")]);
    project["worldLayout"] = "LinearHorizontal".into();
    sandbox.write("pond.ldtk", project.to_string());
    let info = sandbox.run(["info", "--json", "pond.ldtk"]).exits(0).json();
    assert_eq!([&info["types"]["tiles.map"], &info["types"]["tiles.tileset"]], [3, 1]);
    assert_says(&convert(&sandbox, "pond.ldtk", "a.tmx"), &["pond/Gone.ldtkl", "is missing"]);
    let world: Json = serde_json::from_slice(&sandbox.read("a.world")).expect("it is JSON");
    assert_eq!(world["maps"][1], json!({ "fileName": "a-Far.tmx", "x": 80, "y": 0, "width": 48, "height": 32 }));
    assert_eq!(number_at(&map(&sandbox, "a-Far.tmx"), "Ground", 2, 1), Some(2));
}
