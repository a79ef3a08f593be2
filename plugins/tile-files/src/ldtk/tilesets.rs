//! A project's tilesets, and the parts of images that its entities and backgrounds show.

use std::collections::{BTreeMap, BTreeSet};

use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{About, Alignment, Asset, Cell, Content, Map, Shape, Slot, Tile, TileId, Tileset};

use super::file::TilesetDefinition;
use crate::import::{Import, about};
use crate::{beside, limits};

pub struct Tilesets {
    by_uid: BTreeMap<i64, Tileset>,
    /// A set of images, with a tile for each part that is shown.
    parts: Tileset,
    known_parts: BTreeMap<(Text, [u32; 4]), TileId>,
}

impl Tilesets {
    pub fn new(definitions: &[TilesetDefinition], import: &mut Import<'_>) -> Result<Self> {
        if definitions.len() >= limits::TILESETS {
            return Err(Error::new(format!("it has more than the limit of {} tilesets", limits::TILESETS - 1)));
        }
        let named =
            |name: &str, slot: u16| About { id: Some(import.id("tileset", slot.into())), ..about(name, "", []) };
        let mut by_uid = BTreeMap::new();
        for (slot, definition) in (1..).zip(definitions) {
            // LDtk's own icons have no file.
            let Some(path) = definition.rel_path.as_ref().filter(|path| !path.is_empty()) else { continue };
            let mut tileset = Tileset {
                about: named(&definition.identifier, slot),
                slot: Slot(slot),
                image: Asset(beside::spelled(import.folder, path).into()),
                image_size: UVec2::new(definition.px_wid, definition.px_hei),
                tile_size: UVec2::splat(definition.tile_grid_size.max(1).into()),
                margin: definition.padding.into(),
                spacing: definition.spacing.into(),
                ..Tileset::default()
            };
            annotate(&mut tileset, definition);
            by_uid.insert(definition.uid, tileset);
        }
        let slot = definitions.len() as u16 + 1;
        let parts = Tileset {
            about: named("Pictures", slot),
            slot: Slot(slot),
            alignment: Alignment::TopLeft,
            ..Tileset::default()
        };
        Ok(Self { by_uid, parts, known_parts: BTreeMap::new() })
    }

    pub fn get(&self, uid: i64) -> Option<&Tileset> {
        self.by_uid.get(&uid)
    }

    /// A tile that shows the box `[x, y, width, height]` of an image.
    pub fn part(&mut self, image: Asset, image_size: UVec2, crop: [u32; 4]) -> Cell {
        let next = TileId(self.parts.tiles.len() as u32).min(TileId::LAST);
        let tile = *self.known_parts.entry((image.0.clone(), crop)).or_insert(next);
        let (crop_corner, crop_size) = (UVec2::new(crop[0], crop[1]), UVec2::new(crop[2], crop[3]));
        self.parts.tiles.entry(tile).or_insert(Tile { image, image_size, crop_corner, crop_size, ..Tile::default() });
        Cell::new(self.parts.slot, tile)
    }

    /// Gives each map the tilesets that it uses, and returns them all.
    pub fn share_among(self, maps: &mut [Map]) -> Vec<Tileset> {
        let parts = Some(self.parts).filter(|parts| !parts.tiles.is_empty());
        let all: Vec<Tileset> = self.by_uid.into_values().chain(parts).collect();
        for map in maps {
            let mut used = BTreeSet::new();
            for layer in map.all_layers() {
                match &layer.content {
                    // A layer has one tileset.
                    Content::Tiles(tiles) => used.extend(tiles.cells.iter().next().map(|(_, cell)| cell.slot())),
                    Content::Objects(layer) => {
                        used.extend(layer.objects.iter().filter_map(|object| match object.shape {
                            Shape::Tile(cell) => Some(cell.slot()),
                            _ => None,
                        }))
                    }
                    _ => {}
                }
            }
            map.tilesets = all.iter().filter(|tileset| used.contains(&tileset.slot)).cloned().collect();
        }
        all
    }
}

/// Gives tiles their text and their tags.
fn annotate(tileset: &mut Tileset, definition: &TilesetDefinition) {
    // Unlike a sheet here, LDtk counts a column that the image's edge cuts.
    let pitch = tileset.tile_size.x + tileset.spacing;
    let columns = tileset.image_size.x.saturating_sub(2 * tileset.margin).div_ceil(pitch).max(1);
    let mut tags = BTreeMap::<u32, Vec<&str>>::new();
    for tag in &definition.enum_tags {
        tag.tile_ids.iter().for_each(|&number| tags.entry(number).or_default().push(&tag.enum_value_id));
    }
    let texts = definition.custom_data.iter().map(|one| (one.tile_id, "data", one.data.as_str().into()));
    for (number, name, value) in texts.chain(tags.into_iter().map(|(number, tags)| (number, "tags", Value::list(tags))))
    {
        if let Some(tile) = TileId::at(number % columns, number / columns) {
            tileset.tiles.entry(tile).or_default().about.properties.insert(name.into(), value);
        }
    }
}
