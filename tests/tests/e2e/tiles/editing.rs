//! Making maps, and changing what they draw from.

use maquette_model::glam::{DVec2, DVec3};
use maquette_model::{Space, Value};
use serde_json::json;

use super::*;

#[test]
fn the_create_menu_puts_each_thing_where_it_belongs() {
    let sandbox = Sandbox::default();
    let mut rpc = sandbox.rpc();
    assert!(rpc.refusal("command", json!({"id": "tiles.add_layer"})).contains("tile map"));
    rpc.create("core.group", "Of the last scene", json!({}));
    rpc.command("tiles.new_scene", json!({}));
    for id in ["group", "layer", "sprite", "zones", "zone", "zone", "tileset", "strand"] {
        rpc.command(&format!("tiles.add_{id}"), json!({}));
    }
    let objects = rpc.objects();
    let name_of = |id: &serde_json::Value| {
        objects.iter().find(|one| one["id"] == *id).map_or("", |one| one["name"].as_str().unwrap())
    };
    let tree: Vec<String> =
        objects.iter().map(|one| format!("{}/{}", name_of(&one["parent"]), name_of(&one["id"]))).collect();
    let wanted = "/Tile map, Tile map/Ground, Tile map/Layer group, Layer group/Tile layer, Tile map/Object layer, \
        Object layer/Sprite, Tile map/Zone layer, Zone layer/Zone, Zone layer/Zone 2, Tile map/Tileset, Tileset/Tile strand";
    assert_eq!(tree.join(", "), wanted);
    assert_eq!(rpc.get(objects[8]["id"].as_str().unwrap(), "number"), 2);
}

#[test]
fn objects_keep_their_places_on_the_cells_when_a_metre_has_more_pixels() {
    let shape = Shape::Polyline(vec![DVec2::ZERO, DVec2::new(3.0, 5.0)]);
    let objects = vec![Object { position: DVec2::new(6.0, 10.0), shape, ..Object::default() }];
    let map =
        map([4, 4], vec![Layer::new("Objects", Content::Objects(ObjectLayer { objects, ..ObjectLayer::default() }))]);
    let (sandbox, id) = (sandbox_with(&map), records(&map).0);
    let host = sandbox.host();
    host.open(&sandbox.path("map.mq.json")).unwrap();
    let before = host.document().world().map(id).layers;
    host.set(&[id], "pixels_per_metre", Some(32.0.into()), Space::Local).unwrap();
    assert_eq!(host.document().world().map(id).layers, before);
}

#[test]
fn a_change_inside_a_tileset_reaches_its_sprites_and_undo_does_too() {
    let objects = vec![Object { shape: Shape::Tile(Cell::new(SLOT, TileId(0))), ..Object::default() }];
    let layers = vec![Layer::new("Objects", Content::Objects(ObjectLayer { objects, ..ObjectLayer::default() }))];
    let tiles = [(TileId(0), Tile { image: Asset("sheet.png".into()), ..Tile::default() })].into();
    let sandbox = sandbox_with(&Map {
        tilesets: vec![Tileset { image: Asset::default(), tiles, ..sheet() }],
        ..map([1, 1], layers)
    });
    let host = sandbox.host();
    host.open(&sandbox.path("map.mq.json")).unwrap();
    let own = host.document().world().all(schema::TILE);
    let reach = || host.stage().triangle_bounds().unwrap().max;
    assert_eq!(reach(), DVec3::new(4.0, 2.0, 0.0));
    host.set(&own, "crop_size", Some(Value::from(DVec2::new(8.0, 2.0))), Space::Local).unwrap();
    assert_eq!(reach(), DVec3::new(2.0, 0.5, 0.0));
    host.select(&own);
    host.run_command("edit.delete", None).unwrap();
    assert_eq!(reach(), DVec3::new(1.0, 1.0, 0.0));
    host.run_command("edit.undo", None).unwrap();
    assert_eq!(reach(), DVec3::new(2.0, 0.5, 0.0));
}
