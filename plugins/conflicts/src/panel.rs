//! The Conflicts window, which opens by itself on a scene that has any.

use std::cell::RefCell;
use std::rc::Rc;

use maquette_sdk::model::conflict::{Conflict, Side};
use maquette_sdk::prelude::*;

use crate::stored::Watch;
use crate::{resolve, visit, wording};

const SIDES: [(Side, &str); 2] = [(Side::Theirs, "Theirs"), (Side::Ours, "Ours")];
/// In points, and the characters of a value that fit.
const BUTTON_WIDTH: f32 = 220.0;
const BUTTON_LETTERS: usize = 26;

pub fn register(plugin: &mut Plugin) {
    let watch = Rc::new(RefCell::new(Watch::default()));
    plugin.on_changes({
        let watch = watch.clone();
        move |editor, changes| watch.borrow_mut().hear(editor, changes)
    });
    plugin
        .window("conflicts", "Conflicts", move |ui| {
            let conflicts =
                watch.borrow_mut().conflicts(ui.editor()).map(|(id, one)| (id, one.clone())).collect::<Vec<_>>();
            draw(ui, &conflicts)
        })
        .icon("git-merge")
        .place(Place::Bottom)
        .closed()
        .raised_on(occasions::CONFLICTS);
}

fn draw(ui: &mut Ui<'_>, conflicts: &[(Id, Conflict)]) -> Result {
    if conflicts.is_empty() {
        let advice = "There are no conflicts.\nWhen a merge finds that two people changed the same thing, choose between them here.";
        ui.label(Widget::new(advice).dim(true).centred(true));
        return Ok(());
    }
    ui.row(Widget::default().id("bar").rightmost_first(true), |ui| {
        for (side, _) in SIDES {
            if ui.button(Widget::new(&format!("Take all {}", side.name())).width(BUTTON_WIDTH)).clicked() {
                resolve::take(ui.editor(), side, conflicts.to_vec())?;
            }
        }
        let count = format!("{} to resolve. Click the value to keep.", conflicts.len());
        ui.row(Widget::default().id("count"), |ui| {
            ui.label(Widget::new(&count).dim(true));
            Ok(())
        })
    })?;
    ui.separator();
    ui.rows(Widget::default().id("conflicts"), conflicts.len(), None, |ui, index| row(ui, &conflicts[index])).map(drop)
}

fn row(ui: &mut Ui<'_>, (id, conflict): &(Id, Conflict)) -> Result {
    let editor = ui.editor();
    let object = editor.object(*id);
    let subject = wording::subject(object, conflict);
    ui.row(Widget::default().id(&format!("{id} {subject}")).rightmost_first(true), |ui| {
        for (side, label) in SIDES {
            let value = wording::side(conflict, side, |id| wording::name(editor.object(id)));
            let text = format!("{label}: {}", wording::shortened(&value, BUTTON_LETTERS));
            let tooltip = format!("Take {}: {}", side.name(), wording::shortened(&value, 500));
            if ui.button(Widget::new(&text).id(label).tooltip(&tooltip).width(BUTTON_WIDTH)).clicked() {
                resolve::take(editor, side, vec![(*id, conflict.clone())])?;
            }
        }
        let Some(info) = object.info() else { return Ok(()) };
        let text = format!("{}  ·  {subject}", wording::name(object));
        let item = Widget::new(&text).id("object").icon(&info.icon).colour(info.colour).selected(info.selected);
        if ui.item(item).clicked() { visit(editor, *id) } else { Ok(()) }
    })
}
