//! A tileset laid out in rows and columns, to pick from.

use maquette_drafting::overlay::ADDING;
use maquette_sdk::canvas::{Canvas, CanvasPointer, Framing, Ink};
use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{TileId, Tileset};

use super::edits::Edits;
use super::{Page, Shown, animation, marking};
use crate::art::{Batch, CHOSEN, SHADOW};
use crate::layer::Holds;
use crate::region::bounds;
use crate::stamp::{Piece, Stamp};

/// A set of images is laid out in this many columns, and a narrower sheet is shown as if it had them.
const COLUMNS: i32 = 6;
/// Points across a tile below which no lines are drawn between tiles.
const LEAST_RULED: f64 = 7.0;
/// Its height in points, while a page below it needs room.
const SHARED_HEIGHT: f64 = 200.0;

/// Where each tile is shown. The canvas's units are a sheet's pixels, without its margin and spacing.
pub struct Layout<'a> {
    tileset: &'a Tileset,
    /// The tiles of a set of images.
    listed: Vec<TileId>,
    shape: IVec2,
    pub cell: DVec2,
}

impl<'a> Layout<'a> {
    fn new(tileset: &'a Tileset) -> Self {
        if tileset.is_sheet() {
            let (shape, cell) = (tileset.shape().min(TileId::SHEET).as_ivec2(), tileset.tile_size.as_dvec2());
            return Self { tileset, listed: Vec::new(), shape, cell: cell.max(DVec2::ONE) };
        }
        let listed = tileset.tile_ids();
        let rows = listed.len().div_ceil(COLUMNS as usize) as i32;
        Self { tileset, listed, shape: IVec2::new(COLUMNS, rows), cell: DVec2::splat(32.0) }
    }

    fn tile_at(&self, place: IVec2) -> Option<TileId> {
        if place.min_element() < 0 || place.cmpge(self.shape).any() {
            return None;
        }
        match self.tileset.is_sheet() {
            true => TileId::at(place.x as u32, place.y as u32),
            false => self.listed.get((place.y * COLUMNS + place.x) as usize).copied(),
        }
    }

    fn place_of(&self, tile: TileId) -> IVec2 {
        match self.listed.binary_search(&tile) {
            Ok(index) => IVec2::new(index as i32 % COLUMNS, index as i32 / COLUMNS),
            Err(_) => tile.place().as_ivec2(),
        }
    }

    fn place_at(&self, point: DVec2) -> IVec2 {
        (point / self.cell).floor().as_ivec2()
    }

    pub fn tile_under(&self, point: DVec2) -> Option<TileId> {
        self.tile_at(self.place_at(point))
    }

    pub fn corner(&self, tile: TileId) -> DVec2 {
        self.place_of(tile).as_dvec2() * self.cell
    }

    /// The tiles in a box, in reading order.
    fn between(&self, from: IVec2, to: IVec2) -> Vec<TileId> {
        let (least, most) = (from.min(to).max(IVec2::ZERO), from.max(to).min(self.shape - 1));
        (least.y..=most.y)
            .flat_map(|y| (least.x..=most.x).filter_map(move |x| self.tile_at(IVec2::new(x, y))))
            .collect()
    }

    fn draw(&self, canvas: Canvas<'_>) -> Vec<TileId> {
        let [least, most] = canvas.visible().map(|corner| self.place_at(corner));
        let (seen, mut batch, whole) =
            (self.between(least, most), Batch::new(self.tileset), self.shape.as_dvec2() * self.cell);
        canvas.rectangle(DVec2::ZERO, whole, Ink::fill(Colour::hex(0x808890).with_alpha(0.25)));
        seen.iter().for_each(|&tile| batch.add_within(tile, self.corner(tile), self.cell));
        batch.draw(canvas, Colour::WHITE);
        for axis in (0..2).filter(|_| (self.cell * canvas.zoom()).min_element() >= LEAST_RULED) {
            for line in least[axis].max(0)..=most[axis].min(self.shape[axis]) {
                let start = DVec2::AXES[axis] * self.cell * f64::from(line);
                canvas.line(&[start, start + DVec2::AXES[1 - axis] * whole], Ink::line(SHADOW.with_alpha(0.45), 1.0));
            }
        }
        seen
    }

    /// Outlines tiles as one shape.
    fn highlight(&self, canvas: Canvas<'_>, tiles: &[TileId]) {
        let is_among = |place| self.tile_at(place).is_some_and(|tile| tiles.binary_search(&tile).is_ok());
        let mut sides = Vec::new();
        for &tile in tiles {
            let corners = maquette_sdk::canvas::corners(self.corner(tile), self.corner(tile) + self.cell);
            let steps = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X].into_iter().zip(0..);
            let open = steps.filter(|(step, _)| !is_among(self.place_of(tile) + step));
            sides.extend(open.map(|(_, side)| [corners[side], corners[(side + 1) % 4]]));
        }
        for ink in [Ink::line(SHADOW, 4.0), Ink::line(CHOSEN, 2.0)] {
            sides.iter().for_each(|ends| canvas.line(ends, ink));
        }
    }
}

