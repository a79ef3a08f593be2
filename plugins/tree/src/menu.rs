//! The menu of a row.

use maquette_sdk::ObjectInfo;
use maquette_sdk::prelude::*;

use crate::panel::Panel;

pub const VISIBILITY: [&str; 3] = ["layers.hide", "layers.lock", "view.isolate"];

impl Panel {
    pub fn menu(&mut self, ui: &mut Ui<'_>, id: Id, info: &ObjectInfo) -> Result {
        let editor = ui.editor();
        ["view.frame", "tree.rename", "edit.duplicate", "edit.delete"].into_iter().for_each(|id| ui.command(id));
        ui.separator();
        VISIBILITY.into_iter().for_each(|id| ui.command(id));
        ui.separator();
        let prefab: &[&str] = match (info.part, info.instance) {
            (true, _) => &["prefab.edit", "prefab.apply", "prefab.revert"],
            (false, true) => &["prefab.edit", "prefab.apply", "prefab.revert", "prefab.unpack", "prefab.make"],
            (false, false) => &["arrange.group", "prefab.make"],
        };
        prefab.iter().for_each(|id| ui.command(id));
        ui.separator();
        if ui.button(Widget::new("Select children").icon("tree-view").disabled(info.child_count == 0)).clicked() {
            self.expand(id, true);
            self.select(editor, &editor.children(Some(id)))?;
        }
        let to_the_top = Widget::new("Move to top level").icon("arrow-line-left");
        if ui.button(to_the_top.disabled(info.parent.is_none() || info.part)).clicked() {
            editor.reparent(&self.selection_in_row_order(editor), None, None)?;
        }
        Ok(())
    }
}
