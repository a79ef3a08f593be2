//! Image layers, and a map's own background and edge.

use maquette_sdk::Bounds;
use maquette_sdk::Scenery;
use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::glam::DAffine2;
use maquette_sdk::model::visual::{Lines, ModelVisual};
use maquette_sdk::prelude::*;
use maquette_tiles::{ImageLayer, Map, Orientation, Source};
use maquette_tiling::{Look, Scene};

use crate::batch::{Batch, CORNERS, Quad, keyed};

/// Copies of a repeating image, each way.
const MOST_COPIES: f64 = 512.0;
const EDGE: Colour = Colour::hex(0x8a93a0);

/// None for an infinite map that has anything in it, since its layers know its extent.
pub fn map_bounds(map: Object<'_>) -> Option<Bounds> {
    let (look, editor) = (Look::of(map), map.editor());
    let has_cells = |id: Id| !crate::cell_layer::all_chunks(editor.object(id), &look.grid).is_empty();
    let is_measured = look.grid.infinite && editor.children(Some(map.id())).into_iter().any(has_cells);
    (!is_measured).then(|| look.bounds(look.grid.bounds()))
}

pub fn background(map: Object<'_>, scenery: Scenery<'_>) {
    let (look, own) = (Look::of(map), Scene(map.editor()).stored::<Map>(map.id()));
    let (grid, colour) = (look.grid, own.background.filter(|colour| colour.0[3] > 0.0));
    let (least, most) = if grid.infinite {
        let seen = colour.and(scenery.sight()).and_then(|sight| look.in_sight(&sight, DVec3::ZERO));
        let Some((least, most)) = seen else { return };
        (least.max(DVec2::splat(-1e7)), most.min(DVec2::splat(1e7)))
    } else {
        grid.bounds()
    };
    let corners = match grid.orientation {
        Orientation::Isometric if !grid.infinite => {
            let size = grid.size.as_dvec2() * grid.cell_size().y;
            CORNERS.map(|corner| grid.pixels_from_object().transform_point2(corner * size))
        }
        _ => CORNERS.map(|corner| least + corner * (most - least)),
    }
    .map(|corner| grid.to_metres(corner));
    if let Some(tint) = colour {
        let positions = corners.map(|corner| corner.as_vec3().to_array()).to_vec();
        let mesh = Mesh { positions, indices: vec![0, 1, 2, 0, 2, 3], ..Mesh::default() };
        scenery.draw().triangles(&mesh, &ModelVisual { tint, outlined: false, ..look.visual() });
    }
    if !grid.infinite {
        let segments = (0..4).map(|side| [corners[side], corners[(side + 1) % 4]]).collect();
        scenery.draw().lines(&Lines::new(segments, EDGE));
    }
}

/// The layer, and its picture's size, unless it has none.
fn read(layer: Object<'_>) -> Option<(ImageLayer, DVec2)> {
    let own = Some(Scene(layer.editor()).stored::<ImageLayer>(layer.id())).filter(|own| !own.image.0.is_empty())?;
    let size = if own.image_size.min_element() > 0 { own.image_size.as_dvec2() } else { DVec2::splat(64.0) };
    Some((own, size))
}

/// As in Tiled, a backdrop does not make a map with edges any larger, but its offset does.
pub fn image_bounds(layer: Object<'_>) -> Option<Bounds> {
    let (look, (_, size)) = (Look::of(layer), read(layer)?);
    if look.map.is_some() && !look.grid.infinite {
        return Some(look.bounds(look.grid.bounds()));
    }
    Some(look.bounds((look.grid.picture_origin(), look.grid.picture_origin() + size)))
}

pub fn image_layer(layer: Object<'_>, scenery: Scenery<'_>) {
    let (look, editor) = (Look::of(layer), layer.editor());
    let Some((own, size)) = read(layer).filter(|_| look.visible) else { return };
    let (repeats, origin) = ([own.repeat_x, own.repeat_y], look.grid.picture_origin());
    let sight = (look.scrolls() || repeats.contains(&true)).then(|| scenery.sight()).flatten();
    let scroll = look.scroll(layer, sight.as_ref());
    let (least, most) = sight.and_then(|sight| look.in_sight(&sight, scroll)).unwrap_or_else(|| look.grid.bounds());
    let (mut first, mut count) = (DVec2::ZERO, DVec2::ONE);
    for axis in (0..2).filter(|axis| repeats[*axis]) {
        let [low, high] = [least, most].map(|end| (end[axis] - origin[axis]) / size[axis]);
        let middle = 0.0_f64.max(low).min(high);
        first[axis] = low.max(middle - MOST_COPIES).floor();
        count[axis] = high.min(middle + MOST_COPIES).ceil() - first[axis];
    }
    let key = format!("{own:?} {count} {:?} {:?}", look.tint, look.grid);
    let place = DAffine3::from_translation(scroll + look.grid.to_metres(origin + first * size));
    scenery.piece_at(0, maquette_sdk::fingerprint(key), place, |draw| {
        let quad = match editor.image_size(&own.image.0) {
            Some(_) => Quad::whole(keyed(&own.image.0, own.transparent), size * count, DAffine2::IDENTITY),
            None => Quad::placeholder(editor, size * count, DAffine2::IDENTITY),
        };
        let mut batch = Batch::new(look.grid, false);
        batch.quad(&Quad { uvs: CORNERS.map(|corner| corner * count), ..quad }, DVec2::ZERO, 0.0);
        batch.draw(draw, &ModelVisual { outlined: false, ..look.visual() });
    });
}
