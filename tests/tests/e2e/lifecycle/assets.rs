//! Models and their textures, changed on disk.

use std::sync::Arc;

use maquette_host::{Host, Options, PropState};
use maquette_model::Value;
use maquette_stage::Prop;
use maquette_tests::Sandbox;

use super::gadget::{EMPTY_SCENE, SCENE};
use crate::headless::scenes::TRIANGLE;
use crate::window::designer::{SLAB, eventually};

const WALL: &str = "models/wall.obj";

fn showing_a_wall(sandbox: &Sandbox) -> Host {
    let host = Host::new(&Options { live: true, ..sandbox.options() }).unwrap();
    host.work_in_background(|| {});
    host.open(&sandbox.write(SCENE, EMPTY_SCENE)).unwrap();
    host.create("core.mesh", None, &[("mesh", Value::asset(WALL))]).unwrap();
    host
}

/// Waits until the wall is on the stage and passes a test.
#[track_caller]
fn wall_becomes(host: &Host, wanted: impl Fn(&Prop) -> bool) -> Arc<Prop> {
    let mut found = None;
    eventually(|| {
        host.tick().unwrap();
        let shown = host.stage().triangles();
        if let PropState::Ready(prop) = host.prop(WALL) {
            found = Some(prop).filter(|prop| prop.triangles() == shown && wanted(prop));
        }
        found.is_some()
    });
    found.unwrap_or_else(|| panic!("it never happened: {:?}", host.console().take()))
}

#[test]
fn a_model_follows_its_file_as_it_appears_changes_breaks_and_is_mended() {
    let sandbox = Sandbox::default();
    let host = showing_a_wall(&sandbox);
    let fails = || eventually(|| host.tick().is_ok() && matches!(host.prop(WALL), PropState::Failed(_)));
    assert!(fails());
    sandbox.write(WALL, TRIANGLE);
    wall_becomes(&host, |prop| prop.triangles() == 1);
    sandbox.write(WALL, SLAB);
    wall_becomes(&host, |prop| prop.triangles() == 2);
    sandbox.write(WALL, "");
    assert!(fails());
    sandbox.write(WALL, TRIANGLE);
    wall_becomes(&host, |prop| prop.triangles() == 1);
    assert_eq!(host.problems(), []);
}

#[test]
fn a_model_follows_its_texture_and_its_material_library() {
    let sandbox = Sandbox::default();
    sandbox.write(WALL, "mtllib wall.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    let paint = |name: &str, colour| {
        image::RgbImage::from_pixel(2, 2, image::Rgb(colour)).save(sandbox.path("models").join(name)).unwrap();
    };
    let is = |colour: [u8; 3]| {
        move |prop: &Prop| {
            prop.pieces()[0].shape.surface().base.as_ref().is_some_and(|map| map.bitmap.rgba()[..3] == colour)
        }
    };
    paint("first.png", [255, 0, 0]);
    paint("second.png", [0, 0, 255]);
    sandbox.write("models/wall.mtl", "newmtl paint\nmap_Kd first.png\n");
    let host = showing_a_wall(&sandbox);
    wall_becomes(&host, is([255, 0, 0]));
    paint("first.png", [0, 255, 0]);
    wall_becomes(&host, is([0, 255, 0]));
    sandbox.write("models/wall.mtl", "newmtl paint\nmap_Kd second.png\n");
    wall_becomes(&host, is([0, 0, 255]));
}

#[test]
fn a_reload_reads_again_only_the_models_of_that_plugin() {
    let sandbox = Sandbox::default();
    sandbox.write(WALL, TRIANGLE);
    let host = showing_a_wall(&sandbox);
    let first = wall_becomes(&host, |_| true);
    for (id, kept) in [("core.gltf", true), ("core.obj", false)] {
        host.run_command("plugin.reload", Some(Value::map([("id", id.into())]))).unwrap();
        assert_eq!(
            Arc::ptr_eq(&first.pieces()[0].shape, &wall_becomes(&host, |_| true).pieces()[0].shape),
            kept,
            "{id}"
        );
    }
}
