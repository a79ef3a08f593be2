//! A mesh's own texture and mapping, from property to pixel.

use std::sync::Arc;

use image::{Rgb, RgbImage};
use maquette_host::Host;
use maquette_model::glam::{DVec3, dvec2};
use maquette_model::{Id, Value};
use maquette_render::{Style, render_image};
use maquette_stage::Part;
use maquette_tests::Sandbox;

use super::hand::Hand;
use super::{SCENE, complaints, copy_project, empty_scene, live_host, open_empty, set, tick_until};

fn cube(host: &Host, texture: &str) -> Id {
    host.create("core.mesh", None, &[("texture", Value::asset(texture)), ("scale", DVec3::splat(5.0).into())]).unwrap()
}

/// Red and green above, and blue and black below.
fn write_quarters(sandbox: &Sandbox) {
    let colours = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]];
    let image = RgbImage::from_fn(16, 16, |x, y| Rgb(colours[(x / 8 + y / 8 * 2) as usize]));
    image.save(sandbox.path("quarters.png")).unwrap();
}

/// The colour of each quarter of the cube's front, in reading order.
fn quarters(host: &Host) -> String {
    let pixels = render_image(&host.stage(), &Hand::new(host).view, [64, 64], &Style::FINAL).unwrap();
    let letter = |(x, y): (usize, usize)| {
        let channel = (0..3).find(|channel| pixels[(y * 64 + x) * 4 + channel] > 100);
        channel.map_or('-', |channel| ['r', 'g', 'b'][channel])
    };
    [(19, 19), (45, 19), (19, 45), (45, 45)].map(letter).iter().collect()
}

#[test]
fn a_texture_is_drawn_as_its_mapping_says() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    write_quarters(&sandbox);
    let id = cube(&host, "quarters.png");
    assert_eq!(quarters(&host), "rgb-");
    set(&host, id, "uv_rotation", 90.0);
    assert_eq!(quarters(&host), "g-rb");
    set(&host, id, "uv_offset", dvec2(0.5, 0.0));
    assert_eq!(quarters(&host), "rbg-");
    set(&host, id, "uv_scale", dvec2(0.5, 0.5));
    assert_eq!(quarters(&host), "rrrr");
}

#[test]
fn a_pick_gives_texture_coordinates_and_their_directions() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let (_, hand) = (cube(&host, ""), Hand::new(&host));
    let hit = hand.hit(hand.at(-1.0, -2.0, 2.5));
    assert!(hit.uv.abs_diff_eq(dvec2(0.3, 0.9), 1e-9), "{hit:?}");
    assert_eq!([hit.along_u, hit.along_v], [DVec3::X * 5.0, DVec3::Y * -5.0]);
}

#[test]
fn a_missing_image_is_the_checker_and_one_warning() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let [id, _] = [cube(&host, "gone.png"), cube(&host, "gone.png")];
    let stage = host.stage();
    let Part::Model { prop, .. } = &stage.get(id).unwrap().parts[0] else { panic!("a mesh shows a model") };
    assert_eq!(prop.skin().unwrap().base.as_ref().unwrap().bitmap.rgba()[..4], [255, 0, 255, 255]);
    let [warning] = &complaints(&host)[..] else { panic!("there should be one warning") };
    assert!(warning.contains("gone.png") && warning.contains("no such file"), "{warning}");
}

#[test]
fn an_image_is_shown_as_soon_as_its_file_appears() {
    let sandbox = Sandbox::default();
    let host = open_empty(&sandbox, live_host(&sandbox));
    cube(&host, "quarters.png");
    assert_ne!(quarters(&host), "rgb-");
    let revision = host.asset_revision();
    write_quarters(&sandbox);
    tick_until(&host, || host.asset_revision() != revision && quarters(&host) == "rgb-");
}

#[test]
fn a_new_mapping_frees_the_last_and_shares_its_triangles_and_image() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let id = cube(&host, "textures/stone.png");
    let shown = || match &host.stage().get(id).unwrap().parts[0] {
        Part::Model { prop, .. } => {
            let bitmap = &prop.skin().unwrap().base.as_ref().unwrap().bitmap;
            (Arc::downgrade(prop), (Arc::as_ptr(&prop.pieces()[0].shape), Arc::as_ptr(bitmap)))
        }
        part => panic!("{part:?}"),
    };
    let (first, shared) = shown();
    set(&host, id, "uv_rotation", 1.0);
    assert_eq!(shown().1, shared);
    assert_eq!(first.strong_count(), 0);
}

#[test]
fn a_picture_never_replaces_a_texture_of_its_scene() {
    let sandbox = Sandbox::default();
    copy_project(&sandbox);
    let before = sandbox.read("textures/stone.png");
    sandbox.run(["render", SCENE, "textures/stone.png"]).exits(1);
    assert_eq!(sandbox.read("textures/stone.png"), before);
}
