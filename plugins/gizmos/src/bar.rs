//! The row of options above the viewports.

use maquette_sdk::prelude::*;

use crate::options::{About, Options};
use crate::snapping::{ANGLE, GRID, SCALE, Step};

pub fn show(ui: &mut Ui<'_>, options: Options) -> Result {
    [GRID, ANGLE, SCALE].iter().try_for_each(|step| menu_of(ui, step))?;
    let tooltip = format!("Turn and scale about: {}", options.about.name());
    ui.menu(Widget::default().id("pivot").icon(options.about.icon()).tooltip(&tooltip), |ui| {
        About::ALL.into_iter().for_each(|about| ui.command(about.command()));
        Ok(())
    })
}

fn menu_of(ui: &mut Ui<'_>, step: &Step) -> Result {
    let editor = ui.editor();
    let present = step.get(editor);
    let spell = |number: f64| match step.unit {
        "" => format!("×{number}"),
        "°" => format!("{number}°"),
        unit => format!("{number} {unit}"),
    };
    ui.menu(Widget::new(&spell(present)).id(step.name).icon(step.icon).tooltip(step.help), |ui| {
        ui.label(Widget::new(step.label).dim(true));
        for &usual in step.usual {
            if ui.button(Widget::new(&spell(usual)).selected(usual == present)).clicked() {
                editor.set_setting(step.name, usual)?;
            }
        }
        ui.separator();
        match ui.button(Widget::new("Another step…").tooltip("Any step can be typed on the options page")).clicked() {
            true => editor.run_command("edit.options", &[]),
            false => Ok(()),
        }
    })
}
