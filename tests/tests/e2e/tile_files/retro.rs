//! What the files of VERGE 3, Sphere and ika come to.

use maquette_model::Value;
use maquette_model::geometry::Image;
use maquette_model::glam::DVec2;
use maquette_tiles::{About, Cell, Playback, Shape, TileId, Tileset};

use super::ponds::{self, CELLS, COLOURS, File, base64, ika_slots, open_zlib};
use super::*;

fn tileset(name: &str, bytes: &[u8]) -> Tileset {
    reader_of(name)(bytes, name.as_ref()).expect("it is read").tilesets.remove(0)
}

/// What a cell that holds `tile` shows in the middle of each of its first steps.
fn steps<const N: usize>(tileset: &Tileset, tile: u32, milliseconds: f64) -> [u32; N] {
    std::array::from_fn(|step| tileset.shown(TileId(tile), (step as f64 + 0.5) * milliseconds / 1000.0).0)
}

/// The last pixel of each tile, in a sheet of one row.
fn colours(file: &[u8]) -> Vec<[u8; 4]> {
    let Image::Pixels { width, rgba } = files::pictures(file).expect("it has a picture").remove(0) else { panic!() };
    rgba.as_chunks().0[width as usize * 15..].iter().skip(15).step_by(16).copied().collect()
}

#[track_caller]
fn assert_has<const N: usize>(about: &About, properties: [(&str, Value); N]) {
    properties.into_iter().for_each(|(name, value)| assert_eq!(about.properties.get(name), Some(&value), "{name}"));
}

fn boxes(tileset: &Tileset, tile: u32) -> Vec<[[f64; 2]; 2]> {
    tileset.tiles[&TileId(tile)].collision.iter().map(|one| [one.position.into(), one.size.into()]).collect()
}

#[test]
fn verge_draws_layers_by_its_render_string_and_only_the_first_shows_tile_zero() {
    let sandbox = ponds::sandbox();
    sandbox.write(
        "pond.map",
        ponds::verge_map("3,E,1,R", &[("Roof", 25, CELLS), ("Spare", 0, CELLS), ("Floor", 0, CELLS)]),
    );
    let map = map(&sandbox, "pond.map");
    let order =
        Vec::from_iter(map.layers.iter().map(|layer| (layer.about.name.as_str(), layer.visible, layer.opacity)));
    assert_eq!(
        order[..4],
        [("Floor", true, 1.0), ("Entities", true, 1.0), ("Roof", true, 0.75), ("Spare", false, 1.0)]
    );
    assert_eq!(["Floor", "Roof"].map(|name| number_at(&map, name, 0, 0)), [Some(0), None]);
    assert_eq!(map.tilesets[0].image.0, "pond.vsp", "the map has it in capitals");
    let magenta = ponds::verge_tiles(&[[255, 0, 255, 255].repeat(256), COLOURS[0].repeat(256)].concat(), &[]);
    assert_eq!(colours(&magenta), [[255, 0, 255, 0], COLOURS[0]]);
}

#[test]
fn verge_obstructions_zones_and_entities_keep_all_that_they_say() {
    let map = map(&ponds::sandbox(), "pond.map");
    assert_eq!(number_at(&map, "Obstructions", 2, 0), Some(1));
    assert_eq!(boxes(&map.tilesets[1], 1), [[[0.0, 0.0], [4.0, 14.0]], [[0.0, 14.0], [16.0, 2.0]]]);
    let Content::Zones(zoned, zones) = &layer(&map, "Zones").content else { panic!("{map:?}") };
    assert_eq!((zoned.get(IVec2::Y), zones.len(), zones[0].number), (Cell::number(1), 1, 1));
    assert_has(&zones[0].about, [("script", "splash".into()), ("chance", Value::Int(128)), ("adjacent", true.into())]);
    let guard = &object(&map, "Guard").about;
    assert_has(guard, [("facing", "west".into()), ("movement", "wander in box".into()), ("script", "talk".into())]);
    assert_has(guard, [("wander_to", DVec2::new(2.0, 1.0).into()), ("sprite", "guard.chr".into())]);
    assert_has(&map.about, [("title", "The pond".into()), ("startup_function", "begin".into())]);
    assert_eq!(object(&map, "Start").position, DVec2::new(40.0, 24.0));
}

