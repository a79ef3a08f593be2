//! Reading maps from wherever records are: a world, the editor or a running game.

use maquette_model::{Id, Text, Value, World};

use crate::{About, Cells, Grid, Layer, Map, Object, Slot, Stored, TileLayer, Tileset, Values, read, schema};

/// Records that can be read. Implement the first five.
pub trait Source: Sized {
    /// A record's type, if it exists.
    fn type_of(&self, id: Id) -> Option<Text>;
    /// Its parent.
    fn parent(&self, id: Id) -> Option<Id>;
    /// The children of a record or of the root, in order.
    fn children(&self, parent: Option<Id>) -> Vec<Id>;
    /// One of its values. A default may be left out.
    fn value(&self, id: Id, name: &str) -> Option<Value>;
    /// Its values that its type does not declare. Others may be among them.
    fn custom(&self, id: Id) -> Values;

    /// Every record of a type, in tree order.
    fn all(&self, type_id: &str) -> Vec<Id> {
        let (mut found, mut waiting) = (Vec::new(), self.children(None));
        waiting.reverse();
        while let Some(id) = waiting.pop() {
            found.extend(self.is(id, type_id).then_some(id));
            waiting.extend(self.children(Some(id)).into_iter().rev());
        }
        found
    }

    /// Whether a record is of a type.
    fn is(&self, id: Id, type_id: &str) -> bool {
        self.type_of(id).is_some_and(|own| own == type_id)
    }

    /// The map that a record is, or is in.
    fn map_of(&self, id: Id) -> Option<Id> {
        std::iter::successors(Some(id), |id| self.parent(*id)).find(|id| self.is(*id, schema::MAP))
    }

    /// Those fields of `T` that are properties of the record itself.
    fn stored<T: Stored>(&self, id: Id) -> T {
        T::read(&|name| {
            let measured = (name == "image_size").then(|| self.value(id, schema::MEASURED_SIZE)).flatten();
            measured.filter(|size| size.floats().0[0] > 0.0).or_else(|| self.value(id, name))
        })
    }

    /// The grid that a layer or anything else in a map is on, or the usual one outside a map.
    fn grid_of(&self, id: Id) -> Grid {
        let grid: Grid = self.map_of(id).map(|map| self.stored(map)).unwrap_or_default();
        match self.type_of(id).as_deref() {
            Some(schema::TILE_LAYER | schema::OBSTRUCTIONS | schema::ZONES) => {
                grid.for_layer(self.stored::<Layer>(id).cell_size, self.stored::<TileLayer>(id).size)
            }
            _ => grid,
        }
    }

    /// A record's name, class and custom properties.
    fn about(&self, id: Id) -> About {
        let type_id = self.type_of(id).unwrap_or_default();
        let own = |(name, value): (Text, Value)| Some((schema::designers_name(&type_id, &name)?.into(), value));
        let properties = self.custom(id).into_iter().filter_map(own).collect();
        About { id: Some(id), properties, ..About::read(&|name| self.value(id, name)) }
    }

    /// What a map's slots refer to, in order of slot. A tileset may since have been deleted.
    fn slots(&self, map: Id) -> Vec<(Slot, Id)> {
        let slot = |(name, value): (Text, Value)| Slot::of_property(&name).zip(value.to());
        let mut slots: Vec<(Slot, Id)> = self.custom(map).into_iter().filter_map(slot).collect();
        slots.sort_unstable();
        slots
    }

    /// A tileset with its tiles, strands and terrain sets, and no slot.
    fn tileset(&self, id: Id) -> Tileset {
        read::tileset(self, id)
    }

    /// All of a layer's cells.
    fn cells(&self, layer: Id) -> Cells {
        match self.value(layer, schema::CELLS) {
            Some(Value::Blob(blob)) => Cells::from_blob(&blob),
            _ => Cells::default(),
        }
    }

    /// A sprite, shape or text, placed in its parent. A sprite's cell has no slot: see [`Sprite`](crate::Sprite).
    fn object(&self, id: Id) -> Option<Object> {
        read::object(self, id, &self.grid_of(id), read::pose(self, id))
    }

    /// A whole map. It has the tilesets that it refers to, holds or has sprites from. An object of another type in
    /// an object layer gives the sprites, shapes and text inside it, or else a point whose class is its type.
    fn map(&self, id: Id) -> Map {
        read::map(self, id)
    }
}

impl Source for World {
    fn type_of(&self, id: Id) -> Option<Text> {
        self.record(id).map(|record| record.type_id.as_str().into())
    }

    fn parent(&self, id: Id) -> Option<Id> {
        self.record(id)?.parent
    }

    fn children(&self, parent: Option<Id>) -> Vec<Id> {
        World::children(self, parent).map(|record| record.id).collect()
    }

    fn value(&self, id: Id, name: &str) -> Option<Value> {
        World::value(self, self.record(id)?, name).cloned()
    }

    fn custom(&self, id: Id) -> Values {
        let stored = self.record(id).into_iter().flat_map(|record| record.properties.iter());
        stored.map(|(name, value)| (name.as_str().into(), value.clone())).collect()
    }
}
