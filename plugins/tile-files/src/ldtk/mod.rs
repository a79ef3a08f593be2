//! LDtk projects: each level becomes a map, and all share the tilesets.

mod fields;
mod file;
mod level;
mod stack;
mod tilesets;

use std::collections::BTreeSet;
use std::path::Path;

use maquette_codec::text;
use maquette_sdk::prelude::*;
use serde::de::DeserializeOwned;

use crate::beside;
use crate::import::{self, Import, Imported, within};
use crate::json_fault::json_fault;
use file::{Level, Project, World};
use tilesets::Tilesets;

/// Pixels between levels that the file gives no place, and between worlds.
const GAP: f64 = 32.0;

/// What reading a level needs of its project.
struct Reading<'a> {
    import: Import<'a>,
    layers: Vec<file::LayerDefinition>,
    tilesets: Tilesets,
    /// The `iid` of every entity.
    entities: BTreeSet<String>,
    /// Those that have been given their ids.
    placed: BTreeSet<String>,
}

/// Reads an `.ldtk` project.
pub fn read(bytes: &[u8], path: &Path) -> Result<Imported> {
    let (Project { defs, levels, layout, mut worlds }, mut import) = (parse(bytes)?, Import::new(path));
    worlds.insert(0, World { identifier: String::new(), levels, layout });
    worlds.iter_mut().flat_map(|world| &mut world.levels).try_for_each(|level| fetch(level, &mut import))?;
    let layers =
        || worlds.iter().flat_map(|world| &world.levels).flat_map(|level| level.layer_instances.iter().flatten());
    let entities = layers().flat_map(|layer| &layer.entity_instances).filter_map(|entity| entity.iid.clone()).collect();
    // One scale for all, so that levels still meet.
    let pixels_per_metre = layers().map(|layer| layer.grid.get()).min().unwrap_or(16).into();
    let tilesets = Tilesets::new(&defs.tilesets, &mut import)?;
    let mut reading = Reading { import, layers: defs.layers, tilesets, entities, placed: BTreeSet::new() };

    let (mut maps, mut bottom) = (Vec::new(), None::<f64>);
    for World { identifier, levels, layout } in &worlds {
        let highest = levels.iter().map(|level| level.world_y).min().unwrap_or(0).min(0);
        let mut next = DVec2::new(0.0, bottom.map_or(0.0, |bottom| bottom + GAP - f64::from(highest)));
        for level in levels {
            let mut map = reading.level(level).map_err(within(format!("level {:?}", level.identifier)))?;
            let size = DVec2::new(level.px_wid.into(), level.px_hei.into());
            (map.offset, map.grid.pixels_per_metre) = (next, pixels_per_metre);
            match layout.as_deref() {
                Some("LinearHorizontal") => next.x += size.x + GAP,
                Some("LinearVertical") => next.y += size.y + GAP,
                _ => map.offset += DVec2::new(level.world_x.into(), level.world_y.into()),
            }
            bottom = Some(bottom.unwrap_or(f64::MIN).max(map.offset.y + size.y));
            if !identifier.is_empty() {
                map.about.properties.entry("world".into()).or_insert(identifier.as_str().into());
            }
            maps.push(map);
        }
    }
    let tilesets = reading.tilesets.share_among(&mut maps);
    Ok(reading.import.finish(tilesets, maps))
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let file = text::decode(bytes)?;
    serde_json::from_str(&file).map_err(|error| import::or_conflict(&file, json_fault(&file, &error)))
}

/// Fills in a level that has a file of its own.
fn fetch(level: &mut Level, import: &mut Import<'_>) -> Result {
    let Some(name) = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none()) else {
        return Ok(());
    };
    let name = beside::spelled(import.folder, name);
    let title = format!("level {:?}: its file {name:?}", level.identifier);
    match beside::read(import.folder, &name)
        .and_then(|bytes| bytes.map(|bytes| parse::<Level>(&bytes)).transpose())
        .map_err(within(&title))?
    {
        Some(own) => (level.layer_instances, level.field_instances) = (own.layer_instances, own.field_instances),
        None => import.warn(format!("{title} is missing, so the level is empty")),
    }
    Ok(())
}
