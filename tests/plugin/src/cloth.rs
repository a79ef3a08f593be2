//! Types that draw scenery, flat pictures, blended ground and overlays.

use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::glam::DAffine2;
use maquette_sdk::model::visual::{Flat, Layer, ModelVisual, Overlay, Pixels};
use maquette_sdk::prelude::*;
use maquette_sdk::{Bounds, Scenery, Touch, fingerprint};

pub fn register(plugin: &mut Plugin) {
    for (id, answers) in [("test.quilt", true), ("test.mute_quilt", false)] {
        let quilt = plugin.object_type(id).hidden().placeable().scenery(patches);
        quilt.property(Property::text("patches", "aaaa").help("A letter for each square metre along X"));
        if answers {
            quilt.bounds(|quilt| Some(Bounds { min: DVec3::ZERO, max: DVec3::new(length(quilt), 1.0, 0.0) }));
            quilt.cast(|quilt, origin, direction| {
                let point = origin - direction * origin.z / direction.z;
                ((0.0..length(quilt)).contains(&point.x) && (0.0..1.0).contains(&point.y))
                    .then_some(Touch { point, normal: DVec3::Z })
            });
        }
    }
    (plugin.object_type("test.card").hidden().placeable().visuals(card))
        .property(Property::colour("tint", Colour::WHITE))
        .property(Property::text("image", ""))
        .property(Property::object("layer"))
        .property(Property::number("order", 0.0))
        .property(Property::number("cells", 1.0).help("It shows the second of so many cells across and down"))
        .property(Property::number("blink", 0.0).help("Seconds that it shows for, and then hides for"));
    plugin.object_type("test.meadow").hidden().placeable().property(Property::bool("by_image", false)).visuals(meadow);
    plugin.object_type("test.fog").hidden().placeable().property(Property::int("alpha", 128)).visuals(|fog, draw| {
        let alpha = fog.get::<i64>("alpha").unwrap_or_default() as u8;
        let image = fog.editor().make_image(9, alpha.into(), || row(&[[0, 0, 0, alpha], [0; 4]]));
        draw.overlay(&Overlay { smooth: false, ..Overlay::new(image, DVec2::NEG_ONE, DVec2::ONE) });
    });
}

fn length(quilt: Object<'_>) -> f64 {
    quilt.text("patches").len() as f64
}

fn row(pixels: &[[u8; 4]]) -> Pixels {
    Pixels { width: pixels.len() as u32, height: 1, rgba: pixels.concat() }
}

fn square() -> Mesh {
    Mesh {
        positions: vec![[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]],
        uvs: vec![[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]],
        indices: vec![0, 1, 2, 0, 2, 3],
        ..Mesh::default()
    }
}

/// Lists the patches in sight, and logs each that it has to make.
fn patches(quilt: Object<'_>, scenery: Scenery<'_>) {
    for (number, letter) in (0_u32..).zip(quilt.text("patches").chars()) {
        let corner = DVec3::X * f64::from(number);
        if scenery.sight().is_none_or(|sight| sight.sees(corner, corner + DVec3::new(1.0, 1.0, 0.0))) {
            scenery.piece_at(number.into(), fingerprint(letter), DAffine3::from_translation(corner), |draw| {
                quilt.editor().log(Level::Info, format!("{number}{letter}"));
                let tint = Colour::hex(if letter == 'a' { 0xff_0000 } else { 0x00_ff00 });
                draw.triangles(&square(), &ModelVisual { tint, ..ModelVisual::new("") });
            });
        }
    }
}

fn card(card: Object<'_>, draw: Draw<'_>) {
    let number = |name| card.get::<f64>(name).unwrap_or_default();
    if number("blink") > 0.0 {
        let turn = (draw.time() / number("blink")).floor();
        draw.changes_at((turn + 1.0) * number("blink"));
        if turn % 2.0 == 1.0 {
            return;
        }
    }
    let (texture, cell) = (card.text("image"), DVec2::splat(number("cells").recip()));
    if !texture.is_empty() {
        card.editor().log(Level::Info, format!("{:?}", card.editor().image_size(&texture)));
    }
    let look = ModelVisual {
        tint: card.get("tint").unwrap_or(Colour::WHITE),
        flat: Some(Flat { layer: card.get("layer"), order: number("order"), ..Flat::default() }),
        texture,
        image_from_uv: DAffine2::from_scale_angle_translation(cell, 0.0, cell),
        ..ModelVisual::new("")
    };
    draw.triangles(&square(), &look);
}

/// Five squares along X, each wholly of one layer: red, green, blue, yellow and cyan.
fn meadow(meadow: Object<'_>, draw: Draw<'_>) {
    let (editor, by_image) = (meadow.editor(), meadow.get("by_image") == Some(true));
    let colours = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255], [0, 255, 255, 255]];
    let layer = |(key, colour)| Layer::new(editor.make_image(key, 0, || row(&[colour])));
    let layers: Vec<Layer> = (0..).zip(colours).map(layer).collect();
    for number in 0..5_u8 {
        let shares = [1, 2, 3, 4].map(|layer| u8::from(layer == number));
        let mut look = ModelVisual { layers: layers.clone(), ..ModelVisual::new("") };
        look.object_from_model = DAffine3::from_translation(DVec3::X * f64::from(number));
        let mut mesh = square();
        match by_image {
            true => look.weights = editor.make_image(10 + u64::from(number), 0, || row(&[shares.map(|one| one * 255)])),
            false => mesh.colours = vec![shares.map(f32::from); 4],
        }
        draw.triangles(&mesh, &look);
    }
}
