//! What the pointer does with the selection: marking cells out, and carrying them.

use std::rc::Rc;

use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;

use super::easel::GHOST_CELLS;
use super::{Drag, Hand};
use crate::art::CHOSEN;
use crate::board::Board;
use crate::region::Region;
use crate::studio::Mode;

impl Hand<'_> {
    fn would_carry(self) -> bool {
        let is_inside = self.studio.selection(self.layer).is_some_and(|selection| selection.contains(self.cell));
        is_inside && !self.pointer.shift && !self.pointer.ctrl
    }

    /// Shift adds to the selection, and Ctrl takes from it.
    fn mark_out(self, region: Region) {
        let mut selection = self.studio.selection(self.layer).map(Rc::unwrap_or_clone).unwrap_or_default();
        match (self.pointer.shift, self.pointer.ctrl) {
            (_, true) => selection.subtract(&region),
            (true, _) => selection.add(&region),
            _ => selection = region,
        }
        self.studio.select(self.layer, selection);
    }
}

pub fn hover(hand: Hand<'_>) {
    if hand.would_carry() {
        hand.hint("Drag: move   Alt: copy");
    } else {
        hand.easel.outline_box(hand.cell, hand.cell, CHOSEN.with_alpha(0.6));
    }
}

pub fn press(hand: Hand<'_>) -> Result<Option<Drag>> {
    match hand.studio.mode.get() {
        _ if hand.pointer.right => hand.studio.select(hand.layer, Region::default()),
        _ if hand.would_carry() => return Ok(Some(Drag::Carry(hand.cell))),
        Mode::Wand => hand.mark_out(Board::new(hand.editor, hand.layer).patch_at(hand.cell)?),
        _ => return Ok(Some(Drag::Select(hand.cell))),
    }
    Ok(None)
}

pub fn select(hand: Hand<'_>, from: IVec2) -> Result<Option<Drag>> {
    if hand.pointer.down {
        hand.easel.outline_box(from, hand.cell, CHOSEN);
        hand.hint_size(from, hand.cell);
        return Ok(Some(Drag::Select(from)));
    }
    let is_plain_click = from == hand.cell && !hand.pointer.shift && !hand.pointer.ctrl;
    // A click beside a selection clears it, as in any paint program.
    let clears = is_plain_click && hand.studio.selection(hand.layer).is_some();
    hand.mark_out(if clears {
        Region::default()
    } else {
        Board::new(hand.editor, hand.layer).rectangle(from, hand.cell)?
    });
    Ok(None)
}

pub fn carry(hand: Hand<'_>, from: IVec2) -> Result<Option<Drag>> {
    let Some(selection) = hand.studio.selection(hand.layer) else { return Ok(None) };
    let (mut board, way, lattice) = (Board::new(hand.editor, hand.layer), (from, hand.cell), hand.layer.lattice());
    let carried = |at| lattice.carry(at, from, hand.cell);
    if !hand.pointer.down {
        board.carry(&selection, way, hand.pointer.alt);
        hand.editor.transact(if hand.pointer.alt { "Copy cells" } else { "Move cells" }, || board.store())?;
        hand.studio
            .select(hand.layer, selection.iter().map(carried).filter(|at| hand.layer.grid.contains(*at)).collect());
        return Ok(None);
    }
    if selection.len() <= GHOST_CELLS / 2 {
        board.laid = Some(Vec::new());
        board.carry(&selection, way, hand.pointer.alt);
        hand.easel.ghost(&mut board, false);
        hand.easel.outline(&selection.iter().map(carried).collect(), CHOSEN);
    } else if let Some((least, most)) = selection.bounds() {
        hand.easel.outline_box(carried(least), carried(most), CHOSEN);
    }
    let by = hand.cell - from;
    hand.hint(&format!("{:+}, {:+}", by.x, by.y));
    Ok(Some(Drag::Carry(from)))
}
