//! A textured type. It has the ability `map_texture`, so the UV mapper works on it without knowing what it is.

use maquette_sdk::model::asset;
use maquette_sdk::model::visual::{Mapping, ModelVisual};
use maquette_sdk::prelude::*;

const SIZE: DVec3 = DVec3::new(4.0, 3.0, 0.4);

pub fn register(plugin: &mut Plugin) {
    let [offset, rotation, scale] = Mapping { scale: SIZE.truncate() / 2.0, ..Mapping::IDENTITY }.properties();
    plugin
        .object_type("dungeon.wall")
        .icon("wall")
        .colour(Colour::hex(0xb8b0a0))
        .placeable()
        .property(Property::asset("texture", asset::IMAGE, "textures/stone.png"))
        .property(offset)
        .property(rotation)
        .property(scale)
        .ability(abilities::MAP_TEXTURE)
        .visuals(|wall, draw| {
            draw.model(&ModelVisual {
                object_from_model: DAffine3::from_scale(SIZE) * DAffine3::from_translation(DVec3::Y / 2.0),
                texture: wall.text("texture"),
                image_from_uv: Mapping::read(|name| wall.value(name)).image_from_uv(),
                ..ModelVisual::new("builtin:cube")
            });
        });
}
