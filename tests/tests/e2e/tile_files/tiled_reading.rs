//! What Tiled's files come to.

use std::io::Write;

use maquette_model::glam::DVec2;
use maquette_model::{Colour, Value};
use maquette_tiles::{Cell, Shape, TerrainKind, TileId};
use serde_json::json;

use super::ponds::{self, CELLS, File, base64, zlib};
use super::*;

fn ground(map: &Map) -> Vec<Option<u32>> {
    (0..6).map(|at| number_at(map, "Ground", at % 3, at / 3)).collect()
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let (sandbox, bytes) = (ponds::sandbox(), File::default().u32s(&CELLS.map(|tile| tile + 1)).0);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let gzip = gzip.write_all(&bytes).and_then(|()| gzip.finish()).expect("memory takes any bytes");
    let zstd = [&[0x28, 0xb5, 0x2f, 0xfd, 0x20, 24, 24 << 3 | 1, 0, 0], &bytes[..]].concat();
    let packed = [("", bytes.clone()), ("zlib", zlib(&bytes)), ("gzip", gzip), ("zstd", zstd)]
        .map(|(how, bytes)| format!("<data encoding='base64' compression='{how}'>\n   {}\n  </data>", base64(&bytes)));
    let listed = [
        "<data encoding='csv'>\r\n 1, 2 ,3,\r\n\t2,3,3,\r\n</data>".to_owned(),
        "<data encoding='csv'>1,2,3\n2,3,3</data>".to_owned(),
        format!("<data>{}\n</data>", CELLS.map(|tile| format!("\n <tile gid='{}'/>", tile + 1)).concat()),
    ];
    for data in packed.iter().chain(&listed) {
        sandbox.write("a.tmx", ponds::tmx(data));
        assert_eq!(ground(&map(&sandbox, "a.tmx")), CELLS.map(Some), "{data}");
    }
    sandbox.write("plain.json", ponds::tmj().to_string());
    assert_eq!(sandbox.run(["info", "--json", "plain.json"]).exits(0).json()["tile_layers"][0]["cells"], 6);
}

#[test]
fn all_four_flags_are_kept_apart_from_the_tile_in_cells_and_objects() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "a.tmx",
        r#"<map width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.png" width="160" height="160"/></tileset>
        <layer name="Ground"><data encoding="csv">268435492,2147483987</data></layer>
        <objectgroup><object name="A" gid="268435492"/><object name="B" gid="2147483987"/></objectgroup></map>"#,
    );
    let map = map(&sandbox, "a.tmx");
    let sprite = |name| if let Shape::Tile(cell) = object(&map, name).shape { cell } else { Cell::EMPTY };
    let placed = cells(layer(&map, "Ground")).expect("it has cells").iter().map(|(_, cell)| cell);
    let read = placed.chain(["A", "B"].map(sprite)).map(|cell| (map.tilesets[0].index_of(cell.tile()), cell.flags()));
    assert_eq!(Vec::from_iter(read), [(Some(35), Cell::TURN_120), (Some(338), Cell::FLIP_X)].repeat(2));
}

#[test]
fn properties_keep_their_types() {
    let map = map(&with_everything(), "everything.tmx");
    let key = Value::map([("gold", true.into())]);
    let expected = [
        ("boss", object(&map, "Boss").about.id.expect("it is referred to").into()),
        ("dark", true.into()),
        ("fog", Colour::hex(0xff8000).with_alpha(128.0 / 255.0).into()),
        ("gravity", 9.75.into()),
        ("lives", Value::Int(-3)),
        ("loot", Value::map([("coins", Value::Int(5)), ("key", key)])),
        ("name", "Cellar & \"café\"".into()),
        ("nobody", Value::Object(None)),
        ("story", "Two\n lines".into()),
        ("weather", "rain".into()),
    ];
    for (name, value) in expected {
        assert_eq!(map.about.properties.get(name), Some(&value), "{name}");
    }
    assert_eq!(map.tilesets[0].tiles[&TileId(1)].about.properties["sound"], Value::asset("sets/chest.tx"));
}

#[test]
fn an_instance_takes_from_its_template_what_it_does_not_state() {
    let sandbox = with_everything();
    let map = map(&sandbox, "everything.tmx");
    let (plain, big) = (object(&map, "Chest"), object(&map, "Big chest"));
    let tile = Shape::Tile(Cell::new(map.tilesets[0].slot, TileId::at(1, 1).expect("it is small")));
    assert_eq!((&plain.shape, &big.shape, map.tilesets.len()), (&tile, &tile, 2));
    assert_eq!((plain.size, big.size, big.about.class.as_str()), (DVec2::splat(16.0), DVec2::splat(24.0), "loot"));
    assert_eq!([&big.about.properties["coins"], &big.about.properties["locked"]], [&Value::Int(50), &true.into()]);

    std::fs::remove_file(sandbox.path("sets/chest.tx")).expect("it was there");
    assert_says(&import(&sandbox, "everything.tmx").warnings.concat(), &["template \"sets/chest.tx\" is missing"]);
}

