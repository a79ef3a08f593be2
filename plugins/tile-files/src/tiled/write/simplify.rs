//! Rewrites a map with only what Tiled has, and says what that loses.

use std::collections::{BTreeMap, BTreeSet};

use maquette_sdk::model::glam::{IVec2, UVec2};
use maquette_sdk::prelude::*;
use maquette_tiles::{
    Content, DrawOrder, Grid, Layer, Map, Object, ObjectLayer, Orientation, Playback, Shape, Slot, Tileset,
};

use super::Style;
use crate::import::within;
use crate::tiled::numbers::Maker;
use crate::{beside, limits};

impl Style<'_> {
    /// `linked` has the slots that cells may use. Sheets that it makes go in `pictures`.
    pub(super) fn simplify(
        &self,
        map: &mut Map,
        linked: &BTreeSet<Slot>,
        pictures: &mut BTreeMap<String, Vec<u8>>,
    ) -> Result {
        let taken: BTreeSet<Slot> =
            map.tilesets.iter().map(|tileset| tileset.slot).chain(linked.iter().copied()).collect();
        let free = &mut (1..Slot::LAST.0).map(Slot).filter(|slot| !taken.contains(slot));
        self.simplify_layers(&mut map.layers, &map.grid, &mut Maker { tilesets: &mut map.tilesets, pictures, free })
    }

    fn simplify_layers(&self, layers: &mut [Layer], grid: &Grid, maker: &mut Maker<'_>) -> Result {
        for layer in layers {
            let title = format!("layer {:?}", layer.about.name);
            maker.lower(layer, &grid.for_layer(layer.cell_size, UVec2::ZERO)).map_err(within(&title))?;
            match &mut layer.content {
                Content::Group(inner) => self.simplify_layers(inner, grid, maker)?,
                Content::Objects(inner) if inner.objects.iter().any(|object| object.order != 0) => {
                    self.warn(format!(
                        "{title}: Tiled has no sprite order, so its objects are listed as they are drawn now"
                    ));
                    if std::mem::replace(&mut inner.draw_order, DrawOrder::Listed) == DrawOrder::ByY {
                        let down = |object: &Object| grid.pixels_from_object().transform_point2(object.position).y;
                        inner.objects.sort_by(|a, b| down(a).total_cmp(&down(b)));
                    }
                    inner.objects.sort_by_key(|object| object.order);
                }
                Content::Tiles(tiles) => {
                    if tiles.repeat_x || tiles.repeat_y {
                        self.warn(format!(
                            "{title}: Tiled's tile layers do not repeat, so that is only noted in its properties"
                        ));
                        let repeats = [("repeat_x", tiles.repeat_x), ("repeat_y", tiles.repeat_y)];
                        layer.about.properties.extend(repeats.map(|(name, yes)| (name.into(), yes.into())));
                    }
                    if layer.cell_size.min_element() > 0 && layer.cell_size != grid.tile_size {
                        self.regrid(layer, grid, maker.tilesets);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Moves a layer that has cells of its own size to the map's, or makes sprites of it if they do not fit.
    fn regrid(&self, layer: &mut Layer, grid: &Grid, tilesets: &[Tileset]) {
        let Content::Tiles(tiles) = &mut layer.content else { return };
        let (own, usual) = (grid.for_layer(layer.cell_size, tiles.size), grid.tile_size.max(UVec2::ONE));
        let shown = tiles.cells.iter().filter(|(at, _)| own.contains(*at));
        if grid.orientation == Orientation::Orthogonal && own.tile_size % usual == UVec2::ZERO {
            // A large tile stands on its cell's bottom left.
            let scale = (own.tile_size / usual).as_ivec2();
            tiles.cells = shown
                .map(|(at, cell)| (at.saturating_mul(scale).saturating_add(IVec2::Y * (scale.y - 1)), cell))
                .collect();
            tiles.size = own.size.saturating_mul(scale.as_uvec2());
            return;
        }
        self.warn(format!(
            "layer {:?}: its cells do not fit the map's, so its tiles are written as objects",
            layer.about.name
        ));
        let sprite = |(at, cell): (IVec2, maquette_tiles::Cell)| {
            let tileset = tilesets.iter().find(|tileset| tileset.slot == cell.slot());
            let size = tileset.map_or(own.cell_size(), |tileset| tileset.size_of(cell.tile()));
            let anchor = tileset.map_or(DVec2::Y, |tileset| tileset.alignment.anchor(grid.orientation));
            let pixels = own.corner(at) + DVec2::Y * own.cell_size().y + (anchor - DVec2::Y) * size;
            let position = grid.pixels_from_object().inverse().transform_point2(pixels);
            Object { position, size, shape: Shape::Tile(cell), ..Object::default() }
        };
        let objects = shown.map(sprite).collect();
        layer.content = Content::Objects(ObjectLayer { objects, draw_order: DrawOrder::Listed, colour: None });
    }

    /// Makes frame lists of strands, and loops of chains. `folder` is where its images are, if they are anywhere yet.
    pub(super) fn simplify_tileset(&self, tileset: &mut Tileset, folder: &std::path::Path) -> Result {
        let title = format!("tileset {:?}", tileset.about.name);
        if tileset.strands.iter().any(|strand| strand.playback == Playback::Random) {
            self.warn(format!("{title}: Tiled has no random animation, so one fixed sequence is written"));
        }
        let (mut count, mut lists) = (0, Vec::new());
        for id in if tileset.strands.is_empty() { Vec::new() } else { tileset.tile_ids() } {
            let frames = tileset.frames_of(id);
            count += frames.len();
            if count > limits::FRAMES {
                return Err(Error::new(format!("{title}: its strands pass the limit of {} frames", limits::FRAMES)));
            }
            lists.extend((!frames.is_empty()).then_some((id, frames)));
        }
        lists.into_iter().for_each(|(id, frames)| tileset.tiles.entry(id).or_default().frames = frames);
        for tile in tileset.tiles.values_mut() {
            if tile.loop_from > 0 && tile.frames.len() > 1 && tile.frames.iter().all(|frame| frame.milliseconds > 0) {
                self.warn(format!(
                    "{title}: Tiled's animations loop whole, so frames that lead into a loop are left out"
                ));
                tile.frames.drain(..(tile.loop_from as usize).min(tile.frames.len() - 1));
            }
            if !tile.about.name.is_empty() {
                tile.about.properties.entry("name".into()).or_insert(tile.about.name.clone().into());
            }
            if !tile.image.0.is_empty() && tile.image_size == UVec2::ZERO {
                tile.image_size = beside::image_size(folder, &tile.image.0).unwrap_or_default().into();
            }
        }
        Ok(())
    }
}
