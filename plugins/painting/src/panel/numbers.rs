//! What obstruction and zone layers are painted with.

use maquette_drafting::overlay::REMOVING;
use maquette_sdk::canvas::{Framing, Ink};
use maquette_sdk::prelude::*;
use maquette_tiles::{Grid, Obstruction, Orientation, Zone};

use super::edits::{Edits, declared};
use super::{advise, bar, brief, icon_button};
use crate::art::CHOSEN;
use crate::layer::Layer;
use crate::making::add_zone;
use crate::stamp::{Piece, Stamp};
use crate::studio::Studio;

/// The number that the stamp is, if it is only one.
fn chosen(studio: &Studio, editor: Editor<'_>, layer: Layer) -> Option<u32> {
    match studio.stamp(editor, layer)?.pieces[..] {
        [(_, piece)] if piece.is_number() => Some(piece.cell.tile().0),
        _ => None,
    }
}

fn choose(studio: &Studio, editor: Editor<'_>, layer: Layer, number: u32) -> Result {
    studio.set_stamp(layer.holds, Stamp::of(Piece::number(number)));
    studio.start_painting(editor)
}

pub fn obstructions(ui: &mut Ui<'_>, studio: &Studio, layer: Layer) -> Result {
    let (present, square) = (chosen(studio, ui.editor(), layer), Grid::default());
    // Elsewhere every obstruction fills its cell.
    let count = if layer.grid.orientation == Orientation::Orthogonal { Obstruction::ALL.len() } else { 1 };
    ui.row(Widget::default().id("obstructions"), |ui| {
        for &shape in &Obstruction::ALL[..count] {
            let (number, name) = (shape.cell().0, format!("Obstruction: {}", shape.name()));
            let framing = Framing::around(DVec2::ZERO, square.cell_size()).height(32.0);
            let response = ui.canvas(Widget::default().id(&name).tooltip(&name).width(32.0), framing, |canvas| {
                let ink = Ink::line(REMOVING, 1.0).filled(REMOVING.with_alpha(0.4));
                canvas.polygon(&shape.outline(&square, shape.cell()), ink);
                if present == Some(number) {
                    canvas.rectangle(canvas.visible()[0], canvas.visible()[1], Ink::line(CHOSEN, 4.0));
                }
                Ok(())
            })?;
            if response.clicked() {
                choose(studio, ui.editor(), layer, number)?;
            }
        }
        Ok(())
    })?;
    advise(ui, "X and Y mirror a slope. A tile blocks with its collision shapes.");
    Ok(())
}

pub fn zones(ui: &mut Ui<'_>, studio: &Studio, edits: &mut Edits, layer: Layer) -> Result {
    let (editor, zones) = (ui.editor(), crate::studio::zones(ui.editor(), layer.id));
    let number = chosen(studio, editor, layer);
    let picked = zones.iter().find(|(_, zone)| Some(zone.number) == number);
    let present = picked.map(|(id, _)| *id);
    let heading = |ui: &mut Ui<'_>| {
        ui.label(Widget::new("Zones").strong(true));
        Ok(())
    };
    bar(ui, "zones", heading, |ui| {
        if icon_button(ui, "trash", "Delete the zone", present.is_some()) {
            editor.transact("Delete zone", || editor.delete(present.as_slice()))?;
        }
        if icon_button(ui, "plus", "Add a zone", true) {
            choose(studio, editor, layer, editor.transact("Add zone", || add_zone(editor, layer.id))?)?;
        }
        Ok(())
    })?;
    match picked {
        Some((id, zone)) => {
            edits.properties(ui, *id, &[names::NAME])?;
            edits.field(ui, &declared::<Zone>("colour"), &zone.shade(), |new| editor.object(*id).set("colour", new))?;
            edits.properties(ui, *id, &["class"])?;
        }
        None if zones.is_empty() => advise(ui, "This layer has no zones. Add one with +, and paint where it lies."),
        None => {}
    }
    let rows = ui.rows(Widget::default().id("zones"), zones.len(), None, |ui, index| {
        let (id, zone) = &zones[index];
        let (name, key) = (brief(&editor.object(*id).name()), id.to_string());
        let look = Widget::new(&name).id(&key).icon("square-half").colour(Some(zone.shade().with_alpha(1.0)));
        if ui.item(look.selected(present == Some(*id))).clicked() {
            choose(studio, editor, layer, zone.number)
        } else {
            Ok(())
        }
    });
    rows.map(drop)
}
