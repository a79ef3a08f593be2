//! The list of a map's layers, from the front to the back.

use maquette_sdk::prelude::*;
use maquette_tiles::{Source, schema};
use maquette_tiling::Scene;

use super::{advise, bar, brief, icon_button};
use crate::layer::{Layer, outline};
use crate::making::{LAYER_KINDS, add_layer};
use crate::studio::Studio;

/// More than this many would leave no room for tiles, so only those round the present one are listed.
const MOST_ROWS: usize = 6;
/// From the right: each flag, with the verb and the icon for when it is off and on.
const TOGGLES: [(&str, [(&str, &str); 2]); 2] = [
    (names::HIDDEN, [("Hide", "eye"), ("Show", "eye-slash")]),
    (names::LOCKED, [("Lock", "lock-simple-open"), ("Unlock", "lock-simple")]),
];

pub fn show(ui: &mut Ui<'_>, studio: &Studio, map: Id, layer: Option<Layer>) -> Result {
    let (editor, rows) = (ui.editor(), outline(ui.editor(), map));
    let place_of = |id: Id| rows.iter().position(|(own, _)| *own == id);
    let place = editor.selection().pop().and_then(place_of).or(layer.and_then(|layer| place_of(layer.id)));
    let present = place.map(|place| rows[place].0);
    bar(ui, "map", |ui| choose_map(ui, studio, map), |ui| buttons(ui, map, present))?;
    if rows.is_empty() {
        advise(ui, "This map has no layers. Add one with +.");
    }
    let first = place.unwrap_or(0).saturating_sub(MOST_ROWS / 2).min(rows.len().saturating_sub(MOST_ROWS));
    rows.iter().skip(first).take(MOST_ROWS).try_for_each(|&(id, depth)| row(ui, id, depth, present == Some(id)))?;
    if rows.len() <= MOST_ROWS {
        return Ok(());
    }
    ui.menu(Widget::new(&format!("All {} layers", rows.len())).id("all layers"), |ui| {
        rows.iter().try_for_each(|&(id, _)| choice(ui, id, present == Some(id)))
    })
}

/// An entry of a menu that selects an object.
fn choice(ui: &mut Ui<'_>, id: Id, is_chosen: bool) -> Result {
    let (object, key) = (ui.editor().object(id), id.to_string());
    let (name, icon) = (brief(&object.name()), object.info().map(|info| info.icon).unwrap_or_default());
    let clicked = ui.button(Widget::new(&name).id(&key).icon(&icon).selected(is_chosen)).clicked();
    if clicked { ui.editor().select(&[id]) } else { Ok(()) }
}

fn choose_map(ui: &mut Ui<'_>, studio: &Studio, map: Id) -> Result {
    let (maps, name) = (studio.all(ui.editor(), schema::MAP), brief(&ui.editor().object(map).name()));
    let look = Widget::new(&name).id("maps").icon("map-trifold");
    if maps.len() > 1 {
        return ui.menu(look.tooltip("Choose a map"), |ui| maps.iter().try_for_each(|&id| choice(ui, id, id == map)));
    }
    if ui.button(look.tooltip("Shows the map's size and grid in Properties")).clicked() {
        super::details::show_in_properties(ui.editor(), map)?;
    }
    Ok(())
}

fn buttons(ui: &mut Ui<'_>, map: Id, present: Option<Id>) -> Result {
    let (editor, scene) = (ui.editor(), Scene(ui.editor()));
    if icon_button(ui, "trash", "Delete the layer", present.is_some()) {
        editor.transact("Delete layer", || editor.delete(present.as_slice()))?;
    }
    let parent = present.and_then(|id| scene.parent(id));
    let mut siblings = if parent.is_some() { editor.children(parent) } else { Vec::new() };
    siblings.retain(|id| scene.type_of(*id).is_some_and(|own| schema::LAYERS.contains(&own.as_str())));
    let place = siblings.iter().position(|id| Some(*id) == present);
    let (behind, ahead) = (place.and_then(|place| place.checked_sub(1)), place.map(|place| place + 1));
    let moves = [
        ("arrow-down", "Move the layer back", behind),
        ("arrow-up", "Move the layer forward", ahead.filter(|ahead| *ahead < siblings.len()).map(|ahead| ahead + 1)),
    ];
    for (icon, name, before) in moves {
        if icon_button(ui, icon, name, before.is_some()) {
            let before = before.and_then(|before| siblings.get(before)).copied();
            editor.transact("Move layer", || editor.reparent(present.as_slice(), parent, before))?;
        }
    }
    ui.menu(Widget::default().id("add").icon("plus").tooltip("Add a layer"), |ui| {
        for kind @ [_, label, _] in LAYER_KINDS {
            if ui.button(label).clicked() {
                editor.transact("Add layer", || {
                    add_layer(editor, map, kind)?;
                    // Just in front of the present one, as in Tiled.
                    let before = ahead.and_then(|ahead| siblings.get(ahead)).copied();
                    editor.reparent(&editor.selection(), parent.or(Some(map)), before)
                })?;
            }
        }
        Ok(())
    })
}

fn row(ui: &mut Ui<'_>, id: Id, depth: u32, is_present: bool) -> Result {
    let (editor, layer, key) = (ui.editor(), ui.editor().object(id), id.to_string());
    let (Some(info), name) = (layer.info(), layer.name()) else { return Ok(()) };
    let look = Widget::new(&name).id(&key).icon(&info.icon).colour(info.colour).depth(depth).buttons(TOGGLES.len());
    let response = ui.item(look.selected(is_present).dim(info.hidden));
    if response.double_clicked() {
        super::details::show_in_properties(editor, id)?;
    } else if response.clicked() {
        editor.select(&[id])?;
    }
    for (flag, states) in TOGGLES {
        let on = layer.get(flag).unwrap_or(false);
        let (verb, icon) = states[usize::from(on)];
        if ui.item_button(Widget::default().icon(icon).tooltip(&format!("{verb} layer {name}")).dim(!on)).clicked() {
            editor.transact(&format!("{verb} layer"), || {
                if on { editor.reset(&[id], flag) } else { layer.set(flag, true) }
            })?;
        }
    }
    Ok(())
}
