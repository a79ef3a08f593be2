//! The four types of element, and how each is drawn.

use maquette_sdk::ObjectType;
use maquette_sdk::model::asset;
use maquette_sdk::play::HudItem;
use maquette_sdk::prelude::*;

use crate::binding;

const TEXT: &str = "hud.text";
const IMAGE: &str = "hud.image";
const BAR: &str = "hud.bar";
const BUTTON: &str = "hud.button";
/// Row by row.
const ANCHORS: [&str; 9] =
    ["top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right"];

pub fn register(plugin: &mut Plugin) {
    let text = element(plugin, TEXT, "HUD text", "text-t", [400.0, 32.0])
        .help("Words on the player's screen, which can show a variable or a property");
    bind(lettering(text, "Text", Colour::WHITE));
    element(plugin, IMAGE, "HUD image", "image", [96.0, 96.0])
        .help("A picture or a patch of colour on the player's screen")
        .property(Property::asset("image", asset::IMAGE, ""))
        .property(
            Property::colour("colour", Colour::WHITE).help("Tints the image, or fills its place if there is none"),
        );
    bind(element(plugin, BAR, "HUD bar", "battery-medium", [240.0, 18.0]))
        .help("A bar on the player's screen, which a variable or a property fills")
        .property(Property::number("full", 100.0).help("The value that fills it"))
        .property(Property::colour("colour", Colour::hex(0x7fd66b)))
        .property(Property::colour("background", Colour::hex(0x101216).with_alpha(0.6)));
    let button = element(plugin, BUTTON, "HUD button", "cursor-click", [180.0, 44.0])
        .help("A button on the player's screen, whose clicks logic hears");
    bind(lettering(button, "Button", Colour::WHITE)).property(Property::colour("background", Colour::hex(0x34548c)));
    plugin.check("hud.bindings", |editor| {
        let objects = editor.descendants(None).into_iter().map(|id| editor.object(id));
        objects.filter(|one| one.value("anchor").is_some() && is_element(*one)).try_for_each(binding::check)
    });
}

fn element<'a>(plugin: &'a mut Plugin, id: &str, label: &str, icon: &str, size: [f64; 2]) -> &'a mut ObjectType {
    plugin
        .object_type(id)
        .label(label)
        .icon(icon)
        .colour(Colour::hex(0xe0a0e8))
        .property(Property::bool("visible", true))
        .property(Property::choice("anchor", &ANCHORS).help("The corner or edge of the screen that it keeps to"))
        .property(Property::new("margin", DVec2::splat(20.0)).help("From there inwards, on a screen that is 720 high"))
        .property(Property::new("extent", DVec2::from(size)).at_least(0.0).help("Its width and height"))
}

fn lettering<'a>(element: &'a mut ObjectType, text: &str, colour: Colour) -> &'a mut ObjectType {
    element
        .property(Property::text("text", text).help("{} stands for the source's value"))
        .property(Property::number("text_height", 24.0).range(4.0..=400.0))
        .property(Property::colour("colour", colour))
        .property(Property::int("decimals", 0).range(0.0..=9.0))
}

fn bind(element: &mut ObjectType) -> &mut ObjectType {
    binding::properties().into_iter().fold(element, ObjectType::property)
}

pub fn is_element(object: Object<'_>) -> bool {
    object.info().is_some_and(|info| [TEXT, IMAGE, BAR, BUTTON].contains(&info.type_id.as_str()))
}

pub fn show(element: Object<'_>) -> Result {
    let (editor, Some(info)) = (element.editor(), element.info()) else { return Ok(()) };
    let place = ANCHORS.iter().position(|name| *name == element.text("anchor")).unwrap_or(0);
    let anchor = DVec2::new((place % 3) as f64, (place / 3) as f64) / 2.0;
    let inwards = anchor.map(|share| if share == 1.0 { -1.0 } else { 1.0 });
    let (offset, extent) =
        (element.get("margin").unwrap_or(DVec2::ZERO) * inwards, element.get("extent").unwrap_or_default());
    let colour = |name| element.get(name).unwrap_or(Colour([0.0; 4]));
    let item = HudItem { anchor, offset, extent, fill: colour("background"), ..HudItem::default() };
    let lettered = |item| HudItem {
        text: binding::text(element),
        text_colour: colour("colour"),
        text_height: element.get("text_height").unwrap_or_default(),
        ..item
    };
    editor.show_in_hud(&match info.type_id.as_str() {
        TEXT => HudItem { text_anchor: anchor, ..lettered(item) },
        BUTTON => HudItem { button: Some(element.id()), ..lettered(item) },
        IMAGE => HudItem { image: element.text("image"), fill: colour("colour"), ..item },
        _ => {
            editor.show_in_hud(&item)?;
            let share = binding::number(element).unwrap_or_default() / element.get("full").unwrap_or(1.0);
            let missing = extent.x * (1.0 - if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) });
            let (offset, extent) = (offset - DVec2::X * missing * anchor.x, extent - DVec2::X * missing);
            HudItem { offset, extent, fill: colour("colour"), ..item }
        }
    })
}
