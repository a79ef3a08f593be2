//! The scene that is being exported, without the cells of its tile layers until each is asked for.

use std::collections::{BTreeSet, HashMap, HashSet};

use maquette_sdk::Export;
use maquette_sdk::model::{World, WorldBuilder};
use maquette_sdk::prelude::*;
use maquette_tiles::{Cells, Content, Map, Source, Sprite, schema};

pub struct Scene<'a> {
    out: Export<'a>,
    pub world: World,
    /// The places in the export of the layers whose cells were left there.
    waiting: HashMap<Id, u32>,
}

impl<'a> Scene<'a> {
    pub fn of(out: Export<'a>) -> Result<Self> {
        let (mut builder, mut waiting) = (WorldBuilder::default(), HashMap::new());
        for index in 0..out.object_count()? {
            let mut record = out.object(index)?.record;
            let own_cells = record.properties.get("cell_size").and_then(Value::to::<DVec2>);
            if record.type_id.as_str() == schema::TILE_LAYER && own_cells.is_none_or(|size| size == DVec2::ZERO) {
                record.properties.set(schema::CELLS.into(), None);
                waiting.insert(record.id, index);
            }
            builder.add(record)?;
        }
        Ok(Self { out, world: builder.finish()?.0, waiting })
    }

    /// A layer's cells, if they were left out of the world.
    pub fn cells(&self, layer: Id) -> Result<Option<Cells>> {
        let Some(&index) = self.waiting.get(&layer) else { return Ok(None) };
        Ok(match self.out.object(index)?.record.properties.get(schema::CELLS) {
            Some(Value::Blob(blob)) => Some(Cells::from_blob(blob)),
            _ => None,
        })
    }

    /// Warnings of what the scene has and these maps do not.
    pub fn losses(&self, maps: &[Map]) -> Vec<String> {
        let world = &self.world;
        let layers = maps.iter().flat_map(Map::all_layers);
        let objects = layers
            .flat_map(|layer| if let Content::Objects(inner) = &layer.content { &inner.objects[..] } else { &[] });
        let written = objects.filter_map(|object| object.about.id).chain(world.all(schema::MAP));
        let kept: HashSet<Id> =
            written.flat_map(|id| std::iter::successors(Some(id), |&id| Source::parent(world, id))).collect();
        let is_part = |type_id: &str| {
            let is_object = [schema::SPRITE, schema::SHAPE, schema::TEXT].contains(&type_id);
            schema::LAYERS.contains(&type_id) || (schema::OTHERS.contains(&type_id) && !is_object)
        };
        let lost = world.records().filter(|record| !kept.contains(&record.id) && !is_part(record.type_id.as_str()));
        let types = Vec::from_iter(lost.map(|record| record.type_id.as_str()).collect::<BTreeSet<_>>());
        let is_tinted = |id| Source::stored::<Sprite>(world, id).tint != Colour::WHITE;
        let lost =
            (!types.is_empty()).then(|| format!("objects that no map can hold are left out: {}", types.join(", ")));
        let tints = world.all(schema::SPRITE).into_iter().any(is_tinted);
        lost.into_iter()
            .chain(tints.then(|| "Tiled's objects have no tint, so sprites' tints are left out".into()))
            .collect()
    }
}
