//! A region of space, such as a trigger, that only the editor shows.

use maquette_sdk::model::visual::ModelVisual;
use maquette_sdk::prelude::*;

use crate::kinds;
use crate::outline::{self, Segment};

const COLOUR: Colour = Colour::hex(0x5fd0b5);
/// How much of the colour's alpha the faces get. The outline gets all of it.
const FILL: f64 = 0.18;

pub fn register(plugin: &mut Plugin) {
    let kinds = kinds::register(plugin);
    plugin
        .object_type("core.volume")
        .help("Marks out a region, such as a trigger")
        .icon("bounding-box")
        .colour(COLOUR)
        .placeable()
        .ability(abilities::RESIZE)
        .property(
            Property::text("kind", "trigger")
                .classifies()
                .editor(kinds::EDITOR)
                .help("What it is for, which gives it its colour. Choose one, or type your own"),
        )
        .property(Property::choice("shape", &["box", "sphere", "cylinder"]).help("The shape of the region"))
        .property(Property::vec3("size", DVec3::ONE).at_least(0.0).unit("m").help("Its full width, height and depth"))
        .property(
            Property::colour("colour", Colour::WHITE).help("A colour of its own. White leaves it that of its kind"),
        )
        .visuals(move |volume, draw| {
            let own = volume.get("colour").filter(|&colour| colour != Colour::WHITE);
            let colour = own.unwrap_or_else(|| kinds.colour_of(&volume.text("kind")));
            let size = volume.get("size").unwrap_or(DVec3::ONE);
            let half = size / 2.0;
            let (asset, edges) = match volume.text("shape").as_str() {
                "sphere" => ("builtin:sphere", outline::globe(half)),
                "cylinder" => ("builtin:cylinder", cylinder(half)),
                _ => ("builtin:cube", outline::frustum(half, half.with_z(-half.z))),
            };
            draw.model(&ModelVisual {
                object_from_model: DAffine3::from_scale(size),
                tint: colour.with_alpha(colour.0[3] * FILL),
                guide: true,
                ..ModelVisual::new(asset)
            });
            outline::show(draw, edges, colour, false);
        });
}

fn cylinder(half: DVec3) -> Vec<Segment> {
    let [x, up, z] = DVec3::AXES.map(|axis| axis * half);
    let sides = [x, z, -x, -z].map(|side| [side - up, side + up]);
    [outline::ellipse(up, x, z), outline::ellipse(-up, x, z), sides.into()].concat()
}
