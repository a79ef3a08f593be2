//! A map in memory, as records, and back.

use maquette_model::glam::DVec2;
use maquette_model::{Colour, Value, WorldBuilder};

use super::*;

/// It has one of everything, and an id for each, so that what comes back can be compared whole.
fn everything(orientation: Orientation) -> Map {
    let mut ids = IdSource::seeded(1);
    let mut about = |name: &str| {
        let clashing = [
            "name",
            "position",
            "visible",
            "class",
            "",
            "+x",
            "mq.conflicts",
            "@1-1:name",
            "editor_x",
            "custom.y",
            "tileset_3",
            "speed",
        ];
        let properties = clashing.into_iter().map(|name| (name.into(), Value::from(7_i64))).collect();
        let extra = [("id".into(), 3_i64.into())].into();
        About { id: Some(ids.fresh()), name: name.into(), class: "Thing".into(), properties, extra }
    };
    let points = vec![DVec2::ZERO, DVec2::new(10.5, -3.0), DVec2::new(4.0, 8.25)];
    let words = Lettering { text: "Hello".into(), bold: true, across: Across::Justify, ..Lettering::default() };
    let shapes = [
        Shape::Rectangle,
        Shape::Ellipse,
        Shape::Capsule,
        Shape::Point,
        Shape::Polygon(points.clone()),
        Shape::Polyline(points.clone()),
        Shape::Text(words.into()),
        Shape::Tile(tile(1, 1).with_flags(Cell::FLIP_X | Cell::TURN_120)),
    ];
    let (position, size) = (DVec2::new(33.3333, -7.1), DVec2::new(5.0, 6.5));
    let place =
        |(shape, rotation)| Object { about: about("Object"), position, size, rotation, shape, ..Object::default() };
    let objects = shapes.into_iter().zip([0.0, 45.0, -90.0, 270.0, 12.5, 180.0, -180.0, 359.0]).map(place).collect();
    let collision = vec![Object { position, rotation: 30.0, shape: Shape::Polygon(points), ..Object::default() }];
    let frames = vec![Frame { tile: TileId(2), milliseconds: 80 }];
    let terrains =
        vec![Terrain { name: "Grass".into(), icon: Some(TileId(0)), probability: 0.5, ..Terrain::default() }];
    let marks = [(tile(3, 1).tile(), [0, 1, 0, 1, 0, 0, 0, 1])].into();
    let tileset = Tileset {
        about: about("Sheet"),
        margin: 1,
        transparent: Some(Colour::hex(0xff00ff)),
        tiles: [(
            tile(3, 1).tile(),
            Tile { about: about(""), probability: 0.25, frames, collision, ..Tile::default() },
        )]
        .into(),
        strands: vec![Strand {
            about: about("Water"),
            last: TileId(2),
            playback: Playback::PingPong,
            ..Strand::default()
        }],
        terrain_sets: vec![TerrainSet {
            about: about("Ground"),
            kind: TerrainKind::Mixed,
            terrains,
            marks,
            icon: None,
        }],
        ..sheet()
    };
    let zone = Zone { about: about("Shop"), number: 4, colour: Some(Colour::hex(0x102030)) };
    let contents = [
        Content::Tiles(TileLayer {
            cells: cells(&[([-40, 3], tile(2, 1).with_flags(Cell::FLAGS))]),
            repeat_x: true,
            repeat_y: false,
            size: UVec2::ONE,
        }),
        Content::Objects(ObjectLayer { objects, draw_order: DrawOrder::Listed, colour: Some(Colour::WHITE) }),
        Content::Image(ImageLayer { image: Asset("sheet.png".into()), repeat_y: true, ..ImageLayer::default() }),
        Content::Obstructions(cells(&[([1, 1], Obstruction::Slope.cell())])),
        Content::Zones(cells(&[([1, 1], Cell::number(4))]), vec![zone]),
    ];
    let inner = |content| Layer {
        about: about("Layer"),
        offset: position,
        opacity: 0.5,
        locked: true,
        content,
        ..Layer::default()
    };
    let content = Content::Group(contents.map(inner).into());
    Map {
        layers: vec![Layer { about: about("Group"), parallax: size, visible: false, content, ..Layer::default() }],
        about: about("Map"),
        grid: Grid {
            orientation,
            tile_size: UVec2::new(14, 12),
            pixels_per_metre: 14.0,
            infinite: true,
            ..Grid::default()
        },
        tilesets: vec![tileset],
        offset: size,
        ..Map::default()
    }
}

#[test]
fn a_map_comes_back_from_its_records_unchanged() {
    for map in [Orientation::Hexagonal, Orientation::Isometric].map(everything) {
        let ((id, records), mut world) = (records(&map), WorldBuilder::default());
        records.into_iter().for_each(|record| world.add(record).unwrap());
        assert_eq!(world.finish().unwrap().0.map(id), map);
    }
}

#[test]
fn the_editor_finds_nothing_wrong_with_them_and_saves_the_same_map() {
    let map = everything(Orientation::Isometric);
    let sandbox = sandbox_with(&map);
    sandbox.run(["convert", "map.mq.json", "map.mqb"]).exits(0);
    let host = sandbox.host();
    host.open(&sandbox.path("map.mqb")).unwrap();
    assert_eq!(host.document().world().map(map.about.id.unwrap()), map);
    // Its margin leaves the sheet too short for the tiles of its second row.
    let problems: Vec<_> = host.problems().into_iter().filter(|problem| problem.check != "tiles.range").collect();
    assert_eq!(problems, []);
}

#[test]
fn a_zone_with_no_colour_of_its_own_is_shaded_unlike_the_next() {
    let (shade, red) = (|number, colour| Zone { number, colour, ..Zone::default() }.shade(), Colour::hex(0xff0000));
    assert_eq!((shade(1, Some(red)), shade(1, Some(red.with_alpha(0.0)))), (red, shade(1, None)));
    assert!(shade(1, None).0[3] == 1.0 && shade(1, None) != shade(2, None));
}