#[derive(Default)]
pub struct Palette {
    /// Where the drag that picks tiles began, and the tiles that it adds to.
    picking: Option<(IVec2, Vec<TileId>)>,
    /// Where the drag that marks terrain was on the last frame.
    marking: Option<DVec2>,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui<'_>, shown: Shown<'_>, edits: &mut Edits, page: Page) -> Result {
        let (layout, id) = (Layout::new(shown.tileset), shown.id.to_string());
        let look = Widget::new("Tiles of the tileset").id(&id);
        let height = if page.is_about_a_tile() { SHARED_HEIGHT } else { 0.0 };
        if layout.shape.min_element() == 0 {
            let advice = match shown.tileset.is_sheet() {
                true => "No tile fits in this sheet.\nCheck its image and its tile size on the Tileset page.",
                false => "This tileset has no tiles.\nDrop images here from Resources.",
            };
            let draw = |canvas: Canvas<'_>| {
                canvas.text(DVec2::splat(12.0), advice, None);
                Ok(())
            };
            return ui.canvas(Widget::new(advice), Framing::points().height(height), draw).map(drop);
        }
        let framing = Framing::around(DVec2::ZERO, layout.shape.max(IVec2::X * COLUMNS).as_dvec2() * layout.cell);
        let framing = framing.height(height);
        let drawn = ui.canvas(look, framing.fit_width().movable(), |canvas| {
            let seen = layout.draw(canvas);
            badges(canvas, &layout, &seen, page);
            if page == Page::Terrain {
                return marking::mark(canvas, shown, edits, (&layout, &seen), &mut self.marking);
            }
            let hovered = canvas.pointer().and_then(|pointer| layout.tile_under(pointer.position));
            if let Some(corner) = hovered.map(|tile| layout.corner(tile)) {
                canvas.rectangle(corner, corner + layout.cell, Ink::fill(Colour::WHITE.with_alpha(0.15)));
            }
            match (canvas.pointer(), hovered, shown.picked.first()) {
                (Some(CanvasPointer { right: true, pressed: true, .. }), Some(frame), Some(&tile))
                    if page == Page::Animation =>
                {
                    animation::add_frame(canvas.editor(), shown, tile, frame)?;
                }
                (Some(pointer), ..) if !pointer.right => self.pick(canvas.editor(), shown, &layout, pointer, page)?,
                _ => {}
            }
            layout.highlight(canvas, &shown.studio.choices().picked.borrow());
            Ok(())
        });
        drawn.map(drop)
    }

    /// A drag picks a block, and with Ctrl or Shift adds it to what is picked.
    fn pick(
        &mut self,
        editor: Editor<'_>,
        shown: Shown<'_>,
        layout: &Layout<'_>,
        pointer: CanvasPointer,
        page: Page,
    ) -> Result {
        let place = layout.place_at(pointer.position);
        if pointer.pressed {
            let kept = if pointer.ctrl || pointer.shift { shown.picked.to_vec() } else { Vec::new() };
            self.picking = layout.tile_at(place).map(|_| (place, kept));
        }
        let Some((from, kept)) = &self.picking else { return Ok(()) };
        let mut picked = [kept.as_slice(), &layout.between(*from, place)].concat();
        picked.sort_unstable();
        picked.dedup();
        let pieces: Vec<_> = picked.iter().map(|&tile| (layout.place_of(tile), Piece::tile(shown.id, tile))).collect();
        shown.studio.choices().picked.replace(picked);
        if pointer.down {
            return Ok(());
        }
        self.picking = None;
        let extent = bounds(pieces.iter().map(|(place, _)| *place)).unwrap_or_default();
        shown.studio.set_stamp(shown.layer.map_or(Holds::Tiles, |layer| layer.holds), Stamp::new(pieces, extent));
        if !matches!(page, Page::Paint | Page::Sheet) || shown.layer.is_none() {
            return Ok(());
        }
        shown.studio.choices().page.set(Page::Paint);
        shown.studio.start_painting(editor)
    }
}

/// Shows which tiles have what the page is about.
fn badges(canvas: Canvas<'_>, layout: &Layout<'_>, seen: &[TileId], page: Page) {
    for &tile in seen {
        let (own, corner) = (layout.tileset.tiles.get(&tile), layout.corner(tile));
        let has_more = match page {
            Page::Paint | Page::Animation => layout.tileset.is_animated(tile),
            Page::Tile => own.is_some_and(|own| {
                own.probability != 1.0 || !own.about.class.is_empty() || !own.about.properties.is_empty()
            }),
            _ => false,
        };
        if has_more {
            canvas.dot(corner + layout.cell - 4.0 / canvas.zoom(), 2.5, Ink::line(SHADOW, 1.0).filled(ADDING));
        }
        let size = layout.tileset.size_of(tile);
        let place =
            |pixel: DVec2| corner + layout.cell / 2.0 + (pixel - size / 2.0) * (layout.cell / size).min_element();
        for shape in own.iter().filter(|_| page == Page::Collision).flat_map(|own| &own.collision) {
            super::collision::draw(canvas, shape, ADDING, place);
        }
    }
}
