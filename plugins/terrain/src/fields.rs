//! The rows of the Terrain panel.

use maquette_sdk::prelude::*;
use maquette_terrain::names::RESOLUTION;

use crate::heightfield;

pub fn note(ui: &mut Ui<'_>, text: &str) {
    ui.label(Widget::new(text).dim(true));
}

/// A row of buttons, and which was clicked.
pub fn buttons<'w>(ui: &mut Ui<'_>, widgets: impl IntoIterator<Item = Widget<'w>>) -> Result<Option<usize>> {
    let mut clicked = None;
    ui.row(Widget::new("").id("buttons"), |ui| {
        widgets
            .into_iter()
            .enumerate()
            .for_each(|(at, one)| clicked = ui.button(one).clicked().then_some(at).or(clicked));
        Ok(())
    })?;
    Ok(clicked)
}

/// Rows for a terrain's own properties, where a slide is one undo step.
pub struct Fields {
    properties: Vec<Property>,
    slide: Option<Gesture>,
    is_held: bool,
}

impl Default for Fields {
    fn default() -> Self {
        Self { properties: heightfield::properties(), slide: None, is_held: false }
    }
}

impl Fields {
    pub fn show(&mut self, ui: &mut Ui<'_>, terrain: Object<'_>, names: &[&str]) -> Result {
        names.iter().try_for_each(|name| self.show_as(ui, terrain, name, &Property::bool(name, false).label()))
    }

    pub fn show_as(&mut self, ui: &mut Ui<'_>, terrain: Object<'_>, name: &str, label: &str) -> Result {
        let property = self.properties.iter().find(|one| one.name.is(name)).cloned();
        let Some((property, value)) = property.zip(terrain.value(name)) else { return Ok(()) };
        self.row(ui, &property, label, value)?.map_or(Ok(()), |new| self.set(terrain, name, new))
    }

    /// A row for each end of a range, which lies within `widest`.
    pub fn show_range(
        &mut self,
        ui: &mut Ui<'_>,
        terrain: Object<'_>,
        name: &str,
        labels: [&str; 2],
        unit: &str,
        widest: DVec2,
    ) -> Result {
        for (end, label) in labels.into_iter().enumerate() {
            let mut range = terrain.get(name).unwrap_or(widest);
            let property = Property::number(name, widest[end]).range(widest.x..=widest.y).unit(unit);
            if let Some(new) = self.row(ui, &property, label, range[end].into())?.and_then(|new| new.to()) {
                range[end] = new;
                self.set(terrain, name, range.into())?;
            }
        }
        Ok(())
    }

    /// The value, if the designer has changed it.
    fn row(&mut self, ui: &mut Ui<'_>, property: &Property, label: &str, was: Value) -> Result<Option<Value>> {
        let mut value = was.clone();
        ui.field(Widget::new(label).tooltip(&property.help), |ui| {
            if property.name.is(RESOLUTION) {
                return heightfield::choose_resolution(ui, &mut value);
            }
            self.is_held |= ui.value_editor(Widget::new(label), property, &mut value).held();
            Ok(())
        })?;
        Ok((value != was).then_some(value))
    }

    fn set(&mut self, terrain: Object<'_>, name: &str, value: Value) -> Result {
        let slide = self.slide.take().map_or_else(|| Gesture::begin(terrain.editor(), &format!("Set {name}")), Ok)?;
        self.slide.insert(slide).update(terrain.editor(), || terrain.set(name, value)).map(drop)
    }

    /// Ends a frame, and with it a slide that has been let go.
    pub fn finish(&mut self, editor: Editor<'_>) -> Result {
        let is_held = std::mem::take(&mut self.is_held);
        self.slide.take_if(|_| !is_held).map_or(Ok(()), |slide| slide.commit(editor))
    }
}
