//! A running scene's records, read as tile maps.

use std::collections::BTreeMap;

use maquette_model::glam::{DAffine2, DAffine3, DMat2, DVec2, UVec2};
use maquette_model::{Id, Text, Value};
use maquette_pack::Run;
use maquette_tiles::{Field, Grid, Slot, Source, TileId, Tileset, Values, schema};

#[derive(Clone, Copy)]
pub struct Records<'a, 'b>(pub &'a Run<'b>);

impl Source for Records<'_, '_> {
    fn type_of(&self, id: Id) -> Option<Text> {
        self.0.type_of(id)
    }

    fn parent(&self, id: Id) -> Option<Id> {
        self.0.parent(id)
    }

    /// A pack cannot list the root.
    fn children(&self, parent: Option<Id>) -> Vec<Id> {
        parent.map(|parent| self.0.children(parent)).unwrap_or_default()
    }

    fn value(&self, id: Id, name: &str) -> Option<Value> {
        self.0.get(id, name)
    }

    /// Nor can it list properties. It asks for each by name.
    fn custom(&self, _: Id) -> Values {
        Values::new()
    }
}

impl Records<'_, '_> {
    pub fn field<T: Field>(self, id: Id, name: &str) -> Option<T> {
        T::from_value(&self.value(id, name)?)
    }

    pub fn text(self, id: Id, name: &str) -> Text {
        self.field(id, name).unwrap_or_default()
    }

    /// The tileset in a slot of the map that `layer` is in.
    pub fn linked(self, layer: Id, slot: Slot) -> Option<Id> {
        self.value(self.map_of(layer)?, &slot.property())?.to().filter(|&id| self.is(id, schema::TILESET))
    }

    /// Takes an object's own pixels to the world's XY plane.
    pub fn world_from_pixels(self, id: impl Into<Option<Id>>, grid: &Grid) -> DAffine2 {
        let DAffine3 { matrix3, translation } = self.0.world_from_local(id.into());
        let [across, down] = [DVec2::X, DVec2::Y].map(|pixel| (matrix3 * grid.to_metres(pixel)).truncate());
        DAffine2::from_mat2_translation(DMat2::from_cols(across, down), translation.truncate())
    }
}

/// A tileset whose tiles are read only as they are needed, since it may have thousands.
pub struct Sheet {
    pub id: Id,
    pub tileset: Tileset,
    /// The record of each tile that has one.
    pub records: BTreeMap<TileId, Id>,
}

impl Sheet {
    pub fn new(scene: Records<'_, '_>, id: Id) -> Self {
        let (mut tileset, mut records) = (scene.stored::<Tileset>(id), BTreeMap::new());
        for child in scene.children(Some(id)) {
            match scene.type_of(child).as_deref() {
                Some(schema::TILE) => {
                    _ = records.entry(scene.field(child, "tile").unwrap_or_default()).or_insert(child)
                }
                Some(schema::STRAND) => tileset.strands.push(scene.stored(child)),
                _ => {}
            }
        }
        Self { id, tileset, records }
    }

    /// Reads a tile into the tileset, and gives its record.
    pub fn read(&mut self, scene: Records<'_, '_>, tile: TileId) -> Option<Id> {
        let record = *self.records.get(&tile)?;
        self.tileset.tiles.entry(tile).or_insert_with(|| scene.stored(record));
        Some(record)
    }

    /// What a tile shows after some seconds. Both are read.
    pub fn shown(&mut self, scene: Records<'_, '_>, tile: TileId, seconds: f64) -> TileId {
        self.read(scene, tile);
        let shown = self.tileset.shown(tile, seconds);
        self.read(scene, shown);
        shown
    }

    /// The image that a tile is in, its top left there, and its size. A sheet may have grown since
    /// the scene noted its size, so it has every tile.
    pub fn picture(&self, tile: TileId) -> Option<(Text, UVec2, UVec2)> {
        let Tileset { image, tile_size, margin, spacing, .. } = &self.tileset;
        if self.tileset.is_sheet() {
            let pitch = tile_size.saturating_add(UVec2::splat(*spacing));
            return Some((
                image.0.clone(),
                tile.place().saturating_mul(pitch).saturating_add(UVec2::splat(*margin)),
                *tile_size,
            ));
        }
        self.tileset.picture(tile).map(|picture| (picture.image.into(), picture.corner, picture.size))
    }
}
