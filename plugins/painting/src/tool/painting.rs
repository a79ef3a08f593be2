//! What the pointer does with a brush: strokes, lines, rectangles, fills, and picking a brush up.

use maquette_drafting::overlay::{ADDING, REMOVING};
use maquette_sdk::canvas::Ink;
use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::TerrainKind;

use super::easel::GHOST_CELLS;
use super::{Drag, Hand};
use crate::art::{CHOSEN, SHADOW};
use crate::board::Board;
use crate::brush::Brush;
use crate::layer::Holds;
use crate::region::{MOST_CELLS, Region, too_large};
use crate::studio::Mode;
use crate::terrain::{Reach, SPOTS, TerrainBrush, spots_of};

impl Hand<'_> {
    /// Where the pointer is in its cell, from -0.5 to 0.5 along each side.
    fn within_cell(self) -> DVec2 {
        let lattice = self.layer.lattice();
        lattice.square_at(self.pixel) - lattice.square(self.cell).as_dvec2()
    }

    /// With Ctrl terrain covers whole cells. Otherwise a mixed set marks a corner or an edge, whichever is nearer.
    fn brush(self) -> Option<Brush> {
        let mut brush = self.studio.brush(self.editor, self.layer)?;
        if let Brush::Terrain(terrain) = &mut brush {
            if self.pointer.ctrl || matches!(self.studio.mode.get(), Mode::Rectangle | Mode::Fill) {
                terrain.reach = Reach::Cells;
            } else if terrain.rules.kind == TerrainKind::Mixed && self.within_cell().abs().min_element() < 1.0 / 6.0 {
                terrain.reach = Reach::Edges;
            }
        }
        Some(brush)
    }

    /// The cell by which a brush's trail knows the pointer.
    fn node(self, brush: &Brush) -> IVec2 {
        let lattice = self.layer.lattice();
        match brush {
            Brush::Terrain(TerrainBrush { reach: Reach::Corners, .. }) => {
                lattice.unsquare(lattice.square_at(self.pixel).floor().as_ivec2() + 1)
            }
            _ => self.cell,
        }
    }

    /// The trail from a cell to the pointer. One that marks edges and goes nowhere crosses the nearest.
    fn trail(self, brush: &Brush, from: IVec2) -> Vec<IVec2> {
        let (lattice, to, within) = (self.layer.lattice(), self.node(brush), self.within_cell());
        if from != to || !marks_edges(brush) {
            return brush.line(lattice, from, to);
        }
        let axis = IVec2::AXES[within.abs().max_position()];
        vec![to, lattice.unsquare(lattice.square(to) + axis * within.signum().as_ivec2())]
    }

    fn label(self, noun: &str) -> String {
        if self.studio.mode.get() == Mode::Erase { "Erase".into() } else { noun.into() }
    }

    fn paint(self, label: &str, body: impl FnOnce(&mut Board<'_>) -> Result) -> Result {
        self.studio.strokes.update(|count| count + 1);
        let mut board = self.studio.board(self.editor, self.layer);
        body(&mut board)?;
        self.editor.transact(label, || board.store())
    }

    /// Shows what `body` would paint, or why it would not.
    fn preview(self, brush: &Brush, body: impl FnOnce(&mut Board<'_>) -> Result) {
        let mut board = self.studio.board(self.editor, self.layer);
        board.laid = Some(Vec::new());
        match body(&mut board) {
            Ok(()) => self.easel.ghost(&mut board, !matches!(brush, Brush::Terrain(_))),
            Err(error) => self.hint(&error.to_string()),
        }
    }

    /// A dot on what a terrain brush would mark, since that may change no tile.
    fn point_out(self, brush: &Brush) {
        let (Brush::Terrain(terrain), grid) = (brush, self.layer.grid) else { return };
        let pixel = match (terrain.reach, self.trail(brush, self.node(brush)).as_slice()) {
            (Reach::Corners, [node]) => {
                grid.centre(*node) - self.layer.lattice().pixels_from_square() * DVec2::splat(0.5)
            }
            (Reach::Edges, [from, to]) => grid.centre(*from).midpoint(grid.centre(*to)),
            _ => return self.easel.outline_box(self.cell, self.cell, ADDING),
        };
        let ink = Ink::line(SHADOW, 1.5).filled(if terrain.terrain == 0 { REMOVING } else { ADDING });
        self.easel.project(pixel).inspect(|&at| self.easel.viewport.canvas().dot(at, 4.5, ink));
    }
}

fn marks_edges(brush: &Brush) -> bool {
    matches!(brush, Brush::Terrain(TerrainBrush { reach: Reach::Edges, .. }))
}

pub fn hover(hand: Hand<'_>) {
    let Some(brush) = hand.brush() else {
        hand.easel.outline_box(hand.cell, hand.cell, ADDING);
        let wanted = if hand.layer.holds == Holds::Zones { "Add a zone" } else { "Pick a tile" };
        return hand.hint(&format!("{wanted} in the Tiles window"));
    };
    if hand.studio.selection(hand.layer).is_some_and(|selection| !selection.contains(hand.cell)) {
        hand.hint("Outside the selected cells   Esc: deselect");
    }
    let from = hand.studio.choices().anchor.get().unwrap_or(hand.node(&brush));
    match hand.studio.mode.get() {
        Mode::Fill => hand.preview(&brush, |board| {
            let region = brush.flood(board, hand.cell, GHOST_CELLS / 4);
            brush.cover(board, &region.unwrap_or_else(|| Region::from_iter([hand.cell])))
        }),
        Mode::Rectangle => hand.preview(&brush, |board| brush.cover(board, &Region::from_iter([hand.cell]))),
        _ => preview_line(hand, &brush, from),
    }
    hand.point_out(&brush);
}

fn preview_line(hand: Hand<'_>, brush: &Brush, from: IVec2) {
    let trail = hand.trail(brush, from);
    hand.preview(brush, |board| brush.trail(board, from, &trail[..trail.len().min(GHOST_CELLS / 4)]));
}

pub fn press(hand: Hand<'_>) -> Result<Option<Drag>> {
    let mode = hand.studio.mode.get();
    if hand.pointer.right {
        let erases = Drag::Shape(Mode::Rectangle, Brush::Erase, hand.cell);
        return Ok(Some(if mode == Mode::Erase { erases } else { Drag::PickUp(hand.cell) }));
    }
    let Some(brush) = hand.brush() else { return Ok(None) };
    let (node, anchor) = (hand.node(&brush), hand.studio.choices().anchor.get());
    Ok(Some(match mode {
        Mode::Fill => {
            let fill = |board: &mut Board<'_>| {
                let region = brush.flood(board, hand.cell, MOST_CELLS).ok_or_else(too_large)?;
                brush.cover(board, &region)
            };
            return hand.paint("Fill", fill).map(|()| None);
        }
        Mode::Rectangle => Drag::Shape(mode, brush, node),
        _ if mode == Mode::Line || hand.pointer.shift => Drag::Shape(Mode::Line, brush, anchor.unwrap_or(node)),
        _ => {
            let gesture = Gesture::begin(hand.editor, &hand.label("Paint"))?;
            Drag::Stroke { gesture, brush, origin: node, last: node, moved: false }
        }
    }))
}

