//! The dialog that sets one export target. Nothing is written until it is saved, and then as one undo step.

use std::rc::Rc;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, ScrollArea, Ui, WidgetInfo, WidgetType};
use maquette_host::{Host, Result, TargetSettings};
use maquette_model::{Property, Value};

use crate::desk::Desk;
use crate::dialogs::{buttons, dialog, room, sentence};
use crate::{focus, options, theme};

/// Of each value's editor, in points.
const WIDTH: f32 = 296.0;
/// The keys that say too little to be labels.
const LABELS: [(&str, &str); 3] = [("ending", "file ending"), ("up", "up axis"), ("strip", "strip editor-only")];

pub(super) struct TargetForm {
    name: String,
    saved: TargetSettings,
    edited: TargetSettings,
    /// Why it could not be saved.
    refusal: Option<String>,
}

/// The keys whose values have been changed.
fn changed<'a>(saved: &[(Property, Value)], edited: &'a [(Property, Value)]) -> Vec<(&'a str, Value)> {
    let differing = saved.iter().zip(edited).filter(|(old, new)| old.1 != new.1);
    differing.map(|(_, (property, value))| (property.name.as_str(), value.clone())).collect()
}

impl TargetForm {
    pub fn new(host: &Host, name: &str) -> Result<Self> {
        let saved = host.export_target_settings(name)?;
        Ok(Self { name: name.into(), edited: saved.clone(), saved, refusal: None })
    }

    /// Says whether it is still open.
    pub fn show(&mut self, ctx: &egui::Context, host: &Host, desk: &Rc<Desk>) -> bool {
        let was_in_menu = egui::Popup::is_any_open(ctx);
        let answer = dialog(ctx, &format!("Export target: {}", self.name), |ui| {
            let height = room(ui) + if self.refusal.is_some() { 30.0 } else { 80.0 };
            let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
            area.show(ui, |ui| self.rows(ui, host, desk));
            self.refusal.as_ref().map(|refusal| ui.colored_label(theme::error(), refusal));
            buttons(ui, &["Save", "Cancel"])
        });
        match answer {
            Some(Some("Save")) => {
                self.refusal = self.save(host).err().map(|error| sentence(&error.to_string()));
                self.refusal.is_some()
            }
            Some(choice) => choice.is_none(),
            // Esc closes the menu first.
            None => was_in_menu,
        }
    }

    fn rows(&mut self, ui: &mut Ui, host: &Host, desk: &Rc<Desk>) {
        ui.spacing_mut().item_spacing.y = 6.0;
        let TargetSettings { own, options, scenes, scene_choices } = &mut self.edited;
        options::row(ui, "Scenes", "A scene that one of these names is exported too", |ui| {
            let listed: Vec<&str> = scenes.iter().map(|scene| scene.as_str()).collect();
            let caption = if listed.is_empty() { "Every scene and prefab".into() } else { listed.join(", ") };
            let button = egui::Button::new(caption).right_text(theme::icon("caret-down")).truncate();
            let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            ui.set_max_width(WIDTH);
            let menu = MenuButton::from_button(button.min_size(egui::vec2(WIDTH, theme::ROW))).config(stays_open);
            let (response, _) = menu.ui(ui, |ui| {
                ScrollArea::vertical().max_height(room(ui)).min_scrolled_height(room(ui)).show(ui, |ui| {
                    for choice in scene_choices.iter() {
                        let mut is_listed = scenes.contains(choice);
                        if ui.checkbox(&mut is_listed, choice.as_str()).changed() && !scenes.remove(choice) {
                            scenes.insert(choice.clone());
                        }
                    }
                });
            });
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Scenes"));
            focus::mark(&response, focus::Kind::Opener);
        });
        for (group, heading) in [(own, None), (options, Some("The format's options"))] {
            if let Some(heading) = heading.filter(|_| !group.is_empty()) {
                ui.separator();
                ui.strong(heading);
            }
            for (property, value) in group {
                let label = LABELS.iter().find(|(key, _)| heading.is_none() && *key == property.name.as_str());
                let shown = Property { name: label.map_or(property.name, |one| one.1.into()), ..property.clone() };
                ui.push_id(heading, |ui| options::value_row(ui, host, desk, &shown, value, WIDTH));
            }
        }
    }

    fn save(&self, host: &Host) -> Result {
        let (saved, edited) = (&self.saved, &self.edited);
        let (mut values, options) = (changed(&saved.own, &edited.own), changed(&saved.options, &edited.options));
        values.extend((!options.is_empty()).then(|| ("options", Value::map(options))));
        values.extend((saved.scenes != edited.scenes).then(|| ("scenes", Value::list(edited.scenes.iter().cloned()))));
        if values.is_empty() {
            return Ok(());
        }
        host.set_export_target(&self.name, &values.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}
