//! A property editor: a small whole number as a row of stars. Undo and multiple selection are the editor's job.

use maquette_sdk::prelude::*;

pub const EDITOR: &str = "dungeon.stars";
const MOST: f64 = 10.0;

pub fn register(plugin: &mut Plugin) {
    plugin.property_editor(EDITOR, |ui, property, value| {
        let (present, most) = (value.to::<i64>().unwrap_or_default(), property.range.1.min(MOST) as i64);
        ui.row("stars", |ui| {
            for number in 1..=most {
                let tooltip = format!("{number} of {most}");
                let colour = Colour::hex(if number <= present { 0xffc840 } else { 0x5c6068 });
                if ui.button(Widget::default().id(&tooltip).icon("star").colour(colour).tooltip(&tooltip)).clicked() {
                    *value = number.into();
                }
            }
            Ok(())
        })?;
        // A click is a whole edit. A slider would say true until it was let go.
        Ok(false)
    });
}