#[test]
fn verge_and_ika_strands_run_in_each_mode_at_their_own_pace() {
    let expected = [(0, [2, 3, 1, 2, 3]), (1, [2, 1, 3, 2, 1]), (3, [2, 3, 2, 1, 2])];
    for (mode, tiles) in expected {
        let verge = tileset("a.vsp", &ponds::verge_tiles(&ponds::pixels(), &[[1, 3, 4, mode.into()]]));
        let ika = tileset("a.vsp", &ponds::ika_tiles(&[[1, 3, 4, mode]]));
        assert_eq!([steps(&verge, 2, 50.0), steps(&ika, 2, 40.0)], [tiles; 2], "mode {mode}");
    }
    let verge = tileset("a.vsp", &ponds::verge_tiles(&ponds::pixels(), &[[0, 1, 0, 0], [2, 3, 1, 2]]));
    let ika = tileset("a.vsp", &ponds::ika_tiles(&[[0, 1, 0, 2], [3, 3, 5, 0]]));
    let strands = |tileset: Tileset| {
        Vec::from_iter(tileset.strands.iter().map(|one| (one.first.0, one.playback, one.milliseconds)))
    };
    assert_eq!([strands(verge), strands(ika)], [[(2, Playback::Random, 20)], [(0, Playback::Random, 10)]]);
}

#[test]
fn a_sphere_chain_may_lead_into_a_loop_or_stop() {
    let chained = |links| tileset("a.rts", &ponds::sphere_tiles(links));
    assert_eq!(steps(&chained([Some([1, 6]), Some([2, 12]), Some([1, 6]), None]), 0, 100.0), [0, 1, 1, 2, 1, 1, 2]);
    assert_eq!(steps(&chained([Some([1, 6]), Some([3, 6]), None, Some([0, 0])]), 0, 100.0), [0, 1, 3, 3, 3]);
    assert_eq!(steps(&chained([Some([1, 6]), Some([99, 6]), None, None]), 0, 100.0), [0, 1, 1, 1]);
}

#[test]
fn a_sphere_map_has_its_entities_zones_and_obstructions_with_its_tileset_inside_or_beside() {
    let sandbox = ponds::sandbox();
    sandbox.write("sets/pond.rts", ponds::sphere_tiles([None; 4]));
    sandbox.write("beside.rmp", ponds::sphere_map("sets\\pond.rts", [0, 1, 2, 1, 2, 0xffff]));
    let (inside, beside) = (map(&sandbox, "pond.rmp"), map(&sandbox, "beside.rmp"));
    assert_eq!([&inside, &beside].map(|map| map.tilesets[0].image.0.as_str()), ["pond.rmp", "sets/pond.rts"]);
    assert_eq!([&inside, &beside].map(|map| number_at(map, "Ground", 2, 1)), [Some(2), None]);
    assert_has(&inside.about, [("music", "calm.ogg".into()), ("entry_script", "Enter();".into())]);
    assert_has(&object(&inside, "Guard").about, [("on_talk", "Talk();".into()), ("sprite", "guard.rss".into())]);
    assert_has(&object(&inside, "Trigger").about, [("script", "Trap();".into())]);
    assert_has(&object(&inside, "Start").about, [("facing", "east".into())]);
    let (zone, wall) = (object(&inside, "Zone 1"), &objects_in(layer(&inside, "Ground objects"))[0]);
    assert_eq!((zone.position, zone.size), (DVec2::new(0.0, 16.0), DVec2::splat(16.0)));
    assert_eq!(wall.shape, Shape::Polyline(vec![DVec2::ZERO, DVec2::new(48.0, 4.0)]));
    let grass = &inside.tilesets[0].tiles[&TileId(0)];
    assert_eq!(
        (grass.about.name.as_str(), grass.collision[0].placed_outline()),
        ("grass", vec![15.0 * DVec2::Y, 15.0 * DVec2::X])
    );
    assert_eq!(boxes(&inside.tilesets[0], 1), [[[0.0, 0.0], [16.0, 8.0]]]);
}

