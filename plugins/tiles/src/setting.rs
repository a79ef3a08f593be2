//! What else changes when a property of a map, or of something in it, is set.

use maquette_sdk::model::merging;
use maquette_sdk::prelude::*;
use maquette_tiles::schema::*;
use maquette_tiles::{Asset, Field, Grid, Source, Strand};
use maquette_tiling::{Scene, tileset};

use crate::renumbering;

/// An image's size, unless it cannot be read.
pub fn measure(editor: Editor<'_>, image: &str) -> Option<DVec2> {
    let [width, height] = if image.is_empty() { None } else { editor.image_size(image) }?;
    Some(DVec2::new(width.into(), height.into()))
}

pub fn set(type_id: &str, object: Object<'_>, name: &str, value: &Value) -> Result<OnSet> {
    match (type_id, name) {
        (MAP | TILESET | ZONES, merging::MAKE_WAY) => renumbering::make_way(object, value).map(|()| OnSet::Handled),
        (TERRAIN_SET, "terrains") => renumbering::follow_terrains(object, value).map(|()| OnSet::Store),
        (MAP, _) => set_on_map(object, name, value),
        (IMAGE_LAYER | TILESET | TILE, _) => set_image(object, name, value),
        (STRAND, _) => set_on_strand(object, name, value),
        (SHAPE, _) => set_on_shape(object, name, value),
        _ => Ok(OnSet::Store),
    }
}

/// Keeps the image's size too, for games and for when the file is missing.
fn set_image(object: Object<'_>, name: &str, value: &Value) -> Result<OnSet> {
    let image = Asset::from_value(value).filter(|_| name == "image");
    let is_there = |image: &Asset| object.editor().asset_path(&image.0).is_some_and(|path| path.exists());
    if let Some(size) = image.filter(is_there).and_then(|image| measure(object.editor(), &image.0)) {
        object.store("image_size", Some(size.into()))?;
    }
    Ok(OnSet::Store)
}

/// What is in a map keeps its place on the cells when they change size in the scene.
fn set_on_map(map: Object<'_>, name: &str, value: &Value) -> Result<OnSet> {
    let Some(new) = value.to::<f64>().filter(|new| name == names::PIXELS_PER_METRE && *new > 0.0) else {
        return Ok(OnSet::Store);
    };
    let (editor, scene) = (map.editor(), Scene(map.editor()));
    let factor = scene.stored::<Grid>(map.id()).pixels_per_metre / new;
    let scaled = |point: DVec3| Value::from(Pose { position: point * factor, ..Pose::IDENTITY }.tidied().position);
    for inner in editor.descendants(Some(map.id())).into_iter().map(|id| editor.object(id)) {
        if inner.info().is_none_or(|info| info.part) {
            continue;
        }
        if let Some(position) = inner.get::<DVec3>(names::POSITION).filter(|position| *position != DVec3::ZERO) {
            inner.set(names::POSITION, scaled(position))?;
        }
        if let Some(points) = inner.value(POINTS).filter(|_| scene.is(inner.id(), SHAPE)) {
            inner.store(POINTS, points.replace_leaves(&mut |point| point.to().map(scaled)))?;
        }
    }
    Ok(OnSet::Store)
}

fn set_on_strand(strand: Object<'_>, name: &str, value: &Value) -> Result<OnSet> {
    let scene = Scene(strand.editor());
    let Some(parent) = scene.parent(strand.id()).filter(|_| ["first", "last"].contains(&name)) else {
        return Ok(OnSet::Store);
    };
    let get = |wanted: &str| if wanted == name { Some(value.clone()) } else { strand.value(wanted) };
    let pinned = <Strand as maquette_tiles::Stored>::read(&get).pinned(&tileset(scene.0, parent));
    strand.store("wrap_after", (pinned.wrap_after > 0).then(|| pinned.wrap_after.to_value()))?;
    Ok(OnSet::Store)
}

fn set_on_shape(shape: Object<'_>, name: &str, value: &Value) -> Result<OnSet> {
    let points = |value: &Value| Vec::<DVec3>::from_value(value);
    if name == POINTS {
        let given = points(value).or_else(|| {
            let triples =
                Vec::<Vec<f64>>::from_value(&value.replace_leaves(&mut whole_as_number).unwrap_or(value.clone()))?;
            triples.iter().map(|triple| (triple.len() == 3).then(|| DVec3::from_slice(triple))).collect()
        });
        let given = given.ok_or_else(|| Error::new("`points` must be a list of points, each of three numbers"))?;
        shape.store(POINTS, Some(Value::list(given.into_iter().map(|point| point.with_z(0.0)))))?;
        return Ok(OnSet::Handled);
    }
    if name == CLOSED {
        shape.store("shape", Some(if value.to() == Some(true) { "polygon" } else { "polyline" }.into()))?;
        return Ok(OnSet::Handled);
    }
    let has_none = || shape.value(POINTS).as_ref().and_then(points).is_none_or(|points| points.is_empty());
    let size = shape.get::<DVec2>("size").filter(|size| size.min_element() > 0.0);
    if let Some(size) = size.filter(|_| name == "shape" && value.as_str().is_some_and(|new| new.starts_with("poly")))
        && has_none()
    {
        let grid = Scene(shape.editor()).grid_of(shape.id());
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| corner * size);
        let corners = corners.map(|corner| grid.to_metres(grid.pixels_from_object().transform_point2(corner)));
        shape.store(POINTS, Some(Value::list(corners)))?;
    }
    Ok(OnSet::Store)
}

fn whole_as_number(leaf: &Value) -> Option<Value> {
    leaf.to::<i64>().map(|whole| Value::from(whole as f64))
}
