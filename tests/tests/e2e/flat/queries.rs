//! What tile maps answer, which is the same in the editor and in a game.

use maquette_game::Game;
use maquette_model::glam::{DVec2, IVec2};
use maquette_model::{Id, Value};
use maquette_tiles::{Cell, Cells, Slot, TileId, schema};

use super::level::*;

#[track_caller]
fn ask(level: &Level, object: Id, query: &str, arguments: &[(&str, Value)]) -> Option<Value> {
    level.host.run_command("file.save", None).unwrap();
    let game = Game::open(level.sandbox.path("level.mq.json").to_str().unwrap()).unwrap();
    let answer = level.host.ask(object, query, arguments).unwrap();
    assert_eq!(game.ask(object, query, arguments).unwrap(), answer);
    answer
}

/// Each shape's kind, and its corners as columns and rows in order of size.
#[track_caller]
fn shapes(level: &Level, object: Id) -> Vec<String> {
    let Some(Value::List(shapes)) = ask(level, object, "shapes", &[]) else { panic!("there is no list") };
    let spell = |shape: &Value| {
        let Some(Value::List(points)) = shape.entry("points") else { panic!("{shape} has no points") };
        let points: Vec<DVec2> = points.iter().map(|point| point.to().unwrap()).collect();
        assert!((points[1] - points[0]).perp_dot(points[2] - points[1]) > 0.0, "{shape} runs clockwise");
        let mut corners: Vec<String> =
            points.iter().map(|point| format!("{},{}", point.x + 0.0, 0.0 - point.y)).collect();
        corners.sort();
        format!("{} {}", shape.entry("kind").unwrap().as_str().unwrap(), corners.join(" "))
    };
    shapes.iter().map(spell).collect()
}

/// A layer whose first row has the first tiles of a sheet, with these flags.
fn tiled(level: &Level, flags: &[u32]) -> (Id, Id) {
    let tileset =
        level.add(schema::TILESET, level.map, &[("image", Value::asset("sheet.png")), ("spacing", Value::Int(2))]);
    image::RgbaImage::new(70, 16).save(level.sandbox.path("sheet.png")).unwrap();
    level.set(level.map, "tileset_1", tileset);
    let cell =
        |(x, flags): (u8, &u32)| (IVec2::new(x.into(), 0), Cell::new(Slot(1), TileId(x.into())).with_flags(*flags));
    let cells: Cells = (0..).zip(flags).map(cell).collect();
    (level.add(schema::TILE_LAYER, level.map, &[("name", "Ground".into()), (schema::CELLS, cells.to_value())]), tileset)
}

#[test]
fn cells_are_found_where_the_map_has_been_moved_to() {
    let level = Level::new(TOP_DOWN, "@.. ..7");
    let zone = level.add(schema::ZONE, level.zones, &[("number", Value::Int(7)), ("class", "lava".into())]);
    level.set(level.map, "position", at(10.0, 20.0));
    assert_eq!(ask(&level, level.zones, "cell_at", &[("at", at(12.9, 21.1))]), Some(pair(2.0, 1.0)));
    assert_eq!(ask(&level, level.map, "cell_centre", &[("cell", pair(2.0, 1.0))]), Some(at(12.5, 21.5)));
    let extent = ask(&level, level.map, "extent", &[]).unwrap();
    assert_eq!(
        ["least", "most"].map(|name| extent.entry(name).cloned().unwrap()),
        [pair(10.0, -22.0), pair(13.0, -20.0)]
    );
    let cell = ask(&level, level.zones, "cell", &[("cell", pair(2.0, 1.0))]).unwrap();
    let found = ["number", "object", "class"].map(|name| cell.entry(name).cloned().unwrap());
    assert_eq!(found, [Value::Int(7), zone.into(), "lava".into()]);
    assert_eq!(ask(&level, level.zones, "cell", &[("cell", pair(-1e300, 1.0))]), None);
}

