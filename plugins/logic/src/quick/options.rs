//! The row above the viewport in which a rule is chosen.

use maquette_sdk::graph::Pin;
use maquette_sdk::pack::{Catalogue, Objects, names::*};
use maquette_sdk::prelude::*;

use super::rule::{Rule, Verb, verbs};
use crate::library::{caption, label};
use crate::look::properties_of;
use crate::offers::has_setting;
use crate::types::category_colour;

/// Lets an object give way to one that holds it, since what is hit is often a piece of what is meant.
fn object_menu(ui: &mut Ui<'_>, role: &str, hit: Id, chosen: &mut Id) -> Result {
    let editor = ui.editor();
    let name: String = caption(editor, *chosen).chars().take(14).collect();
    ui.menu(Widget::new(&name).id(role).tooltip(role), |ui| {
        for id in editor.lineage(hit) {
            let icon = editor.object(id).info().map(|info| info.icon).unwrap_or_default();
            if ui
                .button(Widget::new(&caption(editor, id)).id(&id.to_string()).icon(&icon).selected(id == *chosen))
                .clicked()
            {
                *chosen = id;
            }
        }
        Ok(())
    })
}

/// Gives the verb that is clicked, with the property of `object` that it is for if it needs one.
fn verb_menu(
    ui: &mut Ui<'_>,
    catalogue: &Catalogue,
    title: &str,
    cause: bool,
    object: Id,
) -> Result<Option<(Verb, Option<Text>)>> {
    let (editor, mut picked) = (ui.editor(), None);
    let role = if cause { "What sets it off" } else { "What happens" };
    ui.menu(Widget::new(title).id(role).tooltip(role), |ui| {
        for (node_type, verbs) in verbs(catalogue, cause) {
            let colour = category_colour(&node_type.category);
            let options: Vec<(Verb, Option<Text>)> = match has_setting(node_type, PROPERTY) {
                true if cause => continue,
                true => properties_of(editor.object(object))
                    .iter()
                    .map(|one| (verbs[0].clone(), Some(one.name.as_str().into())))
                    .collect(),
                false => verbs.into_iter().map(|verb| (verb, None)).collect(),
            };
            if let [only] = options.as_slice() {
                let name = only.0.label(catalogue);
                let entry = Widget::new(&name).icon(&node_type.icon).colour(colour);
                picked = ui.button(entry.tooltip(&node_type.help)).clicked().then(|| only.clone()).or(picked.take());
                continue;
            }
            ui.menu(
                Widget::new(&node_type.label).icon(&node_type.icon).colour(colour).tooltip(&node_type.help),
                |ui| {
                    let clicked = |(verb, property): &(Verb, Option<Text>)| {
                        ui.button(&label(property.as_ref().unwrap_or(&verb.pin))).clicked()
                    };
                    picked = options.into_iter().filter(clicked).last().or(picked.take());
                    Ok(())
                },
            )?;
        }
        Ok(())
    })?;
    Ok(picked)
}

impl Rule {
    fn property(&self) -> Option<&str> {
        self.values.iter().find(|(name, _)| name == PROPERTY)?.1.as_str()
    }

    /// Has it set a property of the target, at first to what that is now, or to the opposite for a yes or no.
    pub fn aim_at(&mut self, editor: Editor<'_>, property: &str) {
        let value = editor.property(self.target, property).map(|now| now.to::<bool>().map_or(now, |yes| (!yes).into()));
        self.values =
            [(PROPERTY.into(), property.into())].into_iter().chain(value.map(|value| (VALUE.into(), value))).collect();
    }

    pub fn effect_label(&self, catalogue: &Catalogue) -> String {
        let verb = self.effect.label(catalogue);
        self.property().map_or(verb.clone(), |property| verb.replace("property", &label(property).to_lowercase()))
    }

    /// `hits` are the objects that the drag began and ended on.
    pub fn edit(&mut self, ui: &mut Ui<'_>, catalogue: &Catalogue, hits: [Id; 2]) -> Result {
        let editor = ui.editor();
        object_menu(ui, "The object that sets it off", hits[0], &mut self.source)?;
        if let Some((cause, _)) = verb_menu(ui, catalogue, &self.cause.label(catalogue), true, self.source)? {
            self.cause = cause;
        }
        ui.label(Widget::default().icon("arrow-right").dim(true));
        object_menu(ui, "The object that it acts on", hits[1], &mut self.target)?;
        if let Some((effect, property)) = verb_menu(ui, catalogue, &self.effect_label(catalogue), false, self.target)? {
            let takes_value =
                catalogue.get(&effect.type_id).is_some_and(|one| one.inputs.iter().any(|pin| pin.name() == VALUE));
            (self.effect, self.values) = (effect, Vec::new());
            property.inspect(|property| self.aim_at(editor, property));
            self.values.retain(|(name, _)| takes_value || name != VALUE);
        }
        let property = self.property().and_then(|name| {
            properties_of(editor.object(self.target)).into_iter().find(|one| one.name.as_str() == name)
        });
        if let Some((property, (_, value))) = property.zip(self.values.iter_mut().find(|(name, _)| name == VALUE)) {
            let width = Pin { editor: Some((property.clone(), value.clone())), ..Default::default() }.editor_width();
            if width > 0.0 {
                ui.value_editor(Widget::default().id("value").width(width as f32), &property, value);
            }
        }
        ui.label(Widget::new("after").dim(true));
        let (property, mut delay) =
            (Property::number("delay", 0.0).range(0.0..=3600.0).unit("s"), Value::Number(self.delay));
        ui.value_editor(Widget::default().id("delay").width(44.0), &property, &mut delay);
        self.delay = delay.to().unwrap_or(self.delay);
        self.once ^= ui.button(Widget::new("Once").tooltip("Only the first time").selected(self.once)).clicked();
        Ok(())
    }
}
