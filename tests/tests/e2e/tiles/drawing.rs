//! What `render` draws of a map.

use maquette_model::Colour;
use maquette_model::glam::DVec2;

use super::*;

fn picture(map: &Map) -> RgbaImage {
    let (least, most) = map.grid.bounds();
    render(&sandbox_with(map), "map.mq.json", (most - least).as_uvec2().to_array(), 0.0)
}

fn sprites(draw_order: DrawOrder, objects: Vec<Object>) -> Layer {
    Layer::new("Sprites", Content::Objects(ObjectLayer { objects, draw_order, colour: None }))
}

#[test]
fn every_flip_puts_each_pixel_where_tiled_does_and_a_wider_sheet_changes_nothing() {
    let placed: Vec<_> = (0..8).map(|flags| ([flags as i32, 0], tile(2, 1).with_flags(flags << 29))).collect();
    let sandbox = sandbox_with(&map([8, 1], vec![layer("Ground", &placed)]));
    let picture = render(&sandbox, "map.mq.json", [96, 12], 0.0);
    for (x, y, pixel) in picture.enumerate_pixels() {
        let (flags, mut from) = (x / 12, [x / 3 % 4, y / 3]);
        (flags & 4 != 0).then(|| from[0] = 3 - from[0]);
        (flags & 2 != 0).then(|| from[1] = 3 - from[1]);
        (flags & 1 != 0).then(|| from.reverse());
        assert_eq!(pixel.0, texel(2, 1, from[0], from[1]), "at {x}, {y}");
    }
    write_sheet(&sandbox, 7, 3);
    assert!(render(&sandbox, "map.mq.json", [96, 12], 0.0) == picture);
}

#[test]
fn with_no_size_a_map_is_rendered_pixel_for_pixel_unless_it_is_huge() {
    let unsized_picture = |map: &Map| {
        let sandbox = sandbox_with(map);
        sandbox.run(["render", "map.mq.json", "out.png"]).exits(0);
        image::open(sandbox.path("out.png")).unwrap().into_rgba8()
    };
    let of_width = |width| map([width, 2], vec![layer("Ground", &[([1, 1], tile(2, 1))])]);
    let small = unsized_picture(&of_width(3));
    assert_eq!((small.dimensions(), small.get_pixel(5, 6).0), ((12, 8), texel(2, 1, 1, 2)));
    assert_eq!(unsized_picture(&of_width(3000)).dimensions(), (1280, 720));
}

#[test]
fn layers_take_their_groups_offset_tint_opacity_and_visibility() {
    let one = || layer("Tile", &[([0, 0], tile(3, 1))]);
    let group =
        |look: Layer, x: f64| Layer { offset: DVec2::new(x, 0.0), content: Content::Group(vec![one()]), ..look };
    let layers = vec![
        group(Layer { tint: Colour([1.0, 0.0, 1.0, 1.0]), ..Layer::default() }, 0.0),
        group(Layer { opacity: 0.5, ..Layer::default() }, 4.0),
        group(Layer { visible: false, ..Layer::default() }, 8.0),
    ];
    let sandbox = sandbox_with(&map([1, 1], layers));
    let (picture, [red, green, blue, _]) = (render(&sandbox, "map.mq.json", [12, 4], 0.0), texel(3, 1, 0, 0));
    for (x, wanted) in [(0, [red, 0, blue, 255]), (4, [red, green, blue, 128]), (8, CLEAR)] {
        let pixel = picture.get_pixel(x, 0).0;
        assert!(pixel.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 2), "{pixel:?} at {x}");
    }
}

#[test]
fn large_tiles_overlap_in_the_render_order_across_chunks_too() {
    for (render_order, top) in [(RenderOrder::RightDown, texel(0, 0, 2, 0)), (RenderOrder::RightUp, texel(1, 0, 0, 2))]
    {
        let mut map = map([40, 4], vec![layer("Trees", &[([31, 2], tile(0, 0)), ([32, 1], tile(1, 0))])]);
        (map.grid.tile_size, map.grid.render_order) = (UVec2::splat(2), render_order);
        assert_eq!(picture(&map).get_pixel(64, 2).0, top);
    }
}

#[test]
fn sprites_sort_by_order_and_then_by_y_or_as_listed() {
    let sprite = |column, y, order| Object {
        position: DVec2::new(0.0, y),
        order,
        shape: Shape::Tile(tile(column, 0)),
        ..Object::default()
    };
    let (low, high) = (texel(0, 0, 0, 0), texel(1, 0, 0, 2));
    for (draw_order, order, top) in [(DrawOrder::ByY, 0, low), (DrawOrder::Listed, 0, high), (DrawOrder::ByY, 1, high)]
    {
        let layers = vec![sprites(draw_order, vec![sprite(0, 6.0, 0), sprite(1, 4.0, order)])];
        assert_eq!(picture(&map([1, 2], layers)).get_pixel(0, 2).0, top);
    }
}

#[test]
fn an_image_repeats_and_parallax_follows_the_middle_of_the_view() {
    let image = ImageLayer { image: Asset("sheet.png".into()), repeat_x: true, ..ImageLayer::default() };
    let sky = Layer { parallax: DVec2::new(0.75, 1.0), ..Layer::new("Sky", Content::Image(image)) };
    for (preview_parallax, wanted) in [(false, texel(1, 0, 0, 0)), (true, texel(0, 0, 0, 0))] {
        let picture = picture(&Map { preview_parallax, ..map([8, 2], vec![sky.clone()]) });
        assert_eq!([4, 20].map(|x| picture.get_pixel(x, 0).0), [wanted; 2]);
    }
}

