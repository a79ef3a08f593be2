//! The panel's fields: the chosen clip, its markers, and what belongs to the whole set.

use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;
use maquette_skeleton::Clip;
use maquette_skeleton::sheet::Entry;

use crate::editing::Editing;

/// Holds the value that is being slid or typed in, so that the file is written once, at the end.
#[derive(Default)]
pub struct Form(Option<(String, Value)>);

impl Form {
    /// Gives the clip's new name, if it has been renamed.
    pub fn show(&mut self, ui: &mut Ui<'_>, editing: Editing<'_>, clip: &Clip) -> Result<Option<Text>> {
        let mut renamed = None;
        // By the clip, so that nothing half typed is carried over to another.
        ui.scroll(Widget::default().id(&clip.name), |ui| {
            renamed = self.clip(ui, editing, clip)?;
            self.markers(ui, editing, clip)?;
            ui.section(Widget::new("Set").expanded(true), |ui| self.whole_set(ui, editing))
        })?;
        Ok(renamed)
    }

    fn clip(&mut self, ui: &mut Ui<'_>, editing: Editing<'_>, clip: &Clip) -> Result<Option<Text>> {
        let name =
            Property::text("name", "").help("Clips that share a name are its variants, and one is chosen at random");
        let renamed = self.field::<Text>(ui, &name, clip.family.clone())?.filter(|name| !name.trim().is_empty());
        let looping = self.field(ui, &Property::bool("loops", true), clip.looping)?;
        if renamed.is_some() || looping.is_some() {
            editing.alter_clip(clip, renamed.as_ref().unwrap_or(&clip.family), looping.unwrap_or(clip.looping))?;
        }
        if let Some(Entry::Range { name, first, last, looping }) =
            clip.line.and_then(|line| editing.entry(line)).cloned()
        {
            let frame = |name| Property::int(name, 0).at_least(0.0);
            let new_first = self
                .field::<i64>(ui, &frame("first_frame"), first as i64)?
                .map(|frame| (frame as f64, last.max(frame as f64)));
            let new_last = self
                .field::<i64>(ui, &frame("last_frame"), last as i64)?
                .map(|frame| (first.min(frame as f64), frame as f64));
            if let Some((first, last)) = new_first.or(new_last) {
                editing.put("Change frame range", clip.line, Entry::Range { name, first, last, looping })?;
            }
        }
        let names_it = |name: &str| editing.set.variants(name).iter().any(|one| one.name == clip.name);
        let own = editing.set.sheet.entries().find_map(|(at, entry)| match entry {
            Entry::Direction { clip, toward } if names_it(clip) => Some((at, *toward)),
            _ => None,
        });
        let stock = editing.set.directions().iter().find(|one| names_it(&one.clip) && !one.backwards);
        let toward = own.map(|(_, toward)| toward).or(stock.map(|one| one.toward)).unwrap_or_default();
        let help =
            "Locomotion plays this clip for moving this way. Ahead is -Z, and right is +X. Zero for none of its own";
        match (self.field::<DVec3>(ui, &Property::vec3("direction", DVec3::ZERO).help(help), toward)?, own) {
            (Some(DVec3::ZERO), Some((line, _))) => editing.remove("Remove direction", line)?,
            (Some(DVec3::ZERO) | None, _) => {}
            (Some(toward), _) => editing.put(
                "Set direction",
                own.map(|(line, _)| line),
                Entry::Direction { clip: clip.family.clone(), toward },
            )?,
        }
        Ok(renamed)
    }

    fn markers(&mut self, ui: &mut Ui<'_>, editing: Editing<'_>, clip: &Clip) -> Result {
        for marker in &clip.markers {
            let (line, key) = (marker.line, format!("marker {}", marker.line));
            let remove = format!("Remove marker {} at {} s", marker.name, marker.time);
            let row = Widget::new("Marker").id(&remove).icon("trash").tooltip("On marker nodes hear it by this name");
            let (name, time) =
                (Property::text("marker_name", ""), Property::number("marker_time", 0.0).at_least(0.0).unit("s"));
            let (mut new_name, mut new_time) = (None, None);
            let response = ui.field(row, |ui| {
                ui.row(Widget::default().id(&key), |ui| {
                    new_name = self.edit::<Text>(ui, &key, &name, marker.name.clone(), 100.0);
                    new_time = self.edit::<f64>(ui, &format!("{key} time"), &time, marker.time, 0.0);
                    Ok(())
                })
            })?;
            if response.toggled() {
                editing.remove("Remove marker", line)?;
            } else if new_name.as_ref().is_some_and(|name| !name.trim().is_empty()) || new_time.is_some() {
                editing.alter_marker(line, new_name, new_time.map(|time| time.min(clip.length())))?;
            }
        }
        Ok(())
    }

    pub fn whole_set(&mut self, ui: &mut Ui<'_>, editing: Editing<'_>) -> Result {
        let (rate, line) = editing.rate();
        let property =
            Property::number("frame_rate", rate).at_least(1.0).unit("fps").help("What frame ranges are counted in");
        if let Some(rate) = self.field(ui, &property, rate)? {
            editing.put("Set frame rate", line, Entry::Rate(rate))?;
        }
        for (line, entry) in editing.set.sheet.entries() {
            let Entry::Append(file) = entry else { continue };
            let remove = format!("Stop appending {file}");
            let show = |ui: &mut Ui<'_>| {
                ui.label(file.as_str());
                Ok(())
            };
            if ui.field(Widget::new("Appended").id(&remove).icon("trash"), show)?.toggled() {
                editing.remove("Stop appending clips", line)?;
            }
        }
        let append =
            Property::asset("append", asset::MODEL, "").help("Adds the clips of a model with the same bone names");
        let mut chosen = append.default.clone();
        ui.field(Widget::new("Append").tooltip(&append.help), |ui| {
            let is_done = !ui.value_editor(Widget::new("Append").id("append"), &append, &mut chosen).held();
            chosen.as_str().filter(|other| is_done && !other.is_empty()).map_or(Ok(()), |other| editing.append(other))
        })
        .map(drop)
    }

    fn field<T: for<'v> TryFrom<&'v Value>>(
        &mut self,
        ui: &mut Ui<'_>,
        property: &Property,
        value: impl Into<Value>,
    ) -> Result<Option<T>> {
        let mut new = None;
        ui.field(Widget::new(&property.label()).tooltip(&property.help), |ui| {
            new = self.edit(ui, &property.name, property, value, 0.0);
            Ok(())
        })?;
        Ok(new)
    }

    /// Gives the new value once it is let go.
    fn edit<T: for<'v> TryFrom<&'v Value>>(
        &mut self,
        ui: &mut Ui<'_>,
        key: &str,
        property: &Property,
        value: impl Into<Value>,
        width: f32,
    ) -> Option<T> {
        let old = value.into();
        let mut value = self.0.take_if(|(held, _)| held == key).map_or(old.clone(), |(_, draft)| draft);
        if ui.value_editor(Widget::new(&property.label()).id(key).width(width), property, &mut value).held() {
            self.0 = Some((key.into(), value));
            return None;
        }
        value.to().filter(|_| value != old)
    }
}
