//! Ids for what a file holds, which follow from what each thing is rather than where it comes in the file. So two
//! versions of a file can be compared and merged.

use std::collections::HashMap;

use maquette_sdk::prelude::*;
use maquette_tiles::{About, Content, Layer, Map, Tileset};

use crate::tiled::kept;

/// How often each description has been met.
#[derive(Default)]
pub struct Identities(HashMap<Vec<u8>, u64>);

impl Identities {
    /// Gives a thing an id unless it has one, and returns its id.
    fn give(&mut self, about: &mut About, within: Id, kind: &str, key: impl ToString) -> Id {
        *about.id.get_or_insert_with(|| {
            let source = [&within.to_bytes()[..], kind.as_bytes(), key.to_string().as_bytes()].concat();
            let count = self.0.entry(source.clone()).or_default();
            *count += 1;
            Id::derived(&source, *count)
        })
    }

    fn by_name(&mut self, about: &mut About, within: Id, kind: &str) -> Id {
        let name = about.name.clone();
        self.give(about, within, kind, name)
    }

    pub fn tileset(&mut self, tileset: &mut Tileset, within: Id) {
        let id = self.by_name(&mut tileset.about, within, "tileset ");
        tileset.tiles.iter_mut().for_each(|(which, tile)| _ = self.give(&mut tile.about, id, "tile ", which.0));
        tileset.strands.iter_mut().for_each(|strand| _ = self.give(&mut strand.about, id, "strand ", strand.first.0));
        tileset.terrain_sets.iter_mut().for_each(|set| _ = self.by_name(&mut set.about, id, "terrains "));
    }

    pub fn map(&mut self, map: &mut Map, file: Id) {
        let id = self.by_name(&mut map.about, file, "map ");
        map.tilesets.iter_mut().for_each(|tileset| self.tileset(tileset, id));
        self.layers(&mut map.layers, id);
    }

    fn layers(&mut self, layers: &mut [Layer], map: Id) {
        for Layer { about, content, .. } in layers {
            let id = match kept::number(about, kept::ID) {
                Some(number) => self.give(about, map, "numbered layer ", number),
                None => self.by_name(about, map, "layer "),
            };
            match content {
                Content::Group(inner) => self.layers(inner, map),
                Content::Objects(inner) => {
                    inner.objects.iter_mut().for_each(|object| _ = self.by_name(&mut object.about, id, "object "));
                }
                Content::Zones(_, zones) => {
                    zones.iter_mut().for_each(|zone| _ = self.give(&mut zone.about, id, "zone ", zone.number));
                }
                _ => {}
            }
        }
    }
}
