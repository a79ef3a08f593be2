//! One level, as a map.

use maquette_sdk::model::glam::{IVec2, UVec2, Vec2};
use maquette_sdk::prelude::*;
use maquette_tiles::{
    About, Asset, CHUNK, Cell, Cells, Content, DrawOrder, Grid, Layer, Map, Object, ObjectLayer, Shape, Slot, TileId,
    Zone,
};

use super::stack::Stack;
use super::{Reading, file};
use crate::beside;
use crate::import::{self, about, within};

/// Far enough for any level, and near enough that sums of places fit an `i32`.
const FAR: i32 = 1 << 28;

fn object_layer(name: &str, objects: Vec<Object>) -> Layer {
    Layer::new(name, Content::Objects(ObjectLayer { objects, draw_order: DrawOrder::Listed, colour: None }))
}

impl Reading<'_> {
    pub(super) fn level(&mut self, level: &file::Level) -> Result<Map> {
        let given = level.layer_instances.as_deref().unwrap_or_default();
        let sides = given.iter().filter(|layer| layer.kind != "Entities").map(|layer| layer.grid.get().into());
        let side = sides.min().or(given.first().map(|layer| layer.grid.get().into())).unwrap_or(16);
        let size =
            UVec2::new(level.px_wid, level.px_hei).min(UVec2::splat(FAR as u32)).map(|pixels| pixels.div_ceil(side));
        let grid = Grid { size, tile_size: UVec2::splat(side), ..Grid::default() };
        let mut layers = Vec::from_iter(self.backdrop(level));
        for layer in given.iter().rev() {
            layers.push(self.layer(layer, grid).map_err(within(format!("layer {:?}", layer.name)))?);
        }
        let depth = (level.world_depth != 0).then(|| ("world_depth", Value::Int(level.world_depth.into())));
        let iid = level.iid.as_deref().map(|iid| ("iid", iid.into()));
        let mut about = about(&level.identifier, "", iid.into_iter().chain(depth));
        about.properties.extend(self.fields(&level.field_instances));
        Ok(Map { about, grid, layers, background: level.colour.as_deref().and_then(import::colour), ..Map::default() })
    }

    fn backdrop(&mut self, level: &file::Level) -> Option<Layer> {
        let (path, place) = level.bg_rel_path.as_ref().zip(level.backdrop.as_ref())?;
        let (path, crop) =
            (beside::spelled(self.import.folder, path), place.crop_rect.map(|pixels| pixels.round() as u32));
        let image_size = beside::image_size(self.import.folder, &path).unwrap_or_default();
        let sprite = Object {
            about: about(maquette_sdk::model::asset::stem(&path), "", []),
            position: Vec2::from(place.top_left_px).as_dvec2(),
            size: DVec2::new(crop[2].into(), crop[3].into()) * Vec2::from(place.scale).abs().as_dvec2(),
            shape: Shape::Tile(self.tilesets.part(Asset(path.as_str().into()), image_size.into(), crop)),
            ..Object::default()
        };
        Some(object_layer("Background", vec![sprite]))
    }

    /// A group, if it takes more than one layer here.
    fn layer(&mut self, layer: &file::Layer, grid: Grid) -> Result<Layer> {
        let definition = self.layers.iter().find(|one| one.uid == layer.layer_def_uid);
        let parallax =
            definition.map_or(DVec2::ONE, |one| 1.0 - DVec2::new(one.parallax_factor_x, one.parallax_factor_y));
        let (tile_size, size) = (UVec2::splat(layer.grid.get().into()), UVec2::new(layer.columns, layer.rows));
        let cell_size = if tile_size == grid.tile_size || layer.kind == "Entities" { UVec2::ZERO } else { tile_size };
        let mut parts =
            self.tiles(layer, Grid { tile_size, size: size.min(UVec2::splat(FAR as u32) / tile_size), ..grid })?;
        match layer.kind.as_str() {
            "Entities" => {
                let objects = layer.entity_instances.iter().map(|entity| self.entity(entity, layer)).collect();
                parts.push(object_layer(&layer.name, objects));
            }
            "IntGrid" => {
                let name = if parts.is_empty() { layer.name.clone() } else { format!("{} values", layer.name) };
                // As in LDtk, the values show only where no tiles stand for them.
                parts.push(Layer { visible: parts.is_empty(), ..Layer::new(&name, self.values(layer)?) });
            }
            _ => {}
        }
        parts.extend(parts.is_empty().then(|| Layer::new(&layer.name, Content::default())));
        parts.iter_mut().for_each(|part| part.cell_size = cell_size);
        let mut whole = match parts.len() {
            1 => parts.remove(0),
            _ => Layer::new(&layer.name, Content::Group(parts)),
        };
        whole.offset += DVec2::new(layer.offset_x.into(), layer.offset_y.into());
        whole.opacity *= layer.opacity.clamp(0.0, 1.0);
        Ok(Layer { parallax, visible: layer.visible.unwrap_or(true), ..whole })
    }

    fn tiles(&mut self, layer: &file::Layer, grid: Grid) -> Result<Vec<Layer>> {
        let definition = self.layers.iter().find(|one| one.uid == layer.layer_def_uid);
        let uid = layer.tileset.or(definition.and_then(|one| one.tileset_def_uid.or(one.auto_tileset_def_uid)));
        let tileset = uid.and_then(|uid| self.tilesets.get(uid));
        let side = tileset.map_or(layer.grid.get().into(), |tileset| tileset.tile_size.x as i32);
        let pivot = definition.map(|one| DVec2::new(one.tile_pivot_x, one.tile_pivot_y)).unwrap_or_default();
        let shift = (pivot.clamp(DVec2::ZERO, DVec2::ONE) * f64::from(i32::from(layer.grid.get()) - side)).as_ivec2();
        let mut stack = Stack::new(grid);
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let cell = match tileset {
                Some(tileset) => {
                    let pitch = tileset.tile_size + tileset.spacing;
                    let place = UVec2::from(tile.src).saturating_sub(UVec2::splat(tileset.margin)) / pitch;
                    Cell::new(tileset.slot, TileId::at(place.x, place.y).unwrap_or(TileId::LAST))
                }
                None => Cell::new(Slot::LAST, TileId(0)),
            };
            let flags = u32::from(tile.f & 1) * Cell::FLIP_X + u32::from(tile.f >> 1 & 1) * Cell::FLIP_Y;
            let corner = IVec2::from(tile.px).clamp(IVec2::splat(-FAR), IVec2::splat(FAR)) + shift;
            if stack.add(corner, side, cell.with_flags(flags), tile.a.clamp(0.0, 1.0)) {
                self.import.allow(UVec2::splat(CHUNK as u32))?;
            }
        }
        Ok(stack.into_layers(&layer.name))
    }

    fn values(&mut self, layer: &file::Layer) -> Result<Content> {
        let size = UVec2::new(layer.columns, layer.rows);
        let count = self.import.allow(size)?;
        let mut counted = Vec::new();
        if layer.int_grid_csv.is_none() {
            counted.resize(count, 0);
            for old in layer.int_grid.iter().flatten() {
                let outside = || Error::new(format!("its cell {} is outside it", old.coord_id));
                *counted.get_mut(old.coord_id as usize).ok_or_else(outside)? = u32::from(old.v) + 1;
            }
        }
        let values = layer.int_grid_csv.as_ref().unwrap_or(&counted);
        if values.len() != count {
            let how = if values.len() < count { "cut short" } else { "too long" };
            return Err(Error::new(format!(
                "its data is {how}: it has {} cells, and its size is {count}",
                values.len()
            )));
        }
        if let Some(large) = values.iter().find(|&&value| value > TileId::LAST.0) {
            return Err(Error::new(format!("it holds {large}, and the limit is {}", TileId::LAST.0)));
        }
        let (mut cells, mut values) = (Cells::default(), values.iter());
        import::fill(&mut cells, IVec2::ZERO, size, |row| {
            row.iter_mut().zip(&mut values).for_each(|(cell, &value)| *cell = Cell::number(value));
            Ok(())
        })?;
        let legend =
            self.layers.iter().filter(|one| one.uid == layer.layer_def_uid).flat_map(|one| &one.int_grid_values);
        let zone = |(place, value): (u32, &file::IntValue)| {
            let number = value.value.unwrap_or(place);
            let name = value.identifier.clone().unwrap_or_else(|| number.to_string());
            Zone { number, colour: value.color.as_deref().and_then(import::colour), about: about(&name, "", []) }
        };
        Ok(Content::Zones(cells, (1..).zip(legend).map(zone).collect()))
    }

    fn entity(&mut self, entity: &file::Entity, layer: &file::Layer) -> Object {
        let size =
            UVec2::from([entity.width, entity.height].map(|side| side.unwrap_or(layer.grid.get().into()))).as_dvec2();
        let pivot = Vec2::from(entity.pivot).as_dvec2();
        let iid = entity.iid.as_deref().map(|iid| ("iid", iid.into()));
        let tags = (!entity.tags.is_empty()).then(|| ("tags", Value::list(entity.tags.iter().map(String::as_str))));
        let pivoted = (pivot != DVec2::ZERO).then(|| ("pivot", pivot.into()));
        let id = entity.iid.as_ref().filter(|&iid| self.placed.insert(iid.clone())).map(|iid| self.entity_id(iid));
        let mut about = About { id, ..about(&entity.name, &entity.name, iid.into_iter().chain(tags).chain(pivoted)) };
        about.properties.extend(self.fields(&entity.field_instances));
        let sprite = entity.tile.as_ref().and_then(|tile| {
            let tileset = self.tilesets.get(tile.tileset_uid)?;
            let (image, image_size) = (tileset.image.clone(), tileset.image_size);
            Some(self.tilesets.part(image, image_size, tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h])))
        });
        let position = IVec2::from(entity.px).as_dvec2() - pivot * size;
        Object { about, position, size, shape: sprite.map_or(Shape::Rectangle, Shape::Tile), ..Object::default() }
    }
}
