//! The menu of a node, a wire or a comment.

use maquette_sdk::graph::End;
use maquette_sdk::pack::{Carries, Objects, names::*};
use maquette_sdk::prelude::*;

use super::Window;
use crate::library::caption;
use crate::mirror::Mirror;
use crate::types::{COLOUR, KINDS, kind_colour};
use crate::wiring;

const TINTS: [(&str, u32); 6] = [
    ("Grey", 0x8f9bb0),
    ("Red", 0xe8555d),
    ("Yellow", 0xe0b84a),
    ("Green", 0x62b85a),
    ("Blue", 0x4f9be8),
    ("Violet", 0xb48cf0),
];

/// A submenu that gives a property a value of another kind.
pub fn kinds(ui: &mut Ui<'_>, title: &str, object: Object<'_>, name: &str) -> Result {
    let present = object.value(name).map(|value| value.kind());
    ui.menu(Widget::new(title).icon("shapes"), |ui| {
        for (kind, label) in KINDS {
            let entry = Widget::new(label).icon("circle").colour(kind_colour(kind)).selected(present == Some(kind));
            if ui.button(entry).clicked() && present != Some(kind) {
                wiring::set_any(object, name, kind.blank())?;
            }
        }
        Ok(())
    })
}

impl Window {
    pub(super) fn menu(&mut self, ui: &mut Ui<'_>, mirror: &Mirror) -> Result {
        let (editor, sheet, (Some(target), at)) = (ui.editor(), &mirror.sheet, self.menu) else { return Ok(()) };
        let chosen = |ui: &mut Ui<'_>, text: &str, icon: &str| ui.button(Widget::new(text).icon(icon)).clicked();
        if let Some(fault) = mirror.faults.get(&target).filter(|_| sheet.links.contains_key(&target)) {
            ui.label(Widget::new(&fault.message).error(true));
        } else if sheet.links.contains_key(&target) && chosen(ui, "Add a reroute", "dot-outline") {
            wiring::reroute(editor, sheet, target, at)?;
        }
        if let Some(step) = sheet.steps.get(&target) {
            if let Some(subject) = step.subject() {
                let verb = if editor.type_of(subject).is_some_and(|id| id == SUBGRAPH) { "Open" } else { "Show" };
                if chosen(ui, &format!("{verb} {}", caption(editor, subject)), "arrow-square-out") {
                    self.follow(editor, mirror, target)?;
                }
            }
            let is_wired = |pin: &str| sheet.links.values().any(|link| link.to == End::new(target, pin));
            for pin in step
                .pins
                .iter()
                .flat_map(|pins| &pins.inputs)
                .filter(|pin| pin.carries == Carries::Any && !is_wired(pin.name()))
            {
                kinds(
                    ui,
                    &format!("Kind of {}", pin.property.label().to_lowercase()),
                    editor.object(target),
                    pin.name(),
                )?;
            }
            ["logic.list_wires", "logic.breakpoint", "logic.add_comment", "logic.make_subgraph", "logic.tidy"]
                .into_iter()
                .for_each(|command| ui.command(command));
            ui.separator();
        }
        if sheet.comments.contains(&target) {
            ui.menu(Widget::new("Colour").icon("palette"), |ui| {
                let tints = TINTS.map(|(name, rgb)| (name, Colour::hex(rgb))).into_iter();
                let mut picked = tints
                    .filter(|(name, colour)| ui.button(Widget::new(name).icon("circle").colour(*colour)).clicked());
                picked.try_for_each(|(_, colour)| editor.object(target).set(COLOUR, colour))
            })?;
        }
        let of_a_box = [
            ("Rename", "pencil-simple", "tree.rename"),
            ("Cut", "scissors", "edit.cut"),
            ("Copy", "copy-simple", "edit.copy"),
            ("Duplicate", "copy", "edit.duplicate"),
        ];
        for (text, icon, command) in
            of_a_box.into_iter().filter(|_| sheet.has_box(target)).chain([("Delete", "trash", "edit.delete")])
        {
            if chosen(ui, text, icon) {
                self.run(editor, mirror, command, at)?;
            }
        }
        Ok(())
    }
}
