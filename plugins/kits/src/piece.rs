//! What is stamped or scattered, and finding its copies in the scene.

use std::cell::RefCell;
use std::collections::HashMap;

use maquette_drafting::Census;
use maquette_sdk::Bounds;
use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;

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
        let Value::Map(values) = object.values()? else { return None };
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
        copies.0.note(id);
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

/// The scene's objects, by the asset that they show.
#[derive(Clone)]
pub struct Copies(Census);

impl Copies {
    pub fn new(plugin: &mut Plugin) -> Self {
        let by_type = RefCell::new(HashMap::<Text, Option<Text>>::new());
        Self(Census::new(plugin, move |object| {
            let info = object.info().filter(|info| !info.placeholder)?;
            Some(
                object
                    .text(by_type.borrow_mut().entry(info.type_id).or_insert_with(|| asset_property(object)).as_ref()?),
            )
            .filter(|asset| !asset.is_empty())
        }))
    }

    pub fn revision(&self) -> u64 {
        self.0.revision()
    }

    /// Each object that shows one of the pieces, however its path is spelt, with its pose in the world.
    pub fn of(&self, editor: Editor<'_>, pieces: &[Piece]) -> Vec<(Id, Pose)> {
        let is_wanted = |reference: Text| pieces.iter().any(|piece| piece.asset == reference);
        self.showing(editor, |reference| is_wanted(absolute(editor, reference)))
    }

    /// Each object that shows another asset, of a size that `fits` accepts, with its pose and its asset's box.
    pub fn of_others(
        &self,
        editor: Editor<'_>,
        piece: &Piece,
        fits: impl Fn(Bounds) -> bool,
    ) -> Vec<(Id, Pose, Bounds)> {
        let is_wanted = |reference: &str| {
            absolute(editor, reference) != piece.asset && editor.asset_bounds(reference).is_some_and(&fits)
        };
        let of_asset = |asset: Text| {
            let (bounds, found) = (editor.asset_bounds(&asset), self.showing(editor, |reference| reference == asset));
            found.into_iter().filter_map(move |(id, pose)| Some((id, pose, bounds?)))
        };
        self.0.sorts(editor).into_iter().filter(|reference| is_wanted(reference)).flat_map(of_asset).collect()
    }

    fn showing(&self, editor: Editor<'_>, wanted: impl Fn(&str) -> bool) -> Vec<(Id, Pose)> {
        let found = self.0.find(editor, wanted);
        let objects = found.into_iter().map(|id| editor.object(id)).filter(|one| one.value(names::POSITION).is_some());
        objects.map(|object| (object.id(), object.pose(Space::World))).collect()
    }
}

/// Whether an eraser may take it.
pub fn is_erasable(object: Object<'_>) -> bool {
    object.info().is_some_and(|info| !info.locked && !info.hidden && !info.part)
}