#[test]
fn a_cell_shows_its_animated_tile_at_a_time_and_says_where_to_draw_it() {
    let level = Level::new(TOP_DOWN, "@..");
    let (layer, tileset) = tiled(&level, &[0, Cell::FLIP_X]);
    level.add(schema::STRAND, tileset, &[("last", pair(2.0, 0.0)), ("milliseconds", Value::Int(100))]);
    for (time, column) in [(0.0, 1.0), (0.1, 2.0), (0.25, 0.0)] {
        let cell = ask(&level, layer, "cell", &[("cell", pair(1.0, 0.0)), ("time", time.into())]).unwrap();
        assert_eq!(cell.entry("shown"), Some(&pair(column, 0.0)));
    }
    let area = [("least", pair(1.2, -0.8)), ("most", pair(1.8, -0.2)), ("time", 0.1.into())];
    let Some(Value::List(pictures)) = ask(&level, layer, "pictures", &area) else { panic!("there is no list") };
    let [picture] = &pictures[..] else { panic!("{pictures:?}") };
    let found = ["corner", "origin", "across", "down"]
        .map(|name| picture.entry(name).unwrap().to::<DVec2>().unwrap().to_array());
    assert_eq!(found, [[36.0, 0.0], [2.0, 0.0], [-0.0625, 0.0], [0.0, -0.0625]]);
}

#[test]
fn obstructions_in_a_row_are_one_shape() {
    let level = Level::new(TOP_DOWN, r"###=\@");
    assert_eq!(
        shapes(&level, level.walls),
        ["solid 0,0 0,1 3,0 3,1", "one-way 3,0 3,0.25 4,0 4,0.25", "solid 4,0 4,1 5,1"]
    );
}

#[test]
fn tiles_collide_by_their_shapes_their_properties_or_their_layer() {
    let level = Level::new(TOP_DOWN, "@...");
    let (layer, tileset) = tiled(&level, &[Cell::FLIP_X, 0, 0]);
    let collision = Value::list([Value::map([("position", pair(0.0, 8.0)), ("size", pair(4.0, 8.0))])]);
    level.add(schema::TILE, tileset, &[("collision", collision)]);
    level.add(schema::TILE, tileset, &[("tile", pair(2.0, 0.0)), ("collides", true.into())]);
    let drawn = "solid 0.75,0.5 0.75,1 1,0.5 1,1";
    assert_eq!(shapes(&level, layer), [drawn, "solid 2,0 2,1 3,0 3,1"]);
    level.set(layer, "name", "Collisions");
    assert_eq!(shapes(&level, layer), [drawn, "solid 1,0 1,1 3,0 3,1"]);
    level.set(layer, "parallax", DVec2::splat(0.5));
    assert_eq!(shapes(&level, layer), [""; 0]);

    let sprite = level.add(
        schema::SPRITE,
        level.map,
        &[("tileset", tileset.into()), ("position", at(1.0, 3.0)), ("size", pair(32.0, 32.0))],
    );
    assert_eq!(shapes(&level, sprite), ["solid 1,2 1,3 1.5,2 1.5,3"]);
    level.set(sprite, "tile", DVec2::X);
    assert_eq!(shapes(&level, sprite), ["trigger 1,1 1,3 3,1 3,3"]);
    level.set(sprite, "flat.collider/kind", "none");
    assert_eq!(shapes(&level, sprite), [""; 0]);
}

#[test]
fn zones_take_their_solidity_from_their_group_and_the_tiles_that_dress_them_do_not() {
    let level = Level::new(TOP_DOWN, "@..");
    tiled(&level, &[]);
    let group = level.add(schema::GROUP, level.map, &[("name", "Collisions".into())]);
    let layer = |type_id, cells: [Cell; 2]| {
        let cells: Cells = [IVec2::ZERO, IVec2::X].into_iter().zip(cells).collect();
        level.add(type_id, group, &[(schema::CELLS, cells.to_value())])
    };
    let (tiles, zones) =
        (layer(schema::TILE_LAYER, [Cell::new(Slot(1), TileId(0)); 2]), layer(schema::ZONES, [1, 2].map(Cell::number)));
    level.add(schema::ZONE, zones, &[("number", Value::Int(2)), ("name", "Ladder".into())]);
    assert_eq!(shapes(&level, zones), ["solid 0,0 0,1 1,0 1,1", "trigger 1,0 1,1 2,0 2,1"]);
    assert_eq!(shapes(&level, tiles), [""; 0]);
}
