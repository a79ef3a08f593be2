//! Laying out the panel.

use maquette_sdk::ObjectInfo;
use maquette_sdk::prelude::*;

use crate::adder::Adder;
use crate::editing::Editing;
use crate::sheet::{COMPARED, Field, Part, Sheet};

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
            ui.label(Widget::new(advice).dim(true).centred(true));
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
                let (hint, mut name) = match field.mixed[0] {
                    true => ("Mixed names", String::new()),
                    false => ("Name", field.value.as_str().unwrap_or_default().into()),
                };
                let response = ui.text_field(Widget::new(hint).id(&self.editing.widget_id(names::NAME)), &mut name);
                self.editing.respond(ui.editor(), field, &name.into(), (response, None))
            })
        })?;
        if let count @ 2.. = self.editing.selection().len() {
            let caveat =
                if count > COMPARED { format!(". Only the last {COMPARED} are compared") } else { String::new() };
            let note = format!("Editing {count} objects{caveat}");
            ui.label(Widget::new(&note).dim(true));
        }
        if info.placeholder {
            let note = format!("No running plugin understands this {}. Its values are saved unchanged.", info.type_id);
            ui.label(Widget::new(&note).icon("plugs").warning(true));
        }
        if sheet.conflicted {
            ui.label(Widget::new("A merge left conflicts on this object.").icon("git-merge").warning(true));
            ui.command("window.conflicts");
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
                let removed = ui.button(Widget::new(&format!("Remove {label}")).icon("trash").dim(true)).clicked();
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
        if !sheet.info.placeholder {
            ui.menu(Widget::new("Add component").icon("puzzle-piece"), |ui| {
                ui.commands("Edit/Add component");
                Ok(())
            })?;
        }
        // Below the fields, which must not move when a slide makes an override.
        let source = sheet.source.as_ref().zip(self.editing.selection().last());
        source.map_or(Ok(()), |(source, &object)| source.draw(ui, object))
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
        sheet.part(part).try_for_each(|field| self.field(ui, field, &sheet.info))
    }

    fn field(&mut self, ui: &mut Ui<'_>, field: &Field, info: &ObjectInfo) -> Result {
        let (editor, property, custom) = (ui.editor(), &field.property, field.part == Part::Custom);
        // A custom property shows its name exactly, since a game will ask for it by that.
        let label = if custom { property.name.to_string() } else { property.label() };
        let button = format!("{} {label}", field.undoing());
        let note = if field.overridden { "This overrides the prefab. Right-click to apply it there." } else { "" };
        let tooltip = format!("{}\n{note}", property.help);
        let icon = match (field.stored && !info.placeholder, custom && !info.part) {
            (false, _) => "",
            (true, true) => "x",
            (true, false) => "arrow-counter-clockwise",
        };
        let row = Widget::new(&label).id(&button).icon(icon).tooltip(tooltip.trim()).accent(field.overridden);
        let response = ui.field(row, |ui| {
            let (id, mut value) = (self.editing.widget_id(&property.name), field.value.clone());
            let look = Widget::default().id(&id).disabled(info.placeholder);
            let done = ui.mixed_editor(look, property, &mut value, field.mixed);
            self.editing.respond(editor, field, &value, done)
        })?;
        if response.toggled() {
            self.editing.reset(editor, field)?;
        }
        if icon.is_empty() {
            return Ok(());
        }
        ui.context_menu(|ui| {
            if ui.button(Widget::new(field.undoing()).icon(icon)).clicked() {
                self.editing.reset(editor, field)?;
            }
            if field.overridden && ui.button(Widget::new("Apply to prefab").icon("upload-simple")).clicked() {
                editor.run_command("prefab.apply", &[("property", property.name.as_str().into())])?;
            }
            Ok(())
        })
    }
}
