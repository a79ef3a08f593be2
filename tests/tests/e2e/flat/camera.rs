//! The camera that follows the character.

use maquette_model::glam::{DVec2, dvec2};
use maquette_model::visual::Projection;

use super::level::*;

/// The middle of the view as columns and rows, and how many screen pixels it gives one of the art's.
fn view(level: &Level) -> (DVec2, f64) {
    let view = level.host.play_view().unwrap();
    let Projection::Orthographic(height) = view.projection else { panic!("{view:?}") };
    (view.position.truncate() * dvec2(1.0, -1.0), 720.0 / (height * 16.0))
}

fn field(columns: usize, rows: usize) -> Level {
    Level::new(TOP_DOWN, &vec![".".repeat(columns); rows].join(" ").replacen('.', "@", 1))
}

#[test]
fn it_follows_by_whole_pixels_at_a_whole_zoom_and_stays_inside_the_map() {
    let level = field(60, 40);
    level.set(level.player, "speed", 20.0);
    let half = dvec2(1280.0, 720.0) / 96.0;
    let (centre, zoom) = view(level.play());
    assert!(centre.abs_diff_eq(half, 1e-9) && (zoom - 3.0).abs() < 1e-9, "{centre} {zoom}");
    for _ in 0..8 {
        level.hold("D S", 10);
        let pixels = view(&level).0 * 48.0;
        assert!(pixels.abs_diff_eq(pixels.round(), 1e-6), "{pixels}");
    }
    level.hold("", 90);
    assert!(view(&level).0.abs_diff_eq(level.feet() - dvec2(0.0, 0.225), 0.02));
    level.hold("D S", 240);
    assert!(view(&level).0.abs_diff_eq(dvec2(60.0, 40.0) - half, 1e-9));
}

#[test]
fn it_comes_closer_to_fill_the_view_and_centres_a_map_that_is_much_too_small() {
    assert!((view(field(20, 20).play()).1 - 4.0).abs() < 1e-9);
    let (centre, zoom) = view(field(4, 2).play());
    assert!(centre.abs_diff_eq(dvec2(2.0, 1.0), 1e-9) && (zoom - 3.0).abs() < 1e-9, "{centre} {zoom}");
}