#[test]
fn the_json_that_tiled_writes_reads_as_its_xml_does() {
    let sandbox = with_everything();
    run_tiled(
        &sandbox,
        "tiled",
        &["--embed-tilesets", "--detach-templates", "--export-map", "json", "everything.tmx", "a.tmj"],
    );
    convert(&sandbox, "a.tmj", "a.tmx");
    // Tiled 1.8 leaves these out of JSON.
    let shared = |text: String| text.replace(" propertytype=\"Key\"", "").replace(" repeatx=\"1\"", "");
    let [ours, theirs] = ["a.tmx", "everything.tmx"].map(|name| shared(resaved_by_tiled(&sandbox, name)));
    assert_same_lines(&ours, &theirs, "by way of JSON");
}

#[test]
fn terrains_from_before_wang_sets_become_terrain_sets() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "old.tsx",
        r##"<tileset name="old" tilewidth="8" tileheight="8"><image source="a.png" width="32" height="8"/>
        <terraintypes><terrain name="Grass" tile="0"/><terrain name="Sand" tile="-1"/></terraintypes>
        <tile id="1" terrain="0,,1,0"/>
        <wangsets><wangset name="Both" tile="-1">
        <wangedgecolor name="Road" color="#ff0000"/><wangcornercolor name="Mud" color="#00ff00"/>
        <wangtile tileid="2" wangid="0x10000001"/></wangset></wangsets></tileset>"##,
    );
    let tiles = json!({ "1": { "terrain": [0, -1, 1, 0] } });
    let old = json!({ "name": "old", "tilewidth": 8, "tileheight": 8, "image": "a.png", "imagewidth": 32, "imageheight": 8,
        "terrains": [{ "name": "Grass", "tile": 0 }, { "name": "Sand", "tile": -1 }], "tiles": tiles,
        "tileproperties": { "1": { "cost": 2 } }, "tilepropertytypes": { "1": { "cost": "float" } } });
    sandbox.write("old.json", old.to_string());
    let [xml, json] = ["old.tsx", "old.json"].map(|name| import(&sandbox, name).tilesets.remove(0));
    let [terrains, both] = &xml.terrain_sets[..] else { panic!("{:?}", xml.terrain_sets) };
    assert_eq!((terrains.kind, terrains.marks[&TileId(1)]), (TerrainKind::Corner, [0, 0, 0, 1, 0, 2, 0, 1]));
    assert_eq!((both.kind, both.marks[&TileId(2)]), (TerrainKind::Mixed, [1, 0, 0, 0, 0, 0, 0, 2]));
    assert_eq!((&json.terrain_sets[0], &json.tiles[&TileId(1)].about.properties["cost"]), (terrains, &2.0.into()));
}

#[test]
fn a_sheet_that_was_widened_since_keeps_its_tiles_in_place() {
    let sandbox = with_everything();
    // A scaled sprite is smoothed with what lies beside it in the sheet, so only cells are compared.
    let drawn = |name| {
        run_tiled(&sandbox, "tmxrasterizer", &["--show-layer", "Ground", name, "drawn.png"]);
        sandbox.read("drawn.png")
    };
    let before = drawn("everything.tmx");
    let mut wider = RgbaImage::new(96, 32);
    image::imageops::replace(
        &mut wider,
        &image::open(sandbox.path("sets/sheet.png")).expect("it is there").into_rgba8(),
        0,
        0,
    );
    wider.save(sandbox.path("sets/wider.png")).expect("the sandbox is writable");
    sandbox.write("sets/ground.tsx", EVERYTHING[1].1.replace("sheet.png", "wider.png"));
    assert_says(&convert(&sandbox, "everything.tmx", "after.tmx"), &["has 6 columns, and had 4", "no longer matches"]);
    let after = map(&sandbox, "after.tmx");
    assert_eq!(number_at(&after, "Ground", 3, 2), Some(9));
    assert_eq!(object(&after, "Chest").shape, Shape::Tile(Cell::new(after.tilesets[0].slot, TileId(513))));
    assert!(drawn("after.tmx") == before);
}

#[test]
fn a_sheet_that_has_grown_downwards_has_its_new_tiles_and_stays_external() {
    let sandbox = with_everything();
    sandbox.write("sets/ground.tsx", EVERYTHING[1].1.replace(r#"height="32""#, r#"height="16""#));
    assert_eq!(convert(&sandbox, "everything.tmx", "after.tmx"), "");
}

#[test]
fn underlined_text_of_an_absurd_size_is_drawn_in_good_time() {
    let sandbox = Sandbox::default();
    let map = "<map version='1.10' orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>
        <objectgroup id='1'><object id='1' x='0' y='0' width='100' height='100'>
        <text pixelsize='2000000000' underline='1'>Hi</text></object></objectgroup></map>";
    sandbox.write("a.tmx", map);
    assert_says(&sandbox.run(["convert", "a.tmx", "a.glb"]).exits(0).stderr, &["font_size"]);
}