#[test]
fn text_is_drawn_and_obstructions_zones_and_shapes_are_not() {
    let size = DVec2::new(40.0, 20.0);
    let words =
        Lettering { text: "Hi".into(), colour: Colour::hex(0x00ff00), across: Across::Right, ..Lettering::default() };
    let objects = [Shape::Text(words.into()), Shape::Ellipse].map(|shape| Object { size, shape, ..Object::default() });
    let layers = vec![
        sprites(DrawOrder::ByY, objects.into()),
        Layer::new("Walls", Content::Obstructions(cells(&[([0, 0], Obstruction::Solid.cell())]))),
        Layer::new("Zones", Content::Zones(cells(&[([1, 1], Cell::number(1))]), Vec::new())),
    ];
    let picture = picture(&map([10, 5], layers));
    let inked: Vec<_> = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0[3] > 100).collect();
    assert!(
        inked.len() > 15 && inked.iter().all(|(x, _, pixel)| *x > 20 && pixel.0[1] > 240 && pixel.0[0] < 10),
        "{inked:?}"
    );
}

#[test]
fn a_large_map_from_far_away_shows_each_tiles_colour() {
    let mut ground = Cells::default();
    (0..512).for_each(|y| ground.set_row(IVec2::new(0, y), &[tile(u32::from(y >= 300), 1); 512]));
    let ground = Layer::new("Ground", Content::Tiles(TileLayer { cells: ground, ..TileLayer::default() }));
    let picture = render(&sandbox_with(&map([512, 512], vec![ground])), "map.mq.json", [128, 128], 0.0);
    // Blue is the mean of the tile's pixels, which no one of them has.
    assert_eq!([74, 75].map(|y| picture.get_pixel(127, y).0), [[20, 50, 118, 255], [50, 50, 118, 255]]);
}

#[test]
fn a_tile_out_of_range_or_a_missing_image_is_a_placeholder_and_a_warning() {
    let placed =
        [([0, 0], tile(0, 0)), ([1, 0], tile(0, 9)), ([2, 0], Cell::new(Slot(5), TileId(0))), ([7, 7], tile(0, 0))];
    let sandbox = sandbox_with(&map([3, 1], vec![layer("Ground", &placed)]));
    let placeholders = || {
        let picture = render(&sandbox, "map.mq.json", [48, 16], 0.0);
        [0, 16, 32].map(|x| picture.get_pixel(x, 0).0 == [230, 40, 200, 255])
    };
    assert_eq!(placeholders(), [false, true, true]);
    let info = sandbox.run(["info", "map.mq.json", "--json"]).exits(0).json();
    assert_eq!(info["tile_layers"], serde_json::json!([{"name": "Ground", "cells": 3}]));
    let warnings = info["warnings"].to_string();
    assert!(
        warnings.contains("Ground") && warnings.contains("[0, 9]") && warnings.contains("every tileset"),
        "{warnings}"
    );
    assert_eq!(sandbox.run(["check", "map.mq.json"]).exits(1).stdout.matches("out of range").count(), 2);

    std::fs::remove_file(sandbox.path("sheet.png")).unwrap();
    assert_eq!(placeholders(), [true; 3]);
    assert!(
        sandbox.run(["info", "map.mq.json", "--json"]).exits(0).json()["warnings"].to_string().contains("sheet.png")
    );
    assert!(sandbox.run(["check", "map.mq.json"]).exits(1).stdout.contains("sheet.png"));
}

#[test]
fn large_flipped_tiles_lie_on_each_kind_of_grid_as_they_do_in_tiled() {
    use Orientation::*;
    for (orientation, stagger_axis) in
        [(Isometric, StaggerAxis::Y), (Staggered, StaggerAxis::Y), (Hexagonal, StaggerAxis::X)]
    {
        // Turns by sixths are left out, since two programs round their edges apart.
        let flags = if orientation == Hexagonal { Cell::FLIP_X | Cell::FLIP_Y } else { Cell::FLAGS };
        let place = |at: u32| {
            ([at as i32 % 36, at as i32 / 36], tile(at % 2, 0).with_flags(at.wrapping_mul(0x9e37_79b9) & flags))
        };
        let mut map = map([36, 4], vec![layer("Ground", &(0..144).map(place).collect::<Vec<_>>())]);
        map.grid = Grid { orientation, stagger_axis, hex_side: 4, tile_size: UVec2::new(8, 4), ..map.grid };
        map.tilesets = vec![Tileset { tile_size: UVec2::splat(8), tile_offset: DVec2::new(1.0, 2.0), ..sheet() }];
        let sandbox = sandbox_with(&map);
        sandbox.run(["convert", "map.mq.json", "map.tmx"]).exits(0);
        let mut tiled = sandbox.command("tmxrasterizer");
        maquette_tests::Run::of(tiled.env("QT_QPA_PLATFORM", "offscreen").env("HOME", sandbox.home()).args([
            "--no-smoothing",
            "map.tmx",
            "tiled.png",
        ]))
        .exits(0);
        let theirs = image::open(sandbox.path("tiled.png")).unwrap().into_rgba8();
        assert!(render(&sandbox, "map.mq.json", theirs.dimensions().into(), 0.0) == theirs, "{orientation:?}");
    }
}
