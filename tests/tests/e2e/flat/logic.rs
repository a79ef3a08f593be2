//! What logic hears of the character, and what it does to the map.

use maquette_host::PlayOptions;
use maquette_model::{Space, Value};
use maquette_tiles::schema;

use super::level::*;

#[test]
fn a_zone_or_trigger_is_entered_and_left_once_however_many_cells_it_has() {
    let level = Level::new(TOP_DOWN, "..111..2.... @.111..2....");
    let zone = level.add(schema::ZONE, level.zones, &[("number", Value::Int(1))]);
    let trigger = level.add(schema::SHAPE, level.map, &[("position", at(9.0, 0.0)), ("size", pair(16.0, 32.0))]);
    let counts =
        [zone, level.zones, trigger].map(|id| ["logic.on_enter", "logic.on_leave"].map(|event| level.count(event, id)));
    let heard = || counts.map(|both| both.map(|count| level.get::<i64>(count, "value")));
    level.play().hold("D", 36);
    assert_eq!(heard(), [[1, 0], [1, 0], [0, 0]]);
    level.hold("D", 120);
    assert_eq!(heard(), [[1, 1], [2, 2], [1, 1]]);
}

#[test]
fn using_the_lever_ahead_empties_the_cells_of_a_door_until_play_stops() {
    let level = Level::new(TOP_DOWN, "...#.. .@.#.. ...#..");
    let (lever, behind) =
        (level.rectangle([1.0, 0.5, 1.0, 0.5], "solid"), level.rectangle([1.0, 2.2, 1.0, 0.5], "solid"));
    let open = level
        .node("tiles.set_cell", &[("layer", level.walls.into()), ("cell", pair(3.0, 1.0)), ("size", pair(1.0, 2.0))]);
    level.wire(level.node("logic.on_use", &[("object", lever.into())]), "then", open, "in");
    let misuses = level.count("logic.on_use", behind);
    level.play().hold("W", 1);
    level.hold("E", 5);
    level.hold("D", 90);
    assert!(level.feet().x > 5.6 && level.get::<i64>(misuses, "value") == 0, "{}", level.feet());
    level.host.stop_play().unwrap();
    level.play().hold("D", 90);
    level.assert_feet(2.7, 1.75);
}

#[test]
fn nodes_find_a_cell_put_a_tile_in_it_and_read_it_back() {
    let level = Level::new(TOP_DOWN, "@... ....");
    let (layer, tileset) = (level.add(schema::TILE_LAYER, level.map, &[]), level.add(schema::TILESET, level.map, &[]));
    level.add(schema::TILE, tileset, &[("tile", pair(2.0, 1.0)), ("class", "door".into())]);
    let find = level.node("tiles.cell_at", &[("layer", layer.into()), ("point", at(3.2, 1.9))]);
    let put = level.node(
        "tiles.set_cell",
        &[("layer", layer.into()), ("put", "tile".into()), ("tileset", tileset.into()), ("tile", pair(2.0, 1.0))],
    );
    let (read, class) = (
        level.node("tiles.get_cell", &[("layer", layer.into()), ("cell", pair(3.0, 1.0))]),
        level.node("logic.variable", &[("value", "".into())]),
    );
    let keep = level.node("logic.set_variable", &[("variable", class.into())]);
    level.wire(level.node("logic.on_start", &[]), "then", put, "in");
    level.wire(find, "cell", put, "cell");
    level.wire(put, "then", keep, "in");
    level.wire(read, "class", keep, "value");
    assert_eq!(level.play().host.get(class, "value", Space::Local).unwrap(), Some("door".into()));
    assert_eq!(level.complaints(), [""; 0]);
}

#[test]
fn setting_a_cell_that_is_not_there_is_a_problem() {
    let level = Level::new(TOP_DOWN, "@.");
    let start = level.node("logic.on_start", &[]);
    for (layer, column) in [(level.walls, 2.0), (level.map, 0.0)] {
        level.wire(
            start,
            "then",
            level.node("tiles.set_cell", &[("layer", layer.into()), ("cell", pair(column, 0.0))]),
            "in",
        );
    }
    let complaints = level.play().complaints();
    assert!(complaints[0].contains("has no cell [2, 0]") && complaints[1].contains("is not a layer"), "{complaints:?}");
}

#[test]
fn a_map_with_no_character_gets_one_at_its_start_in_place_of_the_3d_player() {
    let level = Level::new(TOP_DOWN, "@..... ......");
    level.host.delete(&[level.player]).unwrap();
    level.add(
        schema::SHAPE,
        level.map,
        &[("position", at(4.0, 1.0)), ("shape", "point".into()), ("class", "start".into())],
    );
    level.host.start_play(PlayOptions { watched: true, ..PlayOptions::default() }).unwrap();
    let world = level.host.document().world().clone();
    let added = world.children(None).next_back().unwrap();
    assert_eq!((&*added.type_id, world.value(added, "position")), (TOP_DOWN, Some(&at(4.0, 1.0))));
    assert!(world.descendants(None).all(|record| &*record.type_id != "physics.player"));
}

#[test]
fn a_recording_gives_one_trace_from_its_keys_alone_whole_or_in_a_game() {
    let level = Level::new(SIDE_VIEW, r"........ ...1.... @./\.=.. ########");
    level.count("logic.on_enter", level.zones);
    level.host.run_command("file.save", None).unwrap();
    level.host.start_play(PlayOptions { record: true, trace: true, ..PlayOptions::default() }).unwrap();
    level.hold("D", 39);
    level.hold("D Space", 79);
    let recorded = level.host.take_trace();
    assert!(recorded.contains(" enter ") && recorded.contains(" leave "), "{recorded}");
    level.host.stop_play().unwrap();

    let (sandbox, whole) = (&level.sandbox, "recordings/level_1.mqr");
    let recording: maquette_game::Recording = String::from_utf8(sandbox.read(whole)).unwrap().parse().unwrap();
    sandbox.write("keys.mqr", recording.clone().controls().to_string());
    for inputs in [whole, "keys.mqr"] {
        sandbox.run(["play", "level.mq.json", "--seconds", "2", "--inputs", inputs, "--trace", "out.txt"]).exits(0);
        let sorted = |trace: &str| trace.lines().map(String::from).collect::<std::collections::BTreeSet<_>>();
        assert_eq!(sorted(&String::from_utf8(sandbox.read("out.txt")).unwrap()), sorted(&recorded), "{inputs}");
    }
    let setup = maquette_game::Setup::default().trace(true).replay(recording);
    let mut game = setup.open(sandbox.path("level.mq.json").to_str().unwrap()).unwrap();
    (0..120).for_each(|_| game.tick());
    assert_eq!((game.player(), game.take_trace()), (Some(level.player), recorded));
}
