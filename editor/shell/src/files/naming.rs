//! Asking what to call the thing that a command makes of the selection.

use egui::text::{CCursor, CCursorRange};
use egui::{TextEdit, WidgetInfo, WidgetType};
use maquette_host::{Command, Host};
use maquette_model::{Text, Value};

use crate::dialogs::{buttons, dialog};

pub(super) struct Naming {
    command: Text,
    title: Text,
    name: String,
    /// Whether its field has been given the keyboard.
    begun: bool,
}

impl Naming {
    /// It offers the name of the object that was selected last.
    pub fn new(host: &Host, command: &Command) -> Self {
        let document = host.document();
        let last = document.selection().last().and_then(|&id| document.world().record(id));
        let name = last.map(|record| record.name().into()).unwrap_or_default();
        Self { command: command.id.clone(), title: command.label.clone(), name, begun: false }
    }

    /// Gives itself back until it has been answered.
    pub fn show(mut self, ctx: &egui::Context, host: &Host) -> Option<Self> {
        let answer = dialog(ctx, &self.title, |ui| {
            let mut field =
                TextEdit::singleline(&mut self.name).hint_text("Name").desired_width(f32::INFINITY).show(ui);
            field.response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "New name"));
            if !self.begun && !ui.is_sizing_pass() {
                self.begun = true;
                let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
                field.state.cursor.set_char_range(Some(all));
                field.state.store(ctx, field.response.id);
                field.response.request_focus();
            }
            buttons(ui, &["Make", "Cancel"])
        });
        match answer? {
            Some("Make") if !self.name.trim().is_empty() => {
                let arguments = Value::map([("name", self.name.trim().into())]);
                host.console().report(host.run_command(&self.command, Some(arguments)));
                None
            }
            Some("Make") => Some(Self { begun: false, ..self }),
            Some(_) => None,
            None => Some(self),
        }
    }
}
