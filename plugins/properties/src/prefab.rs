//! The section on the prefab that an object comes from, with its overrides.

use maquette_sdk::model::{Key, asset};
use maquette_sdk::prelude::*;
use maquette_sdk::{ObjectInfo, PropertyInfo};

const LISTED: usize = 30;

struct Override {
    part: Id,
    property: Key,
    label: String,
    value: String,
}

/// What an instance, or a part of one, has to do with its prefab.
pub struct Source {
    instance: Id,
    caption: String,
    /// Those of the object and of the parts inside it, up to one more than are listed.
    overrides: Vec<Override>,
    /// Whether there are any at all, which a deleted part is enough for.
    overridden: bool,
}

impl Source {
    pub fn read(object: Object<'_>, info: &ObjectInfo) -> Option<Self> {
        let editor = object.editor();
        if !info.part && !info.instance {
            return None;
        }
        let mut lineage = editor.lineage(object.id());
        let instance = lineage.find(|&id| editor.object(id).info().is_some_and(|info| !info.part))?;
        let prefab = editor.object(instance).text(names::INSTANCE_OF);
        let caption = format!("{} of {}", if info.part { "Part" } else { "Instance" }, asset::stem(&prefab));
        let overridden = editor.object(instance).info()?.overridden;
        let inside = if overridden { editor.descendants(Some(object.id())) } else { Vec::new() };
        let parts = std::iter::once(object.id()).chain(inside).map(|id| editor.object(id));
        let overrides = parts.flat_map(overrides_of).take(LISTED + 1).collect();
        Some(Self { instance, caption, overrides, overridden: info.overridden })
    }

    /// `object` is the one that this was read from.
    pub fn draw(&self, ui: &mut Ui<'_>, object: Id) -> Result {
        ui.section(Widget::new(&self.caption).id("prefab"), |ui| {
            let (editor, any) = (ui.editor(), self.overridden || !self.overrides.is_empty());
            ui.row(Widget::default().id("commands"), |ui| {
                for (command, label, tooltip) in [
                    ("prefab.revert", "Revert all", "Make this as its prefab has it, deleted parts included"),
                    ("prefab.apply", "Apply all", "Write these overrides into the prefab, for every instance"),
                ] {
                    if ui.button(Widget::new(label).tooltip(tooltip).disabled(!any)).clicked() {
                        editor.run_command(command, &[("id", object.into())])?;
                    }
                }
                ui.command_icon("prefab.edit");
                if object == self.instance {
                    ui.command_icon("prefab.unpack");
                } else if ui
                    .button(Widget::default().id("instance").icon("package").tooltip("Select the instance"))
                    .clicked()
                {
                    editor.select(&[self.instance])?;
                }
                Ok(())
            })?;
            self.overrides.iter().take(LISTED).try_for_each(|one| one.draw(ui))?;
            if self.overrides.len() > LISTED {
                ui.label(Widget::new("There are more. Select a part to see its own.").dim(true));
            }
            Ok(())
        })
    }
}

fn overrides_of(part: Object<'_>) -> Vec<Override> {
    let Some(info) = part.info().filter(|info| info.part && info.overridden) else { return Vec::new() };
    let owner = Some(part.name()).filter(|name| !name.is_empty()).unwrap_or(info.type_label);
    let describe = |PropertyInfo { property, component, .. }| {
        let what = if component { property.help.to_string() } else { property.label() };
        let value = part.value(&property.name).map(|value| value.to_string().chars().take(200).collect());
        Override {
            part: part.id(),
            property: property.name,
            label: format!("{owner}: {what}"),
            value: value.unwrap_or_default(),
        }
    };
    part.properties().into_iter().filter(|one| one.stored).map(describe).collect()
}

impl Override {
    fn draw(&self, ui: &mut Ui<'_>) -> Result {
        let (editor, id) = (ui.editor(), format!("{} {}", self.part, self.property));
        if ui.item(Widget::new(&self.label).id(&id).tooltip(&self.value).accent(true).buttons(2)).clicked() {
            editor.select(&[self.part])?;
        }
        for (command, verb, icon) in
            [("prefab.revert", "Revert", "arrow-counter-clockwise"), ("prefab.apply", "Apply", "upload-simple")]
        {
            if ui
                .item_button(Widget::default().icon(icon).tooltip(&format!("{verb} {}", self.label)).dim(true))
                .clicked()
            {
                editor
                    .run_command(command, &[("id", self.part.into()), ("property", self.property.as_str().into())])?;
            }
        }
        Ok(())
    }
}
