//! Declares each type of the schema, with what it draws and computes.

use maquette_sdk::ObjectType;
use maquette_sdk::model::merging;
use maquette_sdk::prelude::*;
use maquette_tiles::schema::*;

use crate::setting::{measure, set};
use crate::{cell_layer, checks, objects, pictures};

const MAP_COLOUR: Colour = Colour::hex(0x6cc5b0);
const TILESET_COLOUR: Colour = Colour::hex(0xe0a458);
const OBJECT_COLOUR: Colour = Colour::hex(0x8fb8ed);

/// Each type's label and icon.
pub fn face(type_id: &str) -> (&'static str, &'static str) {
    match type_id {
        MAP => ("Tile map", "map-trifold"),
        TILE_LAYER => ("Tile layer", "grid-four"),
        OBJECT_LAYER => ("Object layer", "shapes"),
        IMAGE_LAYER => ("Image layer", "image"),
        GROUP => ("Layer group", "stack"),
        OBSTRUCTIONS => ("Obstruction layer", "wall"),
        ZONES => ("Zone layer", "selection-all"),
        ZONE => ("Zone", "selection"),
        TILESET => ("Tileset", "grid-nine"),
        TILE => ("Tile", "square"),
        STRAND => ("Tile strand", "film-strip"),
        TERRAIN_SET => ("Terrain set", "puzzle-piece"),
        SPRITE => ("Sprite", "ghost"),
        SHAPE => ("Shape", "polygon"),
        _ => ("Text", "text-t"),
    }
}

pub fn register(plugin: &mut Plugin) {
    for type_id in LAYERS.into_iter().chain(OTHERS) {
        let (kind, (label, icon)) = (plugin.object_type(type_id), face(type_id));
        // Each belongs inside something, so the Create menu has commands of ours for them.
        kind.label(label).icon(icon).hidden().colour(match type_id {
            TILESET | TILE | STRAND | TERRAIN_SET => TILESET_COLOUR,
            SPRITE | SHAPE | TEXT => OBJECT_COLOUR,
            _ => MAP_COLOUR,
        });
        for property in properties(type_id) {
            match property.name.as_str() {
                names::POSITION => kind.ability(abilities::MOVE),
                names::ROTATION => kind.ability(abilities::ROTATE),
                names::SCALE => kind.ability(abilities::SCALE),
                "image_size" => kind.property(Property::new(MEASURED_SIZE, DVec2::ZERO).computed().hidden()),
                CELLS if type_id != ZONES => kind.property(summary()),
                _ => kind,
            }
            .property(property);
        }
        if [MAP, TILESET, ZONES].contains(&type_id) {
            kind.property(merging::make_way());
        }
        kind.on_get(computed).on_set(move |object, name, value| set(type_id, object, name, value));
        add_behaviour(kind, type_id);
    }
}

fn summary() -> Property {
    Property::new(names::SUMMARY, Kind::Map.blank()).computed().hidden()
}

fn add_behaviour(kind: &mut ObjectType, type_id: &str) {
    match type_id {
        MAP => kind.scenery(pictures::background).bounds(pictures::map_bounds).cast(|_, _, _| None),
        TILE_LAYER | OBSTRUCTIONS | ZONES => {
            kind.scenery(cell_layer::list).bounds(cell_layer::bounds).cast(cell_layer::cast)
        }
        IMAGE_LAYER => kind.scenery(pictures::image_layer).bounds(pictures::image_bounds),
        SPRITE => kind.visuals(objects::sprite).scenery(objects::scrolling(objects::draw_sprite)).property(summary()),
        TEXT => kind.visuals(objects::text).scenery(objects::scrolling(objects::draw_text)),
        SHAPE => kind
            .visuals(objects::shape)
            .property(Property::bool(CLOSED, false).computed().hidden())
            .ability(abilities::MOVE_POINTS)
            .ability(abilities::ADD_POINTS)
            .supports(|shape, ability| !ability.ends_with("_points") || shape.text("shape").starts_with("poly")),
        _ => kind,
    };
}

fn computed(object: Object<'_>, name: &str) -> Option<Value> {
    match name {
        MEASURED_SIZE => Some(measure(object.editor(), &object.text("image")).unwrap_or_default().into()),
        CLOSED => Some((object.text("shape") != "polyline").into()),
        names::SUMMARY => Some(checks::summary(object)),
        merging::MAKE_WAY => Some(Kind::Map.blank()),
        _ => None,
    }
}
