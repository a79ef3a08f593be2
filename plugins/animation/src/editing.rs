//! The changes that the panel makes to a set. Each rewrites a few lines of the `.anim` file, as one undo step.

use std::path::Path;

use maquette_sdk::prelude::*;
use maquette_skeleton::sheet::{Entry, Sheet};
use maquette_skeleton::{Clip, Set, sheet_of};

/// A model, and its set as it is now.
#[derive(Clone, Copy)]
pub struct Editing<'a> {
    pub editor: Editor<'a>,
    pub model: &'a str,
    pub set: &'a Set,
}

impl Editing<'_> {
    pub fn entry(&self, line: usize) -> Option<&Entry> {
        self.set.sheet.entries().find_map(|(at, entry)| (at == line).then_some(entry))
    }

    /// Frames a second, and the line that says so.
    pub fn rate(&self) -> (f64, Option<usize>) {
        let rates = self
            .set
            .sheet
            .entries()
            .filter_map(|(at, entry)| if let Entry::Rate(rate) = entry { Some((*rate, Some(at))) } else { None });
        rates.last().unwrap_or((Set::RATE, None))
    }

    /// Replaces a line, or adds one.
    pub fn put(&self, step: &str, line: Option<usize>, entry: Entry) -> Result {
        self.change(step, |sheet| put(sheet, line, entry))
    }

    pub fn remove(&self, step: &str, line: usize) -> Result {
        self.change(step, |sheet| {
            sheet.remove(|at, _| at == line);
            Ok(())
        })
    }

    /// Changes a marker's name, its time, or both.
    pub fn alter_marker(&self, line: usize, new_name: Option<Text>, new_time: Option<f64>) -> Result {
        let Some(Entry::Marker { clip, name, time }) = self.entry(line).cloned() else { return Ok(()) };
        let (name, time) = (new_name.unwrap_or(name), new_time.map_or(time, to_the_millisecond));
        self.put("Change marker", Some(line), Entry::Marker { clip, name, time })
    }

    pub fn add_marker(&self, clip: &Clip, time: f64) -> Result {
        let name = names::unused("marker", |name| clip.markers.iter().any(|marker| marker.name == name));
        self.put("Add marker", None, Entry::Marker { clip: clip.name.clone(), name, time: to_the_millisecond(time) })
    }

    /// Gives the new clip's name. It is the first second of the timeline, or all of a shorter one.
    pub fn add_range(&self) -> Result<Text> {
        let name = names::unused("range", |name| self.set.clip(name).is_some());
        let last = (self.set.timeline_seconds().min(1.0) * self.rate().0).floor();
        self.put("Add frame range", None, Entry::Range { name: name.clone(), first: 0.0, last, looping: true })?;
        Ok(name)
    }

    /// Its markers and directions follow a clip to its new name, unless they are its variants' too.
    pub fn alter_clip(&self, clip: &Clip, name: &Text, looping: bool) -> Result {
        let entry = match clip.line.and_then(|line| self.entry(line)).cloned() {
            Some(Entry::Range { first, last, .. }) => Entry::Range { name: name.clone(), first, last, looping },
            Some(Entry::Clip { source, .. }) => Entry::Clip { name: name.clone(), source, looping },
            _ => Entry::Clip { name: name.clone(), source: clip.name.clone(), looping },
        };
        self.change("Change clip", |sheet| {
            put(sheet, clip.line, entry)?;
            for (at, entry) in
                self.set.sheet.entries().filter(|(_, entry)| *name != clip.family && self.is_about(entry, clip))
            {
                let mut entry = entry.clone();
                if let Entry::Marker { clip, .. } | Entry::Direction { clip, .. } = &mut entry {
                    clip.clone_from(name);
                }
                sheet.replace(at, entry)?;
            }
            Ok(())
        })
    }

    /// Takes out the line that made a clip, with its markers and directions.
    pub fn remove_clip(&self, clip: &Clip) -> Result {
        self.change("Remove clip", |sheet| {
            sheet.remove(|at, entry| Some(at) == clip.line || self.is_about(entry, clip));
            Ok(())
        })
    }

    pub fn append(&self, other: &str) -> Result {
        let path =
            |asset: &str| self.editor.asset_path(asset).ok_or_else(|| Error::new(format!("{asset} is not a file")));
        let (model, other) = (path(self.model)?, path(other)?);
        let relative = pathdiff::diff_paths(&other, model.parent().unwrap_or(Path::new(""))).unwrap_or(other);
        self.put("Append clips", None, Entry::Append(relative.to_string_lossy().replace('\\', "/").into()))
    }

    /// Whether it is a marker or a direction of this clip and no other.
    pub fn is_about(&self, entry: &Entry, clip: &Clip) -> bool {
        let (Entry::Marker { clip: name, .. } | Entry::Direction { clip: name, .. }) = entry else { return false };
        matches!(self.set.variants(name)[..], [only] if only.name == clip.name)
    }

    fn change(&self, step: &str, change: impl FnOnce(&mut Sheet) -> Result<(), String>) -> Result {
        let mut sheet = self.set.sheet.clone();
        change(&mut sheet).map_err(Error::new)?;
        let model =
            self.editor.asset_path(self.model).ok_or_else(|| Error::new(format!("{} is not a file", self.model)))?;
        let path = sheet_of(&model.to_string_lossy());
        self.editor.transact(step, || self.editor.write_file(path.as_ref(), Some(sheet.to_string().as_bytes())))
    }
}

fn put(sheet: &mut Sheet, line: Option<usize>, entry: Entry) -> Result<(), String> {
    match line {
        Some(line) => sheet.replace(line, entry),
        None => sheet.push(entry),
    }
}

fn to_the_millisecond(seconds: f64) -> f64 {
    (seconds.max(0.0) * 1000.0).round() / 1000.0
}
