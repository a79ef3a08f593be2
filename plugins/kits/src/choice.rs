//! Which pieces a tool holds: those last chosen in the browser, selected in the scene or named in its command.

use std::cell::RefCell;
use std::rc::Rc;

use maquette_sdk::model::Argument;
use maquette_sdk::prelude::*;

use crate::piece::Piece;

/// A selection larger than this is not meant as a palette.
const MOST_SELECTED: usize = 256;

#[derive(Clone, Default)]
pub struct Choice(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    pieces: Vec<Piece>,
    /// What the browser had chosen when it was last heeded, or when the selection last overtook it.
    chosen: Option<Value>,
    selection_is_newer: bool,
}

impl Choice {
    /// While `tool` is in hand, the selection is its own doing and is not heeded.
    pub fn new(plugin: &mut Plugin, tool: &'static str) -> Self {
        let choice = Self::default();
        let heard = choice.clone();
        plugin.on_changes(move |editor, changes| {
            let state = &mut *heard.0.borrow_mut();
            if changes.reset() {
                state.pieces.iter_mut().for_each(Piece::forget_references);
            }
            if changes.selection() && editor.active_tool().is_none_or(|held| held != tool) {
                state.selection_is_newer = !editor.selection().is_empty();
                state.chosen = editor.setting(settings::CHOSEN_ASSETS).filter(|_| state.selection_is_newer);
            }
        });
        choice
    }

    pub fn set(&self, editor: Editor<'_>, pieces: Vec<Piece>) {
        *self.0.borrow_mut() =
            State { pieces, chosen: editor.setting(settings::CHOSEN_ASSETS), selection_is_newer: false };
    }

    pub fn pieces(&self, editor: Editor<'_>) -> Vec<Piece> {
        let (state, chosen) = (&mut *self.0.borrow_mut(), editor.setting(settings::CHOSEN_ASSETS));
        let browser_is_newer = chosen != state.chosen;
        if browser_is_newer || state.selection_is_newer {
            let assets = chosen.as_ref().and_then(Vec::<Text>::read).unwrap_or_default();
            let browsed = assets.iter().filter_map(|asset| Piece::of_asset(editor, asset).ok()).collect();
            let mut offers: [Vec<Piece>; 2] =
                [if state.selection_is_newer { selected(editor) } else { Vec::new() }, browsed];
            if browser_is_newer {
                offers.reverse();
            }
            offers.into_iter().filter(|offer| !offer.is_empty()).take(1).for_each(|offer| state.pieces = offer);
            (state.chosen, state.selection_is_newer) = (chosen, false);
        }
        state.pieces.clone()
    }
}

/// One for each asset, with the last selected first.
fn selected(editor: Editor<'_>) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for id in editor.selection().into_iter().rev().take(MOST_SELECTED) {
        let new = Piece::of_object(editor.object(id)).filter(|new| pieces.iter().all(|old| old.asset != new.asset));
        pieces.extend(new);
    }
    pieces
}
