//! An object type with visuals: models, a light and a sprite. A torch leans out from a wall along its +Z.

use maquette_sdk::model::visual::{Light, LightKind, ModelVisual};
use maquette_sdk::prelude::*;

pub const TYPE: &str = "dungeon.torch";
pub const FLAME: Colour = Colour::hex(0xffb060);
const IRON: Colour = Colour::hex(0x45454c);
const WOOD: Colour = Colour::hex(0x7a5230);

pub fn register(plugin: &mut Plugin) {
    plugin
        .object_type(TYPE)
        .icon("flame")
        .colour(FLAME)
        .placeable()
        .property(Property::bool("lit", true).help("Whether it burns when the level starts"))
        .property(Property::colour("flame", FLAME))
        .property(Property::number("reach", 7.0).range(1.0..=20.0).unit("m").help("How far its light carries"))
        .visuals(|torch, draw| {
            let flame = flame(torch);
            draw_models(draw, flame);
            draw.sprite("flame", flame.unwrap_or(Colour::hex(0x909098)));
            if let Some(colour) = flame {
                let range = torch.get("reach").unwrap_or_default();
                draw.light(Light { colour, intensity: range / 4.0, range, ..Light::new(LightKind::Point) });
            }
        });
}

/// Its colour, if it is lit.
pub fn flame(torch: Object<'_>) -> Option<Colour> {
    torch.get("flame").filter(|_| torch.get("lit") == Some(true))
}

/// Metres from a torch's origin, which is where its light is, back to the wall.
pub const STAND_OFF: f64 = 0.35;

pub fn draw_models(draw: Draw<'_>, flame: Option<Colour>) {
    let piece = |asset, size: [f64; 3], lean: f64, [y, z]: [f64; 2], tint| {
        let (turn, place) = (DQuat::from_rotation_x(lean), DVec3::new(0.0, y, z));
        let object_from_model = DAffine3::from_scale_rotation_translation(size.into(), turn, place);
        draw.model(&ModelVisual { object_from_model, tint, ..ModelVisual::new(asset) });
    };
    piece("builtin:cube", [0.14, 0.26, 0.04], 0.0, [-0.6, 0.02 - STAND_OFF], IRON);
    piece("builtin:cylinder", [0.06, 0.58, 0.06], 0.55, [-0.42, -0.17], WOOD);
    piece("builtin:cone", [0.2, -0.2, 0.2], 0.2, [-0.17, -0.02], IRON);
    if let Some(colour) = flame {
        // Glowing balls that shrink and curl upwards.
        for (width, y, z) in [(0.17, -0.03, 0.0), (0.11, 0.05, 0.01), (0.05, 0.13, -0.005)] {
            piece("builtin:orb", [width, 0.12 + width / 2.0, width], 0.0, [y, z], colour);
        }
    }
}

/// Whether an object is one of ours. Only the plugin that owns a type should ask this.
pub fn is_torch(object: Object<'_>) -> bool {
    object.info().is_some_and(|info| info.type_id == TYPE)
}

/// Every torch in the scene.
pub fn all(editor: Editor<'_>) -> Vec<Id> {
    editor.descendants(None).into_iter().filter(|&id| is_torch(editor.object(id))).collect()
}
