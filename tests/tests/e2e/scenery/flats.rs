//! Flat pictures: their order, their pixels, and their timing.

use image::{Rgba, RgbaImage};
use maquette_host::PlayOptions;
use maquette_model::glam::DVec3;
use maquette_model::visual::colour_keyed;
use maquette_model::{Colour, Id, names};
use maquette_stage::View;

use super::studio::Studio;

fn card(studio: &Studio, rgb: u32) -> Id {
    studio.add("test.card", &[("tint", Colour::hex(rgb).into())])
}

#[test]
fn they_are_drawn_and_picked_by_layer_then_order_then_tree() {
    let mut studio = Studio::new(1);
    let layer = card(&studio, 0x00_0001);
    let [first, second, last] = [0xaa_0000, 0x00_bb00, 0x00_00cc].map(|rgb| card(&studio, rgb));
    let top = |studio: &mut Studio| (studio.colours()[0], studio.picked(0.5, 0.5).unwrap());
    assert_eq!(top(&mut studio), (0x00_00cc, last));
    studio.host.reparent(&[last], None, Some(layer)).unwrap();
    assert_eq!(top(&mut studio), (0x00_bb00, second));
    studio.set(first, "order", 5.0);
    assert_eq!(top(&mut studio), (0x00_bb00, second));
    [first, second].into_iter().for_each(|id| studio.set(id, "layer", layer));
    assert_eq!(top(&mut studio), (0xaa_0000, first));
}

#[test]
fn they_blend_in_srgb_show_from_behind_and_are_hidden_by_solids() {
    let mut studio = Studio::new(1);
    card(&studio, 0x00_00c8);
    let mirrored = [(names::SCALE, DVec3::new(-1.0, 1.0, 1.0).into()), (names::POSITION, DVec3::X.into())];
    let veil = studio.add("test.card", &mirrored);
    studio.set(veil, "tint", Colour::hex(0xc8_0000).with_alpha(0.25));
    assert_eq!(studio.colours(), [0x32_0096]);
    studio.add("test.quilt", &[("patches", "b".into()), (names::POSITION, (DVec3::Z * 0.1).into())]);
    assert_eq!(studio.colours(), [0x00_ff00]);
}

#[test]
fn a_cell_of_a_sheet_shows_nothing_of_its_neighbours_at_any_zoom() {
    let mut studio = Studio::new(4);
    let pixel = |x: u32, y: u32| Rgba(if x / 7 == 1 && y / 7 == 1 { [0, 255, 0, 255] } else { [255, 0, 0, 255] });
    RgbaImage::from_fn(21, 21, pixel).save(studio.sandbox.path("sheet.png")).unwrap();
    studio.add("test.card", &[("image", "sheet.png".into()), ("cells", 3.0.into())]);
    let front = studio.view;
    for step in 0..48 {
        studio.style.antialias = step % 2 == 0;
        let projection = maquette_model::visual::Projection::Orthographic(0.5 * 1.0625_f64.powi(step / 3 * 2));
        studio.view = View { projection, position: DVec3::new(0.5 + f64::from(step) / 16.0 % 0.5, 0.5, 1.0), ..front };
        let pixels = studio.pixels();
        assert!(pixels.contains(&0x00_ff00) && pixels.iter().all(|pixel| pixel >> 16 == 0), "at step {step}");
    }
}

#[test]
fn a_colour_key_lets_the_eye_and_a_click_through() {
    let mut studio = Studio::new(1);
    let pixel = |x, _| Rgba(if x == 0 { [0, 255, 0, 255] } else { [255, 0, 255, 255] });
    RgbaImage::from_fn(2, 1, pixel).save(studio.sandbox.path("keyed.png")).unwrap();
    let under = card(&studio, 0x00_00ff);
    let over = studio.add("test.card", &[("image", colour_keyed("keyed.png", [255, 0, 255]).into())]);
    assert_eq!(studio.pixels()[3..5], [0x00_ff00, 0x00_00ff]);
    assert_eq!([0.25, 0.75].map(|x| studio.picked(x, 0.5)), [Some(over), Some(under)]);
}

#[test]
fn a_missing_image_is_one_warning_and_is_read_when_it_appears() {
    let mut studio = Studio::with(1, true);
    for _ in 0..2 {
        studio.add("test.card", &[("image", "late.png".into())]);
    }
    studio.draw();
    let log = studio.log();
    assert!(
        matches!(&log[..], [warning, a, b] if warning.contains("late.png") && a == "None" && b == "None"),
        "{log:?}"
    );
    RgbaImage::from_pixel(3, 2, Rgba([1, 2, 3, 255])).save(studio.sandbox.path("late.png")).unwrap();
    // The limit only ends a test that would otherwise hang.
    let appeared = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        studio.host.tick().unwrap();
        studio.colours() == [0x01_0203]
    });
    assert!(appeared && studio.log().contains(&"Some([3, 2])".into()));
}

#[test]
fn the_picture_changes_only_when_a_type_has_said_that_it_will() {
    let mut studio = Studio::new(1);
    let card = card(&studio, 0xff_ffff);
    let at = |studio: &mut Studio, seconds| {
        studio.host.follow_clock(seconds);
        (studio.draw(), studio.colours()[0] != 0, studio.host.next_change())
    };
    assert_eq!([10.0, 11.0].map(|seconds| at(&mut studio, Some(seconds))), [(true, true, None), (false, true, None)]);
    studio.set(card, "blink", 2.0);
    assert_eq!(at(&mut studio, Some(11.0)).2, Some(1.0));
    assert_eq!(at(&mut studio, Some(11.5)), (false, true, Some(0.5)));
    assert_eq!(at(&mut studio, Some(12.0)), (true, false, Some(2.0)));
    assert_eq!(at(&mut studio, None), (false, false, None));
    assert_eq!(at(&mut studio, Some(99.0)), (false, false, Some(2.0)));
}

#[test]
fn play_has_a_time_of_its_own() {
    let mut studio = Studio::new(1);
    studio.add("test.card", &[("blink", 0.1.into())]);
    [0.0, 0.15].into_iter().for_each(|seconds| studio.host.follow_clock(Some(seconds)));
    assert_eq!(studio.colours(), [0]);
    studio.host.start_play(PlayOptions::default()).unwrap();
    assert_eq!(studio.colours(), [0xff_ffff]);
    (0..9).for_each(|_| studio.host.tick_play().unwrap());
    assert_eq!(studio.colours(), [0]);
}

#[test]
fn render_shows_a_flat_scene_pixel_for_pixel_over_nothing() {
    let studio = Studio::new(1);
    let picture = RgbaImage::from_fn(37, 23, |x, y| match (x + y) % 5 {
        0 => Rgba([0; 4]),
        1 => Rgba([255, 0, 255, 128]),
        _ => Rgba([(x * 7) as u8, (y * 11) as u8, 99, 255]),
    });
    picture.save(studio.sandbox.path("picture.png")).unwrap();
    let pose = [(names::SCALE, DVec3::new(3.7, 2.3, 1.0).into()), (names::POSITION, DVec3::splat(-1234.5).into())];
    let card = studio.add("test.card", &pose);
    studio.set(card, "image", "picture.png");
    studio.host.run_command("file.save", None).unwrap();
    studio.run(&["render", "scene.mq.json", "out.png", "--size", "37x23"]);
    assert!(image::open(studio.sandbox.path("out.png")).unwrap().into_rgba8() == picture);
}
