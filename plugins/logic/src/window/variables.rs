//! The open graph's variables, beside the canvas.

use maquette_sdk::pack::names::VALUE;
use maquette_sdk::prelude::*;

use super::{Window, menu};
use crate::library::{Wish, caption};
use crate::mirror::Mirror;
use crate::types::kind_colour;
use crate::wiring;

impl Window {
    pub(super) fn variables(&mut self, ui: &mut Ui<'_>, mirror: &Mirror) -> Result {
        ui.label(Widget::new("Variables").dim(true));
        ui.scroll(Widget::default().id("list"), |ui| {
            mirror.sheet.variables.iter().try_for_each(|&id| self.variable(ui, mirror, id))
        })
    }

    fn variable(&mut self, ui: &mut Ui<'_>, mirror: &Mirror, id: Id) -> Result {
        let (editor, key) = (ui.editor(), id.to_string());
        let (variable, name) = (editor.object(id), caption(editor, id));
        let draft = self.draft.take_if(|(drafted, _)| *drafted == id).map(|(_, value)| value);
        let mut value = draft.clone().or_else(|| variable.value(VALUE)).unwrap_or(Value::Number(0.0));
        if self.renaming.as_ref().is_some_and(|renaming| renaming.id == id) {
            self.name_field(ui)?;
        } else {
            let row = Widget::new(&name).id(&key).icon("circle").colour(kind_colour(value.kind()));
            let help = "Drag it on to the canvas to get or set it. Right-click to change its kind";
            let response = ui.item(row.tooltip(help).selected(self.selection.contains(&id)));
            if response.drag_started() {
                ui.start_drag(&name, &Value::list([id]));
            } else if response.double_clicked() {
                self.library.wish(Wish::Rename(id));
            } else if response.clicked() {
                self.select(editor, &[id])?;
            }
            ui.context_menu(|ui| {
                if ui.button(Widget::new("Rename").icon("pencil-simple")).clicked() {
                    self.library.wish(Wish::Rename(id));
                }
                menu::kinds(ui, "Kind", variable, VALUE)?;
                let delete = ui.button(Widget::new("Delete").icon("trash")).clicked();
                if delete { wiring::delete(editor, mirror.sheet.id, &[id]) } else { Ok(()) }
            })?;
        }
        let property = Property::new(VALUE, value.kind().blank());
        let response = ui.value_editor(Widget::default().id(&format!("value of {key}")), &property, &mut value);
        match (draft.is_some() || response.changed()) && !response.cancelled() {
            true if response.held() => self.draft = Some((id, value)),
            true => variable.set(VALUE, value)?,
            false => {}
        }
        Ok(())
    }
}
