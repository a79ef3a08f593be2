//! The character that is seen from above.

use maquette_model::Value;
use maquette_tiles::schema;

use super::level::*;

#[test]
fn it_walks_at_its_speed_in_any_direction_and_stops_at_walls_and_the_maps_edges() {
    let level = Level::new(TOP_DOWN, "....#. .@..#. ....#. ....#.");
    level.play().hold("ArrowRight", 12);
    level.assert_feet(2.5, 1.75);
    let (start, _) = (level.feet(), level.hold("A S", 12));
    assert!((level.feet().distance(start) - 1.0).abs() < 1e-6);
    level.hold("D W", 90);
    level.assert_feet(3.7, 0.45);
    level.hold("A S", 90);
    level.assert_feet(0.3, 4.0);
}

#[test]
fn it_steps_round_a_corner_that_it_only_clips() {
    let level = Level::new(TOP_DOWN, "..#.. @.... ..#..");
    level.set(level.player, "position", at(0.5, 2.2));
    level.play().hold("D", 90);
    assert!(level.feet().x > 4.6, "{}", level.feet());
}

#[test]
fn a_thin_line_stops_it_at_any_speed() {
    let level = Level::new(TOP_DOWN, "......... @........ .........");
    let points = Value::list([at(0.0, 0.0), at(0.0, 3.0)]);
    let line =
        [("position", at(4.0, 0.0)), ("shape", "polyline".into()), ("points", points), ("class", "obstruction".into())];
    level.add(schema::SHAPE, level.map, &line);
    level.set(level.player, "speed", 100.0);
    level.play().hold("D", 10);
    level.assert_feet(3.7, 1.75);
}

#[test]
fn it_comes_out_of_a_wall_that_it_starts_in_and_says_so_if_it_cannot() {
    let level = Level::new(TOP_DOWN, "####@ ####. ####.");
    level.set(level.player, "position", at(1.5, 1.5));
    assert!(level.play().feet().x >= 4.3 && level.complaints().is_empty(), "{}", level.feet());
    level.host.stop_play().unwrap();
    level.rectangle([4.0, 0.0, 1.0, 3.0], "solid");
    level.play().hold("", 5);
    assert!(matches!(&level.complaints()[..], [one] if one.contains("inside something solid")));
}

#[test]
fn it_crosses_into_a_map_that_adjoins() {
    let level = Level::new(TOP_DOWN, "... .@. ...");
    level.host.create(schema::MAP, None, &[("position", at(3.0, 0.0)), ("size", pair(3.0, 3.0))]).unwrap();
    level.play().hold("D", 90);
    level.assert_feet(5.7, 1.75);
}

#[test]
fn its_sprite_shows_the_tile_for_what_it_does_and_the_way_that_it_faces() {
    let level = Level::new(TOP_DOWN, "..... ..@.. .....");
    let tileset = level.add(schema::TILESET, level.map, &[]);
    for (column, class) in (0..).zip(["idle", "walk_right", "walk_up", "idle_up"]) {
        level.add(schema::TILE, tileset, &[("tile", pair(column.into(), 0.0)), ("class", class.into())]);
    }
    let sprite = level.add(schema::SPRITE, level.player, &[("tileset", tileset.into())]);
    level.play();
    for (key, walking, standing) in
        [("D", (1.0, false), (0.0, false)), ("A", (1.0, true), (0.0, true)), ("W", (2.0, false), (3.0, false))]
    {
        let shown = || (level.get::<maquette_model::glam::DVec2>(sprite, "tile").x, level.get(sprite, "flip_x"));
        level.hold(key, 3);
        assert_eq!(shown(), walking, "{key}");
        level.hold("", 1);
        assert_eq!(shown(), standing, "{key}");
    }
}
