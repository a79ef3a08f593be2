//! Text, images, bars and buttons over the game.

mod binding;
mod debug;
mod elements;

use maquette_sdk::play::System;
use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    elements::register(plugin);
    debug::register(plugin);
    plugin.system("hud", Hud::default());
}

/// The elements of the scene that is playing, in the order of the tree.
#[derive(Default)]
struct Hud(Vec<Id>);

fn elements_among(editor: Editor<'_>, mut ids: Vec<Id>) -> Vec<Id> {
    ids.retain(|&id| elements::is_element(editor.object(id)));
    ids
}

impl System for Hud {
    fn start(&mut self, editor: Editor<'_>) -> Result {
        self.0 = elements_among(editor, editor.descendants(None));
        Ok(())
    }

    fn tick(&mut self, editor: Editor<'_>, _: f64, changes: Changes<'_>) -> Result {
        self.0.extend(elements_among(editor, changes.created().collect()));
        changes.deleted().for_each(|gone| self.0.retain(|&id| id != gone));
        Ok(())
    }

    /// Outside play, a selected element is shown with those beside it.
    fn draw(&mut self, editor: Editor<'_>) -> Result {
        if editor.play_status().is_some() {
            let mut shown = self.0.iter().map(|&id| editor.object(id)).filter(|one| one.get("visible") == Some(true));
            return shown.try_for_each(elements::show);
        }
        let selected = editor.selection().last().map(|&id| editor.object(id)).filter(|one| elements::is_element(*one));
        let Some(selected) = selected else { return Ok(()) };
        let beside = selected.info().and_then(|info| info.parent).map(|parent| editor.children(Some(parent)));
        let ids = elements_among(editor, beside.unwrap_or_else(|| vec![selected.id()]));
        let is_shown = |one: &Object<'_>| one.id() == selected.id() || one.get("visible") == Some(true);
        ids.into_iter().map(|id| editor.object(id)).filter(is_shown).try_for_each(elements::show)
    }
}

export_plugin!("core.hud", register);
