//! The Tiles window.

use egui::{Key, PointerButton};
use maquette_model::Value;
use maquette_model::glam::{DVec2, UVec2};
use maquette_tiles::{Obstruction, Shape, Source, Tile, TileId, Tileset, schema};
use serde_json::json;

use super::pointer::Painter;
use super::sheet::{cells, write_sheet};
use crate::window::designer::Designer;

impl Painter {
    fn tileset(&self) -> Tileset {
        self.designer.host().document().world().tileset(self.tileset)
    }

    fn tile(&self, column: u32) -> Tile {
        self.tileset().tiles.remove(&TileId(column)).unwrap_or_default()
    }
}

#[test]
fn a_new_map_brings_the_window_which_takes_a_sheet_and_cuts_it() {
    let mut designer = Designer::with_cubes(&[]);
    write_sheet(&designer.sandbox, "meadow.png");
    designer.host().run_command("tiles.add_map", None).unwrap();
    designer.choose(&["work", "Read the folder again"]);
    assert!(designer.sees("There are no tiles to paint with yet"));
    let target = designer.rect("Add a tileset from a sheet…").center() + egui::vec2(0.0, 200.0);
    designer.drag(designer.rect("meadow").center(), target);
    designer.fill("Margin", "2");
    designer.fill("Spacing", "1");
    let tileset = designer.host().document().world().tileset(designer.id("meadow"));
    assert_eq!((tileset.image.0.as_str(), tileset.shape()), ("meadow.png", UVec2::splat(15)));
    assert!(designer.sees("15 × 15 tiles"));
}

#[test]
fn layers_are_added_chosen_and_painted_with_their_own_brushes() {
    let mut painter = Painter::new(json!({}));
    painter.designer.choose(&["Add a layer", "Obstruction layer", "Obstruction: slope"]);
    painter.click([1, 1]);
    painter.designer.choose(&["Add a layer", "Zone layer", "Add a zone"]);
    painter.click([2, 2]);
    let [walls, zones] =
        ["Obstructions", "Zones"].map(|name| cells(painter.designer.host(), painter.designer.id(name)));
    assert_eq!(walls, [([1, 1], Obstruction::Slope.cell())].into());
    assert_eq!(zones, [([2, 2], maquette_tiles::Cell::number(2))].into());
    painter.designer.choose(&["Move the layer back", "Move the layer back"]);
    let names = painter.designer.names();
    assert!(names.iter().position(|name| name == "Zones") < names.iter().position(|name| name == "Ground"));
}

#[test]
fn collision_shapes_are_drawn_on_the_tile_and_reshaped() {
    let mut painter = Painter::new(json!({}));
    painter.designer.click("Collision");
    painter.pick(2, 2);
    let canvas = painter.designer.rect("Collision shapes");
    let pixel = |x: f32, y: f32| canvas.center() + egui::vec2(x - 8.0, y - 8.0) * (canvas.height() - 8.0) / 19.2;
    painter.designer.drag(pixel(2.0, 10.0), pixel(14.0, 16.0));
    painter.designer.drag(pixel(2.0, 10.0), pixel(4.0, 12.0));
    painter.designer.click("Draw a polygon");
    for (x, y) in [(0.0, 8.0), (8.0, 0.0), (8.0, 8.0), (0.0, 8.0)] {
        painter.designer.click_at(pixel(x, y));
    }
    let shapes = painter.tile(2).collision;
    assert_eq!((shapes[0].position, shapes[0].size), (DVec2::new(4.0, 12.0), DVec2::new(10.0, 4.0)));
    assert_eq!(shapes[1].shape, Shape::Polygon(vec![DVec2::ZERO, DVec2::new(8.0, -8.0), DVec2::new(8.0, 0.0)]));
    painter.designer.press(Key::Delete);
    assert_eq!(painter.tile(2).collision.len(), 1);
    painter.pick(4, 5);
    painter.designer.click("Whole tile");
    assert_eq!(painter.tile(5).collision[0].size, DVec2::splat(16.0));
}

#[test]
fn picked_tiles_become_frames_or_a_strand() {
    let mut painter = Painter::new(json!({}));
    painter.designer.click("Animation");
    painter.pick(1, 2);
    painter.designer.click("Make frames");
    painter.designer.click_with(PointerButton::Secondary, painter.in_sheet([7.5, 0.5]));
    painter.designer.fill("Duration", "400");
    painter.designer.click("Show it later");
    let frames: Vec<_> = painter.tile(1).frames.iter().map(|frame| (frame.tile.0, frame.milliseconds)).collect();
    assert_eq!(frames, [(2, 150), (1, 400), (7, 150)]);
    painter.pick(4, 6);
    painter.designer.click("Make a strand");
    assert_eq!(painter.tileset().shown(TileId(6), 0.15), TileId(4));
}

#[test]
fn a_class_and_a_probability_go_to_every_picked_tile_in_one_step() {
    let mut painter = Painter::new(json!({}));
    painter.designer.click("Tile");
    painter.pick(1, 2);
    painter.designer.fill("Class", "water");
    painter.designer.fill("Probability", "0.25");
    assert_eq!(
        [1, 2].map(|column| (painter.tile(column).about.class, painter.tile(column).probability)),
        [0; 2].map(|_| ("water".into(), 0.25))
    );
    painter.designer.undo();
    assert_eq!((painter.tile(2).about.class.as_str(), painter.tile(2).probability), ("water", 1.0));
}

#[test]
fn terrain_is_marked_on_the_sheet_and_painted_at_the_nearest_corner() {
    let mut painter = Painter::new(json!({}));
    painter.designer.choose(&["Terrains", "Corner set"]);
    let ring = [[0.75, 0.75], [1.25, 0.75], [1.25, 1.25], [0.75, 1.25]].map(|at| painter.in_sheet(at));
    painter.designer.drag(ring[0], ring[1]);
    painter.designer.drag(ring[2], ring[3]);
    let corner = painter.cell([1, 1]).lerp(painter.cell([2, 2]), 0.4);
    painter.designer.click_at(corner);
    assert_eq!(painter.picture([4, 4]), ".... .01. .01. ....");
    painter.designer.press(Key::E);
    painter.designer.click_at(corner);
    assert_eq!(painter.picture([4, 4]), ".... .... .... ....");
    painter.designer.click("Delete the terrain");
    let set = painter.designer.host().document().world().all(schema::TERRAIN_SET)[0];
    assert_eq!(painter.designer.host().document().world().custom(set).get("marks"), None::<&Value>);
}

#[test]
fn the_tiles_zoom_about_the_pointer() {
    let mut painter = Painter::new(json!({}));
    painter.designer.point_at(painter.in_sheet([8.5, 0.25]));
    painter.designer.window.event(egui::Event::Zoom(2.0));
    painter.designer.settle();
    painter.designer.click_at(painter.in_sheet([12.5, 0.5]));
    painter.click([0, 0]);
    assert_eq!(painter.picture([1, 1]), "a");
}

#[test]
fn a_double_click_on_a_layer_shows_its_properties() {
    let mut painter = Painter::new(json!({}));
    let row = painter.designer.rect("Lock layer Ground").center() - egui::vec2(100.0, 0.0);
    painter.designer.point_at(row);
    for pressed in [true, false, true, false] {
        painter.designer.button(PointerButton::Primary, pressed);
    }
    painter.designer.settle();
    assert!(painter.designer.sees("Parallax"));
}