#[test]
fn every_version_of_an_ika_tileset_gives_the_same_pixels() {
    let mut palette = [0; 768];
    palette[3..6].copy_from_slice(&[62, 0, 0]);
    palette[765..].copy_from_slice(&[62, 63, 0]);
    let indices = [[0; 256], [1; 256], [255; 256]].concat();
    let words = File::default().u16s(&[[0; 256], [0xf800; 256], [0xffe0; 256]].concat()).0;
    let byte_runs = [0xff, 255, 0, 0, 1, 0xff, 255, 1, 0xff, 200, 255, 0xff, 56, 255];
    let word_runs = File::default().u16s(&[0xffff, 0, 0, 0xf800, 0xffff, 0xf800, 0xffc8, 0xffe0, 0xff38, 0xffe0]).0;
    let expected = [[0; 4], COLOURS[0], COLOURS[3]];
    let rgba = open_zlib(&expected.map(|colour| colour.repeat(256)).concat());
    let version = |number| File::default().u16s(&[number]);
    let newest = |depth| version(6).bytes([depth]).u16s(&[16, 16]).u32s(&[3]).zeros(64);
    let binary = [
        version(2).bytes(palette).u16s(&[3]).bytes(&indices),
        version(3).bytes(palette).u16s(&[3]).sized(&byte_runs),
        version(4).u16s(&[3]).bytes(words),
        version(5).u16s(&[3]).sized(&word_runs),
        newest(1).bytes(palette).bytes([0]).sized(&open_zlib(&indices)),
        newest(4).sized(&rgba),
    ];
    for file in binary.map(|file| ika_slots(file, &[[1, 2, 5, 0]])) {
        assert_eq!(colours(&file), expected, "version {}", file[0]);
        assert_eq!(steps(&tileset("a.vsp", &file), 1, 50.0), [1, 2, 1], "version {}", file[0]);
    }
    let tiles = format!("(tiles (count 3) (dimensions (width 16) (height 16)) (data (format zlib) {}))", base64(&rgba));
    assert_eq!(colours(format!("(ika-tileset (version 1.0) (information (title )) {tiles})").as_bytes()), expected);
}

#[test]
fn a_large_ika_tileset_is_read_to_its_last_pixel_though_its_zlib_never_ends() {
    let mut random = fastrand::Rng::with_seed(3);
    let pixels = Vec::from_iter((0..400 * 1024).map(|_| random.u8(..3)));
    let file = File::default().u16s(&[6]).bytes([4]).u16s(&[16, 16]).u32s(&[400]).zeros(64).sized(&open_zlib(&pixels));
    let Image::Pixels { width, rgba } = files::pictures(&ika_slots(file, &[])).expect("it is read").remove(0) else {
        panic!()
    };
    assert_eq!((width, &rgba[rgba.len() - 64..]), (320, &pixels[pixels.len() - 64..]));
}

#[test]
fn every_version_of_an_ika_map_keeps_all_that_it_says() {
    let sandbox = ponds::sandbox();
    for version in ["1.0", "1.1", "1.2"] {
        let text =
            ponds::ika_map(version, &CELLS).replace("(x 0) (y 0)", "(x 4) (y -2)").replace("(divx 1)", "(divx 4)");
        sandbox.write("maps/a.ika-map", text.replace("(x false)", "(x true)").replace('\n', "\r\n"));
        let map = map(&sandbox, "maps/a.ika-map");
        let ground = layer(&map, "Ground");
        assert_eq!((ground.offset, ground.parallax), (DVec2::new(4.0, -2.0), DVec2::new(0.25, 1.0)));
        assert!(matches!(&ground.content, Content::Tiles(tiles) if tiles.repeat_x && !tiles.repeat_y));
        assert_eq!(
            cells(layer(&map, "Ground obstructions")).map(Cells::bounds),
            Some(Some((2 * IVec2::X, 2 * IVec2::X)))
        );
        assert_has(
            &map.about,
            [("title", "The pond's (north) end".into()), ("music", "calm tune.ogg".into()), ("empty", "".into())],
        );
        assert_has(
            &object(&map, "Guard").about,
            [("direction", "up-left".into()), ("obstructs_entities", true.into())],
        );
        assert_has(&object(&map, "Shore").about, [("script", "splash".into())]);
        assert_eq!(
            (object(&map, "Jetty").position, map.tilesets[0].image.0.as_str()),
            (DVec2::new(40.0, 8.0), "../ika.vsp")
        );
    }
}
