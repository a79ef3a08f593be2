//! What sprites, text and shapes look like.

use std::sync::Arc;

use maquette_sdk::Scenery;
use maquette_sdk::model::glam::{DAffine2, UVec2};
use maquette_sdk::model::visual::{Flat, Lines, ModelVisual};
use maquette_sdk::prelude::*;
use maquette_tiles::{
    Cell, DrawOrder, Field, Lettering, ObjectLayer, Shape, Slot, Source, Sprite, TileId, Tileset, schema,
};
use maquette_tiling::{Look, Scene, faded, tileset, times};

use crate::batch::{Batch, Quad, Shade};
use crate::lettering;

const SHAPE_COLOUR: Colour = Colour::hex(0xc8d2e0);
/// More metres than any two sprites are apart, so that `order` comes before Y.
const ORDER_STEP: f64 = 1e6;

/// Draws an object, moved in its own space.
type Drawing = fn(Object<'_>, &Look, Draw<'_>, DVec3);

pub fn sprite(sprite: Object<'_>, draw: Draw<'_>) {
    still(sprite, draw, draw_sprite);
}

pub fn text(text: Object<'_>, draw: Draw<'_>) {
    still(text, draw, draw_text);
}

fn still(object: Object<'_>, draw: Draw<'_>, drawing: Drawing) {
    let look = Look::of(object);
    if !look.scrolls() {
        drawing(object, &look, draw, DVec3::ZERO);
    }
}

/// The scenery of an object, which has some only while its layer has parallax.
pub fn scrolling(drawing: Drawing) -> impl Fn(Object<'_>, Scenery<'_>) {
    move |object, scenery| {
        let look = Look::of(object);
        if look.scrolls() {
            drawing(object, &look, scenery.draw(), look.scroll(object, scenery.sight().as_ref()));
        }
    }
}

/// How an object is coloured and ordered, and its size, unless it is not drawn.
fn visual(object: Object<'_>, look: &Look, order: i32, shift: DVec3) -> Option<(ModelVisual, DVec2)> {
    let scene = Scene(object.editor());
    let own = Some(scene.stored::<maquette_tiles::Object>(object.id())).filter(|own| own.visible && look.visible)?;
    let layer = look.layer.filter(|layer| scene.is(*layer, schema::OBJECT_LAYER));
    let by_y = layer.is_some_and(|layer| scene.stored::<ObjectLayer>(layer).draw_order == DrawOrder::ByY);
    let height = if by_y { object.pose(Space::World).position.y } else { 0.0 };
    // Outside a layer there is nothing to sort within but its parent.
    let layer = layer.or_else(|| scene.parent(object.id()).filter(|parent| Some(*parent) != look.map));
    let flat = Some(Flat { layer, order: f64::from(order) * ORDER_STEP - height, ..Flat::default() });
    let (tint, object_from_model) = (faded(look.tint, own.opacity), DAffine3::from_translation(shift));
    Some((ModelVisual { tint, flat, object_from_model, ..look.visual() }, own.size))
}

/// A sprite's tileset, or one whose only tile is its image.
pub fn source_of(editor: Editor<'_>, sprite: &Sprite) -> (Arc<Tileset>, TileId) {
    if let Some(id) = sprite.tileset {
        return (tileset(editor, id), sprite.tile);
    }
    let size = if sprite.image.0.is_empty() { None } else { editor.image_size(&sprite.image.0) };
    let whole =
        |size: UVec2| Tileset { image: sprite.image.clone(), tile_size: size, image_size: size, ..Tileset::default() };
    (Arc::new(size.map(UVec2::from).map(whole).unwrap_or_default()), TileId(0))
}

pub fn draw_sprite(object: Object<'_>, look: &Look, draw: Draw<'_>, shift: DVec3) {
    let (editor, sprite) = (object.editor(), Scene(object.editor()).stored::<Sprite>(object.id()));
    let Some((visual, size)) = visual(object, look, sprite.order, shift) else { return };
    let (tileset, tile) = source_of(editor, &sprite);
    let (shown, until) = if tileset.is_animated(tile) { tileset.shown_until(tile, draw.time()) } else { (tile, None) };
    until.inspect(|until| draw.changes_at(*until));
    let size = DVec2::select(size.cmpgt(DVec2::ZERO), size, tileset.size_of(tile));
    let cell = Cell::new(Slot(0), shown).with_flags(sprite.cell(Slot(0)).flags());
    let mut batch = Batch::new(look.grid, false);
    let place = tileset.sprite_from_tile(look.grid.orientation, cell, size);
    batch.quad(&Quad::tile(editor, &tileset, shown, place), DVec2::ZERO, 0.0);
    batch.draw(draw, &ModelVisual { tint: times(visual.tint, sprite.tint), ..visual });
}

pub fn draw_text(object: Object<'_>, look: &Look, draw: Draw<'_>, shift: DVec3) {
    let words: Lettering = Scene(object.editor()).stored(object.id());
    let Some((visual, size)) = visual(object, look, 0, shift) else { return };
    let Some(page) = lettering::Page::set(&words, size) else { return draw.sprite("text-t", SHAPE_COLOUR) };
    let key = maquette_sdk::fingerprint(format!("{words:?} {size}"));
    let texture = object.editor().make_image(key, 0, || page.pixels());
    let mut batch = Batch::new(look.grid, false);
    batch.quad(&Quad::whole(texture, page.size, DAffine2::IDENTITY), DVec2::ZERO, 0.0);
    let flat = visual.flat.map(|flat| Flat { smooth: true, ..flat });
    batch.draw(draw, &ModelVisual { tint: times(visual.tint, words.colour), flat, ..visual });
}

pub fn shape(object: Object<'_>, draw: Draw<'_>) {
    let (look, scene) = (Look::of(object), Scene(object.editor()));
    let (Some((visual, size)), Some(own)) = (visual(object, &look, 0, DVec3::ZERO), scene.object(object.id())) else {
        return;
    };
    let chosen = look.layer.and_then(|layer| scene.stored::<ObjectLayer>(layer).colour);
    let (grid, colour) = (look.grid, chosen.filter(|colour| colour.0[3] > 0.0).unwrap_or(SHAPE_COLOUR));
    // The editor applies the object's scale, so this starts from what is stored.
    let mut outline: Vec<DVec2> = match own.shape {
        Shape::Polygon(_) | Shape::Polyline(_) => {
            let points = object.value(schema::POINTS).and_then(|points| Vec::<DVec3>::from_value(&points));
            points.into_iter().flatten().map(|point| grid.to_pixels(point)).collect()
        }
        _ if size == DVec2::ZERO => Vec::new(),
        _ => {
            let outline = maquette_tiles::Object { size, ..own.clone() }.outline();
            outline.into_iter().map(|point| grid.pixels_from_object().transform_point2(point)).collect()
        }
    };
    if outline.len() < 2 {
        return draw.sprite("map-pin", colour);
    }
    let mut batch = Batch::new(grid, false);
    if let Shape::Polyline(_) = own.shape {
        batch.shade(&Shade::band(&outline, grid.cell_size().y / 4.0, faded(colour, 0.2)), DVec2::ZERO);
    } else {
        batch.shade(&Shade::area(outline.clone(), faded(colour, 0.2)), DVec2::ZERO);
        outline.push(outline[0]);
    }
    batch.draw(draw, &ModelVisual { tint: Colour::WHITE, ..visual });
    let segments = outline.windows(2).map(|ends| [grid.to_metres(ends[0]), grid.to_metres(ends[1])]).collect();
    draw.lines(&Lines::new(segments, colour));
}
