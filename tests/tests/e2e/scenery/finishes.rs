//! Blended ground, overlays and team colours.

use maquette_model::glam::DVec3;
use maquette_model::{Colour, Value, names};
use maquette_render::Shading;
use serde_json::json;

use super::studio::Studio;

const LAYERS: [u32; 5] = [0xff_0000, 0x00_ff00, 0x00_00ff, 0xff_ff00, 0x00_ffff];

/// With each channel full or nothing.
fn hue(colour: u32) -> u32 {
    u32::from_be_bytes(colour.to_be_bytes().map(|channel| if channel > 60 { 255 } else { 0 }))
}

#[test]
fn five_layers_blend_by_vertex_or_by_image_lit_or_not() {
    let mut studio = Studio::new(5);
    let meadow = studio.add("test.meadow", &[]);
    for (by_image, shading) in [false, true].into_iter().flat_map(|by| [(by, Shading::Unlit), (by, Shading::Shaded)]) {
        studio.set(meadow, "by_image", by_image);
        studio.style.shading = shading;
        assert_eq!(studio.colours().into_iter().map(hue).collect::<Vec<_>>(), LAYERS, "{by_image} {shading:?}");
    }
}

#[test]
fn an_export_keeps_the_colours_of_blended_ground() {
    for by_image in [false, true] {
        let mut studio = Studio::new(5);
        studio.add("test.meadow", &[("by_image", by_image.into())]);
        studio.host.run_command("file.save", None).unwrap();
        studio.run(&["convert", "scene.mq.json", "out.glb"]);
        studio.host.open(&studio.sandbox.path("out.glb")).unwrap();
        assert_eq!(studio.colours(), LAYERS);
    }
}

#[test]
fn an_overlay_darkens_what_is_under_it_and_follows_its_image() {
    let mut studio = Studio::new(4);
    studio.add("test.quilt", &[]);
    let fog = studio.add("test.fog", &[(names::POSITION, DVec3::new(2.0, 50.0, 0.0).into())]);
    assert_eq!(studio.colours(), [0xff_0000, 0x7f_0000, 0xff_0000, 0xff_0000]);
    studio.set(fog, "alpha", 255_i64);
    studio.style.shading = Shading::Shaded;
    assert_eq!(studio.colours().into_iter().map(|colour| colour == 0).collect::<Vec<_>>(), [false, true, false, false]);
}

#[test]
fn a_team_colour_tints_only_marked_materials_and_adds_no_draw_call() {
    let mut studio = Studio::new(3);
    for (name, team) in [("marked", true), ("plain", false)] {
        let material = json!({ "@id": "a448e234d5b6b766-1", "@type": "core.material", "@order": "a0", "team": team });
        let file = json!({ "format": "maquette-scene", "version": 1, "objects": [material] });
        studio.sandbox.write(format!("{name}.material.mq.json"), file.to_string());
    }
    for (x, material, team) in [(0.5, "marked", 0xff_0000), (1.5, "marked", 0x00_00ff), (2.5, "plain", 0xff_0000)] {
        let (position, material) = (DVec3::new(x, 0.5, -1.0), Value::asset(format!("{material}.material.mq.json")));
        let team = Colour::hex(team).into();
        studio.add("core.mesh", &[(names::POSITION, position.into()), ("material", material), ("team", team)]);
    }
    assert_eq!((studio.colours(), studio.canvas.statistics().draws), (vec![0xff_0000, 0x00_00ff, 0xff_ffff], 2));
}

#[test]
fn haze_turns_far_things_the_colour_of_the_horizon() {
    let mut studio = Studio::new(1);
    studio.add("test.quilt", &[]);
    let sky = studio.add("core.environment", &[("horizon_colour", Colour::hex(0x00_00ff).into())]);
    studio.style.shading = Shading::Shaded;
    studio.view.projection = maquette_model::visual::Projection::Perspective(0.5);
    let seen = [0.0, 100.0, 0.5].map(|metres| {
        studio.set(sky, "visibility", metres);
        hue(studio.colours()[0])
    });
    assert_eq!(seen, [0xff_0000, 0xff_0000, 0x00_00ff]);
}
