//! From a whole map in memory to records.

use std::collections::HashMap;

use maquette_model::glam::{DQuat, DVec2};
use maquette_model::{Id, Order, Record, Value, names};

use crate::*;

/// Makes records, each after its parent. The error is whatever `put` said.
pub struct Recorder<'a> {
    ids: &'a mut dyn FnMut() -> Id,
    put: &'a mut dyn FnMut(Record) -> Result<(), String>,
    /// How many children each record has been given.
    counts: HashMap<Option<Id>, usize>,
    recorded_tilesets: Vec<Id>,
    /// The tilesets of the map that is being recorded.
    slots: HashMap<Slot, Id>,
}

fn values_of(stored: &impl Stored) -> Values {
    let mut values = Values::new();
    stored.write(&mut values);
    values
}

fn place(values: &mut Values, grid: &Grid, pixels: DVec2) {
    values.extend((pixels != DVec2::ZERO).then(|| (names::POSITION.into(), grid.to_metres(pixels).into())));
}

impl<'a> Recorder<'a> {
    /// `ids` gives an id to each thing whose [`About`] has none.
    pub fn new(ids: &'a mut dyn FnMut() -> Id, put: &'a mut dyn FnMut(Record) -> Result<(), String>) -> Self {
        Self { ids, put, counts: HashMap::new(), recorded_tilesets: Vec::new(), slots: HashMap::new() }
    }

    /// Records one thing of any type, as the next child of `parent`.
    pub fn record(
        &mut self,
        type_id: &str,
        about: &About,
        mut values: Values,
        parent: Option<Id>,
    ) -> Result<Id, String> {
        let id = about.id.unwrap_or_else(&mut *self.ids);
        about.write(&mut values);
        values.extend(about.properties.iter().map(|(name, value)| (schema::stored_name(type_id, name), value.clone())));
        let properties = values.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        let count = self.counts.entry(parent).or_default();
        let order = Order::nth(std::mem::replace(count, *count + 1));
        (self.put)(Record { parent, order, properties, ..Record::new(id, type_id) }).map(|()| id)
    }

    /// Records a map. Its tilesets become its first children, except those that have been recorded already.
    pub fn map(&mut self, map: &Map, parent: Option<Id>) -> Result<Id, String> {
        let mut values = values_of(map);
        map.grid.write(&mut values);
        place(&mut values, &map.grid, map.offset);
        let ids: Vec<Id> = map.tilesets.iter().map(|tileset| tileset.about.id.unwrap_or_else(&mut *self.ids)).collect();
        self.slots = map.tilesets.iter().map(|tileset| tileset.slot).zip(ids.iter().copied()).collect();
        values.extend(self.slots.iter().map(|(slot, id)| (slot.property().into(), (*id).into())));
        let id = self.record(schema::MAP, &map.about, values, parent)?;
        for (tileset, own) in map.tilesets.iter().zip(ids) {
            self.tileset_as(own, tileset, Some(id))?;
        }
        map.layers.iter().try_for_each(|layer| self.layer(map, layer, Some(id)).map(drop))?;
        self.slots.clear();
        Ok(id)
    }

    /// Records a tileset, unless one with its id has been.
    pub fn tileset(&mut self, tileset: &Tileset, parent: Option<Id>) -> Result<Id, String> {
        let id = tileset.about.id.unwrap_or_else(&mut *self.ids);
        self.tileset_as(id, tileset, parent).map(|()| id)
    }

    fn tileset_as(&mut self, id: Id, tileset: &Tileset, parent: Option<Id>) -> Result<(), String> {
        if self.recorded_tilesets.contains(&id) {
            return Ok(());
        }
        self.recorded_tilesets.push(id);
        self.record(schema::TILESET, &About { id: Some(id), ..tileset.about.clone() }, values_of(tileset), parent)?;
        for set in &tileset.terrain_sets {
            self.record(schema::TERRAIN_SET, &set.about, values_of(set), Some(id))?;
        }
        for strand in &tileset.strands {
            self.record(schema::STRAND, &strand.about, values_of(&strand.pinned(tileset)), Some(id))?;
        }
        for (which, tile) in &tileset.tiles {
            let mut values = values_of(tile);
            values.extend((*which != TileId(0)).then(|| ("tile".into(), which.to_value())));
            self.record(schema::TILE, &tile.about, values, Some(id))?;
        }
        Ok(())
    }

    /// Records a layer of `map`, and what is in it.
    pub fn layer(&mut self, map: &Map, layer: &Layer, parent: Option<Id>) -> Result<Id, String> {
        let (type_id, mut values, cells) = match &layer.content {
            Content::Tiles(tiles) => (schema::TILE_LAYER, values_of(tiles), Some(&tiles.cells)),
            Content::Objects(objects) => (schema::OBJECT_LAYER, values_of(objects), None),
            Content::Image(image) => (schema::IMAGE_LAYER, values_of(image), None),
            Content::Group(_) => (schema::GROUP, Values::new(), None),
            Content::Obstructions(cells) => (schema::OBSTRUCTIONS, Values::new(), Some(cells)),
            Content::Zones(cells, _) => (schema::ZONES, Values::new(), Some(cells)),
        };
        layer.write(&mut values);
        if cells.is_none() {
            values.remove("cell_size");
        }
        place(&mut values, &map.grid, layer.offset);
        values.extend(layer.locked.then(|| (names::LOCKED.into(), true.into())));
        let cells = cells.filter(|cells| cells.chunks().next().is_some());
        values.extend(cells.map(|cells| (schema::CELLS.into(), cells.to_value())));
        let id = self.record(type_id, &layer.about, values, parent)?;
        match &layer.content {
            Content::Objects(inner) => {
                inner.objects.iter().try_for_each(|one| self.object(map, one, Some(id)).map(drop))
            }
            Content::Group(inner) => inner.iter().try_for_each(|one| self.layer(map, one, Some(id)).map(drop)),
            Content::Zones(_, zones) => zones
                .iter()
                .try_for_each(|zone| self.record(schema::ZONE, &zone.about, values_of(zone), Some(id)).map(drop)),
            _ => Ok(()),
        }?;
        Ok(id)
    }

    /// Records an object of `map`.
    pub fn object(&mut self, map: &Map, object: &Object, parent: Option<Id>) -> Result<Id, String> {
        let mut values = values_of(object);
        place(&mut values, &map.grid, map.grid.pixels_from_object().transform_point2(object.position));
        let turn = (object.rotation != 0.0).then(|| DQuat::from_rotation_z(-object.rotation.to_radians()));
        values.extend(turn.map(|turn| (names::ROTATION.into(), turn.into())));
        let type_id = match &object.shape {
            Shape::Text(lettering) => {
                lettering.write(&mut values);
                schema::TEXT
            }
            Shape::Tile(cell) => {
                let tileset = self.slots.get(&cell.slot()).copied().or_else(|| map.tileset(cell.slot())?.about.id);
                Sprite { order: object.order, ..Sprite::showing(tileset, *cell) }.write(&mut values);
                schema::SPRITE
            }
            shape => {
                shape.write(&mut values);
                if let Shape::Polygon(points) | Shape::Polyline(points) = shape {
                    let metres =
                        |point: &DVec2| map.grid.to_metres(map.grid.pixels_from_object().transform_point2(*point));
                    values.insert(schema::POINTS.into(), Value::list(points.iter().map(metres)));
                }
                schema::SHAPE
            }
        };
        self.record(type_id, &object.about, values, parent)
    }
}
