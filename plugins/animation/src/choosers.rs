//! Property editors that list the selection's clips and bones, beside a field that takes any other name.

use maquette_sdk::prelude::*;
use maquette_skeleton::player::CLIP_EDITOR;

use crate::sets::{Sets, model_of};

pub const BONE_EDITOR: &str = "animation.bone";

pub fn register(plugin: &mut Plugin, sets: &Sets) {
    let (for_clips, for_bones) = (sets.clone(), sets.clone());
    plugin.property_editor(CLIP_EDITOR, move |ui, property, value| {
        let advice = "The object has no model with clips";
        choose(ui, property, value, "Choose a clip", advice, |object| clips(&for_clips, object))
    });
    plugin.property_editor(BONE_EDITOR, move |ui, property, value| {
        let advice = "Drag this object onto a rigged model in the tree first";
        let bones =
            |object: Object<'_>| for_bones.rig_around(object).bones.iter().map(|(name, _)| name.clone()).collect();
        choose(ui, property, value, "Choose a bone", advice, bones)
    });
}

/// Those of an object's model. For a node, that is the one that it names, or else its graph's.
fn clips(sets: &Sets, selected: Object<'_>) -> Vec<Text> {
    let editor = selected.editor();
    let first = selected.get::<Id>("object").map_or(selected, |id| editor.object(id));
    let mut lineage = editor.lineage(first.id()).map(|id| editor.object(id));
    let Some(Ok(set)) = lineage.find_map(model_of).map(|model| sets.of(editor, &model)) else { return Vec::new() };
    let mut names = Vec::new();
    for name in set.clips().iter().flat_map(|clip| [&clip.family, &clip.name]) {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    names
}

fn choose(
    ui: &mut Ui<'_>,
    property: &Property,
    value: &mut Value,
    tooltip: &str,
    advice: &str,
    list: impl Fn(Object<'_>) -> Vec<Text>,
) -> Result<bool> {
    let (present, label, mut held) = (value.to::<Text>().unwrap_or_default(), property.label(), false);
    ui.row(Widget::default().id(&property.name).rightmost_first(true), |ui| {
        ui.menu(Widget::default().id("names").tooltip(tooltip).icon("caret-down"), |ui| {
            let editor = ui.editor();
            let names = editor.selection().first().map(|&id| list(editor.object(id))).unwrap_or_default();
            if names.is_empty() {
                ui.label(Widget::new(advice).dim(true));
            }
            for name in names {
                if ui.button(Widget::new(&name).selected(name == present)).clicked() {
                    *value = name.into();
                }
            }
            Ok(())
        })?;
        held = ui.value_editor(Widget::new(&label).id("name"), &Property::text(&property.name, ""), value).held();
        Ok(())
    })?;
    Ok(held)
}
