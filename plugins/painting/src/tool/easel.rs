//! A layer as one viewport shows it: where the pointer is on it, and the ghosts and outlines over it.

use std::collections::BTreeMap;

use maquette_drafting::overlay::{ADDING, REMOVING};
use maquette_sdk::Pointer;
use maquette_sdk::canvas::Ink;
use maquette_sdk::model::glam::{DMat4, IVec2};
use maquette_sdk::prelude::*;
use maquette_tiles::{Cell, Obstruction, Slot};

use crate::art::{Batch, SHADOW};
use crate::board::Board;
use crate::lattice::REACH;
use crate::layer::{Holds, Layer};
use crate::region::Region;
use crate::studio::zones;

/// The most cells that a ghost shows. A larger one is only outlined.
pub const GHOST_CELLS: usize = 16_384;
pub const GHOST: Colour = Colour::WHITE.with_alpha(0.8);

#[derive(Clone, Copy)]
pub struct Easel<'a> {
    pub viewport: Viewport<'a>,
    pub layer: Layer,
    world_from_layer: DAffine3,
    clip_from_layer: DMat4,
}

impl<'a> Easel<'a> {
    pub fn new(viewport: Viewport<'a>, layer: Layer) -> Self {
        let world_from_layer = maquette_tiling::world_from_layer(viewport, layer.id);
        let clip_from_layer = viewport.clip_from_view() * viewport.view_from_world() * DMat4::from(world_from_layer);
        Self { viewport, layer, world_from_layer, clip_from_layer }
    }

    /// The pixel of the layer that the pointer is on, unless it points past the horizon.
    pub fn pixel(self, pointer: Pointer) -> Option<DVec2> {
        let normal = self.world_from_layer.x_axis.cross(self.world_from_layer.y_axis).try_normalize()?;
        let point = maquette_drafting::meet_plane(pointer, self.world_from_layer.translation, normal)?;
        let pixel = self.layer.grid.to_pixels(self.world_from_layer.inverse().transform_point3(point));
        (pixel.is_finite() && self.layer.grid.cell_at(pixel).abs().max_element() < REACH).then_some(pixel)
    }

    /// Where a pixel of the layer shows, in points.
    pub fn project(self, pixel: DVec2) -> Option<DVec2> {
        let clip = self.clip_from_layer * self.layer.grid.to_metres(pixel).extend(1.0);
        let point = (DVec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * self.viewport.size();
        (clip.w > 0.0 && point.is_finite()).then_some(point)
    }

    pub fn polygon(self, pixels: impl IntoIterator<Item = DVec2>, ink: Ink) {
        if let Some(points) = pixels.into_iter().map(|pixel| self.project(pixel)).collect::<Option<Vec<_>>>() {
            self.viewport.canvas().polygon(&points, ink);
        }
    }

    /// Draws lines so that they show on any ground.
    pub fn lines(self, lines: impl Iterator<Item = [DVec2; 2]>, colour: Colour) {
        let size = self.viewport.size();
        let is_in_sight =
            |[from, to]: &[DVec2; 2]| (from.max(*to).cmpge(DVec2::ZERO) & from.min(*to).cmple(size)).all();
        let projected = lines.filter_map(|[from, to]| Some([self.project(from)?, self.project(to)?]));
        let shown: Vec<_> = projected.filter(is_in_sight).collect();
        for ink in [Ink::line(SHADOW, 3.5), Ink::line(colour, 1.5)] {
            shown.iter().for_each(|ends| self.viewport.canvas().line(ends, ink));
        }
    }

    pub fn outline(self, region: &Region, colour: Colour) {
        self.lines(border(self.layer, region).into_iter(), colour);
    }

    /// The box of cells from one to another, however large.
    pub fn outline_box(self, from: IVec2, to: IVec2, colour: Colour) {
        let (grid, least, most) = (self.layer.grid, from.min(to), from.max(to));
        let size = (most - least + 1).as_i64vec2();
        if let Some(Ok(region)) = (size.element_product() <= GHOST_CELLS as i64).then(|| Region::between(least, most)) {
            return self.outline(&region, colour);
        }
        let corners = [least, IVec2::new(most.x, least.y), most, IVec2::new(least.x, most.y)].map(|at| grid.centre(at));
        self.lines((0..4).map(|side| [corners[side], corners[(side + 1) % 4]]), colour);
    }

    /// Shows the cells that have been laid on a board that will not be stored.
    pub fn ghost(self, board: &mut Board<'_>, outlined: bool) {
        let (grid, editor) = (self.layer.grid, board.editor);
        let mut laid = board.laid.take().unwrap_or_default();
        laid.sort_by_key(|(at, _)| grid.draw_rank(*at));
        laid.dedup_by_key(|(at, _)| *at);
        let mut by_slot = BTreeMap::<Slot, Vec<(IVec2, Cell)>>::new();
        for (at, _) in laid.iter().take(GHOST_CELLS) {
            let cell = board.get(*at);
            by_slot.entry(cell.slot()).or_default().push((*at, cell));
        }
        for (slot, cells) in by_slot {
            let Some(tileset) = board.tileset_in(slot).map(|id| maquette_tiling::tileset(editor, id)) else {
                self.ghost_of_numbers(&cells);
                continue;
            };
            let mut batch = Batch::new(&tileset);
            for (at, cell) in cells {
                let (corner, cell_from_tile) = (grid.corner(at), tileset.cell_from_tile(&grid, cell));
                batch.add(cell.tile(), |pixel| self.project(corner + cell_from_tile.transform_point2(pixel)));
            }
            batch.draw(self.viewport.canvas(), GHOST);
        }
        if outlined {
            let erases = laid.iter().all(|(at, _)| board.get(*at).is_empty());
            self.outline(&laid.iter().map(|(at, _)| *at).collect(), if erases { REMOVING } else { ADDING });
        }
    }

    fn ghost_of_numbers(self, cells: &[(IVec2, Cell)]) {
        let (grid, zones) = (self.layer.grid, zones(self.viewport.editor(), self.layer.id));
        for &(at, cell) in cells {
            let zone = zones.iter().find(|(_, zone)| zone.number == cell.tile().0).map(|(_, zone)| zone.shade());
            let colour =
                if cell.is_empty() { REMOVING.with_alpha(0.3) } else { zone.unwrap_or(ADDING).with_alpha(0.5) };
            match Obstruction::of(cell).filter(|_| self.layer.holds == Holds::Obstructions) {
                Some(shape) => {
                    self.polygon(
                        shape.outline(&grid, cell).iter().map(|point| grid.corner(at) + point),
                        Ink::fill(colour),
                    );
                }
                None => self.polygon(grid.outline(at), Ink::fill(colour)),
            }
        }
    }
}

/// The sides of a region's cells that face out, in pixels.
pub fn border(layer: Layer, region: &Region) -> Vec<[DVec2; 2]> {
    let mut sides = Vec::new();
    for at in region.rim() {
        let (centre, corners) = (layer.grid.centre(at), layer.grid.outline(at));
        let all = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| [*from, *to]);
        sides.extend(all.filter(|[from, to]| !region.contains(layer.grid.cell_at(from + to - centre))));
    }
    sides
}
