//! What is stamped or scattered, and finding its copies in the scene.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use maquette_drafting::Census;
use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;

use crate::plots::{Plot, Plots};

/// Properties that say where one object is, rather than what it is.
const PLACE: [&str; 6] = [names::NAME, names::POSITION, names::ROTATION, names::SCALE, names::HIDDEN, names::LOCKED];

/// A model or prefab, with the scale and values of the object that it was taken from, if any.
#[derive(Clone, PartialEq, Debug)]
pub struct Piece {
    pub asset: Text,
    pub scale: DVec3,
    values: Vec<(Text, Value)>,
}

impl Piece {
    pub fn of_asset(editor: Editor<'_>, reference: &str) -> Result<Self> {
        match editor.asset_kind(reference).as_deref() {
            Some(asset::MODEL | asset::PREFAB) => {
                Ok(Self { asset: absolute(editor, reference), scale: DVec3::ONE, values: Vec::new() })
            }
            _ => Err(Error::new(format!("{reference} is not a model or a prefab"))),
        }
    }

    /// For a part of a prefab, the prefab.
    pub fn of_object(object: Object<'_>) -> Option<Self> {
        let object = whole(object);
        let name = asset_property(object)?;
        let Value::Map(values) = object.stored_values()? else { return None };
        let values = values.iter().filter(|(other, _)| **other != name && !PLACE.contains(&other.as_str()));
        let anchored = |value: &Value| {
            let mut anchor = |leaf: &Value| match leaf {
                Value::Asset(reference) if !reference.is_empty() => {
                    Some(Value::Asset(absolute(object.editor(), reference)))
                }
                _ => None,
            };
            value.replace_leaves(&mut anchor).unwrap_or_else(|| value.clone())
        };
        Some(Self {
            scale: object.pose(Space::World).scale,
            values: values.map(|(name, value)| (name.clone(), anchored(value))).collect(),
            ..Self::of_asset(object.editor(), &object.text(&name)).ok()?
        })
    }

    /// Whether a reference of the scene leads to its asset.
    pub fn is(&self, editor: Editor<'_>, reference: &str) -> bool {
        absolute(editor, reference) == self.asset
    }

    /// Drops the values that refer to objects, which another scene does not have.
    pub fn forget_references(&mut self) {
        self.values.retain(|(_, value)| {
            let mut refers = false;
            value.visit_leaves(&mut |leaf| refers |= leaf.kind() == Kind::Object);
            !refers
        });
    }

    /// Its file's name, or its own if it is one of many in a file.
    pub fn name(&self, editor: Editor<'_>) -> Text {
        let (file, fragment) = asset::split_fragment(&self.asset);
        // A file that cannot be read is reported where the piece is shown.
        let pieces = (!fragment.is_empty()).then(|| editor.pieces_of(file).ok()?).flatten().unwrap_or_default();
        let own = pieces.into_iter().find(|one| asset::split_fragment(&one.asset).1 == fragment);
        own.map_or_else(|| asset::stem(file).into(), |one| one.label)
    }

    /// Adds a copy at a pose in the world, whose scale multiplies the piece's own.
    pub fn place(&self, editor: Editor<'_>, pose: Pose, parent: Option<Id>, copies: &Copies) -> Result<Id> {
        let id = editor.create_from_asset(&self.asset, parent)?;
        self.values.iter().try_for_each(|(name, value)| editor.object(id).set(name, value.clone()))?;
        let pose = Pose { scale: pose.scale * self.scale, ..pose }.tidied();
        editor.set(&[id], names::ROTATION, pose.rotation, Space::World)?;
        editor.set(&[id], names::SCALE, pose.scale, Space::World)?;
        editor.set(&[id], names::POSITION, pose.position, Space::World)?;
        copies.census.note(id);
        copies.plots.note(id);
        Ok(id)
    }
}

