//! Walking the tree with the keyboard.

use maquette_sdk::prelude::*;

use crate::outline;
use crate::panel::Panel;

impl Panel {
    pub fn take_keys(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        // Each key with Shift comes first, in case a plain key also answers to it.
        for (key, step, extend) in [
            ("Shift+ArrowUp", -1, true),
            ("Shift+ArrowDown", 1, true),
            ("Shift+Home", isize::MIN, true),
            ("Shift+End", isize::MAX, true),
            ("ArrowUp", -1, false),
            ("ArrowDown", 1, false),
            ("Home", isize::MIN, false),
            ("End", isize::MAX, false),
        ] {
            if ui.key_pressed(key) {
                let index = match outline::index_of(&self.rows, self.cursor) {
                    None if step == 1 => 0,
                    from => from.unwrap_or(0).saturating_add_signed(step),
                };
                return self.walk_to(editor, index, extend);
            }
        }

        let (left, right) = (ui.key_pressed("ArrowLeft"), ui.key_pressed("ArrowRight"));
        let Some(id) = self.cursor.filter(|_| (left || right) && !self.searching()) else { return Ok(()) };
        let is_parent = || self.shows_hierarchy() && editor.object(id).info().is_some_and(|info| info.child_count > 0);
        let next = match (right, self.is_group(id) || is_parent(), self.is_expanded(id)) {
            (true, true, false) | (false, true, true) => {
                self.expand(id, right);
                None
            }
            (true, true, true) => outline::index_of(&self.rows, Some(id)).map(|index| index + 1),
            (true, false, _) => None,
            (false, ..) => outline::index_of(&self.rows, self.parent(editor, id)),
        };
        next.map_or(Ok(()), |index| self.walk_to(editor, index, false))
    }

    fn walk_to(&mut self, editor: Editor<'_>, index: usize, extend: bool) -> Result {
        let index = index.min(self.rows.len() - 1);
        self.reveal(editor, self.rows[index].id);
        self.pick(editor, index, extend, false)
    }
}