pub fn stroke(
    hand: Hand<'_>,
    gesture: Gesture,
    brush: Brush,
    [origin, last]: [IVec2; 2],
    moved: bool,
) -> Result<Option<Drag>> {
    let node = hand.node(&brush);
    let moved = moved || node != last;
    // A stroke along edges may go any way, so it marks none until it has crossed one or turns out to be a click.
    let is_dab = if marks_edges(&brush) { !hand.pointer.down && !moved } else { hand.pointer.pressed };
    let painted = gesture.update(hand.editor, || {
        let mut board = hand.studio.board(hand.editor, hand.layer);
        if node != last || is_dab {
            brush.trail(&mut board, origin, &hand.trail(&brush, last))?;
        }
        board.store()
    });
    match painted {
        Ok(true) if hand.pointer.down => {
            if !matches!(brush, Brush::Terrain(_)) {
                hand.easel.outline_box(node, node, if matches!(brush, Brush::Erase) { REMOVING } else { ADDING });
            }
            Ok(Some(Drag::Stroke { gesture, brush, origin, last: node, moved }))
        }
        Ok(true) => {
            hand.studio.strokes.update(|count| count + 1);
            gesture.commit(hand.editor).map(|()| None)
        }
        Ok(false) => Ok(None),
        Err(error) => gesture.cancel(hand.editor).and(Err(error)),
    }
}

