//! Terrain sets: Tiled's Wang sets, and the terrains that it had before 1.5.

use maquette_sdk::prelude::*;
use maquette_tiles::{Marks, Terrain, TerrainKind, TerrainSet, TileId, Tileset};

use super::Reading;
use crate::import::about;
use crate::tiled::element::{self, Element, excerpt};
use crate::tiled::words::same;

/// Where an old terrain's top left, top right, bottom left and bottom right are among a tile's marks.
const OLD_CORNERS: [usize; 4] = [7, 1, 5, 3];
/// Old terrains have no colours of their own.
const COLOURS: [u32; 8] = [0xff0000, 0x00ff00, 0x0000ff, 0xff7700, 0x00e9ff, 0xff00d8, 0xffff00, 0xa000ff];

fn icon(element: &Element<'_>, tileset: &Tileset) -> Result<Option<TileId>> {
    Ok(element.whole::<i64>("tile")?.and_then(|index| tileset.tile_of_index(index.try_into().ok()?)))
}

impl Reading<'_> {
    pub(super) fn terrain_sets(&mut self, element: &Element<'_>, tileset: &Tileset) -> Result<Vec<TerrainSet>> {
        let old = self.old_terrains(element, tileset)?;
        old.map(Ok)
            .into_iter()
            .chain(element.listed("wangsets", "wangset").map(|set| self.wang_set(set, tileset)))
            .collect()
    }

    fn terrains<'e>(
        &mut self,
        given: impl Iterator<Item = &'e Element<'e>>,
        tileset: &Tileset,
    ) -> Result<Vec<Terrain>> {
        let terrain = |(element, usual): (&Element<'_>, u32)| {
            let about = self.about(element)?;
            Ok(Terrain {
                name: about.name,
                class: about.class,
                properties: about.properties,
                extra: about.extra,
                colour: element.colour("color")?.unwrap_or(Colour::hex(usual)),
                probability: element.number("probability", 1.0)?,
                icon: icon(element, tileset)?,
            })
        };
        given.zip(COLOURS.into_iter().cycle()).map(terrain).collect()
    }

    fn old_terrains(&mut self, element: &Element<'_>, tileset: &Tileset) -> Result<Option<TerrainSet>> {
        let terrains = self.terrains(element.listed("terraintypes", "terrain"), tileset)?;
        let mut set = TerrainSet { about: about("Terrains", "", []), terrains, ..TerrainSet::default() };
        for tile in element.all("tile").filter(|tile| !tile.word("terrain").is_empty()) {
            let mut marks = Marks::default();
            for (corner, given) in OLD_CORNERS.into_iter().zip(tile.word("terrain").split(',').map(str::trim)) {
                let mark = if given.is_empty() {
                    Some(0)
                } else {
                    given.parse::<i16>().ok().and_then(|index| index.checked_add(1)?.try_into().ok())
                };
                let mark = mark.filter(|&mark: &u8| usize::from(mark) <= set.terrains.len());
                marks[corner] =
                    mark.ok_or_else(|| tile.fault(format!("{:?} is not one of the terrains", excerpt(given))))?;
            }
            set.marks.extend(tileset.tile_of_index(tile.required("id")?).map(|tile| (tile, marks)));
        }
        Ok(Some(set).filter(|set| !set.terrains.is_empty()))
    }

    fn wang_set(&mut self, element: &Element<'_>, tileset: &Tileset) -> Result<TerrainSet> {
        // Before 1.5, edges and corners each had colours of their own.
        let [edges, corners] = ["wangedgecolor", "wangcornercolor"].map(|name| element.all(name).count());
        let colours = ["wangedgecolor", "wangcornercolor", "wangcolor"].into_iter().flat_map(|name| element.all(name));
        let kind = match (element.get("type"), edges, corners) {
            (Some(_), ..) => element.choice("type", &same(TerrainKind::ALL, TerrainKind::name))?,
            (None, 0, 1..) => TerrainKind::Corner,
            (None, 1.., 0) => TerrainKind::Edge,
            _ => TerrainKind::Mixed,
        };
        let (about, terrains, icon) = (self.about(element)?, self.terrains(colours, tileset)?, icon(element, tileset)?);
        let mut set = TerrainSet { about, terrains, kind, icon, ..TerrainSet::default() };
        for tile in element.all("wangtile") {
            if tile.flag("hflip", false)? || tile.flag("vflip", false)? || tile.flag("dflip", false)? {
                self.import.warn(format!("{}: its mirrored tiles are left out", element.title()));
                continue;
            }
            let given = tile.word("wangid");
            let marks =
                wang_id(given, edges).filter(|marks| marks.iter().all(|&mark| usize::from(mark) <= set.terrains.len()));
            let marks = marks
                .ok_or_else(|| element.fault_at(tile, format!("{:?} is not eight of its terrains", excerpt(given))))?;
            set.marks.extend(tileset.tile_of_index(tile.required("tileid")?).map(|tile| (tile, marks)));
        }
        Ok(set)
    }
}

/// Eight numbers, or eight hexadecimal digits. Corners count from after the first `edges` terrains.
fn wang_id(given: &str, edges: usize) -> Option<Marks> {
    let mut marks: Marks = match given.strip_prefix("0x") {
        Some(digits) => {
            let all = u32::from_str_radix(digits, 16).ok()?;
            std::array::from_fn(|at| (all >> (4 * at) & 15) as u8)
        }
        None => given.split(',').map(element::whole).collect::<Option<Vec<u8>>>()?.try_into().ok()?,
    };
    for mark in marks.iter_mut().skip(1).step_by(2).filter(|mark| **mark > 0) {
        *mark = mark.checked_add(edges.try_into().ok()?)?;
    }
    Some(marks)
}
