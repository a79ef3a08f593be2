//! Single objects and edits, as a target's export would have them, for a game that is running.

use std::path::Path;

use maquette_model::{Id, Key, Op, Record, Text, Value, World, asset, names};

use super::project::relative;
use super::resolve::is_exported;
use super::space::Conversion;
use super::{Target, places};
use crate::Host;

impl Target {
    /// An object with its defaults filled in and its references flattened, but still in the editor's space. `None` if
    /// it is not there, or is left out.
    pub(crate) fn view_of(&self, world: &World, id: Id) -> Option<Record> {
        let is_editors = |record: &Record| world.value(record, names::EDITOR_ONLY) == Some(&Value::Bool(true));
        let record = world.record(id).filter(|_| !(self.strip && world.lineage(Some(id)).any(is_editors)))?;
        let defaults = world.declaration(record.type_id).into_iter().flat_map(|one| one.defaults.iter());
        let values = defaults.chain(record.properties.iter()).filter(|(name, _)| is_exported(*name, self.strip));
        let properties = values.map(|(name, value)| (name, value.clone())).collect();
        let mut view = Record { properties, order: record.order.clone(), ..*record };
        view.properties.replace_leaves(&mut |leaf| match leaf {
            Value::Object(Some(path)) if !path.parts().is_empty() => Some(path.target().into()),
            _ => None,
        });
        Some(view)
    }
}

impl Host {
    /// Puts edits to the open scene, which is exported as `output`, into a target's axes, unit and paths.
    pub(crate) fn export_edits(&self, target: &Target, output: &Path, edits: &mut [Op]) {
        let (document, mut conversion) = (self.document(), Conversion::to(target.convention));
        let mut spellings = foldhash::HashMap::<Text, Text>::default();
        for edit in edits {
            if let Some((conversion, record)) = conversion.as_mut().zip(document.world().record(edit.id())) {
                let mut convert = |name: Key, value: &Value| {
                    conversion.value(self, record, name, value).unwrap_or_else(|| value.clone())
                };
                match edit {
                    Op::Create(new) => {
                        new.properties =
                            new.properties.iter().map(|(name, value)| (name, convert(name, value))).collect();
                    }
                    Op::Set { name, value: Some(value), .. } => *value = convert(*name, value),
                    _ => {}
                }
            }
            edit.replace_leaves(&mut |leaf| {
                let Value::Asset(old) = leaf else { return None };
                let respell = || self.spell_for_game(target, output, old).unwrap_or_else(|| old.clone());
                Some(Value::Asset(spellings.entry(old.clone()).or_insert_with(respell).clone()))
            });
        }
    }

    /// An asset that the level did not use when it was exported has no copy, so the game is sent to the project's own.
    fn spell_for_game(&self, target: &Target, output: &Path, reference: &str) -> Option<Text> {
        let file = self.resolve_asset(reference)?;
        let copy = match self.asset_kind(reference) {
            Some(asset::PREFAB) => Some(target.output_of(&file)),
            _ => target.copy_assets.then(|| target.folder.join(places::mirrored(&target.root, &file))),
        };
        Some(relative(&copy.filter(|copy| copy.exists()).unwrap_or(file), output.parent()?, reference))
    }
}