pub fn shape(hand: Hand<'_>, mode: Mode, brush: Brush, from: IVec2) -> Result<Option<Drag>> {
    let mut to = hand.node(&brush);
    if mode == Mode::Rectangle && hand.pointer.shift {
        to = from + ((to - from).signum() | 1) * (to - from).abs().max_element();
    }
    let rectangle = |board: &mut Board<'_>| {
        let region = board.rectangle(from, to)?;
        brush.cover(board, &region)
    };
    match (mode, hand.pointer.down) {
        (Mode::Rectangle, true) => {
            if ((to - from).abs() + 1).as_i64vec2().element_product() <= GHOST_CELLS as i64 / 4 {
                hand.preview(&brush, rectangle);
            }
            hand.easel.outline_box(from, to, if matches!(brush, Brush::Erase) { REMOVING } else { ADDING });
        }
        (Mode::Rectangle, false) => return hand.paint(&hand.label("Paint rectangle"), rectangle).map(|()| None),
        (_, true) => preview_line(hand, &brush, from),
        (_, false) => {
            hand.studio.choices().anchor.set(hand.pointer.shift.then_some(to));
            let line = |board: &mut Board<'_>| brush.trail(board, from, &hand.trail(&brush, from));
            return hand.paint(&hand.label("Paint line"), line).map(|()| None);
        }
    }
    hand.hint_size(from, to);
    Ok(Some(Drag::Shape(mode, brush, from)))
}

pub fn pick_up(hand: Hand<'_>, from: IVec2) -> Result<Option<Drag>> {
    let (choices, mut board) = (hand.studio.choices(), Board::new(hand.editor, hand.layer));
    if hand.pointer.down {
        hand.easel.outline_box(from, hand.cell, CHOSEN);
        (from != hand.cell).then(|| hand.hint_size(from, hand.cell));
        return Ok(Some(Drag::PickUp(from)));
    }
    if let Some(Brush::Terrain(brush)) = hand.brush().filter(|_| from == hand.cell) {
        let distance = |spot: &&usize| (SPOTS[**spot].as_dvec2() / 2.0 - hand.within_cell()).length_squared();
        let nearest = spots_of(brush.rules.kind).iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let terrain = nearest.map(|&spot| brush.painted(&mut board, from)[spot]).filter(|terrain| *terrain != 0);
        if let Some(terrain) = terrain {
            choices.terrain.update(|old| old.map(|(set, _)| (set, terrain)));
            return Ok(None);
        }
    }
    let region = board.rectangle(from, hand.cell)?;
    let stamp = board.pick_up(&region);
    if let Some(tileset) = stamp.pieces.iter().find_map(|(_, piece)| piece.tileset) {
        hand.studio.show_tileset(tileset);
        let own = stamp.pieces.iter().filter(|(_, piece)| piece.tileset == Some(tileset));
        let tiles: std::collections::BTreeSet<_> = own.map(|(_, piece)| piece.cell.tile()).collect();
        choices.picked.replace(tiles.into_iter().collect());
    }
    hand.studio.set_stamp(hand.layer.holds, stamp);
    Ok(None)
}
