//! Laying out the panel.

use maquette_sdk::prelude::*;

use crate::adder::Adder;
use crate::editing::Editing;
use crate::sheet::{Field, Part, Sheet};

#[derive(Default)]
pub struct Panel {
    sheet: Option<Sheet>,
    /// The space that `sheet` was read in, or `None` if the scene has changed since.
    read_in: Option<Space>,
    form: Form,
}

/// What drawing a sheet may change.
#[derive(Default)]
struct Form {
    space: Space,
    editing: Editing,
    adder: Adder,
}

impl Panel {
    pub fn draw(&mut self, ui: &mut Ui<'_>, scene_changed: bool) -> Result {
        let (editor, form) = (ui.editor(), &mut self.form);
        if self.read_in.replace(form.space) != Some(form.space) || scene_changed {
            let selection = editor.selection();
            self.sheet = Sheet::read(editor, &selection, form.space);
            form.editing.retarget(editor, selection, form.space)?;
        }
        let Some(sheet) = &self.sheet else {
            let advice = "Nothing is selected.\nClick an object in the viewport or the scene tree to edit it here.";
            ui.label(Widget::new(advice).weak(true).centred(true));
            return Ok(());
        };
        let drawn =
            form.header(ui, sheet).and_then(|()| ui.scroll(Widget::default().id("fields"), |ui| form.body(ui, sheet)));
        drawn.and(form.editing.end_frame(editor))
    }
}

impl Form {
    fn header(&mut self, ui: &mut Ui<'_>, sheet: &Sheet) -> Result {
        let info = &sheet.info;
        ui.row(Widget::default().id("header"), |ui| {
            ui.label(
                Widget::new(&info.type_label).icon(&info.icon).colour(info.colour).tooltip(&info.type_id).strong(true),
            );
            sheet.part(Part::Name).try_for_each(|field| {
                let (id, mut name) =
                    (self.editing.widget_id(names::NAME), field.value.as_str().unwrap_or_default().into());
                let response = ui.text_field(Widget::new("Name").id(&id), &mut name);
                self.editing.respond(ui.editor(), field, &name.into(), response)
            })
        })?;
        if let count @ 2.. = self.editing.selection().len() {
            let note = format!("Editing {count} objects. The values are those of the last one selected.");
            ui.label(Widget::new(&note).weak(true));
        }
        if info.placeholder {
            let note = format!("No running plugin understands this {}. Its values are saved unchanged.", info.type_id);
            ui.label(Widget::new(&note).icon("plugs").warning(true));
        }
        if sheet.conflicted {
            ui.label(Widget::new("A merge left conflicts on this object.").icon("git-merge").warning(true));
            ui.command("window.core.conflicts");
        }
        ui.separator();
        Ok(())
    }

    fn body(&mut self, ui: &mut Ui<'_>, sheet: &Sheet) -> Result {
        let has = |part| sheet.part(part).next().is_some();
        if has(Part::Pose) {
            ui.section("Transform", |ui| {
                self.space_toggle(ui)?;
                self.fields(ui, sheet, Part::Pose)
            })?;
        }
        if has(Part::Declared) {
            ui.section(Widget::new(&sheet.info.type_label).id("declared"), |ui| {
                self.fields(ui, sheet, Part::Declared)
            })?;
        }
        for (index, marker) in (0..).map_while(|index| Some((index, sheet.part(Part::Marker(index)).next()?))) {
            let label = marker.property.help.as_str();
            ui.section(Widget::new(label).id(&marker.property.name), |ui| {
                self.fields(ui, sheet, Part::Member(index))?;
                let removed = ui.button(Widget::new(&format!("Remove {label}")).icon("trash").weak(true)).clicked();
                let (editor, ids) = (ui.editor(), self.editing.selection());
                if removed {
                    editor.transact(&format!("Remove {label}"), || editor.reset(ids, &marker.property.name))
                } else {
                    Ok(())
                }
            })?;
        }
        if has(Part::Custom) || !sheet.info.placeholder {
            ui.section("Custom properties", |ui| {
                self.fields(ui, sheet, Part::Custom)?;
                if sheet.info.placeholder { Ok(()) } else { self.adder.draw(ui, self.editing.selection()) }
            })?;
        }
        if sheet.info.placeholder {
            return Ok(());
        }
        ui.menu(Widget::new("Add component").icon("puzzle-piece"), |ui| {
            ui.commands("Edit/Add component");
            Ok(())
        })
    }

    fn space_toggle(&mut self, ui: &mut Ui<'_>) -> Result {
        let spaces =
            [(Space::Local, "Local", "Relative to the parent"), (Space::World, "World", "Relative to the scene")];
        let buttons = |ui: &mut Ui<'_>| {
            for (space, label, tooltip) in spaces {
                if ui.button(Widget::new(label).tooltip(tooltip).selected(self.space == space)).clicked() {
                    self.space = space;
                }
            }
            Ok(())
        };
        ui.field("Space", |ui| ui.row(Widget::default().id("spaces"), buttons)).map(drop)
    }

    fn fields(&mut self, ui: &mut Ui<'_>, sheet: &Sheet, part: Part) -> Result {
        sheet.part(part).try_for_each(|field| self.field(ui, field, sheet.info.placeholder))
    }

    fn field(&mut self, ui: &mut Ui<'_>, field: &Field, locked: bool) -> Result {
        let (editor, property, custom) = (ui.editor(), &field.property, field.part == Part::Custom);
        // A custom property shows its name exactly, since a game will ask for it by that.
        let mut label = if custom { property.name.to_string() } else { property.label() };
        let button = format!("{} {label}", if custom { "Remove" } else { "Reset" });
        let mut tooltip = property.help.to_string();
        if field.mixed {
            label += " *";
            tooltip += "\n* The selected objects have different values";
        }
        let icon = match (locked, custom, field.stored) {
            (false, true, _) => "x",
            (false, false, true) => "arrow-counter-clockwise",
            _ => "",
        };
        let row = Widget::new(&label).id(&button).icon(icon).tooltip(tooltip.trim());
        let response = ui.field(row, |ui| {
            let (id, mut value) = (self.editing.widget_id(&property.name), field.value.clone());
            let response = ui.value_editor(Widget::default().id(&id).disabled(locked), property, &mut value);
            self.editing.respond(editor, field, &value, response)
        })?;
        if response.toggled() { self.editing.reset(editor, field) } else { Ok(()) }
    }
}
