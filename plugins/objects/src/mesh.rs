//! A placed model, and the commands that add built-in shapes.

use maquette_sdk::model::asset;
use maquette_sdk::model::visual::{Mapping, ModelVisual};
use maquette_sdk::prelude::*;

use crate::shapes::SHAPES;

pub fn register(plugin: &mut Plugin) {
    let [offset, rotation, scale] = Mapping::IDENTITY.properties();
    plugin
        .object_type("core.mesh")
        .help("Shows a model or a built-in shape")
        .icon("cube")
        .colour(Colour::hex(0x8fb8de))
        .placeable()
        .property(
            Property::asset("mesh", asset::MODEL, "builtin:cube")
                .takes_drops()
                .help("A model file or a built-in shape. Drag one here from Resources"),
        )
        .property(
            Property::asset("material", asset::MATERIAL, "").help("A material to wear in place of the model's own"),
        )
        .property(Property::colour("colour", Colour::WHITE).help("Tints the model. White leaves it as it is"))
        .property(
            Property::colour("team", Colour::WHITE)
                .help("Tints only the materials that are marked for a team's colour"),
        )
        .property(Property::asset("texture", asset::IMAGE, "").help("An image to show in place of the model's own"))
        .property(offset)
        .property(rotation)
        .property(scale)
        .ability(abilities::MAP_TEXTURE)
        .on_drop(|mesh, asset, _| wear(mesh, asset))
        .visuals(|mesh, draw| {
            let mut model = ModelVisual::new(mesh.text("mesh"));
            model.tint = mesh.get("colour").unwrap_or(Colour::WHITE);
            model.texture = mesh.text("texture");
            model.material = mesh.text("material");
            // A bare built-in shape has nothing to map or to tint for a team, and a scene may hold a great many.
            if !model.texture.is_empty() || !model.material.is_empty() || asset::scheme(&model.asset).is_none() {
                model.image_from_uv = Mapping::read(|name| mesh.value(name)).image_from_uv();
                model.team = mesh.get("team").unwrap_or(Colour::WHITE);
            }
            if !model.asset.is_empty() {
                draw.model(&model);
            }
        });

    plugin
        .loader("core.shapes", |file| match SHAPES.iter().find(|shape| shape.asset == file.name()) {
            Some(shape) => Ok(shape.model()),
            None => Err(Error::new(format!("{} is not a built-in shape", file.name()))),
        })
        .builtins(&SHAPES.each_ref().map(|shape| shape.asset));

    for shape in &SHAPES {
        let properties = Value::map([(names::NAME, shape.label.into()), ("mesh", Value::asset(shape.asset))]);
        plugin
            .command(&format!("objects.add_{}", asset::stem(shape.asset)), shape.label, move |editor, _| {
                editor.run_command("create.core.mesh", &[("properties", properties.clone())])
            })
            .menu("Create/Shapes")
            .icon(shape.icon)
            .help(shape.help);
    }
}

/// Puts a dropped material or image on, and takes off whatever would hide or stain it.
fn wear(mesh: Object<'_>, dropped: &str) -> Result<bool> {
    let (material, texture) = match mesh.editor().asset_kind(dropped).as_deref() {
        Some(asset::MATERIAL) => (dropped.into(), Text::default()),
        Some(asset::IMAGE) => (mesh.text("material"), dropped.into()),
        _ => return Ok(false),
    };
    let look =
        [("material", Value::Asset(material)), ("texture", Value::Asset(texture)), ("colour", Colour::WHITE.into())];
    let mut changed = look.into_iter().filter(|(name, value)| mesh.value(name).as_ref() != Some(value));
    changed.try_for_each(|(name, value)| mesh.set(name, value)).map(|()| true)
}
