//! Edits made from the window, with a drag or a stretch of typing as one undo step.

use maquette_sdk::prelude::*;
use maquette_tiles::{Field, Stored};

#[derive(Default)]
pub struct Edits {
    /// What is being dragged or typed in, by its label.
    held: Option<(String, Gesture)>,
    /// Whether it was still held on this frame.
    seen: bool,
}

/// A field of `T`, as it is declared.
pub fn declared<T: Stored>(name: &str) -> Property {
    T::properties().into_iter().find(|one| one.name.as_str() == name).unwrap_or_else(|| Property::text(name, ""))
}

impl Edits {
    /// `held` says that more may follow as part of the same step.
    pub fn make(&mut self, editor: Editor<'_>, label: &str, held: bool, body: impl FnOnce() -> Result) -> Result {
        if let Some((_, other)) = self.held.take_if(|(own, _)| own != label) {
            other.commit(editor)?;
        }
        if self.held.is_none() && held {
            self.held = Some((label.into(), Gesture::begin(editor, label)?));
        }
        self.seen = held;
        match &self.held {
            Some((_, gesture)) => gesture.update(editor, body).map(drop)?,
            None => editor.transact(label, body)?,
        }
        self.held.take_if(|_| !held).map_or(Ok(()), |(_, gesture)| gesture.commit(editor))
    }

    /// An inspector row.
    pub fn field<T: Field>(
        &mut self,
        ui: &mut Ui<'_>,
        property: &Property,
        present: &T,
        write: impl FnOnce(T) -> Result,
    ) -> Result {
        let (name, editor) = (property.label(), ui.editor());
        let label = format!("Set {}", name.to_lowercase());
        let row = ui.field(Widget::new(&name).tooltip(&property.help), |ui| {
            let mut value = present.to_value();
            let response = ui.value_editor(&name, property, &mut value);
            if response.cancelled() {
                return self.held.take().map_or(Ok(()), |(_, gesture)| gesture.cancel(editor));
            }
            self.seen |= response.held() && self.held.as_ref().is_some_and(|(own, _)| *own == label);
            match T::from_value(&value).filter(|_| response.changed()) {
                Some(new) => self.make(editor, &label, response.held(), || write(new)),
                None => Ok(()),
            }
        });
        row.map(drop)
    }

    /// Rows for some of an object's own properties.
    pub fn properties(&mut self, ui: &mut Ui<'_>, id: Id, names: &[&str]) -> Result {
        let object = ui.editor().object(id);
        let declared = object.properties();
        for property in names.iter().filter_map(|name| declared.iter().find(|one| one.property.name.as_str() == *name))
        {
            let name = property.property.name;
            let Some(value) = object.value(&name) else { continue };
            self.field(ui, &property.property, &Any(value), |Any(new)| object.set(&name, new))?;
        }
        Ok(())
    }

    /// Ends the step of whatever was let go, or is no longer drawn.
    pub fn end_frame(&mut self, editor: Editor<'_>) -> Result {
        let seen = std::mem::take(&mut self.seen);
        self.held.take_if(|_| !seen).map_or(Ok(()), |(_, gesture)| gesture.commit(editor))
    }
}

struct Any(Value);

impl Field for Any {
    fn to_value(&self) -> Value {
        self.0.clone()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(Self(value.clone()))
    }
}