/// A reference that means the same from a scene in any folder.
fn absolute(editor: Editor<'_>, reference: &str) -> Text {
    match (editor.asset_path(reference), asset::split_fragment(reference).1) {
        (None, _) => reference.into(),
        (Some(path), "") => path.to_string_lossy().into(),
        (Some(path), fragment) => format!("{}#{fragment}", path.display()).into(),
    }
}

/// The instance that an object is a part of, or else the object.
pub fn whole(object: Object<'_>) -> Object<'_> {
    match object.info().filter(|info| info.part).and_then(|info| info.parent) {
        Some(parent) => whole(object.editor().object(parent)),
        None => object,
    }
}

/// The property in which an object holds the model or prefab that it shows.
fn asset_property(object: Object<'_>) -> Option<Text> {
    let shows = |one: &Property| one.takes_drops && [asset::MODEL, asset::PREFAB].contains(&one.asset_kind.as_str());
    object.properties().into_iter().find(|one| shows(&one.property)).map(|one| one.property.name.as_str().into())
}

/// The asset that an object shows.
type Shown = dyn Fn(Object<'_>) -> Option<Text>;

/// The scene's objects, by the asset that they show.
#[derive(Clone)]
pub struct Copies {
    census: Census,
    plots: Plots,
    shown: Rc<Shown>,
}

impl Copies {
    pub fn new(plugin: &mut Plugin) -> Self {
        let by_type = RefCell::new(HashMap::<Text, Option<Text>>::new());
        let shown: Rc<Shown> = Rc::new(move |object: Object<'_>| {
            let info = object.info().filter(|info| !info.placeholder)?;
            let property = by_type.borrow_mut().entry(info.type_id).or_insert_with(|| asset_property(object)).clone();
            Some(object.text(&property?)).filter(|asset| !asset.is_empty())
        });
        let sort = shown.clone();
        Self { census: Census::new(plugin, move |object| sort(object)), plots: Plots::new(plugin), shown }
    }

    pub fn revision(&self) -> u64 {
        self.census.revision()
    }

    /// The asset that an object shows, as the scene spells it.
    pub fn asset_of(&self, object: Object<'_>) -> Option<Text> {
        (self.shown)(object)
    }

    /// Every asset that is shown, spelt the same way.
    pub fn assets(&self, editor: Editor<'_>) -> Vec<Text> {
        self.census.sorts(editor)
    }

    /// Whether an object shows one of the pieces, however its path is spelt.
    pub fn is_copy(&self, object: Object<'_>, pieces: &[Piece]) -> bool {
        self.asset_of(object).is_some_and(|asset| pieces.iter().any(|piece| piece.is(object.editor(), &asset)))
    }

    /// Each copy of the pieces that stands over a plot, with its place in the world.
    pub fn on(&self, editor: Editor<'_>, pieces: &[Piece], plot: Plot) -> Vec<(Id, DVec3)> {
        let place_of = |object: Object<'_>| Some(self.asset_of(object).and_then(|_| pose_of(object))?.position);
        let copies = self.plots.on(editor, plot, place_of).into_iter().map(|id| editor.object(id));
        copies.filter(|&one| self.is_copy(one, pieces)).filter_map(|one| Some((one.id(), place_of(one)?))).collect()
    }

    /// Each object that shows a `wanted` asset, with its pose in the world.
    pub fn showing(&self, editor: Editor<'_>, wanted: impl Fn(&str) -> bool) -> Vec<(Id, Pose)> {
        let found = self.census.find(editor, wanted).into_iter();
        found.filter_map(|id| Some((id, pose_of(editor.object(id))?))).collect()
    }
}

/// In the world, if it has a place there.
pub fn pose_of(object: Object<'_>) -> Option<Pose> {
    object.value(names::POSITION).map(|_| object.pose(Space::World))
}

/// Whether an eraser may take it.
pub fn is_erasable(object: Object<'_>) -> bool {
    object.info().is_some_and(|info| !info.locked && !info.hidden && !info.part)
}
