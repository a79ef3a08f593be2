//! Our pictures of the corpus's Tiled maps against those of `tmxrasterizer` 1.8.2.

use maquette_host::Host;
use maquette_model::Space;
use maquette_model::glam::DVec2;

use super::*;

/// Leaves out what that version does not draw: the background, repeats, and the sprites of templates. Gives the boxes
/// in which it draws outlines instead, and those of sprites that do not lie on whole pixels, which it filters.
fn as_the_rasteriser_has_it(host: &Host) -> [Vec<[DVec2; 2]>; 2] {
    let world = host.document().world().clone();
    let (map, images) = (world.map(world.all(schema::MAP)[0]), world.all(schema::IMAGE_LAYER));
    host.set(&Vec::from_iter(map.about.id), "background", None, Space::Local).unwrap();
    ["repeat_x", "repeat_y"].into_iter().for_each(|name| host.set(&images, name, None, Space::Local).unwrap());
    let around = |points: Vec<DVec2>, margin: f64| {
        [
            points.iter().fold(DVec2::INFINITY, |a, b| a.min(*b)) - margin,
            points.iter().fold(DVec2::NEG_INFINITY, |a, b| a.max(*b)) + margin,
        ]
    };
    let (mut outlined, mut filtered) = (Vec::new(), Vec::new());
    for layer in map.all_layers().filter(|layer| layer.visible) {
        let Content::Objects(ObjectLayer { objects, .. }) = &layer.content else { continue };
        for object in objects {
            let from_template = object.about.extra.contains_key("tiled_inherits");
            match object.shape {
                Shape::Tile(cell) if !from_template => {
                    let tileset = map.tileset(cell.slot()).unwrap();
                    let (size, turn) = (tileset.size_of(cell.tile()), DVec2::from_angle(object.rotation.to_radians()));
                    let place = tileset.sprite_from_tile(map.grid.orientation, cell, object.size);
                    let corners =
                        [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|at| place.transform_point2(at * size));
                    let is_exact =
                        object.rotation == 0.0 && object.size == size && object.position == object.position.round();
                    filtered.extend(
                        (!is_exact).then(|| around(corners.map(|at| object.position + turn.rotate(at)).into(), 2.0)),
                    );
                }
                Shape::Point => outlined.push(around(vec![object.position], 36.0)),
                _ => outlined.push(around(object.placed_outline(), 4.0)),
            }
            if from_template {
                host.set(&Vec::from_iter(object.about.id), "visible", Some(false.into()), Space::Local).unwrap();
                outlined.push(around(vec![object.position], 13.0));
            }
        }
    }
    [outlined, filtered]
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn every_tiled_map_is_drawn_as_tiled_draws_it() {
    let (corpus, sandbox) = (maquette_tests::corpus(), Sandbox::default());
    let expected: serde_json::Value =
        serde_json::from_slice(&std::fs::read(corpus.join("expected.json")).unwrap()).unwrap();
    let (host, mut verdicts) = (sandbox.host(), Vec::new());
    for (file, facts) in expected["files"].as_object().unwrap() {
        let Some(reference) = facts["reference_png"].as_str() else { continue };
        host.open(&corpus.join(file)).unwrap();
        let boxes = as_the_rasteriser_has_it(&host);
        let corner = host.flat_frame().map(|frame| frame.min.with_y(frame.max.y)).unwrap();
        let corner = host.document().world().grid_of(host.document().world().all(schema::MAP)[0]).to_pixels(corner);
        host.export(&sandbox.path("map.mqb")).unwrap();
        let theirs = image::open(corpus.join(reference)).unwrap().into_rgba8();
        let ours = render(&sandbox, "map.mqb", theirs.dimensions().into(), 0.0);
        let (mut wrong, mut blurred, row_bytes) = (0, 0, theirs.width() as usize * 4);
        let rows = ours.chunks(row_bytes).zip(theirs.chunks(row_bytes)).zip(0_u32..).filter(|((a, b), _)| a != b);
        for ((a, b), y) in rows {
            for ((a, b), x) in a.chunks(4).zip(b.chunks(4)).zip(0_u32..).filter(|((a, b), _)| a != b) {
                let shown = |pixel: &[u8], channel: usize| {
                    i32::from(pixel[channel]) * i32::from(if channel < 3 { pixel[3] } else { 255 }) / 255
                };
                let at = corner + DVec2::new(f64::from(x), f64::from(y));
                let is_in = |boxes: &[[DVec2; 2]]| {
                    boxes.iter().any(|[least, most]| at.cmpge(*least).all() && at.cmple(*most).all())
                };
                if (0..4).any(|channel| (shown(a, channel) - shown(b, channel)).abs() > 3) && !is_in(&boxes[0]) {
                    // A filtered pixel is a mix of those around it.
                    let is_mix = |channel: usize| {
                        let near = (0..9).filter_map(|step| {
                            ours.get_pixel_checked(
                                (x + step % 3_u32).checked_sub(1)?,
                                (y + step / 3_u32).checked_sub(1)?,
                            )
                        });
                        let gaps: Vec<i32> = near.map(|pixel| shown(&pixel.0, channel) - shown(b, channel)).collect();
                        gaps.iter().any(|gap| *gap <= 3) && gaps.iter().any(|gap| *gap >= -3)
                    };
                    if !is_in(&boxes[1]) {
                        wrong += 1;
                    } else if !(0..4).all(is_mix) {
                        blurred += 1;
                    }
                }
            }
        }
        verdicts.push((file.split('/').nth(1), wrong, blurred * 1000 / (theirs.len() / 4)));
    }
    // Where filtered sprites overlap, under two pixels in a thousand may be no such mix.
    assert!(
        verdicts.len() >= 16 && verdicts.iter().all(|(_, wrong, blurred)| *wrong == 0 && *blurred < 2),
        "{verdicts:?}"
    );
}
