//! The row that adds a custom property.

use maquette_sdk::model::names::RESERVED_PREFIX;
use maquette_sdk::prelude::*;

const KINDS: [(Kind, &str); 12] = [
    (Kind::Number, "Number"),
    (Kind::Int, "Whole number"),
    (Kind::Bool, "Yes or no"),
    (Kind::Text, "Text"),
    (Kind::Vec2, "2D vector"),
    (Kind::Vec3, "3D vector"),
    (Kind::Quat, "Rotation"),
    (Kind::Colour, "Colour"),
    (Kind::Object, "Object"),
    (Kind::Asset, "Asset"),
    (Kind::List, "List"),
    (Kind::Map, "Map"),
];

#[derive(Default)]
pub struct Adder {
    name: String,
    /// An index into [`KINDS`].
    kind: usize,
}

impl Adder {
    pub fn draw(&mut self, ui: &mut Ui<'_>, selection: &[Id]) -> Result {
        ui.row(Widget::default().id("add").rightmost_first(true), |ui| {
            let button = Widget::default().id("add").icon("plus").tooltip("Add the property");
            let clicked = ui.button(button.disabled(self.name.trim().is_empty())).clicked();
            ui.menu(Widget::new(KINDS[self.kind].1).id("kind").tooltip("What the property holds"), |ui| {
                for (index, (_, label)) in KINDS.into_iter().enumerate() {
                    if ui.button(Widget::new(label).selected(index == self.kind)).clicked() {
                        self.kind = index;
                    }
                }
                Ok(())
            })?;
            let entered = ui.text_field(Widget::new("New property").id("name"), &mut self.name).entered();
            if (clicked || entered) && !self.name.trim().is_empty() { self.add(ui.editor(), selection) } else { Ok(()) }
        })
    }

    fn add(&mut self, editor: Editor<'_>, selection: &[Id]) -> Result {
        let name = self.name.trim();
        if name.starts_with(RESERVED_PREFIX) {
            return Err(Error::new(format!(
                "names that start with {RESERVED_PREFIX:?} are the editor's own: choose another"
            )));
        }
        let lacks =
            |object: Object<'_>| object.value(name).is_none() && object.info().is_some_and(|info| !info.placeholder);
        let ids: Vec<Id> = selection.iter().copied().filter(|&id| lacks(editor.object(id))).collect();
        if ids.is_empty() {
            return Err(Error::new(format!("there is already a property named {name:?}")));
        }
        editor.transact(&format!("Add {name}"), || editor.set(&ids, name, KINDS[self.kind].0.blank(), Space::Local))?;
        self.name.clear();
        Ok(())
    }
}
