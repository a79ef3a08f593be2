//! Turns a dotScene file into records.

mod attached;
mod data;
mod placing;
mod spelling;
mod tree;

use std::path::Path;

use maquette_codec::{Cause, text};
use maquette_sdk::Warnings;
use maquette_sdk::model::{Order, Properties, Record, limits};
use maquette_sdk::prelude::*;

use crate::xml::{self, Element};

/// The objects in the dotScene file at `path`, whose contents are `bytes`, and warnings for the designer.
pub fn import(bytes: &[u8], path: &Path) -> Result<(Vec<Record>, Vec<String>)> {
    let mut reading = Reading::default();
    let text = reading.decode(bytes)?;
    if let Some(line) = text::conflict_line(&text).filter(|_| text.contains("\n<<<<<<<") || text.starts_with("<<<<<<<"))
    {
        return Err(Error::new(format!("line {line}: a git conflict marker was left here; keep one side's file")));
    }
    let top = xml::parse(text.trim_end_matches(['\0', '\x1a']))?;
    match top.as_slice() {
        [scene] if scene.name == "scene" => reading.scene(scene)?,
        [scene, more, ..] if scene.name == "scene" => return Err(Error::new(more.says("comes after the scene's end"))),
        [other, ..] => return Err(Error::new(other.says("is where an OGRE dotScene file has <scene>"))),
        [] => return Err(Error::new("line 1: this is not XML, so it is no OGRE dotScene file")),
    }
    reading.settle();
    let records = records(reading.drafts, path.file_name().unwrap_or_default().as_encoded_bytes())?;
    Ok((records, reading.warnings.finish()))
}

/// A file being read.
#[derive(Default)]
struct Reading<'a> {
    /// Each comes after its parent.
    drafts: Vec<Draft<'a>>,
    warnings: Warnings,
}

/// An object, before the things that depend on other objects are known.
struct Draft<'a> {
    from: &'a Element,
    type_id: &'static str,
    name: &'a str,
    parent: Option<usize>,
    pose: Pose,
    properties: Properties,
    look: Option<placing::Look<'a>>,
}

impl<'a> Draft<'a> {
    fn new(from: &'a Element, type_id: &'static str) -> Self {
        let (name, properties) = (from.get("name").unwrap_or_default(), Properties::default());
        Self { from, type_id, name, parent: None, pose: Pose::IDENTITY, properties, look: None }
    }

    fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.properties.set(name.into(), Some(value.into()));
    }

    fn set_unless<T: PartialEq + Into<Value>>(&mut self, name: &str, value: T, default: T) {
        if value != default {
            self.set(name, value);
        }
    }
}

impl<'a> Reading<'a> {
    fn decode(&mut self, bytes: &[u8]) -> Result<String> {
        let text = match text::decode(bytes) {
            // OGRE takes any bytes, and exporters on Windows wrote names in the local code page.
            Err(error) if error.cause == Cause::BadEncoding("UTF-8") => {
                self.warnings.add(format!("{}: the text is not UTF-8, so it is read as Windows-1252", error.place));
                encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0
            }
            other => other?,
        };
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    fn add(&mut self, draft: Draft<'a>, parent: Option<usize>) -> usize {
        self.drafts.push(Draft { parent, ..draft });
        self.drafts.len() - 1
    }

    fn warn(&mut self, about: &Element, what: impl std::fmt::Display) {
        self.warnings.add(about.says(what));
    }
}

fn records(drafts: Vec<Draft<'_>>, file: &[u8]) -> Result<Vec<Record>> {
    let id = |index: usize| Id::derived(file, index as u64 + 1);
    // For the root and then each object, its depth and how many children it has so far.
    let mut places = vec![(0, 0)];
    let record = |(index, mut draft): (usize, Draft<'_>)| {
        let (depth, siblings) = &mut places[draft.parent.map_or(0, |parent| parent + 1)];
        let (depth, order) = (*depth + 1, Order::nth(*siblings));
        *siblings += 1;
        places.push((depth, 0));
        if depth > limits::TREE_DEPTH {
            return Err(Error::new(draft.from.says(format!("is nested more than {} deep", limits::TREE_DEPTH))));
        }
        let Pose { position, rotation, scale } = draft.pose.tidied();
        if draft.properties.get(names::NAME).is_none() {
            draft.set_unless(names::NAME, draft.name, "");
        }
        draft.set_unless(names::POSITION, position, DVec3::ZERO);
        // Both signs of a quaternion are the same turn.
        if rotation.xyz() != DVec3::ZERO {
            draft.set(names::ROTATION, rotation);
        }
        draft.set_unless(names::SCALE, scale, DVec3::ONE);
        let (parent, properties) = (draft.parent.map(id), draft.properties);
        let record = Record { parent, order, properties, ..Record::new(id(index), draft.type_id) };
        record.validate().map_err(|error| Error::new(draft.from.says(format!("cannot be held: {error}"))))?;
        Ok(record)
    };
    drafts.into_iter().enumerate().map(record).collect()
}
